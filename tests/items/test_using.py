"""Potions, scrolls and charges."""

import pytest

from tests.items.tables import Looting


@pytest.mark.parametrize("edition", ["fifth", "fifth-2024"])
def test_a_potion_gets_a_friend_up_and_undo_puts_it_back(edition):
    table = Looting(edition)
    potion = table.gets("Greater Healing Potion")
    table.send("hit", "wizard", amount=table.hp("wizard"))
    table.send("item.use", "fighter", item=potion, targets=["wizard"], faces=[1, 2, 3, 4])
    assert (table.hp("wizard"), potion in table.things()) == (14, False)
    table.send("undo")
    assert (table.status("wizard"), table.things()[potion]["count"]) == ("dying", 1)


def test_nothing_is_used_up_for_nothing(table):
    potion, pearl = table.gets("Potion of Healing"), table.gets("Pearl of Power", "wizard")
    table.send("hit", "foe", amount=200)
    table.refuses("dead", "item.use", "fighter", item=potion, targets=["foe"])
    table.refuses("would do nothing", "item.use", "wizard", item=pearl)
    table.refuses("nothing to use", "item.use", "fighter", item=table.gets("Longsword +1"))
    table.send("hit", "fighter", amount=table.hp("fighter"))
    table.refuses("cannot act", "item.use", "fighter", item=potion)


def test_a_potion_lasts_after_it_is_gone(table):
    table.send("item.use", "fighter", item=table.gets("Potion of Frost Giant Strength"))
    assert table.score("str") == 23
    table.send("rest", kind="short")
    assert table.score("str") == 16


@pytest.mark.parametrize("edition", ["fifth", "fifth-2024"])
def test_a_scroll_casts_with_its_own_numbers_and_no_slot(edition):
    table = Looting(edition)
    slots, scroll = table.slots("wizard"), table.gets("Scroll of Fireball", "wizard")
    table.send("item.use", "wizard", item=scroll, targets=["foe"], faces=[14, *[1] * 8])
    assert (table.hp("foe"), table.slots("wizard")) == (192, slots)  # its own DC is 14, and the scroll's 15
    assert scroll not in table.things("wizard")
    table.send("item.use", "fighter", item=table.gets("Scroll of Guiding Bolt"), targets=["foe"])
    assert table.rolled[0] == "1d20+5"
    table.send("item.use", "fighter", item=table.gets("Scroll of Bless"), targets=["wizard"])
    assert (table.focus("fighter"), table.conditions("wizard")) == ("Bless", {"blessed"})


def test_a_wand_casts_higher_for_more_charges_and_they_go_where_it_goes(table):
    wand, other = table.gets("Wand of Magic Missiles"), table.gets("Wand of Magic Missiles")
    (power, _) = table.sheet("fighter")["powers"]
    assert (power["charges"], power["asks"][0]["most"]["3"]) == ([1, 2, 3, 4, 5, 6, 7], 5)
    assert table.send("item.use", "fighter", item=wand, charges=3, targets=["foe"], faces=[1])["level"] == 3
    assert (table.hp("foe"), table.charges(wand), table.charges(other)) == (190, [4], [7])
    table.refuses("takes 5, and Wand of Magic Missiles has 4", "item.use", "fighter", item=wand, charges=5)
    table.refuses("from 1 to 7", "item.use", "fighter", item=wand, charges=0)

    for item in (other, wand):
        table.send("character.give", "fighter", to="wizard", item=item)
    assert sorted(table.charges(item, "wizard") for item in table.things("wizard") if "wand" in item) == [[4], [7]]
    table.send("item.charges", "wizard", item=wand, left=1)
    table.send("rest", kind="short")
    assert table.charges(wand, "wizard") == [1]
    table.send("rest", kind="long", faces=[2])
    assert table.charges(wand, "wizard") == [4]


@pytest.mark.parametrize(("face", "stays"), [(1, False), (2, True)])
def test_the_last_charge_risks_the_wand(table, face, stays):
    wand = table.gets("Wand of Magic Missiles")
    table.send("item.use", "fighter", item=wand, charges=7, targets=["foe"], faces=[4, face])
    assert (wand in table.things()) == stays


def test_a_staff_casts_with_its_holders_dc(table):
    staff = table.gets("Staff of Fire", "wizard")
    table.send("item.use", "wizard", item=staff, power="fireball", targets=["foe"], faces=[14, *[1] * 8])
    assert (table.hp("foe"), table.charges(staff, "wizard")) == (196, [7])


def test_charges_on_a_hit_are_spent_as_it_lands_and_come_back_if_it_is_amended(table):
    staff = table.gets("Staff of Striking")
    strike = {"action": staff, "targets": ["foe"], "extras": [f"{staff}.2-charges"]}
    table.send("attack", "fighter", faces=[1], **strike)
    assert table.charges(staff) == [10]
    card = table.send("attack", "fighter", faces=[10, 1, 2, 3], **strike)["attack"]
    assert (table.hp("foe"), table.charges(staff)) == (188, [8])
    table.send("attack.amend", attack=card, to="miss")
    assert (table.hp("foe"), table.charges(staff)) == (200, [10])


def test_each_daily_power_has_its_own_use(table):
    staff = table.gets("Staff of Thunder and Lightning")
    table.send("item.use", "fighter", item=staff, targets=["foe"])
    table.refuses("Lightning strike is spent", "item.use", "fighter", item=staff, targets=["foe"])
    table.send("item.use", "fighter", item=staff, power=f"{staff}.thunderclap", targets=["foe"])
    table.send("rest", kind="long")
    assert table.charges(staff) == [1] * 5


def test_an_item_attacks_with_its_own_bonus(table):
    ring = table.gets("Ring of the Ram")
    table.send("item.use", "fighter", item=ring, charges=2, targets=["foe"], faces=[10, 1, 1, 1, 1])
    assert (table.rolled, table.charges(ring)) == (["1d20+7", "4d10"], [1])


def test_a_gem_summons_and_is_gone(table):
    gem = table.gets("Elemental Gem (fire)")
    table.send("item.use", "fighter", item=gem)
    assert "fire-elemental" in {creature.entry for creature in table.game.creatures.values()}
    assert gem not in table.things()


def test_a_spell_that_acts_again_outlives_its_scroll(table):
    sword = table.gets("Longsword")
    table.send("item.use", "fighter", item=table.gets("Scroll of Spiritual Weapon"), targets=["foe"])
    table.send("feature.use", "fighter", feature="under.running spiritual weapon", targets=["foe"], faces=[10, 4])
    assert table.rolled == ["1d20+5", "1d8"]
    assert table.attack(sword)[0] == 6


def test_a_hit_may_bring_a_save(table):
    dagger, slayer = table.gets("Dagger of Venom"), table.gets("Giant Slayer Battleaxe")
    table.send("attack", "fighter", action=dagger, targets=["foe"], extras=[dagger], faces=[10, 1, 2, 3, 4])
    assert (table.hp("foe"), table.conditions("foe"), table.charges(dagger)) == (188, {"poisoned"}, [0])
    table.refuses("is spent", "attack", "fighter", action=dagger, targets=["foe"], extras=[dagger])
    table.send("attack", "fighter", action=slayer, targets=["foe"], faces=[10, 1])
    assert len(table.rolled) == 2
    table.spawn("hill-giant")
    table.send("attack", "fighter", action=slayer, targets=["hill-giant"], faces=[10, 1, 1, 1, 1])
    assert table.conditions("hill-giant") == {"prone"}


def test_a_ring_turns_a_failed_save(table):
    ring = table.gets("Ring of Evasion")
    table.send("area", creatures=["fighter"], amount=20, save="dex", dc=15, half=True, faces=[1])
    table.send("item.use", "fighter", item=ring)
    assert (table.creature("fighter")["max_hp"] - table.hp("fighter"), table.charges(ring)) == (10, [2])


def test_a_periapt_steadies_the_dying(table):
    table.gets("Periapt of Wound Closure")
    table.begin("foe", "fighter", "wizard")
    table.send("hit", "fighter", amount=table.hp("fighter"))
    table.next()
    assert table.status("fighter") == "stable"


def test_ordinary_gear_is_used_up_too():
    table = Looting("fifth-2024")
    acid = table.gets("Acid")
    table.send("item.use", "fighter", item=acid, targets=["foe"], faces=[1, 3, 4])
    assert (table.hp("foe"), acid in table.things()) == (193, False)
