"""What the TV must not lose: names, a foe that delays, a card, and its table after an import."""

import json

from playwright.sync_api import expect

from tests.support.look import check_look

NAMES = ["Brynhildr", "Bartholomew", "Gwendolyn Ash", "Maximilian", "Oda", "Seraphina", "Thorvald", "Wilhelmina"]
CUT = "(all) => all.filter((h) => h.scrollWidth > h.clientWidth || h.scrollHeight > h.clientHeight + 8).length"


def test_eight_heroes_keep_their_names_and_a_foe_that_delays_its_row(room):
    for index, name in enumerate(NAMES):
        room.table.add(
            name, creature=f"h{index}", ac=15, initiative=index, player=room.table.join(f"P{index}")["player"]
        )
    room.table.add("Ogre", "foe", initiative=20)
    room.table.send("fight.start", creatures=["ogre", "h0", "h1"])
    room.table.send("fight.delay", creature="ogre")
    tv = room.tv()
    expect(tv.get_by_role("list", name="Order").get_by_role("listitem").last).to_contain_text("delaying")
    assert tv.locator(".heroes h2").evaluate_all(CUT) == 0
    check_look(tv)


def test_eight_cards_show_a_rulebooks_numbers_and_the_conditions_whole(room):
    table = room.new_table("dragonbane")
    for index, name in enumerate(["Bartholomew Quill", *NAMES[1:]]):
        table.add(name, creature=f"h{index}", sheet={"attributes": {"con": 12, "wil": 14}})
        table.send("condition.add", creature=f"h{index}", name="angry")
    cards = room.tv().locator(".heroes .card")
    expect(cards).to_contain_text(["angry"] * 8)
    expect(cards).to_contain_text(["14/14"] * 8)
    assert cards.evaluate_all(CUT) == 0


def test_an_encounter_that_is_revealed_takes_the_place_of_a_treasure_card(room):
    room.table.send("treasure.add", cards=[{"title": "A crown"}])
    tv = room.tv()
    tv.get_by_role("heading", name="Friday").wait_for()
    room.table.send("treasure.draw")
    expect(tv.locator(".spotlit")).to_contain_text("A crown")
    room.table.send("wander.roll", terrain="forest", faces=[19])
    room.table.send("wander.reveal")
    expect(tv.locator(".spotlit")).to_contain_text("has toes", timeout=9000)


def test_the_tv_follows_a_session_that_is_opened_on_the_same_hub(room, tmp_path):
    room.table.add("Oda")
    _, session = room.hub.call("GET", f"{room.table.path}/export/session.json", room.table.gm_key)
    (saved := tmp_path / "session.json").write_text(json.dumps(session))
    room.table.send("hit", creature="oda", amount=5)
    tv, gm = room.tv(), room.console()
    expect(tv.get_by_text("15/20")).to_be_visible()
    expect(gm.get_by_text(room.table.code)).to_be_visible()
    room.open(f"/#owner={room.hub.owner_key}", page=gm).locator("input[type=file]").set_input_files(saved)
    expect(tv.get_by_text("20/20")).to_be_visible()
    tv.reload()
    expect(tv.get_by_text("20/20")).to_be_visible()
