"""Random evenings of fifth edition: sound numbers, exact undo, true patches, and no foe's number told."""

from tablekeep.hub.engine.deciding.intent import RULEBOOK_INTENTS
from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.waiting import WAITING
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import helpless, holds_on
from tests.characters.builds import build, check_whys
from tests.items.evenings import ITEM_INTENTS, item_intents
from tests.support.evenings import RandomEvening, play_until_accepted

MONSTERS = (
    "young-gold-dragon",
    "aboleth",
    "priest",
    "mage",
    "wight",
    "zombie",
    "giant-crab",
    "troll",
    "ghoul",
    "druid",
)
CALLINGS = {
    "cleric": {"cantrips": ["guidance", "spare-the-dying"], "spells.prepared": ["hold-person", "aid", "guiding-bolt"]},
    "wizard": {"spells": (known := ["sleep", "invisibility", "haste", "web", "shield"]), "spells.prepared": known},
    "barbarian": {},
    "monk": {},
}


class FifthEvening(RandomEvening):
    rulebook = "fifth"

    def own_intents(self, creature):
        pick, game = self.pick, self.game
        maybe = lambda **fields: {name: value for name, value in fields.items() if pick.random() < 0.3}  # noqa: E731
        one_of = lambda ids: pick.choice([*ids] or ["none"])  # noqa: E731
        calling = pick.choice([*CALLINGS])
        hero = build(calling, "half-orc", 5, (10, 12, 13, 14, 15, 8), picks=CALLINGS[calling], name=self.word("name"))
        arrivals = {
            "creature.spawn": {"entry": pick.choice(MONSTERS)} | maybe(hidden=True),
            "character.create": hero | {"creature": f"id{self.words}x"},
        }
        if sum(bool(each.entry or "character" in each.sheet) for each in game.creatures.values()) < 4:
            return arrivals
        first, then = pick.choice(self.in_two_steps(creature))
        if pick.random() < (0.7 if self.lacking & {*first, *then} else 0.1):
            ready = all(None not in fields.values() for fields in then.values())
            return then if ready and pick.random() < 0.8 else first
        shown = self.view()["creatures"].get(creature, {})
        sheet, combat = shown.get("sheet", {}), shown.get("combat", {})
        ids = lambda *lists: one_of(row["id"] for rows in lists for row in rows or ())  # noqa: E731
        one, some = {"creature": creature}, [one_of(game.creatures) for _ in range(pick.randint(1, 3))]
        aimed, call = one | {"targets": some} | maybe(edge="advantage", cover="half"), one_of(CALLS.of(game))
        if call != "none" and pick.random() < 0.3:
            return {"call.answer": {"creature": one_of(CALLS.of(game)[call].waiting)}, "call.rest": {"call": call}}
        due = [(key, what) for key in game.creatures for what in standing_of(game, key).due if what[:7] == "action."]
        for key, what in due[:1]:
            breaths = [a["id"] for a in self.creature(key)["combat"]["actions"] if a["pool"] == what]
            return {"recharge": {"creature": key, "action": breaths[0]}}
        if "recharge" in self.lacking and pick.random() < 0.5:  # it takes a breath, and then the breather's turn
            dragon = next((key for key, each in game.creatures.items() if each.entry == MONSTERS[0] and each.hp), None)
            breath = {"creature": dragon, "action": "fire-breath", "targets": some}
            return {"attack": breath, "fight.next": {}} if dragon else {"creature.spawn": {"entry": MONSTERS[0]}}
        dying = one_of(key for key, each in game.creatures.items() if not each.hp)
        ending = pick.choice([{}, {"until": "end", "whose": some[0]}, {"save": "con", "dc": 12}, {"caster": some[0]}])
        deeds = {
            "attack": aimed | {"action": ids(sheet.get("attacks"), combat.get("actions"))} | maybe(knock_out=True),
            "multiattack": aimed,
            "cast": aimed | {"spell": ids(sheet.get("spells"), combat.get("spells"))},
            "feature.use": aimed | {"feature": one_of(f["id"] for f in sheet.get("features", ()) if f["use"])},
            "attack.amend": {"attack": one_of(CARDS.of(game)), "to": pick.choice(["miss", "half", "full", "double"])},
            "fight.next": {},
        }
        if pick.random() < 0.5 and (not self.lacking or self.lacking & deeds.keys()):
            return deeds
        if pick.random() < (0.5 if self.lacking & ITEM_INTENTS else 0.12):
            return item_intents(self)
        if pick.random() < 0.3:
            one = {"creature": one_of(key for key, each in game.creatures.items() if "character" in each.sheet)}
            return {
                "character.scores": {},
                "character.advance": one | {"level": 6},
                "character.prepare": one | {"spells": []},
                "character.coins": one | {"amount": 5},
            }
        return arrivals | {
            "area": {"creatures": some, "dice": "4d6", "save": "dex", "dc": 13, "half": True}
            | maybe(condition="prone"),
            "condition.add": one | {"name": pick.choice(["stunned", "blessed", "raging", "exhaustion"])} | ending,
            "check": one | {"skill": "stealth"},
            "save": one | {"ability": "wis"},
            "call": {"skill": "perception"} | maybe(secret=True, dc=12),
            "call.close": {"call": call},
            "table.rolls": {"own": pick.random() < 0.6},
            "concentrate": one | maybe(spell="Fly"),
            "death_save": {"creature": dying},
            "stabilise": {"creature": dying},
            "exhaustion": one | {"level": pick.randint(0, 6)},
            "maximum": one | {"change": pick.randint(-6, 6)},
            "slot.use": one | {"level": 1},
            "hit_die": one,
            "lair": one | {"on": pick.random() < 0.7},
            "rest": {"kind": pick.choice(["short", "long"])},
        }

    def in_two_steps(self, creature):
        """Intents that need another before them. What they name is None until that has been accepted."""
        creatures, one = self.game.creatures.items(), {"creature": creature}
        shaped = next((key for key, each in creatures if "shape" in each.vitals), None)
        bound = next((key for key, each in creatures if "bond" in each.sheet), None)
        waiting = {"waiting": next(iter(WAITING.of(self.game)), None)}
        classes = [{"name": "Paladin", "level": 3}, {"name": "Warlock", "level": 2}]
        copied = {"name": self.word("name"), "classes": classes, "max_hp": 40, "spells": [{"name": "Bless"}]}
        heroes = {key: each.sheet["character"] for key, each in creatures if "character" in each.sheet}
        armed = next((k for k, hero in heroes.items() if any(c["id"] == "dagger" for c in hero.get("items", ()))), None)
        dagger = {"creature": armed or next(iter(heroes), creature), "item": "dagger"}
        adjusted = (
            {"creature": k, "adjustment": a} for k, each in creatures for a in each.sheet.get("adjustments", ())
        )
        boots = one | {"to": "speed", "label": "boots", "value": 5}
        return [
            (
                {"character.carry": dagger},
                {"character.equip": dagger | {"creature": armed, "on": self.pick.random() < 0.7}},
            ),
            ({"sheet.adjust": boots}, {"sheet.unadjust": next(adjusted, {"creature": None})}),
            ({"shape.take": one | {"entry": "wolf"}}, {"shape.drop": {"creature": shaped}}),
            ({"companion.call": one | {"entry": "mastiff"}}, {"companion.dismiss": {"creature": bound}}),
            ({"character.copy": {"sheet": copied}}, {"character.approve": waiting, "character.reject": waiting}),
        ]

    def check(self):
        game, shown = self.game, self.view()["creatures"]
        for creature in game.creatures.values():
            check_whys(shown[creature.id])
            assert not (standing_of(game, creature.id).focus and helpless(game, creature))
            assert not (creature.hp and creature.vitals.keys() - {"shape"})
            assert all(standing_of(game, hold.caster).focus for hold in holds_on(game, creature) if hold.caster)
        for key, card in CARDS.of(game).items():
            awaited = {s.target for s in card.strikes if not (s.landing or s.void) and s.target in game.creatures}
            assert awaited <= {who for call in CALLS.of(game).values() if call.card == key for who in call.waiting}
        for watcher in (DISPLAY, *self.players()[:1]):
            view = self.view(watcher)
            foes = {key for key, each in view["creatures"].items() if each["side"] == "foe"}
            assert not any({"combat", "exhaustion"} & set(view["creatures"][key]) for key in foes)
            assert not any("dc" in call for call in view["calls"].values())
            strikes = [strike for card in view["attacks"].values() for strike in card["strikes"]]
            assert not any({"dealt", "save_total"} & set(strike) for strike in strikes if strike["target"] in foes)


def test_random_evenings():
    play_until_accepted(RULEBOOK_INTENTS["fifth"], FifthEvening, 250, least=3)
