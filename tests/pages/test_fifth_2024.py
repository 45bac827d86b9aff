"""A 2024 character, built on a phone and played from its sheet."""

from playwright.sync_api import expect

from tests.characters.builds import build
from tests.pages.test_characters import choose, only_hero, onward, settled
from tests.pages.test_fifth_classes import latest_card, starting
from tests.support.browser import press, show
from tests.support.look import check_look


def test_an_elf_ranger_is_built_with_its_lineage_background_and_masteries(room):
    table = room.new_table("fifth-2024")
    ann = room.phone("Ann")
    press(ann, "Build a character")
    choose(ann, "Species", "Elf")
    choose(ann, "Elven lineage", "Wood Elf")
    onward(ann, "Class and level")
    choose(ann, "Class", "Ranger")
    onward(ann, "Ability scores")
    press(ann, "Choose for me")
    onward(ann, "Background and skills")
    choose(ann, "Background", "Soldier")
    choose(ann, "Raise two scores", r"Dexterity \+1", r"Constitution \+1")
    choose(ann, "Raise one of them again", r"Dexterity \+1")
    choose(ann, "Weapon Mastery", "Longbow", "Scimitar")
    check_look(ann)
    press(ann, "Choose for me")
    onward(ann, "Spells and equipment")
    press(ann, "Choose for me")
    onward(ann, "Name and portrait")
    ann.get_by_label("Character’s name").fill("Oda")
    settled(ann)
    press(ann, "Join the table")
    expect(ann.locator(".wizard")).to_have_count(0)
    _, oda = only_hero(table)
    sheet = oda["sheet"]
    assert (oda["ac"], oda["max_hp"], sheet["speed"], sheet["coins"]["gp"], sheet["pending"]) == (15, 12, 35, 21, [])
    assert oda["combat"]["masteries"]["longbow"] == ["slow"]


def test_a_rogue_trips_with_a_sneak_attack(room):
    table = room.new_table("fifth-2024")
    picks = {"gear.rogue.equipment": ["1"]}
    table.send("character.create", creature="oda", **build("rogue", "orc", 5, (8, 15, 14, 13, 12, 10), picks=picks))
    table.add("Wolf", "foe", 200, ac=1)
    table.send("table.edit", player_faces=True)
    ann = room.phone("Ann", take="Oda")
    dialog = ann.get_by_role("dialog")
    show(ann, "Sheet")
    press(ann, "Actions", starting("Shortbow(?! \\+)"))
    press(dialog, "Trip")
    dialog.get_by_text("More choices").click()
    dialog.get_by_label("Real faces").fill("10 1 1 1 1")
    check_look(ann)
    press(dialog, starting("Wolf"))
    expect(ann.locator(".last-attack:visible")).to_contain_text("Sneak Attack")
    wolf = table.view()["creatures"]["wolf"]
    assert (wolf["hp"], list(wolf["conditions"])) == (195, ["prone"])
    assert latest_card(table)["strikes"][0]["riders"] == ["Sneak Attack", "Trip"]
