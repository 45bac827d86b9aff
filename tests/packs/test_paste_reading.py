"""Stat blocks, spells and items as people paste them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeep.hub.cli import main
from tablekeep.hub.engine.rules.formula import fill
from tablekeep.hub.packs.importers.documents import document_in
from tablekeep.hub.packs.importers.merging import import_documents
from tablekeep.hub.packs.importers.reading import Reading
from tests.modules import pdfs
from tests.packs import samples

SPELLS = {"light": 0, "fog-cloud": 1, "web": 2, "faerie-fire": 1}
SWING = "Melee Weapon Attack: +4 to hit, reach 5 ft., one foe. Hit: "


def read(*documents):
    reading = Reading([("", document) for document in documents], SPELLS)
    return [entry for shelf in reading.shelves.values() for entry in shelf.values()], reading.notes


def played(value):
    if isinstance(value, dict):
        return {key: played(inner) for key, inner in value.items() if key not in ("description", "text")}
    return [played(item) for item in value] if isinstance(value, list) else value


def numbers(part, *without):
    fields = played(part.model_dump(exclude_defaults=True))
    return {key: value for key, value in fields.items() if key not in ("id", "name", "reach", *without)}


def damage(*parts):
    return [dict(zip(("dice", "type"), part.split(), strict=True)) for part in parts]


def test_a_2014_block_is_read_whole():
    (warden,), notes = read(samples.PLAIN)
    assert (notes, warden.name, warden.hp, warden.ac, warden.hit_dice) == ([], "Fen Warden", 90, 15, "12d8+36")
    assert (warden.size, warden.type, warden.challenge, warden.speed) == (
        "large",
        "fey (spirit)",
        5,
        {"walk": 30, "swim": 40},
    )
    assert (list(warden.abilities.values()), warden.saves) == ([18, 14, 16, 8, 12, 10], {"con": 6, "wis": 4})
    assert (warden.resist, warden.defences[0].unless, warden.condition_immunities) == (
        ["cold"],
        "silvered",
        ["charmed", "poisoned"],
    )
    bite, fist, flood = warden.actions
    assert numbers(bite) == {"attack": 7, "damage": damage("1d8-1 piercing", "2d6 poison")}
    assert (fist.conditions[0].escape_dc, flood.limit.recharge, flood.save.half, flood.area) == (15, 5, True, True)
    assert [(strike.action, strike.count) for strike in warden.multiattack[0]] == [("bite", 1), ("fist", 2)]
    assert [(each.spell, each.per_day) for each in warden.casting.spells] == [
        ("light", None),
        ("fog-cloud", 2),
        ("web", 2),
    ]
    assert (warden.bonus_actions[0].name, warden.reactions[0].save.dc) == ("Sink", 12)
    assert "natural armor" in warden.description
    assert "neutral" in warden.description


@pytest.mark.parametrize("form", samples.FORMS)
def test_every_form_of_it_plays_the_same(form):
    (wanted,), (got,) = read(samples.PLAIN)[0], read(samples.FORMS[form])[0]
    assert played(got.model_dump()) == played(wanted.model_dump())


def test_a_2024_block_from_a_pdf():
    (hound,), notes = read(samples.OF_2024)
    assert (notes, hound.hp, hound.ac, hound.initiative, hound.saves) == ([], 45, 14, 5, {"dex": 4})
    assert (hound.immune, hound.condition_immunities, hound.abilities["int"]) == (["fire"], ["exhaustion", "prone"], 4)
    maul, spit, cloud = hound.actions
    assert numbers(maul)["conditions"] == [{"condition": "prone", "when": "target.size <= medium"}]
    assert (spit.effects[0].rules[0].value, spit.effects[0].duration.until, spit.by_hand) == ("-10", "target_end", "")
    blinded = [{"condition": "blinded", "until": "source_start"}]
    assert numbers(cloud.save) == {
        "ability": "con",
        "dc": 13,
        "damage": damage("3d6 fire"),
        "half": True,
        "conditions": blinded,
    }
    assert [[(each.action, each.count) for each in routine] for routine in hound.multiattack] == [
        [("maul", 2)],
        [("spit", 2)],
    ]
    assert (hound.bonus_actions[0].casts, hound.bonus_actions[0].limit.uses, hound.casting.dc) == (
        ["faerie-fire"],
        2,
        11,
    )


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Foes take 7 (2d6) fire damage, or half damage with a successful DC 12 Dexterity saving throw.",
            {"save": {"ability": "dex", "dc": 12, "damage": damage("2d6 fire"), "half": True}},
        ),
        (
            SWING + "3 (1d6) cold damage, and the foe is poisoned unless it makes a DC 11 Con save.",
            {
                "attack": 4,
                "damage": damage("1d6 cold"),
                "save": {"ability": "con", "dc": 11, "conditions": [{"condition": "poisoned"}]},
            },
        ),
        (
            SWING + "3 (1d6) cold damage. If the moon is full, the foe is stunned.",
            {"attack": 4, "damage": damage("1d6 cold"), "by_hand": "If the moon is full, the foe is stunned."},
        ),
        (
            SWING + "3 (1d6) cold damage, and the foe is knocked prone and is flung into the reeds.",
            {
                "attack": 4,
                "damage": damage("1d6 cold"),
                "conditions": [{"condition": "prone"}],
                "by_hand": "Is flung into the reeds.",
            },
        ),
        (
            "Melee Attack Roll: +4, reach 5 ft. Hit: 1 Cold damage, and it meets the following effect. Wisdom Saving"
            " Throw: DC 9. "
            "Failure: It has the Charmed condition. Failure by 5 or More: It has the Stunned condition.",
            {
                "attack": 4,
                "damage": damage("1 cold"),
                "save": {"ability": "wis", "dc": 9, "conditions": [{"condition": "charmed"}]},
                "by_hand": "Failure by 5 or More: It has the Stunned condition.",
            },
        ),
    ],
    ids=range(5),
)
def test_an_action_applies_only_what_is_sure_and_leaves_the_rest_in_words(text, wanted):
    (monster,), _ = read(f"Toad\nAC 10\nHP 5\nActions\nLick. {text}")
    assert numbers(monster.actions[0], "area") == wanted


def test_a_bestiary_keeps_its_lore_and_names_what_it_leaves_out():
    lore, other = "The Marsh Folk\nNo warden leaves its fen.\n", "Index of Ponds\nDeep Pond, 4\n"
    (warden, hound), notes = read(f"{lore}{samples.PLAIN}\n{samples.OF_2024}\n{other}")
    assert "No warden leaves its fen." in warden.description
    assert [each.name for each in hound.bonus_actions] == ["Flare"]
    assert ["Index of Ponds" in note and "left out" in note for note in notes] == [True]


def test_a_wrapped_line_is_not_taken_for_a_heading_or_a_title():
    wraps = {
        "nonmagical attacks that": "nonmagical\nattacks\nthat",
        "Fist. Melee Weapon": "Fist. Melee\nWeapon",
        "Bite. Melee Weapon Attack": "Bite. Melee Weapon\nAttack",
        "is Wisdom (spell save DC 12).\n": "is\nWisdom (spell save DC 12). It has these:\n",
        "Silt Flood (Recharge 5-6)": "Silt Flood (Recharge\n5-6)",
    }
    text = samples.PLAIN
    for whole, wrapped in wraps.items():
        assert whole in text
        text = text.replace(whole, wrapped)
    assert played(read(text)[0][0].model_dump()) == played(read(samples.PLAIN)[0][0].model_dump())


def test_what_is_missing_is_said():
    (monster,), notes = read("Armor Class 12\nHit Points as its master's\nActions\nWail. All test DC 12 nerve.")
    said = " ".join(notes)
    assert (monster.name, monster.hp) == ("Unnamed monster", 1)
    assert all(
        words in said for words in ("no name", "STR, DEX", "not a number", "no challenge", "Wail is kept only as text")
    )


def test_a_spell_rolls_and_scales():
    pack, notes = import_documents("Test", [("", samples.SPELL)])
    spell = pack.shelves["fifth.spells"]["mire-bolt"]
    harm, hold = spell.activity.effects
    assert (spell.level, spell.ritual, spell.concentration, spell.rounds, spell.components) == (
        2,
        True,
        True,
        10,
        "VSM",
    )
    assert (spell.activity.cost.time, spell.activity.save.ability, spell.activity.targets.area.size) == (
        "bonus",
        "dex",
        10,
    )
    assert ([fill(harm.value, {"slot": slot}) for slot in (2, 4)], harm.half, hold.name) == (
        ["3d6", "7d6"],
        True,
        "restrained",
    )
    assert (spell.classes, ["witch" in note for note in notes]) == (["druid"], [True])
    assert "a dried frog" in spell.description


def test_an_item_has_its_bonus_charges_and_rules_but_none_that_holds_only_sometimes():
    (blade,), _ = read(samples.ITEM)
    assert (blade.bonus, blade.attunement, blade.only_for, blade.bases[0], blade.dc) == (
        2,
        True,
        ["druid"],
        "longsword",
        14,
    )
    assert [rule.selector for rule in blade.rules] == [["resist.poison"]]
    assert (blade.charges.count, blade.charges.regain, blade.powers[0].spell, blade.powers[0].charges) == (
        5,
        "1d4",
        "web",
        2,
    )
    assert (blade.activities[0].optional, blade.activities[0].effects[0].value) == (False, "1d6")
    assert "against frogs" in blade.by_hand


@pytest.mark.parametrize(
    "text",
    [
        samples.OSE,
        "Bog Imp: AC 6; HD 2+1*; hp 10; #AT 2 claws/1 bite; D 1-4/1-4/1-6; MV 90'; ML 8",
        "BOG IMP\nArmor Class: 6\nHit Dice: 2+1*\nMove: 90' (30')\nAttacks: 2 claws/1 bite\nDamage:"
        " 1-4/1-4/1-6\nMorale: 8",
        "## Bog Imp\n| | |\n|-|-|\n|Armour Class|6 [13]|\n|Hit Dice|2+1* (10hp)|\n|Attacks"
        "|2 × claw (1d4), 1 × bite (1d6)|\n|Morale|8|",
    ],
    ids=range(4),
)
def test_a_bx_monster(text):
    (imp,), notes = read(text)
    assert (notes, imp.name, imp.hp, imp.ac, imp.hit_dice, imp.move, imp.morale) == (
        [],
        "Bog Imp",
        10,
        6,
        "2+1*",
        90,
        8,
    )
    assert [(each.name[:4], each.count, each.damage) for each in imp.attacks] == [
        ("Claw", 2, "1d4"),
        ("Bite", 1, "1d6"),
    ]


def test_cairn_monsters():
    (troll, rat), _ = read(f"{samples.CAIRN}\nFen Rat: 2 HP, STR 4, DEX 12, WIL 5, bite (d4)")
    assert (troll.name, troll.hp, troll.ac, troll.numbers) == ("Peat Troll", 9, 1, {"str": 15, "dex": 8, "wil": 6})
    assert [(each.dice, each.text) for each in troll.attacks] == [("2d8kh1", ""), ("d6", "blast")]
    assert (troll.text, rat.name, rat.numbers["str"]) == ("Critical Damage: drags its prey under.", "Fen Rat", 4)


def test_both_versions_of_open5e_as_fixtures_and_as_pages():
    bite = {"name": "Bite", "desc": SWING + "3 (1d6) cold damage."}
    common = {
        "name": "Eel",
        "size": "Small",
        "type": "Beast",
        "hit_points": 9,
        "armor_class": 12,
        "challenge_rating": "0.250",
    }
    first = common | {"dexterity": 14, "dexterity_save": 4, "strength_save": None}
    second = common | {
        "ability_score_strength": 10,
        "ability_score_dexterity": 14,
        "saving_throw_dexterity": 4,
        "swim": 30,
    }
    page = common | {
        "ability_scores": {"dexterity": 14},
        "saving_throws": {"dexterity": 4},
        "speed": {"swim": 30, "unit": "feet"},
    }
    sources = [
        [
            [
                {
                    "model": "api.monster",
                    "pk": "eel",
                    "fields": first | {"actions_json": json.dumps([bite]), "speed_json": '{"swim": 30}'},
                }
            ]
        ],
        [{"count": 1, "results": [first | {"actions": [bite], "speed": {"swim": 30}}]}],
        [
            [
                {
                    "model": "api_v2.creatureaction",
                    "pk": "a",
                    "fields": bite | {"parent": "x_eel", "action_type": "ACTION"},
                }
            ],
            [{"model": "api_v2.creature", "pk": "x_eel", "fields": second}],
        ],
        [{"results": [page | {"size": {"name": "Small"}, "actions": [bite | {"action_type": "ACTION"}]}]}],
    ]
    for documents in sources:
        (eel,), _ = read(*documents)
        assert (eel.hp, eel.size, eel.challenge, eel.saves, eel.speed) == (9, "small", 0.25, {"dex": 4}, {"swim": 30})
        assert numbers(eel.actions[0]) == {"attack": 4, "damage": damage("1d6 cold")}


def test_improved_initiative_drops_nothing_in_silence():
    record = {
        "Name": "Sapo", "HP": {"Value": 9}, "AC": {"Value": 12}, "Challenge": "1", "InitiativeAdvantage": True,
        "Abilities": dict.fromkeys(("Str", "Dex", "Con", "Int", "Wis", "Cha"), 10), "Mood": "sour",
        "Saves": [{"Name": "Sab", "Modifier": 3}, {"Name": "Con", "Modifier": 2}], "DamageResistances": ["fuego"],
        "Actions": [{"Name": "Lengua", "Content": "Ataque con arma: +4 a impactar. Impacto: 5 (1d6 + 2) de daño."}],
    }  # fmt: skip
    (toad,), notes = read([record])
    assert (toad.saves, toad.traits[0].rules[0].mode, toad.defences[0].text) == ({"con": 2}, "advantage", "fuego")
    assert numbers(toad.actions[0]) == {"attack": 4, "damage": [{"dice": "1d6+2"}]}
    assert [word in note for word, note in zip(("mood", "sab", "fuego", "Lengua"), notes, strict=True)] == [True] * 4


def test_a_pdf_is_read_as_its_text():
    (hound,), _ = read(document_in(pdfs.typed(samples.OF_2024.replace("−", "-").split("\n")[:21]), "book.pdf"))
    assert (hound.name, hound.hp, [each.attack for each in hound.actions[:2]]) == ("Cinder Hound", 45, [5, 4])


def test_the_commands_read_text_and_replace_nothing_built_in(tmp_path, capsys):
    (tmp_path / "boss.md").write_bytes(
        samples.OF_2024.replace("Cinder Hound", "Goblin").replace("\n", "\r\n").encode("utf-16")
    )
    out, data = tmp_path / "out.json", ["--data", str(tmp_path)]
    main(["pack", "import", str(tmp_path / "boss.md"), "--out", str(out), *data])
    assert "replaces" not in capsys.readouterr().out + out.read_text()
    main(["pack", "check", str(out), "--json", *data])
    (goblin,) = json.loads(capsys.readouterr().out)["monsters"]
    assert (goblin["name"], goblin["hp"], goblin["ac"]) == ("Goblin", 45, 14)
    assert goblin["actions"][1:3] == [
        {"name": "Spit", "attack": 4, "dc": None},
        {"name": "Ash Cloud", "attack": None, "dc": 13},
    ]


EVERY_LINE = "\n".join(
    [*samples.FORMS.values(), samples.OF_2024, samples.SPELL, samples.ITEM, samples.OSE, samples.CAIRN]
).split("\n")


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, len(EVERY_LINE)), st.integers(1, 14), st.integers(1, 99)), max_size=5))
def test_any_scraps_are_read_or_named(scraps):
    text = "\n".join(line[:cut] for start, length, cut in scraps for line in EVERY_LINE[start : start + length])
    entries, notes = read(text)
    assert entries or notes
