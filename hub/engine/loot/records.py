"""What a table stores of its loot.

- Every coin and thing is in one place: on a sheet, or in the stash.
- A drawn card is taken once, and a foe's experience is offered once.
"""

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import ONLY, Game, Record, Section
from tablekeep.hub.engine.messages import StoredText

Coins = dict[str, int]  # by the rulebook's ids for them


class Parcel(Record):
    """Some of one thing, off anybody's sheet."""

    name: StoredText
    count: int
    thing: Json  # all that one of them is, as its rulebook writes it
    note: StoredText = ""  # what tells it from its namesakes, such as its charges


class Stash(Record):
    coins: Coins = {}
    things: dict[str, Parcel] = {}


class Taken(Record):
    """Says of a drawn card, by its key, that it has been dealt with."""


class Foe(Record):
    name: str
    xp: int
    defeated: bool
    creature: str | None  # None once it has left the table


class Spoils(Record):
    """What the fight that is on has come to so far."""

    fighters: tuple[str, ...] = ()  # all who have been in the order, but for foes that were never seen there
    removed: tuple[Foe, ...] = ()


class Offer(Record):
    """A fight's experience, until the GM awards or dismisses it."""

    entry: int = 0  # that ended the fight
    foes: tuple[Foe, ...] = ()
    heroes: tuple[str, ...] = ()


class Counted(Record):
    """Says of a foe at the table, by its id, that its experience has been offered or awarded."""


class Customs(Record):
    milestones: bool = False


STASHES = Section("loot.stash", Stash)
TAKEN = Section("loot.taken", Taken)
SPOILS = Section("loot.spoils", Spoils)
OFFERS = Section("loot.offers", Offer)
COUNTED = Section("loot.counted", Counted)
CUSTOMS = Section("loot.customs", Customs)


def stash_of(game: Game) -> Stash:
    return STASHES.of(game).get(ONLY) or Stash()


def by_milestones(game: Game) -> bool:
    customs = CUSTOMS.of(game).get(ONLY)
    return customs is not None and customs.milestones
