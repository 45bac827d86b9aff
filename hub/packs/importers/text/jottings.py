"""A monster as a GM jots it down, laid out as the lines of a stat block."""

import re
from collections.abc import Iterator

from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, titled
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES, DICE

_FIGURE = re.compile(
    r"[\s,;/]*(?:(?P<label>AC|HP|Armou?r Class|Hit Points|Speed|CR|Init(?:iative)?|XP) ?[:=]? ?"
    r"(?P<value>[-+]?\d[\d/]{0,8}(?: ?f(?:ee)?t\.?)?(?: ?\([^()]{1,40}\))?)"
    r"|(?P<first>\d{1,4}) ?(?P<after>AC|HP)\b)(?!\w)",
    re.I,
)
_NAME = re.compile(
    r"((?:\w[\w'-]{0,24},? ){0,4}?\w[\w'-]{0,24}?) ?[-—:,(]? ?(?=\b(?:AC|HP|CR) ?[:=]? ?\d|\b\d+ ?(?:AC|HP)\b)", re.I
)
_PROSE = re.compile(r"\b(?:has|have|is|are|be|with|can|each|an|its?|destroyed)\b", re.I)
_TITLE = r"[A-Za-z][A-Za-z'-]{0,24}(?: [A-Za-z'-]{1,24}){0,2}(?: \([^()]{1,30}\))?"
_BONUS = rf"\+\d\d?(?: to hit)?(?=,? (?:(?:reach |range )?[\d/]+ ?ft\.?,? )?\(?{DICE})"
_ATTACK = re.compile(rf"(?P<title>{_TITLE})(?:[:.,]| [-—])? (?P<rest>{_BONUS})", re.I)
_SAVE = re.compile(rf"(?!.{{0,30}}(?:throw|save):)(?P<title>{_TITLE})(?::| [-—]) (?=DC ?\d)", re.I)
_NEXT_ATTACK = re.compile(rf"[,;] (?={_TITLE}:? {_BONUS})", re.I)
_HEAD = re.compile(
    r"(?:armou?r class|hit points|speed|saving throws|skills|senses|languages|challenge|damage (?:res|imm|vul)"
    r"|condition imm|(?:\w+ )?(?:re)?actions$|traits$)"
)
_CAPITALS = re.compile(
    rf"\b(?:{ABILITY_NAMES.lower()}|(?:hit|failure|success)(?=:)|(?P<short>dc|ac|hp|cr))\b|(?<=[.!] )(?<!ft\. )[a-z]+"
)


def laid_out(lines: list[Line]) -> Iterator[Line]:
    no_capitals = not any(line.text != line.text.lower() for line in lines)
    fresh = True  # the line above is not the first half of a sentence
    for line in map(_capitalised, lines) if no_capitals else lines:
        parts = _parts(line.text, fresh or line.gap or line.bullet)
        for at, text in enumerate(parts):
            yield _titled(line._replace(text=text, lead="", heading=line.heading * (not at)) if parts[1:] else line)
        fresh = bool(parts[1:]) or ends_a_sentence(line.text)


def _capitalised(line: Line) -> Line:
    """Where a book would have capitals, which tell a title from a wrapped line."""
    text = _CAPITALS.sub(lambda word: word[0].upper() if word["short"] else word[0].title(), line.text)
    if (
        title := re.match(r"[a-z][a-z'-]*(?: [a-z'-]+){0,4}(?: \([^()]{1,40}\))?(?=\. \w|$)", text)
    ) and not _FIGURE.match(text):
        text = titled(title[0].upper()) + text[title.end() :]
    return line._replace(text=text[0].upper() + text[1:] if _HEAD.match(text) else text)


def _parts(text: str, fresh: bool) -> list[str]:
    """The name, each figure and each attack of "Ogre: AC 11, HP 59, club +6 (2d8+4)". Other lines stay whole."""
    named = None if _FIGURE.match(text) else _NAME.match(text)
    if named and (_PROSE.search(named[1]) or not (fresh or text[0].isupper())):
        return [text]
    figures, at = dict[str, str](), named.end() if named else 0
    while found := _FIGURE.match(text, at):
        figures[(found["label"] or found["after"]).upper()] = found["value"] or found["first"]
        at = found.end()
    of_another_game = re.search(r"\b(?:HD|Hit Dice|WIL|THAC0)\b", text, re.I)
    of_an_object = re.match(r"[;,] (?i:vuln|immun)|\),? [a-z]", text[at:])  # "The cage (AC 19, 10 hp) holds it"
    if not figures.keys() >= {"AC", "HP"} or of_another_game or of_an_object:
        return [text]
    rest = text[at:].lstrip(" ,;.)").removesuffix(")" if text.count(")", at) > text.count("(", at) else "")
    lines = (f"{label.title() if label[2:] else label} {value}" for label, value in figures.items())
    parts = (named[1] if named else "", *lines, *_NEXT_ATTACK.split(rest))
    return [part[0].upper() + part[1:] for part in parts if part]


def _titled(line: Line) -> Line:
    """Gives "bite +4, 1d6" and "breath: DC 13 Dex save" a title that is sure to be taken for one."""
    if found := _ATTACK.match(line.text):
        rest = f"{found['rest'].split()[0]} to hit,{line.text[found.end() :].lstrip(',')}"
    elif found := _SAVE.match(line.text):
        rest = f"DC{line.text[found.end() + 2 :]}"
    else:
        return line
    title = f"{found['title'][0].upper()}{found['title'][1:]}."
    return line._replace(text=f"{title} {rest}", lead=title)
