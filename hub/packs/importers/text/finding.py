"""Finds each stat block, spell and item in a text. What lies between them is kept as lore, or named in a note."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.fields import Json, clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx import content as bx
from tablekeep.hub.engine.rulebooks.data import bestiary
from tablekeep.hub.engine.rulebooks.fifth import content as fifth
from tablekeep.hub.packs.importers.items import item
from tablekeep.hub.packs.importers.printed import Printed, monster
from tablekeep.hub.packs.importers.records import Note
from tablekeep.hub.packs.importers.spellcasting import SpellLevels
from tablekeep.hub.packs.importers.spells import spell
from tablekeep.hub.packs.importers.text import jottings, monsters, obsidian, old_school, spells
from tablekeep.hub.packs.importers.text.lines import (
    Line,
    lines_of,
    unwrapped,
    with_brackets_closed,
    without_running_heads,
)

MOST_LORE = 8000  # letters
Made = tuple[Kind[Any], Json]

# Each tells whether a line is the telltale one of an entry of that kind, and then where the entry starts.
_STARTS: dict[Kind[Any], Callable[[list[Line], int, int], int | None]] = {
    bx.MONSTERS: old_school.start_of_bx,
    fifth.MONSTERS: monsters.start_of,
    bestiary.MONSTERS: old_school.start_of_cairn,
    fifth.SPELLS: spells.start_of_spell,
    fifth.MAGIC_ITEMS: spells.start_of_item,
}


class Found(NamedTuple):
    line: int
    kind: Kind[Any]
    name: str
    make: Callable[[SpellLevels, Note], Json]
    notes: list[str]
    lore: list[list[Line]] | None = None  # for one that can keep the text around it

    def entry(self, spell_levels: SpellLevels, note: Note) -> Made:
        for each in self.notes:
            note(each)
        return self.kind, self.make(spell_levels, note)


def find(text: str, note: Note) -> list[Found]:
    text = re.sub(r"\x1b\[[\d;]{0,20}m|\x00", "", re.sub(r"\r\n?", "\n", text)).replace("\xa0", " ")
    found, text = _in_yaml(text)
    lines, heads = without_running_heads(lines_of(text))
    lines = list(jottings.laid_out(list(monsters.opened(with_brackets_closed(lines)))))
    if heads:
        note(msg("{count} lines were taken for pages’ headings, such as: {text}", count=len(heads), text=heads[0].text))
    starts, unread = list(_starts(lines)), list[Line]()
    ends = [*(start for start, _ in starts), len(lines)]
    unread += lines[: ends[0]]
    for (start, kind), end in zip(starts, ends[1:], strict=True):
        entry, used = _read(kind, lines[start:end])
        found.append(entry)
        unread += lines[start + used : end]
    found.sort(key=lambda each: each.line)
    gaps, after = dict[int, list[Line]](), 0
    for line in unread:
        while after < len(found) and found[after].line <= line.number:
            after += 1
        gaps.setdefault(after, []).append(line)
    for after, gap in gaps.items() if found else ():
        _keep(gap, found[max(0, after - 1) : after + 1], len(found) == 1, note)
    return found


def _in_yaml(text: str) -> tuple[list[Found], str]:
    """Obsidian's blocks, and the text with blank lines in their place."""
    found, rest, done, line = list[Found](), list[str](), 0, 1
    for start, end, body in obsidian.blocks_in(text):
        line += text.count("\n", done, start)
        found.append(_of_yaml(line, body))
        rest += [text[done:start], "\n" * text.count("\n", start, end)]
        done, line = end, line + len(rest[-1])
    return found, "".join([*rest, text[done:]])


def _of_yaml(line: int, body: str) -> Found:
    return _of_monster(line, obsidian.name_in(body), partial(obsidian.printed, body), [])


def _of_monster(line: int, name: str, read: Callable[[Note], Printed], notes: list[str]) -> Found:
    lore: list[list[Line]] = []

    def make(spell_levels: SpellLevels, note: Note) -> Json:
        block = read(note)
        monsters.take_lore(block, lore, note)
        return monster(block, note, spell_levels)

    return Found(line, fifth.MONSTERS, name, make, notes, lore)


def _starts(lines: list[Line]) -> Iterator[tuple[int, Kind[Any]]]:
    earliest = 0
    for at in range(len(lines)):
        starts = ((start_of(lines, at, earliest), kind) for kind, start_of in _STARTS.items())
        if found := next(((start, kind) for start, kind in starts if start is not None), None):
            yield found
            earliest = at + 1


def _read(kind: Kind[Any], lines: list[Line]) -> tuple[Found, int]:
    """The entry that these lines begin with, and how many of them it takes."""
    number, notes = lines[0].number, list[str]()
    if kind is fifth.MONSTERS:
        block, used = monsters.read_block(lines, notes.append)
        return _of_monster(number, block.name, lambda _: block, notes), used
    if kind is fifth.SPELLS:
        written, used = spells.read_spell(lines)
        return Found(number, kind, written.name, lambda _, note: spell(written, note), notes), used
    if kind is fifth.MAGIC_ITEMS:
        thing, used = spells.read_item(lines)
        return Found(number, kind, thing.name, lambda levels, note: item(thing, note, levels), notes), used
    fields, used = (old_school.read_bx if kind is bx.MONSTERS else old_school.read_cairn)(lines, notes.append)
    return Found(number, kind, fields["name"], lambda _, __: fields, notes), used


def _keep(gap: list[Line], neighbours: list[Found], alone: bool, note: Note) -> None:
    """Lore goes to the neighbour that it names most."""
    text = unwrapped(gap)

    def mentions(each: Found) -> int:
        return text.lower().count(each.name.partition(" (")[0].lower().rpartition(" ")[2] or "\0")

    nearest = max(neighbours, key=mentions)
    if nearest.lore is not None and len(text) <= MOST_LORE and (alone or mentions(nearest)):
        nearest.lore.append(gap)
    else:
        first, last, text = gap[0].number, gap[-1].number, clipped(gap[0].text, 60)
        note(
            msg(
                "lines {first} to {last} are no stat block, spell or item, and were left out: {text}",
                first=first,
                last=last,
                text=text,
            )
        )
