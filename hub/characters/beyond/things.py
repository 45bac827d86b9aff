"""What features, items, actions and spells have in common."""

import re

from tablekeep.hub.characters.beyond.character import STATS, Character, Custom
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import (
    plain_text,
)
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg

RANGED = 2
_TAG = re.compile(r"\[/?(?:condition|spell|skill|action|sense|item|magicitem|monster|wprop|rules?)\]")


def description(definition: Node) -> str:
    return _TAG.sub("", plain_text(definition.first("description", "snippet", "shortDescription").text))


def named(character: Character, row: Node) -> Json:
    """Under the name that its player gave it, with their notes first."""
    definition, key = row["definition"] or row, row["id"].text
    notes = character.custom(Custom.NOTES, key).text or row["notes"].text
    return {
        "name": character.custom(Custom.NAME, key).text or definition["name"].text,
        "description": "\n".join(filter(None, (notes, description(definition)))),
    }


def uses_of(character: Character, limit: Node) -> Json:
    count, ability = limit["maxUses"].whole, STATS.get(limit["statModifierUsesId"].whole)
    by_ability = (character.modifiers[ability], limit["operator"]) if ability else None
    by_level = (character.proficiency, limit["proficiencyBonusOperator"]) if limit["useProficiencyBonus"].flag else None
    for amount, operator in filter(None, (by_ability, by_level)):
        count = max(1, count * amount if operator.whole == 2 else count + amount)
    if count < 1:
        return {}
    if limit["numberUsed"].whole:
        character.notes.passing.append(msg("spent uses"))
    return {"uses": count, "rest": "short" if limit["resetType"].word in ("1", "short rest") else "long"}


def dice_of(action: Node) -> str:
    count, sides = action.first("dice.diceCount", "diceCount").whole, action.first("dice.diceValue", "diceType").whole
    return f"{count}d{sides}" if count and sides else ""


def is_attack(action: Node) -> bool:
    aimed = action.first("attackTypeRange", "rangeId") or action["fixedToHit"]
    return bool(aimed and dice_of(action) and not action["saveStatId"])
