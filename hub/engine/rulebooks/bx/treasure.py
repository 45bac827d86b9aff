"""Where things come from and go to in a delve, and what that does to the tally of experience.

- The tally holds what was found on this delve and is still carried or in the stash.
  What the party brought along is never in it.
- What is put down lies in a pile, and comes back as what it was: found or the party's own.
- Each treasure of a location is there to be taken once.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast
from zlib import crc32

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import ONLY, Creature, Game
from tablekeep.hub.engine.messages import term
from tablekeep.hub.engine.rulebooks.bx import module
from tablekeep.hub.engine.rulebooks.bx.content import Metal
from tablekeep.hub.engine.rulebooks.bx.experience import add_to_tally
from tablekeep.hub.engine.rulebooks.bx.module.records import Feature
from tablekeep.hub.engine.rulebooks.bx.party import current_delve
from tablekeep.hub.engine.rulebooks.bx.records import (
    FLOORS,
    ROOMS,
    Delve,
    Floor,
    Pile,
    change_tally,
    room_of,
    tables_of,
    tally_of,
)
from tablekeep.hub.engine.rulebooks.bx.sheet import Item

Thing = Metal | Item  # a coin, or one of an item

MOST_PILES = 200
_SUM = re.compile(
    r"(?P<worth>worth |valued at |\()?(?P<rolled>\dd\d+ ?[×x*] ?|\bd\d+ ?[×x*] ?)?"
    r"(?<![\dd,.])(?P<figure>\d{1,3}(?:[, ]\d{3})+|\d{1,7}) ?(?P<coin>[csegp]p|gold(?: pieces| coins)?)\b",
    re.I,
)


def _coppers(game: Game, thing: Thing) -> int:
    worth = tables_of(game).weight.coppers
    return thing.value * worth["gp"] if isinstance(thing, Item) else worth[thing]


# The tally


def _key(thing: Thing) -> str:
    return f"{thing.kind} {thing.name} {thing.value} {thing.weight}" if isinstance(thing, Item) else thing


def found_on(game: Game, holder: str, thing: Thing) -> int:
    return tally_of(game).carried.get(holder, {}).get(_key(thing), 0)


def count_as_found(play: Play, holder: str, thing: Thing, count: int) -> None:
    """Negative for finds that are no longer held. The holder is a creature's id, or the stash."""
    if count and (coppers := _coppers(play.game, thing)):
        carried = tally_of(play.game).carried
        finds = carried.get(holder, {}) | {_key(thing): found_on(play.game, holder, thing) + count}
        change_tally(play, carried=carried | {holder: {key: held for key, held in finds.items() if held}})
        add_to_tally(play, coppers=count * coppers)


def close_the_delve(play: Play) -> None:
    """Spending it now costs no experience. What was dropped in no keyed location is lost."""
    change_tally(play, carried={})
    _keep_piles(play, [pile for pile in _piles(play.game) if pile.location])


# Piles


def _piles(game: Game) -> tuple[Pile, ...]:
    return (FLOORS.of(game).get(ONLY) or Floor()).piles


def _keep_piles(play: Play, piles: list[Pile]) -> None:
    """The oldest are forgotten once the table has very many."""
    play.put(FLOORS, ONLY, Floor(piles=tuple(piles[-MOST_PILES:])) if piles else None)


def piles_here(game: Game, delve: Delve, *, gm: bool) -> list[Pile]:
    return [pile for pile in _piles(game) if pile.location == delve.location and (gm or not pile.unseen)]


def put_down(play: Play, creature: Creature, thing: Thing, count: int, found: int) -> None:
    delve, unseen = current_delve(play), not creature.in_sight
    alike = [p for p in piles_here(play.game, delve, gm=True) if (p.thing, p.unseen) == (thing, unseen)]
    count, found = count + sum(p.count for p in alike), found + sum(p.found for p in alike)
    pile = Pile(location=delve.location, thing=thing, count=count, found=found, turn=delve.turn, unseen=unseen)
    _keep_piles(play, [*(other for other in _piles(play.game) if other not in alike), pile])


def pile_of(play: Play, thing: Thing) -> Pile | None:
    piles = piles_here(play.game, current_delve(play), gm=play.actor.role == "gm")
    return next((pile for pile in piles if pile.thing == thing), None)


def take_back(play: Play, thing: Thing, count: int) -> int:
    """Returns how many of them had been found."""
    pile = pile_of(play, thing)
    if pile is None or count > pile.count:
        raise Conflict("Only {count} of that was left here.", count=pile.count if pile else 0)
    found = min(count, pile.found)
    rest = pile.model_copy(update={"count": pile.count - count, "found": pile.found - found})
    _keep_piles(play, [kept for other in _piles(play.game) if (kept := rest if other is pile else other).count])
    return found


# A location's treasure


@dataclass(frozen=True)
class Find:
    """Coins of a `metal`, or else a thing of a `value`. With no `count` known, one taking empties it."""

    id: str
    metal: Metal | None = None
    count: int | None = None
    value: int | None = None


def _finds_in(game: Game, feature: Feature) -> Iterator[Find]:
    """Named by their sums, so that a correction to the wording does not put them back."""
    sums = list(_SUM.finditer(feature.text))
    for found in sums:
        coin, figure = found["coin"].lower(), int(re.sub(r"\D", "", found["figure"]))
        metal = cast(Metal, "gp" if coin.startswith("gold") else coin)
        if found["worth"]:
            gold = figure * _coppers(game, metal) // _coppers(game, "gp")
            yield Find(f"worth {figure} {metal}", value=None if found["rolled"] else gold)
        else:
            yield Find(f"{figure} {metal}", metal, None if found["rolled"] else figure)
    if not sums:
        yield Find(f"text {crc32(feature.text.encode())}", value=feature.value)


def treasures_here(game: Game, delve: Delve) -> list[tuple[Feature, list[Find]]]:
    location = module.LOCATIONS.of(game).get(delve.location or "")
    seen: Counter[str] = Counter()

    def numbered(find: Find) -> Find:
        seen[find.id] += 1
        return replace(find, id=f"{find.id} #{seen[find.id]}")

    features = [feature for feature in location.hidden if feature.kind == "treasure"] if location else []
    return [(feature, [numbered(find) for find in _finds_in(game, feature)]) for feature in features]


def left_of(game: Game, delve: Delve, find: Find) -> int:
    return max(0, (find.count or 1) - room_of(game, delve.location).taken.get(find.id, 0))


def find_named(play: Play, find_id: str) -> Find:
    finds = (find for _, finds in treasures_here(play.game, current_delve(play)) for find in finds)
    if find := next((find for find in finds if find.id == find_id), None):
        return find
    raise NotFound("There is no such treasure where the party stands.")


def find_like(play: Play, thing: Thing, count: int) -> Find | None:
    """The treasure that is still here and is just what was picked up, so typing its sum takes it too."""
    delve = current_delve(play)
    wanted = (None, 1, thing.value) if isinstance(thing, Item) else (thing, count, None)
    finds = (find for _, finds in treasures_here(play.game, delve) for find in finds)
    return next((find for find in finds if (find.metal, left_of(play.game, delve, find), find.value) == wanted), None)


def take_from_the_room(play: Play, find: Find, thing: Thing, count: int) -> None:
    delve = current_delve(play)
    left, room = left_of(play.game, delve, find), room_of(play.game, delve.location)
    if not left:
        raise Conflict("That treasure has been taken already.")
    if find.count is not None and (thing != find.metal or count > left):
        raise Conflict("That treasure has {left} {coins} left.", left=left, coins=term("treasure", find.metal or ""))
    taken = room.taken | {find.id: room.taken.get(find.id, 0) + (1 if find.count is None else count)}
    play.put(ROOMS, delve.location or "", room.model_copy(update={"taken": taken}))
