"""Whatever the file holds, the reader gives an adventure or names a problem. A hang fails by the test's time limit."""

import random
from contextlib import suppress

import pytest

from tablekeep.hub.errors import Problem
from tablekeep.hub.modules.reader import read_adventure
from tests.modules import pdfs
from tests.modules.printing import LOOKS, as_html, printed
from tests.modules.test_reading import DIALECTS, EXPECTED, outline, source

MARKS = [
    *'*_>|#`[](){}<\\:.-–—“”"\t\r\n\0\xad\u200b\u2028²½①٣İß',
    *("**", "\n\n", "\n> ", "\n- ", "\n1. ", "\n### ", "\n|-|-|\n", "{{note\n", "\n}}\n", "<div>", "<!--", "%%", "```"),
    *("> [!read]", "Read aloud:", "AC 5, HD ", "hp 0", "0d0", "d%", "00", "99-1", "9" * 30, "Room ", "Exits:", " gp"),
    *("THAC0 99", "ML 0", "XP 9,999", "Wandering monsters\n", "999d999 rats", "x" * 700),
]
NUMBERS = [b"0", b"-1", b"0.0001", b"99999", b"-99999999999", b"90", b"1e9"]


def mangled(text, chance):
    for _ in range(chance.randint(1, 40)):
        at = chance.randrange(len(text) + 1)
        elsewhere = text[chance.randrange(len(text) + 1) :][: chance.randrange(200)]
        put = chance.choice(["", elsewhere, chance.choice(MARKS), chance.choice(MARKS) * chance.randint(1, 9)])
        text = text[:at] + put + text[at + chance.choice([0, 0, 1, 5, 40]) :]
    return text


def survives(data):
    """Whether it was read. What was read must be fit to store."""
    with suppress(Problem):
        adventure = read_adventure(data, "fuzz")
        assert type(adventure).model_validate_json(adventure.model_dump_json()) == adventure
        return True
    return False


@pytest.mark.parametrize("name", [*EXPECTED, *DIALECTS, "shipped"])
def test_mangled_markdown(name):
    chance = random.Random(name)
    assert sum(survives(mangled(source(name), chance).encode()) for _ in range(6))


def test_damaged_pdfs(page):
    chance, whole = random.Random(1), printed(page, as_html(source("levels")), LOOKS["shaded, two columns"])
    files = [whole[: chance.randrange(len(whole))] for _ in range(5)]
    for _ in range(15):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 12)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        files.append(bytes(data))
    for _ in range(80):
        words = pdfs.typed(pdfs.ROOMS * 2, pdfs.ROOMS).split(b" ")
        for at in chance.sample([at for at, word in enumerate(words) if word.isdigit()], 2):
            words[at] = chance.choice(NUMBERS)
        files.append(b" ".join(words))
    assert 0 < sum(map(survives, files)) < len(files)


@pytest.mark.parametrize(
    "unit", ["*", "**a ", "[", "> ", "(", "1 ", "{{", "<div>", "%% ", " ", "AC 1 ", "“", "1. a\n", "## 1. Hall\n"]
)
def test_one_thing_over_and_over(unit):
    assert survives(f"## 1. Hall\n\nA door. {unit * (8000 // len(unit))}.".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04word/document.xml", "neither Markdown nor a PDF"),
        (b"# Hall\n\0" + b"A door. " * 20, "Line 2 has a NUL"),
        (b"%PDF-1.7\n", "damaged"),
        (b"a" * (2**21 + 1), "over 2 MB"),
        (pdfs.typed(*[[]] * 501), "500 at most"),
    ],
    ids=["empty", "word", "nul", "cut short", "large", "long"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        read_adventure(data, "refused")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["swedish", "exported"])
def test_a_file_saved_on_windows_reads_the_same(name, encoding):
    saved = source(name).replace("\n", "\r\n").encode(encoding)
    assert outline(read_adventure(saved, name)) == EXPECTED[name]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("# Bell 蕉烂功拉", "Bell 蕉烂功拉"),
        ("# Zoe\u0308 👩\u200d🔬", "Zoë 👩\u200d🔬"),
        ("\x1b[31m# Bell\x1b[0m", "Bell"),
    ],
)
def test_letters_come_through_as_they_look(typed, title):
    text = source("shipped").replace("# The Drowned Bell", typed, 1)
    assert read_adventure(text.encode(), "letters").module.title == title


def test_text_past_a_locations_limits_goes_on_in_the_next():
    words = [f"word{number}." for number in range(12_000)]
    notes, aloud = " ".join(words[:6000]), " ".join(words[6000:])
    read = read_adventure(f"## 1. Hall\n\n> {aloud}\n\n{notes}\n\n## 2. Cellar\n\nDamp.\n".encode(), "long")
    *hall, cellar = read.locations
    assert " ".join(location.notes for location in hall).split() == notes.split()
    assert " ".join(passage for location in hall for passage in location.read_aloud) == aloud
    assert (hall[1].title, cellar.key) == ("1. Hall (2)", "2")


def test_too_many_locations_are_refused_and_not_cut():
    rooms = "".join(f"## {letter}{number}. Room\n\nDamp.\n\n" for letter in "AB" for number in range(1, 502))
    with pytest.raises(Problem, match="1,002 locations"):
        read_adventure(rooms.encode(), "large")
