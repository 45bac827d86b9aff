"""A thing that its holder does not know for what it is.

The inventory holds only how it looks, as an ordinary thing. What it is lies in a section that no view but the GM's
reads, so no number, line, refusal or file that is made from the sheet can give it away.
"""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.state import Creature, Game, Record, Section
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_all
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Shelf
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing, entries_under, item_of


class Truth(Record):
    carried: Carried


TRUTHS = Section("fifth.unidentified", Truth)  # by the id that its look has in whichever inventory


def _look_of(thing: Thing) -> str:
    """ "Cloak" for a Cloak of Protection."""
    if thing.magic and thing.magic.category != "wondrous":
        return thing.magic.category.capitalize()
    head, of, _ = thing.carried.name.partition(" of ")
    return head if of and " " not in head else "Curious object"


def veiled(play: Play, carried: Carried, shelf: Shelf, looks: str | None = None) -> Carried:
    """What goes into an inventory in its place. A weapon, armour or ammunition serves as an ordinary one meanwhile."""
    thing = Thing(carried, shelf)
    form = item_of(shelf, carried.base if thing.magic else carried.item)
    form = form if form and not (getattr(form, "bonus", 0) or form.rules or form.activities or form.charges) else None
    key = f"unknown.{play.chance.new_id((), 10)}"
    for kind, keys in entries_under([carried], shelf):
        keep_all(play, kind, keys)
    play.put(TRUTHS, key, Truth(carried=carried.model_copy(update={"equipped": False, "attuned": False})))
    name = looks or (form.name if form else _look_of(thing))
    worn = carried.equipped and form is not None
    return Carried(
        id=key, item=form.id if form else None, name=name, count=carried.count, equipped=worn, unidentified=True
    )


def revealed(game: Game, look: Carried) -> Carried:
    """One that came in a file from another table has no truth here, and is just what it looks like."""
    truth = TRUTHS.of(game).get(look.id)
    carried = truth.carried if truth else look
    return carried.model_copy(update={"count": look.count, "equipped": look.equipped, "unidentified": False})


def true_names(game: Game, creature: Creature) -> dict[str, str]:
    """For the GM alone."""
    truths = TRUTHS.of(game)
    items = creature.sheet.get("character", {}).get("items", ()) if truths else ()
    return {each["id"]: name_of(truths[each["id"]].carried) for each in items if each["id"] in truths}
