"""The editors of items, spells and origins, as a GM uses them on a phone."""

from playwright.sync_api import expect

from tests.packs import samples
from tests.support.browser import press, show, tap
from tests.support.look import MARKUP, check_look

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 16, "wis": 10, "cha": 8}


def packs_tab(room, rulebook):
    table, gm = room.new_table(rulebook), room.console()
    show(gm, "Packs")
    return table, gm


def field(gm, label):
    return gm.locator(".homebrew").get_by_label(label, exact=True).last


def pick(gm, label, value):
    gm.locator(".homebrew").get_by_role("combobox", name=label, exact=True).last.select_option(value)


def begin(gm, what, name):
    press(gm, f"New {what}")
    field(gm, "Name").fill(name)


def save(gm, name, button="Save"):
    press(gm, button)
    expect(gm.get_by_text(f"Saved {name}.")).to_be_visible()


def hero(table, kind, level, **fields):
    build = {"species": "human", "method": "typed", "classes": [{"class": kind, "level": level}], "abilities": SCORES}
    table.send("character.create", creature="hero", name="Oda", **build | fields)


def sheet(table):
    return table.view()["creatures"]["hero"]["sheet"]


def test_a_flaming_sword_is_written_wielded_changed_across_a_reload_and_deleted(room):
    table, gm = packs_tab(room, "fifth")
    begin(gm, "magic item", "Ember Blade")
    pick(gm, "It is", "weapon")
    press(gm, "Extra damage dice")
    check_look(gm)
    save(gm, "Ember Blade")
    hero(table, "fighter", 1)
    table.send("character.carry", creature="hero", name="Ember Blade")
    table.send("character.equip", creature="hero", item="ember-blade")
    table.add("Ogre", "foe", 100, ac=10)

    def blow(*faces):
        before = table.view()["creatures"]["ogre"]["hp"]
        table.send("attack", creature="hero", action="ember-blade", targets=["ogre"], faces=[4, *faces])
        return before - table.view()["creatures"]["ogre"]["hp"]

    assert blow(5, 6) == 5 + 3 + 1 + 6  # and the 4 hits only with its +1

    press(gm, "Edit Ember Blade")
    tap(gm.locator("summary", has_text="+1d6 fire to weapon damage"))
    field(gm, "Dice").fill("2d")
    press(gm, "Save")
    expect(gm.locator(".rb-entry.faulty .rb-fault")).to_be_visible()
    field(gm, "Dice").fill("2d6")
    gm.reload()
    show(gm, "Packs")
    press(gm, "Edit Ember Blade")
    expect(gm.get_by_text("This is what you had typed and not saved.")).to_be_visible()
    save(gm, "Ember Blade")
    assert blow(5, 6) == 15
    press(gm, "Refresh this table’s copies")
    assert blow(5, 6, 6) == 21
    assert "+2d6 fire" in next(row["text"] for row in sheet(table)["inventory"] if row["id"] == "ember-blade")
    press(gm, "Delete Ember Blade")
    expect(gm.get_by_role("button", name="Edit Ember Blade")).to_be_hidden()
    assert blow(5, 6, 6) == 21


def test_a_spell_grows_with_its_slot_and_a_pasted_one_is_corrected_in_the_same_form(room):
    table, gm = packs_tab(room, "fifth-2024")
    begin(gm, "spell", MARKUP)
    press(gm, "Wizard", "Damage, with a save")
    field(gm, "Dice").fill("")
    field(gm, "Dice").press_sequentially("3d8")
    pick(gm, "Spell level", "2")
    check_look(gm)
    save(gm, MARKUP)
    key = "img-src-x-onerror-alert-1"
    hero(table, "wizard", 5, picks={"spells": [key], "spells.prepared": [key]})
    table.add("Ogre", "foe", 100)
    table.send("cast", creature="hero", spell=key, level=3, targets=["ogre"], faces=[1, 1, 1, 1, 1])
    assert table.view()["creatures"]["ogre"]["hp"] == 96

    press(gm, "Paste monsters, spells or items")
    gm.get_by_label("A stat block, a whole bestiary, a spell or an item").fill(samples.SPELL)
    press(gm, "Read it", "Correct Mire Bolt")
    tap(gm.locator("summary", has_text="3d6 acid damage"))
    field(gm, "Dice").fill("4d6")
    press(gm, "Save")
    expect(gm.get_by_text("DEX save · 10 ft. area · 4d6 acid · restrained")).to_be_visible()


def test_origins_and_a_feat_are_written_and_built_into_a_character(room):
    table, gm = packs_tab(room, "fifth-2024")
    press(gm, "New species")
    tap(gm.get_by_text("Start from one that exists"))
    field(gm, "Find it by name").fill("dwa")
    press(gm, "Dwarf")
    field(gm, "Name").fill("Bogfolk")
    field(gm, "Speed in feet").fill("35")
    save(gm, "Bogfolk", "Save as new")
    begin(gm, "feat", "Thick Hide")
    press(gm, "Armour class")
    pick(gm, "Kind of feat", "origin")
    field(gm, "It needs level").fill("")
    save(gm, "Thick Hide")
    begin(gm, "background", "Eel Catcher")
    press(gm, "Strength", "Constitution", "Wisdom")
    pick(gm, "Skills", "survival")
    pick(gm, "Feats", "thick-hide")
    press(gm, "Starting equipment")
    pick(gm, "Things", "net")
    check_look(gm)
    save(gm, "Eel Catcher")
    begin(gm, "subclass", "Tide Domain")
    pick(gm, "Class", "cleric")
    press(gm, "Spells")
    for spell in ("fog-cloud", "fireball", "ice-storm"):
        pick(gm, "Spells that it gives", spell)
    press(gm, "Add a feature", "Healing")
    field(gm, "The feature’s name").fill("Soothing Tide")
    pick(gm, "From level", "6")
    check_look(gm)
    save(gm, "Tide Domain")

    hero(table, "cleric", 5, species="bogfolk", background="eel-catcher", subclass="tide-domain")
    made = sheet(table)
    spells, features = ({row["name"] for row in made[rows]} for rows in ("spells", "features"))
    assert {"Fog Cloud", "Fireball"} <= spells
    assert not {"Ice Storm", "Soothing Tide"} & (spells | features)
    assert ("Thick Hide", 1) in [tuple(part.values()) for part in table.view()["creatures"]["hero"]["why"]["ac"]]
    assert made["speed"] == 35
