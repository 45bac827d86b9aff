"""What a name, a number or a piece of text may be. docs/limits.md states the same limits."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from tablekeep import hub
from tablekeep.hub.engine.messages import msg

Json = dict[str, Any]
Side = Literal["hero", "ally", "foe"]
Status = Literal["up", "down", "dying", "stable", "dead"]

MOST_POINTS = 9999
LONGEST_NAME = 60

# Control characters, and the marks that would reverse the text around a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\u200b]")


class Input(BaseModel):
    """Something sent from outside: no coercion, and a misspelt field is an error rather than ignored."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=hub.writes_schemas
    )


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def without_controls(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def printable(text: str) -> str:
    """Never longer than it came, or it would fail its own limit when read back. NFC splits a few letters, as U+0958."""
    plain = without_controls(text).replace("\r\n", "\n").strip()
    return min(unicodedata.normalize("NFC", plain), plain, key=len)


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError(msg("must not be blank"))
    return text


def _one_line(text: str) -> str:
    return _not_blank(" ".join(printable(text).split()))


def _tidy_already(text: str) -> str:
    """An id is never tidied, since its sender will use it again as they wrote it."""
    if not text.isprintable() or text != text.strip():
        raise ValueError(msg("must be printable, with no space at either end"))
    return text


Id = Annotated[str, StringConstraints(min_length=1, max_length=64), AfterValidator(_tidy_already)]
Reference = Annotated[str, StringConstraints(max_length=200)]
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_one_line)]
Phrase = Annotated[str, StringConstraints(max_length=200), AfterValidator(_one_line)]
Message = Annotated[str, StringConstraints(max_length=500), AfterValidator(printable), AfterValidator(_not_blank)]
Notes = Annotated[str, StringConstraints(max_length=4000), AfterValidator(printable)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Maximum = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Modifier = Annotated[int, Field(ge=-999, le=999)]
