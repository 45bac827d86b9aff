"""An intent declares its fields, who may send it and what it does, in one class.

Validation, permissions, the OpenAPI document and docs/intents.md all come from that class.
"""

from abc import abstractmethod
from collections.abc import Iterable
from types import ModuleType
from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field, StringConstraints

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.throwing import MOST_THROWN
from tablekeep.hub.engine.game.actors import Role
from tablekeep.hub.engine.game.fields import Input, Json, Reference
from tablekeep.hub.engine.game.state import family_name

GM_ONLY: frozenset[Role] = frozenset({"gm"})
PLAYERS: frozenset[Role] = frozenset({"player"})
PHONES: frozenset[Role] = frozenset({"gm", "player"})
HOLDERS: frozenset[Role] = frozenset({"gm", "player", "seat"})

INTENTS: dict[str, type["Intent"]] = {}  # at every table
RULEBOOK_INTENTS: dict[str, dict[str, type["Intent"]]] = {}  # by family


def intents_of(rulebook: str) -> dict[str, type["Intent"]]:
    return INTENTS | RULEBOOK_INTENTS.get(family_name(rulebook), {})


def every_intent() -> list[type["Intent"]]:
    return [intent for intents in (INTENTS, *RULEBOOK_INTENTS.values()) for intent in intents.values()]


def _type_is_required(schema: Json) -> None:
    """Each class gives `type` a default only to name itself."""
    schema["required"] = ["type", *schema.get("required", ())]


class Intent(Input):
    model_config = ConfigDict(json_schema_extra=_type_is_required)

    senders: ClassVar[frozenset[Role]] = GM_ONLY
    undoable: ClassVar[bool] = True
    overrides: ClassVar[bool] = False  # at its rulebook's tables, it takes the place of the one of the same type

    id: Annotated[str, StringConstraints(min_length=1, max_length=100)] | int | None = None
    """Sent again with the same id, an intent is applied once and gets the first reply."""
    faces: Annotated[list[int], Field(max_length=MOST_THROWN)] | None = None
    """Real dice on the table, in the order that the intent needs them."""

    @abstractmethod
    def apply(self, play: Play) -> Json | None:
        """Changes the game through `play` and returns the reply's `result`, or raises a Refusal."""

    def given(self, *leaving: str) -> Json:
        """The intent's own fields that the sender really sent, null or not."""
        skipped = {"type", *Intent.model_fields, *leaving}
        return {name: value for name, value in self if name in self.model_fields_set and name not in skipped}


class CreatureIntent(Intent):
    creature: Reference


def register_intents(modules: Iterable[ModuleType], rulebook: str | None = None) -> None:
    """Enters the intents that these modules define, for one rulebook's tables or for all."""
    known = RULEBOOK_INTENTS.setdefault(rulebook, {}) if rulebook else INTENTS
    for module in modules:
        for intent in vars(module).values():
            if not (isinstance(intent, type) and issubclass(intent, Intent) and intent.__module__ == module.__name__):
                continue
            if "type" not in intent.model_fields:
                continue  # a base for others
            kind = intent.model_fields["type"].default
            if kind in known or (kind in INTENTS and not intent.overrides):
                raise ValueError(f"two intents are of type {kind}, and {intent.__name__} is not an override")
            if intent.overrides and kind not in INTENTS:
                raise ValueError(f"{intent.__name__} overrides {kind}, which is no intent")
            known[kind] = intent
