"""What happens by itself: the activities that an event sets off, and whom each is for."""

from collections.abc import Iterable, Iterator
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import after_its_save, effects_at
from tablekeep.hub.engine.rulebooks.fifth.combat.landing import Lander
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Use
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of, scene
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import holds
from tablekeep.hub.engine.rules.ledger import layered

_OF_THE_BLOW = ("melee", "spell")
_OF_THE_WEAPON = ("weapon", "wielded", "mastery", "mod", "material")  # what a miss deals is dealt by the weapon


def use_of(held: HeldFeature, activity: Activity, by: str, facts: Json, **fields: Any) -> Use:
    ends = held.id if activity.once and held.passing else None
    return Use(name=held.name, by=by, activity=activity, facts=facts, note=held.text, ends=ends, **fields)


def _whom(game: Game, holder: Creature, activity: Activity, other: str | None, facts: Json) -> list[str]:
    """Its `foe` is the other party, and its `friend` whoever gave it, or else its holder's side."""
    who = activity.targets.who
    if who == "friend" and "caster" not in facts:
        side = (c.id for c in game.creatures.values() if (c.side == "foe") == (holder.side == "foe") and c.in_sight)
        return [key for key in side if holds(activity.targets.when, scene(game, holder.id, holder.id, key))]
    key = {"self": holder.id, "foe": other, "friend": facts.get("caster")}[who]
    return [key] if key and key in game.creatures else []


def triggered(
    play: Play,
    trigger: str,
    creature_id: str,
    other: str | None,
    about: Json,
    features: Iterable[HeldFeature] | None = None,
) -> Iterator[tuple[Use, list[str]]]:
    """Each is paid for as it comes."""
    creature = play.game.creatures[creature_id]
    for held in numbers_of(play.game, creature).features.values() if features is None else features:
        for activity in held.on(trigger):
            facts = {**about, **held.facts}
            if not holds(activity.when, layered(facts, scene(play.game, creature_id, creature_id, other))):
                continue
            price = pools.price_of(play, creature, held, activity.cost, facts, None) if activity.cost.spends else {}
            targets = _whom(play.game, creature, activity, other, facts)
            if targets and status_of(creature) != "dead" and pools.can_pay(play.game, creature, price):
                pools.pay(play, creature, price)
                # Answering a spell does not make it one, but a save against what a spell left is against a spell.
                facts |= {"spell": bool(activity.save) and "casting" in held.facts, "melee": False}
                yield use_of(held, activity, creature_id, facts), targets


def _coming_back(before: Game, lander: Lander, use: Use) -> Iterator[tuple[Use, str]]:
    """Its effects on its own user."""
    own = [e for e in effects_at(before, use, lander.key) if e.to == "user" and lander.comes(e.on)]
    if own and use.by:
        effects = [effect.model_copy(update={"to": "target", "on": "always", "when": None}) for effect in own]
        same: Json = {"name": use.name, "by": use.by, "sustained": use.sustained, "note": use.note}
        yield Use(activity=Activity(effects=effects), facts=use.facts | {"damage": lander.dealt}, **same), use.by


def set_off(play: Play, before: Game, lander: Lander) -> Iterator[tuple[Use, str]]:
    """What follows from a strike that has just landed."""
    use, strike, target = lander.use, lander.strike, lander.target
    about: Json = {fact: use.facts.get(fact) for fact in _OF_THE_BLOW} | {"damage": lander.dealt}
    about["types"] = [kind for kind, amount in lander.amounts.items() if kind and amount]
    about["damage_type"] = next((harm.type for harm in strike.harms), None)
    events: list[tuple[str, str, str | None]] = []
    if strike.total is not None and lander.comes("hit"):
        events.append(("hit_by", target.id, use.by))
    if lander.dealt:
        events.append(("damaged", target.id, use.by))
    if use.by and use.by in play.game.creatures:
        for each in (use, *lander.riders):
            yield from _coming_back(before, lander, each)
        for rider in lander.riders if status_of(target) != "dead" else ():
            if rider.activity.save:
                yield after_its_save(rider), target.id
        if strike.total is not None and strike.scale == "miss":
            events.append(("miss", use.by, target.id))
        if before.creatures[target.id].hp and not target.hp:
            events.append(("fells", use.by, target.id))
    for trigger, creature_id, other in events:
        had = numbers_of(before, before.creatures[creature_id]).features.values()
        known = about | ({fact: use.facts.get(fact) for fact in _OF_THE_WEAPON} if trigger == "miss" else {})
        for followed, targets in triggered(play, trigger, creature_id, other, known, had):
            yield from ((followed, key) for key in targets)
