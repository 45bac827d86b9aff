"""An SRD magic item's first line, as "Weapon (any sword), rare (requires attunement)"."""

import re

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug

_CATEGORIES = ("weapon", "potion", "scroll", "ring", "rod", "staff", "wand")
_RARITY = re.compile(r"\b(very rare|uncommon|common|rare|legendary|artifact)\b")
_WHO = re.compile(
    r"\b(artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard"
    r"|spellcaster|dwarf|elf|gnome|halfling)\b"
)
_SLASHING_SWORDS = ["longsword", "greatsword", "scimitar"]
_SWORDS, _AXES = [*_SLASHING_SWORDS, "rapier", "shortsword"], ["battleaxe", "greataxe", "handaxe"]
_MEDIUM_OR_HEAVY = ["breastplate", "chain-shirt", "scale-mail", "half-plate-armor", "heavy"]
# The first pattern that the brackets fit gives the bases, the usual one first. Otherwise they name each.
_BASES = {
    "sword that deals slashing": _SLASHING_SWORDS,
    "axe or sword": [*_SWORDS, *_AXES],
    "any sword": _SWORDS,
    "any axe": _AXES,
    "ammunition": ["arrow", "ammunition"],
    "light, medium": ["leather-armor", "light", "medium", "heavy"],
    "medium or heavy": _MEDIUM_OR_HEAVY,
    "any melee": ["longsword", "melee"],
    "any ranged": ["longbow", "ranged"],
    r"^any\b": ["longsword", "weapon"],
}
_SHORT_NAMES = ("padded", "leather", "studded-leather", "hide", "half-plate", "splint", "plate")


def _bases(said: str) -> list[str]:
    if sorts := next((bases for pattern, bases in _BASES.items() if re.search(pattern, said)), None):
        return sorts
    names = [slug(name) for name in re.split(r",|\bor\b", said) if name.strip()]
    ids = [f"{name}-armor" if name in _SHORT_NAMES else name for name in names]
    return sorted(ids, key=lambda key: key not in ("longsword", "plate-armor", "chain-shirt"))


def first_line(line: str) -> Json:
    """The fields that it gives. Where it names several rarities, there is none."""
    line = " ".join(line[:300].lower().split())
    head = re.match(r"\W*(\w*)(?: \(([^()]*)\))?", line)
    word, said = (head[1], head[2] or "") if head else ("", "")
    category = "armour" if word.startswith("armo") else word if word in _CATEGORIES else "wondrous"
    bases = ["quarterstaff"] if category == "staff" else _bases(said) if category in ("weapon", "armour") else []
    rarities, attunement = set(_RARITY.findall(line)), line.partition("attunement")
    return {
        "category": "ammunition" if bases[:1] == ["arrow"] else category,
        "bases": bases,
        "rarity": rarities.pop() if len(rarities) == 1 else None,
        "attunement": bool(attunement[1]),
        "only_for": list(dict.fromkeys(_WHO.findall(attunement[2]))),
    }
