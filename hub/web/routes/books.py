"""The hub's books. The owner adds and removes them, and `book.choose` says who reads each at a table."""

import asyncio
from dataclasses import dataclass

from aiohttp import web

from tablekeep.hub import data_folder
from tablekeep.hub.books.shelf import Adding, BookShelf, Listed
from tablekeep.hub.engine.game.fields import printable
from tablekeep.hub.engine.game.refusals import Malformed
from tablekeep.hub.web.access import HUB, gm_table, json_reply, require_owner
from tablekeep.hub.web.openapi import documented

routes = web.RouteTableDef()

SHELF = web.AppKey("books", BookShelf)
LONGEST_NAME = 200


@dataclass
class Books:
    books: list[Listed]
    adding: Adding | None


def prepare(app: web.Application) -> None:
    shelf = app[SHELF] = BookShelf(app[HUB].data / data_folder.BOOKS)
    app.on_shutdown.append(lambda _: shelf.stop())


async def _books(request: web.Request) -> web.Response:
    shelf = request.app[SHELF]
    return json_reply(Books(await asyncio.to_thread(shelf.listed), shelf.adding))


@routes.get("/api/tables/{table}/books")
@documented(reply=Books, who="GM")
async def list_books_at_table(request: web.Request) -> web.Response:
    """The hub's books, and the one that is being read. The view's `books` says who may read each at this table."""
    gm_table(request)
    return await _books(request)


@routes.get("/api/books")
@documented(reply=Books, who="owner")
async def list_books(request: web.Request) -> web.Response:
    """The hub's books, and the one that is being read."""
    require_owner(request)
    return await _books(request)


@routes.post("/api/books")
@documented(reply=Listed, status=201, who="owner", query={"name": "The file's name."})
async def add_book(request: web.Request) -> web.Response:
    """Adds the PDF or Markdown file that is the body. The reply comes when it has been read."""
    require_owner(request)
    name = " ".join(printable(request.query.get("name", "")).split()) or "Book"
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise Malformed("name: must be at most {most} printable characters.", most=LONGEST_NAME)
    return json_reply(await request.app[SHELF].add(name, request.content_length or 0, request.content.iter_any()), 201)


@routes.delete("/api/books/{book}")
@documented(reply=Books, who="owner")
async def remove_book(request: web.Request) -> web.Response:
    """Removes a book from the hub, and so from every table."""
    require_owner(request)
    request.app[SHELF].remove(request.match_info["book"])
    return await _books(request)
