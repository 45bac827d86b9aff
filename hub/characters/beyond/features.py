"""Class features, traits, feats and options, with their counters."""

import re
from collections import defaultdict

from tablekeep.hub.characters.beyond.character import Character, Part, tags_of
from tablekeep.hub.characters.beyond.rules import rules_of
from tablekeep.hub.characters.beyond.things import description, dice_of, is_attack, named, uses_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import (
    ABILITY_NAMES,
    MASTERY,
    is_heading,
    plain_text,
    slug,
)
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json

# Choices that say nothing by themselves, as the sheet has their outcome.
_PLAIN_CHOICE = re.compile(rf"({'|'.join(ABILITY_NAMES.values())})|increase .*|.* \(({MASTERY})\)")


def features(character: Character) -> list[Json]:
    actions: dict[int, list[Node]] = defaultdict(list)
    for group, rows in character.file["actions"].pairs():
        for action in rows if group != "item" else []:
            actions[id(character.giver(group, action))].append(action)
    found: dict[str, Json] = {}
    for part in (part for part in character.parts.values() if part.holds):
        counted = [(action, uses_of(character, action["limitedUse"])) for action in actions[id(part)]]
        # An optional feature is known only by its actions.
        counters = [(action, uses) for action, uses in counted if uses or not part.name]
        if _is_shown(part):
            feature = found.setdefault(
                _title(part), {"name": _title(part), "description": description(part.definition)}
            )
            feature["rules"] = feature.get("rules", []) + rules_of(part.modifiers, _levels(character, part))
            if part.scale and (scaled := part.scale["dice.diceString"].text):
                feature["dice"] = scaled
            feature |= counters.pop(0)[1] if counters else {}
        for action, uses in counters:
            found.setdefault(action["name"].text, named(character, action)).update(uses)
    for action in character.file["customActions"]:
        if not is_attack(action):
            found[action["name"].text] = named(character, action) | {"dice": dice_of(action) or None}
    background = character.file.first("background.definition", "background.customBackground.featuresBackground")
    if background["featureName"] and not background["featureIsFeat"].flag:
        name = background["featureName"].text
        found.setdefault(name, {"name": name, "description": plain_text(background["featureDescription"].text)})
    return [feature for name, feature in found.items() if name]


def _title(part: Part) -> str:
    """An option's name, such as “Fire Damage”, may mean nothing without its feature's."""
    whole = (
        f"{part.parent.name.removesuffix(' Options')}: {part.name}" if part.parent and part.parent.name else part.name
    )
    return whole if len(whole) <= LONGEST_NAME and ":" not in part.name else part.name


def _is_shown(part: Part) -> bool:
    hidden = part.definition["hideInSheet"].flag or "__disguise_feat" in tags_of(part.definition)
    plain = is_heading(part.name) or (part.parent and _PLAIN_CHOICE.fullmatch(part.name.lower()))
    return bool(part.name) and not hidden and not plain


def _levels(character: Character, part: Part) -> str:
    if part.of_class and len(character.classes) > 1:
        return f"at('{slug(part.of_class['definition.name'].text)}', classes)"
    return "level"
