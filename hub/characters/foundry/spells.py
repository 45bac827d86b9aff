"""Spells, with what a spell that no pack has needs in order to be cast."""

from collections.abc import Iterator

from tablekeep.hub.characters.foundry.actor import Actor, identifier, properties
from tablekeep.hub.characters.foundry.things import DICE, activity_of, first_part, named, rolled_by, uses_of
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import damage_type, dice_plus, measure
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

_PREPARE_IN_2014 = ("artificer", "cleric", "druid", "paladin", "wizard")
_UNITS = {
    "ft": "feet",
    "mi": "miles",
    "inst": "instantaneous",
    "perm": "permanent",
    "spec": "special",
    "bonus": "bonus action",
}


def spells(actor: Actor, modern: bool) -> Iterator[Json]:
    classes = {identifier(each): each["name"].text for each in actor.classes}
    of_items = []
    for item in actor.of_type("spell"):
        system = item["system"]
        of_class = system.first("sourceClass", "sourceItem").word.removeprefix("class:")
        prepares = modern or any(each in _PREPARE_IN_2014 for each in ([of_class] if of_class in classes else classes))
        how, free = _how(actor, item, prepares), uses_of(actor, item)
        # Foundry keeps a copy of each spell that an item or a feature casts.
        if place := item["flags.dnd5e.cachedFor"].word.split(".")[2:]:
            caster = actor.by_id.get(place[0], item)
            if caster["type"].word != "feat":
                of_items += [item["name"].text] * (caster["system.type.value"].word != "scroll")
                continue
            how = "daily" if caster["system.activities"][place[-1]]["consumption.targets"] else "at_will"
            free = uses_of(actor, caster)
        yield _spell(actor, item) | free | {"how": how, "of_class": classes.get(of_class)}
    if of_items:
        actor.notes.add(msg("Spells that come from items are not among its spells: {names}.", names=listed(of_items)))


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
