"""Weapons, armour and gear, from the tables of the Equipment chapter. equipment.toml says what each does."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tools.srd.writing import Lists, toml_beside

from .tables import COPPER, Row, between, chapter, copper, labelled, letters, pounds, sections, table

MAGIC = ("Potion of Healing", "Spell Scroll")  # they are among the magic items
AMMUNITION = {
    "Arrows": "Arrow", "Bolts": "Bolt", "Bullets, Firearm": "Firearm Bullet", "Bullets, Sling": "Sling Bullet",
    "Needles": "Needle",
}  # fmt: skip
FOCUSES = {"Arcane Focuses": "arcane-foci", "Druidic Focuses": "druidic-foci", "Holy Symbols": "holy-symbols"}
VARIANTS = {"Gaming Set": "gaming-sets", "Musical Instrument": "instruments"}
# What a list of starting equipment leaves to its player.
PICKS = {
    "Holy Symbol": ["holy-symbols"],
    "Gaming Set": ["gaming-sets"],
    "Artisan's Tools or Musical Instrument": ["artisans-tools", "instruments"],
    "Musical Instrument": ["instruments"],
}


@cache
def build(data: Path) -> Lists:
    text, written = chapter(data, "# Equipment", "## Lifestyle Expenses"), toml_beside(__file__, "equipment")
    lists = {"weapons": list(_weapons(text)), "armour": list(_armour(text))}
    poisons = sections(chapter(data, "### Sample Poisons", "## Traps"))
    lists["gear"] = [*_gear(text), *_tools(text), *_vehicles(text), *_barding(lists["armour"]), *_poisons(poisons)]
    for entry in (entry for entries in lists.values() for entry in entries):
        entry |= written.pop(entry["id"], {})
    lists["gear"] += [{"id": key} | fields for key, fields in written.items()]
    for pack in lists["gear"]:
        if found := re.search(rf"{pack['name']} contains the following items: (.*?)\.", text, re.DOTALL):
            pack |= {"category": "packs", "contents": bundle(found[1], lists)["items"]}
    return lists


def _item(name: str, cost: str, weight: str = "", **fields: object) -> Json:
    """A table's “Lantern, Hooded” is the Hooded Lantern."""
    name = name.partition(" (")[0]
    spoken = " ".join(reversed(re.split(", | - ", name)))
    return {"id": slug(name), "name": spoken, "cost": copper(cost), "weight": pounds(weight), **fields}


def _weapons(text: str) -> Iterator[Json]:
    for title in ("Simple Melee", "Simple Ranged", "Martial Melee", "Martial Ranged"):
        category, kind = title.lower().split()
        for row in table(text, f"{title} Weapons"):
            dice, damage_type = row["Damage"].lower().split()
            properties = re.findall(r"[a-z-]+", re.sub(r"\(.*?\)", "", row["Properties"].lower()))
            if kind == "melee" and (category == "simple" or "light" in properties):
                properties.append("monk")
            weapon = _item(row["Name"], row["Cost"], row["Weight"], category=category, ranged=kind == "ranged")
            weapon |= {"damage": dice, "damage_type": damage_type, "properties": properties}
            if reach := re.search(r"Range (\d+)/(\d+)", row["Properties"]):
                weapon |= {"range": int(reach[1]), "long_range": int(reach[2])}
            if two_hands := re.search(r"Versatile \((\w+)\)", row["Properties"]):
                weapon["versatile"] = two_hands[1]
            yield weapon | {"mastery": row["Mastery"].lower(), "text": f"Its mastery is {row['Mastery']}."}


def _armour(text: str) -> Iterator[Json]:
    for title in ("Light Armor", "Medium Armor", "Heavy Armor", "Shield"):
        for row in table(text, title):
            base, *most_dex = map(int, re.findall(r"\d+", row["Armor Class (AC)"]))
            yield _item(row["Armor"], row["Cost"], row["Weight"], category=title.split()[0].lower()) | {
                "base": base,
                "most_dex": next(iter(most_dex), None),
                "strength": int(row["Strength"].removeprefix("Str ")) if "Str" in row["Strength"] else None,
                "noisy": row["Stealth"] == "Disadvantage",
            }


def _gear(text: str) -> Iterator[Json]:
    for row in table(text, "Adventuring Gear"):
        if row["Cost"] != "Varies" and not row["Item"].startswith(MAGIC):
            yield _item(row["Item"], row["Cost"], row["Weight"])
    for row in table(text, "Ammunition"):
        one, amount = _item(AMMUNITION[row["Type"]], row["Cost"], row["Weight"]), int(row["Amount"])
        yield one | {"cost": one["cost"] // amount, "weight": one["weight"] / amount, "category": "ammunition"}
    for title, category in FOCUSES.items():
        for name, weight, cost in map(Row.values, table(text, title)):
            yield _item(name, cost, weight, category=category)


def _tools(text: str) -> Iterator[Json]:
    artisans = between(text, "### Artisan's Tools", "### Other Tools")
    for heading, body in sections(between(text, "### Artisan's Tools", "## Adventuring Gear")).items():
        name, _, cost = heading.rstrip(")").partition(" (")
        said = labelled(body)
        if name in VARIANTS:
            for kind, price, weight in re.findall(r"(\w[\w -]+) \((\d+ \wP)(?:, (.*?))?\)", said["Variants"]):
                yield _item(kind.title(), price, weight, category=VARIANTS[name])
        elif cost:
            yield _item(name, cost, said["Weight"], category="artisans-tools" if heading in artisans else "tools")


def _vehicles(text: str) -> Iterator[Json]:
    for title in ("Mounts and Other Animals", "Tack, Harness", "Airborne and Waterborne Vehicles"):
        for row in table(text, title):
            yield _item(row.get("Item") or row["Ship"], row["Cost"], row.get("Weight", ""), category="vehicles")


def _barding(armour: list[Json]) -> Iterator[Json]:
    for suit in armour:
        if suit["category"] != "shield":
            name = suit["name"].removesuffix(" Armor")
            scaled = {"cost": 4 * suit["cost"], "weight": 2 * suit["weight"]}
            yield {"id": f"barding-{slug(name)}", "name": f"{name} Barding", "category": "vehicles", **scaled}


def _poisons(described: Row) -> Iterator[Json]:
    for heading in described:
        name, _, cost = heading.rstrip(")").partition(" (")
        if cost:
            yield _item(name, cost, category="poisons")


def of_categories(lists: Lists, *categories: str) -> list[str]:
    return [item["id"] for item in lists["gear"] if item.get("category") in categories]


def bundle(listed: str, lists: Lists) -> Json:
    """Of a list such as “2 Daggers, Arcane Focus (orb), Parchment (8 sheets), and 15 GP”."""
    ids = {letters(item["name"]): item["id"] for entries in lists.values() for item in entries}
    found: Json = {"items": [], "picks": []}
    for words in re.split(r",\s+(?:and\s+)?", listed.strip()):
        count = int(number[0]) if (number := re.search(r"\d+", words)) else 1
        name = letters(re.sub(r"\d+\s+(\w+ of )?|\(.*", "", words))
        if name.upper() in COPPER:
            found["coins"] = copper(words)
        elif pick := next((pick for pick in PICKS if words.startswith(pick)), None):
            found["picks"].append({"name": pick, "among": of_categories(lists, *PICKS[pick])})
        else:
            name = letters(words.partition("(")[2]) if name.endswith("focus") else name
            key = next(ids[each] for each in (name, name.removesuffix("s"), name.removesuffix("es")) if each in ids)
            found["items"].append({"item": key, "count": count})
    return found


def starting_equipment(listed: str, lists: Lists) -> list[Json]:
    """Of “Choose A or B: (A) …; or (B) 50 GP”."""
    ways = re.split(r"(?:; (?:or )?)?\([ABC]\) ", listed)[1:]
    return [{"id": "equipment", "bundles": [bundle(way, lists) for way in ways]}]
