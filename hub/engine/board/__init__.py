"""What a GM keeps open beside the fight, under any rulebook. None of it is in anyone else's view.

threats.py     the catalog's entries, and which may stand in for which
budget.py      what an encounter costs, and its band
fill.py        proposing threats that reach a band
encounters.py  planning encounters; fielding.py brings them to the table, and swaps.py swaps threats
subjects.py    what the table keeps out
places.py      places and their notes; npcs.py, the people in them
notes.py       notes of their own; books.py, who may read which book
scenes.py      scene markers and the spotlight
sessions.py    the campaign's sessions and their clock
"""

from tablekeep.hub.engine.board import (
    books,
    clock,
    encounters,
    fielding,
    notes,
    npcs,
    places,
    scenes,
    sessions,
    swaps,
    views,
)
from tablekeep.hub.engine.board.records import FIELDED, SPOTLIGHT
from tablekeep.hub.engine.board.shapes import OnTheBoard
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Move, Topic
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game


class Board(Topic[Play]):
    intent_modules = (books, clock, encounters, fielding, notes, npcs, places, scenes, sessions, swaps)
    parts = views.PARTS

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> OnTheBoard:
        return views.origin_of(game, creature) if actor.role == "gm" else {}

    def creatures_touched(self, move: Move) -> list[str]:
        return list(FIELDED.of(move.after)) if views.entries_changed(move) else move.wrote(FIELDED)

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        if before and not after:
            play.put(SPOTLIGHT, before.id, None)
            play.put(FIELDED, before.id, None)

    def fight_ended(self, play: Play) -> None:
        """Those that the players have met are no longer waiting for their plan's fight."""
        for key, origin in FIELDED.of(play.game).items():
            if origin.waits_for and (creature := play.game.creatures.get(key)) and not creature.hidden:
                fielding.stop_waiting(play, key)

    def turn_ended(self, play: Play, creature: Creature) -> None:
        if creature.side == "hero":
            scenes.count(play, creature, "acted")
