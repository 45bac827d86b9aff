"""A character from Tablekeep's own file, judged again by the rules of the table that it comes to."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.explanations import explain
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json
from tablekeep.hub.engine.game.refusals import Conflict, Malformed
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import brought
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of, legal
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import SUBCLASS
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import Named
from tablekeep.hub.engine.rulebooks.fifth.characters.files import CharacterFile
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import entries_used
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import FIELDS, examine
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import fault_in
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Character, Copied, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, COPIED, KNOWN, PREPARED, traits_of
from tablekeep.hub.engine.rulebooks.fifth.content import BACKGROUNDS, FEATS, SPECIES, SPELLS, SUBCLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.engine.rulebooks.fifth.content.words import VOCABULARY
from tablekeep.hub.engine.rulebooks.fifth.items.things import item_of


def shelf_with(file: CharacterFile, shelf: Shelf) -> OwnEntries:
    """With those of the file's entries that the shelf lacks."""
    own = OwnEntries(shelf)
    kinds = {kind.name: kind for kind, _ in entries_used(file.character, shelf)}
    for name, entries in file.entries.items():
        if name not in kinds:
            raise Malformed("That character file cannot be read: {fault}.", fault=f"entries.{name[:40]}")
        for raw in entries:
            try:
                entry = kinds[name].model.model_validate(raw)
                VOCABULARY.check(entry)
            except ValidationError as error:
                raise Malformed("That character file cannot be read. {cause}", cause=explain(error)) from None
            except ValueError as fault:
                raise Malformed("That character file cannot be read: {fault}.", fault=str(fault)) from None
            if entry.id not in shelf(kinds[name]):
                own.put(kinds[name], entry)
    return own


def _missing(character: Character, shelf: Shelf) -> Iterator[tuple[str, str, Kind[Any], Json]]:
    """Each answer that names what is on no shelf: its question, its key, its kind and what is known of it."""
    traits, draft = traits_of(character, shelf), character.draft
    asked: list[tuple[str, Kind[Any], Json]] = [("species", SPECIES, {}), ("background", BACKGROUNDS, {})]
    for career in traits.careers:
        asked.append((career.prefix + SUBCLASS, SUBCLASSES, {"of_class": career.class_.id}))
        asked += [
            (career.prefix + key, SPELLS, {"level": int(key != CANTRIPS)})
            for key in (CANTRIPS, KNOWN, COPIED, PREPARED)
        ]
    for _, choice in traits.choices:
        if choice.kind == "spell":
            asked.append((choice.id, SPELLS, {"level": 1 if choice.spell_level is None else choice.spell_level}))
        elif choice.kind in ("improvement", "feat") and not choice.options:
            asked.append((choice.id, FEATS, {}))
    for question, kind, known in asked:
        for key in [getattr(draft, question)] if question in FIELDS else draft.picks.get(question, ()):
            if key and key not in shelf(kind) and key not in ABILITIES:
                yield question, key, kind, known


def _with_stand_ins(character: Character, own: OwnEntries) -> tuple[Character, list[str]]:
    """What no pack has, and the file does not describe, is kept by a name made from its id."""
    copied, stand_ins, names = character.copied or Copied(), dict[str, str](), []
    excused = dict(copied.excused)
    for question, key, kind, known in list(_missing(character, own)):
        names.append(key.rpartition(":")[2].replace("-", " ").capitalize()[:LONGEST_NAME].strip() or "?")
        stand_ins[key] = stand_ins.get(key) or own.add(kind, Named(name=names[-1]), **known).id
        excused[question] = [*excused.get(question, ()), stand_ins[key]]
    if not names:
        return character, []
    levels = [
        level.model_copy(update={"picks": {q: [stand_ins.get(k, k) for k in keys] for q, keys in level.picks.items()}})
        for level in character.levels
    ]
    fields = {field: stand_ins[key] for field, key in character if field in FIELDS and key in stand_ins}
    changes = {**fields, "levels": levels, "copied": copied.model_copy(update={"excused": excused})}
    return character.model_copy(update=changes), names


def character_in_file(file: CharacterFile, shelf: Shelf, *, sealed: bool, with_adjustments: bool) -> Arrival:
    own = shelf_with(file, shelf)
    brought_along = [
        entry.name for entries in own.made.values() for key, entry in entries.items() if not key.startswith(OWN)
    ]
    sent, stood_in = _with_stand_ins(file.character, own)
    if fault := fault_in(sent.method, sent.abilities):
        raise Conflict(fault)
    adjustments = file.adjustments if with_adjustments else {}
    # It may have prepared more spells than it can without the adjustments that it leaves behind.
    as_it_was = examine(sent.draft, own, file.adjustments, sent.copied)
    if not stood_in:
        legal(as_it_was)
    elif not as_it_was.draft.class_:
        raise Conflict(as_it_was.faults[0])
    examined = examine(sent.draft, own, adjustments, sent.copied)
    known = sent.carrying(brought(sent.inventory, examined.traits)).model_copy(update={"hub_rolled": sealed})

    notes: list[str] = []
    if brought_along:
        notes.append(
            msg(
                "This table’s packs lack these, so they are as the file has them: {names}.", names=listed(brought_along)
            )
        )
    if only_names := [*stood_in, *(each.name for each in sent.items if each.item and not item_of(own, each.item))]:
        notes.append(
            msg("This table’s packs lack these, so only their names are kept: {names}.", names=listed(only_names))
        )
    return Arrival(
        name=file.name,
        character=character_of(examined, known, examined.kit),
        adjustments=adjustments,
        entries=own.as_json,
        notes=(*notes, *as_it_was.faults[:10]),
    )


def vouches_for_itself(file: CharacterFile, shelf: Shelf) -> bool:
    """Whether all of it follows from this table's rules, so that the GM need not look at it."""
    character = file.character
    made_up = character.method == "typed" or character.copied or shelf_with(file, shelf).made
    return not (made_up or any(level.hp for level in character.levels))
