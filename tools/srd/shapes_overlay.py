"""Lays an edition's forms.toml over the spells and features that take shapes or summon."""

from collections.abc import Iterator

from tablekeep.hub.engine.game.fields import Json

from .writing import Lists, without_false


def _features(entry: Json) -> Iterator[Json]:
    for feature in entry.get("features", ()):
        yield feature
        yield from (option for choice in feature.get("choices", ()) for option in choice.get("options", ()))


def overlay(lists: Lists, written: Json) -> None:
    """A spell keeps the cost and the range of its activity."""
    for spell in lists.get("spells", ()):
        if fields := without_false(written["spells"].get(spell["id"])):
            kept = {name: value for name, value in spell.get("activity", {}).items() if name in ("cost", "range")}
            spell |= {name: fields.pop(name) for name in ("again", "text") if name in fields}
            spell["activity"] = kept | fields
    for entry in lists.get("classes", ()):
        for feature in _features(entry):
            feature |= written["features"].get(feature["id"], {})


def stat_blocks(written: Json) -> Lists:
    """Those that spells bring. One that is `like` another has that one's fields, but for those that it gives."""
    blocks = written["monsters"]
    whole = ({"id": key, "xp": 0} | blocks.get(own.get("like"), {}) | own for key, own in blocks.items())
    return {"monsters": [{name: value for name, value in block.items() if name != "like"} for block in whole]}
