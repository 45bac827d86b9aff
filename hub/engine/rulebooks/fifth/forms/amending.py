"""What taking a strike back has to put right, where it gave or ended a shape or a summons."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import release
from tablekeep.hub.engine.rulebooks.fifth.combat.records import STANDINGS, Health, Landing, Strike, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import helpless, settle
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import shape_of
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import bound_to, call_back


def health_of(creature: Creature) -> Health:
    return Health(hp=creature.hp, temp_hp=creature.temp_hp, vitals=creature.vitals)


def _mark(game: Game, key: str) -> str | None:
    hold = shape_of(game, game.creatures[key])
    return hold.form.mark if hold and hold.form else None


def noted(before: Game, after: Game, target: str) -> Json:
    """The fields of a Landing that are about shapes, and about spells that others lost by it."""
    was = {key: standing for key, standing in STANDINGS.of(before).items() if key in before.creatures}
    changed = [key for key in dict.fromkeys([target, *was]) if _mark(before, key) != _mark(after, key)]
    return {
        "shape": _mark(after, target),
        "reshaped": {key: (health_of(before.creatures[key]), health_of(after.creatures[key])) for key in changed},
        "let_go": {k: s.focus for k, s in was.items() if s.focus and k != target and not standing_of(after, k).focus},
    }


def before_taking_back(play: Play, strike: Strike, landing: Landing) -> None:
    """A difference means nothing between two sets of hit points, so across a change of shape it is exact or refused."""
    game = play.game
    stale = [
        key
        for key, (_, after) in landing.reshaped.items()
        if key in game.creatures and health_of(game.creatures[key]) != after
    ]
    if _mark(game, strike.target) != landing.shape and (strike.harms or landing.before != landing.after):
        stale.append(strike.target)
    for key in stale:
        name = play.actor.name_of(game.creatures[key if play.actor.knows(game.creatures[key]) else strike.target])
        raise Conflict("Too much has happened to {name} since. Undo that first, or correct the hit points.", name=name)
    for key, focus in landing.let_go.items():
        if key in game.creatures and not (standing_of(game, key).focus or helpless(game, game.creatures[key])):
            stand(play, key, focus=focus)
    for bearer, _ in landing.ended:
        call_back(play, bearer)


def after_taking_back(play: Play, mark: str, strike: Strike, landing: Landing) -> None:
    for summons in bound_to(play.game, strike.target):
        release(play, summons.id, lambda hold: hold.strike == mark)
    for key, (before, _) in landing.reshaped.items():
        if key in play.game.creatures:
            play.change(play.game.creatures[key], **dict(before))
            settle(play, key)
