"""What every route does first: find the table, check the key, read the body."""

import asyncio
from contextvars import ContextVar
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from tablekeep.hub.engine.game.actors import Actor, Role
from tablekeep.hub.engine.game.refusals import Forbidden, Malformed, TooLarge, Unauthorized, explain
from tablekeep.hub.engine.messages import encoded
from tablekeep.hub.radio import Radio
from tablekeep.hub.store.keys import issue_key, tie_of
from tablekeep.hub.tables import Hub, Table

HUB = web.AppKey("hub", Hub)
RADIO = web.AppKey("radio", Radio)
RESTART = web.AppKey("restart", asyncio.Event)  # set, the hub closes its data folder and opens it again
LARGEST_BODY = 64 * 1024

Model = TypeVar("Model", bound=BaseModel)


def key_of(request: web.Request) -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Unauthorized("Send a key as `Authorization: Bearer KEY`.")
    return key.strip()


def table_of(request: web.Request) -> Table:
    return request.app[HUB].table(request.match_info["table"])


def seated(request: web.Request) -> tuple[Table, Actor]:
    table = table_of(request)
    return table, table.actor_for(key_of(request))


def gm_table(request: web.Request) -> Table:
    table, actor = seated(request)
    if actor.role != "gm":
        raise Forbidden("Only the GM may do that.")
    return table


def key_handed_on(request: web.Request, role: Role) -> str:
    """A key made at the request of another. It ends with the same sign-in or seat, so that none outlives its maker."""
    (table, actor), store, key = seated(request), request.app[HUB].store, key_of(request)
    player = actor.id if actor.role == "player" else actor.bearer
    if role == "gm" and player and not table.game.players[player].co_gm:
        raise Forbidden("Only the GM may do that.")
    term = table.game.players[player].term if player and role == "gm" else ""
    return issue_key(store, table.id, role, player, tie_of(store, key), parent=key if player else None, term=term)


def require_owner(request: web.Request) -> None:
    if not request.app[HUB].is_owner(key_of(request)):
        raise Unauthorized("That is not the owner's key. The hub prints the owner's link as it starts.")


def parsed(text: bytes | str) -> Any:
    try:
        return from_json(text.removeprefix(b"\xef\xbb\xbf") if isinstance(text, bytes) else text, allow_inf_nan=False)
    except ValueError as error:
        raise Malformed("That is not valid JSON: {cause}.", cause=error) from None


async def body_of(request: web.Request, model: type[Model]) -> Model:
    return model_in(await request.read(), model)


def model_in(sent: bytes, model: type[Model]) -> Model:
    body = parsed(sent)
    if not isinstance(body, dict):
        raise Malformed("The body must be a JSON object.")
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise Malformed(explain(error)) from None


async def upload_of(request: web.Request, most_mb: int) -> bytes:
    """A body larger than others may be. Check the key first."""
    too_large, body = TooLarge("That file is larger than {most} MB.", most=most_mb), bytearray()
    if (request.content_length or 0) > most_mb * 2**20:
        raise too_large
    async for piece in request.content.iter_any():
        body += piece
        if len(body) > most_mb * 2**20:
            raise too_large
    return bytes(body)


_WANTS_IDS = ContextVar("wants_ids", default=False)


@web.middleware
async def note_wish_for_ids(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A page that is not in English asks for each message's id and arguments, in place of its text."""
    _WANTS_IDS.set(request.headers.get("Tablekeep-Messages") == "ids")
    return await handler(request)


def json_reply(body: Any, status: int = 200) -> web.Response:
    return web.Response(body=encoded(body, _WANTS_IDS.get()), status=status, content_type="application/json")
