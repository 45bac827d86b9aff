"""A sheet's `inventory` and `powers`."""

from collections.abc import Iterator
from functools import lru_cache

from tablekeep.hub.engine.messages import term
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import asks_of, spell_facts
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import lacking
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import Asks, CharacterView, PowerView
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour
from tablekeep.hub.engine.rulebooks.fifth.items.kit import dc_of
from tablekeep.hub.engine.rulebooks.fifth.items.shapes import CarriedView, CounterView
from tablekeep.hub.engine.rulebooks.fifth.items.things import CHARGES, COUNT, Ready, Thing


def _counters(thing: Thing) -> Iterator[CounterView]:
    for key, (name, most, left) in thing.counters.items():
        back = thing.charges if key == CHARGES else None
        if key != COUNT:
            rest, regain = (back.rest, back.regain) if back else ("long", None)
            yield {"id": key, "name": name, "left": left, "max": most, "rest": rest, "regain": regain}


def _carried(thing: Thing, traits: Traits) -> CarriedView:
    carried, magic = thing.carried, thing.magic
    shown: CarriedView = {
        "id": carried.id,
        "item": carried.item,
        "name": thing.name,
        "count": carried.count,
        "equipped": carried.equipped,
        "wearable": thing.wearable,
        "needs": lacking(thing, traits) if isinstance(thing.form, Armour) else None,
    }
    if thing.entry and thing.entry.text:
        shown["text"] = thing.entry.text
    if thing.is_magical:
        shown["magic"] = True
    if magic and magic.by_hand:
        shown["by_hand"] = magic.by_hand
    if magic and magic.rarity:
        shown["rarity"] = magic.rarity
    if thing.attunement:
        shown["attuned"] = carried.attuned
    if counters := list(_counters(thing)):
        shown["counters"] = counters
    if carried.unidentified:
        shown["unidentified"] = True
    return shown


def inventory_view(character: Character, traits: Traits) -> list[CarriedView]:
    return [_carried(Thing(carried, traits.shelf), traits) for carried in character.items]


def load_of(character: Character, traits: Traits) -> float:
    things = sum(carried.count * Thing(carried, traits.shelf).weight for carried in character.items)
    return round(things + sum(character.coins.values()) / 50, 1)  # coins to the pound


def _asks(numbers: Numbers, ready: Ready, charges: int) -> list[Asks]:
    if (spell := ready.spell) is None:
        offered = [each for each in ready.activities if each.options] or ready.activities[:1]
        return [asks for each in offered for asks in asks_of(numbers, each, {"count": charges})]
    facts = spell_facts(numbers, Castable(spell, frozenset(), None, dc=10), ready.level_for(charges), False)
    return list(asks_of(numbers, spell.activity, facts))


def _power(numbers: Numbers, thing: Thing, ready: Ready) -> PowerView:
    power, spell, spends = ready.power, ready.spell, thing.spends(ready)
    asks = _asks(numbers, ready, spends[0])
    for charges in spends[1:]:  # here `most` goes by the charges that are spent, and not by a slot
        for usual, more in zip(asks, _asks(numbers, ready, charges), strict=True):
            if usual["most"] and more["most"] and more["most"]["0"] != usual["most"]["0"]:
                usual["most"][str(charges)] = more["most"]["0"]
    activities = [spell.activity] if spell else ready.activities
    fixed = all(activity.save.dc == "dc" for activity in activities if activity.save)
    prices = {pool.rpartition(".")[2]: count for pool, count in thing.price(ready).items()}
    return {
        "id": ready.id,
        "item": thing.id,
        "name": ready.name,
        "title": ready.title,
        "text": spell.text if spell else thing.entry.text if thing.entry else "",
        "source": thing.name,
        "options": [term("damage", option) for activity in activities for option in activity.options],
        "asks": asks,
        "charges": spends,
        "bonus": numbers.value(f"attacks.{ready.id}") if thing.magic and thing.magic.attack else None,
        "dc": dc_of(thing, ready, numbers.ledger) if any(each["roll"] == "save" for each in asks) and fixed else None,
        "level": ready.level_for(spends[0]) if spell else None,
        "concentration": bool(spell and spell.concentration and power.concentration),
        "left": min((thing.counters[counter].left // count for counter, count in prices.items()), default=None),
    }


@lru_cache(maxsize=1024)
def powers_view(numbers: Numbers) -> CharacterView:
    """What `item.use` can do now."""
    things = (thing for thing in numbers.things.values() if thing.awake and not thing.is_a_feature)
    powers = [_power(numbers, thing, ready) for thing in things for ready in thing.powers if ready.is_chosen]
    return {"powers": powers} if numbers.sheet.character else {}
