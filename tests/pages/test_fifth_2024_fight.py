"""A fight by the 2024 rules from the GM's phone: a visitor, the budget, a mastery, and a spell cast by an action."""

import re

from playwright.sync_api import expect

from tests.characters.builds import build
from tests.support.browser import press, show
from tests.support.look import check_look


def starting(name):
    return re.compile(f"^{name}")


def test_a_fight_with_a_visitor(room):
    table = room.new_table("fifth-2024")
    table.send("character.create", creature="oda", **build(level=3, picks={"fighter-masteries": ["maul"]}))
    for kind in ("character.carry", "character.equip"):
        table.send(kind, creature="oda", item="maul")
    table.send("creature.edit", creature="oda", initiative=30)
    table.send("creature.spawn", creature="priest", entry="priest", initiative=25)
    gm = room.console()
    acting, card = (gm.get_by_role("region", name=name) for name in ("Acting now", "Last attack"))
    dialog = gm.get_by_role("dialog")

    show(gm, "Add")
    gm.get_by_label("Name, or search").fill("orc")
    gm.get_by_label("Search the other edition too").check()
    check_look(gm)
    press(gm, re.compile(r"^Orc 15 hp.*srd-5\.1"))
    expect(gm.get_by_role("region", name="Difficulty by experience")).to_contain_text(
        re.compile(r"Over budget\s550 XP")
    )
    check_look(gm)

    show(gm, "Fight")
    press(gm, "Start fight")
    press(acting, starting("Maul"))
    expect(dialog.get_by_role("button", name="Topple")).to_have_attribute("aria-pressed", "true")
    dialog.get_by_text("More choices").click()
    dialog.get_by_label("Real faces").fill("15 1 1 2")
    check_look(gm)
    press(dialog, starting("Orc"))
    expect(card).to_contain_text(re.compile("Topple.*fails the save.*prone", re.I))
    check_look(gm)

    table.send("fight.next")
    press(acting, starting("Divine Aid"))
    press(dialog, "Healing Word")
    check_look(gm)
    press(dialog, starting("Orc"))
    expect(acting.get_by_role("button", name=starting("Divine Aid"))).to_contain_text("2/3")
    check_look(gm)
