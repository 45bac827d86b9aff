"""Random evenings at the board, and a table's session file without a hub."""

import asyncio

from tablekeep.hub.engine.board.budget import BANDS
from tablekeep.hub.engine.board.notes import NOTES
from tablekeep.hub.engine.board.records import ENCOUNTERS, FIELDED, NPCS, PLACES, SPOTLIGHT
from tablekeep.hub.engine.board.threats import THREATS
from tablekeep.hub.exports.session import write_session
from tests.support.evenings import RandomEvening
from tests.support.game import BuiltIn

CATALOG = BuiltIn().entries(THREATS)


class BoardEvening(RandomEvening):
    """All that it plans has a `<note` in its name, which the harness looks for on every screen but the GM's."""

    def own_intents(self, creature):
        pick, game = self.pick, self.game
        plan, npc, place = (pick.choice([*section.of(game), "none"]) for section in (ENCOUNTERS, NPCS, PLACES))
        note = pick.choice([*NOTES.of(game), "none"])
        threat, other = (pick.choice(["weir-eel", "drip-mimic", "lantern-widow"]) for _ in range(2))
        own = {"name": "Eelfolk", "role": "lurker", "tier": 2}
        wanted = pick.choice([{"threat": threat}, {"threat": threat, "count": 2}, {"monster": "goblin"}, own])
        filed, one = pick.choice([{}, {"place": place}]), {"creature": creature}
        return {
            "encounter.plan": {"name": self.word("note"), "tier": 1, "threats": [wanted]} | filed,
            "encounter.edit": {"encounter": plan, "heroes": pick.choice([None, 3])},
            "encounter.add": {"encounter": plan, "threats": [wanted]},
            "encounter.adjust": {"encounter": plan, "line": threat, "change": pick.choice([-1, 1])},
            "encounter.fill": {"encounter": plan, "band": pick.choice([*BANDS][:3])},
            "encounter.deploy": {"encounter": plan, "start": pick.random() < 0.5},
            "encounter.swap": {"source": threat, "target": other} | pick.choice([{}, {"encounter": plan}]),
            "encounter.remove": {"encounter": plan},
            "place.save": {"name": self.word("note")} | pick.choice([{}, {"place": place, "npcs": [npc]}]),
            "place.remove": {"place": place},
            "note.add": {"title": self.word("note"), "text": self.word("note")},
            "note.edit": {"note": note, "title": self.word("note")},
            "note.remove": {"note": note},
            "book.choose": {"book": "0" * 16, "readers": pick.choice(["nobody", "gm", "everyone"])},
            "npc.save": {"name": "Dwarf", "max_hp": 6, "count": 2, "notes": self.word("note")} | filed,
            "npc.put_out": {"npc": npc, "hidden": pick.random() < 0.3},
            "npc.name": one | {"name": "Borin"},
            "npc.promote": one,
            "npc.remove": {"npc": npc},
            "scene.mark": {"kind": "social", "title": self.word("note")},
            "spotlight.spoke": one,
            "spotlight.acted": one,
            "clock.run": {"running": pick.random() < 0.5},
            "session.end": {"recap": self.word("note")},
            "session.continue": pick.choice([{}, {"here": [creature]}]),
        }

    def check(self):
        assert {*FIELDED.of(self.game), *SPOTLIGHT.of(self.game)} <= self.game.creatures.keys()


class NoFiles:
    def ids(self):
        return []


def session_file(game):
    async def no_history():
        yield []

    async def joined():
        return b"".join([piece async for piece in write_session(game, no_history(), NoFiles())])

    return asyncio.run(joined())
