"""A magic item. It shares its ids with weapons, armour and gear. docs/items.md explains each field."""

from typing import Literal

from tablekeep.hub.engine.game.fields import Id, Input, Name
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Item, Property
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    Count,
    DamageType,
    Difficulty,
    Feet,
    Few,
    Score,
    SpellLevel,
)
from tablekeep.hub.engine.rules.activity import Activity, Line
from tablekeep.hub.engine.rules.formula import Formula

Rarity = Literal["common", "uncommon", "rare", "very rare", "legendary", "artifact"]
Category = Literal["weapon", "armour", "ammunition", "potion", "scroll", "ring", "rod", "staff", "wand", "wondrous"]
SORTS_OF_BASE = ("weapon", "simple", "martial", "melee", "ranged", "light", "medium", "heavy", "ammunition")
SPELLCASTER = "spellcaster"


class Power(Input):
    """One thing that an item does: a spell that it casts, or an activity."""

    name: Name | None = None
    """Left out, its spell's or its item's."""
    spell: Id | None = None
    level: SpellLevel | None = None
    """What the spell is cast at. Left out, its own level."""
    concentration: bool = True
    """False where its spell lasts without it."""
    activity: Activity | None = None
    charges: Count = 0
    """How many it takes."""
    most: Count = 0
    """Its user may spend up to this many. Each one more raises a spell's level. An activity has them as `count`."""
    daily: Count = 0
    """It has this many uses of its own between dawns."""
    dc: Difficulty | None = None
    """Left out, its item's."""


class Alterations(Input):
    """How a magic weapon or armour differs from its base, attuned or not."""

    damage_type: DamageType | None = None
    properties: Few[Property] = []
    """Beside those of its base."""
    range: Feet | None = None
    long_range: Feet | None = None
    noisy: bool | None = None
    strength: Score | None = None


class MagicItem(Item):
    """Its `rules` hold while it is equipped, and attuned if it asks for that. Potions and scrolls are used up."""

    category: Category = "wondrous"
    rarity: Rarity | None = None
    also_called: Few[Name] = []
    attunement: bool = False
    only_for: Few[Id] = []
    """Who can attune to it: classes, species, or `spellcaster`. None listed means anyone."""
    bases: Few[Id] = []
    """The ordinary items that it may be a kind of, the usual one first: ids, or sorts such as `weapon` and `heavy`."""
    bonus: Count = 0
    """To the attacks and damage of a weapon or of ammunition, or to the armour class of armour or a shield."""
    alters: Alterations | None = None
    proficient: bool = False
    """Whoever wears or wields it counts as proficient."""
    wielded_as: Few[Id] = []
    """Other weapons, proficiency with which will do for it."""
    powers: Few[Power] = []
    holds_spell: SpellLevel | None = None
    """Each copy casts one spell of this level, as a spell scroll does."""
    dc: Difficulty | None = None
    """Of saves against it. Left out, its user's spell save DC."""
    attack: Formula | None = None
    """Of its attack rolls and its spells'. Left out, its user's spell attack."""
    by_hand: Line = ""
    """What is left for the table to apply."""
