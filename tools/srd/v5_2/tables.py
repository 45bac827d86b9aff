"""The tables and sections of SRD 5.2's text. It came from a PDF, so a word may be split by a space."""

import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from tools.srd.writing import SRD_5_2_TEXT

Row = dict[str, str]
COPPER = {"CP": 1, "SP": 10, "GP": 100}


def between(text: str, first: str, last: str) -> str:
    """From one line that starts so, up to the next that starts so."""
    return first + text.partition(f"\n{first}")[2].partition(f"\n{last}")[0]


def chapter(data: Path, first: str, last: str) -> str:
    return between((data / SRD_5_2_TEXT).read_text(encoding="utf-8"), first, last)


def cells(text: str, title: str) -> list[list[str]]:
    """The lines of the first table whose title starts so, with its head."""
    found = re.search(rf"^Table: {title}.*\n\s*((?:\|.*\n)+)", text, re.MULTILINE)
    assert found, f"there is no table “{title}”"
    lines = [[cell.strip() for cell in line.strip().strip("|").split("|")] for line in found[1].splitlines()]
    return [line for line in lines if line[0].strip("-:")]


def table(text: str, title: str) -> list[Row]:
    head, *lines = cells(text, title)
    return [dict(zip(head, line, strict=True)) for line in lines]


def sections(text: str) -> dict[str, str]:
    """What stands under each heading, by the heading."""
    pieces = re.split(r"^#+ \**(.*?)\** *$", text, flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def labelled(text: str) -> Row:
    """Lines such as `**Speed:** 30 feet`."""
    return dict(re.findall(r"\*\*([\w ]+):\*\* (.*?) *$", text, re.MULTILINE))


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def named_in(text: str, ids: Iterable[str]) -> list[str]:
    return [key for key in ids if letters(key) in letters(text)]


def copper(price: str) -> int:
    amount, coin = price.split()
    return int(amount.replace(",", "")) * COPPER[coin]


def pounds(weight: str) -> float:
    found = re.match(r"([\d/]+)(½?)", weight)
    return float(Fraction(found[1])) + 0.5 * bool(found[2]) if found else 0
