"""A table's own encounter tables, creatures and pages. They stand before the hub's, in its random encounters alone."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any, Self, cast

from pydantic import model_validator

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import KINDS, Content, Entry, Kind, Listed
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Game, Record, Section
from tablekeep.hub.engine.messages import StoredText, msg


class Own(Record):
    kind: str
    fields: Json  # as a pack would write it

    @model_validator(mode="after")
    def _is_an_entry(self) -> Self:
        if self.kind not in KINDS:
            raise ValueError(msg("packs have no list “{kind}”", kind=self.kind[:40]))
        self.entry()
        return self

    def entry(self) -> Any:
        return KINDS[self.kind].model.model_validate(self.fields, strict=False)


OWN = Section("own_entries", Own)


def _key(kind: Kind[Any], entry_id: str) -> str:
    return f"{kind.name}/{entry_id}"


def is_own(game: Game, kind: Kind[Any], entry_id: str) -> bool:
    return _key(kind, entry_id) in OWN.of(game)


class WithOwn:
    """The hub's packs with a table's own entries on top."""

    def __init__(self, game: Game, content: Content) -> None:
        self._game, self._content = game, content
        self._entries: dict[str, Mapping[str, Any]] = {}

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        if kind.name not in self._entries:
            own = (own.entry() for own in OWN.of(self._game).values() if own.kind == kind.name)
            self._entries[kind.name] = ChainMap(
                {entry.id: entry for entry in own}, cast(Any, self._content.entries(kind))
            )
        return self._entries[kind.name]


class KeepOwn(Intent):
    """From the hub, for the routes that edit encounter tables. It is one step for Undo."""

    label: StoredText
    entries: dict[str, Own | None]

    @classmethod
    def saving(cls, name: str, entries: list[tuple[Kind[Any], Entry]]) -> Self:
        own = {_key(kind, e.id): Own(kind=kind.name, fields=e.model_dump(mode="json")) for kind, e in entries}
        return cls(label=msg("Save {name}", name=name), entries={**own})

    @classmethod
    def dropping(cls, name: str, entries: list[tuple[Kind[Any], str]]) -> Self:
        return cls(
            label=msg("Use the hub’s {name}", name=name),
            entries={_key(kind, entry_id): None for kind, entry_id in entries},
        )

    def apply(self, play: Play) -> None:
        play.put_all(OWN, self.entries)
        play.label = self.label
