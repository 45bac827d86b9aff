"""Shapes and summons: what their spells and features do, and the stat blocks that those spells bring."""

from pathlib import Path

from ..shapes_overlay import overlay, stat_blocks
from ..writing import Lists, toml_beside


def build(data: Path) -> Lists:
    return stat_blocks(toml_beside(__file__, "forms"))


def amend(lists: Lists) -> None:
    overlay(lists, toml_beside(__file__, "forms"))
