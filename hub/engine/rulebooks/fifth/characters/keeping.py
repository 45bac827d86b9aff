"""Reading a creature's sheet and writing it back, with a copy of every pack entry that it rests on."""

from collections.abc import Iterable
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Sheet, Shelf, stored
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import traits_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import entries_under


def character_in(creature: Creature) -> tuple[Sheet, Character]:
    sheet = Sheet.model_validate(creature.sheet)
    if sheet.character is None:
        raise Conflict("{name} was not made in the character builder.", name=creature.public_name)
    return sheet, sheet.character


def keep_all(play: Play, kind: Kind[Any], keys: Iterable[str | None]) -> None:
    """Those that the packs have and the table has no copy of yet."""
    kept, entries = kind.kept.of(play.game), play.content.entries(kind)
    play.put_all(kind.kept, {key: entries[key] for key in keys if key and key in entries and key not in kept})


def entries_used(character: Character, shelf: Shelf) -> list[tuple[Kind[Any], Iterable[str | None]]]:
    """The keys of all that it rests on, by kind."""
    traits = traits_of(character, shelf)
    excused = [key for keys in traits.copied.excused.values() for key in keys]
    return [
        (content.CLASSES, [level.class_ for level in character.levels]),
        (content.SUBCLASSES, [career.subclass.id for career in traits.careers if career.subclass]),
        (content.SPECIES, [character.species]),
        (content.BACKGROUNDS, [character.background]),
        (content.FEATS, [had.feature.id for had in traits.had if had.feat]),
        (content.LANGUAGES, traits.all_of("languages", "language")),
        (content.SPELLS, [*sorted(traits.spell_ids), *excused]),
        (content.GEAR, traits.all_of("tools", "tool")),
        *entries_under(character.items, shelf),
    ]


def keep_rules_of(play: Play, character: Character) -> None:
    keep_all(play, content.SKILLS, play.content.entries(content.SKILLS))
    for kind, keys in entries_used(character, shelf_at(play.game, play.content)):
        keep_all(play, kind, keys)


def write(play: Play, creature: Creature, sheet: Sheet, **changes: Any) -> Creature:
    sheet = sheet.model_copy(update=changes)
    if sheet.character:
        keep_rules_of(play, sheet.character)
    return play.change(creature, sheet=stored(sheet))
