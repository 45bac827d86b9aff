"""SRD 5.2's magic items: those of 5.1, with what items.toml says has changed."""

import re
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug

from ..item_headings import first_line
from ..item_writing import entries_of
from ..v5_1 import items as earlier
from ..writing import SRD_5_2_TEXT, Lists, toml_beside

_ITEM = re.compile(r"^#+ (.+)\n+\W*((?:Armor|Weapon|Potion|Ring|Rod|Scroll|Staff|Wand|Wondrous Item)\b[,( ].*)", re.M)


def published(data: Path) -> dict[str, Json]:
    text = (data / SRD_5_2_TEXT).read_text(encoding="utf-8")
    chapter = text.partition("## Magic Items A–Z")[2].partition("\n# Monsters")[0]
    named = ((heading.strip("* ").partition(", +1")[0], line) for heading, line in _ITEM.findall(chapter))
    return {slug(name): {"name": name} | first_line(line) for name, line in named}


def build(data: Path) -> Lists:
    old, changes = toml_beside(earlier.__file__, "items"), toml_beside(__file__, "items")
    items: list[Json] = []
    for key, known in published(data).items():
        new = changes.pop(key, {})
        was = old.get(new.get("was", key)) or {}
        written = was | new
        if "variants" in was and "variants" in new:
            written["variants"] = {name: own | new["variants"].get(name, {}) for name, own in was["variants"].items()}
        items += entries_of("potion-of-healing" if key == "potions-of-healing" else key, known, written)
    if changes:
        raise SystemExit(f"items.toml: no such item: {', '.join(changes)}")
    return {"magic_items": sorted(items, key=lambda item: item["id"])}
