"""A spell that is an attack with a weapon offers what that attack may take."""

import re

from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.look import check_look


def test_true_strike_offers_sneak_attack(room):
    table = room.new_table("fifth-2024")
    classes = [{"name": "Rogue", "level": 3}, {"name": "Wizard", "level": 1}]
    sheet = {"name": "Isa", "classes": classes, "spells": [{"name": "True Strike"}], "attacks": [{"name": "Rapier"}]}
    table.send("character.copy", creature="isa", sheet=sheet)
    table.send("creature.edit", creature="isa", initiative=30)
    table.send("creature.add", creature="post", name="Post", side="foe", max_hp=50, ac=5, initiative=1)
    table.send("fight.start")
    gm = room.console()
    dialog = gm.get_by_role("dialog")

    press(gm.get_by_role("region", name="Acting now"), re.compile("^Cast"))
    press(dialog, re.compile("^True Strike"))
    press(dialog, "Sneak Attack")
    dialog.get_by_text("More choices").click()
    dialog.get_by_label("Real faces").fill("15 1 1 1")
    check_look(gm)
    press(dialog, re.compile("^Post"))
    expect(gm.get_by_role("region", name="Last attack")).to_contain_text(re.compile("−3.*Sneak Attack"))
