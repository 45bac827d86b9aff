"""Attuning to an item, identifying it, and correcting its charges."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, NotFound
from tablekeep.hub.engine.messages import joined, msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters import belongings
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import SPELLCASTER
from tablekeep.hub.engine.rulebooks.fifth.items.charges import set_left
from tablekeep.hub.engine.rulebooks.fifth.items.holding import Holder
from tablekeep.hub.engine.rulebooks.fifth.items.things import CHARGES, COUNT, Thing
from tablekeep.hub.engine.rulebooks.fifth.items.unidentified import revealed, veiled
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of


class _AboutItem(CreatureIntent):
    senders = PHONES

    item: Reference
    """An id in the inventory."""

    def held(self, play: Play) -> tuple[Holder, Thing]:
        holder = Holder(play, play.own(self.creature).id)
        return holder, holder.thing(self.item)


class Attune(_AboutItem):
    """Attunes to a magic item and equips it, or ends the attunement. 409 for a fourth, or an unmet requirement."""

    type: Literal["character.attune"] = "character.attune"
    on: bool = True
    anyway: bool = False
    """For the GM: whoever the item is meant for."""

    def apply(self, play: Play) -> None:
        holder, thing = self.held(play)
        if self.anyway and play.actor.role != "gm":
            raise Forbidden("Only the GM may waive a requirement.")
        if thing.carried.unidentified:
            raise Conflict("The GM has to identify {item} first.", item=thing.name)
        if not thing.attunement:
            raise Conflict("{item} needs no attunement.", item=thing.name)
        if self.on and not thing.carried.attuned:
            self._check(holder, thing)
            wanted = [key for key, carried in holder.inventory.items() if carried.equipped] + [thing.id]
            holder.store(belongings.fitted(holder.inventory, wanted, holder.traits))
        holder.change(thing.id, attuned=self.on)
        line = (
            msg("{who} attunes to {item}", item=thing.name)
            if self.on
            else msg("{who} is no longer attuned to {item}", item=thing.name)
        )
        play.tell(line, holder.creature)

    def _check(self, holder: Holder, thing: Thing) -> None:
        name, numbers = holder.play.actor.name_of(holder.creature), numbers_of(holder.play.game, holder.creature)
        attuned = [carried for carried in holder.inventory.values() if carried.attuned]
        if any(carried.item == thing.carried.item for carried in attuned):
            raise Conflict("{name} is attuned to one of those already.", name=name)
        if len(attuned) >= (most := belongings.most_attuned(holder.traits)):
            names = joined(", ", map(name_of, attuned))
            raise Conflict("{name} can be attuned to at most {most}: {items}.", name=name, most=most, items=names)
        origins = [holder.character.species, *(level.class_ for level in holder.character.levels)]
        ids = [origin.rpartition(":")[2] for origin in origins]
        has = {*ids, *ids[0].split("-"), *[SPELLCASTER] * bool(numbers.spells or numbers.slots)}  # a hill dwarf is one
        wanted = thing.magic.only_for if thing.magic else []
        if wanted and has.isdisjoint(wanted) and not self.anyway:
            who = joined(", ", (term("class", each.replace("-", " ").capitalize()) for each in wanted))
            raise Conflict("{item} attunes only to: {who_may}.", item=thing.name, who_may=who)


class Identify(_AboutItem):
    """Tells a character what an unidentified thing is. With `on` false, hides what a thing is."""

    senders = CreatureIntent.senders

    type: Literal["character.identify"] = "character.identify"
    on: bool = True
    looks: Name | None = None
    """What it is called while it is unidentified. Left out, what it plainly is, as "Potion" or "Longsword"."""

    def apply(self, play: Play) -> None:
        holder, thing = self.held(play)
        if self.on != thing.carried.unidentified:
            raise Conflict("It stands so already.")
        now = revealed(play.game, thing.carried) if self.on else veiled(play, thing.carried, holder.shelf, self.looks)
        holder.take_out(thing.id, now.count)
        holder.put_in(now)
        if self.on:
            line = msg("{who}: {looks} turns out to be {item}", looks=thing.name, item=name_of(now))
            play.tell(line, holder.creature)
        else:
            play.tell_gm(msg("{name}’s {item} is now unidentified", name=holder.creature.name, item=thing.name))


class SetCharges(_AboutItem):
    """Says how many charges an item has left, and does no more."""

    type: Literal["item.charges"] = "item.charges"
    left: Annotated[int, Field(ge=0, le=999)]
    counter: Reference = CHARGES
    """One of the item's `counters`."""

    def apply(self, play: Play) -> None:
        holder, thing = self.held(play)
        if self.counter == COUNT or (counter := thing.counters.get(self.counter)) is None:
            raise NotFound("{item} has no such charges.", item=thing.name)
        if self.left > counter.most:
            raise Conflict("{item} holds at most {most}.", item=counter.name, most=counter.most)
        set_left(holder, thing, self.counter, self.left)
        play.tell_gm(msg("{who}: {what}, {left} left", who=holder.creature.name, what=counter.name, left=self.left))
