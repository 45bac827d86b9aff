"""Where one entry names another, so that a pack that names what is not there is caught before any table uses it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from tablekeep.hub.engine.entries.content import Content, Entry, Kind
from tablekeep.hub.engine.rulebooks.fifth import content as kinds
from tablekeep.hub.engine.rulebooks.fifth.content.basics import CommonRule, ConditionRule
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Stack
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature, GrantedSpell, Requirement, Uses
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import SORTS_OF_BASE, MagicItem, Power
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, FifthMonster, Inflicts, KnownSpell
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting, Pick, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES
from tablekeep.hub.engine.rulebooks.fifth.content.words import TRIGGERS, VOCABULARY
from tablekeep.hub.engine.rules.activity import Cost, Effect
from tablekeep.hub.engine.rules.vocabulary import parts_of, unknown

_NAMES: dict[type[BaseModel], dict[str, str]] = {
    Inflicts: {"condition": "condition"},
    ConditionRule: {"brings": "condition"},
    KnownSpell: {"spell": "spell"},
    Action: {"casts": "spell"},
    FifthMonster: {"skills": "skill", "condition_immunities": "condition", "guards": "danger"},
    Spell: {"classes": "class"},
    Stack: {"item": "item"},
    MagicItem: {"bases": "base"},
    Power: {"spell": "spell"},
    Pick: {"among": "item"},
    Casting: {"spell_list": "class"},
    Subclass: {"of_class": "class"},
    GrantedSpell: {"spell": "spell"},
    Requirement: {"spell": "spell", "feature": "feature"},
    Choice: {"spell_list": "class", "spell_lists": "class"},
    Feature: {
        "skills": "skill",
        "weapons": "weapon",
        "tools": "tool",
        "languages": "language",
        "expertise": "skill or tool",
        "feats": "feature",
        "spell_lists": "class",
    },
}
_LISTS: dict[str, tuple[Kind[Any], ...]] = {
    "condition": (kinds.CONDITIONS,),
    "danger": (kinds.CONDITIONS,),
    "spell": (kinds.SPELLS,),
    "skill": (kinds.SKILLS,),
    "class": (kinds.CLASSES,),
    "weapon": (kinds.WEAPONS,),
    "tool": (kinds.GEAR,),
    "language": (kinds.LANGUAGES,),
    "item": (kinds.WEAPONS, kinds.ARMOUR, kinds.GEAR, kinds.MAGIC_ITEMS),
    "base": (kinds.WEAPONS, kinds.ARMOUR, kinds.GEAR),
    "skill or tool": (kinds.SKILLS, kinds.GEAR),
    "feature": (kinds.CLASSES, kinds.SUBCLASSES, kinds.SPECIES, kinds.BACKGROUNDS, kinds.FEATS),
    "ability": (),
}
_WORDS = {
    "weapon": ("simple", "martial"),
    "base": SORTS_OF_BASE,
    "ability": ABILITIES,
    "danger": (*DAMAGE_TYPES, *(f"{a}-spells" for a in ABILITIES)),
}


class References:
    def __init__(self, content: Content) -> None:
        self._content = content
        self.ids = cache(self._ids)

    def _ids(self, what: str) -> set[str]:
        lists = [self._content.entries(kind) for kind in _LISTS[what]]
        if what == "feature":
            entries = (entry for each in lists for entry in each.values())
            return {part.id for entry in entries for _, part in parts_of(entry) if isinstance(part, Feature)}
        return set(_WORDS.get(what, ())).union(*lists)

    def _words(self, part: BaseModel) -> Iterator[tuple[str, Iterable[str]]]:
        """What the kernel cannot check: formulas outside rules and activities, and what only this rulebook names."""
        match part:
            case Uses():
                yield "count", VOCABULARY.formula_faults(part.count)
            case Inflicts():
                yield "when", VOCABULARY.formula_faults(part.when)
            case Feature():
                yield "dice", VOCABULARY.dice_faults(part.dice)
                yield "dc", VOCABULARY.formula_faults(part.dc)
                yield "attack", VOCABULARY.formula_faults(part.attack)
            case CommonRule():
                yield "dc", VOCABULARY.formula_faults(part.dc)
            case MagicItem():
                yield "attack", VOCABULARY.formula_faults(part.attack)
            case ConditionRule():
                yield from (("ends_on", unknown(trigger, "trigger", TRIGGERS)) for trigger in part.ends_on)
            case Effect(do="damage", name=str(kind)) if "{" not in kind:
                yield "name", unknown(kind, "type of damage", DAMAGE_TYPES)
            case Effect(do="condition", name=str(name), rules=[], activities=[], text="") if "{" not in name:
                yield "name", unknown(name, "condition", self.ids("condition"))
            case Cost() if part.spends:
                pools = {"slot", "slot.*", "hit_dice", *(f"feature.{key}" for key in self.ids("feature"))}
                yield from (("spends", unknown(pool, "pool", pools)) for pool in part.spends)

    def faults(self, entry: Entry) -> Iterator[str]:
        """Each as `.path: cause`."""
        choices: Counter[str] = Counter()
        for path, part in parts_of(entry):
            fields = _NAMES.get(type(part), {})
            yield from VOCABULARY.faults_of_part(path, part)
            yield from (f"{path}.{field}: {cause}" for field, causes in self._words(part) for cause in causes)
            if isinstance(part, Choice):
                choices[part.id] += 1
                if choices[part.id] == 2:
                    yield f"{path}.id: another of its choices has the id “{part.id}”"
                if part.kind == "option" and len(part.options) < part.count_at(20):
                    yield f"{path}.options: there are fewer than the {part.count_at(20)} to be picked"
                among = {"expertise": "skill or tool", "option": "feature", "improvement": "feature"}
                among |= {"skill_or_tool": "skill or tool", "feat": "feature", "casting": "ability"}
                fields = fields | {"among": among.get(part.kind, part.kind)}
            for field, what in fields.items():
                value = getattr(part, field) or []
                for name in [value] if isinstance(value, str) else value:
                    if name not in self.ids(what):
                        yield f"{path}.{field}: no pack has the {what} “{name}”"
