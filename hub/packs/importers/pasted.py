"""Saving what was pasted: as a table's own entries, or in the hub's pack `pasted.json`. Neither replaces an entry."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, cast

from tablekeep.hub.engine.entries.content import Content, Kind, Listed
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.messages import joined
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS as FIFTH_MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.content.references import References
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.library import Library
from tablekeep.hub.packs.pack import Contents, Shelves, read_pack
from tablekeep.hub.packs.references import family_of

PASTED = "pasted.json"


class WithAdded(NamedTuple):
    content: Content
    added: Shelves

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        return ChainMap(self.added.get(kind.name, {}), cast(dict[str, Listed], self.content.entries(kind)))


def check_names(shelves: Shelves, content: Content) -> None:
    """Raises if an entry names what neither the table nor the others have."""
    references = References(WithAdded(content, shelves))
    for entry in (entry for kind, shelf in shelves.items() if family_of(kind) == "fifth" for entry in shelf.values()):
        if fault := next(references.faults(entry), None):
            raise Problem(joined(": ", [entry.name, fault.removeprefix(".")]))


def change_pasted(library: Library, added: Shelves, removed: Iterable[tuple[str, str]] = ()) -> None:
    """A fifth-edition monster has a plain twin, for tables of the other rulebooks."""
    path = library.folder / PASTED
    pack = read_pack(path) if path.exists() else Contents("Pasted", "", {})
    shelves = {kind: pack.shelves.get(kind, {}) | added.get(kind, {}) for kind in (*pack.shelves, *added)}
    twins = shelves.setdefault(MONSTERS.name, {})
    for key, monster in added.get(FIFTH_MONSTERS.name, {}).items():
        twins[key] = Monster.model_validate(monster.model_dump(include=set(Monster.model_fields)))
    for kind, key in removed:
        shelves.get(kind, {}).pop(key, None)
        if kind == FIFTH_MONSTERS.name:
            twins.pop(key, None)
    library.add(PASTED, pack._replace(shelves=shelves))


def add_to_pasted(folder: Path, added: Shelves) -> None:
    """For a worker process."""
    change_pasted(Library(folder), added)
