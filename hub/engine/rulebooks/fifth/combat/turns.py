"""What follows from the passing of turns, and from creatures coming, changing and going."""

from typing import Literal

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.fight import order
from tablekeep.hub.engine.game.fields import Reference
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Slot
from tablekeep.hub.engine.messages import msg, with_name
from tablekeep.hub.engine.rulebooks.fifth.characters.intents import arrived
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_all
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import (
    Dealer,
    awaited,
    fire,
    fire_endings,
    open_call,
    rolls_its_own,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.checks import can_answer, owed, save_against
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import end_on, let_go, mind, release_everyone
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import fails_outright, save_label
from tablekeep.hub.engine.rulebooks.fifth.combat.dying import DEATH, roll_death_save
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, STANDINGS, Call, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on, settle, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import REGENERATION
from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS, MONSTERS, RULES, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

LAIR_INITIATIVE = 20


def turn_began(play: Play, creature: Creature) -> None:
    release_everyone(play, lambda hold: hold.at == "start" and hold.whose == creature.id)
    if (focus := standing_of(play.game, creature.id).focus) and focus.rounds == 1:
        let_go(play, creature)
    elif focus and focus.rounds:
        stand(play, creature.id, focus=focus.model_copy(update={"rounds": focus.rounds - 1}))
    numbers = numbers_of(play.game, creature)
    pools.refill(play, creature.id, {key for key, pool in pools.pools_of(numbers).items() if pool.back == "turn"})
    spent = standing_of(play.game, creature.id).spent
    due = [key for key, pool in pools.pools_of(numbers).items() if pool.recharge and key in spent]
    due += [DEATH] * (status_of(creature) == "dying")
    due += [REGENERATION] * bool(numbers.monster and numbers.monster.regeneration and creature.hp < creature.max_hp)
    stand(play, creature.id, due=tuple(due))
    fire(play, "turn_start", creature.id)


def turn_ended(play: Play, creature: Creature) -> None:
    """The core has counted off each condition's turns; its holds follow suit. What the turn brought ends with it."""
    if DEATH in standing_of(play.game, creature.id).due and status_of(creature) == "dying":
        roll_death_save(play, creature)
    stand(play, creature.id, due=())
    fire(play, "turn_end", creature.id)
    holds = (hold for hold in holds_on(play.game, play.game.creatures[creature.id]) if hold.rounds != 1)
    ticked = tuple(hold.model_copy(update={"rounds": hold.rounds - 1}) if hold.rounds else hold for hold in holds)
    stand(play, creature.id, holds=ticked)
    release_everyone(play, lambda hold: hold.at == "end" and hold.whose == creature.id and not hold.this_turn)
    for key, standing in STANDINGS.of(play.game).items():
        if any(hold.this_turn for hold in standing.holds):
            stand(play, key, holds=tuple(hold.model_copy(update={"this_turn": False}) for hold in standing.holds))
    # One blow's conditions share one save.
    saves = {hold.strike or hold.condition: hold for hold in reversed(ticked) if hold.save}
    for condition, ability in {hold.condition: hold.save for hold in saves.values() if hold.save}.items():
        creature = play.game.creatures[creature.id]
        if not rolls_its_own(play.game, creature) or fails_outright(play.game, creature, ability):
            save_against(play, creature, condition)
        elif all(call.condition != condition for _, call in owed(play.game, creature.id)):
            label = save_label(ability)
            open_call(play, kind="save", label=label, waiting=(creature.id,), ability=ability, condition=condition)


def round_began(play: Play) -> None:
    """A turn that will never come ends nothing, so what waits for one ends now."""
    game = play.game
    acting = {c.id for c in game.creatures.values() if order.is_fighting(game, c) and order.takes_turns(game, c)}
    release_everyone(play, lambda hold: hold.whose and hold.whose not in acting)
    for creature_id in sorted(acting) if play.fight.round == 1 else ():
        end_on(play, creature_id, "fight_start")
        fire(play, "fight_start", creature_id)


def fight_ended(play: Play) -> None:
    release_everyone(play, lambda hold: hold.whose)
    for creature in [play.game.creatures[key] for key in STANDINGS.of(play.game) if key in play.game.creatures]:
        own = pools.pools_of(numbers_of(play.game, creature))
        pools.refill(play, creature.id, {key for key, pool in own.items() if pool.recharge or pool.back == "turn"})
        standing = standing_of(play.game, creature.id)
        stand(play, creature.id, due=(), running=standing.running if standing.focus else {})


def keep_its_rules(play: Play, creature: Creature) -> None:
    """The table's own copies of all that a creature can bring into play."""
    keep_all(play, CONDITIONS, play.content.entries(CONDITIONS))
    keep_all(play, RULES, play.content.entries(RULES))
    if creature.entry and creature.entry in play.content.entries(MONSTERS):
        casting = play.keep(MONSTERS, creature.entry).casting
        for known in casting.spells if casting else ():
            if known.spell in play.content.entries(SPELLS):
                play.keep(SPELLS, known.spell)


def creature_changed(play: Play, before: Creature | None, after: Creature | None) -> None:
    if after is None:
        if before:
            _left(play, before)
        return
    if before is None:
        if after.id not in play.outcome.writes.get(STANDINGS.name, ()):  # a summons comes with its hold
            play.put(STANDINGS, after.id, None)  # left by an earlier creature of this id whose arrival was undone
        keep_its_rules(play, after)
        after = arrived(play, after)
    elif after.conditions.keys() - before.conditions.keys():
        keep_its_rules(play, after)
    standing = standing_of(play.game, after.id)
    due = tuple(key for key in standing.due if _still_due(after, key))
    stand(play, after.id, holds=tuple(holds_on(play.game, after)), due=due)
    mind(play, after.id)
    if before and before.conditions:
        fire_endings(play, before)
    settle(play, after.id)
    after = play.game.creatures[after.id]
    for key, call in owed(play.game, after.id):
        if call.card and status_of(after) == "dead":
            _spare(play, call.card, after)
        elif not call.card and _is_moot(play, call, after):
            _excuse(play, key, after.id)


def _still_due(creature: Creature, key: str) -> bool:
    if key == REGENERATION:  # a troll at 0 gets up again
        return creature.hp < creature.max_hp
    return status_of(creature) == ("dying" if key == DEATH else "up")


def _is_moot(play: Play, call: Call, creature: Creature) -> bool:
    if not can_answer(creature):
        return True
    if call.condition:
        return not any(hold.save and hold.condition == call.condition for hold in holds_on(play.game, creature))
    return call.kind == "initiative" and creature.initiative is not None


def _spare(play: Play, key: str, creature: Creature) -> None:
    """The dead make no save, and what it was against passes them by."""
    if card := CARDS.of(play.game).get(key):
        dealer = Dealer(play, key, card)
        for index, strike in awaited(card):
            if strike.target == creature.id:
                dealer.put(index, strike.model_copy(update={"scale": "miss"}))
                dealer.land(index)
        dealer.call_for_saves()


def _excuse(play: Play, key: str, creature_id: str) -> None:
    call = CALLS.of(play.game)[key]
    waiting = tuple(other for other in call.waiting if other != creature_id)
    play.put(CALLS, key, None if call.condition else call.model_copy(update={"waiting": waiting}))


def _left(play: Play, creature: Creature) -> None:
    let_go(play, creature)
    release_everyone(play, lambda hold: hold.source == creature.id)
    release_everyone(play, lambda hold: "source_unconscious" in hold.ends_on and hold.facts["caster"] == creature.id)
    play.put(STANDINGS, creature.id, None)
    for key, card in CARDS.of(play.game).items():
        if creature.id in (card.by, *(use.by for use in card.uses), *(strike.target for strike in card.strikes)):
            strikes = tuple(s.model_copy(update={"target": ""}) if s.target == creature.id else s for s in card.strikes)
            uses = tuple(use.model_copy(update={"by": None}) if use.by == creature.id else use for use in card.uses)
            by = None if card.by == creature.id else card.by
            changed = card.model_copy(update={"strikes": strikes, "uses": uses, "by": by})
            play.put(CARDS, key, changed)
            Dealer(play, key, changed).call_for_saves()
    for key, _ in owed(play.game, creature.id):
        _excuse(play, key, creature.id)


def seat_lair(play: Play, creature: Creature) -> None:
    """At 20, behind every creature that has 20."""
    fight, numbers = play.fight, numbers_of(play.game, creature)
    if numbers.ledger.holding(["legendary"]) and not (numbers.monster and numbers.monster.lair_actions):
        return  # a 2024 lair adds to its monster, and takes no turn
    lair = Slot(
        id=f"lair of {creature.id}", creatures=(), label=msg("Lair"), initiative=LAIR_INITIATIVE, owner=creature.id
    )
    if standing_of(play.game, creature.id).lair and all(slot.owner != creature.id for slot in fight.slots):
        ahead = sum(order.slot_rank(play.game, slot)[0] <= -LAIR_INITIATIVE for slot in fight.slots)
        play.change_fight(slots=(*fight.slots[:ahead], lair, *fight.slots[ahead:]))


class Lair(Intent):
    """Says whether a creature is in its lair. In a fight a 2014 lair has a row at initiative 20, and loses ties."""

    type: Literal["lair"] = "lair"
    creature: Reference
    on: bool = True

    def apply(self, play: Play) -> None:
        creature, fight = play.known(self.creature), play.game.fight
        if standing_of(play.game, creature.id).lair == self.on:
            if self.on:
                raise Conflict("{name} is in its lair already.", name=creature.name)
            raise Conflict("{name} is out of its lair already.", name=creature.name)
        stand(play, creature.id, lair=self.on)
        line = msg("{who} is in its lair") if self.on else msg("{who} is out of its lair")
        play.tell_gm(with_name(line, creature.name))
        if fight and self.on and order.is_fighting(play.game, creature):
            seat_lair(play, creature)
        elif fight and not self.on:
            play.change_fight(slots=tuple(slot for slot in fight.slots if slot.owner != creature.id))
            if fight.position is not None and play.fight.position is None:
                order.pass_turn(play, fight.position)
