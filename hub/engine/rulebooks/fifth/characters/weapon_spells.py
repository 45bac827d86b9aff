"""A spell that is cast as an attack with one of its caster's weapons."""

from typing import NamedTuple

from tablekeep.hub.engine.messages import joined, term
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers, Wielded
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import holds


class Swing(NamedTuple):
    name: str
    attack: Wielded
    damage_type: str | None = None  # in place of the weapon's own


def swings_of(numbers: Numbers, activity: Activity) -> list[Swing]:
    """Each weapon that will do, as it is and then with the type of damage that the spell offers."""
    return [
        Swing(joined(", ", (attack.name, term("damage", kind))) if kind else attack.name, attack, kind)
        for effect in activity.effects
        if effect.do == "weapon_attack"
        for attack in numbers.attacks.values()
        if attack.activity.effects and holds(effect.when, attack.facts)
        for kind in dict.fromkeys((None, effect.name))
    ]


def with_weapons(numbers: Numbers, activity: Activity) -> Activity:
    """Its options are those swings."""
    swings = swings_of(numbers, activity)
    return activity.model_copy(update={"options": [swing.name for swing in swings]}) if swings else activity
