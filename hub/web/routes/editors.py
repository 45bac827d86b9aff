"""What the editors of fifth-edition entries ask. They save as the paste box does."""

from typing import Any

from aiohttp import web

from tablekeep.hub.engine.entries.content import KINDS, OWN_PACK, Kind
from tablekeep.hub.engine.game.fields import Input, Json
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.messages import ReplyText
from tablekeep.hub.engine.rulebooks.fifth import content as fifth
from tablekeep.hub.engine.rulebooks.fifth.content.words import VOCABULARY
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.installed import unused
from tablekeep.hub.packs.references import ITEMS, family_of
from tablekeep.hub.tables import Table
from tablekeep.hub.web.access import gm_table, json_reply, model_in, upload_of
from tablekeep.hub.web.openapi import Reply, documented

routes = web.RouteTableDef()

LARGEST_MB = 1
LONGEST_STEM = 50  # with `table:` before it and a number after, it is still an id
# The lists whose entries another may name, and what an editor needs of each beside its name.
OFFERED: dict[Kind[Any], set[str]] = {
    **{kind: set() for kind in (fifth.SKILLS, fifth.LANGUAGES, fifth.CONDITIONS, fifth.SPECIES, fifth.MAGIC_ITEMS)},
    **{kind: {"category"} for kind in (fifth.WEAPONS, fifth.ARMOUR, fifth.GEAR, fifth.FEATS)},
    fifth.SPELLS: {"level"},
    fifth.CLASSES: {"subclass_level"},
    fifth.RULES: {"mastery"},
}


class Words(Reply):
    lists: dict[str, list[Json]]
    """By list, as `spells`, the id and name of each entry that this table has."""
    selectors: list[str]
    """Every selector that a rule may have. `skills.*` stands for any word under `skills`."""
    revised: bool
    """Whether the table plays the 2024 rules."""
    edition: str | None


class Draft(Input):
    entry: Json
    new: bool = False
    """It is to stand beside any entry that it was started from."""


class Fault(Reply):
    place: str
    """As `rules.0.value`."""
    cause: ReplyText


class Judged(Reply):
    entry: Json
    """A new one has an id that nothing else has."""
    faults: list[Fault]
    namesake: bool
    """Another of the table's entries has its name."""


def _fifth_table(request: web.Request) -> Table:
    if (table := gm_table(request)).content.family != "fifth":
        raise NotFound("These editors are for a table of fifth edition.")
    return table


@routes.get("/api/tables/{table}/editors")
@documented(reply=Words, who="GM")
async def list_editor_words(request: web.Request) -> web.Response:
    """What an entry written at this fifth-edition table may name."""
    table = _fifth_table(request)
    content, classes = table.content, table.content.entries(fifth.CLASSES)
    lists = {
        kind.name.removeprefix("fifth."): [
            entry.model_dump(include={"id", "name", *fields})
            for entry in sorted(content.entries(kind).values(), key=lambda entry: entry.name.casefold())
        ]
        for kind, fields in OFFERED.items()
    }
    lists["classes"] = [row | {"casts": bool(classes[row["id"]].casting)} for row in lists["classes"]]
    revised = table.game.table.rulebook == "fifth-2024"
    return json_reply(
        Words(lists=lists, selectors=sorted(VOCABULARY.selectors), revised=revised, edition=content.stack.edition)
    )


@routes.post("/api/tables/{table}/editors/{kind}/preview")
@documented(body=Draft, reply=Judged, who="GM")
async def preview_entry(request: web.Request) -> web.Response:
    """The faults of an entry for a list such as `fifth.spells`, each with its place. It saves nothing."""
    from tablekeep.hub.packs.drafting import as_new, faults_in

    _fifth_table(request)
    draft, table = model_in(await upload_of(request, LARGEST_MB), Draft), _fifth_table(request)
    if family_of(name := request.match_info["kind"]) != "fifth" or name not in KINDS:
        raise NotFound("This table’s rulebook has no list “{kind}”.", kind=name[:64])
    kind, fields = KINDS[name], draft.entry
    space, title = [KINDS[each] for each in (ITEMS if name in ITEMS else [name])], str(fields.get("name", "")).strip()
    if draft.new or not fields.get("id"):
        fields = as_new(kind, fields, unused(slug(title)[:LONGEST_STEM] or "entry", _ids_taken(table, space)))
    others = (entry for each in space for entry in table.content.entries(each).values() if entry.id != fields["id"])
    namesake = any(entry.own_name.casefold() == title.casefold() for entry in others)
    faults = [Fault(**fault._asdict()) for fault in faults_in(kind, fields, table.content)]
    return json_reply(Judged(entry=fields, faults=faults, namesake=namesake))


def _ids_taken(table: Table, kinds: list[Kind[Any]]) -> set[str]:
    """The table's copies count too, so that a new entry never changes what a character has of a deleted one."""
    packs = [pack for pack in table.content.stack.hub.packs.values() if not pack.built_in]
    lists = [ids for kind in kinds for ids in (table.content.entries(kind), kind.kept.of(table.game))]
    ids = {key.removeprefix(f"{OWN_PACK}:") for each in lists for key in each}
    return ids.union(*(pack.ids.get(kind.name, ()) for pack in packs for kind in kinds))
