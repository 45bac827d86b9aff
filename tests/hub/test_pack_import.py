"""The importers, on records written here in the shapes that the published files have."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action
from tablekeep.hub.packs.importers.actions import read_action
from tablekeep.hub.packs.importers.merging import import_documents
from tablekeep.hub.packs.library import Library, built_in
from tablekeep.hub.packs.pack import contents_of, pack_text

SWING = "Melee Weapon Attack: +4 to hit, reach 5 ft., one foe. Hit: "
BELCH = "Each creature in a 20-foot cone rolls a DC 12 Constitution save, taking 7 (2d6) acid damage, or half as much."
NAMED = ("id", "name", "text", "description", "attack", "reach")


def damage(*parts):
    return [dict(zip(("dice", "type"), part.split(), strict=True)) for part in parts]


def read(text, title="Slap"):
    return [Action.model_validate(each).model_dump(exclude_defaults=True) for each in read_action(title, text)]


def imported(*records, file="list.json"):
    """Through the file format, as the hub will meet it."""
    pack, notes = import_documents("Test", [(file, list(records))])
    written = contents_of(json.loads(pack_text(pack.as_pack())))
    Library(Path(__file__).with_name("no packs")).check(written, "test.json")
    return written.shelves, notes


@pytest.mark.parametrize(
    ("hit", "numbers"),
    [
        ("5 (1d6 + 2) cold damage plus 1 acid damage.", {"damage": damage("1d6+2 cold", "1 acid")}),
        (
            "*1 (1d4 − 1)* Cold damage. Later it takes 3 (1d6) fire damage.",
            {"damage": damage("1d4-1 cold"), "by_hand": "Later it takes 3 (1d6) fire damage."},
        ),
        (
            "1 cold damage, and the foe rolls a DC 11 Constitution save, taking 7 (2d6) poison damage or half as much.",
            {
                "damage": damage("1 cold"),
                "save": {"ability": "con", "dc": 11, "damage": damage("2d6 poison"), "half": True},
            },
        ),
        (
            "The foe is grappled (escape DC 13) and restrained.",
            {"conditions": [{"condition": name, "escape_dc": 13} for name in ("grappled", "restrained")]},
        ),
        (
            "It needs a DC 9 Wisdom save or is stunned until the end of the toad's next turn. Nobody is blinded.",
            {"save": {"ability": "wis", "dc": 9, "conditions": [{"condition": "stunned", "until": "source_end"}]}},
        ),
        (
            "A DC 9 Wisdom save, or charmed for 1 minute. It repeats the save at the end of each of its turns.",
            {
                "save": {
                    "ability": "wis",
                    "dc": 9,
                    "conditions": [{"condition": "charmed", "rounds": 10, "save_ends": True}],
                }
            },
        ),
    ],
    ids=range(6),
)
def test_an_attack_is_read_from_its_prose(hit, numbers):
    (action,) = read(SWING + hit)
    assert (action["attack"], action["reach"]) == (4, "melee")
    assert {field: value for field, value in action.items() if field not in NAMED} == numbers


def test_two_hands_make_a_second_action_with_the_same_extra_damage():
    one, two = read(SWING + "3 (1d6) cold damage, or 4 (1d8) cold damage in two hands, plus 2 (1d4) fire damage.")
    assert (one["damage"], two["damage"]) == (damage("1d6 cold", "1d4 fire"), damage("1d8 cold", "1d4 fire"))
    assert two["name"] == "Slap (two hands)"


def test_breaths_share_their_recharge():
    text = f"Pick one.\nSour Belch. {BELCH}\nDull Belch. Each creature rolls a DC 10 Wisdom save or is deafened."
    sour, dull = read(text, "Belches (Recharge 5–6)")
    assert sour["limit"] == dull["limit"] == {"recharge": 5, "pool": "belches"}
    assert (sour["text"], sour["area"], sour["save"]["half"], dull["save"]["dc"]) == ("20-ft. cone", True, True, 10)


TOAD = {
    "index": "bog-king", "name": "Bog King", "hit_points": 60, "armor_class": [{"type": "natural", "value": 14}],
    "dexterity": 14, "challenge_rating": 4, "speed": {"walk": "20 ft.", "swim": "40 ft."},
    "proficiencies": [{"value": 5, "proficiency": {"index": "saving-throw-con"}}],
    "damage_resistances": ["acid", "piercing, and slashing from nonmagical blades, unless silvered"],
    "special_abilities": [{"name": "Legendary Resistance", "desc": "Shrugs.",
                           "usage": {"type": "per day", "times": 2}}],
    "actions": [
        {"name": "Multiattack", "desc": "Twice.", "actions": [{"action_name": "Tongues", "count": 2}]},
        {"name": "Tongue", "attack_bonus": 6, "damage": [{"damage_dice": "1d8+3", "damage_type": {"index": "acid"}}]},
        {"name": "Belch", "desc": BELCH, "usage": {"type": "recharge on roll", "min_value": 6}},
    ],
    "legendary_actions": [{"name": "Tongue (Costs 2 Actions)", "desc": "It makes one tongue attack."}],
}  # fmt: skip
CREATURE = {
    "Name": "Reed Witch", "Type": "Small fey (hag), sly", "HP": {"Value": "31", "Notes": "(7d6 + 7)"},
    "AC": {"Value": "13"},
    "InitiativeModifier": "2", "Abilities": {"Dex": "16", "Wis": 14}, "Challenge": "1/2",
    "Speed": ["25 ft.", "fly 10 ft."],
    "DamageResistances": ["cold", "bludgeoning", "piercing", "and slashing from nonmagical attacks"],
    "Skills": [{"Name": "Sleight of Hand", "Modifier": "5"}, {"Name": "Weaving", "Modifier": 9}],
    "Traits": [{"Name": "Spellcasting",
                "Content": "Wisdom, DC 12.\n1st level (3 slots): sleep, reed song\n2/day: web"}],
    "Actions": [
        {"Name": "Multiattack", "Content": "She makes three attacks: two with her claws and one with her broom."},
        {"Name": "Claw", "Content": SWING + "4 (1d4 + 2) slashing damage."},
        {"Name": "Broom (3/Day)", "Content": SWING + "3 (1d6) bludgeoning damage."},
    ],
}  # fmt: skip


def test_a_5e_database_monster_is_whole_and_serves_other_tables_too():
    shelves, notes = imported(TOAD)
    toad = shelves["fifth.monsters"]["bog-king"]
    assert (notes, toad.experience, toad.saves, toad.speed) == ([], 1100, {"con": 5}, {"walk": 20, "swim": 40})
    assert (toad.resist, toad.defences[0].types, toad.defences[0].unless) == (
        ["acid"],
        ["piercing", "slashing"],
        "silvered",
    )
    assert [(strike.action, strike.count) for strike in toad.multiattack[0]] == [("tongue", 2)]
    (lash,) = toad.legendary
    assert (lash.cost, lash.attack, lash.damage[0].dice, toad.legendary_resistance) == (2, 6, "1d8+3", 2)
    assert (toad.actions[1].limit.recharge, toad.actions[1].description) == (6, BELCH)
    assert shelves["monsters"]["bog-king"].model_dump() == {
        "id": "bog-king",
        "name": "Bog King",
        "hp": 60,
        "ac": 14,
        "initiative": 2,
    }


def test_an_improved_initiative_monster_with_numbers_as_text():
    shelves, notes = imported(CREATURE)
    witch = shelves["fifth.monsters"]["reed-witch"]
    assert (witch.hp, witch.ac, witch.initiative, witch.challenge, witch.hit_dice) == (31, 13, 5, 0.5, "7d6+7")
    assert (witch.resist, witch.defences[0].types) == (["cold"], ["bludgeoning", "piercing", "slashing"])
    assert [(strike.action, strike.count) for strike in witch.multiattack[0]] == [("claw", 2), ("broom", 1)]
    assert (witch.actions[1].limit.uses, witch.skills, witch.casting.slots) == (3, {"sleight-of-hand": 5}, {"1": 3})
    assert [(each.spell, each.level, each.per_day) for each in witch.casting.spells] == [
        ("sleep", 1, None),
        ("web", 2, 2),
    ]
    assert ["STR, CON, INT, CHA" in notes[0], "weaving" in notes[1], "reed-song" in notes[2]] == [True] * 3


def test_improved_initiatives_own_export_holds_creatures_as_text():
    export = {"Creatures": '["a"]', "Creatures.a": json.dumps(CREATURE), "User.Settings": "{}"}
    assert import_documents("Test", [("export.json", export)]).pack.counts == {"fifth.monsters": 1, "monsters": 1}


def test_descriptions_are_laid_over_built_in_entries_and_their_mechanics_stay():
    shelves, _ = imported(
        {"index": "bless", "name": "Bless", "level": 1, "casting_time": "1 action", "desc": ["One.", "Two."]},
        {"index": "prone", "name": "Prone", "desc": ["Flat."], "url": "/api/conditions/prone"},
        {"index": "a", "name": "Fighting Style: Archery", "level": 1, "class": {"index": "fighter"}, "desc": ["Aim."]},
        {
            "Name": "Owlbear",
            "HP": {"Value": 70},
            "Actions": [{"Name": n, "Content": "Ouch."} for n in ("Beak", "Claws")],
        },
    )
    bless, prone = shelves["fifth.spells"]["bless"], shelves["fifth.conditions"]["prone"]
    assert (bless.description, bless.activity.effects[0].name) == ("One.\n\nTwo.", "blessed")
    assert (bless.concentration, bless.classes) == (True, built_in(content.SPELLS)["bless"].classes)
    assert prone == built_in(content.CONDITIONS)["prone"].model_copy(update={"description": "Flat."})
    style = next(feature for feature in shelves["fifth.classes"]["fighter"].features if feature.id == "fighting-style")
    archery = style.choices[0].options[0]
    assert (archery.description, archery.rules[0].value) == ("Aim.", "2")
    owlbear, published = shelves["fifth.monsters"]["owlbear"], built_in(content.MONSTERS)["owlbear"]
    assert (owlbear.hp, owlbear.multiattack, owlbear.actions[0].attack) == (70, published.multiattack, 7)


def test_a_new_class_brings_its_tables_and_says_what_it_lacks():
    own = {"class": {"index": "tinker"}}
    shelves, notes = imported(
        {"index": "tinker", "name": "Tinker", "hit_die": 8, "saving_throws": [{"index": "int"}],
         "proficiencies": [{"index": "light-armor"}, {"index": "daggers"}],
         "spellcasting": {"spellcasting_ability": {"index": "int"}}},
        {"index": "tinker-1", "level": 1, "prof_bonus": 2, "features": [],
         "spellcasting": {"spell_slots_level_1": 2}, **own},
        {"index": "gadget", "name": "Gadget", "level": 1, "desc": ["Whirrs."], **own},
        {"index": "lost", "name": "Lost", "subclass_flavor": "Way", "class": {"index": "nobody"}},
    )  # fmt: skip
    tinker = shelves["fifth.classes"]["tinker"]
    training, gadget = tinker.features
    assert (tinker.casting.slots_at(3), training.weapons, training.armour) == ({1: 2}, ["dagger"], ["light"])
    assert gadget.description == "Whirrs."
    assert "Tinker: what it does is only text" in notes[0]
    assert notes[-1] == "Lost left out: of_class: no pack has the class “nobody”"


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "index", "value"]), inner),
    max_leaves=4,
)


@settings(max_examples=200, deadline=None)
@given(st.sampled_from([(record, field) for record in (TOAD, CREATURE) for field in record]), JUNK)
def test_a_record_with_junk_in_any_field_is_read_or_named(spoilt, junk):
    record, field = spoilt
    shelves, notes = imported(record | {field: junk})
    assert shelves or notes
