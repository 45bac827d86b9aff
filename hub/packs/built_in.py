"""The files of the packs that ship.

A small pack is one file. A large one is a folder, so that a list is read only when a table needs it: `pack.json` is its
heading, and `PART/KIND.json` holds one part's entries of one list.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.pack import lists_in

BUILT_IN = Path(__file__).with_name("builtin")
_HEADING = "pack.json"


def paths() -> list[Path]:
    return sorted([*BUILT_IN.glob("*.json"), *(heading.parent for heading in BUILT_IN.glob(f"*/{_HEADING}"))])


def opened(path: Path) -> tuple[Json, list[str]]:
    """Its heading, and the kinds that it has."""
    if path.is_dir():
        return json.loads((path / _HEADING).read_bytes()), sorted({file.stem for file in path.glob("*/*.json")})
    document = json.loads(path.read_bytes())
    return document, [kind for kind, _ in lists_in(document)]


def records(path: Path, kind: str) -> Iterator[Json]:
    if path.is_dir():
        for file in sorted(path.glob(f"*/{kind}.json")):
            yield from json.loads(file.read_bytes())
    else:
        yield from dict(lists_in(json.loads(path.read_bytes())))[kind]


def whole(path: Path) -> Json:
    """As one file would have it."""
    document, kinds = opened(path)
    for kind in kinds:
        group, _, name = kind.rpartition(".")
        lists: dict[str, Any] = document.setdefault(group, {}) if group else document
        lists[name] = list(records(path, kind))
    return document
