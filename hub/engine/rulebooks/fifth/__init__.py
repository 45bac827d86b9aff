"""Fifth edition, by SRD 5.1. `content` is what packs hold, `sheet` derives the numbers, and `combat` plays them."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Move, Whole
from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.entries.monsters import Monster, Role
from tablekeep.hub.engine.fight import order
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Status
from tablekeep.hub.engine.game.state import Creature, Effect, Game, Section
from tablekeep.hub.engine.loot.rules import KeepsLoot
from tablekeep.hub.engine.rulebooks.base import Rulebook
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.waiting import WAITING, waiting_part
from tablekeep.hub.engine.rulebooks.fifth.characters.intents import advancing, bringing, corrections, gear, making
from tablekeep.hub.engine.rulebooks.fifth.characters.renewing import renew
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import SheetView
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import PlainSheet
from tablekeep.hub.engine.rulebooks.fifth.combat import (
    attacks,
    card_views,
    checks,
    d20,
    features,
    health,
    magic,
    rests,
    standing,
    turns,
    views,
    wounds,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import ending_line
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, CUSTOMS, STANDINGS
from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS, MONSTERS, SKILLS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.forms import following
from tablekeep.hub.engine.rulebooks.fifth.forms import intents as shaping
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import comparable
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import follow_player, seated_behind_summoner
from tablekeep.hub.engine.rulebooks.fifth.forms.views import WithForms, with_forms
from tablekeep.hub.engine.rulebooks.fifth.items import intents as item_intents
from tablekeep.hub.engine.rulebooks.fifth.items import using
from tablekeep.hub.engine.rulebooks.fifth.loot import FifthExperience, FifthGear
from tablekeep.hub.engine.rulebooks.fifth.seat import FifthSeat
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.ledger import Reason

# The highest challenge of each weight. A tier spans the levels 1 to 4, 5 to 10, 11 to 16 and 17 to 20.
_WEIGHTS: tuple[tuple[float, Role, int], ...] = (
    (0.125, "minion", 1),
    (0.25, "support", 1),
    (0.5, "skirmisher", 1),
    (1, "brute", 1),
    (2, "elite", 1),
    (3, "brute", 2),
    (5, "elite", 2),
    (8, "solo", 2),
    (14, "solo", 3),
    (30, "solo", 4),
)


def _stale(move: Move, section: Section[Any]) -> object:
    return move.wrote(section) or (section.of(move.after) and move.recast("hidden", "away", "player", "side"))


class Fifth(Rulebook, KeepsLoot):
    intent_modules = (
        item_intents,
        using,
        advancing,
        bringing,
        corrections,
        gear,
        making,
        attacks,
        checks,
        features,
        health,
        magic,
        rests,
        turns,
        shaping,
    )
    name = "fifth"
    title = "Fifth edition"
    sheet = PlainSheet
    seat = FifthSeat
    gear_rules, experience_rules = FifthGear(), FifthExperience()
    minds_wounds = False
    bestiary = MONSTERS
    always_kept: ClassVar[tuple[Kind[Any], ...]] = (CONDITIONS, SKILLS)
    parts = (
        Whole("attacks", card_views.cards_part, lambda move: _stale(move, CARDS), personal=True),
        Whole("calls", card_views.calls_part, lambda move: _stale(move, CALLS), personal=True),
        Whole("waiting_characters", waiting_part, lambda move: move.wrote(WAITING), personal=True),
        Whole("own_rolls", views.own_rolls, lambda move: move.wrote(CUSTOMS)),
    )

    def reminders(self, game: Game) -> Mapping[str, str]:
        return {name: rule.text for name, rule in CONDITIONS.kept.of(game).items()}

    def sheet_of(self, monster: Monster) -> Json:
        return {} if isinstance(monster, MONSTERS.model) else {"initiative_bonus": monster.initiative}

    def weight_of(self, monster: Monster) -> tuple[Role, int]:
        if isinstance(monster, FifthMonster) and (monster.challenge or monster.hp < 10):
            return next((role, tier) for most, role, tier in _WEIGHTS if monster.challenge <= most)
        return super().weight_of(monster)

    def sheet_view(self, game: Game, creature: Creature) -> SheetView:
        return views.sheet_view(game, creature)

    def why(self, game: Game, creature: Creature) -> dict[str, list[Reason]]:
        return views.why_of(numbers_of(game, creature))

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> WithForms:
        return with_forms(game, actor, creature)

    def creatures_touched(self, move: Move) -> Iterable[str]:
        if any(section.startswith("kept.fifth.") for section in move.outcome.writes):
            return move.after.creatures
        return move.wrote(STANDINGS)

    def wounded(self, creature: Creature, blow: Effect) -> Creature:
        return wounds.wounded(creature, blow)

    def after_blow(self, play: Play, before: Creature, blow: Effect) -> None:
        wounds.after_blow(play, before, blow)

    def hit_points_gained(self, before: Creature, after: Creature) -> int:
        return super().hit_points_gained(*comparable(before, after))

    def status(self, creature: Creature) -> Status:
        return standing.status_of(creature)

    def condition_ended(self, game: Game, creature: Creature, name: str) -> str:
        return ending_line(game, creature, name)

    def initiative_roll(self, game: Game, creature: Creature) -> str:
        return d20.initiative(game, creature)

    def join_order(self, play: Play, creature: Creature) -> None:
        turns.keep_its_rules(play, creature)  # a newcomer rolls before `creature_changed` has seen it
        if not seated_behind_summoner(play, creature):
            order.slot_by_number(play, creature)
        turns.seat_lair(play, creature)

    def game_changed(self, play: Play) -> None:
        following.game_changed(play)

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        following.creature_changed(play, before, after)

    def holder_changed(self, play: Play, before: Creature, after: Creature) -> None:
        follow_player(play, before, after)

    def round_began(self, play: Play) -> None:
        turns.round_began(play)

    def turn_began(self, play: Play, creature: Creature) -> None:
        turns.turn_began(play, creature)

    def turn_ended(self, play: Play, creature: Creature) -> None:
        turns.turn_ended(play, creature)

    def fight_ended(self, play: Play) -> None:
        turns.fight_ended(play)

    def entries_renewed(self, play: Play) -> None:
        for creature in play.game.creatures.values():
            turns.keep_its_rules(play, creature)
            renew(play, creature)
        for creature_id in play.game.creatures:
            standing.settle(play, creature_id)
