"""Inventory and coins. Each function returns a new value or refuses."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from math import ceil

from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.messages import joined, term
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import (
    MOST_COINS,
    MOST_ITEMS,
    Coin,
    Shelf,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Gear, Stack
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import ITEM_KINDS as ITEM_KINDS
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing
from tablekeep.hub.engine.rulebooks.fifth.items.things import item_of as item_of

Inventory = dict[str, Carried]
USUAL_ATTUNEMENTS = 3
WORTH: dict[Coin, int] = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
_CHANGE: tuple[Coin, ...] = ("gp", "sp", "cp")


def counted(inventory: Inventory, key: str, name: str, change: int, *, in_a_pack: bool = True) -> Inventory:
    held = inventory.get(key)
    shown = name_of(held) if held else term("gear", name) if in_a_pack else name
    count = (held.count if held else 0) + change
    if count < 0:
        raise Conflict("{name}: only {count} carried.", name=shown, count=held.count if held else 0)
    if count > 9999:
        raise Conflict("{name}: at most 9999 can be carried.", name=shown)
    if not count:
        return {other: carried for other, carried in inventory.items() if other != key}
    if not held and len(inventory) >= MOST_ITEMS:
        raise Conflict("An inventory holds at most {most} kinds of item.", most=MOST_ITEMS)
    held = held or Carried(id=key, item=key if in_a_pack else None, name=name)
    return inventory | {key: held.model_copy(update={"name": name, "count": count})}


def loose(carried: Carried, count: int) -> Carried:
    """That many of it, as they are in nobody's hands."""
    return carried.model_copy(update={"count": count, "equipped": False, "attuned": False})


def added(inventory: Inventory, carried: Carried, shelf: Shelf) -> Inventory:
    """It joins a stack of the same, but whatever has charges or asks for attunement gets a line for each copy.

    A pack of gear is unpacked, so that its torches can be counted.
    """
    thing = Thing(carried, shelf)
    if isinstance(thing.entry, Gear) and thing.entry.contents:
        inside = [each.model_copy(update={"count": each.count * carried.count}) for each in thing.entry.contents]
        return received(inventory, inside, shelf)
    if thing.stacks and (key := line_for(inventory, carried)):
        return counted(inventory, key, inventory[key].name, carried.count)
    stem = re.sub(r"\.\d\d?$", "", carried.id)
    copies = (
        [carried]
        if thing.stacks
        else [carried.model_copy(update={"count": 1}), *[loose(carried, 1)] * min(carried.count - 1, MOST_ITEMS)]
    )
    for copy in copies:
        free = chain([carried.id, stem], (f"{stem[:60]}.{number}" for number in range(2, MOST_ITEMS + 3)))
        key = next(key for key in free if key not in inventory)
        inventory = counted(inventory, key, copy.name, copy.count) | {key: copy.model_copy(update={"id": key})}
    return inventory


def line_for(inventory: Inventory, carried: Carried) -> str | None:
    """The id of the same thing in that inventory: its own, if it is there."""
    alike = [key for key, held in inventory.items() if _is_same(held, carried)]
    return carried.id if carried.id in alike else next(iter(alike), None)


def _is_same(one: Carried, other: Carried) -> bool:
    """Two that are unidentified may look alike and not be."""
    if one.unidentified or other.unidentified:
        return one.id == other.id
    if one.id == other.id == one.item == other.item:  # a pack may have renamed it since
        return one.base == other.base
    marks = [(c.item, c.base, c.bonus, c.spell, c.name.casefold()) for c in (one, other)]
    return marks[0] == marks[1]


def received(inventory: Inventory, stacks: Iterable[Stack], shelf: Shelf) -> Inventory:
    for stack in stacks:
        item = item_of(shelf, stack.item)
        unknown = Carried(id=stack.item, item=stack.item, name=stack.item[:60].replace("-", " "))
        carried = carried_of(item, shelf) if item else unknown
        inventory = added(inventory, carried.model_copy(update={"count": stack.count}), shelf)
    return inventory


def lacking(thing: Thing, traits: Traits) -> str | None:
    """The proficiency that it would need for a weapon or armour, if it has not got it."""
    if thing.magic and thing.magic.proficient:
        return None
    needed = traits.lacks(thing.form)
    alike = thing.magic.wielded_as if thing.magic else ()
    return needed if set(alike).isdisjoint(traits.all_of("weapons")) else None


def _can_be_equipped(thing: Thing) -> bool:
    return thing.wearable or thing.is_magical or thing.carried.unidentified


def equipped(inventory: Inventory, key: str, on: bool, traits: Traits) -> Inventory:
    """One suit of armour and one shield: putting one on takes the other off."""
    if key not in inventory:
        raise NotFound("That is not in the inventory.")
    thing, changes = Thing(inventory[key], traits.shelf), {key: on}
    if on and not _can_be_equipped(thing):
        raise Conflict("{name} is not a weapon, armour or a shield, and has no rules of its own.", name=thing.name)
    if on and isinstance(thing.form, Armour):
        if needed := lacking(thing, traits):
            raise Conflict("{name} needs {lacking}.", name=thing.name, lacking=needed)
        owned = {k: Thing(carried, traits.shelf).form for k, carried in inventory.items()}
        shield = thing.form.category == "shield"
        alike = (
            k for k, piece in owned.items() if isinstance(piece, Armour) and (piece.category == "shield") == shield
        )
        changes = dict.fromkeys(alike, False) | changes
    return inventory | {k: inventory[k].model_copy(update={"equipped": so}) for k, so in changes.items()}


def fitted(inventory: Inventory, wanted: Iterable[str], traits: Traits) -> Inventory:
    """With just those of the wanted items equipped that can be. Of two suits of armour, the later is worn."""
    inventory = {key: carried.model_copy(update={"equipped": False}) for key, carried in inventory.items()}
    for key in wanted:
        thing = Thing(inventory[key], traits.shelf)
        if _can_be_equipped(thing) and not (isinstance(thing.form, Armour) and lacking(thing, traits)):
            inventory = equipped(inventory, key, True, traits)
    return inventory


def most_attuned(traits: Traits) -> int:
    return traits.ledger.value("attunements", USUAL_ATTUNEMENTS)


def brought(inventory: Inventory, traits: Traits) -> Inventory:
    """As a file gave it, with the packs’ names, and no more equipped or attuned than can be."""
    attuned = [key for key, carried in inventory.items() if carried.attuned]
    allowed, checked = attuned[: most_attuned(traits)], {}
    for key, carried in inventory.items():
        item = item_of(traits.shelf, carried.item) if key == carried.item else None
        checked[key] = carried.model_copy(update={"name": (item or carried).name, "attuned": key in allowed})
    return fitted(checked, [key for key, carried in inventory.items() if carried.equipped], traits)


def worded_coins(count: int, coin: Coin) -> str:
    return joined(" ", (str(count), term("treasure", coin)))


def in_coins(copper: int) -> dict[Coin, int]:
    coins = {}
    for coin in _CHANGE:
        coins[coin], copper = divmod(copper, WORTH[coin])
    return coins


def with_coins(purse: Mapping[Coin, int], more: Mapping[Coin, int]) -> dict[Coin, int]:
    coins = {coin: count for coin in WORTH if (count := purse.get(coin, 0) + more.get(coin, 0))}
    if max(coins.values(), default=0) > MOST_COINS:
        raise Conflict("A purse holds at most {most} coins of a kind.", most=f"{MOST_COINS:,}")
    return coins


def paid(purse: Mapping[Coin, int], coin: Coin, amount: int) -> dict[Coin, int]:
    """In that coin first, then in smaller ones, and last by breaking a larger one for change."""
    owed, taken = amount * WORTH[coin], {}
    smaller = [other for other in WORTH if WORTH[other] <= WORTH[coin]]
    for each in smaller + [other for other in reversed(WORTH) if other not in smaller]:
        taken[each] = -min(purse.get(each, 0), ceil(max(owed, 0) / WORTH[each]))
        owed += taken[each] * WORTH[each]
    if owed > 0:
        short = joined(", ", (worded_coins(count, name) for name, count in in_coins(owed).items() if count))
        raise Conflict(
            "The purse is {short} short of {amount} {coin}.", short=short, amount=amount, coin=term("treasure", coin)
        )
    return with_coins(with_coins(purse, taken), in_coins(-owed))
