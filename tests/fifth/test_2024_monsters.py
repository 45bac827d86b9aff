"""What SRD 5.2's monsters do beyond an attack and a save, and visits between the editions."""

import pytest

from tablekeep.hub.engine.entries.copies import offered
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tests.characters.builds import build
from tests.fifth.fights import Fight


def table_of(rulebook):
    table = Fight(rulebook=rulebook)
    table.add("Oda", max_hp=200, ac=10)
    return table


@pytest.fixture
def table():
    return table_of("fifth-2024")


def act(table, key, action, *faces, targets=("oda",), **fields):
    return table.send("attack", key, action=action, targets=list(targets), faces=list(faces), **fields)


def test_a_legendary_spell_costs_the_action_and_comes_back_with_the_turn(table):
    table.spawn("ancient-red-dragon", "dragon")
    assert table.sheet("dragon")["initiative_bonus"] == 14
    table.begin("oda", "dragon")
    rays = {"spell": "scorching-ray", "action": "fiery-rays", "targets": ["oda"]}
    cast = table.send("cast", "dragon", **rays)
    assert (cast["level"], len(cast["strikes"]), table.pool("dragon", "legendary")) == (3, 4, 2)
    table.refuses("no use of Fiery Rays left", "cast", "dragon", **rays)
    table.next(2)
    assert table.pool("dragon", "action.fiery-rays") == 1


def test_a_lair_adds_to_a_legend_and_takes_no_turn(table):
    table.spawn("lich")
    table.begin("oda", "lich")
    table.send("lair", "lich")
    assert (table.pool("lich", "legendary"), table.pool("lich", "resistance"), len(table.game.fight.slots)) == (4, 5, 2)


def test_the_spells_of_one_action_share_its_uses(table):
    table.spawn("priest")
    for spell in ("bless", "healing-word", "bless"):
        table.send("cast", "priest", spell=spell, targets=["oda"])
    table.refuses("no use of Divine Aid left", "cast", "priest", spell="healing-word", targets=["oda"])


def test_a_parry_turns_the_last_hit(table):
    table.spawn("knight")
    table.spawn("ogre")
    act(table, "ogre", "greatclub", 13, 1, 1, targets=["knight"])
    table.send("attack", "knight", action="parry")
    assert table.hp("knight") == 52


def test_damage_follows_advantage_and_a_swarms_wounds(table):
    table.spawn("goblin-warrior", "goblin")
    table.spawn("swarm-of-rats", "rats")
    act(table, "goblin", "scimitar", 15, 15, 1, 1, edge="advantage")
    assert table.hp("oda") == 196
    for dice in ("2d4", "1d4"):
        act(table, "rats", "bites", 15)
        assert table.rolled[1] == dice
        table.send("hit", "rats", amount=7)


@pytest.mark.parametrize(("second", "left"), [(1, {"petrified"}), (20, set())])
def test_a_second_failure_petrifies(table, second, left):
    table.spawn("basilisk")
    table.begin("basilisk", "oda")
    act(table, "basilisk", "petrifying-gaze", 1)
    table.next()
    assert table.conditions("oda") == {"restrained"}
    table.next(faces=[second])
    assert table.conditions("oda") == left


def test_the_swallowed_burn_until_it_dies(table):
    table.spawn("giant-toad", "toad")
    table.begin("toad", "oda")
    act(table, "toad", "bite", 15, 1, 1, 1)
    act(table, "toad", "swallow")
    table.next(faces=[2, 2, 2])
    assert (table.hp("oda"), table.conditions("oda")) == (189, {"blinded", "restrained"})
    table.send("hit", "toad", amount=99)
    assert table.conditions("oda") == set()


def test_lightning_heals_a_flesh_golem_and_fire_shakes_it(table):
    table.spawn("flesh-golem", "golem")
    for kind, hp, shaken in (("fire", 117, 1), ("lightning", 127, 1)):
        table.send("area", creatures=["golem"], amount=10, damage_type=kind, save="dex", dc=40)
        assert (table.hp("golem"), len(table.conditions("golem"))) == (hp, shaken)


@pytest.mark.parametrize(
    ("rulebook", "entry", "hp"), [("fifth", "srd-5.2:mage", 81), ("fifth-2024", "srd-5.1:mage", 40)]
)
def test_a_visitor_casts_its_own_spells_and_nobody_is_offered_them(rulebook, entry, hp):
    table = table_of(rulebook)
    table.spawn(entry, "mage")
    fireball = entry.replace("mage", "fireball")
    table.send("cast", "mage", spell=fireball, targets=["oda"])
    assert (table.creature("mage")["name"], table.hp("mage"), table.hp("oda") < 200) == ("Mage", hp, True)
    assert fireball not in offered(table.game, table.content, SPELLS)
    table.refuses("wizard", "character.create", **build(entry.replace("mage", "wizard")))


def test_a_visitors_own_condition_comes_only_when_it_is_caused():
    table = table_of("fifth")
    table.spawn("srd-5.2:fire-elemental", "fire")
    assert "burning" not in table.game.records("kept.fifth.conditions")
    table.begin("fire", "oda")
    act(table, "fire", "burn", 15, 1, 1)
    table.next(faces=[4])
    assert (table.hp("oda"), table.conditions("oda")) == (191, {"burning"})
