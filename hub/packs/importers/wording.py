"""The phrases in which fifth edition gives dice, saves and times, in its 2014 and 2024 wording."""

import re
from typing import NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES
from tablekeep.hub.packs.importers.records import dice, prose, rounds_in

CONDITIONS = (
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
ABILITY_NAMES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma"
COUNTS = {
    "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10,
}  # fmt: skip
COUNT = "|".join(COUNTS)
TYPE = "|".join(DAMAGE_TYPES)
DICE = r"\d{1,2}d\d{1,3}(?: ?[-+] ?\d{1,3}(?![\dd]))?"
ABILITY = rf"(?:{ABILITY_NAMES}|Str|Dex|Con|Int|Wis|Cha)\b"

# Its type may be missing, or one of several, and after dice in brackets the word "damage" may be missing too.
DAMAGE = re.compile(
    rf"(?<![\w(])(?:(?P<mean>\d{{1,3}}) ?\( ?(?:(?P<dice>{DICE}|\d{{1,3}})|[\dd +-]{{1,24}}) ?\)|"
    rf"(?P<bare>{DICE}|\d{{1,3}}))"
    rf"(?: (?:points of )?(?:(?:non)?magical )?(?P<type>{TYPE})(?:,? (?:or )?(?P<other>{TYPE})){{0,4}}(?: damage)?\b"
    rf"| damage\b|(?<=\))(?: (?!{ABILITY})[a-z]+ damage\b|(?=[.,]| plus|$)))",
    re.I,
)
_SAVE = re.compile(
    rf"\b(?P<a>{ABILITY}) Saving Throw ?: ?DC ?(?P<dc>\d\d?)"
    rf"|DC ?(?P<dc2>\d\d?) (?P<a2>{ABILITY})(?: or \w+)? sav(?:ing(?: throws?)?|es?)\b"
    rf"|\b(?P<a3>{ABILITY})(?: sav(?:ing throw|e))?,? \(?DC ?(?P<dc3>\d\d?)\)?(?! (?:\w+ )?\(?(?:\w+\) )?check)",
    re.I,
)
_SENTENCE = re.compile(r"(?<=[.!])\s+(?=[A-Z])|\n+")
# "ld8", "3d1O", "2 d6", and "d6" where it is damage
_SLIPPED_DICE = re.compile(
    rf"\b(?:([lI]|\d\d?) ?|(?<=\()|(?=d\d\d?(?: ?[-+] ?\d\d?)? (?:{TYPE}|damage)))d([1-9l][\dO]?)\b"
)
_SIGNS = {0x2212: "-", 0x2013: "-", 0x2011: "-", 0x2019: "'"}


class Asked(NamedTuple):
    """A saving throw, and where the text asks for it."""

    ability: str
    dc: int
    start: int
    end: int
    labelled: bool  # as 2024 has it, with "Failure:" and "Success:" to follow


def plain(text: str) -> str:
    text = re.sub(
        r"[*_]|</?\w{1,6}>|\b[A-Z]\w{1,20}(?: [A-Z]\w{1,20})?\|X?(?:PHB|DMG|MM)\|", "", prose(text)
    ).translate(_SIGNS)
    text = _SLIPPED_DICE.sub(lambda die: f"{die[1] or 1}d{die[2]}".translate(str.maketrans("lIO", "110")), text)
    text = re.sub(rf"(?<=[^\d\s] )\(({DICE})\)(?= (?:{TYPE}))", r"\1", re.sub(r"\bdmg\b", "damage", text), flags=re.I)
    return re.sub(r"[^\S\n]+", " ", text).replace("paralys", "paralyz").replace("Paralys", "Paralyz")


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.split(text) if sentence.strip(" .,;:-")]


def save_in(text: str) -> Asked | None:
    for found in _SAVE.finditer(text):
        spellcasting = found["a3"] and re.search(
            r"ability(?: is|:)? $", text[max(0, found.start() - 12) : found.start()]
        )
        if not spellcasting and 1 <= (dc := int(found["dc"] or found["dc2"] or found["dc3"])) <= 40:
            ability = (found["a"] or found["a2"] or found["a3"])[:3].lower()
            return Asked(ability, dc, found.start(), found.end(), bool(found["a"]))
    return None


def damage_part(found: re.Match[str], kind: str = "type") -> Json:
    rolled = dice(found["dice"] or found["bare"] or found["mean"])
    return {"dice": rolled, "type": (found[kind] or "").lower() or None}


def ending_in(said: str, whole: str) -> Json:
    """How the conditions that `said` causes end. A repeated save may be anywhere in `whole`."""
    ending: Json = {}
    turn = r"until (?:the )?(start|beginning|end) of (its|their|your|his|her|[\w' -]{1,40}'s?) (?:next|following) turn"
    if found := re.search(turn, said, re.I):
        own = re.fullmatch(r"its|their|(?:the|that) (?:creature|target|victim|foe)'s", found[2])
        ending["until"] = f"{'target' if own else 'source'}_{'end' if found[1] == 'end' else 'start'}"
    elif time := re.search(rf"(?:for (?:up to )?|After (?=1 minute, it succeeds))(\d+|{COUNT}) (\w+)", said):
        rounds = rounds_in(f"{COUNTS.get(time[1], time[1])} {time[2]}", most=999)
        ending |= {"rounds": rounds} if rounds else {}
    again = r"(?:repeats?|makes? another|make a new) (?:the |this |its )?(?:\w+ )?sav\w+(?: throw)?"
    each_turn = r"at the end of (?:each of (?:its|their) turns|its turn|each turn|its next turn if)"
    if re.search(rf"{again},? {each_turn}|{each_turn}[^.]{{0,60}}{again}|\(save ends", whole, re.I):
        ending["save_ends"] = True
    wakes = r"ends for a creature if (?:it|the creature) takes damage"
    if ("unconscious" in said and re.search(wakes, whole)) or "until it takes damage" in said:
        ending["broken_by"] = "damage"
    if escape := re.search(r"escape DC:? ?(\d\d?)|DC (\d\d?) to escape", said, re.I):
        ending["escape_dc"] = int(escape[1] or escape[2])
    return ending
