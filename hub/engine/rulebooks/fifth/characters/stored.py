"""What `Creature.sheet` holds: raw inputs only. What is spent in play is kept apart from it."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.fight.sheet_changes import merged
from tablekeep.hub.engine.game.fields import Id, Input, Json, Maximum, Modifier, Name, Reference
from tablekeep.hub.engine.messages import Stored, msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, DamageType, Feet, Few, Level, Size, Small
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried

# Where entries are looked up: a table's own copies, the hub's packs, or the one over the other.
Shelf = Callable[[Kind[Any]], Mapping[str, Any]]

Method = Literal["point-buy", "standard", "rolled"]
Portrait = Literal["heraldic", "glass", "woodcut", "stars"]
Coin = Literal["pp", "gp", "ep", "sp", "cp"]
Picks = Annotated[dict[Reference, Annotated[list[Id], Field(max_length=250)]], Field(max_length=150)]

MOST_ITEMS = 100
MOST_COINS = 9_999_999
MOST_ADJUSTMENTS = 40


class Draft(Input):
    """A build in the making: any of it may be missing."""

    class_: Id | None = Field(default=None, alias="class")
    species: Id | None = None
    level: Level = 1
    subclass: Id | None = None
    """Left out, a class's only subclass is taken."""
    background: Id | None = None
    method: Method = "standard"
    abilities: dict[Ability, Small] = {}
    """All six, before species bonuses."""
    picks: Picks = {}
    """The answers to the builder's questions, by the question's id."""
    portrait: Portrait = "heraldic"


class Build(Draft):
    class_: Id = Field(alias="class")
    species: Id
    method: Method


class Pending(Input):
    id: Reference
    name: Stored[Reference]
    left: int


class ClassLevel(Input):
    class_: Id = Field(alias="class")
    picks: Picks = {}
    """The answers that were given on reaching it."""
    hp: Annotated[int, Field(ge=1, le=12)] | None = None
    """What its hit die showed. Left out, the most at the first level and the average later."""


class Character(Input):
    levels: Annotated[list[ClassLevel], Field(min_length=1, max_length=20)]
    species: Id
    subclass: Id | None = None
    background: Id | None = None
    method: Method
    abilities: dict[Ability, Small] = {}
    """All six, before species bonuses."""
    portrait: Portrait = "heraldic"
    items: Annotated[list[Carried], Field(max_length=MOST_ITEMS)] = []
    coins: dict[Coin, Annotated[int, Field(ge=0, le=MOST_COINS)]] = {}
    hub_rolled: bool = False
    """Its rolled scores came from this hub's dice, not from the GM's word."""
    pending: Annotated[list[Pending], Field(max_length=200)] = []
    """Choices not made. Stored, since what is left to choose depends on packs that the table has no copy of."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len({level.class_ for level in self.levels}) > 1:
            raise ValueError(msg("its levels must all be of one class"))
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
        return Draft.model_construct(class_=self.levels[0].class_, level=len(self.levels), picks=picks, **own)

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


class Sheet(PlainSheet):
    character: Character | None = None
    entered: Entered | None = None
    bond: Bond | None = None
    adjustments: Adjustments = {}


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
