"""Using a feature, an item or whatever else brings an activity."""

from typing import Literal

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.intents.health import heal
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.view import ways_to_use, weapons_for
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import able, announce, chosen, perform
from tablekeep.hub.engine.rulebooks.fifth.combat.attacks import action_of, use_of_attack
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import facts_for, named
from tablekeep.hub.engine.rulebooks.fifth.combat.magic import Count, tell_count
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import SlotLevel
from tablekeep.hub.engine.rulebooks.fifth.combat.triggers import use_of
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import REGENERATION
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import PickingIntent
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import USE, Activity
from tablekeep.hub.engine.rules.formula import holds, read


def _possible(game: Game, use: Use, numbers: Numbers) -> bool:
    """Nobody pays for a blow with no weapon that will do, or to refill what is full."""
    facts, effects = facts_for(game, use, None), use.activity.effects
    if any(effect.do == "weapon_attack" for effect in effects) and not weapons_for(numbers, use.activity):
        return False
    full = all(effect.do == "restore" and named(effect, facts) not in facts["spent"] for effect in effects)
    return holds(use.activity.when, facts) and not (effects and full and use.activity.targets.who == "self")


class UseFeature(PickingIntent):
    """Uses a character's feature, with its dice and conditions. For a monster it counts off a use, and no more."""

    type: Literal["feature.use"] = "feature.use"
    feature: Reference
    """A monster's is an action's id, `legendary`, `resistance` or `regeneration`."""
    count: Count = 1
    """How many uses or points. Negative gives them back."""
    option: Reference | None = None
    """One of the feature's `options`. Left out, the first."""
    level: SlotLevel | None = None
    """The slot for a feature that takes one; by default the lowest left."""

    def apply(self, play: Play) -> Json | None:
        user = play.own(self.creature)
        numbers = numbers_of(play.game, user)
        held, action = numbers.features.get(self.feature), action_of(numbers, self.feature)
        if held and self.count > 0 and (held.on(USE) or held.uses is None):
            return self.use(play, user, held)
        if self.feature == REGENERATION and REGENERATION in (due := standing_of(play.game, user.id).due):
            stand(play, user.id, due=tuple(other for other in due if other != REGENERATION))
            amount = numbers.monster.regeneration if numbers.monster else 0
            heal(play, user.id, amount, msg("regeneration"))
            return None
        if not (held or action or self.feature in (pools.LEGENDARY, pools.RESISTANCE)):
            raise NotFound(
                "{name} has no feature “{feature}” to use now.",
                name=play.actor.name_of(user),
                feature=self.feature[:64],
            )
        key = pools.action_key(action) if action else self.feature
        if held:
            spends = (pool for activity in held.activities for pool in activity.cost.spends if pool != "slot")
            key = next(spends, f"feature.{held.id}")
        pools.spend(play, user, key, self.count)
        tell_count(play, user, held.name if held else action.name if action else pools.pools_of(numbers)[key].name, key)
        return None

    def use(self, play: Play, user: Creature, held: HeldFeature) -> Json:
        ways = ways_to_use(numbers := numbers_of(play.game, user), held) or [Activity()]
        activity = next((way for way in ways if (self.option or "").lower() in map(str.lower, way.options)), ways[0])
        # A save that has just stunned or felled its maker can still be rolled again.
        if activity.targets.who != "self" or not any(e.do in ("adjust_roll", "reroll") for e in activity.effects):
            able(play, user.id, activity)
        facts = {**held.facts, **chosen(activity, self.option), "count": self.count, "spell": held.facts.get("cause")}
        if not _possible(play.game, use_of(held, activity, user.id, facts), numbers):
            raise Conflict("{name} would do nothing now. {text}", name=held.name, text=held.text)
        price = pools.price_of(play, user, held, activity.cost, facts, self.level)
        counts = any("count" in read(amount).names for amount in activity.cost.spends.values())
        price = {key: each * (1 if counts else self.count) for key, each in price.items()}
        pools.pay(play, user, price)
        announce(play, user, msg("{who} uses {name}", name=held.name))
        if weapons := weapons_for(numbers, activity):
            use = use_of_attack(play, user, weapons[facts.get("choice", 1) - 1].id)
            aimed = {field: getattr(activity, field) for field in ("targets", "repeats", "by_hand")}
            return perform(play, self, use.doing(**aimed))
        attack = {
            "attack": next((key for key in (f"attacks.{held.id}", "spell_attack") if key in numbers.why), "attacks")
        }
        return perform(
            play, self, use_of(held, activity, user.id, facts, price=price, **(attack if activity.attack else {}))
        )
