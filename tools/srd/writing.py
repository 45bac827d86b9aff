"""What the parts of both editions share."""

import tomllib
from pathlib import Path
from typing import Any

from tablekeep.hub.engine.game.fields import Json

Lists = dict[str, list[Json]]  # entries, by the name of their list under `fifth`
SRD_5_2_TEXT = "srd-5.2/DND-SRD-5.2-CC.md"  # in the folder of published data


def toml_beside(module_file: str, name: str) -> Json:
    return tomllib.loads(Path(module_file).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def without_prose(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_prose(inner) for key, inner in value.items() if key != "description"}
    return [without_prose(item) for item in value] if isinstance(value, list) else value


def without_false(value: Any) -> Any:
    """TOML has no null, so false takes a field away. For a count of targets it is null itself: no limit."""
    if isinstance(value, dict):
        kept = {key: without_false(inner) for key, inner in value.items() if inner is not False}
        return kept | ({"count": None} if value.get("count") is False else {})
    return [without_false(item) for item in value] if isinstance(value, list) else value
