"""Tells a file of JSON from one of text."""

import re
from pathlib import Path
from typing import Any

from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.files import LARGEST_MB, json_in
from tablekeep.hub.text_files import NotText, text_in

MOST_LINES = 200_000
SUFFIXES = (".json", ".md", ".markdown", ".txt", ".yaml", ".yml", ".pdf")
# A title or a fence may be above it. Markdown's links and Homebrewery's boxes also begin with brackets.
_JSON = re.compile(r'\s*(?:[^\n]*\n\s*){0,3}?(?:\[\s*)?(?:\{\s*["}]|(?<=\[)\s*\])')


def document_in(raw: bytes, file: Path | str) -> Any:
    """Its JSON, or else its text as a `str`."""
    if len(raw) > LARGEST_MB * 2**20:
        return json_in(raw, file)  # which refuses it
    named_json = str(file).lower().endswith(".json")
    if raw.startswith(b"%PDF") and not named_json:
        return _text_of_pdf(raw, file)
    if raw.startswith(b"PK\x03\x04"):
        raise Problem(joined(": ", [str(file), msg("not a text file. Copy its text, and paste or save that")]))
    try:
        text = text_in(raw)
    except NotText:
        return json_in(raw, file)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES and not _JSON.match(text[:2000]):
        raise Problem(msg("{path}: more than {most} lines. Split it", path=file, most=MOST_LINES))
    start = re.sub(r"\s+\n", "\n", text[:2000])
    is_json = (_JSON.match(start) and not re.search(r"``` ?statblock", start)) or not text.strip()
    return json_in(raw, file) if is_json or named_json else text


def _text_of_pdf(raw: bytes, file: Path | str) -> str:
    """As a copy from each column in turn would give it."""
    from tablekeep.hub.books import reader  # with the PDF library, which only a worker or a command should hold

    try:
        blocks = reader.read_document(raw).blocks
    except Problem as problem:
        raise Problem(joined(": ", [str(file), str(problem)])) from None
    return "\n".join(" ".join(row) for each in blocks for row in (not each.depth and each.rows) or [[each.text]])


def read_document(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return document_in(file.read(LARGEST_MB * 2**20 + 1), path)
    except OSError as error:
        raise Problem(f"{path}: {error.strerror}") from None
