"""The packs that a hub has, whatever tables use them: their ids, their defaults, and which entry replaces which."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import KINDS, Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs import built_in as files
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.lazy import LazyMap
from tablekeep.hub.packs.pack import LONGEST_ID, NAMED_FROM, Contents, heading_of, read_entries
from tablekeep.hub.packs.references import Target, family_of, renamed

HOMEBREW = "homebrew.json"


class Address(NamedTuple):
    """Where an entry is."""

    kind: str
    pack: str
    id: str

    @property
    def full_name(self) -> str:
        return f"{self.pack}:{self.id}"


class Installed:
    """A pack of the hub's folder."""

    built_in = False

    def __init__(self, file: str, contents: Contents) -> None:
        self.file, self.contents = file, contents
        self.ids: Mapping[str, Collection[str]] = {kind: ids for kind, ids in contents.shelves.items() if ids}

    def entries(self, kind: str) -> Mapping[str, Any]:
        return self.contents.shelves.get(kind, {})

    @cached_property
    def counts(self) -> dict[str, int]:
        return self.contents.counts

    def names_in(self, kind: str, entry_id: str) -> list[tuple[Target, str]]:
        """The other entries that this one names."""
        found: list[tuple[Target, str]] = []

        def note(target: Target, name: str) -> str:
            found.append((target, name))
            return name

        renamed(kind, self.entries(kind)[entry_id].model_dump(mode="json", exclude_defaults=True), note)
        return found

    @cached_property
    def names(self) -> dict[tuple[str, str], list[tuple[Target, str]]]:
        """By kind and id, for the entries that name any."""
        entries = ((kind, entry_id) for kind, ids in self.ids.items() for entry_id in ids)
        return {entry: names for entry in entries if (names := self.names_in(*entry))}

    @property
    def is_old(self) -> bool:
        """From before entries were named by pack, when having an entry's id was to replace it."""
        return not (self.built_in or self.contents.edition) and self.contents.version < NAMED_FROM

    @property
    def everywhere(self) -> bool:
        """Whether a table uses it without having chosen to. Only a pack that adds can do no harm there."""
        pack = self.contents
        if pack.everywhere is not None:
            return pack.everywhere
        replaces = any(chain.from_iterable(each.values() for each in pack.replaces.values()))
        return not pack.edition and (self.is_old or self.file == HOMEBREW or not replaces)


class BuiltIn(Installed):
    """Only its heading is read until a list is asked for, so that what no table uses takes no memory."""

    built_in = True

    def __init__(self, path: Path) -> None:
        document, self._kinds = files.opened(path)
        super().__init__(path.name, heading_of(document))
        self._path, self._entries = path, dict[str, Mapping[str, Any]]()
        self.ids = LazyMap(self._kinds, lambda kind: dict.fromkeys(each["id"] for each in self._records(kind)))

    @cached_property
    def counts(self) -> dict[str, int]:
        return {kind: len(self._records(kind)) for kind in self._kinds}

    def _records(self, kind: str) -> list[Json]:
        if kind not in self._kinds:
            raise KeyError(kind)
        return list(files.records(self._path, kind))

    def entries(self, kind: str) -> Mapping[str, Any]:
        if kind in self.ids and kind not in self._entries:
            self._entries[kind] = read_entries(KINDS[kind], self._records(kind), self.contents.version).entries
        return self._entries.get(kind, {})


def unread_built_in_packs() -> list[Installed]:
    return [BuiltIn(path) for path in files.paths()]


built_in_packs = cache(unread_built_in_packs)


@cache
def built_in(kind: Kind[Any], rulebook: str | None = None) -> Mapping[str, Any]:
    """The built-in entries that a table starts with. By default its rulebook is the one that the kind is named for."""
    packs = (pack for pack in built_in_packs() if pack.contents.edition in (None, rulebook or family_of(kind.name)))
    return {entry_id: entry for pack in packs for entry_id, entry in pack.entries(kind.name).items()}


def unused(stem: str, taken: Collection[str]) -> str:
    return next(name for name in chain([stem], (f"{stem[:58]}-{n}" for n in count(2))) if name not in taken)


class HubPacks:
    """The built-in packs and then these, in the order that they are read."""

    def __init__(self, added: Collection[Installed], shipped: Iterable[Installed] | None = None) -> None:
        self.packs: dict[str, Installed] = {}
        self.faults: dict[str, str] = {}  # by file
        self.notes: dict[str, list[str]] = {}  # by pack: what its author may not have meant
        self._replaced: dict[Address, Address] = {}
        claimed = {"homebrew", *(pack.contents.id for pack in added if pack.contents.id)}
        for pack in (*(shipped or built_in_packs()), *added):
            stem = slug(Path(pack.file).stem)[: LONGEST_ID - 3] or "pack"
            fixed = pack.contents.id or (stem if pack.built_in else "")
            pack_id = "homebrew" if pack.file == HOMEBREW else fixed or unused(stem, {*claimed, *self.packs})
            if pack_id in self.packs or (pack_id == "homebrew" and pack.file != HOMEBREW):
                holder = self.packs[pack_id].file if pack_id in self.packs else HOMEBREW
                self.faults[pack.file] = msg("id: {file} has the id “{id}” already", file=holder, id=pack_id)
            else:
                self.packs[pack_id] = pack
        for pack_id, pack in self.packs.items():
            for address in () if pack.built_in else self.addresses(pack_id):
                self._link(address)

    def addresses(self, pack: str) -> Iterator[Address]:
        return (Address(kind, pack, entry_id) for kind, ids in self.packs[pack].ids.items() for entry_id in ids)

    def id_of(self, file: str) -> str:
        return next(key for key, pack in self.packs.items() if pack.file == file and not pack.built_in)

    def __contains__(self, address: Address) -> bool:
        return address.pack in self.packs and address.id in self.packs[address.pack].ids.get(address.kind, ())

    def entry(self, address: Address) -> Any:
        return self.packs[address.pack].entries(address.kind)[address.id]

    def named(self, kind: str, full_name: str) -> Address | None:
        pack, _, entry_id = full_name.partition(":")
        return address if (address := Address(kind, pack.lower(), entry_id)) in self else None

    def lineage(self, address: Address) -> list[Address]:
        """The entry, the one that it replaces, and so on to the original."""
        line = [address]
        while line[-1] in self._replaced:
            line.append(self._replaced[line[-1]])
        return line

    def original(self, address: Address) -> Address:
        return self.lineage(address)[-1]

    def replacing(self, pack: str) -> list[Address]:
        """The entries that a pack's own stand in for."""
        return [replaced for address, replaced in self._replaced.items() if address.pack == pack]

    def _link(self, address: Address) -> None:
        pack = self.packs[address.pack]
        said = pack.contents.replaces.get(address.kind, {})
        if not (other := said.get(address.id, address.id if pack.is_old else None)):
            return
        target, entry = self.named(address.kind, other) or self._earlier(address, other), self.entry(address)
        notes, name = self.notes.setdefault(address.pack, []), entry.name
        if target is None or address in self.lineage(target):
            if address.id in said:
                notes.append(msg("{name} is to replace “{other}”, which no other pack has.", name=name, other=other))
        elif address.id not in said and getattr(entry, "features", None) == [] and self.entry(target).features:
            other = target.full_name
            notes.append(msg("{name} has no features, so it is offered beside {other}.", name=name, other=other))
        else:
            self._replaced[address] = target

    def _earlier(self, address: Address, entry_id: str) -> Address | None:
        """What a bare id means to that pack: the last entry with it in a pack that is read before and used unasked."""
        order, edition = list(self.packs), self.edition_of(family_of(address.kind))
        earlier = (key for key in order[: order.index(address.pack)] if key == edition or self.packs[key].everywhere)
        found = [other for key in earlier if (other := Address(address.kind, key, entry_id)) in self]
        return found[-1] if found else None

    def edition_of(self, rulebook: str) -> str | None:
        return next((key for key, pack in self.packs.items() if pack.contents.edition == rulebook), None)

    def suits(self, pack: str, family: str) -> bool:
        """Whether a table of that family could use anything in it."""
        kinds = {family_of(kind) for kind in self.packs[pack].ids}
        return family in kinds or not kinds or ("" in kinds and not self.packs[pack].contents.edition)

    def used(self, rulebook: str, family: str, chosen: Mapping[str, bool]) -> tuple[str, ...]:
        """A table's packs. Its edition is first: its rulebook's own, unless it has put another in that one's place."""
        own = self.edition_of(rulebook)
        suited = (key for key in self.packs if self.suits(key, family))
        used = [key for key in suited if chosen.get(key, key == own or self.packs[key].everywhere)]
        editions = [key for key in used if self.packs[key].contents.edition]
        edition = editions[0] if editions and own not in editions else own
        return tuple(dict.fromkeys([edition, *used] if edition else used))
