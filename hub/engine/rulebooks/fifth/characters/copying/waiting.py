"""Players' characters that wait for the GM's approval."""

from typing_extensions import TypedDict

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.game.state import Game, Record, Section
from tablekeep.hub.engine.messages import StoredText
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival

MOST_WAITING = 3  # of one player's


class Waiting(Record):
    player: str
    arrival: Arrival
    replaces: str | None = None
    standing: StoredText  # as "Paladin 5 / Warlock 2"
    numbers: dict[str, int]  # its six scores, `max_hp` and `ac`


WAITING = Section("fifth.waiting", Waiting)


class WaitingView(TypedDict):
    player: str
    name: str
    standing: str
    numbers: dict[str, int]
    notes: list[str]
    replaces: str | None


def waiting_part(game: Game, actor: Actor) -> dict[str, WaitingView]:
    return {
        key: {
            "player": each.player,
            "name": each.arrival.name,
            "standing": each.standing,
            "numbers": each.numbers,
            "notes": list(each.arrival.notes),
            "replaces": each.replaces,
        }
        for key, each in WAITING.of(game).items()
        if actor.role == "gm" or (actor.role == "player" and actor.id == each.player)
    }


def waiting_for(game: Game, actor: Actor, key: str) -> Waiting:
    if key not in waiting_part(game, actor):
        raise NotFound("No such character is waiting.")
    return WAITING.of(game)[key]
