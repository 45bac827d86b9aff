"""Slots, hit dice and other limited uses: how many a creature has, and spending them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.hit_dice import HIT_DICE, hit_dice_left
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import PACT, pact_spent
from tablekeep.hub.engine.rulebooks.fifth.combat.records import stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action
from tablekeep.hub.engine.rulebooks.fifth.items import charges
from tablekeep.hub.engine.rulebooks.fifth.items.things import POOL
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import Cost
from tablekeep.hub.engine.rules.ledger import layered

LEGENDARY, RESISTANCE = "legendary", "resistance"


class Pool(NamedTuple):
    name: str
    most: int
    back: Literal["turn", "short", "long"] = "long"
    recharge: int | None = None
    short_regain: int = 0


def action_key(action: Action) -> str:
    return f"action.{(action.limit and action.limit.pool) or action.id}"


@lru_cache(maxsize=1024)
def pools_of(numbers: Numbers) -> dict[str, Pool]:
    pools = {
        f"slot.{level}": Pool(msg("level {level} slot", level=level), count) for level, count in numbers.slots.items()
    }
    if (hit_dice := numbers.value(HIT_DICE)) is not None:
        pools[HIT_DICE] = Pool(msg("hit die"), hit_dice)
    for key, held in numbers.features.items():
        if held.uses is not None:
            pools[f"feature.{key}"] = Pool(
                msg("use of {name}", name=held.name), held.uses.value, held.rest, None, held.short_regain
            )
    for key, castable in numbers.spells.items():
        if castable.ways & {"daily", "daily_slot"}:
            pools[f"spell.{key}"] = Pool(
                msg("daily casting of {name}", name=castable.spell.name), castable.daily, castable.rest
            )
    if (monster := numbers.monster) is None:
        return pools
    for action in reversed(monster.every_action):
        if limit := action.limit:
            back = "short" if limit.recharge else limit.rest
            pools[action_key(action)] = Pool(msg("use of {name}", name=action.name), limit.uses, back, limit.recharge)
    for known in monster.casting.spells if monster.casting else ():
        if known.per_day:
            pools[f"spell.{known.spell}"] = Pool(msg("daily casting of that spell"), known.per_day)
    if monster.legendary:
        pools[LEGENDARY] = Pool(
            msg("legendary action"), numbers.ledger.value("legendary", monster.legendary_actions), "turn"
        )
    if monster.legendary_resistance:
        pools[RESISTANCE] = Pool(
            msg("legendary resistance"), numbers.ledger.value("legendary", monster.legendary_resistance)
        )
    return pools


def left(game: Game, creature: Creature, key: str) -> int:
    if key.startswith(POOL):
        return charges.left(game, creature, key)
    pool = pools_of(numbers_of(game, creature)).get(key)
    return max(0, pool.most - standing_of(game, creature.id).spent.get(key, 0)) if pool else 0


def require(play: Play, creature: Creature, key: str, count: int = 1) -> Pool:
    if key.startswith(POOL):
        return Pool(*charges.require(play.game, creature, key, count)[:2])
    name = play.actor.name_of(creature)
    if (pool := pools_of(numbers_of(play.game, creature)).get(key)) is None:
        raise Conflict(
            msg("{name} has no slots of that level.", name=name)
            if key.startswith("slot.")
            else msg("{name} has none of those.", name=name)
        )
    if not (remaining := left(play.game, creature, key)) and count > 0:
        raise Conflict("{name} has no {pool} left.", name=name, pool=pool.name)
    if count > remaining:
        raise Conflict(
            "That takes {count}, and {name} has {remaining} left.", count=count, name=name, remaining=remaining
        )
    if remaining - count > pool.most:
        raise Conflict(
            "{name} has spent {most}, so cannot have {count} back.", name=name, most=pool.most - remaining, count=-count
        )
    return pool


def spend(play: Play, creature: Creature, key: str, count: int = 1) -> None:
    """A negative count gives uses back."""
    used = require(play, creature, key, count).most - left(play.game, creature, key) + count
    if key.startswith(POOL):
        charges.spend(play, creature.id, key, count)
        return
    standing = standing_of(play.game, creature.id)
    numbers, changed = numbers_of(play.game, creature), {key: used}
    if (pact := numbers.pact) and key == f"slot.{pact.level}":
        changed[PACT] = min(pact.most, used, pact_spent(numbers, standing.spent) + max(0, count))
    spent = {other: number for other, number in (standing.spent | changed).items() if number}
    stand(play, creature.id, spent=spent, due=tuple(due for due in standing.due if due != key))


def slot_for(play: Play, creature: Creature, least: int, chosen: int | None) -> int:
    """The chosen level, or else the lowest that will do."""
    if chosen is None:
        chosen = next((level for level in range(least, 10) if left(play.game, creature, f"slot.{level}")), None)
    if chosen is None:
        raise Conflict(
            "{name} has no slot of level {least} or higher left.", name=play.actor.name_of(creature), least=least
        )
    if chosen < least:
        raise Conflict("That takes a slot of level {least} or higher.", least=least)
    require(play, creature, f"slot.{chosen}")
    return chosen


def price_of(
    play: Play, user: Creature, held: HeldFeature, cost: Cost, facts: Json, level: int | None
) -> dict[str, int]:
    """What a feature's activity takes from each pool. With no cost named, that is one of its own uses.

    The pool `slot` is any slot of that level or higher, and the one taken is entered in `facts`.
    """
    numbers = numbers_of(play.game, user)
    price = cost.price(layered(facts, numbers.ledger.facts)) if cost.spends else {f"feature.{held.id}": 1}
    if least := price.pop("slot", None):
        facts["slot"] = slot_for(play, user, least, level)
        price[f"slot.{facts['slot']}"] = 1
    unlimited = {f"feature.{each.id}" for each in numbers.features.values() if each.uses is None}
    return {key: count for key, count in price.items() if key not in unlimited}


def can_pay(game: Game, creature: Creature, price: Mapping[str, int]) -> bool:
    return all(left(game, creature, key) >= count for key, count in price.items())


def pay(play: Play, creature: Creature, price: Mapping[str, int]) -> None:
    for key, count in price.items():
        spend(play, creature, key, count)


def spend_hit_die(play: Play, creature: Creature, die: int | None) -> int:
    """Of that size, or else the largest that is left. Returns its size."""
    numbers, spent = numbers_of(play.game, creature), standing_of(play.game, creature.id).spent
    require(play, creature, HIT_DICE)
    sizes = [size for size, count in hit_dice_left(numbers, spent).items() if count and die in (None, size)]
    if not sizes:
        raise Conflict("{name} has no hit die of that size left.", name=play.actor.name_of(creature))
    if len(numbers.hit_dice) > 1:
        key = f"{HIT_DICE}.{sizes[0]}"
        stand(play, creature.id, spent=spent | {key: spent.get(key, 0) + 1})
    spend(play, creature, HIT_DICE)
    return sizes[0]


def restore(play: Play, creature_id: str, key: str, count: int) -> None:
    """Gives back as many of those as have been spent. A pact slot is also a slot of its level."""
    numbers = numbers_of(play.game, play.game.creatures[creature_id])
    if key == PACT and numbers.pact:
        spent = standing_of(play.game, creature_id).spent
        gone = pact_spent(numbers, spent)
        give_back(play, creature_id, PACT, spent.get(PACT, 0) - max(0, gone - count))
        key, count = f"slot.{numbers.pact.level}", min(count, gone)
    give_back(play, creature_id, key, count)


def give_back(play: Play, creature_id: str, key: str, count: int) -> None:
    """Lowers one count of what is spent, and no other. A negative count spends them again."""
    if key.startswith(POOL):
        charges.spend(play, creature_id, key, -count)
        return
    spent = standing_of(play.game, creature_id).spent
    spent = spent | {key: max(0, spent.get(key, 0) - count)}
    stand(play, creature_id, spent={other: number for other, number in spent.items() if number})


def after_short_rest(play: Play, creature: Creature) -> None:
    own = pools_of(numbers_of(play.game, creature))
    refill(play, creature.id, {key for key, pool in own.items() if pool.back != "long"})
    for key, count in {PACT: 99, **{key: pool.short_regain for key, pool in own.items() if pool.short_regain}}.items():
        restore(play, creature.id, key, count)


def refill(play: Play, creature_id: str, keys: set[str]) -> None:
    standing = standing_of(play.game, creature_id)
    spent = {key: count for key, count in standing.spent.items() if key not in keys}
    stand(play, creature_id, spent=spent, due=tuple(due for due in standing.due if due not in keys))
