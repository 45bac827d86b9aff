"""What packs hold, as the engine needs it. A table keeps its own copy of each entry that it uses."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from tablekeep.hub.engine.game.fields import Id, Input, Json, Name
from tablekeep.hub.engine.game.state import Section

OWN_PACK = "table"  # in a full name, it stands for the table's own entries
KEPT = "kept."  # how the sections of a table's own copies begin


class Entry(Input):
    id: Id
    name: Name

    @property
    def own_name(self) -> str:
        """Without the pack that tells it from its namesake in a list: `Goblin` for `Goblin (marsh)`."""
        pack, colon, _ = self.id.partition(":")
        return self.name.removesuffix(f" ({pack})") if colon else self.name


Listed = TypeVar("Listed", bound=Entry)


class Kind(Generic[Listed]):
    """One list in a pack file. Its name is its path there: `monsters`, or `fifth.spells`.

    `upgrade` rewrites an entry as a pack of version 1 or 2 has it, and leaves one of today's shape as it is.
    """

    def __init__(self, name: str, model: type[Listed], *, upgrade: Callable[[Json], Json] = dict) -> None:
        self.name, self.model, self.upgrade = name, model, upgrade
        self.kept = Section(KEPT + name, model, undoable=False)
        self.own = Section(f"own.{name}", model)  # what a table has of this kind that is in no pack
        KINDS[name] = self


KINDS: dict[str, Kind[Any]] = {}


class Content(Protocol):
    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        """All that the table's packs hold of that kind now, each under its `id`.

        That is a bare id, or a full name such as `marsh:goblin` where another entry has the bare one. Entries name
        each other by the same keys, so a rulebook never needs to know which pack an entry is from.
        """
