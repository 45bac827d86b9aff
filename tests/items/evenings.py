"""What a random evening does with magic items."""

from tests.characters.builds import build

ITEM_INTENTS = {"character.attune", "character.identify", "item.charges", "item.use"}
FINDS = (
    "Potion of Healing", "Wand of Magic Missiles", "Cloak of Protection", "Amulet of Health", "Flame Tongue Dagger",
    "Scroll of Bless", "Circlet of Blasting", "Shield +1",
)  # fmt: skip


def item_intents(evening):
    pick, creatures = evening.pick, evening.view()["creatures"]
    packs = {key: each["sheet"]["inventory"] for key, each in creatures.items() if "inventory" in each.get("sheet", ())}
    if len(packs) < 2:
        return {"character.create": build("wizard", name=evening.word("name"), creature=f"id{evening.words}y")}
    someone = lambda: pick.choice([*packs] or ["none"])  # noqa: E731

    def about(test):
        found = [(key, row["id"]) for key, rows in packs.items() for row in rows if test(row)]
        return dict(zip(("creature", "item"), pick.choice(found or [("none", "none")]), strict=True))

    finding = {
        "character.carry": {"creature": someone(), "name": pick.choice(FINDS), "unidentified": pick.random() < 0.2}
    }
    if pick.random() < 0.35:
        return finding
    magic = about(lambda row: row.get("magic") or row.get("unidentified"))
    return {
        "character.attune": about(lambda row: "attuned" in row) | {"on": pick.random() < 0.8},
        "character.give": magic | {"to": someone()},
        "character.identify": about(lambda row: row.get("unidentified"))
        if pick.random() < 0.6
        else magic | {"on": False},
        "item.charges": about(lambda row: "counters" in row) | {"left": 1},
        "item.use": magic | {"targets": [pick.choice([*creatures])]},
    }
