"""A character's inventory while an intent works on it. Taking out and putting in are all that moving a thing needs."""

from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth.characters import belongings
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import Inventory
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, write
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing


class Holder:
    """It asks no permission: the intent has done that. A creature that is no character is refused."""

    def __init__(self, play: Play, creature_id: str) -> None:
        self.play, self.id = play, creature_id
        self.character = character_in(self.creature)[1]
        self.shelf = shelf_at(play.game, play.content)

    @property
    def creature(self) -> Creature:
        return self.play.game.creatures[self.id]

    @property
    def inventory(self) -> Inventory:
        return character_in(self.creature)[1].inventory

    @property
    def traits(self) -> Traits:
        return traits_of(self.character, self.shelf)

    def store(self, inventory: Inventory) -> None:
        sheet, character = character_in(self.creature)
        if inventory != character.inventory:
            self.play.replayable = False
            write(self.play, self.creature, sheet, character=character.carrying(inventory))

    def thing(self, key: str) -> Thing:
        """By its id in the inventory, or else by its entry's."""
        inventory = self.inventory
        carried = inventory.get(key) or next((each for each in inventory.values() if each.item == key), None)
        if carried is None:
            raise NotFound("That is not in the inventory.")
        return Thing(carried, self.shelf)

    def change(self, key: str, **fields: Any) -> None:
        inventory = self.inventory
        self.store(inventory | {key: inventory[key].model_copy(update=fields)})

    def recount(self, key: str, change: int) -> None:
        inventory = self.inventory
        self.store(belongings.counted(inventory, key, inventory[key].name, change))

    def take_out(self, key: str, count: int = 1) -> Carried:
        """That many, put away and no longer attuned. Their charges go with them."""
        carried = self.thing(key).carried
        self.recount(carried.id, -count)
        return belongings.loose(carried, count)

    def put_in(self, carried: Carried) -> None:
        self.store(belongings.added(self.inventory, carried, self.shelf))
