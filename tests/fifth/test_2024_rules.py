"""Where the 2024 rules differ, and the eight weapon masteries."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.combat.difficulty import budgeted
from tests.fifth.fights import Fight


@pytest.fixture
def table():
    table = Fight(rulebook="fifth-2024")
    table.add("Foe", "foe", 100, ac=12, sheet={"size": "medium"})
    return table


def master(table, weapon, key="fighter", level=1, six=(15, 14, 13, 12, 10, 8)):
    """With no background: Strength +2, Dexterity +2 and proficiency +2."""
    table.make("fighter", "dwarf", level, six, creature=key, picks={"fighter-masteries": [weapon]})
    table.wield(key, weapon)


def swing(table, weapon, *faces, by="fighter", **fields):
    return table.send("attack", by, action=weapon, targets=["foe"], faces=list(faces), **fields)


def test_graze_deals_the_modifier_on_a_miss_and_goes_if_that_is_made_a_hit(table):
    master(table, "greatsword")
    card = swing(table, "greatsword", 2)["attack"]
    assert table.hp("foe") == 98
    table.send("attack.amend", attack=card, to="full", faces=[3, 3])
    assert table.hp("foe") == 92
    swing(table, "greatsword", 2, mastery=False)
    assert table.hp("foe") == 92


def test_a_weapon_that_is_not_mastered_has_no_mastery(table):
    master(table, "maul")
    table.wield("fighter", "greatsword")
    table.refuses("cannot be made with", "attack", "fighter", action="greatsword", mastery="graze")
    assert "greatsword" not in table.creature("fighter")["combat"]["masteries"]


@pytest.mark.parametrize(("face", "prone"), [(11, {"prone"}), (12, set())])
def test_topple(table, face, prone):
    master(table, "maul")
    card = swing(table, "maul", 15, 1, 1, face)["attack"]
    assert (table.conditions("foe"), table.hp("foe")) == (prone, 96)
    table.send("attack.amend", attack=card, to="miss")
    assert (table.conditions("foe"), table.hp("foe")) == (set(), 100)


def test_vex_gives_each_attacker_one_advantage_of_their_own(table):
    master(table, "rapier")
    master(table, "rapier", "other")
    table.begin("fighter", "other", "foe")
    swing(table, "rapier", 15, 1)
    table.next()
    swing(table, "rapier", 15, 1, by="other")
    assert table.rolled[0] == "1d20+4"
    table.next(2)
    swing(table, "rapier", 2, 2)
    assert table.rolled[0] == "2d20kh1+4"
    swing(table, "rapier", 2)
    assert (table.rolled[0], table.conditions("foe")) == ("1d20+4", {"vexed"})
    table.next(2)
    assert table.conditions("foe") == set()


def test_sap_spoils_one_attack(table):
    master(table, "longsword")
    table.spawn("ogre")
    table.send("attack", "fighter", action="longsword", targets=["ogre"], faces=[15, 1])
    for dice in ("2d20kl1+6", "1d20+6"):
        table.send("attack", "ogre", action="greatclub", targets=["foe"])
        assert table.rolled[0] == dice


def test_slow_needs_damage_and_does_not_add_up(table):
    master(table, "club")
    table.begin("fighter", "foe")
    for _ in range(2):
        swing(table, "club", 15, 1)
    assert table.sheet("foe")["speed"] == 20
    table.next(2)
    table.send("sheet.edit", "foe", sheet={"immune": ["bludgeoning"]})
    swing(table, "club", 15, 1)
    assert table.sheet("foe")["speed"] == 30


def test_push_is_left_to_the_table_when_it_hits_what_it_can_move(table):
    master(table, "pike")
    assert [bool(swing(table, "pike", *faces)["by_hand"]) for faces in ([15, 1], [2])] == [True, False]
    table.send("sheet.edit", "foe", sheet={"size": "huge"})
    assert not swing(table, "pike", 15, 1)["by_hand"]


def test_cleave_earns_an_attack_without_the_modifier(table):
    master(table, "greataxe")
    assert "cleave" in swing(table, "greataxe", 15, 5)["by_hand"]
    assert not swing(table, "greataxe-cleave", 15, 5)["by_hand"]
    assert table.hp("foe") == 100 - 7 - 5


def test_nick_is_shown_with_the_off_hand_attack(table):
    master(table, "scimitar")
    table.wield("fighter", "dagger")
    assert table.creature("fighter")["combat"]["masteries"]["scimitar-off-hand"] == ["nick"]
    assert "bonus action" in table.row("fighter", "features", "nick")["text"]


def test_a_tactical_master_may_swap_a_mastery(table):
    master(table, "greatsword", level=9)
    swing(table, "greatsword", 15, 1, 1, mastery="sap")
    assert table.conditions("foe") == {"sapped"}


def test_a_heavy_weapon_needs_strength_and_not_size(table):
    table.make("fighter", "halfling", creature="small")
    table.make("fighter", "dwarf", 1, (12, 14, 13, 15, 10, 8), creature="weak")
    for key, dice in (("small", "1d20"), ("weak", "2d20kl1")):
        table.wield(key, "greataxe")
        table.send("attack", key, action="greataxe")
        assert table.rolled[0].startswith(dice)


def test_a_grapple_is_resisted_with_the_better_save_and_spoils_attacks_at_others(table):
    master(table, "club")
    table.spawn("goblin-warrior", "goblin")
    table.send("feature.use", "fighter", feature="grapple", targets=["goblin"], faces=[9])
    assert (table.rolled, table.conditions("goblin")) == (["1d20+2"], {"grappled"})
    for target, dice in (("fighter", "1d20+4"), ("foe", "2d20kl1+4")):
        table.send("attack", "goblin", action="scimitar", targets=[target])
        assert table.rolled[0] == dice
    table.spawn("hill-giant")
    table.send(
        "feature.use",
        "fighter",
        feature="shove",
        targets=[
            "hill-giant",
        ],
        option="prone",
    )
    assert (table.rolled, table.conditions("hill-giant")) == ([], set())


def test_exhaustion_takes_from_every_d20_and_from_speed(table):
    master(table, "club")
    table.send("exhaustion", "fighter", level=3)
    assert table.send("check", "fighter", ability="wis", faces=[10])["total"] == 4
    assert swing(table, "club", 10)["strikes"][0]["total"] == 8
    assert table.sheet("fighter")["speed"] == 15


def test_a_long_rest_gives_back_every_hit_die(table):
    master(table, "club", level=4)
    table.send("hit", "fighter", amount=20)
    for _ in range(4):
        table.send("hit_die", "fighter", faces=[1])
    table.send("rest", kind="long")
    assert table.sheet("fighter")["hit_dice"]["left"] == 4


def test_concentration_is_never_harder_than_30(table):
    table.send("concentrate", "foe", spell="Fly")
    table.send("hit", "foe", amount=90, faces=[20])
    assert any("20 against 30" in line for line in table.log())


def test_the_surprised_roll_initiative_at_disadvantage_once(table):
    table.send("condition.add", "foe", name="surprised")
    table.send("fight.start", faces=[18, 3])
    assert (table.creature("foe")["initiative"], table.conditions("foe")) == (3, set())


def test_whoever_is_knocked_out_has_a_hit_point_and_wakes_when_healed(table):
    master(table, "club")
    table.send("hit", "foe", amount=99)
    swing(table, "club", 15, 4, knock_out=True, mastery=False)
    assert (table.hp("foe"), table.conditions("foe")) == (1, {"unconscious", "prone"})
    table.send("heal", "foe", amount=1)
    assert table.conditions("foe") == {"prone"}


@pytest.mark.parametrize(("xp", "band"), [(200, "low"), (201, "moderate"), (400, "high"), (401, "deadly")])
def test_a_budget_has_no_multiplier(xp, band):
    rated = budgeted([1] * 4, [xp - 5, 1, 1, 1, 1, 1])
    assert (rated.band, rated.adjusted, rated.thresholds) == (band, xp, {"low": 200, "moderate": 300, "high": 400})
