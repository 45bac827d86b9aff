"""A book as the hub keeps it: one SQLite file with its sections and their index, which is never changed."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.lookup.articles import Article, Block, Link, listed
from tablekeep.hub.lookup.index import Index, write_index

VERSION = 1
_APPLICATION = 0x544B424B  # TKBK
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {VERSION};
    PRAGMA journal_mode = OFF;
    CREATE TABLE book (title TEXT NOT NULL, pages INTEGER, sections INTEGER NOT NULL, warnings TEXT NOT NULL);
    CREATE TABLE sections (
        number INTEGER PRIMARY KEY, parent INTEGER, title TEXT NOT NULL, path TEXT NOT NULL, page INTEGER,
        blocks TEXT NOT NULL
    );
    CREATE INDEX children ON sections (parent);
"""
_BLOCKS = TypeAdapter(list[Block])
_MOST_WITHIN = 1000


@dataclass
class Section:
    """The first is the book's own, with whatever comes before any heading."""

    title: str
    parent: int | None = None
    path: list[str] = field(default_factory=list)  # the headings above it
    page: int | None = None
    blocks: list[Block] = field(default_factory=list)


def write_book(path: Path, book_id: str, sections: list[Section], pages: int | None, warnings: list[str]) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_SCHEMA)
        db.execute(
            "INSERT INTO book VALUES (?, ?, ?, ?)", (sections[0].title, pages, len(sections), json.dumps(warnings))
        )
        for number, each in enumerate(sections):
            blocks = _BLOCKS.dump_json(each.blocks, exclude_defaults=True).decode()
            row = number, each.parent, each.title, listed(each.path[-2:], " › "), each.page, blocks
            db.execute("INSERT INTO sections VALUES (?, ?, ?, ?, ?, ?)", row)
        # "Prone [Condition]" is called Prone, and "Level 2: Action Surge" Action Surge.
        names = ({each.title.partition("[")[0], each.title.rpartition(": ")[2]} - {each.title} for each in sections)
        articles = (
            Article(each.title, each.blocks, names=sorted(also)) for each, also in zip(sections, names, strict=True)
        )
        write_index(db, ((f"book:{book_id}/{number}", article) for number, article in enumerate(articles)))


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True)


@lru_cache(256)
def _is_sound(path: Path, changed: int) -> bool:
    """Checked once, so that a worn memory card costs one book and not every search."""
    with closing(_connect(path)) as db:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


class OpenBook:
    """Raises a Problem for a file that is no book that this release can read."""

    def __init__(self, path: Path) -> None:
        self._prefix = f"book:{path.stem}/"
        try:
            self._db = _connect(path)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise Problem(msg("It has format {version}. Upgrade Tablekeep to read it.", version=version))
            if not _is_sound(path, path.stat().st_mtime_ns):
                raise sqlite3.DatabaseError
            self.title, self.pages, self.sections, warnings = self._db.execute("SELECT * FROM book").fetchone()
        except (sqlite3.Error, OSError):
            raise Problem(msg("Its file is damaged. Remove it, and add the book again.")) from None
        self.warnings: list[str] = json.loads(warnings)
        self.index = Index(self._db, self._article)

    def close(self) -> None:
        self._db.close()

    def _links(self, column: str, value: int) -> list[Link]:
        rows = self._db.execute(f"SELECT number, title FROM sections WHERE {column} = ? LIMIT ?", (value, _MOST_WITHIN))
        return [Link(f"{self._prefix}{number}", title) for number, title in rows]

    def _article(self, key: str) -> Article | None:
        digits = key.removeprefix(self._prefix)
        if digits == key or not (digits.isascii() and digits.isdecimal() and len(digits) < 9):
            return None
        number = int(digits)
        row = self._db.execute("SELECT title, path, page, blocks FROM sections WHERE number = ?", (number,)).fetchone()
        if not row:
            return None
        title, path, page, blocks = row
        before, after = (next(iter(self._links("number", number + step)), None) for step in (-1, 1))
        within = self._links("parent", number)
        return Article(title, _BLOCKS.validate_json(blocks), path, [], self.title, page, within, before, after)


def open_book(path: Path) -> OpenBook | None:
    """None for one that cannot be read. The list of books says why."""
    try:
        return OpenBook(path)
    except Problem:
        return None
