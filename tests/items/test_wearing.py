"""What equipped and attuned things do to numbers and rolls."""

import pytest

from tests.items.tables import Looting


@pytest.mark.parametrize("edition", ["fifth", "fifth-2024"])
def test_a_typed_bonus_counts_and_is_explained(edition):
    table = Looting(edition)
    sword, plain = table.gets("Longsword +1"), table.gets("Longsword")
    assert table.attack(sword) == (7, [("1d8+4", "slashing")])
    assert table.attack(plain) == (6, [("1d8+3", "slashing")])
    table.gets("Plate Armour +2")
    table.gets("shield +1")
    fighter = table.creature("fighter")
    assert fighter["ac"] == 23
    assert {"label": "Longsword +1", "value": 1} in fighter["why"][f"attacks.{sword}"]


def test_a_weapons_rules_reach_only_its_own_attacks(table):
    brand, plain = table.gets("Frost Brand Longsword"), table.gets("Longsword")
    assert table.attack(brand)[1] == [("1d8+3", "slashing"), ("1d6", "cold")]
    assert table.attack(plain)[1] == [("1d8+3", "slashing")]
    assert table.sheet("fighter")["resist"] == ["fire"]

    tongue = table.gets("Flame Tongue Greatsword")
    table.send("item.use", "fighter", item=tongue)
    assert table.attack(tongue)[1] == [("2d6+3", "slashing"), ("2d6", "fire")]
    assert table.attack(plain)[1] == [("1d8+3", "slashing")]


def test_what_needs_attunement_is_only_its_base_without(table):
    blade = table.gets("Sun Blade", ready=False)
    table.send("character.equip", "fighter", item=blade)
    assert table.attack(blade)[0] == 6
    table.send("character.attune", "fighter", item=blade)
    assert table.attack(blade) == (8, [("1d8+5", "radiant")])


def test_a_fourth_attunement_waits_for_a_third_to_end(table):
    first, *_ = (table.gets(name) for name in ("Cloak of Protection", "Ring of Protection", "Amulet of Health"))
    fourth = table.gets("Gauntlets of Ogre Power", ready=False)
    table.refuses("at most 3: Cloak of Protection, Ring", "character.attune", "fighter", item=fourth)
    table.send("character.give", "fighter", to="wizard", item=first)
    assert not table.things("wizard")[first]["attuned"]
    table.send("character.attune", "fighter", item=fourth)
    assert (table.score("str"), table.score("con"), table.creature("fighter")["ac"]) == (19, 19, 13)


def test_attunement_has_requirements_that_only_the_gm_waives(table):
    wand = table.gets("Wand of Fireballs", ready=False)
    table.refuses("only to: Spellcaster", "character.attune", "fighter", item=wand)
    table.refuses("needs attunement", "item.use", "fighter", item=wand)
    player = table.join("Ann")
    table.send("creature.edit", "fighter", player=player.id)
    table.refuses("Only the GM", "character.attune", "fighter", by=player, item=wand, anyway=True)
    table.send("character.attune", "fighter", item=wand, anyway=True)
    table.gets("Ring of Protection")
    table.refuses("one of those", "character.attune", "fighter", item=table.gets("Ring of Protection", ready=False))


def test_scores_are_set_or_raised_to_their_limit(table):
    table.gets("Manual of Gainful Exercise")
    table.gets("Ioun Stone of Strength")
    assert table.score("str") == 20
    table.gets("Gauntlets of Ogre Power")
    assert table.score("str") == 20
    table.gets("Belt of Fire Giant Strength")
    assert table.score("str") == 25
    most = table.creature("wizard")["max_hp"]
    table.gets("Amulet of Health", "wizard")
    assert table.creature("wizard")["max_hp"] == most + 10


def test_magic_armour_alters_its_base(table):
    table.gets("Elven Chain", "wizard")
    assert table.creature("wizard")["ac"] == 16
    table.gets("Mithral Plate")
    table.send("check", "fighter", skill="stealth")
    assert table.rolled == ["1d20+2"]
    table.gets("Adamantine Plate")
    table.spawn("goblin")
    strike = table.send("attack", "goblin", action="scimitar", targets=["fighter"], faces=[20, 1])["strikes"][0]
    assert (strike["verdict"], strike["dealt"]) == ("hit", 3)


def test_a_natural_twenty_sets_off_what_another_critical_does_not(table):
    sword = table.gets("Vicious Longsword")
    table.send("attack", "fighter", action=sword, targets=["foe"], faces=[20, 1, 1])
    assert table.hp("foe") == 200 - 12
    table.send("attack", "fighter", action=sword, targets=["foe"], faces=[19, 1, 1])  # a champion's critical
    assert table.hp("foe") == 200 - 12 - 5


def test_magic_ammunition_is_its_own_attack_and_runs_out(table):
    bow = table.gets("Longbow +1")
    arrows = table.gets("Arrows +2 (2)")
    table.gets("Crossbow bolt +1")
    assert [row["name"] for row in table.sheet("fighter")["attacks"] if "bow" in row["id"]] == [
        "Longbow +1",
        "Longbow +1, Arrow +2",
    ]
    assert table.attack(f"{bow}-{arrows}") == (8, [("1d8+5", "piercing")])
    for _ in range(2):
        table.send("attack", "fighter", action=f"{bow}-{arrows}", targets=["foe"], faces=[10, 1])
    assert table.hp("foe") == 188
    assert arrows not in table.things()


def test_a_cloak_of_displacement_fails_for_a_round_after_a_wound(table):
    table.gets("Cloak of Displacement")
    table.spawn("goblin")
    table.begin("goblin", "fighter")
    table.send("attack", "goblin", action="scimitar", targets=["fighter"], faces=[19, 18, 1])
    assert table.rolled[0].startswith("2d20kl1")
    table.send("attack", "goblin", action="scimitar", targets=["fighter"], faces=[2])
    assert table.rolled[0].startswith("1d20")


def test_a_silvered_weapon_counts_as_silver(table):
    table.spawn("werewolf-hybrid", "wolf")
    for name, dealt in (("Longsword", 0), ("Silvered longsword", 4)):
        strikes = table.send("attack", "fighter", action=table.gets(name), targets=["wolf"], faces=[15, 1])["strikes"]
        assert strikes[0]["dealt"] == dealt


def test_a_new_level_leaves_things_as_they_were(table):
    for name in ("Flame Tongue Greatsword", "Dwarven Plate", "Cloak of Protection", "Scroll of Fly"):
        table.gets(name)
    things, ac = table.things(), table.creature("fighter")["ac"]
    table.send("character.advance", "fighter", level=6)
    assert (table.things(), table.creature("fighter")["ac"]) == (things, ac)


def test_a_shape_puts_gear_out_of_reach_and_loses_none_of_it(table):
    wand = table.gets("Wand of Polymorph", "wizard")
    table.send("item.use", "wizard", item=wand, targets=["wizard"], entry="wolf")
    table.refuses("in this shape", "item.use", "wizard", item=wand, targets=["foe"])
    table.send("shape.drop", "wizard")
    assert table.charges(wand, "wizard") == [6]
