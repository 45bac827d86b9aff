"""Keeps a table's copy of a pack's monster current, while each creature stays the version that it arrived as.

The copy under the monster's own id is the newest that the table has seen. A copy that creatures were made from
before that is set aside under another key, which their `entry` then names.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.entries.choice import ORIGINS, chosen, origin_key
from tablekeep.hub.engine.entries.content import Content, Entry, Kind, Listed
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.game.state import Creature, Game


def bestiaries(game: Game) -> list[Kind[Any]]:
    own = rules_of(game).bestiary
    return [own, MONSTERS] if own else [MONSTERS]


def kept_monster(game: Game, key: str | None) -> Monster | None:
    copies = (kind.kept.of(game).get(key or "") for kind in bestiaries(game))
    return next(filter(None, copies), None)


def made_from(game: Game, key: str) -> list[Creature]:
    return [creature for creature in game.creatures.values() if creature.entry == key]


def current_monster(play: Play, monster_id: str) -> Monster:
    """The monster as the packs have it now, or else as the table last knew it. Only for an undoable intent."""
    for kind in bestiaries(play.game):
        kept = kind.kept.of(play.game).get(monster_id)
        now: Monster | None = play.content.entries(kind).get(monster_id, kept)
        if now is None:
            continue
        if now != kept:
            _set_aside(play, monster_id)
            play.put(kind.kept, monster_id, now)
        return now
    raise NotFound("No pack has a monster “{monster}”.", monster=monster_id[:64])


def _set_aside(play: Play, monster_id: str) -> None:
    kind = next((kind for kind in bestiaries(play.game) if monster_id in kind.kept.of(play.game)), None)
    if kind and (creatures := made_from(play.game, monster_id)):
        keys = (f"{monster_id[:56]}~{number}" for number in count(1))
        key = next(key for key in keys if not kept_monster(play.game, key))
        play.put(kind.kept, key, kind.kept.of(play.game)[monster_id])
        for creature in creatures:
            play.change(creature, entry=key)


def offered(game: Game, content: Content, kind: Kind[Listed]) -> dict[str, Listed]:
    """What a list or builder may offer: the packs' entries and the table's copies.

    Left out are the copies of packs that are turned off, and a visitor's, which the packs give but do not list.
    """
    entries, origins, used = content.entries(kind), ORIGINS.of(game), chosen(game)
    listed = dict(entries)

    def dropped(key: str) -> bool:
        origin = origins.get(origin_key(kind, key))
        return key not in listed and (key in entries or (origin is not None and not used.get(origin.pack, True)))

    return listed | {key: copy for key, copy in kind.kept.of(game).items() if not dropped(key)}


def copies_in_use(game: Game, content: Content, kind: Kind[Any]) -> Iterator[tuple[str, Entry, Entry | None]]:
    """Each copy with its key and the packs' entry, less those set aside for creatures that have left."""
    for key, copy in kind.kept.of(game).items():
        if key == copy.id or made_from(game, key):
            yield key, copy, content.entries(kind).get(copy.id)
