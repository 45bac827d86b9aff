"""Finds who is in a location: creatures with a stat line, and those that the notes count."""

import re
from collections.abc import Iterator

from tablekeep.hub.engine.game.fields import LONGEST_NAME, clipped
from tablekeep.hub.engine.rulebooks.bx.module.records import Band, Stats
from tablekeep.hub.modules import vocabulary as words
from tablekeep.hub.modules.blocks import Block, any_of, sentences
from tablekeep.hub.modules.stats import amount, has_stats, read_stats, stat_lines

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_COUNTS = {word: count for count, word in enumerate([*_UNITS.split(), "seventeen", "eighteen", "nineteen"], 1)}
_COUNTS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "half a dozen": 6, "two dozen": 24, "a dozen": 12}
_COUNTS |= {"a pair of": 2, "a couple of": 2, "a trio of": 3, "a single": 1, "a lone": 1, "an": 1, "a": 1}
_FIGURE = r"\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?|\d{1,2}[-–]\d{1,3}|[1-9]\d{0,2}"
_COUNT = rf"(?<![\w,.'’/+-])(?P<count>{_FIGURE}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})(?: ?[×x])?"
_COUNTED = re.compile(rf"{_COUNT} (?=(?P<words>[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){{0,4}}))", re.I)
_COUNT_BEFORE = re.compile(rf".*{_COUNT} (?P<between>(?:[^\W\d][\w'’-]*,? ){{0,3}})$", re.I)
_COUNT_AFTER = re.compile(rf" ?(?:\((?P<count>{_FIGURE})\)|[×x] ?(?P<times>[1-9]\d?)\b|, (?P<listed>\d?d\d+)\b)")
_JOINS = re.compile(
    any_of(
        """of in on at to by for from with and or the that which who is are was were has have here there each into
        will can may it its their his her feet foot turns? rounds? hours? gp sp cp damage"""
    ),
    re.I,
)
_ELSEWHERE = re.compile(r"\b(?:from|in|of) (?:area|room) [A-Z]?\d|\bchance\b|\bwandering monster", re.I)
_KINDS = re.compile(
    any_of("giant dire cave fire oil tiger black green gr[ae]y yellow ochre gelatinous carrion shambling hell killer"),
    re.I,
)
_NOT_A_NAME = re.compile(r"(?:stats?|statistics|monsters?|creatures?|encounter|occupants?|each|they|it)", re.I)
_IRREGULAR = {"men": "man", "ves": "f", "ies": "y", "ches": "ch", "sses": "ss", "xes": "x", "ss": "ss", "us": "us"}
_REGULAR = ("zombies", "pixies", "nixies")


def singular(name: str) -> str:
    if name.lower().endswith(_REGULAR):
        return name[:-1]
    if name.lower().endswith("thieves"):
        return name[:-3] + "f"
    for ending, plain in _IRREGULAR.items():
        if name.lower().endswith(ending):
            return name[: -len(ending)] + plain
    return name[:-1] if name[-1:] in "sS" and not name.lower().endswith("cyclops") else name


def _named(text: str, count: str | None) -> str:
    """The name of one of them: "Giant rat" for "giant rats"."""
    name = re.sub(r"^(?:the|some|several) ", "", text.strip(" .,:;|–—-("), flags=re.I)
    head, of, rest = name.partition(" of ")
    if count != "1" and (count or _is_creature(head)):
        name = singular(head) + of + rest
    return clipped(name.capitalize() if name.isupper() else name[:1].upper() + name[1:], LONGEST_NAME)


def _count(text: str) -> str | None:
    return str(_COUNTS[text.lower()]) if text.lower() in _COUNTS else text if text.isdigit() else amount(text.lower())


def _is_creature(name: str) -> bool:
    last = name.partition(" of ")[0].split()[-1:]
    return bool(last and words.CREATURE.fullmatch(singular(last[0])))


def _same(name: str) -> str:
    return singular(name).casefold()


def _split(text: str) -> tuple[str, str | None]:
    """The name and number in "4 goblins" or "Goblins (2d4)"."""
    text = text.strip(" .,:;|–—-")
    if before := re.match(rf"{_COUNT} (?=[^\W\d])", text, re.I):
        return text[before.end() :], _count(before["count"])
    if after := _COUNT_AFTER.search(text):
        return text[: after.start()], _count(after["count"] or after["times"] or after["listed"])
    return text, None


class Bestiary:
    """The module's own creatures: all that it gives a stat line, in a room or an appendix."""

    def __init__(self, blocks: list[Block]) -> None:
        self.stats: dict[str, Stats] = {}
        for band in _with_stats(blocks):
            if band.stats:
                # Hit points listed one by one are those creatures' own.
                general = band.stats if len(band.stats.hp) < 2 else band.stats.model_copy(update={"hp": ()})
                self.stats.setdefault(_same(band.name), general)

    def knows(self, name: str) -> bool:
        return _same(name) in self.stats or _is_creature(name)

    def in_notes(self, notes: list[Block]) -> list[Band]:
        bands: dict[str, Band] = {}
        for band in _with_stats(notes):
            bands.setdefault(_same(band.name), band)
        for block in notes:
            for band in (*self._in_bold(block), *self._counted(block.text)):
                own = _same(band.name)
                same = next((name for name in bands if f" {name}".endswith(f" {own}") or own.endswith(f" {name}")), own)
                known = bands.setdefault(same, band)
                bands[same] = known.model_copy(update={"count": known.count or band.count})
        return [self._completed(band) for band in bands.values()]

    def in_row(self, text: str, count: str | None = None) -> Band | None:
        """The monster in a row of a wandering table, where a capital letter is the only style."""
        lines = stat_lines(text)
        stats = read_stats(text[slice(*lines[0])]) if lines else None
        head = text[: lines[0][0]] if lines else text
        first = re.split(r"[.:;|]|,(?! \d?d\d)| [-–—] | \((?![\dd])", head)[0]
        name, own = _split(re.sub(r"(?<=[a-z]) (?=\d?d\d+\b(?! damage))", ", ", first))  # cells printed close
        phrase = _up_to_a_verb(name)
        name = phrase if singular(phrase) != phrase else self._name_in(name.split()[:5]) or phrase
        count = own or count or next(filter(None, (_cell_count(cell) for cell in head.split("|")[1:])), None)
        counted = count is not None and (count != "1" or not re.match(r"(?:an?|one) ", first, re.I))
        if name and (stats or counted or (self.knows(name) and not words.NOT_ALIVE.search(first))):
            return self._completed(Band(name=_named(name, count), count=count, stats=stats))
        return next((self._completed(band) for band in self._counted(text)), None)

    def _completed(self, band: Band) -> Band:
        return band.model_copy(update={"stats": band.stats or self.stats.get(_same(band.name))})

    def _name_in(self, following: list[str]) -> str:
        """The longest creature's name that these words open with."""
        following = _up_to_a_verb(" ".join(following)).split()
        ends = [end for end in range(1, len(following) + 1) if self.knows(" ".join(following[:end]))]
        return " ".join(following[: ends[-1]]) if ends else ""

    def _in_bold(self, block: Block) -> Iterator[Band]:
        at = 0
        for span in block.spans:
            before, after = _around(block, at, span.text)
            at += len(span.text)
            if not span.bold or len(span.text) > LONGEST_NAME or has_stats(span.text):
                continue
            name, count = _split(span.text)
            if not count and (found := _COUNT_BEFORE.match(before)) and not _JOINS.search(found["between"]):
                count = _count(found["count"])
            if not count and (found := _COUNT_AFTER.match(after)):
                count = _count(found["count"] or found["times"] or found["listed"])
            acts = words.ACTS.search(" ".join(re.sub(r"\(.*?\)", "", after).split()[:2]))
            near = " ".join([*sentences(before + "X")[-1].split()[-6:-1], name, *after.split()[:1]])
            if words.NOT_ALIVE.search(near) or not name or not name[0].isalpha():
                continue
            if _ELSEWHERE.search(sentences(before + "X")[-1] + sentences(after)[0]):
                continue
            is_label = not before or span.text.rstrip().endswith(":")
            if (count or acts or not is_label) if self.knows(name) else (acts and count not in (None, "1")):
                yield Band(name=_named(name, count), count=count)

    def _counted(self, text: str) -> Iterator[Band]:
        lines = stat_lines(text)
        for sentence in sentences(text[: lines[0][0]] if lines else text):
            if _ELSEWHERE.search(sentence) or sentence.startswith("If "):
                continue
            for found in _COUNTED.finditer(sentence):
                name, count = self._name_in(found["words"].split()), _count(found["count"])
                after = sentence[found.end() + len(name) :].split()[:3]
                near = sentence[max(found.start() - 30, 0) : found.end()] + " ".join([name, *after[:1]])
                if not name or words.NOT_ALIVE.search(near) or re.search(r"(?:area|room|level) $", near[:30], re.I):
                    continue
                plural = singular(name) != name or name.endswith("folk")
                if plural if count != "1" else words.ACTS.search(" ".join(after)):
                    yield Band(name=_named(self._without_adjectives(name), count), count=count)

    def _without_adjectives(self, name: str) -> str:
        parts = name.split()
        while len(parts) > 1 and _same(" ".join(parts)) not in self.stats:
            if _KINDS.fullmatch(parts[0]) or _is_creature(parts[0]):
                break
            del parts[0]
        return " ".join(parts)


def _around(block: Block, at: int, text: str) -> tuple[str, str]:
    """What is just before and after a span, whichever side its spaces fell on."""
    start, end = at + len(text) - len(text.lstrip()), at + len(text.rstrip())
    return block.text[max(start - 80, 0) : start], block.text[end : end + 80]


def _cell_count(cell: str) -> str | None:
    return _count(cell.strip()) if re.fullmatch(_FIGURE, cell.strip()) else None


def _up_to_a_verb(text: str) -> str:
    kept: list[str] = []
    for word in text.split()[:5]:
        verb = words.ACTS.fullmatch(word) and not (kept and word.lower() == "guards" and not kept[-1].endswith("s"))
        if kept and (verb or (word.endswith("ing") and word.islower() and _is_creature(kept[-1]))):
            break
        if _JOINS.fullmatch(word) or not word[0].isalpha():
            break
        kept.append(word)
        if singular(word) != word:
            break
    return " ".join(kept)


def _with_stats(blocks: list[Block]) -> Iterator[Band]:
    at = 0
    while at < len(blocks):
        block, end = blocks[at], at + 1
        text = block.text
        if has_stats(text):
            # A stat block may take a line for each figure.
            while end < len(blocks) and end - at < 14 and _goes_on(text, blocks[end]):
                text, end = f"{text}, {blocks[end].text}", end + 1
            previous = 0
            for start, stop in stat_lines(text):
                name, count = _owner(block, text[previous:start], previous) or _title_above(blocks, at)
                previous = start
                if name and (stats := read_stats(text[start:stop])):
                    count = count or (str(len(stats.hp)) if len(stats.hp) > 1 else None)
                    yield Band(name=_named(name, count), count=count, stats=stats)
        at = end


def _goes_on(text: str, block: Block) -> bool:
    figure = r"(?:Hit (?:Dice|Points)|HD|hp|Att|No\.|Dam|THAC0|Move|MV|Speed|Sav|SV|Morale|ML|Align|XP)"
    return bool(re.match(figure, block.text, re.I)) and len(stat_lines(f"{text}, {block.text}")) == len(
        stat_lines(text)
    )


def _owner(block: Block, before: str, offset: int) -> tuple[str, str | None] | None:
    """Whose stat line it is, from the words that lead up to it."""
    at, bold = 0, None
    for span in block.spans:
        close = offset <= at and 0 <= offset + len(before) - at - len(span.text) < 12
        if span.bold and close and not _NOT_A_NAME.fullmatch(span.text.strip(" .:")):
            bold = span.text, *_around(block, at, span.text)
        at += len(span.text)
    if bold:
        name, count = _split(bold[0])
        if not count and (found := _COUNT_AFTER.match(bold[2])):
            count = _count(found["count"] or found["times"] or found["listed"])
        if not count and (found := _COUNT_BEFORE.match(bold[1])) and not _JOINS.search(found["between"]):
            count = _count(found["count"])
        return (name, count) if name[:1].isalpha() else None
    for clause in reversed(sentences(before[-300:].rstrip(" (:,;.–—-"))[-2:]):
        counted = [(_up_to_a_verb(found["words"]), _count(found["count"])) for found in _COUNTED.finditer(clause)]
        creatures = [pair for pair in counted if _is_creature(pair[0]) or (pair[0] and clause.endswith(pair[0]))]
        if creatures:
            return creatures[-1]
        name, count = _split(re.split(r"[:;)] ", clause)[-1])
        if 0 < len(name.split()) <= 4 and name[0].isalpha() and not _NOT_A_NAME.fullmatch(name):
            return name, count
    return None


def _title_above(blocks: list[Block], at: int) -> tuple[str, str | None]:
    for block in reversed(blocks[max(at - 3, 0) : at]):
        if block.depth or (block.lead == block.text and len(block.text) <= LONGEST_NAME):
            name, count = _split(block.text)
            return (name, count) if name[:1].isalpha() and not _NOT_A_NAME.fullmatch(name) else ("", None)
    return "", None
