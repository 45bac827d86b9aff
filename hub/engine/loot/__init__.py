"""Giving, the party's stash, treasure that is taken, and a fight's experience, under every rulebook that has them.

rules.py                    what a rulebook is asked
records.py, views.py        what is stored, and what screens are told
moving.py, intents.py       how coins and things change hands
reading.py, finding.py      from treasure in words to coins and things, and bringing those in
spoils.py, experience.py    what a fight was worth, and awarding it
"""

from collections.abc import Iterable

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Move, Topic
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot import experience, finding, intents, spoils, views
from tablekeep.hub.engine.loot.records import CUSTOMS


class Loot(Topic[Play]):
    intent_modules = (intents, finding, experience)
    parts = views.PARTS

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> views.Carrier:
        return views.carrier(game, actor, creature)

    def creatures_touched(self, move: Move) -> Iterable[str]:
        return move.after.creatures if move.wrote(CUSTOMS) else ()

    def game_changed(self, play: Play) -> None:
        if play.game.fight and "fights" in play.outcome.writes:
            spoils.note_fighters(play)

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        if before and after is None:
            spoils.note_removal(play, before)

    def fight_ended(self, play: Play) -> None:
        spoils.make_offer(play)
