"""Spells, with what a spell that no pack has needs in order to be cast."""

import math
from collections import defaultdict
from collections.abc import Iterator

from tablekeep.hub.characters.foundry.actor import Actor, identifier, properties
from tablekeep.hub.characters.foundry.things import DICE, activity_of, first_part, named, rolled_by, uses_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import damage_type, dice_plus, measure
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import SHARED
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

_PREPARE_IN_2014 = ("artificer", "cleric", "druid", "paladin", "wizard")
_LEVELS_A_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_PACT_SLOT_LEVELS = (1, 2, 11, 17)  # each gives one more
_UNITS = {
    "ft": "feet",
    "mi": "miles",
    "inst": "instantaneous",
    "perm": "permanent",
    "spec": "special",
    "bonus": "bonus action",
}


def casting_of(actor: Actor, taken: Node) -> tuple[str, str]:
    """How a class's slots grow, and what it casts by. Its subclass's word goes first."""
    for item in filter(None, (actor.subclass_of(taken), taken)):
        casting = item["system.spellcasting"]
        if (progression := casting["progression"].word or casting.word) in (*_LEVELS_A_CASTER_LEVEL, "pact"):
            return progression, casting["ability"].word
    return "", taken["system.spellcasting.ability"].word


def has_spent_slots(actor: Actor, modern: bool) -> bool:
    """The file has only how many are left."""
    classes = [(casting_of(actor, each)[0], each["system.levels"].whole) for each in actor.classes]
    sharing = [(kind, levels / step) for kind, levels in classes if (step := _LEVELS_A_CASTER_LEVEL.get(kind))]
    level = sum(
        math.ceil(share)
        if kind == "artificer" or (kind == "half" and modern) or (len(sharing) == 1 and share >= 1)
        else math.floor(share)
        for kind, share in sharing
    )
    usual = {f"spell{at}": count for at, count in enumerate(SHARED[min(level, 20) - 1] if level > 0 else (), 1)}
    usual["pact"] = sum(levels >= least for kind, levels in classes if kind == "pact" for least in _PACT_SLOT_LEVELS)
    for key, count in usual.items():
        left, by_hand = actor.system["spells"][key]["value"], actor.system["spells"][key]["override"]
        if left.given and left.whole < (actor.whole(by_hand) if by_hand.given else count):
            return True
    return False


def _cast_by(actor: Actor, spell: Node) -> tuple[Node, Node] | None:
    """Foundry keeps a copy of each spell that an item or a feature casts. For one, that item and its activity."""
    if not (place := spell["flags.dnd5e.cachedFor"].word.split(".")[2:]):
        return None
    caster = actor.by_id.get(place[0], spell)
    return caster, caster["system.activities"][place[-1]]


def spells(actor: Actor, modern: bool) -> Iterator[Json]:
    classes = {identifier(each): each["name"].text for each in actor.classes}
    for item in actor.of_type("spell"):
        system = item["system"]
        of_class = system.first("sourceClass", "sourceItem").word.removeprefix("class:")
        prepares = modern or any(each in _PREPARE_IN_2014 for each in ([of_class] if of_class in classes else classes))
        how, free = _how(actor, item, prepares), uses_of(actor, item)
        if cast := _cast_by(actor, item):
            caster, activity = cast
            if caster["type"].word != "feat":
                continue
            how, free = "daily" if activity["consumption.targets"] else "at_will", uses_of(actor, caster)
        spell = _spell(actor, item) | {"of_class": classes.get(of_class)}
        yield spell | free | {"how": how}
        if how == "daily" and not cast and system.first("method", "preparation.mode").word in ("spell", "always"):
            yield spell | {"how": "always"}  # with a slot too


def spells_of_items(actor: Actor) -> dict[str, list[Json]]:
    """By the id of the item that casts them."""
    found: dict[str, list[Json]] = defaultdict(list)
    for item in actor.of_type("spell"):
        if (cast := _cast_by(actor, item)) and cast[0]["type"].word != "feat":
            caster, activity = cast
            costs = {each["type"].word: each["value"] for each in activity["consumption.targets"]}
            challenge, daily = activity["spell.challenge"], actor.whole(activity["uses.max"])
            found[caster["_id"].word].append(
                _spell(actor, item)
                | ({"how": "daily", "uses": daily} if daily > 0 else {})
                | {
                    "charges": actor.whole(costs.get("itemuses", "")),
                    "most": actor.whole(caster["system.uses.max"]) * activity["consumption.scaling.allowed"].flag,
                    "cast_at": activity["spell.level"].whole or None,
                    "dc": (challenge["override"].flag and actor.whole(challenge["save"])) or None,
                }
            )
    return found


def _how(actor: Actor, spell: Node, prepares: bool) -> str:
    system = spell["system"]
    method, prepared = system.first("method", "preparation.mode").word, system.first("prepared", "preparation.prepared")
    always = method == "always" or prepared.word == "2"
    if not system["level"].whole:
        return "always" if always or method in ("innate", "atwill") else "prepared"
    if uses_of(actor, spell):
        return "daily"
    if method in ("innate", "atwill", "ritual"):
        return "ritual" if method == "ritual" else "at_will"
    return "always" if always else "prepared" if prepared.flag or method == "pact" or not prepares else "known"


def _measure(amount: Node, unit: Node) -> str:
    count = int(amount.text) if amount.text.isdecimal() and len(amount.text) < 6 else 0
    return measure(count, _UNITS.get(unit.word, unit.word))


def _spell(actor: Actor, item: Node) -> Json:
    system, activity = item["system"], activity_of(item, "attack", "save", "heal", "damage")
    does = activity["type"].word or system["actionType"].word
    dice, bonus, kind = rolled_by(actor, part := first_part(item, activity))
    more = part["scaling.number"].whole if part["scaling.mode"].word == "whole" else 0
    if system["scaling.mode"].word in ("cantrip", "level") and (
        grown := DICE.match(system["scaling.formula"].word or dice)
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
        "adds_modifier": rolled_by(actor, part, modifier=1)[1] != bonus,
    }
