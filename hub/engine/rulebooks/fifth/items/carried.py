"""One line of an inventory, as it is stored."""

from typing import Annotated

from pydantic import Field

from tablekeep.hub.engine.game.fields import Id, Input, Name
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Count

MOST_OF_ONE = 9999


class Carried(Input):
    """One thing, or a stack of the same."""

    id: Id
    item: Id | None = None
    """Its entry in a pack. What no pack has is only its name."""
    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_OF_ONE)] = 1
    equipped: bool = False
    attuned: bool = False
    base: Id | None = None
    """The ordinary weapon, armour or ammunition that this magic item is a kind of."""
    bonus: Count = 0
    """The 1 of "Longsword +1"."""
    spell: Id | None = None
    """What a scroll holds."""
    spent: Annotated[dict[Id, Annotated[int, Field(ge=1, le=999)]], Field(max_length=61)] = {}
    """Of its `charges`, and of each power that has uses of its own. It goes wherever the item goes."""
    unidentified: bool = False
    """This line says only how it looks. The table keeps what it is under the same id, for the GM."""
