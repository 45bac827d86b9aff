"""How hard a fight is for a party, by experience."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

Band = Literal["trivial", "easy", "medium", "hard", "deadly", "low", "moderate", "high"]

# For one hero of each level: the least experience of an easy, a medium, a hard and a deadly fight.
_THRESHOLDS = (
    (25, 50, 75, 100),
    (50, 100, 150, 200),
    (75, 150, 225, 400),
    (125, 250, 375, 500),
    (250, 500, 750, 1100),
    (300, 600, 900, 1400),
    (350, 750, 1100, 1700),
    (450, 900, 1400, 2100),
    (550, 1100, 1600, 2400),
    (600, 1200, 1900, 2800),
    (800, 1600, 2400, 3600),
    (1000, 2000, 3000, 4500),
    (1100, 2200, 3400, 5100),
    (1250, 2500, 3800, 5700),
    (1400, 2800, 4300, 6400),
    (1600, 3200, 4800, 7200),
    (2000, 3900, 5900, 8800),
    (2100, 4200, 6300, 9500),
    (2400, 4900, 7300, 10900),
    (2800, 5700, 8500, 12700),
)
# Under the 2024 rules: the most experience of a low, a moderate and a high difficulty.
_BUDGETS = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100),
    (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800),
    (3800, 6100, 9800), (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)  # fmt: skip
_BUDGET_BANDS: tuple[Band, ...] = ("low", "moderate", "high", "deadly")
_BANDS: tuple[Band, ...] = ("trivial", "easy", "medium", "hard", "deadly")
_CROWDS = (1, 2, 3, 7, 11, 15)  # the numbers of monsters at which the multiplier steps up
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)


class Difficulty(NamedTuple):
    award: int
    multiplier: float
    adjusted: int
    thresholds: dict[Band, int]
    band: Band


def difficulty(levels: Sequence[int], experience: Sequence[int]) -> Difficulty:
    """`levels` has one number for each hero, at least one, and `experience` one for each monster."""
    step = max(1, bisect_right(_CROWDS, len(experience))) + (len(levels) < 3) - (len(levels) >= 6)
    adjusted = int(sum(experience) * _MULTIPLIERS[step])
    limits = [sum(column) for column in zip(*(_THRESHOLDS[level - 1] for level in levels), strict=True)]
    thresholds = dict(zip(_BANDS[1:], limits, strict=True))
    return Difficulty(sum(experience), _MULTIPLIERS[step], adjusted, thresholds, _BANDS[bisect_right(limits, adjusted)])


def budgeted(levels: Sequence[int], experience: Sequence[int]) -> Difficulty:
    """By the 2024 rules: the first budget that covers it. They have no word for what is over all three."""
    limits = [sum(column) for column in zip(*(_BUDGETS[level - 1] for level in levels), strict=True)]
    spent, budgets = sum(experience), dict(zip(_BUDGET_BANDS[:-1], limits, strict=True))
    return Difficulty(spent, 1, spent, budgets, _BUDGET_BANDS[bisect_left(limits, spent)])
