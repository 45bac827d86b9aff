"""Who may read each of the hub's books at this table. The books themselves are in hub/books."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.edits import ABSENT, Absent
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Game, Record, Section
from tablekeep.hub.engine.messages import msg

BOOK_ID = "[0-9a-f]{16}"  # from the file's contents, so a choice never passes to another book of the same name
MOST_CHOICES = 500

Readers = Literal["nobody", "gm", "everyone"]
USUAL: Readers = "gm"  # a book may hold monsters and adventures


class BookChoice(Record):
    readers: Readers


BOOKS = Section("books", BookChoice)


def readers_of(game: Game, book: str) -> Readers:
    choice = BOOKS.of(game).get(book)
    return choice.readers if choice else USUAL


def may_read(game: Game, actor: Actor, book: str) -> bool:
    readers = readers_of(game, book)
    return readers == "everyone" or (readers == "gm" and actor.role == "gm")


def book_part(game: Game, actor: Actor, book: str) -> Readers | Absent:
    return readers_of(game, book) if book in BOOKS.of(game) else ABSENT


class ChooseBook(Intent):
    """Says who finds one of the hub's books in look-up at this table. Until then it is the GM alone."""

    type: Literal["book.choose"] = "book.choose"
    book: Annotated[str, StringConstraints(pattern=f"^{BOOK_ID}$")]
    """Its id, from `GET T/books`."""
    readers: Readers

    def apply(self, play: Play) -> None:
        play.plain = True  # with nothing to change there is nothing to undo
        if self.readers == readers_of(play.game, self.book):
            return
        choices = BOOKS.of(play.game)
        if self.book not in choices and len(choices) >= MOST_CHOICES:
            raise Conflict("A table keeps choices for at most {most} books.", most=MOST_CHOICES)
        play.put(BOOKS, self.book, None if self.readers == USUAL else BookChoice(readers=self.readers))
        play.label = msg("Change who may read a book")
