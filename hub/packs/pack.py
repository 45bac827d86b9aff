"""The pack format. docs/packs.md is its contract."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError, create_model

from tablekeep.hub.engine.entries.content import KINDS, Entry, Kind, Listed
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.fields import Input, Json, Name, Reference
from tablekeep.hub.engine.game.refusals import explain
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.files import plain_keys, read_json

VERSION = 3
NAMED_FROM = 3  # the version from which an entry replaces another only by saying so
LONGEST_ID = 24
MOST_ENTRIES = 5000  # in one list

# Entries by the name of their kind, and then by id.
Shelves = dict[str, dict[str, Any]]
_AS_TYPED = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
PackId = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=LONGEST_ID), _AS_TYPED]


class Pack(Input):
    """Content for a Tablekeep hub."""

    model_config = ConfigDict(extra="allow")  # the lists of every other Kind

    format: Literal["tablekeep-pack"]
    version: int = Field(ge=1, le=VERSION)
    id: PackId | None = None
    """What its entries' full names begin with, as `marsh` in `marsh:eel`. Left out, it is made from the file's name."""
    name: Name
    edition: Annotated[Reference, _AS_TYPED] | None = None
    """For a pack that is a whole game's content: the rulebook whose edition it is."""
    everywhere: bool | None = None
    """Whether tables use it unless they turn it off. Left out, yes, unless it is an edition or replaces entries."""
    credit: Annotated[str, StringConstraints(max_length=2000)] = ""
    """The attribution that its licence asks for. The hub shows it."""
    monsters: Sequence[Json | Monster] = Field(default=[])


class _Replacing(Input):
    replaces: Reference | None = None
    """The entry that this one stands in for, at tables that use this pack, as `srd-5.1:goblin`."""


class Listing(NamedTuple):
    entries: dict[str, Any]
    replaces: dict[str, str | None]  # for those that say


class Contents(NamedTuple):
    name: str
    credit: str
    shelves: Shelves
    replaces: Mapping[str, Mapping[str, str | None]] = {}  # by kind and id, for the entries that say
    id: str | None = None
    edition: str | None = None
    everywhere: bool | None = None
    version: int = VERSION  # of the file that it was read from

    @property
    def counts(self) -> dict[str, int]:
        return {kind: len(entries) for kind, entries in self.shelves.items() if entries}

    def as_pack(self) -> Pack:
        document: Json = {"format": "tablekeep-pack", "version": VERSION, "name": self.name, "credit": self.credit}
        document |= {"id": self.id, "edition": self.edition, "everywhere": self.everywhere}
        for kind in self.counts:
            group, _, name = kind.rpartition(".")
            entries = [entry.model_dump(mode="json", exclude_defaults=True) for entry in self.shelves[kind].values()]
            for entry in entries:
                if original := self.replaces.get(kind, {}).get(entry["id"]):
                    entry["replaces"] = original
            (document.setdefault(group, {}) if group else document)[name] = entries
        return Pack.model_validate(document)


def lists_in(document: Json) -> Iterator[tuple[str, Any]]:
    """Whatever a pack holds besides its heading, under the names that kinds have."""
    groups = {name.partition(".")[0] for name in KINDS if "." in name}
    for key, value in document.items():
        if key in groups and isinstance(value, dict):
            yield from ((f"{key}.{name}", inner) for name, inner in plain_keys(value, 1).items())
        elif key == "monsters" or key not in (*Pack.model_fields, "$schema"):
            yield key, value


def read_entry(kind: Kind[Listed], record: Any, version: int, *place: str) -> tuple[Listed, Json]:
    """The entry, and its `replaces` if it has one."""
    fields, said = plain_keys(record, 1), {}
    name = fields.get("id") if isinstance(fields, dict) else None
    try:
        if isinstance(fields, dict):
            said = {"replaces": fields.pop("replaces")} if "replaces" in fields else {}
            _Replacing.model_validate(said)
            fields = kind.upgrade(fields) if version < NAMED_FROM else fields
        return kind.model.model_validate(fields, strict=False), said  # a hand-typed "12" is 12
    except ValidationError as error:
        cause = explain(error, *place)
    except (ValueError, LookupError, TypeError, AttributeError) as error:  # an upgrade reads what nothing has checked
        where = ".".join(place) or kind.name
        cause = msg("{where}: not as version {version} has it: {cause}", where=where, version=version, cause=str(error))
    raise Problem(msg("{cause} (in “{id}”)", cause=cause, id=str(name)[:64]) if name and place else cause)


def read_entries(kind: Kind[Any], records: Any, version: int = VERSION) -> Listing:
    if not isinstance(records, list) or len(records) > MOST_ENTRIES:
        raise Problem(msg("{name}: must be a list of at most {most} entries", name=kind.name, most=MOST_ENTRIES))
    listing = Listing({}, {})
    for position, record in enumerate(records):
        entry, said = read_entry(kind, record, version, kind.name, str(position))
        if entry.id in listing.entries:
            raise Problem(
                msg(
                    "{name}.{position}.id: an earlier entry has the id “{id}”",
                    name=kind.name,
                    position=position,
                    id=entry.id,
                )
            )
        listing.entries[entry.id] = entry
        if said:
            listing.replaces[entry.id] = (said["replaces"] or "").strip() or None
    return listing


def entries_of(kind: Kind[Listed], records: Any) -> dict[str, Listed]:
    return read_entries(kind, records).entries


def heading_of(document: Any) -> Contents:
    """All but its entries."""
    if not isinstance(document, dict) or "format" not in document:
        raise Problem(msg("not a Tablekeep pack. `tablekeep pack import` makes one from published data."))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Problem(
            msg(
                "pack format {version}, and this Tablekeep reads up to {most}. Upgrade it.",
                version=version,
                most=VERSION,
            )
        )
    try:
        pack = Pack.model_validate(document | {"monsters": []}, strict=False)
    except ValidationError as error:
        raise Problem(explain(error)) from None
    return Contents(pack.name, pack.credit, {}, {}, pack.id, pack.edition, pack.everywhere, pack.version)


def contents_of(document: Any) -> Contents:
    document = plain_keys(document, 1)
    heading, shelves, replaces = heading_of(document), {}, {}
    for name, records in lists_in(document):
        if name not in KINDS:
            near = [kind for kind in KINDS if kind.endswith(f".{name}") or kind.startswith(name.partition(".")[0])]
            raise Problem(
                msg(
                    "{name}: a pack has no such list. It may have {list}",
                    name=f"{name[:80]!r}",
                    list=", ".join(near or KINDS),
                )
            )
        shelves[name], replaces[name] = read_entries(KINDS[name], records, heading.version)
    return heading._replace(shelves=shelves, replaces=replaces)


def read_pack(path: Path) -> Contents:
    """Checks all but what its entries say of other packs', which takes a Library."""
    document = read_json(path)
    try:
        return contents_of(document)
    except Problem as problem:
        raise Problem(joined(": ", [str(path), str(problem)])) from None


def list_text(entries: Sequence[Any]) -> str:
    """One entry a line: small, and a change to one shows as one line."""
    return "[\n" + ",\n".join(json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in entries) + "\n]"


def pack_text(pack: Pack) -> str:
    def written(value: Any) -> str:
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"{json.dumps(key)}: {written(inner)}" for key, inner in value.items()) + "\n}"
        return list_text(value) if isinstance(value, list) else json.dumps(value, ensure_ascii=False)

    return written(pack.model_dump(mode="json", exclude_defaults=True)) + "\n"


def write_pack(pack: Pack, path: Path) -> None:
    """All or nothing, since a running hub may be watching the folder."""
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(pack_text(pack), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise Problem(msg("cannot write {path}: {cause}", path=str(path), cause=error.strerror)) from None


@cache
def schema() -> Json:
    """The JSON Schema of a pack, from the models that check one."""

    def lists(kinds: Mapping[str, type[Entry]]) -> Any:
        models = {name: create_model(f"{m.__name__}Entry", __base__=(m, _Replacing)) for name, m in kinds.items()}
        return {name: (list[model], Field(default=[], max_length=MOST_ENTRIES)) for name, model in models.items()}  # type: ignore[valid-type]

    groups: dict[str, dict[str, type[Entry]]] = {}
    for kind in sorted(KINDS):
        group, _, name = kind.rpartition(".")
        groups.setdefault(group, {})[name] = KINDS[kind].model
    fields = lists(groups.pop(""))
    for group, kinds in groups.items():
        fields[group] = (create_model(f"{group.title()}Lists", __base__=Input, **lists(kinds)) | None, None)
    model = create_model("Pack", __base__=Pack, __doc__=Pack.__doc__, **fields)
    whole: Json = model.model_json_schema()
    whole["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **whole, "additionalProperties": False}
