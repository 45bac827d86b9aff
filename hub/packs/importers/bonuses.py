"""The standing changes that an item's or a spell's prose makes to whoever has it."""

import re

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES, CONDITIONS, TYPE

_NUMBERS = {
    "ac": r"AC|Armou?r Class", "saves": r"(?:all )?saving throws", "checks": r"ability checks",
    "spell_attack": r"spell attack rolls", "spell_dc": r"(?:the )?(?:spell save DC|saving throw DCs? of your spells)",
    "initiative": r"initiative(?: rolls)?",
}  # fmt: skip
_LIST = r"(?:, | and |, and )"
_DEFENCE = re.compile(
    rf"(resist|immun|vulnerab)\w+ to (?:the \w+ condition and )?"
    rf"((?:(?:{TYPE})(?: damage)?{_LIST}?)+)(?<=damage)(?! from| dealt)"
)
_ADVANTAGE = re.compile(
    rf"(?<!dis)advantage on (initiative|({ABILITY_NAMES}) (?:\(([\w ]+)\) )?(checks|saving throws))", re.I
)
# A sentence with one of these holds only sometimes, and a rule that always held would be wrong.
_SOMETIMES = re.compile(
    r"\b(?:if|when(?:ever)?|until|unless|against|can|could|instead|once|as long as|for \d|made to|that rely"
    r"|of your choice|while (?!(?:you (?:are )?)?(?:wear|hold|carry|wield|attuned)|(?:this|the|it) [\w ]{0,20}"
    r"(?:is on|is attuned)))\b",
    re.I,
)


def rules_in(sentence: str) -> list[Json]:
    """None for a sentence that holds only sometimes."""
    if re.search(r"advantage on saving throws against spells", sentence, re.I) and not re.search(r"\bif\b", sentence):
        return [{"selector": "saves", "mode": "advantage", "when": "spell"}]
    if _SOMETIMES.search(sentence) or not re.search(r"\b(?:your?|wearer|wielder|target|creature)\b", sentence, re.I):
        return []
    rules: list[Json] = []
    for bonus, rest in re.findall(r"([-+]\d) (?:bonus|penalty) to ((?:(?![-+]\d)[^.;])*)", sentence):
        named = (
            key
            for key, words in _NUMBERS.items()
            if re.search(rf"(?:^|{_LIST})(?:your |to )*(?:{words})\b", rest, re.I)
        )
        rules += [{"selector": selector, "value": str(int(bonus))} for selector in named]
    for score, value in re.findall(
        rf"[Yy]our ({ABILITY_NAMES})(?: score)? (?:is|becomes|changes to) (\d\d)\b", sentence
    ):
        rules.append({"selector": f"scores.{score[:3].lower()}", "mode": "floor", "value": value})
    for how, types in _DEFENCE.findall(sentence.lower()):
        kind = {"immun": "immune", "vulnerab": "vulnerable"}.get(how, how)
        rules.append({"selector": [f"{kind}.{each}" for each in re.findall(TYPE, types)], "mode": "grant"})
    for name in re.findall(
        rf"(?:immun\w+ to (?:the|being)|can't be) ({'|'.join(CONDITIONS)})(?! by)\b", sentence.lower()
    ):
        rules.append({"selector": f"condition_immunity.{name}", "mode": "grant"})
    for roll in _ADVANTAGE.finditer(sentence):
        of_ability = f"{'checks' if roll[4] == 'checks' else 'saves'}.{(roll[2] or '')[:3]}"
        selector = f"skills.{roll[3].replace(' ', '-')}" if roll[3] else of_ability if roll[2] else "initiative"
        if re.search(r"(?:you|target|creature|it) (?:also )?(?:have|has|gains?) $", sentence[: roll.start()], re.I):
            rules.append({"selector": selector.lower(), "mode": "advantage"})
    if faster := re.search(r"(?:your|its|target's) (?:walking )?speed increases by (\d\d?) f", sentence, re.I):
        rules.append({"selector": "speed", "value": faster[1]})
    if sight := re.search(r"(?:have|has|gains?) darkvision (?:out to|with) a range of (\d{2,3}) f", sentence, re.I):
        rules.append({"selector": "darkvision", "mode": "floor", "value": sight[1]})
    return rules
