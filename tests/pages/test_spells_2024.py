"""The 2024 spells that go with a weapon, from a phone."""

import re

from playwright.sync_api import expect

from tests.characters.builds import build
from tests.support.browser import press, show
from tests.support.look import check_look


def test_a_paladin_smites_from_the_card_of_a_hit(room):
    table = room.new_table("fifth-2024")
    table.send("character.create", creature="oda", **build("paladin", "dwarf", 5, (15, 8, 13, 10, 12, 14)))
    table.add("Wolf", "foe", 200, ac=1)
    table.add("Rat", "foe")
    ann = room.phone("Ann", take="Oda")
    show(ann, "Sheet")
    table.send("attack", creature="oda", action="unarmed", targets=["wolf"], faces=[20])
    card, dialog = ann.locator(".last-attack:visible"), ann.get_by_role("dialog")
    expect(card).to_contain_text("Divine Smite")
    check_look(ann)
    hp = table.view()["creatures"]["wolf"]["hp"]
    press(card, "Divine Smite")
    press(dialog, re.compile("^Level 2"))
    check_look(ann)
    expect(dialog.get_by_role("button", name=re.compile("^Rat"))).to_have_count(0)  # it was not hit
    press(dialog, re.compile("^Wolf"))
    expect(dialog).to_have_count(0)
    creatures = table.view()["creatures"]
    assert 6 <= hp - creatures["wolf"]["hp"] <= 48
    assert creatures["oda"]["sheet"]["slots"]["2"]["left"] == 1
    expect(card).to_contain_text("Divine Smite")
    expect(card.get_by_role("button", name="Divine Smite")).to_have_count(0)
