"""Whatever anybody sends, nothing is duplicated or lost."""

import json
import random
from collections import Counter

import pytest

from tablekeep.hub.engine.deciding.intent import INTENTS
from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.loot.records import stash_of
from tests.loot.evenings import LootEvening
from tests.loot.parties import HEROES, WITH_GEAR, Party
from tests.support.evenings import play_until_accepted

OWN_INTENTS = [kind for kind, intent in INTENTS.items() if ".loot." in intent.__module__]
NOT_ITSELF = ("id", "count", "equipped", "attuned", "ready")


def test_any_evening_is_sound_and_undone_exactly():
    rulebooks = [*WITH_GEAR, "forged", "generic"]
    play_until_accepted(OWN_INTENTS, lambda seed: LootEvening(seed, rulebooks[seed % 7]), 60, least=7)


def itself(thing):
    """All that a thing is, wherever it lies. An unidentified one is its id."""
    kept = {name: value for name, value in thing.items() if value and name not in NOT_ITSELF}
    return json.dumps(kept | ({"id": thing["id"]} if thing.get("unidentified") else {}), sort_keys=True)


def wealth(table, key):
    """Read from the stored sheet, and not through the hooks that are being tested."""
    sheet, found = table.game.creatures[key].sheet, Counter()
    if table.rulebook == "bx":
        arms = [*sheet["weapons"], sheet["armor"], sheet["shield"] and "shield", *["torches"] * sheet["torches"]]
        found.update(filter(None, arms))
    own = sheet.get("character", sheet)
    for thing in own.get("items", {}).values() if table.rulebook in ("dragonbane", "data") else own.get("items", ()):
        found[named(table, thing)] += thing.get("count", 1)
    coins = own.get("coins") or own.get("purse") or {coin: own.get(coin, 0) for coin in ("gold", "silver", "copper")}
    return found + Counter(coins)


def named(table, thing):
    return thing["name"].lower() if thing.get("kind") == "gear" else itself(thing)


def everything(table):
    stash = stash_of(table.game)
    total = sum((wealth(table, key) for key in table.game.creatures), Counter(stash.coins))
    for parcel in stash.things.values():
        total[named(table, parcel.thing)] += parcel.count
    return total


@pytest.mark.parametrize("rulebook", WITH_GEAR)
def test_nothing_is_duplicated_or_lost(rulebook):
    table, pick, done = Party(rulebook), random.Random(rulebook), Counter()
    table.send("loot.add", text="500 gold, 9 torches, 3 swords, 2 shields, 2 rubies worth 5 gp each, 25 odd keys")
    if table.rulebook.startswith("fifth"):
        table.send("loot.add", text="Longsword +2\n2 Wands of Fireballs\nScroll of Fireball")
        for name in ("2 potions of healing", "Potion of Flying", "2 wands of web", "Dagger +1"):
            table.send("loot.add", text=name, unidentified=True)
        table.send("character.carry", "ann", name="Wand of Magic Missiles")
        table.send("item.charges", "ann", item="wand-of-magic-missiles", left=2)
    whole, first, seen = everything(table), table.entry, table.view()
    left_with = {}  # what each hero had on leaving the table
    for _ in range(250):
        if pick.random() < 0.5:  # or else the tap comes from a phone that has not seen the last change
            seen = table.view()
        giver, taker = pick.sample(HEROES, 2)
        kind = pick.choice(["stash.take"] * 4 + ["stash.put", "character.give"] * 2 + ["coins.split", "undo", "redo"])
        place = seen["loot"]["stash"] if kind == "stash.take" else seen["creatures"].get(giver, {}).get("belongings")
        fields, by = {"creature": giver, "coins": {table.gold: pick.randint(1, 90)}}, pick.choice([GM, table.by[giver]])
        if place and place["things"] and kind != "coins.split" and pick.random() < 0.8:
            fields = {"creature": giver, "item": pick.choice([*place["things"]]), "count": pick.choice([1, 1, 2, 7])}
        fields |= {"to": taker} if kind == "character.give" else {}
        if kind in ("undo", "redo"):
            steps = [int(key) for key in table.game.undo if int(key) > first][-3:] or [0]
            fields, by = {"entry": pick.choice(steps)} if kind == "undo" else {}, GM
        elif pick.random() < 0.05:
            kind, fields, by = "creature.away", {"creature": giver, "away": pick.random() < 0.3}, GM
        elif pick.random() < 0.02:
            kind, fields, by = "creature.remove", {"creature": "cy"}, GM
        left_with |= {key: wealth(table, key) for key in table.game.creatures}
        try:
            table.send(kind, by=by, **fields)
            done[kind] += 1
        except Refusal:
            done["refused"] += 1
        gone = (left_with[key] for key in HEROES if key not in table.game.creatures)
        assert sum(gone, everything(table)) == whole, (kind, fields)
    assert done.keys() >= {"stash.take", "stash.put", "character.give", "coins.split", "undo", "refused"}
