"""Weapons, armour and gear. With magic items they share one space of ids, so an inventory needs only the id."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.game.fields import Id, Input
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Count, DamageType, Described, Dice, Feet, Few, Score
from tablekeep.hub.engine.rules.activity import Activities
from tablekeep.hub.engine.rules.rule import Rules

ArmourCategory = Literal["light", "medium", "heavy", "shield"]
Property = Literal[
    "ammunition", "finesse", "heavy", "light", "loading", "monk",
    "reach", "special", "thrown", "two-handed", "versatile",
]  # fmt: skip
Copper = Annotated[int, Field(ge=0, le=1_000_000_000)]


class Stack(Input):
    item: Id
    count: Annotated[int, Field(ge=1, le=9999)] = 1


class Charges(Input):
    count: Annotated[int, Field(ge=1, le=999)]
    rest: Literal["short", "long", "never"] = "long"
    """What brings them back. Dawn is a long rest."""
    regain: Dice | None = None
    """How many come back. Left out, all."""
    last: Literal["stays", "risk", "gone"] = "stays"
    """What becomes of the item when the last is spent. With `risk` it is lost on a 1 on a d20."""


class Item(Described):
    cost: Copper = 0
    """In copper pieces."""
    weight: Annotated[float, Field(ge=0, le=100_000)] = 0
    """In pounds."""
    rules: Rules = []
    """They hold while it is equipped."""
    activities: Activities = []
    """One that its holder chooses to do takes a charge, if the item has any."""
    charges: Charges | None = None
    used_up: bool = False
    """Using it takes one from the inventory."""


class Weapon(Item):
    category: Literal["simple", "martial"]
    ranged: bool = False
    damage: Dice | None = None
    damage_type: DamageType | None = None
    versatile: Dice | None = None
    """Its damage in two hands."""
    properties: Few[Property] = []
    mastery: Id | None = None
    """An entry of `rules`, as `vex`, for whoever has mastered it."""
    range: Feet | None = None
    long_range: Feet | None = None
    bonus: Count = 0
    """A magic weapon's bonus to attack and damage."""


class Armour(Item):
    category: ArmourCategory
    base: Count
    """A shield's is a bonus."""
    most_dex: Count | None = None
    """The most Dexterity that counts. Left out, all of it. Heavy armour ignores Dexterity, even a penalty."""
    strength: Score | None = None
    """Below this score the wearer is 10 feet slower."""
    noisy: bool = False
    """Disadvantage on Stealth."""


class Gear(Item):
    category: Id = "gear"
    """As `artisans-tools`, `instruments`, `gaming-sets`, `tools`, `holy-symbols`, `packs`, `vehicles`."""
    contents: Few[Stack] = []
