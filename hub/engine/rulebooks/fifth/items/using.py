"""Drinking a potion, reading a scroll, and every other use of an item."""

from typing import Literal

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import spell_facts
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import able, chosen
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import inflict
from tablekeep.hub.engine.rulebooks.fifth.combat.features import UseFeature
from tablekeep.hub.engine.rulebooks.fifth.combat.magic import Cast, able_to_cast
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Count
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import PickingIntent
from tablekeep.hub.engine.rulebooks.fifth.items.charges import require, spend
from tablekeep.hub.engine.rulebooks.fifth.items.holding import Holder
from tablekeep.hub.engine.rulebooks.fifth.items.kit import dc_of, held_as
from tablekeep.hub.engine.rulebooks.fifth.items.things import Ready, Thing
from tablekeep.hub.engine.rulebooks.fifth.items.unidentified import revealed
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.rule import Rule


class UseItem(PickingIntent):
    """Uses an item: takes its charges or uses it up, and rolls and applies what it does. The result is as for `cast`.

    With no targets, what is meant for a friend is for its user. Trying what is unidentified only tells the GM.
    """

    type: Literal["item.use"] = "item.use"
    item: Reference
    power: Reference | None = None
    """An id from `sheet.powers`, or that of one of the item's spells. Left out, its first."""
    charges: Count | None = None
    """How many to spend, where more do more. Left out, the fewest."""
    option: Reference | None = None
    """One of the power's `options`. Left out, the first."""

    def apply(self, play: Play) -> Json | None:
        user = play.own(self.creature)
        thing = Holder(play, user.id).thing(self.item)
        if thing.carried.unidentified:
            able(play, user.id)
            truth = revealed(play.game, thing.carried).name
            play.tell_gm(msg("{name} tries {item}, which is {truth}", name=user.name, item=thing.name, truth=truth))
            play.tell_public(msg("{who} tries {item}", item=thing.name), user)
            play.plain = True
            return None
        if thing.id not in numbers_of(play.game, user).things:
            raise Conflict("{name} cannot reach {item} in this shape.", name=play.actor.name_of(user), item=thing.name)
        if not thing.awake:
            raise Conflict("{item} needs attunement first.", item=thing.name)
        ready = self._power_of(thing)
        spends = thing.spends(ready)
        charges = spends[0] if self.charges is None else self.charges
        if charges not in spends:
            raise Conflict(
                "{name} takes from {least} to {most} charges.", name=ready.name, least=spends[0], most=spends[-1]
            )
        price = thing.price(ready, charges)
        for pool, count in price.items():
            require(play.game, user, pool, count)
        aimed: Json = self.given("item", "power", "charges") | {"targets": self._targets(play, ready)}
        picks = standing_of(play.game, user.id).picks
        if ready.spell:
            result = self._cast(play, user, thing, ready, ready.spell, Cast(spell=ready.spell.id, **aimed), charges)
        else:
            held = held_as(thing, ready, numbers_of(play.game, user).ledger)
            result = UseFeature(feature=ready.id, count=max(1, charges), **aimed).use(play, user, held)
        stand(play, user.id, picks=picks)  # its user cannot pick that creature again without the item
        for pool, count in price.items():  # last, since the item may go with it
            spend(play, user.id, pool, count)
        return result

    def _power_of(self, thing: Thing) -> Ready:
        chosen = [ready for ready in thing.powers if ready.is_chosen]
        if not chosen:
            raise Conflict("{item} has nothing to use.", item=thing.name)
        for ready in chosen:
            if self.power in (None, ready.id, ready.power.spell):
                return ready
        raise NotFound("{item} has no power “{power}”.", item=thing.name, power=(self.power or "")[:64])

    def _targets(self, play: Play, ready: Ready) -> list[str]:
        activity = ready.spell.activity if ready.spell else ready.activities[0]
        targets = self.targets or [self.creature] * (activity.targets.who == "friend" and len(ready.activities) < 2)
        kinds = {effect.do for effect in activity.effects}
        healed = play.known(targets[0]) if len(targets) == 1 and "heal" in kinds and "revive" not in kinds else None
        if healed and status_of(healed) == "dead":
            raise Conflict("{name} is {status}.", name=play.actor.name_of(healed), status=term("status", "dead"))
        return targets

    @staticmethod
    def _cast(play: Play, user: Creature, thing: Thing, ready: Ready, spell: Spell, cast: Cast, charges: int) -> Json:
        numbers = numbers_of(play.game, able_to_cast(play, user.id))
        play.tell(msg("{who} uses {name}", name=thing.name), user)
        if not ready.power.concentration:
            spell = spell.model_copy(update={"concentration": False})
        ability = next((each.ability for each in numbers.spells.values()), None)
        own = f"attacks.{ready.id}" if thing.magic and thing.magic.attack else None
        castable = Castable(spell, frozenset(), ability, dc=dc_of(thing, ready, numbers.ledger), attack=own)
        level = ready.level_for(charges)
        result = cast.cast(play, user, castable, level, standing_of(play.game, user.id).spent)
        if spell.again and (standing_of(play.game, user.id).focus or not spell.concentration):
            inflict(play, user.id, _running(numbers, user, castable, level))
        return result


def _running(numbers: Numbers, user: Creature, castable: Castable, level: int) -> Hold:
    """A spell that can act again outlives its scroll, as a condition that brings its activity."""
    spell, facts = castable.spell, spell_facts(numbers, castable, level, True)
    cast_now, own = facts.pop("spell"), numbers.value("spell_attack") or 0
    gap = numbers.why[castable.attack].value - own if castable.attack else 0
    return Hold(
        condition=f"running {spell.own_name.lower()}",
        label=spell.own_name,
        note=spell.text,
        rounds=None if spell.concentration else spell.rounds,
        caster=user.id if spell.concentration else None,
        spell=True,
        facts=facts,
        rules=(Rule(selector=["attacks"], value=str(gap), when=f"spell == {cast_now!r}"),),
        activities=(spell.activity,),
    )


def as_if_used(numbers: Numbers, user_id: str, power_id: str | None) -> Use | None:
    """For the list of creatures that a power may summon or turn something into."""
    for thing in numbers.things.values():
        for ready in (each for each in thing.powers if each.id == power_id and thing.awake):
            activity = ready.spell.activity if ready.spell else ready.activities[0]
            facts = {"slot": ready.level_for(0), **chosen(activity, None)}
            return Use(name=ready.name, by=user_id, activity=activity, facts=facts)
    return None
