"""Holds the classes, origins, feats and equipment of SRD 5.2 to the published text and to 5e-database.

What the pack reads from the text is compared with the database, and what we wrote out is compared with the text.
"""

import json
import re
import sys
from pathlib import Path

sys.path.insert(0, ".")

from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.content.terms import at_level
from tablekeep.hub.engine.rules.formula import value_of
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.library import built_in
from tests.fifth.fights import Fight
from tools.srd.v5_2.classes import class_texts, levels_of
from tools.srd.v5_2.tables import between, cells, chapter, labelled, sections

DATA = Path("../shared/data")
TEXTS = class_texts(DATA)
# Where the database differs from the text, which is the authority.
WRONG_SKILLS = {"fighter", "rogue", "wizard"}
WRONG_NUMBERS = {
    "cost": "alchemists-fire basket bedroll blanket caltrops chest clothes-travelers component-pouch dart "
    "hand-crossbow javelin longbow parchment poisoners-kit spear spellbook",
    "weight": "antitoxin bedroll bell burglars-pack chain chain-shirt chest climbers-kit clothes-fine component-pouch "
    "diplomats-pack entertainers-pack hand-crossbow mace pike robe sack spear spikes-iron viol",
    "damage": "trident",
    "damage_type": "sling",
    "versatile": "trident",
}
DATABASE_IDS = {
    "arrows": "arrow", "bolts": "bolt", "bullets-firearm": "firearm-bullet", "bullets-sling": "sling-bullet",
    "needles": "needle", "cartographer-tools": "cartographers-tools", "diplomat-pack": "diplomats-pack",
    "dungeoneer-pack": "dungeoneers-pack",
}  # fmt: skip


class Table(Fight):
    rulebook = "fifth-2024"


def ours(kind):
    return built_in(kind, "fifth-2024")


def published(name, folder="srd-5.2/5e-database"):
    return json.loads((DATA / folder / f"5e-SRD-{name}.json").read_bytes())


def indexes(records):
    return {record["index"] for record in records}


def options_of(origin):
    return {each.id: each for feature in origin.features for choice in feature.choices for each in choice.options}


def check_every_feature_comes_at_its_level():
    count = 0
    for subclass in ours(content.SUBCLASSES).values():
        texts = re.split(r"### \**\w+ Subclass:", TEXTS[subclass.of_class])
        for origin, text in zip((ours(content.CLASSES)[subclass.of_class], subclass), texts, strict=True):
            had = {slug(feature.name.partition(" (")[0]): feature.level for feature in reversed(origin.features)}
            headed = {slug(name): int(level) for level, name in re.findall(r"# Level (\d+): (.*)", text)[::-1]}
            assert headed.pop(f"{origin.id}-subclass", None) == getattr(origin, "subclass_level", None), origin.id
            assert headed.items() <= had.items(), (origin.id, headed.items() - had.items())
            count += len(headed)
    assert indexes(published("Subclasses")) == ours(content.SUBCLASSES).keys()
    print(f"{count} features of 12 classes and 12 subclasses come at their published levels")


def shown(table, key):
    """What a character has for each column of a class's table."""
    sheet, hero = table.sheet(key), ours(content.CLASSES)[key]
    level, casting, features = sheet["level"], hero.casting, {row["id"]: row for row in sheet["features"]}
    counts = {choice.name: choice.count_at(level) for feature in hero.features for choice in feature.choices}
    pools = table.creature(key)["combat"]["pools"]

    def of(feature, field):
        return features.get(feature, {}).get(field)

    def rage_damage():
        table.send("feature.use", key, feature="rage")
        return f"+{dict(table.why(key, 'damage.unarmed'))['raging']}"

    return {
        "Proficiency Bonus": lambda: f"+{sheet['proficiency']}",
        "Rages": lambda: of("rage", "max"),
        "Rage Damage": rage_damage,
        "Weapon Mastery": lambda: counts["Weapon Mastery"],
        "Bardic Die": lambda: of("bardic-inspiration", "roll")[1:].upper(),
        "Cantrips": lambda: at_level(casting.cantrips, level),
        "Prepared Spells": lambda: sheet["prepared"]["max"] if casting.prepared else at_level(casting.known, level),
        "Channel Divinity": lambda: of("channel-divinity", "max") or of("paladins-channel-divinity", "max"),
        "Wild Shape": lambda: of("wild-shape", "max"),
        "Second Wind": lambda: of("second-wind", "max"),
        "Martial Arts": lambda: table.row(key, "attacks", "unarmed")["damage"][0]["dice"].partition("+")[0],
        "Focus Points": lambda: of("monks-focus", "max"),
        "Unarmored Movement": lambda: sheet["speed"] > 30 and f"+{sheet['speed'] - 30} ft.",
        "Favored Enemy": lambda: pools["spell.hunters-mark"]["max"],
        "Sneak Attack": lambda: of("sneak-attack", "roll"),
        "Sorcery Points": lambda: of("font-of-magic", "max"),
        "Eldritch Invocations": lambda: counts["Invocations"],
        "Spell Slots": lambda: sum(slots["max"] for slots in sheet["slots"].values()),
        "Slot Level": lambda: "".join(sheet["slots"]),
    } | {str(n): lambda n=n: sheet["slots"].get(str(n), {}).get("max") for n in range(1, 10)}


def check_every_cell_of_every_table():
    count = 0
    for key, text in TEXTS.items():
        for row in levels_of(text):
            table, level, gained = Table(), int(row.pop("Level")), row.pop("Class Features")
            table.hero(key, level, "halfling")
            sheet = shown(table, key)
            assert {column: str(sheet[column]() or "—") for column in row} == row, (key, level)
            improves = any(f.id == f"improvement-{level}" for f in ours(content.CLASSES)[key].features)
            assert improves == ("Ability Score Improvement" in gained or "Epic Boon" in gained), (key, level)
            count += len(row)
    print(f"240 characters have all {count} numbers of their classes' tables")


def check_training():
    for record in published("Classes"):
        own = ours(content.CLASSES)[record["index"]]
        training, skills = own.features[0], record["proficiency_choices"][0]
        assert (own.hit_die, set(training.saves)) == (record["hit_die"], indexes(record["saving_throws"])), own.id
        offered = {each["item"]["index"].removeprefix("skill-") for each in skills["from"]["options"]}
        among = set(training.choices[0].among or ours(content.SKILLS))
        assert (training.choices[0].count, among == offered) == (skills["choose"], own.id not in WRONG_SKILLS), own.id
        gold = re.findall(r"(\d+) GP", dict(cells(TEXTS[own.id], "Core"))["Starting Equipment"])
        assert [bundle.coins for bundle in own.equipment[0].bundles] == [100 * int(each) for each in gold], own.id
    for folder, rulebook in (("5e-srd", "fifth"), ("srd-5.2/5e-database", "fifth-2024")):
        for record in published("Classes", folder):
            later, theirs = built_in(content.CLASSES, rulebook)[record["index"]].multiclass, record["multi_classing"]
            either = theirs.get("prerequisite_options", {}).get("from", {}).get("options", [])
            needs = [[each] for each in either] or [theirs["prerequisites"]]
            assert later.requires == [{n["ability_score"]["index"]: n["minimum_score"] for n in way} for way in needs]
            given = [key for f in later.features for key in (*f.armour, *f.weapons, *f.tools)]
            named = {re.sub("-armor|-weapons|^tool-", "", key) for key in indexes(theirs.get("proficiencies", []))}
            assert {key.rstrip("s") for key in given} == {key.rstrip("s") for key in named}, (rulebook, record["index"])
            picks = [choice.count for f in later.features for choice in f.choices]
            assert picks == [each["choose"] for each in theirs.get("proficiency_choices", [])], record["index"]
    print("12 classes train as published, and in both editions they multiclass as published")


def check_spells_that_are_given():
    count = 0
    for subclass in ours(content.SUBCLASSES).values():
        for feature in (*subclass.features, *options_of(subclass).values()):
            if f"Table: {feature.name}\n" in TEXTS[subclass.of_class] and feature.spells:
                rows = cells(TEXTS[subclass.of_class], feature.name)[1:]
                listed = [(int(level), slug(name)) for level, names in rows for name in names.split(",")]
                assert [(each.level, each.spell) for each in feature.spells] == listed, feature.id
                count += 1
    origins = chapter(DATA, "# Character Origins", "# Feats")
    for species, title in (("elf", "Elven Lineages"), ("tiefling", "Fiendish Legacies")):
        for name, _, third, fifth in cells(origins, title)[1:]:
            spells = options_of(ours(content.SPECIES)[species])[slug(name)].spells
            assert {each.level: each.spell for each in spells if each.free} == {3: slug(third), 5: slug(fifth)}, name
            count += 1
    assert count == 14
    print("8 tables of a subclass's spells and 6 lineages are as published")


def check_invocations_and_metamagic():
    offered = options_of(ours(content.CLASSES)["warlock"])
    listed = sections(between(TEXTS["warlock"], "#### Agonizing Blast", "### Warlock Spell List"))
    assert {slug(each.name.partition(" (")[0]) for each in offered.values()} == set(map(slug, listed))
    for name, text in listed.items():
        level, other = re.search(r"Level (\d+)\+", text), re.search(r", ([\w ]+) Invocation", text)
        needs = offered[slug(name)].requires
        assert (needs and needs.level, needs and needs.feature) == (level and int(level[1]), other and slug(other[1]))
    offered = options_of(ours(content.CLASSES)["sorcerer"])
    kinds = sections(between(TEXTS["sorcerer"], "#### Careful Spell", "### Sorcerer Spell List"))
    costs = {
        key: value_of(each.activities[0].cost.spends["feature.font-of-magic"], {}) for key, each in offered.items()
    }
    assert costs == {slug(name): int(re.search(r"Cost: (\d)", text)[1]) for name, text in kinds.items()}
    print(f"{len(listed)} invocations have their prerequisites, and {len(kinds)} kinds of Metamagic their costs")


def check_feats():
    feats = ours(content.FEATS).values()
    records = [record for record in published("Feats") if record["index"] != "ability-score-improvement"]
    assert {slug(feat.name.partition(" (")[0]) for feat in feats} == indexes(records)
    for record in records:
        for feat in (feat for feat in feats if feat.id.startswith(record["index"])):
            level = record.get("prerequisites", {}).get("minimum_level")
            assert (feat.category, feat.requires and feat.requires.level) == (record["type"], level), feat.id
            assert feat.repeatable == ("repeatable" in record and feat.id == record["index"]), feat.id
    print(f"{len(records)} feats have their categories and levels; Ability Score Improvement is in each class")


def check_origins():
    text = sections(chapter(DATA, "### Species Descriptions", "# Feats"))
    assert ours(content.SPECIES).keys() == indexes(published("Species"))
    for record in published("Species"):
        own = ours(content.SPECIES)[record["index"]]
        traits = {slug(name.partition(" (")[0]) for name in re.findall(r"^\*\*([^:*]+)\.\*\*", text[own.name], re.M)}
        assert traits <= {feature.id for feature in own.features} | options_of(own).keys(), own.id
        table, sight = Table(), re.search(r"Darkvision with a range of (\d+)", text[own.name])
        table.hero("fighter", 1, own.id)
        sheet = table.sheet("fighter")
        assert (sheet["speed"], sheet["darkvision"]) == (record["speed"], int(sight[1]) if sight else 0), own.id
        assert sheet["size"] == record.get("size", "medium").lower(), own.id
    breaths = options_of(ours(content.SPECIES)["dragonborn"])
    for colour, element in cells(text["Dragonborn"], "Draconic Ancestors")[1:]:
        assert breaths[f"{slug(colour)}-dragon-breath"].rules[0].selector == [f"resist.{element.lower()}"]
    text_of_backgrounds = sections(chapter(DATA, "### Background Descriptions", "## Character Species"))
    assert ours(content.BACKGROUNDS).keys() == indexes(published("Backgrounds"))
    for record in published("Backgrounds"):
        scores, training = ours(content.BACKGROUNDS)[record["index"]].features
        assert all(set(choice.among) == indexes(record["ability_scores"]) for choice in scores.choices)
        named = labelled(text_of_backgrounds[record["name"]])["Feat"]
        assert training.feats == [slug(named.partition("(see")[0])] and record["feat"]["name"] in named
        trained = {key.partition("-")[2] for key in indexes(record["proficiencies"])}
        assert {*training.skills, *training.tools} == trained, record["index"]
    skills = {record["index"]: record["ability_score"]["index"] for record in published("Skills")}
    assert {key: skill.ability for key, skill in ours(content.SKILLS).items()} == skills
    assert ours(content.LANGUAGES).keys() == indexes(published("Languages"))
    print("9 species, 4 backgrounds, 18 skills and 19 languages are as published")


def check_equipment():
    items, differing = {**ours(content.WEAPONS), **ours(content.ARMOUR), **ours(content.GEAR)}, set()
    records = [each for each in published("Equipment") if not each["index"].startswith(("potion-", "spell-scroll"))]
    for record in records:
        own, each = items[DATABASE_IDS.get(record["index"], record["index"])], record.get("quantity", 1)
        price = record["cost"]["quantity"] * {"cp": 1, "sp": 10, "gp": 100}[record["cost"]["unit"]]
        theirs = {"cost": price // each, "weight": record.get("weight", 0) / each}
        if "mastery" in record:
            reach = record.get("throw_range") or record.get("range", {})
            theirs |= {
                "damage": record["damage"]["damage_dice"],
                "damage_type": record["damage"]["damage_type"]["index"],
                "versatile": record.get("two_handed_damage", {}).get("damage_dice"),
                "mastery": record["mastery"]["index"],
                "long_range": reach.get("long"),
            }
            if set(own.properties) - {"monk"} != indexes(record["properties"]):
                differing.add(f"{own.id}.properties")
        if armour := record.get("armor_class"):
            theirs |= {"base": armour["base"], "noisy": record["stealth_disadvantage"]}
            theirs |= {"strength": record["str_minimum"] or None, "most_dex": armour.get("max_bonus") or None}
        differing |= {f"{own.id}.{field}" for field, value in theirs.items() if getattr(own, field) != value}
    assert differing == {f"{key}.{field}" for field, keys in WRONG_NUMBERS.items() for key in keys.split()}, sorted(
        differing
    )
    assert all(items[record["index"]].cost == 100 * record["cost"] for record in published("Poisons"))
    print(f"{len(records)} items agree with the database, but for {len(differing)} numbers that it has wrong")


for name, check in list(globals().items()):
    if name.startswith("check_") and (len(sys.argv) < 2 or sys.argv[1] in name):
        check()
