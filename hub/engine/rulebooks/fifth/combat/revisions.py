"""Reactions that change what has just been rolled: a shield raised, a blow softened, a miss made a hit."""

from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer, recent
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import amount_of, facts_for
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Card, Use
from tablekeep.hub.engine.rulebooks.fifth.combat.rerolls import change_last_roll
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on
from tablekeep.hub.engine.rules.activity import Activity, Effect
from tablekeep.hub.engine.rules.ledger import Ledger, layered
from tablekeep.hub.engine.rules.rule import Source

REVISIONS = ("adjust_roll", "reroll", "make_hit", "parry", "soften")


def revise(play: Play, use: Use, effect: Effect, creature: Creature) -> bool:
    """Whether there was anything to change."""

    def amount(**facts: Any) -> int:
        return amount_of(play, use, effect, layered(facts, facts_for(play.game, use, creature.id)))

    if effect.do in ("adjust_roll", "reroll"):
        return change_last_roll(play, use, effect, creature)
    for key, card, index, strike in recent(play.game):
        dealer = Dealer(play, key, card)
        if effect.do == "make_hit" and card.uses[strike.use].by == creature.id and strike.scale == "miss":
            dealer.amend(index, scale="full")
            return True
        if strike.target != creature.id or strike.scale == "miss" or strike.landing is None:
            continue
        if effect.do == "soften" and strike.landing.rolled:
            dealer.amend(index, less=strike.less + max(0, amount(damage=strike.landing.rolled)))
            return True
        if effect.do == "parry" and (strike.ac is not None or _wards_off(use, card.uses[strike.use])):
            # What lasts is raised against the card's first blow, and so against them all.
            lasts = any(each.do == "condition" for each in use.activity.effects)
            _parry(dealer, use, _blows_at(card, creature.id) if lasts else [index], amount())
            return True
    return False


def _blows_at(card: Card, target: str) -> list[int]:
    return [i for i, s in enumerate(card.strikes) if s.target == target and s.parent is None and s.landing]


def _wards_off(ward: Use, blow: Use) -> bool:
    rules = [rule for effect in ward.activity.effects for rule in effect.rules]
    return bool(Ledger([Source("ward", ward.name, rules)]).granted("unaffected", blow.facts))


def _parry(dealer: Dealer, ward: Use, indices: list[int], more: int) -> None:
    for index in indices:
        if (strike := dealer.card.strikes[index]).scale == "miss":
            continue
        if strike.ac is not None:
            dealer.judge(index, ac=strike.ac + more)
        elif _wards_off(ward, dealer.card.uses[strike.use]):
            dealer.amend(index, scale="miss")


def before_the_blow(game: Game, creature: Creature, activity: Activity) -> Creature:
    """A reaction comes before the blow that it answers. The hub has landed that already, and may have felled it."""
    if any(effect.do in ("parry", "soften") for effect in activity.effects):
        for key, card, _, _ in recent(game):
            if (blows := _blows_at(card, creature.id)) and (first := card.strikes[blows[0]].landing):
                marks, holds = {f"{key}.{index}" for index in blows}, holds_on(game, creature)
                caused = {h.condition for h in holds} - {h.condition for h in holds if h.strike not in marks}
                conditions = {name: each for name, each in creature.conditions.items() if name not in caused}
                return creature.model_copy(update={"hp": first.before.hp or creature.hp, "conditions": conditions})
    return creature
