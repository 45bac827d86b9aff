"""A character on its way to a table, with all that must come with it."""

from collections.abc import Mapping

from tablekeep.hub.engine.entries.content import KINDS
from tablekeep.hub.engine.game.fields import Json, Name
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Record
from tablekeep.hub.engine.messages import StoredText
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import WORTH, Inventory
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import Entries, OwnEntries
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_ITEMS, Adjustments, Character, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive

_EXPERIENCE = "experience.total"  # in a stock, beside its items and coins


class Arrival(Record):
    name: Name
    character: Character
    adjustments: Adjustments = {}
    entries: Entries = {}  # that the table's packs do not have
    hp: int | None = None
    notes: tuple[StoredText, ...] = ()
    stock: dict[str, int] | None = None  # for a correction to a character that is there: its gear as that began

    def shelf(self, under: Shelf) -> OwnEntries:
        own = OwnEntries(under)
        for name, entries in self.entries.items():
            for entry in entries:
                own.put(KINDS[name], KINDS[name].model.model_validate(entry))
        return own

    def numbers(self, shelf: Shelf) -> Numbers:
        return derive(Sheet(character=self.character, adjustments=self.adjustments), self.shelf(shelf))


def stock_of(character: Character) -> dict[str, int]:
    coins = {f"coins.{coin}": count for coin, count in character.coins.items()}
    return {carried.id: carried.count for carried in character.items} | coins | {_EXPERIENCE: character.experience}


def updated(old: Character, new: Character, stock: Mapping[str, int] | None) -> Character:
    """A newer copy of the sheet. Gear, coins and experience that have not changed elsewhere stay as they are here."""
    then, now = stock if stock is not None else old.copied.stock if old.copied else {}, stock_of(new)
    items: Inventory = {}
    for key in dict.fromkeys([*new.inventory, *old.inventory]):
        if carried := (old if then.get(key) == now.get(key) else new).inventory.get(key):
            worn = new.inventory.get(key, carried)
            items[key] = carried.model_copy(update={"equipped": worn.equipped, "attuned": worn.attuned})
    if len(items) > MOST_ITEMS:
        raise Conflict("An inventory holds at most {most} kinds of item.", most=MOST_ITEMS)
    same_purse = all(then.get(f"coins.{coin}") == now.get(f"coins.{coin}") for coin in WORTH)
    kept: Json = {"coins": old.coins if same_purse else new.coins, "portrait": old.portrait}
    earned_elsewhere = new.experience and then.get(_EXPERIENCE) != new.experience
    kept |= {"experience": (new if earned_elsewhere else old).experience, "items": list(items.values())}
    return new.model_copy(update=kept)
