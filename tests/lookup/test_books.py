"""Adding, reading, sharing and keeping the owner's books."""

import sqlite3
from contextlib import closing

import pytest

from tablekeep.hub.books.reader import read_document, sections_of
from tablekeep.hub.store.backups import finish_restoring, stage, write_backup
from tests.lookup.asking import add_book, entry, lines, results, tables, titles
from tests.modules.pdfs import encrypted, scan, typed
from tests.support.hub import HubProcess, RemoteTable

ALMANAC = """\
# Weather

## Mizzle

A fine rain that *soaks* by degrees. <script>alert(1)</script>

| d4 | Soaks |
|---|---|
| 1 | Boots |

<table><tr><th>Hour</th><th>Depth</th></tr><tr><td>2</td><td>A &amp; B</td></tr></table>

## Prone [Condition]

Face down in the quagmire.
"""


def outline(text):
    return sections_of(read_document(text.encode()), "Book")


def test_a_book_is_the_gms_until_it_is_shared(running_hub):
    table, other = running_hub.new_table("fifth"), running_hub.new_table()
    ann, bo = table.join("Ann")["key"], other.join("Bo")["key"]
    before = [results(table, typed, ann) for typed in ("mizzle", "mizzel", "prone", "rain")]
    status, book = add_book(running_hub, "Almanac.md", ALMANAC)
    assert (status, book["title"], book["sections"]) == (201, "Almanac", 4)

    (found, *_) = results(table, "mizzel")
    assert (found["title"], found["book"], found["about"]) == ("Mizzle", "Almanac", "Weather")
    section = entry(table, found["key"])
    assert lines(section) == ["A fine rain that |soaks| by degrees."]
    assert tables(section) == [[["d4", "Soaks"], ["1", "Boots"]], [["Hour", "Depth"], ["2", "A & B"]]]
    assert (section["before"]["title"], section["after"]["title"]) == ("Weather", "Prone [Condition]")
    assert titles(table, "prone")[:2] == ["Prone", "Prone [Condition]"]
    assert [link["key"] for link in entry(table, "condition:prone")["links"]] == [section["after"]["key"]]

    assert [results(table, typed, ann) for typed in ("mizzle", "mizzel", "prone", "rain")] == before
    assert not entry(table, found["key"], ann) and not entry(table, "condition:prone", ann)["links"]
    table.send("book.choose", book=book["id"], readers="everyone")
    assert titles(table, "mizzle", ann) == ["Mizzle"] and titles(other, "mizzle", bo) == []
    table.send("book.choose", book=book["id"], readers="nobody")
    assert "Mizzle" not in titles(table, "mizzle") and titles(other, "mizzle") == ["Mizzle"]

    assert running_hub.call("DELETE", f"/api/books/{book['id']}", running_hub.owner_key)[1]["books"] == []
    assert "Mizzle" not in titles(other, "mizzle")


def test_a_pdf_is_found_by_page_and_outlives_a_restore(running_hub, tmp_path):
    table = running_hub.new_table()
    pdf = typed(["The first page is about the price of turnips."], ["The second page tells where the wyvern nests."])
    book = add_book(running_hub, "Notes.pdf", pdf)[1]
    assert add_book(running_hub, "Notes.pdf", pdf)[1] == book
    write_backup(running_hub.data, tmp_path / "backup.zip")
    (data := tmp_path / "other").mkdir()
    stage(data, tmp_path / "backup.zip")
    finish_restoring(data)
    with HubProcess(data) as hub:
        restored = RemoteTable(hub, table.id, table.code, table.gm_key, table.display_key)
        found = results(restored, "wyvern nests")[0]
        assert (found["book"], found["page"], found["text"][:15]) == ("Notes", 2, "The second page")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (scan(), "it is a scan"),
        (encrypted(), "encrypted"),
        (b"PK\x03\x04zip", "neither Markdown nor a PDF"),
        (b" \n", "empty"),
    ],
    ids=["scan", "encrypted", "zip", "empty"],
)
def test_what_cannot_be_read_is_refused_by_name(hub, content, cause):
    status, reply = add_book(hub, "Tome.pdf", content)
    assert status == 422 and reply["error"]["message"].startswith("Tome.pdf was not added.")
    assert cause in reply["error"]["message"]
    assert list((hub.data / "books").iterdir()) == []


def test_a_newer_or_damaged_book_is_named_and_passed_over(running_hub):
    table, book = running_hub.new_table(), add_book(running_hub, "Almanac.md", ALMANAC)[1]
    path = running_hub.data / "books" / f"{book['id']}.book"
    sound = path.read_bytes()
    path.with_stem("0" * 16).write_bytes(b"not a book" * 100)
    path.with_stem("1" * 16).write_bytes(sound[:16384] + b"\xff" * (len(sound) - 16384))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    problems = {
        each["id"]: each["problem"] for each in running_hub.call("GET", "/api/books", running_hub.owner_key)[1]["books"]
    }
    assert "format 2" in problems[book["id"]] and "damaged" in problems["0" * 16] and "damaged" in problems["1" * 16]
    assert titles(table, "prone")[0] == "Prone" and "Mizzle" not in titles(table, "mizzle")


def test_a_stat_blocks_headings_stay_with_their_monster():
    sections = outline("".join(f"## Newt {n}\n\nSmall.\n\n### Actions\n\nNips.\n\n" for n in range(9)))
    assert [section.title for section in sections[1:]] == [f"Newt {n}" for n in range(9)]
    assert [block.text for block in sections[1].blocks] == ["Small.", "Actions", "Nips."]


def test_a_long_text_with_no_headings_is_cut_and_loses_no_word():
    words = [f"word{n}" for n in range(5000)]
    sections = outline(" ".join(words))
    assert [section.title for section in sections[:2]] == ["Book", "Book (2)"]
    assert " ".join(block.text for section in sections for block in section.blocks).split() == words
