"""Reads single values out of records that people and other programs wrote."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.engine.messages import msg

Note = Callable[[str], None]  # tells the user what was corrected, guessed or not read

LONGEST_DESCRIPTION = 12000
_WHOLE_NUMBER = TypeAdapter(int)
_COPPER = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}


def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    # A name in another script keeps its own letters.
    words = re.findall(r"[a-z0-9]+", letters) or re.findall(r"\w+", text.lower())
    return "-".join(words)[:LONGEST_NAME].strip("-")


def number(value: Any, field: str) -> int:
    try:
        return _WHOLE_NUMBER.validate_python(value)
    except ValidationError:
        raise ValueError(f"{field} is {'missing' if value is None else 'not a whole number'}") from None


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def index(reference: Any) -> str:
    """The id that a 5e-database reference, or a bare name, stands for."""
    if isinstance(reference, dict):
        reference = reference.get("index") or reference.get("name")
    return slug(str(reference or ""))


def prose(*parts: Any) -> str:
    """Texts and lists of paragraphs as one text."""
    return "\n\n".join(str(paragraph).strip() for part in parts for paragraph in listed(part))[:LONGEST_DESCRIPTION]


def dice(text: Any) -> str:
    return re.sub(r"\s+", "", str(text)).lower().replace("−", "-").replace("–", "-")


def copper(cost: Any) -> int:
    return round(float(cost["quantity"]) * _COPPER[cost["unit"]]) if cost else 0


def described(record: Json, *more: Any) -> Json:
    return {"id": index(record), "name": record.get("name"), "description": prose(record.get("desc"), *more)}


def steps(values: dict[int, Any]) -> Json:
    """A by-level table, with only the rows at which something changes."""
    table: Json = {}
    last = None
    for level, value in sorted(values.items()):
        if value != last and (value or last):
            table[str(level)] = value
        last = value
    return table


def rounds_in(duration: str, most: int) -> int | None:
    found = re.search(r"\b(\d\d?) (round|minute|hour)", duration)
    rounds = int(found[1]) * {"round": 1, "minute": 10, "hour": 600}[found[2]] if found else 0
    return rounds if 0 < rounds <= most else None


def commas(value: Any) -> str:
    return ", ".join(map(str, listed(value)))


def note_unread(record: Json, known: Collection[str], note: Note) -> None:
    """Names the fields that hold something and that a reader has no use for."""
    if unread := [str(key)[:30] for key, value in record.items() if value and key not in known]:
        note(msg("these fields were not read: {list}", list=", ".join(unread[:12])))


def kept_text(paragraphs: Iterable[str], note: Note) -> str:
    """As an entry's description."""
    text = "\n\n".join(filter(None, map(str.strip, paragraphs)))
    if len(text) > LONGEST_DESCRIPTION:
        note(msg("its description was cut to {most} letters", most=LONGEST_DESCRIPTION))
    return clipped(text, LONGEST_DESCRIPTION)
