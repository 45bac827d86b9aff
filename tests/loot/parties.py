"""Ann, Bo and Cy, each with a sheet of the table's rulebook and a player."""

from collections import Counter

import pytest

from tablekeep.hub.engine.game.refusals import Refusal
from tests.support.game import Evening

WITH_GEAR = ["fifth", "fifth-2024", "bx", "dragonbane", "cairn"]
HEROES = ("ann", "bo", "cy")
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 10, "cha": 10}


def add_hero(table, key, kind="fighter", level=1):
    name = key.title()
    if table.rulebook.startswith("fifth"):
        classes = [{"class": kind, "level": level}]
        table.send(
            "character.create", key, name=name, species="human", method="typed", classes=classes, abilities=SCORES
        )
    elif table.rulebook == "bx":
        sheet = {"character_class": kind, "level": level, "abilities": SCORES | {"str": 10}, "hit_rolls": [6] * level}
        table.add(name, sheet=sheet)
    elif table.rulebook == "dragonbane":
        table.add(name, sheet={"attributes": dict.fromkeys(("str", "con", "agl", "int", "wil", "cha"), 10)})
    else:
        table.add(name)


class Party(Evening):
    def __init__(self, rulebook):
        super().__init__(rulebook=rulebook)
        self.by = {}
        for key in HEROES:
            add_hero(self, key)
            self.by[key] = self.join(key.title())
            self.send("hero.claim", key, by=self.by[key])
        self.gold = "gp" if self.rulebook in ("fifth", "fifth-2024", "bx") else "gold"

    def place(self, key=None):
        return self.creature(key)["belongings"] if key else self.view()["loot"]["stash"]

    def coins(self, key=None):
        return self.place(key)["coins"]

    def things(self, key=None):
        return sum((Counter({each["name"]: each["count"]}) for each in self.place(key)["things"].values()), Counter())

    def draw(self, title, text="", **fields):
        """Returns the drawn card, as `loot.cards` has it."""
        (card,) = self.send("treasure.add", cards=[{"title": title, "text": text}])["cards"]
        self.send("treasure.draw", **fields)
        self.send("treasure.remove", card=card)
        return self.view()["loot"]["cards"][-1]

    def refuses(self, words, *intent, **fields):
        before = self.game
        with pytest.raises(Refusal, match=words):
            self.send(*intent, **fields)
        assert self.game is before
