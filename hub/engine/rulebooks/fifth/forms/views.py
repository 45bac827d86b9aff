"""What shapes and summons add to a creature's view. Players know a foe's shape only as a condition's name."""

from typing import cast

from typing_extensions import TypedDict

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.combat import views
from tablekeep.hub.engine.rulebooks.fifth.combat.records import standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.shapes import InPlay
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import set_aside
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import shape_of
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import bond_of


class ShapeView(TypedDict):
    name: str
    willing: bool
    hours: int | None
    own_hp: int | None  # null where it has kept its own
    own_max_hp: int | None


class BondView(TypedDict):
    entry: str | None
    summoned: bool


class PickView(TypedDict):
    way: str
    id: str
    entry: str
    name: str
    option: str | None
    level: int | None
    count: int | None


class WithForms(InPlay, total=False):
    shape: ShapeView
    bond: BondView
    picks: list[PickView]  # the latest for each spell or feature


def latest_picks(game: Game, creature: Creature) -> list[PickView]:
    shown: dict[tuple[str, str], PickView] = {}
    for pick in standing_of(game, creature.id).picks:
        if (monster := MONSTERS.kept.of(game).get(pick.entry)) and (pick.way, pick.id) not in shown:
            shown[pick.way, pick.id] = cast(PickView, pick.model_dump() | {"name": monster.own_name})
    return list(shown.values())


def shape_view(game: Game, creature: Creature) -> ShapeView | None:
    if not ((hold := shape_of(game, creature)) and hold.form):
        return None
    own, monster = set_aside(creature) or {}, MONSTERS.kept.of(game).get(hold.form.entry)
    return {
        "name": monster.own_name if monster else hold.label,
        "willing": hold.form.willing,
        "hours": hold.hours,
        "own_hp": own.get("hp"),
        "own_max_hp": own.get("max_hp"),
    }


def with_forms(game: Game, actor: Actor, creature: Creature) -> WithForms:
    shown = cast(WithForms, views.creature_view(game, actor, creature))
    if (actor.role == "gm" or creature.side != "foe") and (shape := shape_view(game, creature)):
        shown["shape"] = shape
    if "combat" in shown and (bond := bond_of(creature)):
        shown["bond"] = {"entry": creature.entry, "summoned": "condition" in bond}
    if "combat" in shown and (picks := latest_picks(game, creature)):
        shown["picks"] = picks
    return shown
