"""Loot under a rulebook made of data. Where its file has no `loot`, its coins and gear are told from the rest."""

from collections.abc import Iterable, Iterator, Mapping

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.reading import Coin, Find, metal_named
from tablekeep.hub.engine.loot.records import Parcel
from tablekeep.hub.engine.loot.rules import GearRules, Held
from tablekeep.hub.engine.messages import dice, msg
from tablekeep.hub.engine.rulebooks.data.book import Book
from tablekeep.hub.engine.rulebooks.data.changes import Holder
from tablekeep.hub.engine.rulebooks.data.numbers import Rules
from tablekeep.hub.engine.rulebooks.data.sheet import Carried, carried

_MONEY = {"coin", "coins", "money", "cash", "credits", "crowns", "mynt", "pengar"}


def _coins(rules: Rules) -> dict[str, Coin]:
    """A number that wears has a maximum, which money does not."""
    counted = {key: each.label for key, each in (rules.entered | rules.tracks).items() if not getattr(each, "wears", 0)}
    metals = {key: metal_named(label) or metal_named(key) for key, label in counted.items()}
    usual = [key for key, label in counted.items() if metals[key] or label.casefold() in _MONEY]
    chosen = usual if rules.book.loot.coins is None else rules.book.loot.coins
    return {key: Coin(rules.labels[key], metals[key]) for key in chosen if key in counted}


def _gear_slots(book: Book) -> list[str]:
    listed = {item.slots for item in book.items}
    usual = [each.id for each in book.slots if (each.size or each.id in listed) and each.id not in book.wounds.levels]
    return usual if book.loot.slots is None else book.loot.slots


def _bound(book: Book) -> set[str | None]:
    """What the rules both give and take, such as fatigue, is a state and not a thing."""
    if book.loot.bound is not None:
        return {*book.loot.bound}
    parts = [*book.activities, *book.rolls, *(outcome for roll in book.rolls for outcome in roll.outcomes)]
    effects = [effect for part in parts for effect in part.effects]  # type: ignore[attr-defined]
    return ({e.name for e in effects if e.do == "give"} & {e.name for e in effects if e.do == "take"}) - {None}


def _note(item: Json) -> str:
    if item["uses"] is not None:
        return msg("{count} {count:use|uses} left", count=item["uses"])
    return dice(item["dice"]) if item["dice"] else ""


class DataGear(GearRules):
    """A sheet has a line for each copy of a thing. Here those that are just alike count as one."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.coins = rules, _coins(rules)
        self.slots, self.bound = _gear_slots(rules.book), _bound(rules.book)
        self.has_things = bool(self.slots)
        self.items = [each for each in rules.book.items if each.slots in self.slots and each.id not in self.bound]

    def purse(self, game: Game, creature: Creature) -> Mapping[str, int]:
        numbers = self.rules.of(creature)
        return {key: numbers[key] if key in numbers.most else creature.sheet.get(key, 0) for key in self.coins}

    def set_coins(self, play: Play, creature: Creature, coin: str, count: int) -> None:
        Holder(play, self.rules, creature.id).write(**{coin: count})

    def room_for(self, game: Game, creature: Creature, coin: str) -> int:
        return self.rules.of(creature).most[coin] if coin in self.rules.tracks else self.rules.numbers[coin].most

    def things(self, game: Game, creature: Creature) -> Iterator[Held]:
        items = creature.sheet.get("items", {})
        for key, item in items.items():
            alike = [other for other, each in items.items() if each == item]
            if key == min(alike) and item["slots"] in self.slots and item["item"] not in self.bound:
                yield Held(key, self.rules.word(item["label"]), len(alike), _note(item), item["item"])

    def take_out(self, play: Play, creature: Creature, held: Held, count: int) -> Parcel:
        items = creature.sheet["items"]
        gone = sorted(key for key, item in items.items() if item == items[held.id])[-count:]
        Holder(play, self.rules, creature.id).write(items={key: items[key] for key in items if key not in gone})
        return self._parcel(items[held.id], count)

    def put_in(self, play: Play, creature: Creature, parcel: Parcel) -> None:
        """In slots of its own kind, or else in the first, since the rulebook may have changed while it lay."""
        holder, item = Holder(play, self.rules, creature.id), Carried(**parcel.thing)
        if not self.slots:
            raise Conflict("This rulebook has coins, but no place for {thing}.", thing=parcel.name)
        item = item if item.slots in self.slots else item.model_copy(update={"slots": self.slots[0]})
        for _ in range(parcel.count):
            if not holder.has_room(item):
                raise Conflict("{name} has no room in {label}.", name=holder.name, label=self.rules.labels[item.slots])
            items = holder.numbers.items
            holder.write(items=items | {play.chance.new_id(items): item.model_dump()})

    def listed(self, play: Play, find: Find) -> Parcel | None:
        item = next((each for each in self.items if find.is_called(each.label)), None)
        return self._parcel(carried(item).model_dump(), find.many) if item else None

    def made_up(self, play: Play, find: Find) -> Parcel:
        item = Carried(label=find.label, slots=self.slots[0], size=int(not find.is_tiny), text=find.text[:300])
        return self._parcel(item.model_dump(), find.many)

    def names(self, game: Game, content: Content) -> Iterable[str]:
        return (each.label for each in self.items)

    def _parcel(self, item: Json, count: int) -> Parcel:
        return Parcel(name=self.rules.word(item["label"]), count=count, thing=item, note=_note(item))


def gear_of(rules: Rules) -> DataGear | None:
    gear = DataGear(rules)
    return gear if gear.coins or gear.slots else None
