"""A die added to the last d20 roll, or that roll made again. What came of it is worked out afresh."""

from dataclasses import replace
from typing import NamedTuple

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.expression import Pool
from tablekeep.hub.engine.dice.rewriting import rewritten
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature, Roll
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import apart, plus
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer, recent
from tablekeep.hub.engine.rulebooks.fifth.combat.checks import shake_off
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import face_of
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import amount_of, facts_for, own_rules
from tablekeep.hub.engine.rulebooks.fifth.combat.dying import after_failing, count_death_save
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, Answer, Failed, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import helpless
from tablekeep.hub.engine.rulebooks.fifth.combat.taking_back import regain
from tablekeep.hub.engine.rulebooks.fifth.forms.summoning import call_back
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.ledger import layered


class Change(NamedTuple):
    """What has become of a roll."""

    by: int
    place: int  # of the roll that now stands for it, among the table's
    face: int | None = None  # the d20's, if that is new


def change_last_roll(play: Play, use: Use, effect: Effect, creature: Creature) -> bool:
    """Whether it had one."""
    rolls = (r for r in reversed(play.game.gm_rolls) if r.about == creature.id and r.dice and r.dice[0].sides == 20)
    if (last := next(rolls, None)) is None:
        return False
    facts = layered({"face": face_of(last)}, facts_for(play.game, use, creature.id))
    roll, face = _again(play, use, effect, creature, last) if effect.do == "reroll" else (last, None)
    change = Change(roll.total - last.total + amount_of(play, use, effect, facts), roll.n, face)
    if (failed := standing_of(play.game, creature.id).failed) and failed.roll == last.n:
        _tell(play, creature, last, failed.total + change.by)
        success: bool | None = _change_failure(play, creature, failed, change)
    elif (success := _change_strike(play, last, change)) is None:
        success = _change_check(play, creature, last, change)
    if effect.name == "refund" and success is None:
        play.tell(msg("If that still fails, {who} takes the use back"), creature)
    elif effect.name == "refund" and not success:
        play.tell(msg("That still fails, so {who} keeps the use"), creature)
        for pool, count in use.price.items():
            pools.give_back(play, use.by or "", pool, count)
    return True


def _with_advantage(dice: str) -> str:
    def better(pool: Pool) -> Pool:
        if pool.sides != 20:
            return pool
        return replace(pool, count=1, keep=None) if pool.keep == ("kl", 1) else replace(pool, count=2, keep=("kh", 1))

    return rewritten(dice, better)


def _again(play: Play, use: Use, effect: Effect, creature: Creature, last: Roll) -> tuple[Roll, int]:
    """The new roll, and the face that counts."""
    if effect.name == "die":
        return _one_die_again(play, creature, last)
    better = own_rules(use, "saves", use.facts).edges == {"advantage"}
    roll = play.roll(_with_advantage(last.expr) if better else last.expr, last.label, creature, gm_only=last.secret)
    return roll, face_of(roll)


def _one_die_again(play: Play, creature: Creature, last: Roll) -> tuple[Roll, int]:
    """Of two d20s it is the worse that is rolled, and the other sets its limit. All that was added stays as it fell."""
    other, pair = max(die.face for die in last.dice if die.sides == 20), last.expr.startswith("2d20")
    least, most = (1, 20) if not pair else (1, other) if "kl1" in last.expr else (other, 20)

    def single(pool: Pool) -> Pool | int:
        floor = max(least, pool.least or 1)
        limits: Json = {"least": floor if floor > 1 else None, "most": max(floor, most) if most < 20 else None}
        return replace(pool, count=1, keep=None, **limits) if pool.sides == 20 else 0

    kept = next(place for place, die in enumerate(last.dice) if die.kept)
    added = last.total - (last.scores[kept] if last.scores else face_of(last))
    roll = play.roll(plus(apart(rewritten(last.expr, single))[0], added), last.label, creature, gm_only=last.secret)
    return roll, max(least, min(most, face_of(roll)))


def _change_strike(play: Play, roll: Roll, change: Change) -> bool | None:
    """Whether it now succeeds, if it is the attack or the save of a strike."""
    for key, card, index, strike in recent(play.game):
        dealer = Dealer(play, key, card)
        if strike.roll == roll.n and strike.total is not None:
            dealer.judge(
                index, total=strike.total + change.by, natural=change.face or strike.natural, roll=change.place
            )
            return dealer.card.strikes[index].scale != "miss"
        if strike.save_roll == roll.n and strike.save_total is not None and strike.dc is not None:
            total = strike.save_total + change.by
            dealer.amend(index, save_total=total, saved=total >= strike.dc, save_roll=change.place)
            return total >= strike.dc
    return None


def _change_failure(play: Play, creature: Creature, failed: Failed, change: Change) -> bool:
    total, face = failed.total + change.by, change.face or failed.face
    success = total >= failed.dc
    if failed.vitals is not None:
        untouched = not creature.hp and creature.vitals == after_failing(failed.vitals, failed.face)
        success = untouched and count_death_save(play, creature, failed.vitals, face, total)
    elif success and failed.condition:
        shake_off(play, creature.id, failed.condition, failed.save, failed.dc)
    elif success:
        _keep_spell(play, creature, failed, total)
    now = failed.model_copy(update={"roll": change.place, "total": total, "face": face})
    stand(play, creature.id, failed=None if success else now)
    return success


def _keep_spell(play: Play, creature: Creature, failed: Failed, total: int) -> None:
    for key, card, index, _ in recent(play.game):
        if f"{key}.{index}" == failed.strike:
            Dealer(play, key, card).amend(index, concentration=total)
            return
    if any(hold.form for _, hold in failed.ended):
        return  # only a card remembers the hit points of a shape that has ended
    for key in dict.fromkeys(key for key, *_ in recent(play.game)):
        dealer = Dealer(play, key, CARDS.of(play.game)[key])
        for index in dealer.endings_of(failed.ended):
            dealer.amend(index, scale="miss")
    if not helpless(play.game, play.game.creatures[creature.id]):
        for bearer, _ in failed.ended:
            call_back(play, bearer)
        regain(play, creature.id, failed.lost, failed.ended)


def _change_check(play: Play, creature: Creature, roll: Roll, change: Change) -> bool | None:
    """Whether it now succeeds, if a call has a DC for it and is not secret."""
    total, success = roll.total + change.by, None
    for key, call in CALLS.of(play.game).items():
        if call.label == roll.label and (answer := call.answers.get(creature.id)) and answer.total == roll.total:
            answer = Answer(total=total, success=None if call.dc is None else total >= call.dc)
            play.put(CALLS, key, call.model_copy(update={"answers": call.answers | {creature.id: answer}}))
            success = None if call.secret else answer.success
    _tell(play, creature, roll, total)
    return success


def _tell(play: Play, creature: Creature, roll: Roll, total: int) -> None:
    play.tell_gm(msg("{name}’s {label} counts as {total}", name=creature.name, label=roll.label, total=total))
    if not roll.secret:
        play.tell_public(msg("{who}’s {label} counts as {total}", label=roll.label, total=total), creature)
