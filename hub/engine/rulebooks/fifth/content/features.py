"""What a class, species, background or feat gives: proficiencies, choices, rules and activities."""

from typing import Literal

from tablekeep.hub.engine.game.fields import Id, Input, Name
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import ArmourCategory
from tablekeep.hub.engine.rulebooks.fifth.content.terms import (
    Ability,
    ByLevel,
    Count,
    Described,
    Few,
    Level,
    Many,
    Rest,
    Score,
    Size,
    Small,
    SpellLevel,
    at_level,
)
from tablekeep.hub.engine.rules.activity import Activities
from tablekeep.hub.engine.rules.formula import DiceFormula, Formula
from tablekeep.hub.engine.rules.rule import Rules


class Uses(Input):
    """A limited use or a pool of points. Activities spend it as `feature.` and its feature's id."""

    count: Formula = "1"
    rest: Rest = "long"
    short_from: Level | None = None
    """From this level a short rest is enough."""
    short_regain: Count = 0
    """So many come back on a short rest, where that is not enough for all."""
    unlimited_from: Level | None = None


class GrantedSpell(Input):
    """`prepared` is always prepared and not counted; `listed` only joins the list that may be chosen from."""

    spell: Id
    level: Level = 1
    """The level from which it is had."""
    how: Literal["prepared", "listed", "at_will", "daily", "daily_slot", "ritual"] = "prepared"
    """`at_will` and `daily` (once a long rest) take no slot; `daily_slot` is once a long rest and takes one."""
    ability: Ability | None = None
    """Left out, the class's."""
    cast_at: SpellLevel | None = None
    """The level that it is cast at when it takes no slot. Left out, its own."""
    free: Uses | None = None
    """Castings that take no slot, beside what `how` allows."""


class Requirement(Input):
    level: Level | None = None
    """Of a feat, the character's. Of an option, that in the class which offers it."""
    abilities: dict[Ability, Score] = {}
    any_ability: dict[Ability, Score] = {}
    """One of these scores is enough."""
    feature: Id | None = None
    """Another feature or chosen option, as `pact-of-the-blade`."""
    spell: Id | None = None


class Choice(Input):
    """Something to pick. Its id is the key under which a character stores the picks.

    `ability` raises each picked score by 1; `improvement` is two points of ability scores or a feat;
    `expertise` is among skills already had, and any tool in `among`; `option` is among `options`, and `feat` among
    those and the feats of a `category`; `weapon` is a weapon to master; `casting` is the ability for its feature's
    spells.
    """

    id: Id
    name: Name
    kind: Literal[
        "skill", "expertise", "tool", "skill_or_tool", "language", "ability", "improvement", "spell", "option", "feat",
        "weapon", "casting",
    ]  # fmt: skip
    count: Count = 1
    more: ByLevel[Count] = {}
    """The whole count from these levels on."""
    among: Many[Id] = []
    """The ids to pick from. None listed means any."""
    options: Few["Feature"] = []
    category: Id | None = None
    """For `feat`. Left out, any."""
    changes: Literal["level", "rest"] | None = None
    """Its player may swap one pick at each new level, or any at any time."""
    spell_list: Id | None = None
    """For `spell`: the class whose list it is from. Left out, any."""
    spell_lists: Few[Id] = []
    """For `spell`: more classes whose lists it may be from."""
    school: Id | None = None
    """For `spell`."""
    spell_level: SpellLevel | None = None
    """For `spell`: exactly this level. Left out, cantrips and any level that the character has slots for."""
    ritual: bool = False
    """For `spell`: only rituals."""
    how: Literal["prepared", "at_will", "daily", "ritual", "spellbook"] = "prepared"
    """For `spell`: as for a granted spell. `ritual` can be cast only as one, and `spellbook` only joins the book."""
    free: Uses | None = None
    """For `spell`: as for a granted spell."""
    ability: Ability | None = None
    """For `spell`: what it is cast with. Left out, the class's."""

    def count_at(self, level: int) -> int:
        later = at_level(self.more, level)
        return self.count if later is None else later


class Feature(Described):
    """Had from `level` on. An option that two choices offer under one id can be taken only once."""

    level: Level = 1
    requires: Requirement | None = None
    category: Id | None = None
    """Of a feat, as `origin` or `fighting-style`."""
    repeatable: bool = False
    """A feat or an option that another choice may take again, with picks of its own."""
    feats: Few[Id] = []
    """Feats that come with it."""
    size: Size | None = None
    """In place of the species' size."""
    abilities: dict[Ability, Small] = {}
    ability_cap: Score | None = None
    """The scores that this feature raises may pass 20, up to this."""
    skills: Few[Id] = []
    expertise: Few[Id] = []
    saves: Few[Ability] = []
    armour: Few[ArmourCategory] = []
    weapons: Few[Id] = []
    """`simple`, `martial`, or a weapon's id."""
    tools: Few[Id] = []
    languages: Few[Id] = []
    rules: Rules = []
    activities: Activities = []
    """A tap on the feature does the `use` activity that has the chosen option, or else the first."""
    uses: Uses | None = None
    dice: DiceFormula | None = None
    """Shown beside its name. Its activities have it as the fact `dice`."""
    dc: Formula | None = None
    """Of the saves against it."""
    attack: Formula | None = None
    """Of its attack rolls. Left out, its user's spell attack."""
    spells: Few[GrantedSpell] = []
    spell_lists: Few[Id] = []
    """Classes whose spells, but for cantrips, join its own class's list."""
    choices: Few[Choice] = []
