"""All of SRD 5.1 but its magic items, from the 2014 files of 5e-database."""

from functools import partial
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content import MAGIC_ITEMS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import ACTION_LISTS
from tablekeep.hub.packs.files import read_json
from tablekeep.hub.packs.importers.fifth_origins import granted_spells
from tablekeep.hub.packs.importers.reading import Reading
from tablekeep.hub.packs.importers.records import slug
from tools.srd.writing import Lists, toml_beside, without_false, without_prose

from .options import regular_options

USUAL_IMPROVEMENTS = (4, 8, 12, 16, 19)
NO_ARTISANS_TOOLS = ("disguise-kit", "forgery-kit")  # the data offers them to monks as such

ours = partial(toml_beside, __file__)


def build(data: Path) -> Lists:
    return Builder(data / "5e-srd").lists()


class Builder:
    def __init__(self, folder: Path) -> None:
        self.read = Reading(((path.name, read_json(path)) for path in sorted(folder.glob("*.json"))), {})
        self.entries: dict[str, dict[str, Json]] = {
            kind.removeprefix("fifth."): {
                entry_id: without_prose(entry.model_dump(exclude_defaults=True)) for entry_id, entry in entries.items()
            }
            for kind, entries in self.read.shelves.items()
            if kind != MAGIC_ITEMS.name  # another part's
        }
        self.options = ours("classes")["options"] | regular_options(self.read.lists["subclasses"]["land"])

    def lists(self) -> Lists:
        self.monsters()
        self.spells()
        self.classes()
        self.origins()
        return {name: list(entries.values()) for name, entries in self.entries.items()}

    def monsters(self) -> None:
        own = ours("monsters")
        for monster in self.entries["monsters"].values():
            # These are only prose: what they say is in `multiattack` and `casting`.
            told = ("multiattack", "spellcasting", "innate-spellcasting")
            monster["traits"] = [trait for trait in monster.get("traits", []) if trait["id"] not in told]
            for action in (action for section in ACTION_LISTS for action in monster.get(section, [])):
                complete(action, monster["id"], own)
            for defence in monster.get("defences", []):
                if "text" in defence:
                    stoneskin = "stoneskin" in defence["text"]
                    defence["text"] = "Under Stoneskin, unless magical." if stoneskin else "Magic, in good hands."

    def spells(self) -> None:
        own = ours("spells")
        activities = ours("spell_activities")
        for spell_id, spell in self.entries["spells"].items():
            published, written = spell.get("activity", {}), activities.pop(spell_id, {})
            spell |= {"text": own["lines"][spell_id], "again": False}
            spell |= {field: written.pop(field) for field in ("again", "rounds", "longer") if field in written}
            kept = ["cost", "range", *["targets"] * ("area" in published.get("targets", {}) and not written)]
            spell["activity"] = {field: published[field] for field in kept if field in published}
            spell["activity"] |= without_false(written)
        if activities:
            raise SystemExit(f"spell_activities.toml: no such spell: {', '.join(activities)}")

    def classes(self) -> None:
        own = ours("classes")
        for class_id, entry in self.entries["classes"].items():
            written = dict(own["classes"][class_id])
            training = entry["features"][0] | {"text": "What your class trains you in."}
            for choice in training["choices"]:
                choice["among"] = [name for name in choice["among"] if name not in NO_ARTISANS_TOOLS]
            features = [training, *self.features(written.pop("features"))]
            features += [improvement(level) for level in written.pop("improvements", USUAL_IMPROVEMENTS)]
            if "casting" in entry:
                written["casting"] = entry["casting"] | written.get("casting", {})
            entry |= written | {"features": sorted(features, key=lambda feature: feature.get("level", 1))}
        for subclass_id, entry in self.entries["subclasses"].items():
            entry |= own["subclasses"][subclass_id]
            entry["features"] = self.features(entry["features"])
            for feature in entry["features"]:
                if how := feature.pop("published_spells", None):
                    published = granted_spells(self.read.lists["subclasses"][subclass_id])
                    spells = [spell | {"how": how} for spell in published] + feature.get("spells", [])
                    feature["spells"] = sorted(spells, key=lambda spell: spell["level"])

    def origins(self) -> None:
        own = ours("origins")
        traits = own.pop("traits")
        for name, written in own.items():
            for entry_id, fields in written.items():
                self.entries[name][entry_id] = self.entries[name].get(entry_id, {"id": entry_id}) | fields
        plain = {"abilities": "Higher ability scores.", "languages": "What you speak, read and write."}
        for origin in (*self.entries["species"].values(), *self.entries["backgrounds"].values()):
            for feature in origin["features"]:
                line = plain.get(feature["id"].removeprefix(f"{origin['id']}-"), "What your past has taught you.")
                made_here = feature["id"].startswith(f"{origin['id']}-") and feature["id"] not in traits
                feature |= {"text": line} if made_here else self.with_options(traits[feature["id"]])

    def features(self, written: dict[str, Json]) -> list[Json]:
        return [
            {"id": slug(name), "name": name} | self.with_options(without_false(fields))
            for name, fields in written.items()
        ]

    def with_options(self, feature: Json) -> Json:
        choices = [dict(choice) for choice in feature.get("choices", [])]
        for choice in choices:
            if offered := self.options.get(choice.get("options")):
                choice["options"] = self.features({name: offered[name] for name in choice.pop("only", offered)})
        return feature | ({"choices": choices} if choices else {})


def complete(action: Json, monster_id: str, own: Json) -> None:
    """Adds what monsters.toml says of it. A legendary copy of an action is as that action."""
    for read_from_prose in ("by_hand", "effects"):  # these quote the published text
        action.pop(read_from_prose, None)
    name = action["id"].removeprefix("legendary-")
    keys = (f"{monster_id}/{name}", action["id"], name)
    said = {part: next((rows[key] for key in keys if key in rows), None) for part, rows in own.items()}
    line, distances = said["by_hand"] or said["lines"] or "", action.get("text", "")
    action["text"] = f"{distances.rstrip('.')}. {line}" if distances and line else distances or line
    action |= {part: said[part] for part in ("by_hand", "rules") if said[part]}
    if said["only"]:
        for cause in (*action.get("conditions", ()), *action.get("save", {}).get("conditions", ())):
            cause["when"] = said["only"]
    if said["burns"]:
        dice, kind = said["burns"].split()
        burn = {"do": "damage", "value": dice, "name": kind}
        action["activities"] = [{"trigger": "hit_by", "when": "melee", "targets": {"who": "foe"}, "effects": [burn]}]


def improvement(level: int) -> Json:
    named = {"id": f"improvement-{level}", "name": "Ability Score Improvement"}
    choice = named | {"name": f"Level {level} improvement", "kind": "improvement"}
    return named | {"level": level, "text": "Two points of ability scores, up to 20, or a feat.", "choices": [choice]}
