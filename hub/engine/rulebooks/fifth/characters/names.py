"""The names of a pack's entries as terms, so that a page can word them. A spell's name is never one."""

from collections.abc import Iterable
from functools import reduce

from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.content.basics import Language, Skill
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Gear, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Background, CharacterClass, Species, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried

_KINDS = {
    "class": (CharacterClass, Subclass),
    "species": (Species,),
    "background": (Background,),
    "feature": (Feature, Choice),
    "skill": (Skill,),
    "language": (Language,),
    "gear": (Weapon, Armour, Gear),
}


def name_of(entry: Described | Choice | Carried) -> str:
    if isinstance(entry, Carried):  # what no pack has is named in its owner's own words
        return term("gear", entry.name) if entry.item else entry.name
    kind = next((kind for kind, models in _KINDS.items() if isinstance(entry, models)), None)
    return term(kind, entry.name) if kind else entry.name


def all_of(parts: Iterable[str]) -> str:
    return reduce(lambda a, b: msg("{a} and {b}", a=a, b=b), parts)


def either(parts: Iterable[str]) -> str:
    return reduce(lambda a, b: msg("{a} or {b}", a=a, b=b), parts)


def noted(name: str, note: str | int) -> str:
    return msg("{name} ({note})", name=name, note=note)
