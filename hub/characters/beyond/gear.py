"""Items, and the attacks that do not follow from them."""

from collections.abc import Iterator

from tablekeep.hub.characters.beyond.character import STATS, Character, Custom
from tablekeep.hub.characters.beyond.rules import rules_of
from tablekeep.hub.characters.beyond.spells import spells_of_items
from tablekeep.hub.characters.beyond.things import RANGED, dice_of, is_attack, named, uses_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import (
    damage_type,
    dice_plus,
    slug,
)
from tablekeep.hub.engine.game.fields import Json

_DAMAGE_TYPES = dict(enumerate((
    "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire",
    "lightning", "thunder", "poison", "psychic", "radiant", "force",
), 1))  # fmt: skip
_LAST_COMMON_WEAPON = 37  # the id of the last in the Basic Rules


def items(character: Character) -> Iterator[Json]:
    file, spells = character.file, spells_of_items(character)
    own = {row["definition.id"].text for row in file["inventory"] if row["definition.isCustomItem"].flag}
    for row in (*file["inventory"], *(each for each in file["customItems"] if each["id"].text not in own)):
        definition = row["definition"] or row
        count = row["quantity"].whole if row["quantity"].given else 1
        item, kind = named(character, row), definition["filterType"].word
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
            "uses": None if definition["isConsumable"].flag else uses_of(character, row["limitedUse"]).get("uses"),
            "used_up": definition["isConsumable"].flag,
            "spells": spells.get(row["definition.id"].text) if row["definition"] else None,
            "rules": rules_of([each for each in granted if each not in magic and kind != "potion"], worn=True),
        }


def attacks(character: Character) -> Iterator[Json]:
    """Those that do not follow from an ordinary weapon among its items."""
    for group, rows in (*character.file["actions"].pairs(), ("", character.file["customActions"])):
        for action in rows:
            if is_attack(action) and character.giver(group, action).holds:
                ability = STATS.get(action.first("abilityModifierStatId", "statId").whole, "str")
                bonus = character.modifiers[ability]
                bonus = max(bonus, character.modifiers["dex"]) if action["isMartialArts"].flag else bonus
                to_hit = bonus + character.proficiency * action["isProficient"].flag + action["toHitBonus"].whole
                bonus += action.first("dice.fixedValue", "fixedValue").whole + action["damageBonus"].whole
                yield named(character, action) | {
                    "bonus": action["fixedToHit"].whole or to_hit,
                    "damage": dice_plus(dice_of(action), bonus),
                    "damage_type": _DAMAGE_TYPES.get(action["damageTypeId"].whole),
                    "ranged": action.first("attackTypeRange", "rangeId").whole == RANGED,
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
    ranged = weapon["attackType"].whole == RANGED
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
        "name": named(character, row)["name"],
        "bonus": hit.whole if hit.given else to_hit,
        "damage": dice_plus(weapon["damage.diceString"].text, bonus + damage_bonus.whole),
        "damage_type": damage_type(weapon["damageType"].word),
        "ranged": ranged,
    }
