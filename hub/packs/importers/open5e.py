"""Open5e's files, of versions 1 and 2: the fixtures in its repository, and the pages that its API gives.

A version 2 fixture keeps a creature's actions and traits in files of their own, joined by key.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.items import PrintedItem
from tablekeep.hub.packs.importers.printed import Label, Printed
from tablekeep.hub.packs.importers.records import Note, commas, index, listed, number, prose
from tablekeep.hub.packs.importers.spells import PrintedSpell
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES

_ABILITIES = ABILITY_NAMES.lower().split("|")
_MOVES = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
_DEFENCES: dict[Label, str] = {
    "resist": "damage_resistances", "immune": "damage_immunities", "vulnerable": "damage_vulnerabilities",
    "condition_immunities": "condition_immunities",
}  # fmt: skip
_LISTS = {
    "special_abilities": "traits", "actions": "actions", "bonus_actions": "bonus_actions", "reactions": "reactions",
    "legendary_actions": "legendary", "lair_actions": "lair_actions",
}  # fmt: skip
_ACTION_TYPES = {
    "BONUS_ACTION": "bonus_actions", "REACTION": "reactions", "LEGENDARY_ACTION": "legendary",
    "LAIR_ACTION": "lair_actions",
}  # fmt: skip


def unwrapped(record: Any) -> Any:
    """A fixture's row as a record, with its `key` and its `model`."""
    if isinstance(record, dict) and isinstance(record.get("fields"), dict) and "model" in record:
        return record["fields"] | {"key": record.get("pk"), "model": str(record["model"]).rpartition(".")[2].lower()}
    return record


def _inner(record: Json, name: str) -> Any:
    """Version 1's fixtures hold lists and objects as JSON inside strings."""
    try:
        return json.loads(record[f"{name}_json"]) if record.get(f"{name}_json") else record.get(name)
    except (ValueError, RecursionError):
        raise ValueError(msg("{field} is not valid JSON", field=f"{name}_json")) from None


def _pairs(values: Iterable[tuple[str, Any]], form: str) -> str:
    given = ((name, value) for name, value in values if value not in (None, "") and not isinstance(value, bool))
    return ", ".join(form.format(name.replace("_", " "), number(value, name)) for name, value in given)


def _start(record: Json, speed: Json, armour: Any) -> Printed:
    hit_dice, subtype = record.get("hit_dice"), record.get("subtype")
    kind = f"{index(record.get('size'))} {index(record.get('type')).replace('-', ' ')}{f' ({subtype})' * bool(subtype)}"
    moves = _pairs(((move, speed.get(move) or None) for move in _MOVES), "{} {} ft.")
    lines: dict[Label, str] = {
        "kind": f"{kind}, {record.get('alignment') or ''}",
        "hp": f"{number(record.get('hit_points'), 'hit_points')}{f' ({hit_dice})' * bool(hit_dice)}",
        "ac": f"{record.get('armor_class') or ''}{f' ({armour})' * bool(armour)}",
        "speed": f"{moves}{' (hover)' * bool(speed.get('hover'))} {speed.get('notes') or ''}",
    }
    return Printed(str(record.get("name") or ""), lines, lore=[prose(record.get("desc"))])


def first_version(record: Json) -> Printed:
    block = _start(record, _inner(record, "speed") or {}, record.get("armor_desc"))
    block.scores = {name[:3]: number(record[name], name) for name in _ABILITIES if record.get(name)}
    skills = {"perception": record.get("perception")} | (_inner(record, "skills") or {})
    block.lines |= {label: commas(record.get(name)) for label, name in _DEFENCES.items()}
    block.lines |= {
        "saves": _pairs(((name, record.get(f"{name}_save")) for name in _ABILITIES), "{} {:+}"),
        "skills": _pairs(skills.items(), "{} {:+}"),
        "senses": commas(record.get("senses")),
        "languages": commas(record.get("languages")),
        "challenge": str(record.get("challenge_rating", record.get("cr"))),
    }
    block.lore.append(prose(record.get("legendary_desc")))
    for theirs, ours in _LISTS.items():
        for each in listed(_inner(record, theirs)):
            block.add(ours, str(each["name"]), prose(each.get("desc")))
    return block


def second_version(record: Json, actions: list[Json], traits: list[Json], note: Note) -> Printed:
    """`actions` and `traits` are from the other files. An API page has them in the record itself."""

    def group(name: str, prefix: str) -> Json:
        flat = {key.removeprefix(prefix): value for key, value in record.items() if key.startswith(prefix)}
        return record.get(name) or flat

    block = _start(record, record.get("speed") or record.get("speed_all") or record, record.get("armor_detail"))
    block.scores = {name[:3]: number(score, name) for name, score in group("ability_scores", "ability_score_").items()}
    defences = record.get("resistances_and_immunities") or record
    for label, name in _DEFENCES.items():
        block.lines[label] = defences.get(f"{name}_display") or commas([index(it) for it in listed(defences.get(name))])
    for label, flag in (("resist", "nonmagical_attack_resistance"), ("immune", "nonmagical_attack_immunity")):
        if record.get(flag) and "magical" not in block.lines[label]:
            others = re.sub("bludgeoning|piercing|slashing", "", block.lines[label])
            block.lines[label] = f"{others}; bludgeoning, piercing and slashing from nonmagical attacks"
    senses = _pairs(((sense, record.get(f"{sense}_range") or None) for sense in _SENSES), "{} {} ft.")
    languages = record.get("languages")
    rating = next((record[key] for key in record if key.startswith("challenge_rating") and record[key] is not None), "")
    block.lines |= {
        "initiative": _pairs([("initiative", record.get("initiative_bonus"))], "{1:+}"),
        "saves": _pairs(
            (record.get("saving_throws_all") or group("saving_throws", "saving_throw_")).items(), "{} {:+}"
        ),
        "skills": _pairs(group("skill_bonuses", "skill_bonus_").items(), "{} {:+}"),
        "senses": f"{senses}, {_pairs([('passive Perception', record.get('passive_perception'))], '{} {}')}",
        "languages": str(
            languages.get("as_string") if isinstance(languages, dict) else record.get("languages_desc") or ""
        ),
        "challenge": str(rating),
    }
    actions, traits = listed(record.get("actions")) or actions, listed(record.get("traits")) or traits
    if not actions:
        note(msg("it has no actions. Open5e keeps those in CreatureAction.json, to be read with this file"))
    for trait in traits:
        block.add("traits", str(trait["name"]), prose(trait.get("desc")))
    for action in sorted(actions, key=lambda each: each.get("order_in_statblock") or 0):
        section = _ACTION_TYPES.get(action.get("action_type") or "", "actions")
        block.add(section, _title(action), prose(action.get("desc")))
    return block


def _title(action: Json) -> str:
    """With its form, uses and cost in brackets, as a book prints them."""
    limits = action.get("usage_limits") or {"type": action.get("uses_type"), "param": action.get("uses_param")}
    kind, count, cost = limits.get("type") or "", limits.get("param"), action.get("legendary_action_cost") or 1
    recharge = f"Recharge {count}" if count else "Recharges after a Short Rest"
    uses = f"{count}/Day" if kind == "PER_DAY" else recharge if kind.startswith("RECHARGE") else None
    marks = (action.get("limited_to_form"), uses, f"Costs {cost} Actions" if cost != 1 else None)
    return str(action["name"]) + "".join(f" ({mark})" for mark in marks if mark and mark not in action["name"])


def _yes(value: Any) -> bool:
    return str(value).lower() in ("true", "yes", "requires attunement")


def spell(record: Json) -> PrintedSpell:
    """Of either version."""
    parts = {"V": "verbal", "S": "somatic", "M": "material"}
    flags = [
        key for key, name in parts.items() if record.get(name) is True or record.get(f"requires_{name}_components")
    ]
    material = record.get("material_specified") or (
        record.get("material") if record.get("material") is not True else ""
    )
    ritual = _yes(record.get("ritual")) or _yes(record.get("can_be_cast_as_ritual"))
    focus = _yes(record.get("concentration")) or _yes(record.get("requires_concentration"))
    time = re.sub(r"(?<=\d)(?=[a-z])|-", " ", str(record["casting_time"]))
    classes = [
        each["name"] if isinstance(each, dict) else str(each).rpartition("_")[2]
        for each in listed(record.get("classes"))
    ]
    lines = {
        "level": f"{record.get('spell_level', record.get('level'))} {index(record.get('school'))}{' ritual' * ritual}",
        "time": commas([each for each in (time, record.get("reaction_condition")) if each]),
        "range": str(record.get("range_text") or record.get("range") or ""),
        "components": f"{record.get('components') or commas(flags)}{f' ({material})' * bool(material)}",
        "duration": "Concentration, " * focus + str(record.get("duration") or ""),
        "classes": commas(classes or record.get("dnd_class")),
    }
    higher = f"\n\nAt Higher Levels. {record['higher_level']}" if record.get("higher_level") else ""
    return PrintedSpell(str(record.get("name") or ""), lines, prose(record.get("desc")) + higher)


def item(record: Json) -> PrintedItem:
    """Of either version."""
    base = record.get("weapon") or record.get("armor")
    base = index(base) if isinstance(base, dict) else str(base or "").rpartition("_")[2]
    kind = record.get("type") or f"{index(record.get('category')).replace('-', ' ')}{f' ({base})' * bool(base)}"
    asks = record["requires_attunement"]
    attunement = f" ({record.get('attunement_detail') or 'requires attunement' if asks is True else asks})" * bool(asks)
    line = f"{kind}, {index(record['rarity']).replace('-', ' ')}{attunement}"
    return PrintedItem(str(record.get("name") or ""), line[0].upper() + line[1:], prose(record.get("desc")))
