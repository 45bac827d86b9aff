import pytest

from tablekeep.hub.characters.pdf import handwriting
from tablekeep.hub.errors import Problem
from tests.character_files.files import by_name, pdf, read

SCORES = {"STR": 16, "DEX": 10, "CON": 14, "INT": 8, "WIS": 10, "CHA": 16}
SHEET = {"CharacterName": "Åsa", "ClassLevel": "Paladin 5 / Warlock 2", "AC": "18 (shield)", "HPMax": 58} | SCORES


def test_the_2014_sheet():
    front = SHEET | {
        "Race ": "Half-Elf", "XP": "23,000", "Speed": "30 ft.", "GP": "1 200",
        "STR": "+3", "STRmod": 16, "INT": "", "INTmod": "−1",
        "Check Box 22": True, "ST Charisma": "+6", "Check Box 11": False,
        "Check Box 26": True, "Athletics": "+9", "Stealth ": "+1",
        "Wpn Name": "Longsword", "Wpn1 AtkBonus": "+ 7", "Wpn1 Damage": "1d8 + 4 / S",
        "Equipment": "Chain mail, shield, longsword\r2 daggers; Rope, hempen (50 feet)",
        "ProficienciesLang": "Languages: Common, Sahuagin\rArmor: light, shields",
        "Features and Traits": "Lay on Hands (25/day)\rGrudge: you never forget.\rIt is a long list.\rBrave, Lucky",
    }  # fmt: skip
    magic = {
        "Spells 1014": ("Eldritch Blast", 40, 607),
        "SlotsTotal 19": (4, 51, 457), "Spells 1015": ("Bless", 40, 422), "Check Box 251": (True, 32, 421),
        "SlotsTotal 20": (2, 51, 228), "Spells 1046": ("Aid", 40, 209), "Check Box 313": (False, 32, 208),
        "SlotsTotal 21": ("", 240, 625), "Spells 1048": ("Fly (C)", 229, 606),
    }  # fmt: skip
    sheet, notes = read(pdf(front, magic))
    assert (sheet.name, sheet.ac, sheet.max_hp, sheet.experience, sheet.coins) == ("Åsa", 18, 58, 23000, {"gp": 1200})
    assert list(sheet.abilities.values()) == list(SCORES.values())
    assert notes == ["The sheet has only modifiers for INT, so even scores were assumed."]
    assert (sheet.saves, sheet.expertise, sheet.totals) == (["cha"], ["Athletics"], {"skills.stealth": 1})
    assert [(each.bonus, each.damage, each.damage_type) for each in sheet.attacks] == [(7, "1d8+4", "slashing")]
    assert [(each.name, each.count, each.equipped) for each in sheet.items] == [
        ("Chain mail", 1, True), ("shield", 1, True), ("longsword", 1, True),
        ("daggers", 2, False), ("Rope, hempen (50 feet)", 1, False),
    ]  # fmt: skip
    assert (sheet.languages, sheet.training) == (["Common", "Sahuagin"], ["Light Armor", "Shields"])
    assert {each.name: each.uses for each in sheet.features} == {
        "Lay on Hands": 25,
        "Grudge": None,
        "Brave": None,
        "Lucky": None,
    }
    assert by_name(sheet.features)["Grudge"].description == "you never forget.\nIt is a long list."
    assert [(each.name, each.level, each.how) for each in sheet.spells] == [
        ("Eldritch Blast", 0, "prepared"), ("Fly", 3, "known"), ("Bless", 1, "prepared"), ("Aid", 2, "known"),
    ]  # fmt: skip
    assert sheet.slots is None
    assert read(pdf(front | {"ClassLevel": "Paladin 5"}, magic)).sheet.slots[:3] == [4, 2, 0]


def test_beyonds_export_which_has_no_list_of_fields():
    front = SCORES | {
        "CharacterName": "Oda", "CLASS  LEVEL": "Wizard 3", "MaxHP": 20, "AC": 12, "CurrentHP": "",
        "IntProf": "•", "AnimalHandlingProf": "P", "StealthProf": "E", "ArcanaProf": "H",
        "Defenses": "Resistances - Fire, Cold\nImmunities - Magical Sleep",
        "FeaturesTraits1": "=== WIZARD FEATURES ===\n\n* Second Breath • HB 1\nYou rally.\n | 2 / Short Rest • Special",
        "FeaturesTraits2": "* Wizard Subclass • HB 2\n | Evoker",
        "Eq Name0": "Staff of Reeds", "Eq Name1": "Arrows", "Eq Qty1": 20, "Attuned Name1": "Staff of Reeds",
        "Wpn Name": "Spark", "Wpn1 AtkBonus": "+1", "Wpn1 Damage": "1d10 Fire",
    }  # fmt: skip
    magic = {"spellHeader0": "=== CANTRIPS ===", "spellName0": "Spark", "spellHeader1": "=== 1st LEVEL ==="}
    magic |= {"spellSlotHeader1": "4 Slots OOOO", "spellName1": "Alarm [R]"}
    sheet, notes = read(pdf(front, magic, {"spellName2": "Nap", "spellSaveHit2": "WIS 9"}, listed=False))
    assert (sheet.classes[0].subclass.name, sheet.max_hp, sheet.resist) == ("Evoker", 20, ["cold", "fire"])
    assert (sheet.saves, sheet.skills, sheet.expertise) == (["int"], ["Animal Handling", "Stealth"], ["Stealth"])
    assert [(each.name, each.uses, each.rest) for each in sheet.features] == [("Second Breath", 2, "short")]
    assert [(each.count, each.attuned) for each in sheet.items] == [(1, True), (20, False)]
    assert [(each.name, each.level, each.damage, each.save) for each in sheet.spells] == [
        ("Spark", 0, "1d10", None), ("Alarm", 1, None, None), ("Nap", 1, None, "wis"),
    ]  # fmt: skip
    assert "Magical Sleep" in notes[-1]


def test_the_2024_sheet():
    sheet = read(
        pdf(
            {"Text1": "Oda", "Text7": "Cleric", "Text9": "Life Domain", "Text11": 3, "Text16": 24, "Text13": 16},
            {"Text65": 17, "Check Box21": True, "Check Box25": True, "Check Box14": True, "Text270": 2},
            {"Text105.0": "1", "Text106.0": "Bless", "Check Box252.0": True, "Text112": 4},
        )
    ).sheet
    assert (sheet.edition, sheet.classes[0].level, sheet.classes[0].subclass.name) == ("fifth-2024", 3, "Life Domain")
    assert (sheet.abilities["wis"], sheet.saves, sheet.skills, sheet.training) == (
        17,
        ["wis"],
        ["Medicine"],
        ["Medium Armor"],
    )
    assert [(each.name, each.level, each.concentration) for each in sheet.spells] == [("Bless", 1, True)]


def test_totals_tell_of_proficiency_where_nothing_is_ticked():
    sheet = read(pdf(SHEET | {"ST Wisdom": "+3", "Persuasion": "6", "Arcana": "-1"})).sheet
    assert (sheet.saves, sheet.skills, sheet.totals) == (["wis"], ["Persuasion"], {})


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("Level 5 paladin", "Paladin 5"),
        ("3rd-level Life Cleric", "Cleric 3 Life"),
        ("Fighter (Champion) 5, Wiz2", "Fighter 5 Champion; Wizard 2"),
        ("Fighter/Rogue 3/2", "Fighter 3; Rogue 2"),
        ("Lvl 7 (Paladin 5 & Warlock 2)", "Paladin 5; Warlock 2"),
        ("Rogue 4 - Arcane Trickster", "Rogue 4 Arcane Trickster"),
        ("Blood Hunter (6)", "Blood Hunter 6"),
        ("Blood Hunter (Lycan) 6", "Blood Hunter 6 Lycan"),
        ("Blood Hunter 3 / Bard 1", "Blood Hunter 3; Bard 1"),
        ("Druid", "Druid None"),
    ],
)
def test_classes_as_people_write_them(text, classes):
    found = handwriting.classes_in(text)
    written = [
        f"{each['name']} {each['level']} {(each.get('subclass') or {}).get('name', '')}".strip() for each in found
    ]
    assert "; ".join(written) == classes


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf({}), "flattened"),
        (pdf(dict.fromkeys(SHEET, "")), "empty"),
        (pdf({"Surname": "Oda"}), "not a standard character sheet"),
        (pdf(SHEET | {"ClassLevel": "Fighter/Wizard 5"}), "Fighter/Wizard 5"),
        (pdf(*[{}] * 31), "30 pages"),
        (b"%PDF-1.7 and no more", "damaged"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(file, cause):
    with pytest.raises(Problem, match=cause):
        read(file)


@pytest.mark.parametrize(
    ("box", "text", "field", "number", "noted"),
    [
        ("AC", "16 + 2 (shield)", "ac", 18, False),
        ("AC", "16/18", "ac", 16, True),
        ("HPMax", "10+6*6+12 = 58", "max_hp", 58, False),
        ("HPMax", "40/58", "max_hp", 58, True),
        ("HPMax", "58 (63)", "max_hp", 58, True),
        ("Speed", "7,5 m", "speed", 25, False),
    ],
)
def test_numbers_as_people_write_them(box, text, field, number, noted):
    sheet, notes = read(pdf(SHEET | {box: text}))
    assert (getattr(sheet, field), bool(notes)) == (number, noted)


def test_subclasses_and_choices_among_the_features():
    written = [
        "1. Oath of Embers Spells",
        "2. Oath of Embers: I keep the fire.",
        "3. Patron: the deep",
        "4. invocations: devil's sight, agonizing blast",
        "5. Feats: Alert, Tough",
    ]
    sheet = read(pdf(SHEET | {"Features and Traits": "\r".join(written)})).sheet
    assert [each.subclass.name for each in sheet.classes] == ["Oath of Embers", "the deep"]
    assert [each.name for each in sheet.features[1:]] == [
        "invocations: devil's sight", "invocations: agonizing blast", "Alert", "Tough",
    ]  # fmt: skip


def test_a_species_or_a_total_in_the_box_of_classes():
    sheet = read(pdf(SHEET | {"ClassLevel": "Hill Dwarf Cleric 3 / Rouge 2 (5)", "Race ": "Hill dwarf"})).sheet
    assert [(each.name, each.level, each.subclass) for each in sheet.classes] == [
        ("Cleric", 3, None), ("Rogue", 2, None),
    ]  # fmt: skip
