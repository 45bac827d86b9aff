"""Fifth-edition characters: the builder, with or without a table, and characters as files."""

import secrets
from typing import Annotated, Any

from aiohttp import web
from pydantic import Field

from tablekeep.hub.engine.deciding.intent import PHONES
from tablekeep.hub.engine.dice.chance import Chance
from tablekeep.hub.engine.dice.throwing import throw
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Input, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, Malformed, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import Step
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import ITEM_KINDS
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_to_choose_from
from tablekeep.hub.engine.rulebooks.fifth.characters.files import (
    CharacterFile,
    Seal,
    file_of,
    is_sealed,
    read_file,
    seal_of,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.bringing import BringCharacter
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.making import ROLLED_SCORES, roller
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import SCORE_ROLL
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Draft, Sheet, rebased
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.files import json_in, plain_keys
from tablekeep.hub.tables import Table
from tablekeep.hub.web.access import HUB, body_of, json_reply, seated
from tablekeep.hub.web.openapi import documented
from tablekeep.hub.web.routes.pages import STATIC

routes = web.RouteTableDef()


class SealedScores(Input):
    scores: Annotated[list[int], Field(min_length=6, max_length=6)]
    seal: Seal


class Asked(Input):
    draft: Draft | None = None
    """Left out, an empty one, or the build of the character that is being changed."""
    step: Step = "species"
    """The step whose questions are wanted."""
    fill: bool = False
    """Answers that step's open questions."""


class AskedAlone(Asked):
    name: Name | None = None
    """With a name and a finished draft, the reply's `file` is the character file."""
    rolled: SealedScores | None = None


class AskedAtTable(Asked):
    creature: Reference | None = None
    """A character to level up."""
    rebuild: bool = False
    """For the GM: its earlier choices are open too."""
    base: Draft | None = None
    """The last reply's `base`. What has been changed on the character since then is carried into the draft."""


@routes.get("/build")
async def builder_page(_: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "rulebooks/fifth/builder/index.html")


@routes.post("/api/fifth/scores")
@documented(reply=SealedScores)
async def roll_scores(request: web.Request) -> web.Response:
    """Rolls six ability scores away from any table, and seals them so that this hub knows them again."""
    scores = [throw(SCORE_ROLL, Chance(secrets.randbelow)).total for _ in range(6)]
    return json_reply(SealedScores(scores=scores, seal=seal_of(scores, request.app[HUB].owner_key)))


@routes.post("/api/fifth/builder")
@documented(body=AskedAlone, reply=dict[str, Any])
async def build_alone(request: web.Request) -> web.Response:
    """Judges a draft by the hub's packs: what stands, what each step still needs, its options, and a preview."""
    hub, asked = request.app[HUB], await body_of(request, AskedAlone)
    rolled = asked.rolled
    wizard = Wizard(
        hub.library.entries, rolled.scores if rolled and is_sealed(rolled.scores, rolled.seal, hub.owner_key) else None
    )
    examined = wizard.settle(asked.draft or Draft(), asked.step, asked.fill)
    reply = wizard.view(examined, asked.step) | {"file": None}
    if asked.name and not any(wizard.todo(examined).values()) and (character := wizard.character(examined)):
        character = character.model_copy(update={"hub_rolled": character.method == "rolled"})
        reply["file"] = file_of(asked.name, character, {}, hub.owner_key).model_dump(mode="json", by_alias=True)
    return json_reply(reply)


def _fifth_table(request: web.Request) -> tuple[Table, Actor]:
    table, actor = seated(request)
    if actor.role not in PHONES:
        raise Forbidden("Only the GM and the players may do that.")
    if table.game.table.family != "fifth":
        raise Conflict("This table does not play fifth edition.")
    return table, actor


def _in_keys(table: Table, draft: Draft) -> Draft:
    return Draft.model_validate(table.content.in_keys(draft.model_dump(by_alias=True)))


def _own(table: Table, actor: Actor, creature_id: str) -> Creature:
    creature = table.game.creatures.get(creature_id)
    if creature is None or not actor.knows(creature):
        raise NotFound("There is no such creature at this table.")
    if actor.role != "gm" and not (actor.holds(creature) and creature.side != "foe"):
        raise Forbidden("{name}’s sheet is not yours.", name=creature.public_name)
    return creature


@routes.post("/api/tables/{table}/characters/builder")
@documented(body=AskedAtTable, reply=dict[str, Any], who="GM or player")
async def build_at_table(request: web.Request) -> web.Response:
    """As the builder without a table, but by this table's copies of the rules and with the scores rolled at it."""
    asked = await body_of(request, AskedAtTable)
    table, actor = _fifth_table(request)
    sheet = Sheet() if asked.creature is None else character_in(_own(table, actor, asked.creature))[0]
    rolled = ROLLED_SCORES.of(table.game).get(roller(actor.role, actor.id))
    free = sheet.character is None or (asked.rebuild and actor.role == "gm")
    wizard = Wizard(
        shelf_to_choose_from(table.game, table.content, sheet.character), rolled.scores if rolled else None, sheet, free
    )
    draft, now = asked.draft and _in_keys(table, asked.draft), sheet.character and sheet.character.draft
    if draft and now and asked.base:
        draft = rebased(asked.base, draft, now)
    judged = wizard.view(wizard.settle(draft or now or Draft(), asked.step, asked.fill), asked.step)
    return json_reply(judged | {"base": now and now.model_dump(by_alias=True)})


@routes.get("/api/tables/{table}/characters/{creature}/export")
@documented(reply=CharacterFile, who="GM, or the character's player")
async def export_character(request: web.Request) -> web.Response:
    """The character as a file: its build, inventory and adjustments, but nothing that it has spent or suffered."""
    table, actor = _fifth_table(request)
    creature = _own(table, actor, request.match_info["creature"])
    sheet, character = character_in(creature)
    made = file_of(actor.name_of(creature), character, sheet.adjustments, request.app[HUB].owner_key)
    return json_reply(made.model_dump(mode="json", by_alias=True))


@routes.post("/api/tables/{table}/characters/import")
@documented(
    body=CharacterFile, reply=dict[str, Any], who="GM or player", query={"replaces": "A creature that becomes it."}
)
async def import_character(request: web.Request) -> web.Response:
    """Brings a character in, judged again by this table's rules. A player's leaves its adjustments behind."""
    body = await request.read()
    table, actor = _fifth_table(request)
    try:
        file = read_file(plain_keys(json_in(body, msg("That file")), 2))
    except Problem as problem:
        raise Malformed("{cause}.", cause=str(problem)) from None
    intent = BringCharacter(
        name=file.name,
        character=file.character,
        adjustments=file.adjustments,
        sealed=is_sealed(file.character.abilities.values(), file.seal, request.app[HUB].owner_key),
        replaces=request.query["replaces"][:200] if "replaces" in request.query else None,
    )
    return json_reply(table.apply(actor, intent))


@routes.get("/api/tables/{table}/catalog/items")
@documented(reply=list[str], who="GM or player")
async def list_items(request: web.Request) -> web.Response:
    """The names of all the weapons, armour and gear that `character.carry` knows."""
    table, _ = _fifth_table(request)
    shelf = shelf_to_choose_from(table.game, table.content)
    return json_reply(sorted(item.name for kind in ITEM_KINDS for item in shelf(kind).values()))
