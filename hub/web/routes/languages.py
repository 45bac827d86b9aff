"""The interface's languages. Anyone may ask, since the front door has words too."""

from aiohttp import web

from tablekeep.hub import data_folder
from tablekeep.hub.languages import SHIPPED, Language, Languages
from tablekeep.hub.web.access import HUB, json_reply
from tablekeep.hub.web.openapi import Reply, documented
from tablekeep.hub.web.packed import Packed, pack, packed_reply

routes = web.RouteTableDef()

LANGUAGES = web.AppKey("languages", Languages)
_PACKED = web.AppKey("languages.packed", dict[str, Packed])


class OfferedLanguage(Reply):
    code: str
    name: str


class LanguageFault(Reply):
    file: str
    cause: str


class OfferedLanguages(Reply):
    languages: list[OfferedLanguage]
    faults: list[LanguageFault]
    """Files, or messages in them, that were left out."""


class ChosenLanguage(Language):
    code: str


def prepare(app: web.Application) -> None:
    app[LANGUAGES], app[_PACKED] = Languages(SHIPPED, app[HUB].data / data_folder.LANGUAGES), {}


def _languages(app: web.Application) -> Languages:
    if app[LANGUAGES].refresh():
        app[_PACKED].clear()
    return app[LANGUAGES]


@routes.get("/api/languages")
@documented(reply=OfferedLanguages)
async def list_languages(request: web.Request) -> web.Response:
    """The languages that the pages can be shown in."""
    found = _languages(request.app)
    return json_reply(
        OfferedLanguages(
            languages=[OfferedLanguage(code=code, name=language.name) for code, language in found.by_code.items()],
            faults=[LanguageFault(file=file, cause=cause) for file, cause in found.faults],
        )
    )


@routes.get("/api/languages/{wanted}")
@documented(reply=ChosenLanguage)
async def get_language(request: web.Request) -> web.Response:
    """The messages of the first language that the hub has among `wanted`, such as `fi,sv-SE`. English has none."""
    found, packed = _languages(request.app), request.app[_PACKED]
    code = found.best(request.match_info["wanted"].split(","))
    if code not in packed:
        chosen = ChosenLanguage(code=code, **dict(found.by_code[code]))
        packed[code] = pack(chosen.model_dump_json().encode())
    return packed_reply(request, packed[code], "application/json")
