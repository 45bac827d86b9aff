"""A monster of Improved Initiative. Its fields' names arrive here in lower case."""

import re
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES, modifier
from tablekeep.hub.packs.importers.actions import read_title
from tablekeep.hub.packs.importers.printed import Printed
from tablekeep.hub.packs.importers.records import Note, commas, listed, note_unread, number, prose

_SECTIONS = {
    "traits": "traits", "actions": "actions", "bonusactions": "bonus_actions", "reactions": "reactions",
    "legendaryactions": "legendary", "mythicactions": "mythic",
}  # fmt: skip
_KNOWN = (
    *_SECTIONS, "name", "type", "hp", "ac", "abilities", "speed", "senses", "skills", "saves", "languages", "challenge",
    "description", "source", "initiativemodifier", "initiativeadvantage", "conditionimmunities", "damageresistances",
    "damageimmunities", "damagevulnerabilities", "id", "path", "version", "lastupdatems", "player", "filterdimensions",
    "searchhint",
)  # fmt: skip


def printed(record: Json, note: Note) -> Printed:
    given, hp, ac = record.get("abilities") or {}, record.get("hp"), record.get("ac")
    scores: dict[str, int] = {
        ability: number(given[ability], ability.title()) for ability in ABILITIES if given.get(ability)
    }
    initiative = modifier(scores.get("dex", 10)) + number(record.get("initiativemodifier") or 0, "InitiativeModifier")
    quick = str(record.get("initiativeadvantage")).lower() == "true"
    armour = _member(ac, "value")
    block = Printed(str(record.get("name") or ""), scores=scores, lore=[prose(record.get("description"))])
    block.lines = {
        "kind": str(record.get("type") or ""),
        "hp": f"{number(_member(hp, 'value'), 'HP')} {_notes(hp)}",
        "ac": "" if armour in (None, "") else f"{number(armour, 'AC')} {_notes(ac)}",
        "initiative": f"{initiative:+}{' with advantage' * quick}",
        "speed": commas(record.get("speed")),
        "senses": commas(record.get("senses")),
        "languages": commas(record.get("languages")),
        "saves": _bonuses(record.get("saves")),
        "skills": _bonuses(record.get("skills")),
        "resist": _sentences(record.get("damageresistances")),
        "immune": _sentences(record.get("damageimmunities")),
        "vulnerable": _sentences(record.get("damagevulnerabilities")),
        "condition_immunities": commas(record.get("conditionimmunities")),
        "challenge": str(record.get("challenge", "")),
    }
    block.lore += [f"Source: {source}" for source in listed(record.get("source"))]
    for theirs, ours in _SECTIONS.items():
        for each in listed(record.get(theirs)):
            limit = read_title(f"({each.get('usage')})")[1].get("limit")
            title = f"{each['name']} ({each['usage']})" if each.get("usage") and not limit else str(each["name"])
            block.add(ours, title, prose(each.get("content")), limit)
    note_unread(record, _KNOWN, note)
    return block


def _member(given: Any, name: str) -> Any:
    return given.get(name) if isinstance(given, dict) else given


def _notes(given: Any) -> str:
    notes = str(given.get("notes") or "").strip("() ") if isinstance(given, dict) else ""
    return notes and f"({notes})"


def _bonuses(given: Any) -> str:
    return ", ".join(f"{each['name']} {number(each['modifier'], each['name']):+}" for each in listed(given))


def _sentences(pieces: Any) -> str:
    """Undoes a split at commas: in "fire", "bludgeoning", "piercing", "and slashing from…" the last three are one."""
    phrases = [part.strip().lower() for piece in listed(pieces) for part in str(piece).split(";")]
    joined: list[str] = []
    for phrase in filter(None, phrases):
        if phrase not in DAMAGE_TYPES and re.match("(and )?(piercing|slashing)", phrase):
            while joined and joined[-1] in ("bludgeoning", "piercing"):
                phrase = f"{joined.pop()}, {phrase}"
        joined.append(phrase)
    return "; ".join(joined)
