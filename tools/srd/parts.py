"""A part of a built-in SRD pack is a module with `build(data: Path) -> Lists`, and the folder of what that gives."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tablekeep.hub.engine.entries.content import KINDS
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.built_in import BUILT_IN
from tablekeep.hub.packs.pack import entries_of, list_text

from .writing import Lists

EDITIONS = {"5.1": "v5_1", "5.2": "v5_2"}
AMENDS = "forms"  # the part whose `amend(lists)` adds shapes and summons to every part's entries


def _text(name: str, entries: list[Json]) -> str:
    checked = entries_of(KINDS[f"fifth.{name}"], entries).values()
    return list_text([entry.model_dump(mode="json", exclude_defaults=True) for entry in checked]) + "\n"


class Part(NamedTuple):
    edition: str
    module: str

    def __str__(self) -> str:
        return f"{self.edition}/{self.module}"

    @property
    def folder(self) -> Path:
        return BUILT_IN / f"srd-{self.edition}" / self.module

    def built(self, data: Path) -> dict[str, str]:
        """The text of each of its files, by name. There are none for a module that only helps others."""
        module = import_module(f"{__package__}.{EDITIONS[self.edition]}.{self.module}")
        lists: Lists = module.build(data) if hasattr(module, "build") else {}
        if Part(self.edition, AMENDS) in parts():
            import_module(f"{__package__}.{EDITIONS[self.edition]}.{AMENDS}").amend(lists)
        return {f"fifth.{name}.json": _text(name, entries) for name, entries in lists.items() if entries}

    def stored(self) -> dict[str, str]:
        return {path.name: path.read_text(encoding="utf-8") for path in self.folder.glob("*.json")}

    def store(self, files: dict[str, str]) -> None:
        for name in self.stored().keys() - files.keys():
            (self.folder / name).unlink()
        for name, text in files.items():
            self.folder.mkdir(exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")


def parts() -> Iterator[Part]:
    for edition, package in EDITIONS.items():
        yield from (Part(edition, each.name) for each in pkgutil.iter_modules([Path(__file__).with_name(package)]))
