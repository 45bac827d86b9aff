"""Text that is compressed once and sent many times."""

import gzip
import zlib
from typing import NamedTuple

from aiohttp import web


class Packed(NamedTuple):
    body: bytes
    tag: str


def pack(text: bytes) -> Packed:
    return Packed(gzip.compress(text, 6, mtime=0), f'W/"{zlib.crc32(text):x}-{len(text):x}"')


def takes_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def packed_reply(request: web.Request, packed: Packed, content_type: str) -> web.Response:
    headers = {"ETag": packed.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == packed.tag:
        return web.Response(status=304, headers=headers)
    if takes_gzip(request):
        headers["Content-Encoding"] = "gzip"
    body = packed.body if takes_gzip(request) else gzip.decompress(packed.body)
    return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)
