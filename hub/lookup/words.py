"""Words as the index keeps them, and what a typed word may have been meant as."""

import re
import unicodedata
from string import ascii_lowercase

_DROPPED = re.compile("[\u0300-\u036f'’]")  # accents, and the apostrophe that nobody types in "hunter's mark"
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile("(?:ing|ed|es|s|e)$")
_SMALL = """
    a about an and are as at be by can could did do does for from happen happens how i if in is it its many me mean
    means much my of on or rule rules that the there to we what whats when where which who why with work works
    you your
"""
SMALL_WORDS = frozenset(_SMALL.split())


def words_in(text: str) -> list[str]:
    """Only letters and digits, so that no word has a meaning in FTS5's queries."""
    return _WORD.findall(_DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold()))


def telling(words: list[str]) -> list[str]:
    """Without the small words of a question, unless those are all that there is."""
    return [word for word in words if word not in SMALL_WORDS] or words


def forms_of(word: str) -> set[str]:
    """Hide for hiding, grappled for grapple. A stemmer in the index would lose words that are half typed."""
    stem = _ENDING.sub("", word)
    if len(stem) < 3 or not re.search("[aeiouy]", stem):
        return {word}
    stems = {stem, stem[:-1]} if stem[-1] == stem[-2] and word.endswith(("ing", "ed")) else {stem}
    forms = {word} | {stem + ending for stem in stems for ending in ("", "e", "s", "es", "ed", "ing")}
    # "Hide" is no form of "hid", nor "fire" of "fir".
    return forms - {stem, f"{stem}s"} if word.endswith("e") else forms


def slips_of(word: str) -> set[str]:
    """All that is one letter away: dropped, added, changed, or swapped with the next."""
    letters = {*ascii_lowercase, *word}
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        *(start + end[1:] for start, end in cuts),
        *(start + end[1::-1] + end[2:] for start, end in cuts),
        *(start + letter + rest for start, end in cuts for letter in letters for rest in (end, end[1:])),
    } - {word}
