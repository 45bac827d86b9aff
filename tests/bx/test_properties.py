"""Random delves, and who may send what."""

from tablekeep.hub.engine.deciding.intent import RULEBOOK_INTENTS
from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.rulebooks.bx.module.sections import LOCATIONS, SEEN, WANDERING
from tests.support.bx import Dungeon
from tests.support.evenings import RandomEvening, play_until_accepted

SENDERS = {
    "gm": "bx.options camp delve.act delve.edit delve.encounter delve.end delve.fight delve.flee delve.meeting "
    "delve.monsters delve.resolve delve.show delve.start delve.talk delve.timer delve.trap door.note door.try "
    "morale.check morale.yield",
    "gm player": "attack character.advance character.create character.roll character.wield delve.carry delve.flame "
    "delve.light delve.supply spell.declare",
    "gm player seat": "save skill.roll spell.cast",
}
APPLIED = ("shield-arcane", "magic-missile-arcane", "invisibility-arcane", "protection-from-evil-divine")
OWN = {kind: intent for kind, intent in RULEBOOK_INTENTS["bx"].items() if not kind.startswith("module.")}


def test_who_may_send_what():
    stated = {kind: set(roles.split()) for roles, kinds in SENDERS.items() for kind in kinds.split()}
    assert {kind: intent.senders for kind, intent in OWN.items()} == stated


class RandomDelve(RandomEvening, Dungeon):
    rulebook = "bx"

    def __init__(self, seed):
        super().__init__(seed)
        self.load_cellars()
        for its_class in ("elf", "thief", "cleric"):
            self.make(f"The{its_class}", its_class, level=3, weapons=["staff", "sling"])
            self.send("sheet.edit", f"the{its_class}", sheet={"xp": 99_999, "oil": 3})
        self.game = self.game.but(undo={})

    def own_intents(self, creature):
        pick, delve = self.pick.choice, self.delve or {}
        one, anyone, small = {"creature": creature}, pick([*self.game.creatures, "nobody"]), self.pick.randint(0, 6)
        spell = pick(["light-arcane", "sleep-arcane", "cure-light-wounds-divine", "light-divine", *APPLIED])
        door = pick([way["id"] for way in delve.get("ways", [])] or ["none"])
        place = pick([*LOCATIONS.of(self.game)] or ["none"])
        always = {
            "attack": one | {"target": anyone},
            "save": one | {"against": "spells", "damage": pick([None, "1d4"])},
            "spell.cast": one | {"spell": spell, "target": anyone},
            "character.wield": one | {"weapon": pick(["staff", "sling"])},
            "bx.options": {"ascending": small > 3, "encumbrance": pick(["basic", "detailed"])},
        }
        if self.pick.random() < 0.15:
            seen = [key for key in SEEN.of(self.game) if key in LOCATIONS.of(self.game)]
            return self.corrections(pick([place, *seen]))
        if not delve:
            return {"delve.start": {"wandering": small}, "character.roll": {}}
        if self.game.fight:
            return always | {
                "spell.declare": one | {"spell": spell},
                "morale.check": {},
                "morale.yield": {"how": pick(["flee", "stand"])},
                **{kind: {} for kind in ("fight.next", "delve.resolve", "fight.end")},
            }
        if delve["encounter"]:
            return {
                "delve.monsters": {"group": 0, "hit_dice": "1", "ac": 7, "count": small},
                "delve.meeting": {"monsters_surprised": True},
                "delve.talk": one,
                "delve.flee": {"rounds": 30, "drop": pick([None, "food"])},
                "delve.resolve": {"overcome": small > 3},
                **{kind: {} for kind in ("delve.show", "delve.fight")},
            }
        return always | {
            "delve.act": pick(
                [{"action": "move", "location": place}, {"action": "search"}, {"action": "activity", "turns": 7}]
            ),
            "delve.edit": {"order": [anyone], "since_rest": small},
            "delve.light": one | {"source": pick(["torch", "lantern"])},
            "delve.flame": {"flame": pick([*delve["flames"], "none"]), "lit": small > 2},
            "delve.timer": {"name": self.word("note"), "turns": small},
            "delve.carry": one
            | pick([{"coins": 150 * small}, {"coins": -50, "to": anyone}, {"item": {"kind": "gem", "value": 9}}]),
            "delve.supply": one | {"supply": "torches", "amount": small - 2},
            "delve.trap": {"damage": "1d4", "save": "death"},
            "delve.encounter": {"entry": "kobold", "count": 3},
            "door.note": {"name": self.word("note"), "latch": "stuck", "self_closing": True},
            "door.try": {"door": door, "attempt": pick(["force", "pick", "spike", "shut"])},
            "skill.roll": one | {"skill": "force_doors"},
            "sheet.edit": one
            | {"sheet": pick([{"armor": "plate"}, {"level": small + 1}, {"character_class": "dwarf"}])},
            "character.create": {"name": self.word("name"), "class": "fighter"},
            "character.advance": one,
            "xp.award": {},
            "camp": {"days": small % 2},
            "delve.end": {},
        }

    def corrections(self, place):
        at, table = {"location": place}, self.pick.choice([*WANDERING.of(self.game), "none"])
        rows = [{"low": 1, "high": 4, "text": self.word("note")}]
        intents = {
            "module.add": {"title": self.word("note"), "notes": "<note>One.\n\n<note>Two.", "read_aloud": ["Dust."]},
            "module.edit": at | {"notes": "<note>One.\n\n<note>Two.", "read_aloud": ["Cold air."]},
            "module.split": at | {"part": 1, "title": self.word("note")},
            "module.move": at | {"to": "notes", "part": 0},
            "module.wandering": {"die": "1d4", "rows": rows},
            "module.wandering_remove": {"table": table},
            "module.hide": {},
            **dict.fromkeys(("module.see", "module.show", "module.merge", "module.remove"), at),
        }
        return intents | ({"module.close": {}} if self.pick.random() < 0.15 else {})

    def check(self):
        view, public = self.view(), self.view(DISPLAY)
        for creature in view["creatures"].values():
            numbers = creature["sheet"] | creature | {f"save_{k}": n for k, n in creature["sheet"]["saves"].items()}
            for name, parts in creature["why"].items():
                assert sum(part["value"] for part in parts) == numbers[name], name
        if delve := public["delve"]:
            assert delve["speed"] == min(
                (public["creatures"][key]["sheet"]["speed"] for key in delve["order"]), default=0
            )
            assert all(flame["turns"] > 0 for flame in delve["flames"].values())
            assert delve["encounter"] is None or view["delve"]["encounter"]["shown"]
        if view["fight"]:
            assert len(view["fight"]["order"]) == len(set(view["fight"]["order"]))
        assert not {"Search", "Wandering check", "Morale", "Reaction", "Trap"} & {
            roll["label"] for roll in public["rolls"]
        }


def test_random_delves_stay_sound_and_keep_their_secrets():
    play_until_accepted(RULEBOOK_INTENTS["bx"], RandomDelve, 250, least=4)
