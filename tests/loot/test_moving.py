"""Giving, the stash, splitting and cards, by each rulebook's own rules."""

import pytest

from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.rulebooks.data.records import book_of
from tests.loot.parties import WITH_GEAR, Party, add_hero
from tests.support.game import Evening


@pytest.fixture(params=WITH_GEAR)
def table(request):
    return Party(request.param)


def test_the_last_one_goes_to_the_first_who_takes_it(table):
    table.send("loot.add", text="Odd key")
    (key,) = table.view(DISPLAY)["loot"]["stash"]["things"]
    table.send("stash.take", "ann", by=table.by["ann"], item=key)
    table.refuses("may have just taken it", "stash.take", "bo", by=table.by["bo"], item=key)
    table.refuses("not yours", "character.give", "ann", by=table.by["bo"], to="bo", item="Odd key")
    table.send("character.give", "ann", by=table.by["ann"], to="bo", item="odd-key")
    assert [table.things(place)["Odd key"] for place in (None, "ann", "bo")] == [0, 0, 1]
    assert "belongings" not in table.creature("bo", table.by["ann"])


def test_coins_are_split_among_those_who_are_here(table):
    gold, had = table.gold, table.coins("ann").get(table.gold, 0)
    table.send("loot.add", coins={gold: 101})
    table.send("creature.away", "cy", away=True)
    assert table.send("coins.split", by=table.by["bo"]) == {"each": {gold: 50}, "left": {gold: 1}}
    assert (table.coins(), table.coins("ann")[gold], table.coins("cy").get(gold, 0)) == ({gold: 1}, had + 50, had)
    assert table.log(DISPLAY)[-1].startswith("Left over: 1 ")
    table.refuses("too few", "coins.split")
    table.send("coins.split", "ann", coins={gold: 31}, among=["ann", "bo", "cy"])
    assert [table.coins(key)[gold] - had for key in ("ann", "bo", "cy")] == [30, 60, 10]
    table.refuses("has only", "stash.take", "ann", coins={gold: 2})
    table.refuses("no coin “doubloons”", "loot.add", coins={"doubloons": 2})


def test_a_card_is_taken_once_and_waits_while_others_are_drawn(table):
    had = table.coins("ann").get(table.gold, 0)
    purse, ruby = table.draw("A fat purse", "2T6 x 10 guldmynt", faces=[3, 4]), table.draw("Ruby", "50 gold")
    table.send("treasure.take", "ann", by=table.by["ann"], card=purse["id"])
    table.refuses("taken already", "treasure.take", by=table.by["bo"], card=purse["id"])
    assert table.coins("ann")[table.gold] == had + 70
    table.send("undo")
    table.send("treasure.take", card=purse["id"])
    assert (table.coins(), table.coins("ann").get(table.gold, 0)) == ({table.gold: 70}, had)
    table.refuses("more than one way", "treasure.take", card=ruby["id"])
    table.send("treasure.take", card=ruby["id"], picks=[0])
    assert [*table.things()] == ["Ruby" if table.rulebook == "bx" else "Ruby (50 gold)"]
    assert table.view()["loot"]["cards"] == []


def test_fifth_keeps_charges_and_secrets_in_the_stash():
    table = Party("fifth")
    table.send("loot.add", "ann", text="Wand of Fireballs")
    table.send("item.charges", "ann", item="wand-of-fireballs", left=2)
    table.send("stash.put", "ann", item="wand-of-fireballs")
    table.send("loot.add", text="Longsword +2", unidentified=True, looks="A black blade")
    wand, blade = table.place()["things"].values()
    assert (wand["note"], blade["truth"]) == ("2 of 7 charges", "Longsword +2")
    table.send("stash.take", "bo", item="A black blade")
    assert "+2" not in str(table.view(table.by["bo"])["log"]) + str(table.view(DISPLAY)["loot"])
    (key,) = table.creature("bo")["unidentified"]
    table.send("character.identify", "bo", item=key)
    assert table.things("bo")["Longsword +2"] == 1


def test_a_cards_text_may_finish_the_name_of_its_thing():
    table = Party("fifth")
    for card in (("Scroll", "Fireball"), ("Longsword", "+1"), ("Potion of Healing", "Red."), ("Map", "To the mill")):
        table.send("treasure.take", card=table.draw(*card)["id"])
    assert [*table.things()] == ["Scroll of Fireball", "Longsword +1", "Potion of Healing", "Map (To the mill)"]


def test_a_typed_name_is_a_list_only_if_it_has_to_be():
    table = Party("fifth")
    for text in ("Crossbow, light", "Key, rusty", "Torch of 1d6 colours", "2 daggers and a shield", "5 gp, 3 clubs"):
        table.send("loot.add", text=text)
    names = {"Crossbow, light": 1, "Key, rusty": 1, "Torch of 1d6 colours": 1, "Dagger": 2, "Shield": 1, "Club": 3}
    assert (table.things(), table.coins()) == (names, {"gp": 5})
    table.refuses("Gems ×3, worth 50 gp each / 3 gems", "loot.add", text="3 gems worth 50 gp")
    table.send("loot.add", "ann", text="5 plate armour")
    assert table.log()[-1] == "Ann is carrying too much"


def test_cairn_minds_its_slots_and_nobody_gives_fatigue_away():
    table = Party("cairn")
    table.send("loot.add", text="6 halberds")
    table.refuses("no room in Inventory", "stash.take", "ann", item="Halberd", count=6)
    table.send("stash.take", "ann", item="Halberd", count=5)
    assert (table.creature("ann")["hp"], table.things()) == (0, {"Halberd": 1})
    table.send("item.add", "bo", item="fatigue")
    table.send("item.add", "bo", label="A limp", slots="scars")
    assert not table.things("bo")
    table.refuses("at most 999 Gold", "loot.add", "bo", text="1000 gold")


def test_a_rulebook_file_can_say_what_is_loot_and_the_stash_outlives_a_change():
    table = Party("cairn")
    table.send("loot.add", text="5 gold, a rope")
    book = book_of(table.game).model_dump(mode="json", exclude_unset=True, by_alias=True)
    table.refuses("loot.coins", "rulebook.set", rulebook=book | {"loot": {"coins": ["str"]}})
    table.send("rulebook.set", rulebook=book | {"loot": {"coins": [], "slots": ["scars"]}})
    table.send("stash.take", "ann", item="Rope")
    assert [item["slots"] for item in table.game.creatures["ann"].sheet["items"].values()] == ["scars"]
    table.refuses("no coin", "stash.take", "ann", coins={"gold": 5})
    table.send("stash.remove", coins={"gold": 5})


def test_a_track_holds_only_so_much_coin():
    table = Party("forged")
    table.send("loot.add", text="13 coin")
    assert table.send("coins.split") == {"each": {"coin": 4}, "left": {"coin": 1}}
    table.refuses("at most 4 Coin", "stash.take", "ann", coins={"coin": 1})


def test_dragonbane_takes_a_weapon_in_hand_and_tells_of_too_much_load():
    table = Party("dragonbane")
    table.send("item.add", "ann", item={"name": "Thorn", "kind": "weapon", "skill": "swords", "damage": "2d8"})
    table.send("character.give", "ann", to="bo", item="Thorn")
    (thorn,) = table.game.creatures["bo"].sheet["items"].values()
    assert (thorn["damage"], thorn["ready"]) == ("2d8", True)
    table.send("loot.add", "bo", text="600 copper")
    assert table.log()[-1] == "Bo is carrying too much"


def test_bx_arms_go_to_whoever_can_use_them():
    table = Party("bx")
    add_hero(table, "mo", "magic-user")
    table.send("loot.add", "mo", text="a sword, plate mail, a shield, 3 torches")
    sheet = table.game.creatures["mo"].sheet
    assert (sheet["weapons"], sheet["armor"], sheet["shield"], sheet["torches"]) == ([], None, False, 3)
    for name in ("Sword", "Plate mail", "Shield"):
        table.send("character.give", "mo", to="ann", item=name)
    sheet = table.game.creatures["ann"].sheet
    assert (sheet["weapons"], sheet["armor"], sheet["shield"], sheet["items"]) == (["sword"], "plate", True, [])


def test_bx_counts_a_delves_finds_once_wherever_they_go():
    table = Party("bx")
    table.send("loot.add", "ann", text="40 gp")
    table.send("delve.start")
    table.send("treasure.take", card=table.draw("Hoard", "100 gp and 2 gems worth 50 gp each")["id"])
    table.send("stash.put", "ann", coins={"gp": 40})
    table.send("coins.split")
    table.send("stash.take", "bo", item="Gems", count=2)
    table.send("character.give", "bo", to="cy", item="Gems")
    assert table.view()["bx"]["haul"]["treasure"] == 200
    table.send("delve.carry", "cy", item={"kind": "gem", "name": "Gems", "value": 50}, drop=True)
    table.send("stash.put", "bo", item="Gems")
    table.send("stash.remove", item="Gems")
    assert table.view()["bx"]["haul"]["treasure"] == 100


def test_a_rulebook_with_no_gear_has_no_stash():
    assert Evening().view()["loot"] is None
    Party("generic").refuses("no coins or gear", "loot.add", text="5 gold")
