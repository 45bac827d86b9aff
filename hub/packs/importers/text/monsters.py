"""A fifth-edition stat block in lines of text: where it starts, its name, its labelled lines and its scores."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.printed import SIZE, Label, Printed
from tablekeep.hub.packs.importers.records import Note
from tablekeep.hub.packs.importers.text import scores
from tablekeep.hub.packs.importers.text.entries import BESIDE, PAGE_HEAD, RATING, read_body, section_of, title_of
from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, is_title, titled, unwrapped

_LABELS: dict[Label, str] = {
    "ac": r"Armou?r Class|AC", "hp": r"Hit Points|HP|Health", "speed": r"Speed", "initiative": r"Initiative|Init\b\.?",
    "saves": r"Sav(?:ing|e) Throws?|Saves", "skills": r"Skills?", "condition_immunities": r"Condition Immunit(?:ies|y)",
    "resist": r"(?:Damage )?Resistances?|Resistant", "immune": r"(?:Damage )?Immunit(?:ies|y)|Immune",
    "vulnerable": r"(?:Damage )?Vulnerabilit(?:ies|y)|Vulnerable", "senses": r"Senses?", "languages": r"Languages?",
    "gear": r"Gear", "challenge": r"Challenge(?: Rating)?|CR", "proficiency": r"Proficiency(?: Bonus)?",
}  # fmt: skip
_NAMED = "|".join(f"(?P<{label}>{words})" for label, words in _LABELS.items())
_LABEL = re.compile(rf"(?:{_NAMED})(?![a-z]) ?[:.]? ?", re.I)
_LABEL_WITHIN = re.compile(rf"(?<![\w(])(?<!Damage )(?<!Condition )(?:{_NAMED})(?![a-z]):? ?")
_KIND = re.compile(rf"(?:^|(?<=\w ))(?:{SIZE})(?: or \w+)?,? (?:swarm of \w+ )?(\w+)", re.I)
_TYPES = "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosit ooze plant undead"
_SITE_MARK = re.compile(
    r"(?:Legacy|Learn More|This doesn't reflect.*|[A-Z][A-Za-z]{0,4}[A-Z](?:'?\d\d)?(?: ?p\.? ?\d+)?|p\.? ?\d+|\d+"
    r"|Source:.*)$"
)
_HIT_POINTS = re.compile(
    r"^(?:Hit Points|HP|Health)\b(?! Die)"
    r"|(?i:(?:^|[\d)][,;]? )(?:Hit Points|HP|Health):? ?\d|^(?:Hit Points|HP):?$)"
)
_ARMOUR = re.compile(r"\b(?:AC|Armou?r Class)\b", re.I)
_REACH = 7  # lines between those that every block has


def opened(lines: list[Line]) -> Iterator[Line]:
    """Breaks what has run together: a block on one long line, or one's name on the last line of another."""
    breaks = re.compile(
        r" (?=(?:Armou?r Class|AC):? \d|(?:MOD SAVE |STR\b|Str \d)|"
        r"(?:Saving Throws|Skills|Senses|Gear|Damage [A-Z]|Condition Imm))"
        r"|(?<!Bonus)(?<!Legendary)(?<!Lair) (?=(?:Bonus |Legendary |Lair )?(?:Actions|Reactions|Traits) [A-Z]|ACTIONS)"
        r"|(?:(?<=Actions)|(?<=eactions)|(?<=Traits)|(?<=ACTIONS)) (?=[A-Z])"
        r"|(?<=[.)\d]) (?=(?:[A-Z][\w'-]+ (?:(?:of|the|and) ){0,2}){0,3}[A-Z][\w'-]+(?: \([^()]{1,40}\))?\. [A-Z])"
        r"|(?<=\d) (?=Resistances|Immunities)"
    )
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        glued = re.search(r"(?<=[a-z)]\.) ?([A-Z][\w' ,-]{1,50})$", line.text[-60:])
        if glued and is_title(glued[1]) and (kind := _kind_in(below.text)) and not kind.start() and "," in below.text:
            yield from (line._replace(text=line.text.removesuffix(glued[0])), Line(line.number, glued[1], gap=True))
            continue
        run_on = len(line.text) > 150 and re.search(
            r"(?:Class|AC):? \d.{0,80}(?:Hit Points|HP):? \d.*\bDEX\b", line.text, re.I
        )
        yield from (line._replace(text=text, lead="") for text in breaks.split(line.text)) if run_on else [line]


def _gives(label: Label, lines: list[Line], at: int) -> bool:
    """Whether the line begins with that label and a number, which may be on the next line."""
    found = _LABEL.match(lines[at].text)
    if not found or found.lastgroup != label:
        return False
    return (lines[at].text[found.end() :] or "".join(line.text for line in lines[at + 1 : at + 2]))[:1].isdigit()


def _is_telltale(lines: list[Line], at: int, earliest: int) -> bool:
    """An armour class with hit points near it. In half a block, hit points with a speed or scores below them."""
    near = range(max(earliest, at - _REACH), min(len(lines), at + _REACH))
    if _gives("ac", lines, at):
        of_an_object = re.match(r"AC \d+(?:,| and) \d+ hit\b", lines[at].text)  # in a wrapped sentence
        return not of_an_object and any(_HIT_POINTS.search(lines[each].text) for each in near)
    if not _gives("hp", lines, at):
        return False
    above, below = lines[max(0, at - _REACH) : at][::-1], lines[at + 1 : at + 3]
    own = [*takewhile(lambda line: not _kind_in(line.text), above), *lines[at : near.stop]]
    if any(_ARMOUR.search(line.text) for line in own):
        return False
    return lines[at].text[0].isupper() and any(re.match(r"Speed|STR|Actions$", line.text, re.I) for line in below)


def start_of(lines: list[Line], at: int, earliest: int) -> int | None:
    """Where the block begins, if the line `at` is its telltale one."""
    if not _is_telltale(lines, at, earliest):
        return None
    above = range(at - 1, max(earliest, at - _REACH) - 1, -1)
    kind = next((each for each in above if _kind_in(lines[each].text)), None)
    top = kind if kind is not None else at
    while kind is None and top > earliest and (_LABEL.match(lines[top - 1].text) or BESIDE.match(lines[top - 1].text)):
        top -= 1
    if kind is not None and (said := _kind_in(lines[kind].text)) and said.start():
        return kind  # its name is on that line
    names = [each for each in range(top - 1, max(earliest, top - _REACH) - 1, -1) if not _is_mark(lines[each])]
    if names and (lines[names[0]].heading or _may_be_a_name(lines[names[0]].text, next_to_it=names[0] == top - 1)):
        return names[0]
    if top > earliest and lines[top - 1].text.isalpha():  # a short name in capitals looks like a book's mark
        return top - 1
    return next((each for each in names if lines[each].heading), top)


def _is_mark(line: Line) -> bool:
    return not line.heading and bool(
        _SITE_MARK.match(line.text)
        or re.match(r"\d{1,3} .* .*|Not for resale", line.text)
        or re.match(r"(?:CR|Challenge) \d", line.text)
        or RATING.fullmatch(line.text)
    )


def _may_be_a_name(text: str, next_to_it: bool) -> bool:
    capitalised = is_title(text.rstrip(":")) and not text.endswith(".")
    return len(text) <= 80 and (capitalised or (next_to_it and not ends_a_sentence(text)))


def _kind_in(text: str) -> re.Match[str] | None:
    """A size that a type of creature, or an alignment, follows. "Giant" and "Large" may begin a name too."""
    found = [each for each in _KIND.finditer(text[:160]) if each[1].lower().startswith(tuple(_TYPES.split()))]
    if found and (not found[-1].start() or ("," in text and is_title(text[: found[-1].start()]))):
        return found[-1]
    return (
        _KIND.match(text)
        if re.search(r", (?:typically |any )?(?:lawful|neutral|chaotic|unaligned|any)", text, re.I)
        else None
    )


def read_block(lines: list[Line], note: Note) -> tuple[Printed, int]:
    """The block that these lines begin with, and how many of them are part of it."""
    first, kind = lines[0].text, _kind_in(lines[0].text)
    named = not _LABEL.match(first) or (not re.search(r"\d", first) and first.lower() not in ("armor class", "ac"))
    name = (first[: kind.start()] if kind and (kind.start() or "," in first) else first if named else "").strip(" :")
    rated = re.search(r" [-—(]? ?(?:CR|Challenge):? ([\d/]+)\)?(?: [A-Za-z]+)?$", name, re.I)
    block = Printed(titled(re.sub(r"^Name: | Legacy$", "", name[: rated.start()] if rated else name)))
    if not name:
        block.name = "Unnamed monster"
        note(msg("no name was found above its stat block"))
    rest = [lines[0]._replace(text=first[len(name) :].strip(" :"), heading=0), *lines[1:]]
    if rated:
        block.lines["challenge"] = rated[1]
    used = _read_head(rest, block, note)
    return block, read_body(lines, used, block, note)


def take_lore(block: Printed, passages: list[list[Line]], note: Note) -> None:
    """Keeps the text around a block. Books print a lair's actions there."""
    for lines in passages:
        lair = next((at for at, line in enumerate(lines) if section_of(line) == "lair_actions"), len(lines))
        end = lair + read_body(lines[lair:], 0, block, note) if lines[lair:] else lair
        block.lore.append(unwrapped([*lines[:lair], *lines[end:]]))
    if lost := re.search(
        r"[^.\n]{0,40}(?:[-+]\d\d? to hit\b(?! with)|Attack Roll:|\+\d\d?\b[^.\n]{0,20}\dd\d)", "\n".join(block.lore)
    ):
        note(msg("an attack has no title or is outside the block, so it is only text: {text}", text=lost[0].strip()))


class _Head:
    """The labelled lines and the table of scores, as they are read."""

    def __init__(self, armoured: bool) -> None:
        self.armoured = armoured  # half a block may have lost its armour class
        self.values: dict[Label, list[Line]] = {}
        self.table: list[str] = []
        self.label: Label | None = None  # of the value that the next line may go on with

    @property
    def begun(self) -> bool:
        return "hp" in self.values and ("ac" in self.values or not self.armoured)

    def take(self, line: Line) -> bool:
        """False for a line that is no label, no score and no more of a value."""
        if line.text.startswith("Type: ") and _kind_in(kind := line.text.removeprefix("Type: ")):
            line = line._replace(text=kind)
        text, found = line.text, self._label_of(line)
        if found:
            self._take_labels(line, found)
        elif self.label and self._goes_on(line, self.label):
            self.values[self.label].append(line)
        elif scores.is_of_scores(text) and (self.begun or not text.isdigit()):
            self.table.append(text)
            self.label = None
        elif "kind" not in self.values and not self.begun and _kind_in(text):
            self.values["kind"], self.label = [line], "kind"
        else:
            return False
        return True

    def _label_of(self, line: Line) -> re.Match[str] | None:
        found = _LABEL.match(line.text)
        if not found or found.lastgroup in self.values or re.match(r"saves?(?: mod|$)", line.text, re.I):
            return None
        title = title_of(line)  # a trait such as "Speed Burst."
        if title and "challenge" in self.values and line.text[len(title[0]) :].startswith("."):
            return None
        return None if title and len(title[0]) > found.end() and ". " in line.text[: len(title[0]) + 2] else found

    def _take_labels(self, line: Line, first: re.Match[str]) -> None:
        """A line may have several, as "AC 15 Initiative +2 (12)"."""
        found, text = [first], line.text
        for each in _LABEL_WITHIN.finditer(text, first.end()):
            in_brackets = text.count("(", 0, each.start()) > text.count(")", 0, each.start())
            if not in_brackets and each.lastgroup not in (*self.values, *(other.lastgroup for other in found)):
                found.append(each)
        for each, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=True):
            self.label = next(label for label in _LABELS if each[label])
            value = text[each.end() : end].removeprefix(each[0])  # as "Speed Speed 30 ft."
            self.values[self.label] = [line._replace(text=value, bullet=False)]

    def _goes_on(self, line: Line, label: Label) -> bool:
        last, text = self.values[label][-1].text, line.text
        if scores.is_of_scores(text) and re.search(scores.NAME, text, re.I):
            return label == "saves" and not re.search(r"(?<![-+\d])\d", text) and bool(re.search(r"\d", text))
        unfinished = (
            not last or last.endswith((",", ";", "-", " and", " or", " of")) or last.count("(") > last.count(")")
        )
        if re.match(r"[-+]?\d", text):  # the number of a sense, a speed or a skill
            unfinished |= (label not in ("kind", "languages", "gear") and last[-1:].isalpha()) or "f" in text[:8]
        return unfinished or text[0] == "(" or (not line.gap and text[0].islower())


def _read_head(lines: list[Line], block: Printed, note: Note) -> int:
    head, used = _Head(any(_ARMOUR.search(line.text) for line in lines[: 3 * _REACH])), 0
    for at, line in enumerate(lines):
        if head.begun and section_of(line):
            break
        if line.text and not head.take(line):
            beside = BESIDE.match(line.text)
            titled_entry = "challenge" in head.values and title_of(line)
            if head.begun and not beside and (titled_entry or not _more_labels(lines[at + 1 : at + 4], head.values)):
                break
            if head.label in (None, "kind") or beside or line.gap or PAGE_HEAD.match(line.text) or _is_mark(line):
                block.lore.append(line.text)
            elif head.label:
                head.values[head.label].append(line)
        used = at + 1
    for label, said in head.values.items():
        block.lines[label] = unwrapped(line._replace(gap=False) for line in said if line.text)
    block.scores, saves, modifiers = scores.scores_in(" ".join(head.table))
    if modifiers:
        note(msg("it gives modifiers and no scores, so each score is the lowest with that modifier"))
    if saves and "saves" not in block.lines:
        block.lines["saves"] = ", ".join(f"{name} {bonus:+}" for name, bonus in saves.items())
    return used


def _more_labels(lines: list[Line], values: dict[Label, list[Line]]) -> bool:
    """Whether the head goes on after a line that is none of its own, such as a page's running head."""
    for line in lines:
        if section_of(line):
            return False
        found = _LABEL.match(line.text)
        if (found and found.lastgroup not in values and ". " not in line.text[:30]) or re.match(
            rf"{scores.NAME}(?: \d| DEX|$)", line.text, re.I
        ):
            return True
    return False
