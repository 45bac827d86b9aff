"""What a typed text finds, and in what order.

Every score and every correction comes from the indexes that are handed in, and an index is never partly secret. So
what a seat may not read cannot show in what it gets.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.lookup.articles import Article, Block, Link, Result, kind_of, listed
from tablekeep.hub.lookup.index import Index
from tablekeep.hub.lookup.words import forms_of, telling, words_in

MOST_RESULTS, _MOST_SECTIONS = 20, 4
_MOST_WORDS, _LONGEST_WORD = 10, 30
_SHORTEST_CORRECTED, _MOST_SPELLINGS = 4, 4
_NO_FIT = 4
_LONGEST_TEXT, _LEAD_IN = 600, 40
_PRINTED_WORD = re.compile(r"[\w'’]+")
# Among names that match equally well. Any other kind comes after these.
_FIRST_KINDS = ("note", "condition", "rule", "spell", "class", "species", "background", "skill", "monster", "item")


class _Term(NamedTuple):
    """One typed word: it matches what starts with it, and any of its forms whole."""

    typed: str
    forms: frozenset[str]
    mended: bool = False

    def query(self, shortest_start: int = 1) -> str:
        start = f'"{self.typed}"' + "*" * (len(self.typed) >= shortest_start)
        return "(" + " OR ".join([start, *(f'"{form}"' for form in sorted(self.forms - {self.typed}))]) + ")"

    def matches(self, word: str) -> bool:
        return word in self.forms or word.startswith(self.typed)


class _Hit(NamedTuple):
    source: Index
    key: str
    by_name: bool


def search(indexes: Sequence[Index], typed: str) -> list[Result]:
    words = [word[:_LONGEST_WORD] for word in dict.fromkeys(telling(words_in(typed)))][:_MOST_WORDS]
    if not words:
        return []
    terms = [_Term(word, frozenset(forms_of(word))) for word in words]
    whole = "".join(words_in(typed))
    terms = [term if any(index.has(term.query()) for index in indexes) else _mended(indexes, term) for term in terms]
    hits = _hits(indexes, terms, whole)
    if not hits and len(terms) > 1:
        # A typo may be a word itself, as in "magic missive". Failing that, some of the words are better than none.
        hits = _by_name(indexes, [_mended(indexes, term) for term in terms], whole)
        hits = hits or _by_some_words(indexes, terms)
    firsts = {hit.key: hit for hit in reversed(hits)}
    return [_result(firsts[key], terms) for key in list(dict.fromkeys(hit.key for hit in hits))[:MOST_RESULTS]]


def in_books(indexes: Sequence[Index], title: str) -> list[Link]:
    """The sections of that name, where an entry's full text may be."""
    if not (words := words_in(title)[:_MOST_WORDS]):
        return []
    keys = ((index, key) for index in indexes for key, names in index.named(f'"{" ".join(words)}"') if words in names)
    sections = ((key, index.article(key)) for index, key in keys if kind_of(key) == "book")
    return [
        Link(key, listed([each.book, msg("page {page}", page=each.page) if each.page else each.about], " · "))
        for key, each in islice(sections, _MOST_SECTIONS)
        if each
    ]


def _mended(indexes: Sequence[Index], term: _Term) -> _Term:
    if len(term.typed) < _SHORTEST_CORRECTED or not term.typed.isalpha():
        return term
    found = [spelling for index in indexes for spelling in index.one_slip_from(term.typed)]
    if all(spelling.only_in_text for spelling in found):
        found += [spelling for index in indexes for spelling in index.much_like(term.typed)]
    found.sort()
    likeliest = dict.fromkeys(spelling.word for spelling in found if spelling[:2] == found[0][:2])
    return term._replace(mended=True, forms=term.forms.union(*map(forms_of, list(likeliest)[:_MOST_SPELLINGS])))


def _hits(indexes: Sequence[Index], terms: list[_Term], whole: str) -> list[_Hit]:
    hits = _by_name(indexes, terms, whole)
    if len(terms) > 1 and len(hits) < MOST_RESULTS:
        hits += _by_text(indexes, "NEAR(" + " ".join(f'"{term.typed}"' for term in terms) + ", 4)")
    if len(hits) < MOST_RESULTS:
        hits += _by_text(indexes, " AND ".join(term.query(3) for term in terms))
    return hits


def _by_name(indexes: Sequence[Index], terms: list[_Term], whole: str) -> list[_Hit]:
    query = "(" + " AND ".join(term.query() for term in terms) + f') OR "{whole}"'  # "long sword" finds Longsword
    ranked = []
    for index in indexes:
        for key, (title, *others) in index.named(query):
            fit = min([_fit(title, terms, whole), *(_fit(other, terms, whole) + 0.5 for other in others)])
            kind = kind_of(key)  # a book may be of another game or edition, so the table's own entry leads
            turn = _FIRST_KINDS.index(kind) if kind in _FIRST_KINDS else len(_FIRST_KINDS)
            order = fit + 0.6 * (kind == "book"), turn, len("".join(title)), len(title), title
            ranked += [(order, _Hit(index, key, by_name=True))] if fit < _NO_FIT else []
    return [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])]


def _fit(name: list[str], terms: list[_Term], whole: str) -> float:
    """0 for the very name, 1 for another form of it, 2 for its start, 3 for words within it, or less."""
    words = telling(name)
    if "".join(name) == whole or words == [term.typed for term in terms]:
        return 0
    if not all(any(map(term.matches, words)) for term in terms):
        return 2 if "".join(name).startswith(whole) else _NO_FIT
    if all(any(word in term.forms for term in terms) for word in words):
        return 1
    if len(terms) == 1 and not terms[0].mended and not any(word.startswith(terms[0].typed) for word in words):
        return _NO_FIT  # "salted" is more likely a word from a note than a part of "Salt-Cured Porter"
    return 2 if terms[0].matches(words[0]) else 3


def _by_text(indexes: Sequence[Index], query: str) -> list[_Hit]:
    """Two indexes' scores cannot be compared, so each gives its best in turn."""
    found = [(place, _Hit(index, key, False)) for index in indexes for place, key in enumerate(index.matching(query))]
    return [hit for _, hit in sorted(found, key=lambda pair: pair[0])]


def _by_some_words(indexes: Sequence[Index], terms: list[_Term]) -> list[_Hit]:
    def words_matched(hit: _Hit) -> int:
        article = hit.source.article(hit.key) or Article("")
        return len(_matched(" ".join([article.title, *(block.text for block in article.blocks)]), terms))

    hits = _by_text(indexes, " OR ".join(term.query(3) for term in terms))[:MOST_RESULTS]
    return sorted(hits, key=words_matched, reverse=True)


def _result(hit: _Hit, terms: list[_Term]) -> Result:
    article = hit.source.article(hit.key) or Article("")
    blocks, marks = article.blocks, list[str]()
    if hit.by_name or not blocks:
        text, page = _passage(blocks), article.page
    else:
        best = max(range(len(blocks)), key=lambda at: len(_matched(blocks[at].text, terms)))
        start = next(
            (word.start() for word in _PRINTED_WORD.finditer(blocks[best].text) if _is_marked(word[0], terms)), 0
        )
        text, page = _passage(blocks[best:], start), blocks[best].page
        marks = [word for word in dict.fromkeys(_PRINTED_WORD.findall(text)) if _is_marked(word, terms)]
    return Result(hit.key, kind_of(hit.key), article.title, article.about, text, marks, article.book, page)


def _matched(text: str, terms: Sequence[_Term]) -> list[_Term]:
    words = words_in(text)
    spaced = " ".join(["", *words])
    return [term for term in terms if f" {term.typed}" in spaced or not term.forms.isdisjoint(words)]


def _is_marked(printed: str, terms: Sequence[_Term]) -> bool:
    word = printed.lower() if printed.isascii() and printed.isalnum() else "".join(words_in(printed))
    return any(term.matches(word) for term in terms)


def _passage(blocks: list[Block], start: int = 0) -> str:
    """From a little before that place in the first block."""
    text = ""
    for block in blocks:
        if len(text) > start + _LONGEST_TEXT:
            break
        text += block.text + (" · " if block.kind in ("fact", "heading") else " ")
    if start > _LEAD_IN:
        text = "…" + text[text.rfind(" ", 0, start - _LEAD_IN // 2) + 1 :]
    text = " ".join(text[: 2 * _LONGEST_TEXT].split()).removesuffix(" ·")
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1].rsplit(" ", 1)[0] + "…"
