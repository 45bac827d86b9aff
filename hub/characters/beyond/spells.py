"""Spells of every source."""

import re
from collections.abc import Iterator
from string import capwords

from tablekeep.hub.characters.beyond.character import STATS, Character
from tablekeep.hub.characters.beyond.things import RANGED, description, named, uses_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import (
    damage_type,
    measure,
)
from tablekeep.hub.engine.game.fields import Json

_TIMES = {1: "action", 3: "bonus action", 4: "reaction", 6: "minute", 7: "hour"}
_ROW_OF_SPELLS = re.compile(r"^(\d\d?)(?:st|nd|rd|th)? ([\w'’/ ]{3,40}(?:,[\w'’/ ]{3,40}){1,4})$", re.M)


def spells(character: Character) -> Iterator[Json]:
    file, classes = character.file, {each["id"].text: each for each in character.classes}
    for book in file["classSpells"]:
        taken = classes.get(book["characterClassId"].text, book)
        prepares = taken["definition.spellPrepareType"] or taken["subclassDefinition.spellPrepareType"]
        for row in book["spells"]:
            ready = row["prepared"].flag or not prepares or not row["definition.level"].whole
            how = "always" if row["alwaysPrepared"].flag else "prepared" if ready else "known"
            yield _spell(character, row) | {"how": how, "of_class": taken["definition.name"].text or None}
    for group in ("class", "race", "feat", "background"):
        for row in file["spells"][group]:
            if (part := character.giver(group, row)).holds:
                of_class = part.of_class["definition.name"].text if part.of_class else None
                free = uses_of(character, row["limitedUse"])
                yield _spell(character, row) | free | {"how": _how_granted(row), "of_class": of_class}
    for taken in character.classes:
        if taken["definition.spellPrepareType"] and not any(
            _is_of_subclass(taken, row) for row in file["spells.class"]
        ):
            yield from _of_subclass(taken)


def spells_of_items(character: Character) -> dict[str, list[Json]]:
    """By the id of the kind of item that casts them. One whose item it does not have is named in a note."""
    found: dict[str, dict[str, Json]] = {row["definition.id"].text: {} for row in character.file["inventory"]}
    for row in character.file["spells.item"]:
        spell, limit = _spell(character, row), row["limitedUse"]
        if (of_item := found.get(row["componentId"].text)) is None:
            character.notes.left_out.append(spell["name"])
            continue
        free = uses_of(character, limit)
        of_item[spell["name"]] = (spell | free | {"how": "daily"} if free else spell) | {
            "charges": 0 if free else limit["minNumberConsumed"].whole or limit["maxNumberConsumed"].whole,
            "most": 0 if free else limit["maxNumberConsumed"].whole,
            "cast_at": row["castAtLevel"].whole or None,
            "dc": row["overrideSaveDc"].whole or None,
        }
    return {key: list(spells.values()) for key, spells in found.items()}


def _is_of_subclass(taken: Node, spell: Node) -> bool:
    tables = (each for each in taken["subclassDefinition.classFeatures"] if each["name"].text.endswith(" Spells"))
    return any(each["id"].text == spell["componentId"].text for each in tables)


def _of_subclass(taken: Node) -> Iterator[Json]:
    """A domain's or an oath's spells are in the file only as a table in its text, with a row for each spell level."""
    subclass = taken["subclassDefinition"]
    for part in (subclass, *(each for each in subclass["classFeatures"] if each["name"].text.endswith(" Spells"))):
        rows = _ROW_OF_SPELLS.findall(description(part))
        if len(dict(rows)) == len(rows):  # or there are several tables to choose from
            for at, (level, names) in enumerate(rows, 1):
                for name in names.split(",") if int(level) <= taken["level"].whole else ():
                    yield {"name": capwords(name), "level": at, "how": "always"}


def _how_granted(row: Node) -> str:
    if row["limitedUse"]:
        return "daily"
    if row["castOnlyAsRitual"].flag:
        return "ritual"
    slotted = row["usesSpellSlot"].flag or not row["usesSpellSlot"].given
    return "always" if slotted or not row["definition.level"].whole else "at_will"


def _spell(character: Character, row: Node) -> Json:
    spell = row["definition"]
    time, lasts = spell["activation"], spell["duration"]
    rolls = [each for each in spell["modifiers"] if each["die.diceString"]]
    damage = next((each for each in rolls if each["type"].word == "damage"), None)
    healing = next((each for each in rolls if each["subType"].word == "hit-points"), None)
    main = damage or healing or spell["die"]
    steps = sorted(main["atHigherLevels.higherLevelDefinitions"], key=lambda each: each["level"].whole)
    # A cantrip's step is its new dice, and another spell's what each slot level adds.
    step = next((each for each in steps if each["dice"] and each["level"].whole in (1, 5)), None)
    text = description(spell)
    return {
        "name": spell["name"].text,
        "description": named(character, row)["description"],
        "level": spell["level"].whole,
        "ability": STATS.get(row["spellCastingAbilityId"].whole),
        "time": measure(time["activationTime"].whole, _TIMES.get(time["activationType"].whole, "")),
        "range": f"{feet} feet" if (feet := spell["range.rangeValue"].whole) else spell["range.origin"].text,
        "duration": measure(count, lasts["durationUnit"].word)
        if (count := lasts["durationInterval"].whole) and lasts["durationUnit"]
        else lasts["durationType"].text,
        "concentration": spell["concentration"].flag,
        "ritual": spell["ritual"].flag,
        "attack": ("ranged" if spell["attackType"].whole == RANGED else "melee")
        if spell["requiresAttackRoll"].flag
        else None,
        "save": STATS.get(spell["saveDcAbilityId"].whole) if spell["requiresSavingThrow"].flag else None,
        "half": "half as much" in text or "half damage" in text,
        "area": bool(spell["range.aoeType"]),
        "damage": damage and damage["die.diceString"].text,
        "damage_type": damage and damage_type(damage["subType"].word),
        "healing": healing and healing["die.diceString"].text,
        "more_dice": step and (step["dice.diceCount"].whole if spell["level"].whole else main["die.diceCount"].whole),
        "adds_modifier": main["usePrimaryStat"].flag,
    }
