"""Gear on a phone: typing it in, attuning, using, giving, and what is unidentified."""

from playwright.sync_api import expect

from tests.characters.builds import build
from tests.pages.test_fifth_classes import creature, sit_down, starting
from tests.support.browser import press, tap
from tests.support.look import check_look


def things(table, key="oda"):
    return {row["name"]: row for row in creature(table, key)["sheet"]["inventory"]}


def test_a_wizard_is_given_things_and_uses_them(room):
    table, ann, dialog = sit_down(room, "wizard", 5, (8, 14, 13, 15, 12, 10), "Gear")
    table.send("character.create", creature="hal", **build(name="Hal"))
    ann.get_by_label("Item", exact=True).fill("wand fire")
    expect(ann.get_by_role("group", name="Suggestions")).to_contain_text("Wand of Fireballs")
    check_look(ann)
    press(ann, "Wand of Fireballs")
    for name in ("3 healing potions", "+1 dagger", "Staff of the Magi", "Torches (5)", "Odd key"):
        ann.get_by_label("Item", exact=True).fill(name)
        press(ann, "Add")
        expect(ann.get_by_label("Item", exact=True)).to_have_value("")
    expect(ann.get_by_text("Added Odd key as text: no pack has it.")).to_be_visible()
    table.send("character.carry", creature="oda", name="Ring of Protection", unidentified=True)
    press(ann, "Attune to Wand of Fireballs", "Attune to Staff of the Magi", "Equip Dagger +1")
    expect(ann.get_by_text("Attuned to 2 of 3")).to_be_visible()
    expect(ann.locator("body")).not_to_contain_text("Protection")
    check_look(ann)

    press(ann, "Use Wand of Fireballs")
    press(dialog, starting("3 charges"), starting("Wolf"), starting("Goblin"))
    check_look(ann)
    press(dialog, "Roll for 2")
    expect(ann.get_by_role("button", name="Wand of Fireballs 4/7")).to_be_visible()
    assert creature(table, "wolf")["hp"] < 200

    press(ann, "Use Staff of the Magi")
    expect(dialog).to_contain_text("4d6+2 back at dawn.")
    check_look(ann)
    press(dialog, "Close")

    press(ann, starting("Potion of Healing"))
    expect(dialog).to_contain_text("Give to")
    check_look(ann)
    press(dialog, "Hal")
    expect(dialog).to_have_count(0)
    assert things(table, "hal")["Potion of Healing"]["count"] == 1

    table.send("hit", creature="pim", amount=40)
    press(ann, "Actions", starting("Potion of Healing"))
    expect(dialog).to_contain_text("Pim")
    check_look(ann)
    press(dialog, starting("Pim"))
    expect(dialog).to_have_count(0)
    assert creature(table, "pim")["hp"] >= 4
    assert things(table)["Potion of Healing"]["count"] == 1


def test_the_gm_hands_a_thing_over_unidentified_and_then_identifies_it(room):
    table = room.new_table("fifth")
    table.send("character.create", creature="oda", **build())
    gm = room.console()
    dialog = gm.get_by_role("dialog").last
    tap(gm.get_by_role("button", name=starting("Oda")).first)
    press(dialog, "Sheet", "Gear", "Unidentified")
    dialog.get_by_label("Item", exact=True).fill("flame")
    dialog.get_by_label("How it looks").fill("Warm sword")
    expect(dialog.get_by_role("group", name="Suggestions")).to_contain_text("Flame Tongue (Longsword)")
    check_look(gm)
    press(dialog, "Flame Tongue (Longsword)", starting("Warm sword"))
    expect(dialog).to_contain_text("Flame Tongue (Longsword)")
    check_look(gm)
    press(dialog, "Identify")
    expect(gm.get_by_role("button", name="Attune to Flame Tongue (Longsword)")).to_be_visible()
