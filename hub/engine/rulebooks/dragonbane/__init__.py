"""Dragonbane: a d20 at or under the skill, pushed rolls, armour against damage, and ten cards for initiative."""

from collections.abc import Iterable, Mapping, Sequence

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Move
from tablekeep.hub.engine.entries.monsters import Monster, Role
from tablekeep.hub.engine.fight import order
from tablekeep.hub.engine.fight.effects import set_condition
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Status
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import ONLY, Creature, Effect, Game, Slot
from tablekeep.hub.engine.loot.rules import KeepsLoot
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.random_tables.journey import JOURNEY, journey_of
from tablekeep.hub.engine.rulebooks.base import Rulebook
from tablekeep.hub.engine.rulebooks.dragonbane import (
    adjustments,
    cards,
    conversion,
    death,
    rolls,
    upkeep,
    views,
    wounds,
)
from tablekeep.hub.engine.rulebooks.dragonbane.content import AGES, BEASTS, CONDITION_RULES, CORE_RULES, SKILLS, Beast
from tablekeep.hub.engine.rulebooks.dragonbane.intents import (
    advancement,
    battle,
    characters,
    checks,
    dying,
    gear,
    initiative,
    powers,
    rests,
)
from tablekeep.hub.engine.rulebooks.dragonbane.loot import DragonbaneGear
from tablekeep.hub.engine.rulebooks.dragonbane.numbers import KEPT, Copies, condition_rules, numbers_of
from tablekeep.hub.engine.rulebooks.dragonbane.records import (
    CHECK_STATE,
    PLAY_STATE,
    ROUND,
    Round,
    change_check_state,
    change_round,
    check_state,
    round_of,
)
from tablekeep.hub.engine.rulebooks.dragonbane.seat import DragonbaneSeat
from tablekeep.hub.engine.rulebooks.dragonbane.sharing import CARDS
from tablekeep.hub.engine.rulebooks.dragonbane.sheet import OF_A_PAPER_SHEET, PLAYERS_OWN, Sheet
from tablekeep.hub.engine.rulebooks.dragonbane.sheet_view import DragonbaneSheet, sheet_view, why
from tablekeep.hub.engine.rules.ledger import Reason
from tablekeep.hub.engine.timekeeping.rules import KeepsTime, LightSource, TimeRules

_LIGHTS = {"torch": 10, "lantern": 10, "candle": 4}  # metres. Each burns for a shift
_TIME = TimeRules(
    round_seconds=10,
    unit="m",
    lights={name: LightSource(name=name, radius=radius, minutes=360) for name, radius in _LIGHTS.items()},
)


class Dragonbane(Rulebook, KeepsTime, KeepsLoot):
    intent_modules = (advancement, battle, characters, checks, dying, gear, initiative, powers, rests)
    name = "dragonbane"
    title = msg("Dragonbane")
    armour_name = msg("Armour")
    sheet = Sheet
    seat = DragonbaneSeat
    gear_rules = DragonbaneGear()
    bestiary = BEASTS
    by_number = False
    arms_threats = True
    cell_size = (2, "m")
    player_edits = PLAYERS_OWN | OF_A_PAPER_SHEET
    parts = views.PARTS
    always_kept = (CORE_RULES, AGES, CONDITION_RULES, SKILLS)

    def reminders(self, game: Game) -> Mapping[str, str]:
        return {name: term("reminder", each.note or "") for name, each in condition_rules(Copies(game)).items()}

    def time_rules(self, game: Game) -> TimeRules:
        return _TIME

    # Sheets

    def sheet_of(self, monster: Monster) -> Json:
        return conversion.sheet_of(monster).model_dump()

    def weight_of(self, monster: Monster) -> tuple[Role, int]:
        return conversion.weight_of(monster) if isinstance(monster, Beast) else super().weight_of(monster)

    def sheet_view(self, game: Game, creature: Creature) -> DragonbaneSheet:
        return sheet_view(numbers_of(game, creature))

    def why(self, game: Game, creature: Creature) -> dict[str, list[Reason]]:
        return why(numbers_of(game, creature), creature)

    def game_changed(self, play: Play) -> None:
        if JOURNEY.name in play.outcome.writes and journey_of(play.game).shift != journey_of(play.before).shift:
            adjustments.end_all(play)

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        if after is None:
            if before:
                play.put(PLAY_STATE, before.id, None)
                checks = check_state(play.game, before)
                if not (checks.marks or checks.rubbed_out):  # a hero's are kept, in case the removal is undone
                    play.put(CHECK_STATE, before.id, None)
            return
        if before is None or after.sheet is not before.sheet or after.conditions is not before.conditions:
            upkeep.keep_entries(play, numbers_of(play.game, after).sheet)
            if before is None:
                play.put(CHECK_STATE, after.id, None)
                upkeep.arrive(play, after)
                return
            upkeep.follow_sheet(play, numbers_of(play.before, before), after)
        if after.hp and after.vitals:
            play.change(after, vitals={})
        if (before.hp and not after.hp) or (after.away and not before.away):
            rolls.lapse(play, after)
        if wounds.status_of(before) == "dying" != wounds.status_of(after):
            rolls.lapse_those_for(play, after)
        if play.game.fight:
            self._follow_in_fight(play, before, after)

    def entries_renewed(self, play: Play) -> None:
        for creature in play.before.creatures.values():
            upkeep.keep_entries(play, numbers_of(play.game, creature).sheet)
            upkeep.follow_sheet(play, numbers_of(play.before, creature), creature)

    # Wounds

    def wounded(self, creature: Creature, blow: Effect) -> Creature:
        if wounds.status_of(creature) == "dead":
            return creature
        if blow.kind != "hit":
            healed = super().wounded(creature, blow)
            return healed.model_copy(update={"vitals": {}}) if healed.hp and healed.vitals else healed
        damage = (blow.amount or 0) - blow.details.get("stopped", 0)
        vitals = wounds.vitals_after(creature, max(0, damage - creature.temp_hp))
        return (
            super().wounded(creature, blow.model_copy(update={"amount": damage})).model_copy(update={"vitals": vitals})
        )

    def after_blow(self, play: Play, before: Creature, blow: Effect) -> None:
        after = play.game.creatures[before.id]
        if blow.kind == "heal" and wounds.status_of(before) == "dead":
            raise Conflict(
                "{name} is dead. Only the GM’s correction brings anyone back.", name=play.actor.name_of(before)
            )
        if before.hp and wounds.status_of(after) == "dying" and "prone" not in after.conditions:
            set_condition(play, after, "prone", on=True)
        elif after.vitals.get("failures") != before.vitals.get("failures") and wounds.status_of(after) == "dying":
            play.tell(msg("{who} fails a death roll by the wound"), after)

    def status(self, creature: Creature) -> Status:
        return wounds.status_of(creature)

    # Cards

    def open_fight(self, play: Play, fighters: Sequence[Creature]) -> None:
        rolls.lapse_all(play)
        play.change_fight(slots=(Slot(id="deck", creatures=tuple(creature.id for creature in fighters)),))
        play.put(ROUND, ONLY, Round(keeping=tuple(c.id for c in fighters if c.initiative in CARDS)))

    def join_order(self, play: Play, creature: Creature) -> None:
        cards.deal_in(play, creature)

    def round_began(self, play: Play) -> None:
        death.roll_for_turned_cards(play)
        adjustments.end_all(play, lambda each: each.last_round is not None and each.last_round < play.fight.round)
        cards.deal(play)

    def turn_began(self, play: Play, creature: Creature) -> None:
        adjustments.end_all(play, lambda each: each.until_turn_of == creature.id)

    def turn_ended(self, play: Play, creature: Creature) -> None:
        death.roll_if_owed(play, creature)

    def fight_ended(self, play: Play) -> None:
        play.put(ROUND, ONLY, None)
        adjustments.end_all(play)
        rolls.lapse_all(play)
        for creature in play.game.creatures.values():
            if check_state(play.game, creature).choosing:
                change_check_state(play, creature, choosing=None)

    def _follow_in_fight(self, play: Play, before: Creature, after: Creature) -> None:
        if before.hp and wounds.status_of(after) == "dying" and after.id in play.fight.acting:
            change_round(play, fell_acting=(*round_of(play.game).fell_acting, after.id))
        held = [cards.card_of(slot) for slot in play.fight.slots if after.id in slot.creatures]
        if held and after.initiative != held[0] and after.initiative != before.initiative:  # the GM typed a card
            if after.initiative is None or after.initiative not in CARDS:
                raise Conflict("An initiative card is a number from 1 to 10.")
            cards.take(play, after, after.initiative)
        elif after.id in round_of(play.game).fallen and not after.away and order.takes_turns(play.game, after):
            cards.deal_in(play, after)

    # Screens

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> views.InPlay:
        return views.in_play(game, actor, creature)

    def creatures_touched(self, move: Move) -> Iterable[str]:
        if move.wrote(JOURNEY) or any(move.wrote(kind.kept) for kind in KEPT):
            return move.after.creatures
        touched, written = [*move.wrote(CHECK_STATE), *move.wrote(PLAY_STATE)], move.wrote("creatures")
        touched += [
            key for key, state in PLAY_STATE.of(move.after).items() if state.roll and state.roll.target in written
        ]
        if move.wrote("fights") or move.wrote(ROUND) or move.recast("hidden", "away"):
            touched += [creature.id for creature in rolls.holders(move.after)]
            for state in (round_of(move.before), round_of(move.after)):
                touched += [*state.second_cards, *state.death_rolled]
        return touched
