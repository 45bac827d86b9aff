"""A character's attacks: one row for each way of using each weapon at hand, and its fists."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from tablekeep.hub.engine.dice.odds import average
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import lacking
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Wielded
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content import RULES
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.engine.rulebooks.fifth.items.naming import metal_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import COUNT, Thing
from tablekeep.hub.engine.rules.activity import Activity, Cost, Effect, Targets
from tablekeep.hub.engine.rules.ledger import Part

Grip = Literal["", "two hands", "off hand", "thrown", "cleave"]

FISTS = "unarmed"
_SHOOTS = {"crossbow": "bolt", "bow": "arrow", "sling": "sling", "blowgun": "needle"}  # by words in their ids
_GRIPS = {"two hands": msg("two hands"), "off hand": msg("off hand"), "thrown": msg("thrown"), "cleave": msg("cleave")}


class Arm(NamedTuple):
    """A weapon at hand, with the magic ammunition that it shoots, if any."""

    id: str
    weapon: Weapon
    things: tuple[Thing, ...] = ()  # itself, and then that ammunition


def attacks_of(traits: Traits, things: Collection[Thing]) -> dict[str, Wielded]:
    shield, arms = traits.ledger.facts["shield"], list(_arms(things))
    light = sum(arm.things[0].carried.count for arm in arms if len(arm.things) == 1 and _pairs(arm.weapon))
    fists = Weapon(
        id=FISTS, name="Unarmed strike", category="simple", damage="1", damage_type="bludgeoning", properties=["monk"]
    )
    rows = (
        row
        for arm in [*arms, Arm(FISTS, fists)]
        for grip in _grips(arm.weapon, shield, paired=light > 1 and not shield and _pairs(arm.weapon))
        for row in _attacks(traits, arm, grip)
    )
    return {attack.id: attack for attack in rows}


def _arms(things: Collection[Thing]) -> Iterator[Arm]:
    shots = [thing for thing in things if thing.ammunition and thing.is_magical]
    for thing in things:
        if thing.carried.equipped and isinstance(weapon := thing.form, Weapon):
            yield Arm(thing.id, weapon, (thing,))
            takes = next((shot for word, shot in _SHOOTS.items() if word in weapon.id), "")
            for shot in shots if "ammunition" in weapon.properties else ():
                if shot.form is None or takes in shot.form.id:
                    yield Arm(f"{thing.id}-{shot.id}", weapon, (thing, shot))


def _pairs(weapon: Weapon) -> bool:
    """Whether it can be one of two weapons. Only the 2024 rules, whose weapons have masteries, allow a ranged one."""
    return "light" in weapon.properties and (not weapon.ranged or bool(weapon.mastery))


def _masteries(traits: Traits, weapon: Weapon, facts: Json) -> list[str]:
    """The weapon's own if that is mastered, and then those that may take its place."""
    if not (weapon.mastery and traits.ledger.granted("mastery", facts)):
        return []
    others = (key for key in traits.shelf(RULES) if traits.ledger.granted(f"other_mastery.{key}", facts))
    return list(dict.fromkeys([weapon.mastery, *others]))


def _grips(weapon: Weapon, shield: bool, paired: bool) -> Iterator[Grip]:
    yield ""
    if weapon.versatile and not shield:
        yield "two hands"
    if paired:
        yield "off hand"
    if "thrown" in weapon.properties and not weapon.ranged:
        yield "thrown"


def _attacks(traits: Traits, arm: Arm, grip: Grip) -> Iterator[Wielded]:
    yield (attack := _attack(traits, arm, grip))
    if not grip and attack.facts["mastery"] == "cleave":
        yield _attack(traits, arm, "cleave")


def _attack(traits: Traits, arm: Arm, grip: Grip) -> Wielded:
    ledger, key = traits.ledger, f"{arm.id}-{grip.replace(' ', '-')}" if grip else arm.id
    weapon, things = arm.weapon, arm.things
    facts: Json = {
        "weapon": weapon.id.rpartition(":")[2],
        "wielded": [thing.id for thing in things],
        "properties": weapon.properties,
        "grip": "two hands" if "two-handed" in weapon.properties else grip or "one hand",
        "melee": not weapon.ranged and grip != "thrown",
        "ranged": weapon.ranged,
        "proficient": not (things and lacking(things[0], traits)),
    }
    usual = ("str", "dex") if "finesse" in weapon.properties else ("dex",) if weapon.ranged else ("str",)
    abilities = [each for each in ABILITIES if each in usual or ledger.granted(f"ability.{each}", facts)]
    facts["ability"] = ability = max(abilities, key=traits.modifiers.__getitem__)
    magical = any(thing.is_magical for thing in things) or ledger.granted("magical", facts)
    facts["material"] = "magical" if magical else metal_of(weapon.name) or "mundane"
    masteries = [] if grip == "cleave" else _masteries(traits, weapon, facts)
    facts |= {"mod": traits.modifiers[ability], "masteries": masteries, "mastery": next(iter(masteries), None)}

    dice = weapon.versatile if grip == "two hands" else weapon.damage
    if sides := ledger.value("weapon_die", 0, facts):
        dice = max(dice or "0", f"1d{sides}", key=average)
    strength, magic = traits.modifier(ability), [Part(thing.name, thing.bonus) for thing in things]
    ledger.number(f"attacks.{key}", [strength, *[traits.trained] * facts["proficient"], *magic], facts=facts)
    if strength.value > 0 and (grip == "cleave" or (grip == "off hand" and not ledger.granted("off_hand", facts))):
        strength = Part(_GRIPS[grip], 0)
    ledger.number(f"damage.{key}", [strength, *magic], facts=facts)

    more = strength.value + sum(part.value for part in magic)
    damage = [Effect(do="damage", name=weapon.damage_type, value=f"{dice}{more:+}")] if dice else []
    cost = Cost(spends={shot.pool(COUNT): "1" for shot in things[1:]})
    activity = Activity(
        attack="melee" if facts["melee"] else "ranged",
        targets=Targets(who="foe", count=None),
        effects=damage,
        cost=cost,
    )
    names = [*([thing.name for thing in things] or [name_of(weapon)]), *([_GRIPS[grip]] if grip else ())]
    name = joined(", ", names) if names[1:] else names[0]
    return Wielded(key, name, activity, facts, _note(weapon, facts, ledger.facts["shield"]))


def _note(weapon: Weapon, facts: Json, shield: bool) -> str:
    if shield and facts["grip"] == "two hands":
        return msg("needs both hands: put the shield away")
    if not facts["proficient"]:
        return msg("not proficient")
    if not facts["melee"] and weapon.range:
        return msg("{range}/{long} ft", range=weapon.range, long=weapon.long_range or weapon.range)
    return msg("reach 10 ft") if "reach" in weapon.properties else ""
