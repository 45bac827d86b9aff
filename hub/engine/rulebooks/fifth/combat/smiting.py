"""Damage that is added to a hit after it has landed. The blow lands afresh, as one, with the same dice."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.rewriting import doubled
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import damage_label, facts_for, named
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Harm, Use
from tablekeep.hub.engine.rulebooks.fifth.combat.revisions import recent
from tablekeep.hub.engine.rules.formula import fill

ADD_DAMAGE = "add_damage"


def join_hit(play: Play, use: Use, targets: list[str]) -> tuple[Use, list[str]]:
    """Returns what is left to do, and to whom. With no target, it is for its user's last hit of this turn.

    A hit that the hub did not roll has no card to join, and the damage is dealt by itself.
    """
    effects = use.activity.effects
    if not (added := [effect for effect in effects if effect.do == ADD_DAMAGE]):
        return use, targets
    made = [
        (key, card, index, strike)
        for key, card, index, strike in recent(play.game)
        if card.uses[strike.use].by == use.by and strike.total is not None
        if strike.target in targets or not targets
    ]
    if not made:
        plain = [effect.model_copy(update={"do": "damage"}) if effect in added else effect for effect in effects]
        return use.model_copy(update={"activity": use.activity.model_copy(update={"effects": plain})}), targets
    if not (hits := [each for each in made if each[3].scale != "miss"]):
        raise Conflict("{name} needs a hit, and that attack missed.", name=use.name)
    key, card, index, strike = hits[0]
    facts, harms = facts_for(play.game, use, strike.target), list(strike.harms)
    for effect in added:
        dice, kind = fill(effect.value or "0", facts), named(effect, facts)
        dice = doubled(dice, 0) if strike.verdict == "critical" else dice
        # As a total, so that dice of the same type which the hit has rolled already stay as they fell.
        total = play.roll(dice, damage_label(kind), play.game.creatures[use.by or ""]).total
        harms.append(Harm(dice=str(total), type=kind, on="hit"))
    Dealer(play, key, card).amend(index, harms=tuple(harms))
    return use, [strike.target]
