"""Messages: text that a page can word in its holder's language. docs/languages.md is the manual.

A message is a `str` in English that also carries an id and its arguments. Programs, exports, prompts and tokens
read the English. Whatever is done to it as a string, such as `+` or `.lower()`, gives plain English with no id.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, PlainSerializer, PlainValidator, WithJsonSchema, WrapValidator
from pydantic_core import to_json

SLOT = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}]*))?\}")  # {name}, or {count:turn|turns}
WHO = "\ufffc"  # holds the place of a creature's name until it is known who will read the line
_MARK = "$id"
_PLAIN = (str, int, float)


class Text(str):
    __slots__ = ("args", "id")
    id: str
    args: dict[str, Any]

    def __str__(self) -> "Text":
        """So that `str(error)` is still the message that was raised."""
        return self


def _text(english: str, message_id: str, args: dict[str, Any]) -> Text:
    text = Text(english)
    text.id, text.args = message_id, args
    return text


@lru_cache(maxsize=4096)
def id_of(english: str) -> str:
    """The first words, for people, and a checksum of the whole. lib/catalogue.js does the same."""
    words = re.findall("[a-z]+", english.lower())[:4] or ["x"]
    return f"{'-'.join(words)}-{zlib.crc32(english.encode(errors='replace')) & 0xFFFF:04x}"


def term_id(kind: str, name: str) -> str:
    return id_of(f"{kind}: {name.lower()}")


@lru_cache(maxsize=4096)
def _parsed(template: str) -> tuple[str, str, list[tuple[str, str, str]]]:
    """The id, a pattern for `str.format`, and the plurals that fill its unnamed fields."""
    pieces = SLOT.split(template.partition("##")[0])
    pattern = [words.replace("{", "{{").replace("}", "}}") for words in pieces[::4]]
    plurals = []
    for at, (name, one, many) in enumerate(zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True)):
        pattern[at] += f"{{{name}}}" if many is None else "{}"
        plurals += [] if many is None else [(name, one, many)]
    return id_of(template), "".join(pattern), plurals


def msg(template: str, /, **args: object) -> str:
    """`template` is always a literal. A number or a message among `args` is worded, and other text never is.

    `{who}` may be left out, for `Play.tell` to fill. After `##` a template may say which sense is meant.
    """
    if "{who}" in template:
        args.setdefault("who", WHO)
    return filled(template, args)


def filled(template: str, args: dict[str, object]) -> str:
    message_id, pattern, plurals = _parsed(template)
    forms = [one if args[name] == 1 else many for name, one, many in plurals] if plurals else ()
    return _text(pattern.format(*forms, **args), message_id, args)


def plain_message(english: str) -> str:
    """As `msg`, for text with no arguments, which is taken as it stands."""
    return english if isinstance(english, Text) else _text(english, id_of(english), {})


def term(kind: str, name: str) -> str:
    """A name from data, such as `term("condition", "prone")`. Only a term of the same kind can translate it."""
    return name if isinstance(name, Text) else _text(name, term_id(kind, name), {})


def dice(expr: str) -> str:
    """Dice, which Swedish writes as 2T6."""
    return _text(expr, "dice", {})


def joined(joint: str, parts: Iterable[str]) -> str:
    """As `joint.join`, for a list or a row of whole sentences. `joint` is punctuation, never a word."""
    english = joint.join(parts := list(parts))
    return _text(english, "joined", {"joint": joint, "parts": parts}) if Text in map(type, parts) else english


def times(name: str, count: int | str) -> str:
    return name if count == 1 else joined(" ×", (name, str(count)))


def naming(text: str) -> str:
    """A line about a creature that was stored as plain English follows the creature's name."""
    return text if isinstance(text, Text) or WHO in text else WHO + text


def with_name(text: str, name: str) -> str:
    """Puts a creature's name where `{who}` was left out."""
    if WHO not in text:
        return text
    english = text.replace(WHO, name)
    if not isinstance(text, Text):
        return english
    if text.args.get("who") == WHO and text.count(WHO) == 1:  # as nearly always
        return _text(english, text.id, text.args | {"who": name})
    args = {key: with_name(arg, name) if isinstance(arg, str) else arg for key, arg in text.args.items()}
    if text.id == "joined":
        args["parts"] = [with_name(part, name) for part in args["parts"]]
    return _text(english, text.id, args)


# As JSON


def with_ids(value: Any) -> Any:
    """A copy of any JSON or reply, in which each message is an object: `{"$id", "text", "args"}`."""
    if type(value) is Text:
        english = str.__str__(value)  # an exact `str` is the quicker to serialise
        if not value.args:
            return {_MARK: value.id, "text": english}
        args = {name: arg if type(arg) in _PLAIN else _argument(arg) for name, arg in value.args.items()}
        return {_MARK: value.id, "text": english, "args": args}
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, dict):
        return {key: with_ids(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [with_ids(member) for member in value]
    if is_dataclass(value):
        return with_ids(vars(value))
    return with_ids(value.model_dump()) if isinstance(value, BaseModel) else value


def encoded(value: Any, ids: bool) -> bytes:
    """JSON for a screen, which gets English unless it has asked for ids."""
    return to_json(with_ids(value) if ids else value)


def _argument(value: object) -> Any:
    return with_ids(value if isinstance(value, (Text, list)) else str(value))


def _from_ids(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_ids(member) for member in value]
    if not isinstance(value, dict):
        return value
    found = {key: _from_ids(member) for key, member in value.items()}
    english, message_id, args = found.get("text"), found.get(_MARK), found.get("args", {})
    if isinstance(english, str) and isinstance(message_id, str) and isinstance(args, dict):
        return _text(english, message_id, args)
    return found


def _read_text(value: Any) -> str:
    if isinstance(value, str) or isinstance(value := _from_ids(value), str):
        return value
    raise ValueError(msg("must be text"))


def _keep_message(value: Any, check: Callable[[Any], Any]) -> Any:
    checked = check(value := _from_ids(value))
    return value if checked == value else checked


def _read_object(value: Any) -> dict[str, Any]:
    if isinstance(value := _from_ids(value), dict):
        return value
    raise ValueError(msg("must be an object with named fields"))


# pydantic makes plain English of a message in a `str` field. In a field of one of these types it stays a message.
_WITH_IDS = PlainSerializer(with_ids, when_used="json")
_STRING, _STRING_OUT = WithJsonSchema({"type": "string"}), WithJsonSchema({"type": "string"}, "serialization")
# In a session file a message is an object, and in a view it is text.
_AS_STORED = WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "object", "required": ["text"]}]}, "validation")
StoredText = Annotated[str, PlainValidator(_read_text), _WITH_IDS, _STRING_OUT, _AS_STORED]
StoredJson = Annotated[dict[str, Any], PlainValidator(_read_object), _WITH_IDS, WithJsonSchema({"type": "object"})]
ReplyText = Annotated[str, PlainValidator(_read_text), PlainSerializer(lambda text: text), _STRING]
Checked = TypeVar("Checked", bound=str)
Stored = Annotated[Checked, WrapValidator(_keep_message), _WITH_IDS, _STRING_OUT]  # for text with checks of its own
