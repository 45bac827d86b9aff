"""What is written on a sheet: raw inputs only. Every member is optional, so a bandit needs no attributes."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tablekeep.hub.engine.game.fields import Id, Input, Modifier, Name, Notes, Phrase, Reference
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.dragonbane.content import Attacks, Ferocity, Ids, ItemStats, Score, Small
from tablekeep.hub.engine.rulebooks.dragonbane.terms import WEAPONS_AT_HAND, Attribute
from tablekeep.hub.engine.rulebooks.dragonbane.vocabulary import HasRules

MOST_ITEMS = 60
MOST_OF_ONE = 999
MOST_COINS = 999_999
MOST_SPELLS = 40
MOST_ADJUSTMENTS = 40
# What a player may change: the first on any sheet, the second only on one that the hub did not roll.
PLAYERS_OWN = frozenset({"gold", "silver", "copper", "weakness", "memento", "notes", "abilities", "spells", "items"})
OF_A_PAPER_SHEET = frozenset({"kin", "age", "attributes", "skills", "trained", "willpower", "movement"})


def _as_id(skill: str) -> str:
    """So that "Myths & Legends" and "spot_hidden" are understood."""
    return re.sub(r"[\s_]+", "-", skill.lower().replace("&", "and"))


SkillId = Annotated[Id, AfterValidator(_as_id)]
Coins = Annotated[int, Field(ge=0, le=MOST_COINS)]


class Item(ItemStats):
    count: Annotated[int, Field(ge=1, le=MOST_OF_ONE)] = 1
    ready: bool = False
    """Worn, or at hand."""


class Spell(Input):
    name: Name
    school: Id | None = None
    """Null for general magic, which is cast with the best school known."""
    trick: bool = False
    """A trick always works."""
    cost: Small = 2
    """Willpower for each power level."""
    note: Phrase | None = None


class Adjustment(HasRules):
    """Rules that an activity has left on a creature, or a correction by the GM."""

    label: Name
    lasting: bool = False
    """A correction stays until it is removed. The rest end with the fight, a rest or the shift, if not before."""
    last_round: int | None = None
    until_turn_of: Id | None = None

    @property
    def once(self) -> bool:
        return any(rule.once for rule in self.rules)


class Sheet(HasRules):
    kin: Id | None = None
    profession: Id | None = None
    age: Id = "adult"
    attributes: dict[Attribute, Annotated[Score, Field(ge=3)]] = {}
    """As rolled, before age."""
    trained: Ids = []
    skills: Annotated[dict[SkillId, Score], Field(max_length=80)] = {}
    """Values that were entered, in place of the base chance and training."""
    advances: Annotated[dict[Id, Score], Field(max_length=80)] = {}
    abilities: Ids = []
    """Beyond the kin's. One that is taken twice is listed twice."""
    spells: Annotated[dict[Id, Spell], Field(max_length=MOST_SPELLS)] = {}
    items: Annotated[dict[Id, Item], Field(max_length=MOST_ITEMS)] = {}
    gold: Coins = 0
    silver: Coins = 0
    copper: Coins = 0
    weakness: Notes = ""
    memento: Notes = ""
    notes: Notes = ""
    adjustments: Annotated[dict[Reference, Adjustment], Field(max_length=MOST_ADJUSTMENTS)] = {}

    # For those who have no kin or attributes to work these out from.
    willpower: Small | None = None
    movement: Small | None = None
    skill: Score | None = None
    """Its value in any skill that is not listed."""
    monster: bool = False
    ferocity: Ferocity = 1
    attacks: Attacks = []
    tags: Ids = []
    defence: Modifier | None = None
    """The armour class of a creature from another game. It arrives with an armour rating to match."""

    @model_validator(mode="after")
    def _wears_what_fits(self) -> Self:
        ready = [item.kind for item in self.items.values() if item.ready]
        if ready.count("weapon") > WEAPONS_AT_HAND:
            raise ValueError(msg("at most {hand} weapons can be at hand", hand=WEAPONS_AT_HAND))
        if ready.count("armour") > 1 or ready.count("helmet") > 1:
            raise ValueError(msg("only one armour and one helmet can be worn"))
        return self
