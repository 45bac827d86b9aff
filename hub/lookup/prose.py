"""What the readers of Markdown and PDF find, as an article's blocks."""

from collections.abc import Iterable
from dataclasses import replace

from tablekeep.hub.lookup.articles import Article, Block, Span
from tablekeep.hub.modules import blocks as read
from tablekeep.hub.modules.markdown import document_in


def rendered(article: Article) -> Article:
    """With its Markdown made into blocks."""
    blocks: list[Block] = []
    for block in article.blocks:
        blocks += shown(document_in(block.spans[0].text).blocks) if block.kind == "markdown" else [block]
    return replace(article, blocks=blocks)


def shown(found: Iterable[read.Block]) -> list[Block]:
    blocks: list[Block] = []
    last: read.Block | None = None
    for block in found:
        if rows := _rows(block):
            if last and blocks[-1].kind == "table" and _same_table(last, block):
                blocks[-1].rows += rows
            else:
                blocks.append(Block("table", rows=rows, page=block.page))
        else:
            spans = [Span(*span) for span in block.spans]
            if block.depth or block.item:
                blocks.append(Block("heading" if block.depth else "item", spans, depth=block.item, page=block.page))
            else:
                blocks.append(Block("quote" if block.frame else "paragraph", spans, page=block.page))
        last = block
    return blocks


def _rows(block: read.Block) -> list[list[str]]:
    """A PDF has no tables, only lines with gaps in them. A line with no gap goes on with the cell above it."""
    if block.in_table:
        return [list(row) for row in block.rows]
    if block.depth or block.item or not block.page or not block.rows or len(block.rows[0]) < 2:
        return []
    rows: list[list[str]] = []
    for line in block.rows:
        if rows and len(line) == 1:
            rows[-1][-1] += f" {line[0]}"
        elif rows and line and not line[0]:
            rows[-1] += line[1:]
        else:
            rows.append(list(line))
    return rows


def _same_table(last: read.Block, block: read.Block) -> bool:
    if last.lines and block.lines:
        return block.lines[0] - last.lines[1] <= 2 and last.in_table
    return last.page == block.page
