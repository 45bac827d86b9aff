"""Text as a list of plain lines, each with what its markup said of it."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

LONGEST_LINE = 12000
_LETTERS = str.maketrans(
    {
        **dict.fromkeys("−–‐‑‒", "-"),
        **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\x00\x1a"),
        "⁄": "/",
        "’": "'",
        "‘": "'",
    }
)
_UNSEEN = re.compile(r"<(style|script)\b.{0,20000}?</\1>|<!--.{0,2000}?-->|```(?:css|metadata)\n.{0,20000}?```", re.S)
_TAGS_OF_5ETOOLS = {
    "h": "Hit: ", "hit": "+{}", "dc": "DC {}", "recharge": "(Recharge {})", "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:", "actSave": "{} Saving Throw:", "atk": "Attack:", "atkr": "Attack Roll:",
}  # fmt: skip
_INLINE = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"!\[[^\[\]]{0,200}\]\([^()]{0,400}\)(?: ?\{[^{}]{0,200}\})?|!\[\[[^\[\]]{0,200}\]\]", ""),  # pictures
        (r"\[\[(?:[^\[\]|]{0,200}\\?\|)?([^\[\]]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\((?:[^()]|\([^()]{0,80}\)){0,400}\)", r"\1"),
        (r"`dice: ?([^`|]{1,40})(?:\|[^`]{0,80})?`(?: \(`[^`]{1,40}`\))?", r"\1"),
        (r"\b[A-Z]\w{1,20}(?: [A-Z]\w{1,20})?\|X?(?:PHB|DMG|MM)\|", ""),  # what is left of a link of 5e.tools
        (r"</?(?:b|strong)>", "**"),
        (r"</?(?:i|em|span|a|u)\b[^<>]{0,400}>", ""),
        (r"</?[A-Za-z][^<>]{0,400}>|\{\{[\w,:#%.=\"-]{0,200}|\}\}|::|\t", " "),
        (r"^\s*\\(?:page|column)\w*|\\$|^```.*|^\[![\w|-]+\][-+]?|^\^\w+$", ""),
        (r"\\([-+*_\[\]().#|])", r"\1"),
        (r"(?<![\w-])--(?=\d)", "-"),
    )
]
_STARRED = re.compile(r"((?:HD|Hit Dice)[*_: ]{0,6}\d\d?(?:/2| ?[-+] ?\d)?)(\*{1,5})")  # B/X's stars are no markup
_LEAD = re.compile(r"[*_]{2,3}\.?([^*_]{1,90}?)[*_]{1,3}([.:]?)")
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with", "without",
     "upon", "vs", "per", "only")
)  # fmt: skip
_UNFINISHED = re.compile(r" (?:an?|the|of|and|or|to|(?:takes?|taking) \d+d\d+)$")


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0  # its level
    lead: str = ""  # what it begins with in bold
    gap: bool = False  # a blank line or a rule is above it
    bullet: bool = False
    frame: int = 0  # the block quote or Homebrewery box that it is in, by the line where that starts


def unmarked(text: str) -> str:
    """Without links, tags and the like. Bold and italics stay."""
    text = re.sub(r"\{@(\w+) ?([^{}|]{0,200})[^{}]{0,200}\}", _tag, text)
    for pattern, instead in _INLINE:
        text = pattern.sub(instead, text)
    return html.unescape(text).replace("\xa0", " ").translate(_LETTERS)


def _tag(found: re.Match[str]) -> str:
    reach = {"m": "Melee ", "r": "Ranged "}.get(found[2][:1], "") if found[1].startswith("atk") else ""
    return reach + _TAGS_OF_5ETOOLS.get(found[1], "{}").format(found[2] or "6").replace("+-", "-")


def lines_of(text: str) -> list[Line]:
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼½⅛])", " ", text))
    text = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines, gap, depth, box, quote = list[Line](), True, 0, 0, 0
    for number, whole in enumerate(re.split(r"[\n\r\x0b\u2028\u2029]", text), 1):
        marks = re.match(r"[\s>]*", whole)
        assert marks
        quote = (quote or number) if ">" in marks[0] else quote if whole.strip() and not gap else 0
        box = number if depth == 0 else box
        depth = max(0, depth + whole.count("{{") - whole.count("}}"))
        for piece in _pieces(whole[marks.end() :]):
            if line := _line(number, piece):
                lines.append(line._replace(gap=gap or line.gap, frame=box if depth else quote))
            gap = not line
    return lines


def without_running_heads(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines, and apart from them those that come again and again with a page number that only rises."""
    alike: dict[str, list[tuple[int, Line]]] = {}
    for line in lines:
        found = re.fullmatch(r"(\d{1,4}) (\D.{3,60})|(.{3,60}\D) (\d{1,4})", line.text)
        if found and not line.heading and is_title(found[2] or found[3]):
            alike.setdefault(found[2] or found[3], []).append((int(found[1] or found[4]), line))
    rising = (
        each
        for each in alike.values()
        if sum(0 < b[0] - a[0] <= 4 for a, b in pairwise(each)) >= max(2, 0.6 * len(each))
    )
    heads = {
        line for each in rising if each[-1][1].number - each[0][1].number > 40 * len(each) - 40 for _, line in each
    }
    return [line for line in lines if line not in heads], sorted(heads)


def with_brackets_closed(lines: list[Line]) -> list[Line]:
    """A line that was wrapped inside brackets is whole again, so that a title or dice in them are."""
    whole: list[Line] = []
    for line in lines:
        last = whole[-1].text if whole and not (line.gap or line.heading or whole[-1].heading) else ""
        if last.rfind("(") > last.rfind(")") and re.match(r"[^(]*\)", line.text) and len(last) < 400:
            whole[-1] = whole[-1]._replace(text=unwrapped([Line(0, last), line._replace(bullet=False)]))
        else:
            whole.append(line)
    return whole


def _pieces(whole: str) -> Iterator[str]:
    for piece in re.split(r"<br ?/?>|</(?:p|div|li|tr|h\d)>", whole):
        yield from (piece[at : at + LONGEST_LINE] for at in range(0, len(piece) or 1, LONGEST_LINE))


def _line(number: int, written: str) -> Line | None:
    written = re.sub(r"<h([1-6])\b[^<>]{0,200}>", lambda tag: "#" * int(tag[1]) + " ", written)
    text = " ".join(unmarked(written).replace("|", " ").split())
    marks = re.match(r"(#{1,6} ?)?((?!\+ \d+ [a-z])[-*+•●▪◦▶►] (?!\d+(?:\)|$))|[•●▪◦▶►])?", text)
    assert marks
    text = text[marks.end() :]
    lead = _LEAD.match(text)
    text = re.sub(r"\*\*(?=\w)(?<=[.:]\*\*)", " ", text)
    text = _STARRED.sub(
        lambda found: found[1] + "★" * len(found[2]) if text.count("**", 0, found.end(1)) % 2 == 0 else found[0], text
    )
    text = " ".join(re.sub(r"[*_`]", "", text).replace("★", "*").split()).lstrip(".").rstrip("#").strip()
    if not re.search(r"\w|—", text):
        return None
    text = re.sub("\xad(?!$)", "", text).replace("\xad", "-")
    return Line(
        number,
        text,
        (marks[1] or "").count("#"),
        (lead[1] + lead[2]).strip() if lead else "",
        gap=written.startswith("|"),
        bullet=bool(marks[2]),
    )


def is_title(text: str) -> bool:
    """Whether it is capitalised as a name is."""
    words = re.sub(r"\([^()]*\)", "", text).split()
    capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return 0 < len(words) <= 8 and capitals and not words[0][0].islower() and any(map(str.isalpha, text))


def titled(name: str) -> str:
    """A heading in capitals, as a name."""
    if not name.isupper():
        return name
    words = [re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), word) for word in name.lower().split()]
    return " ".join(word.lower() if at and word.lower() in _SMALL_WORDS else word for at, word in enumerate(words))


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?:][\"”')]?$", text))


def unwrapped(lines: Iterable[Line], starts: re.Pattern[str] | None = None) -> str:
    """Paragraphs again, with broken words mended. A line that `starts` matches begins one."""
    parts: list[str] = []
    for line in lines:
        last, text = parts[-1] if parts else "", line.text
        if re.search(r"[a-z]-$", last) and text[0].islower():
            whole = re.search(r"(?:\d-\w+|\b(?:half|non|self|two|one|off|well|shape))-$", last) or text.startswith(
                "foot"
            )
            parts[-1] = last if whole else last[:-1]
        elif parts and not re.search(r"\w-$|\w/$|—$", last):
            goes_on = (text[0].islower() and not ends_a_sentence(last)) or _UNFINISHED.search(last[-12:])
            apart = (line.gap and not goes_on) or line.bullet or line.heading
            parts.append("\n" if apart or (starts and starts.match(text)) else " ")
        parts.append(text)
    return "".join(parts)
