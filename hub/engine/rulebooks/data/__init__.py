"""Rulebooks made of data. Every such table has the rulebook `data`, and its own copy of one file.

book.py, checking.py, index.py      the file: its shape, its faults, its parts by id
sheet.py, numbers.py, changes.py    a creature: what is stored, what the ledger makes of it, how it changes
rolling.py, effects.py              rolls and activities
wounds.py, turns.py                 the coded ways that a file picks from
playing.py, making.py, clocks.py    the intents
views.py, seat.py                   what pages and tokens are told
"""

import weakref
from collections.abc import Mapping
from contextlib import suppress

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.topic import Keyed, Move, Whole
from tablekeep.hub.engine.dice.notation import parse
from tablekeep.hub.engine.dice.odds import average
from tablekeep.hub.engine.entries.monsters import Fielding, Monster
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import MOST_POINTS, Json, Status
from tablekeep.hub.engine.game.refusals import Malformed
from tablekeep.hub.engine.game.state import ONLY, Creature, Effect, Game
from tablekeep.hub.engine.loot.rules import KeepsLoot
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.base import Rulebook
from tablekeep.hub.engine.rulebooks.data import clocks, making, playing, turns, views, wounds
from tablekeep.hub.engine.rulebooks.data.bestiary import MONSTERS, DataMonster
from tablekeep.hub.engine.rulebooks.data.book import BLANK
from tablekeep.hub.engine.rulebooks.data.effects import set_off
from tablekeep.hub.engine.rulebooks.data.index import MAX_HP
from tablekeep.hub.engine.rulebooks.data.loot import gear_of
from tablekeep.hub.engine.rulebooks.data.numbers import Rules
from tablekeep.hub.engine.rulebooks.data.records import CLOCKS, COPY, LEAD, PREPARED
from tablekeep.hub.engine.rulebooks.data.seat import DataSeat
from tablekeep.hub.engine.rulebooks.data.sheet import Carried, check_what_is_new, sheet_model
from tablekeep.hub.engine.rulebooks.data.tables import holder_of
from tablekeep.hub.engine.rules.formula import fill, value_of
from tablekeep.hub.engine.timekeeping.rules import KeepsTime, TimeRules
from tablekeep.hub.engine.views.shapes import ReasonView

_AT_TABLES: dict[int, "DataRulebook"] = {}  # by the id of each table's copy, for as long as that lives


class DataRulebook(Rulebook, KeepsTime, KeepsLoot):
    name = "data"
    seat = DataSeat
    bestiary = MONSTERS
    intent_modules = (playing, making, clocks)
    parts = (
        Whole("rulebook", views.layout, lambda move: move.wrote(COPY)),
        Keyed("clocks", CLOCKS, views.clock_view),
    )

    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules = rules or Rules(BLANK)
        book = rules.book
        self.title = msg("Your own game") if book is BLANK else book.word(book.title)
        self.sheet = sheet_model(rules)
        self.gear_rules = gear_of(rules)
        self.by_number = book.turns.order == "number"
        self.armour_name = rules.labels[book.wounds.armour] if book.wounds.armour else msg("Armour")
        self.cell_size = (5, "ft") if book.unit == "ft" else (2, "m")
        self.player_edits = frozenset({*rules.entered, *rules.tracks, *rules.notes, MAX_HP})
        self._reminders = {each.name: book.word(each.text) for each in book.conditions}
        lights: Json = {"lights": {light.name.lower(): light for light in book.lights}} if book.lights else {}
        self._time = TimeRules(round_seconds=book.round_seconds, unit=book.unit, **lights)

    def at(self, game: Game) -> "DataRulebook":
        if (copy := COPY.of(game).get(ONLY)) is None:
            return self
        if id(copy) not in _AT_TABLES:
            _AT_TABLES[id(copy)] = DataRulebook(Rules(copy.book))
            weakref.finalize(copy, _AT_TABLES.pop, id(copy))
        return _AT_TABLES[id(copy)]

    def reminders(self, game: Game) -> Mapping[str, str]:
        return self._reminders

    def time_rules(self, game: Game) -> TimeRules:
        return self._time

    # Sheets

    def scaled(self, hp: int, damage: str) -> tuple[int, str]:
        scale, facts = self.rules.book.threats, {"hp": hp, "damage": average(damage)}
        points = max(1, min(MOST_POINTS, value_of(scale.hit_points, facts)))
        with suppress(Malformed):  # a formula may give a die with no sides, and a plan must still be shown
            parse(dice := fill(scale.damage or damage, facts))
            return points, dice if scale.damage else damage
        return points, damage

    def sheet_of(self, monster: Monster) -> Json:
        """A pack's armour class stands as it is, or becomes 1 point of armour for every 2 above 11."""
        sheet, taken = self.sheet().model_dump(mode="json"), self.rules.book.wounds
        if taken.soaks and taken.armour in self.rules.entered and monster.ac is not None:
            sheet[taken.armour] = max(0, (monster.ac - 11) // 2)
        weapons = next((slots.id for slots in self.rules.book.slots if slots.roll), None)
        if weapons and isinstance(monster, Fielding) and monster.attack:
            weapon = Carried(label=monster.attack.name, slots=weapons, size=0, dice=monster.attack.damage)
            sheet["items"] = {"attack": weapon.model_dump()}
        if isinstance(monster, DataMonster):
            sheet |= monster.on_sheet(self.rules, weapons)
        return sheet | {"settled": {MAX_HP: None, "ac": monster.ac if taken.soaks else None}}

    def sheet_view(self, game: Game, creature: Creature) -> Json:
        return views.sheet_view(self.rules.of(creature))

    def why(self, game: Game, creature: Creature) -> dict[str, list[ReasonView]]:
        return self.rules.of(creature).ledger.shown()

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> views.CreatureMarks:
        marks: views.CreatureMarks = {"armour_name": self.armour_name}
        if self.rules.takes_levels(creature):
            numbers = self.rules.of(creature)
            marks["harm"] = [[numbers[level], numbers.most[level]] for level in self.rules.book.wounds.levels]
        if creature.side == "hero" and not creature.stress:  # the rulebook has its own tracks
            marks["stress"] = None
        return marks

    def creatures_touched(self, move: Move) -> list[str]:
        return [*move.after.creatures] if move.wrote(COPY) else []

    def creature_changed(self, play: Play, before: Creature | None, after: Creature | None) -> None:
        if after is None:
            play.put(PREPARED, before.id if before else "", None)
            return
        holder, so_far = holder_of(play, after.id), play.game
        renewed = COPY.name in play.outcome.writes
        if not renewed and (before is None or before.sheet is not after.sheet):
            check_what_is_new(before.sheet if before else {}, after.sheet, self.rules)
        holder.settle()
        if before and not renewed:
            set_off(holder, "becomes", before=self.rules.of(before).facts)
            holder.settle()
        if play.game.creatures != so_far.creatures:
            play.replayable = False

    # Wounds

    def wounded(self, creature: Creature, blow: Effect) -> Creature:
        return wounds.with_overflow(self.rules, creature, super().wounded(creature, blow), blow)

    def after_blow(self, play: Play, before: Creature, blow: Effect) -> None:
        holder, into = holder_of(play, before.id), self.rules.book.wounds.into or ""
        if over := wounds.left_over(before, blow):
            if self.rules.book.wounds.way == "overflow":
                play.replayable = False
                old, new, label = self.rules.of(before)[into], holder.numbers[into], self.rules.labels[into]
                if new != old:
                    holder.tell(msg("{who}: {label} {old} → {new}", label=label, old=old, new=new))
            if self.status(holder.creature) != "dead":
                set_off(holder, "overflow", {"damage": over})
        elif blow.kind == "hit" and before.hp and not holder.creature.hp:
            set_off(holder, "emptied", {"damage": before.hp})
        if blow.kind == "hit" and blow.amount:
            set_off(holder, "wounded", {"damage": blow.amount})

    def status(self, creature: Creature) -> Status:
        return wounds.status_of(self.rules, creature)

    # The order

    def initiative_roll(self, game: Game, creature: Creature) -> str:
        ledger = self.rules.of(creature).ledger
        return ledger.dice_for("initiative", fill(self.rules.book.turns.dice or "1d20", ledger.facts))

    def join_order(self, play: Play, creature: Creature) -> None:
        if self.by_number:
            super().join_order(play, creature)
        else:
            turns.join(play, self.rules, creature)

    def round_began(self, play: Play) -> None:
        if self.rules.book.turns.order == "sides":
            turns.begin_round(play, self.rules)

    def turn_began(self, play: Play, creature: Creature) -> None:
        set_off(holder_of(play, creature.id), "turn_start")

    def turn_ended(self, play: Play, creature: Creature) -> None:
        set_off(holder_of(play, creature.id), "turn_end")

    def fight_ended(self, play: Play) -> None:
        play.put(LEAD, ONLY, None)
        for key in play.before.fight.order if play.before.fight else ():
            set_off(holder_of(play, key), "fight_end")
