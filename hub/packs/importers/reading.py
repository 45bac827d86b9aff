"""Sorts the records of any number of files by what they are, and makes an entry of each that it can."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import ValidationError

from tablekeep.hub.engine.entries.content import Entry, Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import explain
from tablekeep.hub.engine.messages import Text, joined, msg
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.packs.files import plain_keys
from tablekeep.hub.packs.importers import (
    fifth_lists,
    fifth_monsters,
    fifth_origins,
    improved_initiative,
    open5e,
    printed,
)
from tablekeep.hub.packs.importers.items import item, magic_item
from tablekeep.hub.packs.importers.records import Note, described, index, listed, prose
from tablekeep.hub.packs.importers.spellcasting import SpellLevels
from tablekeep.hub.packs.importers.spells import spell
from tablekeep.hub.packs.importers.text import finding
from tablekeep.hub.packs.importers.text.finding import Made
from tablekeep.hub.packs.installed import unused
from tablekeep.hub.packs.pack import MOST_ENTRIES, Shelves

# What a record is, told by the fields that it has. The first that fits wins.
_SHAPES = [
    ("open5e creatures", {"ability_score_strength"}), ("open5e creatures", {"ability_scores", "hit_points"}),
    ("open5e monsters", {"hit_points", "actions_json"}), ("open5e monsters", {"hit_points", "strength_save"}),
    ("open5e actions", {"parent", "action_type"}), ("open5e numbers", {"parent", "to_hit_mod"}),
    ("open5e numbers", {"parent", "damage_roll"}), ("open5e traits", {"parent", "desc", "type", "model"}),
    ("open5e spells", {"casting_time", "verbal"}), ("open5e spells", {"casting_time", "dnd_class"}),
    ("open5e items", {"rarity", "requires_attunement"}), ("magic-items", {"equipment_category", "rarity"}),
    ("monsters", {"hit_points"}), ("creatures", {"hp", "name"}), ("spells", {"level", "casting_time"}),
    ("equipment", {"equipment_category", "cost"}), ("classes", {"hit_die"}), ("levels", {"level", "class", "features"}),
    ("features", {"level", "class", "desc"}), ("subclasses", {"class", "subclass_flavor"}),
    ("races", {"speed", "ability_bonuses"}), ("subraces", {"race", "ability_bonuses"}),
    ("traits", {"races", "subraces"}), ("proficiencies", {"classes", "races"}), ("equipment-categories", {"equipment"}),
    ("skills", {"ability_score"}), ("languages", {"typical_speakers"}),
    ("backgrounds", {"starting_proficiencies", "feature"}),
]  # fmt: skip
_BY_NAME = ("conditions", "weapon-properties", "feats")  # these have only a name and a text


def _records(document: Any) -> list[Any]:
    """A list, one record, a page of an API, or Improved Initiative's export: an object with a key for each creature."""
    if isinstance(document, dict) and (keyed := [key for key in document if re.search(r"creatures\.", key, re.I)]):
        return [document[key] for key in keyed]
    return listed(document["results"] if isinstance(document, dict) and "results" in document else document)


def _what(record: Any, file: str) -> str | None:
    if not isinstance(record, dict):
        return None
    shapes = (what for what, fields in _SHAPES if fields <= record.keys())
    named = (what for what in _BY_NAME if f"/{what}/" in str(record.get("url")) or f"-{what}." in file.lower())
    return next(shapes, None) or next(named, None)


def _is_of_2024(record: Any) -> bool:
    return isinstance(record, dict) and "/2024/" in str(record.get("url"))


class Reading:
    """The entries exactly as the files give them, and notes on what was corrected, replaced or left out.

    A document is JSON, or a `str` of text.
    """

    def __init__(self, documents: Iterable[tuple[str, Any]], spell_levels: SpellLevels) -> None:
        self.notes: list[str] = []
        self.general_notes: list[str] = []  # those that are about no entry that was read
        self.remarks: dict[tuple[str, str], list[str]] = defaultdict(list)  # the notes on each entry, by kind and id
        self.shelves: Shelves = defaultdict(dict)
        self.lists: dict[str, dict[str, Json]] = defaultdict(dict)
        self.apart: set[tuple[str, str]] = set()  # entries that are no copy of SRD 5.1's, whatever their names
        self._spell_levels = dict(spell_levels)
        self._parts: dict[tuple[str, str], list[Json]] = defaultdict(list)  # of Open5e's creatures, by list and key
        found: list[tuple[str, int, str, Json]] = []
        for file, document in documents:
            if isinstance(document, str):
                self._read_text(file, document)
            else:
                found += self._sorted(file, document)
        for file, position, what, record in sorted(found, key=lambda each: each[2] != "open5e spells"):
            name, apart = str(record.get("name") or "no name")[:60], what.startswith("open5e") or _is_of_2024(record)
            place = msg("record {position} ({name})", position=position, name=repr(name))
            self._read(file, place, partial(self._entry, what, record), apart)
        if self._parts:
            self._note("", msg("some actions and traits were left out, since no file has their creatures"))

    def remark(self, kind: Kind[Any], entry: Entry, text: str, *file: str) -> None:
        self.remarks[kind.name, entry.id].append(text)
        self.notes.append(joined(": ", [*file, entry.name, text]))

    def forget(self, kind: Kind[Any], key: str) -> None:
        """Takes back the remarks on one entry."""
        name = self.shelves[kind.name][key].name
        for text in self.remarks.pop((kind.name, key), ()):
            self.notes = [note for note in self.notes if not note.endswith(f"{name}: {text}")]

    def _note(self, file: str, text: str) -> None:
        self.general_notes.append(joined(": ", [file, text]) if file else text)
        self.notes.append(self.general_notes[-1])

    def _sorted(self, file: str, document: Any) -> Iterator[tuple[str, int, str, Json]]:
        records = [plain_keys(open5e.unwrapped(_unpacked(record)), 3) for record in _records(document)]
        whats = [_what(record, file) for record in records]
        usual = max(set(filter(None, whats)), key=whats.count, default=None) if any(whats) else None
        if any(map(_is_of_2024, records[:1])) and usual != "monsters":
            self._note(file, msg("passed over, since the 2024 rules are built in, as the rulebook fifth-2024"))
        elif usual is None:
            self._note(file, msg("passed over, since nothing in it is a record that Tablekeep reads"))
        elif usual == "open5e numbers":
            self._note(file, msg("passed over, since its numbers are read from the text of the other files"))
        else:
            if len(records) > MOST_ENTRIES:
                self._note(file, msg("only its first {most} records were read", most=MOST_ENTRIES))
            for position, (record, what) in enumerate(zip(records[:MOST_ENTRIES], whats, strict=False), 1):
                if not isinstance(record, dict):
                    self._note(file, msg("record {position} left out: it is not an object", position=position))
                elif what in ("open5e actions", "open5e traits"):
                    self._parts[what, str(record["parent"])].append(record)
                else:
                    self.lists[what or usual][index(record)] = record
                    yield file, position, what or usual, record

    def _read_text(self, file: str, text: str) -> None:
        found = finding.find(text, partial(self._note, file))
        if not found:
            self._note(file, msg("passed over, since no stat block, spell or item was found in it"))
        if len(found) > MOST_ENTRIES:
            self._note(file, msg("only its first {most} records were read", most=MOST_ENTRIES))
        # Spells first, since the monsters and items beside them may cast them.
        for each in sorted(found[:MOST_ENTRIES], key=lambda each: each.kind is not content.SPELLS):
            place = msg("line {line} ({name})", line=each.line, name=repr(each.name[:60]))
            self._read(file, place, partial(each.entry, self._spell_levels), apart=True)

    def _read(self, file: str, place: str, make: Callable[[Note], Made | None], apart: bool) -> None:
        remarks: list[str] = []
        try:
            if made := make(remarks.append):
                kind, fields = made
                self._shelve(file, place, kind, kind.model.model_validate(fields, strict=False), remarks, apart)
            return
        except ValidationError as error:
            cause = explain(error)
        except KeyError as error:
            cause = msg("it has no {field}", field=str(error)[:60])
        except ValueError as error:
            cause = error.args[0] if error.args and isinstance(error.args[0], Text) else str(error)[:200]
        except (TypeError, AttributeError, LookupError, ArithmeticError, StopIteration):
            cause = msg("one of its fields is not of the usual shape")
        self._note(file, msg("{place} left out: {cause}", place=place, cause=cause))

    def _shelve(self, file: str, place: str, kind: Kind[Any], entry: Any, remarks: list[str], apart: bool) -> None:
        shelf = self.shelves[kind.name]
        if entry.id in shelf and apart and shelf[entry.id] != entry:
            entry = entry.model_copy(update={"id": unused(entry.id, shelf)})
            remarks.append(msg("an earlier one has its name, and both are kept"))
        elif entry.id in shelf:
            remarks.append(msg("{place} replaces an earlier “{id}”", place=place, id=entry.id))
        shelf[entry.id] = entry
        if apart:
            self.apart.add((kind.name, entry.id))
            if kind is content.SPELLS:
                self._spell_levels[entry.id] = entry.level
        for remark in dict.fromkeys(remarks):
            self.remark(kind, entry, remark, *filter(None, [file]))

    def _entry(self, what: str, record: Json, note: Note) -> Made | None:
        """None for a record that is only a part of others, as a class's levels are."""
        spells = self._spell_levels
        match what:
            case "monsters":
                return content.MONSTERS, fifth_monsters.monster(record, note)
            case "creatures":
                return content.MONSTERS, printed.monster(improved_initiative.printed(record, note), note, spells)
            case "open5e monsters":
                return content.MONSTERS, printed.monster(open5e.first_version(record), note, spells)
            case "open5e creatures":
                parts = (
                    self._parts.pop((f"open5e {part}", str(record.get("key"))), []) for part in ("actions", "traits")
                )
                block = open5e.second_version(record, next(parts), next(parts), note)
                return content.MONSTERS, printed.monster(block, note, spells)
            case "open5e spells":
                return content.SPELLS, spell(open5e.spell(record), note)
            case "open5e items":
                return content.MAGIC_ITEMS, item(open5e.item(record), note, spells)
            case "magic-items":
                return content.MAGIC_ITEMS, magic_item(record, note, spells)
            case "spells":
                return content.SPELLS, fifth_lists.spell(record, note)
            case "equipment" if "weapon_category" in record:
                weapon = fifth_lists.weapon(record)
                known = filter(None, map(self.lists["weapon-properties"].get, weapon["properties"]))
                texts = [f"{each['name']}. {prose(each.get('desc'))}" for each in known]
                return content.WEAPONS, weapon | {"description": prose(weapon["description"], texts)}
            case "equipment" if "armor_category" in record:
                return content.ARMOUR, fifth_lists.armour(record)
            case "equipment":
                return content.GEAR, fifth_lists.gear(record)
            case "skills":
                return content.SKILLS, described(record) | {"ability": index(record["ability_score"])}
            case "languages":
                return content.LANGUAGES, described(record) | {"exotic": index(record.get("type")) == "exotic"}
            case "conditions":
                return content.CONDITIONS, described(record)
            case "feats":
                return content.FEATS, fifth_origins.feat(record)
            case "classes":
                return content.CLASSES, fifth_origins.character_class(record, self.lists)
            case "subclasses":
                return content.SUBCLASSES, fifth_origins.subclass(record, self.lists)
            case "races" | "subraces" if not record.get("subraces"):
                return content.SPECIES, fifth_origins.species(record, self.lists)
            case "backgrounds":
                return content.BACKGROUNDS, fifth_origins.background(record, self.lists)
        return None


def _unpacked(record: Any) -> Any:
    """Improved Initiative's export holds each creature as JSON inside a string."""
    if isinstance(record, str) and record.startswith("{"):
        with suppress(ValueError, RecursionError):
            return json.loads(record)
    return record
