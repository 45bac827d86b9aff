"""Spells and features whose numbers the hub has to work out."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.packs.library import built_in
from tests.characters.builds import check_whys

WISE, CLEVER, CHARMING = (8, 10, 14, 12, 15, 13), (8, 14, 13, 15, 12, 10), (8, 14, 13, 10, 12, 15)


def test_every_spell_can_be_cast(table):
    spells = built_in(SPELLS)
    table.spawn("archmage")
    archmage = table.game.records("kept.fifth.monsters")["archmage"]
    start = table.game
    for some in (list(spells)[at : at + 60] for at in range(0, len(spells), 60)):
        casting = type(archmage.casting)(
            dc=30, attack=30, level=17, spells=[{"spell": key, "at_will": True} for key in some]
        )
        entries, scholar = table.content.library.entries, archmage.model_copy(update={"id": "sage", "casting": casting})
        table.content.entries = lambda kind, scholar=scholar, entries=entries: (
            dict(entries(kind)) | ({"sage": scholar} if kind.name == "fifth.monsters" else {})
        )
        table.game = start
        table.spawn("sage")
        ready = table.game
        for key in some:
            table.game = ready
            does = spells[key].activity
            by_chance = does.attack or does.die or (does.save and does.save.dc != "dc")
            alone = does.targets.who == "self" and (spells[key].does("summon") or spells[key].does("transform"))
            table.send("cast", "sage", spell=key, targets=[] if alone else ["post"], faces=[5] * bool(by_chance))
            assert (table.hp("post") < 500) == spells[key].does("damage"), key


def test_a_higher_slot_rolls_more_dice_and_is_the_one_spent(table):
    table.spawn("mage")
    table.send("cast", "mage", spell="fireball", level=5, targets=["post"])
    assert (table.rolled[-1], table.slots("mage")[5], table.slots("mage")[3]) == ("10d6", 0, 3)
    table.refuses("no level 5 slot left", "cast", "mage", spell="fireball", level=5)
    table.refuses("level 3 or higher", "cast", "mage", spell="fireball", level=2)


@pytest.mark.parametrize(("level", "faces", "healed", "own"), [(1, [1], 7, 0), (6, [1], 7, 3), (17, [], 14, 3)])
def test_a_life_clerics_healing(table, level, faces, healed, own):
    table.hero("cleric", level, six=WISE)
    table.send("hit", "post", amount=100)
    table.send("hit", "cleric", amount=5)
    before = table.hp("cleric")
    table.send("cast", "cleric", spell="cure-wounds", targets=["post"], faces=faces)
    assert (table.hp("post") - 400, table.hp("cleric") - before) == (healed, own)


def test_a_tieflings_rebuke_is_of_level_2(table):
    table.hero("fighter", 3, "tiefling")
    table.send("cast", "fighter", spell="hellish-rebuke", targets=["post"])
    assert table.rolled[-1] == "3d10"


def test_a_bonus_goes_to_one_ray_or_to_every_beam(table):
    table.hero(
        "wizard", 10, six=CLEVER, spells=["scorching-ray"], prepared=["scorching-ray"], cantrips=["poison-spray"]
    )
    table.send("cast", "wizard", spell="scorching-ray", targets=["post"], faces=[10, 1, 1] * 3)
    assert table.rolled[1::2] == ["2d6+3", "2d6", "2d6"]
    assert (
        table.send("cast", "wizard", spell="poison-spray", targets=["post"], faces=[20, 5, 5])["strikes"][0]["dealt"]
        == 5
    )
    table.hero("warlock", 5, six=CHARMING, cantrips=["eldritch-blast"], invocations=["agonizing-blast"])
    table.send("cast", "warlock", spell="eldritch-blast", targets=["post"], faces=[10, 1] * 2)
    assert table.rolled[1::2] == ["1d10+3"] * 2


def test_sleep_takes_the_weakest_first_until_they_are_hurt(table):
    table.hero("wizard", six=CLEVER, spells=["sleep"], prepared=["sleep"])
    for entry in ("goblin", "kobold", "zombie"):
        table.spawn(entry)
    table.send("creature.edit", "zombie", hp=1)
    table.send("cast", "wizard", spell="sleep", targets=["ada", "goblin", "kobold", "zombie"], faces=[4] * 5)
    assert ["unconscious" in table.conditions(key) for key in ("ada", "goblin", "kobold", "zombie")] == [
        False,
        True,
        True,
        False,
    ]
    table.send("hit", "goblin", amount=1)
    assert table.conditions("goblin") == {"prone"}


def test_guidance_is_for_one_check_and_a_plain_check_is_no_step_to_undo(table):
    table.hero("cleric", six=WISE, cantrips=["guidance"])
    table.send("cast", "cleric", spell="guidance", targets=["ada"])
    for dice in ("1d20+1d4", "1d20"):
        table.send("check", "ada", skill="stealth")
        assert (table.rolled, table.focus("cleric")) == ([dice], None)
    table.send("undo")
    assert (table.conditions("ada"), table.focus("cleric")) == ({"guided"}, "Guidance")


def test_guiding_bolt_helps_one_attack(table):
    table.spawn("priest")
    table.send("cast", "priest", spell="guiding-bolt", targets=["post"], faces=[15])
    for pool in ("2d20kh1", "1d20"):
        table.send("attack", "priest", action="mace", targets=["post"])
        assert table.rolled[0] == f"{pool}+2"


def test_invisibility_ends_with_an_attack(table):
    table.hero("wizard", 3, six=CLEVER, spells=["invisibility"], prepared=["invisibility"])
    table.send("cast", "wizard", spell="invisibility", targets=["wizard"])
    table.send("attack", "wizard", action="unarmed", targets=["post"])
    assert ("kh1" in table.rolled[0], table.conditions("wizard"), table.focus("wizard")) == (True, set(), None)


def test_hunters_mark_is_for_its_hunter_and_its_quarry(table):
    table.hero("ranger", 2, spells=["hunters-mark"])
    table.wield("ranger", "longbow")
    table.send("cast", "ranger", spell="hunters-mark", targets=["post"])
    for target, dice in (("post", "1d8+1d6+2"), ("ada", "1d8+2")):
        table.send("attack", "ranger", action="longbow", targets=[target], faces=[15])
        assert table.rolled[1] == dice


def test_a_smite_spends_its_slot_only_on_a_hit(table):
    table.hero("paladin", 2)
    table.wield("paladin", "mace")
    for face, left in ((1, 2), (15, 1)):
        table.send("attack", "paladin", action="mace", extras=["divine-smite"], targets=["post"], faces=[face])
        assert table.slots("paladin") == {1: left}
    assert table.rolled[1:] == ["1d6+3", "2d8"]


def test_haste_and_slow_change_speed_and_armour(table):
    table.hero("wizard", 5, six=CLEVER, spells=["haste", "slow"], prepared=["haste", "slow"])
    for spell, faces, numbers in (("haste", [], (60, 14)), ("slow", [1, 1], (15, 10))):
        table.send("cast", "wizard", spell=spell, targets=["ada"], faces=faces[:1])
        assert (table.sheet("ada")["speed"], table.creature("ada")["ac"]) == numbers
        check_whys(table.creature("ada"))
    table.send("save", "ada", ability="dex", faces=[10])
    assert table.outcome.rolls[0].total == 8


def test_a_rage_adds_damage_halves_blows_bars_spells_and_ends_at_0(table):
    table.hero("barbarian")
    table.wield("barbarian", "greataxe")
    table.send("concentrate", "barbarian", spell="Fly")
    table.send("feature.use", "barbarian", feature="rage")
    table.refuses("raging", "concentrate", "barbarian", spell="Fly")
    table.send("attack", "barbarian", action="greataxe", targets=["post"], faces=[15])
    assert (table.rolled[1], table.focus("barbarian")) == ("1d12+5", None)
    table.send("hit", "barbarian", amount=9, damage_type="slashing")
    assert table.hp("barbarian") == 10
    table.send("hit", "barbarian", amount=10)
    assert table.conditions("barbarian") == {"prone"}


def test_features_with_a_save(table):
    table.hero("monk", 5, six=WISE)
    table.hero("cleric", 2, six=WISE)
    assert table.row("monk", "features", "ki")["dc"] == 14
    table.send("feature.use", "monk", feature="stunning-strike", targets=["post"], faces=[13])
    table.send("feature.use", "cleric", feature="turn-undead", targets=["post", "ada"], faces=[12, 13])
    assert (table.conditions("post"), table.conditions("ada")) == ({"stunned", "turned"}, set())
    assert (
        table.row("monk", "features", "ki")["left"],
        table.row("cleric", "features", "channel-divinity")["left"],
    ) == (4, 0)


@pytest.mark.parametrize(
    ("species", "danger", "helped"),
    [("lightfoot-halfling", {"condition": "frightened"}, True),
     ("hill-dwarf", {"amount": 1, "damage_type": "poison"}, True),
     ("rock-gnome", {"amount": 1, "spell": True}, True), ("rock-gnome", {"amount": 1}, False),
     ("high-elf", {"condition": "charmed"}, True), ("high-elf", {"condition": "frightened"}, False)],
)  # fmt: skip
def test_a_species_guards_against_its_own_dangers(table, species, danger, helped):
    table.hero("fighter", species=species)
    table.send("area", creatures=["fighter"], save="wis", dc=10, **danger)
    assert ("kh1" in table.rolled[0]) == helped
