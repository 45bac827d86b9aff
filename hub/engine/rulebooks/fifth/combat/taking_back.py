"""Taking back what a strike did, so that it can land afresh."""

from collections.abc import Iterable

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import MOST_POINTS
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import (
    inflict,
    release,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.records import (
    Focus,
    Hold,
    Strike,
    stand,
    standing_of,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import settle
from tablekeep.hub.engine.rulebooks.fifth.forms.amending import after_taking_back, before_taking_back, health_of


def take_back(play: Play, mark: str, strike: Strike) -> None:
    """Exactly, if nothing has touched its hit points since; otherwise by the difference, if it stayed up."""
    if (landing := strike.landing) is None or strike.target not in play.game.creatures:
        return
    before_taking_back(play, strike, landing)
    target, before, after = play.game.creatures[strike.target], landing.before, landing.after
    if health_of(target) == after:
        play.change(target, hp=before.hp, temp_hp=before.temp_hp, vitals=before.vitals)
    elif target.hp and after.hp:
        temp_hp = min(MOST_POINTS, max(0, target.temp_hp + before.temp_hp - after.temp_hp))
        play.change(target, hp=max(1, target.hp + before.hp - after.hp), temp_hp=temp_hp)
    elif before != after:
        raise Conflict(
            "Too much has happened to {name} since. Undo that first, or correct the hit points.", name=target.name
        )
    play.replayable = False
    lowered = standing_of(play.game, target.id).max_hp
    if landing.drained < 0 or (landing.drained and lowered < 0):  # a long rest may have given it back already
        stand(play, target.id, max_hp=lowered + landing.drained)
    settle(play, target.id)
    release(play, target.id, lambda hold: hold.strike == mark)
    for who, pool, count in landing.spent:
        if who in play.game.creatures:
            pools.give_back(play, who, pool, count)
    if (failed := standing_of(play.game, target.id).failed) and failed.strike == mark:
        stand(play, target.id, failed=None)
    regain(play, target.id, landing.lost, landing.ended)
    after_taking_back(play, mark, strike, landing)


def regain(play: Play, creature_id: str, lost: Focus | None, ended: Iterable[tuple[str, Hold]]) -> None:
    """The spell that it lost, unless it has begun another, and the holds that can stand again."""
    if regained := lost and not standing_of(play.game, creature_id).focus:
        stand(play, creature_id, focus=lost, kept=None)
    for bearer, hold in ended:
        sustained = regained if hold.caster == creature_id else standing_of(play.game, hold.caster or "").focus
        here = {bearer, hold.whose or bearer, hold.source or bearer} <= play.game.creatures.keys()
        if here and (sustained or not hold.caster):
            inflict(play, bearer, hold)
