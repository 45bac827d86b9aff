"""Encounter tables as packs hold them, and which numbers a row's creature has under a table's rulebook."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from tablekeep.hub.engine.deciding.rulebook import RulebookHooks
from tablekeep.hub.engine.entries.content import Content, Entry, Kind
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.fields import Id, Input, Name, Phrase
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.random_tables.dice_in_text import readable, rollable

LARGEST_DIE = 100

Page = Annotated[Name, StringConstraints(max_length=24)]


class Row(Input):
    weight: Annotated[int, Field(ge=1, le=LARGEST_DIE)] = 1
    """How many faces of the die it takes."""
    creature: Id | None = None
    """Null for something that is not a creature."""
    count: Annotated[Name, AfterValidator(readable)] = "1"
    line: Annotated[Phrase, AfterValidator(rollable)]


class EncounterTable(Entry):
    rows: Annotated[list[Row], Field(min_length=1, max_length=LARGEST_DIE)]
    retired: bool = False
    """Left off the GM's list."""

    @model_validator(mode="after")
    def _fits_a_die(self) -> Self:
        if self.die > LARGEST_DIE:
            raise ValueError(
                msg("the rows take {die} faces, and the largest die has {most}", die=self.die, most=LARGEST_DIE)
            )
        return self

    @property
    def die(self) -> int:
        return sum(row.weight for row in self.rows)

    def spans(self) -> Iterator[tuple[range, Row]]:
        first = 1
        for row in self.rows:
            yield range(first, first + row.weight), row
            first += row.weight


class Wanderer(Monster):
    """Numbers for any rulebook whose own bestiary lacks the creature. `ac` is an ascending armour class."""

    ours: bool = False
    also: Id | None = None
    """Another id that a bestiary may have it under, as a later edition does."""


class BookPage(Entry):
    """Where a creature is in the GM's own book. No built-in pack has any."""

    page: Page | None = None


TABLES = Kind("encounter_tables", EncounterTable)
WANDERERS = Kind("wanderers", Wanderer)
PAGES = Kind("book_pages", BookPage)


class Found(NamedTuple):
    kind: Kind[Any]
    monster: Monster

    @property
    def tunable(self) -> tuple[str, ...]:
        """The members that the GM may set. A rulebook's kind of monster can name more."""
        return getattr(self.monster, "tunable", ("hp", "ac"))

    @property
    def source(self) -> Literal["ours", "yours", "pack"]:
        ours = getattr(self.monster, "ours", None)
        return "pack" if ours is None else "ours" if ours else "yours"


def kinds_for(rules: RulebookHooks[Any]) -> list[Kind[Any]]:
    """In order of preference."""
    return [kind for kind in (rules.bestiary, WANDERERS, MONSTERS) if kind]


def find(rules: RulebookHooks[Any], content: Content, creature: str) -> Found | None:
    wanderer = content.entries(WANDERERS).get(creature)
    ids = [creature, wanderer.also] if wanderer and wanderer.also else [creature]
    found = (Found(kind, m) for kind in kinds_for(rules) for key in ids if (m := content.entries(kind).get(key)))
    return next(found, None)


def page_id(rules: RulebookHooks[Any], creature: str) -> str:
    """Each rulebook is another book."""
    return f"{rules.name}.{creature}"[:64].strip()


def page_of(rules: RulebookHooks[Any], content: Content, creature: str) -> str | None:
    entry = content.entries(PAGES).get(page_id(rules, creature))
    return entry.page if entry else None
