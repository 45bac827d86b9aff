"""Dragonbane's answers about loot. It has no experience points."""

from collections.abc import Iterable, Iterator, Mapping

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.reading import Coin, Find
from tablekeep.hub.engine.loot.records import Parcel
from tablekeep.hub.engine.loot.rules import GearRules, Held
from tablekeep.hub.engine.messages import dice, msg
from tablekeep.hub.engine.rulebooks.dragonbane.content import GEAR, ItemStats
from tablekeep.hub.engine.rulebooks.dragonbane.intents.gear import items_of, with_item
from tablekeep.hub.engine.rulebooks.dragonbane.numbers import numbers_of
from tablekeep.hub.engine.rulebooks.dragonbane.sheet import MOST_COINS, MOST_ITEMS, MOST_OF_ONE
from tablekeep.hub.engine.rulebooks.dragonbane.sheet_view import sheet_view
from tablekeep.hub.engine.rulebooks.dragonbane.terms import named


def _stats(item: Json) -> Json:
    return {name: value for name, value in item.items() if name not in ("count", "ready", "id")}


def _note(damage: str | None, rating: int) -> str:
    if damage:
        return dice(damage)
    return msg("armour {rating}", rating=rating) if rating else ""


def _parcel(item: Json, count: int) -> Parcel:
    return Parcel(name=named(item["name"]), count=count, thing=_stats(item), note=_note(item["damage"], item["rating"]))


class DragonbaneGear(GearRules):
    coins = {
        "gold": Coin(msg("gold"), "gp"),
        "silver": Coin(msg("silver"), "sp"),
        "copper": Coin(msg("copper"), "cp"),
    }

    def purse(self, game: Game, creature: Creature) -> Mapping[str, int]:
        return {coin: creature.sheet.get(coin, 0) for coin in self.coins}

    def set_coins(self, play: Play, creature: Creature, coin: str, count: int) -> None:
        play.change_sheet(creature, **{coin: count})

    def room_for(self, game: Game, creature: Creature, coin: str) -> int:
        return MOST_COINS

    def things(self, game: Game, creature: Creature) -> Iterator[Held]:
        for key, item in numbers_of(game, creature).sheet.items.items():
            yield Held(key, named(item.name), item.count, _note(item.damage, item.rating))

    def take_out(self, play: Play, creature: Creature, held: Held, count: int) -> Parcel:
        items = items_of(creature)
        item = items[held.id]
        items[held.id] = item | {"count": held.many - count}
        play.change_sheet(creature, items={key: each for key, each in items.items() if each["count"]})
        return _parcel(item, count)

    def put_in(self, play: Play, creature: Creature, parcel: Parcel) -> None:
        items, name = items_of(creature), play.actor.name_of(creature)
        if key := next((key for key, item in items.items() if _stats(item) == parcel.thing), None):
            count = items[key]["count"] + parcel.count
        else:
            items, count = with_item(play, items, ItemStats.model_validate(parcel.thing)), parcel.count
            key = [*items][-1]
        if count > MOST_OF_ONE or len(items) > MOST_ITEMS:
            raise Conflict("{name}’s sheet has no room for {item}.", name=name, item=parcel.name)
        play.change_sheet(creature, items=items | {key: items[key] | {"count": count}})

    def listed(self, play: Play, find: Find) -> Parcel | None:
        gear = next((each for each in play.content.entries(GEAR).values() if find.is_called(each.name)), None)
        return _parcel(gear.model_dump(mode="json"), find.many) if gear else None

    def made_up(self, play: Play, find: Find) -> Parcel:
        return _parcel(ItemStats(name=find.label, weight=int(not find.is_tiny)).model_dump(mode="json"), find.many)

    def names(self, game: Game, content: Content) -> Iterable[str]:
        return (each.name for each in content.entries(GEAR).values())

    def overloaded(self, game: Game, creature: Creature) -> bool:
        return sheet_view(numbers_of(game, creature))["overloaded"]
