"""A sheet as its owner has it: names and final numbers. The form on a phone and every file reader give one of these."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.game.fields import Id, Input, Maximum, Modifier, Name, Points, Reference
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_COINS, Coin
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    Ability,
    Count,
    DamageType,
    Description,
    Dice,
    Difficulty,
    Feet,
    Few,
    Level,
    Many,
    Rest,
    Score,
    Size,
    Small,
    SpellLevel,
)
from tablekeep.hub.engine.rules.activity import Line
from tablekeep.hub.engine.rules.rule import Rules


class Named(Input):
    """Something that is looked for in the table's packs by name. If none has it, the character keeps it as given."""

    name: Name
    description: Description = ""
    entry: Id | None = None
    """The key of the table's entry that it is known to be."""


class CopiedClass(Named):
    level: Level
    subclass: Named | None = None
    hit_die: Literal[4, 6, 8, 10, 12] | None = None
    casting: Ability | None = None
    """What it casts with, for a class or subclass that no pack has."""
    progression: Literal["full", "half", "third", "pact"] | None = None
    """How its slots grow, for the same."""


class CopiedFeature(Named):
    """A feat, a feature, an option such as a fighting style, or a plain counter."""

    uses: Annotated[int, Field(ge=1, le=999)] | None = None
    rest: Rest = "long"
    dice: Dice | None = None
    rules: Rules = []


class CopiedSpell(Named):
    level: SpellLevel | None = None
    of_class: Name | None = None
    """Left out, the first class that could have it."""
    how: Literal["prepared", "known", "always", "at_will", "daily", "ritual"] = "prepared"
    """`known` is in a spellbook and not prepared. `always` does not count among the prepared."""
    uses: Annotated[int, Field(ge=1, le=99)] = 1
    """Of a `daily` one, between rests."""
    rest: Rest = "long"
    ability: Ability | None = None
    """Where it is not the class's."""
    time: Line = ""
    range: Line = ""
    duration: Line = ""
    concentration: bool = False
    ritual: bool = False
    attack: Literal["melee", "ranged"] | None = None
    save: Ability | None = None
    half: bool = False
    area: bool = False
    damage: Dice | None = None
    damage_type: DamageType | None = None
    healing: Dice | None = None
    more_dice: Count = 0
    """Gained for each slot level above its own, or by a cantrip at levels 5, 11 and 17."""
    adds_modifier: bool = False
    """Its damage or healing has the casting modifier on top."""


class ItemSpell(CopiedSpell):
    """One that an item casts. A `daily` one has its own `uses`, beside the item's charges."""

    charges: Count = 0
    """How many it takes."""
    most: Count = 0
    """Up to this many may be spent, and each one more raises its level."""
    cast_at: SpellLevel | None = None
    dc: Difficulty | None = None


class CopiedAttack(Named):
    """A row of the sheet's attacks, with its totals."""

    bonus: Small | None = None
    damage: Dice | None = None
    damage_type: DamageType | None = None
    ranged: bool = False


class CopiedItem(Named):
    count: Annotated[int, Field(ge=1, le=9999)] = 1
    equipped: bool = False
    attuned: bool = False
    attunement: bool = False
    """It works only once it is attuned."""
    base: Name | None = None
    """The ordinary weapon or armour that it is a kind of."""
    bonus: Count = 0
    """A magic weapon's or armour's."""
    weight: Annotated[float, Field(ge=0, le=100_000)] = 0
    uses: Annotated[int, Field(ge=1, le=99)] | None = None
    """Its charges."""
    used_up: bool = False
    """Casting its spell uses it up, as with a scroll."""
    spells: Few[ItemSpell] = []
    rules: Rules = []


class SheetCopy(Input):
    name: Name
    edition: Literal["fifth", "fifth-2024"] | None = None
    """The rules that it was made by, where that is known."""
    origin: Reference | None = None
    """Its program and its id there, by which a later import finds it again."""
    classes: Annotated[list[CopiedClass], Field(min_length=1, max_length=20)]
    """In the order taken."""
    species: Named | None = None
    background: Named | None = None
    size: Size | None = None
    abilities: dict[Ability, Score] = {}
    """Final: with species, improvements and items. One left out is 10."""
    natural: dict[Ability, Score] = {}
    """Without items, where one of those sets a score."""
    max_hp: Maximum | None = None
    hp: Points | None = None
    """Left out, it is unhurt. A character that is at the table already keeps its own wounds."""
    ac: Modifier | None = None
    speed: Feet | None = None
    totals: Annotated[dict[Reference, Modifier], Field(max_length=80)] = {}
    """Other final numbers, by their keys in `why`: `initiative`, `saves.dex`, `skills.stealth`, `spell_dc`."""
    darkvision: Feet | None = None
    saves: Few[Ability] = []
    """Those that it is proficient in."""
    skills: Few[Name] = []
    expertise: Few[Name] = []
    training: Few[Name] = []
    """Armour, weapons and tools that it is proficient with."""
    masteries: Few[Name] = []
    """The weapons whose mastery property it uses."""
    languages: Few[Name] = []
    resist: Few[DamageType] = []
    immune: Few[DamageType] = []
    slots: Annotated[list[Count], Field(max_length=9)] | None = None
    """Of spell level 1, 2 and so on, pact slots included. Left out, as its classes give."""
    attacks: Few[CopiedAttack] = []
    spells: Many[CopiedSpell] = []
    features: Many[CopiedFeature] = []
    items: Many[CopiedItem] = []
    coins: dict[Coin, Annotated[int, Field(ge=0, le=MOST_COINS)]] = {}
    experience: Annotated[int, Field(ge=0, le=9_999_999)] = 0
    notes: Description = ""
    """Its story, traits and whatever else is only text."""
