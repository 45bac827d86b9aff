"""Whatever is tapped in the builder, in whatever order, it ends in a legal character."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import STEPS
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tablekeep.hub.engine.rulebooks.fifth.content.terms import at_level
from tests.characters.builds import Party, check_whys, numbers_shown
from tests.characters.thumb import Thumb

COST = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}


def check_legal(party, hero, draft, rolled):
    """By the rules as written out here, not by the builder's own judgement."""
    entries, creature = party.content.entries, party.creature(hero)
    sheet, base, picks, level = creature["sheet"], sorted(draft["abilities"].values()), draft["picks"], draft["level"]
    kind = entries(content.CLASSES)[draft["class"]]
    assert sheet["pending"] == []
    if draft["method"] == "point-buy":
        assert sum(COST[score] for score in base) == 27
    else:
        assert base == sorted(rolled if draft["method"] == "rolled" else [15, 14, 13, 12, 10, 8])
    for row in sheet["abilities"]:
        champion = (kind.id, level) == ("barbarian", 20) and row["id"] in ("str", "con")
        assert row["score"] <= (24 if champion else 20)
    assert (sheet["subclass"] is not None) == (level >= kind.subclass_level)
    assert all(len(set(chosen)) == len(chosen) for chosen in picks.values())
    assert all(row["proficient"] in (0, 1, 2) for row in sheet["skills"])
    assert not any(item["equipped"] and item["needs"] for item in sheet["inventory"])

    had = {row["id"] for row in sheet["features"]}
    chosen = Counter(pick for answer in picks.values() for pick in answer)
    options = [option for feature in kind.features for choice in feature.choices for option in choice.options]
    for option in (*options, *entries(content.FEATS).values()):
        if option.id in had and option.id in chosen and (needs := option.requires):
            assert level >= (needs.level or 1)
            assert needs.feature is None or needs.feature in had
            assert needs.spell is None or party.row(hero, "spells", needs.spell)
            assert all(party.row(hero, "abilities", key)["score"] >= least for key, least in needs.abilities.items())
    if casting := kind.casting:
        spells, highest = entries(content.SPELLS), max(map(int, sheet["slots"]), default=0)
        assert len(picks.get("cantrips", [])) == (at_level(casting.cantrips, level) or 0)
        assert len(picks.get("spells", [])) == (at_level(casting.known, level) or 0)
        assert all(
            1 <= spells[key].level <= highest for key in picks.get("spells", []) + picks.get("spells.prepared", [])
        )
        if casting.prepares and highest:
            share = level if casting.prepares == "level" else level // 2
            assert (
                1
                <= len(picks["spells.prepared"])
                <= max(1, share + party.row(hero, "abilities", casting.ability)["modifier"])
            )
    check_whys(creature)


def walk(seed, start, wanders):
    party, dice = Party(seed), random.Random(seed)
    player, shelf = party.join("Ann"), party.content.entries
    rolled = party.send("character.scores", by=player)["scores"]
    thumb = Thumb(Wizard(shelf, rolled), dice, start)
    draft = thumb.finish(wanders)
    hero = party.send("character.create", by=player, name="Oda", **draft)["creature"]
    check_legal(party, hero, draft, rolled)
    assert numbers_shown(thumb.page["preview"]) == numbers_shown(party.creature(hero))

    if draft["level"] < 20:
        sheet = Sheet.model_validate(party.game.creatures[hero].sheet)
        higher = draft | {"level": dice.randint(draft["level"] + 1, min(20, draft["level"] + 4))}
        draft = Thumb(Wizard(shelf, sheet=sheet, free=False), dice, higher).finish(wanders)
        party.send("character.advance", hero, by=player, **draft)
        check_legal(party, hero, draft, rolled)
        assert party.creature(hero)["hp"] == party.creature(hero)["max_hp"]

    for key in dice.sample(sorted(party.creature(hero)["why"]), 2):
        party.send("sheet.adjust", hero, to=key, label="A curse", value=dice.choice([-30, -2, 1, 5]))
        check_whys(party.creature(hero))


# No shrinking: a smaller seed is no simpler a path.
@settings(max_examples=20, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.integers(0, 2**32), st.integers(1, 20))
def test_any_path_ends_in_a_legal_character(seed, level):
    walk(seed, {"level": level}, wanders=12)


CLASSES = sorted(Party().content.entries(content.CLASSES))


@pytest.mark.parametrize("kind", CLASSES)
def test_every_class_can_be_taken_to_level_20(kind):
    walk(1, {"class": kind, "level": 19}, wanders=0)


def test_what_the_builder_bars_the_hub_refuses_in_the_same_words():
    party = Party()
    thumb = Thumb(Wizard(party.content.entries), random.Random(3), {"class": "warlock", "level": 3})
    draft, barred = thumb.finish(0), 0
    for thumb.at in range(len(STEPS)):
        thumb.look()
        for question in (question for question in thumb.page["questions"] if not question["field"]):
            for option in [option for option in question["options"] if option["unmet"]][:4]:
                picks = draft["picks"] | {question["id"]: [*question["picked"][:-1], option["id"]]}
                try:
                    party.send("character.create", name="Oda", **draft | {"picks": picks})
                except Conflict as refusal:
                    assert option["unmet"] in refusal.message or option["unmet"].startswith("Already")
                    barred += 1
                else:  # it only waited for the pick that was just given up
                    assert option["unmet"].startswith("By level")
    assert barred > 8
