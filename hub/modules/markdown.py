"""Markdown as blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.modules.blocks import BOLD_LINE, SENTENCE_END, Block, Document, Span, is_bold_line, tidy
from tablekeep.hub.modules.keys import key_at_start
from tablekeep.hub.modules.markdown_frames import SourceLine, framed_lines
from tablekeep.hub.text_files import NotText, text_in

_NEITHER = msg("This is neither Markdown nor a PDF. Save it as one of those.")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")


def text_of(data: bytes) -> str:
    try:
        text = text_in(data).rstrip("\0\x1a")
    except NotText:
        raise Problem(_NEITHER) from None
    if text.count("\0") * 100 > len(text) or data.startswith((b"PK\x03\x04", b"{\\rtf")):
        raise Problem(_NEITHER)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Problem(msg("Line {line} has a NUL byte, so the file is damaged or is not text.", line=line))
    return normalize("NFC", re.sub(r"\r+\n|\r", "\n", _COLOUR_CODE.sub("", text).lstrip("\ufeff")))


def read_markdown(data: bytes) -> Document:
    if not (text := text_of(data)).strip():
        raise Problem(msg("The file is empty."))
    return document_in(text)


def document_in(text: str) -> Document:
    title, first = "", 1
    if front := _FRONT_MATTER.match(text):
        named = re.search(r"^title:(.*)", front[1], re.M)
        title, first, text = named[1].strip(" \"'") if named else "", front[0].count("\n") + 1, text[front.end() :]
    lines: list[SourceLine] = []
    for line in framed_lines(text, first):
        if lines and line.frame != lines[-1].frame:
            lines.append(line._replace(text=""))
        lines.append(line)
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
    return Document(list(_blocks(parser.parse("\n".join(line.text for line in lines)), lines)), title)


def _blocks(tokens: Sequence[Token], lines: Sequence[SourceLine]) -> Iterator[Block]:
    lists: list[tuple[str, int]] = []  # for each open list, the number that it starts with, and its items so far
    marker: str | None = None
    depth = 0
    cells: list[tuple[Span, ...]] | None = None
    here = Block(())
    for token in tokens:
        if token.map:
            start, end = lines[token.map[0]], lines[min(token.map[1], len(lines)) - 1]
            here = Block((), frame=start.frame, lines=(start.number, end.number))
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                lists.append(("", 0))
            case "bullet_list_close" | "ordered_list_close":
                lists.pop()
            case "list_item_open":
                opening, before = lists[-1][0] or token.info, lists[-1][1]
                lists[-1] = opening, before + 1
                # Numbers count as typed, since keys skip. But many writers number every item 1.
                number = str(before + 1) if token.info == opening == "1" else token.info
                marker = f"{number}{token.markup} " if token.info else ""
            case "heading_open":
                depth = int(token.tag[1])
            case "tr_open":
                cells = []
            case "inline" if cells is not None:
                cells.append(tidy(span for line in _lines_of(token) for span in line))
            case "tr_close" if cells is not None:
                spans = [span for cell in cells if cell for span in (Span(" | "), *cell)][1:]
                row = tuple("".join(span.text for span in cell) for cell in cells)
                if spans:
                    yield replace(here, spans=tidy(spans), rows=(row,), in_table=True)
                cells = None
            case "inline":
                printed = _lines_of(token)
                printed[0].insert(0, Span(marker or ""))
                yield from _paragraphs(printed, replace(here, depth=depth, item=len(lists) * (marker is not None)))
                marker, depth = None, 0


def _lines_of(inline: Token) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    bold = italic = 0
    for token in inline.children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type in ("softbreak", "hardbreak"):
            lines.append([Span(" ")])
        elif token.type in ("text", "code_inline"):
            lines[-1].append(Span(token.content, bold > 0, italic > 0))
    return lines


def _paragraphs(lines: list[list[Span]], like: Block) -> Iterator[Block]:
    """Writers often leave no blank line before a key or a label, or after a title in bold."""
    groups: list[list[tuple[Span, ...]]] = []
    for line in filter(None, map(tidy, lines)):
        if groups and (like.depth or not _starts_afresh(Block(groups[-1][-1]), Block(line))):
            groups[-1].append(line)
        else:
            groups.append([line])
    done = 0
    for group in groups:
        spans = tidy(span for line in group for span in (*line, Span(" ")))
        item = 0 if done else like.item
        depth = like.depth or BOLD_LINE * (len(group) == 1 and not item and is_bold_line(spans))
        at = like.lines and (like.lines[0] + done, like.lines[0] + done + len(group) - 1)
        rows = tuple((Block(line).text,) for line in group)
        yield replace(like, spans=spans, depth=depth, item=item, rows=rows, lines=at)
        done += len(group)


def _starts_afresh(before: Block, line: Block) -> bool:
    if is_bold_line(before.spans) and not line.text[0].islower():
        return True
    labelled = line.lead.rstrip().endswith((":", ".")) or line.text[len(line.lead) :].startswith(":")
    key = key_at_start(line.text)
    if line.lead and key and key.marked:
        return True
    return bool(SENTENCE_END.search(before.text)) and bool((line.lead and labelled) or (key and key.marked))
