"""Picking things up and putting them down."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, Malformed
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import joined, msg, term
from tablekeep.hub.engine.rulebooks.bx import treasure
from tablekeep.hub.engine.rulebooks.bx.content import ITEMS, Metal
from tablekeep.hub.engine.rulebooks.bx.experience import treasure_xp
from tablekeep.hub.engine.rulebooks.bx.party import current_delve
from tablekeep.hub.engine.rulebooks.bx.records import delve_of
from tablekeep.hub.engine.rulebooks.bx.sheet import MOST_COINS, MOST_ITEMS, Item
from tablekeep.hub.engine.rulebooks.bx.sheet_sync import numbers_in
from tablekeep.hub.engine.rulebooks.bx.treasure import Thing


def _held(play: Play, creature: Creature, thing: Thing) -> int:
    sheet = numbers_in(play, creature).sheet
    if isinstance(thing, Item):
        return sum(item.count for item in sheet.items if _one(item) == thing)
    return sheet.purse.get(thing, 0)


def _one(item: Item) -> Item:
    return item.model_copy(update={"count": 1})


def _move_coins(play: Play, creature: Creature, metal: Metal, coins: int) -> None:
    """Dropping more than the purse holds goes on into the load that the sheet does not itemise."""
    sheet, held = numbers_in(play, creature).sheet, _held(play, creature, metal)
    if held + sheet.load + coins < 0:
        raise Conflict("{name} has only {held} to drop.", name=play.actor.name_of(creature), held=held + sheet.load)
    if held + coins > MOST_COINS:
        raise Conflict("A purse holds at most {most} of a coin.", most=f"{MOST_COINS:,}")
    purse = {kind: count for kind, count in (sheet.purse | {metal: held + coins}).items() if count > 0}
    play.change_sheet(creature, purse=purse, load=sheet.load + min(0, held + coins))


def move_item(play: Play, creature: Creature, item: Item, count: int) -> None:
    items, held = numbers_in(play, creature).sheet.items, _held(play, creature, item)
    if held + count < 0:
        raise Conflict("{name} has only {held} of those.", name=play.actor.name_of(creature), held=held)
    rows = [other.model_dump() for other in items if _one(other) != item]
    if held + count:
        rows.insert([*map(_one, items), item].index(item), item.model_dump() | {"count": held + count})
    if len(rows) > MOST_ITEMS:
        raise Conflict("A sheet lists at most {most} kinds of item.", most=MOST_ITEMS)
    play.change_sheet(creature, items=rows)


def _move(play: Play, creature: Creature, thing: Thing, count: int) -> None:
    if isinstance(thing, Item):
        move_item(play, creature, thing, count)
        what = joined(" × ", (thing.name or term("treasure", thing.kind), str(abs(count))))
    else:
        _move_coins(play, creature, thing, count)
        what = joined(" ", (str(abs(count)), term("treasure", thing)))
    play.tell(
        msg("{who} picks up {what}", what=what) if count > 0 else msg("{who} gives up {what}", what=what), creature
    )


def _is_delving(play: Play, creature: Creature) -> bool:
    return delve_of(play.game) is not None and creature.side != "foe"


class Carry(CreatureIntent):
    """Picks up coins or an item, or drops them. The result has the new `load` and `speed`.

    What is found in a delve counts for experience while it is carried. What the party brought along never does.
    """

    senders = PHONES
    type: Literal["delve.carry"] = "delve.carry"
    coins: Annotated[int, Field(ge=-MOST_COINS, le=MOST_COINS)] = 0
    """Negative to drop."""
    metal: Metal = "gp"
    item: Item | None = None
    drop: bool = False
    """The item is dropped."""
    to: Reference | None = None
    """Who takes what is dropped."""
    spent: bool = False
    """What is dropped is paid, drunk or used up: the creature's own goes before what it found, and no pile is left."""
    back: bool = False
    """It is picked up from what the party dropped here, which is in `delve.piles`."""
    treasure: Reference | None = None
    """GM. It is picked up from this find of `delve.treasures`, which is then gone."""

    def apply(self, play: Play) -> Json:
        creature, tally = play.own(self.creature), treasure_xp(play.game)
        moves: list[tuple[Thing, int]] = [(self.metal, self.coins)] if self.coins else []
        if item := self.item:
            if item.entry and not item.name:
                item = item.model_copy(update={"name": play.keep(ITEMS, item.entry).name})
            moves.append((_one(item), -item.count if self.drop else item.count))
        self._check(play, [count for _, count in moves])
        for thing, count in moves:
            if count > 0:
                self._pick_up(play, creature, thing, count)
            else:
                self._give_up(play, creature, thing, -count)
        if not moves:
            play.tell_gm(msg("{name} picks up nothing", name=creature.name))
        if treasure_xp(play.game) != tally:
            play.tell_gm(msg("Treasure so far: {treasure} XP", treasure=treasure_xp(play.game)))
        numbers = numbers_in(play, creature)
        return {} if creature.side == "foe" else {"load": numbers.load, "speed": numbers.speed}

    def _check(self, play: Play, counts: list[int]) -> None:
        if self.treasure is not None and play.actor.role != "gm":
            raise Forbidden("Only the GM hands out a location’s treasure.")
        if self.item and self.item.entry and not (self.drop or self.back or play.actor.role == "gm"):
            raise Forbidden("Only the GM hands out a magic item.")
        if (self.to is not None or self.spent) and any(count > 0 for count in counts):
            raise Malformed("Only what is dropped can be handed to someone.")
        if (self.treasure is not None or self.back) and not (len(counts) == 1 and counts[0] > 0):
            raise Malformed("Pick up either coins or an item from there.")
        if self.to is not None and play.known(self.to).side == "foe":
            raise Conflict("Drop it instead: a foe’s load is not tracked.")

    def _pick_up(self, play: Play, creature: Creature, thing: Thing, count: int) -> None:
        _move(play, creature, thing, count)
        if self.treasure is not None or self.back or _is_delving(play, creature):
            found = self._take(play, thing, count)
            treasure.count_as_found(play, creature.id, thing, found if creature.side != "foe" else 0)

    def _take(self, play: Play, thing: Thing, count: int) -> int:
        """From wherever it lay. Returns how many of them count as found."""
        pile = treasure.pile_of(play, thing)
        just_dropped = pile and (pile.count, pile.turn) == (count, current_delve(play).turn)
        if self.treasure is not None:
            treasure.take_from_the_room(play, treasure.find_named(play, self.treasure), thing, count)
        elif self.back or just_dropped:
            return treasure.take_back(play, thing, count)
        elif find := treasure.find_like(play, thing, count):
            treasure.take_from_the_room(play, find, thing, count)
        return count

    def _give_up(self, play: Play, creature: Creature, thing: Thing, count: int) -> None:
        held = _held(play, creature, thing)
        finds = min(held, treasure.found_on(play.game, creature.id, thing))
        gone = min(held, count)
        found = max(0, gone - (held - finds)) if self.spent else min(gone, finds)
        _move(play, creature, thing, -count)
        treasure.count_as_found(play, creature.id, thing, -found)
        if self.to is not None:
            _move(play, taker := play.known(self.to), thing, count)
            treasure.count_as_found(play, taker.id, thing, found)
        elif _is_delving(play, creature) and not self.spent:
            treasure.put_down(play, creature, thing, count, found)


class Supply(CreatureIntent):
    """Adds torches, oil, rations or spikes, or uses them up with a negative amount. They weigh nothing extra."""

    senders = PHONES
    type: Literal["delve.supply"] = "delve.supply"
    supply: Literal["torches", "oil", "rations", "spikes"]
    amount: Annotated[int, Field(ge=-999, le=999)]

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        supply = term("supply", self.supply)
        if (left := creature.sheet[self.supply] + self.amount) < 0:
            raise Conflict("{name} has too few {supply}.", name=play.actor.name_of(creature), supply=supply)
        play.change_sheet(creature, **{self.supply: left})
        play.tell_gm(msg("{name}, {supply}: {left}", name=creature.name, supply=supply, left=left))
