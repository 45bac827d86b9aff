"""How the lists of a pack stand to each other: where one entry names another, and which lists share their ids."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import KINDS


class Target(NamedTuple):
    kinds: tuple[str, ...]
    needed: bool = True  # whether an entry is of no use at a table that lacks what it names here


def _lists(family: str, names: str, needed: bool = True) -> Target:
    return Target(tuple(f"{family}.{name}" for name in names.split()), needed)


ITEMS = _lists("fifth", "weapons armour gear magic_items").kinds  # an inventory holds only the id, so they share theirs
# Rulebooks name these in code and list them whole on a sheet, so a table has one edition's, and visitors use those.
TERMS = (
    *_lists("fifth", "skills languages conditions rules").kinds,
    *_lists("dragonbane", "skills rules ages conditions").kinds,
    "bx.rules",
)
HOUSE = ("fifth.rules",)  # these hold for everyone at a table, so another edition's never come to it

# By family and then by the name of a field, at any depth. Its value is a name, a list of them, or has them as keys.
_FIELDS: dict[str, dict[str, Target]] = {
    "fifth": {
        **dict.fromkeys(("spell", "casts"), _lists("fifth", "spells")),
        "classes": _lists("fifth", "classes", needed=False),
        **dict.fromkeys(("spell_list", "spell_lists", "of_class"), _lists("fifth", "classes")),
        "item": Target(ITEMS),
        "bases": _lists("fifth", "weapons armour gear", needed=False),
        "among": _lists("fifth", "skills languages spells weapons armour gear feats"),
        "weapons": _lists("fifth", "weapons"),
        "tools": _lists("fifth", "gear"),
        "skills": _lists("fifth", "skills"),
        "languages": _lists("fifth", "languages"),
        **dict.fromkeys(("condition", "brings"), _lists("fifth", "conditions")),
        **dict.fromkeys(("condition_immunities", "guards"), _lists("fifth", "conditions", False)),
        "feature": _lists("fifth", "feats", needed=False),
        "feats": _lists("fifth", "feats"),
        "expertise": _lists("fifth", "skills gear"),
    },
    "bx": {
        "wanderers": _lists("bx", "monsters", needed=False),
        "only_armor": _lists("bx", "armor", needed=False),
        "counts_as": _lists("bx", "weapons armor", needed=False),
        **dict.fromkeys(("only_weapons", "barred_weapons"), _lists("bx", "weapons", needed=False)),
    },
    "dragonbane": {
        "abilities": _lists("dragonbane", "abilities"),
        "kit": _lists("dragonbane", "gear"),
        **dict.fromkeys(("skill", "skills", "school"), _lists("dragonbane", "skills")),
    },
    "": {"creature": Target((*(kind for kind in KINDS if kind.endswith("monsters")), "wanderers"), needed=False)},
}
# What an effect's `name` is, by what it does.
_EFFECTS = {"fifth": {"condition": _lists("fifth", "conditions"), "cure": _lists("fifth", "conditions", needed=False)}}
# Names within a formula, a selector or a pool: what comes before one, and the name.
_WITHIN = {
    "fifth": (
        (re.compile(r"(\bspell *[=!]= *['\"])([^'\"]+)"), _lists("fifth", "spells", needed=False)),
        (re.compile(r"(\bweapon *[=!]= *['\"])([^'\"]+)"), _lists("fifth", "weapons", needed=False)),
        (re.compile(r"^(feature\.|uses\.)(.+)"), _lists("fifth", "feats", needed=False)),
    )
}
_PROSE = ("text", "description")


def family_of(kind: str) -> str:
    """The rulebook whose list it is, or "" for one that any table uses."""
    return kind.rpartition(".")[0]


def renamed(kind: str, fields: Any, rename: Callable[[Target, str], str]) -> Any:
    """An entry's JSON, with each name of another entry passed through `rename`."""
    family = family_of(kind)
    targets, effects = _FIELDS.get(family, {}), _EFFECTS.get(family, {})

    def within(text: str, pattern: re.Pattern[str], target: Target) -> str:
        return pattern.sub(lambda found: found[1] + rename(target, found[2]), text)

    def walk(value: Any, target: Target | None) -> Any:
        if isinstance(value, str) and target:
            return rename(target, value)
        if isinstance(value, str):
            for pattern, inner in _WITHIN.get(family, ()):
                value = within(value, pattern, inner)
        elif isinstance(value, dict):
            named = dict(targets)
            if of_effect := effects.get(value.get("do", "")):  # one with words of its own plays without the entry
                named["name"] = of_effect._replace(needed=of_effect.needed and not value.get("text"))
            return {walk(k, target): v if k in _PROSE else walk(v, named.get(k)) for k, v in value.items()}
        elif isinstance(value, list):  # of names, or of parts that have fields of their own
            return [walk(item, target if isinstance(item, str) else None) for item in value]
        return value

    return walk(fields, None)
