"""Taking another shape, and the ends that a shape has beside those of any condition."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import MOST_POINTS
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import end_on, inflict, release, spend_holds
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Form, Hold, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import barred, holds_on, status_of
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import judging
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import SHAPE, set_aside
from tablekeep.hub.engine.rulebooks.fifth.forms.numbers import BODILY, correction
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.formula import holds

ROUNDS_AN_HOUR = 600


def shape_of(game: Game, creature: Creature) -> Hold | None:
    return next((hold for hold in holds_on(game, creature) if hold.form), None)


def new_mark(play: Play) -> str:
    return f"{play.entry}.{len(play.effects)}"


def transform(play: Play, use: Use, effect: Effect, target: Creature, hold: Hold) -> None:
    """`hold` is what the effect would be as a plain condition. Its `value` is the temporary hit points."""
    user, picked = play.game.creatures.get(use.by or "", target), use.facts["form"]
    if not (target.hp and holds(effect.form, judging(play.game, use, target.id))):
        play.tell(msg("{who} is not affected"), target)
        return
    monster, about = MONSTERS.kept.of(play.game)[picked["entry"]], {"shape": picked["cause"]}
    temp_hp = min(
        MOST_POINTS, numbers_of(play.game, user).ledger.value("shape_temp_hp", hold.facts.get("value", 0), about)
    )
    earlier, had_lent = shape_of(play.game, target), bool(target.vitals.get(SHAPE, {}).get("lent"))
    # Going on to a spell's next shape brings no more temporary hit points, nor to a spell of one's own any at all.
    goes_on = use.facts.get("again") and earlier and earlier.condition == hold.condition
    form = Form(
        entry=picked["entry"],
        mark=new_mark(play),
        cause=use.name,
        willing=(user.side == "foe") == (target.side == "foe"),
        lent=had_lent if goes_on else temp_hp > (0 if had_lent else target.temp_hp),
    )
    label = joined(" ", (monster.own_name, f"({use.name})"))
    hold = hold.model_copy(update={"form": form, "label": label, "facts": hold.facts | about})
    after = put_on(play, target, hold)
    if goes_on:
        alone = use.activity.targets.who == "self"
        play.change(after, temp_hp=target.temp_hp, hp=min(after.hp, target.hp) if alone else after.hp)
    else:
        play.change(after, temp_hp=max(after.temp_hp, temp_hp))


def put_on(play: Play, creature: Creature, hold: Hold) -> Creature:
    """One shape at a time: another's spell that gave the last one ends, if that was all that it held."""
    play.replayable = False
    spend_holds(play, creature.id, lambda other: other.form and other.caster != hold.caster)
    release(play, creature.id, lambda other: other.form)
    inflict(play, creature.id, hold, afresh=True)
    monster = numbers_of(play.game, after := play.game.creatures[creature.id]).monster
    pools.refill(play, after.id, {pools.action_key(action) for action in monster.every_action} if monster else set())
    return after


def leave(play: Play, creature: Creature) -> None:
    play.replayable = False
    spend_holds(play, creature.id, lambda hold: hold.form)


def after_blow(play: Play, before: Creature) -> None:
    """Before anything else follows, so that it keeps its concentration, or not, with its own Constitution."""
    creature = play.game.creatures[before.id]
    if set_aside(before):
        play.replayable = False  # without an earlier heal it might have left the shape, which undo cannot work out
    if set_aside(before) and not set_aside(creature):
        leave(play, creature)
    elif hold := shape_of(play.game, creature):
        play.replayable = play.replayable and "no_temp_hp" not in hold.ends_on
        mind_shape(play, creature)


def mind_shape(play: Play, creature: Creature) -> None:
    """However its hit points came to be what they are."""
    if (set_aside(creature) and not creature.hp) or status_of(creature) == "dead":
        leave(play, creature)
    elif not creature.temp_hp:
        end_on(play, creature.id, "no_temp_hp")


def in_hours(hold: Hold, rounds: int | None) -> Hold:
    """An hour or more is counted off by rests, since no fight lasts that long."""
    if rounds and rounds >= ROUNDS_AN_HOUR:
        return hold.model_copy(update={"rounds": None, "hours": rounds // ROUNDS_AN_HOUR})
    return hold


def rest_passes(play: Play, creature: Creature, *, long: bool) -> None:
    hours = 8 if long else 1
    release(play, creature.id, lambda hold: hold.hours and hold.hours <= hours)
    held = standing_of(play.game, creature.id).holds
    left = (hold.model_copy(update={"hours": hold.hours - hours}) if hold.hours else hold for hold in held)
    stand(play, creature.id, holds=tuple(left))
    if long and (own := set_aside(play.game.creatures[creature.id])):
        play.change(creature, vitals={SHAPE: own | {"hp": own["max_hp"]}})


def check_may_cast(play: Play, creature: Creature) -> None:
    if shape := barred(play.game, creature, "no_casting"):
        raise Conflict("{name} cannot cast spells now: {why}.", name=play.actor.name_of(creature), why=shape)


def corrects_shape(play: Play, creature: Creature, to: str, change: int, *label: str) -> bool:
    """The GM changes the number that shows. If that is a shape's, the change comes and goes with the shape."""
    shape = shape_of(play.game, creature)
    if not shape or to.partition(".")[0] not in BODILY or (to == "max_hp" and not set_aside(creature)):
        return False
    changed = shape.model_copy(update={"rules": (*shape.rules, correction(to, change, *label))})
    held = standing_of(play.game, creature.id).holds
    stand(play, creature.id, holds=tuple(changed if hold is shape else hold for hold in held))
    return True
