"""What look-up finds and shows. An article is blocks of plain text, so a page never has markup to trust."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from tablekeep.hub.engine.messages import joined

_MARKUP = str.maketrans(dict.fromkeys("*_`") | dict.fromkeys("#>|", " "))


@dataclass
class Span:
    text: str
    bold: bool = False
    italic: bool = False


@dataclass
class Block:
    """A fact's spans are its label and its value. No reply has the kind `markdown`: it is made into the others."""

    kind: Literal["paragraph", "heading", "item", "quote", "fact", "table", "markdown"]
    spans: list[Span] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)  # of a table, its heading first
    depth: int = 0  # of an item in a list
    page: int | None = None

    @property
    def text(self) -> str:
        if self.kind == "table":
            return "; ".join(" ".join(row) for row in self.rows)
        text = (": " if self.kind == "fact" else "").join(span.text for span in self.spans)
        return text.translate(_MARKUP) if self.kind == "markdown" else text


@dataclass
class Link:
    key: str
    title: str


@dataclass
class Article:
    title: str
    blocks: list[Block] = field(default_factory=list)
    about: str = ""  # a line under the title
    names: list[str] = field(default_factory=list)  # what else people call it
    book: str | None = None
    page: int | None = None
    links: list[Link] = field(
        default_factory=list
    )  # a section's own sections, or those in books that are about an entry
    before: Link | None = None
    after: Link | None = None
    markdown: str | None = None  # a note as it was typed, for editing it


@dataclass
class Result:
    key: str
    kind: str
    title: str
    about: str
    text: str  # its start, or the passage that matched
    marks: list[str]  # the words of that text that matched
    book: str | None
    page: int | None


# By key, which is a kind, a colon and an id. Only an index is kept, and an article is written again when it is found.
Articles = dict[str, Callable[[], Article]]


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def listed(parts: Iterable[str | None], joint: str = ", ") -> str:
    return joined(joint, filter(None, parts))


def facts(*pairs: tuple[str, object]) -> list[Block]:
    """Those with no value are left out."""
    told = ((label, str(value)) for label, value in pairs if value is not None and value != "")
    return [Block("fact", [Span(label), Span(value)]) for label, value in told]


def paragraph(text: str | None, lead: str = "") -> list[Block]:
    spans = [Span(joined("", [lead, ". "]), bold=True)] if lead else []
    return [Block("paragraph", [*spans, Span(text or "")])] if text or lead else []


def markdown(text: str) -> list[Block]:
    return [Block("markdown", [Span(text)])] if text else []


def under(heading: str, blocks: list[Block]) -> list[Block]:
    return [Block("heading", [Span(heading)]), *blocks] if blocks else []


def table(*rows: Iterable[object]) -> list[Block]:
    return [Block("table", rows=[[str(cell) for cell in row] for row in rows])] if len(rows) > 1 else []


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
