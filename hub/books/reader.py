"""From a PDF or Markdown file to a book's sections. It is slow, so the hub calls it in a worker process."""

import html
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tablekeep.hub.background import report
from tablekeep.hub.books.files import Section, write_book
from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.lookup.articles import Block, Span
from tablekeep.hub.lookup.prose import shown
from tablekeep.hub.modules import blocks as read
from tablekeep.hub.modules.limits import is_pdf
from tablekeep.hub.modules.markdown import document_in, text_of

MOST_PAGES = 1000
MOST_MARKDOWN_MB = 8
LONGEST_TITLE = 120
_LONGEST_SECTION = 6000  # letters; a longer one goes on in the next
_RECURRING = 8
_HTML_TABLE = re.compile(r"<table\b[^<>]*>((?:[^<]|<(?!/?table\b))*+)</table>", re.I)
_TAG = re.compile(r"<[^<>]*>")


def make_book(source: Path, out: Path, book_id: str, name: str) -> None:
    """Raises a Problem for a file that cannot be read."""
    document = read_document(source.read_bytes())
    title = clipped(document.title.strip() or name, LONGEST_TITLE)
    write_book(out, book_id, sections_of(document, title), document.pages, document.warnings)


def read_document(data: bytes) -> read.Document:
    if is_pdf(data):
        from tablekeep.hub.modules.pdf import read_pdf
        from tablekeep.hub.modules.pdf_page import opened

        with opened(data) as pdf:
            if len(pdf) > MOST_PAGES:
                raise Problem(
                    msg("It has {count} pages, and a book has at most {most}.", count=len(pdf), most=MOST_PAGES)
                )
        return read_pdf(data, None, report, MOST_PAGES)
    if len(data) > MOST_MARKDOWN_MB * 2**20:
        raise Problem(msg("The file is over {most} MB, the most for {kind}.", most=MOST_MARKDOWN_MB, kind="Markdown"))
    document = document_in(_HTML_TABLE.sub(_as_markdown, text_of(data)))
    if not document.blocks:
        raise Problem(msg("The file is empty."))
    return document


def _as_markdown(table: re.Match[str]) -> str:
    """Converters from PDF write their tables in HTML."""

    def plain(cell: str) -> str:
        return " ".join(html.unescape(_TAG.sub(" ", cell)).replace("|", "\\|").split())

    caption, *lines = re.split(r"<tr\b[^<>]*>", table[1], flags=re.I)
    rows = [[plain(cell) for cell in re.split(r"<t[dh]\b[^<>]*>", line, flags=re.I)[1:]] for line in lines]
    width = max(map(len, rows), default=0)
    if not width:
        return plain(table[1])
    rows[:1] = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width]
    return "\n".join(["", plain(caption), "", *(f"| {' | '.join(row)} |" for row in rows), ""])


def sections_of(document: read.Document, title: str) -> list[Section]:
    blocks = [block for block in document.blocks if block.text]
    repeats = Counter(block.text for block in blocks if block.depth)
    # In a PDF, a line in bold is the smallest heading. In Markdown it is one only where there are no others.
    bold_lines = bool(document.pages) or not any(0 < block.depth < read.BOLD_LINE for block in blocks)
    sections = [Section(title, page=blocks[0].page if blocks else None)]
    bodies: list[list[read.Block]] = [[]]
    above = [(0, 0)]  # the depth and number of each section that is open
    for block in blocks:
        heads = block.depth and (bold_lines or block.depth < read.BOLD_LINE) and not _is_a_row(block)
        # The "Actions" of a stat block belong to their monster.
        if not heads or (repeats[block.text] >= _RECURRING and block.depth > above[-1][0] > 0):
            bodies[-1].append(replace(block, depth=0) if _is_a_row(block) else block)
            continue
        while above[-1][0] >= block.depth:
            above.pop()
        path = [sections[number].title for _, number in above[1:] if sections[number].title != title]
        sections.append(
            Section(clipped(block.text.strip("*_ ") or block.text, LONGEST_TITLE), above[-1][1], path, block.page)
        )
        bodies.append([replace(block, depth=0)] if len(block.text) > LONGEST_TITLE else [])
        above.append((block.depth, len(sections) - 1))
    for section, body in zip(sections, bodies, strict=True):
        section.blocks = shown(body)
    return _in_pieces(sections)


def _is_a_row(block: read.Block) -> bool:
    """The heading of a PDF's table is a line in bold too."""
    return block.depth == read.BOLD_LINE and any(len(row) > 1 for row in block.rows)


def _in_pieces(sections: list[Section]) -> list[Section]:
    """A book with few headings is still found and read a screenful at a time."""
    pieces: list[Section] = []
    moved: dict[int | None, int | None] = {None: None}
    for number, section in enumerate(sections):
        moved[number], length = len(pieces), 0
        pieces.append(replace(section, parent=moved[section.parent], blocks=[]))
        for block in (part for whole in section.blocks for part in _parts(whole)):
            if length and length + len(block.text) > _LONGEST_SECTION:
                title = f"{section.title} ({len(pieces) - (moved[number] or 0) + 1})"
                pieces.append(Section(title, moved[number], section.path, block.page))
                length = 0
            pieces[-1].blocks.append(block)
            length += len(block.text)
    return pieces


def _parts(block: Block) -> list[Block]:
    """A table goes on under its heading again, and a text with no blank line in it is cut between words."""
    if (length := len(block.text)) <= _LONGEST_SECTION:
        return [block]
    if block.kind == "table":
        heading, *rows = block.rows
        step = max(1, len(rows) * _LONGEST_SECTION // length)
        return [replace(block, rows=[heading, *rows[at : at + step]]) for at in range(0, len(rows) or 1, step)]
    cuts = re.findall(rf".{{1,{_LONGEST_SECTION}}}(?: |$)|.{{{_LONGEST_SECTION}}}", block.text)
    return [replace(block, spans=[Span(cut)]) for cut in cuts]
