"""All that a character carries, as its numbers need it."""

from collections.abc import Iterator

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour
from tablekeep.hub.engine.rulebooks.fifth.items.things import COUNT, Ready, Thing
from tablekeep.hub.engine.rules.ledger import Ledger
from tablekeep.hub.engine.rules.rule import Source


def dc_of(thing: Thing, ready: Ready, ledger: Ledger) -> int:
    """Its own, or else its user's. Who casts no spells has a modifier of 0 for them."""
    own = ready.power.dc or (thing.magic and thing.magic.dc)
    return own or (ledger.why["spell_dc"].value if "spell_dc" in ledger.why else 8 + int(ledger.facts["proficiency"]))


def held_as(thing: Thing, ready: Ready, ledger: Ledger) -> HeldFeature:
    """What a trigger sets off is paid for by the trigger. What its holder chooses to use, `item.use` pays for."""
    price = {pool: str(count) for pool, count in thing.price(ready).items()}
    if ready.is_chosen and not thing.is_a_feature:
        price = {thing.pool(COUNT): "0"}  # naming no cost would mean a use of a feature
    activities = [
        each.model_copy(update={"cost": each.cost.model_copy(update={"spends": each.cost.spends | price})})
        for each in ready.activities
    ]
    facts: Json = {"dc": dc_of(thing, ready, ledger)}
    return HeldFeature(ready.id, ready.name, thing.entry.text if thing.entry else "", thing.name, activities, facts)


class Kit:
    def __init__(self, character: Character, shelf: Shelf) -> None:
        self.things = {carried.id: Thing(carried, shelf) for carried in character.items}
        self.equipped = [thing for thing in self.things.values() if thing.carried.equipped]
        self._active = [thing for thing in self.things.values() if thing.active and thing.entry]
        worn = [thing.form for thing in self.equipped if isinstance(thing.form, Armour)]
        self.armour = next((piece for piece in worn if piece.category != "shield"), None)
        self.shield = next((piece for piece in worn if piece.category == "shield"), None)

    @property
    def sources(self) -> list[Source]:
        """Named for their entries, so that two rings of one kind do not add up."""
        return [Source(f"item.{thing.carried.item}", thing.name, thing.rules) for thing in self._active]

    def features(self, ledger: Ledger) -> Iterator[HeldFeature]:
        """Enters the attack bonuses that its things have of their own, and gives what they set off."""
        for thing in self.things.values():
            if thing.awake and thing.magic and thing.magic.attack:
                for ready in (each for each in thing.powers if each.is_chosen):
                    ledger.number(f"attacks.{ready.id}", ledger.parts(thing.magic.attack, thing.name))
        for thing in self._active:
            yield from (
                held_as(thing, each, ledger) for each in thing.powers if thing.is_a_feature or not each.is_chosen
            )
