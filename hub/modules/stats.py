"""Reads a stat line, in the forms that B/X and its relatives print."""

import re

from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.rulebooks.bx.module.records import LONGEST_LINE, Stats

_GAP = r"[:.|]? ?\|? ?"
_AC = re.compile(rf"\b(?:AC|Armou?r Class){_GAP}([-−–]?\d{{1,2}})(?: ?[\[(/] ?(\d\d))?", re.I)
_HD = re.compile(rf"\b(?:HD|Hit Dice){_GAP}((?:1/2|½|\d{{1,2}})(?:d\d{{1,2}})?(?: ?[-+−–] ?\d)?\**)", re.I)
_HP = re.compile(
    rf"\b(?:hp|Hit Points){_GAP}(\d{{1,3}}(?:, ?\d{{1,3}}(?![\dd]| ?[A-Za-z]))*)|\b(\d{{1,3}}) ?hp\b", re.I
)
_NEXT = r"THAC0|MV|Move\w*|SV|Saves?|Saving|ML|Morale|AL|XP|NA|TT|D|Dmg|Dam|Damage"
_ATTACKS = re.compile(
    rf"(?:#|\bNo\. of |\b)(?:ATT?|Atk|Attacks?)\b{_GAP}(.{{1,160}}?)(?=[,;]? (?:{_NEXT})\b|;|$)", re.I
)
# One of "1-4/1-6", or of "1d4 claw, 1d6 bite"
_LISTED_ROLL = r"\d{1,2}[-–d]\d{1,2}(?:[+-]\d)?(?:[a-z +]{0,30}[,/] ?(?=\d{1,2}[-–d]\d)|[ /]*)"
_DAMAGE = re.compile(rf"\b(?:D|Dmg|DMG|Dam|Damage){_GAP}((?:{_LISTED_ROLL})+)")
_DICE = r"\b(\d{0,2})d(\d{1,3})(?: ?([-+−]) ?(\d{1,2})\b)?"
_ROLL = re.compile(rf"{_DICE}|\b(\d{{1,2}})[-–](\d{{1,3}})\b")
_SAVES = re.compile(r"\bD ?(\d\d?),? W ?(\d\d?),? P ?(\d\d?),? B ?(\d\d?),? S ?(\d\d?)\b")
_NUMBERS = {
    "thac0": re.compile(rf"\bTHAC[0O]{_GAP}(\d\d?)", re.I),
    "move": re.compile(rf"\b(?:MV|Move(?:ment)?){_GAP}(\d{{2,3}})", re.I),
    "morale": re.compile(rf"\b(?:ML|Morale){_GAP}(\d\d?)\b", re.I),
    "xp": re.compile(rf"\bXP{_GAP}(?:\w\w?/)?(\d\d?,\d{{3}}|\d{{1,5}})\b"),
}
_STARTS = re.compile(
    r"\b(?:AC|Armou?r Class|HD|Hit Dice)[:.]? ?(?:\| )?[-−–]?[\d½]|\b\d{1,3} HP, \d+ (?:Armou?r|STR)\b"
    r"|\bInit [-+−]?\d+;"
)
UNARMOURED = 9


def has_stats(text: str) -> bool:
    return bool(_STARTS.search(text))


def stat_lines(text: str) -> list[tuple[int, int]]:
    """Where each stat line starts and ends. A second starts where a figure is given again."""
    starts: list[int] = []
    given: set[str] = set()
    for found in _STARTS.finditer(text):
        if not starts or found[0][0] in given or found[0][0].isdigit():
            starts.append(found.start())
            given = set()
        given.add(found[0][0])
    return list(zip(starts, [*starts[1:], len(text)], strict=False))


def amount(text: str) -> str | None:
    """The first dice in the text. Older modules print a range, 2-8 for 2d4."""
    found = _ROLL.search(text)
    if not found:
        return None
    if found[2]:
        extra = f"{found[3].replace('−', '-')}{int(found[4])}" if found[3] else ""
        return f"{int(found[1] or 1) or 1}d{int(found[2])}{extra}" if int(found[2]) else None
    low, high = int(found[5]), int(found[6])
    if not 0 < low < high:
        return None
    if high % low == 0 and high // low in (2, 3, 4, 6, 8, 10, 12, 20, 100):
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}" + (f"+{low - 1}" if low > 1 else "")


def read_stats(text: str) -> Stats | None:
    """None for a lone figure, such as a door's armour class."""
    ac, hd, attacks, saves = (pattern.search(text) for pattern in (_AC, _HD, _ATTACKS, _SAVES))
    points = [found[1] or found[2] for found in _HP.finditer(text)]
    if not (hd and (ac or points)) and not (points and (ac or "STR" in text)):
        return None
    numbers = {name: found[1] for name, pattern in _NUMBERS.items() if (found := pattern.search(text))}
    return Stats(
        text=clipped(_own_text(text), LONGEST_LINE),
        ac=ac and _descending(ac),
        hd=hd and re.sub("[−–]", "-", hd[1].replace(" ", "").replace("½", "1/2"))[:12],
        hp=tuple(int(each) for each in max(points, key=lambda given: given.count(","), default="").split(",") if each)[
            :50
        ],
        attacks=attacks[1].strip(" ,.") if attacks else "",
        damage=_damage(text, attacks[1] if attacks else "")[:12],
        saves=tuple(map(int, saves.groups())) if saves else (),
        **{name: int(number.replace(",", "")) for name, number in numbers.items()},
    )


def _own_text(text: str) -> str:
    """Up to the bracket that closes it, or the next sentence."""
    depth = 0
    for at, char in enumerate(text):
        depth += (char == "(") - (char == ")")
        if depth < 0 or (char == "." and re.match(r" [A-Z][a-z]* [a-z]", text[at + 1 : at + 20])):
            return text[:at]
    return text.strip(" .")


def _descending(found: re.Match[str]) -> int:
    first = int(re.sub("[−–]", "-", found[1]))
    if found[2] and min(first, int(found[2])) <= UNARMOURED + 1:  # "15 (11)" is with and without its armour
        return max(min(first, int(found[2]), UNARMOURED + 1), -20)
    return max(first if first <= UNARMOURED else 19 - first, -20)


def _damage(text: str, attacks: str) -> tuple[str, ...]:
    if listed := _DAMAGE.search(text):
        return tuple(dice for part in re.split("[,/]", listed[1]) if (dice := amount(part)))
    rolls: list[str] = []
    first_choice = re.split(r"\) or ", attacks or (text if "STR" in text else ""))[0] + ")"
    for times, within in re.findall(r"(?:(\d) ?[×x] ?)?[^(),]*\(([^()]*)\)", first_choice):
        if dice := amount(within):
            rolls += [dice] * int(times or 1)
    return tuple(rolls)
