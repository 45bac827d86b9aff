"""The d20. Every attack, check and save is rolled here, with whatever the ledger says of it."""

from collections.abc import Collection
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.game.state import Creature, Game, Roll
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES, plus
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import rolled_with
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Answer, Failed, stand
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rulebooks.fifth.sheet import facts_of, numbers_of
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import Edge, Holdings, layered
from tablekeep.hub.engine.rules.rule import NO_FACTS

ADVANTAGE = "2d20kh1"
Edges = Collection[Edge | None]


def d20(
    game: Game, creature: Creature, key: str, edges: Edges, facts: Facts, more: int = 0, *, denied: bool = False
) -> tuple[str, Holdings]:
    """The dice for the number that the ledger has under `key`, and the rules that went into them.

    Where it is `denied`, no advantage counts.
    """
    ledger = numbers_of(game, creature).ledger
    facts = layered(facts, facts_of(game, creature.id))
    if key in ledger.why:
        number, held = ledger.rolling(key, facts)
    else:
        held = ledger.holding([key], facts)
        number = ledger.apply(held, [])
    pool = "1d20"
    if len(both := {*edges, *held.edges} - {None, "advantage" if denied else None}) == 1:
        pool = ADVANTAGE if "advantage" in both else "2d20kl1"
    return plus(held.shaped(pool) + held.added_dice, number.value + more), held


def roll_d20(
    play: Play,
    creature: Creature,
    key: str,
    label: str,
    edges: Edges = (),
    facts: Facts = NO_FACTS,
    more: int = 0,
    *,
    gm_only: bool = False,
    denied: bool = False,
) -> Roll:
    creature = play.game.creatures[creature.id]
    dice, held = d20(play.game, creature, key, edges, facts, more, denied=denied)
    roll = play.roll(dice, label, creature, gm_only=gm_only)
    rolled_with(play, creature.id, held)
    return roll


def face_of(roll: Roll) -> int:
    return next(die.face for die in roll.dice if die.kept)


def initiative(game: Game, creature: Creature) -> str:
    return d20(game, creature, "initiative", (), NO_FACTS)[0]


def check_label(game: Game, creature: Creature, ability: Ability, skill: str | None) -> str:
    if skill is None:
        return msg("{ability} check", ability=ABILITY_NAMES[ability])
    if (held := numbers_of(game, creature).skills.get(skill)) is None:
        raise NotFound("There is no skill “{skill}”.", skill=skill[:64])
    return held.name


def roll_check(
    play: Play, creature: Creature, ability: Ability, skill: str | None, edge: Edge | None, *, gm_only: bool = False
) -> int:
    """A foe's checks and saves are the GM's alone, since they would give its sheet away."""
    label, numbers = check_label(play.game, creature, ability, skill), numbers_of(play.game, creature)
    key, facts = f"checks.{ability}", {"ability": numbers.skills[skill].ability if skill else ability, "skill": skill}
    roll = roll_d20(
        play, creature, f"skills.{skill}" if skill else key, label, [edge], gm_only=gm_only or creature.side == "foe"
    )
    if (total := numbers.ledger.value("check_total", roll.total, facts)) != roll.total:
        play.mark(roll, msg("counts as {total}", total=total))
    return total


def save_label(ability: Ability) -> str:
    return msg("{ability} save", ability=ABILITY_NAMES[ability])


def fails_outright(game: Game, creature: Creature, ability: Ability) -> bool:
    return bool(numbers_of(game, creature).ledger.granted(f"fails.{ability}"))


def roll_save(
    play: Play,
    creature: Creature,
    ability: Ability,
    dc: int | None,
    *edges: Edge | None,
    facts: Facts = NO_FACTS,
    cover: int = 0,
    label: str = "",
    gm_only: bool = False,
) -> Answer:
    """A natural 1 or 20 is only a number here. One that fails outright rolls nothing, and has a total of 0."""
    if fails_outright(play.game, play.game.creatures[creature.id], ability):
        return Answer(total=0, success=False)
    label, more, secret = label or save_label(ability), cover * (ability == "dex"), gm_only or creature.side == "foe"
    roll = roll_d20(play, creature, f"saves.{ability}", label, edges, facts, more, gm_only=secret)
    total = numbers_of(play.game, creature).ledger.value("save_total", roll.total, {"ability": ability})
    if total != roll.total:
        play.mark(roll, msg("counts as {total}", total=total))
    if dc is None:
        return Answer(total=total)
    play.mark(roll, msg("success") if total >= dc else msg("failure"))
    return Answer(total=total, success=total >= dc)


def note_failure(play: Play, creature: Creature, total: int, dc: int, **at_stake: Any) -> None:
    """Of the save that it has just rolled."""
    roll = play.outcome.rolls[-1]
    stand(play, creature.id, failed=Failed(roll=roll.n, face=face_of(roll), total=total, dc=dc, **at_stake))
