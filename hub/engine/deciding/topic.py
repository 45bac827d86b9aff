"""A topic is something that tables have beyond the fight, such as maps. A rulebook is one that only its own have.

The core calls these hooks and never asks which topic or rulebook answers.
"""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.outcome import Outcome
from tablekeep.hub.engine.game.state import Creature, Game, Section

# `Play` calls the hooks and the hooks are handed a `Play`, so this side takes it as a parameter: `Topic[Play]`.
PlayT = TypeVar("PlayT")

_WOUND_SECTIONS = {"creatures", "recent", "undo", "redo"}
_all_but_wounds = attrgetter(*Creature.model_fields.keys() - {"hp", "temp_hp"})


class Move(NamedTuple):
    """One accepted intent, for working out which parts of a view it may have changed."""

    before: Game
    after: Game
    outcome: Outcome

    def wrote(self, section: str | Section[Any]) -> list[str]:
        """The keys written in a section."""
        written = self.outcome.writes.get(section if isinstance(section, str) else section.name)
        return [*written] if written else []

    def only_wounds(self) -> bool:
        """Whether hit points are all that changed, and nobody fell or rose, as with most of an evening's intents."""
        writes = self.outcome.writes
        if not writes.keys() <= _WOUND_SECTIONS:
            return False
        for key, new in writes.get("creatures", {}).items():
            old = self.before.creatures.get(key)
            if not (old and new and old.hp and new.hp) or _all_but_wounds(old) != _all_but_wounds(new):
                return False
        return True

    def recast(self, *fields: str) -> list[str]:
        """The creatures that arrived, left, or changed in one of these fields."""
        return [
            key
            for key in self.outcome.writes.get("creatures", ())
            if (old := self.before.creatures.get(key)) is None
            or (new := self.after.creatures.get(key)) is None
            or any(getattr(old, name) != getattr(new, name) for name in fields)
        ]


class Whole(NamedTuple):
    """A member of the view that is built in one piece, whenever `stale` says so. ABSENT leaves it out.

    What `build` is annotated to return is the member's type, for the pages too.
    """

    name: str
    build: Callable[[Game, Actor], Any]
    stale: Callable[[Move], object]
    personal: bool = False  # whether a player may see it otherwise than the display does
    gm_only: bool = False  # other views lack the member, and `build` is not asked for them


class Keyed(NamedTuple):
    """A member of the view with a member for each record of a section. Only those written, and `also`, are rebuilt.

    `build` is also asked for a record that is not there, and then returns ABSENT.
    """

    name: str
    section: str | Section[Any]
    build: Callable[[Game, Actor, str], Any]
    also: Callable[[Move], Iterable[str]] = lambda move: ()
    personal: bool = False
    gm_only: bool = False  # other views lack the member, rather than have it empty


class Topic(Generic[PlayT]):
    intent_modules: ClassVar[tuple[ModuleType, ...]] = ()  # where its intents are defined
    parts: ClassVar[tuple[Whole | Keyed, ...]] = ()
    minds_wounds: ClassVar[bool] = False  # whether it must hear of `only_wounds`. If not, a hit costs it nothing

    # What screens see

    def creature_view(self, game: Game, actor: Actor, creature: Creature) -> Mapping[str, Any]:
        """More members, as a TypedDict, for a creature that the actor knows of. Mind the numbers of a foe."""
        return {}

    def creatures_touched(self, move: Move) -> Iterable[str]:
        """Creatures whose view may have changed though their own record did not."""
        return ()

    def seat_parts(self, game: Game, hero: Creature) -> Mapping[str, Any]:
        """The `SeatParts` that this topic fills."""
        return {}

    def seat_intent(self, game: Game, hero: Creature, action: int) -> Json | None:
        """What an action in those parts stands for, or None if it stands for nothing here."""
        return None

    # What happens in play. Undo and redo call none of these: they put back what the hooks did.

    def game_changed(self, play: PlayT) -> None:
        """At the end of every undoable intent, hits too, so it should look at `play.outcome.writes` first."""

    def creature_changed(self, play: PlayT, before: Creature | None, after: Creature | None) -> None:
        """After that, for each creature that the intent brought in, wrote or removed."""

    def holder_changed(self, play: PlayT, before: Creature, after: Creature) -> None:
        """A player has taken a creature or let it go, which is no undoable change."""

    def round_began(self, play: PlayT) -> None:
        """Before the round's first turn is given, round 1 too. A rulebook may deal the slots anew here."""

    def turn_began(self, play: PlayT, creature: Creature) -> None: ...

    def turn_ended(self, play: PlayT, creature: Creature) -> None: ...

    def fight_ended(self, play: PlayT) -> None: ...

    def entries_renewed(self, play: PlayT) -> None:
        """After `pack.refresh` has replaced the table's copies of pack entries."""
