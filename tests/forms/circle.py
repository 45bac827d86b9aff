"""A table with a druid, for tests of shapes and summons."""

from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.rulebooks.fifth.forms.offering import offered
from tests.fifth.fights import Fight
from tests.support.evenings import game_proper

WISE = (10, 14, 13, 8, 15, 12)


class Circle(Fight):
    """Ann plays `druid`. `more` lays entries over the built-in ones."""

    def __init__(self, level=2, rulebook="fifth", prepared=(), more=None, **fields):
        super().__init__(rulebook=rulebook)
        self.ann = self.join("Ann")
        if more:
            self.lay(more)
        picks = {"spells.prepared": list(prepared)} if prepared else {}
        self.make(
            "druid", "human", level, WISE, creature="druid", name="Fern", player=self.ann.id, picks=picks, **fields
        )

    def lay(self, more):
        entries = self.content.entries
        self.content.entries = lambda kind: {**entries(kind), **more.get(kind, {})}

    def points(self, key):
        shown = self.creature(key)
        return shown["hp"], shown["max_hp"], shown["temp_hp"]

    def shape(self, key):
        return self.creature(key).get("shape", {}).get("name")

    def bound(self):
        return [key for key, shown in self.view()["creatures"].items() if "bond" in shown]

    def offered(self, key="druid", by=GM, targets=(), level=0, **asked):
        return {
            row.id: row
            for row in offered(self.game, self.content, by, self.game.creatures[key], targets, level, **asked)
        }

    def as_it_stands(self):
        """But for the cards, and the order in which holds are listed."""
        proper = game_proper(self.game)
        return {name: proper[name] for name in ("creatures", "fights", "fifth.standings", "map_tokens")}
