"""Treasure in words. Each part of an answer is set off by a semicolon, and the readings of a question by a bar."""

import random
from types import SimpleNamespace

import pytest

from tablekeep.hub.engine.loot.finding import in_words
from tablekeep.hub.engine.loot.reading import COPPERS, Coin, Reader

FIVE = {metal: Coin(metal, metal) for metal in COPPERS}


def read(card, coins=FIVE):
    title, _, text = card.partition(":")
    parts = Reader(coins).card(title, text)
    return "; ".join(" | ".join(in_words(SimpleNamespace(coins=coins), haul) for haul in part) for part in parts)


@pytest.mark.parametrize(
    ("card", "meaning"),
    [
        ("A fat purse: 70 silver", "70 sp"),
        ("300 GP", "300 gp"),
        ("300gp: in a rotten sack", "300 gp"),
        ("Silver coins: 70", "70 sp"),
        ("Gold: 12 gold pieces", "12 gp"),
        ("Copper coins: 120 copper coins.", "120 cp"),
        ("Hoard: 1,500 gp, 1.500 sp and 2 000 cp", "1500 gp; 1500 sp; 2000 cp"),
        ("Chest: 10 gp 20 sp,5 pp", "10 gp; 20 sp; 5 pp"),
        ("Purse: 2,5 gold", "2 gp, 5 sp"),
        ("Purse: ten gold coins", "10 gp"),
        ("Loot: You find a pouch with 30 gold in it", "30 gp"),
        ("En tung börs: 70 silvermynt och 3 guld", "70 sp; 3 gp"),
        ("Kopparmynt: 40", "40 cp"),
        ("Skattkista: 12 gm, tre rubiner värda 20 guld styck", "12 gp; Rubiner ×3, worth 20 guld each"),
        ("Guldring: värd 25 silvermynt", "Guldring (25 silvermynt)"),
        ("A rusty key", "Rusty key"),
        ("Silver dagger: Sharp, and always cold to the touch.", "Silver dagger"),
        ("2 silver rings", "Silver rings ×2"),
        ("10 foot pole", "10 foot pole"),
        ("Bag of Holding: Holds 500 pounds", "Bag of Holding (Holds 500 pounds)"),
        ("3 rubies: worth 11 gold each", "Rubies ×3, worth 11 gold each"),
        ("Ring: It glows. Worth 25 gp.", "Ring (25 gp)"),
        ("Goblet (25 gp)", "Goblet (25 gp)"),
        ("Pouch: a ruby, worth 50 gp", "Ruby (50 gp)"),
        ("Pouch: 2 gold teeth worth 3 gp each", "Gold teeth ×2, worth 3 gp each"),
        ("Pouch: 7x 50gp gems, 3x 100gp gems", "Gems ×7, worth 50gp each; Gems ×3, worth 100gp each"),
        ("Sack: 100 gp worth of silk", "Silk (100 gp)"),
        ("Chest: 300 gp, Longsword +1 and 2 potions of healing", "300 gp; Longsword +1; Potions of healing ×2"),
        ("Ring: worth 50 gp. 20 sp", "Ring (50 gp); 20 sp"),
        ("Gems: 4 x 10 gp", "Gems ×4, worth 10 gp each"),
        ("Wallet: 4 x 10 gp", "40 gp"),
        ("Purse: 5gp+10sp", "5 gp; 10 sp"),
        # What is asked
        ("300 GP: and a silver dagger", "300 gp; Silver dagger | Nothing"),
        ("Chest: worth 50 gp", "50 gp | Chest (50 gp)"),
        ("Ruby: 50 gold", "Ruby (50 gold) | 50 gp | 50 gp, Ruby"),
        ("Purse: 30 coins", "30 pp | 30 gp | 30 ep | 30 sp | 30 cp"),
        ("3 gems: worth 50 gp", "Gems ×3, worth 50 gp each | 3 gems (50 gp)"),
        ("Pouch: 2 100 gp gems", "Gems (2 100 gp) | Gems ×2, worth 100 gp each"),
        ("Old chest: a rope and 3 torches", "Rope, Torches ×3 | Old chest (a rope and 3 torches)"),
        ("Dead knight: 12 gp and a shield", "12 gp; Shield; Nothing | Dead knight"),
        ("Purse: 30 gp spilt about", "30 gp | Spilt about (30 gp)"),
    ],
)
def test_a_card(card, meaning):
    assert read(card) == meaning


def test_a_rulebooks_own_coins():
    gold, credits = {"gold": Coin("Gold", "gp")}, {"cr": Coin("Credits", None)}
    assert read("Purse: 30 coins", gold) == read("30 GP", gold) == "30 Gold"
    assert read("Purse: 70 silver", gold) == "7 Gold | 70 silver"
    assert read("Purse: 75 silver", gold) == "75 silver"
    assert read("Stash: 1 credit and 200 credits", credits) == "1 Credits; 200 Credits"


def test_any_words_give_things_that_a_sheet_can_hold():
    words = "3 0 1,5 1.500 100 99999999999 gp gold mynt coins worth each and , . ( ) of a x ruby purse in - à"
    words += " ten \u017fix \u017fp f\u0131ve"
    pick = random.Random(1)
    for _ in range(1500):
        title, text = (pick.choice(" \t").join(pick.choices(words.split(), k=pick.randint(k, 7))) for k in (1, 0))
        for haul in (haul for part in Reader(FIVE).card(title, text) for haul in part):
            assert all(0 < len(find.label.strip()) <= 60 and 0 < find.many <= 9999 for find in haul.finds), (
                title,
                text,
            )
