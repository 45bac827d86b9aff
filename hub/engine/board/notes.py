"""Notes that belong to no place, plan or creature. They are the GM's alone."""

from typing import Annotated, Literal

from pydantic import AfterValidator, StringConstraints
from typing_extensions import TypedDict

from tablekeep.hub.engine.board.records import check_notes, found
from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.edits import ABSENT, Absent
from tablekeep.hub.engine.game.fields import Json, Phrase, Reference, printable
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Game, Record, Section
from tablekeep.hub.engine.messages import msg

MOST_NOTES = 1000

Markdown = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(printable)]


class Note(Record):
    title: Phrase
    text: Markdown = ""


NOTES = Section("notes", Note)


class NoteView(TypedDict):
    """Its text is fetched through look-up, so that a long campaign does not weigh on the view."""

    title: str


def note_part(game: Game, actor: Actor, key: str) -> NoteView | Absent:
    note = NOTES.of(game).get(key)
    return {"title": note.title} if note else ABSENT


class AddNote(Intent):
    """Writes a note, which only the GM can read or find. `result.note` is its id."""

    type: Literal["note.add"] = "note.add"
    title: Phrase
    text: Markdown = ""
    """In Markdown."""

    def apply(self, play: Play) -> Json:
        notes = NOTES.of(play.game)
        if len(notes) >= MOST_NOTES:
            raise Conflict("A table holds at most {most} notes. Remove one first.", most=MOST_NOTES)
        key = play.chance.new_id(notes, length=6)
        play.put(NOTES, key, Note(title=self.title, text=self.text))
        play.label = msg("Save {name}", name=self.title)
        return {"note": key}


class EditNote(Intent):
    """Sets a note's title, its text or both."""

    type: Literal["note.edit"] = "note.edit"
    note: Reference
    title: Phrase | None = None
    text: Markdown | None = None
    text_before: Markdown | None = None
    """The text that `text` is to replace. If it has been changed since, it is a 409."""

    def apply(self, play: Play) -> None:
        was = found(NOTES.of(play.game), self.note, msg("note"))
        check_notes(was.text, self.text_before, self.text)
        note = Note(title=self.title or was.title, text=was.text if self.text is None else self.text)
        play.put(NOTES, self.note, note)
        play.label = msg("Save {name}", name=note.title)


class RemoveNote(Intent):
    """Removes a note."""

    type: Literal["note.remove"] = "note.remove"
    note: Reference

    def apply(self, play: Play) -> None:
        play.label = msg("Remove {name}", name=found(NOTES.of(play.game), self.note, msg("note")).title)
        play.put(NOTES, self.note, None)
