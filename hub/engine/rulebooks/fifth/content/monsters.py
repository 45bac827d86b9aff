"""A fifth-edition monster. Bonuses are totals, as a stat block prints them."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.fields import Id, Input, Modifier, Name
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    ABILITIES,
    Ability,
    ByLevel,
    Count,
    DamageType,
    Described,
    Description,
    Dice,
    Difficulty,
    Feet,
    Few,
    Level,
    Rest,
    Score,
    Size,
    Small,
    SpellLevel,
    modifier,
)
from tablekeep.hub.engine.rules.activity import Activities, Effect, Line
from tablekeep.hub.engine.rules.formula import Formula
from tablekeep.hub.engine.rules.rule import Rules

_XP_FROM_ONE = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
)  # fmt: skip
XP_BY_CHALLENGE: dict[float, int] = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100, **dict(enumerate(_XP_FROM_ONE, 1))}
ACTION_LISTS = ("actions", "traits", "bonus_actions", "reactions", "legendary", "lair_actions")


class Inflicts(Input):
    """A condition that something causes. With no ending given, it lasts until removed or concentration ends."""

    condition: Id
    until: Literal["source_start", "source_end", "target_start", "target_end"] | None = None
    """The start or end of the next turn of whoever caused it, or of the target."""
    rounds: Annotated[int, Field(ge=1, le=999)] | None = None
    save_ends: bool = False
    """The target repeats the save at the end of each of its turns."""
    escape_dc: Difficulty | None = None
    broken_by: Literal["damage", "acting"] | None = None
    """It ends when its bearer takes damage, or attacks or casts."""
    when: Formula | None = None
    """As `target.size <= large`."""


class Damage(Input):
    dice: Dice
    type: DamageType | None = None


class Save(Input):
    """On an action with an attack bonus, a rider that is rolled after a hit. Otherwise the action itself."""

    ability: Ability
    dc: Difficulty
    damage: Few[Damage] = []
    half: bool = False
    """A success takes half of this damage. Otherwise it takes none."""
    conditions: Few[Inflicts] = []
    """Caused by a failure."""


class Limit(Input):
    """How often an action can be used: by a recharge roll, or so many times between rests."""

    recharge: Annotated[int, Field(ge=2, le=6)] | None = None
    """It comes back on a d6 of this or more."""
    uses: Annotated[int, Field(ge=1, le=99)] = 1
    rest: Rest | Literal["turn"] = "long"
    """`long` is "per day". With `turn` it comes back as its user's turn starts."""
    pool: Id | None = None
    """Actions that name one pool share their uses, as a dragon's two breaths do."""


class Action(Described):
    """An action, bonus action, reaction, legendary action, lair action or trait."""

    attack: Small | None = None
    """The attack bonus."""
    reach: Literal["melee", "ranged", "either"] | None = None
    spell: bool = False
    """A spell attack, not a weapon attack."""
    damage: Few[Damage] = []
    """Dealt by a hit, all parts together. Damage that a save can avoid is under `save`."""
    conditions: Few[Inflicts] = []
    """Caused by a hit, with no save."""
    save: Save | None = None
    drains: Literal["always", "failure"] | None = None
    """The target's maximum falls by the damage, or by its necrotic part, until a long rest."""
    effects: Annotated[list[Effect], Field(max_length=10)] = []
    """Whatever else it does to a target, as in a spell's activity."""
    casts: Few[Id] = []
    """It casts one of these, which are among the monster's spells, at the action's own cost."""
    cast_at: SpellLevel | None = None
    """Left out, as the monster otherwise casts it."""
    area: bool = False
    """It may catch several creatures."""
    limit: Limit | None = None
    cost: Annotated[int, Field(ge=1, le=9)] = 1
    """In legendary actions."""
    rules: Rules = []
    """They always hold for the monster."""
    activities: Activities = []
    """What a trigger sets off."""
    by_hand: Line = ""
    """What is left for the table to apply. Its card says so."""


class Strike(Input):
    action: Id
    count: Annotated[int, Field(ge=1, le=20)] = 1
    dice: Dice | None = None
    """Rolled in place of the count."""


class Defence(Input):
    """A resistance, immunity or vulnerability that holds only sometimes."""

    kind: Literal["resist", "immune", "vulnerable"]
    types: Few[DamageType] = []
    """None listed means any type."""
    against: Literal["nonmagical", "spells", "other"] = "nonmagical"
    """`other` is never applied by the hub, only shown."""
    unless: Literal["silvered", "adamantine"] | None = None
    text: Line = ""


class KnownSpell(Input):
    spell: Id
    level: SpellLevel = 0
    """Without a slot it is cast at this level, if that is above its own."""
    per_day: Count | None = None
    at_will: bool = False
    """With neither this nor `per_day`, a spell of level 1 or more takes a slot, or an action that `casts` it."""


class MonsterCasting(Input):
    ability: Ability | None = None
    dc: Difficulty | None = None
    attack: Small | None = None
    level: Level | None = None
    """Its caster level, which a cantrip's damage follows."""
    slots: ByLevel[Count] = {}
    """By spell level: {"1": 4, "2": 3}."""
    spells: Few[KnownSpell] = []


class FifthMonster(Monster):
    initiative: Modifier = Field(default=None)  # type: ignore[assignment]  # always filled in, below
    """Added to its initiative roll. Left out, its Dexterity modifier."""
    description: Description = ""
    size: Size = "medium"
    type: Line = ""
    hit_dice: Dice | None = None
    speed: dict[Literal["walk", "fly", "swim", "climb", "burrow"], Feet] = {}
    senses: dict[Literal["darkvision", "blindsight", "tremorsense", "truesight"], Feet] = {}
    passive_perception: Count | None = None
    languages: Line = ""
    gear: Line = ""
    abilities: dict[Ability, Score] = Field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    """All six scores. One left out is 10."""
    saves: dict[Ability, Small] = {}
    """Only those that differ from the ability's modifier."""
    skills: Annotated[dict[Id, Small], Field(max_length=60)] = {}
    resist: Few[DamageType] = []
    immune: Few[DamageType] = []
    vulnerable: Few[DamageType] = []
    defences: Few[Defence] = []
    condition_immunities: Few[Id] = []
    challenge: Annotated[float, Field(ge=0, le=30)] = 0
    xp: Annotated[int, Field(ge=0, le=999_999)] | None = None
    """Left out, it follows from the challenge."""
    magic_resistance: bool = False
    """Advantage on saves against spells."""
    magic_weapons: bool = False
    evasion: bool = False
    guards: Few[Id] = []
    """Advantage on saves against these conditions and damage types."""
    undead_fortitude: bool = False
    """Unless the blow is radiant or critical, a Constitution save of 5 + the damage leaves it at 1 hit point."""
    regeneration: Count = 0
    """Hit points regained at the start of its turn."""
    traits: Few[Action] = []
    actions: Few[Action] = []
    multiattack: Few[Few[Strike]] = []
    """Routines to choose one of, each a list of its actions."""
    bonus_actions: Few[Action] = []
    reactions: Few[Action] = []
    legendary: Few[Action] = []
    legendary_actions: Count = 3
    """How many it may spend a round, if it has any."""
    legendary_resistance: Count = 0
    """Uses a day."""
    lair: bool = False
    """It can have a lair row, at initiative 20."""
    lair_actions: Few[Action] = []
    casting: MonsterCasting | None = None
    group: Name | None = None
    """What its forms have in common, as "Werewolf"."""

    @property
    def experience(self) -> int:
        return XP_BY_CHALLENGE[self.challenge] if self.xp is None else self.xp

    @property
    def every_action(self) -> list[Action]:
        """Their ids all differ."""
        return [action for section in ACTION_LISTS for action in getattr(self, section)]

    @field_validator("abilities")
    @classmethod
    def _all_six(cls, given: dict[Ability, int]) -> dict[Ability, int]:
        return {ability: given.get(ability, 10) for ability in ABILITIES}

    @field_validator("challenge")
    @classmethod
    def _a_real_challenge(cls, challenge: float) -> float:
        if challenge not in XP_BY_CHALLENGE:
            raise ValueError(msg("must be 0, 0.125, 0.25, 0.5 or a whole number up to 30"))
        return challenge

    @model_validator(mode="after")
    def _quick_as_its_dexterity(self) -> Self:
        if "initiative" not in self.model_fields_set:
            vars(self)["initiative"] = modifier(self.abilities["dex"])  # the model is frozen
        return self

    @model_validator(mode="after")
    def _actions_are_found(self) -> Self:
        ids = Counter(action.id for action in self.every_action)
        for repeated, count in ids.most_common(1):
            if count > 1:
                raise ValueError(
                    msg("{count} of its actions and traits have the id “{repeated}”", count=count, repeated=repeated)
                )
        for strike in (strike for routine in self.multiattack for strike in routine):
            if strike.action not in ids:
                raise ValueError(
                    msg("its multiattack names “{action}”, which is not one of its actions", action=strike.action)
                )
        return self
