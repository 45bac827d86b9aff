"""Some of a hub's packs as a table sees them: one entry for each key, which names the others by their keys.

A key belongs to an original entry, and whatever replaces that entry answers to it. It is the bare id for the first
original that wants it, and the full name for the others.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tablekeep.hub.engine.entries.content import KINDS, Kind, Listed
from tablekeep.hub.engine.entries.monsters import MONSTERS
from tablekeep.hub.engine.game.fields import LONGEST_NAME
from tablekeep.hub.packs.installed import HOMEBREW, Address, HubPacks
from tablekeep.hub.packs.lazy import LazyMap
from tablekeep.hub.packs.references import HOUSE, ITEMS, TERMS, Target, renamed
from tablekeep.hub.packs.visitors import visitor

_LONGEST_KEY = 64

SECRET_LIST = "fifth.magic_items"


def _qualified(original: Address) -> str:
    name = original.full_name
    return name if len(name) <= _LONGEST_KEY else f"{name[:55]}~{zlib.crc32(name.encode()):08x}"


class Stack:
    """`used` begins with the table's edition. `held` are the keys that its copies have already, by original."""

    def __init__(
        self, hub: HubPacks, used: Sequence[str], bestiary: str = "", held: Iterable[tuple[Address, str]] = ()
    ) -> None:
        self.hub, self.used, self._bestiary = hub, used, bestiary
        self.edition = used[0] if used and hub.packs[used[0]].contents.edition else None
        self._ranked = sorted(used, key=self._rank)
        self._terms: dict[Address, Address] = {}  # a visiting edition's, and the table's own that stands for it
        self.lacking: dict[Address, str] = {}  # entries that are not offered, each with a name that it needs
        self._offered = self._winners()  # by original
        while lacking := dict(self._lacking()):  # leaving one out may leave another wanting
            self.lacking |= lacking
            self._offered = self._winners()
        self._keys = self._give_keys()
        for original, key in held:
            self._keys |= {other: _qualified(other) for other in self._holders(original.kind, key)} | {original: key}
        self._originals = {(original.kind, key): original for original, key in self._keys.items()}
        self._qualified = {original.pack for original, key in self._keys.items() if key != original.id}
        self._entries: dict[str, Mapping[str, Any]] = {}

    def _rank(self, pack_id: str) -> int:
        """Who has a bare id first. What tables had before packs were chosen comes before whatever is new."""
        pack = self.hub.packs[pack_id]
        if pack.contents.edition:
            return 0 if pack_id == self.edition else 5
        return 1 if pack.built_in else 2 if pack.file == HOMEBREW else 3 if pack.is_old else 4

    def _winners(self) -> dict[Address, Address]:
        hub, lines = self.hub, []
        first: dict[tuple[str, str], Address] = {}
        for pack in (key for key in self._ranked if hub.packs[key].contents.edition):
            for term in (address for address in hub.addresses(pack) if address.kind in TERMS):
                if (own := first.setdefault((term.kind, term.id), term)) != term:
                    self._terms[term] = own
        for pack in (key for key in hub.packs if key in self.used):
            for address in hub.addresses(pack):
                line = hub.lineage(address)
                # A change to an edition that the table does not play is no part of its game.
                foreign = line[-1].pack not in self.used and hub.packs[line[-1].pack].contents.edition
                foreign = foreign or (
                    address.kind in HOUSE and pack != self.edition and hub.packs[pack].contents.edition
                )
                twin = address.kind == MONSTERS.name and address._replace(kind=self._bestiary) in hub
                if not (foreign or twin or address in self.lacking or line[-1] in self._terms):
                    lines.append(line)
        replaced = {address for line in lines for address in line[1:]}
        return {line[-1]: line[0] for line in lines if line[0] not in replaced}

    def _lacking(self) -> Iterator[tuple[Address, str]]:
        for address in self._offered.values():
            pack = self.hub.packs[address.pack]
            for target, name in () if pack.built_in else pack.names.get((address.kind, address.id), ()):
                if target.needed and not self._meant(address, target, name) and self._is_known(target, name):
                    yield address, name

    def _is_known(self, target: Target, name: str) -> bool:
        """A field may also hold a word that is no entry, as `martial` among weapons."""
        bare = (Address(kind, pack, name) for kind in target.kinds for pack in self.hub.packs)
        return any(each in self.hub for each in bare) or any(self.hub.named(kind, name) for kind in target.kinds)

    def _meant(self, by: Address, target: Target, name: str) -> Address | None:
        """The original that an entry means by a name: its own pack's, that of the entry it replaces, or the table's."""
        packs = dict.fromkeys([*(each.pack for each in self.hub.lineage(by)), *self._ranked])
        found = [Address(kind, pack, name) for pack in packs for kind in target.kinds]
        found += filter(None, (self.hub.named(kind, name) for kind in target.kinds))
        originals = (self.original(address) for address in found if address in self.hub)
        return next((original for original in originals if original in self._offered), None)

    def _space(self, kind: str) -> tuple[str, ...]:
        """The lists whose ids a table looks up together, in that order."""
        return next((space for space in (ITEMS, (self._bestiary, MONSTERS.name)) if kind in space), (kind,))

    def _give_keys(self) -> dict[Address, str]:
        def turn(original: Address) -> int:
            return self._ranked.index(original.pack if original.pack in self.used else self._offered[original].pack)

        keys: dict[Address, str] = {}
        bare: dict[tuple[str, str], Address] = {}
        for original in sorted(self._offered, key=turn):
            rivals = [bare[kind, original.id] for kind in self._space(original.kind) if (kind, original.id) in bare]
            # An old pack's entry hid one in another list with its id, or was hidden by it, and that still holds.
            if all(rival.kind != original.kind and self._share(rival, original) for rival in rivals):
                bare[original.kind, original.id], keys[original] = original, original.id
            else:
                keys[original] = _qualified(original)
        return keys

    def _share(self, first: Address, second: Address) -> bool:
        return first.pack == second.pack or self.hub.packs[second.pack].is_old

    def _holders(self, kind: str, key: str) -> list[Address]:
        space = self._space(kind)
        return [other for other, its in self._keys.items() if its == key and other.kind in space]

    def original(self, address: Address) -> Address:
        original = self.hub.original(address)
        return self._terms.get(original, original)

    def key_of(self, address: Address) -> str | None:
        return self._keys.get(self.original(address))

    def original_at(self, kind: str, key: str) -> Address | None:
        return self._originals.get((kind, key))

    def offered_at(self, kind: str, key: str) -> Address | None:
        original = self.original_at(kind, key)
        return self._offered.get(original) if original else None

    def is_secret(self, kind: Kind[Any], key: str) -> bool:
        """Whether it is a magic item that the GM has added, and so one that players are yet to find."""
        original = self.original_at(kind.name, key)
        return kind.name == SECRET_LIST and not (original and self.hub.packs[original.pack].built_in)

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        if kind.name not in self._entries:
            found = {self._keys[first]: at for first, at in self._offered.items() if at.kind == kind.name}
            self._entries[kind.name] = LazyMap(found, partial(self._entry_at, kind.name, found))
        return self._entries[kind.name]

    def _entry_at(self, kind: str, offered: Mapping[str, Address], key: str) -> Any:
        return self.entry(offered[key]) if key in offered else visitor(self.hub, self.edition, kind, key)

    def entry(self, address: Address) -> Any:
        """Any of the hub's entries, in this table's keys."""
        pack, entry = self.hub.packs[address.pack], self.hub.entry(address)
        original = self.original(address)
        key = self._keys.get(original, address.id)

        def rename(target: Target, name: str) -> str:
            meant = self._meant(address, target, name)
            return self._keys[meant] if meant else name

        if pack.built_in:
            same = address.pack not in self._qualified and (not pack.contents.edition or address.pack == self.edition)
        else:
            same = all(rename(*named) == named[1] for named in pack.names.get((address.kind, address.id), ()))
        if same and key == entry.id:
            return entry
        fields = renamed(address.kind, entry.model_dump(mode="json", exclude_defaults=True), rename) | {"id": key}
        if key == _qualified(original):
            suffix = f" ({original.pack})"
            fields["name"] = entry.name[: LONGEST_NAME - len(suffix)] + suffix
        return KINDS[address.kind].model.model_validate(fields, strict=False)
