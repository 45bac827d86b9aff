"""The names of the things that a table's rulebook knows, for the GM who types treasure."""

from aiohttp import web

from tablekeep.hub.engine.loot.rules import gear_rules
from tablekeep.hub.web.access import gm_table, json_reply
from tablekeep.hub.web.openapi import documented

routes = web.RouteTableDef()


@routes.get("/api/tables/{table}/catalog/loot")
@documented(reply=list[str], who="GM")
async def list_loot(request: web.Request) -> web.Response:
    """The names that `loot.add` knows. There are none under a rulebook with no gear."""
    table = gm_table(request)
    gear = gear_rules(table.game)
    return json_reply(sorted(set(gear.names(table.game, table.content))) if gear else [])
