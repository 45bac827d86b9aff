"""A page's WebSocket: let in by its key, then written to without ever waiting for it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from tablekeep.hub.engine.actors import Actor
from tablekeep.hub.engine.refusals import Refusal, Unauthorized
from tablekeep.hub.tables import Table
from tablekeep.hub.web.access import LARGEST_BODY, parsed, table_of

# A screen this far behind is cut off. It gets a fresh view when it reconnects.
MOST_UNSENT = 4 * 2**20
_KEY_SECONDS = 10

SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])  # closed when the hub stops


class _NoKeyYet(Refusal):
    """Not a 401, which would make a page on a stalled link forget a good key."""

    status, code = 408, "timeout"


class SocketScreen:
    def __init__(self, actor: Actor, socket: web.WebSocketResponse, wire: asyncio.Transport) -> None:
        self.actor, self.socket, self._wire = actor, socket, wire
        self._closing: asyncio.Task[None] | None = None
        # Far above MOST_UNSENT, so that aiohttp's own pings never wait for the buffer to drain.
        wire.set_write_buffer_limits(high=2**30)

    def send(self, message: bytes) -> None:
        """Straight onto the wire: aiohttp's way is a coroutine, which would put a task between store and screen."""
        if self._wire.is_closing() or self.socket.closed or self._closing:
            return
        if self._wire.get_write_buffer_size() > MOST_UNSENT:
            self._wire.abort()
        else:
            self._wire.write(_text_header(len(message)) + message)

    def turn_away(self, refusal: Unauthorized) -> None:
        self._closing = asyncio.create_task(_close_with(self.socket, refusal))


async def serve_screen(
    request: web.Request, converse: Callable[[Table, SocketScreen], Awaitable[None]]
) -> web.WebSocketResponse:
    """Opens the socket and checks its key. A Refusal, from here or from `converse`, closes it."""
    # Past LARGEST_BODY a message gets an error; only far past it is the socket closed unread.
    # It is not compressed, since Apple's network stack cannot be relied on to read that.
    socket = web.WebSocketResponse(heartbeat=30, max_msg_size=16 * LARGEST_BODY, timeout=2, compress=False)
    await socket.prepare(request)
    request.app[SOCKETS].add(socket)
    try:
        table = table_of(request)
        actor = table.actor_for(key := await _first_key(socket))
        if request.transport:
            screen = SocketScreen(actor, socket, request.transport)
            table.keyed[screen] = key
            try:
                await converse(table, screen)
            finally:
                table.keyed.pop(screen, None)
    except Refusal as refusal:
        await _close_with(socket, refusal)
    finally:
        request.app[SOCKETS].discard(socket)
    return socket


async def _first_key(socket: web.WebSocketResponse) -> str:
    try:
        message = await socket.receive(timeout=_KEY_SECONDS)
    except TimeoutError:
        raise _NoKeyYet('The first message must be {"key": KEY}.') from None
    hello = parsed(message.data) if message.type is WSMsgType.TEXT else None
    if isinstance(hello, dict) and isinstance(key := hello.get("key"), str):
        return key
    raise Unauthorized('The first message must be {"key": KEY}.')


async def _close_with(socket: web.WebSocketResponse, refusal: Refusal) -> None:
    """Says why, then closes with 4000 plus the HTTP status."""
    with suppress(ConnectionError):
        await socket.send_frame(to_json({"error": refusal.as_json()}), WSMsgType.TEXT)
        await socket.close(code=4000 + refusal.status)


def _text_header(length: int) -> bytes:
    """Of a whole, unmasked text frame: RFC 6455, section 5.2."""
    if length < 126:
        return bytes((0x81, length))
    return b"\x81\x7e" + length.to_bytes(2) if length < 2**16 else b"\x81\x7f" + length.to_bytes(8)
