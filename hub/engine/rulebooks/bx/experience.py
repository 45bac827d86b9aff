"""Experience: gathered from monsters and treasure as the party goes, until `xp.award` shares it out."""

from collections.abc import Iterable
from typing import Literal

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx.hit_dice import monster_xp
from tablekeep.hub.engine.rulebooks.bx.numbers import numbers_of
from tablekeep.hub.engine.rulebooks.bx.party import living
from tablekeep.hub.engine.rulebooks.bx.records import change_tally, tables_of, tally_of
from tablekeep.hub.engine.rulebooks.bx.sheet_sync import derive, numbers_in

FLED, SURRENDERED = "fled", "surrendered"
MOST_XP = 99_999_999


def is_defeated(foe: Creature) -> bool:
    return not foe.hp or FLED in foe.conditions or SURRENDERED in foe.conditions


def treasure_xp(game: Game) -> int:
    coppers = tally_of(game).coppers
    return coppers // tables_of(game).weight.coppers["gp"] if coppers > 0 else 0


def add_to_tally(play: Play, monsters: int = 0, coppers: int = 0, counted: Iterable[str] = ()) -> None:
    earned = tally_of(play.game)
    worth = max(0, max(0, earned.coppers) + coppers)  # a stored tally may be below nothing
    change_tally(play, monsters=earned.monsters + monsters, coppers=worth, counted=(*earned.counted, *counted))


def tally(play: Play, foes: Iterable[Creature]) -> None:
    """Each foe counts once, however it leaves, unless the party never knew of it."""
    counted = tally_of(play.game).counted
    worth = {
        foe.id: monster_xp(tables_of(play.game).fighting, stats)
        for foe in foes
        if foe.side == "foe"
        and (foe.met or not foe.hidden)
        and foe.id not in counted
        and (stats := numbers_of(play.game, foe).sheet.monster)
    }
    add_to_tally(play, monsters=sum(worth.values()), counted=worth)
    if worth:
        play.tell_gm(msg("Monsters overcome: {count} XP", count=sum(worth.values())))


def count_the_departed(play: Play, creature: Creature) -> None:
    """A defeated foe that is cleared from the tracker still counts, and its id is free for another."""
    if is_defeated(creature):
        tally(play, [creature])
    earned = tally_of(play.game)
    carried = {key: finds for key, finds in earned.carried.items() if key != creature.id}
    change_tally(play, counted=tuple(key for key in earned.counted if key != creature.id), carried=carried)


class Advance(CreatureIntent):
    """Goes up a level that the character has the experience for, rolling its hit die."""

    senders = PHONES
    type: Literal["character.advance"] = "character.advance"

    def apply(self, play: Play) -> None:
        hero = living(play, self.creature)
        numbers = numbers_in(play, hero)
        level, name = numbers.level + 1, play.actor.name_of(hero)
        if numbers.character_class is None or (needed := numbers.xp_for(level)) is None:
            raise Conflict("{name} has no higher level to reach.", name=name)
        if numbers.sheet.xp < needed:
            raise Conflict("{name} needs {needed} XP for level {level}.", name=name, needed=needed, level=level)
        rolls = numbers.hit_rolls
        if level <= numbers.tables.fighting.last_hit_die:
            rolls = [*rolls, play.roll(f"1d{numbers.character_class.hit_die}", msg("Hit points"), hero).total]
        derive(play, play.change_sheet(hero, level=level, hit_rolls=rolls))
        play.source = msg("a new level")
        play.tell(msg("{who} reaches level {level}", level=level), hero)
