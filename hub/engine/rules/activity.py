"""An activity is something to do, or something that happens by itself: its cost, its targets and its effects.

The shape is every rulebook's. Which triggers, pools and kinds of effect there are is each rulebook's own, and its
`Vocabulary` checks them.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tablekeep.hub.engine.game.fields import Id, Input, Name, Reference
from tablekeep.hub.engine.rules.formula import DiceFormula, Facts, Formula, holds, value_of
from tablekeep.hub.engine.rules.rule import Rules

USE = "use"  # the trigger of what somebody chooses to do

Line = Annotated[str, StringConstraints(max_length=240)]
Distance = Annotated[int, Field(ge=0, le=99_999)]
Outcome = Literal["lands", "always", "hit", "miss", "success"]


class Cost(Input):
    time: Id | None = None
    """The part of a turn that it takes, as `action`, `bonus` or `reaction`."""
    spends: Annotated[dict[Reference, Formula], Field(max_length=10)] = {}
    """How much it takes from each pool."""

    def price(self, facts: Facts) -> dict[str, int]:
        return {pool: amount for pool, formula in self.spends.items() if (amount := value_of(formula, facts)) > 0}


class Area(Input):
    shape: Literal["sphere", "cube", "cone", "line", "cylinder"]
    size: Distance


class Targets(Input):
    who: Literal["self", "friend", "foe"] = "self"
    """Whom screens offer first. With `self` there is nobody to choose."""
    count: Formula | None = "1"
    """The most that it reaches. With an area, or with null, there is no limit."""
    area: Area | None = None
    when: Formula | None = None
    """It has no effect on a target of whom this is not true."""

    def most(self, facts: Facts) -> int | None:
        return None if self.area or self.count is None else max(1, value_of(self.count, facts))


class Save(Input):
    """A roll that each target makes against the activity."""

    ability: Id
    or_ability: Id | None = None
    """A target that is better at this one rolls it in place of the first."""
    dc: Formula = "dc"
    when: Formula | None = None
    """A target of whom this is not true gets no save."""


class Duration(Input):
    """With nothing given, it lasts until it is removed, or as long as what caused it."""

    rounds: Formula | None = None
    until: Literal["source_start", "source_end", "target_start", "target_end"] | None = None
    """The start or end of the next turn of whoever caused it, or of the target."""
    ends_on: Annotated[list[Id], Field(max_length=10)] = []
    """Triggers that end it, as `damaged` or `long_rest`."""
    save_ends: bool = False
    """The target repeats the save at the end of each of its turns."""
    escape_dc: Formula | None = None
    with_source: bool = False
    """It ends when whoever caused it cannot act."""
    outlasts_rests: bool = False


class Effect(Input):
    do: Id
    """Its kind, as `damage`, `heal` or `condition`."""
    value: DiceFormula | None = None
    name: Reference | None = None
    """What it is done to or with: a type of damage, a condition, a pool."""
    on: Outcome = "lands"
    """`lands` needs the attack to hit and the save to fail, where there is one. `hit` ignores the save."""
    half: bool = False
    """A successful save still takes half."""
    to: Literal["target", "user"] = "target"
    when: Formula | None = None
    form: Formula | None = None
    """Which of the packs' creatures its user may pick, for an effect that takes a shape or summons."""
    text: Line = ""
    duration: Duration = Field(default_factory=Duration)
    rules: Rules = []
    """What a condition brings while it lasts, beside those of the rulebook's condition of that name."""
    activities: Annotated[list["Activity"], Field(max_length=10)] = []


class Activity(Input):
    trigger: Id = USE
    """Anything but `use` happens by itself, as `turn_start` or `hit`."""
    when: Formula | None = None
    optional: bool = False
    """A trigger only offers it."""
    once: bool = False
    """The passing source that brings it ends when it happens."""
    options: Annotated[list[Name], Field(max_length=30)] = []
    """Its user picks one, which formulas know as `option`."""
    cost: Cost = Field(default_factory=Cost)
    range: Distance | None = None
    targets: Targets = Field(default_factory=Targets)
    attack: Literal["melee", "ranged"] | None = None
    repeats: Formula = "1"
    """How many rays, darts or blows it has. They go round the targets."""
    save: Save | None = None
    die: DiceFormula | None = None
    """Rolled first for each target. Formulas know the result as `face`."""
    rules: Rules = []
    """They hold for its user, for this activity alone."""
    effects: Annotated[list[Effect], Field(max_length=30)] = []
    by_hand: Line = ""
    """What is left for the table to apply. Its card says so."""

    def effects_for(self, facts: Facts) -> Iterator[Effect]:
        if holds(self.targets.when, facts):
            yield from (effect for effect in self.effects if holds(effect.when, facts))


Activities = Annotated[list[Activity], Field(max_length=10)]
