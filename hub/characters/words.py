"""The words and sums that every kind of sheet shares."""

import re
from collections.abc import Mapping

import lxml.html

from tablekeep.hub.engine.game.fields import Json, without_controls
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES, Ability

ABILITY_NAMES: dict[Ability, str] = {
    "str": "strength", "dex": "dexterity", "con": "constitution",
    "int": "intelligence", "wis": "wisdom", "cha": "charisma",
}  # fmt: skip
SKILLS: dict[str, Ability] = {
    "acrobatics": "dex", "animal-handling": "wis", "arcana": "int", "athletics": "str", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight-of-hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip
CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
MASTERY = "cleave|graze|nick|push|sap|slow|topple|vex"
FEET_IN_A_METRE = 10 / 3  # as the game rounds it: 1.5 m is 5 feet
COINS = ("cp", "sp", "ep", "gp", "pp")
# Headings that other programs list among features, for what a sheet has boxes of its own.
_HEADING = re.compile(
    r"(\d+: )?(.* )?ability score (improvement|increase)s?|core \w+ traits|\w+ subclass|hit points|proficiencies"
    r"|equipment|languages?|age|alignment|size|speed|creature type|darkvision.*|spellcasting|pact magic|feat|skills"
    r"|epic boon|(metamagic|eldritch invocation|maneuver) options|primal path|bard college|divine domain|druid circle"
    r"|martial archetype|monastic tradition|sacred oath|ranger archetype|roguish archetype|sorcerous origin"
    r"|otherworldly patron|arcane tradition|artificer specialist|unarmed strike"
)
_BREAKS = dict.fromkeys(("p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5"), "\n") | {"td": " ", "th": " "}
_LONGEST_HTML = 60_000


def is_heading(name: str) -> bool:
    return bool(_HEADING.fullmatch(" ".join(name[:80].lower().split())))


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


def titled(word: str) -> str:
    return word.replace("-", " ").title().replace(" Of ", " of ")


def proficiency_at(level: int) -> int:
    return 2 + (level - 1) // 4


def dice_plus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if dice and bonus else dice or str(max(bonus, 0))


def measure(count: int, unit: str) -> str:
    """A spell's time, range or duration."""
    plural = count > 1 and unit in ("round", "turn", "minute", "hour", "day")
    return f"{count} {unit}{'s' * plural}" if count and unit else unit


def damage_type(word: str) -> str | None:
    return word if word in DAMAGE_TYPES else None


def reach(kind: str, feet: int) -> str:
    """A speed or a sense that the sheet has no box for."""
    return msg("{kind} {feet} feet", kind=term("reach", kind), feet=feet)


def rule(selector: str, value: object = None, mode: str = "add", when: str | None = None) -> Json:
    return {"selector": [selector], "mode": mode, "value": None if value is None else str(value), "when": when}


def defences(vulnerable: list[str], conditions: list[str]) -> list[Json]:
    """A feature for the defences that a `SheetCopy` has no list for."""
    granted = [f"vulnerable.{kind}" for kind in vulnerable] + [f"condition_immunity.{name}" for name in conditions]
    return [{"name": "Defences", "rules": [rule(each, mode="grant") for each in granted]}] if granted else []


def rolls(
    modifiers: Mapping[Ability, int], proficiency: int, ranks: Mapping[str, float], totals: Mapping[str, int]
) -> Json:
    """A sheet's proficiencies and totals, from both by their keys, as `saves.dex` and `skills.stealth`.

    A total that is just ability and proficiency is not passed on: it would cancel what Tablekeep adds by itself and
    the other sheet leaves to its player, such as an aura.
    """
    usual = {f"saves.{ability}": bonus for ability, bonus in modifiers.items()} | {"initiative": modifiers["dex"]}
    usual |= {f"skills.{skill}": modifiers[ability] for skill, ability in SKILLS.items()}
    usual = {key: bonus + proficiency * int(ranks.get(key, 0)) for key, bonus in usual.items()}
    usual["passive_perception"] = 10 + totals.get("skills.perception", usual["skills.perception"])
    return {
        "saves": [ability for ability in modifiers if ranks.get(f"saves.{ability}", 0) >= 1],
        "skills": [titled(skill) for skill in SKILLS if ranks.get(f"skills.{skill}", 0) >= 1],
        "expertise": [titled(skill) for skill in SKILLS if ranks.get(f"skills.{skill}", 0) >= 2],
        "totals": {key: total for key, total in totals.items() if total != usual.get(key)},
    }


def plain_text(html: str) -> str:
    """A line for each paragraph or row. What Foundry marks as secret is the GM's, and stays behind."""
    parser = lxml.html.HTMLParser(encoding="utf-8")
    body = "<body>" + without_controls(html[:_LONGEST_HTML])
    page = lxml.html.document_fromstring(body.encode(errors="replace"), parser)
    for hidden in page.xpath("//script | //style | //section[contains(@class, 'secret')]"):
        hidden.clear(keep_tail=True)
    text = "".join(each if isinstance(each, str) else _BREAKS.get(each.tag, "") for each in page.xpath("//node()"))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
