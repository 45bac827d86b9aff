"""A table at which one entry of its own is tried out."""

from collections import ChainMap

from tablekeep.hub.engine.entries.own import ChangeOwnEntries
from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tests.fifth.fights import Fight
from tests.support.game import BuiltIn

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 16, "wis": 10, "cha": 8}


class _WithOwn(BuiltIn):
    def __init__(self, table):
        super().__init__(table.rulebook)
        self.table = table

    def entries(self, kind):
        return ChainMap(kind.own.of(self.table.game), super().entries(kind))


class Trying(Fight):
    def __init__(self, rulebook):
        super().__init__(rulebook=rulebook)
        self.content = _WithOwn(self)

    def _hero(self, key, kind, **fields):
        build = {"method": "typed", "classes": [{"class": kind, "level": 5}], "abilities": SCORES}
        self.send("character.create", key, name=key, **build | fields)

    def _holds(self, source, feature):
        numbers = numbers_of(self.game, self.game.creatures["oda"])
        return any(each.id == source and each.rules for each in numbers.ledger.sources) or any(
            activity.trigger == "hit"
            for key, held in numbers.features.items()
            if key == feature
            for activity in held.activities
        )

    def changes_play(self, kind, fields):
        """Whether an item, a spell or a species does something to whoever it is aimed at, or has a rule that holds."""
        entry = kind.model.model_validate(fields, strict=False)
        self.decide(GM, ChangeOwnEntries(changes={kind.name: {entry.id: entry}}))
        self.send("creature.add", "foe", name="Foe", side="foe", max_hp=200, ac=1)
        self.send("hit", "foe", amount=50)
        aimed, before = {"targets": ["foe"]}, self.game.creatures["foe"]
        match kind.name:
            case "fifth.spells":
                picks = (
                    {"spells": [entry.id], "spells.prepared": [entry.id]} if entry.level else {"cantrips": [entry.id]}
                )
                self._hero("oda", "wizard", species="human", picks=picks)
                activity, use = entry.activity, {"type": "cast", "spell": entry.id}
            case "fifth.magic_items":
                self._hero("oda", "fighter", species="human")
                self.send("character.carry", "oda", item=entry.id)
                if entry.rules or entry.powers[0].activity.trigger != "use":
                    self.send("character.equip", "oda", item=entry.id)
                    return self._holds(f"item.{entry.id}", entry.id)
                activity, use = entry.powers[0].activity, {"type": "item.use", "item": entry.id}
            case _:
                self._hero("oda", "fighter", species=entry.id)
                feature = entry.features[-1]
                if feature.rules or feature.activities[0].trigger != "use":
                    return self._holds(f"feature.{feature.id}", feature.id)
                activity, use = feature.activities[0], {"type": "feature.use", "feature": feature.id}
        # A 2 misses armour class 1 for nobody, and makes the save of any DC that was left at 0.
        rolls = {"faces": [2]} if activity.attack or activity.save else {}
        self.sends({"creature": "oda", **use, **aimed, **rolls})
        return self.game.creatures["foe"] != before
