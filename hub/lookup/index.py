"""One source's words in SQLite's FTS5: in memory for a table's entries and notes, and on disk for a book."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from tablekeep.hub.lookup.articles import Article, Articles
from tablekeep.hub.lookup.words import slips_of, words_in

# A book's file has these tables too, so a change here, or in `words_in`, is a new version of that format.
_SCHEMA = """
    CREATE TABLE listed (id INTEGER PRIMARY KEY, key TEXT NOT NULL, names TEXT NOT NULL, length INTEGER NOT NULL);
    CREATE VIRTUAL TABLE words USING fts5(title, names, text, content = '', tokenize = 'ascii');
    CREATE TABLE vocabulary (word TEXT PRIMARY KEY, in_names INTEGER NOT NULL, uses INTEGER NOT NULL) WITHOUT ROWID;
"""
_PAST_ALL = "char(1114111)"  # what starts with a word sorts before the word and this
_MOST_NAMED, _MOST_TOLD = 60, 20
_ARTICLES_KEPT = 40


class Spelling(NamedTuple):
    """A word of the index that a typed one may stand for. The least is the likeliest."""

    only_in_text: bool
    unfinished: bool
    rarity: int
    word: str


def write_index(db: sqlite3.Connection, articles: Iterable[tuple[str, Article]]) -> None:
    db.executescript(_SCHEMA)
    uses, named = Counter[str](), set[str]()
    for number, (key, article) in enumerate(articles):
        names = [words_in(name) for name in (article.title, *article.names)]
        # "Fire bolt" is also found as "firebolt".
        others = [*(word for name in names[1:] for word in name), "".join(names[0]) if len(names[0]) == 2 else ""]
        text = words_in(" ".join([article.about, *(block.text for block in article.blocks)]))
        spelt = "\n".join(map(" ".join, names))
        db.execute("INSERT INTO listed VALUES (?, ?, ?, ?)", (number, key, spelt, len(article.title)))
        row = (number, *map(" ".join, (names[0], others, text)))
        db.execute("INSERT INTO words (rowid, title, names, text) VALUES (?, ?, ?, ?)", row)
        named.update(names[0], others)
        uses.update({*names[0], *others, *text})
    db.executemany("INSERT INTO vocabulary VALUES (?, ?, ?)", ((word, word in named, n) for word, n in uses.items()))
    db.execute("INSERT INTO words (words) VALUES ('optimize')")
    db.commit()


class Index:
    def __init__(self, db: sqlite3.Connection, article: Callable[[str], Article | None]) -> None:
        self._db, self.article = db, article

    @classmethod
    def of(cls, articles: Articles) -> "Index":
        db = sqlite3.connect(":memory:", check_same_thread=False)
        write_index(db, ((key, write()) for key, write in articles.items()))
        write = lru_cache(_ARTICLES_KEPT)(lambda key: articles[key]())  # the next letter mostly finds the same ones
        return cls(db, lambda key: write(key) if key in articles else None)

    def named(self, query: str) -> list[tuple[str, list[list[str]]]]:
        """The keys whose names match, each with the words of its title and then of its other names."""
        rows = self._db.execute(
            "SELECT key, listed.names FROM words JOIN listed ON id = words.rowid WHERE words MATCH ?"
            " ORDER BY length LIMIT ?",
            (f"{{title names}}: ({query})", _MOST_NAMED),
        )
        return [(key, [name.split() for name in names.split("\n")]) for key, names in rows]

    def matching(self, query: str) -> list[str]:
        """The keys that match anywhere, best first."""
        rows = self._db.execute(
            "SELECT key FROM (SELECT rowid, bm25(words, 12, 6, 1) AS score FROM words WHERE words MATCH ?"
            " ORDER BY score LIMIT ?) AS best JOIN listed ON id = best.rowid ORDER BY score, id",
            (query, _MOST_TOLD),
        )
        return [key for (key,) in rows]

    def has(self, query: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM words WHERE words MATCH ? LIMIT 1", (query,)).fetchone())

    def one_slip_from(self, typed: str) -> list[Spelling]:
        """Whole words, and the words of names that start so, since the typing may not be done."""
        rows = self._db.execute(
            "SELECT NOT in_names, word != value, -uses, word FROM json_each(?) CROSS JOIN vocabulary"
            f" WHERE word >= value AND word < value || {_PAST_ALL}"
            " AND (word = value OR in_names AND length(value) >= ?)",
            (json.dumps([*slips_of(typed)]), len(typed)),
        )
        return [Spelling(*row) for row in rows]

    def much_like(self, typed: str) -> list[Spelling]:
        """For a name that is spelt by ear."""
        rows = self._db.execute(
            f"SELECT word FROM vocabulary WHERE word >= ?1 AND word < ?1 || {_PAST_ALL} AND in_names", (typed[0],)
        )
        alike = get_close_matches(typed, [word for (word,) in rows], cutoff=0.78)
        return [Spelling(False, False, place, word) for place, word in enumerate(alike)]
