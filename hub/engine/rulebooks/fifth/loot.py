"""Fifth edition's answers about loot: its coins, its inventory, and the experience that each level takes."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.reading import Coin, Find
from tablekeep.hub.engine.loot.records import Parcel
from tablekeep.hub.engine.loot.rules import ExperienceRules, GearRules, Held, Progress
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import WORTH
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at, shelf_to_choose_from
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, keep_all, write
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_COINS, Shelf, kept_shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import traits_of
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.items.carried import MOST_OF_ONE, Carried
from tablekeep.hub.engine.rulebooks.fifth.items.holding import Holder
from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_named, names_to_suggest
from tablekeep.hub.engine.rulebooks.fifth.items.things import CHARGES, Thing, entries_under
from tablekeep.hub.engine.rulebooks.fifth.items.unidentified import TRUTHS, veiled
from tablekeep.hub.engine.rulebooks.fifth.items.view import load_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

# What each level begins at. Both editions have the same table.
THRESHOLDS = (
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000,
    85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)  # fmt: skip


def _written(creature: Creature) -> Json:
    return creature.sheet.get("character") or {}


def _change(play: Play, creature: Creature, **fields: object) -> None:
    sheet, character = character_in(creature)
    write(play, creature, sheet, character=character.model_copy(update=fields))


def _note(carried: Carried, shelf: Shelf) -> str:
    if carried.unidentified:
        return msg("Unidentified")
    charges = Thing(carried, shelf).counters.get(CHARGES) if carried.spent else None
    return msg("{left} of {most} charges", left=charges.left, most=charges.most) if charges else ""


def _parcel(play: Play, carried: Carried) -> Parcel:
    """The table keeps the entries under it, so that it outlasts its pack."""
    shelf = shelf_at(play.game, play.content)
    for kind, keys in entries_under([carried], shelf):
        keep_all(play, kind, keys)
    thing = carried.model_dump(mode="json", exclude={"count"}, exclude_defaults=True)
    return Parcel(name=name_of(carried), count=carried.count, thing=thing, note=_note(carried, shelf))


def _carried(parcel: Parcel) -> Carried:
    return Carried(**parcel.thing, count=parcel.count)


class FifthGear(GearRules):
    coins = {coin: Coin(term("treasure", coin), coin) for coin in WORTH}
    veils = True

    def carries(self, creature: Creature) -> bool:
        return bool(_written(creature))

    def purse(self, game: Game, creature: Creature) -> Mapping[str, int]:
        return dict(_written(creature).get("coins", {}))

    def set_coins(self, play: Play, creature: Creature, coin: str, count: int) -> None:
        coins = {**self.purse(play.game, creature), coin: count}
        _change(play, creature, coins={each: coins[each] for each in WORTH if coins.get(each)})

    def room_for(self, game: Game, creature: Creature, coin: str) -> int:
        return MOST_COINS

    def things(self, game: Game, creature: Creature) -> Iterator[Held]:
        for each in map(Carried.model_validate, _written(creature).get("items", ())):
            yield Held(each.id, name_of(each), each.count, _note(each, kept_shelf(game)), each.item)

    def take_out(self, play: Play, creature: Creature, held: Held, count: int) -> Parcel:
        return _parcel(play, Holder(play, creature.id).take_out(held.id, count))

    def put_in(self, play: Play, creature: Creature, parcel: Parcel) -> None:
        Holder(play, creature.id).put_in(_carried(parcel))

    def listed(self, play: Play, find: Find) -> Parcel | None:
        if (carried := carried_named(find.name, shelf_to_choose_from(play.game, play.content))) is None:
            return None
        if (count := carried.count * find.many) > MOST_OF_ONE:
            raise Conflict("{name}: at most 9999 can be carried.", name=name_of(carried))
        return _parcel(play, carried.model_copy(update={"count": count}))

    def made_up(self, play: Play, find: Find) -> Parcel:
        key = f"own.{zlib.crc32(find.label.casefold().encode()):08x}"
        return _parcel(play, Carried(id=key, name=find.label, count=find.many))

    def names(self, game: Game, content: Content) -> Iterable[str]:
        return names_to_suggest(shelf_to_choose_from(game, content))

    def veiled(self, play: Play, parcel: Parcel, looks: str | None) -> Parcel:
        return _parcel(play, veiled(play, _carried(parcel), shelf_at(play.game, play.content), looks))

    def truth_of(self, game: Game, parcel: Parcel) -> str | None:
        truth = TRUTHS.of(game).get(parcel.thing["id"])
        return name_of(truth.carried) if truth else None

    def overloaded(self, game: Game, creature: Creature) -> bool:
        character = character_in(creature)[1]
        load = load_of(character, traits_of(character, kept_shelf(game)))
        return (capacity := numbers_of(game, creature).why.get("capacity")) is not None and load > capacity.value


class FifthExperience(ExperienceRules):
    def worth(self, game: Game, foe: Creature) -> int | None:
        """What a foe has summoned is part of its own worth."""
        if (foe.sheet.get("bond") or {}).get("condition"):
            return None
        monster = MONSTERS.kept.of(game).get(foe.entry or "")
        return monster.experience if monster else 0

    def progress(self, game: Game, creature: Creature) -> Progress | None:
        if not (character := _written(creature)):
            return None
        level = len(character["levels"])
        floor, after = THRESHOLDS[level - 1], THRESHOLDS[level] if level < len(THRESHOLDS) else None
        # One that was made at a higher level, or raised to it by hand, has no number yet.
        return {"xp": max(character.get("experience", 0), floor), "level": level, "floor": floor, "next": after}

    def award(self, play: Play, sharers: Sequence[Creature], share: int) -> dict[str, int]:
        """A hero whose sheet is on paper has a share too, and reads it in the log."""
        for sharer in sharers:
            if progress := self.progress(play.game, sharer):
                self.set_total(play, sharer, progress["xp"] + share)
        return {sharer.id: share for sharer in sharers}

    def set_total(self, play: Play, creature: Creature, xp: int) -> None:
        if xp > MOST_COINS:
            raise Conflict("A character has at most {most} XP.", most=f"{MOST_COINS:,}")
        _change(play, creature, experience=xp)
