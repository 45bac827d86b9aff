"""The traits and actions of a stat block in lines of text, and where that block ends."""

import re

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.printed import Printed
from tablekeep.hub.packs.importers.records import Note, clipped
from tablekeep.hub.packs.importers.spellcasting import SPELL_ROW
from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, is_title, titled, unwrapped
from tablekeep.hub.packs.importers.wording import save_in

_SECTIONS = {
    "traits": "traits", "specialtraits": "traits", "features": "traits", "specialabilities": "traits",
    "specialfeatures": "traits", "abilities": "traits",
    "actions": "actions", "action": "actions", "attacks": "actions", "bonusactions": "bonus_actions",
    "bonusaction": "bonus_actions", "reactions": "reactions", "reaction": "reactions", "legendaryactions": "legendary",
    "mythicactions": "legendary", "villainactions": "legendary", "lairactions": "lair_actions",
}  # fmt: skip
_TITLE = re.compile(
    r"((?:(?:Variant|Optional): |\+\d )?(?:[^\W\d_]|\d+-)(?:[^.:!?()]|\([^()]{0,80}\)){0,70}?)"
    r"(?:([.:!?])(?: |$)| [-—] )"
)
_ATTACK = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,26}Attack|[-+]\d\d? to hit|\w+ Saving Throw:", re.I)
# What a wrapped line of an entry may begin with.
_NO_TITLE = re.compile(
    r"(?:Hit|Miss|Hit or Miss|(?:\w+ )?Failures?\b.*|Success|Trigger|Response|(?:(?:\w+ )?Saving )?Throw|Roll"
    r"|(?:Melee|Ranged) .*Attack.*|(?:Weapon |Spell )?Attack(?: Roll)?|.*\(spell save.*"
    r"|Legendary Action Uses|(?:Hit )?Points?|DC.*|Rest|Long Rest|Action|Speed|GM|DM)$",
    re.I,
)
PAGE_HEAD = re.compile(
    r"\d{1,3}$|(?:page )?\d{1,3} \D{3,60}(?:\d\.[\d.]+)?$|\D{3,60}(?:\d\.[\d.]+ )?\d{1,3}$|Not for resale", re.I
)
BESIDE = re.compile(r"(?:Habitats?|Treasure|Source|Environments?|Monster Tags|Tags|Alignment|Size|Type)\b ?:", re.I)
_LEADS_ON = re.compile(r"(?:[-,]|\b(?:[A-Z\d]\w*|\w{1,4}|using|casts|takes|makes|regains|gains|either|their))$")
_ROW = re.compile(rf"{SPELL_ROW.pattern}|\d\d?[.:)] [A-Z]", re.I)


def section_of(line: Line) -> str | None:
    if line.text[:1].islower() and not (line.heading or line.gap):  # the last word of a wrapped line
        return None
    return _SECTIONS.get(re.sub(r"\(.*|[\s:]", "", line.text[:60].lower()))


def title_of(line: Line) -> tuple[str, str] | None:
    """An entry's title, and the rest of its first line."""
    found = _TITLE.match(line.text)
    if SPELL_ROW.match(line.text):
        return None
    if line.lead and line.text.startswith(line.lead) and not (found and len(found[1]) < len(line.lead.rstrip(".: "))):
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
    if title in ("Attack", "Throw") and line.text.startswith(f"{title}. "):
        return title, rest
    return (titled(title), rest) if sure and title and not title[0].islower() and not _NO_TITLE.match(title) else None


def read_body(lines: list[Line], start: int, block: Printed, note: Note) -> int:
    """Adds the entries from the line `start` on. Returns where the block ends."""
    entries: list[tuple[str, str, list[Line]]] = []  # the section, title and lines of each. Without a title, a preamble
    section, seen, end = "traits", {"traits"}, len(lines)
    for at in range(start, len(lines)):
        line, last = lines[at], entries[-1][2][-1].text if entries and entries[-1][2] else "."
        title = title_of(line)
        fresh = bool(title) and _begins_a_paragraph(line, entries[-1][2] if entries else [])
        if lines[0].frame and line.frame != lines[0].frame and not _goes_on(lines[at:], seen, marked=True):
            end = at
            break
        if named := section_of(line):
            section = named
            seen.add(section)
            entries.append((section, "", []))
        elif BESIDE.match(line.text) or (line.heading and not _is_an_entry(lines, at) and _goes_on(lines[at:], seen)):
            entries.append((section, "", [line]))
        elif line.heading and not _is_an_entry(lines, at):
            end = at
            break
        elif line.heading or (section == "lair_actions" and line.bullet and not title):
            words = (
                line.text.rstrip(".") if line.heading else f"Lair action {sum(each[0] == section for each in entries)}"
            )
            entries.append((section, words, [] if line.heading else [line]))
        elif (
            title
            and (fresh or (_ATTACK.match(title[1]) and "Saving" not in title[1][:20]))
            and not _is_an_option(line, title, entries)
        ):
            entries.append((section, title[0], [line._replace(text=title[1])] * bool(title[1])))
        elif _stands_alone(line, last, lines[at + 1 : at + 2]):
            if (
                ends_a_sentence(last)
                and not lines[at - 1].text.isdigit()
                and not PAGE_HEAD.match(line.text)
                and not _goes_on(lines[at:], seen)
            ):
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


def _begins_a_paragraph(line: Line, above: list[Line]) -> bool:
    """For a line that looks like a title. A list of spells has no full stop, and authors forget some."""
    last = above[-1].text if above else "."
    if ends_a_sentence(last) or line.gap or line.lead or len(last) < len(line.text) / 2:
        return True
    two_words = re.match(r"[A-Z][\w'-]+ [\w' -]*[A-Z][\w'-]+(?: \([^()]*\))?\. ", line.text)
    return bool(SPELL_ROW.search(unwrapped(above[-6:])) or (two_words and not _LEADS_ON.search(last)))


def _is_an_entry(lines: list[Line], at: int) -> bool:
    """Whether a heading is an entry's title: one below a section's own heading, or with an attack under it."""
    above = next((line for line in reversed(lines[max(0, at - 200) : at]) if section_of(line)), None)
    attack = any(_ATTACK.match(line.text) for line in lines[at + 1 : at + 2])
    return attack or bool(above and 0 < above.heading < lines[at].heading > lines[0].heading)


def _is_an_option(line: Line, title: tuple[str, str], entries: list[tuple[str, str, list[Line]]]) -> bool:
    """Whether it is one of the choices of the entry above, as each of a dragon's breaths is."""
    if (
        not entries
        or not entries[-1][1]
        or not entries[-1][2]
        or (_ATTACK.match(title[1]) and "Saving" not in title[1][:30])
    ):
        return False
    _, above, said = entries[-1]
    offers = re.search(r"(?:these|the following)[\w ]{0,30}[.:]|\bbelow\b[^.]{0,80}:", unwrapped(said[:6]))
    akin = title[0].split()[-1].rstrip("s") in above or line.text.startswith(f"{title[0]}:")
    return (line.bullet and not said[0].bullet) or bool(
        offers and "(" not in title[0] and akin and not save_in(said[0].text)
    )


def _stands_alone(line: Line, last: str, following: list[Line]) -> bool:
    """Whether it is a heading or a page's number, and no part of a paragraph."""
    text = line.text
    if text.isdigit():
        return not re.search(r"(?:DC|takes?|Hit:|within|reach|plus)$", last)
    if text.isupper() and len(text.split()) > 2 and is_title(text) and not ends_a_sentence(text):
        return True
    if len(text) > 70 or line.bullet or _ROW.match(text) or ends_a_sentence(text) or last.endswith((",", ":")):
        return text.startswith("Not for resale")
    if not ends_a_sentence(last):
        beside_a_number = any(each.text.isdigit() for each in following)
        return (
            is_title(text)
            and not re.search(r"[(),:]", text)
            and (
                text.isupper()
                or beside_a_number
                or (bool(PAGE_HEAD.match(text)) and len(text.split()) > 2 and "DC" not in text)
            )
        )
    return (
        is_title(text)
        and not re.search(r"[(:]", text)
        and not any(each.text[0].islower() for each in following if not PAGE_HEAD.match(text))
    )


def _goes_on(lines: list[Line], seen: set[str], marked: bool = False) -> bool:
    """Whether more of the block follows an interruption: a section that it has not had, or an attack."""
    for line in lines[: 1 if marked else 40]:
        title = title_of(line)
        if section_of(line) not in (None, *seen) or (title and _ATTACK.match(title[1])):
            return True
    return False
