"""While a creature has another shape, `hp` and `max_hp` are those that a blow meets first.

What it returns to is in `vitals["shape"]`, so that a blow stays a pure function of the creature. That holds the form's
`mark` and `lent`, and where the shape has hit points of its own, the creature's `hp`, `max_hp` and `level`.
"""

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers
from tablekeep.hub.engine.rulebooks.fifth.forms.numbers import Shaped

SHAPE = "shape"


def set_aside(creature: Creature) -> Json | None:
    """Its own hit points, if those that show are a shape's."""
    shape: Json = creature.vitals.get(SHAPE, {})
    return shape if "hp" in shape else None


def fitted(creature: Creature, numbers: Numbers) -> Json:
    """Its hit points and vitals once it has left the shape that it has lost, and entered the one that it has."""
    hp, temp_hp, was = creature.hp, creature.temp_hp, creature.vitals.get(SHAPE)
    most, now = numbers.why["max_hp"].value, numbers if isinstance(numbers, Shaped) else None
    if was and not (now and now.form.mark == was["mark"]):
        hp, temp_hp, was = was.get("hp", hp), 0 if was["lent"] else temp_hp, None
    if now and hp and not was:
        was = {"mark": now.form.mark, "lent": now.form.lent and not now.keeps_temp_hp}
        if not now.keeps_hp:
            was, hp = was | {"hp": hp, "max_hp": creature.max_hp, "level": now.own.level}, most
    if now and was and "hp" in was:
        own_most = now.own.why["max_hp"].value
        gained = max(0, own_most - was["max_hp"]) * (now.own.level > was["level"])
        was = was | {"hp": min(was["hp"] + gained, own_most), "max_hp": own_most, "level": now.own.level}
    marks = {} if hp else {key: mark for key, mark in creature.vitals.items() if key != SHAPE}
    return {"max_hp": most, "hp": min(hp, most), "temp_hp": temp_hp, "vitals": marks | ({SHAPE: was} if was else {})}


def comparable(before: Creature, after: Creature) -> list[Creature]:
    """Across a change of shape, both with their own hit points: a bear having fewer than the druid is no wound."""
    shapes = [set_aside(creature) or {} for creature in (before, after)]
    if shapes[0].get("mark") == shapes[1].get("mark"):
        return [before, after]
    return [c.model_copy(update={"hp": own.get("hp", c.hp)}) for c, own in zip((before, after), shapes, strict=True)]
