"""A fighter and a wizard, who are given things."""

from tests.fifth.fights import Fight


class Looting(Fight):
    def __init__(self, rulebook="fifth"):
        super().__init__(rulebook=rulebook)
        scores = {"str": 16, "dex": 14, "con": 14, "int": 16, "wis": 10, "cha": 8}
        for kind in ("fighter", "wizard"):
            classes = [{"class": kind, "level": 5}]
            fields = {"species": "human", "method": "typed", "classes": classes, "abilities": scores}
            self.send("character.create", kind, name=kind.title(), **fields)
        self.send("creature.add", "foe", name="Foe", side="foe", max_hp=200, ac=10, sheet={"type": "beast"})

    def things(self, key="fighter"):
        return {row["id"]: row for row in self.sheet(key)["inventory"]}

    def gets(self, name, key="fighter", *, ready=True, **fields):
        """Returns its id. It is equipped and attuned, where it can be."""
        had = set(self.things(key))
        self.send("character.carry", key, name=name, **fields)
        (row,) = (row for item, row in self.things(key).items() if item not in had)
        if ready and (row["wearable"] or "attuned" in row):
            self.send("character.attune" if "attuned" in row else "character.equip", key, item=row["id"])
        return row["id"]

    def attack(self, action, key="fighter"):
        (row,) = (row for row in self.sheet(key)["attacks"] if row["id"] == action)
        return row["bonus"], [(part["dice"], part["type"]) for part in row["damage"]]

    def charges(self, item, key="fighter"):
        return [counter["left"] for counter in self.things(key)[item]["counters"]]

    def score(self, ability, key="fighter"):
        return next(row["score"] for row in self.sheet(key)["abilities"] if row["id"] == ability)
