"""The hub's packs as one table has chosen them."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from tablekeep.hub.engine.deciding.decide import Decision
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.entries.choice import CHOSEN, ORIGINS, Origin, chosen, origin_key
from tablekeep.hub.engine.entries.content import KEPT, KINDS, OWN_PACK, Kind, Listed
from tablekeep.hub.engine.entries.copies import bestiaries
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.outcome import written
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.packs.installed import Address
from tablekeep.hub.packs.library import Library, search
from tablekeep.hub.packs.references import TERMS, Target, family_of, renamed
from tablekeep.hub.packs.stack import SECRET_LIST, Stack
from tablekeep.hub.packs.visitors import other_editions

# People's own words, and ids that are not entries'.
_NOT_ENTRIES = frozenset({"id", "creature", "creatures", "name", "alias", "title", "label", "text", "notes", "trigger"})
_DEEPEST = 8


class TablePacks:
    """For one request or intent. The folder is looked at only if an entry is asked for, and then once."""

    def __init__(self, library: Library, game: Game) -> None:
        self._library, self._game = library, game

    @property
    def family(self) -> str:
        """Whose lists it reads: two editions of one game share theirs."""
        rules = rules_of(self._game)
        return family_of(rules.bestiary.name) if rules.bestiary else self._game.table.rulebook

    @cached_property
    def stack(self) -> Stack:
        hub, bestiary = self._library.hub, rules_of(self._game).bestiary
        used = hub.used(self._game.table.rulebook, self.family, chosen(self._game))
        plain = self._library.stack(hub, used, bestiary.name if bestiary else "")
        # A copy holds its key for as long as the hub has its entry. After that another pack may renew it.
        origins = ((Address(o.kind, o.pack, o.id), o.key) for o in ORIGINS.of(self._game).values())
        held = {hub.original(address): key for address, key in origins if address in hub}
        moved = tuple((original, key) for original, key in held.items() if plain.key_of(original) != key)
        return self._library.stack(hub, used, bestiary.name if bestiary else "", moved) if moved else plain

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        packed, own = self.stack.entries(kind), kind.own.of(self._game)
        return ChainMap(cast(dict[str, Listed], own), cast(dict[str, Listed], packed)) if own else packed

    def is_secret(self, kind: Kind[Any], key: str) -> bool:
        """As the stack says, and also of a magic item that was saved at this table."""
        return self.stack.is_secret(kind, key) or (kind.name == SECRET_LIST and key in kind.own.of(self._game))

    @property
    def neighbour(self) -> str | None:
        """Another edition that is not turned on, whose monsters may visit."""
        others = other_editions(self.stack.hub, self.stack.edition)
        return next((pack for pack in others if pack not in self.stack.used), None)

    def visitors(self, typed: str, most: int) -> list[Monster]:
        """Its monsters whose names match."""
        if not (pack := self.neighbour) or not (kind := rules_of(self._game).bestiary):
            return []
        found = search(self.stack.hub.packs[pack].entries(kind.name).values(), typed)[:most]
        return [self.entries(kind)[f"{pack}:{monster.id}"] for monster in found]

    def added_by(self, kinds: Sequence[Kind[Any]], key: str) -> str | None:
        """The pack that an entry is from, unless that is the table's edition or its name says so already."""
        if any(key in kind.own.of(self._game) for kind in kinds):
            return OWN_PACK
        if not (address := next(filter(None, (self.stack.offered_at(kind.name, key) for kind in kinds)), None)):
            return self.neighbour
        return None if address.pack == self.stack.edition or key == address.full_name else address.pack

    def in_keys(self, sent: Any, depth: int = _DEEPEST) -> Any:
        """JSON from outside, with each entry's full name turned into the key that this table has for it."""
        if isinstance(sent, str):
            return self._key_for(sent) if ":" in sent else sent
        if depth and isinstance(sent, dict):
            return {self.in_keys(name): self._member(name, value, depth - 1) for name, value in sent.items()}
        return [self.in_keys(item, depth - 1) for item in sent] if depth and isinstance(sent, list) else sent

    def _member(self, name: str, value: Any, depth: int) -> Any:
        if name in _NOT_ENTRIES:
            return value
        value = self.in_keys(value, depth)
        return self._monster(value) if name in ("entry", "monster") and isinstance(value, str) else value

    def _monster(self, key: str) -> str:
        """A bare id that a dropped pack's copy still holds means, for a new arrival, the monster that is offered."""
        kinds = [kind.name for kind in bestiaries(self._game)]
        if any(self.stack.offered_at(kind, key) for kind in kinds):
            return key
        namesakes = (Address(kind, pack, key) for pack in self.stack.used for kind in kinds)
        return next(filter(None, map(self.stack.key_of, namesakes)), key)

    def _key_for(self, name: str) -> str:
        found = filter(None, (self.stack.hub.named(kind, name) for kind in KINDS))
        keys = set(filter(None, map(self.stack.key_of, found)))
        return keys.pop() if len(keys) == 1 else name

    def check_choice(self, choice: Mapping[str, bool]) -> None:
        hub, before = self.stack.hub, chosen(self._game)
        for pack, used in choice.items():
            if pack not in hub.packs and (used or pack not in before):
                raise NotFound("The hub has no pack “{pack}”. It has: {list}.", pack=pack, list=", ".join(hub.packs))
            if used and not hub.suits(pack, self.family):
                raise Conflict("“{pack}” has nothing for this table’s rulebook.", pack=pack)
        after = before | dict(choice)
        if any(not after.get(pack, True) for pack in hub.used(self._game.table.rulebook, self.family, after)):
            raise Conflict("A table needs one edition. Turn another on first.")

    def noting(self, decision: Decision) -> Decision:
        """Adds where the table's new copies are from, and copies of what they name in any pack that it is dropping."""
        game, outcome, _ = decision
        if not any(section == CHOSEN.name or section.startswith(KEPT) for section in outcome.writes):
            return decision
        dropping = self._needed(game) if CHOSEN.name in outcome.writes else []
        for kind, entry in dropping:
            outcome.writes.setdefault(kind.kept.name, {})[entry.id] = entry
            game = written(game, kind.kept.name, {entry.id: entry})
        known = ORIGINS.of(game)
        if new := {key: origin for key, origin in self._origins(game) if known.get(key) != origin}:
            outcome.writes[ORIGINS.name] = new
            game = written(game, ORIGINS.name, new)
        return decision._replace(game=game)

    def _origins(self, game: Game) -> Iterator[tuple[str, Origin]]:
        for kind in KINDS.values():
            for key in kind.kept.of(game):
                original = self.stack.original_at(kind.name, key)
                # An edition's terms pass to the next edition, under the same keys.
                if original and not (kind.name in TERMS and self.stack.hub.packs[original.pack].contents.edition):
                    yield origin_key(kind, key), Origin(kind=kind.name, key=key, pack=original.pack, id=original.id)

    def _needed(self, game: Game) -> list[tuple[Kind[Any], Any]]:
        """What the table's copies name and its packs will no longer have, such as the spell of a level yet to come."""
        after = TablePacks(self._library, game).stack
        copies = [(kind, copy) for kind in KINDS.values() for copy in kind.kept.of(game).values()]
        seen, kept = {(kind.name, copy.id) for kind, copy in copies}, len(copies)

        def keep(target: Target, key: str) -> str:
            for name in target.kinds if target.needed else ():
                address, original = self.stack.offered_at(name, key), self.stack.original_at(name, key)
                if address and original and not after.key_of(original) and (name, key) not in seen:
                    seen.add((name, key))
                    copies.append((KINDS[name], self.stack.entry(address)))
            return key

        for kind, copy in copies:  # which grows as it is read
            renamed(kind.name, copy.model_dump(mode="json", exclude_defaults=True), keep)
        return copies[kept:]
