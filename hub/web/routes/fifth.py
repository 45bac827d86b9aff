"""How hard a fifth-edition fight would be."""

from aiohttp import web

from tablekeep.hub.engine.board.records import ENCOUNTERS
from tablekeep.hub.engine.game.refusals import Conflict, Malformed, NotFound
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.rulebooks.fifth.combat.difficulty import Band, budgeted, difficulty
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.web.access import gm_table, json_reply
from tablekeep.hub.web.openapi import Reply, documented

routes = web.RouteTableDef()

USUAL_PARTY = 4


class Rated(Reply):
    band: Band
    award: int
    multiplier: float
    adjusted: int
    thresholds: dict[Band, int]
    """The least experience of each band. Under `fifth-2024` the most, and above `high` the band is `deadly`."""
    levels: list[int]
    assumed: bool
    monsters: int
    unrated: int


def _levels(game: Game, heroes: int | None, level: int | None) -> tuple[list[int], bool]:
    """The party's levels, and whether any had to be assumed: a hero with none counts as the others' average."""
    party = [c for c in game.creatures.values() if c.side == "hero" and not c.away and status_of(c) != "dead"]
    known = [numbers.level for hero in party if (numbers := numbers_of(game, hero)).sheet.character]
    count = heroes or len(party) or USUAL_PARTY
    usual = level or (round(sum(known) / len(known)) if known else 1)
    return (known + [usual] * count)[:count], count > len(known)


@routes.get("/api/tables/{table}/difficulty")
@documented(
    reply=Rated,
    who="GM",
    query={
        "plan": "A planned encounter's id. Without it, the foes at the table that are not dead.",
        "level": "For heroes who have none, 1 to 20. By default the others' average, or 1.",
    },
)
async def rate_fight(request: web.Request) -> web.Response:
    """A fifth-edition fight's difficulty by experience. `unrated` counts foes with no challenge, which are left out."""
    game, level = gm_table(request).game, request.query.get("level") or None
    if game.table.family != "fifth":
        raise Conflict("Only fifth edition rates a fight by experience.")
    if level is not None and level not in {str(number) for number in range(1, 21)}:
        raise Malformed("level: must be a whole number from 1 to 20.")
    heroes = None
    if (key := request.query.get("plan")) is None:
        entries = [c.entry for c in game.creatures.values() if c.side == "foe" and status_of(c) != "dead"]
    elif plan := ENCOUNTERS.of(game).get(key):
        entries, heroes = [line.monster for line in plan.threats for _ in range(line.count)], plan.heroes
    else:
        raise NotFound("There is no such planned encounter.")
    kept = MONSTERS.kept.of(game)
    experience = [kept[entry].experience for entry in entries if entry and entry in kept]
    levels, assumed = _levels(game, heroes, int(level) if level else None)
    counts = {"monsters": len(experience), "unrated": len(entries) - len(experience)}
    rate = difficulty if game.table.rulebook == "fifth" else budgeted
    return json_reply(Rated(**rate(levels, experience)._asdict(), levels=levels, assumed=assumed, **counts))
