"""Giving, and things that are unidentified."""

import json

from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in


def seated(table, key="fighter"):
    player = table.join(key)
    table.send("creature.edit", key, player=player.id)
    return player


def test_a_player_gives_only_what_is_theirs_and_stacks_join(table):
    player, potion = seated(table), table.gets("Potion of Healing", count=3)
    table.gets("healing potion", "wizard")
    table.send("character.give", "fighter", by=player, to="wizard", item=potion, count=2)
    assert (table.things()[potion]["count"], table.things("wizard")[potion]["count"]) == (1, 3)
    assert table.log(DISPLAY)[-1] == "Wizard receives: Potion of Healing ×2"
    table.refuses("there are only 1", "character.give", "fighter", by=player, to="wizard", item=potion, count=2)
    table.refuses("not yours", "character.give", "wizard", by=player, to="fighter", item=potion)
    table.refuses("has it already", "character.give", "fighter", to="fighter", item=potion)
    table.refuses("has no pack or purse", "character.give", "fighter", to="foe", item=potion)
    table.send("undo")
    assert (table.things()[potion]["count"], table.things("wizard")[potion]["count"]) == (3, 1)


def test_what_no_pack_has_is_handed_over_by_name(table):
    assert table.send("character.carry", "fighter", name="Odd key") == {"name": "Odd key", "known": False}
    key = next(item for item, row in table.things().items() if row["name"] == "Odd key")
    table.gets("odd key", "wizard")
    table.send("character.give", "fighter", to="wizard", item=key)
    assert [row["count"] for row in table.things("wizard").values() if row["item"] is None] == [2]


def test_a_player_learns_nothing_of_what_is_unidentified(table):
    player = seated(table)
    sword = table.gets("Frost Brand Greatsword", unidentified=True)
    potion = table.gets("Potion of Poison", unidentified=True, looks="Red potion", count=2)
    cloak = table.gets("Cloak of Protection", unidentified=True)
    wand = table.gets("Wand of Fireballs", unidentified=True)
    assert [table.things()[key]["name"] for key in (sword, potion, cloak, wand)] == [
        "Greatsword", "Red potion", "Cloak", "Wand",
    ]  # fmt: skip
    assert table.attack(sword) == (6, [("2d6+3", "slashing")])
    table.send("attack", "fighter", by=player, action=sword, targets=["foe"])
    table.send("character.equip", "fighter", by=player, item=cloak)
    table.send("item.use", "fighter", by=player, item=potion)
    assert table.log()[-1] == "Fighter tries Red potion, which is Potion of Poison"
    table.send("character.give", "fighter", by=player, to="wizard", item=potion)
    table.refuses("identify Cloak first", "character.attune", "fighter", by=player, item=cloak)
    table.refuses("Wand has no such charges", "item.charges", "fighter", by=player, item=wand, left=0)
    table.refuses("not in the inventory", "item.use", "fighter", by=player, item="wand-of-fireballs")
    table.refuses("Only the GM", "character.carry", "fighter", by=player, name="Wand", unidentified=True)

    exported = character_in(table.game.creatures["fighter"])[1].model_dump_json()
    seen = (json.dumps([table.view(player), table.view(DISPLAY)]) + exported).lower()
    assert not [word for word in ("frost", "of poison", "of-poison", "protection", "fireball") if word in seen]
    assert table.creature("fighter")["unidentified"][sword] == "Frost Brand (Greatsword)"

    table.send("character.identify", "wizard", item=potion)
    assert table.things("wizard")["potion-of-poison"]["count"] == 1
    table.send("character.identify", "fighter", item=sword)
    assert table.things()["frost-brand-greatsword"]["equipped"]
    assert table.log(player)[-1] == "Fighter: Greatsword turns out to be Frost Brand (Greatsword)"


def test_hiding_and_identifying_keeps_charges(table):
    wand = table.gets("Wand of Secrets")
    table.send("item.use", "fighter", item=wand)
    table.send("character.identify", "fighter", item=wand, on=False)
    (hidden,) = table.creature("fighter")["unidentified"]
    table.send("character.identify", "fighter", item=hidden)
    assert table.charges(wand) == [2]


def test_more_than_an_inventory_holds_is_refused_whole(table):
    table.refuses("at most 100 kinds", "character.carry", "fighter", name="9999 wands of secrets", count=9999)
    table.refuses("at most 9999", "character.carry", "fighter", name="Arrows (9999)", count=2)
