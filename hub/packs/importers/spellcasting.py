"""A monster's spells, from its prose."""

import re
from collections.abc import Iterable, Mapping

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.importers.wording import ABILITY_NAMES, plain

SpellLevels = Mapping[str, int]  # of the spells that packs have, by id

SPELL_ROW = re.compile(
    r"(?:(?P<cantrips>cantrips?(?: \(at[- ]will\))?)|(?P<always>at[- ]will|constant)"
    r"|(?P<daily>\d)e? ?/ ?day(?: each)?(?: \([^()]{1,60}\))?"
    r"|(?P<seldom>\d ?/ ?(?:week|month|year|(?:\w+ )?rest)(?: each)?)"
    r"|(?:\d\w\w-)?\b(?P<level>[1-9])(?:st|nd|rd|th)(?:[- ]level)?"
    r"(?: ?\((?P<slots>\d)(?: (?:\d\w\w-level )?slots?)?\))?) ?:",
    re.I,
)
_CASTS = re.compile(r"\bcasts? (?:either )?(?:the )?([^.]{1,120})")


def spell_id(name: str, known: SpellLevels) -> str:
    """The SRD drops the wizard from "Melf's acid arrow"."""
    name = slug(name)
    spellings = (name, name.replace("-", ""), re.sub(r"^\w+s-", "", name))
    return next((each for each in spellings if each in known), name)


def spells_in(words: str, known: SpellLevels) -> list[str]:
    """The known spells that a phrase begins with, as in "Bless, Bane or Light, using Wisdom"."""
    if (whole := spell_id(words, known)) in known:  # its name may have an "or"
        return [whole]
    found = []
    for piece in re.split(r", (?:or |and )?| or ", re.sub(r" ?\([^()]*\)", "", words)):
        starts = (" ".join(piece.split()[:length]) for length in range(6, 0, -1))
        if not (spell := next((each for name in starts if (each := spell_id(name, known)) in known), None)):
            break
        found.append(spell)
    return found


def casting_in(written: str, known: SpellLevels) -> Json | None:
    """From a list of spells."""
    text = plain(written)
    rows, spells = list(SPELL_ROW.finditer(text)), list[Json]()
    for row, end in zip(rows, [*(row.start() for row in rows[1:]), len(text)], strict=False):
        listed = "" if row["seldom"] else text[row.end() : end].strip().split("\n")[0]  # no pool counts those
        for name in re.findall(r"(?:[^,;()]|\([^()]*\))+", listed):
            if spell := spell_id(re.sub(r"\([^()]*\)|^ ?(?:and|or) ", "", name), known):
                raised = re.search(r"level (\d) version|(\d)\w\w[- ]level", name)
                level = raised[1] or raised[2] if raised else known.get(spell, row["level"] or 0)
                spells.append({"spell": spell, "level": level, "per_day": row["daily"], "at_will": bool(row["always"])})
    slots = {row["level"]: row["slots"] for row in rows if row["slots"]}
    return _numbers(text) | {"slots": slots, "spells": spells} if spells else None


def cast_by(action: Json, known: SpellLevels, is_trait: bool) -> Json | None:
    """The spellcasting of an action that casts a spell. Its button then casts it."""
    text = plain(action["description"])
    casts = _CASTS.search(text)
    magic = not is_trait or re.search(r"spellcasting ability|save DC|innately", text)
    if not casts or not magic or re.search(r"\b(?:if|when|creature|target|can't)\b", text[: casts.start()], re.I):
        return None
    spells: list[Json] = [{"spell": spell, "level": known[spell]} for spell in spells_in(casts[1], known)]
    if is_trait:
        daily = (action.get("limit") or {}).get("uses")
        spells = [spell | {"per_day": daily, "at_will": not daily} for spell in spells]
    elif spells:
        raised = re.search(r"level (\d) version|(\d)\w\w[- ]level (?:spell|version)", text)
        action |= {"casts": [spell["spell"] for spell in spells], "cast_at": raised and (raised[1] or raised[2])}
    return _numbers(text) | {"spells": spells} if spells else None


def _numbers(text: str) -> Json:
    def first(pattern: str) -> str | None:
        found = re.search(pattern, text)
        return found[1] if found else None

    return {
        "ability": (first(f"({ABILITY_NAMES})") or "")[:3].lower() or None,
        "dc": first(r"DC:? ?(\d\d?)"),
        "attack": first(r"([-+]\d\d?) to hit"),
        "level": first(r"(\d\d?)\w\w[- ]level spellcaster"),
    }


def joined_casting(castings: Iterable[Json | None]) -> Json | None:
    """A monster may have both innate and prepared spells."""
    joined: Json = {}
    for each in filter(None, castings):
        spells = joined.get("spells", []) + each["spells"]
        joined |= {key: value for key, value in each.items() if value} | {"spells": spells}
    return joined or None
