"""The creatures that a spell, a feature or a hero may pick from. A player is sent these and no more of the bestiary."""

from aiohttp import web

from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, Malformed, NotFound
from tablekeep.hub.engine.rulebooks.fifth.forms.offering import Offered, offered
from tablekeep.hub.web.access import json_reply, seated
from tablekeep.hub.web.openapi import Reply, documented

routes = web.RouteTableDef()


class Forms(Reply):
    forms: list[Offered]


@routes.get("/api/tables/{table}/creatures/{creature}/forms")
@documented(
    reply=Forms,
    who="GM, or a player for a creature they hold",
    query={
        "spell": "One of its spells that takes a shape or summons.",
        "feature": "Or such a feature. With neither, the companions that it may call: for the GM, every monster.",
        "option": "Of the spell or feature. Left out, the first.",
        "level": "The slot, 1 to 9. Left out, the spell's own level.",
        "targets": "Whom it is for, with commas between. A player's list for a foe is as it would be for the caster.",
    },
)
async def list_forms(request: web.Request) -> web.Response:
    """What a creature may become, summon or call: its latest picks, then the strongest, or for a foe the weakest."""
    (table, actor), query = seated(request), request.query
    game, targets = table.game, [key for key in query.get("targets", "").split(",") if key]
    if game.table.family != "fifth":
        raise Conflict("Only fifth edition has shapes and summons.")
    for key in (request.match_info["creature"], *targets):
        if key not in game.creatures or not actor.knows(game.creatures[key]):
            raise NotFound("There is no such creature at this table.")
    creature, level = game.creatures[request.match_info["creature"]], query.get("level") or "0"
    if actor.role != "gm" and not (actor.role == "player" and actor.holds(creature)):
        raise Forbidden("{name} is not yours to play.", name=creature.public_name)
    if level not in set("0123456789"):
        raise Malformed("level: must be a whole number from 1 to 9.")
    asked = {name: query.get(name) or None for name in ("spell", "feature", "option")}
    return json_reply(Forms(forms=offered(game, table.content, actor, creature, targets, int(level), **asked)))
