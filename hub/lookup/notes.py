"""All that the GM has written or loaded at a table. None of it is for anyone else."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tablekeep.hub.engine.board.notes import NOTES
from tablekeep.hub.engine.board.records import ENCOUNTERS, NPCS, PLACES, SESSIONS
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.random_tables.treasure import DECK
from tablekeep.hub.engine.rulebooks.bx.module.records import Location, Wandering
from tablekeep.hub.engine.rulebooks.bx.module.sections import LOCATIONS, WANDERING
from tablekeep.hub.lookup.articles import Article, Articles, Block, Span, facts, listed, markdown, paragraph, table


class Written(NamedTuple):
    key: str
    title: str
    about: str
    text: str


def written(game: Game) -> tuple[Written, ...]:
    """Quick enough for every search, which indexes them again only if they differ."""
    return tuple(_written(game))


def _written(game: Game) -> Iterator[Written]:
    a_note = msg("Note")
    yield from (Written(f"note:{key}", note.title, a_note, note.text) for key, note in NOTES.of(game).items())
    for key, creature in game.creatures.items():
        if creature.notes:
            yield Written(f"note:creature/{key}", creature.name, msg("At the table"), creature.notes)
    for section, about in ((PLACES, msg("Place")), (NPCS, msg("NPC")), (ENCOUNTERS, msg("Planned encounter"))):
        for key, record in game.records(section.name).items():
            yield Written(f"note:{section.name}/{key}", record.name, about, record.notes)
    for key, session in SESSIONS.of(game).items():
        if session.recap:
            title = msg("Session {number}", number=session.number)
            yield Written(f"note:session/{key}", title, msg("Recap"), session.recap)
    for key, card in DECK.of(game).items():
        yield Written(f"note:treasure/{key}", card.title, msg("Treasure card"), card.text)


def note_articles(notes: tuple[Written, ...]) -> Articles:
    return {note.key: partial(_note, note) for note in notes}


def _note(note: Written) -> Article:
    editable = "/" not in note.key  # the others are edited where they belong
    return Article(note.title, markdown(note.text), note.about, markdown=note.text if editable else None)


def adventure_articles(game: Game) -> Articles:
    articles: Articles = {f"note:location/{key}": partial(_location, at) for key, at in LOCATIONS.of(game).items()}
    return articles | {f"note:wandering/{key}": partial(_wandering, at) for key, at in WANDERING.of(game).items()}


def _location(location: Location) -> Article:
    blocks = [
        *(Block("quote", [Span(passage)], page=location.page) for passage in location.read_aloud),
        *(block for line in location.notes.splitlines() for block in paragraph(line.strip())),
        *facts((msg("Monsters"), listed(listed([band.count, band.name], " ") for band in location.monsters))),
        *facts(*((msg("Hidden"), each.text) for each in location.hidden if each.text not in location.notes)),
    ]
    about = listed([msg("Adventure"), location.level], " · ")
    return Article(location.label, blocks, about, [location.title], page=location.page)


def _wandering(wandering: Wandering) -> Article:
    rows = [(row.low if row.low == row.high else f"{row.low}–{row.high}", row.text) for row in wandering.rows]
    about = listed([msg("Adventure"), wandering.level], " · ")
    title = wandering.title or msg("Wandering monsters")
    return Article(title, table((wandering.die, ""), *rows), about, page=wandering.page)
