"""Items, and the attacks that do not follow from them."""

from collections.abc import Iterator

from tablekeep.hub.characters.foundry.actor import Actor, is_attuned, is_awake, lasting_effects, properties
from tablekeep.hub.characters.foundry.names import name_of
from tablekeep.hub.characters.foundry.numbers import armour_kind, magic_bonus
from tablekeep.hub.characters.foundry.rules import rules_of
from tablekeep.hub.characters.foundry.spells import spells_of_items
from tablekeep.hub.characters.foundry.things import (
    DICE,
    activity_of,
    description,
    first_part,
    named,
    rolled_by,
    uses_of,
)
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import damage_type, dice_plus, rule
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

_CONTAINERS = ("container", "backpack")
GEAR = ("weapon", "equipment", "consumable", "tool", "loot", *_CONTAINERS)


def _base(item: Node) -> str:
    base = item.first("system.type.baseItem", "system.baseItem").word
    return name_of(base) if base and (item["type"].word == "weapon" or armour_kind(item)) else ""


def _is_natural(item: Node) -> bool:
    return (
        item.first("system.type.value", "system.weaponType").word == "natural" or item["name"].word == "unarmed strike"
    )


def _own_armour(actor: Actor, item: Node) -> list[Json]:
    """What it gives, if it is a kind of no ordinary armour."""
    if not (kind := armour_kind(item)) or _base(item):
        return []
    value, most = actor.whole(item["system.armor.value"]) + magic_bonus(actor, item), item["system.armor.dex"]
    if kind in ("shield", "heavy"):
        return [rule("ac", value, "add" if kind == "shield" else "base")]
    return [rule("ac", f"{value} + min(dex, {actor.whole(most)})" if most.given else f"{value} + dex", "base")]


def _is_at_hand(item: Node) -> bool:
    """Foundry attacks with any weapon, so few of its players equip theirs."""
    return item["type"].word == "weapon" and not (item["system.container"] or lasting_effects(item))


def _more_damage(actor: Actor, weapon: Node) -> list[Json]:
    """The dice that it deals on top of its own."""
    parts = [*activity_of(weapon, "attack")["damage.parts"], *list(weapon["system.damage.parts"])[1:]]
    rolled = [rolled_by(actor, part) for part in parts if _base(weapon)]
    rolled += [(found[0], 0, "") for found in DICE.finditer(weapon["system.damage.base.bonus"].text[:80])]
    return [rule("damage", dice, "dice") | {"type": damage_type(kind)} for dice, _, kind in rolled if dice]


def items(actor: Actor) -> Iterator[Json]:
    filled = {item["system.container"].word for item in actor.items}
    spells = spells_of_items(actor)
    for item in actor.of_type(*GEAR):
        system = item["system"]
        if _is_natural(item):
            continue
        if system["quantity"].given and system["quantity"].whole < 1:
            actor.notes.left_out.append(f"{item['name'].text} × 0")
            continue
        thing = named(item)
        if item["type"].word in _CONTAINERS and item["name"].word.endswith("s pack") and item["_id"].word in filled:
            thing = {"name": "Backpack"}  # under its own name it would bring its contents a second time
        if system["identified"].given and not system["identified"].flag and system["unidentified.name"]:
            thing = {
                "name": system["unidentified.name"].text,
                "description": description(system["unidentified.description"]),
            }
            actor.notes.add(msg("{name} is not identified, so it comes in without its magic.", name=thing["name"]))
        else:
            used_up = item["type"].word == "consumable" and system["uses.max"].word == "1"
            thing |= {
                "bonus": magic_bonus(actor, item) if _base(item) else 0,
                "uses": None if used_up else uses_of(actor, item).get("uses"),
                "used_up": used_up,
                "spells": spells.get(item["_id"].word),
                "rules": rules_of(actor, item) + _more_damage(actor, item) + _own_armour(actor, item),
            }
        weight = actor.value(system.first("weight.value", "weight").text) or 0
        yield thing | {
            "count": system["quantity"].whole or 1,
            "equipped": (system["equipped"].flag and item["type"].word not in _CONTAINERS) or _is_at_hand(item),
            "attuned": is_attuned(item),
            "attunement": is_attuned(item) or not is_awake(item),
            "base": _base(item) or None,
            "weight": float(weight * (2 if system["weight.units"].word == "kg" else 1)),
        }


def attacks(actor: Actor) -> Iterator[Json]:
    """Those that do not follow from an ordinary weapon among its items."""
    for item in actor.of_type("weapon"):
        system, activity = item["system"], activity_of(item, "attack")
        ability = (activity["attack.ability"] or system["ability"]).word
        extra = activity["attack.bonus"] or system.first("attack.bonus", "attackBonus")
        if (_base(item) and ability in ("", "str", "dex") and not extra.flag) or item["name"].word == "unarmed strike":
            continue
        kind = system.first("type.value", "weaponType").word
        ranged = kind in ("simpler", "martialr") or "ranged" in activity["attack.type.value"].words
        ability = actor.system["attributes.spellcasting"].word if ability == "spellcasting" else ability
        choices = (
            [ability] if ability else ["str", "dex"] if "fin" in properties(item) else ["dex" if ranged else "str"]
        )
        modifier = max((actor.modifiers[each] for each in ABILITIES if each in choices), default=0)
        known = actor.system["traits.weaponProf.value"].words
        trained = kind == "natural" or kind[:3] in known or system["type.baseItem"].word in known
        trained = system["proficient"].flag if system["proficient"].given else trained
        magic, style = magic_bonus(actor, item), actor.system["bonuses.rwak" if ranged else "bonuses.mwak"]
        base = system["damage.base"]
        dice, bonus, hurts = rolled_by(actor, base or first_part(item, activity), modifier)
        bonus += magic + modifier * bool(
            base and dice and "@mod" not in base["custom.formula"].text + base["bonus"].text
        )
        to_hit = modifier + actor.proficiency * trained + magic + actor.whole(style["attack"])
        yield {
            "name": item["name"].text,
            "bonus": actor.whole(extra) + to_hit * (not activity["attack.flat"].flag),
            "damage": dice_plus(dice, bonus),
            "damage_type": damage_type(hurts),
            "ranged": ranged,
        }
