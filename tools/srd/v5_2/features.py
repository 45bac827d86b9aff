"""Turns the features that classes.toml and origins.toml write by name into entries. Their shorthands:

- `as_2014` names the class, subclass or table of options in SRD 5.1's files that has the same feature, or `traits`.
  After a slash comes its name there, if that differs. The fields beside it replace those that it has there.
- `prepared` lists spells that are always prepared, by the level that they come at.
- `types` are the types of damage that its hit may add. It adds the first until its player chooses another.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tools.srd import v5_1
from tools.srd.writing import toml_beside, without_false


def _of_2014() -> dict[str, dict[str, Json]]:
    older = toml_beside(v5_1.__file__, "classes")
    origins = {key: entry["features"] for key, entry in (older["classes"] | older["subclasses"]).items()}
    by_id = {
        table: {slug(name): fields for name, fields in features.items()}
        for table, features in (origins | older["options"]).items()
    }
    return by_id | {"traits": toml_beside(v5_1.__file__, "origins")["traits"]}


OF_2014 = _of_2014()


class Writer(NamedTuple):
    options: Mapping[str, Json]  # the tables that a choice's `options` may name
    among: Mapping[str, list[str]]  # the lists of ids that its `among` may name

    def features(self, written: Mapping[str, Json]) -> list[Json]:
        return [self._feature(name, dict(fields)) for name, fields in written.items()]

    def _feature(self, name: str, fields: Json) -> Json:
        if older := fields.pop("as_2014", None):
            table, _, other_name = older.partition("/")
            fields = OF_2014[table][slug(other_name or name)] | fields
        feature: Json = {"id": slug(name), "name": name} | without_false(fields)
        if prepared := feature.pop("prepared", None):
            feature["spells"] = [
                {"spell": key, "level": int(level)} for level, keys in prepared.items() for key in keys
            ]
        if types := feature.pop("types", None):
            feature["activities"] = _of_chosen_type(name.lower(), types, *feature["activities"])
        return feature | {"choices": [self._choice(choice) for choice in feature.get("choices", [])]}

    def _choice(self, choice: Json) -> Json:
        if isinstance(among := choice.get("among"), str):
            choice = choice | {"among": self.among[among]}
        return choice | {"options": self.features(self.options[choice["options"]])} if "options" in choice else choice


def _of_chosen_type(condition: str, types: list[str], hit: Json, *others: Json) -> list[Json]:
    """Another type is a condition, which brings the hit in place of the feature."""

    def dealing(kind: str) -> Json:
        return hit | {"effects": [effect | {"name": kind} for effect in hit["effects"]]}

    chosen = {"do": "condition", "when": "choice > 1", "text": "It deals the chosen type of damage."}
    effects = [{"do": "cure", "name": condition}, chosen | {"activities": [dealing("{option}")]}]
    usual = dealing(types[0].lower()) | {"when": f"{hit['when']} and '{condition}' not in conditions"}
    return [usual, {"cost": {"time": "free"}, "options": types, "effects": effects}, *others]
