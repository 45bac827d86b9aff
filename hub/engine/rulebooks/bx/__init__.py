"""B/X: the hub keeps the dungeon's time, light and weight, and the referee says what the party did."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Move
from tablekeep.hub.engine.entries.monsters import Monster, Role
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Status
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import ONLY, Creature, Effect, Game
from tablekeep.hub.engine.loot.rules import KeepsLoot
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.base import Rulebook
from tablekeep.hub.engine.rulebooks.bx import (
    actions,
    carrying,
    characters,
    chase,
    combat,
    conditions,
    delve,
    doors,
    encounters,
    experience,
    initiative,
    light,
    magic,
    module,
    morale,
    other_monsters,
    sheet_sync,
    sheet_view,
    skills,
    views,
)
from tablekeep.hub.engine.rulebooks.bx.content import MONSTERS, BestiaryMonster, Supplies
from tablekeep.hub.engine.rulebooks.bx.loot import BxExperience, BxGear
from tablekeep.hub.engine.rulebooks.bx.module import corrections, loading, showing
from tablekeep.hub.engine.rulebooks.bx.numbers import numbers_of
from tablekeep.hub.engine.rulebooks.bx.records import BATTLES, DELVES, OPTIONS, delve_of
from tablekeep.hub.engine.rulebooks.bx.seat import BxSeat
from tablekeep.hub.engine.rulebooks.bx.shapes import CharacterSheet, MonsterSheet, Stressed
from tablekeep.hub.engine.rulebooks.bx.sheet import Sheet
from tablekeep.hub.engine.rules.ledger import Reason
from tablekeep.hub.engine.timekeeping.rules import KeepsTime, TimeRules

_IN_THE_OPEN, _DELVING = TimeRules(round_seconds=10), TimeRules(round_seconds=10, offered=False)


class Bx(Rulebook, KeepsTime, KeepsLoot):
    intent_modules = (
        combat,
        carrying,
        characters,
        chase,
        delve,
        doors,
        encounters,
        experience,
        light,
        magic,
        corrections,
        loading,
        showing,
        morale,
        skills,
    )
    name = "bx"
    title = "B/X"
    sheet = Sheet
    seat = BxSeat
    gear_rules, experience_rules = BxGear(), BxExperience()
    bestiary = MONSTERS
    by_number = False
    arms_threats = True
    player_edits = frozenset({"armor", "shield", "weapons", "memorised", "load", "laden", *Supplies.model_fields})
    parts = (*views.PARTS, *module.PARTS)
    conditions: ClassVar[dict[str, str]] = {
        "asleep": msg("You are helpless until someone wakes you."),
        "blind": msg("You cannot see, and so cannot attack."),
        "charmed": msg("You take whoever charmed you for a friend."),
        "exhausted": msg("Attacks, damage and armour class suffer until you have had a long sit."),
        "invisible": msg("Nobody sees you until you attack or cast."),
        "paralysed": msg("You cannot move or speak."),
        "poisoned": msg("Ask the referee how long you have."),
        "weary": msg("Attacks and damage suffer until the party rests for a turn."),
    }

    def sheet_of(self, monster: Monster) -> Json:
        return other_monsters.sheet_of(monster).model_dump(mode="json")

    def weight_of(self, monster: Monster) -> tuple[Role, int]:
        return other_monsters.weight_of(monster) if isinstance(monster, BestiaryMonster) else super().weight_of(monster)

    def sheet_view(self, game: Game, creature: Creature) -> CharacterSheet | MonsterSheet:
        return sheet_view.sheet_view(numbers_of(game, creature))

    def why(self, game: Game, creature: Creature) -> dict[str, list[Reason]]:
        return {**super().why(game, creature), **sheet_view.why(numbers_of(game, creature))}

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> Stressed:
        return {"stress": creature.stress or None} if creature.side == "hero" else {}

    def creatures_touched(self, move: Move) -> Iterable[str]:
        renewed = any(section.startswith("kept.bx.") for section in move.outcome.writes)
        return move.after.creatures if renewed or move.wrote(OPTIONS) else ()

    def time_rules(self, game: Game) -> TimeRules:
        return _DELVING if delve_of(game) else _IN_THE_OPEN

    def status(self, creature: Creature) -> Status:
        return "up" if creature.hp else "dead"

    def after_blow(self, play: Play, before: Creature, blow: Effect) -> None:
        after = play.game.creatures[before.id]
        if blow.kind == "heal" and not before.hp:
            raise Conflict(
                "{name} is dead. The GM can undo the blow or correct hit points.", name=play.actor.name_of(before)
            )
        if blow.kind == "hit" and blow.amount:
            actions.disturb(play, after)
            if after.hp:
                conditions.end_on(play, after, "damaged")
        if before.hp and not after.hp:
            morale.after_a_death(play, after)

    def game_changed(self, play: Play) -> None:
        if DELVES.name in play.outcome.writes:
            conditions.end_spells_that_ran_out(play)

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        if before and after is None:
            experience.count_the_departed(play, before)
        if after:
            conditions.end_broken_spells(play, after)
        sheet_sync.follow(play, before, after and play.game.creatures[after.id])

    def entries_renewed(self, play: Play) -> None:
        for creature in play.game.creatures.values():
            sheet_sync.derive(play, creature)

    def open_fight(self, play: Play, fighters: Sequence[Creature]) -> None:
        initiative.deal(play, fighters, {})

    def join_order(self, play: Play, creature: Creature) -> None:
        initiative.join(play, creature)

    def round_began(self, play: Play) -> None:
        initiative.begin_round(play)

    def turn_began(self, play: Play, creature: Creature) -> None:
        actions.come_due(play, creature)

    def turn_ended(self, play: Play, creature: Creature) -> None:
        actions.lapse(play, creature)

    def fight_ended(self, play: Play) -> None:
        play.put(BATTLES, ONLY, None)
        experience.tally(play, filter(experience.is_defeated, play.game.creatures.values()))
