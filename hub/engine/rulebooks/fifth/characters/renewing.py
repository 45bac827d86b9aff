"""Brings a character up to the table's copies, once the GM has refreshed them."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_rules_of, write
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import item_of


def renew(play: Play, creature: Creature) -> None:
    """The table copies whatever its entries now name, such as a spell that a subclass has gained."""
    sheet = Sheet.model_validate(creature.sheet)
    if (character := sheet.character) is None:
        return
    before, now = shelf_at(play.before, play.content), shelf_at(play.game, play.content)
    items = [_as_now(carried, before, now) for carried in character.items]
    if items == list(character.items):
        keep_rules_of(play, character)
    else:
        write(play, creature, sheet, character=character.model_copy(update={"items": items}))


def _as_now(carried: Carried, before: Shelf, now: Shelf) -> Carried:
    """A thing that had its entry's own name and usual base has those that the entry has now."""
    old, new = item_of(before, carried.item), item_of(now, carried.item)
    if not (old and new) or old == new:
        return carried
    was, fresh = carried_of(old, before), carried_of(new, now)
    if carried.base != was.base:
        return carried
    name = fresh.name if carried.name == was.name else carried.name
    return carried.model_copy(update={"name": name, "base": fresh.base}) if fresh.item == carried.item else carried
