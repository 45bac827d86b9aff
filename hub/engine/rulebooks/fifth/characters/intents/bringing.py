"""Bringing in a character that was made elsewhere. A player's waits for the GM, unless the rules vouch for it."""

from typing import Literal

from tablekeep.hub.engine.deciding.intent import PHONES, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.copier import copied_character
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.waiting import MOST_WAITING, WAITING, Waiting, waiting_for
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.newcomer import Newcomer, seat
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import traits_of
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES


class _Bringing(Newcomer):
    def bring(self, play: Play, arrival: Arrival, *, vouched_for: bool = False) -> Json:
        player, old = self.played_by(play), self.replaced(play)
        notes = {"notes": list(arrival.notes)}
        if play.actor.role == "gm" or (vouched_for and not (old and "character" in old.sheet)):
            return seat(play, arrival, player, old, self.creature) | notes
        return {"waiting": self._ask_the_gm(play, arrival)} | notes

    def _ask_the_gm(self, play: Play, arrival: Arrival) -> str:
        """A second try under the same name takes the first one's place."""
        own = {key: each for key, each in WAITING.of(play.game).items() if each.player == play.actor.id}
        key = next((key for key, each in own.items() if each.arrival.name == arrival.name), None)
        if key is None and len(own) >= MOST_WAITING:
            raise Conflict("{most} of your characters are waiting for the GM already.", most=MOST_WAITING)
        key, shelf = key or play.chance.new_id(WAITING.of(play.game)), shelf_at(play.game, play.content)
        why = arrival.numbers(shelf).why
        waiting = Waiting(
            player=play.actor.id,
            arrival=arrival,
            replaces=self.replaces,
            standing=traits_of(arrival.character, arrival.shelf(shelf)).standing,
            numbers={
                name.rpartition(".")[2]: why[name].value
                for name in ("max_hp", "ac", *(f"scores.{a}" for a in ABILITIES))
            },
        )
        play.put(WAITING, key, waiting)
        play.label = msg("{player} sends in {name}", player=play.actor_name, name=arrival.name)
        play.tell_gm(play.label)
        return key


class BringCharacter(_Bringing):
    """Only the routes that read a file send it."""

    arrival: Arrival
    vouched_for: bool = False

    def apply(self, play: Play) -> Json:
        result = self.bring(play, self.arrival, vouched_for=self.vouched_for)
        if self.arrival.character.method == "rolled":
            play.tell_gm(msg("{name}’s ability scores were rolled away from this table", name=self.arrival.name))
        return result


class CopyCharacter(_Bringing):
    """Makes a character of a sheet's names and final numbers. `result.notes` has all that the rules would question.

    A player's waits for the GM, and the result then has `waiting` in place of `creature`.
    """

    type: Literal["character.copy"] = "character.copy"
    sheet: SheetCopy
    keep_gear: bool = False
    """The character that it `replaces` keeps its items and coins, and the sheet's are not read."""

    def apply(self, play: Play) -> Json:
        gear = character_in(old)[1] if self.keep_gear and (old := self.replaced(play)) else None
        return self.bring(play, copied_character(self.sheet, shelf_at(play.game, play.content), gear))


class ApproveCharacter(Intent):
    """Seats a player's character that is in `waiting_characters`, or updates the one that it replaces."""

    type: Literal["character.approve"] = "character.approve"
    waiting: Reference

    def apply(self, play: Play) -> Json:
        waiting = waiting_for(play.game, play.actor, self.waiting)
        old = play.game.creatures.get(waiting.replaces or "")
        play.put(WAITING, self.waiting, None)
        sender = play.game.players.get(waiting.player)
        player = waiting.player if sender and not sender.gone and not old else None
        return seat(play, waiting.arrival, player, old)


class RejectCharacter(Intent):
    """Turns a waiting character away. Its own player may take it back."""

    senders = PHONES
    type: Literal["character.reject"] = "character.reject"
    waiting: Reference

    def apply(self, play: Play) -> None:
        name = waiting_for(play.game, play.actor, self.waiting).arrival.name
        play.put(WAITING, self.waiting, None)
        play.label = msg("{name} no longer waits for approval", name=name)
        play.tell_gm(play.label)
