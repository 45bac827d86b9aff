"""Look-up with other authors' books added: no word of them is lost, and the right section is found."""

import re
import tempfile
from pathlib import Path

from tablekeep.hub.books.reader import read_document, sections_of
from tablekeep.hub.lookup.rulebook import SUMMARIES
from tablekeep.hub.lookup.words import words_in
from tests.lookup.asking import add_book, entry, results, tables
from tests.support.hub import HubProcess

DATA = Path("../shared/data")
SRD, PDF = DATA / "srd-5.2/DND-SRD-5.2-CC.md", DATA / "modules/LGMRD.pdf"
RULES_2014 = DATA / "5e-srd/5e-SRD-Rule-Sections.json"
# What is typed, and the title and page of the first section that it finds.
WANTED = {
    "fierball": ("Fireball", None),
    "opp attack": ("Opportunity Attacks", None),
    "prone": ("Prone [Condition]", None),
    "action surge": ("Level 2: Action Surge", None),
    "goblin warrior": ("Goblin Warrior", None),
    "night blade": ("The Night Blade", 83),
}


def runs_of_eight(text):
    words = [word for word in words_in(text) if word.isalpha()]
    return {" ".join(words[at : at + 8]) for at in range(len(words) - 7)}


# The summaries are in our own words.
published = runs_of_eight(" ".join(path.read_text(encoding="utf-8") for path in (SRD, RULES_2014)))
for path in SUMMARIES.glob("*.toml"):
    borrowed = runs_of_eight(path.read_text(encoding="utf-8")) & published
    assert not borrowed, (path.name, borrowed)

for path in sorted(DATA.glob("modules/*.md")):
    source = re.sub(
        r"!\[[^]]*\]\([^)]*\)|\]\([^)]*\)|\A---\n.*?\n---\n|<[^<>]*>|\{[^{}]*\}",
        " ",
        path.read_text(encoding="utf-8"),
        flags=re.S,
    )
    sections = sections_of(read_document(path.read_bytes()), "")
    kept = words_in(" ".join(text for each in sections for text in (each.title, *(b.text for b in each.blocks))))
    lost = {word for word in words_in(source) if word.isalpha()} - {*kept}
    print(f"{path.name}: {len(sections)} sections; words lost: {sorted(lost)}")
    assert not lost

with tempfile.TemporaryDirectory() as folder, HubProcess(Path(folder)) as hub:
    table = hub.new_table("fifth-2024")
    for path in (SRD, PDF):
        status, book = add_book(hub, path.name, path.read_bytes())
        print(f"{path.name}: {book}")
        assert status == 201 and not book["warnings"]
    for typed, wanted in WANTED.items():
        first = next(result for result in results(table, typed) if result["kind"] == "book")
        assert (first["title"], first["page"]) == wanted, (typed, first)
    goblin = next(result for result in results(table, "goblin warrior") if result["kind"] == "book")
    assert ["DEX", "15", "+2", "+2"] in tables(entry(table, goblin["key"]))[0]
    player = table.join("Ann")["key"]
    assert not [result for typed in WANTED for result in results(table, typed, player) if result["book"]]
