"""Spells, slots and concentration."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg, with_name
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import spell_facts
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers, plus
from tablekeep.hub.engine.rulebooks.fifth.characters.weapon_spells import Swing, swings_of, with_weapons
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import able, announce, chosen, perform
from tablekeep.hub.engine.rulebooks.fifth.combat.attacks import pay_for, use_of_attack
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import concentrate, let_go, rolled_with
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Focus, Standing, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import barred
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import OwnIntent, SlotLevel
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import at_level
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import PickingIntent
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import check_may_cast
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Activity, Duration, Effect
from tablekeep.hub.engine.rules.ledger import Holdings

Count = Annotated[int, Field(ge=-999, le=999)]


def runs_on(standing: Standing, spell: Spell) -> bool:
    held = not spell.concentration or (standing.focus is not None and standing.focus.spell == spell.name)
    return held and spell.id in standing.running


def able_to_cast(play: Play, creature_id: str, activity: Activity | None = None) -> Creature:
    caster = able(play, creature_id, activity)
    if state := barred(play.game, caster, "no_spells"):
        raise Conflict(
            "{name} is {state}, and can neither cast nor concentrate.", name=play.actor.name_of(caster), state=state
        )
    return caster


def _lasting(spell: Spell) -> Activity:
    """What it causes lasts as long as it does. If it lasts and causes nothing, its name marks its targets."""
    activity, effects = spell.activity, list(spell.activity.effects)
    if not effects and (spell.concentration or spell.rounds):
        effects = [Effect(do="condition", duration=Duration(until="source_start" if spell.rounds == 1 else None))]
    for index, effect in enumerate(effects):
        if spell.rounds and not (spell.concentration or effect.duration.until or effect.duration.rounds):
            duration = effect.duration.model_copy(update={"rounds": str(spell.rounds)})
            effects[index] = effect.model_copy(update={"duration": duration})
    by_hand = activity.by_hand or ("" if activity.effects else spell.text or spell.name)
    return activity.model_copy(update={"effects": effects, "by_hand": by_hand})


def _swung(play: Play, user: Creature, spell: Use, swing: Swing, extras: list[str]) -> Use:
    """The weapon's attack, made with the casting ability, and with the spell's own effects added."""
    casting = {"ability": spell.facts["casting"], "mod": spell.facts["mod"]}
    attack = use_of_attack(play, user, swing.attack.id, extras, made_with=casting)
    gap = spell.facts["mod"] - numbers_of(play.game, user).ledger.facts[swing.attack.facts["ability"]]
    first, *rest = attack.activity.effects
    first = first.model_copy(update={"value": plus(first.value or "0", gap), "name": swing.damage_type or first.name})
    own = [effect for effect in spell.activity.effects if effect.do != "weapon_attack"]
    activity = spell.activity.model_copy(update={"attack": attack.activity.attack, "effects": [first, *rest, *own]})
    facts = spell.facts | attack.facts
    return attack.model_copy(update={"name": spell.name, "activity": activity, "facts": facts, "gap": gap})


class Cast(PickingIntent):
    """Casts a spell: spends its slot, starts its concentration, and rolls its attacks, saves, damage and healing.

    The result is as for `attack`, with the `level` that it was cast at.
    """

    type: Literal["cast"] = "cast"
    spell: Reference
    level: SlotLevel | None = None
    """The slot to spend. Left out: a free casting if there is one, or else the lowest slot that will do."""
    ritual: bool = False
    again: bool = False
    """A spell that is still running acts once more, at no cost."""
    option: Reference | None = None
    """One of the spell's `options`. Left out, the first."""
    action: Reference | None = None
    """A monster's action that casts it, and is spent for it. Left out, one is used only if there is no other way."""
    extras: Annotated[list[Reference], Field(max_length=10)] = []
    """As for `attack`, where the spell is an attack with a weapon."""

    def apply(self, play: Play) -> Json:
        castable = numbers_of(play.game, play.own(self.creature)).spells.get(self.spell)
        user = able_to_cast(play, self.creature, castable.spell.activity if castable else None)
        if castable is None:
            raise NotFound("{name} has no spell “{spell}” ready.", name=play.actor.name_of(user), spell=self.spell[:64])
        if not self.again:
            check_may_cast(play, user)
        spent = standing_of(play.game, user.id).spent
        return self.cast(play, user, castable, self._pay(play, user, castable), spent)

    def cast(self, play: Play, user: Creature, castable: Castable, level: int, spent: Mapping[str, int]) -> Json:
        """It is paid for. `spent` is what its caster had spent before that."""
        spell, numbers = castable.spell, numbers_of(play.game, user)
        announce(play, user, self._told(spell, level))
        if spell.concentration and not self.again:
            concentrate(play, user, Focus(spell=spell.name, rounds=at_level(spell.longer, level) or spell.rounds))
        if spell.again:
            stand(play, user.id, running=standing_of(play.game, user.id).running | {spell.id: level})
        activity, now = with_weapons(numbers, _lasting(spell)), standing_of(play.game, user.id).spent
        facts = chosen(activity, self.option) | spell_facts(numbers, castable, level, self.again)
        facts["paid"] = [pool for pool in now if now[pool] > spent.get(pool, 0) and not pool.startswith("spell.")]
        facts["free"] = not any(pool.startswith("slot.") for pool in facts["paid"])
        use = Use(
            name=spell.name,
            by=user.id,
            activity=activity,
            facts=facts,
            attack=(castable.attack or "spell_attack") if activity.attack else "",
            damage="spell_damage",
            gap=castable.gap,
            sustained=spell.concentration,
            note=spell.text,
        )
        if spell.does("weapon_attack"):
            if not (swings := swings_of(numbers, activity)):
                raise Conflict("{name} needs a weapon that its caster is trained in.", name=spell.name)
            use = _swung(play, user, use, swings[facts["choice"] - 1], self.extras)
        return {"level": level, **perform(play, self, use)}

    def _told(self, spell: Spell, level: int) -> str:
        if self.again:
            return msg("{who} casts {spell} again", spell=spell.name)
        if self.ritual:
            return msg("{who} casts {spell} as a ritual", spell=spell.name)
        if level > spell.level:
            return msg("{who} casts {spell} at level {level}", spell=spell.name, level=level)
        return msg("{who} casts {spell}", spell=spell.name)

    def _action(self, numbers: Numbers, castable: Castable) -> Action | None:
        actions = [a for a in numbers.monster.every_action if self.spell in a.casts] if numbers.monster else []
        if self.action is None:
            return actions[0] if actions and castable.ways == {"slot"} and not numbers.slots else None
        if named := next((action for action in actions if action.id == self.action), None):
            return named
        raise NotFound("No action “{action}” of its own casts that spell.", action=self.action[:64])

    def _pay(self, play: Play, user: Creature, castable: Castable) -> int:
        spell, ways, daily = castable.spell, castable.ways, f"spell.{castable.spell.id}"
        if self.again:
            if not runs_on(standing := standing_of(play.game, user.id), spell):
                raise Conflict("{name} is not running.", name=spell.name)
            return standing.running[spell.id]
        if action := self._action(numbers_of(play.game, user), castable):
            pay_for(play, user, action)
            return action.cast_at or castable.cast_at or spell.level
        if self.ritual or ways == {"ritual"}:
            if "ritual" not in ways:
                raise Conflict(
                    "{name} cannot cast {other} as a ritual.", name=play.actor.name_of(user), other=spell.name
                )
            if play.game.fight:
                raise Conflict("A ritual takes ten minutes, which a fight does not have.")
            return spell.level
        takes_slots = bool(ways & {"slot", "daily_slot"})
        if not spell.level or ("at_will" in ways and not (self.level and takes_slots)):
            return castable.cast_at or spell.level
        if "daily" in ways and (not takes_slots or (self.level is None and pools.left(play.game, user, daily))):
            pools.spend(play, user, daily)
            return castable.cast_at or spell.level
        gift = numbers_of(play.game, user).ledger.holding(
            ["free_slot"], {"spell": spell.id, "spell_level": spell.level}
        )
        if gift and self.level in (None, spell.level):
            rolled_with(play, user.id, Holdings(gift[:1]))
            return spell.level
        level = pools.slot_for(play, user, spell.level, self.level)
        if "slot" not in ways:
            pools.spend(play, user, daily)
        pools.spend(play, user, f"slot.{level}")
        return level


class UseSlot(OwnIntent):
    """Spends a spell slot, and no more. 409 when none is left."""

    type: Literal["slot.use"] = "slot.use"
    level: SlotLevel
    count: Count = 1
    """Negative gives slots back."""

    def apply(self, play: Play) -> None:
        user = play.own(self.creature)
        pools.spend(play, user, f"slot.{self.level}", self.count)
        tell_count(play, user, msg("level {level} slots", level=self.level), f"slot.{self.level}")


def tell_count(play: Play, user: Creature, what: str, key: str) -> None:
    text = msg("{who}: {what}, {left} left", what=what, left=pools.left(play.game, user, key))
    play.tell_gm(with_name(text, user.name), entry=play.entry)
    if user.side != "foe":
        play.tell_public(text, user)


class Concentrate(OwnIntent):
    """Starts concentrating, which ends any earlier spell and all it caused. Every later hit rolls the save."""

    type: Literal["concentrate"] = "concentrate"
    spell: Name | None = None
    """Null drops it."""

    def apply(self, play: Play) -> None:
        if self.spell is not None:
            user = able_to_cast(play, self.creature)
            play.tell(msg("{who} concentrates on {spell}", spell=self.spell), user, entry=play.entry)
            concentrate(play, user, Focus(spell=self.spell))
        elif standing_of(play.game, (user := play.own(self.creature)).id).focus:
            let_go(play, user)
        else:
            raise Conflict("{name} is not concentrating.", name=play.actor.name_of(user))
