"""The engine alone, with seeded dice and a clock that the test moves."""

import random
from pathlib import Path

from tablekeep.hub.engine.deciding.decide import decide, new_game, read_intent
from tablekeep.hub.engine.deciding.registry import RULEBOOKS
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.actors import DISPLAY, GM, Actor
from tablekeep.hub.engine.game.state import family_name
from tablekeep.hub.engine.intents.players import Join
from tablekeep.hub.engine.rulebooks.data.records import with_book
from tablekeep.hub.engine.views.audiences import view
from tablekeep.hub.packs.library import Library
from tablekeep.hub.rulebooks.shelf import shipped

EVERY_RULEBOOK = [*RULEBOOKS, *shipped()]
GOBLIN = Monster(id="goblin", name="Goblin", hp=7, ac=15, initiative=2)


class BuiltIn:
    """The built-in packs, and one monster for any rulebook."""

    library = Library(Path(__file__).with_name("no packs"))

    def __init__(self, rulebook=""):
        self.rulebook = rulebook

    def entries(self, kind):
        if kind.name.startswith(f"{family_name(self.rulebook)}."):
            return self.library.of_rulebook(self.rulebook).entries(kind)
        return {"goblin": GOBLIN} if kind is MONSTERS else self.library.entries(kind)


class Evening:
    rulebook = "generic"

    def __init__(self, seed=1, rulebook=None):
        """`rulebook` may also be the id of one that is made of data and ships, or such a rulebook itself."""
        chosen = rulebook or self.rulebook
        book = shipped().get(chosen) if isinstance(chosen, str) else chosen
        self.rulebook = "data" if book else chosen
        self.content = BuiltIn(self.rulebook)
        self.game, self.now, self.dice = (
            new_game("Friday", self.rulebook, "CODE", self.content),
            1000.0,
            random.Random(seed),
        )
        self.game = with_book(self.game, book) if book else self.game

    def decide(self, actor, intent):
        self.game, self.outcome, result = decide(self.game, actor, intent, self.dice.randrange, self.now, self.content)
        return result

    def send(self, kind, /, creature=None, by=GM, **fields):
        sent = {"type": kind, **fields} | ({"creature": creature} if creature else {})
        return self.decide(by, read_intent(by, sent, self.rulebook))

    def add(self, name, side="hero", max_hp=20, **fields):
        return self.send("creature.add", name.lower(), name=name, side=side, max_hp=max_hp, **fields)

    def join(self, name):
        return Actor("player", self.decide(DISPLAY, Join(name=name))["player"])

    def view(self, actor=GM):
        return view(self.game, actor)

    def creature(self, creature_id, actor=GM):
        return self.view(actor)["creatures"][creature_id]

    def log(self, actor=GM):
        return [line["text"] for line in self.view(actor)["log"]]

    @property
    def fight(self):
        return self.view()["fight"]

    @property
    def entry(self):
        return self.game.entry
