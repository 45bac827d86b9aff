"""A character as a file, to keep or to bring to another table."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import Annotated, Literal, cast

from pydantic import StringConstraints, ValidationError
from pydantic_core import to_json

from tablekeep.hub.engine.game.fields import Input, Json, Name
from tablekeep.hub.engine.game.refusals import Malformed, explain
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import Entries
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import entries_used
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Adjustments, Character, Shelf, stored
from tablekeep.hub.upgrades import VERSION, CannotUpgrade, upgraded_character

FORMAT = "tablekeep-character"
Edition = Literal["fifth", "fifth-2024"]
Seal = Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]


class CharacterFile(Input):
    format: Literal["tablekeep-character"]
    version: Literal[2]
    rulebook: Edition
    name: Name
    character: Character
    adjustments: Adjustments = {}
    entries: dict[str, list[Json]] = {}
    """What it rests on beyond the built-in packs, by kind, as a pack has them."""
    seal: Seal | None = None
    """Shows the hub that made it that it rolled these six scores."""


def seal_of(scores: Iterable[int], secret: str) -> str:
    return hmac.new(secret.encode(), f"ability scores {sorted(scores)}".encode(), hashlib.sha256).hexdigest()[:32]


def is_sealed(scores: Iterable[int], seal: str | None, secret: str) -> bool:
    return hmac.compare_digest(seal or "", seal_of(scores, secret))


def file_of(
    name: str, character: Character, adjustments: Adjustments, rulebook: str, entries: Entries, secret: str
) -> CharacterFile:
    return CharacterFile(
        format="tablekeep-character",
        version=2,
        rulebook=cast(Edition, rulebook),
        name=name,
        character=Character.model_validate_json(to_json(character.model_dump(by_alias=True))),  # in plain English
        adjustments=adjustments,
        entries=entries,
        seal=seal_of(character.abilities.values(), secret) if character.hub_rolled else None,
    )


def entries_to_take(character: Character, shelf: Shelf, built_in: Shelf) -> Entries:
    """So that it is whole on a hub that lacks its packs."""
    taken: dict[str, dict[str, Json]] = {}
    for kind, keys in entries_used(character, shelf):  # a kind may come twice, as its spells and its items' do
        for key in keys:
            if key and key in shelf(kind) and key not in built_in(kind):
                taken.setdefault(kind.name, {})[key] = stored(shelf(kind)[key])
    return {name: list(entries.values()) for name, entries in taken.items()}


def read_file(sent: object) -> CharacterFile:
    if not isinstance(sent, dict) or sent.get("format") != FORMAT:
        raise Malformed("That is not a character file: its `format` should be “{format}”.", format=FORMAT)
    if isinstance(version := sent.get("version"), int) and version > VERSION:
        raise Malformed(
            "That character file is of version {version}. This hub reads version {ours}: upgrade it.",
            version=version,
            ours=VERSION,
        )
    try:
        older = type(version) is int and 0 < version < VERSION and sent.get("rulebook") == "fifth"
        return CharacterFile.model_validate(upgraded_character(sent) if older else sent)
    except CannotUpgrade as fault:
        raise Malformed("That character file cannot be read: {fault}.", fault=str(fault)) from None
    except ValidationError as error:
        raise Malformed("That character file cannot be read. {cause}", cause=explain(error)) from None
