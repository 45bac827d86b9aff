"""A PDF's form fields. They are taken from the pages, since D&D Beyond's export has no list of them."""

import ctypes
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tablekeep.hub.characters.reading import Notes
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.modules.pdf_page import opened

MOST_PAGES = 30
_MOST_ON_A_PAGE = 2000
_LONGEST = 20_000


class Box(NamedTuple):
    key: str  # its name in lower case, without the stray spaces that these forms have
    text: str  # of a check box, blank unless it is ticked
    page: int
    left: float
    bottom: float


def key_of(name: str) -> str:
    return "".join(name.lower().split())


def number_in(text: str) -> int | None:
    """The first, as in `+3`, `30 ft.` or `6,500`."""
    found = re.search(r"(?:([-−–]) ?)?(\d{1,9})", re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", text[:200]))
    return int(found[2]) * (-1 if found[1] else 1) if found else None


def total_in(text: str) -> int | None:
    """The same, but of a sum such as `16 + 2 (shield)` or `10+2+3 = 15`, what it comes to."""
    text = text[:200]
    if found := re.fullmatch(r"[^(]*= ?(\d{1,4})\D*", text):
        return int(found[1])
    if found := re.match(r"\d{1,3}(?: ?\+ ?\d{1,3})+(?![\dd*x×])", text):
        return sum(map(int, found[0].split("+")))
    return number_in(text)


class Form:
    def __init__(self, data: bytes, notes: Notes) -> None:
        self.notes = notes
        with opened(data) as document:
            if len(document) > MOST_PAGES:
                raise Problem(msg("That PDF has more than {most} pages, so it is no character sheet.", most=MOST_PAGES))
            document.init_forms()
            try:
                boxes = [box for page in range(len(document)) for box in _boxes_on(document, page)]
            except pdfium.PdfiumError:
                raise Problem(msg("The PDF is damaged or incomplete, and cannot be opened.")) from None
        self.boxes = sorted(boxes, key=lambda box: (box.page, -round(box.bottom), box.left))
        """In reading order."""
        self.keys = {box.key for box in boxes}
        self._texts = {box.key: box.text for box in reversed(self.boxes) if box.text}

    def text(self, *names: str) -> str:
        """Of the first of these boxes that has any."""
        return next(filter(None, (self._texts.get(key_of(name)) for name in names)), "")

    def number(self, *names: str) -> int | None:
        text = self.text(*names)
        if (number := total_in(text)) is None and text.strip("-–— "):
            self.notes.add(
                msg("“{place}” should be a number, so “{text}” was left out.", place=names[0], text=text[:40])
            )
        return number

    def numbered(self, name: str) -> list[str]:
        """The endings of the filled boxes that are called so and then have a number, in order."""
        pattern = re.compile(re.escape(key_of(name)) + r"(\d{1,4})")
        return sorted((found[1] for key in self._texts if (found := pattern.fullmatch(key))), key=int)


def _boxes_on(document: Any, number: int) -> Iterator[Box]:
    page = document[number]
    for index in range(min(raw.FPDFPage_GetAnnotCount(page), _MOST_ON_A_PAGE)):
        widget = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(widget) == raw.FPDF_ANNOT_WIDGET:
            name, value, state = (_string(raw.FPDFAnnot_GetStringValue, widget, key) for key in (b"T", b"V", b"AS"))
            if document.formenv and raw.FPDFAnnot_HasKey(widget, b"Parent"):  # which then has the rest of both
                name = _string(raw.FPDFAnnot_GetFormFieldName, document.formenv, widget)
                value = value or _string(raw.FPDFAnnot_GetFormFieldValue, document.formenv, widget)
            raw.FPDFAnnot_GetRect(widget, place := raw.FS_RECTF())
            text = next((each for each in (value, state) if each not in ("", "Off")), "")
            yield Box(
                key_of(name), "\n".join(text.splitlines()).strip(), number, place.left, min(place.bottom, place.top)
            )
        raw.FPDFPage_CloseAnnot(widget)


def _string(get: Callable[..., int], *of: object) -> str:
    size = get(*of, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    get(*of, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", errors="replace")[:_LONGEST]
