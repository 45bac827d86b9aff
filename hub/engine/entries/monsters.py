"""A pack's monster, as the engine needs it."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.dice.notation import Dice
from tablekeep.hub.engine.entries.content import Entry, Kind
from tablekeep.hub.engine.game.fields import Input, Maximum, Modifier, Name

Role = Literal[
    "minion", "support", "hazard", "skirmisher", "artillery", "controller", "lurker", "brute", "leader", "elite", "solo"
]
Tier = Annotated[int, Field(ge=1, le=4)]


class Attack(Input):
    name: Name
    bonus: Modifier
    """Added to a d20."""
    damage: Dice


class Monster(Entry):
    hp: Maximum
    """Average hit points."""
    ac: Modifier | None = None
    initiative: Modifier = Field(default=0, description="Added to its initiative roll.")

    @property
    def notes(self) -> str:
        """For the GM, where its rulebook has no place for what it can do."""
        return ""


class Fielding(Monster):
    """A threat of the board, for a rulebook to put in its own terms. Its `ac` is what a d20 and a bonus must reach."""

    role: Role
    tier: Tier
    attack: Attack | None = None


MONSTERS = Kind("monsters", Monster)  # for any rulebook


def weight_by_hit_points(hp: int) -> tuple[Role, int]:
    """The role and tier of the threat that is about as tough."""
    steps: tuple[tuple[int, Role, int], ...] = (
        (7, "minion", 1),
        (10, "support", 1),
        (19, "skirmisher", 1),
        (26, "brute", 1),
        (41, "skirmisher", 2),
        (60, "brute", 2),
        (85, "elite", 2),
        (115, "brute", 3),
        (160, "elite", 3),
        (225, "elite", 4),
        (320, "solo", 3),
    )
    return next(((role, tier) for most, role, tier in steps if hp <= most), ("solo", 4))
