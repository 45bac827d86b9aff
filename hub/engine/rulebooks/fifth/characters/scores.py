"""The ways to come by ability scores."""

from collections.abc import Mapping, Sequence

from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import Career, ways_to_combine
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Method
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability

POINTS = 27
COST = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}
STANDARD = (15, 14, 13, 12, 10, 8)
SCORE_ROLL = "4d6dl1"
_USUAL_ORDER: tuple[Ability, ...] = ("con", "dex", "wis", "cha", "int", "str")


def points_spent(scores: Mapping[Ability, int]) -> int:
    return sum(COST.get(score, 0) for score in scores.values())


def fault_in(method: Method, scores: Mapping[Ability, int], rolled: Sequence[int] | None = None) -> str | None:
    """With no `rolled` to hold them to, rolled scores need only be ones that the dice can give."""
    if missing := [ABILITY_NAMES[ability] for ability in ABILITIES if ability not in scores]:
        return msg("All six ability scores are needed. Missing: {list}.", list=joined(", ", missing))
    if method == "typed":
        return None if all(1 <= score <= 30 for score in scores.values()) else msg("A score is from 1 to 30.")
    least, most = (min(COST), max(COST)) if method == "point-buy" else (3, 18)
    pool = STANDARD if method == "standard" else rolled if method == "rolled" else None
    if pool and sorted(pool) != sorted(scores.values()):
        listed = ", ".join(map(str, sorted(pool, reverse=True)))
        if method == "standard":
            return msg("The standard array is {list}: use each once.", list=listed)
        return msg("The hub rolled {list}: use each once.", list=listed)
    for ability, score in scores.items():
        if not least <= score <= most:
            return msg(
                "Point buy gives scores from {least} to {most} before species bonuses; {ability} is {score}."
                if method == "point-buy"
                else "The dice give scores from {least} to {most} before species bonuses; {ability} is {score}.",
                least=least,
                most=most,
                ability=ABILITY_NAMES[ability],
                score=score,
            )
    if method == "point-buy" and (spent := points_spent(scores)) > POINTS:
        return msg("Point buy allows {points} points, and these scores cost {spent}.", points=POINTS, spent=spent)
    return None


def wanted_by(careers: Sequence[Career]) -> list[Ability]:
    """With several classes, first those that combining them needs."""
    needed = (way for career in careers if careers[1:] for way in ways_to_combine(career.class_)[:1])
    return [*(ability for way in needed for ability in way), *careers[0].class_.primary]


def by_need(primary: Sequence[Ability]) -> list[Ability]:
    return list(dict.fromkeys([*primary, *_USUAL_ORDER]))


def dealt(pool: Sequence[int], primary: Sequence[Ability]) -> dict[Ability, int]:
    """The best scores to the abilities that the class wants most."""
    return dict(zip(by_need(primary), sorted(pool, reverse=True), strict=True))
