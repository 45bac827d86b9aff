"""A document as the rules see it, whatever it was read from: styled paragraphs in reading order."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

Progress = Callable[[int, int], None]
"""Told how many pages are done, and of how many."""

BOLD_LINE = 20  # the depth of a heading that is only a short line in bold
SENTENCE_END = re.compile(r"[.!?…:][\"”’')\]*_]*\s*$")
_SENTENCES = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"”)]))(?<!\bvs\.)(?<!\bft\.)(?<!\bp\.)\s+(?=[\"“(]?[A-Z0-9])")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\u2011": "-"}
_UNSEEN = [*range(9), *range(14, 32), *range(0x7F, 0xA0), 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0xFEFF]
_PLAIN = str.maketrans(_LIGATURES) | dict.fromkeys(_UNSEEN) | dict.fromkeys(range(0xD800, 0xE000))


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Frame(NamedTuple):
    """What sets some blocks apart. Only `aloud` and `referee` are the author's own word on who they are for."""

    kind: Literal["aloud", "referee", "quote", "box"]
    number: int
    look: str = ""  # tells a module's kinds of box apart


@dataclass(frozen=True)
class Block:
    spans: tuple[Span, ...]
    depth: int = 0  # of a heading: the lower, the larger
    item: int = 0  # of a list item: how deeply it is nested
    frame: Frame | None = None
    page: int | None = None
    lines: tuple[int, int] | None = None
    rows: tuple[tuple[str, ...], ...] = ()  # its lines as printed, each in cells, for reading tables
    in_table: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @cached_property
    def lead(self) -> str:
        """The bold words that it opens with."""
        lead = ""
        for span in self.spans:
            if not span.bold and any(char.isalpha() for char in span.text):
                break
            lead += span.text
        return lead if any(span.bold for span in self.spans[:2]) else ""

    @property
    def italic(self) -> bool:
        return share(self.spans, lambda span: span.italic) > 0.85

    def cut(self, at: int) -> tuple["Block", "Block"]:
        """The text before and after a position."""
        before, after = [], []
        for span in self.spans:
            before.append(span._replace(text=span.text[: max(at, 0)]))
            after.append(span._replace(text=span.text[max(at, 0) :]))
            at -= len(span.text)
        return replace(self, spans=tidy(before)), replace(self, spans=tidy(after), depth=0, item=0)


@dataclass
class Document:
    blocks: list[Block]
    title: str = ""
    pages: int | None = None
    warnings: list[str] = field(default_factory=list)


def share(spans: Iterable[Span], has: Callable[[Span], bool]) -> float:
    """How much of the lettering has a style."""
    letters = [(sum(map(str.isalnum, span.text)), has(span)) for span in spans]
    return sum(count for count, styled in letters if styled) / (sum(count for count, _ in letters) or 1)


def tidy(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Single spaces, plain letters, and one span for each run of a style."""
    kept: list[Span] = []
    for span in spans:
        text = re.sub(r"\s+", " ", span.text.translate(_PLAIN).replace("\xad", ""))
        if not kept or kept[-1].text.endswith(" "):
            text = text.lstrip()
        if kept and (kept[-1][1:] == span[1:] or not text.strip()):
            kept[-1] = kept[-1]._replace(text=kept[-1].text + text)
        elif text:
            kept.append(span._replace(text=text))
    if kept:
        kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return tuple(kept)


def is_bold_line(spans: tuple[Span, ...]) -> bool:
    return share(spans, lambda span: span.bold) == 1 and sum(len(span.text) for span in spans) <= 80


def sentences(text: str) -> list[str]:
    return _SENTENCES.split(text)


def any_of(words: str) -> str:
    """A pattern for any of these words, whole. An underscore stands for a space."""
    return r"\b(?:" + "|".join(word.replace("_", "[ -]") for word in words.split()) + r")\b"
