"""What attacking, casting and using a feature share: who may act, at whom, and the reply."""

from collections.abc import Sequence
from itertools import cycle

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg, term, with_name
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import reach_of
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.card_views import card_view
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer, fire, roll_attack
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import end_on, immune, rolled_with, use_up
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import (
    amount_of,
    damage_label,
    effects_at,
    facts_for,
    harms_of,
    knowing,
    together,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.landing import public_name
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Use
from tablekeep.hub.engine.rulebooks.fifth.combat.revisions import REVISIONS, before_the_blow, revise
from tablekeep.hub.engine.rulebooks.fifth.combat.smiting import ADD_DAMAGE, join_hit
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import helpless, holds_on
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import COVER, AimedIntent
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import with_pick
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import holds

# Effects that are settled here, for the activity as a whole, and not as a strike lands.
_OF_THE_WHOLE = ("roll", "overcome", "share", *REVISIONS)


def able(play: Play, creature_id: str, to: Activity | None = None) -> Creature:
    creature = play.own(creature_id)
    if state := helpless(play.game, before_the_blow(play.game, creature, to) if to else creature):
        raise Conflict("{name} is {state}, and cannot act.", name=play.actor.name_of(creature), state=state)
    return creature


def announce(play: Play, user: Creature, text: str) -> None:
    """What a disguised creature does would give it away."""
    play.label = with_name(text, user.name)
    play.tell_gm(play.label, entry=play.entry, card={"kind": "attack", "n": play.entry})
    play.tell_public(msg("{who} acts") if user.alias else text, user)


def chosen(activity: Activity, option: str | None) -> Json:
    """The facts of its user's pick. With none given, that is the first."""
    options = [each.lower() for each in activity.options]
    if option is not None and option.lower() not in options:
        raise Conflict("“{option}” is not one of its options.", option=option[:64])
    pick = (option or next(iter(options), "")).lower()
    return {"option": pick, "choice": options.index(pick) + 1} if options else {}


def perform(play: Play, intent: AimedIntent, use: Use) -> Json:
    """A spell or a feature, which says itself whom and how many it reaches."""
    activity, user = use.activity, play.game.creatures[use.by or ""]
    facts = facts_for(play.game, use, None)
    targets = [user.id] if activity.targets.who == "self" and not intent.targets else intent.targets
    most, repeats = reach_of(numbers_of(play.game, user), activity, facts)
    if most is not None and len(targets if repeats > 1 else set(targets)) > most:
        raise Conflict("{name} reaches at most {most}.", name=use.name, most=most)
    for target in targets:
        play.known(target)
    use, targets = join_hit(play, with_pick(play, intent, use, targets), targets)
    activity = use.activity
    result: Json = {}
    by_hand = term("rule", activity.by_hand) if activity.by_hand else ("" if activity.effects else use.note or use.name)
    if not targets and not activity.attack:
        by_hand = by_hand or use.note or use.name
    for effect in activity.effects:
        if effect.do not in _OF_THE_WHOLE or not holds(effect.when, facts):
            continue
        if effect.do in REVISIONS:
            affected = [key for key in targets if effect in effects_at(play.game, use, key)]
            revised = [revise(play, use, effect, play.game.creatures[key]) for key in affected]
            if not any(revised):
                by_hand = by_hand or ("" if effect.do == "parry" else use.note or use.name)
            continue
        result["total"] = total = amount_of(play, use, effect, facts)
        if effect.do == "share":
            use = knowing(use, left=total)
        elif effect.do == "overcome":
            targets = _overcome(play, use, total, targets)
    if activity.effects and all(e.do in (*_OF_THE_WHOLE, ADD_DAMAGE) for e in activity.effects) and not activity.save:
        targets = []
        if use.ends:
            use_up(play, user.id, use.ends)
    run = [use] * repeats
    if activity.attack and activity.save and activity.targets.area and targets:
        run, targets = _shot_and_burst(use, list(dict.fromkeys(targets)))
    return result | play_card(play, intent, use.name, run, targets, by_hand)


def _shot_and_burst(use: Use, targets: list[str]) -> tuple[list[Use], list[str]]:
    """An attack with an area is rolled at its first target alone. Hit or miss, they all make the save."""
    effects = use.activity.effects
    shot = use.doing(save=None, effects=[e for e in effects if e.on == "hit"])
    burst = use.doing(attack=None, effects=[e for e in effects if e.on != "hit"]).model_copy(update={"attack": ""})
    return [shot, *[burst] * len(targets)], [targets[0], *targets]


def _overcome(play: Play, use: Use, left: int, targets: list[str]) -> list[str]:
    """Weakest first, passing over whoever is out cold or immune. Faces start with these dice."""
    caught: list[str] = []
    for target in sorted(map(play.known, dict.fromkeys(targets)), key=lambda creature: creature.hp):
        causes = [effect.name or "" for effect in effects_at(play.game, use, target.id) if effect.do == "condition"]
        proof = not causes or any(immune(play.game, target, name) for name in causes)
        if 0 < target.hp <= left and "unconscious" not in target.conditions and not proof:
            left, caught = left - target.hp, [*caught, target.id]
    if not caught:
        play.tell_gm(msg("{name} overcomes nobody", name=use.name))
    return [key for key in targets if key in caught]


def play_card(
    play: Play, intent: AimedIntent, name: str, run: Sequence[Use], targets: Sequence[str], by_hand: str = ""
) -> Json:
    """A run of several uses goes round the targets. A single one is done to each of them."""
    first, user = run[0], play.game.creatures[run[0].by or ""]
    for target in targets:
        play.known(target)
    by_hand = by_hand or next((term("rule", use.activity.by_hand) for use in run if use.activity.by_hand), "")
    under, game, had = holds_on(play.game, user), play.game, numbers_of(play.game, user).features.values()
    held = numbers_of(game, user).ledger.holding([first.damage], facts_for(game, first, None))
    result: Json = {"strikes": [] if targets else [_unaimed(play, intent, use) for use in run if use.attack]}
    if targets or by_hand:
        pairs = zip(run, cycle(targets)) if len(run) > 1 else ((first, key) for key in dict.fromkeys(targets))
        aims, dealer = (
            list(pairs),
            Dealer.of_new(play, name, user.id, cover=COVER[intent.cover], by_hand=by_hand, uses=(first,)),
        )
        if unspent := len(aims) - dealer.run(aims, intent.edge):
            play.tell_gm(msg("{name} has {unspent} more to aim", name=user.name, unspent=unspent))
        play.source = public_name(play.game, first)
        shown = card_view(play.game, play.actor, dealer.card)
        result = {"attack": dealer.key, "unspent": unspent, **shown, **({} if targets else result)}
        if any(effect.do == "heal" for effect in first.activity.effects) and set(targets) - {user.id}:
            fire(play, "heals", user.id, **first.facts)
    if types := {effect.name for effect in first.activity.effects if effect.do == "damage"}:
        rolled_with(play, user.id, held)
    if first.facts.get("spell"):
        fire(play, "casts", user.id, had, **first.facts, types=sorted(filter(None, types)))
    for trigger, done in (("attacks", first.attack), ("casts", first.facts.get("spell"))):
        if done:
            end_on(play, user.id, trigger, under)
    return result


def _unaimed(play: Play, intent: AimedIntent, use: Use) -> Json:
    """At something that is not at the table: the dice, and no more."""
    roll, critical = roll_attack(play, use, None, intent.edge)
    if critical:
        play.mark(roll, "critical", "critical")
    user = play.game.creatures[use.by or ""]
    harms = [h for h in harms_of(play.game, use, None, critical=critical) if h.on == "hit" or not use.activity.save]
    for rider in use.riders:
        pools.pay(play, user, rider.price)
    rolled = [play.roll(h.dice, damage_label(h.type), user).total for h in together(harms) if h.on != "miss"]
    return {"name": use.name, "total": roll.total, "rolled": sum(max(0, total) for total in rolled)}
