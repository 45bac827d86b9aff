"""Features, items, attacks and spells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import capwords

from tablekeep.hub.characters.beyond.character import STATS, Character, Custom, Part, tags_of
from tablekeep.hub.characters.beyond.rules import rules_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.reading import listed
from tablekeep.hub.characters.words import (
    ABILITY_NAMES,
    MASTERY,
    damage_type,
    dice_plus,
    is_heading,
    measure,
    plain_text,
    slug,
)
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json
from tablekeep.hub.engine.messages import msg

_DAMAGE_TYPES = dict(enumerate((
    "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire",
    "lightning", "thunder", "poison", "psychic", "radiant", "force",
), 1))  # fmt: skip
_TIMES = {1: "action", 3: "bonus action", 4: "reaction", 6: "minute", 7: "hour"}
_RANGED = 2
_LAST_COMMON_WEAPON = 37  # the id of the last in the Basic Rules
_ROW_OF_SPELLS = re.compile(r"^(\d\d?)(?:st|nd|rd|th)? ([\w'’/ ]{3,40}(?:,[\w'’/ ]{3,40}){1,4})$", re.M)
_TAG = re.compile(r"\[/?(?:condition|spell|skill|action|sense|item|magicitem|monster|wprop|rules?)\]")
# Choices that say nothing by themselves, as the sheet has their outcome.
_PLAIN_CHOICE = re.compile(rf"({'|'.join(ABILITY_NAMES.values())})|increase .*|.* \(({MASTERY})\)")


def description(definition: Node) -> str:
    return _TAG.sub("", plain_text(definition.first("description", "snippet", "shortDescription").text))


def _named(character: Character, row: Node) -> Json:
    """Under the name that its player gave it, with their notes first."""
    definition, key = row["definition"] or row, row["id"].text
    notes = character.custom(Custom.NOTES, key).text or row["notes"].text
    return {
        "name": character.custom(Custom.NAME, key).text or definition["name"].text,
        "description": "\n".join(filter(None, (notes, description(definition)))),
    }


def _uses(character: Character, limit: Node) -> Json:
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


def features(character: Character) -> list[Json]:
    actions: dict[int, list[Node]] = defaultdict(list)
    for group, rows in character.file["actions"].pairs():
        for action in rows if group != "item" else []:
            actions[id(character.giver(group, action))].append(action)
    found: dict[str, Json] = {}
    for part in (part for part in character.parts.values() if part.holds):
        counted = [(action, _uses(character, action["limitedUse"])) for action in actions[id(part)]]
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
            found.setdefault(action["name"].text, _named(character, action)).update(uses)
    for action in character.file["customActions"]:
        if not _is_attack(action):
            found[action["name"].text] = _named(character, action) | {"dice": _dice(action) or None}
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


def items(character: Character) -> Iterator[Json]:
    file = character.file
    own = {row["definition.id"].text for row in file["inventory"] if row["definition.isCustomItem"].flag}
    for row in (*file["inventory"], *(each for each in file["customItems"] if each["id"].text not in own)):
        definition = row["definition"] or row
        count = row["quantity"].whole if row["quantity"].given else 1
        item, kind = _named(character, row), definition["filterType"].word
        if count < 1:
            character.notes.left_out.append(f"{item['name']} × 0")
            continue
        base = {"weapon": definition["type"].text, "armor": definition["baseArmorName"].text}.get(kind)
        plus = "magic" if kind == "weapon" else "armor-class" if kind == "armor" else None
        granted = character.granted_by(row)
        magic = [each for each in granted if (each["type"].word, each["subType"].word) == ("bonus", plus)]
        weight = character.custom(Custom.WEIGHT, row["id"].text).number or definition["weight"].number
        if item["name"] != definition["name"].text and (definition["magic"].flag or not base):
            item["name"] += f" ({definition['name'].text})"
        yield item | {
            "count": count,
            "equipped": row["equipped"].flag and not definition["isContainer"].flag,
            "attuned": row["isAttuned"].flag,
            "attunement": definition["canAttune"].flag,
            "base": base or None,
            "bonus": sum(each["value"].whole for each in magic),
            "weight": weight / max(1, definition["bundleSize"].whole),
            "uses": None if definition["isConsumable"].flag else _uses(character, row["limitedUse"]).get("uses"),
            "rules": rules_of([each for each in granted if each not in magic and kind != "potion"], worn=True),
        }


def _dice(action: Node) -> str:
    count, sides = action.first("dice.diceCount", "diceCount").whole, action.first("dice.diceValue", "diceType").whole
    return f"{count}d{sides}" if count and sides else ""


def _is_attack(action: Node) -> bool:
    aimed = action.first("attackTypeRange", "rangeId") or action["fixedToHit"]
    return bool(aimed and _dice(action) and not action["saveStatId"])


def attacks(character: Character) -> Iterator[Json]:
    """Those that do not follow from an ordinary weapon among its items."""
    for group, rows in (*character.file["actions"].pairs(), ("", character.file["customActions"])):
        for action in rows:
            if _is_attack(action) and character.giver(group, action).holds:
                ability = STATS.get(action.first("abilityModifierStatId", "statId").whole, "str")
                bonus = character.modifiers[ability]
                bonus = max(bonus, character.modifiers["dex"]) if action["isMartialArts"].flag else bonus
                to_hit = bonus + character.proficiency * action["isProficient"].flag + action["toHitBonus"].whole
                bonus += action.first("dice.fixedValue", "fixedValue").whole + action["damageBonus"].whole
                yield _named(character, action) | {
                    "bonus": action["fixedToHit"].whole or to_hit,
                    "damage": dice_plus(_dice(action), bonus),
                    "damage_type": _DAMAGE_TYPES.get(action["damageTypeId"].whole),
                    "ranged": action.first("attackTypeRange", "rangeId").whole == _RANGED,
                }
    for row in character.file["inventory"]:
        if row["definition.damage"] and row["definition.filterType"].word == "weapon":
            yield from _unusual_weapon(character, row)


def _unusual_weapon(character: Character, row: Node) -> Iterator[Json]:
    weapon, key, modifiers = row["definition"], row["id"].text, character.modifiers
    kinds = (Custom.HIT, Custom.HIT_BONUS, Custom.DAMAGE_BONUS, Custom.HEX_WEAPON, Custom.PACT_WEAPON)
    hit, hit_bonus, damage_bonus, hexed, pact = typed = [character.custom(kind, key) for kind in kinds]
    if not any(each.flag for each in typed) and 0 < weapon.first("baseItemId", "id").whole <= _LAST_COMMON_WEAPON:
        return
    ranged = weapon["attackType"].whole == _RANGED
    choices = [modifiers["dex" if ranged else "str"]]
    if any(each["name"].word == "finesse" for each in weapon["properties"]):
        choices += [modifiers["str"], modifiers["dex"]]
    if hexed.flag or (
        pact.flag
        and (character.subjects("replace-weapon-ability") or character.holding("enable-feature", "enable-hex-weapon"))
    ):
        choices.append(modifiers["cha"])
    bonus = max(choices) + sum(
        each["value"].whole for each in weapon["grantedModifiers"] if each["subType"].word == "magic"
    )
    category = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}.get(weapon["categoryId"].whole, "")
    trained = pact.flag or bool(character.holding("proficiency", category, slug(weapon["type"].text)))
    to_hit = bonus + character.proficiency * trained + hit_bonus.whole
    to_hit += character.bonus("weapon-attacks", "ranged-weapon-attacks" if ranged else "melee-weapon-attacks")
    yield {
        "name": _named(character, row)["name"],
        "bonus": hit.whole if hit.given else to_hit,
        "damage": dice_plus(weapon["damage.diceString"].text, bonus + damage_bonus.whole),
        "damage_type": damage_type(weapon["damageType"].word),
        "ranged": ranged,
    }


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
                free = _uses(character, row["limitedUse"])
                yield _spell(character, row) | free | {"how": _how_granted(row), "of_class": of_class}
    for taken in character.classes:
        if taken["definition.spellPrepareType"] and not any(
            _is_of_subclass(taken, row) for row in file["spells.class"]
        ):
            yield from _of_subclass(taken)
    if names := [row["definition.name"].text for row in file["spells.item"]]:
        character.notes.add(msg("Spells that come from items are not among its spells: {names}.", names=listed(names)))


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
        "description": _named(character, row)["description"],
        "level": spell["level"].whole,
        "ability": STATS.get(row["spellCastingAbilityId"].whole),
        "time": measure(time["activationTime"].whole, _TIMES.get(time["activationType"].whole, "")),
        "range": f"{feet} feet" if (feet := spell["range.rangeValue"].whole) else spell["range.origin"].text,
        "duration": measure(count, lasts["durationUnit"].word)
        if (count := lasts["durationInterval"].whole) and lasts["durationUnit"]
        else lasts["durationType"].text,
        "concentration": spell["concentration"].flag,
        "ritual": spell["ritual"].flag,
        "attack": ("ranged" if spell["attackType"].whole == _RANGED else "melee")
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
