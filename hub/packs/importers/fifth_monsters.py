"""A monster of 5e-database."""

import re
from collections.abc import Callable
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import XP_BY_CHALLENGE
from tablekeep.hub.engine.rulebooks.fifth.content.terms import modifier
from tablekeep.hub.packs.importers import statblock
from tablekeep.hub.packs.importers.records import described, dice, index, listed, number, slug
from tablekeep.hub.packs.importers.routines import routines_in
from tablekeep.hub.packs.importers.spellcasting import joined_casting
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES

# Where that data differs from the SRD 5.1 text: (monster, field, the data's value) and the text's.
_ERRATA: dict[tuple[str, str, Any], Any] = {
    ("basilisk", "ac", 12): 15,
    ("cult-fanatic", "hp", 22): 33,
    ("cult-fanatic", "hit_dice", "6d8-5"): "6d8+6",
    ("brass-dragon-wyrmling", "xp", 100): 200,
    ("deep-gnome-svirfneblin", "xp", 50): 100,
    ("dretch", "xp", 25): 50,
    ("riding-horse", "xp", 25): 50,
}
_SOMETIMES = ("spell", "condition")  # armour classes that do not always apply
_SECTIONS = {
    "special_abilities": "traits", "actions": "actions", "bonus_actions": "bonus_actions", "reactions": "reactions",
    "legendary_actions": "legendary", "lair_actions": "lair_actions",
}  # fmt: skip
_HYDRA_HEADS = 5


def monster(record: Json, note: Callable[[str], None]) -> Json:
    scores = {name[:3]: number(record.get(name, 10), name) for name in ABILITY_NAMES.lower().split("|")}
    bonuses = {index(each["proficiency"]): each["value"] for each in listed(record.get("proficiencies"))}
    senses, speed = record.get("senses") or {}, record.get("speed") or {}
    name = record.get("name")
    fields: Json = described(record) | {
        "hp": number(record.get("hit_points"), "hit_points"),
        "ac": _armour_class(record.get("armor_class")),
        "initiative": modifier(scores["dex"]),
        "size": str(record.get("size") or "medium").lower(),
        "type": f"{record.get('type') or ''}{' (' + record['subtype'] + ')' if record.get('subtype') else ''}",
        "hit_dice": dice(record["hit_points_roll"]) if record.get("hit_points_roll") else None,
        "speed": statblock.feet(_phrase(speed, "walk "), ("walk", "fly", "swim", "climb", "burrow")),
        "senses": statblock.feet(_phrase(senses), ("darkvision", "blindsight", "tremorsense", "truesight")),
        "passive_perception": senses.get("passive_perception") if isinstance(senses, dict) else None,
        "languages": str(record.get("languages") or "")[:240],
        "abilities": scores,
        "saves": {key[-3:]: bonus for key, bonus in bonuses.items() if key.startswith("saving-throw-")},
        "skills": {key.removeprefix("skill-"): bonus for key, bonus in bonuses.items() if key.startswith("skill-")},
        "condition_immunities": list(dict.fromkeys(map(index, listed(record.get("condition_immunities"))))),
        "challenge": statblock.challenge(record.get("challenge_rating")),
        "xp": record.get("xp"),
        "group": str(name).split(",")[0] if record.get("forms") else None,
    }
    if record.get("challenge_rating") in (None, ""):
        note("it has no challenge, which is taken as 0")
    kinds = ("resistances", "immunities", "vulnerabilities")
    fields |= statblock.defences(*(listed(record.get(f"damage_{kind}")) for kind in kinds))
    written = {ours: listed(record.get(theirs)) for theirs, ours in _SECTIONS.items()}
    fields |= statblock.behaviour(
        {section: [_written(each) for each in found] for section, found in written.items()}, note
    )
    fields["casting"] = joined_casting(_casting(trait.get("spellcasting")) for trait in written["traits"])
    for action in written["actions"]:
        if index(action).startswith("multiattack"):
            fields["multiattack"] = _routines(action, fields["actions"], note)
    for (monster_id, field, wrong), right in _ERRATA.items():
        if fields["id"] == monster_id and fields[field] == wrong:
            fields[field] = right
            note(f"{field} {wrong} corrected to the SRD's {right}")
    if fields["xp"] == XP_BY_CHALLENGE.get(fields["challenge"]):
        del fields["xp"]
    return fields


def _phrase(given: Any, unnamed: str = "") -> str:
    return (
        ", ".join(f"{key} {value}" for key, value in given.items()) if isinstance(given, dict) else unnamed + str(given)
    )


def _armour_class(given: Any) -> int | None:
    """Of several entries, the best that always applies: with its shield, but with no spell up and not prone."""
    entries = [entry if isinstance(entry, dict) else {"value": entry} for entry in listed(given)]
    lasting = [entry for entry in entries if str(entry.get("type")).lower() not in _SOMETIMES] or entries
    return max((number(entry.get("value"), "armor_class") for entry in lasting), default=None)


def _written(action: Json) -> statblock.Written:
    usage = action.get("usage") or {}
    limits: dict[str, Json] = {
        "recharge on roll": {"recharge": usage.get("min_value")},
        "per day": {"uses": usage.get("times")},
        "recharge after rest": {"rest": "short" if "short" in listed(usage.get("rest_types")) else "long"},
    }
    return statblock.Written(
        str(action["name"]), str(action.get("desc") or _retold(action)), limits.get(usage.get("type", ""))
    )


def _retold(action: Json) -> str:
    """An action that has its numbers but no prose, in the words that the reader of prose knows."""
    parts = [f"{each['damage_dice']} {index(each['damage_type'])} damage" for each in listed(action.get("damage"))]
    damage = " plus ".join(parts)
    if action.get("attack_bonus") is not None:
        return f"{number(action['attack_bonus'], 'attack_bonus'):+} to hit. Hit: {damage}."
    if save := action.get("dc"):
        ability = next(name for name in ABILITY_NAMES.split("|") if name.lower()[:3] == index(save["dc_type"])[:3])
        half = ", or half as much on a success" * (save.get("success_type") == "half")
        return f"DC {save['dc_value']} {ability} saving throw{f', taking {damage}{half}' * bool(damage)}."
    return ""


def _routines(action: Json, actions: list[Json], note: Callable[[str], None]) -> list[list[Json]]:
    if action.get("action_options"):
        offered = [option.get("items", [option]) for option in action["action_options"]["from"]["options"]]
    elif action.get("actions"):
        offered = [action["actions"]]
    else:
        return routines_in(str(action.get("desc")), actions)
    routines = []
    for items in offered:
        routine: list[Json] = []
        for item in items:
            found, count = statblock.action_named(item["action_name"], actions), str(item["count"])
            if found is None:
                note(f"its multiattack leaves out {item['action_name']}, which is not one of its actions")
            elif re.fullmatch(r"\d+d\d+", count):
                routine.append({"action": found, "dice": count})
            else:
                routine.append({"action": found, "count": _HYDRA_HEADS if "heads" in count.lower() else count})
        if routine and routine not in routines:
            routines.append(routine)
    return routines


def _casting(given: Json | None) -> Json | None:
    if not given:
        return None
    spells = []
    for spell in listed(given.get("spells")):
        usage = spell.get("usage") or {}
        spell_id = slug(str(spell.get("url") or "").rpartition("/")[2]) or index(spell)
        at_will = usage.get("type") == "at will"
        spells.append(
            {"spell": spell_id, "level": spell.get("level", 0), "per_day": usage.get("times"), "at_will": at_will}
        )
    numbers = {"dc": given.get("dc"), "attack": given.get("modifier"), "level": given.get("level")}
    slots = {level: count for level, count in (given.get("slots") or {}).items() if count}
    return numbers | {"ability": index(given.get("ability")) or None, "slots": slots, "spells": spells}
