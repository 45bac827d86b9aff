"""Spells and slots. On most sheets only a spell's place on the page tells its level."""

import re
from itertools import groupby

from tablekeep.hub.characters.pdf.form import Box, Form, number_in
from tablekeep.hub.characters.pdf.layouts import NUMBERED_SLOTS, NUMBERED_SPELL_NOTES
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

Spells = tuple[list[Json], list[int]]
"""With the slots of each level from 1."""

_COLUMN, _ROW = 60, 5  # in points, how far apart two boxes of the same one may lie
_MARKS = re.compile(r"[(\[](?:[rc]|ritual|conc\.?|concentration)[)\]]|\*", re.I)


def _name(text: str) -> str:
    return _MARKS.sub("", text).strip()


def in_columns(form: Form) -> Spells:
    """The 2014 sheet has a box of slots above each level's lines, and a ring before each line."""
    spells: list[Json] = []
    slots = [0] * 9
    for _, on_page in groupby(form.boxes, lambda box: box.page):
        boxes = list(on_page)
        heads = [box for box in boxes if box.key.startswith("slotstotal")]
        heads = sorted(heads, key=lambda box: (round(box.left / _COLUMN), -box.bottom))[:9]
        for at, head in enumerate(heads):
            slots[at] = max(slots[at], number_in(head.text) or 0)
        filled = [box for box in boxes if box.text]
        for line in (box for box in filled if re.fullmatch(r"spells\d+", box.key)):
            above = [
                at
                for at, head in enumerate(heads, 1)
                if abs(head.left - line.left) < _COLUMN and head.bottom > line.bottom
            ]
            ticked = any(_is_before(box, line) for box in filled)
            spells.append(
                {"name": _name(line.text), "level": max(above, default=0), "how": "prepared" if ticked else "known"}
            )
    # Those who need not prepare their spells tick none.
    prepares = any(spell["how"] == "prepared" for spell in spells)
    return [spell if prepares and spell["level"] else spell | {"how": "prepared"} for spell in spells], slots


def _is_before(ring: Box, line: Box) -> bool:
    return abs(ring.bottom - line.bottom) < _ROW and 0 < line.left - ring.left < 4 * _ROW


def under_headings(form: Form) -> Spells:
    """D&D Beyond's has one list, with a heading such as `=== 1st LEVEL ===` before each level."""
    spells: list[Json] = []
    slots, level = [0] * 9, 0
    for box in form.boxes:
        if box.text and (found := re.fullmatch(r"spell(header|name)(\d+)", box.key)):
            row = found[2]
            if found[1] == "header":
                level = number_in(box.text) or 0
                counts = re.findall(r"(\d{1,2}) (?:slot|pact)", form.text(f"spellSlotHeader{row}").lower())
                if 1 <= level <= 9:
                    slots[level - 1] = max(slots[level - 1], sum(map(int, counts)))
                continue
            save, lasts = form.text(f"spellSaveHit{row}")[:3].lower(), form.text(f"spellDuration{row}")
            spells.append(
                {
                    "name": _name(box.text),
                    "level": level,
                    "how": "always" if "always" in form.text(f"spellSource{row}").lower() else "prepared",
                    "time": form.text(f"spellCastingTime{row}"),
                    "range": form.text(f"spellRange{row}"),
                    "duration": lasts,
                    "concentration": lasts.lower().startswith("conc"),
                    "ritual": "[R]" in box.text,
                    "save": save if save in ABILITIES else None,
                    "attack": "ranged" if save.startswith("+") else None,
                    "description": form.text(f"spellNotes{row}"),
                }
            )
    if any(spell["level"] for spell in spells):
        form.notes.add(msg("This PDF does not say which spells are prepared, so all were taken to be."))
    return spells, slots


def in_a_table(form: Form) -> Spells:
    """The 2024 sheet has a row for each, with its level."""
    spells = []
    for row, notes in enumerate(NUMBERED_SPELL_NOTES):
        # The rows' check boxes are named in three runs.
        box, at = (252, row) if row < 7 else (255, row - 7) if row < 20 else (258, row - 20)
        if name := _name(form.text(f"Text106.{row}")):
            level = form.text(f"Text105.{row}")
            spells.append(
                {
                    "name": name,
                    "level": 0 if level.lower().startswith("c") else number_in(level),
                    "time": form.text(f"Text107.{row}"),
                    "range": form.text(f"Text109.{row}"),
                    "description": form.text(notes),
                    "concentration": bool(form.text(f"Check Box{box}.{at}")),
                    "ritual": bool(form.text(f"Check Box{box + 1}.{at}")),
                }
            )
    return spells, [form.number(box) or 0 for box in NUMBERED_SLOTS]
