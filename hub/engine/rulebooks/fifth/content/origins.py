"""What a character is made from: class, subclass, species and background. A feat is a Feature on its own."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.game.fields import Id, Input, Name
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Copper, Stack
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    Ability,
    ByLevel,
    Count,
    Described,
    Feet,
    Few,
    Level,
    Many,
    Score,
    Size,
    at_level,
)


class Pick(Input):
    """So many items, each any one of these."""

    name: Name
    among: Many[Id]
    count: Annotated[int, Field(ge=1, le=9)] = 1


class Bundle(Input):
    items: Few[Stack] = []
    picks: Few[Pick] = []
    coins: Copper = 0
    """In copper pieces."""
    if_proficient: bool = False
    """Only for a character who is proficient with its weapons and armour."""


class EquipmentChoice(Input):
    """One of these bundles. With a single bundle there is nothing to choose but its picks."""

    id: Id
    bundles: Annotated[list[Bundle], Field(min_length=1, max_length=12)]


class Casting(Input):
    ability: Ability
    spell_list: Id | None = None
    """The class whose spells it has. Left out, its own."""
    slots: ByLevel[Annotated[list[Count], Field(max_length=9)]]
    """For each level, the slots of spell level 1, 2, ... Pact slots are zeros and then the one pool."""
    pact: bool = False
    """Its slots come back on a short rest."""
    cantrips: ByLevel[Count] = {}
    known: ByLevel[Count] = {}
    """Spells known, or with `prepares` the size of its spellbook. Not counting those that features give."""
    prepares: Literal["level", "half_level"] | None = None
    """It prepares this many plus its modifier, at least one: from `known` if given, or else from the whole list."""
    prepared: ByLevel[Count] = {}
    """How many it prepares, in place of what `prepares` gives."""
    swaps_cantrips: bool = False
    """One cantrip may be swapped at each new level."""
    rituals: bool = False

    @property
    def is_preparing(self) -> bool:
        return bool(self.prepares or self.prepared)

    @property
    def has_spellbook(self) -> bool:
        return self.is_preparing and bool(self.known)

    def highest_slot(self, level: int) -> int:
        return max(self.slots_at(level), default=0)

    def slots_at(self, level: int) -> dict[int, int]:
        return {spell_level: count for spell_level, count in enumerate(at_level(self.slots, level) or [], 1) if count}


class Origin(Described):
    features: Many[Feature] = []
    """Proficiencies and ability bonuses are features too."""


class Multiclass(Input):
    """What it takes to have a class beside another, and what the class gives when it is not the first."""

    requires: Few[dict[Ability, Score]] = []
    """Sets of least scores, any one of which will do."""
    features: Few[Feature] = []
    """In place of its starting training: the feature of level 1 that gives saves."""


class CharacterClass(Origin):
    hit_die: Literal[4, 6, 8, 10, 12]
    primary: Few[Ability] = []
    """The abilities it wants most, best first."""
    proficiency: ByLevel[Count] = {"1": 2, "5": 3, "9": 4, "13": 5, "17": 6}
    subclass_level: Level = 3
    subclass_name: Name = "Subclass"
    casting: Casting | None = None
    equipment: Few[EquipmentChoice] = []
    multiclass: Multiclass | None = None
    """Left out, it needs 13 in its first primary ability, and gives no training."""

    def proficiency_at(self, level: int) -> int:
        return at_level(self.proficiency, level) or 0


class Subclass(Origin):
    of_class: Id
    casting: Casting | None = None
    """For a class that has none of its own."""


class Species(Origin):
    """Whole: a hill dwarf has the traits of every dwarf too."""

    size: Size = "medium"
    speed: Feet = 30


class Background(Origin):
    equipment: Few[EquipmentChoice] = []
    coins: Copper = 0
    """In copper pieces."""
