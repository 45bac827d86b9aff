"""Random evenings of giving, stashing, splitting and awarding, among all the fight's own intents."""

from tablekeep.hub.engine.loot.records import OFFERS, stash_of
from tablekeep.hub.engine.loot.rules import experience_rules, gear_rules
from tablekeep.hub.engine.random_tables.treasure import LATELY
from tests.loot.parties import HEROES, add_hero
from tests.support.evenings import RandomEvening

FINDS = (
    "2d6 x 10 gold",
    "3 torches",
    "Wand of Fireballs",
    "Plate mail",
    "2 rubies worth 50 gp each",
    "Sword",
    "Odd key",
)


class LootEvening(RandomEvening):
    def __init__(self, seed, rulebook=None):
        super().__init__(seed, rulebook)
        for key in HEROES:
            add_hero(self, key)
        self.send("treasure.add", cards=[{"title": "A purse", "text": "1d6 gold"}, {"title": "Ruby", "text": "5 gold"}])
        if gear_rules(self.game):
            self.send("loot.add", text="9 gold, 2 daggers")
        if experience_rules(self.game):
            foe = self.send("creature.spawn", entry="wolf")["creatures"][0]
            self.send("fight.start")
            self.send("hit", foe, amount=99)
            self.send("fight.end")
        self.game = self.game.but(undo={})

    def own_intents(self, creature):
        pick, game, gear = self.pick, self.game, gear_rules(self.game)
        if not game.creatures.get(creature) or pick.random() < 0.5:
            creature = pick.choice(HEROES)
        holder, one = game.creatures.get(creature), {"creature": creature}
        held = [each.id for each in gear.things(game, holder)] if gear and holder and gear.carries(holder) else []

        def some(things, coins):
            if things and pick.random() < 0.6:
                return {"item": pick.choice(things), "count": pick.choice([1, 1, 2])}
            return {"coins": {pick.choice([*coins] or ["gold"]): pick.randint(1, 4)}}

        own = some(held, gear.purse(game, holder) if held else ())
        stashed = some([*stash_of(game).things], stash_of(game).coins)
        card, offer = pick.choice([*LATELY.of(game)][-3:] or ["none"]), pick.choice([*OFFERS.of(game)] or ["0"])
        return {
            "loot.add": {"text": pick.choice(FINDS), "unidentified": pick.random() < 0.2} | pick.choice([{}, one]),
            "character.give": one | own | {"to": pick.choice(HEROES)},
            "stash.put": one | own,
            "stash.take": one | stashed,
            "stash.remove": stashed,
            "coins.split": pick.choice([{}, one, {"among": pick.sample(HEROES, 2)}]),
            "treasure.draw": {},
            "treasure.take": {"card": card, "picks": [pick.randint(0, 2)]} | pick.choice([{}, one]),
            "treasure.leave": {"card": card},
            "xp.award": pick.choice([{"offer": offer}, {"amount": 700}]),
            "xp.dismiss": {"offer": offer},
            "xp.set": one | {"total": 900},
            "xp.milestones": {"on": pick.random() < 0.1},
            "creature.spawn": {"entry": {"fifth-2024": "wolf"}.get(self.rulebook, "goblin")},
            "fight.end" if game.fight else "fight.start": {},
        }
