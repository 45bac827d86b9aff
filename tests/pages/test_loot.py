"""Loot on phones: the stash, a card, splitting, giving, and a fight's experience."""

import re

import pytest
from playwright.sync_api import expect

from tests.characters.builds import build
from tests.support.browser import press, show
from tests.support.look import check_look


def starting(words):
    return re.compile(f"^{re.escape(words)}")


def belongings(table, key):
    held = table.view()["creatures"][key]["belongings"]
    return held["coins"], {each["name"]: each["count"] for each in held["things"].values()}


def add(gm, text):
    gm.get_by_label("Coins or things").fill(text)
    press(gm.get_by_role("region", name="Party stash"), "Add")
    expect(gm.get_by_label("Coins or things")).to_have_value("")


def test_a_fifth_edition_party_wins_a_fight_and_shares_the_spoils(room):
    table = room.new_table("fifth")
    for name in ("Oda", "Hal", "Brannoch the Unready"):
        table.send("character.create", creature=name[:3].lower(), **build(name=name))
    gm, ann = room.console(), room.phone("Ann", take="Oda")
    ogre, other = table.send("creature.spawn", entry="ogre", count=2)["result"]["creatures"]
    table.send("fight.start")
    table.send("hit", creature=ogre, amount=200)
    table.send("fight.end")
    offer = gm.get_by_role("region", name="The fight’s experience")
    expect(offer).to_contain_text("450 XP, or 150 each")
    check_look(gm)
    press(offer, "Adjust")
    gm.get_by_label(f"{table.view()['creatures'][other]['name']}, 450 XP").check()
    expect(gm.get_by_text("Each share is 300 XP.")).to_be_visible()
    check_look(gm)
    press(gm, "Share it out")
    expect(offer).to_have_count(0)
    show(ann, "Sheet")
    expect(ann.get_by_role("button", name="Level 2 is due")).to_be_visible()
    expect(ann.get_by_text("300 of 300 XP")).to_be_visible()
    check_look(ann)

    show(gm, "Loot")
    add(gm, "100 gp, 31 sp, 2 potions of healing")
    press(gm, "Unidentified")
    gm.get_by_label("Coins or things").fill("wand fire")
    expect(gm.get_by_role("group", name="Suggestions")).to_be_visible()
    check_look(gm)
    press(gm, "Wand of Fireballs")
    expect(gm.get_by_role("button", name=starting("Wand Unidentified Wand of Fireballs"))).to_be_visible()
    table.send("treasure.add", cards=[{"title": "Ruby", "text": "50 gold"}])
    table.send("treasure.draw")
    show(ann, "Table")
    expect(ann.get_by_role("button", name="To Oda")).to_be_disabled()
    check_look(ann)
    check_look(gm)
    press(ann, "Ruby (50 gold)", "To Oda", starting("In the stash: 100 gp, 31 sp"), "Take one: Potion of Healing")
    expect(ann.locator("body")).not_to_contain_text("Fireballs")
    check_look(ann)

    had = belongings(table, "hal")[0].get("gp", 0)
    press(ann.get_by_role("region", name="Party stash"), "Split")
    expect(ann.get_by_role("dialog")).to_contain_text(re.compile(r"Each gets 33 gp, 10 sp\.\s*Left over: 1 gp, 1 sp"))
    check_look(ann)
    press(ann, "Share it out")
    own = ann.get_by_role("region", name="Oda can hand over")
    press(own, "Give")
    press(ann, "All of them")
    expect(ann.get_by_label(starting("sp, of"))).to_have_value("10")
    ann.get_by_label(starting("gp, of")).fill("3")
    check_look(ann)
    press(ann.get_by_role("dialog"), "Hal")
    press(own, "Ruby (50 gold)")
    press(ann, "Put in the stash")
    press(gm, "Ruby (50 gold)")
    check_look(gm)
    press(gm.get_by_role("dialog"), "Hal")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    coins, things = belongings(table, "hal")
    assert (coins["gp"], things["Ruby (50 gold)"], belongings(table, "oda")[1]["Potion of Healing"]) == (had + 36, 1, 1)


def test_bx_offers_its_tally_and_the_gm_corrects_a_total(room):
    table = room.new_table("bx")
    table.add("Oda", sheet={"character_class": "fighter", "hit_rolls": [6]})
    (goblin,) = table.send("creature.spawn", entry="goblin")["result"]["creatures"]
    table.send("fight.start")
    table.send("hit", creature=goblin, amount=20)
    table.send("fight.end")
    gm = room.console()
    expect(gm.get_by_text("Monsters: 5 XP. Treasure: 0 XP.")).to_be_visible()
    check_look(gm)
    press(gm, "Award")
    show(gm, "Loot")
    press(gm, starting("Oda 5 of 2000 XP"))
    gm.get_by_label("XP in all").fill("2000")
    press(gm, "Save")
    expect(gm.get_by_text("Level 2 is due")).to_be_visible()
    check_look(gm)


@pytest.mark.parametrize("rulebook", ["bx", "dragonbane", "cairn"])
def test_a_card_goes_into_a_purse_and_a_thing_is_given_from_the_sheet(room, rulebook):
    table = room.new_table(rulebook)
    for name in ("Oda", "Hal"):
        table.add(name)
    gm, ann = room.console(), room.phone("Ann", take="Oda")
    table.send("treasure.add", cards=[{"title": "A fat purse", "text": "30 gold and 2 daggers"}])
    show(gm, "Fortune")
    press(gm, "Treasure", "Draw a card")
    expect(gm.get_by_role("button", name="To Oda")).to_be_visible()
    check_look(gm)
    press(gm, "To Oda")
    show(ann, "Sheet")
    if rulebook == "dragonbane":
        press(ann, "Gear")
    press(ann, "Give, or put in the stash")
    check_look(ann)
    press(ann.get_by_role("dialog"), starting("Dagger ×2"))
    press(ann.get_by_role("dialog"), "Hal")
    expect(ann.get_by_role("dialog")).to_have_count(0)
    assert ([*belongings(table, "oda")[0].values()], belongings(table, "hal")[1]) == ([30], {"Dagger": 1})
