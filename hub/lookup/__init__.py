"""One search over all that a seat may read. docs/lookup.md is the manual.

articles.py             what is found and read, whatever it came from
prose.py                Markdown and PDF as its blocks
rulebook.py             what a rulebook gives: see fifth.py (with stat_block.py), bx.py, dragonbane.py and data.py
summaries/              the rules in short, in our own words
notes.py                all that the GM has written at a table
sources.py              which of those a seat may read, each with an index of its own
index.py, words.py      the FTS5 index, and its words
search.py               typos, and the order of results
"""
