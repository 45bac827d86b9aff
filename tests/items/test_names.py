"""Typed names."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_named, names_to_suggest
from tests.support.game import BuiltIn

EDITIONS = ("fifth", "fifth-2024")
SHELVES = {edition: BuiltIn(edition).entries for edition in EDITIONS}


def read(name, edition="fifth"):
    found = carried_named(name, SHELVES[edition])
    return found and found.model_dump(exclude_defaults=True, exclude={"id", "name"})


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("names", "meant"),
    [
        ("Longsword +1|+1 longsword|Longsword, +1|LONG SWORD + 1|Longsword (+1)", {"item": "longsword", "bonus": 1}),
        ("Flame Tongue Greatsword|flame tongue (greatsword)", {"item": "flame-tongue", "base": "greatsword"}),
        ("Flame Tongue (longsword)|Flame Tongue|Flametongue", {"item": "flame-tongue", "base": "longsword"}),
        ("Plate Armor +2|plate armour +2|+2 Plate|Plate mail +2", {"item": "plate-armor", "bonus": 2}),
        ("Shield +1|Shield, +1", {"item": "shield", "bonus": 1}),
        ("Potion of Healing (Greater)|Greater Healing Potion", {"item": "potion-of-healing-greater"}),
        ("Potion of Healing|healing potion|Potion of Healing (common)", {"item": "potion-of-healing"}),
        ("Potions of Healing x3|3 healing potions|Potion of Healing (3)", {"item": "potion-of-healing", "count": 3}),
        (
            "Scroll of Fireball|Spell Scroll (Fireball)|Spell Scroll (3rd level): Fireball",
            {"item": "spell-scroll-3rd", "spell": "fireball"},
        ),
        ("Scroll of Tasha's Hideous Laughter", {"item": "spell-scroll-1st", "spell": "hideous-laughter"}),
        ("Spell Scroll (Level 2)|Spell Scroll (2nd)", {"item": "spell-scroll-2nd"}),
        ("Arrows (20)|20 arrows", {"item": "arrow", "count": 20}),
        ("Arrows +1 (10)|10 +1 arrows", {"item": "arrow", "bonus": 1, "count": 10}),
        ("Vorpal Scimitar", {"item": "vorpal-sword", "base": "scimitar"}),
        ("Mithral Half Plate", {"item": "mithral-armor", "base": "half-plate-armor"}),
        ("Chain Mail of Fire Resistance", {"item": "armor-of-resistance-fire", "base": "chain-mail"}),
        ("Belt of Giant Strength (hill)|Belt of Hill Giant Strength", {"item": "belt-of-giant-strength-hill"}),
        ("Ring of Protection +1", {"item": "ring-of-protection"}),
        ("+2 Wand of the War Mage", {"item": "wand-of-the-war-mage-2"}),
        ("Heward's Handy Haversack", {"item": "handy-haversack"}),
        ("Luckstone", {"item": "stone-of-good-luck-luckstone"}),
        ("Longsword (my father's)|Silvered longsword", {"item": "longsword"}),
        ("Ring of Protection +2|Flame Tongue Longbow|Potion of Healing (mega)|Scroll of Nothing|Torch +1|+|()", None),
    ],
)
def test_a_name_is_read_as_people_write_it(edition, names, meant):
    for name in names.split("|"):
        assert read(name, edition) == meant, name


def test_either_editions_name_for_ordinary_gear_does_at_both_tables():
    for name, ids in {
        "Crossbow, Light": ("crossbow-light", "light-crossbow"),
        "light crossbow": ("crossbow-light", "light-crossbow"),
        "Rope, Hempen (50 feet)": ("rope-hempen-50-feet", "rope"),
        "Hempen rope": ("rope-hempen-50-feet", "rope"),
        "Rations": ("rations-1-day", "rations"),
        "Rations (1 day)": ("rations-1-day", "rations"),
        "Crossbow bolts (20)": ("crossbow-bolt", "bolt"),
        "Bolts": ("crossbow-bolt", "bolt"),
        "Torches": ("torch", "torch"),
    }.items():
        assert tuple((read(name, edition) or {}).get("item") for edition in EDITIONS) == ids, name


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_suggestion_means_what_it_says(edition):
    for name in sorted(set(names_to_suggest(SHELVES[edition])))[::11]:
        found = carried_named(name, SHELVES[edition])
        assert (found.name, found.count) == (name, 1)
