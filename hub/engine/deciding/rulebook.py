"""The questions that the core asks of a rulebook. It never asks which rulebook it is."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

from pydantic import BaseModel

from tablekeep.hub.engine.deciding.topic import PlayT, Topic
from tablekeep.hub.engine.entries.content import Content, Kind
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster, Role, weight_by_hit_points
from tablekeep.hub.engine.game.fields import Json, Status
from tablekeep.hub.engine.game.state import Creature, Effect, Game
from tablekeep.hub.engine.messages import msg


class RulebookHooks(Topic[PlayT], ABC):
    minds_wounds = True

    name: ClassVar[str]  # as `POST /api/tables` takes it
    title: str  # as people say it
    sheet: type[BaseModel]
    conditions: ClassVar[dict[str, str]] = {}  # the usual ones, each with a one-line reminder
    bestiary: ClassVar[Kind[Any] | None] = None  # its own kind of Monster
    # A table copies these as it is made. Doing so for its first creature would give a hidden one away.
    always_kept: ClassVar[tuple[Kind[Any], ...]] = ()
    by_number: bool = True  # each creature acts on its own initiative, and so can delay or be dragged
    armour_name: str = msg("Armour class")  # what a creature's `ac` stands for
    cell_size: tuple[int, str] = (5, "ft")
    arms_threats: ClassVar[bool] = False  # a board's threat attacks from its sheet, and not with a d20 from its card
    player_edits: frozenset[str] = frozenset()  # the members of a sheet that its player may set

    def at(self, game: Game) -> "RulebookHooks[PlayT]":
        """The rulebook as this table has it. One that is made of data differs from table to table."""
        return self

    def monsters(self, content: Content) -> Mapping[str, Monster]:
        """Its own, then those that any rulebook can use."""
        kinds = (self.bestiary, MONSTERS) if self.bestiary else (MONSTERS,)
        return ChainMap(*(cast(dict[str, Monster], content.entries(kind)) for kind in kinds))

    def weight_of(self, monster: Monster) -> tuple[Role, int]:
        """The role and tier that a pack's monster counts as in an encounter's budget."""
        return weight_by_hit_points(monster.hp)

    def scaled(self, hp: int, damage: str) -> tuple[int, str]:
        """The hit points and damage of one of the board's threats, where its own numbers are of another size."""
        return hp, damage

    def reminders(self, game: Game) -> Mapping[str, str]:
        """The conditions that screens offer."""
        return self.conditions

    def condition_ended(self, game: Game, creature: Creature, name: str) -> str | None:
        """Its own log line for that, if "is no longer" will not do. `{who}` is the creature."""
        return None

    # Sheets

    @abstractmethod
    def sheet_of(self, monster: Monster) -> Json:
        """The monster may be from outside its own bestiary: a plain one, or a `Fielding`."""

    def sheet_view(self, game: Game, creature: Creature) -> Mapping[str, Any]:
        """The sheet with its derived numbers. Only the GM gets a foe's."""
        return creature.sheet

    def why(self, game: Game, creature: Creature) -> Mapping[str, Any]:
        """For each of its numbers, the labelled parts that add up to it."""
        return {} if creature.ac is None else {"ac": [{"label": msg("as entered"), "value": creature.ac}]}

    # Wounds

    def wounded(self, creature: Creature, blow: Effect) -> Creature:
        """The creature after a hit, a heal or a grant of temporary hit points.

        Pure, and it changes only `hp`, `temp_hp`, `max_hp` and `vitals`, so that it can be worked out again.
        """
        amount, hp, temp_hp = blow.amount or 0, creature.hp, creature.temp_hp
        if blow.kind == "hit":
            soaked = min(temp_hp, amount)
            hp, temp_hp = max(0, hp - (amount - soaked)), temp_hp - soaked
        elif blow.kind == "heal":
            hp = min(creature.max_hp, hp + amount)
        else:
            temp_hp = max(temp_hp, amount)  # they do not stack
        return creature.model_copy(update={"hp": hp, "temp_hp": temp_hp})

    def after_blow(self, play: PlayT, before: Creature, blow: Effect) -> None:
        """What else follows from a blow, once it has landed and been told."""

    def hit_points_gained(self, before: Creature, after: Creature) -> int:
        """The change that its phone and token show."""
        return after.hp + after.temp_hp - before.hp - before.temp_hp or after.hp - before.hp

    def status(self, creature: Creature) -> Status:
        return "up" if creature.hp else "down"

    # The order

    def initiative_roll(self, game: Game, creature: Creature) -> str:
        return "1d20"

    def open_fight(self, play: PlayT, fighters: Sequence[Creature]) -> None:
        """Fills the slots of a fight that has none yet. `round_began` follows."""
        for creature in fighters:
            self.join_order(play, creature)

    @abstractmethod
    def join_order(self, play: PlayT, creature: Creature) -> None:
        """Gives a creature its slot or slots. The turn stays put."""
