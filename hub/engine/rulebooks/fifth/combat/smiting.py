"""Damage that is added to a hit after it has landed. The blow lands afresh, as one, with the same dice."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.rewriting import doubled
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer, recent
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import damage_label, facts_for, named
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Harm, Use
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.formula import fill, holds

ADD_DAMAGE = "add_damage"


def join_hit(play: Play, use: Use, targets: list[str]) -> tuple[Use, list[str]]:
    """Returns what is left to do, and to whom. With no target, it is for its user's last hit of this turn.

    A hit that the hub did not roll has no card to join, and the damage is dealt by itself.
    """
    effects = use.activity.effects
    if not (added := [effect for effect in effects if effect.do == ADD_DAMAGE]):
        return use, targets
    made = [each for each in recent(play.game) if each[3].total is not None and each[1].uses[each[3].use].by == use.by]
    if not made:
        plain = [e.model_copy(update={"do": "damage", "when": None}) if e in added else e for e in effects]
        return use.doing(effects=plain), targets
    for key, card, index, strike in made:
        suits = all(holds(effect.when, facts_for(play.game, card.uses[strike.use], strike.target)) for effect in added)
        free = strike.scale != "miss" and use.name not in strike.joined
        if suits and free and (strike.target in targets or not targets):
            _add(play, use, added, Dealer(play, key, card), index)
            return use, [strike.target]
    raise Conflict("{name} is added to a hit, and no hit of this turn fits it.", name=use.name)


def _add(play: Play, use: Use, added: list[Effect], dealer: Dealer, index: int) -> None:
    strike = dealer.card.strikes[index]
    facts, harms = facts_for(play.game, use, strike.target), list(strike.harms)
    for effect in added:
        dice, kind = fill(effect.value or "0", facts), named(effect, facts)
        dice = doubled(dice, 0) if strike.verdict == "critical" else dice
        # As a total, so that dice of the same type which the hit has rolled already stay as they fell.
        total = play.roll(dice, damage_label(kind), play.game.creatures[use.by or ""]).total
        harms.append(Harm(dice=str(total), type=kind, on="hit"))
    dealer.amend(index, harms=tuple(harms), joined=(*strike.joined, use.name))
