"""What `Creature.sheet` holds: raw inputs only. What is spent in play is kept apart from it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.fight.sheet_changes import merged
from tablekeep.hub.engine.game.fields import Id, Input, Json, Maximum, Modifier, Name, Reference
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import Stored, msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    Ability,
    ByLevel,
    DamageType,
    Feet,
    Few,
    Level,
    Many,
    Size,
    Small,
    at_level,
)
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried

# Where entries are looked up: a table's own copies, the hub's packs, or the one over the other.
Shelf = Callable[[Kind[Any]], Mapping[str, Any]]

Method = Literal["point-buy", "standard", "rolled", "typed"]
Portrait = Literal["heraldic", "glass", "woodcut", "stars"]
Coin = Literal["pp", "gp", "ep", "sp", "cp"]
MOST_PICKS = 250
Picks = Annotated[dict[Reference, Annotated[list[Id], Field(max_length=MOST_PICKS)]], Field(max_length=250)]

MOST_ITEMS = 100
MOST_COINS = 9_999_999
MOST_ADJUSTMENTS = 40
OWN = "own."  # begins the key of an entry that came with one character, and that no pack has
UNNAMED = f"{OWN}unknown-"  # begins that of the species of a sheet that names none
FROM_THE_SHEET = f"{OWN}sheet-"  # begins those of the features that hold a copied sheet's training and notes


class Draft(Input):
    """A build in the making: any of it may be missing."""

    class_: Id | None = Field(default=None, alias="class")
    species: Id | None = None
    level: Level = 1
    """The character's, in all of its classes."""
    multiclass: ByLevel[Id] = {}
    """The class that it takes from each of these levels on, as {"6": "warlock"}."""
    subclass: Id | None = None
    """The first class's. Left out, its only one is taken. A later class's is the pick `CLASS/subclass`."""
    background: Id | None = None
    method: Method = "standard"
    abilities: dict[Ability, Small] = {}
    """All six, before species bonuses. Typed ones are final."""
    picks: Picks = {}
    """The answers to the builder's questions, by the question's id."""
    portrait: Portrait = "heraldic"

    @property
    def class_by_level(self) -> list[str]:
        """The class of each of its levels, from the first."""
        later = (at_level(self.multiclass, level) for level in range(2, self.level + 1))
        return [self.class_ or "", *(key or self.class_ or "" for key in later)]


def class_fields(class_by_level: Sequence[str]) -> Json:
    """The fields of a draft that has those levels."""
    changes = {str(at): key for at, (last, key) in enumerate(pairwise(class_by_level), 2) if key != last}
    return {"class_": class_by_level[0] or None, "level": len(class_by_level), "multiclass": changes}


class Pending(Input):
    id: Reference
    name: Stored[Reference]
    left: int


class ClassLevel(Input):
    model_config = ConfigDict(serialize_by_alias=True)

    class_: Id = Field(alias="class")
    picks: Picks = {}
    """The answers that were given on reaching it."""
    hp: Annotated[int, Field(ge=1, le=12)] | None = None
    """What its hit die showed. Left out, the most at the first level and the average later."""


class Copied(Input):
    """Where a character that was made elsewhere departs from what this table's rules would build."""

    level: Annotated[int, Field(ge=0, le=20)] = 0
    """Its typed scores hold all that the levels up to this gave."""
    excused: Picks = {}
    """Answers that stand whatever the rules say of them, by question."""
    unasked: Annotated[dict[Reference, Modifier], Field(max_length=250)] = {}
    """How many fewer answers than the rules allow it came with, by question. More than they allow is negative."""
    feats: Many[Id] = []
    """Beside those that its choices give."""
    offsets: Annotated[dict[Reference, Modifier], Field(max_length=1000)] = {}
    """What its sheet's totals had beyond the rules', by the keys of `why`."""
    unarmoured: bool = False
    """It named no armour, so its offset to armour class stands for armour, and gives way to any that is worn."""
    origin: Reference | None = None
    """Its program and its id there."""
    stock: Annotated[dict[Reference, int], Field(max_length=250)] = {}
    """The items, coins and experience that it came with, so that a later import can tell what has changed where."""


class Character(Input):
    levels: Annotated[list[ClassLevel], Field(min_length=1, max_length=20)]
    species: Id
    subclass: Id | None = None
    background: Id | None = None
    method: Method
    abilities: dict[Ability, Small] = {}
    """All six, before species bonuses. Typed ones are final."""
    portrait: Portrait = "heraldic"
    copied: Copied | None = None
    experience: Annotated[int, Field(ge=0, le=MOST_COINS)] = 0
    items: Annotated[list[Carried], Field(max_length=MOST_ITEMS)] = []
    coins: dict[Coin, Annotated[int, Field(ge=0, le=MOST_COINS)]] = {}
    hub_rolled: bool = False
    """Its rolled scores came from this hub's dice, not from the GM's word."""
    pending: Annotated[list[Pending], Field(max_length=200)] = []
    """Choices not made. Stored, since what is left to choose depends on packs that the table has no copy of."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len(self.inventory) < len(self.items):
            raise ValueError(msg("two of its items have the same id"))
        return self

    @property
    def inventory(self) -> dict[str, Carried]:
        return {carried.id: carried for carried in self.items}

    @property
    def draft(self) -> Draft:
        """As the builder sees it: each question with its whole answer."""
        picks: dict[str, list[str]] = {}
        for level in self.levels:
            for key, ids in level.picks.items():
                picks[key] = [*picks.get(key, ()), *ids]
        own = {name: value for name, value in self if name in Draft.model_fields}
        return Draft.model_construct(**class_fields([level.class_ for level in self.levels]), picks=picks, **own)

    def carrying(self, inventory: Mapping[str, Carried]) -> Self:
        return self.model_copy(update={"items": list(inventory.values())})


class Adjustment(Input):
    to: Reference
    """A key of `why`, as `ac` or `saves.dex`; or a whole group, as `saves`."""
    label: Name
    value: Modifier


Adjustments = Annotated[dict[Id, Adjustment], Field(max_length=MOST_ADJUSTMENTS)]


class PlainSheet(Input):
    """What may be typed in. On a character or a monster, the defences add to its own and the rest is not used."""

    saves: dict[Ability, Small] = {}
    skills: Annotated[dict[Id, Small], Field(max_length=60)] = {}
    initiative_bonus: Modifier = 0
    speed: Feet = 30
    type: Id | None = None
    """As `undead`. With none, whatever is meant for one type of creature works on it."""
    size: Size | None = None
    resist: Few[DamageType] = []
    vulnerable: Few[DamageType] = []
    immune: Few[DamageType] = []


class Entered(Input):
    """The creature's own `ac` and `max_hp` follow adjustments and spells, so what was typed in is kept here."""

    ac: Modifier | None = None
    max_hp: Maximum


class Bond(Input):
    """Whose summons or companion it is."""

    by: Reference
    condition: Reference | None = None
    """A summons is here for as long as it has this condition."""
    follows: bool = False
    """Its turn comes right after its summoner's."""


class Sheet(PlainSheet):
    character: Character | None = None
    entered: Entered | None = None
    bond: Bond | None = None
    adjustments: Adjustments = {}

    @property
    def copied(self) -> Copied | None:
        return self.character.copied if self.character else None


def stored(model: Input) -> Json:
    """Without defaults, since a creature's whole record is journalled on every hit."""
    return model.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def draft_of(build: Draft, **changes: Any) -> Draft:
    """Only what the builder asks about, of an intent or another draft."""
    return Draft.model_construct(**{name: getattr(build, name) for name in Draft.model_fields} | changes)


def rebased(base: Draft, edited: Draft, now: Draft) -> Draft:
    """`now` with the changes that lead from `base` to `edited`. Where both changed one value, the edit stands."""
    was, mine, theirs = (draft_of(draft).model_dump(by_alias=True) for draft in (base, edited, now))
    for version in (was, mine, theirs):
        version["picks"] = {key: version["picks"].get(key, []) for key in base.picks | edited.picks | now.picks}
    return Draft.model_validate(merged(was, theirs, mine, clash=lambda path: None))


def kept_shelf(game: Game) -> Shelf:
    """The table's own copies alone."""
    return lambda kind: kind.kept.of(game)
