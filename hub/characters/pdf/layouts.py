"""What each box is called on the sheets that can be read."""

from collections.abc import Mapping
from typing import NamedTuple

from tablekeep.hub.characters.words import ABILITY_NAMES, COINS, SKILLS
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability

Names = tuple[str, ...]


class Layout(NamedTuple):
    boxes: Mapping[str, Names]
    """By what they hold. A sheet has one of the names."""
    scores: Mapping[Ability, Names]
    """The score's box, and the modifier's."""
    rolls: Mapping[str, Names]
    """For each save and skill, its total's box, and then the boxes that mark it as proficient."""
    attacks: list[Names]
    """Name, bonus, damage and notes."""
    armour: Mapping[str, str]
    """Check boxes for training."""
    story: Mapping[str, Names]


def _skill_boxes(skill: str, tick: int) -> Names:
    name = skill.replace("-", "")
    short = name.removesuffix("handling")
    return short, f"Check Box {tick}", f"{name}Prof", f"{short}Prof"


def _attack_boxes(row: int) -> Names:
    return f"Wpn Name {row if row > 1 else ''}", f"Wpn{row} AtkBonus", f"Wpn{row} Damage", f"Wpn Notes {row}"


# The standard sheet of 2014. D&D Beyond's export grew out of it, and shares most of its names.
NAMED = Layout(
    boxes={
        "name": ("CharacterName", "CharacterName 2"),
        "class": ("ClassLevel",),
        "species": ("Race", "Species"),
        "background": ("Background",),
        "experience": ("XP", "Experience Points"),
        "ac": ("AC",),
        "max_hp": ("HPMax", "MaxHP"),
        "hp": ("HPCurrent", "CurrentHP"),
        "temp_hp": ("HPTemp", "TempHP"),
        "hit_dice": ("HDTotal", "Total", "HD"),
        "speed": ("Speed",),
        "size": ("Size",),
        "initiative": ("Initiative", "Init"),
        "passive_perception": ("Passive", "Passive1"),
        "spell_dc": ("SpellSaveDC 2", "spellSaveDC0"),
        "spell_attack": ("SpellAtkBonus 2", "spellAtkBonus0"),
        "casting": ("SpellcastingAbility 2", "spellCastingAbility0"),
        "senses": ("AdditionalSenses",),
        "defences": ("Defenses",),
        "training": ("ProficienciesLang",),
        "features": ("Features and Traits", "Feat+Traits"),
        "equipment": ("Equipment",),
        **{coin: (coin,) for coin in COINS},
    },
    scores={ability: (ability, f"{ability}mod") for ability in ABILITY_NAMES},
    rolls={
        **{
            f"saves.{ability}": (f"ST {name}", f"Check Box {box}", f"{ability}Prof")
            for (ability, name), box in zip(ABILITY_NAMES.items(), (11, 18, 19, 20, 21, 22), strict=True)
        },
        **{f"skills.{skill}": _skill_boxes(skill, box) for box, skill in enumerate(SKILLS, 23)},
    },
    attacks=[_attack_boxes(row) for row in range(1, 13)],
    armour={},
    story={
        "Alignment": ("Alignment",), "Personality": ("PersonalityTraits",), "Ideals": ("Ideals",),
        "Bonds": ("Bonds",), "Flaws": ("Flaws",), "Appearance": ("Appearance",), "Gender": ("Gender",),
        "Age": ("Age",), "Height": ("Height",), "Weight": ("Weight",), "Eyes": ("Eyes",), "Hair": ("Hair",),
        "Skin": ("Skin",), "Faith": ("Faith",), "Backstory": ("Backstory",),
        "Allies": ("FactionName", "Allies", "AlliesOrganizations"), "Treasure": ("Treasure",),
        "Attacks and spellcasting": ("AttacksSpellcasting",), "Saving throws": ("SaveModifiers",),
        "Notes": ("AdditionalNotes1", "AdditionalNotes2"),
    },
)  # fmt: skip


def _texts(*numbers: int) -> Names:
    return tuple(f"Text{number}" for number in numbers)


# The standard sheet of 2024, whose boxes only have numbers.
NUMBERED = Layout(
    boxes={
        "name": _texts(1), "background": _texts(6), "class": _texts(7), "species": _texts(8), "subclass": _texts(9),
        "level": _texts(11), "experience": _texts(12), "ac": _texts(13), "hp": _texts(14), "temp_hp": _texts(15),
        "max_hp": _texts(16), "hit_dice": _texts(17), "initiative": _texts(26), "speed": _texts(27),
        "size": _texts(28), "passive_perception": _texts(29), "features": _texts(54, 55, 57, 58),
        "training": _texts(59, 60), "spell_dc": _texts(94), "spell_attack": _texts(95), "languages": _texts(98),
        "equipment": _texts(99), "attuned": _texts(101, 102, 103), "casting": _texts(111),
        "cp": _texts(226), "sp": _texts(267), "ep": _texts(268), "gp": _texts(269), "pp": _texts(270),
    },
    scores={
        "str": _texts(64, 21), "dex": _texts(66, 22), "con": _texts(67, 24),
        "int": _texts(63, 20), "wis": _texts(65, 23), "cha": _texts(68, 25),
    },
    rolls={
        key: (f"Text{total}", f"Check Box{box}")
        for key, (total, box) in zip(
            [*(f"saves.{ability}" for ability in ABILITY_NAMES), *(f"skills.{skill}" for skill in SKILLS)],
            [
                (91, 37), (87, 33), (86, 32), (69, 4), (75, 21), (81, 26),
                (88, 34), (76, 22), (70, 16), (92, 38), (82, 27), (71, 17), (77, 23), (83, 28), (72, 19),
                (78, 25), (73, 20), (79, 31), (84, 30), (85, 29), (74, 18), (89, 35), (90, 36), (80, 24),
            ],
            strict=True,
        )
    },
    attacks=[_texts(*range(first, first + 4)) for first in range(30, 54, 4)],
    armour={
        "Light Armor": "Check Box13", "Medium Armor": "Check Box14", "Heavy Armor": "Check Box15",
        "Shields": "Check Box12",
    },
    story={"Alignment": _texts(100), "Appearance": _texts(96), "Backstory": _texts(97)},
)  # fmt: skip
NUMBERED_SLOTS = _texts(112, 113, 114, 117, 116, 115, 118, 119, 120)
NUMBERED_SPELL_NOTES = _texts(108, *range(208, 226), *range(227, 231), 244, *range(231, 237))
