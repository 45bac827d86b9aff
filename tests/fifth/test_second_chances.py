"""Reactions to a blow that has landed, and dice that are added or rolled again after a d20."""

import pytest

from tests.fifth.test_crossings import EDITIONS, swing, table_with


def inspire(table):
    """Isa has a d6 from a bard, and Heroic Inspiration where the rules have that."""
    table.hero("bard")
    table.send("feature.use", "bard", feature="bardic-inspiration", targets=["isa"])
    table.send("condition.add", "isa", name="inspired")


def add_die(table, face):
    table.send("feature.use", "isa", feature="under.inspiration die", faces=[face])


def roll_again(table, *faces):
    table.send("feature.use", "isa", feature="under.inspired", faces=list(faces))


@EDITIONS
def test_shield_answers_the_blow_that_felled_its_caster(rulebook):
    table = table_with(rulebook, ("Wizard", 1), spells=["Shield", "Mage Armor"])
    table.spawn("ogre")
    table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[8, 4, 4])
    table.refuses("cannot act", "cast", "isa", spell="mage-armor", targets=["isa"])
    table.send("cast", "isa", spell="shield")
    assert (table.hp("isa"), table.conditions("isa")) == (8, {"shield"})


def test_nobody_answers_a_blow_who_could_not_act_before_it():
    table = table_with("fifth-2024", ("Rogue", 5))
    table.spawn("ogre")
    table.send("condition.add", "isa", name="stunned")
    table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[15, 15, 4, 4])
    table.refuses("cannot act", "feature.use", "isa", feature="uncanny-dodge")


@EDITIONS
def test_uncanny_dodge_halves_the_blow_that_felled_its_user(rulebook):
    table = table_with(rulebook, ("Rogue", 5), hp=10)
    table.spawn("ogre")
    table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[15, 4, 4])
    table.send("feature.use", "isa", feature="uncanny-dodge")
    assert (table.hp("isa"), table.conditions("isa")) == (4, set())


def test_a_monster_parries_the_blow_that_killed_it():
    table = table_with("fifth-2024", ("Fighter", 1), items=["Mace"])
    table.spawn("noble")
    table.send("attack", "isa", action="mace", targets=["noble"], faces=[10, 6])
    table.send("attack", "noble", action="parry")
    assert table.hp("noble") == 9


def test_shield_counts_against_every_blow_of_a_multiattack():
    table = table_with("fifth-2024", ("Wizard", 11), spells=["Shield"])
    table.spawn("troll")
    whole = table.hp("isa")
    table.send("multiattack", "troll", targets=["isa"], faces=[6, 1, 1, 7, 1, 1, 15, 2, 2])
    table.send("cast", "isa", spell="shield")
    assert table.hp("isa") == whole - 8


@EDITIONS
def test_shield_stops_the_magic_missile_that_it_answers(rulebook):
    table = table_with(rulebook, ("Wizard", 3), spells=["Shield"])
    table.hero("wizard", spells=["magic-missile"], prepared=["magic-missile"])
    whole = table.hp("isa")
    table.send("cast", "wizard", spell="magic-missile", targets=["isa", "foe", "isa"], faces=[2])
    table.send("cast", "isa", spell="shield")
    assert (table.hp("isa"), table.hp("foe")) == (whole, 197)


def test_heroic_inspiration_can_roll_a_critical_hit():
    table = table_with("fifth-2024", ("Fighter", 1), items=["Mace"])
    inspire(table)
    swing(table, "mace", 1)
    roll_again(table, 20, 2, 2)
    assert table.hp("foe") == 193


@pytest.mark.parametrize(
    ("edge", "faces", "hp"),
    [("disadvantage", (2, 3, 19), 200), ("disadvantage", (2, 9, 20, 1), 196), ("advantage", (2, 3, 5, 1), 196)],
)
def test_heroic_inspiration_rolls_only_the_worse_of_two_dice(edge, faces, hp):
    table = table_with("fifth-2024", ("Fighter", 1), items=["Mace"])
    inspire(table)
    swing(table, "mace", *faces[:2], edge=edge)
    roll_again(table, *faces[2:])
    assert table.hp("foe") == hp


def test_a_die_is_added_to_a_roll_that_was_made_again():
    table = table_with("fifth-2024", ("Fighter", 1), items=["Mace"])
    inspire(table)
    swing(table, "mace", 1)
    roll_again(table, 3)
    add_die(table, 2)
    assert table.hp("foe") < 200


@EDITIONS
def test_a_miss_that_becomes_a_hit_on_the_paralysed_is_critical(rulebook):
    table = table_with(rulebook, ("Fighter", 1), items=["Mace"])
    inspire(table)
    table.send("condition.add", "foe", name="paralyzed")
    swing(table, "mace", 2, 3)
    add_die(table, 2)
    assert table.rolled == ["1d6", "2d6+3"]


@pytest.mark.parametrize(("face", "added", "saves"), [(7, 3, (1, 2)), (6, 3, (0, 3)), (1, 6, (0, 3))])
def test_a_die_added_to_a_death_save_counts(face, added, saves):
    table = table_with("fifth-2024", ("Fighter", 1))
    inspire(table)
    table.send("hit", "isa", amount=12)
    table.send("death_save", "isa", faces=[1])
    table.send("death_save", "isa", faces=[face])
    assert table.status("isa") == "dead"
    add_die(table, added)
    assert (table.saves("isa"), table.status("isa")) == (saves, "dying" if saves[0] else "dead")


def test_a_death_save_that_is_rolled_again_may_be_a_20():
    table = table_with("fifth-2024", ("Fighter", 1))
    inspire(table)
    table.send("hit", "isa", amount=12)
    table.send("death_save", "isa", faces=[1])
    roll_again(table, 20)
    assert (table.hp("isa"), table.saves("isa")) == (1, (0, 0))


@EDITIONS
@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize(("added", "kept"), [(4, True), (3, False)])
def test_a_die_added_to_a_concentration_save_counts(rulebook, typed, added, kept):
    table = table_with(rulebook, ("Cleric", 3), spells=["Hold Person"])
    inspire(table)
    table.spawn("ogre")
    table.send("cast", "isa", spell="hold-person", targets=["foe"], faces=[1])
    whole = table.hp("isa")
    if typed:
        table.send("hit", "isa", amount=6, faces=[4])
    else:
        table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[15, 1, 1, 4])
    add_die(table, added)
    assert (bool(table.focus("isa")), bool(table.conditions("foe")), table.hp("isa")) == (kept, kept, whole - 6)
    table.send("undo")
    assert (table.focus("isa"), table.conditions("foe")) == (None, set())


@EDITIONS
def test_indomitable_rolls_the_save_at_a_turns_end_again(rulebook):
    table = table_with(rulebook, ("Fighter", 9))
    table.begin("isa", "foe")
    table.send("condition.add", "isa", name="paralyzed", save="wis", dc=15)
    table.next(faces=[2])
    table.send("feature.use", "isa", feature="indomitable", faces=[13])
    assert table.conditions("isa") == set()


@pytest.mark.parametrize(("added", "left"), [(3, 2), (9, 1)])
def test_tactical_mind_is_spent_only_if_the_check_then_succeeds(added, left):
    table = table_with("fifth-2024", ("Fighter", 2))
    table.send("call", creatures=["isa"], ability="str", dc=15)
    table.send("call.answer", "isa", faces=[3])
    table.send("feature.use", "isa", feature="tactical-mind", faces=[added])
    assert table.row("isa", "features", "second-wind")["left"] == left


@pytest.mark.parametrize("bearer", ["isa", "bard"])
@pytest.mark.parametrize("answer", ["shield", "die", "typed"])
def test_haste_that_is_kept_after_all_leaves_no_lethargy(bearer, answer):
    table = table_with("fifth-2024", ("Wizard", 5), spells=["Shield", "Haste"])
    inspire(table)
    table.spawn("ogre")
    table.begin("ogre", "isa", "bard", "foe")
    table.send("cast", "isa", spell="haste", targets=[bearer])
    before = table.conditions(bearer) - {"inspiration die"}
    if answer == "typed":
        table.send("hit", "isa", amount=6, faces=[4])
    else:
        table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[9, 1, 1, 4])
    assert "hasted" not in table.conditions(bearer)
    if answer == "shield":
        table.send("cast", "isa", spell="shield")
    else:
        add_die(table, 4)
    assert (table.focus("isa"), table.conditions(bearer) - {"shield"} - {"inspiration die"}) == ("Haste", before)


def test_shield_turns_an_ice_knife_but_not_its_burst():
    table = table_with("fifth-2024", ("Wizard", 5), spells=["Shield"])
    table.hero("wizard", spells=["ice-knife"], prepared=["ice-knife"])
    whole = table.hp("isa")
    table.send("cast", "wizard", spell="ice-knife", targets=["isa"], faces=[12, 5, 1, 2, 2])
    table.send("cast", "isa", spell="shield")
    assert table.hp("isa") == whole - 4
