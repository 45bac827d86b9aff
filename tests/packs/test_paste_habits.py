"""What homebrew, scans and a GM's own notes do differently from the books."""

import pytest

from tablekeep.hub.packs.importers.documents import document_in
from tests.packs import samples
from tests.packs.test_paste_reading import SWING, damage, numbers, played, read

TOAD = "Toad\nAC 10\nHP 5\nActions\n"
COLD = SWING + "3 (1d6) cold damage"


def actions_of(text):
    (toad,), _ = read(f"{TOAD}Lick. {text}")
    return toad.actions


def spell_of(text, heading="1st-level evocation"):
    (spell,), _ = read(f"Hex\n{heading}\nCasting Time: 1 action\nRange: 60 feet\nDuration: 1 minute\n\n{text}")
    return spell.activity


def item_of(kind, text):
    (item,), _ = read(f"Trinket\n{kind}, rare\n{text}")
    return item


@pytest.mark.parametrize(
    "text",
    [
        "Mud boss HP 45 AC 15, club +6 (2d8+4 bludgeoning)",
        "mud boss\nac 15, hp 45, speed 30\nclub +6 to hit, 2d8+4 bludgeoning",
        "Mud boss - 45 hp, 15 AC, club +6 2d8+4 bludgeoning",
        "Mud boss (AC: 15, HP: 45/45)\n* **Club:** +6 to hit, 5 ft., 2d8+4 bludgeoning",
        "Name: Mud boss\nType: Large ooze\nHP: 45\nAC: 15\nAttacks:\nClub +6 (2d8+4 bludgeoning)",
        "MUD BOSS\nARMOR CLASS\n15\nHIT POINTS\n45\nActions\nClub\n"
        "Melee Attack Roll: +6. Hit: 2d8+4 bludgeoning damage.",
    ],
    ids=range(6),
)
def test_a_jotted_monster(text):
    (boss,), _ = read(text)
    assert (boss.name.lower(), boss.hp, boss.ac, [each.name for each in boss.actions]) == ("mud boss", 45, 15, ["Club"])
    assert numbers(boss.actions[0]) == {"attack": 6, "damage": damage("2d8+4 bludgeoning")}


def test_jotted_saves_and_several_monsters():
    (eel, newt), notes = read(
        "Eel: AC 12, HP 9, bite +4 1d4 piercing, DC 11 Str or prone\n"
        "spit (recharge 5-6): dc 13 dex save, 4d6 acid, half on success\n"
        "Newt: AC 10, HP 3, Init +2, the newt nips for +2 and 1d4"
    )
    bite, spit = eel.actions
    assert (bite.save.dc, bite.save.conditions[0].condition, spit.limit.recharge) == (11, "prone", 5)
    assert numbers(spit.save) == {"ability": "dex", "dc": 13, "damage": damage("4d6 acid"), "half": True}
    assert (newt.initiative, newt.description) == (2, "The newt nips for +2 and 1d4")
    assert any(note.startswith("Newt: an attack has no title") for note in notes)


def test_an_object_in_an_action_is_no_monster():
    (toad,), _ = read(
        f"{TOAD}Wall. It raises a wall of mud, of\nAC 5 and 30 hit points. A net can be\ncut (AC 10; hp 5)."
    )
    assert toad.actions[0].description.endswith("cut (AC 10; hp 5).")


def test_titles_in_sentence_case_and_a_cage_with_hit_points():
    (toad,), _ = read(
        f"{TOAD}Lick. It licks.\nIt smiles. All is well.\nBig hop. It hops.\nThe cage (AC 19, 10 hp) holds it."
    )
    assert [each.name for each in toad.actions] == ["Lick", "Big hop"]


def test_a_row_of_spells_that_a_file_gives_as_a_trait():
    traits = "traits:\n- {name: Spellcasting, desc: It knows these.}\n- {name: At will, desc: light}"
    (toad,), _ = read(f"name: Toad\nhp: 5\nstats: [9, 9, 9, 9, 9, 9]\n{traits}")
    assert (len(toad.traits), toad.casting.spells[0].spell) == (1, "light")


def test_a_block_in_lower_case_plays_the_same():
    (wanted,), (got,) = read(samples.PLAIN)[0], read(samples.PLAIN.lower())[0]
    assert played(got.model_dump(exclude={"languages"})) == played(wanted.model_dump(exclude={"languages"}))


def test_blocks_that_run_together_and_half_a_block():
    (toad, newt, eel), notes = read(
        f"{TOAD}Lick. {COLD}.Newt\nTiny beast, unaligned\nAC 12\nHP 2\nActions\nNip. {COLD}.\n"
        f"Eel\nSmall beast, unaligned\nHit Points 9\nActions\nZap. {COLD}."
    )
    found = [(each.name, each.hp, each.ac, [action.name for action in each.actions]) for each in (toad, newt, eel)]
    assert found == [("Toad", 5, 10, ["Lick"]), ("Newt", 2, 12, ["Nip"]), ("Eel", 9, None, ["Zap"])]
    assert any(note.startswith("Eel: it has no armour class") for note in notes)


@pytest.mark.parametrize(
    ("hit", "wanted"),
    [
        ("Hit 7 (2d6) cold damage + 2 (d4) fire damage.", ["2d6 cold", "1d4 fire"]),
        ("Hit: 2d6+1 (8) cold damage and an additional 2 (1d4) fire damage.", ["2d6+1 cold", "1d4 fire"]),
        ("Hit: 12 (2d6 + 1d8 + 1) cold damage.", ["2d6 cold", "1d8+1 cold"]),
        ("Hit: 4 (ld8) cold damage plus 11 (2 d1O) fire damage.", ["1d8 cold", "2d10 fire"]),
        ("Hit: 7 (2d6) cold damage, and the target takes 2 (1d4) fire damage.", ["2d6 cold", "1d4 fire"]),
        ("Hit: 7 (2d6) cold damage. The target also takes 2 (1d4) fire damage.", ["2d6 cold", "1d4 fire"]),
    ],
    ids=range(6),
)
def test_every_part_of_a_hit_is_rolled(hit, wanted):
    (lick,) = actions_of(SWING.removesuffix("Hit: ") + hit)
    assert numbers(lick) == {"attack": 4, "damage": damage(*wanted)}


def test_damage_that_is_dealt_only_sometimes_is_a_second_button():
    usual, other = actions_of(f"{COLD} plus 2 (1d4) fire damage if the target is undead.")
    assert (len(usual.damage), other.name, len(other.damage)) == (1, "Lick (undead)", 2)
    whole, half = actions_of(
        f"{COLD} plus 4 (1d8) fire damage, or 1 cold damage plus 2 (1d4) fire damage at half its hit points."
    )
    assert numbers(whole)["damage"] == damage("1d6 cold", "1d8 fire")
    assert (half.name, numbers(half)["damage"]) == ("Lick (half strength)", damage("1 cold", "1d4 fire"))


def test_what_is_not_rolled_is_shown_or_noted():
    (lick,) = actions_of(f"{COLD}. While poisoned, it takes 5 (2d4) acid damage.")
    assert lick.by_hand == "While poisoned, it takes 5 (2d4) acid damage."
    _, notes = read(f"{TOAD}Lick. {SWING}plenty.\nRub. {SWING}3 (1d6) swamp damage.")
    assert {"Toad: no damage or effect was found for Lick", "Toad: Rub deals damage of no known type"} <= set(notes)


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("It needs a Wisdom saving throw against DC 12 or is stunned (save ends).", [("stunned", True)]),
        ("It needs a DC 12 Wisdom save. On a fail it is temporarily blinded.", [("blinded", False)]),
        (
            "It needs a DC 12 Wisdom save or is charmed. While charmed, it is prone.",
            [("charmed", False), ("prone", False)],
        ),
        ("It needs a DC 12 Wisdom save or is blinded or deafened.", []),
    ],
    ids=range(4),
)
def test_the_conditions_of_a_failed_save(text, conditions):
    (lick,) = actions_of(text)
    assert (lick.save.dc, [(each.condition, each.save_ends) for each in lick.save.conditions]) == (12, conditions)
    assert bool(lick.by_hand) == (not conditions)


def test_harms_that_are_rules():
    (lick,) = actions_of(f"{COLD}, and the foe has disadvantage on attack rolls until end of its next turn.")
    assert numbers(lick.effects[0].rules[0]) == {"selector": ["attacks"], "mode": "disadvantage"}
    (lick,) = actions_of("It must make a DC 9 Con save or be cursed. The cursed foe can't regain hit points.")
    assert (lick.effects[0].name, lick.effects[0].rules[0].selector) == ("cursed", ["healed"])
    (lick,) = actions_of("Each foe takes 7 (2d6) cold damage and must make a DC 9 Con save or be stunned.")
    assert (lick.effects[0].value, lick.effects[0].on, lick.save.damage) == ("2d6", "always", [])


def test_actions_in_a_numbered_list_with_their_outcomes_below_them():
    (toad,), _ = read(
        f"{TOAD}1. **Lick:** +4 to hit, reach 5 ft.\n   - *Hit:* 3 (1d6) cold damage.\n"
        "2. **Bile (1 Action):** It needs a DC 13 Constitution saving throw.\n"
        "   - **On a failed save:** 14 (4d6) acid damage.\n   - **On a successful save:** half damage.\n"
    )
    lick, bile = toad.actions
    assert (lick.damage[0].dice, bile.name, bile.save.damage[0].dice, bile.save.half) == ("1d6", "Bile", "4d6", True)


@pytest.mark.parametrize(
    "text",
    [
        "Con Save DC 13: 2d6 acid, half on save.",
        "Constitution Saving Throw: DC13, one foe. Fail: 7 (2d6) Acid damage. Success: Half.",
        f"{COLD} and 7 (2d6) acid damage (DC 13 Con save for half).",
    ],
    ids=range(3),
)
def test_a_save_for_half_in_shorthand(text):
    (lick,) = actions_of(text)
    assert numbers(lick.save) == {"ability": "con", "dc": 13, "damage": damage("2d6 acid"), "half": True}
    assert all(part.type == "cold" for part in lick.damage)


def test_what_a_miss_does_is_shown():
    assert actions_of(f"{COLD}. Miss: 1 cold damage.")[0].by_hand == "Miss: 1 cold damage."


def test_a_villain():
    (toad,), _ = read(
        f"Toad\nAC 10\nHP 5\nDamage Resistances B/P/S from mundane attacks\nActions\nMultiattack: 2 lick attacks\n"
        f"Lick. {COLD}.\nVILLAIN ACTIONS\nAction 1: Who Is the King of the Pond?! It croaks.\nAction 2: Hop. It hops.\n"
        "CR 4 Solo\n1,100 XP"
    )
    assert [each.name for each in toad.legendary] == ["Action 1: Who Is the King of the Pond", "Action 2: Hop"]
    assert (toad.challenge, toad.legendary_actions, toad.legendary[1].limit.rest) == (4, 1, "short")
    assert (toad.multiattack[0][0].count, toad.defences[0].against, len(toad.defences[0].types)) == (2, "nonmagical", 3)


@pytest.mark.parametrize("between", ["", "## The Toad's Lair\nIt is wet.\n"], ids=["below", "in its lore"])
def test_mythic_actions_and_lair_actions_outside_the_frame(between):
    (toad,), _ = read(
        f"{{{{monster,frame\n## {TOAD}Lick. {COLD}.\n### Legendary Actions\nIt can take two legendary actions.\n\n"
        f"**Hop.** It hops.\n### Mythic Actions\n**Swell (Costs 2 Actions).** It swells.\n}}}}\n\n{between}"
        "### Lair Actions\nOne of these:\n\n- Mud rises. Each foe needs a DC 15 Dexterity save or falls prone.\n"
    )
    assert [(each.name, each.cost) for each in toad.legendary] == [("Hop", 1), ("Swell (mythic)", 2)]
    assert (toad.legendary_actions, [each.save.dc for each in toad.lair_actions]) == (2, [15])


def test_spell_lists_with_short_labels():
    (toad,), _ = read(
        f"{TOAD}Spellcasting. It knows:\n1st (3 slots): fog cloud\n2nd Level (2): web\n1/day (if wet): light"
    )
    assert [each.spell for each in toad.casting.spells] == ["fog-cloud", "web", "light"]
    assert toad.casting.slots == {"1": 3, "2": 2}


def test_json_in_obsidians_fence():
    text = (
        b'```statblock\n{\n "name": "Toad", "ac": 13,\n "hp": 10, "stats": [6, 17, 13, 11, 12, 14], "cr": "1"\n}\n```'
    )
    (toad,), notes = read(document_in(text, "note.md"))
    assert (toad.name, toad.abilities["dex"], toad.challenge, notes) == ("Toad", 17, 1, [])


@pytest.mark.parametrize(
    ("text", "save", "effects"),
    [
        ("A foe makes a\n\nWisdom saving throw, taking 2d8 cold damage on a failure.", "wis", [("2d8", False)]),
        ("A foe must make a Con save or take 2d8 cold damage, half on a success.", "con", [("2d8", True)]),
        ("Make a ranged spell attack. Hit: 2d8 cold damage.", None, [("2d8", False)]),
        ("A friend heals 2d6 + your spellcasting modifier hit points.", None, [("2d6+{mod}", False)]),
        ("When a foe hits your friend, the attacker must make a Wisdom saving throw or be blinded.", None, []),
        (
            "It must make a Wisdom saving throw or take 1d4 cold damage. "
            "Later it must make a Strength saving throw against falling, for half.",
            "wis",
            [("1d4", False)],
        ),
    ],
    ids=range(6),
)
def test_a_homebrew_spell(text, save, effects):
    activity = spell_of(text)
    assert (activity.save and activity.save.ability, [(e.value, e.half) for e in activity.effects]) == (save, effects)


def test_a_homebrew_item():
    assert item_of("Weapon (maul)", "You get +2 to attack and damage.").bonus == 2
    assert [(rule.selector, rule.value) for rule in item_of("Ring", "You have +1 AC.").rules] == [(["ac"], "1")]
    ring = item_of("Ring", "Expend 1 of its 3 charges to cast one of the following spells:\n- Web\n- Light (blue)")
    assert (ring.charges.rest, [(power.spell, power.charges) for power in ring.powers]) == (
        "never",
        [("web", 1), ("light", 1)],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Bog Bear\nArmor Class: 15 (11)\nHit Dice: 3\nNo. of Attacks: 2 claws/1 bite\nDamage: 1d4 claw, 2d6 bite\n"
        "Movement: 120'\nXP: 60",
        "Bog Bear\nNo. Enc.: 1\nAlignment: Neutral\nMovement: 120' (40')\nArmor Class: 4\nHit Dice: 3\n"
        "Attacks: 3 (2 claws, bite)\nDamage: 1d4/1d4/2d6\nHoard Class: VI\nXP: 60",
        "Bog Bear: HD 3; AC 4[15]; Atk 2 claws (1d4), 1 bite (2d6); Move 12; Save 14; CL/XP 3/60",
    ],
    ids=["Basic Fantasy", "Labyrinth Lord", "Swords & Wizardry"],
)
def test_the_relatives_of_bx(text):
    (bear,), _ = read(text)
    assert (bear.name, bear.ac, bear.hit_dice, bear.move, bear.xp) == ("Bog Bear", 4, "3", 120, 60)
    assert [(each.count, each.damage) for each in bear.attacks] == [(2, "1d4"), (1, "2d6")]


def test_a_tiny_bx_monster_with_a_choice_of_attacks():
    (gnat,), notes = read("Gnat: AC 9 [10], HD 1hp, Att 1 × bite (1) or 1 × spit (1d2), ML 5")
    assert (gnat.hp, gnat.hit_dice, gnat.attacks[0].damage) == (1, "1/2", "1")
    assert notes == ["Gnat: its other way to attack is kept only as text: 1 × spit (1d2)"]


def test_cairn_attacks_with_a_count_or_no_brackets():
    (rat,), _ = read("Rat\n2 HP, 4 STR, bite d4 or 2 claws (d6+d6), Tricks (Hide, Squeak)")
    assert [(each.name, each.dice) for each in rat.attacks] == [("Bite", "d4"), ("2 claws", "2d6kh1")]
    assert rat.text == "Tricks (Hide, Squeak)"


def test_a_condition_is_given_or_shown_however_it_is_worded():
    save = "Each creature must make a DC 15 Constitution saving throw"
    (roar,) = actions_of(
        f"{save}, taking 7 (2d6) thunder damage and being deafened on a failure, or half on a success."
    )
    assert [cause.condition for cause in roar.save.conditions] == ["deafened"]
    (roar,) = actions_of(f"{save}, taking 7 (2d6) thunder damage on a failure. It is also stunned.")
    assert "stunned" in roar.by_hand


@pytest.mark.parametrize(
    "below",
    [
        "Root imp\n4 HP, 8 STR, 14 DEX, 8 WIL, spear (d6)",
        "Root imp\nAC 10\nHP 4\nSTR 8 DEX 14 CON 10 INT 8 WIS 8 CHA 8",
    ],
)
def test_a_bx_line_is_read_above_a_monster_of_another_game(below):
    found, _ = read(f"Footpad: AC 6 [13], HD 1 (4hp), Att 1 x club (1d4), THAC0 19 [0], ML 8\n\n{below}")
    assert sorted((each.name, each.hp) for each in found) == [("Footpad", 4), ("Root imp", 4)]
