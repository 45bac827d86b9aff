"""The shape of a rulebook's file. `checking.py` finds its other faults, and docs/rulebooks.md is the manual."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from tablekeep.hub.engine.game.explanations import written_as
from tablekeep.hub.engine.game.fields import Input, Maximum, Modifier, Name, Notes, Points, printable
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rules.activity import Activity, Effect
from tablekeep.hub.engine.rules.formula import DiceFormula, Formula
from tablekeep.hub.engine.rules.rule import Rules
from tablekeep.hub.engine.timekeeping.rules import LightSource, Unit

FORMAT, VERSION = "tablekeep-rulebook", 1

BookId = Annotated[str, written_as(msg("at most 40 small letters, digits and hyphens"), r"^[a-z0-9][a-z0-9-]{0,39}$")]
Word = Annotated[
    str, written_as(msg("a small letter, then at most 23 more, digits or underscores"), r"^[a-z][a-z0-9_]{0,23}$")
]
Words = Annotated[list[Word], Field(max_length=120)]
Help = Annotated[str, StringConstraints(max_length=300), AfterValidator(printable)]
Choices = Annotated[list[Name], Field(max_length=30)]
Effects = Annotated[list[Effect], Field(max_length=20)]
Size = Annotated[int, Field(ge=0, le=99)]
By = Literal["holder", "gm", "rules"]


class Named(Input):
    id: Word
    """What formulas, intents and stored sheets call it."""
    label: Name
    text: Help = ""
    """A line of help."""


class Stat(Named):
    """A number on a sheet."""

    default: Modifier = 0
    formula: Formula | None = None
    """With this, it is worked out and not entered."""
    least: Modifier = -999
    most: Modifier = 999
    wears: bool = False
    """It can be lowered and restored, so it has a present value and a maximum."""
    roll: Word | None = None
    """The roll that tapping it makes."""
    card: bool = False
    """Shown on the hero's card and the TV."""


class Track(Named):
    """Boxes that are marked, such as stress, or a pool that is spent, such as mana."""

    size: Formula
    starts: Literal["empty", "full"] = "empty"
    card: bool = False


class Slots(Named):
    """A list of items with room for so many."""

    size: Formula | None = None
    """Left out, there is no limit."""
    roll: Word | None = None
    """The roll that an item with `dice` makes."""
    card: bool = False


class Note(Named):
    """A line of text on a sheet, or one of a few choices."""

    choices: Choices = []
    default: Help = ""


class Item(Named):
    slots: Word
    size: Size = 1
    dice: DiceFormula | None = None
    uses: Size | None = None
    rules: Rules = []
    """They hold while it is carried and in use."""


class Condition(Input):
    name: Annotated[Name, AfterValidator(lambda name: name.lower())]
    """As it follows “is”: `deprived`."""
    text: Help = ""
    status: Literal["down", "stable", "dying", "dead"] | None = None
    """What its bearer counts as."""
    rules: Rules = []


class Option(Named):
    """Something that is settled before a roll. Formulas know it by its id: as true or false, or as the choice."""

    choices: Choices = []
    default: Name | None = None
    """Of the choices; left out, the first."""
    when: Formula | None = None
    """It is offered only while this is true."""
    spends: Annotated[dict[Word, Formula], Field(max_length=5)] = {}
    rules: Rules = []


class Outcome(Named):
    when: Formula | None = None
    """The first outcome of which this is true is the roll's."""
    moment: Literal["critical", "fumble"] | None = None
    effects: Effects = []


class Roll(Named):
    kind: Literal["under", "over", "pool", "plain"]
    """Dice against the rating; dice plus the rating against a difficulty; as many dice as the rating; or just dice."""
    dice: DiceFormula
    """For a pool, one of its dice."""
    rating: Formula = "rating"
    """By default the number that is rolled."""
    difficulty: Modifier | None = None
    """What the total must reach, unless whoever rolls gives another."""
    counts: Annotated[int, Field(ge=1, le=1000)] | None = None
    """A pool's total is how many dice show this or more. Left out, it is the highest die."""
    zero: DiceFormula | None = None
    """What a pool with no dice rolls."""
    aimed: bool = False
    """Its effects reach the targets that are picked for it, and not the roller."""
    by: By = "holder"
    """Who makes it: a creature's holder, the GM for no creature, or only other rules."""
    options: Annotated[list[Option], Field(max_length=10)] = []
    outcomes: Annotated[list[Outcome], Field(max_length=30)] = []
    effects: Effects = []
    """They follow every outcome."""


class Action(Activity, Named):
    """One of the rulebook's activities."""


class HitPoints(Input):
    label: Name = Field(default_factory=lambda: msg("Hit points"))
    default: Maximum = 6
    formula: Formula | None = None
    """A hero's maximum, unless one is entered."""


class Wounds(Input):
    way: Literal["hit_points", "overflow", "levels"] = "hit_points"
    """Hit points stop at 0; what is left over lowers the number `into`; or a hero's hits are written in `levels`."""
    armour: Word | None = None
    """The number that screens show as armour."""
    soaks: bool = True
    """Whether armour is taken off every hit."""
    into: Word | None = None
    levels: Annotated[list[Word], Field(max_length=6)] = []
    """Slots, from the lightest harm to the worst."""


class Threats(Input):
    """Brings the board's threats to this game's scale. The formulas know a threat's `hp` and its average `damage`."""

    hit_points: Formula = "hp"
    damage: DiceFormula | None = None


class Turns(Input):
    order: Literal["number", "sides", "spotlight", "none"] = "number"
    dice: DiceFormula | None = None
    """Initiative: a creature's, by default 1d20, or a side's in each round. Without it the party goes first."""
    save: Word | None = None
    """By sides, the number that each hero must succeed with to act in round 1."""


class Loot(Input):
    """What can be given away or put in the party's stash."""

    coins: Words | None = None
    """Numbers and tracks, the largest first. Left out, those that are named as money is."""
    slots: Words | None = None
    """Those that hold gear. Left out, all that have a size or items of the rulebook's, but for levels of harm."""
    bound: Words | None = None
    """Items that stay with their bearer. Left out, those that the rules both give and take."""


class Group(Input):
    title: Name
    parts: Words


class Step(Input):
    title: Name
    text: Help = ""
    asks: Words = []
    """Numbers, notes and `max_hp`."""
    dice: DiceFormula | None = None
    """Rolled for each of its numbers."""
    points: Points | None = None
    """What its numbers must add up to."""
    most: Modifier | None = None
    """The highest that one of them may start at."""


class Book(Input):
    format: Literal["tablekeep-rulebook"]
    version: Literal[1]
    id: BookId
    """As `POST /api/tables` takes it."""
    title: Name
    credit: Notes = ""
    """The attribution that its licence asks for."""
    numbers: Annotated[list[Stat], Field(max_length=80)] = []
    tracks: Annotated[list[Track], Field(max_length=20)] = []
    slots: Annotated[list[Slots], Field(max_length=12)] = []
    notes: Annotated[list[Note], Field(max_length=20)] = []
    items: Annotated[list[Item], Field(max_length=200)] = []
    conditions: Annotated[list[Condition], Field(max_length=40)] = []
    rolls: Annotated[list[Roll], Field(max_length=30)] = []
    activities: Annotated[list[Action], Field(max_length=80)] = []
    rules: Rules = []
    """Those that hold for every creature."""
    hit_points: HitPoints = Field(default_factory=HitPoints)
    wounds: Wounds = Field(default_factory=Wounds)
    turns: Turns = Field(default_factory=Turns)
    threats: Threats = Field(default_factory=Threats)
    loot: Loot = Field(default_factory=Loot)
    clocks: Annotated[list[Annotated[int, Field(ge=2, le=24)]], Field(max_length=6)] = []
    """The sizes of progress clock that the console offers."""
    sheet: Annotated[list[Group], Field(max_length=20)] = []
    """Whatever it leaves out follows under a heading of its kind."""
    builder: Annotated[list[Step], Field(max_length=12)] = []
    """Left out, one step asks for everything."""
    lights: Annotated[list[LightSource], Field(max_length=20)] = []
    """Left out, a torch, a lantern and a candle."""
    round_seconds: Annotated[int, Field(ge=1, le=3600)] = 6
    unit: Unit = "ft"

    def word(self, text: str) -> str:
        """One of its own texts, which a language may have a term for."""
        return text and term(self.id, text)


BLANK = Book(format="tablekeep-rulebook", version=1, id="own", title="Your own game")
