"""Lays what was imported over the built-in pack, whose mechanics no published file has."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import KINDS, Kind, Listed
from tablekeep.hub.engine.entries.monsters import MONSTERS as PLAIN_MONSTERS
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import ACTION_LISTS
from tablekeep.hub.engine.rulebooks.fifth.content.references import References
from tablekeep.hub.engine.rulebooks.fifth.items.naming import words_of
from tablekeep.hub.packs.importers.loose_ends import without_unknown
from tablekeep.hub.packs.importers.reading import Reading
from tablekeep.hub.packs.importers.records import index, prose, slug
from tablekeep.hub.packs.installed import HubPacks, built_in
from tablekeep.hub.packs.pack import Contents, Shelves
from tablekeep.hub.packs.references import family_of

EDITIONS = ("fifth-2024", "fifth")  # the last has the last word
_ORIGINS: tuple[Kind[Any], ...] = (content.CLASSES, content.SUBCLASSES, content.SPECIES, content.BACKGROUNDS)
# What an import may change in a built-in entry of these kinds. In other kinds it may change everything.
_OPEN_FIELDS = {
    content.SPELLS.name: (
        "name", "description", "level", "school", "classes", "time", "range", "duration", "rounds", "components",
        "concentration", "ritual",
    ),
    **{kind.name: ("description",) for kind in (*_ORIGINS, content.CONDITIONS, content.FEATS, content.MAGIC_ITEMS)},
}  # fmt: skip


class Imported(NamedTuple):
    pack: Contents
    notes: list[str]  # what was corrected, replaced or could not be read


def import_documents(name: str, documents: Iterable[tuple[str, Any]]) -> Imported:
    """Each document comes with its file's name."""
    spells = (spell for edition in EDITIONS for spell in built_in(content.SPELLS, edition).values())
    read = Reading(documents, {spell.id: spell.level for spell in spells})
    _describe_variants(read)
    shelves: Shelves = {
        kind: {entry.id: _merged(KINDS[kind], entry, read) for entry in entries.values()}
        for kind, entries in read.shelves.items()
    }
    for kind in _ORIGINS:
        _describe_features(kind, shelves.setdefault(kind.name, {}), read)
    pack = Contents(name[:LONGEST_NAME].strip() or "Imported", "", shelves)
    while _tie_loose_ends(pack, read):
        pass
    # Tables of the other rulebooks get each monster's bare numbers.
    shelves[PLAIN_MONSTERS.name] = {
        monster.id: Monster.model_validate(monster.model_dump(include=set(Monster.model_fields)))
        for monster in shelves.get(content.MONSTERS.name, {}).values()
    }
    apart = {kind: {key: None for key in shelf if (kind, key) in read.apart} for kind, shelf in shelves.items()}
    apart[PLAIN_MONSTERS.name] = apart.get(content.MONSTERS.name, {})
    return Imported(replacing(pack._replace(everywhere=True, replaces=apart), HubPacks([]), ()), read.notes)


def replacing(pack: Contents, hub: HubPacks, earlier: Collection[str]) -> Contents:
    """The pack, with each entry replacing the one with its id in the built-in edition, or else in those packs.

    One that is said to replace nothing takes the place of no built-in entry.
    """
    replaces = {kind: dict(pack.replaces.get(kind, {})) for kind in pack.shelves}
    for key in filter(None, (hub.edition_of("fifth"), *earlier)):
        for address in hub.addresses(key):
            original, said = hub.original(address), replaces.get(address.kind, {})
            spared = address.id in said and hub.packs[original.pack].built_in
            if address.id in pack.shelves.get(address.kind, ()) and not (spared or said.get(address.id)):
                said[address.id] = original.full_name
    return pack._replace(replaces=replaces)


class _OverBuiltIn(NamedTuple):
    pack: Contents

    def entries(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        known = {key: entry for edition in EDITIONS for key, entry in built_in(kind, edition).items()}
        return {**known, **self.pack.shelves.get(kind.name, {})}


def _describe_variants(read: Reading) -> None:
    """A heading such as "Armor of Resistance" is no item. Its text goes to the built-in variants that have none."""
    kind = content.MAGIC_ITEMS
    if not (shelf := read.shelves.get(kind.name)):
        return
    known = built_in(kind)
    for key in sorted((key for key in shelf if (kind.name, key) not in read.apart), key=len, reverse=True):
        alike = [
            i for i in known.values() if i.id.startswith(f"{key}-") or words_of(i.name) == words_of(shelf[key].name)
        ]
        if key in known or alike:  # what the reader made of its text is not used
            read.forget(kind, key)
        if key not in known and alike:
            heading = shelf.pop(key)
            shelf |= {i.id: heading.model_copy(update={"id": i.id}) for i in alike if i.id not in shelf}


def _merged(kind: Kind[Any], entry: Any, read: Reading) -> Any:
    if (kind.name, entry.id) in read.apart:
        return entry
    known = built_in(kind).get(entry.id)
    if known is None:
        if kind in (*_ORIGINS, content.CONDITIONS, content.FEATS):
            read.remark(kind, entry, msg("what it does is only text, until its grants are written into the pack"))
        return entry
    if kind is content.MONSTERS:
        return kind.model.model_validate(_merged_monster(known.model_dump(), entry.model_dump()))
    fields = entry.model_fields_set.intersection(_OPEN_FIELDS.get(kind.name, entry.model_fields_set))
    if kind is content.SPELLS and entry.duration == known.duration:
        fields -= {"rounds"}
    return known.model_copy(update={field: getattr(entry, field) for field in fields})


def _merged_monster(known: Json, given: Json) -> Json:
    """The file's numbers hold. What the file does not have in a form that can be rolled stays as it was."""
    for section in ACTION_LISTS:
        before = {action["id"]: action for action in known[section]}
        for action in given[section]:
            if old := before.get(action["id"]):
                rolled = action["attack"] is not None or action["save"]
                action |= _ours(old, action) if rolled else old | {"description": action["description"]}
    ids = {action["id"] for section in ACTION_LISTS for action in given[section]}
    if not given["legendary"] and not ids & {action["id"] for action in known["legendary"]}:
        given |= {"legendary": known["legendary"], "lair": known["lair"]}
    routines = [routine for routine in known["multiattack"] if all(strike["action"] in ids for strike in routine)]
    return given | {"multiattack": given["multiattack"] or routines, "casting": given["casting"] or known["casting"]}


def _ours(old: Json, action: Json) -> Json:
    """What no file says of an action. Its conditions also take over the limits on whom they reach."""

    def causes(of: Json) -> list[Json]:
        return [*of["conditions"], *(of["save"]["conditions"] if of["save"] else ())]

    limits = {cause["condition"]: cause["when"] for cause in causes(old)}
    for cause in causes(action):
        cause["when"] = cause["when"] or limits.get(cause["condition"])
    return {field: old[field] for field in ("text", "by_hand", "effects", "rules", "activities")}


def _title(name: str) -> str:
    """As "Archery" from "Fighting Style: Archery", and "Indomitable" from "Indomitable (1 use)"."""
    return slug(re.sub(r"^[^:]*: | \((?!\dth level).*", "", name))


def _describe_features(kind: Kind[Any], shelf: dict[str, Any], read: Reading) -> None:
    """Gives the features of built-in entries the descriptions in any of the files."""

    def describe(features: list[Json], texts: dict[str, str]) -> bool:
        found = False
        for feature in features:
            feature["description"] = texts.get(_title(feature["name"]), "")
            options = [option for choice in feature["choices"] for option in choice["options"]]
            found |= describe(options, texts) | bool(feature["description"])
        return found

    for known in built_in(kind).values():
        if kind in (content.CLASSES, content.SUBCLASSES):
            owner = getattr(known, "of_class", known.id)
            records = [each for each in read.lists["features"].values() if index(each.get("class")) == owner]
        else:
            records = list(read.lists["traits"].values()) if kind is content.SPECIES else []
        texts = {_title(str(each.get("name"))): prose(each.get("desc")) for each in reversed(records)}
        if own := read.shelves.get(kind.name, {}).get(known.id):
            texts = {_title(feature.name): feature.description for feature in own.features} | texts
        fields = shelf.get(known.id, known).model_dump()
        if describe(fields["features"], texts):
            shelf[known.id] = kind.model.model_validate(fields)


def _tie_loose_ends(pack: Contents, read: Reading) -> bool:
    """Takes out what names things that no pack has. True if a whole entry went, which may loosen others."""
    references, dropped = References(_OverBuiltIn(pack)), False
    for kind, entries in pack.shelves.items():
        for entry in list(entries.values()) if family_of(kind) == "fifth" else ():
            entry = entries[entry.id] = without_unknown(entry, references.ids, partial(read.remark, KINDS[kind], entry))
            if fault := next(references.faults(entry), None):
                read.notes.append(msg("{place} left out: {cause}", place=entry.name, cause=fault.removeprefix(".")))
                del entries[entry.id]
                dropped = True
    return dropped
