"""Seating a new character, however it was made."""

from tablekeep.hub.engine.deciding.intent import PHONES, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id, Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.intents.arrivals import MOST_MADE_BY_A_PLAYER, enter
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival, updated
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, keep_rules_of, write
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, stored
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive, numbers_of


class Newcomer(Intent):
    senders = PHONES
    creature: Id | None = None
    """The new id. Only the GM may choose it."""
    player: Reference | None = None
    """Who plays it. A player's character is always their own."""
    replaces: Reference | None = None
    """A creature at the table that becomes this character, and keeps its id, wounds, conditions, seat and turn."""

    def played_by(self, play: Play) -> str | None:
        if play.actor.role != "gm" and (self.creature or self.player not in (None, play.actor.id)):
            raise Forbidden("Only the GM may choose a character's id or player.")
        return play.actor.id if play.actor.role == "player" else self.player

    def replaced(self, play: Play) -> Creature | None:
        if self.replaces is None:
            if sum(map(play.actor.holds, play.game.creatures.values())) >= MOST_MADE_BY_A_PLAYER:
                raise Conflict(
                    "You hold {most} creatures already. Ask the GM to add another.", most=MOST_MADE_BY_A_PLAYER
                )
            return None
        old = play.own(self.replaces)
        if play.actor.role != "gm" and old.side != "hero":
            raise Forbidden("Only the GM can make {name} a character.", name=old.public_name)
        return old


def seat(play: Play, arrival: Arrival, player: str | None, old: Creature | None, new_id: str | None = None) -> Json:
    if player is not None:
        play.player(player)
    for kind, entries in arrival.shelf(lambda kind: {}).made.items():
        play.put_all(kind.kept, {key: entry for key, entry in entries.items() if key not in kind.kept.of(play.game)})
    if old and "character" in old.sheet:
        return {"creature": _update(play, old, arrival, player)}
    keep_rules_of(play, arrival.character)
    sheet = Sheet(character=arrival.character, adjustments=arrival.adjustments)
    numbers = derive(sheet, shelf_at(play.game, play.content))
    most = numbers.why["max_hp"].value
    fields: Json = {
        "name": arrival.name,
        "side": "hero",
        "max_hp": most,
        "ac": numbers.value("ac"),
        "sheet": stored(sheet),
    }
    if old:
        return {"creature": _recast(play, old, player, fields)}
    play.label = msg("Add {name}", name=arrival.name)
    key = enter(play, new_id, player=player, **fields)
    if arrival.hp is not None and arrival.hp < most:
        play.change(play.game.creatures[key], hp=max(1, arrival.hp))
    return {"creature": key}


def _recast(play: Play, old: Creature, player: str | None, fields: Json) -> str:
    """Its wounds stay, but never fell it."""
    if not old.hp:
        raise Conflict("{name} has no hit points. Heal them first.", name=old.public_name)
    hp = max(1, fields["max_hp"] - (old.max_hp - old.hp))
    new = play.change(old, hp=hp, player=player or old.player, entry=None, group=None, **fields)
    play.label = msg("Make {name} a character", name=new.name)
    play.tell(msg("{who} is now a playable character"), new)
    return new.id


def _update(play: Play, old: Creature, arrival: Arrival, player: str | None) -> str:
    """All that play has done to it stays, and so does a name that the table has given it."""
    sheet, was = character_in(old)
    new, corrects = arrival.character, arrival.stock is not None
    known_as = was.copied and new.copied and was.copied.origin == new.copied.origin and not corrects
    old = play.change(old, name=old.name if known_as else arrival.name, player=player or old.player)
    most = numbers_of(play.game, old).why["max_hp"].value
    after = write(
        play,
        old,
        sheet,
        character=updated(was, new, arrival.stock),
        adjustments=sheet.adjustments | arrival.adjustments,
    )
    keep_wounds(play, after, most)
    play.label, play.source = msg("Update {name}", name=old.name), msg("a new sheet")
    play.tell(msg("{who}’s sheet is brought up to date"), after)
    return old.id


def keep_wounds(play: Play, creature: Creature, most_before: int) -> None:
    """Its hit points rise with its maximum."""
    if (gain := numbers_of(play.game, creature).why["max_hp"].value - most_before) > 0:
        most = min(9999, creature.max_hp + gain)
        play.change(creature, max_hp=most, hp=creature.hp and min(most, creature.hp + gain))
