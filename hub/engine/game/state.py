"""The game as it is stored: raw inputs only, in small immutable records.

Invariants, which tests/engine/test_properties.py checks after every intent:
- 0 <= hp <= max_hp, and temporary hit points and stress are never negative.
- A creature in the fight's slots exists and is neither away nor delayed. Where order goes by number, it has one.
- The active slot is one of the slots. With no fight, nobody is delayed or ready.
- A whisper's creature exists, and a creature's player is at the table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tablekeep.hub.engine.game.edits import Edit
from tablekeep.hub.engine.game.fields import Json, Side
from tablekeep.hub.engine.messages import StoredJson, StoredText

ONLY = "only"  # the key in a section that holds at most one record


class Record(BaseModel):
    # Built on first use, since a hub uses few of its models.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Condition(Record):
    turns: int | None


class Creature(Record):
    id: str
    name: str
    side: Side
    hp: int
    max_hp: int
    added: int
    temp_hp: int = 0
    stress: int = 0
    ac: int | None = None
    initiative: int | None = None
    tiebreak: int = 0
    group: str | None = None  # creatures of one group share an initiative roll
    conditions: dict[str, Condition] = {}
    delayed: bool = False
    ready: str | None = None
    hidden: bool = False
    until_seen: bool = False  # hidden only until its token stands clear of the fog
    met: bool = False  # the players have fought it, so its name and its past are no secret
    numbered: tuple[Literal["name", "alias"], ...] = ()  # the names whose number the hub gives
    away: bool = False
    alias: str | None = None
    notes: str = ""
    player: str | None = None
    entry: str | None = None  # the pack entry it was made from
    sheet: Json = {}  # the rulebook's, checked against its model on the way in
    vitals: Json = {}  # what the rulebook's `wounded` keeps beside hit points, such as death saves

    @property
    def in_sight(self) -> bool:
        return not (self.hidden or self.away)

    @property
    def of_the_party(self) -> bool:
        return self.side == "hero" or (self.side == "ally" and self.player is not None)

    @property
    def public_name(self) -> str:
        return self.alias or self.name


class Slot(Record):
    """One turn of a round: a creature's, a side's, one of a monster's several cards, or a lair's."""

    id: str
    creatures: tuple[str, ...]
    label: StoredText | None = None  # by default its first creature's name
    initiative: int | None = None  # by default its first creature's
    spent: bool = False  # passed over this round
    owner: str | None = None  # of a slot with no creatures: whom it comes, goes and hides with


class Fight(Record):
    round: int = 1
    slots: tuple[Slot, ...] = ()
    active: str | None = None
    interrupted: tuple[str, ...] = ()  # slots whose turn had begun when someone cut in
    # Slots below the active one are still to act and those above have, but for these, which a move has left so.
    owed: tuple[str, ...] = ()
    served: tuple[str, ...] = ()
    done: tuple[str, ...] = ()  # creatures of the active slot that have ended their own part of its turn

    @property
    def position(self) -> int | None:
        return next((index for index, slot in enumerate(self.slots) if slot.id == self.active), None)

    @property
    def acting(self) -> tuple[str, ...]:
        return next((slot.creatures for slot in self.slots if slot.id == self.active), ())

    def to_come(self, start: int | None = None) -> list[Slot]:
        """The slots that are still to act this round, in turn. The active one is not among them."""
        if start is None:
            start = 0 if self.position is None else self.position + 1
        waiting = [
            slot
            for index, slot in enumerate(self.slots)
            if slot.id in self.owed or (index >= start and slot.id not in self.served)
        ]
        return sorted(waiting, key=lambda slot: slot.id not in self.interrupted)

    @property
    def order(self) -> list[str]:
        return [creature for slot in self.slots for creature in slot.creatures]


def family_name(rulebook: str) -> str:
    """A later edition is named as `fifth-2024` is, and shares the first one's intents, lists and pages."""
    return rulebook.partition("-")[0]


class Settings(Record):
    name: str
    rulebook: str
    code: str
    player_faces: bool = False

    @property
    def family(self) -> str:
        return family_name(self.rulebook)


class Player(Record):
    name: str
    asks_for: str | None = None  # the player whose seat this phone wants back
    gone: bool = False
    heir: str | None = None  # who took the seat over
    co_gm: bool = False
    term: str = ""  # differs each time that they are named co-GM, and their keys for the console with it
    refused: bool = False  # the GM said no to their last request for a seat


class Whisper(Record):
    creature: str
    text: str
    at: float
    read: bool = False


class Change(Record):
    amount: int
    source: StoredText


class LastRoll(Record):
    n: int
    label: StoredText
    expr: str
    total: int


class Recent(Record):
    """What last happened to a creature, for its phone and token. Undo does not rewind it."""

    change: Change | None = None
    roll: LastRoll | None = None
    press: int | None = None  # the entry its token may still take back


class Effect(Record):
    """Something done to one creature that can be worked out again if an earlier one is taken back."""

    kind: Literal["hit", "heal", "temp_hp", "stress", "condition.add", "condition.remove", "turn_end"]
    creature: str
    amount: int | None = None
    name: str | None = None  # the condition, or the type of damage
    critical: bool = False
    details: Json = Field(default_factory=dict)  # the rulebook's own


class Told(Record):
    """A public log line without its creature's name, which may have changed by the time it is needed again."""

    about: str | None
    text: StoredText


class Step(Record):
    """One change to the game, as undo sees it."""

    entry: int
    label: StoredText
    by: str
    by_name: StoredText
    at: float
    edits: list[Edit]
    effects: tuple[Effect, ...] = ()
    replayable: bool = True
    told: Told | None = None


class Line(Record):
    text: StoredText
    about: str | None = None
    entry: int | None = None  # set where the GM can take the change back from this line
    twin: bool | None = None
    undoes: int | None = None
    redoes: int | None = None
    card: StoredJson | None = None  # what pages draw in place of the text, by its `kind`
    told: int = 0  # the entry that told it, on a public line about a creature


class Die(Record):
    sides: int
    face: int
    kept: bool


Moment = Literal["critical", "fumble", "dragon", "demon"]


class Roll(Record):
    n: int  # its place among all of the table's rolls, so never shown to players
    expr: str
    total: int
    dice: tuple[Die, ...]
    physical: bool
    by: StoredText
    label: StoredText
    about: str | None
    secret: bool
    player: str | None  # who sees it though it is secret
    outcome: StoredText | None = None
    moment: Moment | None = None
    shares: dict[str, int] = {}  # each label's part of the total
    scores: tuple[int, ...] = ()  # what each die counts as, where that is not its face
    typed: bool = False  # its label is a person's own words, which pages do not translate
    told: int = 0  # the entry that rolled it, on a creature's roll


class Struck(Record):
    """A creature was hidden or disguised, so what was told of it before this entry is the GM's alone."""

    before: int


def record_from(section: str, stored: Any) -> BaseModel:
    if section not in SECTIONS:
        raise ValueError(f"there is no section “{section[:40]}”")
    return SECTIONS[section].model_validate(stored, strict=False)


def _as_records(sections: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {name: {key: record_from(name, r) for key, r in records.items()} for name, records in sections.items()}


@dataclass(frozen=True)
class Game:
    """Sections of records, then feeds. A new game shares every section and record that did not change."""

    settings: dict[str, Settings] = field(default_factory=dict)
    creatures: dict[str, Creature] = field(default_factory=dict)
    fights: dict[str, Fight] = field(default_factory=dict)
    whispers: dict[str, Whisper] = field(default_factory=dict)
    players: dict[str, Player] = field(default_factory=dict)
    recent: dict[str, Recent] = field(default_factory=dict)
    undo: dict[str, Step] = field(default_factory=dict)
    redo: dict[str, Step] = field(default_factory=dict)
    declared: Annotated[dict[str, dict[str, Any]], AfterValidator(_as_records)] = field(default_factory=dict)

    gm_log: tuple[Line, ...] = ()
    public_log: tuple[Line, ...] = ()
    gm_rolls: tuple[Roll, ...] = ()
    public_rolls: tuple[Roll, ...] = ()
    secret_rolls: dict[str, tuple[Roll, ...]] = field(default_factory=dict)
    entry: int = 0

    def but(self, **changes: Any) -> "Game":
        """As dataclasses.replace, which is slow enough to show in the time that a hit takes."""
        game = object.__new__(Game)
        game.__dict__.update(self.__dict__, **changes)
        return game

    def records(self, section: str) -> dict[str, Any]:
        """Any section by its name."""
        found: dict[str, Any] = self.__dict__[section] if section in CORE_SECTIONS else self.declared.get(section, {})
        return found

    @property
    def table(self) -> Settings:
        return self.settings[ONLY]

    @property
    def fight(self) -> Fight | None:
        return self.fights.get(ONLY)


SECTIONS: dict[str, type[BaseModel]] = {
    "settings": Settings,
    "creatures": Creature,
    "fights": Fight,
    "whispers": Whisper,
    "players": Player,
    "recent": Recent,
    "undo": Step,
    "redo": Step,
}
CORE_SECTIONS = frozenset(SECTIONS)
UNDOABLE_SECTIONS = {"settings", "creatures", "fights", "whispers"}

Kept = TypeVar("Kept", bound=BaseModel)


class Section(Generic[Kept]):
    """A topic's own records. Declaring one is all it takes for them to be stored, undone and exported.

    Only an undoable intent may write to an undoable section.
    """

    def __init__(self, name: str, model: type[Kept], *, undoable: bool = True) -> None:
        if name in SECTIONS:
            raise ValueError(f"two sections are named {name}")
        self.name = name
        SECTIONS[name] = model
        if undoable:
            UNDOABLE_SECTIONS.add(name)

    def of(self, game: Game) -> Mapping[str, Kept]:
        return game.declared.get(self.name, {})


STRUCK = Section("struck", Struck)  # by creature, and it outlives the creature


def name_of(section: "str | Section[Any]") -> str:
    return section if isinstance(section, str) else section.name
