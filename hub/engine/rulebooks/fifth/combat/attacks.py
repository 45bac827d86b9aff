"""Attacks, monsters' actions and area effects, and what a reaction changes afterwards."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Name, Points, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers, Wielded
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import activity_of
from tablekeep.hub.engine.rulebooks.fifth.characters.view import riders_for
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import able, announce, perform, play_card
from tablekeep.hub.engine.rulebooks.fifth.combat.card_views import card_view
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import Dealer
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CARDS, Material, Scale, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.revisions import REVISIONS
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import (
    COVER,
    MOST_TARGETS,
    AimedIntent,
    Cover,
    OwnIntent,
    SlotLevel,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.triggers import use_of
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, DamageType, Dice, Difficulty
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Activity, Effect, Save
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.rule import NO_FACTS

MOST_IN_A_ROUTINE = 30


def action_of(numbers: Numbers, action_id: str) -> Action | None:
    return next((a for a in numbers.monster.every_action if a.id == action_id), None) if numbers.monster else None


def answers_a_roll(action: Action) -> bool:
    return any(effect.do in REVISIONS for effect in action.effects)


def routine_of(monster: FifthMonster, index: int) -> list[tuple[Action, int | str]]:
    """Its attacks, each with a count or dice. What has no attack roll is aimed apart, as it catches others."""
    actions = {action.id: action for action in monster.every_action}
    steps = [(actions[step.action], step.dice or step.count) for step in monster.multiattack[index]]
    return [(action, count) for action, count in steps if action.attack is not None]


class Attack(AimedIntent):
    """Rolls a weapon or a monster's action at its targets, and applies all that comes of it.

    The result has `attack` (the card's id) and `strikes`; a player's holds no foe's numbers. With no targets an
    attack is only rolled, and any other action only spent. Faces go attack by attack: the d20, its damage, and any
    save to keep concentration; a save that comes with a hit goes before the damage.
    """

    type: Literal["attack"] = "attack"
    action: Reference
    """An id from `sheet.attacks` or `combat.actions`."""
    extras: Annotated[list[Reference], Field(max_length=10)] = []
    """Features that add damage, such as `sneak-attack`. What they cost is spent only on a hit."""
    level: SlotLevel | None = None
    """The slot for an extra that takes one; by default the lowest left."""
    weapon: Material | None = None
    """In place of what the sheet says."""
    knock_out: bool = False
    """A melee hit that fells its target leaves it stable, or under the 2024 rules unconscious with 1 hit point."""
    mastery: Reference | Literal[False] | None = None
    """One of the attack's `combat.masteries`, by default the first. With false, none."""

    def apply(self, play: Play) -> Json:
        user = play.own(self.creature)
        numbers = numbers_of(play.game, user)
        action = action_of(numbers, self.action)
        if not (action and numbers.monster and action in numbers.monster.traits):  # some go off as it dies
            able(play, self.creature, activity_of(action) if action else None)
        if not (action or self.action in numbers.attacks):
            raise NotFound(
                "{name} has no attack or action “{action}”.", name=play.actor.name_of(user), action=self.action[:64]
            )
        if action and action.casts and action.attack is None:
            raise Conflict("{name} is a spell: send `cast` with it as the `action`.", name=action.name)
        use = use_of_attack(play, user, self.action, self.extras, self.level, self.mastery)
        if self.knock_out and not use.facts.get("melee"):
            raise Conflict("Only a melee attack can knock a creature out.")
        facts = use.facts | ({"material": self.weapon} if self.weapon else {})
        announce(play, user, msg("{who} uses {name}", name=use.name))
        by_hand = (action.text or action.name) if action and not use.activity.effects else ""
        use = use.model_copy(update={"knock_out": self.knock_out, "facts": facts})
        if action and answers_a_roll(action):  # with no target, as a parry is, it is for its user
            return perform(play, self.model_copy(update={"targets": self.targets or [user.id]}), use)
        shots = {} if action else use.activity.cost.price({})  # paid last, since its attack goes with the last one
        for pool in shots:
            pools.require(play, user, pool, len(set(self.targets)))
        result = play_card(play, self, use.name, [use], self.targets, by_hand)
        pools.pay(play, user, {pool: max(1, len(set(self.targets))) for pool in shots})
        return result


def _mastering(attack: Wielded, mastery: str | Literal[False]) -> Wielded:
    if mastery and mastery not in attack.facts.get("masteries", ()):
        raise Conflict("That attack cannot be made with the mastery “{mastery}”.", mastery=mastery[:64])
    return attack._replace(facts=attack.facts | {"mastery": mastery or None})


def use_of_attack(
    play: Play,
    user: Creature,
    key: str,
    extras: Collection[str] = (),
    level: int | None = None,
    mastery: str | Literal[False] | None = None,
    made_with: Facts = NO_FACTS,
) -> Use:
    """A monster's action is paid for here. What comes with a hit is paid for as it lands.

    `made_with` are facts in place of the attack's own, such as another ability.
    """
    numbers = numbers_of(play.game, user)
    attack, action = numbers.attacks.get(key), action_of(numbers, key)
    attack = attack and attack._replace(facts={**attack.facts, **made_with})
    if attack and mastery is not None:
        attack = _mastering(attack, mastery)
    if action:
        pay_for(play, user, action)
    offered = list(riders_for(numbers, attack.facts)) if attack and attack.activity.effects else []
    if stray := next((extra for extra in extras if all(extra != each for each, _, _ in offered)), None):
        raise Conflict("“{stray}” adds nothing to that attack.", stray=stray[:64])
    if attack is None:
        assert action
        return Use(name=action.name, by=user.id, activity=activity_of(action), facts={"spell": action.spell})
    attack = attack._replace(facts=attack.facts | {"extras": sorted(extras)}) if extras else attack
    riders, sustained = [], {hold.condition for hold in holds_on(play.game, user) if hold.caster == user.id}
    for each, held, activity in offered:
        if each in extras or not activity.optional:
            facts = {**attack.facts, **held.facts}
            price = pools.price_of(play, user, held, activity.cost, facts, level)
            for pool, count in price.items() if activity.optional else ():
                pools.require(play, user, pool, count)
            riders.append(use_of(held, activity, user.id, facts, price=price, sustained=held.id in sustained))
    keys = {"attack": f"attacks.{key}", "damage": f"damage.{key}"}
    return Use(name=attack.name, by=user.id, activity=attack.activity, facts=attack.facts, riders=tuple(riders), **keys)


def pay_for(play: Play, user: Creature, action: Action) -> None:
    monster = numbers_of(play.game, user).monster
    if monster and action in monster.legendary and play.game.fight:
        if user.id in play.fight.acting:
            raise Conflict("A legendary action is taken at the end of another creature’s turn.")
        pools.spend(play, user, pools.LEGENDARY, action.cost)
    if action.limit:
        pools.spend(play, user, pools.action_key(action))


class Multiattack(AimedIntent):
    """Rolls every attack of a monster's routine in one step. They stop at a target that falls: see `unspent`."""

    type: Literal["multiattack"] = "multiattack"
    routine: Annotated[int, Field(ge=0)] = 0
    """From `combat.routines`."""

    def apply(self, play: Play) -> Json:
        user = able(play, self.creature)
        numbers = numbers_of(play.game, user)
        monster = numbers.monster
        if not (monster and self.routine < len(monster.multiattack) and (steps := routine_of(monster, self.routine))):
            raise NotFound("{name} has no such multiattack.", name=play.actor.name_of(user))
        announce(play, user, msg("{who} uses Multiattack"))
        run: list[Use] = []
        for action, count in steps:
            use = use_of_attack(play, user, action.id)
            times = count if isinstance(count, int) else play.roll(count, msg("Attacks"), user, gm_only=True).total
            run += [use] * max(1, min(MOST_IN_A_ROUTINE, times))
        run = run[:MOST_IN_A_ROUTINE]
        return play_card(play, self, msg("Multiattack"), run, self.targets[: len(run)])


class Area(Intent):
    """Rolls one save for each creature, in the order given, and applies full or half damage in one step."""

    type: Literal["area"] = "area"
    creatures: Annotated[list[Reference], Field(min_length=1, max_length=MOST_TARGETS)]
    amount: Points | None = None
    dice: Dice | None = None
    """In place of `amount`: rolled once for all, after the saves."""
    damage_type: DamageType | None = None
    save: Ability
    dc: Difficulty
    half: bool = False
    """A success takes half. Otherwise it takes none."""
    condition: Name | None = None
    """Caused by a failure."""
    spell: bool = False
    cover: Cover | None = None
    name: Name = "Area effect"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if (self.amount is not None) + (self.dice is not None) != 1 and (self.dice or not self.condition):
            raise ValueError(msg("give either amount or dice, or else a condition"))
        return self

    def apply(self, play: Play) -> Json:
        targets = [play.known(key).id for key in dict.fromkeys(self.creatures)]
        name = self.name[0].upper() + self.name[1:] if "name" in self.model_fields_set else msg("Area effect")
        dice = self.dice or (None if self.amount is None else str(self.amount))
        effects = [Effect(do="damage", value=dice, name=self.damage_type, half=self.half)] if dice else []
        effects += [Effect(do="condition", name=self.condition.lower())] if self.condition else []
        activity = Activity(save=Save(ability=self.save, dc=str(self.dc)), effects=effects)
        play.label = msg("{name} on {count}", name=name, count=len(targets))
        play.tell_gm(play.label, entry=play.entry, card={"kind": "attack", "n": play.entry})
        use = Use(name=name, activity=activity, facts={"spell": self.spell})
        dealer = Dealer.of_new(play, name, None, cover=COVER[self.cover])
        dealer.run([(use, key) for key in targets])
        return {"attack": dealer.key, **card_view(play.game, play.actor, dealer.card)}


class AmendAttack(Intent):
    """Changes one strike of a recent card, for a reaction. It lands afresh with the same dice.

    Falling, conditions and lost concentration follow. `resist` spends a legendary resistance to make the save.
    """

    type: Literal["attack.amend"] = "attack.amend"
    attack: Reference
    strike: Annotated[int, Field(ge=0)] = 0
    to: Scale | Literal["resist"]

    def apply(self, play: Play) -> Json:
        card = CARDS.of(play.game).get(self.attack)
        if card is None or self.strike >= len(card.strikes) or card.strikes[self.strike].void:
            raise NotFound("That attack is no longer kept. Correct the hit points instead.")
        strike, dealer = card.strikes[self.strike], Dealer(play, self.attack, card)
        target = play.known(strike.target)
        if self.to == strike.scale:
            raise Conflict("It stands so already.")
        if self.to == "resist" and strike.saved is not False:
            raise Conflict("{name} has not failed a save there.", name=target.name)
        name = card.uses[strike.use].name
        play.label = msg(
            "{name} at {target}: {outcome}", name=name, target=target.name, outcome=term("strike", self.to)
        )
        play.tell_gm(play.label, entry=play.entry)
        play.tell_public(msg("{who}: the last blow is taken back"), target)
        play.source = msg("a reaction")
        if self.to == "resist":
            pools.spend(play, target, pools.RESISTANCE)
        dealer.amend(self.strike, **({"saved": True} if self.to == "resist" else {"scale": self.to}))
        return {**card_view(play.game, play.actor, dealer.card)}


class Recharge(OwnIntent):
    """Rolls the d6 for a spent action, as its user's turn prompts. The result has `total` and `success`."""

    type: Literal["recharge"] = "recharge"
    action: Reference

    def apply(self, play: Play) -> Json:
        user = play.own(self.creature)
        action = action_of(numbers_of(play.game, user), self.action)
        if not (action and action.limit and action.limit.recharge):
            raise NotFound("{name} has no such action that recharges.", name=play.actor.name_of(user))
        key, due = pools.action_key(action), standing_of(play.game, user.id).due
        if key not in due:
            raise Conflict("{name} is rolled for once it is spent, as its user’s turn starts.", name=action.name)
        roll = play.roll("1d6", msg("{name} recharge", name=action.name), user, gm_only=user.side == "foe")
        stand(play, user.id, due=tuple(other for other in due if other != key))
        if success := roll.total >= action.limit.recharge:
            pools.refill(play, user.id, {key})
            play.tell_gm(
                msg("{name}’s {action} is back: {total}", name=user.name, action=action.name, total=roll.total)
            )
        else:
            play.tell_gm(
                msg("{name}’s {action} is not back: {total}", name=user.name, action=action.name, total=roll.total)
            )
        return {"total": roll.total, "success": success}
