"""What a character carries."""

from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Name, Reference
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters import belongings
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, write
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_COINS, Coin
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import traits_of
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Stack


class _AboutGear(CreatureIntent):
    senders = PHONES


class EquipItem(_AboutGear):
    """Wears armour or an item with rules, or takes up a weapon or shield; or puts it away. Armour needs proficiency."""

    type: Literal["character.equip"] = "character.equip"
    item: Reference
    on: bool = True

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        sheet, character = character_in(creature)
        traits = traits_of(character, shelf_at(play.game, play.content))
        inventory = belongings.equipped(character.inventory, self.item, self.on, traits)
        write(play, creature, sheet, character=character.carrying(inventory))
        name = name_of(inventory[self.item])
        play.tell(
            msg("{who} equips: {item}", item=name) if self.on else msg("{who} puts away: {item}", item=name), creature
        )


class CarryItem(_AboutGear):
    """Adds to a character's inventory, or with a negative count takes from it."""

    type: Literal["character.carry"] = "character.carry"
    item: Reference | None = None
    """An id in a pack or in the inventory."""
    name: Name | None = None
    """In place of `item`. A name that no pack has is carried as just that."""
    count: Annotated[int, Field(ge=-9999, le=9999)] = 1

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if (self.item is None) == (self.name is None):
            raise ValueError(msg("give either item or name"))
        if not self.count:
            raise ValueError(msg("count must not be 0"))
        return self

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        sheet, character = character_in(creature)
        inventory, shelf = character.inventory, shelf_at(play.game, play.content)
        things = chain(inventory.items(), *(shelf(kind).items() for kind in belongings.ITEM_KINDS))
        namesakes = (key for key, thing in things if thing.name.casefold() == (self.name or "").casefold())
        key = self.item if self.item is not None else next(namesakes, None) or f"own.{play.chance.new_id((), 10)}"
        item = belongings.item_of(shelf, key)
        name = inventory[key].name if key in inventory else item.name if item else self.name
        if name is None:
            raise NotFound("No pack has an item “{key}”.", key=key[:64])
        if item and self.count > 0:
            inventory = belongings.received(inventory, [Stack(item=key, count=self.count)], shelf)
        else:
            inventory = belongings.counted(inventory, key, name, self.count, in_a_pack=False)
        write(play, creature, sheet, character=character.carrying(inventory))
        shown = name_of(item) if item else name
        play.tell_gm(msg("{name}’s inventory: {item} {count}", name=creature.name, item=shown, count=f"{self.count:+}"))


class CountCoins(_AboutGear):
    """Adds coins to a character's purse, or with a negative amount pays, making change if it must."""

    type: Literal["character.coins"] = "character.coins"
    coin: Coin = "gp"
    amount: Annotated[int, Field(ge=-MOST_COINS, le=MOST_COINS)]

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        sheet, character = character_in(creature)
        if self.amount < 0:
            coins = belongings.paid(character.coins, self.coin, -self.amount)
        else:
            coins = belongings.with_coins(character.coins, {self.coin: self.amount})
        write(play, creature, sheet, character=character.model_copy(update={"coins": coins}))
        coin = term("treasure", self.coin)
        play.tell_gm(msg("{name}’s purse: {amount} {coin}", name=creature.name, amount=f"{self.amount:+}", coin=coin))
