import json

import pytest

from tablekeep.hub.errors import Problem
from tests.character_files.files import by_name, effect, foundry, foundry_class, foundry_item, read

MULTIPLY, ADD, DOWNGRADE, UPGRADE, OVERRIDE = range(1, 6)
WARD = effect(("system.attributes.ac.bonus", ADD, "+1"))


def armour(kind, value, *effects, equipped=True, dex=None, **more):
    worn = {"type": {"value": kind}, "armor": {"value": value, "dex": dex}, "equipped": equipped}
    return foundry_item(kind, "equipment", *effects, **worn | more)


def ring(*effects, **more):
    return foundry_item("Ring", "equipment", *effects, **{"equipped": True, "attunement": "required"} | more)


def feat(*changes, **system):
    return foundry_item("Knack", "feat", effect(*changes), **system)


MAGIC = (("system.properties", ADD, "mgc"), ("system.armor.magicalBonus", UPGRADE, "2"))


@pytest.mark.parametrize(
    ("items", "stored", "ac"),
    [
        ([], {}, 13),
        ([armour("heavy", 18, equipped=False), armour("light", 11)], {}, 14),
        ([armour("medium", 14, dex=2), armour("shield", 2)], {}, 18),
        ([armour("heavy", 16, effect(*MAGIC, type="enchantment", origin="Item.x"))], {}, 18),
        ([armour("heavy", 16, effect(*MAGIC, type="enchantment"))], {}, 16),
        ([ring(WARD)], {}, 13),
        ([ring(WARD, attuned=True)], {}, 14),
        ([ring(WARD, attuned=True, equipped=False)], {}, 13),
        ([ring(WARD | {"disabled": True}, WARD | {"transfer": False}, attuned=True)], {}, 13),
        ([ring(WARD, attuned=True), armour("shield", 2)], {"calc": "flat", "flat": 11}, 11),
        ([armour("shield", 2)], {"calc": "natural", "flat": 17}, 19),
        ([feat(("system.attributes.ac.calc", OVERRIDE, "unarmoredBarb"))], {"calc": "default"}, 15),
        ([], {"calc": "custom", "formula": "12 + {@abilities.dex.mod, 2}kl + floor(@prof / 2)"}, 15),
        ([feat(("system.attributes.ac.min", UPGRADE, "16"))], {}, 16),
        ([], {"value": 19}, 19),
    ],
)
def test_armour_class(items, stored, ac):
    sheet, notes = read(foundry(*items, attributes={"ac": stored}))
    assert (sheet.ac, notes) == (ac, [])


def test_a_formula_that_cannot_be_worked_out_is_named():
    sheet, notes = read(foundry(attributes={"ac": {"calc": "custom", "formula": "10 + @nonsense"}}))
    assert sheet.ac == 13
    assert "@nonsense" in notes[0]


def test_effects_change_scores_in_the_order_of_their_modes():
    changes = [
        ("system.abilities.str.value", UPGRADE, "19"),
        ("system.abilities.str.value", ADD, "2"),
        ("system.abilities.con.value", OVERRIDE, "min(20, @abilities.con.value + 2)"),
        ("system.abilities.int.value", DOWNGRADE, "6"),
        ("system.abilities.cha.value", MULTIPLY, "2"),
        ("system.attributes.hp.bonuses.level", ADD, "2"),
    ]
    sheet = read(foundry(feat(*changes))).sheet
    assert list(sheet.abilities.values()) == [19, 16, 16, 6, 13, 16]
    assert sheet.max_hp == 19 + 3 * 3 + 3 * 2
    assert [(rule.selector, rule.value) for rule in sheet.features[0].rules] == [(["max_hp"], "2 * level")]


def test_two_classes_with_scales_and_counters():
    scale = {"type": "ScaleValue", "title": "Sly Dice", "configuration": {"scale": {1: {"value": 2}, 3: {"value": 5}}}}
    uses = {"max": "@scale.rogue.sly-dice + @classes.fighter.levels", "recovery": [{"period": "sr"}]}
    sheet = read(
        foundry(
            foundry_class("Rogue", 8, ("avg", "avg"), [scale]),
            foundry_class(),
            foundry_item("Thief", "subclass", classIdentifier="rogue"),
            foundry_item("Elf, Wood", "race", movement={"walk": 10.5, "units": "m"}),
            feat(uses=uses, description={"value": "<p>See @UUID[x]{Hide}.</p><section class='secret'>No</section>"}),
            details={"originalClass": "Fighter"},
        )
    ).sheet
    assert [(each.name, each.subclass and each.subclass.name) for each in sheet.classes] == [
        ("Fighter", None),
        ("Rogue", "Thief"),
    ]
    assert (sheet.max_hp, sheet.species.name, sheet.speed) == (39, "Wood Elf", 35)
    assert [(each.uses, each.rest, each.description) for each in sheet.features] == [(5, "short", "See Hide.")]


def test_an_old_actor_has_its_items_effects_as_copies():
    old = foundry(
        foundry_item("Monk", "class", levels=3, hitDice="d8", subclass="Way of Rain"),
        foundry_item("Hide", "equipment", equipped=True, armor={"type": "medium", "value": 12, "dex": 2}),
        ring(WARD, attunement=2),
        foundry_item("Cloak", "equipment", WARD, equipped=True, attunement=1),
        effects=[WARD | {"origin": "Actor.a.Item.Ring"}, WARD | {"origin": "Actor.a.Item.Cloak"}],
        attributes={"ac": {"calc": "default"}, "hp": {"max": 21, "value": 4}},
        details={"race": "Hill Dwarf"},
        resources={"primary": {"label": "Ki", "max": 3, "sr": True}},
    )
    sheet = read(json.dumps(old).replace('"system', '"data').encode()).sheet
    assert (sheet.ac, sheet.max_hp, sheet.hp, sheet.species.name) == (15, 21, 4, "Hill Dwarf")
    assert (sheet.classes[0].subclass.name, sheet.features[0].uses) == ("Way of Rain", 3)


def test_a_running_spell_is_not_part_of_the_sheet():
    sheet, notes = read(foundry(effects=[WARD | {"name": "Haste", "duration": {"rounds": 10}}]))
    assert sheet.ac == 13
    assert "Haste" in notes[0]


@pytest.mark.parametrize(("rules", "initiative"), [("2014", 8), ("2024", 5)])
def test_alert_is_by_its_edition(rules, initiative):
    file = foundry(foundry_class(source={"rules": rules}), feat(("flags.dnd5e.initiativeAlert", ADD, "true")))
    assert read(file).sheet.totals == {"initiative": initiative}


def test_spells_and_natural_weapons():
    blast = {"type": "save", "save": {"ability": ["dex"]}, "damage": {"onSave": "half"}}
    blast["damage"]["parts"] = [{"number": 3, "denomination": 6, "types": ["fire"]}]
    claws = {"type": {"value": "natural"}, "damage": {"base": {"denomination": 6, "types": ["slashing"]}}}
    sheet = read(
        foundry(
            foundry_class("Wizard", 6),
            foundry_item("Cinders", "spell", level=1, method="spell", prepared=1, activities={"a": blast}),
            foundry_item("Nap", "spell", level=1, preparation={"mode": "prepared", "prepared": False}),
            foundry_item("Gloom", "spell", level=2, method="innate", uses={"max": "1"}),
            foundry_item("Claws", "weapon", **claws),
        )
    ).sheet
    assert {each.name: each.how for each in sheet.spells} == {"Cinders": "prepared", "Nap": "known", "Gloom": "daily"}
    cinders = by_name(sheet.spells)["Cinders"]
    assert (cinders.save, cinders.half, cinders.damage, cinders.damage_type) == ("dex", True, "3d6", "fire")
    assert [(each.name, each.bonus, each.damage) for each in sheet.attacks] == [("Claws", 4, "1d6+2")]


def test_an_unidentified_item_keeps_its_secret():
    sheet, notes = read(foundry(ring(WARD, identified=False, unidentified={"name": "Plain band"})))
    assert "Ring" not in sheet.model_dump_json() + "".join(notes)


def test_a_monster_is_refused():
    with pytest.raises(Problem, match="npc"):
        read(foundry() | {"type": "npc"})


def test_what_ends_by_itself_is_named_and_not_applied():
    timed = {"duration": {"seconds": 60}}
    spell = effect(("name", OVERRIDE, "{} (Lit)"), *MAGIC, type="enchantment", origin="Item.x", name="Glow") | timed
    sheet, notes = read(foundry(armour("heavy", 16, spell), ring(WARD | timed | {"name": "Guard"}, attuned=True)))
    assert (sheet.ac, sheet.items[0].name) == (16, "heavy")
    assert notes == ["These are not carried over from the file: Glow, Guard."]


def test_an_item_does_not_have_the_riders_of_its_own_enchantments():
    mighty = [effect(("system.abilities.str.value", UPGRADE, score), _id=f"s{score}") for score in (21, 29)]
    belt = ring(*mighty, attuned=True) | {"flags": {"dnd5e": {"riders": {"effect": ["s29"]}}}}
    assert read(foundry(belt)).sheet.abilities["str"] == 21


def test_of_several_kinds_of_armour_class_the_best_counts():
    ways = [feat(("system.attributes.ac.calcs", ADD, name)) for name in ("unarmoredBarb", "unarmoredMonk")]
    sheet, notes = read(foundry(*ways, attributes={"ac": {"flat": 11}}))
    assert (sheet.ac, notes) == (15, [])


@pytest.mark.parametrize(
    ("classes", "rules", "left", "spent"),
    [
        ({"full": 3}, "2014", {"spell1": 4, "spell2": 2, "spell3": 0}, False),
        ({"full": 3}, "2014", {"spell1": 4, "spell2": 1}, True),
        ({"half": 1}, "2014", {"spell1": 0}, False),
        ({"half": 1}, "2024", {"spell1": 1}, True),
        ({"half": 3}, "2014", {"spell1": 2}, True),
        ({"half": 3, "full": 1}, "2014", {"spell1": 3, "spell2": 0}, False),
        ({"pact": 2}, "2014", {"spell1": 0, "pact": 2}, False),
        ({"pact": 2}, "2014", {"spell1": 0, "pact": 1}, True),
    ],
)
def test_spent_slots_are_named(classes, rules, left, spent):
    taken = [
        foundry_class(kind, gains=["avg"] * levels, spellcasting={"progression": kind}, source={"rules": rules})
        for kind, levels in classes.items()
    ]
    _, notes = read(foundry(*taken, spells={key: {"value": count} for key, count in left.items()}))
    assert ("spent slots" in "".join(notes)) == spent


def test_more_hit_points_than_the_maximum_are_named():
    sheet, notes = read(foundry(attributes={"hp": {"value": 31}}))
    assert (sheet.max_hp, sheet.hp) == (25, 25)
    assert "31 hit points" in notes[0]
