"""The types of a sheet's `inventory`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import Rarity


class CounterView(TypedDict):
    id: str
    name: str
    left: int
    max: int
    rest: Literal["short", "long", "never"]
    regain: str | None


class CarriedView(TypedDict):
    """What does not apply to a thing is left out, since most things are a name and a count."""

    id: str
    item: str | None
    name: str
    count: int
    equipped: bool
    wearable: bool
    needs: str | None
    text: NotRequired[str]
    by_hand: NotRequired[str]
    magic: NotRequired[bool]
    rarity: NotRequired[Rarity]
    attuned: NotRequired[bool]  # only where it asks for attunement
    counters: NotRequired[list[CounterView]]
    unidentified: NotRequired[bool]
