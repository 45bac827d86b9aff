"""A fifth-edition stat block in lines of text: its name, its labelled lines, and then its traits and actions."""

import re
from collections.abc import Iterator

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.printed import SIZE, Label, Printed
from tablekeep.hub.packs.importers.records import Note, clipped
from tablekeep.hub.packs.importers.spellcasting import SPELL_ROW
from tablekeep.hub.packs.importers.text import scores
from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, is_title, titled, unwrapped
from tablekeep.hub.packs.importers.wording import save_in

_LABELS: dict[Label, str] = {
    "ac": r"Armou?r Class|AC", "hp": r"Hit Points|HP|Health", "speed": r"Speed", "initiative": r"Initiative|Init\b\.?",
    "saves": r"Saving Throws?|Saves", "skills": r"Skills?", "condition_immunities": r"Condition Immunit(?:ies|y)",
    "resist": r"(?:Damage )?Resistances?|Resistant", "immune": r"(?:Damage )?Immunit(?:ies|y)|Immune",
    "vulnerable": r"(?:Damage )?Vulnerabilit(?:ies|y)|Vulnerable", "senses": r"Senses?", "languages": r"Languages?",
    "gear": r"Gear", "challenge": r"Challenge(?: Rating)?|CR", "proficiency": r"Proficiency(?: Bonus)?",
}  # fmt: skip
_NAMED = "|".join(f"(?P<{label}>{words})" for label, words in _LABELS.items())
_LABEL = re.compile(rf"(?:{_NAMED})(?![a-z]) ?[:.]? ?", re.I)
_LABEL_WITHIN = re.compile(rf"(?<![\w(])(?<!Damage )(?<!Condition )(?:{_NAMED})(?![a-z]):? ?")
_BESIDE = re.compile(r"(?:Habitats?|Treasure|Source|Environments?|Monster Tags|Tags|Alignment|Size|Type)\b ?:", re.I)
_KIND = re.compile(rf"(?:^|(?<=\w ))(?:{SIZE})(?: or \w+)?,? (?:swarm of \w+ )?(\w+)", re.I)
_TYPES = "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosit ooze plant undead"
_SECTIONS = {
    "traits": "traits", "specialtraits": "traits", "features": "traits", "specialabilities": "traits",
    "actions": "actions", "action": "actions", "attacks": "actions", "bonusactions": "bonus_actions",
    "bonusaction": "bonus_actions", "reactions": "reactions", "reaction": "reactions", "legendaryactions": "legendary",
    "mythicactions": "legendary", "villainactions": "legendary", "lairactions": "lair_actions",
}  # fmt: skip
_TITLE = re.compile(r"((?:[^\W\d_]|\d+-)(?:[^.:!?()]|\([^()]{0,80}\)){0,70}?)(?:([.:!?])(?: |$)| [-—] )")
_ATTACK = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,26}Attack|[-+]\d\d? to hit|\w+ Saving Throw:", re.I)
_NO_TITLE = re.compile(
    r"(?:Hit|Miss|Hit or Miss|(?:\w+ )?Failures?\b.*|Success|Trigger|Response|\w+ Saving Throw|(?:Melee|Ranged) .*Attack.*"
    r"|Legendary Action Uses|(?:Hit )?Points?|DC.*|Rest|Long Rest|Action|Speed|GM|DM)$",
    re.I,
)
_PAGE_HEAD = re.compile(
    r"\d{1,3}$|(?:page )?\d{1,3} \D{3,60}(?:\d\.[\d.]+)?$|\D{3,60}(?:\d\.[\d.]+ )?\d{1,3}$|Not for resale", re.I
)
_SITE_MARK = re.compile(
    r"(?:Legacy|Learn More|This doesn't reflect.*|[A-Z][A-Za-z]{0,4}[A-Z](?:'?\d\d)?(?: ?p\.? ?\d+)?|p\.? ?\d+|\d+|Source:.*)$"
)
_ROW = re.compile(rf"{SPELL_ROW.pattern}|\d\d?[.:)] [A-Z]", re.I)
_REACH = 7  # lines between those that every block has


def opened(lines: list[Line]) -> Iterator[Line]:
    """A block that was pasted as one long line, broken again where its parts begin."""
    breaks = re.compile(
        r" (?=(?:Armou?r Class|AC):? \d|(?:MOD SAVE |STR\b|Str \d)|(?:Saving Throws|Skills|Senses|Gear|Damage [A-Z]|Condition Imm))"
        r"|(?<!Bonus)(?<!Legendary)(?<!Lair) (?=(?:Bonus |Legendary |Lair )?(?:Actions|Reactions|Traits) [A-Z]|ACTIONS)"
        r"|(?:(?<=Actions)|(?<=eactions)|(?<=Traits)|(?<=ACTIONS)) (?=[A-Z])"
        r"|(?<=[.)\d]) (?=(?:[A-Z][\w'-]+ ){0,3}[A-Z][\w'-]+(?: \([^()]{1,40}\))?\. [A-Z])|(?<=\d) (?=Resistances|Immunities)"
    )
    for line in lines:
        run_on = len(line.text) > 150 and re.search(
            r"(?:Class|AC):? \d.{0,80}(?:Hit Points|HP):? \d.*\bDEX\b", line.text, re.I
        )
        yield from (line._replace(text=text, lead="") for text in breaks.split(line.text)) if run_on else [line]


def start_of(lines: list[Line], at: int, earliest: int) -> int | None:
    """Where the block begins, if the line `at` gives a stat block's armour class."""
    found = _LABEL.match(lines[at].text)
    if not found or found.lastgroup != "ac":
        return None
    value = lines[at].text[found.end() :] or "".join(line.text for line in lines[at + 1 : at + 2])
    near = lines[max(earliest, at - _REACH) : at + _REACH]
    has_hp = any(re.search(r"(?:^|\d\)?[,;]? )(?:Hit Points|HP|Health)\b(?! Die)", line.text, re.I) for line in near)
    if not (value[:1].isdigit() and has_hp):
        return None
    above = range(at - 1, max(earliest, at - _REACH) - 1, -1)
    kind = next((each for each in above if _kind_in(lines[each].text)), None)
    top = kind if kind is not None else at
    while kind is None and top > earliest and (_LABEL.match(lines[top - 1].text) or _BESIDE.match(lines[top - 1].text)):
        top -= 1
    if kind is not None and (said := _kind_in(lines[kind].text)) and said.start():
        return kind  # its name is on that line
    names = [each for each in range(top - 1, max(earliest, top - _REACH) - 1, -1) if not _is_mark(lines[each])]
    if names and (lines[names[0]].heading or _may_be_a_name(lines[names[0]].text)):
        return names[0]
    if top > earliest and lines[top - 1].text.isalpha():  # a short name in capitals looks like a book's mark
        return top - 1
    return next((each for each in names if lines[each].heading), top)


def _is_mark(line: Line) -> bool:
    return not line.heading and bool(_SITE_MARK.match(line.text) or re.match(r"(?:CR|Challenge) \d", line.text))


def _may_be_a_name(text: str) -> bool:
    return len(text) <= 80 and (is_title(text.rstrip(":")) and not text.endswith(".") or not ends_a_sentence(text))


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


def _section(line: Line) -> str | None:
    return _SECTIONS.get(re.sub(r"\(.*|[\s:]", "", line.text[:60].lower()))


def _title(line: Line) -> tuple[str, str] | None:
    """An entry's title, and the rest of its first line."""
    found = _TITLE.match(line.text)
    if SPELL_ROW.match(line.text):
        return None
    if line.lead and line.text.startswith(line.lead) and not (found and len(found[1]) < len(line.lead)):
        title, rest = line.lead.rstrip(".: "), line.text[len(line.lead) :].lstrip(".:-— ")
        if more := re.match(r"(\([^()]{1,80}\))[.:] ?", rest):
            title, rest = f"{title} {more[1]}", rest[more.end() :]
        sure = not rest[:1].islower() or line.lead[-1] in ".:"
    elif found:
        title, rest = found[1].strip(), line.text[found.end() :]
        sure = bool(_ATTACK.match(rest)) or (is_title(title) and (found[2] == "." or not line.bullet))
        sure = sure and len(re.sub(r"\(.*", "", title).split()) <= (6 if is_title(title) else 3)
    else:
        return None
    return (titled(title), rest) if sure and title and not _NO_TITLE.match(title) else None


def read_block(lines: list[Line], note: Note) -> tuple[Printed, int]:
    """The block that these lines begin with, and how many of them are part of it."""
    first, kind = lines[0].text, _kind_in(lines[0].text)
    named = not _LABEL.match(first) or not re.search(r"\d", first) and first.lower() not in ("armor class", "ac")
    name = (first[: kind.start()] if kind and (kind.start() or "," in first) else first if named else "").strip(" :")
    block = Printed(titled(re.sub(r" (?:Legacy|\(?(?:CR|Challenge) [\d/]+\)?)$", "", name)))
    if not name:
        block.name = "Unnamed monster"
        note(msg("no name was found above its stat block"))
    rest = [lines[0]._replace(text=first[len(name) :].strip(" :"), heading=0), *lines[1:]]
    if said := re.search(r"\b(?:CR|Challenge) ([\d/]+)\)?$", name):
        block.lines["challenge"] = said[1]
    used = _read_head(rest, block, note)
    return block, _read_body(lines, used, block, note)


def _read_head(lines: list[Line], block: Printed, note: Note) -> int:
    values: dict[Label, list[Line]] = {}
    table, label, used = list[str](), None, 0
    for at, line in enumerate(lines):
        text, begun = line.text, "ac" in values and "hp" in values
        found = _LABEL.match(text)
        if found and (
            found.lastgroup in values
            or (_title(line) and is_title(text[found.end() :].partition(".")[0]) and ". " in text)
        ):
            found = None  # a trait such as "Speed Burst."
        awaited = label is not None and not any(each.text for each in values[label])
        if not text:
            continue
        if begun and _section(line):
            break
        if (
            scores.is_of_scores(text)
            and not (awaited and not re.search(scores.NAME, text, re.I))
            and not (found and found.end() == len(text))
            and (begun or not text.isdigit())
        ):
            if (
                label in ("saves", "skills")
                and not table
                and re.search(r"[-+]\d", text)
                and not re.search(r"(?<![-+\d])\d", text)
            ):
                values[label].append(line)
            elif label and text[0] == "(" and not table[-1:]:
                values[label].append(line)
            elif label in ("senses", "skills") and len(text) < 4 and not re.search(r"[\d.]$", values[label][-1].text):
                values[label].append(line)
            else:
                table.append(text)
                label = None
        elif found:
            label = _read_labels(line, found, values)
        elif "kind" not in values and not begun and _kind_in(text):
            values[label := "kind"] = [line]
        elif label and (awaited or _runs_on(values[label][-1].text, line, label)):
            values[label].append(line)
        elif not begun or _BESIDE.match(text) or _more_labels(lines[at + 1 : at + 4], values):
            if label and not (
                line.gap or _BESIDE.match(text) or _PAGE_HEAD.match(text) or _is_mark(line) or label == "kind"
            ):
                values[label].append(line)
            else:
                block.lore.append(text)
        else:
            break
        used = at + 1
    block.lines |= {
        label: unwrapped(line._replace(gap=False) for line in said if line.text) for label, said in values.items()
    }
    block.scores, saves, modifiers = scores.scores_in(" ".join(table))
    if modifiers:
        note(msg("it gives modifiers and no scores, so each score is the lowest with that modifier"))
    if saves and "saves" not in block.lines:
        block.lines["saves"] = ", ".join(f"{name} {bonus:+}" for name, bonus in saves.items())
    return used


def _read_labels(line: Line, first: re.Match[str], values: dict[Label, list[Line]]) -> Label:
    """A line may have several, as "AC 15 Initiative +2 (12)". Returns the last."""
    found = [first]
    for each in _LABEL_WITHIN.finditer(line.text, first.end()):
        in_brackets = line.text.count("(", 0, each.start()) > line.text.count(")", 0, each.start())
        if not in_brackets and each.lastgroup not in (*values, *(other.lastgroup for other in found)):
            found.append(each)
    for each, end in zip(found, [*(each.start() for each in found[1:]), len(line.text)], strict=True):
        label = next(label for label in _LABELS if each[label])
        values[label] = [
            line._replace(
                text=_LABEL.sub("", line.text[each.end() : end], 1)
                if re.match(each[0], line.text[each.end() :])
                else line.text[each.end() : end],
                bullet=False,
            )
        ]
    return label


def _runs_on(last: str, line: Line, label: Label) -> bool:
    unfinished = last.endswith((",", ";", "-", " and", " or")) or last.count("(") > last.count(")")
    return unfinished or (not line.gap and (line.text[0].islower() or line.text[0] == "("))


def _more_labels(lines: list[Line], values: dict[Label, list[Line]]) -> bool:
    """Whether the head goes on after a line that is none of its own, such as a page's running head."""
    for line in lines:
        if _section(line):
            return False
        found = _LABEL.match(line.text)
        if (found and found.lastgroup not in values and ". " not in line.text[:30]) or re.match(
            rf"{scores.NAME}(?: \d| DEX|$)", line.text, re.I
        ):
            return True
    return False


def _read_body(lines: list[Line], start: int, block: Printed, note: Note) -> int:
    entries: list[tuple[str, str, list[Line]]] = []  # the section, title and lines of each. Without a title, a preamble
    section, seen, end = "traits", {"traits"}, len(lines)
    for at in range(start, len(lines)):
        line, last = lines[at], entries[-1][2][-1].text if entries and entries[-1][2] else "."
        title = _title(line)
        fresh = ends_a_sentence(last) or line.gap or bool(line.lead) or "pellcasting" in entries[-1][1]
        if lines[0].frame and line.frame != lines[0].frame and not _goes_on(lines[at:], seen, marked=True):
            end = at
            break
        if named := _section(line):
            section = named
            seen.add(section)
            entries.append((section, "", []))
        elif line.heading and not (
            lines[0].heading < line.heading and _ATTACK.match("".join(each.text for each in lines[at + 1 : at + 2]))
        ):
            end = at
            break
        elif line.heading or (section == "lair_actions" and line.bullet and not title):
            words = (
                line.text.rstrip(".") if line.heading else f"Lair action {sum(each[0] == section for each in entries)}"
            )
            entries.append((section, words, [] if line.heading else [line]))
        elif title and (fresh or _ATTACK.match(title[1])) and not _is_an_option(line, title, entries):
            entries.append((section, title[0], [line._replace(text=title[1])] * bool(title[1])))
        elif _stands_alone(line, last, lines[at + 1 : at + 2]):
            if ends_a_sentence(last) and not _PAGE_HEAD.match(line.text) and not _goes_on(lines[at:], seen):
                end = at
                break
            note(
                msg(
                    "line {line} was taken for a page's heading or number: {text}",
                    line=line.number,
                    text=clipped(line.text, 60),
                )
            )
        elif entries:
            entries[-1][2].append(line._replace(gap=line.gap or bool(title and fresh)))
        else:
            entries.append((section, "", [line]))
    for section, words, said in entries:
        text = unwrapped(said, _ROW)
        if not words:
            block.lore.append(text)
        else:  # with no heading above them, attacks are still actions
            attack = section == "traits" and len(seen) == 1 and (_ATTACK.match(text) or words == "Multiattack")
            block.add("actions" if attack else section, words, text)
    return end


def _is_an_option(line: Line, title: tuple[str, str], entries: list[tuple[str, str, list[Line]]]) -> bool:
    """Whether it is one of the choices of the entry above, as each of a dragon's breaths is."""
    if (
        not entries
        or not entries[-1][1]
        or not entries[-1][2]
        or _ATTACK.match(title[1])
        and "Saving" not in title[1][:30]
    ):
        return False
    _, above, said = entries[-1]
    offers = re.search(
        r"(?:one of the following|these|the following)[\w ]{0,30}[.:]", " ".join(line.text for line in said[:3])
    )
    akin = title[0].split()[-1].rstrip("s") in above
    return (line.bullet and not said[0].bullet) or bool(
        offers and "(" not in title[0] and akin and not save_in(said[0].text)
    )


def _stands_alone(line: Line, last: str, following: list[Line]) -> bool:
    """Whether it is a heading or a page's number, and no part of a paragraph."""
    text = line.text
    if len(text) > 70 or line.bullet or _ROW.match(text) or ends_a_sentence(text) or last.endswith((",", ":")):
        return text.startswith("Not for resale")
    if text.isdigit():
        return not re.search(r"(?:DC|takes?|Hit:|within|reach|plus)$", last)
    if not ends_a_sentence(last):
        beside_a_number = any(each.text.isdigit() for each in following)
        return (
            is_title(text)
            and not re.search(r"[(),:]", text)
            and (
                text.isupper()
                or beside_a_number
                or bool(_PAGE_HEAD.match(text))
                and len(text.split()) > 2
                and "DC" not in text
            )
        )
    return (
        is_title(text)
        and not re.search(r"[(:]", text)
        and not any(each.text[0].islower() for each in following if not _PAGE_HEAD.match(text))
    )


def _goes_on(lines: list[Line], seen: set[str], marked: bool = False) -> bool:
    """Whether more of the block follows an interruption: a section that it has not had, or an attack."""
    for line in lines[: 1 if marked else 40]:
        title = _title(line)
        if _section(line) not in (None, *seen) or (title and _ATTACK.match(title[1])):
            return True
    return False
