"""Active effects as Tablekeep's rules, so that a feat or an item that no pack has still works."""

import re

from tablekeep.hub.characters.foundry.actor import Actor, Mode, changes_of, key_of, lasting_effects, mode_of
from tablekeep.hub.characters.foundry.numbers import SKILL_KEYS
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import CONDITIONS, damage_type, rule
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

_ROLLS = {
    "attributes.init": "initiative",
    "attributes.death": "saves.death",
    **{f"abilities.{ability}.save": f"saves.{ability}" for ability in ABILITIES},
    **{f"abilities.{ability}.check": f"checks.{ability}" for ability in ABILITIES},
    **{f"skills.{short}": f"skills.{skill}" for short, skill in SKILL_KEYS.items()},
}
# Each with its selector, and when it holds.
_NUMBERS: dict[str, tuple[str, str | None]] = {
    "attributes.ac.bonus": ("ac", None),
    "attributes.hp.bonuses.overall": ("max_hp", None),
    "attributes.init.bonus": ("initiative", None),
    "attributes.movement.walk": ("speed", None),
    "attributes.senses.darkvision": ("darkvision", None),
    "bonuses.abilities.save": ("saves", None),
    "bonuses.abilities.check": ("checks", None),
    "bonuses.abilities.skill": ("skills", None),
    "bonuses.spell.dc": ("spell_dc", None),
    "bonuses.rsak.attack": ("spell_attack", None),
    "bonuses.mwak.attack": ("attacks", "weapon and melee"),
    "bonuses.rwak.attack": ("attacks", "weapon and ranged"),
    "bonuses.mwak.damage": ("damage", "melee"),
    "bonuses.rwak.damage": ("damage", "ranged"),
    **{f"abilities.{ability}.bonuses.save": (f"saves.{ability}", None) for ability in ABILITIES},
    **{f"skills.{short}.bonuses.check": (f"skills.{skill}", None) for short, skill in SKILL_KEYS.items()},
}
_MODES = {Mode.ADD: "add", Mode.CUSTOM: "add", Mode.UPGRADE: "floor", Mode.OVERRIDE: "set"}
_DEFENCES = {"traits.dr.value": "resist", "traits.di.value": "immune", "traits.dv.value": "vulnerable"}


def rules_of(actor: Actor, item: Node) -> list[Json]:
    changes = (change for effect in lasting_effects(item) for change in changes_of(effect))
    return [made for change in changes if (made := _rule(actor, change, worn=item["type"].word != "feat"))]


def _rule(actor: Actor, change: Node, worn: bool) -> Json | None:
    key, given = key_of(change).removeprefix("system."), change["value"].word.strip('"')
    if key in _DEFENCES and damage_type(given):
        return rule(f"{_DEFENCES[key]}.{given}", mode="grant")
    if key == "traits.ci.value" and given in CONDITIONS:
        return rule(f"condition_immunity.{given}", mode="grant")
    if key.endswith(".roll.mode") and (selector := _ROLLS.get(key.removesuffix(".roll.mode"))):
        return rule(selector, mode="disadvantage" if given.startswith("-") else "advantage")
    mode, value = _MODES.get(mode_of(change)), int(actor.value(given) or 0)
    if not mode or not value:
        return None
    if key == "attributes.hp.bonuses.level":
        return rule("max_hp", f"{value} * level")
    if worn and (score := re.fullmatch(rf"abilities\.({'|'.join(ABILITIES)})\.value", key)):
        return rule(f"scores.{score[1]}", value, mode)
    if key in _NUMBERS:
        return rule(_NUMBERS[key][0], value, "add" if "bonus" in key else mode, _NUMBERS[key][1])
    return None
