"""Players and their seats. None of this is a change to the game, so undo passes over it."""

from typing import Literal

from tablekeep.hub.engine.deciding.intent import PLAYERS, CreatureIntent, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Player
from tablekeep.hub.engine.messages import msg

MOST_PLAYERS = 50


class Join(Intent):
    """A new phone. It has no `type`, so only the hub's join route can send it."""

    undoable = False
    name: Name

    def apply(self, play: Play) -> Json:
        here = {key: player for key, player in play.game.players.items() if not player.gone}
        if len(here) >= MOST_PLAYERS:
            raise Conflict("A table seats at most {most} players. Ask the GM to remove one.", most=MOST_PLAYERS)
        # The same name on another phone is most likely the same person.
        namesakes = (key for key, p in here.items() if p.name.casefold() == self.name.casefold() and not p.asks_for)
        player_id = play.chance.new_id(play.game.players, length=8)
        play.put("players", player_id, Player(name=self.name, asks_for=next(namesakes, None)))
        play.tell(msg("{name} sits down", name=self.name))
        return {"player": player_id}


def _hand_over(play: Play, creature: Creature, player: str | None) -> Creature:
    after = play.change(creature, player=player)
    for topic in play.topics:
        topic.holder_changed(play, creature, after)
    return after


class ClaimHero(CreatureIntent):
    """Takes a hero that nobody holds."""

    senders = PLAYERS
    undoable = False
    type: Literal["hero.claim"] = "hero.claim"

    def apply(self, play: Play) -> None:
        hero = play.known(self.creature)
        if hero.side != "hero":
            raise Conflict("{name} is not a hero. The GM can hand it to you.", name=hero.public_name)
        if hero.player:
            raise Conflict("{name} holds {other}.", name=play.player(hero.player).name, other=hero.public_name)
        play.change_player(play.actor.id, asks_for=None, refused=False)
        play.tell(msg("{who} is played by {by}", by=play.actor_name), _hand_over(play, hero, play.actor.id))


class ReleaseHero(CreatureIntent):
    """Lets go of a creature, so that someone else can take it."""

    senders = PLAYERS
    undoable = False
    type: Literal["hero.release"] = "hero.release"

    def apply(self, play: Play) -> None:
        play.tell(
            msg("{who} is no longer played by {by}", by=play.actor_name),
            _hand_over(play, play.own(self.creature), None),
        )


class AskForSeat(Intent):
    """From a new phone, asks the GM for the seat held under another player id. Null takes the question back."""

    senders = PLAYERS
    undoable = False
    type: Literal["player.ask"] = "player.ask"
    player: Reference | None

    def apply(self, play: Play) -> None:
        if self.player == play.actor.id:
            raise Conflict("That seat is yours already.")
        if self.player is not None:
            play.player(self.player)
        play.change_player(play.actor.id, asks_for=self.player, refused=False)


class AnswerPlayer(Intent):
    """Answers a player who asked for a seat. If granted, they get all that it held and its old key stops working."""

    undoable = False
    type: Literal["player.answer"] = "player.answer"
    player: Reference
    grant: bool

    def apply(self, play: Play) -> None:
        asker = play.player(self.player)
        if asker.asks_for is None:
            raise Conflict("{name} is not asking for a seat.", name=asker.name)
        play.change_player(self.player, asks_for=None, refused=not self.grant)
        if self.grant:
            play.tell_gm(
                msg("{name} has {other}’s seat on a new phone", name=asker.name, other=play.player(asker.asks_for).name)
            )
            _unseat(play, asker.asks_for, heir=self.player)


class RemovePlayer(Intent):
    """Removes a player. Their keys end, the table gets a new code, and their creatures stay."""

    undoable = False
    type: Literal["player.remove"] = "player.remove"
    player: Reference

    def apply(self, play: Play) -> None:
        play.tell(msg("{name} leaves the table", name=play.player(self.player).name))
        _unseat(play, self.player, heir=None)


def _unseat(play: Play, player_id: str, heir: str | None) -> None:
    play.change_player(player_id, gone=True, heir=heir, asks_for=None)
    for creature in play.game.creatures.values():
        if creature.player == player_id:
            play.change(creature, player=heir)
    for other, player in play.game.players.items():
        if player.asks_for == player_id:
            play.change_player(other, asks_for=None)
