"""The rules glossary: conditions, and what everyone can do."""

from pathlib import Path

from tools.srd.writing import Lists, toml_beside


def build(data: Path) -> Lists:
    return {
        name: [
            {"id": key, "name": key.replace("-", " ").title()} | row for key, row in toml_beside(__file__, name).items()
        ]
        for name in ("conditions", "rules")
    }
