"""A character's attacks: one row for each way of using each weapon at hand, and its fists."""

from collections.abc import Iterator
from typing import Literal

from tablekeep.hub.engine.dice.odds import average
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Wielded
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content import RULES
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rules.activity import Activity, Effect, Targets
from tablekeep.hub.engine.rules.ledger import Part

Grip = Literal["", "two hands", "off hand", "thrown", "cleave"]

FISTS = "unarmed"
_GRIPS = {"two hands": msg("two hands"), "off hand": msg("off hand"), "thrown": msg("thrown"), "cleave": msg("cleave")}


def attacks_of(traits: Traits, weapons: list[tuple[Carried, Weapon]]) -> dict[str, Wielded]:
    shield = traits.ledger.facts["shield"]
    light = sum(carried.count for carried, weapon in weapons if "light" in weapon.properties and not weapon.ranged)
    fists = Weapon(
        id=FISTS, name="Unarmed strike", category="simple", damage="1", damage_type="bludgeoning", properties=["monk"]
    )
    rows = (
        row
        for key, weapon in [*((carried.id, weapon) for carried, weapon in weapons), (FISTS, fists)]
        for grip in _grips(weapon, shield, paired=light > 1 and not shield)
        for row in _attacks(traits, key, weapon, grip)
    )
    return {attack.id: attack for attack in rows}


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
    if paired and "light" in weapon.properties and not weapon.ranged:
        yield "off hand"
    if "thrown" in weapon.properties and not weapon.ranged:
        yield "thrown"


def _attacks(traits: Traits, item_id: str, weapon: Weapon, grip: Grip) -> Iterator[Wielded]:
    yield (attack := _attack(traits, item_id, weapon, grip))
    if not grip and attack.facts["mastery"] == "cleave":
        yield _attack(traits, item_id, weapon, "cleave")


def _attack(traits: Traits, item_id: str, weapon: Weapon, grip: Grip) -> Wielded:
    ledger, key = traits.ledger, f"{item_id}-{grip.replace(' ', '-')}" if grip else item_id
    facts: Json = {
        "weapon": weapon.id.rpartition(":")[2],
        "properties": weapon.properties,
        "grip": "two hands" if "two-handed" in weapon.properties else grip or "one hand",
        "melee": not weapon.ranged and grip != "thrown",
        "ranged": weapon.ranged,
        "proficient": weapon.id == FISTS or not traits.lacks(weapon),
    }
    usual = ("str", "dex") if "finesse" in weapon.properties else ("dex",) if weapon.ranged else ("str",)
    abilities = [each for each in ABILITIES if each in usual or ledger.granted(f"ability.{each}", facts)]
    facts["ability"] = ability = max(abilities, key=traits.modifiers.__getitem__)
    facts["material"] = "magical" if weapon.bonus or ledger.granted("magical", facts) else "mundane"
    masteries = [] if grip == "cleave" else _masteries(traits, weapon, facts)
    facts |= {"mod": traits.modifiers[ability], "masteries": masteries, "mastery": next(iter(masteries), None)}

    dice = weapon.versatile if grip == "two hands" else weapon.damage
    if sides := ledger.value("weapon_die", 0, facts):
        dice = max(dice or "0", f"1d{sides}", key=average)
    strength, magic = traits.modifier(ability), Part(name_of(weapon), weapon.bonus)
    ledger.number(f"attacks.{key}", [strength, *[traits.trained] * facts["proficient"], magic], facts=facts)
    if strength.value > 0 and (grip == "cleave" or (grip == "off hand" and not ledger.granted("off_hand", facts))):
        strength = Part(_GRIPS[grip], 0)
    ledger.number(f"damage.{key}", [strength, magic], facts=facts)

    damage = (
        [Effect(do="damage", name=weapon.damage_type, value=f"{dice}{strength.value + magic.value:+}")] if dice else []
    )
    activity = Activity(
        attack="melee" if facts["melee"] else "ranged", targets=Targets(who="foe", count=None), effects=damage
    )
    name = joined(", ", (name_of(weapon), _GRIPS[grip])) if grip else name_of(weapon)
    return Wielded(key, name, activity, facts, _note(weapon, facts, ledger.facts["shield"]))


def _note(weapon: Weapon, facts: Json, shield: bool) -> str:
    if shield and facts["grip"] == "two hands":
        return msg("needs both hands: put the shield away")
    if not facts["proficient"]:
        return msg("not proficient")
    if not facts["melee"] and weapon.range:
        return msg("{range}/{long} ft", range=weapon.range, long=weapon.long_range or weapon.range)
    return msg("reach 10 ft") if "reach" in weapon.properties else ""
