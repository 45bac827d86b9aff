"""Random evenings by the 2024 rules, with masteries, monsters that cast by an action, and visitors."""

from tests.characters.builds import build
from tests.fifth.test_evenings import FifthEvening
from tests.support.evenings import play_until_accepted
from tests.support.twins import play_twins

MONSTERS = ("adult-gold-dragon", "basilisk", "giant-toad", "knight", "priest", "swarm-of-rats", "srd-5.1:mage")
WEAPONS = ("maul", "greatsword", "rapier", "longsword")
WANTED = ("attack", "cast", "feature.use", "attack.amend")


class RevisedEvening(FifthEvening):
    rulebook = "fifth-2024"

    def own_intents(self, creature):
        pick, intents = self.pick, super().own_intents(creature)
        if "creature.spawn" in intents:
            intents["creature.spawn"] |= {"entry": pick.choice(MONSTERS)}
        if "character.create" in intents:
            own, picks = intents["character.create"], {"fighter-masteries": list(WEAPONS)}
            hero = build("fighter", "orc", 5, name=own["name"], picks=picks)
            intents["character.create"] = hero | {"creature": own["creature"]}
        shown = self.view()["creatures"].get(creature)
        if shown and shown["sheet"]["kind"] == "character" and "masteries" not in shown["combat"]:
            weapon = {"creature": creature, "item": pick.choice(WEAPONS)}
            return {"character.carry": weapon, "character.equip": weapon}
        return intents


def test_random_evenings():
    play_until_accepted(WANTED, RevisedEvening, 150, least=1)


def test_hidden_foes_change_nothing_that_players_are_sent():
    play_until_accepted([*WANTED, "in secret"], RevisedEvening, 150, least=1, play=play_twins)
