"""What has to follow any intent: shapes that have run out of hit points end, and summons go with their spells."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth.combat import turns
from tablekeep.hub.engine.rulebooks.fifth.combat.records import STANDINGS
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import settle
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import mind_shape, shape_of
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import follow_player, send_off_the_ended


def game_changed(play: Play) -> None:
    """Also where a shape's stat block has been renewed, as it is when another of its kind arrives."""
    for key in [*STANDINGS.of(play.game)]:
        if (creature := play.game.creatures.get(key)) and shape_of(play.game, creature):
            mind_shape(play, creature)
            settle(play, key)
    send_off_the_ended(play)


def creature_changed(play: Play, before: Creature | None, after: Creature | None) -> None:
    creatures = play.game.creatures
    turns.creature_changed(play, before, after)
    if before and after:
        follow_player(play, before, after)
    if play.game.creatures is not creatures:
        send_off_the_ended(play)
