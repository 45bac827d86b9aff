"""Modifiers as Tablekeep's rules, so that a feat or an item that no pack has still works, and grows with its holder."""

from tablekeep.hub.characters.beyond.character import STATS
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import ABILITY_NAMES, CONDITIONS, SKILLS, damage_type, rule
from tablekeep.hub.engine.game.fields import Json

_ROLLS = {
    "initiative": "initiative",
    "saving-throws": "saves",
    "death-saving-throws": "saves.death",
    "ability-checks": "checks",
    **{f"{name}-saving-throws": f"saves.{ability}" for ability, name in ABILITY_NAMES.items()},
    **{f"{name}-ability-checks": f"checks.{ability}" for ability, name in ABILITY_NAMES.items()},
    **{skill: f"skills.{skill}" for skill in SKILLS},
}
_SCORES = {f"{name}-score": f"scores.{ability}" for ability, name in ABILITY_NAMES.items()}
# Each with its selector, and when it holds.
_BONUSES: dict[str, tuple[str, str | None]] = {
    **{subject: (selector, None) for subject, selector in _ROLLS.items()},
    "armor-class": ("ac", None),
    "armored-armor-class": ("ac", "armour"),
    "unarmored-armor-class": ("ac", "not armour"),
    "speed": ("speed", None),
    "speed-walking": ("speed", None),
    "passive-perception": ("passive_perception", None),
    "spell-attacks": ("spell_attack", None),
    "spell-save-dc": ("spell_dc", None),
    "weapon-attacks": ("attacks", "weapon"),
    "ranged-weapon-attacks": ("attacks", "weapon and ranged"),
    "melee-weapon-attacks": ("attacks", "weapon and melee"),
}
_DEFENCES = {"resistance": "resist", "immunity": "immune", "vulnerability": "vulnerable"}


def rules_of(modifiers: list[Node], levels: str = "level", worn: bool = False) -> list[Json]:
    """`levels` is a formula for the levels that count. Only what is `worn` changes scores: the rest is in them."""
    ignores_dexterity = any(each["subType"].word == "unarmored-dex-ac-bonus" for each in modifiers)
    natural = [
        rule("ac", " + ".join(["10", *["dex"] * (not ignores_dexterity), _value(each) or "0"]), "base", "not armour")
        for each in modifiers
        if (each["type"].word, each["subType"].word) == ("set", "unarmored-armor-class")
    ]
    return natural + [made for each in modifiers if (made := _rule(each, levels, worn))]


def _value(each: Node) -> str:
    amount, by_level = each.first("value", "fixedValue").whole, "1" in each["bonusTypes"].words
    return " + ".join(filter(None, [str(amount or ""), STATS.get(each["statId"].whole), "proficiency" * by_level]))


def _rule(each: Node, levels: str, worn: bool) -> Json | None:
    kind, subject, amount = each["type"].word, each["subType"].word, each.first("value", "fixedValue").whole
    value = _value(each)
    if worn and subject in _SCORES and amount and kind in ("set", "bonus"):
        return rule(_SCORES[subject], amount, "floor" if kind == "set" else "add")
    if each["restriction"].text:
        return None
    if worn and kind == "damage" and damage_type(subject) and (dice := each["dice.diceString"].text):
        return rule("damage", dice, "dice") | {"type": subject}
    if kind == "bonus" and value and subject == "hit-points-per-level":
        return rule("max_hp", f"{amount} * {levels}")
    if kind == "bonus" and value and subject in _BONUSES:
        return rule(_BONUSES[subject][0], value, when=_BONUSES[subject][1])
    if kind == "bonus" and value and subject.endswith(("-spell-save-dc", "-spell-attacks")):
        return rule("spell_dc" if subject.endswith("dc") else "spell_attack", value)
    if kind in ("advantage", "disadvantage") and subject in _ROLLS:
        return rule(_ROLLS[subject], mode=kind)
    if kind in _DEFENCES and damage_type(subject):
        return rule(f"{_DEFENCES[kind]}.{subject}", mode="grant")
    if kind == "immunity" and subject in CONDITIONS:
        return rule(f"condition_immunity.{subject}", mode="grant")
    if (kind, subject) == ("set", "extra-attacks") and amount:
        return rule("attacks_per_action", amount + 1, "floor")
    return None
