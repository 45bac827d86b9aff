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
    of_packs = written_by(game, packs, packs.entries)
    if copies := _own_copies(asker, of_packs):
        own = written_by(game, packs, lambda kind: copies.get(kind, {}))
        yield Source(
            (table, actor.role, actor.id), (copies, own.setting), lambda: own.articles() | (_foes(own) if is_gm else {})
        )
    shared, made_from = (of_packs.name, *packs.stack.used), (packs.stack, of_packs.setting)
    yield Source(("rules", *shared), made_from, lambda: of_packs.articles() | of_packs.rules())
    if is_gm:
        yield Source(("foes", *shared), made_from, partial(_foes, of_packs))


def _own_copies(asker: Asker, reference: Reference) -> dict[Kind[Any], dict[str, Any]]:
    """Those that the table plays by, where the packs have changed since or have no such entry."""
    game, actor = asker.game, asker.actor
    kinds = reference.kinds + (bestiaries(game) if actor.role == "gm" else [])
    changed, alone = [], []
    for kind in kinds:
        entries = asker.packs.entries(kind)
        offered = set(entries)  # asking for one by its key might fetch a visitor from another edition
        for key, copy in kind.kept.of(game).items():
            if key not in offered:
                alone += [(kind, key, copy)] if key == copy.id and not _is_dropped(game, kind, key) else []
            elif copy is not entries[key] and copy != entries[key]:
                changed.append((kind, key, copy))
    held = [creature for creature in game.creatures.values() if actor.role == "gm" or actor.holds(creature)]
    readable = reference.readable({key for _, key, _ in alone}, held) if alone else set()
    copies: dict[Kind[Any], dict[str, Any]] = {}
    for kind, key, copy in changed + [each for each in alone if each[1] in readable or each[0] not in reference.kinds]:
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
