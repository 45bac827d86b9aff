"""The built-in packs and every pack in the hub's folder. One dropped in needs no restart."""

import logging
import os
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import Kind, Listed
from tablekeep.hub.engine.game.state import family_name
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.content.references import References
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.files import read_json
from tablekeep.hub.packs.installed import (
    HOMEBREW,
    HubPacks,
    Installed,
    built_in,
    built_in_packs,
    unread_built_in_packs,
    unused,
)
from tablekeep.hub.packs.pack import MOST_ENTRIES, VERSION, Contents, Pack, contents_of, write_pack
from tablekeep.hub.packs.references import family_of
from tablekeep.hub.packs.stack import Stack

__all__ = ["Library", "Summary", "built_in", "everything", "loose_ends", "search"]

log = logging.getLogger(__name__)

_STACKS_KEPT = 16  # tables that have chosen the same packs share one


class Summary(NamedTuple):
    file: str
    name: str
    credit: str
    counts: dict[str, int]
    built_in: bool = False
    id: str | None = None  # none for one that is left out
    problem: str | None = None


def everything(hub: HubPacks) -> Stack:
    """As a table that used every pack would have them, for checking that what an entry names is anywhere.

    It reads the built-in packs afresh, so that the lists of an edition that no table uses go when the check is over.
    """
    hub = HubPacks([pack for pack in hub.packs.values() if not pack.built_in], unread_built_in_packs())
    return Stack(hub, sorted(hub.packs, key=lambda pack: pack != hub.edition_of("fifth")))


def loose_ends(stack: Stack, pack: str) -> str:
    """The first few places where that pack's fifth-edition entries name what is nowhere in the stack."""
    references = References(stack)
    faults = (
        f"{kind}.{position}{fault} (in “{address.id}”)"
        for kind in stack.hub.packs[pack].ids
        if family_of(kind) == "fifth"
        for position, address in enumerate(each for each in stack.hub.addresses(pack) if each.kind == kind)
        for fault in references.faults(stack.entry(address))
    )
    return "; ".join(islice(faults, 3))


def _in_order(packs: Iterable[Installed]) -> list[Installed]:
    """By file name, and homebrew.json last, so that an edit in the console always shows."""
    return sorted(packs, key=lambda pack: (pack.file == HOMEBREW, pack.file))


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps: dict[str, tuple[int, int, int]] = {}
        self._read: dict[str, Installed | str] = {}  # by file name: the pack, or why it could not be read
        self._faults: dict[str, str] = {}
        self._hub = HubPacks([])
        self.stack = lru_cache(_STACKS_KEPT)(Stack)
        self._look()

    @property
    def hub(self) -> HubPacks:
        """The sound packs, as the folder is now."""
        self._look()
        return self._hub

    def _look(self) -> None:
        stamps = {}
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in files:
                with suppress(OSError):  # removed as we look
                    if file.name.lower().endswith(".json") and not file.name.startswith(".") and file.is_file():
                        stamps[file.name] = ((stat := file.stat()).st_mtime_ns, stat.st_size, stat.st_ino)
        if stamps == self._stamps:
            return
        unchanged = {name for name in stamps if stamps[name] == self._stamps.get(name)}
        self._stamps = stamps
        self._read = {name: self._read[name] if name in unchanged else self._open(name) for name in sorted(stamps)}
        faults = {name: pack for name, pack in self._read.items() if isinstance(pack, str)}
        while True:  # leaving one out may leave another's references dangling
            sound = (pack for name, pack in self._read.items() if name not in faults and isinstance(pack, Installed))
            hub = HubPacks(_in_order(sound))
            stack, added = everything(hub), {key: pack for key, pack in hub.packs.items() if not pack.built_in}
            loose = hub.faults or {pack.file: fault for key, pack in added.items() if (fault := loose_ends(stack, key))}
            if not loose:
                break
            faults |= loose
        for name, fault in faults.items() - self._faults.items():
            log.warning("left out a pack: %s: %s", self.folder / name, fault)
        self._hub, self._faults = hub, faults
        self.stack.cache_clear()

    def _open(self, name: str) -> Installed | str:
        try:
            return Installed(name, contents_of(read_json(self.folder / name)))
        except Problem as problem:
            cause, path = str(problem), f"{self.folder / name}: "
            return cause.removeprefix(path) if cause.startswith(path) else cause

    @property
    def problems(self) -> list[str]:
        return [joined(": ", [pack.file, pack.problem]) for pack in self.packs() if pack.problem]

    def packs(self, *, with_built_in: bool = False) -> list[Summary]:
        ids = {pack: key for key, pack in self.hub.packs.items()}

        def summary(file: str, pack: Installed | str) -> Summary:
            if isinstance(pack, str):
                return Summary(file, file, "", {}, problem=pack)
            counts, fault = pack.counts, None if pack in ids else self._faults[file]
            return Summary(file, pack.contents.name, pack.contents.credit, counts, pack.built_in, ids.get(pack), fault)

        added = sorted(self._read.items(), key=lambda pair: pair[0] == HOMEBREW)
        first = [(pack.file, pack) for pack in built_in_packs() if with_built_in]
        return [summary(*pair) for pair in (*first, *added)]

    def of_rulebook(self, rulebook: str) -> Stack:
        """The packs of a new table."""
        hub = self.hub
        return self.stack(hub, hub.used(rulebook, family_name(rulebook), {}))

    def unchosen(self, kind: Kind[Any]) -> Stack:
        """Those of the rulebook that the kind is named for."""
        return self.of_rulebook(family_of(kind.name))

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        """For what is done away from any table."""
        return self.unchosen(kind).entries(kind)

    def check(self, pack: Contents, file: str) -> HubPacks:
        """The hub's packs as they would be with this one as that file. Raises unless it would be sound."""
        others = {key: each for key, each in self.hub.packs.items() if not each.built_in and each.file != file}
        if holder := others.get(pack.id or ""):
            raise Problem(msg("id: {file} has the id “{id}” already", file=holder.file, id=pack.id))
        hub = HubPacks(_in_order([*others.values(), Installed(file, pack)]))
        if fault := hub.faults.get(file) or loose_ends(everything(hub), hub.id_of(file)):
            raise Problem(fault)
        return hub

    def add(self, file: str, pack: Contents, as_written: Pack | None = None) -> HubPacks:
        hub = self.check(pack, file)
        if max(pack.counts.values(), default=0) > MOST_ENTRIES:
            raise Problem(msg("a list holds at most {most} entries", most=MOST_ENTRIES))
        write_pack(as_written or pack.as_pack(), self.folder / file)
        return hub

    def remove(self, file: str) -> None:
        try:
            (self.folder / file).unlink()
        except OSError as error:
            raise Problem(msg("cannot remove {file}: {cause}", file=file, cause=error.strerror)) from None

    def homebrew(self) -> Contents:
        """In today's version: where an older one replaced an entry by having its id, this says so."""
        hub, pack = self.hub, self._read.get(HOMEBREW) or Installed(HOMEBREW, Contents("Homebrew", "", {}))
        if isinstance(pack, str):
            raise Problem(msg("{homebrew}: {pack}. Mend or remove that file first.", homebrew=HOMEBREW, pack=pack))
        if not pack.is_old:
            return pack.contents
        if HOMEBREW in self._faults:
            hub = HubPacks([*(each for each in hub.packs.values() if not each.built_in), pack])
        replaces = {kind: dict(said) for kind, said in pack.contents.replaces.items()}
        for address in hub.addresses("homebrew"):
            if (original := hub.original(address)) != address:
                replaces[address.kind][address.id] = original.full_name
        return pack.contents._replace(replaces=replaces, version=VERSION)

    def save(self, kind: Kind[Listed], entry: Listed, at: Stack | None = None, replaces: str | None = None) -> None:
        """Puts an entry in the homebrew pack. It stands in for any that its id names, as a key or as a full name."""
        pack, stack = self.homebrew(), at or self.unchosen(kind)
        own, said = pack.shelves.get(kind.name, {}), dict(pack.replaces.get(kind.name, {}))
        entry_id = entry.id
        if named := stack.offered_at(kind.name, entry.id) or stack.hub.named(kind.name, entry.id):
            original = stack.hub.original(named)
            ours = (each for each in own if stack.hub.original(named._replace(pack="homebrew", id=each)) == original)
            entry_id = named.id if named.pack == "homebrew" else next(ours, None) or unused(original.id, own)
            if "homebrew" not in (named.pack, original.pack):
                said[entry_id] = original.full_name
        if replaces:
            said[entry_id] = replaces
        own = own | {entry_id: entry.model_copy(update={"id": entry_id, "name": entry.own_name})}
        changed = pack._replace(shelves=pack.shelves | {kind.name: own}, replaces={**pack.replaces, kind.name: said})
        self.add(HOMEBREW, changed)

    def forget(self, kind: Kind[Any], entry_id: str) -> None:
        """Takes an entry out of the homebrew pack. One that it replaced shows again."""
        pack = self.homebrew()
        entries = {other: entry for other, entry in pack.shelves.get(kind.name, {}).items() if other != entry_id}
        self.add(HOMEBREW, pack._replace(shelves=pack.shelves | {kind.name: entries}))


def _plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def search(entries: Iterable[Listed], typed: str) -> list[Listed]:
    """Those whose name holds every typed word; names that start so come first, then shorter ones."""
    words = _plain(typed).split()
    named = ((_plain(entry.name), entry) for entry in entries)
    found = [(name, entry) for name, entry in named if all(word in name for word in words)]
    start = " ".join(words)
    found.sort(key=lambda pair: (not pair[0].startswith(start), len(pair[0]) if words else 0, pair[0]))
    return [entry for _, entry in found]
