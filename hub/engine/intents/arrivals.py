"""New creatures, alone or in numbered groups."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import PLAYERS, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.copies import current_monster
from tablekeep.hub.engine.fight.numbering import all_names, can_be_renumbered, make_way, numbered, public_names
from tablekeep.hub.engine.fight.order import slot_in
from tablekeep.hub.engine.game.fields import Id, Json, Maximum, Modifier, Name, Notes, Reference, Side
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg

MOST_CREATURES = 500
MOST_MADE_BY_A_PLAYER = 6


class Arrival(Intent):
    creature: Id | None = None
    """The new id; a group gets ID-1, ID-2 and so on. Players see ids, so leave it out for any secret."""
    count: Annotated[int, Field(ge=1, le=50)] | None = None
    """How many. They are numbered, carrying on from those that the players know by that name."""
    shared_roll: bool = False
    """One initiative roll for the whole group."""
    initiative: Modifier | None = None
    hidden: bool = False
    until_seen: bool = False
    """Hidden until its token stands on the table's map, clear of the fog."""
    alias: Name | None = None
    """A false name: all that anyone but the GM sees."""
    notes: Notes = ""

    def bring_in(self, play: Play, name: str, count: int | None, **fields: Any) -> Json:
        game, hidden = play.game, self.hidden or self.until_seen
        asked = {"name": name} | ({"alias": self.alias} if self.alias else {})
        public = None if hidden else [*asked][-1]
        names = {
            field: numbered(stem, count, public_names(game) if field == public else all_names(game))
            if count
            else [stem]
            for field, stem in asked.items()
        }
        by_the_hub = tuple(field for field in asked if count and can_be_renumbered(asked[field], names[field][0]))
        group = play.chance.new_id({c.group or "" for c in game.creatures.values()}) if self.shared_roll else None
        fields = (
            {"notes": self.notes} | fields | {"initiative": self.initiative, "group": group, "numbered": by_the_hub}
        )
        fields |= {"hidden": hidden, "until_seen": self.until_seen and not self.hidden}
        first, *others = names["name"]
        last = f"-{others[-1].rpartition(' ')[2]}" if others else ""
        play.label = msg("Add {name}", name=first + last)
        made = []
        for index in range(count or 1):
            own_id = f"{self.creature}-{index + 1}" if self.creature and others else self.creature
            made.append(enter(play, own_id, **{field: names[field][index] for field in names}, **fields))
        if not hidden:
            make_way(play, set(made))
        return {"creature": made[0], "creatures": made}


def check_may_make_one(play: Play) -> None:
    """The GM holds nobody, and so is never refused."""
    if sum(map(play.actor.holds, play.game.creatures.values())) >= MOST_MADE_BY_A_PLAYER:
        raise Conflict("You hold {most} creatures already. Ask the GM to add another.", most=MOST_MADE_BY_A_PLAYER)


def enter(play: Play, creature_id: str | None, **fields: Any) -> str:
    """Brings one creature in, unhurt, and returns its id."""
    creatures = play.game.creatures
    if creature_id in creatures:
        raise Conflict("The id “{creature}” is taken.", creature=creature_id)
    if len(creatures) >= MOST_CREATURES:
        raise Conflict("A table holds at most {most} creatures.", most=MOST_CREATURES)
    added = max((other.added for other in creatures.values()), default=0) + 1
    creature = Creature(id=creature_id or play.chance.new_id(creatures), hp=fields["max_hp"], added=added, **fields)
    play.put("creatures", creature.id, creature)
    play.tell(msg("{who} waits in hiding") if creature.hidden else msg("{who} arrives"), creature)
    if play.game.fight:
        slot_in(play, creature)
    return creature.id


class AddCreature(Arrival):
    """Adds a creature or a group. In a fight they slot in, and the turn stays put."""

    type: Literal["creature.add"] = "creature.add"
    name: Name
    side: Side
    max_hp: Maximum
    ac: Modifier | None = None
    tiebreak: Modifier = 0
    player: Reference | None = None
    sheet: Json | None = None

    def apply(self, play: Play) -> Json:
        if self.player is not None:
            play.player(self.player)
        numbers = self.model_dump(include={"side", "max_hp", "ac", "tiebreak", "player"})
        return self.bring_in(play, self.name, self.count, sheet=play.checked_sheet(self.sheet or {}), **numbers)


class SpawnCreature(Arrival):
    """Adds a pack's monster, by default with its average hit points. The table keeps its own copy of the numbers."""

    type: Literal["creature.spawn"] = "creature.spawn"
    entry: Reference
    name: Name | None = None
    """In place of the pack's."""
    side: Side = "foe"
    max_hp: Maximum | None = None
    ac: Modifier | None = None

    def apply(self, play: Play) -> Json:
        if self.entry not in play.rules.monsters(play.content):
            raise NotFound("No pack has a monster “{entry}”.", entry=self.entry)
        monster = current_monster(play, self.entry)
        numbers: Json = {"max_hp": monster.hp, "ac": monster.ac, "sheet": play.rules.sheet_of(monster)}
        numbers |= self.model_dump(include={"max_hp", "ac"}, exclude_none=True)
        numbers["notes"] = self.notes or monster.notes
        name = self.name or monster.own_name
        return self.bring_in(play, name, self.count or 1, side=self.side, entry=monster.id, **numbers)


class CreateHero(Intent):
    """Makes a hero for the player who sends it."""

    senders = PLAYERS
    type: Literal["hero.create"] = "hero.create"
    name: Name
    max_hp: Maximum
    ac: Modifier | None = None
    sheet: Json | None = None

    def apply(self, play: Play) -> Json:
        check_may_make_one(play)
        play.label = msg("Add {name}", name=self.name)
        numbers = {"max_hp": self.max_hp, "ac": self.ac, "sheet": play.checked_sheet(self.sheet or {})}
        return {"creature": enter(play, None, name=self.name, side="hero", player=play.actor.id, **numbers)}
