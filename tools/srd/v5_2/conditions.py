"""The conditions of the rules glossary."""

from pathlib import Path

from tools.srd.writing import Lists, toml_beside


def build(data: Path) -> Lists:
    written = toml_beside(__file__, "conditions")
    return {"conditions": [{"id": key, "name": key.title()} | fields for key, fields in written.items()]}
