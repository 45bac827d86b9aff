"""A group's own characters come to the table from phones: typed in, imported, approved, levelled and printed."""

import json
import re

from playwright.sync_api import expect

from tests.characters.test_routes import finished
from tests.pages.test_characters import choose, only_hero, onward, settled
from tests.support.browser import press, show, tap
from tests.support.look import MARKUP, check_look


def fill(where, **fields):
    for label, value in fields.items():
        where.get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def add(page, part, label, names):
    tap(page.locator("summary", has_text=part))
    page.get_by_label(label).fill(names)
    page.get_by_label(label).press("Enter")


def test_a_player_copies_a_sheet_and_the_gm_approves_it_in_one_tap(room):
    table = room.new_table("fifth")
    console, page = room.console(), room.phone("Ann")
    press(page, "Copy my sheet")
    page.get_by_label("Character’s name").fill("Isa")
    fill(page, Class="Paladin", Level=5, Subclass=MARKUP)
    press(page, "Add a class")
    fill(page.get_by_role("group", name="Class 2"), Class="warlock", Level=2)
    fill(page, Species="Marsh folk", STR=16, CON=14, CHA=16, Hit_points=61, Armour_class=19)
    check_look(page)

    page.reload()
    press(page, "Copy my sheet")
    expect(page.get_by_label("Hit points")).to_have_value("61")
    tap(page.locator("summary", has_text="Skills"))
    press(page, "Athletics")
    add(page, "Attacks", "Add an attack", "Longsword +1")
    check_look(page)
    add(page, "Spells and slots", "Add spells", "bless, Eldritch Blast, Bog Light")
    fill(page.get_by_role("group", name="Bog Light"), Level=1, Damage="3d6")
    check_look(page)
    add(page, "Features and counters", "Add a feat", "Reed luck")
    fill(page.get_by_role("group", name="Reed luck"), Uses=3)
    tap(page.locator("summary", has_text="Gear and coins"))
    page.get_by_label("Add gear").fill("Potion of healing, Chain mail")  # and no Enter
    press(page, "Check the sheet")
    expect(page.get_by_role("list", name="Notes")).to_contain_text("Bog Light")
    check_look(page)
    press(page, "Send to the GM")
    expect(page.get_by_text("Isa is waiting for the GM’s approval.")).to_be_visible()

    expect(console.get_by_text("Ann sends Isa, Paladin 5 / Warlock 2.")).to_be_visible()
    check_look(console)
    press(console, "Look at Isa")
    expect(console.get_by_role("dialog")).to_contain_text("Longsword +1 +7")
    check_look(console)
    press(console, "Close", "Approve Isa")
    page.get_by_role("region", name="Isa").wait_for()
    isa, made = only_hero(table)
    assert (made["max_hp"], made["ac"], len(made["sheet"]["inventory"])) == (61, 19, 3)

    table.send("hit", creature=isa, amount=10)
    show(page, "Sheet")
    check_look(page)
    press(page, "Edit the sheet")
    expect(page.get_by_label("Hit points", exact=True)).to_have_value("61")
    fill(page.get_by_role("dialog"), Hit_points=63)
    press(page, "Check the sheet", "Send to the GM")
    press(console, "Approve Isa")
    expect(page.get_by_role("button", name="63 Maximum hit points")).to_be_visible()
    assert (only_hero(table)[1]["hp"], only_hero(table)[1]["sheet"]["inventory"]) == (53, made["sheet"]["inventory"])
    press(page, "Spells")
    expect(page.get_by_text("Pact slots: 2 of 2")).to_be_visible()
    check_look(page)

    press(page, "Stats", "Level up")  # with its patron and invocations, which no pack has, left open
    for title in ("Spells and equipment", "Name and portrait"):
        onward(page, title)
    press(page, "Save")
    expect(page.get_by_text("Paladin 5 / Warlock 3")).to_be_visible()


def test_the_gm_imports_several_files_in_a_row_and_one_is_not_a_character(room):
    table = room.new_table("fifth-2024")
    older = finished(room.hub, {"class": "wizard", "level": 5})["file"]
    files = {"notes.txt": "Buy rope.", "oda.json": json.dumps(older)}
    page = room.console()
    show(page, "Add")
    picked = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    page.get_by_label("Import characters").set_input_files(picked)
    expect(page.get_by_role("dialog")).to_contain_text("notes.txt")
    press(page, "Skip")
    expect(page.get_by_role("list", name="Notes")).to_contain_text("other edition")
    check_look(page)
    press(page, "Correct")
    page.get_by_label("Character’s name").fill("Ulf")
    press(page, "Check the sheet", "Join the table")
    expect(page.get_by_role("dialog")).to_have_count(0)
    ulf, made = only_hero(table)
    assert (made["name"], made["sheet"]["level"]) == ("Ulf", 5)

    show(page, "Fight")
    player = room.phone("Ann", take="Ulf")
    show(player, "Sheet")
    player.evaluate("window.print = () => {}")
    press(player, "Print")
    player.set_viewport_size({"width": 720, "height": 1480})
    player.emulate_media(media="print")
    rows = player.locator(".paper table tr")
    expect(rows.filter(has_text="○").first).to_be_visible()  # in the book, and not prepared
    expect(rows.filter(has_text=re.compile(r"DC \d+, \d+d\d+")).first).to_be_visible()
    assert rows.filter(has_text=re.compile("[○●]")).count() > len(table.view()["creatures"][ulf]["sheet"]["spells"])
    check_look(player)


def test_a_second_class_is_taken_at_a_new_level_with_rolled_hit_points(room):
    table = room.new_table("fifth")
    table.send(
        "character.create",
        creature="oda",
        **finished(room.hub, {"class": "fighter", "species": "human"})["draft"],
        name="Oda",
    )
    page = room.phone("Ann", take="Oda")
    show(page, "Sheet")
    press(page, "Level up")
    level = page.get_by_label("Class for level 2")
    expect(level.get_by_role("option", name="Bard")).to_have_js_property("disabled", True)
    level.select_option("rogue")
    settled(page)
    check_look(page)
    onward(page, "Background and skills")
    press(page, "Choose for me")
    onward(page, "Name and portrait")
    page.get_by_label("Roll hit points").check()
    press(page, "Save")
    expect(page.get_by_text("Fighter 1 / Rogue 1")).to_be_visible()
    view = table.view()
    assert (view["rolls"][-1]["expr"], view["creatures"]["oda"]["max_hp"]) == ("1d8", 14 + view["rolls"][-1]["total"])


def test_a_character_of_two_classes_is_built_by_the_2024_rules_at_no_table(room):
    page = room.open("/build")
    press(page, "2024 rules")
    choose(page, "Species", "Orc")
    onward(page, "Class and level")
    choose(page, "Class", "Paladin")
    page.get_by_role("combobox").first.select_option("4")
    settled(page)
    press(page, "Add a class")
    page.get_by_role("combobox", name="Takes").select_option("sorcerer")
    settled(page)
    expect(page.get_by_role("combobox", name="From level")).to_have_value("4")
    check_look(page)
