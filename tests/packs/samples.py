"""One monster of our own, as each kind of source would give it, and some spells, items and stat lines."""

import json
import re
import textwrap

LINES = {
    "Saving Throws": "Con +6, Wis +4",
    "Skills": "Perception +4, Sleight of Hand +5",
    "Damage Resistances": "cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
    "Damage Immunities": "poison",
    "Condition Immunities": "charmed, poisoned",
    "Senses": "darkvision 60 ft., passive Perception 14",
    "Languages": "Common, Sylvan",
    "Challenge": "5 (1,800 XP)",
}
TOP = {"Armor Class": "15 (natural armor)", "Hit Points": "90 (12d8 + 36)", "Speed": "30 ft., swim 40 ft."}
SCORES = {"STR": "18 (+4)", "DEX": "14 (+2)", "CON": "16 (+3)", "INT": "8 (-1)", "WIS": "12 (+1)", "CHA": "10 (+0)"}
SECTIONS = {
    "Traits": {
        "Speed of the Flood": "In a river, nothing slows the warden.",
        "Innate Spellcasting": "Its ability is Wisdom (spell save DC 12).\nAt will: light\n2/day each: fog cloud, web",
    },
    "Actions": {
        "Multiattack": "The warden makes three attacks: one with its bite and two with its fists.",
        "Bite": "Melee Weapon Attack: +7 to hit, reach 5 ft., one foe. Hit: 3 (1d8 - 1) piercing damage plus 7 (2d6) "
        "poison damage.",
        "Fist": "Melee Weapon Attack: +7 to hit, reach 10 ft., one foe. Hit: 11 (2d6 + 4) bludgeoning damage, and the "
        "foe is grappled (escape DC 15).",
        "Silt Flood (Recharge 5-6)": "Each creature in a 30-foot cone needs a DC 14 Constitution saving throw, taking "
        "21 (6d6) cold damage on a failure, or half as much otherwise.",
    },
    "Bonus Actions": {"Sink": "The warden slips under the water."},
    "Reactions": {"Splash": "Whoever struck it must succeed on a DC 12 Dexterity saving throw or be blinded."},
}
NAME, KIND = "Fen Warden", "Large fey (spirit), neutral"


def written(label, entry, heading, scores, name=NAME, kind=KIND):
    """Each argument is a pattern for that part."""
    lines = [name, kind, *(label.format(*pair) for pair in TOP.items()), scores]
    lines += [label.format(*pair) for pair in LINES.items()]
    for section, entries in SECTIONS.items():
        lines += [heading(section)] * (section != "Traits") + [entry.format(*pair) for pair in entries.items()]
    return "\n".join(lines) + "\n"


ROWS = " ".join(SCORES) + "\n" + " ".join(SCORES.values())
DOWN = "\n".join(f"{name}\n{score}" for name, score in SCORES.items())
TABLE = f"|{'|'.join(SCORES)}|\n|{':---:|' * 6}\n|{'|'.join(SCORES.values())}|"
PLAIN = written("{} {}", "{}. {}", str, ROWS)


def column(width):
    lines = [
        piece
        for line in written("{} {}", "{}. {}", str.upper, ROWS, NAME.upper()).split("\n")
        for piece in textwrap.wrap(line, width)
    ]
    lines[-6:-6] = ["112", "CHAPTER 4 | MARSH FOLK"]
    text = "\n".join(lines).replace("bludgeoning damage", "blud-\ngeoning damage")
    return re.sub(r"-(?=[ \n]?1\))", "−", text).replace("fi", "ﬁ").replace("5-6", "5–6")


def marked(label):
    return written(label, "\n***{}.*** {}", "\n### {}".format, f"___\n{TABLE}\n___", f"## {NAME}", f"*{KIND}*\n___")


def listed(section):
    return "".join(f"  - name: {name}\n    desc: {json.dumps(text)}\n" for name, text in SECTIONS[section].items())


OBSIDIAN = f"""# Notes
```statblock
name: {NAME}
size: Large
type: fey
subtype: spirit
ac: !!int "15"
hp: 90
hit_dice: 12d8 + 36
speed: 30 ft., swim 40 ft.
stats: [18, 14, 16, 8, 12, 10]
saves:
  - constitution: 6
  - wisdom: 4
skillsaves:
  - name: "[[skills#Perception|Perception]]"
    desc: "+4"
  - sleight of hand: 5
damage_resistances: {LINES["Damage Resistances"]}
damage_immunities: poison
condition_immunities: "[charmed](rules/conditions.md#charmed), poisoned"
senses: {LINES["Senses"]}
languages: Common, Sylvan
cr: 5
traits:
{listed("Traits")}actions:
{listed("Actions")}bonus_actions:
{listed("Bonus Actions")}reactions:
{listed("Reactions")}```
"""
FORMS = {
    "plain": PLAIN,
    **{f"a PDF column {width} wide": column(width) for width in (27, 34, 41, 48, 56)},
    "scores one to a line": written("{} {}", "\n{}. {}", str, DOWN, f"{NAME}\nLegacy\nLearn More") + "Monster"
    " Tags: Fey",
    "values under their labels": written("{}\n{}", "{}: {}", str, DOWN.replace(" (", "\n(")),
    "a book's mark and tabs": written("{}\t{}", "{}. {}", str, ROWS.replace(") ", ")\t"), f"{NAME}\nMF\np112"),
    "dice with no average": re.sub(r"\d+ (\(\dd\d[^)]*\) \w+ damage)", r"\1", PLAIN),
    "one long line": " ".join(PLAIN.split()),
    "Markdown": marked("- **{}:** {}"),
    "bullets": written("- **{}:** {}", "- **{}:** {}", "## {}".format, TABLE, f"# {NAME}"),
    "headings as titles": written("**{}** {}", "#### {}\n{}", "### {}".format, TABLE, f"## {NAME}").replace(
        "#### Speed", "### Traits\n#### Speed"
    ),
    "GM Binder": "___\n" + textwrap.indent(marked("- **{}** {}"), "> ", lambda _: True) + "\n\\pagebreak\n",
    "Homebrewery V3": "{{monster,frame,wide\n" + marked("**{}** :: {}").replace("\n\n*", "\n:\n*") + "}}\n\\page",
    "HTML": written("<p><b>{}</b> {}</p>", "<p><b>{}.</b> {}</p>", "<h3>{}</h3>".format, ROWS, f"<h1>{NAME}</h1>"),
    "Obsidian": OBSIDIAN,
}  # fmt: skip

OF_2024 = """Cinder Hound
Medium or Small Elemental, Unaligned
AC 14 Initiative +5 (15)
HP 45 (7d8 + 14)
Speed 40 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 16 +3 +3 D ex 14 +2 +4 C on 14 +2 +2
I nt 4 −3 −3 W IS 12 +1 +1 C ha 6 −2 −2
Immunities Fire; Exhaustion, Prone
Senses Darkvision 60 ft.; Passive Perception 11
Languages None
CR 3 (XP 700; PB +2)
Actions
Multiattack. It makes two attacks, using Maul or Spit in any
combination.
Maul. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slash-
ing damage. If the foe is a Medium or smaller creature, it has the
Prone condition.
Spit. Ranged Attack Roll: +4, range 30 ft. Hit: 5 (2d4) Fire damage, and the
foe's Speed decreases by 10 feet until the end of its next turn.
Ash Cloud (Recharge 6). Constitution Saving Throw: DC 13, each creature
in a 15-foot Cone. Failure: 10 (3d6) Fire damage, and the foe has the Blinded
condition until the start of the hound's next turn. Success: Half damage only.
Bonus Actions
Flare (2/Day). The hound casts Faerie Fire, with Wisdom (spell save DC 11).
"""
SPELL = """Mire Bolt
2nd-level conjuration (ritual)
Casting Time: 1 bonus action
Range: 60 feet
Components: V, S, M (a dried
frog)
Duration: Concentration, up to 1 minute
Mud bursts in a 10-foot-radius sphere. Each creature there must make a Dexterity saving throw. On a failed save, it
takes 3d6 acid damage and is restrained. On a success, it takes half as much.
At Higher Levels. The damage increases by 2d6 for each slot level above 2nd.
Classes: Druid, Witch
"""
ITEM = """### Reed Blade
*Weapon (any sword), rare (requires attunement by a druid)*

You have a +2 bonus to attack and damage rolls with it. While you hold it, you have resistance to poison damage.
When you hit with this sword, the target takes an extra 1d6 cold damage. You have a +1 bonus to AC against frogs.

It has 5 charges, and regains 1d4 expended charges at dawn. You can expend 2 charges to cast *web* (save DC 14).
"""
OSE = """Bog Imp
Small and spiteful.
AC 6 [13], HD 2+1* (10hp), Att 2 × claw (1d4), 1 × bite
(1d6 + poison), THAC0 17 [+2], MV 90’ (30’), SV D12 W13 P14 B15 S16 (2), ML 8, XP 35, NA 2d4 (3d6)
▶ Poison: Sleep for a turn.
"""
CAIRN = """### Peat Troll
9 HP, 1 Armor, 15 STR, 8 DEX, 6 WIL, claws (d8+d8), hurled turf (d6, _blast_)
- Critical Damage: drags its prey under.
"""
