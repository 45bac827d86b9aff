"""Finds wandering monster tables, set as tables, as lists or as plain lines, and the die for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx.module.records import (
    LONGEST_LINE,
    LONGEST_PASSAGE,
    LONGEST_TITLE,
    MOST_ROWS,
    Row,
    Wandering,
)
from tablekeep.hub.errors import Problem
from tablekeep.hub.modules.blocks import BOLD_LINE, Block
from tablekeep.hub.modules.monsters import Bestiary

_TITLE = re.compile(
    r"\bwandering (?:\w+ )?(?:monster|encounter|creature|table)|\brandom (?:encounter|monster|happening|event)"
    r"|\bencounters? table|^\W*(?:\d?d\d+ )?encounters\W*(?:\d?d\d+\W*)?$|\bvandrande monster|\bslumpmöte",
    re.I,
)
_HEADER = re.compile(r"\W*(?:roll )?\d?[dT](?:\d+|%)\W+(?:wandering |random )?(?:monster|encounter|creature)s?\b", re.I)
_DIE = re.compile(r"(?<![\w])(\d?)[dDT](100|%|20|12|10|8|6|4|3|2)\b|(?<!\w)d(%)")
_ROLL = re.compile(r"(\d{1,3})(?:(?: ?[-–—] ?| to |, ?)(\d{1,3})(?![\dd]))?(\+)?(?:[.:)]|(?= )|$)(?: ?[-–—|:] )? ?")
_CHANCE = re.compile(r"\b([1-5])[- ]in[- ](?:6|six)\b|\b(?:roll of|on) (?:an? )?1(?:(?:-|–| or )([2-5]))?\b", re.I)
_PART = re.compile(r"\b(?:levels?|floor|day|night)\b", re.I)
_FURTHEST = 8  # blocks from the title to the first row


class Found(NamedTuple):
    table: Wandering
    start: int
    rows: range  # the blocks that hold its rows
    doubts: list[str]


class _Entry(NamedTuple):
    low: int
    high: int
    text: str


def tables_in(blocks: list[Block], bestiary: Bestiary) -> Iterator[Found]:
    done = 0
    for start, block in enumerate(blocks):
        name = block.text if block.depth or len(block.text) < 60 else block.lead or block.text[:200]
        if start < done or not (_TITLE.search(name) or _HEADER.match(block.text)):
            continue
        if block.item and not block.text.endswith(":"):
            continue
        own_title = _TITLE.search(name) and len(name) < 80 and not _HEADER.match(name)
        title, origin = name if own_title else "Wandering monsters", start
        while found := _rows_after(blocks, origin):
            entries, rows = found
            lead_in = blocks[origin : rows.start + 1]
            subtitle = [
                other.text for other in lead_in if other.depth and other is not block and _PART.search(other.text)
            ]
            named = ": ".join([title.strip(" .:"), *subtitle[-1:]])
            before = " ".join(other.text for other in blocks[start : rows.start + 1])
            before = before[: before.rfind(entries[0].text[:20])] if entries[0].text[:20] in before else before
            doubts: list[str] = []
            table = _table(named, before, entries, blocks[rows.start], bestiary, doubts)
            # Prose that only mentions encounters is often followed by some other list.
            if len(name) < 80 or sum(bool(row.monster) for row in table.rows) * 2 >= len(entries):
                yield Found(table, origin, rows, doubts)
            done = origin = rows.stop
            # One heading may be over a table for each level.
            if not (block.depth and origin < len(blocks) and blocks[origin].depth > block.depth):
                break
            if not _PART.search(blocks[origin].text):
                break


def _rows_after(blocks: list[Block], start: int) -> tuple[list[_Entry], range] | None:
    for first in range(start, min(start + _FURTHEST, len(blocks))):
        block = blocks[first]
        leads_on = _DIE.search(block.text) or (_PART.search(block.text) and block.depth > blocks[start].depth > 0)
        if first > start and block.depth and not leads_on and not (block.depth == BOLD_LINE and len(block.rows[0]) > 1):
            return None
        entries, end = _entries(blocks, first)
        if len(entries) >= 2:
            return entries, range(first, end)
    return None


def _entry(line: str) -> _Entry | None:
    roll = _ROLL.match(line)
    if not roll:
        return None
    low, high = (100 if number == "00" else int(number) for number in (roll[1], roll[2] or roll[1]))
    return _Entry(low, high, line[roll.end() :].strip(" |")) if low <= high else None


def _entries(blocks: list[Block], first: int) -> tuple[list[_Entry], int]:
    if blocks[first].in_table:
        return _from_cells(blocks, first)
    entries: list[_Entry] = []
    for at in range(first, len(blocks)):
        block = blocks[at]
        if entries and (block.in_table or 0 < block.depth < 10):
            return entries, at
        lines = re.sub(r"(?m)^(\d+[-–])\n", r"\1", "\n".join(" | ".join(row).strip() for row in block.rows)).split("\n")
        if block.item and not _entry(lines[0]) and (not entries or entries[0].text == blocks[first].text):
            entries.append(_Entry(len(entries) + 1, len(entries) + 1, block.text))  # bullets, to be counted
            continue
        if (
            len(lines) == 1
            and not entries
            and len(run_on := re.split(r"[:;,.] (?=\d+(?:[-–]\d+)?[.:)] )", lines[0])) > 3
        ):
            lines = run_on
        for number, line in enumerate(lines):
            entry = _entry(line)
            expected = entries[-1].high + 1 if entries else None
            if entry and entries and entry.low != expected and entry.high == expected:
                entry = None
            if entry and (entry.low == expected if entries else entry.low <= 3):
                entries.append(entry)
            elif entry and expected and not number and 0 < entry.low - expected <= 2 and entries[-1].text:
                entries.append(entry)  # the author skipped a number, which is warned of
            elif entries and (number or _runs_on(entries[-1], line)):
                entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {line}".strip(" |"))
            elif entries and not (_HEADER.match(line) or _DIE.match(line)):  # a header comes again on a new page
                return entries, at
        if not entries:
            break
    return entries, len(blocks)


def _runs_on(entry: _Entry, line: str) -> bool:
    return not entry.text or entry.text.endswith(",") or bool(re.match(r"[a-z(]|AC\b", line) and not _DIE.match(line))


def _from_cells(blocks: list[Block], first: int) -> tuple[list[_Entry], int]:
    """A long table is often folded, with a second column of rolls beside the first."""
    header = blocks[first - 1].rows[0] if first and blocks[first - 1].in_table else ()
    starts = [at for at, name in enumerate(header) if name and name == header[0]] or [0]
    entries: dict[int, _Entry] = {}
    end = first
    while end < len(blocks) and blocks[end].in_table and _entry(blocks[end].rows[0][0]):
        cells = blocks[end].rows[0]
        for start, stop in zip(starts, [*starts[1:], len(cells)], strict=True):
            named = zip(cells[start + 1 : stop], [*header, *[""] * len(cells)][start + 1 :], strict=False)
            text = " | ".join(f"{name} {cell}" if _is_figure(name) else cell for cell, name in named if cell)
            if start < len(cells) and (entry := _entry(cells[start])):
                entries.setdefault(entry.low, entry._replace(text=text))
        end += 1
    kept: list[_Entry] = []
    for entry in sorted(entries.values()):
        if not kept or entry.low > kept[-1].high:
            kept.append(entry)
    return kept, end


def _is_figure(column: str) -> bool:
    return column.upper() in ("AC", "HD", "HP", "THAC0", "MV", "ML", "XP", "ATT", "DAMAGE", "MOVE", "MORALE")


def _table(
    title: str, before: str, entries: list[_Entry], first: Block, bestiary: Bestiary, warnings: list[str]
) -> Wandering:
    low, high = entries[0].low, entries[-1].high
    named = [
        (int(count or 1), 100 if "%" in sides + percent else int(sides))
        for count, sides, percent in _DIE.findall(before)
    ]
    fitting = [die for die in named if die[0] and (die[0], die[0] * die[1]) == (low, high)]
    if fitting:
        count, sides = fitting[-1]
    elif named and named[-1][0] and named[-1][0] <= low and high <= named[-1][0] * named[-1][1] <= high + 2:
        count, sides = named[-1]
    else:
        count, sides = (low, high // low) if 1 < low < 10 and high % low == 0 else (1, max(high, 2))
        warnings.append(f"“{title[:60]}” names no die that fits its rows, so it has {count}d{sides}.")
    covered = {roll for entry in entries for roll in range(entry.low, entry.high + 1)}
    if missing := [str(roll) for roll in range(count, count * sides + 1) if roll not in covered]:
        warnings.append(f"“{title[:60]}” has no row for {', '.join(missing[:8])}.")
    if len(entries) > MOST_ROWS or any(len(text) > LONGEST_PASSAGE for _, _, text in entries):
        raise Problem(
            msg(
                "“{title}” is too large: a table has {most} rows of {most2} characters at most.",
                title=title[:60],
                most=MOST_ROWS,
                most2=f"{LONGEST_PASSAGE:,}",
            )
        )
    chance = _CHANCE.search(before)
    return Wandering(
        title=clipped(title, LONGEST_TITLE),
        die=f"{count}d{sides}",
        chance=int(chance[1] or chance[2] or 1) if chance else None,
        page=first.page,
        rows=tuple(
            Row(low=low, high=high, text=text, monster=bestiary.in_row(text[:LONGEST_LINE]))
            for low, high, text in entries
        ),
    )
