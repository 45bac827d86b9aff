"""Hit dice by size. The pool `hit_dice` counts all that are spent, and `hit_dice.10` those known to be d10s."""

from collections import Counter
from collections.abc import Mapping

from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers

HIT_DICE = "hit_dice"


def hit_dice_spent(numbers: Numbers, spent: Mapping[str, int]) -> dict[int, int]:
    """Those of no known size count against the classes in the order taken."""
    by_size = {die: min(count, spent.get(f"{HIT_DICE}.{die}", 0)) for die, count in numbers.hit_dice.items()}
    unsized = spent.get(HIT_DICE, 0) - sum(by_size.values())
    for die, count in numbers.hit_dice.items():
        more = max(-by_size[die], min(unsized, count - by_size[die]))
        by_size[die], unsized = by_size[die] + more, unsized - more
    return by_size


def hit_dice_left(numbers: Numbers, spent: Mapping[str, int]) -> dict[int, int]:
    """The largest first."""
    gone = hit_dice_spent(numbers, spent)
    return {die: numbers.hit_dice[die] - gone[die] for die in sorted(gone, reverse=True)}


def after_regaining(numbers: Numbers, spent: Mapping[str, int], count: int) -> dict[str, int]:
    """What is still spent once that many have come back, the largest first."""
    gone = sorted(die for die, many in hit_dice_spent(numbers, spent).items() for _ in range(many))
    still = gone[: max(0, len(gone) - count)]
    sizes = Counter(f"{HIT_DICE}.{die}" for die in still if len(numbers.hit_dice) > 1)
    return {HIT_DICE: len(still), **sizes} if still else {}
