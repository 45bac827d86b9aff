"""The YAML of Obsidian's Fantasy Statblocks, in a `statblock` fence, as a note's front matter, or bare."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.packs.importers.printed import Label, Printed
from tablekeep.hub.packs.importers.records import Note, listed, note_unread, number
from tablekeep.hub.packs.importers.text.lines import unmarked

LONGEST = 60_000  # letters in one block
_BLOCK = re.compile(r"^[> ]*```+ ?statblock *\n(.*?)(?:^[> ]*```|\Z)|\A\s*---\n(.*?)^---", re.M | re.S | re.I)
_LINES: dict[Label, str] = {
    "speed": "speed", "resist": "damage_resistances", "immune": "damage_immunities",
    "vulnerable": "damage_vulnerabilities", "condition_immunities": "condition_immunities", "senses": "senses",
    "languages": "languages", "challenge": "cr", "gear": "gear", "saves": "saves", "skills": "skillsaves",
}  # fmt: skip
_SECTIONS = {
    "traits": "traits", "actions": "actions", "bonus_actions": "bonus_actions", "reactions": "reactions",
    "legendary_actions": "legendary", "mythic_actions": "mythic", "lair_actions": "lair_actions",
}  # fmt: skip
_LORE = ("description", "legendary_description", "mythic_description", "regional_effects", "source")
_KNOWN = (
    *_LINES.values(), *_SECTIONS, *_LORE, "name", "size", "type", "subtype", "alignment", "ac", "ac_class", "hp",
    "hit_dice", "modifier", "stats", "spells", "layout", "image", "columns", "dice", "statblock", "tags", "aliases",
    "bestiary", "cssclasses",
)  # fmt: skip


def blocks_in(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and its YAML."""
    found = [(each.start(), each.end(), each[1] or each[2] or "") for each in _BLOCK.finditer(text)]
    for start, end, body in found or [(0, len(text), text)]:
        keys = set(re.findall(r"^[> {]*\"?(hp|stats|name|monster|creature)\"?:", body, re.M))
        if {"hp", "stats"} <= keys or (keys and "```" in text[start : start + 12]):
            yield start, end, re.sub(r"(?m)^> ?", "", body)


def _words(value: Any) -> str:
    """A value as a line of a stat block. Saves and skills come as maps, as lists of maps, or with names and texts."""
    if isinstance(value, dict):
        pairs = [(value["name"], value.get("desc"))] if "name" in value else value.items()
        return ", ".join(f"{_words(key)} {_words(inner)}" for key, inner in pairs)
    return ", ".join(map(_words, value)) if isinstance(value, list) else unmarked(str(value or ""))


def _loaded(body: str) -> Json:
    if len(body) > LONGEST:
        raise ValueError(msg("it is longer than {most} letters", most=LONGEST))
    try:
        # An alias can make a small text into a huge value. Every value is read as text, so that 1/2 and "no" stay.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(body, yaml.BaseLoader)):
            raise ValueError(msg("its YAML has aliases. Put quotes round a text that starts with *"))
        record = yaml.load(body, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(msg("it is not valid YAML: {cause}", cause=" ".join(str(error).split())[:160])) from None
    return {str(key).lower(): value for key, value in record.items()}


def name_in(body: str) -> str:
    found = re.search(r"^(?:[ {]*\")?(?:name|monster|creature)\"?: *(.*)", body, re.M)
    return found[1].strip("\"', ") if found else ""


def _entry(given: Any) -> tuple[str, str]:
    """The name and text of a trait or an action, which is a map, a list, or only its text."""
    if isinstance(given, dict):
        return _words(given.get("name")), _words(given.get("desc"))
    return (_words(given[:1]), _words(given[1:])) if isinstance(given, list) else ("", _words(given))


def _spell_rows(rows: list[Any]) -> Iterator[str]:
    for row in rows:
        if isinstance(row, dict):
            yield from (f"{key}: {_words(spells)}" for key, spells in row.items())
        else:
            yield _words(row)


def printed(body: str, note: Note) -> Printed:
    record = _loaded(body.replace("\t", "  "))
    if "hp" not in record:
        raise ValueError(msg("it has no hit points. It may only name a monster of Obsidian's own bestiary"))
    if "stats" not in record and record.keys() & {"level", "abilitymods"}:
        raise ValueError(msg("it is not a fifth-edition stat block"))

    def said(key: str, form: str = "{}") -> str:
        return form.format(words) if (words := _words(record.get(key))) else ""

    block = Printed(said("name"), {label: said(key) for label, key in _LINES.items()}, lore=[*map(said, _LORE)])
    block.scores = {
        key: number(score, "stats") for key, score in zip(ABILITIES, listed(record.get("stats")), strict=False)
    }
    block.lines |= {
        "kind": f"{said('size')} {said('type')}{said('subtype', ' ({})')}, {said('alignment')}",
        "ac": said("ac") + said("ac_class", " ({})"),
        "hp": said("hp") + said("hit_dice", " ({})"),
        "initiative": said("modifier"),
    }
    for theirs, ours in _SECTIONS.items():
        for name, text in map(_entry, listed(record.get(theirs))):
            if name or ours == "lair_actions":
                block.add(ours, name or "Lair action", text)
            else:
                block.lore.append(text)
    if spells := "\n".join(_spell_rows(listed(record.get("spells")))):
        block.add("traits", "Spellcasting", spells)
    note_unread(record, _KNOWN, note)
    return block
