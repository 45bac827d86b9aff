import pytest

from tests.character_files.files import (
    CLASS_FEATURE,
    beyond,
    beyond_class,
    beyond_item,
    by_name,
    modifier,
    read,
    stats,
)

PLATE = beyond_item("Plate", filterType="Armor", armorTypeId=3, armorClass=18, baseArmorName="Plate")
HALF_PLATE = beyond_item("Half Plate", armorTypeId=2, armorClass=15)
LEATHER = beyond_item("Leather", armorTypeId=1, armorClass=11)
SHIELD = beyond_item("Shield", armorTypeId=4, armorClass=2)
PLUS_ONE = modifier("bonus", "armor-class", 1)
NEEDS_ATTUNING = modifier("bonus", "armor-class", 1, requiresAttunement=True)
UNARMOURED = modifier("set", "unarmored-armor-class", statId=3)
BRACERS = beyond_item("Bracers", modifier("bonus", "unarmored-armor-class", 2, restriction="with no shield"))
SHELL = [modifier("set", "unarmored-armor-class", 7), modifier("ignore", "unarmored-dex-ac-bonus")]


@pytest.mark.parametrize("wrap", [lambda c: c, lambda c: {"success": True, "data": c}, lambda c: {"character": c}])
def test_it_is_found_in_any_wrapper(wrap):
    sheet, notes = read(wrap(beyond()))
    assert (sheet.name, sheet.max_hp, sheet.ac, sheet.speed, sheet.totals, notes) == ("Oda", 38, 13, 30, {}, [])


@pytest.mark.parametrize(
    ("inventory", "modifiers", "customs", "ac"),
    [
        ([LEATHER], {}, {}, 14),
        ([HALF_PLATE], {}, {}, 17),
        ([HALF_PLATE], {"feat": [modifier("set", "ac-max-dex-armored-modifier", 3)]}, {}, 18),
        ([PLATE, LEATHER, SHIELD, SHIELD], {"class": [modifier("bonus", "armored-armor-class", 1)]}, {}, 21),
        ([SHIELD], {"class": [modifier("bonus", "armored-armor-class", 1)]}, {}, 15),
        ([PLATE, beyond_item("Leather +1", PLUS_ONE, armorTypeId=1, armorClass=11)], {}, {}, 18),
        ([beyond_item("Shield +1", PLUS_ONE, armorTypeId=4, armorClass=2)], {}, {}, 16),
        ([beyond_item("Ring", NEEDS_ATTUNING)], {"item": [NEEDS_ATTUNING]}, {}, 13),
        ([beyond_item("Ring", NEEDS_ATTUNING, attuned=True, equipped=False)], {}, {}, 13),
        ([beyond_item("Ring", NEEDS_ATTUNING, attuned=True)], {"item": [NEEDS_ATTUNING]}, {}, 14),
        ([beyond_item("Ring", id=9)], {"item": [PLUS_ONE | {"componentId": 9}]}, {}, 14),
        ([SHIELD], {"class": [UNARMOURED, modifier("set", "unarmored-armor-class", statId=5)]}, {}, 17),
        ([LEATHER], {"class": [UNARMOURED]}, {}, 14),
        ([LEATHER], {"race": [modifier("set", "unarmored-armor-class", 3)]}, {}, 16),
        ([SHIELD], {"race": SHELL}, {}, 19),
        ([BRACERS], {}, {}, 15),
        ([BRACERS, SHIELD], {}, {}, 15),
        ([PLATE], {"race": [PLUS_ONE]}, {2: 1, 3: "2"}, 22),
        ([PLATE, SHIELD], {}, {4: 15}, 17),
        ([PLATE, SHIELD], {}, {1: 12, 2: 1}, 12),
    ],
)
def test_armour_class(inventory, modifiers, customs, ac):
    rows = [{"typeId": kind, "value": value, "valueId": None} for kind, value in customs.items()]
    assert read(beyond(inventory=inventory, modifiers=modifiers, characterValues=rows)).sheet.ac == ac


def test_scores_are_capped_then_set_then_overridden():
    raised = [modifier("bonus", f"{name}-score", 6) for name in ("strength", "dexterity", "constitution")]
    sheet = read(
        beyond(
            modifiers={"feat": [*raised, modifier("bonus", "ability-score-maximum", 4, statId=2)]},
            bonusStats=stats(None, None, 1, None, None, None),
            overrideStats=stats(None, 0, None, None, None, 3),
            inventory=[
                beyond_item("Band", modifier("set", "intelligence-score", 19), modifier("set", "wisdom-score", 9))
            ],
        )
    ).sheet
    assert list(sheet.abilities.values()) == [20, 22, 21, 19, 13, 3]
    assert (sheet.items[0].rules[0].selector, sheet.items[0].rules[0].mode) == (["scores.int"], "floor")


def test_a_2024_background_replaces_the_scores_of_a_species():
    race = {"fullName": "Orc", "racialTraits": [{"definition": {"id": 1, "name": "Ability Score Increase"}}]}
    modifiers = {"race": [modifier("bonus", "strength-score", 2, 1)], "feat": [modifier("bonus", "wisdom-score", 2, 2)]}
    feats = [
        {
            "definition": {
                "id": 2,
                "name": "Sage Ability Score Improvements",
                "categories": [{"tagName": "__INITIAL_ASI"}],
            }
        }
    ]
    assert read(beyond(race=race, modifiers=modifiers)).sheet.abilities["str"] == 17
    sheet = read(beyond(race=race, modifiers=modifiers, feats=feats)).sheet
    assert (sheet.abilities["str"], sheet.abilities["wis"], sheet.features) == (15, 15, [])


def test_two_classes_give_only_what_each_has_reached():
    sorcerer = beyond_class("Sorcerer", 2, 6, [(1, "Scales", 1), (2, "Wings", 14)], first=False)
    of_classes = [
        modifier("bonus", "hit-points-per-level", 1, 1),
        modifier("bonus", "strength-score", 2, 2),
        modifier("proficiency", "charisma-saving-throws", of=6, availableToMulticlass=False),
        modifier("proficiency", "strength-saving-throws", of=10, availableToMulticlass=False),
        modifier("bonus", "speed", 5, 99, componentTypeId=CLASS_FEATURE),
    ]
    file = beyond(
        classes=[sorcerer, beyond_class()],
        modifiers={"class": of_classes, "feat": [modifier("bonus", "hit-points-per-level", 2)]},
        removedHitPoints=6,
    )
    sheet = read(file).sheet
    assert [(each.name, each.level) for each in sheet.classes] == [("Fighter", 4), ("Sorcerer", 2)]
    assert (sheet.max_hp, sheet.hp, sheet.saves, sheet.abilities["str"], sheet.speed) == (56, 50, ["str"], 15, 30)
    assert list(by_name(sheet.features)) == ["Scales"]
    assert read(file | {"optionalClassFeatures": [{"classFeatureId": 99}]}).sheet.speed == 35


def test_hit_points_that_are_fixed_or_overridden():
    sheet, notes = read(beyond(preferences={"hitPointType": 1}))
    assert sheet.max_hp == 36
    assert "36" in notes[0] and "38" in notes[0]
    assert read(beyond(bonusHitPoints=5)).sheet.max_hp == 43
    assert read(beyond(bonusHitPoints=5, overrideHitPoints=50)).sheet.max_hp == 50


def test_only_unusual_totals_are_passed_on():
    modifiers = [
        modifier("proficiency", "arcana"),
        modifier("expertise", "stealth"),
        modifier("bonus", "initiative", bonusTypes=[1]),
        modifier("bonus", "wisdom-saving-throws", 5, restriction="against fear"),
    ]
    customs = [{"typeId": 26, "value": 3, "valueId": "10"}, {"typeId": 23, "value": 9, "valueId": 2}]
    sheet = read(beyond(modifiers={"feat": modifiers}, characterValues=customs)).sheet
    assert (sheet.skills, sheet.expertise) == (["Arcana", "Religion", "Stealth"], ["Stealth"])
    assert sheet.totals == {"skills.athletics": 9, "initiative": 5}


def test_counters_renamed_weapons_and_custom_things():
    limit = {"maxUses": 1, "statModifierUsesId": 3, "operator": 1, "resetType": 1}
    sword = beyond_item(
        "Longsword, +1", modifier("bonus", "magic", 1), key=5, filterType="Weapon", type="Longsword", baseItemId=4,
        categoryId=2, damage={"diceString": "1d8"}, damageType="Slashing", description="<p>Old &amp; <b>keen</b></p>",
    )  # fmt: skip
    bite = {"name": "Bite", "rangeId": 1, "statId": 1, "isProficient": True, "diceCount": 1, "diceType": 6}
    sheet = read(
        beyond(
            classes=[beyond_class(features=[(1, "Roar", 1)])],
            actions={"class": [{"name": "Roar (use)", "componentId": 1, "limitedUse": limit}]},
            modifiers={"class": [modifier("proficiency", "martial-weapons")]},
            inventory=[sword],
            characterValues=[
                {"typeId": 8, "value": "Gnaw", "valueId": "5"},
                {"typeId": 12, "value": 2, "valueId": "5"},
            ],
            customItems=[{"id": 3, "name": "Odd key", "quantity": None}],
            customActions=[bite | {"damageTypeId": 2}],
            customDefenseAdjustments=[{"type": 2, "adjustmentId": 9}],
        )
    ).sheet
    assert [(each.name, each.uses, each.rest) for each in sheet.features] == [("Roar", 3, "short")]
    assert [(each.name, each.base, each.bonus) for each in sheet.items] == [
        ("Gnaw", "Longsword", 1),
        ("Odd key", None, 0),
    ]
    assert [(each.name, each.bonus, each.damage) for each in sheet.attacks] == [
        ("Bite", 4, "1d6+2"),
        ("Gnaw", 7, "1d8+3"),
    ]
    assert (sheet.items[0].description, sheet.resist) == ("Old & keen", ["fire"])


def test_spells_of_every_source():
    def spell(name, level=1, **more):
        return {"definition": {"name": name, "level": level}} | more

    book = [spell("Spark", 0), spell("Ward", prepared=True), spell("Nap")]
    sheet, notes = read(
        beyond(
            classes=[beyond_class("Wizard", die=6, spellPrepareType=1)],
            classSpells=[{"characterClassId": 6, "spells": book}],
            spells={
                "race": [spell("Gloom", limitedUse={"maxUses": 1})],
                "class": [spell("Mask", usesSpellSlot=False), spell("Boon", usesSpellSlot=True)],
                "item": [spell("Blaze")],
            },
        )
    )
    assert {each.name: each.how for each in sheet.spells} == {
        "Spark": "prepared", "Ward": "prepared", "Nap": "known", "Gloom": "daily", "Mask": "at_will", "Boon": "always",
    }  # fmt: skip
    assert notes == ["Left out: Blaze."]  # as it has no such item


def test_what_has_no_place_is_named():
    sheet, notes = read(
        beyond(
            modifiers={"race": [modifier("set", "innate-speed-flying")]},
            creatures=[{"name": None, "definition": {"name": "Owl"}}],
            conditions=[{"id": 11}],
        )
    )
    assert "fly 30 feet" in sheet.notes
    assert all(word in " ".join(notes) for word in ("fly 30 feet", "Owl", "poisoned"))


def test_a_domains_spells_are_taken_from_its_table():
    rows = "".join(
        f"<tr><td>{at}</td><td>{names}</td></tr>"
        for at, names in (("1st", "fog, mud"), ("3rd", "dew, hail"), ("5th", "sleet, ice"))
    )
    cleric = beyond_class("Cleric", spellPrepareType=1)
    cleric["subclassDefinition"] = {"name": "Rain Domain", "description": f"<table>{rows}</table>"}
    spells = read(beyond(classes=[cleric])).sheet.spells
    assert [(each.name, each.level, each.how) for each in spells] == [
        ("Fog", 1, "always"), ("Mud", 1, "always"), ("Dew", 2, "always"), ("Hail", 2, "always"),
    ]  # fmt: skip


def test_an_option_a_trait_and_a_feature_may_have_one_id():
    option = {"componentId": 1, "definition": {"id": 2, "entityTypeId": 55, "name": "Hard Stare"}}
    file = beyond(
        classes=[beyond_class(features=[(1, "Tricks", 1), (2, "Late Growth", 12)])],
        options={"class": [option]},
        feats=[{"componentId": 2, "componentTypeId": 77, "definition": {"id": 9, "name": "Bookish"}}],
        modifiers={
            "class": [
                modifier("bonus", "strength-score", 2, 2, componentTypeId=CLASS_FEATURE),
                modifier("bonus", "armor-class", 1, 2, componentTypeId=55),
            ],
            "feat": [modifier("bonus", "intelligence-score", 1, 9)],
        },
    )
    sheet = read(file).sheet
    assert (sheet.abilities["str"], sheet.abilities["int"], sheet.ac) == (15, 13, 14)
    assert set(by_name(sheet.features)) == {"Tricks", "Tricks: Hard Stare", "Bookish"}


def test_hit_points_from_an_item_count_unless_they_are_healing():
    more = modifier("bonus", "hit-points", 10)
    items = [
        beyond_item("Oak heart", more),
        beyond_item("Salve", more, isConsumable=True),
        beyond_item("Ring", more | {"dice": {"diceString": "1d6"}}),
    ]
    assert read(beyond(inventory=items)).sheet.max_hp == 48
