"""Features, items, attacks and spells. From dnd5e 4 an item does things through activities, and before it by itself."""

import re
from collections.abc import Iterator

from tablekeep.hub.characters.foundry.actor import Actor, identifier, is_attuned, is_awake, properties
from tablekeep.hub.characters.foundry.names import name_of
from tablekeep.hub.characters.foundry.numbers import armour_kind, magic_bonus
from tablekeep.hub.characters.foundry.rules import rules_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.reading import listed
from tablekeep.hub.characters.words import damage_type, dice_plus, is_heading, measure, plain_text, rule
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

_CONTAINERS = ("container", "backpack")
GEAR = ("weapon", "equipment", "consumable", "tool", "loot", *_CONTAINERS)
_PREPARE_IN_2014 = ("artificer", "cleric", "druid", "paladin", "wizard")
# Links and rolls in a description: @UUID[…]{label}, &Reference[prone] and [[/damage 2d6 fire]].
_LINK = re.compile(
    r"(?:@\w{1,20}\[[^\[\]]{0,300}\]|&\w{1,20}\[([^\[\]]{0,80})\]|\[\[(?:/\w{1,20} ?)?([^\[\]]{0,200})\]\])"
    r"(?:\{([^{}]{0,200})\})?"
)
_OPTION = re.compile(r" ?\b\w{1,20}=(?:false|true)| ?\b\w{1,20}=|\baverage\b")
_DICE = re.compile(r"(?<![\w.])(\d{0,2})d(\d{1,3})\b")
_UNITS = {
    "ft": "feet",
    "mi": "miles",
    "inst": "instantaneous",
    "perm": "permanent",
    "spec": "special",
    "bonus": "bonus action",
}


def description(html: Node) -> str:
    return _LINK.sub(
        lambda link: link[3] or _OPTION.sub(" ", link[1] or link[2] or "").strip(), plain_text(html.text)
    ).strip()


def named(item: Node) -> Json:
    return {"name": item["name"].text, "description": description(item["system.description.value"])}


def _activity(item: Node, *kinds: str) -> Node:
    return next((each for each in item["system.activities"] if each["type"].word in kinds), Node(None, item.notes))


def _uses(actor: Actor, item: Node) -> Json:
    limits = [item["system.uses"], *(activity["uses"] for activity in item["system.activities"])]
    limit = next((each for each in limits if each["max"].flag), None)
    if limit is None or (count := actor.whole(limit["max"])) < 1:
        return {}
    if limit["spent"].flag or (limit["value"].given and limit["value"].whole < count):
        actor.notes.passing.append(msg("spent uses"))
    periods = [
        limit["per"].word,
        *(each["period"].word for each in limit["recovery"] if each["type"].word != "formula"),
    ]
    return {"uses": count, "rest": "short" if "sr" in periods else "long"}


def _rolled(actor: Actor, part: Node, modifier: int = 0) -> tuple[str, int, str]:
    """A part of damage or healing as its first dice, its fixed amount and its type."""
    if isinstance(part.value, list):
        formula, kind, *_ = [each.word for each in part] + ["", ""]
    else:
        plain = f"{part['number'].whole or 1}d{part['denomination'].whole}" if part["denomination"].flag else "0"
        custom = part["custom.formula"].text if part["custom.enabled"].flag else ""
        formula, kind = custom or f"{plain} + {part['bonus'].text or 0}", next(iter(part["types"].words), "")
    formula = actor.filled(formula.replace("@mod", str(modifier)))
    dice = _DICE.search(formula)
    return f"{dice[1] or 1}d{dice[2]}" if dice else "", int(actor.value(_DICE.sub("0", formula)) or 0), kind


def _first_part(item: Node, activity: Node) -> Node:
    parts = (*activity["damage.parts"], activity["healing"], *item["system.damage.parts"])
    return next(filter(None, parts), activity["healing"])


def features(actor: Actor) -> list[Json]:
    found: dict[str, Json] = {}
    for item in actor.of_type("feat"):
        if not is_heading(item["name"].text):
            dice, bonus, _ = _rolled(actor, _first_part(item, _activity(item, "damage", "save", "heal")))
            more = {"dice": dice_plus(dice, bonus) if dice else None, "rules": rules_of(actor, item)}
            found.setdefault(item["name"].word, named(item) | more).update(_uses(actor, item))
    for resource in actor.system["resources"]:
        if resource["label"] and (count := actor.whole(resource["max"])) > 0:
            counter = found.setdefault(resource["label"].word, {"name": resource["label"].text})
            counter |= {"uses": count, "rest": "short" if resource["sr"].flag else "long"}
    return list(found.values())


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
    return item["type"].word == "weapon" and not (item["system.container"] or item["effects"])


def _more_damage(actor: Actor, weapon: Node) -> list[Json]:
    """The dice that it deals on top of its own."""
    parts = [*_activity(weapon, "attack")["damage.parts"], *list(weapon["system.damage.parts"])[1:]]
    rolled = [_rolled(actor, part) for part in parts if _base(weapon)]
    rolled += [(found[0], 0, "") for found in _DICE.finditer(weapon["system.damage.base.bonus"].text[:80])]
    return [rule("damage", dice, "dice") | {"type": damage_type(kind)} for dice, _, kind in rolled if dice]


def items(actor: Actor) -> Iterator[Json]:
    filled = {item["system.container"].word for item in actor.items}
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
                "uses": None if used_up else _uses(actor, item).get("uses"),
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
        system, activity = item["system"], _activity(item, "attack")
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
        dice, bonus, hurts = _rolled(actor, base or _first_part(item, activity), modifier)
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


def spells(actor: Actor, modern: bool) -> Iterator[Json]:
    classes = {identifier(each): each["name"].text for each in actor.classes}
    of_items = []
    for item in actor.of_type("spell"):
        system = item["system"]
        of_class = system.first("sourceClass", "sourceItem").word.removeprefix("class:")
        prepares = modern or any(each in _PREPARE_IN_2014 for each in ([of_class] if of_class in classes else classes))
        how, free = _how(actor, item, prepares), _uses(actor, item)
        # Foundry keeps a copy of each spell that an item or a feature casts.
        if place := item["flags.dnd5e.cachedFor"].word.split(".")[2:]:
            caster = actor.by_id.get(place[0], item)
            if caster["type"].word != "feat":
                of_items += [item["name"].text] * (caster["system.type.value"].word != "scroll")
                continue
            how = "daily" if caster["system.activities"][place[-1]]["consumption.targets"] else "at_will"
            free = _uses(actor, caster)
        yield _spell(actor, item) | free | {"how": how, "of_class": classes.get(of_class)}
    if of_items:
        actor.notes.add(msg("Spells that come from items are not among its spells: {names}.", names=listed(of_items)))


def _how(actor: Actor, spell: Node, prepares: bool) -> str:
    system = spell["system"]
    method, prepared = system.first("method", "preparation.mode").word, system.first("prepared", "preparation.prepared")
    always = method == "always" or prepared.word == "2"
    if not system["level"].whole:
        return "always" if always or method in ("innate", "atwill") else "prepared"
    if _uses(actor, spell):
        return "daily"
    if method in ("innate", "atwill", "ritual"):
        return "ritual" if method == "ritual" else "at_will"
    return "always" if always else "prepared" if prepared.flag or method == "pact" or not prepares else "known"


def _measure(amount: Node, unit: Node) -> str:
    count = int(amount.text) if amount.text.isdecimal() and len(amount.text) < 6 else 0
    return measure(count, _UNITS.get(unit.word, unit.word))


def _spell(actor: Actor, item: Node) -> Json:
    system, activity = item["system"], _activity(item, "attack", "save", "heal", "damage")
    does = activity["type"].word or system["actionType"].word
    dice, bonus, kind = _rolled(actor, part := _first_part(item, activity))
    more = part["scaling.number"].whole if part["scaling.mode"].word == "whole" else 0
    if system["scaling.mode"].word in ("cantrip", "level") and (
        grown := _DICE.match(system["scaling.formula"].word or dice)
    ):
        more = int(grown[1] or 1)
    amount = dice_plus(dice, bonus) if dice or bonus else None
    melee = does == "msak" or activity["attack.type.value"].word == "melee" or system["range.units"].word == "touch"
    saves = (activity["save.ability"] or system["save.ability"]).words
    spell = named(item)
    return spell | {
        "level": system["level"].whole,
        "ability": system["ability"].word if system["ability"].word in ABILITIES else None,
        "time": _measure(system.first("activation.value", "activation.cost"), system["activation.type"]),
        "range": _measure(system["range.value"], system["range.units"]),
        "duration": _measure(system["duration.value"], system["duration.units"]),
        "concentration": "concentration" in properties(item),
        "ritual": "ritual" in properties(item),
        "attack": ("melee" if melee else "ranged") if does in ("attack", "msak", "rsak") else None,
        "save": next((each for each in saves if each in ABILITIES), None),
        "half": bool(amount) and ("half" in activity["damage.onSave"].words or "half as much" in spell["description"]),
        "area": bool(system["target.template.type"])
        or system["target.type"].word in ("cone", "cube", "cylinder", "line", "radius", "sphere"),
        "damage": amount if damage_type(kind) else None,
        "damage_type": damage_type(kind),
        "healing": amount if kind == "healing" else None,
        "more_dice": more,
        "adds_modifier": _rolled(actor, part, modifier=1)[1] != bonus,
    }
