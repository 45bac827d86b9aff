"""Treasure coming into the party's hands: typed by the GM, or from a drawn card."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Message, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.loot.intents import SomeCoins
from tablekeep.hub.engine.loot.moving import Mover, worded
from tablekeep.hub.engine.loot.reading import Find, Haul, Part, Reader, thing_in
from tablekeep.hub.engine.loot.records import TAKEN, Parcel, Taken
from tablekeep.hub.engine.loot.rules import STASH, GearRules
from tablekeep.hub.engine.messages import joined, msg, times
from tablekeep.hub.engine.random_tables.dice_in_text import rolled, unambiguous
from tablekeep.hub.engine.random_tables.treasure import LATELY, Face

Picks = Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(max_length=200)]


def in_words(gear: GearRules, haul: Haul) -> str:
    def find_in_words(find: Find) -> str:
        if find.worth and find.many > 1:
            return msg("{thing}, worth {worth} each", thing=times(find.name, find.many), worth=find.worth.typed)
        return times(find.label, find.many)

    return worded(gear, haul.coins, map(find_in_words, haul.finds)) or msg("Nothing")


def chosen(gear: GearRules, parts: Sequence[Part], picks: Sequence[int]) -> list[Haul]:
    """`picks` has an answer for each part that can be read in several ways."""
    answers, hauls = iter(picks), []
    for part in parts:
        if (pick := next(answers, len(part)) if len(part) > 1 else 0) >= len(part):
            ways = joined(" / ", (in_words(gear, haul) for haul in part))
            raise Conflict("That can be read in more than one way. Say which: {ways}.", ways=ways)
        hauls.append(part[pick])
    return hauls


def parcels_of(mover: Mover, finds: Iterable[Find]) -> list[Parcel]:
    if (finds := list(finds)) and not mover.gear.has_things:
        raise Conflict("This rulebook has coins, but no place for {thing}.", thing=finds[0].name)
    return [_parcel_of(mover.play, mover.gear, find) for find in finds]


def _parcel_of(play: Play, gear: GearRules, find: Find) -> Parcel:
    in_full = gear.listed(play, find._replace(name=f"{find.name} {find.aside}", text="")) if find.aside else None
    return in_full or gear.listed(play, find) or gear.made_up(play, find)


def hand_over(mover: Mover, taker: Creature | None, hauls: Sequence[Haul], parcels: Sequence[Parcel]) -> str:
    """The one way in for new treasure: the hauls' coins, and the parcels. With no taker, it goes to the stash."""
    coins = sum((Counter(haul.coins) for haul in hauls), Counter[str]())
    if not (coins or parcels):
        raise Conflict("There is nothing in that to take.")
    to = mover.carrier(taker).id if taker else STASH
    mover.coins(coins, None, to)
    for parcel in parcels:
        mover.bring(parcel, to)
    what = worded(mover.gear, coins, (times(each.name, each.count) for each in parcels))
    line = msg("{who} receives: {item}", item=what) if taker else msg("Into the stash: {what}", what=what)
    mover.play.tell(line, taker)
    mover.mind_load(to)
    return what


class Add(Intent):
    """Gives the party treasure. The result has what was `added`, in words. 409 if `text` can be read in two ways."""

    type: Literal["loot.add"] = "loot.add"
    creature: Reference | None = None
    """Who gets it. Left out, the stash."""
    text: Annotated[Message, AfterValidator(unambiguous)] | None = None
    """A thing or a list, as "Longsword +1" or "2d6 x 10 sp, 3 gems worth 50 gp each and a rope"."""
    coins: SomeCoins = {}
    unidentified: bool = False
    """Under fifth edition, players are told only how each thing looks."""
    looks: Name | None = None

    @model_validator(mode="after")
    def _something(self) -> Self:
        if self.text is None and not any(self.coins.values()):
            raise ValueError(msg("give a text or some coins"))
        return self

    def apply(self, play: Play) -> Json:
        taker, mover = None if self.creature is None else play.own(self.creature), Mover(play)
        hauls = [Haul(self.coins), *(self._read(mover, self.text) if self.text else ())]
        parcels = parcels_of(mover, (find for haul in hauls for find in haul.finds))
        if self.unidentified:
            parcels = [mover.gear.veiled(play, parcel, self.looks) for parcel in parcels]
        return {"added": hand_over(mover, taker, hauls, parcels)}

    def _read(self, mover: Mover, text: str) -> list[Haul]:
        """A name may have a comma or dice in it, so it is a list only if it has money or known things alone."""
        play, gear, reader = mover.play, mover.gear, Reader(mover.gear.coins)
        if "\n" in text:
            return [haul for line in text.splitlines() if line.strip() for haul in self._read(mover, line.strip())]
        if gear.listed(play, whole := Find(text)):
            return [Haul(finds=(whole,))]
        if reader.has_money(text) or re.match(r"(?i)\d*[dt]\d", text):
            text = rolled(text, lambda expr: play.roll(expr, msg("Treasure"), None).total)
        parts = reader.list_of(text)
        if reader.has_money(text):
            return chosen(gear, parts, ())
        hauls = [part[0] for part in parts]
        if len(hauls) > 1 and all(gear.listed(play, find) for haul in hauls for find in haul.finds):
            return hauls
        return [Haul(finds=(thing_in(text),))]


class _AboutCard(Intent):
    card: Reference
    """An id in `loot.cards`."""

    def used_up(self, play: Play) -> Face:
        drawn, taken = LATELY.of(play.game), TAKEN.of(play.game)
        if self.card not in drawn:
            raise NotFound("No such card has been drawn lately.")
        if self.card in taken:
            raise Conflict("That card has been taken already.")
        play.put_all(TAKEN, {self.card: Taken(), **dict.fromkeys(taken.keys() - drawn.keys())})
        return drawn[self.card]


class TakeCard(_AboutCard):
    """Turns a drawn treasure card into coins and things, once. The result has what was `added`, in words."""

    senders = PHONES
    type: Literal["treasure.take"] = "treasure.take"
    creature: Reference | None = None
    """Who gets it. Left out, the stash."""
    picks: Picks = []
    """For each of the card's `questions`, the index of the answer. 409 without them."""

    def apply(self, play: Play) -> Json:
        taker, mover = None if self.creature is None else play.own(self.creature), Mover(play)
        card = self.used_up(play)
        hauls = chosen(mover.gear, Reader(mover.gear.coins).card(card.title, card.text), self.picks)
        parcels = parcels_of(mover, (find for haul in hauls for find in haul.finds))
        return {"added": hand_over(mover, taker, hauls, parcels)}


class LeaveCard(_AboutCard):
    """Says that nobody takes a drawn treasure card."""

    type: Literal["treasure.leave"] = "treasure.leave"

    def apply(self, play: Play) -> None:
        play.tell_gm(msg("Treasure left behind: {title}", title=self.used_up(play).title))
