"""What a seat may read, as indexes. This is the one place where look-up decides who may know what."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tablekeep.hub.books.files import open_book
from tablekeep.hub.engine.board.books import may_read
from tablekeep.hub.engine.board.threats import THREATS, Threat
from tablekeep.hub.engine.entries.choice import ORIGINS, chosen, origin_key
from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.entries.copies import bestiaries, kept_monster
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rulebooks.bx.module.sections import LOCATIONS, WANDERING
from tablekeep.hub.lookup import bx, data, dragonbane, fifth
from tablekeep.hub.lookup.articles import Article, Articles, Result, facts, listed, paragraph, signed
from tablekeep.hub.lookup.asker import Asker
from tablekeep.hub.lookup.index import Index
from tablekeep.hub.lookup.notes import adventure_articles, note_articles, written
from tablekeep.hub.lookup.rulebook import Reference
from tablekeep.hub.lookup.search import in_books, search

_INDEXES_KEPT = 40
_REFERENCES: dict[str, type[Reference]] = {
    "fifth": fifth.FifthReference,
    "bx": bx.BxReference,
    "dragonbane": dragonbane.DragonbaneReference,
    "data": data.DataReference,
}


class Source(NamedTuple):
    name: Hashable  # tables that have the same packs give the same name, and so share an index
    made_from: object
    articles: Callable[[], Articles]


class Finder:
    """For one thread. It builds an index when it is first needed, and again when what it was built from differs."""

    def __init__(self) -> None:
        self._built: OrderedDict[Hashable, tuple[object, Index]] = OrderedDict()

    def search(self, asker: Asker, typed: str) -> list[Result]:
        with self._indexes(asker) as indexes:
            return search(indexes, typed)

    def article(self, asker: Asker, key: str) -> Article | None:
        kind, _, creature_id = key.partition(":")
        if kind == "creature" and asker.actor.role == "gm" and (creature := asker.game.creatures.get(creature_id)):
            made_from = kept_monster(asker.game, creature.entry)
            key = f"monster:{made_from.id}" if made_from else f"note:creature/{creature.id}"
        with self._indexes(asker) as indexes:
            found = next(filter(None, (index.article(key) for index in indexes)), None)
            if found is None or found.book:
                return found
            from tablekeep.hub.lookup.prose import rendered  # a search needs no reader of Markdown

            return replace(rendered(found), links=in_books(indexes, found.title))

    @contextmanager
    def _indexes(self, asker: Asker) -> Iterator[list[Index]]:
        """A book is open only for the length of a request, so between requests it costs no memory."""
        indexes = [self._index(*source) for source in _sources(asker)]
        with ExitStack() as books:
            for book, path in asker.books.items():
                if may_read(asker.game, asker.actor, book) and (opened := open_book(path)):
                    indexes.append(books.enter_context(closing(opened)).index)
            yield indexes

    def _index(self, name: Hashable, made_from: object, articles: Callable[[], Articles]) -> Index:
        if name not in self._built or self._built[name][0] != made_from:
            self._built[name] = made_from, Index.of(articles())
        self._built.move_to_end(name)
        if len(self._built) > _INDEXES_KEPT:
            self._built.popitem(last=False)
        return self._built[name][1]


def _sources(asker: Asker) -> Iterator[Source]:
    """The first that has a key answers for it, so a table's own copy comes before the packs' entry."""
    table, game, packs, actor, _ = asker
    is_gm, written_by = actor.role == "gm", _REFERENCES.get(packs.family, Reference)
    if is_gm:
        notes = written(game)
        yield Source((table, "notes"), notes, partial(note_articles, notes))
        if any(adventure := (LOCATIONS.of(game), WANDERING.of(game))):
            yield Source((table, "adventure"), adventure, partial(adventure_articles, game))

    def of_packs(secret: bool) -> Reference:
        """Without the table's own entries, since other tables share what is made of it."""
        stack = packs.stack

        def listed(kind: Kind[Any]) -> dict[str, Any]:
            entries = stack.entries(kind)
            return {key: entries[key] for key in entries if stack.is_secret(kind, key) == secret}

        return written_by(game, stack, listed)

    known = of_packs(False)
    if copies := _of_the_table(asker, written_by(game, packs, packs.entries)):
        own = written_by(game, packs, lambda kind: copies.get(kind, {}))
        yield Source(
            (table, actor.role, actor.id), (copies, own.setting), lambda: own.articles() | (_foes(own) if is_gm else {})
        )
    shared, made_from = (known.name, *packs.stack.used), (packs.stack, known.setting)
    yield Source(("rules", *shared), made_from, lambda: known.articles() | known.rules())
    if is_gm:
        yield Source(("foes", *shared), made_from, lambda: _foes(known) | of_packs(True).articles())


def _of_the_table(asker: Asker, reference: Reference) -> dict[Kind[Any], dict[str, Any]]:
    """What was saved at it, and the copies that it plays by where the shared indexes have another or none."""
    game, packs, is_gm = asker.game, asker.packs, asker.actor.role == "gm"
    found, private = [], []
    for kind in reference.kinds + (bestiaries(game) if is_gm else []):
        entries, saved = packs.stack.entries(kind), kind.own.of(game)
        offered = set(entries)  # asking for one by its key might fetch a visitor from another edition
        for key, copy in {**saved, **kind.kept.of(game)}.items():
            if key != copy.id or _is_dropped(game, kind, key):
                continue
            is_alone = key not in offered and key not in saved and kind in reference.kinds
            if is_alone or (packs.is_secret(kind, key) and not is_gm):
                private.append((kind, key, copy))
            elif key not in offered or (copy is not entries[key] and copy != entries[key]):
                found.append((kind, key, copy))
    held = [creature for creature in game.creatures.values() if is_gm or asker.actor.holds(creature)]
    readable = reference.readable({key for _, key, _ in private}, held) if private else set()
    copies: dict[Kind[Any], dict[str, Any]] = {}
    for kind, key, copy in found + [each for each in private if each[1] in readable]:
        copies.setdefault(kind, {})[key] = copy
    return copies


def _is_dropped(game: Game, kind: Kind[Any], key: str) -> bool:
    origin = ORIGINS.of(game).get(origin_key(kind, key))
    return origin is not None and not chosen(game).get(origin.pack, True)


def _foes(reference: Reference) -> Articles:
    """Those that any rulebook can use, and then its own."""
    return (
        reference.each(MONSTERS, "monster", _monster)
        | reference.each(THREATS, "threat", _threat)
        | reference.monsters()
    )


def _monster(monster: Monster) -> Article:
    numbers = (msg("Armour class"), monster.ac), (msg("Hit points"), monster.hp)
    return Article(monster.name, facts(*numbers, (msg("Initiative"), signed(monster.initiative))))


def _threat(threat: Threat) -> Article:
    attack = listed([signed(threat.attack.bonus), dice(threat.attack.damage)])
    blocks = [
        *paragraph(threat.description),
        *facts((msg("Hit points"), threat.hp), (msg("Defence"), threat.defence), (threat.attack.name, attack)),
        *paragraph(threat.signature.effect, threat.signature.name),
    ]
    about = listed([term("role", threat.role), msg("tier {tier}", tier=threat.tier), *threat.themes])
    return Article(threat.name, blocks, about)
