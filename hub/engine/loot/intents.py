"""Giving, putting in the stash and taking from it, and splitting coins."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id, Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.loot.moving import MOST_COINS, Mover, can_carry, worded
from tablekeep.hub.engine.loot.reading import MOST_OF_ONE
from tablekeep.hub.engine.loot.rules import STASH
from tablekeep.hub.engine.messages import msg, times

SomeCoins = Annotated[dict[Id, Annotated[int, Field(ge=0, le=MOST_COINS)]], Field(max_length=20)]
Sharers = Annotated[list[Reference], Field(max_length=200)]


class _Moving(Intent):
    senders = PHONES
    item: Reference | None = None
    """Its id in the giver's `belongings` or in `loot.stash`. Its entry's id or its name will also do."""
    count: Annotated[int, Field(ge=1, le=MOST_OF_ONE)] = 1
    coins: SomeCoins = {}
    """By the ids in `loot.coins`."""

    @model_validator(mode="after")
    def _something(self) -> Self:
        if self.item is None and not any(self.coins.values()):
            raise ValueError(msg("give an item or some coins"))
        return self

    def move(self, mover: Mover, source: str, to: str | None) -> str:
        """Returns what was moved, in words."""
        mover.coins(self.coins, source, to)
        parcels = [] if self.item is None else [mover.thing(self.item, self.count, source, to)]
        return worded(mover.gear, self.coins, (times(each.name, each.count) for each in parcels))


class Give(_Moving, CreatureIntent):
    """Hands a thing or coins to another of the party. A thing keeps all that it is, but any attunement ends."""

    type: Literal["character.give"] = "character.give"
    to: Reference

    def apply(self, play: Play) -> None:
        giver, taker, mover = play.own(self.creature), play.known(self.to), Mover(play)
        if taker.id == giver.id:
            raise Conflict("{name} has it already.", name=play.actor.name_of(giver))
        what = self.move(mover, mover.carrier(giver).id, mover.carrier(taker).id)
        play.tell_gm(msg("{who} gives {other}: {item}", who=giver.name, other=taker.name, item=what))
        # Told of the giver alone, the line would still name a taker who is hidden later.
        play.tell_public(msg("{who} hands over: {item}", item=what), giver)
        play.tell_public(msg("{who} receives: {item}", item=what), taker)
        mover.mind_load(taker.id)


class Put(_Moving, CreatureIntent):
    """Puts a creature's thing or coins in the party's stash."""

    type: Literal["stash.put"] = "stash.put"

    def apply(self, play: Play) -> None:
        creature, mover = play.own(self.creature), Mover(play)
        what = self.move(mover, mover.carrier(creature).id, STASH)
        play.tell(msg("{who} puts in the stash: {what}", what=what), creature)


class Take(_Moving, CreatureIntent):
    """Takes a thing or coins from the party's stash. 404 if the thing is gone, and 409 if there are too few."""

    type: Literal["stash.take"] = "stash.take"

    def apply(self, play: Play) -> None:
        creature, mover = play.own(self.creature), Mover(play)
        what = self.move(mover, STASH, mover.carrier(creature).id)
        play.tell(msg("{who} takes from the stash: {what}", what=what), creature)
        mover.mind_load(creature.id)


class Remove(_Moving):
    """Strikes a thing or coins from the party's stash, as spent, sold or left behind."""

    type: Literal["stash.remove"] = "stash.remove"

    def apply(self, play: Play) -> None:
        what = self.move(Mover(play), STASH, None)
        play.tell(msg("Struck from the stash by {name}: {what}", name=play.actor_name, what=what))


class Split(Intent):
    """Shares out each kind of coin evenly. The result has what `each` got, and what is `left` where it was."""

    senders = PHONES
    type: Literal["coins.split"] = "coins.split"
    creature: Reference | None = None
    """Whose coins. Left out, the stash's."""
    coins: SomeCoins | None = None
    """Left out, all of them."""
    among: Sharers | None = None
    """Who shares. Left out, the living heroes who are here."""

    def apply(self, play: Play) -> Json:
        owner, mover = None if self.creature is None else play.own(self.creature), Mover(play)
        source, sharers = mover.carrier(owner).id if owner else STASH, self._sharers(play, mover)
        purse = {coin: count for coin, count in mover.purse(source).items() if coin in mover.gear.coins and count > 0}
        coins = purse if self.coins is None else self.coins
        if any(count > purse.get(coin, 0) for coin, count in coins.items()):
            raise Conflict("There are not that many coins to split.")
        if not sharers:
            raise Conflict("There is nobody to share it.")
        each = {coin: part for coin, count in coins.items() if (part := count // len(sharers))}
        left = {coin: rest for coin, count in coins.items() if (rest := count % len(sharers))}
        if not each:
            raise Conflict("There are too few coins for each to get one.")
        share = worded(mover.gear, each)
        play.tell(msg("Coins are split {count} {count:way|ways}: {share} each", count=len(sharers), share=share))
        for sharer in sharers:
            if sharer.id != source:
                mover.coins(each, source, sharer.id)
                play.tell(msg("{who} receives: {item}", item=share), sharer)
                mover.mind_load(sharer.id)
        if left:
            play.tell(msg("Left over: {coins}", coins=worded(mover.gear, left)))
        return {"each": each, "left": left}

    def _sharers(self, play: Play, mover: Mover) -> list[Creature]:
        if self.among is not None:
            return [mover.carrier(play.known(key)) for key in dict.fromkeys(self.among)]
        heroes = (each for each in play.game.creatures.values() if each.side == "hero" and can_carry(mover.gear, each))
        return [
            each for each in heroes if not each.away and play.actor.knows(each) and play.rules.status(each) != "dead"
        ]
