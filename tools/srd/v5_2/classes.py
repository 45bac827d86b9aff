"""The classes and subclasses. Their traits and tables come from the text, and their features from classes.toml."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tools.srd.v5_1.core import improvement
from tools.srd.writing import Lists, toml_beside

from . import equipment, skills
from .features import Writer
from .options import AFFINITIES, cantrip_invocations
from .tables import Row, between, cells, chapter, named_in, table

T = TypeVar("T")
ARMOUR = ("light", "medium", "heavy", "shield")


def abilities_in(text: str) -> list[str]:
    return [word[:3].lower() for word in re.findall(r"[A-Z][a-z]+", text)]


def class_texts(data: Path) -> dict[str, str]:
    """Each class's part of the chapter, by its id."""
    pieces = re.split(r"^## (\w+) *$", chapter(data, "# Classes", "# Character Origins"), flags=re.MULTILINE)
    return dict(zip(map(slug, pieces[1::2]), pieces[2::2], strict=True))


def levels_of(text: str) -> list[Row]:
    return table(text, r"\w+ (?:Class )?Features")


def build(data: Path) -> Lists:
    written, items, known = toml_beside(__file__, "classes"), equipment.build(data), skills.build(data)
    options = written["options"] | {"affinities": AFFINITIES}
    options["invocations"] = dict(sorted((options["invocations"] | cantrip_invocations()).items()))
    melee = [weapon["id"] for weapon in items["weapons"] if not weapon["ranged"]]
    writer = Writer(options, {"melee": melee, "languages": [language["id"] for language in known["languages"]]})
    lists: Lists = {"classes": [], "subclasses": []}
    for key, text in class_texts(data).items():
        own, traits = written["classes"][key], {line[0]: line[1] for line in cells(text, "Core")}
        training, levels = _training(key, traits, items | known), levels_of(text)
        features = [training, *writer.features(own.pop("features")), *_improvements(levels)]
        if "Prepared Spells" in levels[0]:
            own["casting"] = _casting(own["primary"], own.pop("spells", "prepared"), levels)
        lists["classes"].append(
            {
                "id": key,
                "name": key.title(),
                "hit_die": int(traits["Hit Point Die"].split()[0][1:]),
                "features": sorted(features, key=lambda feature: feature.get("level", 1)),
                "equipment": equipment.starting_equipment(traits["Starting Equipment"], items),
                "multiclass": _multiclass(text, traits["Primary Ability"], training),
                **own,
            }
        )
        (name,) = re.findall(r"^### \**\w+ Subclass: ([\w ]+)", text, re.MULTILINE)
        own = written["subclasses"][slug(name)]
        own |= {"id": slug(name), "name": name, "of_class": key, "features": writer.features(own["features"])}
        lists["subclasses"].append(own)
    return lists


def _training(key: str, traits: Row, lists: Lists) -> Json:
    weapons, _, with_property = traits["Weapon Proficiencies"].lower().partition("that have the")
    trained = ["simple"] if with_property else named_in(weapons, ("simple", "martial"))
    trained += [
        weapon["id"]
        for weapon in lists["weapons"]
        if weapon["category"] == "martial" and named_in(with_property, weapon["properties"])
    ]
    offered, tools = traits["Skill Proficiencies"], traits.get("Tool Proficiencies", "")
    among = named_in(offered, (skill["id"] for skill in lists["skills"]))
    count = int(re.findall(r"\d", offered)[0])
    choices = [{"id": f"{key}-skills", "name": "Skills", "kind": "skill", "count": count, "among": among}]
    if pick := next((pick for pick in equipment.PICKS if pick in tools), None):
        among, count = equipment.of_categories(lists, *equipment.PICKS[pick]), 3 if "Choose 3" in tools else 1
        choices.append({"id": f"{key}-tools", "name": "Tools", "kind": "tool", "count": count, "among": among})
    return {
        "id": f"{key}-proficiencies",
        "name": "Proficiencies",
        "text": "What your class trains you in.",
        "saves": abilities_in(traits["Saving Throw Proficiencies"]),
        "armour": named_in(traits["Armor Training"], ARMOUR),
        "weapons": trained,
        "tools": named_in(tools, equipment.of_categories(lists, "tools")),
        "choices": choices,
    }


def _multiclass(text: str, primary: str, training: Json) -> Json:
    """A later class gives those parts of its training that its first line names, and one pick of each choice."""
    line, needed = between(text, "- Gain the following traits", "-"), abilities_in(primary)
    requires = [{ability: 13} for ability in needed] if " or " in primary else [dict.fromkeys(needed, 13)]
    words = {"skill": "skill of your choice", "tool": "Instrument of your choice"}
    gained = {
        "armour": named_in(line, ARMOUR),
        "weapons": named_in(line, ["martial"]),
        "tools": named_in(line, training["tools"]),
        "choices": [
            choice | {"id": choice["id"].removesuffix("s"), "name": choice["name"].removesuffix("s"), "count": 1}
            for choice in training["choices"]
            if words[choice["kind"]] in line
        ],
    }
    return {"requires": requires, "features": [training | gained | {"saves": []}] if any(gained.values()) else []}


def _improvements(levels: list[Row]) -> list[Json]:
    found = [improvement(int(row["Level"])) for row in levels if "Ability Score Improvement" in row["Class Features"]]
    boon = {"name": "Epic Boon", "text": "An epic boon, or any other feat, or two points of ability scores."}
    return [*found, improvement(19) | boon]


def _by_level(values: Mapping[str, T]) -> dict[str, T]:
    """Only the levels at which it changes."""
    before = [None, *values.values()]
    return {level: value for (level, value), last in zip(values.items(), before, strict=False) if value != last}


def _casting(primary: list[str], spells: str, levels: list[Row]) -> Json:
    """`spells` is `known` for a class that swaps a spell only with a new level, and else `prepared` or `spellbook`."""

    def column(name: str) -> dict[str, int]:
        return _by_level({row["Level"]: int(row[name]) for row in levels if name in row})

    def slots(row: Row) -> list[int]:
        if "Slot Level" in row:
            return [0] * (int(row["Slot Level"]) - 1) + [int(row["Spell Slots"])]
        return [int(count) for head, count in row.items() if head.isdigit() and count.isdigit()]

    book = {str(level): 4 + 2 * level for level in range(1, 21)} if spells == "spellbook" else {}
    return {
        "ability": next(ability for ability in primary if ability in ("int", "wis", "cha")),
        "slots": _by_level({row["Level"]: slots(row) for row in levels}),
        "pact": "Slot Level" in levels[0],
        "cantrips": column("Cantrips"),
        "known": column("Prepared Spells") if spells == "known" else book,
        "prepared": {} if spells == "known" else column("Prepared Spells"),
        "swaps_cantrips": "Cantrips" in levels[0],
        "rituals": True,
    }
