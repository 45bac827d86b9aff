"""The pages' own files. Text goes compressed, since a table's Wi-Fi is slower than its hub."""

import asyncio
import re
from functools import lru_cache
from pathlib import Path

from aiohttp import web

from tablekeep.hub.web.packed import Packed, pack, packed_reply, takes_gzip
from tablekeep.hub.web.shell import STATIC

routes = web.RouteTableDef()

_TEXT = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".json": "application/json"}
_TEXT |= {
    ".svg": "image/svg+xml",
    ".html": "text/html",
    ".vtt": "text/vtt",
    ".webmanifest": "application/manifest+json",
}
_COMMENT = re.compile(rb"^ *// [^\n]*|/\*\*\s.*?\*/", re.MULTILINE | re.DOTALL)
_QUICK_BYTES = 50_000  # compressing more would keep the tables waiting


def without_comments(script: bytes) -> bytes:
    """Comments and types are a quarter of a script's weight. Every line stays where it was, for stack traces."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


@lru_cache(maxsize=500)
def _compressed(path: Path, stamp: tuple[int, int]) -> Packed:
    content = path.read_bytes()
    if path.suffix == ".js" and "vendor" not in path.parts[-3:]:
        content = without_comments(content)
    return pack(content)


def _file(name: str) -> Path:
    try:
        if (path := (STATIC / name).resolve()).is_relative_to(STATIC.resolve()) and path.is_file():
            return path
    except (OSError, ValueError):
        pass
    raise web.HTTPNotFound


@routes.get("/static/{name:.+}")
async def static_file(request: web.Request) -> web.StreamResponse:
    path = _file(request.match_info["name"])
    if path.suffix not in _TEXT or not takes_gzip(request):
        # Python 3.11 does not know WebP's type.
        return web.FileResponse(path, headers={"Content-Type": "image/webp"} if path.suffix == ".webp" else None)
    stamp = (stat := path.stat()).st_mtime_ns, stat.st_size
    quick = stat.st_size < _QUICK_BYTES
    packed = _compressed(path, stamp) if quick else await asyncio.to_thread(_compressed, path, stamp)
    return packed_reply(request, packed, _TEXT[path.suffix])
