"""Derived numbers, in one shape for a character, a monster and a creature that was typed in."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import CharacterView
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Adjustment, Sheet
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability, Rest, modifier
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import Ledger, Number, Part
from tablekeep.hub.engine.rules.rule import NO_FACTS, Source, adjustment

ABILITY_NAMES: dict[Ability, str] = {
    "str": term("ability", "Strength"),
    "dex": term("ability", "Dexterity"),
    "con": term("ability", "Constitution"),
    "int": term("ability", "Intelligence"),
    "wis": term("ability", "Wisdom"),
    "cha": term("ability", "Charisma"),
}

CORRECTED = "corrected."  # begins the key of the adjustment that gathers the GM's corrections to one number
BASE, PROFICIENCY, PERCEPTION = msg("base"), msg("proficiency"), term("skill", "Perception")
# Of the facts that stand by name among a number's reasons.
LABELS: dict[str, str] = dict([*ABILITY_NAMES.items(), ("proficiency", PROFICIENCY)])

Way = Literal["slot", "ritual", "at_will", "daily", "daily_slot"]


def label_of(key: str, adjustment: Adjustment) -> str:
    return msg("GM’s correction") if key.startswith(CORRECTED) else adjustment.label


def adjusting(adjustments: Mapping[str, Adjustment]) -> list[Source]:
    return [
        adjustment(f"adjustment.{key}", label_of(key, each), each.to, each.value) for key, each in adjustments.items()
    ]


def enter_scores(ledger: Ledger, parts: Mapping[Ability, Iterable[Part]]) -> dict[Ability, Number]:
    parts = {ability: list(its) for ability, its in parts.items()}
    # A rule about a score knows it as it is without any rule.
    ledger.facts["scores"] = {ability: sum(part.value for part in its) for ability, its in parts.items()}
    scores = {ability: ledger.number(f"scores.{ability}", its, 1, 30) for ability, its in parts.items()}
    ledger.facts["scores"] = {ability: score.value for ability, score in scores.items()}
    ledger.facts |= {ability: modifier(scores[ability].value) if scores else 0 for ability in ABILITIES}
    return scores


def enter_test(ledger: Ledger, key: str, ability: Ability, parts: Iterable[Part], proficient: bool = False) -> Number:
    """A save or a check. A skill and initiative are checks of their ability too."""
    group, _, member = key.partition(".")
    facts = {"ability": ability, "proficient": proficient, "skill": member if group == "skills" else None}
    return ledger.number(key, parts, also=[] if group == "saves" else [f"checks.{ability}"], facts=facts)


def plus(dice: str, bonus: int) -> str:
    """A sum of dice with one modifier at its end. A flat amount stays one number, and never falls below 0."""
    thrown, flat = apart(dice)
    if not thrown:
        return str(max(0, flat + bonus))
    return f"{thrown}{flat + bonus:+}" if flat + bonus else thrown


def apart(dice: str) -> tuple[str, int]:
    """A sum as its dice, and its numbers added up."""
    terms = re.findall(r"[+-]?(?:\([^()]*\)|[^+-])+", dice)
    flat = [term for term in terms if term.lstrip("+-").isdigit()]
    return "".join(term for term in terms if term not in flat).lstrip("+"), sum(map(int, flat))


class SkillBonus(NamedTuple):
    id: str
    name: str
    ability: Ability
    proficient: int  # 0, 1, or 2 with expertise
    bonus: Number


class Wielded(NamedTuple):
    """One way to attack. Its numbers are the ledger's `attacks.ID` and `damage.ID`."""

    id: str
    name: str
    activity: Activity  # its damage has no rule's share in it yet
    facts: Json
    note: str = ""


class HeldFeature(NamedTuple):
    """A feature, or whatever else brings activities: an item, a condition, a running spell."""

    id: str
    name: str
    text: str
    source: str
    activities: Sequence[Activity] = ()
    facts: Facts = NO_FACTS
    uses: Number | None = None  # None where it is not limited
    rest: Rest = "long"
    passing: bool = False  # its id is that of a condition
    short_regain: int = 0  # the uses that a short rest gives back, where it does not give all

    def on(self, trigger: str) -> list[Activity]:
        return [activity for activity in self.activities if activity.trigger == trigger]


class PactSlots(NamedTuple):
    """Those of a creature's slots that a short rest gives back."""

    level: int = 0
    most: int = 0


class Castable(NamedTuple):
    """`slot` covers cantrips too. `daily` takes no slot and `daily_slot` takes one; each is so often between rests."""

    spell: Spell
    ways: frozenset[Way]
    ability: Ability | None
    gap: int = 0  # from the sheet's spell attack and DC, where it is cast with another ability
    source: str = ""  # the feature that gives it, if any
    cast_at: int | None = None  # its level when it takes no slot, if not its own
    daily: int = 1
    rest: Rest = "long"
    dc: int | None = None  # an item's own, and
    attack: str | None = None  # the ledger's key for its own attack bonus


@dataclass(eq=False)
class Numbers:
    """Shared between callers once it is made, so never changed after that."""

    kind: Literal["character", "monster", "plain"]
    sheet: Sheet
    ledger: Ledger
    skills: dict[str, SkillBonus]
    proficient_saves: Collection[Ability] = ()
    attacks: dict[str, Wielded] = field(default_factory=dict)
    spells: dict[str, Castable] = field(default_factory=dict)
    features: dict[str, HeldFeature] = field(default_factory=dict)
    pact: PactSlots | None = None
    hit_dice: dict[int, int] = field(default_factory=dict)  # how many of each size, in the order taken
    things: dict[str, Thing] = field(default_factory=dict)  # what it carries
    monster: FifthMonster | None = None
    about: CharacterView = field(default_factory=CharacterView)

    @property
    def why(self) -> dict[str, Number]:
        """All of them, as `ac`, `saves.dex`, `skills.stealth`, `attacks.mace`, `slots.1`."""
        return self.ledger.why

    @property
    def level(self) -> int:
        """A monster's is its caster level."""
        return int(self.ledger.facts["level"])

    @property
    def slots(self) -> dict[int, int]:
        return {level: count for level in range(1, 10) if (count := self.value(f"slots.{level}")) is not None}

    def value(self, key: str) -> int | None:
        return self.why[key].value if key in self.why else None
