"""Fifth edition's character builder, with or without a table."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any

from aiohttp import web
from pydantic import Field
from typing_extensions import TypedDict

from tablekeep.hub.engine.deciding.intent import PHONES
from tablekeep.hub.engine.dice.chance import Chance
from tablekeep.hub.engine.dice.throwing import throw
from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Input, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import Step
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_to_choose_from
from tablekeep.hub.engine.rulebooks.fifth.characters.files import (
    Edition,
    Seal,
    entries_to_take,
    file_of,
    is_sealed,
    seal_of,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.making import ROLLED_SCORES, roller
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import SCORE_ROLL
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import SheetView
from tablekeep.hub.engine.rulebooks.fifth.characters.spellbook import BookSpell, spellbook_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Draft, Sheet, kept_shelf, rebased
from tablekeep.hub.engine.rulebooks.fifth.characters.view import sheet_view
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described
from tablekeep.hub.engine.rulebooks.fifth.items.naming import names_to_suggest
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive
from tablekeep.hub.packs.installed import built_in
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
    rulebook: Edition = "fifth"


class AskedAtTable(Asked):
    creature: Reference | None = None
    """A character to level up."""
    rebuild: bool = False
    """For the GM: its earlier choices are open too."""
    base: Draft | None = None
    """The last reply's `base`. What has been changed on the character since then is carried into the draft."""


class Paper(TypedDict):
    name: str
    ac: int | None
    max_hp: int | None
    sheet: SheetView
    spellbook: list[BookSpell]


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
    rolled, shelf = asked.rolled, hub.library.of_rulebook(asked.rulebook).entries
    wizard = Wizard(shelf, rolled.scores if rolled and is_sealed(rolled.scores, rolled.seal, hub.owner_key) else None)
    examined = wizard.settle(asked.draft or Draft(), asked.step, asked.fill)
    reply = wizard.view(examined, asked.step) | {"file": None}
    if asked.name and not any(wizard.todo(examined).values()) and (character := wizard.character(examined)):
        character = character.model_copy(update={"hub_rolled": character.method == "rolled"})
        entries = entries_to_take(character, shelf, lambda kind: built_in(kind, asked.rulebook))
        reply["spellbook"] = spellbook_of(Sheet(character=character), shelf)
        reply["file"] = file_of(asked.name, character, {}, asked.rulebook, entries, hub.owner_key).model_dump(
            mode="json", by_alias=True
        )
    return json_reply(reply)


def fifth_table(request: web.Request) -> tuple[Table, Actor]:
    table, actor = seated(request)
    if actor.role not in PHONES:
        raise Forbidden("Only the GM and the players may do that.")
    if table.game.table.family != "fifth":
        raise Conflict("This table does not play fifth edition.")
    return table, actor


def _in_keys(table: Table, draft: Draft) -> Draft:
    return Draft.model_validate(table.content.in_keys(draft.model_dump(by_alias=True)))


def own_creature(table: Table, actor: Actor, creature_id: str) -> Creature:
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
    table, actor = fifth_table(request)
    sheet = Sheet() if asked.creature is None else character_in(own_creature(table, actor, asked.creature))[0]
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


@routes.get("/api/tables/{table}/catalog/items")
@documented(reply=list[str], who="GM or player")
async def list_items(request: web.Request) -> web.Response:
    """The names of all the things that `character.carry` knows, with each base of a magic item and each scroll.

    A player is not told of magic items that the GM has added.
    """
    table, actor = fifth_table(request)
    shelf, packs = shelf_to_choose_from(table.game, table.content), table.content

    def known(kind: Kind[Any]) -> dict[str, Any]:
        return {key: entry for key, entry in shelf(kind).items() if not packs.is_secret(kind, key)}

    return json_reply(sorted(set(names_to_suggest(shelf if actor.role == "gm" else known))))


@routes.get("/api/tables/{table}/characters/{creature}/paper")
@documented(reply=Paper, who="GM, or the character's player")
async def get_paper(request: web.Request) -> web.Response:
    """A character to print: its numbers in its own shape and under no spell, and all its spells, prepared or not."""
    table, actor = fifth_table(request)
    creature = own_creature(table, actor, request.match_info["creature"])
    sheet, _ = character_in(creature)
    shelf = kept_shelf(table.game)
    numbers = derive(sheet, shelf)
    paper: Paper = {
        "name": actor.name_of(creature),
        "ac": numbers.value("ac"),
        "max_hp": numbers.value("max_hp"),
        "sheet": sheet_view(numbers, {}),
        "spellbook": spellbook_of(sheet, shelf),
    }
    return json_reply(paper)


@routes.get("/api/tables/{table}/catalog/names")
@documented(reply=dict[str, list[str]], who="GM or player")
async def list_names(request: web.Request) -> web.Response:
    """What a copied sheet may name, by list. A class's subclasses are under `subclasses.` and its name."""
    table, _ = fifth_table(request)
    shelf = shelf_to_choose_from(table.game, table.content)

    def names(entries: Iterable[Described]) -> list[str]:
        return sorted({entry.own_name for entry in entries if not entry.id.startswith(OWN)})

    kinds = (content.CLASSES, content.SPECIES, content.BACKGROUNDS, content.SKILLS, content.SPELLS, content.WEAPONS)
    lists = {kind.name.removeprefix("fifth."): names(shelf(kind).values()) for kind in kinds}
    for key, class_ in shelf(content.CLASSES).items():
        its = [subclass for subclass in shelf(content.SUBCLASSES).values() if subclass.of_class == key]
        lists |= {f"subclasses.{class_.own_name.lower()}": names(its)} if its and not key.startswith(OWN) else {}
    features = (feature for class_ in shelf(content.CLASSES).values() for feature in class_.features)
    options = (option for feature in features for choice in feature.choices for option in choice.options)
    magic, packs = content.MAGIC_ITEMS, table.content
    lists["attuning"] = names(
        it for key, it in shelf(magic).items() if it.attunement and not packs.is_secret(magic, key)
    )
    return json_reply(lists | {"features": names([*shelf(content.FEATS).values(), *options])})
