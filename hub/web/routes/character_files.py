"""Fifth-edition characters on their way in and out: files of any kind, and sheets that are typed in."""

import asyncio
from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from tablekeep.hub.background import in_background
from tablekeep.hub.characters.arriving import Prepared, prepared
from tablekeep.hub.characters.reader import MOST_MB, read_character
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict, Malformed
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.copier import copied_character
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.from_file import vouches_for_itself
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.waiting import waiting_for
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.writing_out import copy_of
from tablekeep.hub.engine.rulebooks.fifth.characters.files import (
    FORMAT,
    CharacterFile,
    entries_to_take,
    file_of,
    is_sealed,
    read_file,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.bringing import BringCharacter
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import label_of
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import SheetView
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Character, kept_shelf, stored
from tablekeep.hub.engine.rulebooks.fifth.characters.view import sheet_view, why_view
from tablekeep.hub.engine.rules.ledger import Reason
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.installed import built_in
from tablekeep.hub.tables import Table
from tablekeep.hub.web.access import HUB, LARGEST_BODY, json_reply, model_in, upload_of
from tablekeep.hub.web.openapi import documented
from tablekeep.hub.web.routes.characters import fifth_table, own_creature

routes = web.RouteTableDef()

HERE = "/api/tables/{table}/characters"
MOST_MB_TYPED = 4
_QUERY = {
    "replaces": "A creature that becomes it, or a character to update. Left out, the one that an earlier import of "
    "the same sheet made. Empty for none.",
    "player": "For the GM: who plays it.",
    "preview": "With any value, nothing changes, and the reply shows what would come in.",
}


class Shown(TypedDict):
    name: str
    ac: int | None
    max_hp: int
    sheet: SheetView
    why: dict[str, list[Reason]]


class Preview(TypedDict):
    creature: Shown
    notes: list[str]
    copy: Json | None  # a sheet copy, to correct and send back
    replaces: str | None  # the creature that it seems to be
    waits: bool  # for the GM's approval


def _shown(table: Table, arrival: Arrival) -> Shown:
    numbers = arrival.numbers(shelf_at(table.game, table.content))
    totals = numbers.value("ac"), numbers.why["max_hp"].value
    return {
        "name": arrival.name,
        "ac": totals[0],
        "max_hp": totals[1],
        "sheet": sheet_view(numbers, {}),
        "why": why_view(numbers),
    }


def _heroes(table: Table, actor: Actor) -> list[Creature]:
    return [c for c in table.game.creatures.values() if c.side == "hero" and (actor.role == "gm" or actor.holds(c))]


def _came_before(table: Table, actor: Actor, new: Character) -> str | None:
    """A copied hero that began in the same class, under the same name. A program's ids may change between exports."""

    def marks(character: Character) -> tuple[str, str]:
        origin, first = character.copied.origin if character.copied else None, character.levels[0].class_
        return (origin or "").partition("/")[2], OWN if first.startswith(OWN) else first

    built = (hero for hero in _heroes(table, actor) if "character" in hero.sheet)
    return next((hero.id for hero in built if marks(character_in(hero)[1]) == marks(new)), None)


def _bring(request: web.Request, table: Table, actor: Actor, ready: Prepared, vouched_for: bool = False) -> Json:
    arrival, query = ready.arrival, request.query
    replaces = query.get("replaces", "")[:200] or None
    if "replaces" not in query and ready.sheet:
        replaces = _came_before(table, actor, arrival.character)
    if "preview" not in query:
        player = query.get("player", "")[:200] or None
        return table.apply(
            actor, BringCharacter(arrival=arrival, vouched_for=vouched_for, replaces=replaces, player=player)
        )
    namesake = (hero.id for hero in _heroes(table, actor) if actor.name_of(hero).casefold() == arrival.name.casefold())
    preview: Preview = {
        "creature": _shown(table, arrival),
        "notes": list(arrival.notes),
        "copy": stored(ready.sheet) if ready.sheet else None,
        "replaces": replaces or next(namesake, None),
        "waits": actor.role != "gm" and not vouched_for,
    }
    return dict(preview)


@routes.get(f"{HERE}/{{creature}}/export")
@documented(reply=CharacterFile, who="GM, or the character's player")
async def export_character(request: web.Request) -> web.Response:
    """The character as a file: its build, inventory and adjustments, but nothing that it has spent or suffered."""
    table, actor = fifth_table(request)
    creature, rulebook = own_creature(table, actor, request.match_info["creature"]), table.game.table.rulebook
    sheet, character = character_in(creature)
    entries = entries_to_take(character, kept_shelf(table.game), lambda kind: built_in(kind, rulebook))
    made = file_of(actor.name_of(creature), character, sheet.adjustments, rulebook, entries, request.app[HUB].owner_key)
    return json_reply(made.model_dump(mode="json", by_alias=True))


@routes.post(f"{HERE}/import")
@documented(body=CharacterFile, reply=dict[str, Any], who="GM or player", query=_QUERY)
async def import_character(request: web.Request) -> web.Response:
    """Brings in Tablekeep's own file, D&D Beyond's JSON, a Foundry actor or a PDF form.

    Its own is judged again by this table's rules, and a player's leaves its adjustments behind.
    """
    fifth_table(request)
    body, hub = await upload_of(request, MOST_MB), request.app[HUB]
    try:
        is_slow = len(body) > LARGEST_BODY or FORMAT.encode() not in body
        async with asyncio.timeout(60):
            read = await in_background(read_character, body) if is_slow else read_character(body)
    except Problem as problem:
        raise Malformed(problem.args[0]) from None
    except TimeoutError:
        raise Malformed("That file took too long to read.") from None
    table, actor = fifth_table(request)
    gm, shelf = actor.role == "gm", shelf_at(table.game, table.content)
    sent = read_file(read) if isinstance(read, dict) else read
    sealed = isinstance(sent, CharacterFile) and is_sealed(sent.character.abilities.values(), sent.seal, hub.owner_key)
    ready = prepared(sent, table.game.table.rulebook, shelf, hub.library, sealed=sealed, gm=gm)
    if ready.file and ready.file.character.method == "rolled" and not (sealed or gm):
        raise Conflict("These scores were not rolled by this hub. Ask the GM to bring the character in.")
    reply = _bring(request, table, actor, ready, bool(ready.file and vouches_for_itself(ready.file, shelf)))
    if "result" in reply:
        behind = sent.adjustments.items() if isinstance(sent, CharacterFile) and not gm else ()
        reply = reply | {"result": reply["result"] | {"left_behind": [label_of(key, each) for key, each in behind]}}
    return json_reply(reply)


@routes.post(f"{HERE}/copy")
@documented(
    body=SheetCopy,
    reply=dict[str, Any],
    who="GM or player",
    query=_QUERY | {"keep_gear": "With any value, as for the intent."},
)
async def copy_character(request: web.Request) -> web.Response:
    """As the intent `character.copy`, with a preview, and for a sheet too long to be an intent."""
    fifth_table(request)
    copy = model_in(await upload_of(request, MOST_MB_TYPED), SheetCopy)
    table, actor = fifth_table(request)
    corrected = own_creature(table, actor, request.query.get("replaces", "")) if "keep_gear" in request.query else None
    gear = character_in(corrected)[1] if corrected else None
    return json_reply(
        _bring(request, table, actor, Prepared(copied_character(copy, shelf_at(table.game, table.content), gear), copy))
    )


@routes.get(f"{HERE}/{{creature}}/copy")
@documented(reply=SheetCopy, who="GM, or the character's player")
async def get_copy(request: web.Request) -> web.Response:
    """The character by names and final numbers, to correct and send back."""
    table, actor = fifth_table(request)
    creature = own_creature(table, actor, request.match_info["creature"])
    copy = copy_of(actor.name_of(creature), character_in(creature)[1], kept_shelf(table.game))
    return json_reply(stored(copy))


@routes.get("/api/tables/{table}/waiting-characters/{waiting}")
@documented(reply=dict[str, Any], who="GM, or the character's player")
async def get_waiting(request: web.Request) -> web.Response:
    """The whole sheet of a character that waits for approval."""
    table, actor = fifth_table(request)
    return json_reply(_shown(table, waiting_for(table.game, actor, request.match_info["waiting"]).arrival))
