"""The paste box: read text or files for a preview, and save the entries at the table or on the hub."""

import asyncio
from collections import ChainMap
from typing import Annotated, Any, Literal

from aiohttp import web
from pydantic import Base64Bytes, Field, ValidationError

from tablekeep.hub.background import in_background
from tablekeep.hub.engine.entries.content import KINDS, OWN_PACK, Kind
from tablekeep.hub.engine.entries.copies import bestiaries
from tablekeep.hub.engine.entries.own import MOST_OWN, ChangeOwnEntries, own_key
from tablekeep.hub.engine.game.fields import Id, Input, Json
from tablekeep.hub.engine.game.refusals import Conflict, Malformed, NotFound, Unauthorized, explain
from tablekeep.hub.engine.messages import ReplyText
from tablekeep.hub.packs.importers.pasted import PASTED, add_to_pasted, change_pasted, check_names
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.installed import Address
from tablekeep.hub.packs.pack import MOST_ENTRIES, VERSION, Shelves, read_entry
from tablekeep.hub.packs.references import ITEMS, family_of
from tablekeep.hub.tables import Table
from tablekeep.hub.web.access import HUB, gm_table, json_reply, require_owner, seated, upload_of
from tablekeep.hub.web.openapi import Reply, documented
from tablekeep.hub.web.routes.packs import LARGEST_UPLOAD_MB, MOST_NOTES, PATIENCE_S, UPLOADING, refusing

routes = web.RouteTableDef()

BYTES_AT_ONCE, LINES_AT_ONCE = 8000, 300
SAVED_AT_ONCE = 20  # entries
LONGEST_ID = 58  # with `table:` before it, it is still an id
Where = Literal["table", "hub"]


class File(Input):
    name: Annotated[str, Field(max_length=200)]
    data: Base64Bytes


class Pasting(Input):
    text: str = ""
    files: Annotated[list[File], Field(max_length=200)] = []
    """Read together, as Open5e's version 2 needs."""


class Preview(Reply):
    kind: str
    entry: Json
    """As a pack would write it."""
    notes: list[ReplyText]
    """What was corrected, guessed or kept only as text."""
    saved: Where | None
    """Where an earlier entry with its id was saved. Saving it there takes that one's place."""
    namesake: bool
    """A pack has an entry with its id, which stays as it is."""


class Pasted(Reply):
    entries: list[Preview]
    notes: list[ReplyText]
    """On what became no entry: the first hundred."""
    more_notes: int


class Given(Input):
    kind: str
    entry: Json
    replaces: Id | None = None
    """The key of an entry that this table has, from a pack or of its own. This takes its place, at this table alone."""


class Saving(Input):
    entries: Annotated[list[Given], Field(min_length=1, max_length=MOST_ENTRIES)]
    owner_key: str | None = None
    """With the owner's key they go to the hub's pack `pasted.json`, for every table. Without, they are this table's."""


class Kept(Reply):
    kind: str
    id: str
    name: str
    where: Where
    key: str | None
    """What intents at this table call it. Null while the table has the hub's pasted pack turned off."""


def _is_little(raw: bytes) -> bool:
    """More would keep the tables waiting, and goes to a worker."""
    return len(raw) <= BYTES_AT_ONCE and raw.count(b"\n") + raw.count(b"\r") <= LINES_AT_ONCE and b"%PDF" not in raw


def _on_the_hub(table: Table) -> dict[tuple[str, str], Address]:
    hub = table.content.stack.hub
    packs = (key for key, pack in hub.packs.items() if pack.file == PASTED)
    return {(address.kind, address.id): address for pack in packs for address in hub.addresses(pack)}


def _key(table: Table, kind: Kind[Any], entry_id: str) -> str:
    """Of the table's own entry with that id, whether or not there is one."""
    spaces = ([KINDS[name] for name in ITEMS], bestiaries(table.game), [kind])
    kinds = next(space for space in spaces if kind in space)
    taken: list[Any] = [table.content.stack.entries(each) for each in kinds]
    return own_key(entry_id, kind.own.of(table.game), ChainMap(*taken))


def _kept(table: Table) -> list[Kept]:
    stack = table.content.stack
    own = [
        Kept(kind=name, id=key.removeprefix(f"{OWN_PACK}:"), name=entry.name, where="table", key=key)
        for name, kind in KINDS.items()
        for key, entry in kind.own.of(table.game).items()
    ]
    pasted, bestiary = _on_the_hub(table), bestiaries(table.game)[0].name
    return own + [
        Kept(kind=at.kind, id=at.id, name=stack.hub.entry(at).name, where="hub", key=stack.key_of(at))
        for at in pasted.values()
        if family_of(at.kind) == table.content.family
        or not (family_of(at.kind) or (at.kind != bestiary and (bestiary, at.id) in pasted))
    ]


@routes.post("/api/tables/{table}/paste")
@documented(body=Pasting, reply=Pasted, who="GM")
async def read_paste(request: web.Request) -> web.Response:
    """Reads stat blocks, spells and items from text, or from any files that `pack import` reads. It saves nothing."""
    from tablekeep.hub.packs.importers.pasting import (
        Setting,
        read_pasted,
    )  # with the importers, which most hubs never need

    gm_table(request)
    try:
        body = Pasting.model_validate_json(await upload_of(request, LARGEST_UPLOAD_MB))
    except ValidationError as error:
        raise Malformed(explain(error)) from None
    files = [(file.name, file.data) for file in body.files] + [("", body.text.encode())] * bool(body.text.strip())
    if not files:
        raise Malformed("Paste some text, or pick a file.")
    content = gm_table(request).content
    setting = Setting.of(content.family, content)
    try:
        with refusing():
            if _is_little(b"\n".join(raw for _, raw in files)):
                found, notes = read_pasted(files, setting)
            else:
                async with asyncio.timeout(PATIENCE_S):
                    found, notes = await in_background(read_pasted, files, setting)
    except TimeoutError:
        raise Malformed("That was not read in {patience} seconds. Paste less at a time.", patience=PATIENCE_S) from None
    table = gm_table(request)
    saved, content = {(each.kind, each.id): each.where for each in reversed(_kept(table))}, table.content
    entries = []
    for kind, entry, remarks in found:
        other = content.stack.offered_at(kind, entry["id"])
        namesake = bool(other and content.stack.hub.packs[other.pack].file != PASTED)
        entries.append(
            Preview(kind=kind, entry=entry, notes=remarks, saved=saved.get((kind, entry["id"])), namesake=namesake)
        )
    return json_reply(Pasted(entries=entries, notes=notes[:MOST_NOTES], more_notes=len(notes[MOST_NOTES:])))


@routes.get("/api/tables/{table}/pasted")
@documented(reply=list[Kept], who="GM")
async def list_pasted(request: web.Request) -> web.Response:
    """The table's own entries, and then those of the hub's pasted pack that suit its rulebook."""
    return json_reply(_kept(gm_table(request)))


@routes.post("/api/tables/{table}/pasted")
@documented(body=Saving, reply=list[Kept], who="GM")
async def save_pasted(request: web.Request) -> web.Response:
    """Saves entries, each in place of one that was saved there with its id. One with no id gets it from its name."""
    gm_table(request)
    try:
        body = Saving.model_validate_json(await upload_of(request, LARGEST_UPLOAD_MB))
    except ValidationError as error:
        raise Malformed(explain(error)) from None
    to_the_hub, library = body.owner_key is not None, request.app[HUB].library
    if to_the_hub and not request.app[HUB].is_owner(body.owner_key or ""):
        raise Unauthorized("That is not the owner's key. The hub prints the owner's link as it starts.")
    if not to_the_hub and len(body.entries) > MOST_OWN:
        raise Conflict("A table holds at most {most} entries of its own. The hub’s owner can keep more.", most=MOST_OWN)
    replaced = {at: given.replaces for at, given in enumerate(body.entries) if given.replaces and not to_the_hub}
    with refusing():
        shelves, order = await _checked(body.entries, gm_table(request).content.family)
        if to_the_hub:
            async with request.app[UPLOADING]:
                if len(order) <= SAVED_AT_ONCE:
                    change_pasted(library, shelves)
                else:
                    await in_background(add_to_pasted, library.folder, shelves)
        else:
            check_names(shelves, gm_table(request).content)
    table = gm_table(request)
    changes: Shelves = {kind: {} for kind in shelves}
    for at, (kind, entry_id) in enumerate(order):  # one that moves to the hub leaves the table
        key = replaced.get(at) or _key(table, KINDS[kind], entry_id)
        changes[kind][key] = None if to_the_hub else shelves[kind][entry_id].model_copy(update={"id": key})
        order[at] = kind, key.removeprefix(f"{OWN_PACK}:")
    table.apply(seated(request)[1], ChangeOwnEntries(changes=changes))
    kept = {(each.kind, each.id): each for each in reversed(_kept(table))}
    return json_reply([kept[each] for each in order if each in kept])


async def _checked(entries: list[Given], family: str) -> tuple[Shelves, list[tuple[str, str]]]:
    shelves: Shelves = {}
    order = []
    for given in entries:
        if given.kind not in KINDS or family_of(given.kind) not in ("", family):
            raise Malformed("This table’s rulebook has no list “{kind}”.", kind=given.kind[:64])
        entry_id = str(given.entry.get("id") or slug(str(given.entry.get("name")))).rpartition(":")[2][:LONGEST_ID]
        entry, _ = read_entry(KINDS[given.kind], given.entry | {"id": entry_id}, VERSION, given.kind)
        shelves.setdefault(given.kind, {})[entry.id] = entry
        order.append((given.kind, entry.id))
        await asyncio.sleep(0)  # a bestiary must not keep the tables waiting
    return shelves, order


@routes.delete("/api/tables/{table}/pasted/{kind}/{entry}")
@documented(reply=Json, who="GM")
async def forget_own(request: web.Request) -> web.Response:
    """Forgets one of the table's own entries, by its key. Creatures and characters keep what they have of it."""
    table, kind, key = gm_table(request), request.match_info["kind"], request.match_info["entry"]
    if kind not in KINDS or key not in KINDS[kind].own.of(table.game):
        raise NotFound("This table has no such entry of its own.")
    table.apply(seated(request)[1], ChangeOwnEntries(changes={kind: {key: None}}))
    return json_reply({})


@routes.delete("/api/pasted/{kind}/{entry}")
@documented(reply=Json, who="owner")
async def forget_pasted(request: web.Request) -> web.Response:
    """Takes an entry out of the hub's pasted pack. Tables keep their copies."""
    require_owner(request)
    library, kind, entry_id = request.app[HUB].library, request.match_info["kind"], request.match_info["entry"]
    if not any(pack.file == PASTED and entry_id in pack.ids.get(kind, ()) for pack in library.hub.packs.values()):
        raise NotFound("The pasted pack has no such entry.")
    async with request.app[UPLOADING]:
        with refusing():
            change_pasted(library, {}, [(kind, entry_id)])
    return json_reply({})
