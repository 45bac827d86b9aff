"""What a rulebook is asked about gear and experience. It subclasses `KeepsLoot`, and answers with one or both."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.reading import Coin, Find
from tablekeep.hub.engine.loot.records import Parcel

STASH = " stash"  # in place of a creature's id. No creature's begins with a space


class Held(NamedTuple):
    """A line of a sheet that can be given away."""

    id: str
    name: str
    many: int
    note: str = ""
    entry: str | None = None


class GearRules(ABC):
    """The topic has checked who may, and that there is enough to take. A refusal here undoes the whole move."""

    coins: Mapping[str, Coin]  # the largest first
    has_things = True
    veils = False  # whether a thing can be handed over unidentified

    def carries(self, creature: Creature) -> bool:
        """Whether its sheet has a place for gear."""
        return True

    @abstractmethod
    def purse(self, game: Game, creature: Creature) -> Mapping[str, int]: ...

    @abstractmethod
    def set_coins(self, play: Play, creature: Creature, coin: str, count: int) -> None: ...

    @abstractmethod
    def room_for(self, game: Game, creature: Creature, coin: str) -> int:
        """The most of that coin that its purse holds."""

    @abstractmethod
    def things(self, game: Game, creature: Creature) -> Iterable[Held]: ...

    @abstractmethod
    def take_out(self, play: Play, creature: Creature, held: Held, count: int) -> Parcel: ...

    @abstractmethod
    def put_in(self, play: Play, creature: Creature, parcel: Parcel) -> None: ...

    @abstractmethod
    def listed(self, play: Play, find: Find) -> Parcel | None:
        """The thing that the rulebook or a pack has by that name."""

    @abstractmethod
    def made_up(self, play: Play, find: Find) -> Parcel:
        """A thing that is no more than its words."""

    @abstractmethod
    def names(self, game: Game, content: Content) -> Iterable[str]:
        """Those that `listed` knows, to suggest."""

    def veiled(self, play: Play, parcel: Parcel, looks: str | None) -> Parcel:
        raise Conflict("This rulebook has no unidentified things.")

    def truth_of(self, game: Game, parcel: Parcel) -> str | None:
        """What an unidentified thing is, for the GM."""
        return None

    def overloaded(self, game: Game, creature: Creature) -> bool:
        return False

    def moved(self, play: Play, what: str | Parcel, count: int, source: str | None, to: str | None) -> None:  # noqa: B027
        """After a coin or a thing has moved. Each place is a creature's id, `STASH`, or None for the world."""


class Progress(TypedDict):
    xp: int
    level: int
    floor: int  # what its level began at
    next: int | None  # what the next one takes


class ExperienceRules(ABC):
    def gathered(self, game: Game) -> Sequence[tuple[str, int]] | None:
        """What waits to be shared out, by source, if the rulebook keeps its own tally. A fight then offers that."""
        return None

    def worth(self, game: Game, foe: Creature) -> int | None:
        """Without a tally of its own. None for one that does not count, and 0 if nobody has said."""
        return None

    def party(self, game: Game) -> list[Creature]:
        """Who shares it, unless the GM or a fight says otherwise."""
        status = rules_of(game).status
        return [c for c in game.creatures.values() if c.side == "hero" and not c.away and status(c) != "dead"]

    @abstractmethod
    def progress(self, game: Game, creature: Creature) -> Progress | None:
        """None if its sheet has no experience."""

    @abstractmethod
    def award(self, play: Play, sharers: Sequence[Creature], share: int) -> dict[str, int]:
        """Gives each that share, and returns what each gained by it."""

    @abstractmethod
    def set_total(self, play: Play, creature: Creature, xp: int) -> None: ...


class KeepsLoot:
    gear_rules: GearRules | None = None
    experience_rules: ExperienceRules | None = None


def gear_rules(game: Game) -> GearRules | None:
    return rules.gear_rules if isinstance(rules := rules_of(game), KeepsLoot) else None


def experience_rules(game: Game) -> ExperienceRules | None:
    return rules.experience_rules if isinstance(rules := rules_of(game), KeepsLoot) else None
