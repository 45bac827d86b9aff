"""Look-up: one search over all that a key may read, and the entries that it finds."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from aiohttp import web

from tablekeep.hub.engine.game.refusals import Malformed, NotFound
from tablekeep.hub.lookup.articles import Article, Result
from tablekeep.hub.lookup.asker import Asker
from tablekeep.hub.web.access import json_reply, seated
from tablekeep.hub.web.openapi import documented
from tablekeep.hub.web.routes.books import SHELF

if TYPE_CHECKING:
    from tablekeep.hub.lookup.sources import Finder

routes = web.RouteTableDef()

LONGEST_QUERY = 500
Answer = TypeVar("Answer")


@dataclass
class Results:
    results: list[Result]


class LookupThread:
    """Look-up's own thread. Its code is loaded, its indexes are built and its books are read there."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "lookup")

    @cached_property
    def finder(self) -> "Finder":
        from tablekeep.hub.lookup.sources import Finder

        return Finder()

    async def close(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)


LOOKUP = web.AppKey("lookup", LookupThread)


def prepare(app: web.Application) -> None:
    lookup = app[LOOKUP] = LookupThread()
    app.on_cleanup.append(lambda _: lookup.close())


async def _asked(request: web.Request, ask: "Callable[[Finder, Asker], Answer]") -> Answer:
    (table, actor), lookup, shelf = seated(request), request.app[LOOKUP], request.app[SHELF]
    game, packs = table.game, table.content
    packs.stack  # noqa: B018  the library is the event loop's, so it is asked here
    return await asyncio.get_running_loop().run_in_executor(
        lookup.thread, lambda: ask(lookup.finder, Asker(table.id, game, packs, actor, shelf.paths()))
    )


@routes.get("/api/tables/{table}/lookup")
@documented(reply=Results, who="any key of the table", query={"q": "Words, or their starts. A typo is forgiven."})
async def look_up(request: web.Request) -> web.Response:
    """The best 20 of the rules, entries, notes and books' sections that this key may read."""
    seated(request)
    if len(typed := request.query.get("q", "")) > LONGEST_QUERY:
        raise Malformed("q: must be at most {most} characters.", most=LONGEST_QUERY)
    return json_reply(Results(await _asked(request, lambda finder, asker: finder.search(asker, typed))))


@routes.get("/api/tables/{table}/lookup/entry")
@documented(reply=Article, who="any key of the table", query={"key": "A result's key, such as spell:fireball."})
async def get_article(request: web.Request) -> web.Response:
    """All of one result, as blocks of plain text. One that this key may not read is a 404."""
    key = request.query.get("key", "")
    if not (article := await _asked(request, lambda finder, asker: finder.article(asker, key))):
        raise NotFound("There is no such entry.")
    return json_reply(article)
