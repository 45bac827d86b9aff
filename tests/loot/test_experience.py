"""What a fight offers, and what a sheet makes of it."""

import pytest

from tablekeep.hub.engine.game.actors import DISPLAY
from tests.loot.parties import Party, add_hero


def spawn(table, entry="wolf", **fields):
    return table.send("creature.spawn", entry=entry, **fields)["creatures"]


def offers(table):
    return table.view()["experience"]["offers"]


def beat(table, entry="wolf"):
    (foe,) = spawn(table, entry)
    table.send("fight.start")
    table.send("hit", foe, amount=500)
    table.send("fight.end")


@pytest.mark.parametrize("edition", ["fifth", "fifth-2024"])
def test_a_fight_offers_its_defeated_foes_to_those_who_took_part(edition):
    table = Party(edition)
    dead, cleared, wounded, mistake, standing = spawn(table, count=5)
    (lurker,) = spawn(table, "ogre", hidden=True)
    table.send("creature.away", "cy", away=True)
    table.send("fight.start")
    for foe, amount in ((dead, 99), (cleared, 99), (wounded, 1), (lurker, 500)):
        table.send("hit", foe, amount=amount)
    for foe in (cleared, wounded, mistake):
        table.send("creature.remove", foe)
    table.send("creature.away", "bo", away=True)
    table.send("fight.end")
    (offer,) = offers(table)
    assert [(foe["xp"], foe["defeated"]) for foe in offer["foes"]] == [(50, so) for so in (1, 1, 0, 1, 0)]
    assert (offer["total"], offer["heroes"]) == (150, ["ann", "bo"])
    assert "experience" not in table.view(DISPLAY)
    assert table.send("xp.award", offer=offer["id"])["gains"] == {"ann": 75, "bo": 75}
    table.refuses("awarded or dismissed already", "xp.award", offer=offer["id"])
    table.send("undo")
    assert table.send("xp.award", offer=offer["id"], foes=[0, 1, 3, 4], creatures=["ann"])["gains"] == {"ann": 200}
    assert table.creature("ann")["sheet"]["experience"] == 200

    table.send("fight.start")  # with the same wolves lying about
    table.send("hit", standing, amount=99)
    table.send("fight.end")
    assert offers(table) == []


def test_offers_wait_and_a_foe_that_got_away_counts_in_one_of_them():
    table = Party("fifth")
    first, second = spawn(table, count=2)
    for foe in (first, second):
        table.send("fight.start")
        table.send("hit", foe, amount=99)
        table.send("fight.end")
    assert [(len(offer["foes"]), offer["total"]) for offer in offers(table)] == [(1, 50), (1, 50)]
    table.send("xp.dismiss", offer=offers(table)[0]["id"])
    assert (len(offers(table)), table.creature("ann")["sheet"]["experience"]) == (1, 0)


def test_a_level_is_due_at_its_threshold_unless_the_table_goes_by_milestones():
    table = Party("fifth")
    add_hero(table, "di", level=5)
    table.add("Paper")
    assert table.send("xp.award", amount=1504)["gains"]["paper"] == 300
    assert "Ann gains 300 XP and can go up a level" in table.log(DISPLAY)
    assert table.creature("di")["progress"] == {"xp": 6800, "level": 5, "floor": 6500, "next": 14000}
    table.send("xp.set", "ann", total=299)
    assert table.creature("ann", table.by["ann"])["progress"] == {"xp": 299, "level": 1, "floor": 0, "next": 300}
    table.send("xp.milestones")
    beat(table)
    assert (offers(table), "progress" in table.creature("bo")) == ([], False)


def test_bx_offers_its_tally_and_keeps_it_when_that_is_put_off():
    table = Party("bx")
    beat(table, "goblin")
    table.send("xp.dismiss", offer=offers(table)[0]["id"])
    table.send("delve.start")
    table.send("loot.add", text="290 gp")
    beat(table, "goblin")
    (offer,) = offers(table)
    assert offer["total"] == 300
    assert table.send("xp.award")["gains"] == {"ann": 100, "bo": 100, "cy": 100}
    table.refuses("awarded or dismissed already", "xp.award", offer=offer["id"])


@pytest.mark.parametrize("rulebook", ["dragonbane", "cairn", "generic"])
def test_a_rulebook_with_no_experience_offers_nothing(rulebook):
    table = Party(rulebook)
    beat(table, "goblin")
    assert table.view()["experience"] is None
    table.refuses("no experience points", "xp.award", amount=10)
