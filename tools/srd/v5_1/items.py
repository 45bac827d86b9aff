"""SRD 5.1's magic items."""

import json
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json

from ..item_headings import first_line
from ..item_writing import entries_of
from ..writing import Lists, toml_beside


def published(data: Path) -> dict[str, Json]:
    """Each heading of the SRD, and each variant that the data lists under one."""
    records = json.loads((data / "5e-srd/5e-SRD-Magic-Items.json").read_bytes())
    return {record["index"]: {"name": record["name"]} | first_line(record["desc"][0]) for record in records}


def build(data: Path) -> Lists:
    known, written = published(data), toml_beside(__file__, "items")
    items = (item for key, fields in written.items() for item in entries_of(key, known[key], fields))
    return {"magic_items": sorted(items, key=lambda item: item["id"])}
