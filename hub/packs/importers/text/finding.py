"""Finds each stat block, spell and item in a text. What lies between them is kept as lore, or named in a note."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.packs.importers.printed import Printed, monster
from tablekeep.hub.packs.importers.records import Note, clipped
from tablekeep.hub.packs.importers.spellcasting import SpellLevels
from tablekeep.hub.packs.importers.text import monsters
from tablekeep.hub.packs.importers.text.lines import Line, lines_of, unwrapped

MOST_LORE = 8000  # letters


Made = tuple[Kind[Any], Json]


class Found(NamedTuple):
    line: int
    kind: Kind[Any]
    block: Printed
    notes: list[str]

    @property
    def name(self) -> str:
        return self.block.name

    def entry(self, spell_levels: SpellLevels, note: Note) -> Made:
        for each in self.notes:
            note(each)
        return self.kind, monster(self.block, note, spell_levels)


def find(text: str, note: Note) -> list[Found]:
    lines = list(monsters.opened(lines_of(text)))
    starts = list(_starts(lines))
    found: list[Found] = []
    gaps = [lines[: starts[0]] if starts else lines]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        notes: list[str] = []
        block, used = monsters.read_block(lines[start:end], notes.append)
        found.append(Found(lines[start].number, content.MONSTERS, block, notes))
        gaps.append(lines[start + used : end])
    for at, gap in enumerate(gaps):
        if gap and found:
            _keep(gap, found[max(0, at - 1) : at + 1], len(found) == 1, note)
    return found


def _starts(lines: list[Line]) -> Iterator[int]:
    earliest = 0
    for at in range(len(lines)):
        if at >= earliest and (start := monsters.start_of(lines, at, earliest)) is not None:
            yield start
            earliest = at + 2


def _keep(gap: list[Line], neighbours: list[Found], alone: bool, note: Note) -> None:
    """Lore goes to the neighbour that it names most."""
    text = unwrapped(gap)

    def mentions(each: Found) -> int:
        return text.lower().count(each.block.name.lower().rpartition(" ")[2])

    nearest = max(neighbours, key=mentions)
    if len(text) <= MOST_LORE and (alone or mentions(nearest)):
        nearest.block.lore.append(text)
    else:
        first, last = gap[0].number, gap[-1].number
        note(
            msg(
                "lines {first} to {last} are no stat block, spell or item, and were left out: {text}",
                first=first,
                last=last,
                text=clipped(gap[0].text, 60),
            )
        )
