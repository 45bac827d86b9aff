"""A spell: what a book says of it, and the activity that casting it is."""

from typing import Annotated

from pydantic import Field

from tablekeep.hub.engine.game.fields import Id
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ByLevel, Described, Few, SpellLevel
from tablekeep.hub.engine.rules.activity import Activity, Line


class Spell(Described):
    level: SpellLevel
    school: Line = ""
    classes: Few[Id] = []
    time: Line = "1 action"
    range: Line = ""
    duration: Line = "Instantaneous"
    rounds: Annotated[int, Field(ge=1, le=600)] | None = None
    """Its duration, where that is an hour or less."""
    longer: ByLevel[Annotated[int, Field(ge=1, le=99_999)]] = {}
    """The rounds that its concentration lasts in place of that, by the slot's level."""
    components: Line = ""
    """As "VSM"."""
    concentration: bool = False
    ritual: bool = False
    activity: Activity = Field(default_factory=Activity)
    again: bool = False
    """While it lasts, its caster can make it act once more at no cost."""
    after_hit: bool = False
    """It is cast just after a hit with a weapon, so that hit's card offers it."""

    @property
    def area(self) -> bool:
        return self.activity.targets.area is not None or self.activity.targets.count is None

    def does(self, *kinds: str) -> bool:
        return any(effect.do in kinds for effect in self.activity.effects)
