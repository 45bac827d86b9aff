"""What a character carries."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Forbidden, NotFound
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters import belongings
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_to_choose_from
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, write
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_COINS, OWN, Coin
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.holding import Holder
from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_named, carried_of
from tablekeep.hub.engine.rulebooks.fifth.items.unidentified import veiled


class _AboutGear(CreatureIntent):
    senders = PHONES


class EquipItem(_AboutGear):
    """Wears armour or an item with rules, or takes up a weapon or shield; or puts it away. Armour needs proficiency."""

    type: Literal["character.equip"] = "character.equip"
    item: Reference
    on: bool = True

    def apply(self, play: Play) -> None:
        holder = Holder(play, play.own(self.creature).id)
        thing = holder.thing(self.item)
        holder.store(belongings.equipped(holder.inventory, thing.id, self.on, holder.traits))
        name, creature = thing.name, holder.creature
        play.tell(
            msg("{who} equips: {item}", item=name) if self.on else msg("{who} puts away: {item}", item=name), creature
        )


class CarryItem(_AboutGear):
    """Adds to a character's inventory, or with a negative count takes from it.

    The result has the thing's `name`, and whether it is `known` to a pack.
    """

    type: Literal["character.carry"] = "character.carry"
    item: Reference | None = None
    """An id in a pack or in the inventory."""
    name: Name | None = None
    """In place of `item`, as "Longsword +1", "Scroll of Fireball" or "Arrows (20)". An unknown one is just a name."""
    count: Annotated[int, Field(ge=-9999, le=9999)] = 1
    unidentified: bool = False
    """For the GM: its holder is told only how it looks."""
    looks: Name | None = None
    """What it is called meanwhile. Left out, what it plainly is, as "Potion" or "Longsword"."""

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if (self.item is None) == (self.name is None):
            raise ValueError(msg("give either item or name"))
        if not self.count:
            raise ValueError(msg("count must not be 0"))
        return self

    def apply(self, play: Play) -> Json:
        holder = Holder(play, play.own(self.creature).id)
        if self.unidentified and play.actor.role != "gm":
            raise Forbidden("Only the GM can hand something over unidentified.")
        meant = self._meant(play, holder)
        count, name = meant.count * self.count, name_of(meant)
        if count < 0:
            key = belongings.line_for(holder.inventory, meant) or meant.id
            holder.store(belongings.counted(holder.inventory, key, meant.name, count, in_a_pack=bool(meant.item)))
        else:
            fresh = belongings.loose(meant, count).model_copy(update={"spent": {}})
            hidden = self.unidentified and not meant.unidentified
            holder.put_in(veiled(play, fresh, holder.shelf, self.looks) if hidden else fresh)
        play.tell_gm(
            msg("{name}’s inventory: {item} {count}", name=holder.creature.name, item=name, count=f"{count:+}")
        )
        return {"name": name, "known": meant.item is not None}

    def _meant(self, play: Play, holder: Holder) -> Carried:
        """Its count is the one that its name gives."""
        inventory, name = holder.inventory, (self.name or "").casefold()
        namesakes = (held for held in inventory.values() if held.name.casefold() == name and not held.unidentified)
        if held := inventory.get(self.item or "") or next(
            (each for each in namesakes if each.item or self.count < 0), None
        ):
            return belongings.loose(held, 1)
        if self.name:
            shelf = shelf_to_choose_from(play.game, play.content)
            return carried_named(self.name, shelf) or Carried(id=f"own.{play.chance.new_id((), 10)}", name=self.name)
        key = self.item or ""
        item = None if key.startswith(OWN) else belongings.item_of(holder.shelf, key)
        if found := carried_of(item, holder.shelf) if item else carried_named(key.replace("-", " "), holder.shelf):
            return found
        raise NotFound("No pack has an item “{key}”.", key=key[:64])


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
