"""Holds both editions' spells against the published text: dice, saves, attacks and types of damage, both ways round.

The 2024 spells' other facts are read from that text, so they are held against Open5e's files and the classes' lists.
"""

import json
import re
import sys
from pathlib import Path

sys.path.insert(0, ".")

from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES
from tablekeep.hub.engine.rules.activity import Activity, Effect, Save
from tablekeep.hub.engine.rules.formula import fill
from tablekeep.hub.engine.rules.rule import Rule
from tablekeep.hub.engine.rules.vocabulary import parts_of
from tablekeep.hub.packs.library import built_in
from tools.srd.v5_2.spells import published
from tools.srd.writing import SRD_5_2_TEXT

DATA = Path("../shared/data")
DICE, TYPES = r"\b\d+d\d+\b", "|".join(DAMAGE_TYPES)

# What the text has and the activity has not, or the other way round, and why that is right.
IN_BOTH = {
    "acid-arrow": ("half", "the half is for a miss"),
    "alter-self": ("1d6", "it is a rule about the weapon's die"),
    "magic-circle": ("cha save", "teleporting in is by hand"),
    "prismatic-spray": ("1d7, wis save", "1d7 is a d8 with no 8, and the violet ray's second save is by hand"),
    "prismatic-wall": ("wis save", "the violet layer's second save is by hand"),
    "wall-of-ice": ("5d6, con save, higher slots", "a breach is by hand"),
    "web": ("2d4, fire", "burning is by hand"),
}
DIFFERENCES = {
    "fifth": IN_BOTH
    | {
        "arcane-hand": ("2d6, higher slots", "all but the fist is by hand"),
        "color-spray": ("higher slots", "the text words it otherwise"),
        "confusion": ("1d8", "the direction is by hand"),
        "counterspell": ("1d20", "it is the ability check"),
        "dispel-evil-and-good": ("cha save, melee attack", "sending one home is by hand"),
        "earthquake": ("1d10, 1d6, 5d6, bludgeoning, con save, half", "all but the tremor is by hand"),
        "faithful-hound": ("melee attack", "the text calls it a bite"),
        "hold-monster": ("wis save", "the text words it otherwise"),
        "moonbeam": ("higher slots", "the data misprints it"),
        "shatter": ("higher slots", "the data misprints it"),
        "shillelagh": ("1d8", "it is a rule about the weapon's die"),
        "sleep": ("higher slots", "the text words it otherwise"),
        "sleet-storm": ("con save", "concentration is by hand"),
        "slow": ("1d20", "the late spell is by hand"),
        "symbol": ("10d10", "the data misprints it"),
    },
    "fifth-2024": IN_BOTH
    | {
        "confusion": ("1d4", "the direction is by hand"),
        "conjure-animals": ("str save", "the advantage is by hand"),
        "earthquake": ("12d6, 1d10, 1d6, bludgeoning, half", "fissures and buildings are by hand"),
        "mirror-image": ("1d6", "the doubles' dice are rolled together"),
        "reincarnate": ("1d10", "the new species is by hand"),
        "shillelagh": ("1d6, 1d8, 2d6", "they are rules about the weapon's die"),
        "tsunami": ("1d10, 5d10", "later rounds are its other options"),
    },
}


def texts_of_2014():
    records = json.loads((DATA / "5e-srd/5e-SRD-Spells.json").read_bytes())
    return {row["index"]: " ".join(row["desc"] + row.get("higher_level", [])) for row in records}


def said(text):
    """Each die, save, attack and type of damage that a text names."""
    text = re.sub(r"\ba d(?=\d)", "1d", text.lower())
    dealt = re.findall(rf"\dd\d+(?: \+ \d+)? ({TYPES})(?: or ({TYPES}))? damage", text)
    return {
        *re.findall(DICE, text),
        *(f"{ability} save" for ability in ABILITIES if re.search(rf"\b{ability}\w+ sav", text)),
        *(f"{kind} attack" for kind in re.findall(r"(melee|ranged) spell attack", text)),
        *(kind for kinds in dealt for kind in kinds if kind),
    }


def all_parts(spell, conditions):
    parts = [part for _, part in parts_of(spell.activity)]
    named = [conditions[part.name] for part in parts if isinstance(part, Effect) and part.name in conditions]
    return parts + [rule for condition in named for rule in condition.rules]


def saves_changed(spell, conditions):
    """A text also names the saves that it gives advantage to."""
    selectors = {each for part in all_parts(spell, conditions) if isinstance(part, Rule) for each in part.selector}
    return {f"{ability} save" for ability in ABILITIES if selectors & {"saves", f"saves.{ability}"}}


def played(spell, conditions, slot, level=1):
    """The same of its activity, with all that it leaves behind."""
    parts = all_parts(spell, conditions)
    options = [option.lower() for part in parts if isinstance(part, Activity) for option in part.options]
    scenes = [{"option": option, "choice": place, "face": place} for place, option in enumerate(options, 1)]
    scenes = scenes or [{"face": face, "again": face == 2} for face in range(1, 6)]
    found, facts = [], {"slot": slot, "level": level}
    for part in parts:
        match part:
            case Activity():
                found += [f"{part.attack} attack"] * bool(part.attack)
                found += re.findall(DICE, fill(part.die or "", facts))
            case Save():
                found.append(f"{part.ability} save")
            case Rule(mode="dice"):
                found += [*re.findall(DICE, fill(part.value, facts)), *filter(None, [part.type])]
            case Effect(value=str(dice)):
                found += re.findall(DICE, fill(dice, facts | scenes[0]))
                kinds = {fill(part.name, facts | scene) for scene in scenes} if part.name else set()
                found += kinds & set(DAMAGE_TYPES)
    return set(found)


def dice_by_sides(found):
    return {
        (count, sides) for each in found if re.fullmatch(DICE, each) for count, sides in [map(int, each.split("d"))]
    }


def faults_of(spell, conditions, text):
    base, *higher = re.split(r"Using a Higher-Level Spell Slot|Cantrip Upgrade|When you cast this spell using a", text)
    ours = played(spell, conditions, spell.level)
    yield from (each for each in ours if each not in said(text) and not (each in DAMAGE_TYPES and each in text.lower()))
    if any(effect.do not in ("transform", "summon") for effect in spell.activity.effects):
        own = re.sub(r"increases by \d+d\d+", "", base if spell.level else text)
        grown = {each for level in (5, 11, 17) for each in played(spell, conditions, spell.level, level)}
        yield from said(own) - {*ours, *grown, *saves_changed(spell, conditions)}
        step = re.search(r"increases? by (\d+)d(\d+) for (?:each|every) (?:spell )?slot level", " ".join(higher))
        if step:
            more, sides = map(int, step.groups())
            due = {(count + more, sides) for count, its in dice_by_sides(ours) if its == sides}
            if not due & dice_by_sides(played(spell, conditions, spell.level + 1)):
                yield "higher slots"
        elif dice_by_sides(ours) != dice_by_sides(played(spell, conditions, spell.level + 1)):
            yield "higher slots"
        halves = any(isinstance(part, Effect) and part.half for _, part in parts_of(spell.activity))
        if halves != bool(re.search(r"half as much|takes half", base, re.IGNORECASE)):
            yield "half"


def check_activities(rulebook, texts):
    spells, conditions = built_in(SPELLS, rulebook), built_in(CONDITIONS, rulebook)
    assert spells.keys() == texts.keys()
    found = {key: sorted(set(faults_of(spells[key], conditions, text))) for key, text in texts.items()}
    known = {key: sorted(what.split(", ")) for key, (what, _) in DIFFERENCES[rulebook].items()}
    wrong = {key: faults for key, faults in found.items() if faults != known.get(key, [])}
    assert not wrong, "\n".join(f"{key}: {', '.join(faults)}" for key, faults in wrong.items())
    print(f"{rulebook}: {len(spells) - len(known)} of {len(spells)} spells agree with the text, and these are known:")
    print(*(f"  {key}: {what} ({why})" for key, (what, why) in DIFFERENCES[rulebook].items()), sep="\n")


def check_the_facts_of_2024():
    """Open5e rounds long casting times, so only parts of a turn are compared."""
    theirs = {
        row["fields"]["name"]: row["fields"] for row in json.loads((DATA / "srd-5.2/open5e/Spell.json").read_bytes())
    }
    spells = built_in(SPELLS, "fifth-2024").values()
    assert theirs.keys() == {spell.name for spell in spells}
    for spell in spells:
        row = theirs[spell.name]
        row["classes"] = sorted(each.partition("_")[2] for each in row["classes"])
        row["components"] = "V" * row["verbal"] + "S" * row["somatic"] + "M" * row["material"]
        row["range"] = row["range_text"]
        for fact in ("level", "school", "classes", "range", "components", "concentration", "ritual"):
            assert getattr(spell, fact) == row[fact], (spell.id, fact)
        assert row["duration"].lower().rstrip("s") in spell.duration.lower(), spell.id
        assert row["casting_time"].startswith(spell.activity.cost.time or "1") or spell.id == "plant-growth", spell.id
    print(f"{len(spells)} spells of 2024 have the facts that Open5e gives them")


def check_the_class_lists_of_2024():
    """The lists leave out a few spells whose own headings name the class. The heading holds."""
    text = (DATA / SRD_5_2_TEXT).read_text(encoding="utf-8").replace("*", "")
    spells = {spell.name: spell for spell in built_in(SPELLS, "fifth-2024").values()}
    for calling, table in re.findall(r"^#+ (\w+) Spell List(.*?)^#+ \w+ Subclass", text, re.MULTILINE | re.DOTALL):
        listed = spells.keys() & set(re.findall(r"^\| *([^|]+?) *\|", table, re.MULTILINE))
        assert listed and all(calling.lower() in spells[name].classes for name in listed), calling


check_the_facts_of_2024()
check_the_class_lists_of_2024()
check_activities("fifth", texts_of_2014())
check_activities("fifth-2024", {spell["id"]: text for spell, text in published(DATA)})
