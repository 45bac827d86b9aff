"""Characters of several classes, and hit points that are rolled."""

import random

import pytest

from tablekeep.hub.engine.game.refusals import Refusal
from tests.characters.builds import check_whys, scores
from tests.characters.careers import classes_of, live_a_career
from tests.fifth.fights import Fight


def typed(party, *classes, six=(16, 14, 14, 14, 14, 16), **more):
    levels = [{"class": name, "level": level} for name, level in classes]
    fields = {"name": "Isa", "species": "human", "method": "typed", "abilities": scores(*six), "classes": levels}
    result = party.send("character.create", "isa", **fields | more)
    check_whys(party.creature("isa"))
    return result


@pytest.mark.parametrize(
    ("rulebook", "classes", "slots"),
    [
        ("fifth", [("wizard", 3), ("cleric", 2)], {1: 4, 2: 3, 3: 2}),
        ("fifth", [("paladin", 5), ("fighter", 1)], {1: 4, 2: 2}),  # one caster keeps its own table
        ("fifth", [("paladin", 5), ("sorcerer", 1)], {1: 4, 2: 2}),
        ("fifth", [("paladin", 1), ("wizard", 3)], {1: 4, 2: 2}),
        ("fifth", [("paladin", 3), ("ranger", 3)], {1: 3}),
        ("fifth", [("sorcerer", 3), ("warlock", 3)], {1: 4, 2: 4}),
        ("fifth", [("bard", 19), ("druid", 1)], {1: 4, 2: 3, 3: 3, 4: 3, 5: 3, 6: 2, 7: 2, 8: 1, 9: 1}),
        ("fifth-2024", [("paladin", 5), ("sorcerer", 1)], {1: 4, 2: 3}),  # half is rounded up there
        ("fifth-2024", [("ranger", 4), ("sorcerer", 3)], {1: 4, 2: 3, 3: 2}),
    ],
)
def test_slots_are_shared(rulebook, classes, slots):
    party = Fight(rulebook=rulebook)
    typed(party, *classes)
    assert party.slots("isa") == slots


def test_only_pact_slots_come_back_on_a_short_rest_however_many_are_taken():
    party = Fight()
    typed(party, ("paladin", 5), ("warlock", 2))
    party.send("slot.use", "isa", level=1, count=3)
    assert party.sheet("isa")["pact_slots"] == {"level": 1, "max": 2, "left": 0}
    for _ in range(2):
        party.send("rest", kind="short")
        assert party.slots("isa") == {1: 5, 2: 2}
    party.send("slot.use", "isa", level=1)
    assert party.sheet("isa")["pact_slots"]["left"] == 1
    party.send("rest", kind="short")
    assert party.slots("isa") == {1: 5, 2: 2}


def test_a_later_class_gives_its_lesser_training_and_no_saves():
    party = Fight()
    typed(party, ("wizard", 1), ("fighter", 1))
    assert [row["id"] for row in party.sheet("isa")["abilities"] if row["proficient"]] == ["int", "wis"]
    party.wield("isa", "scale-mail", "greatsword")
    assert party.row("isa", "attacks", "greatsword")["bonus"] == 5
    party.send("character.carry", "isa", item="chain-mail")
    party.refuses("heavy armour", "character.equip", "isa", item="chain-mail")


def test_features_grow_with_their_own_class_and_cantrips_with_the_character():
    party = Fight()
    picks = {"wizard/cantrips": ["fire-bolt"]}
    typed(party, ("barbarian", 2), ("rogue", 3), ("fighter", 1), ("wizard", 5), picks=picks)
    rows = {row["id"]: row for row in party.sheet("isa")["features"]}
    assert (rows["sneak-attack"]["roll"], rows["second-wind"]["roll"], rows["rage"]["max"]) == ("2d6", "1d10+1", 2)
    party.wield("isa", "mace")
    party.send("feature.use", "isa", feature="rage")
    assert ("raging", 2) in [(label.lower(), value) for label, value in party.why("isa", "damage.mace")]
    party.send("condition.remove", "isa", name="raging")
    party.spawn("ogre")
    party.send("cast", "isa", spell="fire-bolt", targets=["ogre"], faces=[15])
    assert party.rolled[-1] == "3d10"


def test_what_two_classes_give_does_not_stack():
    party = Fight()
    typed(party, ("monk", 5), ("barbarian", 5), ("cleric", 6), ("paladin", 3), six=(13, 14, 20, 8, 13, 13))
    assert party.creature("isa")["ac"] == 13  # the monk's Unarmored Defense came first
    assert party.sheet("isa")["attacks_per_action"] == 2
    assert party.row("isa", "features", "channel-divinity")["max"] == 2


def test_each_class_casts_with_its_own_ability_and_prepares_its_own_spells():
    party = Fight()
    picks = {"cantrips": ["acid-splash"], "cleric/cantrips": ["sacred-flame"]}
    typed(party, ("wizard", 4), ("cleric", 1), six=(8, 12, 12, 18, 13, 10), picks=picks)
    party.spawn("ogre")
    for spell, least in (("acid-splash", 16), ("sacred-flame", 13)):  # an ogre saves at -1
        cards = [party.send("cast", "isa", spell=spell, targets=["ogre"], faces=[face]) for face in (least - 1, least)]
        assert [card["strikes"][0]["saved"] for card in cards] == [False, True]
    party.send("character.prepare", "isa", spells=["command", "bane"], **{"class": "cleric"})
    party.refuses("slots of level 2", "character.prepare", "isa", spells=["aid"], **{"class": "cleric"})


def test_hit_dice_are_spent_and_regained_by_size():
    party = Fight()
    typed(party, ("wizard", 3), ("fighter", 1))
    party.send("hit", "isa", amount=25)

    def left():
        return {row["die"]: row["left"] for row in party.sheet("isa")["hit_dice"]["sizes"]}

    party.send("hit_die", "isa", die=6, faces=[1])
    party.send("hit_die", "isa", faces=[1])
    assert (party.rolled, left()) == (["1d10+2"], {10: 0, 6: 2})
    party.refuses("that size", "hit_die", "isa", die=10)
    party.send("hit_die", "isa", faces=[1])
    party.send("rest", kind="long")
    assert left() == {10: 1, 6: 2}


def test_a_player_adds_a_class_only_with_the_scores_for_both():
    party = Fight()
    ann = party.join("Ann")
    hero = party.make("paladin", six=(15, 14, 13, 12, 10, 8), by=ann)
    party.refuses(
        "Paladin needs Strength 13 and Charisma 13", "character.advance", hero, ann, level=2, multiclass={"2": "rogue"}
    )
    hero = party.make("fighter", level=2, by=ann)
    party.refuses("Bard needs Charisma 13", "character.advance", hero, ann, level=3, multiclass={"3": "bard"})
    party.refuses("Only the GM", "character.advance", hero, ann, level=3, multiclass={"2": "rogue"})
    party.send("character.advance", hero, ann, level=3, multiclass={"3": "rogue"})
    party.send("character.advance", hero, ann, level=4, multiclass={"3": "rogue", "4": "fighter"})
    sheet = party.sheet(hero)
    assert [(row["id"], row["level"], row["subclass"]) for row in sheet["classes"]] == [
        ("fighter", 3, "Champion"),
        ("rogue", 1, None),
    ]
    assert (party.hp(hero), any("improvement" in row["id"] for row in sheet["pending"])) == (10 + 6 + 5 + 6 + 8, False)


def test_typed_scores_are_final_and_requirements_only_warn():
    party = Fight()
    result = typed(party, ("wizard", 4), ("bard", 3), six=(8, 12, 12, 18, 13, 10), armor="plate")
    assert [("Charisma 13" in each, "heavy armour" in each) for each in result["warnings"]] == [(1, 0), (0, 1)]
    assert (party.creature("isa")["ac"], party.row("isa", "abilities", "int")["score"]) == (18, 18)
    party.send("character.advance", "isa", level=8, picks={"bard/improvement-4": ["int"]})
    assert (party.creature("isa")["ac"], party.row("isa", "abilities", "int")["score"]) == (18, 19)
    with pytest.raises(Refusal, match="approval"):
        party.make(method="typed", by=party.join("Ann"))


def test_hit_points_may_be_rolled_and_are_rolled_once():
    party = Fight()
    hero = party.make("fighter", level=3, roll_hp=True, faces=[1, 9])
    assert party.hp(hero) == 10 + 1 + 9 + 6
    party.send("character.advance", hero, level=4, multiclass={"4": "rogue"}, roll_hp=True, faces=[7])
    assert (party.rolled, party.hp(hero)) == (["1d8"], 35)
    party.send("character.advance", hero, roll_hp=True)
    assert (party.rolled, party.hp(hero)) == ([], 35)


@pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024"])
def test_a_random_mix_of_classes_reaches_level_20_and_travels(rulebook):
    """.ci/careers.py does this for every class, and for more mixes."""
    live_a_career(rulebook, random.Random(rulebook).sample(classes_of(rulebook), 3), 1)
