"""A spell or a magic item in lines of text."""

import re

from tablekeep.hub.packs.importers.items import CATEGORIES, RARITIES, PrintedItem
from tablekeep.hub.packs.importers.spells import SCHOOLS, PrintedSpell
from tablekeep.hub.packs.importers.text.lines import Line, titled, unwrapped

_LABELS = {
    "time": r"Casting Time", "range": r"Range(?:/Area)?", "components": r"Components?", "duration": r"Duration",
    "classes": r"Classes|Class|Spell Lists?|Available For", "level": r"Level(?=:|$)", "school": r"School",
    "beside": r"Attack/Save|Damage/Effect|Target(?=:)|Source(?=:)|Ritual(?=:)|Concentration(?=:)",
}  # fmt: skip
_NAMED = "|".join(f"(?P<{label}>{words})" for label, words in _LABELS.items())
_LABEL = re.compile(rf"(?:{_NAMED})(?![a-z'])(?: ?:| |$)", re.I)
_LABEL_WITHIN = re.compile(rf"(?<= )(?:{_NAMED}):")
_LEVEL = re.compile(
    rf"(?:\d\w\w[- ]level|Level \d|Cantrip|(?:{SCHOOLS}),? (?:cantrip|\d|level)|\d (?:{SCHOOLS}))[\w\s(),-]*$", re.I
)
_ITEM = re.compile(
    rf"(?:(?:{CATEGORIES})(?: item)?(?: ?\([^()]{{0,200}}\))?,? ?\(?(?:{RARITIES}|rarity|varies)\b|(?:{RARITIES}) "
    rf"(?:{CATEGORIES})(?: item)?(?=$|,| \())",
    re.I,
)
_RUNS_ON = re.compile(r"(.{0,200}?attunement[^()]{0,80}\)) ([A-Z].*)", re.I)  # its text is on the same line
_PARAGRAPH = re.compile(r"At Higher Levels|Using a Higher|Cantrip Upgrade")
_MARK = re.compile(
    r"Source:|Legacy$|Concentration$|Ritual$|[A-Z]{2,5}(?:'?\d\d)? ?p\.? ?\d+$|[A-Z]{2,4}(?:'\d\d)?$|p\.? ?\d+$"
)


def _name_above(lines: list[Line], top: int, earliest: int) -> int:
    names = (
        at
        for at in range(top - 1, max(earliest, top - 4) - 1, -1)
        if lines[at].heading or not _MARK.match(lines[at].text)
    )
    at = next(names, top)
    return at if lines[at].heading or (len(lines[at].text) <= 70 and not lines[at].text.endswith(".")) else top


def start_of_spell(lines: list[Line], at: int, earliest: int) -> int | None:
    """Where the spell begins, if the line `at` gives a casting time."""
    found = _LABEL.match(lines[at].text)
    if (
        not found
        or found.lastgroup != "time"
        or not any("duration" in each.text.lower() for each in lines[at : at + 12])
    ):
        return None
    above = range(max(earliest, at - 4), at)
    tops = (
        each
        for each in above
        if _LEVEL.match(lines[each].text) or re.match(r"(?:Level|School)(?::|$)", lines[each].text, re.I)
    )
    return _name_above(lines, next(tops, at), earliest)


def start_of_item(lines: list[Line], at: int, earliest: int) -> int | None:
    """Where the item begins, if the line `at` gives a category and a rarity."""
    text = lines[at].text
    whole = f"{text} {lines[at + 1].text}" if re.search(r"\([^)]*$|,$", text) and lines[at + 1 :] else text
    return (
        _name_above(lines, at, earliest)
        if _ITEM.match(whole) and ((len(text) < 240 and not text.endswith(".")) or _RUNS_ON.match(text))
        else None
    )


def _length(lines: list[Line], head: int) -> int:
    """Up to a heading that is not below its own."""
    for at, line in enumerate(lines[head:], head):
        if line.heading and line.heading <= (lines[0].heading or 6):
            return at
    return len(lines)


def read_spell(lines: list[Line]) -> tuple[PrintedSpell, int]:
    named = not (_LEVEL.match(lines[0].text) or _LABEL.match(lines[0].text)) or bool(lines[0].heading)
    name = re.sub(r" (?:Concentration|Ritual|Legacy)$", "", titled(lines[0].text)) if named else "Unnamed spell"
    values: dict[str, str] = {"level": "ritual" * ("(ritual)" in name.lower())}
    kept, label, head = list[str](), "level", int(named)
    for line in lines[head:]:
        found, last = _LABEL.match(line.text), values.get(label, "")
        if found and (found.lastgroup in ("level", "beside") or found.lastgroup not in values):
            within = [found, *_LABEL_WITHIN.finditer(line.text, found.end())]
            for each, end in zip(within, [*(each.start() for each in within[1:]), len(line.text)], strict=True):
                label = str(each.lastgroup)
                values[label] = line.text[each.end() : end].strip()
            kept += [line.text] * (label == "beside")
        elif (
            "duration" not in values
            or not last
            or last.endswith(",")
            or last.count("(") > last.count(")")
            or last.lower() == "concentration"
        ):
            if (_MARK.match(line.text) and label == "level") or label == "beside":
                kept.append(line.text)
            values[label] = f"{last} {line.text}".strip() if not line.text.startswith("Source:") else last
        else:
            break
        head += 1
    values["level"] += f" {values.pop('school', '')}"
    values["duration"] = "Concentration, " * ("Concentration: Yes" in kept) + values.get("duration", "")
    end = _length(lines, head)
    body = lines[head:end]
    for line in body:
        if (
            (found := _LABEL.match(line.text))
            and found.lastgroup == "classes"
            and (found[0].endswith(":") or line.lead)
        ):
            values["classes"] = line.text[found.end() :]
    return PrintedSpell(name, values, "\n".join([unwrapped(body, _PARAGRAPH), *kept])), end


def read_item(lines: list[Line]) -> tuple[PrintedItem, int]:
    at = next(at for at, line in enumerate(lines) if start_of_item(lines, at, at) is not None)
    kind, head = lines[at].text, at + 1
    for line in lines[head : head + 3]:
        open_ended = kind.endswith(",") or kind.count("(") > kind.count(")")
        if not (open_ended or re.match(r"\(?requires attunement", line.text, re.I)):
            break
        kind, head = f"{kind} {line.text}", head + 1
    end, first = _length(lines, head), list[Line]()
    if both := _RUNS_ON.match(kind):
        kind, first = both[1], [Line(0, both[2])]
    return PrintedItem(
        titled(lines[0].text) if at else "Unnamed item", kind, unwrapped([*first, *lines[head:end], *lines[1:at]])
    ), end
