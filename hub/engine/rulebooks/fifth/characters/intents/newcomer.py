"""Seating a new character, however it was made."""

from tablekeep.hub.engine.deciding.intent import PHONES, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id, Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.intents.arrivals import MOST_MADE_BY_A_PLAYER, enter
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_rules_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Sheet, stored
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive


class Newcomer(Intent):
    senders = PHONES
    name: Name
    creature: Id | None = None
    """The new id. Only the GM may choose it."""
    player: Reference | None = None
    """Who plays it. A player's character is always their own."""
    replaces: Reference | None = None
    """A creature at the table that becomes this character, and keeps its id, notes, conditions and turn."""

    def seat(self, play: Play, sheet: Sheet, character: Character) -> Json:
        if play.actor.role != "gm" and (self.creature or self.player not in (None, play.actor.id)):
            raise Forbidden("Only the GM may choose a character's id or player.")
        player = play.actor.id if play.actor.role == "player" else self.player
        if player is not None:
            play.player(player)
        keep_rules_of(play, character)
        numbers = derive(sheet, shelf_at(play.game, play.content))
        fields: Json = {
            "name": self.name,
            "side": "hero",
            "max_hp": numbers.why["max_hp"].value,
            "sheet": stored(sheet),
        }
        fields["ac"] = numbers.value("ac")
        if self.replaces is not None:
            return {"creature": _recast(play, play.own(self.replaces), player, fields)}
        if sum(map(play.actor.holds, play.game.creatures.values())) >= MOST_MADE_BY_A_PLAYER:
            raise Conflict("You hold {most} creatures already. Ask the GM to add another.", most=MOST_MADE_BY_A_PLAYER)
        play.label = msg("Add {name}", name=self.name)
        return {"creature": enter(play, self.creature, player=player, **fields)}


def _recast(play: Play, old: Creature, player: str | None, fields: Json) -> str:
    """Its wounds stay, but never fell it."""
    if "character" in old.sheet:
        raise Conflict("{name} is a character already.", name=old.public_name)
    if play.actor.role != "gm" and old.side != "hero":
        raise Forbidden("Only the GM can make {name} a character.", name=old.public_name)
    if not old.hp:
        raise Conflict("{name} has no hit points. Heal them first.", name=old.public_name)
    hp = max(1, fields["max_hp"] - (old.max_hp - old.hp))
    new = play.change(old, hp=hp, player=player or old.player, entry=None, group=None, **fields)
    play.label = msg("Make {name} a character", name=new.name)
    play.tell(msg("{who} is now a playable character"), new)
    return new.id
