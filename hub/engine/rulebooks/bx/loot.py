"""B/X's answers about loot. What is found in a delve is in its tally of experience, in a pack or in the stash.

Off a sheet everything is an `Item`. Supplies, and arms that their taker can use, go back to their own places on one.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.reading import COPPERS, GEMS, MOST_OF_ONE, Coin, Find
from tablekeep.hub.engine.loot.records import Parcel
from tablekeep.hub.engine.loot.rules import ExperienceRules, GearRules, Held, Progress
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.bx import treasure
from tablekeep.hub.engine.rulebooks.bx.carrying import move_item
from tablekeep.hub.engine.rulebooks.bx.content import ARMOR, ITEMS, RULES, STANDARD, WEAPONS, Gear, Metal
from tablekeep.hub.engine.rulebooks.bx.experience import MOST_XP, treasure_xp
from tablekeep.hub.engine.rulebooks.bx.numbers import Numbers, numbers_of
from tablekeep.hub.engine.rulebooks.bx.party import living, party
from tablekeep.hub.engine.rulebooks.bx.records import change_tally, delve_of, tally_of
from tablekeep.hub.engine.rulebooks.bx.sheet import MOST_COINS, MOST_WEAPONS, Item, ItemKind
from tablekeep.hub.engine.rulebooks.bx.sheet_sync import numbers_in

_SUPPLIES = {"torches": "Torches", "oil": "Flasks of oil", "rations": "Rations", "spikes": "Iron spikes"}
_SUPPLY_NAMES = {"Torches": msg("Torches"), "Flasks of oil": msg("Flasks of oil"), "Rations": msg("Rations")}
_SUPPLY_NAMES |= {"Iron spikes": msg("Iron spikes"), "Shield": term("rule", "Shield")}
_KINDS: dict[ItemKind, str] = {
    "potion": r"potions?|\w*dryck\w*",
    "scroll": r"scrolls?|\w*rull(?:e|ar)",
    "wand": r"wands?|trollspön?",
    "rod": r"rods?",
    "staff": r"staff|staves|\w*stav(?:ar)?",
}


def _gear(name: str, weight: int | None = None) -> Item:
    return Item(kind="gear", name=name, weight=weight)


def _shield(numbers: Numbers) -> Item:
    return _gear("Shield", numbers.tables.fighting.shield_weight)


def _name(item: Item) -> str:
    if item.name is None:
        return term("treasure", item.kind)
    return _SUPPLY_NAMES.get(item.name) or (term("gear", item.name) if item.kind == "gear" else item.name)


def _note(item: Item) -> str:
    return msg("{value} gp each", value=item.value) if item.value else ""


def _parcel(item: Item, count: int) -> Parcel:
    return Parcel(name=_name(item), count=count, thing=item.model_dump(exclude={"count"}), note=_note(item))


def _listed(numbers: Numbers) -> Counter[Item]:
    listed = Counter[Item]()
    for item in numbers.sheet.items:
        listed[item.model_copy(update={"count": 1})] += item.count
    return listed


def _placed(numbers: Numbers) -> Iterator[tuple[str, Item, int]]:
    """What has a place of its own on the sheet, by that member."""
    sheet = numbers.sheet
    yield from (("weapons", _gear(weapon.name, weapon.weight), 1) for weapon in numbers.weapons)
    if numbers.armor:
        yield "armor", _gear(numbers.armor.name, numbers.armor.weight), 1
    if sheet.shield:
        yield "shield", _shield(numbers), 1
    yield from ((key, _gear(name), count) for key, name in _SUPPLIES.items() if (count := getattr(sheet, key)))


def _held(numbers: Numbers) -> dict[str, tuple[Item, int]]:
    """By an id that is made of what the thing is, so that a late tap cannot reach another."""
    held = _listed(numbers)
    for _, item, count in _placed(numbers):
        held[item] += count
    return {f"{zlib.crc32(item.model_dump_json().encode()):08x}": (item, count) for item, count in held.items()}


class BxGear(GearRules):
    coins = {coin: Coin(term("treasure", coin), coin) for coin in COPPERS}

    def purse(self, game: Game, creature: Creature) -> Mapping[str, int]:
        return dict(creature.sheet["purse"])

    def set_coins(self, play: Play, creature: Creature, coin: str, count: int) -> None:
        purse = creature.sheet["purse"] | {coin: count}
        play.change_sheet(creature, purse={metal: held for metal, held in purse.items() if held})

    def room_for(self, game: Game, creature: Creature, coin: str) -> int:
        return MOST_COINS

    def things(self, game: Game, creature: Creature) -> Iterator[Held]:
        for key, (item, count) in _held(numbers_of(game, creature)).items():
            yield Held(key, _name(item), count, _note(item), item.entry)

    def take_out(self, play: Play, creature: Creature, held: Held, count: int) -> Parcel:
        """Spares go before what is in use."""
        numbers = numbers_in(play, creature)
        item = _held(numbers)[held.id][0]
        if spares := min(count, _listed(numbers)[item]):
            move_item(play, creature, item, -spares)
        if rest := count - spares:
            place = next(place for place, each, _ in _placed(numbers) if each == item)
            alike = [at for at, each in enumerate(numbers.weapons) if _gear(each.name, each.weight) == item]
            weapons = [each.id for at, each in enumerate(numbers.weapons) if at not in alike[-rest:]]
            without: Json = {"weapons": weapons, "armor": None, "shield": False}
            play.change_sheet(creature, **{place: without[place] if place in without else creature.sheet[place] - rest})
        return _parcel(item, count)

    def put_in(self, play: Play, creature: Creature, parcel: Parcel) -> None:
        item, count = Item(**parcel.thing), parcel.count
        supply = next((key for key, name in _SUPPLIES.items() if item == _gear(name)), None)
        if count + (creature.sheet[supply] if supply else 0) > MOST_OF_ONE:
            raise Conflict(
                "{name}’s sheet has no room for {item}.", name=play.actor.name_of(creature), item=parcel.name
            )
        if supply:
            play.change_sheet(creature, **{supply: creature.sheet[supply] + count})
            return
        if change := self._taken_up(play, numbers_in(play, creature), item):
            creature, count = play.change_sheet(creature, **change), count - 1
        if count:
            move_item(play, creature, item, count)
        numbers_in(play, creature)  # which keeps the entries that it now rests on

    def _taken_up(self, play: Play, numbers: Numbers, item: Item) -> Json | None:
        """The change to a sheet that has a free place for it as a weapon, armour or a shield."""
        sheet, its_class = numbers.sheet, numbers.character_class

        def usable(entries: Mapping[str, Gear]) -> str | None:
            alike = (key for key, each in entries.items() if item == _gear(each.name, each.weight))
            return next((key for key in alike if its_class is None or its_class.may_use(entries[key])), None)

        if (weapon := usable(play.content.entries(WEAPONS))) and len(sheet.weapons) < MOST_WEAPONS:
            return None if weapon in sheet.weapons else {"weapons": [*sheet.weapons, weapon]}
        if its_class and not sheet.armor and (armor := usable(play.content.entries(ARMOR))):
            return {"armor": armor}
        free_arm = its_class and its_class.shield and not sheet.shield
        return {"shield": True} if free_arm and item == _shield(numbers) else None

    def listed(self, play: Play, find: Find) -> Parcel | None:
        content, shield = play.content, play.keep(RULES, STANDARD).fighting.shield_weight
        for key, entry in content.entries(ITEMS).items():
            if find.is_called(entry.name):
                return _parcel(
                    self._item(play, find._replace(name=play.keep(ITEMS, key).name, text=""), key), find.many
                )
        arms: list[Gear] = [*content.entries(WEAPONS).values(), *content.entries(ARMOR).values()]
        known = [(each.name, _gear(each.name, each.weight)) for each in arms] + [("Shield", _gear("Shield", shield))]
        known += [(word, _gear(name)) for key, name in _SUPPLIES.items() for word in (key, name)]
        item = next((item for name, item in known if find.is_called(name) and not find.worth), None)
        return _parcel(item, find.many) if item else None

    def made_up(self, play: Play, find: Find) -> Parcel:
        return _parcel(self._item(play, find), find.many)

    def _item(self, play: Play, find: Find, entry: str | None = None) -> Item:
        coppers, worth = play.keep(RULES, STANDARD).weight.coppers, find.worth
        gold = worth.amount * coppers.get(cast(Metal, worth.unit), 0) / coppers["gp"] if worth else 0
        value = min(int(gold), MOST_COINS)
        named = (kind for kind, words in _KINDS.items() if re.search(rf"(?i)\b(?:{words})\b", find.name))
        other: ItemKind = "gem" if GEMS.search(find.name) else "jewellery" if worth else "gear"
        name = (find._replace(worth=None, text="") if value and value == gold else find).label
        return Item(kind=next(named, other), name=name, value=value, entry=entry)

    def names(self, game: Game, content: Content) -> Iterable[str]:
        listed = [
            *content.entries(ITEMS).values(),
            *content.entries(WEAPONS).values(),
            *content.entries(ARMOR).values(),
        ]
        return [*(each.name for each in listed), *_SUPPLY_NAMES]

    def overloaded(self, game: Game, creature: Creature) -> bool:
        return not numbers_of(game, creature).speed

    def moved(self, play: Play, what: str | Parcel, count: int, source: str | None, to: str | None) -> None:
        play.keep(RULES, STANDARD)
        thing = Item(**what.thing) if isinstance(what, Parcel) else cast(Metal, what)
        if source is not None:
            found = min(count, treasure.found_on(play.game, source, thing))
            treasure.count_as_found(play, source, thing, -found)
        else:
            found = count if delve_of(play.game) else 0
            if found and (find := treasure.find_like(play, thing, count)):
                treasure.take_from_the_room(play, find, thing, count)
        if to is not None:
            treasure.count_as_found(play, to, thing, found)


class BxExperience(ExperienceRules):
    def gathered(self, game: Game) -> Sequence[tuple[str, int]]:
        return (msg("Monsters"), tally_of(game).monsters), (msg("Treasure"), treasure_xp(game))

    def party(self, game: Game) -> list[Creature]:
        return party(game)

    def progress(self, game: Game, creature: Creature) -> Progress | None:
        if (numbers := numbers_of(game, creature)).character_class is None:
            return None
        level, xp = numbers.level, numbers.sheet.xp
        return {"xp": xp, "level": level, "floor": numbers.xp_for(level) or 0, "next": numbers.xp_for(level + 1)}

    def award(self, play: Play, sharers: Sequence[Creature], share: int) -> dict[str, int]:
        """With each character's bonus. Nobody gains two levels at once."""
        change_tally(play, monsters=0, coppers=0, carried={})
        gains = {}
        for sharer in sharers:
            numbers = numbers_in(play, living(play, sharer.id))
            had, most = numbers.sheet.xp, (numbers.xp_for(numbers.level + 2) or MOST_XP) - 1
            gains[sharer.id] = max(0, min(share * (100 + numbers.xp_percent) // 100, most - had))
            self.set_total(play, sharer, had + gains[sharer.id])
        return gains

    def set_total(self, play: Play, creature: Creature, xp: int) -> None:
        play.change_sheet(creature, xp=xp)
