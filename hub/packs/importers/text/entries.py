"""The traits and actions of a stat block in lines of text, and where that block ends."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.printed import VILLAIN_ACTION, Printed
from tablekeep.hub.packs.importers.records import Note
from tablekeep.hub.packs.importers.spellcasting import SPELL_ROW
from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, is_title, titled, unwrapped
from tablekeep.hub.packs.importers.wording import save_in

_SECTIONS = {
    "traits": "traits", "specialtraits": "traits", "features": "traits", "specialabilities": "traits",
    "specialfeatures": "traits", "abilities": "traits",
    "actions": "actions", "action": "actions", "attacks": "actions", "bonusactions": "bonus_actions",
    "bonusaction": "bonus_actions", "reactions": "reactions", "reaction": "reactions", "legendaryactions": "legendary",
    "mythicactions": "mythic", "villainactions": "legendary", "lairactions": "lair_actions",
}  # fmt: skip
_TITLE = re.compile(
    r"((?:(?:Variant|Optional|Action \d): |\+\d )?(?:[^\W\d_]|\d+-)(?:[^.:!?()]|\([^()]{0,80}\)){0,70}?)"
    r"(?:([.:]|[!?]+)\.?(?: |$)| [-—] )"
)
# "Keen nose. It has", which a short sentence such as "It dies. Its" is not
_IN_SENTENCE_CASE = re.compile(
    r"(?!(?:It|Its|The|They|This|That|These|He|She|An?|If|On|No|See|Roll|Half|Each|DC)\b)"
    r"[A-Z][a-z]+(?: (?!sav|damage|check|condition)[a-z]+){1,2}(?: \([^()]{1,40}\))?\. [A-Z\d]"
)
_ATTACK = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,26}Attack|[-+]\d\d? to hit|\w+ Saving Throw:", re.I)
# What a wrapped line of an entry may begin with.
_NO_TITLE = re.compile(
    r"(?:Hit|Miss|Hit or Miss|(?:\w+ )?Failures?\b.*|Success|Trigger|Response|(?:(?:\w+ )?Saving )?Throw|Roll"
    r"|(?:Melee|Ranged) .*Attack.*|(?:Weapon |Spell )?Attack(?: Roll)?|.*\(spell save.*"
    r"|On an? .*|Legendary Action Uses|(?:Hit )?Points?|DC.*|Rest|Long Rest|Action|Speed|GM|DM)$",
    re.I,
)
PAGE_HEAD = re.compile(
    r"\d{1,3}$|(?:page )?\d{1,3} \D{3,60}(?:\d\.[\d.]+)?$|\D{3,60}(?:\d\.[\d.]+ )?\d{1,3}$|Not for resale", re.I
)
BESIDE = re.compile(r"(?:Habitats?|Treasure|Source|Environments?|Monster Tags|Tags|Alignment|Size|Type)\b ?:", re.I)
# Some books print these beside the name, and a copy has them anywhere.
RATING = re.compile(r"(?:CR|Challenge) ([\d/]+)(?: [A-Z][A-Za-z]+)?|[\d,]+ XP", re.I)
_OF_A_LAIR = re.compile(r"(?:[A-Z][\w-]* ){0,4}[A-Z][\w-]*'[sS]? (?:Lair|LAIR)")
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
        sure = bool(_ATTACK.match(rest)) or (is_title(title) and (found[2] != ":" or not line.bullet))
        sure = sure and len(re.sub(r"\(.*", "", title).split()) <= (6 if is_title(title) else 3)
        sure = sure or bool(VILLAIN_ACTION.match(title) or _IN_SENTENCE_CASE.match(line.text))
    else:
        return None
    if title in ("Attack", "Throw") and line.text.startswith(f"{title}. "):
        return title, rest
    return (titled(title), rest) if sure and title and not title[0].islower() and not _NO_TITLE.match(title) else None


@dataclass
class _Entry:
    section: str
    title: str = ""  # without one it is no entry, but such text as the preamble of a section
    lines: list[Line] = field(default_factory=list)
    numbered: bool = False


def read_body(lines: list[Line], start: int, block: Printed, note: Note) -> int:
    """Adds the entries from the line `start` on. Returns where the block ends."""
    body = _Body(lines, note)
    end = next((at for at in range(start, len(lines)) if not body.take(at)), len(lines))
    for entry in body.entries:
        text = unwrapped(entry.lines, _ROW)
        if not entry.title:
            block.lore.append(text)
            continue
        acts = _ATTACK.match(text) or text.startswith("DC") or entry.title == "Multiattack"
        block.add("actions" if acts and body.seen == {"traits"} else entry.section, entry.title, text)
    if body.rating:
        block.lines.setdefault("challenge", body.rating)
    return end


class _Body:
    """The entries of a block, as its lines are read."""

    def __init__(self, lines: list[Line], note: Note) -> None:
        self.lines, self.note = lines, note
        self.entries = [_Entry("traits")]
        self.seen = {"traits"}
        self.frame = lines[0].frame
        self.rating = ""
        # Some sites give every title a line of its own.
        self.bare_titles = any(_is_bare_title(line) and _ATTACK.match(below.text) for line, below in pairwise(lines))

    def take(self, at: int) -> bool:
        """False if the block ends above that line."""
        line, section = self.lines[at], self.entries[-1].section
        if self.frame and line.frame != self.frame:
            if not self._goes_on(at, within=1):
                return False
            self.frame = line.frame
        if named := section_of(line):
            self.seen.add(named)
            says_more = "(" in line.text  # as "Legendary Actions (2/round)"
            self.entries.append(_Entry(named, "", [line._replace(text=f"{line.text}.")] * says_more))
        elif BESIDE.match(line.text) or (_OF_A_LAIR.fullmatch(line.text) and self._goes_on(at)):
            self.entries.append(_Entry(section, "", [line]))
        elif line.heading and not _is_an_entry(self.lines, at):
            if not self._goes_on(at):
                return False
            self.entries.append(_Entry(section, "", [line]))
        elif line.heading or self._is_a_title_alone(at):
            self.entries.append(_Entry(section, line.text.rstrip(".:")))
        elif (rating := RATING.fullmatch(line.text)) and ends_a_sentence(self._last):
            self.rating = rating[1] or self.rating
        else:
            return self._take_text(at)
        return True

    @property
    def _last(self) -> str:
        return self.entries[-1].lines[-1].text if self.entries[-1].lines else "."

    def _take_text(self, at: int) -> bool:
        line, entry = self.lines[at], self.entries[-1]
        # Below an entry that has no number, a numbered list is its options.
        number = re.match(r"\d\d?[.)] ", line.text) if entry.numbered or not (entry.title or entry.lines) else None
        title = title_of(line._replace(text=line.text[number.end() :]) if number else line)
        fresh = bool(title) and _begins_a_paragraph(line, entry.lines)
        if entry.section == "lair_actions" and line.bullet and not title:
            count = sum(each.section == entry.section for each in self.entries)
            self.entries.append(_Entry(entry.section, f"Lair action {count}", [line]))
        elif title and (fresh or _is_an_attack(title[1])) and (number or not _is_an_option(line, title, entry)):
            first = [line._replace(text=title[1])] * bool(title[1])
            self.entries.append(_Entry(entry.section, title[0], first, numbered=bool(number)))
        elif _stands_alone(line, self._last, self.lines[at + 1 : at + 2]):
            of_the_page = self.lines[at - 1].text.isdigit() or PAGE_HEAD.match(line.text)
            if ends_a_sentence(self._last) and not of_the_page and not self._goes_on(at):
                return False
            text = clipped(line.text, 60)
            self.note(msg("line {line} was taken for a page's heading or number: {text}", line=line.number, text=text))
        else:
            entry.lines.append(line._replace(gap=line.gap or fresh))
        return True

    def _is_a_title_alone(self, at: int) -> bool:
        line, below = self.lines[at], "".join(each.text for each in self.lines[at + 1 : at + 2])
        if not (self.bare_titles and _is_bare_title(line)) or PAGE_HEAD.match(line.text):
            return False
        return _is_an_attack(below) or (ends_a_sentence(self._last) and below[:1].isupper() and line.text[-1] != ".")

    def _goes_on(self, at: int, within: int = 40) -> bool:
        """Whether more of the block follows an interruption: a section that it has not had, or an attack."""
        return any(
            section_of(line) not in (None, *self.seen) or ((title := title_of(line)) and _ATTACK.match(title[1]))
            for line in self.lines[at : at + within]
        )


def _is_an_attack(text: str) -> bool:
    return bool(_ATTACK.match(text)) and "Saving" not in text[:30]


def _is_bare_title(line: Line) -> bool:
    text = line.text.rstrip(".:")
    plain = not re.search(r"[.:,]", re.sub(r"\(.*\)", "", text)) and not _NO_TITLE.match(text)
    return len(text) < 60 and plain and is_title(text) and not (line.heading or section_of(line))


def _begins_a_paragraph(line: Line, above: list[Line]) -> bool:
    """For a line that looks like a title. A list of spells has no full stop, and authors forget some."""
    last = above[-1].text if above else "."
    if ends_a_sentence(last) or line.gap or line.lead:
        return True
    if _IN_SENTENCE_CASE.match(line.text):
        return False
    if len(last) < len(line.text) / 2:
        return True
    two_words = re.match(r"[A-Z][\w'-]+ [\w' -]*[A-Z][\w'-]+(?: \([^()]*\))?\. ", line.text)
    return bool(SPELL_ROW.search(unwrapped(above[-6:])) or (two_words and not _LEADS_ON.search(last)))


def _is_an_entry(lines: list[Line], at: int) -> bool:
    """Whether a heading is an entry's title: one below a section's own heading, or with an attack under it."""
    above = next((line for line in reversed(lines[max(0, at - 200) : at]) if section_of(line)), None)
    attack = any(_ATTACK.match(line.text) for line in lines[at + 1 : at + 2])
    return attack or bool(above and 0 < above.heading < lines[at].heading > lines[0].heading)


def _is_an_option(line: Line, title: tuple[str, str], entry: _Entry) -> bool:
    """Whether it is one of the choices of the entry above, as each of a dragon's breaths is."""
    above, said = entry.title, entry.lines
    if not above or not said or _is_an_attack(title[1]):
        return False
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
