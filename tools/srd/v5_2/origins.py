"""Species, backgrounds and feats. Sizes, speeds and all that a background gives come from the text."""

from collections.abc import Iterator
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tools.srd.writing import Lists, toml_beside

from . import equipment, skills
from .classes import abilities_in
from .features import Writer
from .options import BREATHS, MAGIC_INITIATES
from .tables import Row, chapter, labelled, named_in, sections


def build(data: Path) -> Lists:
    written, lists = toml_beside(__file__, "origins"), equipment.build(data) | skills.build(data)
    said = {
        slug(name): labelled(body) for name, body in sections(chapter(data, "# Character Origins", "# Feats")).items()
    }
    standard = [each["id"] for each in lists["languages"] if not each["exotic"] and each["id"] != "common"]
    writer = Writer(written["options"] | {"breaths": BREATHS}, {"standard": standard})
    written["feats"]["origin"] |= MAGIC_INITIATES
    return {
        "species": [_species(key, own, said[key], writer) for key, own in written["species"].items()],
        "backgrounds": [_background(key, own["text"], said[key], lists) for key, own in written["backgrounds"].items()],
        "feats": list(_feats(written["feats"], writer)),
        "conditions": [{"id": key} | fields for key, fields in written["conditions"].items()],
    }


def _species(key: str, own: Json, said: Row, writer: Writer) -> Json:
    """Every character has its languages, whatever it is. They stand here since a background may be left out."""
    languages = {"id": "languages", "name": "Languages", "kind": "language", "count": 2, "among": "standard"}
    more: Json = {"Languages": {"text": "Common and two more.", "languages": ["common"], "choices": [languages]}}
    if " or " in said["Size"]:
        size = {"id": "size", "name": "Size", "kind": "option", "options": "sizes"}
        more["Size"] = {"text": "You may be Medium or Small.", "choices": [size]}
    return own | {
        "id": key,
        "name": key.title(),
        "size": said["Size"].split()[0].lower(),
        "speed": int(said["Speed"].split()[0]),
        "features": writer.features(own["features"] | more),
    }


def _background(key: str, line: str, said: Row, lists: Lists) -> Json:
    # Two different scores and then any of the three make both +2/+1 and +1/+1/+1, and nothing else.
    point = {"kind": "ability", "among": abilities_in(said["Ability Scores"])}
    scores = {
        "id": "background-scores",
        "name": key.title(),
        "text": "Add +2 and +1 among your background's three abilities, or +1 to each.",
        "choices": [
            point | {"id": "background-scores", "name": "Raise two scores", "count": 2},
            point | {"id": "background-point", "name": "Raise one of them again, or the third"},
        ],
    }
    tool, feat = said["Tool Proficiency"], said["Feat"].partition(" (see")[0]
    training: Json = {
        "id": f"{key}-proficiencies",
        "name": "Proficiencies",
        "text": "What your past has taught you.",
        "skills": named_in(said["Skill Proficiencies"], (skill["id"] for skill in lists["skills"])),
        "tools": named_in(tool, equipment.of_categories(lists, "tools", "artisans-tools")),
        "feats": [slug(feat)],
    }
    if "Gaming Set" in tool:
        among = equipment.of_categories(lists, "gaming-sets")
        training["choices"] = [{"id": f"{key}-tools", "name": "Gaming set", "kind": "tool", "among": among}]
    items = {name: lists[name] for name in ("weapons", "armour", "gear")}
    kit = equipment.starting_equipment(said["Equipment"], items)
    line = f"{line} Raises {said['Ability Scores']}. Gives {feat}."
    return {"id": key, "name": key.title(), "text": line, "features": [scores, training], "equipment": kit}


def _feats(written: Json, writer: Writer) -> Iterator[Json]:
    for category, feats in written.items():
        for feat in writer.features(feats):
            if category == "epic-boon":
                feat |= {"requires": feat.get("requires", {}) | {"level": 19}, "ability_cap": 30}
            if (among := feat.pop("raises", None)) is not None:
                feat["choices"] = [{"id": feat["id"], "name": "Boon's ability", "kind": "ability", "among": among}]
            yield feat | {"category": category}
