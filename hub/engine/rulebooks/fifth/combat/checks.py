"""Checks and saves: rolled from a sheet, or called for and answered seat by seat."""

from typing import Literal, Self

from pydantic import model_validator

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import ONLY, Creature, Game
from tablekeep.hub.engine.intents import fight
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import MOST_CALLS, Dealer, awaited, open_call
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import release
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import (
    check_label,
    face_of,
    fails_outright,
    note_failure,
    roll_check,
    roll_d20,
    roll_save,
    save_label,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, CUSTOMS, Answer, Call, Customs, customs_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import RollIntent, Targets
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, Difficulty
from tablekeep.hub.engine.rules.ledger import Edge


class RollCheck(RollIntent):
    """Rolls a skill or an ability. The result has `total`, `face`, and with a `dc`, `success`."""

    type: Literal["check"] = "check"
    skill: Reference | None = None
    ability: Ability | None = None
    dc: Difficulty | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.skill is None) == (self.ability is None):
            raise ValueError(msg("give either skill or ability"))
        return self

    def apply(self, play: Play) -> Json:
        creature, play.plain = play.own(self.creature), True
        total = roll_check(play, creature, self.ability or "str", self.skill, self.edge)
        result = {"total": total, "face": face_of(play.outcome.rolls[-1])}
        return result if self.dc is None else result | {"success": total >= self.dc}


class RollSave(RollIntent):
    """Rolls a saving throw. The result is as for `check`; 409 where a condition makes it fail outright."""

    type: Literal["save"] = "save"
    ability: Ability
    dc: Difficulty | None = None

    def apply(self, play: Play) -> Json:
        creature, play.plain = play.own(self.creature), True
        if fails_outright(play.game, creature, self.ability):
            raise Conflict("{name} fails that save without a roll.", name=play.actor.name_of(creature))
        answer = roll_save(play, creature, self.ability, self.dc, self.edge)
        return answer.model_dump(exclude_none=True) | {"face": face_of(play.outcome.rolls[-1])}


def save_against(play: Play, creature: Creature, condition: str, edge: Edge | None = None) -> Answer:
    """One roll for each different save that would end the condition."""
    answer = Answer(total=0)
    holds = [hold for hold in holds_on(play.game, creature) if hold.condition == condition]
    for ability, dc, spell in dict.fromkeys((hold.save, hold.dc, hold.spell) for hold in holds if hold.save):
        answer = roll_save(play, creature, ability, dc, edge, facts={"spell": spell, "against": {condition}})
        play.tell_gm(
            msg(
                "{name} saves against being {condition}: {total} against {dc}",
                name=creature.name,
                condition=term("condition", condition),
                total=answer.total,
                dc=dc,
            )
        )
        if answer.success:
            shake_off(play, creature.id, condition, ability, dc)
        elif dc is not None and not fails_outright(play.game, creature, ability):
            note_failure(play, creature, answer.total, dc, condition=condition, save=ability)
    return answer


def shake_off(play: Play, creature_id: str, condition: str, ability: Ability | None, dc: int | None) -> None:
    """What one blow caused together ends together."""
    alike = [h for h in holds_on(play.game, play.game.creatures[creature_id]) if (h.save, h.dc) == (ability, dc)]
    marks = {hold.strike for hold in alike if hold.condition == condition} - {None}
    release(play, creature_id, [h for h in alike if h.condition == condition or h.strike in marks].__contains__)


def can_answer(creature: Creature) -> bool:
    return not creature.away and status_of(creature) != "dead"


def owed(game: Game, creature_id: str) -> list[tuple[str, Call]]:
    """The calls that wait for a creature, oldest first."""
    return sorted(((k, c) for k, c in CALLS.of(game).items() if creature_id in c.waiting), key=lambda item: item[1].n)


def _call(play: Play, key: str) -> Call:
    if (call := CALLS.of(play.game).get(key)) is None:
        raise NotFound("Nothing waits for that roll now.")
    return call


def _answer(play: Play, key: str, creature: Creature, edge: Edge | None) -> Answer:
    call = _call(play, key)
    if call.card and (card := CARDS.of(play.game).get(call.card)):
        dealer = Dealer(play, call.card, card)
        mine = [index for index, strike in awaited(card) if strike.target == creature.id]
        dealer.finish(mine, edge, now=True)
        dealer.call_for_saves()
        last = dealer.card.strikes[mine[-1]] if mine else None
        return Answer(total=(last and last.save_total) or 0, success=last.saved if last else None)
    if call.condition:
        answer = save_against(play, creature, call.condition, edge)
    elif call.kind == "initiative":
        answer = Answer(total=roll_d20(play, creature, "initiative", call.label, [edge]).total)
        play.change(creature, initiative=answer.total)
    elif call.kind == "save":
        answer = roll_save(play, creature, call.ability, None, edge, gm_only=call.secret)
    else:
        answer = Answer(total=roll_check(play, creature, call.ability, call.skill, edge, gm_only=call.secret))
    if not call.condition:
        play.tell_gm(msg("{name} rolls {total} for {label}", name=creature.name, total=answer.total, label=call.label))
    judged = answer if call.dc is None else Answer(total=answer.total, success=answer.total >= call.dc)
    waiting = tuple(other for other in call.waiting if other != creature.id)
    call = call.model_copy(update={"waiting": waiting, "answers": call.answers | {creature.id: judged}})
    play.put(CALLS, key, call if waiting or not (call.condition or call.card) else None)
    return answer


def _begin_if_ready(play: Play, key: str) -> None:
    call = CALLS.of(play.game).get(key)
    if not call or call.kind != "initiative" or any(other in play.game.creatures for other in call.waiting):
        return
    play.put(CALLS, key, None)
    here = [c.id for c in play.game.creatures.values() if not c.away and (not call.fighters or c.id in call.fighters)]
    if here and not play.game.fight:
        # It is the GM's fight that starts, whoever rolled last: hidden foes' rolls must not reach that player.
        with play.as_the_gm():
            fight.StartFight(creatures=sorted(here, key=lambda other: play.game.creatures[other].added)).apply(play)


def roll_for_the_rest(play: Play, key: str) -> None:
    play.label = msg("Roll {label} for the rest", label=_call(play, key).label)
    for creature_id in _call(play, key).waiting:
        if creature_id in play.game.creatures and key in CALLS.of(play.game):
            _answer(play, key, play.game.creatures[creature_id], None)
    _begin_if_ready(play, key)
    if (call := CALLS.of(play.game).get(key)) and (call.card or call.condition):
        play.put(CALLS, key, None)


class CallFor(Intent):
    """Asks seats for a check or a save. Finished calls are cleared away. The result has `call`."""

    type: Literal["call"] = "call"
    creatures: Targets | None = None
    """By default every hero. The dead and those who are away are not asked."""
    skill: Reference | None = None
    ability: Ability | None = None
    save: Ability | None = None
    dc: Difficulty | None = None
    """Only the GM sees it, and who passed."""
    secret: bool = False
    """Only the GM sees the rolls."""

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if sum(given is not None for given in (self.skill, self.ability, self.save)) != 1:
            raise ValueError(msg("give one of skill, ability and save"))
        return self

    def apply(self, play: Play) -> Json:
        heroes = (c.id for c in play.game.creatures.values() if c.side == "hero")
        named = map(play.known, dict.fromkeys(heroes if self.creatures is None else self.creatures))
        asked = [creature for creature in named if can_answer(creature)]
        if not asked:
            raise Conflict("There is nobody to ask.")
        play.put_all(
            CALLS, {k: None for k, c in CALLS.of(play.game).items() if not c.waiting and c.kind != "initiative"}
        )
        if len(CALLS.of(play.game)) >= MOST_CALLS:
            raise Conflict("{most} calls are waiting. Close one first.", most=MOST_CALLS)
        ability = self.save or self.ability or "str"
        label = save_label(ability) if self.save else check_label(play.game, asked[0], ability, self.skill)
        play.label = msg("Call for {label}", label=label)
        play.tell_gm(play.label)
        fields = self.model_dump(include={"skill", "dc", "secret"}) | {"waiting": tuple(c.id for c in asked)}
        return {"call": open_call(play, kind="save" if self.save else "check", label=label, ability=ability, **fields)}


class AnswerCall(RollIntent):
    """Makes a roll that is owed. The result has `total`, unless the call is secret."""

    type: Literal["call.answer"] = "call.answer"
    call: Reference | None = None
    """By default the oldest that waits for this creature."""

    def apply(self, play: Play) -> Json:
        creature = play.own(self.creature)
        key, call = next(((k, c) for k, c in owed(play.game, creature.id) if self.call in (None, k)), ("", None))
        if call is None:
            raise Conflict("Nothing waits for {name} to roll.", name=play.actor.name_of(creature))
        play.label = msg("{name} rolls {label}", name=creature.name, label=call.label)
        answer = _answer(play, key, creature, self.edge)
        _begin_if_ready(play, key)
        return {} if call.secret and play.actor.role != "gm" else answer.model_dump(exclude_none=True)


class RollForTheRest(Intent):
    """Rolls for all whom a call still waits for, in the order that they were asked."""

    type: Literal["call.rest"] = "call.rest"
    call: Reference

    def apply(self, play: Play) -> None:
        roll_for_the_rest(play, self.call)


class CloseCall(Intent):
    """Drops a call, answered or not. A save against an attack cannot be dropped: amend the attack to a miss."""

    type: Literal["call.close"] = "call.close"
    call: Reference

    def apply(self, play: Play) -> None:
        if (call := _call(play, self.call)).card:
            raise Conflict("An attack waits for that save. Roll for the rest, or make it a miss.")
        play.label = msg("Close the call for {label}", label=call.label)
        play.put(CALLS, self.call, None)


class EditCustoms(Intent):
    """Chooses who rolls the heroes' initiative and saves. The hub always rolls the save for concentration."""

    type: Literal["table.rolls"] = "table.rolls"
    own: bool
    """True for the players, on their phones and tokens."""

    def apply(self, play: Play) -> None:
        play.put(CUSTOMS, ONLY, Customs(own_rolls=self.own))
        own, hubs = msg("Players roll their own initiative and saves"), msg("The hub rolls initiative and saves")
        play.tell(own if self.own else hubs)


class StartFight(fight.StartFight):
    """Starts round 1. Where players roll their own initiative, it calls for that, and starts with the last answer.

    Sent again meanwhile, it rolls for the rest.
    """

    overrides = True

    def apply(self, play: Play) -> None:
        game = play.game
        if not game.fight and (key := next((k for k, c in CALLS.of(game).items() if c.kind == "initiative"), None)):
            roll_for_the_rest(play, key)
            return
        named = [play.known(key) for key in dict.fromkeys(self.creatures or ())]
        fighters = game.creatures.values() if self.creatures is None else named
        owing = tuple(c.id for c in fighters if c.side == "hero" and c.initiative is None and can_answer(c))
        if game.fight or not (owing and customs_of(game).own_rolls):
            super().apply(play)
            return
        play.tell(msg("Roll initiative"))
        open_call(play, kind="initiative", label=msg("Initiative"), waiting=owing, fighters=tuple(c.id for c in named))
