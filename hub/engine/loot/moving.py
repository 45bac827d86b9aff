"""Coins and things changing hands. Each is taken from one place before it is put in another, within one intent."""

import re
from collections.abc import Iterable, Mapping

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import ONLY, Creature
from tablekeep.hub.engine.loot.reading import MOST_OF_ONE
from tablekeep.hub.engine.loot.records import STASHES, Parcel, Stash, stash_of
from tablekeep.hub.engine.loot.rules import STASH, GearRules, Held, gear_rules
from tablekeep.hub.engine.messages import joined, msg

MOST_COINS = 99_999_999
MOST_THINGS = 200


def can_carry(gear: GearRules, creature: Creature) -> bool:
    return creature.side != "foe" and gear.carries(creature)


def label_of(gear: GearRules, coin: str) -> str:
    """The stash may hold a coin that an earlier copy of the rulebook had."""
    return gear.coins[coin].label if coin in gear.coins else coin


def worded(gear: GearRules, coins: Mapping[str, int], things: Iterable[str] = ()) -> str:
    sums = [joined(" ", (str(count), label_of(gear, coin))) for coin, count in coins.items() if count]
    return joined(", ", [*sums, *things])


def _plain(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold())


class Mover:
    """A place is a creature's id, `STASH`, or None for the world, where things are found and left."""

    def __init__(self, play: Play) -> None:
        if (gear := gear_rules(play.game)) is None:
            raise Conflict("This rulebook has no coins or gear.")
        self.play, self.gear = play, gear

    def carrier(self, creature: Creature) -> Creature:
        if not can_carry(self.gear, creature):
            raise Conflict("{name} has no pack or purse here.", name=self.play.actor.name_of(creature))
        return creature

    def purse(self, place: str) -> Mapping[str, int]:
        game = self.play.game
        return stash_of(game).coins if place == STASH else self.gear.purse(game, game.creatures[place])

    def coins(self, coins: Mapping[str, int], source: str | None, to: str | None) -> None:
        for coin, count in coins.items():
            if coin not in self.gear.coins and not (source == STASH and to is None and coin in self.purse(STASH)):
                known = ", ".join(self.gear.coins)
                raise NotFound("There is no coin “{coin}” here. This rulebook has: {known}.", coin=coin, known=known)
            if not count:
                continue
            for place, change in ((source, -count), (to, count)):
                if place is not None:
                    self._count(place, coin, change)
            self.gear.moved(self.play, coin, count, source, to)

    def thing(self, item: str, count: int, source: str, to: str | None) -> Parcel:
        held = self._held(source, item)
        if count > held.many:
            raise Conflict("{name}: there are only {count}.", name=held.name, count=held.many)
        if source == STASH:
            parcel = stash_of(self.play.game).things[held.id]
            self._stack(held.id, parcel, held.many - count)
            parcel = parcel.model_copy(update={"count": count})
        else:
            parcel = self.gear.take_out(self.play, self.play.game.creatures[source], held, count)
        self.bring(parcel, to, source)
        return parcel

    def bring(self, parcel: Parcel, to: str | None, source: str | None = None) -> None:
        if to == STASH:
            things = stash_of(self.play.game).things
            same = (key for key, each in things.items() if (each.name, each.thing) == (parcel.name, parcel.thing))
            key = next(same, None) or self.play.chance.new_id(things, 6)
            self._stack(key, parcel, parcel.count + (things[key].count if key in things else 0))
        elif to is not None:
            self.gear.put_in(self.play, self.play.game.creatures[to], parcel)
        self.gear.moved(self.play, parcel, parcel.count, source, to)

    def mind_load(self, place: str | None) -> None:
        creature = self.play.game.creatures.get(place or "")
        if creature and self.gear.overloaded(self.play.game, creature):
            self.play.tell(msg("{who} is carrying too much"), creature)

    def _held(self, place: str, item: str) -> Held:
        """By its id there, or else by its entry's or by its name."""
        game = self.play.game
        if place == STASH:
            lines = [Held(key, each.name, each.count) for key, each in stash_of(game).things.items()]
        else:
            lines = list(self.gear.things(game, game.creatures[place]))
        found = [each for each in lines if each.id == item]
        found += [each for each in lines if item == each.entry or _plain(item) == _plain(each.name)]
        if found:
            return found[0]
        if place == STASH:
            raise NotFound("That is not in the stash. Somebody may have just taken it.")
        raise NotFound("That is not in the inventory.")

    def _count(self, place: str, coin: str, change: int) -> None:
        had, label = self.purse(place).get(coin, 0), label_of(self.gear, coin)
        if place == STASH:
            if had + change < 0:
                raise Conflict("The stash has only {count} {coin}.", count=had, coin=label)
            if had + change > MOST_COINS:
                raise Conflict("The stash holds at most {most} of a coin.", most=f"{MOST_COINS:,}")
            coins = {**self.purse(STASH), coin: had + change}
            self._keep(coins={key: count for key, count in coins.items() if count})
            return
        creature = self.play.game.creatures[place]
        name, most = self.play.actor.name_of(creature), self.gear.room_for(self.play.game, creature, coin)
        if change < 0 and had + change < 0:
            raise Conflict("{name} has only {count} {coin}.", name=name, count=had, coin=label)
        if change > 0 and had + change > most:
            raise Conflict("{name} can hold at most {most} {coin}.", name=name, most=most, coin=label)
        self.gear.set_coins(self.play, creature, coin, had + change)

    def _stack(self, key: str, parcel: Parcel, count: int) -> None:
        things = stash_of(self.play.game).things | {key: parcel.model_copy(update={"count": count})}
        if count > MOST_OF_ONE:
            raise Conflict("The stash holds at most {most} of one thing.", most=f"{MOST_OF_ONE:,}")
        if len(things) > MOST_THINGS:
            raise Conflict("The stash holds at most {most} different things.", most=MOST_THINGS)
        self._keep(things={key: each for key, each in things.items() if each.count})

    def _keep(self, **fields: object) -> None:
        stash = stash_of(self.play.game).model_copy(update=fields)
        self.play.put(STASHES, ONLY, None if stash == Stash() else stash)
