"""The simulator's page, and the firmware that it runs. Neither needs a hub behind it."""

import asyncio
import contextlib
from pathlib import Path

from aiohttp import web

from tablekeep.hub.web.screens import SOCKETS
from tablekeep.sim.files import FIRMWARE, SIM, DeviceFiles

FIRMWARE_FOLDER = web.AppKey("firmware_folder", Path)
_LOOK_EVERY_S = 0.25

routes = web.RouteTableDef()
routes.static("/sim/page", SIM / "page")


@routes.get("/sim")
async def simulator(request: web.Request) -> web.FileResponse:
    """The token simulator."""
    return web.FileResponse(SIM / "page/index.html")


@routes.get("/sim/files")
async def firmware_files(request: web.Request) -> web.WebSocketResponse:
    """Sends the simulator all of the firmware, then each file as it is saved."""
    socket = web.WebSocketResponse(max_msg_size=256, heartbeat=30, timeout=1, compress=False)
    await socket.prepare(request)
    files = DeviceFiles(request.app.get(FIRMWARE_FOLDER, FIRMWARE))
    request.app[SOCKETS].add(socket)  # closed when the hub stops
    # The page has nothing to say, so anything from it is its goodbye.
    leaving = asyncio.create_task(socket.receive())
    try:
        with contextlib.suppress(ConnectionError):
            while not leaving.done():
                if changes := await asyncio.to_thread(files.changes):
                    await socket.send_json(changes)
                await asyncio.wait([leaving], timeout=_LOOK_EVERY_S)
    finally:
        leaving.cancel()
        request.app[SOCKETS].discard(socket)
    return socket
