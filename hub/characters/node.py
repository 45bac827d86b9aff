"""Another program's JSON, in which any part may be missing, null, or a number written as text."""

import math
from collections.abc import Iterator
from typing import Any

from tablekeep.hub.characters.reading import Notes
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem

MOST_MEMBERS = 2000
_LARGEST = 1e15


class Node:
    """A part of a document whose keys are in lower case. A part that is not there is an empty node."""

    def __init__(self, value: Any, notes: Notes, place: str = "") -> None:
        self.value, self.notes, self.place = value, notes, place

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.lower().split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self.notes, f"{self.place}.{path}")

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        return (member for _, member in self.pairs())

    def pairs(self) -> list[tuple[str, "Node"]]:
        """The members of a list or an object, each with its place or key."""
        if not isinstance(self.value, list | dict):
            return []
        if len(self.value) > MOST_MEMBERS:
            raise Problem(msg("“{place}” has more than {most} members.", place=self.place[1:80], most=MOST_MEMBERS))
        members = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [(str(key), Node(value, self.notes, f"{self.place}.{key}")) for key, value in members]

    def first(self, *paths: str) -> "Node":
        """For a part that has moved between versions."""
        return next((found for path in paths if (found := self[path]).given), self[paths[0]])

    def put(self, path: str, value: object) -> None:
        *way, last = path.lower().split(".")
        holder = self.value
        for key in way:
            if not isinstance(holder.get(key), dict):
                holder[key] = {}
            holder = holder[key]
        holder[last] = value

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    @property
    def text(self) -> str:
        return str(self.value).strip() if isinstance(self.value, str | int | float) else ""

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def words(self) -> list[str]:
        """A list of words, or one alone."""
        return [word for member in (self, *self) if (word := member.word)]

    @property
    def flag(self) -> bool:
        return self.word not in ("", "0", "0.0", "false", "no")

    @property
    def number(self) -> float:
        try:
            if abs(number := float(self.text or 0)) < _LARGEST:
                return number
        except ValueError:
            pass
        self.notes.add(
            msg("“{place}” should be a number, so “{text}” was left out.", place=self.place[1:80], text=self.text[:40])
        )
        return 0

    @property
    def whole(self) -> int:
        return math.floor(self.number)
