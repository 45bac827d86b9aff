"""The board's members of the view. Each is the GM's alone."""

from collections.abc import Callable, Iterable
from typing import Any

from tablekeep.hub.engine.board.books import BOOKS, book_part
from tablekeep.hub.engine.board.budget import BudgetView, cost_of
from tablekeep.hub.engine.board.clock import clock_of
from tablekeep.hub.engine.board.encounters import budget_of_plan, kept_threat, numbers_of, weighed_lines
from tablekeep.hub.engine.board.fielding import budget_afield, line_afield
from tablekeep.hub.engine.board.notes import NOTES, note_part
from tablekeep.hub.engine.board.places import SHELVES, on_shelf
from tablekeep.hub.engine.board.records import (
    CLOCK,
    ENCOUNTERS,
    FIELDED,
    NPCS,
    PLACES,
    SCENES,
    SESSIONS,
    SPOTLIGHT,
    Planned,
)
from tablekeep.hub.engine.board.scenes import scenes_tonight, tallies
from tablekeep.hub.engine.board.sessions import current_session
from tablekeep.hub.engine.board.shapes import (
    NpcView,
    OnTheBoard,
    PlaceView,
    PlannedView,
    PlanView,
    SceneView,
    SessionView,
    TallyView,
    ThreatView,
)
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.deciding.topic import Keyed, Move, Whole
from tablekeep.hub.engine.entries.content import KEPT
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.edits import ABSENT, Absent
from tablekeep.hub.engine.game.state import Creature, Game, Section


def _threat(game: Game, line: Planned) -> ThreatView:
    shown: ThreatView = {
        "key": line.key,
        "threat": line.threat,
        "monster": line.monster,
        "name": line.name,
        "role": line.role,
        "tier": line.tier,
    }
    if threat := kept_threat(game, line):
        shown |= {"themes": [*threat.themes], "description": threat.description}
        shown |= {"attack": threat.attack.model_dump(), "signature": threat.signature.model_dump()}
    return shown


def origin_of(game: Game, creature: Creature) -> OnTheBoard:
    origin = FIELDED.of(game).get(creature.id)
    if not (origin and origin.line and (line := line_afield(game, creature))):
        return {}
    return {"threat": {**_threat(game, line), "waits_for": origin.waits_for, "armed": rules_of(game).arms_threats}}


def _planned(game: Game, line: Planned, party_tier: int) -> PlannedView:
    numbers = numbers_of(game, line)
    return {
        **_threat(game, line),
        "count": line.count,
        "proposed": line.proposed,
        "cost": cost_of(line.role, line.tier, party_tier) * line.count if line.role and line.tier else None,
        "hp": numbers.hp,
        "defence": numbers.ac,
    }


def _plan(game: Game, actor: Actor, key: str) -> PlanView | Absent:
    if (plan := ENCOUNTERS.of(game).get(key)) is None:
        return ABSENT
    return {
        "name": plan.name,
        "tier": plan.tier,
        "heroes": plan.heroes,
        "notes": plan.notes,
        "threats": [_planned(game, line, plan.tier) for line in weighed_lines(game, plan)],
        "budget": budget_of_plan(game, plan).as_json(),
    }


def _place(game: Game, actor: Actor, key: str) -> PlaceView | Absent:
    if (place := PLACES.of(game).get(key)) is None:
        return ABSENT
    return {
        "name": place.name,
        "notes": place.notes,
        "npcs": on_shelf(game, place, "npcs"),
        "maps": on_shelf(game, place, "maps"),
        "encounters": on_shelf(game, place, "encounters"),
    }


def _npc(game: Game, actor: Actor, key: str) -> NpcView | Absent:
    if (npc := NPCS.of(game).get(key)) is None:
        return ABSENT
    return {
        "name": npc.name,
        "side": npc.side,
        "max_hp": npc.max_hp,
        "ac": npc.ac,
        "count": npc.count,
        "leader": npc.leader.model_dump() if npc.leader else None,
        "notes": npc.notes,
    }


def _session(game: Game, actor: Actor) -> SessionView:
    session, clock = current_session(game), clock_of(game)
    running = clock.started is not None
    return {
        "number": session.number,
        "ended": session.ended,
        "recap": session.recap,
        "started": round((clock.started or 0) + session.from_second) if running else None,
        "seconds": None if running else max(0, round(clock.counted - session.from_second)),
        "halted": clock.halted,
    }


def _scenes(game: Game, actor: Actor) -> list[SceneView]:
    start = current_session(game).from_second
    return [{"kind": s.kind, "title": s.title, "at": max(0, round(s.at - start))} for s in scenes_tonight(game)]


def _spotlight(game: Game, actor: Actor) -> dict[str, TallyView]:
    return {key: {"acted": tally.acted, "spoke": tally.spoke} for key, tally in tallies(game).items()}


def _afield(game: Game, actor: Actor) -> BudgetView | None:
    budget = budget_afield(game)
    return budget.as_json() if budget else None


def _all_of(section: Section[Any], stale: Callable[[Move], object]) -> Callable[[Move], Iterable[str]]:
    return lambda move: section.of(move.after) if section.of(move.after) and stale(move) else ()


def entries_changed(move: Move) -> bool:
    """Whether a copy was replaced. A copy that is new can be in nothing that was there before."""
    kept = ((name, keys) for name, keys in move.outcome.writes.items() if name.startswith(KEPT))
    return any(key in move.before.records(name) for name, keys in kept for key in keys)


def _party_changed(move: Move) -> bool:
    return bool(move.recast("side", "away"))


def afield_stale(move: Move) -> object:
    if not (fielded := FIELDED.of(move.after)):
        return move.wrote(FIELDED)
    if move.wrote(FIELDED) or _party_changed(move) or entries_changed(move):
        return True
    hurt = (key for key in move.wrote("creatures") if key in fielded or move.after.creatures[key].entry)
    return any(bool(move.before.creatures[key].hp) != bool(move.after.creatures[key].hp) for key in hurt)


def _shelved_came_or_went(move: Move) -> bool:
    before, after = move.before.records, move.after.records
    return any((key in before(shelf)) != (key in after(shelf)) for shelf in SHELVES for key in move.wrote(shelf))


def _plans_stale(move: Move) -> bool:
    return _party_changed(move) or entries_changed(move)


PARTS = (
    Keyed("encounters", ENCOUNTERS, _plan, _all_of(ENCOUNTERS, _plans_stale), gm_only=True),
    Keyed("places", PLACES, _place, _all_of(PLACES, _shelved_came_or_went), gm_only=True),
    Keyed("npcs", NPCS, _npc, gm_only=True),
    Keyed("notes", NOTES, note_part, gm_only=True),
    Keyed("books", BOOKS, book_part, gm_only=True),
    Whole("afield", _afield, afield_stale, gm_only=True),
    Whole("spotlight", _spotlight, lambda move: move.wrote(SPOTLIGHT) or move.recast("side"), gm_only=True),
    Whole("scenes", _scenes, lambda move: move.wrote(SCENES) or move.wrote(SESSIONS), gm_only=True),
    Whole("session", _session, lambda move: move.wrote(CLOCK) or move.wrote(SESSIONS), gm_only=True),
)
