"""Homebrew's shorthand and a scan's slips, put into the wording of the books, which is all that the readers know."""

import re

from tablekeep.hub.packs.importers.wording import ABILITY, DICE, TYPE, plain

_JOTTED_ATTACK = re.compile(r"[^.]{0,40}\d to hit\b(?!.*\bHit:)", re.S)
_SUM = re.compile(rf"(?:\b\d{{1,3}} ?\()?\b((?:{DICE} ?\+ ?){{1,4}}{DICE})\)? ((?:{TYPE})(?: damage)?|damage)", re.I)
_REWORDED = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (rf"(?<![\d(])\b({DICE}) \((\d{{1,3}})\)", r"\2 (\1)"),  # the average after the dice
        (r"(?:(?<=\. )|(?<=, ))(?:[Hh]it[:,]?|On a hit:) (?=\(?\d)", "Hit: "),
        (rf"(?i)(?<=damage)(?:,? and|\.) (?:the target|it) (?:also )?takes (?:an (?:extra|additional) )?"
         rf"(?=\d+ \({DICE}\) (?:{TYPE}) damage(?:\.|$))", " plus "),
        (r"(?<=damage),? (?:and|plus) an (?:extra|additional) (?=\d)", " plus "),
        (rf"(?i)\b({ABILITY} sav(?:ing throw|e)),? (?:against|with|at|of|vs\.?) (?:a )?DC (?:of )?(\d\d?)",
         r"DC \2 \1"),
        (rf"(?i)(?<=damage) \((DC ?\d\d? {ABILITY})(?: sav(?:ing throw|e))? (?:for half|halves)\)",
         r", or half as much damage with a successful \1 saving throw"),
        (r"\b(On a fail(?:ed save|ure)?): (?=\d)", r"\1, it takes "),
        (r"\bFail:", "Failure:"),
        (r"\bSuccess: Half\.", "Success: Half damage."),
        (rf"(?i)\b({ABILITY}) save,? (DC ?\d\d?):", r"\2 \1 save,"),
        (rf"(?i)\b(DC ?\d\d? {ABILITY})(?= or (?!{ABILITY})|, \d)", r"\1 save"),
    )
]  # fmt: skip


def spelled_out(written: str) -> str:
    """An action's text."""
    text = plain(written)
    for pattern, instead in _REWORDED:
        text = pattern.sub(instead, text)
    if _JOTTED_ATTACK.match(text):  # "+5 to hit (2d6+3)"
        text = re.sub(rf"(?<=to hit),? \(({DICE}[^()]{{0,60}})\)", r", \1", text)
        text = re.sub(rf"(?<=[,:] )({DICE})(?=[,;.]|$)", r"\1 damage", text, count=1)
    return _SUM.sub(_as_parts, text)


def _as_parts(found: re.Match[str]) -> str:
    """A part of damage has dice of one size."""
    return " plus ".join(f"{part} {found[2]}" for part in re.split(r" ?\+ ?(?=\d+d)", found[1]))
