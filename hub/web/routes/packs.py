"""The hub's packs. Each table chooses among them, so any GM may look and only the owner may change them."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aiohttp import web
from pydantic import Field, ValidationError

from tablekeep.hub.background import in_background
from tablekeep.hub.engine.entries.choice import ORIGINS, chosen
from tablekeep.hub.engine.entries.content import KINDS, OWN_PACK, Kind
from tablekeep.hub.engine.entries.copies import copies_in_use
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict, Malformed, NotFound, explain
from tablekeep.hub.engine.messages import ReplyText, msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.at_table import TablePacks
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.installed import unused
from tablekeep.hub.packs.library import Summary, search
from tablekeep.hub.packs.pack import NAMED_FROM, read_entry, schema
from tablekeep.hub.packs.references import family_of
from tablekeep.hub.packs.stack import Stack
from tablekeep.hub.web.access import HUB, gm_table, json_reply, parsed, require_owner, upload_of
from tablekeep.hub.web.openapi import Reply, documented
from tablekeep.hub.web.routes.pages import STATIC, written_once

routes = web.RouteTableDef()

LARGEST_UPLOAD_MB = 8
MOST_PACKS = 50
MOST_NOTES = 100
MOST_LISTED = 500
PATIENCE_S = 120
UPLOADING = web.AppKey("pack_upload", asyncio.Lock)


class Credit(Reply):
    name: str
    credit: str


class PackRow(Credit):
    file: str
    built_in: bool
    counts: dict[str, int]
    """How many entries each of its lists has."""
    problem: ReplyText | None
    """Why the hub runs without it."""
    id: str | None
    """As `pack.choose` takes it, and as its entries' full names begin. Null for one with a problem."""
    used: bool = False
    """Whether this table uses it."""
    suits: bool = False
    """Whether it has anything for this table's rulebook."""
    edition: bool = False
    """Whether it is a whole game's content."""
    replaces: list[str] = Field(default=[])
    """The names of the entries that its own stand in for."""
    notes: list[ReplyText] = Field(default=[])
    """What its author may not have meant, and what this table cannot offer of it: the first hundred."""


class Named(Reply):
    id: str
    name: str


class EntryRow(Named):
    pack: str
    full_name: str


class HomebrewRow(Named):
    kind: str


class Shelf(Reply):
    packs: list[PackRow]
    edition: str | None
    """The pack whose entries bare ids mean at this table."""
    missing: list[str]
    """Packs that this table has turned on or taken copies from, and the hub lacks."""
    homebrew: list[HomebrewRow]
    changed: list[str]
    """This table's copies that differ from the packs. The intent `pack.refresh` renews them."""
    gone: list[str]
    """This table's copies that none of its packs has now. They play on."""


class Stored(Reply):
    id: str
    notes: list[ReplyText]
    """What an import corrected or could not read: the first hundred."""
    more_notes: int


def prepare(app: web.Application) -> None:
    app[UPLOADING] = asyncio.Lock()


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Malformed(str(problem)) from None
    except ValidationError as error:
        raise Malformed(explain(error)) from None


def _kind(request: web.Request) -> Kind[Any]:
    if kind := KINDS.get(request.match_info["kind"]):
        return kind
    raise NotFound("Packs have no such list. They have {list}.", list=", ".join(sorted(KINDS)))


def _stack(request: web.Request) -> Stack:
    """The table's packs. For a list of another rulebook, those of a new table of that one."""
    content, kind = gm_table(request).content, _kind(request)
    return content.stack if family_of(kind.name) in ("", content.family) else request.app[HUB].library.unchosen(kind)


def _row(pack: Summary, content: TablePacks) -> PackRow:
    stack, hub = content.stack, content.stack.hub
    if pack.id not in hub.packs:
        return PackRow(**pack._asdict())
    lacking = [
        msg(
            "{name} is not offered, since no pack of this table has “{other}”.",
            name=hub.entry(address).name,
            other=name,
        )
        for address, name in stack.lacking.items()
        if address.pack == pack.id
    ]
    return PackRow(
        **pack._asdict(),
        used=pack.id in stack.used,
        suits=hub.suits(pack.id, content.family),
        edition=bool(hub.packs[pack.id].contents.edition),
        replaces=list({hub.entry(address).name: None for address in hub.replacing(pack.id)}),
        notes=[*hub.notes.get(pack.id, ()), *lacking][:MOST_NOTES],
    )


def _own_pack(request: web.Request) -> str:
    require_owner(request)
    file = request.match_info["file"]
    if all(pack.file != file for pack in request.app[HUB].library.packs()):
        raise NotFound("The hub's folder has no pack of that name.")
    return file


@routes.get("/credits")
async def credits_page(_: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "packs/credits.html")


@routes.get("/api/credits")
@documented(reply=list[Credit])
async def list_credits(request: web.Request) -> web.Response:
    """The attributions that the hub's packs and rulebooks ask for."""
    packs = request.app[HUB].library.packs(with_built_in=True)
    books = request.app[HUB].rulebooks.books().values()
    given = [*((p.name, p.credit) for p in packs if not p.problem), *((book.title, book.credit) for book in books)]
    return json_reply([Credit(name=name, credit=credit) for name, credit in given if credit])


@routes.get("/api/pack.schema.json")
@documented()
async def get_pack_schema(request: web.Request) -> web.Response:
    """The JSON Schema of a pack."""
    return await written_once(request, schema)


@routes.get("/api/tables/{table}/packs")
@documented(reply=Shelf, who="GM")
async def list_packs(request: web.Request) -> web.Response:
    """The hub's packs in the order that they are read, which this table uses, and how its copies stand to them."""
    table, library = gm_table(request), request.app[HUB].library
    game, content = table.game, table.content
    packs = [_row(pack, content) for pack in library.packs(with_built_in=True)]
    wanted = dict.fromkeys((origin.pack for origin in ORIGINS.of(game).values()), True) | chosen(game)
    copies = [(copy, entry) for kind in KINDS.values() for _, copy, entry in copies_in_use(game, content, kind)]
    try:
        homebrew = library.homebrew().shelves
    except Problem:  # its row says why
        homebrew = {}
    return json_reply(
        Shelf(
            packs=packs,
            edition=content.stack.edition,
            missing=[pack for pack, used in wanted.items() if used and pack not in content.stack.hub.packs],
            homebrew=[HomebrewRow(kind=k, id=e.id, name=e.name) for k in homebrew for e in homebrew[k].values()],
            changed=list({copy.name: None for copy, entry in copies if entry and entry != copy}),
            gone=list({copy.name: None for copy, entry in copies if not entry}),
        )
    )


@routes.get("/api/tables/{table}/packs/{kind}")
@documented(reply=list[EntryRow], who="GM", query={"q": "Words from the name."})
async def find_entries(request: web.Request) -> web.Response:
    """The first 500 entries of this table's packs that match in one list, such as `fifth.spells`."""
    stack, kind = _stack(request), _kind(request)
    own = kind.own.of(gm_table(request).game)
    found = search({**stack.entries(kind), **own}.values(), request.query.get("q", ""))[:MOST_LISTED]
    ours = [EntryRow(id=e.id, name=e.name, pack=OWN_PACK, full_name=e.id) for e in found if e.id in own]
    rows = ((e, address) for e in found if e.id not in own and (address := stack.offered_at(kind.name, e.id)))
    return json_reply(ours + [EntryRow(id=e.id, name=e.name, pack=at.pack, full_name=at.full_name) for e, at in rows])


@routes.get("/api/tables/{table}/packs/{kind}/{entry}")
@documented(reply=Json, who="GM")
async def get_entry(request: web.Request) -> web.Response:
    """One entry, as a pack would write it: this table's by its id, or any of the hub's by its full name."""
    stack, kind, name = _stack(request), _kind(request), request.match_info["entry"]
    address = stack.offered_at(kind.name, name) or stack.hub.named(kind.name, name)
    if (entry := kind.own.of(gm_table(request).game).get(name) or (address and stack.entry(address))) is None:
        raise NotFound("No pack has that entry.")
    fields = entry.model_dump(mode="json", exclude_defaults=True) | {"id": name, "name": entry.own_name}
    if isinstance(entry, Monster):  # one that follows from the rest is left out, and so follows an edit too
        derived = {field: value for field, value in fields.items() if field != "initiative"}
        fields = derived if entry.model_validate(derived, strict=False).initiative == entry.initiative else fields
    return json_reply(fields)


@routes.put("/api/packs/{file}")
@documented(reply=Stored, who="owner")
async def upload_pack(request: web.Request) -> web.Response:
    """Stores the body, a pack or a JSON file that `tablekeep pack import` reads, in place of any pack of that name."""
    from tablekeep.hub.packs.uploads import shelve  # with the importers, which most hubs never need

    require_owner(request)
    file, library = request.match_info["file"], request.app[HUB].library
    if not re.fullmatch(r"\w[\w ().,'+-]{0,59}\.json", file, re.I):
        raise Malformed("A pack's file name is up to 60 letters, digits, spaces and dashes, and then .json.")
    raw = await upload_of(request, LARGEST_UPLOAD_MB)
    async with request.app[UPLOADING]:
        if sum(pack.file != file for pack in library.packs()) >= MOST_PACKS:
            raise Conflict("The hub has {most} packs already. Remove one first.", most=MOST_PACKS)
        try:
            async with asyncio.timeout(PATIENCE_S):
                with refusing():
                    pack, notes = await in_background(shelve, raw, file, library.folder)
        except TimeoutError:
            raise Malformed(
                "{file}: not read in {patience} seconds. Try `tablekeep pack import`.", file=file, patience=PATIENCE_S
            ) from None
    return json_reply(Stored(id=pack, notes=notes[:MOST_NOTES], more_notes=len(notes[MOST_NOTES:])))


@routes.get("/api/packs/{file}")
@documented(who="owner")
async def download_pack(request: web.Request) -> web.FileResponse:
    """A pack of the hub's folder, as it is stored."""
    return web.FileResponse(request.app[HUB].library.folder / _own_pack(request))


@routes.delete("/api/packs/{file}")
@documented(reply=Json, who="owner")
async def remove_pack(request: web.Request) -> web.Response:
    """Deletes a pack. Tables keep their copies of what they used."""
    with refusing():
        request.app[HUB].library.remove(_own_pack(request))
    return json_reply({})


@routes.post("/api/homebrew/{kind}")
@documented(body=Json, reply=Named, who="owner")
async def save_homebrew(request: web.Request) -> web.Response:
    """Saves an entry in homebrew.json. With an entry's id or full name it replaces that; with no id, it gets one."""
    require_owner(request)
    kind, library, fields = _kind(request), request.app[HUB].library, parsed(await request.read())
    if not isinstance(fields, dict):
        raise Malformed("The body must be a JSON object.")
    if "id" not in fields:
        # Unused in any list of its family, so that it answers to its bare id at every table.
        family = [other.name for other in KINDS.values() if issubclass(other.model, kind.model)]
        taken = {each for pack in library.hub.packs.values() for name in family for each in pack.ids.get(name, ())}
        fields["id"] = unused(slug(str(fields.get("name"))) or "entry", taken)
    with refusing():
        entry, said = read_entry(kind, fields, NAMED_FROM - 1)  # a program may send an entry of any version
        library.save(kind, entry, replaces=said.get("replaces"))
    return json_reply(Named(id=entry.id, name=entry.name))


@routes.delete("/api/homebrew/{kind}/{entry}")
@documented(reply=Json, who="owner")
async def forget_homebrew(request: web.Request) -> web.Response:
    """Takes an entry out of homebrew.json. One that it stood in for comes back."""
    require_owner(request)
    kind, library = _kind(request), request.app[HUB].library
    with refusing():
        if request.match_info["entry"] not in library.homebrew().shelves.get(kind.name, {}):
            raise NotFound("The homebrew pack has no such entry.")
        library.forget(kind, request.match_info["entry"])
    return json_reply({})
