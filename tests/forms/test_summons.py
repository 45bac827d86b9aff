"""Summons and companions."""

import pytest

from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.maps.records import TOKENS
from tablekeep.hub.engine.rulebooks.fifth.content import CLASSES, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import picks_a_form
from tests.forms.circle import Circle

NEW = "fifth-2024"


def knowing(rulebook, *spells, level=17):
    """The druid has those spells, whoever's they are."""
    druid = Circle(rulebook=rulebook).content.entries(CLASSES)["druid"]
    lent = Feature(id="lent", name="Lent", spells=[{"spell": spell} for spell in spells])
    return Circle(
        level, rulebook, more={CLASSES: {"druid": druid.model_copy(update={"features": [*druid.features, lent]})}}
    )


def conjured(entry="dire-wolf", **fields):
    table = Circle(9, prepared=["conjure-animals"])
    table.spawn("ogre")
    table.send("map.create", name="Glade", grid="square", cols=9, rows=9)
    table.send("map.place", "druid", cell=[0, 0])
    table.send("map.place", "ogre", cell=[1, 0])
    table.begin("druid", "ogre")
    table.send("cast", "druid", by=table.ann, spell="conjure-animals", entry=entry, **fields)
    return table


@pytest.mark.parametrize(
    ("entry", "fields", "count"),
    [
        ("wolf", {}, 8),
        ("ape", {}, 4),
        ("dire-wolf", {"level": 5}, 4),
        ("polar-bear", {}, 1),
        ("wolf", {"how_many": 3}, 3),
    ],
)
def test_conjured_animals_are_the_players_and_stand_beside_the_caster(entry, fields, count):
    table = conjured(entry, **fields)
    beasts = [table.game.creatures[key] for key in table.bound()]
    assert [(each.side, each.player) for each in beasts] == [("ally", table.ann.id)] * count
    assert len({each.initiative for each in beasts}) == 1
    assert set(table.bound()) < set(table.fight["order"])
    cells = [token.cell for token in TOKENS.of(table.game).values()]
    assert len(set(cells)) == count + 2
    assert max(map(max, cells)) <= 3


def test_the_spell_limits_what_comes():
    table = conjured()
    table.refuses("does not allow", "cast", "druid", spell="conjure-animals", entry="giant-ape")
    table.refuses("at most 2", "cast", "druid", spell="conjure-animals", entry="dire-wolf", how_many=3)
    assert next(iter(table.offered(by=table.ann, spell="conjure-animals"))) == "dire-wolf"


def test_the_player_plays_them_and_they_go_with_the_spell():
    table = conjured()
    first, second = table.bound()
    table.send("fight.edit", turn=first)
    table.send("attack", first, by=table.ann, action="bite", targets=["ogre"])
    table.send("fight.next", by=table.ann)
    assert table.fight["turn"] == second
    before = table.as_it_stands()
    table.send("concentrate", "druid", by=table.ann, spell=None)
    assert (table.bound(), table.fight["order"], len(TOKENS.of(table.game))) == ([], ["druid", "ogre"], 2)
    table.send("undo")
    assert table.as_it_stands() == before


@pytest.mark.parametrize(
    "ending", [("condition.add", {"name": "stunned"}), ("creature.remove", {}), ("hit", {"amount": 200})]
)
def test_they_go_however_concentration_ends(ending):
    table = conjured()
    table.send(ending[0], "druid", **ending[1])
    assert table.bound() == []


def test_one_that_falls_goes_as_the_turn_passes_and_the_last_ends_the_spell():
    table = conjured()
    first, second = table.bound()
    table.send("hit", first, amount=37)
    assert table.status(first) == "dead"
    table.next()
    assert (table.bound(), table.focus("druid")) == ([second], "Conjure Animals")
    table.send("companion.dismiss", second, by=table.ann)
    assert (table.bound(), table.focus("druid")) == ([], None)


def test_amending_the_blow_that_broke_concentration_brings_them_back():
    table = conjured()
    table.send("hit", table.bound()[0], amount=5)
    before = table.as_it_stands()
    card = table.send("attack", "ogre", action="greatclub", targets=["druid"], faces=[15, 6, 6, 1])["attack"]
    assert table.bound() == []
    table.send("attack.amend", attack=card, to="miss")
    assert table.as_it_stands() == before


def test_a_hidden_foes_summons_are_hidden_foes():
    table = Circle()
    table.spawn("green-hag", "hag", hidden=True)
    table.send("companion.call", "hag", entry="wolf")
    assert [table.game.creatures[key].side for key in table.bound()] == ["foe"]
    assert [*table.view(DISPLAY)["creatures"]] == ["druid"]


@pytest.mark.parametrize("rulebook", ["fifth", NEW])
def test_every_spell_of_this_kind_works_with_its_highest_slot(rulebook):
    spells = [
        key for key, spell in Circle(rulebook=rulebook).content.entries(SPELLS).items() if picks_a_form(spell.activity)
    ]
    assert len(spells) == {"fifth": 17, NEW: 12}[rulebook]
    table = knowing(rulebook, *spells)
    for spell in spells:
        entry = next(iter(table.offered(by=table.ann, spell=spell, level=9)))
        table.send("cast", "druid", by=table.ann, spell=spell, entry=entry, level=9, targets=["druid"])
        assert table.shape("druid") or table.bound(), spell
        table.send("undo")


def test_a_familiar_lasts_and_there_is_only_one():
    table = knowing(NEW, "find-familiar")
    table.send("cast", "druid", spell="find-familiar", entry="owl")
    table.send("rest", kind="long")
    table.send("cast", "druid", spell="find-familiar", entry="cat")
    table.refuses("does not allow", "cast", "druid", spell="find-familiar", entry="wasp-spirit")
    assert [table.creature(key)["name"] for key in table.bound()] == ["Cat"]
    table.send("feature.use", "druid", feature="wild-companion", entry="bat")
    assert [table.creature(key)["name"] for key in table.bound()] == ["Bat"]
    assert table.row("druid", "features", "wild-shape")["left"] == 3
    table.send("rest", kind="long")
    assert table.bound() == []


def test_a_spirit_follows_the_slot_the_caster_and_the_casters_turn():
    table = knowing(NEW, "summon-dragon")
    table.add("Post", "foe", 500, ac=1)
    table.add("Twin")
    for key in ("druid", "twin", "post"):
        table.send("creature.edit", key, initiative=12)
    table.send("fight.start")
    table.send("cast", "druid", spell="summon-dragon", level=8, option="cold")
    (dragon,) = table.bound()
    assert (table.points(dragon), table.creature(dragon)["ac"], table.sheet("druid")["resist"]) == (
        (80, 80, 0),
        22,
        ["cold"],
    )
    table.next()
    assert (table.fight["turn"], table.fight["order"]) == (dragon, ["druid", dragon, "twin", "post"])
    table.send("multiattack", dragon, targets=["post"], faces=[9, 1] * 4)
    assert table.rolled == ["1d20+8", "1d6+12"] * 4
    table.send("attack", dragon, action="breath-weapon", targets=["post"], faces=[15, 3, 3])
    assert "-6 cold" in table.log()[-1]


def test_a_steed_heals_by_its_slot_and_follows_into_the_next_fight():
    table = knowing(NEW, "find-steed")
    table.send("cast", "druid", spell="find-steed", level=4, entry="celestial-steed")
    (steed,) = table.bound()
    table.send("attack", steed, action="healing-touch", targets=["druid"])
    assert (table.rolled, table.points(steed)) == (["2d8+4"], (45, 45, 0))
    table.send("fight.start", faces=[7])
    assert table.fight["order"] == ["druid", steed]


def test_a_players_companions_have_limits_and_the_gms_none():
    table = Circle()
    assert {"warhorse", "wolf", "guard"} <= table.offered(by=table.ann).keys() < table.offered().keys()
    table.refuses("does not allow", "companion.call", "druid", by=table.ann, entry="goblin")
    made = [table.send("companion.call", "druid", by=table.ann, entry="wolf", name="Ash")["creature"] for _ in range(3)]
    table.refuses("3 companions already", "companion.call", "druid", by=table.ann, entry="wolf")
    table.send("companion.call", "druid", entry="troll")
    table.send("hit", made[0], amount=11)
    assert (table.status(made[0]), table.creature(made[1])["name"]) == ("dying", "Ash 2")
    table.send("fight.start")
    table.send("companion.dismiss", made[1], by=table.ann)
    table.refuses("only the GM", "companion.call", "druid", by=table.ann, entry="wolf")
    table.refuses("nobody’s summons", "companion.dismiss", "druid")
    table.send("hero.release", "druid", by=table.ann)
    assert {each.player for each in table.game.creatures.values()} == {None}
