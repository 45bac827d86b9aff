"""The six ability scores, however their table fell apart when it was copied."""

import re

from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES

# Small capitals come out of a PDF with a space after the first letter.
NAME = rf"(?<![a-z])(?:{ABILITY_NAMES}|{'|'.join(f'{name[0]} ?{name[1:]}' for name in ABILITIES)})(?![a-z])"
_HEADINGS = r"\b(?:mod(?:ifier)?s?|saves?|saving throws?|stats?|scores?|ability|abilities|attributes?)\b"
_TOKEN = re.compile(rf"({NAME})|(\( ?)?([-+] ?)?(\d\d?)(?!\d)|(—)", re.I)
_WHOLE_LINE = re.compile(rf"(?:{NAME}|{_HEADINGS}|[\d\W])+", re.I)


def is_of_scores(text: str) -> bool:
    return len(text) < 400 and bool(_WHOLE_LINE.fullmatch(text))


def scores_in(text: str) -> tuple[dict[str, int], dict[str, int], bool]:
    """The scores, the saves where the table has them, and whether it gave only modifiers.

    Each bare number belongs to the first name that has none yet, so names may come one by one or a row at a time.
    """
    tokens = _TOKEN.findall(text)
    names = [name.replace(" ", "")[:3].lower() for name, *_ in tokens if name]
    waiting: list[str] = [] if names else list(ABILITIES)
    scores, signed = dict[str, int](), dict[str, list[int]]()
    last = ""
    for name, bracket, sign, digits, dash in tokens:
        if name:
            waiting.append(name.replace(" ", "")[:3].lower())
        elif waiting and not (bracket or sign) and (dash or int(digits)):
            last = waiting.pop(0)
            scores.setdefault(last, int(digits or 0))
        elif digits and (sign or bracket or len(signed.get(last, ())) == 1 or not int(digits)):
            signed.setdefault(last, []).append(-int(digits) if "-" in sign else int(digits))
    if not scores and len(signed.get("", ())) == len(ABILITIES):
        return dict(zip(names or ABILITIES, (10 + 2 * bonus for bonus in signed[""]), strict=False)), {}, True
    if len(signed.get(last, ())) == 2 * len(ABILITIES):  # a row of modifiers, and one of saves
        return scores, dict(zip(scores, signed[last][len(ABILITIES) :], strict=False)), False
    return scores, {name: bonuses[1] for name, bonuses in signed.items() if name and len(bonuses) == 2}, False
