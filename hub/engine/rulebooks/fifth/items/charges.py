"""An item's charges and daily uses. They are pools like any other, but are counted on the item and go where it goes."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.items.holding import Holder
from tablekeep.hub.engine.rulebooks.fifth.items.things import CHARGES, COUNT, POOL, Counter, Thing
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of


def _parts(pool: str) -> tuple[str, str]:
    key, _, counter = pool.removeprefix(POOL).rpartition(".")
    return key, counter


def counter_of(game: Game, creature: Creature, pool: str) -> Counter | None:
    key, counter = _parts(pool)
    thing = numbers_of(game, game.creatures[creature.id]).things.get(key)
    return thing.counters.get(counter) if thing else None


def left(game: Game, creature: Creature, pool: str) -> int:
    counter = counter_of(game, creature, pool)
    return counter.left if counter else 0


def require(game: Game, creature: Creature, pool: str, count: int) -> Counter:
    if (counter := counter_of(game, creature, pool)) is None:
        raise Conflict("That is not in the inventory.")
    if count > counter.left:
        raise Conflict(
            msg(
                "That takes {count}, and {name} has {remaining} left.",
                count=count,
                name=counter.name,
                remaining=counter.left,
            )
            if counter.left
            else msg("{name} is spent.", name=counter.name)
        )
    return counter


def set_left(holder: Holder, thing: Thing, counter: str, left: int) -> None:
    spent = thing.carried.spent | {counter: max(0, thing.counters[counter].most - left)}
    holder.change(thing.id, spent={key: count for key, count in spent.items() if count})


def spend(play: Play, creature_id: str, pool: str, count: int) -> None:
    """A negative count gives back, if the item is still there."""
    holder, (key, counter) = Holder(play, creature_id), _parts(pool)
    if key not in holder.inventory:
        return
    thing = holder.thing(key)
    if counter == COUNT:
        holder.recount(key, -count)
        return
    set_left(holder, thing, counter, remaining := thing.counters[counter].left - count)
    if counter != CHARGES or remaining > 0 or not thing.charges:
        return
    last = thing.charges.last
    if (
        last == "gone"
        or thing.used_up
        or (last == "risk" and play.roll("1d20", thing.name, holder.creature).total == 1)
    ):
        holder.recount(key, -1)
        play.tell(msg("{who}: the last charge is the end of {item}", item=thing.name), holder.creature)


def recharge(play: Play, creature: Creature, rest: str) -> None:
    """Dawn comes with a long rest, whatever state the holder is in."""
    if "character" not in creature.sheet:
        return
    holder = Holder(play, creature.id)
    for key in [key for key, carried in holder.inventory.items() if carried.spent]:
        thing = holder.thing(key)
        spent, charges = thing.carried.spent, thing.charges
        owed = spent.get(CHARGES, 0)
        if owed and charges and charges.rest in ("short", rest):
            dice = charges.regain or str(owed)
            back = min(owed, int(dice) if dice.isdigit() else play.roll(dice, thing.name, creature).total)
            owed -= max(0, back)
            play.tell_gm(
                msg(
                    "{name}’s {item} regains {count} {count:charge|charges}",
                    name=creature.name,
                    item=thing.name,
                    count=back,
                )
            )
        kept = ({} if rest == "long" else spent) | {CHARGES: owed}
        holder.change(key, spent={counter: count for counter, count in kept.items() if count})
