"""A spell as it is printed, from text or from Open5e."""

import re
from dataclasses import dataclass, field

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.activities import activity_in, note_unrolled, time_in
from tablekeep.hub.packs.importers.bonuses import rules_in
from tablekeep.hub.packs.importers.records import Note, kept_text, rounds_in, slug
from tablekeep.hub.packs.importers.wording import DICE, plain, sentences

SCHOOLS = "abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation"
_HIGHER = re.compile(
    r"At Higher Levels|Using a Higher-Level Spell Slot|Cantrip Upgrade|(?:This|The) spell's damage increases"
    r"|The damage increases(?= to|[^.]{0,30}when you reach)"
    r"|When you cast this spell using a spell slot of",
    re.I,
)
_PER_SLOT = r"for (?:each|every) (two )?(?:spell )?slot levels? above"


@dataclass
class PrintedSpell:
    name: str
    # time, range, components, duration, classes, and level, which is the whole of "3rd-level evocation (ritual)"
    lines: dict[str, str] = field(default_factory=dict)
    text: str = ""


def spell(printed: PrintedSpell, note: Note) -> Json:
    lines = {label: " ".join(plain(line).split()) for label, line in printed.lines.items()}
    heading, time, duration = lines.get("level", ""), lines.get("time", ""), lines.get("duration", "")
    said = re.search(r"\b(\d)(?:st|nd|rd|th)?\b", heading)
    if not said and "cantrip" not in heading.lower():
        note(msg("its level was not found, so it is a cantrip until you correct that"))
    level, school = int(said[1]) if said else 0, re.search(SCHOOLS, heading.lower())
    classes = f"{' , '.join(re.findall(r'[(]([^()]*)[)]', heading))}, {lines.get('classes', '')}"
    components, _, materials = lines.get("components", "").partition("(")
    lasts = re.sub(r"(?i)concentration,? ?", "", duration) or "Instantaneous"
    text, *higher = _HIGHER.split(plain(printed.text), maxsplit=1)
    activity = _activity(text, lines.get("range", ""), lasts, note)
    if higher and not _scale(activity, level, plain(printed.text)[len(text) :]):
        note(msg("what it does at higher levels is kept only as text"))
    beside = [f"Material: {materials.rstrip(') ')}"] * bool(materials) + [f"Casting time: {time}"] * (len(time) > 60)
    return {
        "id": slug(printed.name),
        "name": printed.name[:LONGEST_NAME],
        "description": kept_text([printed.text, *beside], note),
        "level": level,
        "school": school[0] if school else "",
        "classes": [name for each in classes.split(",") if (name := slug(each)) not in ("", "ritual")],
        "time": clipped(time or "1 action", 240),
        "range": clipped(lines.get("range", ""), 240),
        "duration": clipped(lasts[0].upper() + lasts[1:], 240),
        "rounds": rounds_in(lasts.lower(), most=600),
        "components": "".join(letter for letter in "VSM" if re.search(rf"\b{letter}\b", components)),
        "concentration": "concentration" in duration.lower(),
        "ritual": "ritual" in f"{heading} {time}".lower(),
        "activity": activity | {"cost": {"time": time_in(time)}},
        "again": bool(
            activity["effects"] and re.search(r"\b(?:later|subsequent|each of your) turns", text) and "action" in text
        ),
    }


def _activity(text: str, reach: str, lasts: str, note: Note) -> Json:
    activity, left = activity_in(f"{text}\n{reach}")
    left = [sentence for sentence in left if sentence != reach]
    feet = re.match(r"(\d{1,4}) ?f", reach)
    activity["range"] = int(feet[1]) if feet else 5 if reach.lower().startswith("touch") else None
    if not (activity["effects"] or "save" in activity or "attack" in activity):
        rules = [rule for sentence in sentences(text) for rule in rules_in(sentence)]
        on_others = not reach.lower().startswith("self") and re.search(r"\b(?:creature|target)s?\b", text[:200])
        activity["targets"]["who"] = "friend" if on_others else "self"
        if rules and not lasts.lower().startswith("instant"):
            activity["effects"] = [{"do": "condition", "rules": rules}]
            left = [sentence for sentence in sentences(text)[1:] if not rules_in(sentence)]
    if not activity["effects"]:
        note(msg("what it does is kept only as text, for the table to apply"))
        left = left or sentences(text)
    else:
        note_unrolled(text, activity, note)
        rolled = "".join(effect.get("value", "") for effect in activity["effects"])
        left += (
            each
            for each in sentences(text)
            if each not in left and any(die not in rolled for die in re.findall(r"\b\d\d?d\d+", each))
        )
    return activity | {"by_hand": clipped(" ".join(left), 240)}


def _scale(activity: Json, level: int, higher: str) -> bool:
    """Makes its dice, rays or targets follow the slot, or a cantrip's its caster's level. False if none could."""
    rolled: Json = next((effect for effect in activity["effects"] if effect["do"] in ("damage", "heal", "temp_hp")), {})
    higher = re.sub(
        r"increases to 2(d\d+) (?:at|when you reach) (?=5th|level 5)", r"increases by 1\1 when you reach ", higher
    )
    more = re.search(
        rf"(?:increases? by|additional|gain) ({DICE}|\d+)[\w ]{{0,36}}? ?(?:{_PER_SLOT}|when you reach)", higher
    )
    if more and rolled:
        slots = f"(slot - {level}){' / 2' * bool(more[2])}"
        steps = (f"floor({slots})" if more[2] else slots) if level else "at(level, {5: 1, 11: 2, 17: 3})"
        count, die, sides = more[1].partition("d")
        base = re.match(rf"(\d+)d{re.escape(sides)}\b", rolled["value"]) if die else None
        if base:
            rolled["value"] = (
                f"{{{base[1]} + {f'{count} * ' * (count != '1')}{steps}}}" + rolled["value"][len(base[1]) :]
            )
        elif not die:
            rolled["value"] += f"+{{{count} * {steps}}}"
        return bool(base or not die)
    if extra := re.search(rf"one (?:additional|more) (\w+) {_PER_SLOT}", higher):
        holder, key = (activity, "repeats") if "repeats" in activity else (activity["targets"], "count")
        if not extra[2] and "area" not in holder and holder.get(key, "1"):
            holder[key] = f"{holder.get(key, '1')} + slot - {level}"
            return True
    return False
