"""Playing over plain HTTP: intents, views and the monster search."""

import operator
from functools import reduce
from typing import Any

from aiohttp import web

from tablekeep.hub.engine.deciding.intent import every_intent
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.entries.copies import bestiaries
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.messages import ReplyText
from tablekeep.hub.engine.views.annotations import any_view
from tablekeep.hub.packs.library import search
from tablekeep.hub.web.access import HUB, gm_table, json_reply, parsed, seated
from tablekeep.hub.web.openapi import Reply, documented

routes = web.RouteTableDef()

MOST_FOUND = 30


class Applied(Reply):
    seq: int
    entry: int | None = None
    result: dict[str, Any] | None = None


class Found(Reply):
    monsters: list[Monster]
    packs: dict[str, str]
    """The pack of each of those that is not from the table's edition."""
    known: int
    other_edition: str | None
    """The pack whose monsters `visitors` adds, if there is one."""
    problems: list[ReplyText]


@routes.post("/api/tables/{table}/intents")
@documented(body=reduce(operator.or_, every_intent()), reply=Applied, who="any key of the table")
async def send_intent(request: web.Request) -> web.Response:
    """Sends an intent. The reply comes once the change is on the disk."""
    sent = await request.read()  # first, so that a key cannot end between its check and its intent
    table, actor = seated(request)
    return json_reply(table.submit(actor, parsed(sent)))


@routes.get("/api/tables/{table}/view")
@documented(reply=any_view(), who="any key of the table")
async def get_view(request: web.Request) -> web.Response:
    """All that this key may know of the table."""
    table, actor = seated(request)
    return json_reply(table.view(actor))


@routes.get("/api/tables/{table}/catalog/monsters")
@documented(
    reply=Found,
    who="GM",
    query={"q": "Words from the name.", "visitors": "With `true`, the other edition's monsters too."},
)
async def find_monsters(request: web.Request) -> web.Response:
    """The first 30 monsters that match, how many the table's packs hold, and any packs that could not be read."""
    table = gm_table(request)
    content, problems = table.content, request.app[HUB].library.problems
    monsters = rules_of(table.game).monsters(content)
    typed = request.query.get("q", "")
    visitors = content.visitors(typed, MOST_FOUND) if request.query.get("visitors") == "true" else []
    found = search([*monsters.values(), *visitors], typed)[:MOST_FOUND]
    packs = {each.id: pack for each in found if (pack := content.added_by(bestiaries(table.game), each.id))}
    return json_reply(
        Found(monsters=found, packs=packs, known=len(monsters), other_edition=content.neighbour, problems=problems)
    )
