"""Random evenings that are full of shapes and summons, played as they are and beside hidden foes."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.combat.records import CARDS
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import set_aside
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import shape_of
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import bond_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tests.characters.builds import build
from tests.fifth.test_evenings import FifthEvening
from tests.forms.circle import WISE
from tests.support.evenings import play_evening, play_until_accepted
from tests.support.twins import play_twins

BEASTS = ("wolf", "rat", "dire-wolf", "giant-spider", "giant-wasp", "wasp-spirit")
SPELLS = ["polymorph", "giant-insect", "conjure-animals", "cure-wounds"]


class ShiftingEvening(FifthEvening):
    def own_intents(self, creature):
        pick, creatures = self.pick, self.game.creatures
        druids = [key for key, each in creatures.items() if "character" in each.sheet]
        ogres = [key for key, each in creatures.items() if each.entry == "ogre" and each.hp]
        if len(druids) < 2:
            druid = build("druid", "human", 9, WISE, picks={"spells.prepared": SPELLS}, name=self.word("name"))
            return {"character.create": druid | {"creature": f"id{self.words}x"}}
        if not ogres:
            return {"creature.spawn": {"entry": "ogre"}}
        druid, beast, target = (
            {"creature": pick.choice(druids)},
            pick.choice(BEASTS),
            pick.choice([*creatures, *druids]),
        )
        spell, card = (
            pick.choice(SPELLS),
            max(CARDS.of(self.game), key=lambda key: CARDS.of(self.game)[key].n, default="none"),
        )
        aimed = {"targets": [target]} if spell in ("polymorph", "cure-wounds") else {"how_many": 1}
        return {
            "shape.take": pick.choice([druid, {"creature": creature, "force": True}]) | {"entry": beast},
            "shape.drop": druid,
            "cast": druid | aimed | {"spell": spell} | ({} if spell == "cure-wounds" else {"entry": beast}),
            "attack": {"creature": pick.choice(ogres), "action": "greatclub", "targets": [target]},
            "attack.amend": {"attack": card, "to": pick.choice(["miss", "half", "full", "double"])},
            "companion.dismiss": {"creature": creature},
            "rest": {"kind": pick.choice(["short", "long"])},
        }

    def check(self):
        super().check()
        for creature in self.game.creatures.values():
            numbers, bond = numbers_of(self.game, creature), bond_of(creature)
            assert (creature.ac, creature.max_hp) == (numbers.value("ac"), numbers.value("max_hp"))
            borrowed = shape_of(self.game, creature) and not numbers.keeps_hp
            assert bool(set_aside(creature)) == bool(borrowed)
            assert not borrowed or (creature.hp and 0 < set_aside(creature)["hp"] <= numbers.own.value("max_hp"))
            assert "condition" not in bond or bond["condition"] in creature.conditions


@pytest.mark.parametrize(("rulebook", "play"), [("fifth", play_evening), ("fifth-2024", play_twins)])
def test_random_evenings(rulebook, play):
    wanted = ["shape.take", "shape.drop", "cast", "attack.amend"]
    play_until_accepted(wanted, lambda seed: ShiftingEvening(seed, rulebook), 150, least=1, play=play)
