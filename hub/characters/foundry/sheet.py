"""A Foundry actor as a sheet."""

from collections.abc import Mapping

from tablekeep.hub.characters.foundry import numbers, things
from tablekeep.hub.characters.foundry.actor import Actor
from tablekeep.hub.characters.foundry.features import features
from tablekeep.hub.characters.foundry.gear import GEAR, attacks, items
from tablekeep.hub.characters.foundry.names import name_of
from tablekeep.hub.characters.foundry.rules import rules_of
from tablekeep.hub.characters.foundry.spells import casting_of, has_spent_slots, spells
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.reading import Reading
from tablekeep.hub.characters.words import COINS, CONDITIONS, damage_type, defences
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, SIZES, Ability
from tablekeep.hub.errors import Problem

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_PROGRESSIONS = {"full": "full", "half": "half", "artificer": "half", "third": "third", "pact": "pact"}
_STORY = {
    "Alignment": "alignment", "Personality": "trait", "Ideals": "ideal", "Bonds": "bond", "Flaws": "flaw",
    "Appearance": "appearance", "Gender": "gender", "Age": "age", "Height": "height", "Weight": "weight",
    "Eyes": "eyes", "Hair": "hair", "Skin": "skin", "Faith": "faith", "Backstory": "biography.value",
}  # fmt: skip
_READ = ("class", "subclass", "race", "background", "feat", "spell", *GEAR)


def read_foundry(file: Node) -> Reading:
    if file["type"].word not in ("character", ""):
        raise Problem(
            msg("That Foundry actor is of the type “{kind}”, not a player's character.", kind=file["type"].text[:40])
        )
    if not file.first("system", "data")["abilities.str"]:
        raise Problem(msg("That Foundry actor is not of the dnd5e system."))
    own = {kind: file.first("system", "data")["traits"][kind]["value"].words for kind in ("dr", "di", "dv", "ci")}
    stored = {ability: file.first("system", "data")["abilities"][ability]["value"].whole for ability in ABILITIES}
    actor = Actor(file)
    system, traits = actor.system, actor.system["traits"]
    modern = any(each["system.source.rules"].word == "2024" for each in actor.classes)
    most, current = numbers.hit_points(actor), system["attributes.hp.value"]
    uuid = file.first("_stats.exportSource.uuid", "_id").text.removeprefix("Actor.")
    tools = [name_of(key) for key, tool in system["tools"].pairs() if tool["value"].flag]
    purses = [system["currency"], *(item["system.currency"] for item in actor.items)]
    sheet = {
        "name": file["name"].text,
        "edition": "fifth-2024" if modern else "fifth",
        "origin": f"foundry:{uuid}" if uuid else None,
        "classes": [_class(actor, each) for each in actor.classes],
        "species": _origin(actor, "race"),
        "background": _origin(actor, "background"),
        "size": _SIZES.get(traits["size"].word),
        "abilities": {ability: score for ability, score in actor.scores.items() if stored[ability]},
        "natural": _natural(actor, stored),
        "max_hp": most,
        "hp": max(0, min(most, current.whole)) if current.given else None,
        "ac": numbers.armour_class(actor),
        "speed": numbers.speed(actor),
        "darkvision": numbers.darkvision(actor),
        **numbers.saves_and_skills(actor, modern),
        "training": [name for kind in ("armorProf", "weaponProf", "toolProf") for name in _names(traits[kind])] + tools,
        "masteries": _names(traits["weaponProf.mastery"]),
        "languages": _names(traits["languages"]),
        "resist": list(filter(damage_type, own["dr"])),
        "immune": list(filter(damage_type, own["di"])),
        "attacks": list(attacks(actor)),
        "spells": list(spells(actor, modern)),
        "features": features(actor)
        + defences(list(filter(damage_type, own["dv"])), [each for each in own["ci"] if each in CONDITIONS]),
        "items": list(items(actor)),
        "coins": {coin: sum(purse[coin].whole for purse in purses) for coin in COINS},
        "experience": system["details.xp.value"].whole,
    }
    if current.whole > most + system["attributes.hp.tempmax"].whole:
        file.notes.add(
            msg("The file gives it {hp} hit points, but a maximum of {most}. Check it.", hp=current.whole, most=most)
        )
    _note_the_rest(actor, modern)
    return file.notes.reading(sheet)


def _natural(actor: Actor, stored: Mapping[Ability, int]) -> dict[Ability, int]:
    """The scores that an item changes, as they are without it."""
    changed = {rule["selector"][0] for item in actor.of_type(*GEAR) for rule in rules_of(actor, item)}
    return {key: score for key, score in stored.items() if f"scores.{key}" in changed and score != actor.scores[key]}


def _class(actor: Actor, taken: Node) -> Json:
    subclass, typed = actor.subclass_of(taken), taken["system.subclass"].text
    progression, ability = casting_of(actor, taken)
    return {
        "name": taken["name"].text,
        "level": taken["system.levels"].whole,
        "subclass": things.named(subclass) if subclass else {"name": typed} if typed else None,
        "hit_die": numbers.hit_die(taken),
        "casting": ability if ability in ABILITIES else None,
        "progression": _PROGRESSIONS.get(progression),
    }


def _origin(actor: Actor, kind: str) -> Json | None:
    """An item, or in older versions only a name."""
    for item in actor.of_type(kind):
        last, _, first = item["name"].text.partition(", ")  # “Elf, Wood”
        return things.named(item) | {"name": f"{first} {last}".strip()}
    return {"name": name} if (name := actor.system["details"][kind].text) else None


def _names(trait: Node) -> list[str]:
    typed = [name.strip() for name in trait["custom"].text.split(";")]
    return list(dict.fromkeys([*map(name_of, filter("custom".__ne__, trait["value"].words)), *filter(None, typed)]))


def _note_the_rest(actor: Actor, modern: bool) -> None:
    system, notes = actor.system, actor.notes
    for heading, path in _STORY.items():
        notes.story(heading, things.description(system["details"][path]))
    labels = {"dr": msg("Resistances"), "di": msg("Immunities"), "dv": msg("Vulnerabilities"), "ci": msg("Immunities")}
    for kind, label in labels.items():
        trait = system["traits"][kind]
        others = [
            word for word in trait["value"].words if not damage_type(word) and word not in (*CONDITIONS, "custom")
        ]
        if text := "; ".join(filter(None, [*others, trait["custom"].text])):
            notes.as_text.append(msg("{label}: {text}", label=label, text=text))
    notes.left_out += [item["name"].text for item in actor.items if item["type"].word not in _READ]
    state = {
        msg("temporary hit points"): system["attributes.hp.temp"].flag or system["attributes.hp.tempmax"].flag,
        msg("spent slots"): has_spent_slots(actor, modern),
        msg("spent hit dice"): any(each.first("system.hd.spent", "system.hitDiceUsed").flag for each in actor.classes),
        msg("inspiration"): system["attributes.inspiration"].flag,
        term("condition", "exhaustion"): system["attributes.exhaustion"].flag,
    }
    notes.passing += [name for name, has in state.items() if has]
