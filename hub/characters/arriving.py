"""From a file that has been read to a character that is ready for a table, or to be shown away from one."""

from typing import NamedTuple

from tablekeep.hub.characters.reading import Reading
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.copier import copied_character
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.from_file import character_in_file
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.writing_out import copy_of
from tablekeep.hub.engine.rulebooks.fifth.characters.files import CharacterFile, read_file
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Adjustments, Shelf
from tablekeep.hub.packs.library import Library


class Prepared(NamedTuple):
    arrival: Arrival
    sheet: SheetCopy | None = None  # what it was made from, unless that was a build by this table's rules
    file: CharacterFile | None = None


def prepared(
    read: Reading | CharacterFile,
    rulebook: str,
    shelf: Shelf,
    library: Library,
    *,
    sealed: bool = False,
    gm: bool = True,
) -> Prepared:
    """For a table of that rulebook, whose entries are on `shelf`. Only the GM's brings its adjustments."""
    if isinstance(read, CharacterFile) and read.rulebook == rulebook:
        return Prepared(character_in_file(read, shelf, sealed=sealed, with_adjustments=gm), file=read)
    adjustments: Adjustments = {}
    if isinstance(read, CharacterFile):  # its build means nothing here, but its sheet can be copied
        home = library.of_rulebook(read.rulebook).entries
        there = character_in_file(read, home, sealed=sealed, with_adjustments=gm)
        copy = copy_of(read.name, there.character, there.shelf(home)).model_copy(update={"edition": read.rulebook})
        read, adjustments = Reading(copy, list(there.notes)), there.adjustments
    arrival, notes = copied_character(read.sheet, shelf), read.notes
    if read.sheet.edition not in (None, rulebook):
        notes = [msg("It was made by the other edition’s rules. Its features and spells are now this table’s."), *notes]
    return Prepared(
        arrival.model_copy(update={"notes": (*notes, *arrival.notes), "adjustments": adjustments}), read.sheet
    )


def checked(read: Reading | Json, library: Library) -> tuple[Arrival, Numbers]:
    """As it would come to a new table of its own edition."""
    sent = read_file(read) if isinstance(read, dict) else read
    rulebook = sent.rulebook if isinstance(sent, CharacterFile) else sent.sheet.edition or "fifth"
    shelf = library.of_rulebook(rulebook).entries
    arrival = prepared(sent, rulebook, shelf, library).arrival
    return arrival, arrival.numbers(shelf)
