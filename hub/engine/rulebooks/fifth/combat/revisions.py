"""Reactions that change what has just been rolled: a die added to a save, a shield raised, a blow softened."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.expression import Pool
from tablekeep.hub.engine.dice.rewriting import rewritten
from tablekeep.hub.engine.game.state import Creature, Game, Roll
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer, this_turn
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import face_of
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import amount_of, facts_for, own_rules
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, Answer, Card, Strike, Use
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.ledger import layered

REVISIONS = ("adjust_roll", "reroll", "make_hit", "parry", "soften")


def recent(game: Game) -> Iterator[tuple[str, Card, int, Strike]]:
    """This turn's strikes that have landed, the latest first. Out of a fight, the last card's."""
    cards = sorted(CARDS.of(game).items(), key=lambda item: -item[1].n)
    for key, card in cards if game.fight else cards[:1]:
        for index, strike in reversed(list(enumerate(card.strikes))) if card.turn == this_turn(game) else ():
            if strike.landing and strike.target in game.creatures:
                yield key, card, index, strike


def _with_advantage(dice: str) -> str:
    def better(pool: Pool) -> Pool:
        if pool.sides != 20:
            return pool
        return replace(pool, count=1, keep=None) if pool.keep == ("kl", 1) else replace(pool, count=2, keep=("kh", 1))

    return rewritten(dice, better)


def revise(play: Play, use: Use, effect: Effect, creature: Creature) -> bool:
    """Whether there was anything to change."""

    def amount(**facts: Any) -> int:
        return amount_of(play, use, effect, layered(facts, facts_for(play.game, use, creature.id)))

    if effect.do in ("adjust_roll", "reroll"):
        rolls = (r for r in reversed(play.game.gm_rolls) if r.about == creature.id and r.dice and r.dice[0].sides == 20)
        if (last := next(rolls, None)) is None:
            return False
        again = effect.do == "reroll"
        if again:
            better = own_rules(use, "saves", use.facts).edges == {"advantage"}
            dice = _with_advantage(last.expr) if better else last.expr
            change = play.roll(dice, last.label, creature, gm_only=last.secret).total - last.total + amount()
        else:
            change = amount(face=face_of(last))
        _change_roll(play, creature, last, change, fumbled=not again and face_of(last) == 1)
        return True
    for key, card, index, strike in recent(play.game):
        if effect.do == "make_hit" and card.uses[strike.use].by == creature.id and strike.scale == "miss":
            Dealer(play, key, card).amend(index, scale="full")
            return True
        if strike.target != creature.id or strike.scale == "miss" or strike.landing is None:
            continue
        if effect.do == "soften" and strike.landing.rolled:
            Dealer(play, key, card).amend(index, less=strike.less + max(0, amount(damage=strike.landing.rolled)))
            return True
        if effect.do == "parry" and strike.total is not None and strike.ac is not None:
            _judge(play, key, index, strike.total, strike.ac + amount())
            return True
    return False


def _judge(play: Play, key: str, index: int, total: int, ac: int) -> None:
    dealer = Dealer(play, key, CARDS.of(play.game)[key])
    strike = dealer.card.strikes[index]
    hits, changes = strike.verdict == "critical" or total >= ac, {"total": total, "ac": ac}
    if hits == (strike.scale != "miss"):
        dealer.put(index, strike.model_copy(update=changes))
        return
    if not hits:
        play.tell(msg("{who} is missed"), play.game.creatures[strike.target])
    dealer.amend(index, scale="full" if hits else "miss", **changes)


def _change_roll(play: Play, creature: Creature, roll: Roll, change: int, *, fumbled: bool) -> None:
    for key, card, index, strike in recent(play.game):
        if strike.roll == roll.n and strike.total is not None:
            # No bonus makes a hit of a natural 1.
            return None if fumbled else _judge(play, key, index, strike.total + change, strike.ac or 0)
        if strike.save_roll == roll.n and strike.save_total is not None and strike.dc is not None:
            total = strike.save_total + change
            return Dealer(play, key, card).amend(index, save_total=total, saved=total >= strike.dc)
    total = roll.total + change
    for key, call in CALLS.of(play.game).items():
        if call.label == roll.label and (answer := call.answers.get(creature.id)) and answer.total == roll.total:
            answer = Answer(total=total, success=None if call.dc is None else total >= call.dc)
            play.put(CALLS, key, call.model_copy(update={"answers": call.answers | {creature.id: answer}}))
    play.tell_gm(msg("{name}’s {label} counts as {total}", name=creature.name, label=roll.label, total=total))
    if not roll.secret:
        play.tell_public(msg("{who}’s {label} counts as {total}", label=roll.label, total=total), creature)
    return None
