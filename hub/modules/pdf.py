"""A PDF as blocks: lines are joined into paragraphs, and headings are told by their type."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.modules.blocks import BOLD_LINE, SENTENCE_END, Block, Document, Frame, Progress, Span, tidy
from tablekeep.hub.modules.keys import key_at_start
from tablekeep.hub.modules.limits import MOST_PAGES
from tablekeep.hub.modules.pdf_layout import Line, body_size, lines_of
from tablekeep.hub.modules.pdf_page import Page, opened, read_page

_NUMBERED = re.compile(r"\d{1,3}[.)] ")
_FEWEST_LETTERS = 25  # on a page; a scan may still have a stamp or a page number as text


def read_pdf(data: bytes, wanted: tuple[int, int] | None, progress: Progress, most: int = MOST_PAGES) -> Document:
    with opened(data) as document:
        count = len(document)
        first, last = wanted or (1, count)
        if last > count:
            raise Problem(msg("The PDF has {n} {n:page|pages}, so there is no page {page}.", n=count, page=last))
        if last - first >= most:
            raise Problem(
                msg(
                    "That is {last} pages. Give the adventure's own, {most} at most.",
                    last=last - first + 1,
                    most=most,
                )
            )
        pages: list[Page] = []
        unread: list[int] = []
        for number in range(first, last + 1):
            progress(number - first, last - first + 1)
            page = read_page(document, number)
            if page and sum(len(fragment.sizes) for fragment in page.fragments) >= _FEWEST_LETTERS:
                pages.append(page)
            else:
                unread.append(number)
        title = document.get_metadata_value("Title")
    progress(last - first + 1, last - first + 1)
    if not pages:
        raise Problem(msg("The PDF has no text: it is a scan, or only pictures. Run it through OCR first."))
    body = body_size(pages)
    found = Document(_Setter(lines_of(pages, body), body).blocks(), "" if re.search(r"\.\w+$|:\w", title) else title)
    found.pages = min(count, 9999)
    if unread:
        listed = ", ".join(map(str, unread[:12])) + "…" * (len(unread) > 12)
        found.warnings.append(f"These pages have no text, so they are pictures or scans and were not read: {listed}.")
    letters = "".join(block.text for block in found.blocks)
    if sum(map(str.isalpha, letters)) < len(letters) / 3:
        found.warnings.append("The PDF's text is garbled: its fonts do not say which letters they draw.")
    return found


def _is_next_cell(last: Line, line: Line) -> bool:
    """In a table whose cells are of different heights."""
    together = last.page is line.page and last.column == line.column
    return together and line.left > last.right and -5 < (line.baseline - last.baseline) / line.size < 0.9


class _Setter:
    def __init__(self, lines: list[Line], body: float) -> None:
        self.lines, self.body = lines, body
        steps = Counter(
            round((after.baseline - before.baseline) / after.size, 1)
            for before, after in pairwise(lines)
            if before.size == after.size and before.room < before.size * 6 and not SENTENCE_END.search(before.text)
        )
        self.leading = next((step for step, _ in steps.most_common() if 0.9 <= step <= 2.2), 1.25)
        self.words = {word for line in lines for word in re.findall(r"[\w-]+", line.text.lower())[1:-1]}
        broken = [
            found[1] + re.split(r"\W", after.text)[0]
            for line, after in pairwise(lines)
            if (found := re.search(r"(\w+)-$", line.text.lower()))
        ]
        # A browser breaks words with U+2010, which some fonts give for every hyphen.
        self.plain_hyphens = any(re.search(r"\w\u2010\w", line.text) for line in lines)
        self.hyphenates = sum(word in self.words for word in broken) * 5 > len(broken)

    def blocks(self) -> list[Block]:
        paragraphs: list[list[Line]] = []
        for line in self.lines:
            if paragraphs and self._goes_on(paragraphs[-1], line):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        # A quote may be set in by as little as an em, unless that is how paragraphs begin.
        self.indents = any(
            0.6 < (lines[0].left - lines[1].left) / lines[0].size < 3 and lines[0].column == lines[1].column
            for lines in paragraphs
            if len(lines) > 1 and len(lines[0].fragments) == 1 and lines[0].size == self.body and lines[1].indent < 2
        )
        large = self._in_large_type(paragraphs)
        sizes = sorted({line.size for line in large}, reverse=True)
        blocks: list[Block] = []
        for number, (above, lines) in enumerate(zip([None, *paragraphs], paragraphs, strict=False)):
            first = lines[0]
            block = Block(
                tidy(self._joined(lines)),
                item=(1 + (first.indent > first.size * 4)) * (first.bullet or self._is_numbered(lines)),
                page=first.page.number,
                rows=tuple(self._cells(line, last) for last, line in zip([None, *lines], lines, strict=False)),
            )
            if first in large:
                block = replace(block, depth=min(sizes.index(first.size) + 1, 9), item=0)
            elif all(line.bold for line in lines) and len(block.text) <= 80 and not first.bullet:
                block = replace(block, depth=BOLD_LINE, item=0)
            frame = self._frame(lines, block, above, blocks[-1] if blocks else None, number)
            blocks.append(replace(block, frame=frame))
        return blocks

    @staticmethod
    def _cells(line: Line, last: Line | None) -> tuple[str, ...]:
        cells = (part.text.strip() for part in line.fragments if part.text.strip())
        return ("",) * bool(last and _is_next_cell(last, line)) + tuple(cells)

    def _in_large_type(self, paragraphs: list[list[Line]]) -> set[Line]:
        """The first line of each heading. Paragraph after paragraph in one size is a table or a preface."""
        found: set[Line] = set()
        for _, alike in groupby(paragraphs, lambda lines: lines[0].size):
            run = list(alike)
            if len(run) < 3 or all(lines[0].bold for lines in run):
                found |= {lines[0] for lines in run if self._is_large(lines)}
        return found

    def _is_large(self, lines: list[Line]) -> bool:
        text = " ".join(line.text for line in lines)
        sentence = not lines[0].bold and text.endswith(".") and len(text) > 40
        mixed = not lines[0].bold and any(span.bold for span in lines[0].spans)
        return lines[0].size > self.body * (1.3 if mixed else 1.09) and 1 <= len(text) <= 140 and not sentence

    @staticmethod
    def _is_numbered(lines: list[Line]) -> bool:
        return bool(_NUMBERED.match(lines[0].text)) and lines[0].indent > 3

    def _goes_on(self, paragraph: list[Line], line: Line) -> bool:
        last, em = paragraph[-1], line.size
        if _is_next_cell(last, line) and abs(last.size - em) < 0.6:
            return True
        if line.bullet or abs(last.size - em) > 0.6 or (last.box and last.box.look) != (line.box and line.box.look):
            return False
        ended = bool(SENTENCE_END.search(last.text))
        # The next word would have fitted, so the line was ended on purpose.
        word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
        short = last.room > word + em + (
            last.indent if em < last.indent < em * 5 and len(paragraph) > 1 and not paragraph[0].bullet else 0
        )
        key = key_at_start(line.text)
        titled = line.spans[0].bold and (last.bold or (line.bold and key and key.title))  # not a "4)." left over
        if key and key.marked and (ended or short or titled):
            return False
        if last.bold != line.bold and (short or ended or em > self.body * 1.09) and not line.text[0].islower():
            return False
        if last.bold and not line.bold and len(paragraph) == 1 and key_at_start(last.text):
            return False
        turns = abs(last.italic - line.italic) > 0.8 and not line.text[0].islower()
        if (ended and short) or (turns and (ended or abs(line.indent - last.indent) > em)):
            return False
        # Where first lines are indented, these are two paragraphs of one line each.
        both_set_in = len(paragraph) == 1 and all(0.6 < one.indent / em < 1.6 and not one.box for one in (last, line))
        if ended and both_set_in and last.room > em * 2 and not last.bullet:
            return False
        step = (line.baseline - last.baseline) / em
        if last.page is not line.page or last.column != line.column:
            return not ((ended and not last.box) or short or last.bold) or line.text[0].islower()
        if not 0.5 < step < max(self.leading + 0.22, 1.45 * (em > self.body * 1.09)):
            return False
        if len(line.fragments) > 1 and line.text[0].isdigit():
            return False  # a table's next row
        if ended and line.spans[0].bold and re.match(r"[^.:]{2,40}[.:]", line.spans[0].text + line.text[-1:]):
            return False
        shift = line.left - last.left
        hangs = len(paragraph) == 1 and not (ended and shift > 0 and not last.bullet and not _NUMBERED.match(last.text))
        return abs(shift) < em * 0.6 or hangs or not ended

    def _joined(self, lines: list[Line]) -> Iterator[Span]:
        for line, after in zip(lines, [*lines[1:], None], strict=True):
            *spans, last = line.spans
            broken = re.search(r"([\w-]*[^\W\d])([-\u2010])$", line.text)
            if not (after and broken):
                yield from (*spans, last, Span("" if re.search(r"\w[—–-]$", line.text) else " "))
            elif (broken[2] != "-" and not self.plain_hyphens) or self._is_one_word(
                broken[1].lower(), re.split(r"[^\w-]", after.text)[0]
            ):
                yield from (*spans, last._replace(text=last.text[:-1]))
            else:
                yield from (*spans, last._replace(text=last.text[:-1] + "-"))

    def _is_one_word(self, start: str, end: str) -> bool:
        """Whether a hyphen at a line's end is only the typesetter's, going by the book's other words."""
        if start + end.lower() in self.words:
            return True
        known = len({start, end} & self.words)
        compound = f"{start}-{end}" in self.words or "-" in start + end or known > self.hyphenates
        return end.islower() and not compound

    def _frame(
        self, lines: list[Line], block: Block, above: list[Line] | None, before: Block | None, number: int
    ) -> Frame | None:
        first, last = lines[0], above[-1] if above else None
        earlier = before.frame if before else None
        if box := first.box:
            if earlier and last and last.box and earlier.look == box.look:
                touching = last.page is first.page and last.column == first.column and box.top - last.box.bottom < 2
                if touching:
                    return earlier
            return Frame("box", number, box.look)
        heading = block.depth and (block.depth < BOLD_LINE or key_at_start(block.text))  # not a sidebar's title
        least = 1.1 if self.indents and len(lines) == 1 else 0.85
        if block.item or heading or min(line.indent for line in lines) < first.size * least:
            return None
        if all(len(line.fragments) > 1 for line in lines) or first.indent > first.size * 6:
            return None
        if last and before and before.item and abs(last.left - first.left) < 2:
            return None  # more of a list item
        close = last and 0 < (first.baseline - last.baseline) / first.size < self.leading + 0.22
        if len(lines) == 1 and close and not block.italic:
            return None  # a paragraph's indented first line, and its only one
        return earlier if earlier and earlier.kind == "quote" and not block.lead else Frame("quote", number)
