"""From a file's bytes to an adventure. Slow for a large book, so a hub calls it in a worker process."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, zip_longest

from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx.module import records
from tablekeep.hub.engine.rulebooks.bx.module.records import Adventure, Location, Module, Wandering
from tablekeep.hub.errors import Problem
from tablekeep.hub.modules import vocabulary as words
from tablekeep.hub.modules.aloud import Parted, parted
from tablekeep.hub.modules.blocks import Block, Document, Progress
from tablekeep.hub.modules.features import exits_in, hidden_in
from tablekeep.hub.modules.limits import MOST_MARKDOWN_MB, MOST_MB, is_pdf
from tablekeep.hub.modules.markdown import read_markdown
from tablekeep.hub.modules.monsters import Bestiary
from tablekeep.hub.modules.outline import Place, locations_in, settled
from tablekeep.hub.modules.wandering import Found, tables_in

_PAGES_AWAY = 15
_MOST_LOOKED_AT = 200  # paragraphs of one location, for monsters, finds and exits


def read_adventure(
    data: bytes, name: str, pages: tuple[int, int] | None = None, progress: Progress = lambda done, of: None
) -> Adventure:
    """Raises a Problem for a file that cannot be read at all. Anything less is among the warnings."""
    document = _document(data, pages, progress)
    warnings = document.warnings
    blocks = settled(document.blocks)
    bestiary = Bestiary(blocks)
    tables = list(tables_in(blocks, bestiary))
    in_tables = {at for found in tables for at in found.rows}
    # A table's numbered rows are no keys, and its monsters are in no room.
    blocks = [replace(block, spans=(), depth=0) if at in in_tables else block for at, block in enumerate(blocks)]
    places = locations_in(blocks, warnings)
    _at_most(len(places), records.MOST_LOCATIONS, msg("locations"))
    for place in places:
        place.body = [block for block in place.body if block.text]
    tables = [found for found in tables if _belongs(found, places, blocks)]
    _at_most(len(tables), records.MOST_TABLES, msg("wandering tables"))
    warnings += [doubt for found in tables for doubt in found.doubts]
    parts = parted(places, [block for block in blocks if block.text])
    names = _Names(places)
    locations = [
        _location(place, part, blocks[place.at], bestiary, names, warnings)
        for place, part in zip(places, parts, strict=True)
    ]
    warnings += _doubts([pieces[0] for pieces in locations], parts, tables, is_pdf(data))
    _at_most(sum(map(len, locations)), records.MOST_LOCATIONS, msg("locations"))
    if (more := len(warnings) - records.MOST_WARNINGS + 1) > 1:
        warnings[-more:] = [f"There are {more} more doubts like these."]
    module = Module(
        title=clipped(_title(document, places, pages) or name, records.LONGEST_TITLE),
        kind="pdf" if is_pdf(data) else "markdown",
        pages=document.pages,
        warnings=tuple(clipped(warning, records.LONGEST_LINE) for warning in warnings),
    )
    wandering = tuple(_for_its_level(found, tables, places) for found in tables)
    return Adventure(module=module, locations=tuple(chain(*locations)), wandering=wandering)


def _at_most(count: int, most: int, things: str) -> None:
    if count > most:
        raise Problem(
            msg(
                "That is {count} {things}, and an adventure has at most {most}. Bring it in parts.",
                count=f"{count:,}",
                things=things,
                most=f"{most:,}",
            )
        )


def _document(data: bytes, pages: tuple[int, int] | None, progress: Progress) -> Document:
    most = MOST_MB if is_pdf(data) else MOST_MARKDOWN_MB
    if len(data) > most * 2**20:
        kind = msg("a PDF") if is_pdf(data) else "Markdown"
        raise Problem(msg("The file is over {most} MB, the most for {kind}.", most=most, kind=kind))
    if is_pdf(data):
        from tablekeep.hub.modules.pdf import read_pdf

        return read_pdf(data, pages, progress)
    document = read_markdown(data)
    if pages:
        document.warnings.append("Markdown has no pages, so the whole file was read.")
    return document


def _title(document: Document, places: list[Place], pages: tuple[int, int] | None) -> str:
    """The heading over all the locations, since in a larger book the file's own title is the book's."""
    shared = [above for above in places[0].above if above in places[-1].above] if places else []
    named = [above for above in shared if not words.OVER_UNKEYED.fullmatch(above.title)]
    named = [above for above in named if above.title != document.title or len(named) == 1]
    if named and not words.LEVEL.match(named[0].title) and not re.match(r"key to\b", named[0].title, re.I):
        return named[0].title
    headings = [block for block in document.blocks[:40] if block.depth]
    return document.title or (min(headings, key=lambda block: block.depth).text if headings and not pages else "")


class _Names:
    """What an exit may lead to."""

    def __init__(self, places: list[Place]) -> None:
        self.keys = {place.key.text for place in places if place.key}
        self.keys |= {str(number) for key in list(self.keys) for number in records.numbers_in(key)}
        counts = Counter(place.title.lower() for place in places)
        self.titles = {
            place.title.lower().removeprefix("the "): clipped(place.key.text if place.key else place.title, 120)
            for place in places
            if counts[place.title.lower()] == 1
        }


def _in_pieces(text: str, longest: int) -> list[str]:
    """Parted between paragraphs where it can be, else between sentences or words."""
    pieces = []
    while len(text) > longest:
        ends = (text.rfind(mark, longest // 2, longest - 1) + 1 for mark in ("\n", ". ", " "))
        end = next(filter(None, ends), longest)
        pieces.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return [*pieces, text]


def _location(
    place: Place, part: Parted, first: Block, bestiary: Bestiary, names: _Names, warnings: list[str]
) -> list[Location]:
    """More than one where its text is more than a location holds."""
    key, title = place.key.text[: records.LONGEST_KEY] if place.key else "", clipped(place.title, records.LONGEST_TITLE)
    whole_heading = title == place.title and (not place.key or key == place.key.text)
    notes = _in_pieces(
        f"{'' if whole_heading else place.heading}\n\n{_as_text(part.notes)}".strip(), records.LONGEST_NOTES
    )
    passages = [piece for passage in part.passages for piece in _in_pieces(passage, records.LONGEST_PASSAGE)]
    aloud = [passages[at : at + records.MOST_PASSAGES] for at in range(0, len(passages), records.MOST_PASSAGES)]
    looked_at = part.notes[:_MOST_LOOKED_AT]
    exits = [
        way for way in exits_in(looked_at, names.keys, names.titles) if way.to != (key or place.title) or not way.to
    ]
    monsters, hidden = bestiary.in_notes(looked_at), hidden_in(looked_at)
    if len(part.notes) > _MOST_LOOKED_AT or max(len(monsters), len(hidden), len(exits)) > records.MOST_DETAILS:
        warnings.append(
            f"{place.heading[:60]} has too much to list. Its other monsters, finds and exits are in its notes."
        )
    lines = [block.lines for block in (first, *place.body) if block.lines]
    location = Location(
        key=key,
        level=clipped(place.level, records.LONGEST_TITLE),
        title=title,
        page=first.page,
        section=clipped(place.parent.heading if place.parent else "", records.LONGEST_TITLE),
        lines=(lines[0][0], max(last for _, last in lines)) if lines else None,
        read_aloud=tuple(aloud[0]) if aloud else (),
        notes=notes[0],
        monsters=tuple(monsters[: records.MOST_DETAILS]),
        hidden=tuple(hidden[: records.MOST_DETAILS]),
        exits=tuple(exits[: records.MOST_DETAILS]),
    )
    where = location.model_dump(include={"level", "page", "section", "lines"})
    rest = [
        Location(
            title=f"{clipped(location.label, 110)} ({number})", notes=text or "", read_aloud=tuple(more or ()), **where
        )
        for number, (text, more) in enumerate(zip_longest(notes[1:], aloud[1:]), 2)
    ]
    if rest:
        warnings.append(f"The text of {place.heading[:60]} is long, and goes on in the locations after it.")
    return [location, *rest]


def _as_text(blocks: list[Block]) -> str:
    text, listing = "", False
    for block in blocks:
        in_list = bool(block.item or block.in_table)
        bullet = "  " * (block.item - 1) + "• " * (not re.match(r"\d+[.)] ", block.text)) if block.item else ""
        text += ("\n" if in_list and listing else "\n\n") + bullet + block.text
        listing = in_list
    return text.strip()


def _belongs(found: Found, places: list[Place], blocks: list[Block]) -> bool:
    """A larger book has encounter tables for other uses, far from the adventure."""
    pages = [page for place in places if (page := blocks[place.at].page)]
    if not pages or found.table.page is None:
        return True
    return min(pages) - _PAGES_AWAY <= found.table.page <= max(pages) + _PAGES_AWAY


def _for_its_level(found: Found, tables: list[Found], places: list[Place]) -> Wandering:
    """A lone table serves every level. Otherwise its title says which, or else where it stands."""
    levels = list(dict.fromkeys(place.level for place in places if place.level))
    if len(tables) == 1 or not levels:
        return found.table
    said = re.search(r"(?:level|floor) \w+|\w+ (?:level|floor)", found.table.title, re.I)
    level = next((level for level in levels if said and re.search(rf"\b{said[0]}\b", level, re.I)), None)
    if level is None:
        before = next((place for place in reversed(places) if place.at < found.start), None)
        after = next((place for place in places if place.at > found.start), None)
        begun = after and any(above.heading == after.level and above.at <= found.start for above in after.above)
        level = after.level if after and begun else before.level if before else ""
    return found.table.model_copy(update={"level": clipped(level, records.LONGEST_TITLE)})


def _listed(names: list[str]) -> str:
    return ", ".join(name[:30] for name in names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")


def _doubts(locations: list[Location], parts: list[Parted], tables: list[Found], has_pages: bool) -> list[str]:
    if not locations:
        advice = "Try the adventure's own pages, or add them by hand." if has_pages else "Add them by hand."
        return [f"No keyed locations were found, such as “1. Entrance” or “Room 7”. {advice}"]
    doubts = []
    if not any(location.key for location in locations):
        doubts.append("The locations have no keys, so they were taken from the headings.")
    if has_pages and len({location.level for location in locations}) > 1 and not any(at.key for at in locations):
        doubts.append("The locations are from several chapters. If the adventure is only one, give its pages.")
    counts = Counter((location.level, location.key) for location in locations if location.key)
    if twice := [key for (_, key), count in counts.items() if count > 1]:
        doubts.append(f"These keys are used more than once: {_listed(twice)}.")
    if skipped := _skipped(locations):
        doubts.append(f"No location has these keys, which the module may skip: {_listed(skipped)}.")
    if doubted := [at.label for at, part in zip(locations, parts, strict=True) if part.doubted]:
        doubts.append(f"Text that is set apart but may be the referee's was kept in the notes of: {_listed(doubted)}.")
    if not any(location.read_aloud for location in locations):
        doubts.append("Nothing is marked as read-aloud text, so all of it is in the notes.")
    if not tables:
        doubts.append("No wandering monster table was found.")
    return doubts


def _skipped(locations: list[Location]) -> list[str]:
    numbers: dict[tuple[str, str], set[int]] = {}
    for location in locations:
        if found := re.fullmatch(r"([A-Z]*)(\d+)[a-zA-Z]?(?:\D+(\d+)[a-zA-Z]?)?", location.key):
            own = numbers.setdefault((location.level, found[1]), set())
            own.update({int(found[2]), int(found[3] or found[2]), *records.numbers_in(location.key.lstrip(found[1]))})
    return [
        f"{prefix}{number}"
        for (_, prefix), own in numbers.items()
        for low, high in zip(sorted(own), sorted(own)[1:], strict=False)
        if high - low <= 6  # a longer leap is a new series
        for number in range(low + 1, high)
    ]
