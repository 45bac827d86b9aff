"""A pack's monster for the rulebooks that are made of data, such as Cairn."""

from typing import Annotated

from pydantic import Field, StringConstraints

from tablekeep.hub.engine.dice.notation import Dice
from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.entries.monsters import Monster
from tablekeep.hub.engine.game.fields import Input, Json, Modifier, Name
from tablekeep.hub.engine.rulebooks.data.book import Word
from tablekeep.hub.engine.rulebooks.data.index import Index
from tablekeep.hub.engine.rulebooks.data.sheet import Carried
from tablekeep.hub.engine.rules.activity import Line


class NaturalWeapon(Input):
    name: Name
    dice: Dice
    text: Line = ""


class DataMonster(Monster):
    numbers: Annotated[dict[Word, Modifier], Field(max_length=40)] = {}
    """By the rulebook's ids, as `str`. One that the rulebook lacks is not used. Its `ac` is its armour."""
    attacks: Annotated[list[NaturalWeapon], Field(max_length=10)] = []
    text: Annotated[str, StringConstraints(max_length=2000)] = ""
    """What else it can do. It becomes the GM's notes on the creature."""

    @property
    def notes(self) -> str:
        return self.text

    def on_sheet(self, index: Index, weapons: str | None) -> Json:
        """`weapons` are the slots whose items can be rolled."""
        carried = (
            Carried(label=a.name, slots=weapons, size=0, dice=a.dice, text=a.text) for a in self.attacks if weapons
        )
        items = {f"attack-{number}": item.model_dump() for number, item in enumerate(carried, 1)}
        numbers = {index.book.wounds.armour or "": self.ac or 0, **self.numbers}
        return {key: value for key, value in numbers.items() if key in index.entered} | {"items": items}


MONSTERS = Kind("data.monsters", DataMonster)
