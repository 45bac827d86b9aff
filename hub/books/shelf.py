"""The hub's folder of books: listing, adding and removing them."""

import asyncio
import hashlib
import re
import shutil
import tempfile
from collections.abc import AsyncIterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from tablekeep.hub.background import in_background
from tablekeep.hub.data_folder import put_in_place
from tablekeep.hub.engine.board.books import BOOK_ID
from tablekeep.hub.engine.game.refusals import Conflict, Malformed, NotFound, TooLarge
from tablekeep.hub.errors import Problem

MOST_BOOKS = 40
MOST_MB = 300
MOST_MINUTES = 20
_ROOM_FOR_GAMES = 100 * 2**20
_SCRATCH = ".adding-"


@dataclass
class Listed:
    id: str
    title: str
    pages: int | None = None
    sections: int = 0
    warnings: list[str] = field(default_factory=list)
    problem: str | None = None  # why it is not searched


@dataclass
class Adding:
    name: str
    done: int = 0
    of: int = 0  # pages; 0 until a PDF is open, and for Markdown

    def advance(self, done: int, of: int) -> None:
        self.done, self.of = done, of


def _make(source: Path, out: Path, book_id: str, name: str) -> None:
    from tablekeep.hub.books.reader import make_book

    make_book(source, out, book_id, name)


def described(path: Path) -> Listed:
    from tablekeep.hub.books.files import OpenBook

    try:
        with closing(OpenBook(path)) as book:
            return Listed(path.stem, book.title, book.pages, book.sections, book.warnings)
    except Problem as problem:
        return Listed(path.stem, path.name, problem=str(problem))


class BookShelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.adding: Adding | None = None  # one at a time, since a large PDF takes much of a Pi's memory
        self._task: asyncio.Task[object] | None = None

    def paths(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.folder.glob("*.book")) if re.fullmatch(BOOK_ID, path.stem)}

    def listed(self) -> list[Listed]:
        return sorted(map(described, self.paths().values()), key=lambda book: book.title.casefold())

    def remove(self, book_id: str) -> None:
        if not (path := self.paths().get(book_id)):
            raise NotFound("The hub has no such book.")
        path.unlink()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def add(self, name: str, size: int, pieces: AsyncIterable[bytes]) -> Listed:
        """`size` is what the sender says, or 0. The same file a second time is the same book."""
        if self.adding:
            raise Conflict("The hub is reading {name}. Wait for that first.", name=self.adding.name)
        if len(self.paths()) >= MOST_BOOKS:
            raise Conflict("A hub holds at most {most} books. Remove one first.", most=MOST_BOOKS)
        self.adding, self._task = Adding(name), asyncio.current_task()
        try:
            async with asyncio.timeout(MOST_MINUTES * 60):
                return await self._add(self.adding, size, pieces)
        except TimeoutError:
            raise Malformed(
                "{name} took over {most} minutes to read. Bring it in parts.", name=name, most=MOST_MINUTES
            ) from None
        except Problem as problem:
            raise Malformed("{name} was not added. {cause}", name=name, cause=str(problem)) from None
        except OSError as error:
            raise Conflict("{name} was not added. {cause}", name=name, cause=error.strerror) from None
        finally:
            self.adding = self._task = None

    async def _add(self, adding: Adding, size: int, pieces: AsyncIterable[bytes]) -> Listed:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self._check_room(size)
        for left in self.folder.glob(f"{_SCRATCH}*"):  # by a power cut
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=_SCRATCH) as scratch:
            source, draft, digest = Path(scratch, "source"), Path(scratch, "draft"), hashlib.sha256()
            with await asyncio.to_thread(source.open, "wb") as file:
                async for piece in pieces:
                    self._check_room(len(piece), file.tell())
                    digest.update(piece)
                    await asyncio.to_thread(file.write, piece)
            book_id = digest.hexdigest()[:16]
            await in_background(_make, source, draft, book_id, PurePath(adding.name).stem, on_progress=adding.advance)
            await asyncio.to_thread(put_in_place, draft, path := self.folder / f"{book_id}.book")
        return await asyncio.to_thread(described, path)

    def _check_room(self, size: int, written: int = 0) -> None:
        if written + size > MOST_MB * 2**20:
            raise TooLarge("That file is larger than {most} MB.", most=MOST_MB)
        if shutil.disk_usage(self.folder).free < size + _ROOM_FOR_GAMES:
            raise Conflict("That book would leave the games too little room on the disk.")
