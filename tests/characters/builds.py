"""Characters for tests, and what must hold of any sheet."""

from tablekeep.hub.engine.game.actors import GM
from tests.support.game import Evening

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def scores(*six):
    return dict(zip(ABILITIES, six, strict=True))


def build(kind="fighter", species="human", level=1, six=(15, 14, 13, 12, 10, 8), **more):
    return {
        "name": "Oda",
        "class": kind,
        "species": species,
        "level": level,
        "method": "standard",
        "abilities": scores(*six),
    } | more


class Party(Evening):
    rulebook = "fifth"

    def make(self, *given, by=GM, **more):
        return self.send("character.create", by=by, **build(*given, **more))["creature"]

    def sheet(self, creature):
        return self.creature(creature)["sheet"]

    def why(self, creature, key):
        return [(part["label"], part["value"]) for part in self.creature(creature)["why"][key]]

    def row(self, creature, rows, key):
        return next((row for row in self.sheet(creature)[rows] if row["id"] == key), None)

    def wield(self, creature, *items):
        for item in items:
            self.send("character.carry", creature, item=item)
            self.send("character.equip", creature, item=item)


def numbers_shown(creature):
    """Every number on the sheet, under the key that its `why` should have."""
    sheet = creature["sheet"]
    shown = {"ac": creature["ac"], "max_hp": creature["max_hp"], "initiative": sheet["initiative_bonus"]}
    shown |= {
        key: sheet.get(key)
        for key in (
            "speed",
            "proficiency",
            "passive_perception",
            "spell_attack",
            "spell_dc",
            "capacity",
            "shape_challenge",
        )
    }
    shown |= {key: sheet[key]["max"] for key in ("hit_dice", "prepared") if sheet.get(key)}
    shown |= {f"saves.{ability}": bonus for ability, bonus in sheet["saves"].items()}
    shown |= {f"slots.{level}": slots["max"] for level, slots in sheet["slots"].items()}
    preparing = [row for row in sheet.get("classes", ()) if row["prepared"]]
    shown |= {f"{row['id']}/prepared": row["prepared"]["max"] for row in preparing[1:]}
    for group, rows, member in (
        ("scores", "abilities", "score"),
        ("checks", "abilities", "check"),
        ("skills", "skills", "bonus"),
        ("attacks", "attacks", "bonus"),
        ("attacks", "powers", "bonus"),
        ("damage", "attacks", "damage_bonus"),
        ("uses", "features", "max"),
        ("dc", "features", "dc"),
    ):
        shown |= {f"{group}.{row['id']}": row[member] for row in sheet.get(rows, ()) if row[member] is not None}
    return {key: value for key, value in shown.items() if value is not None}


def check_whys(creature):
    """Every number has a `why`, every `why` a number, and each adds up."""
    added = {key: sum(part["value"] for part in parts) for key, parts in creature["why"].items()}
    assert added == numbers_shown(creature)
