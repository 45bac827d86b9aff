"""How many targets a spell or a feature reaches, and what else its user is asked."""

from collections.abc import Iterator

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import Asks
from tablekeep.hub.engine.rulebooks.fifth.characters.weapon_spells import swings_of, with_weapons
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import Facts, read, value_of
from tablekeep.hub.engine.rules.ledger import layered

MOST_RAYS = 100


def spell_facts(numbers: Numbers, castable: Castable, level: int, again: bool) -> Json:
    spell = castable.spell
    return {
        "spell": spell.id.rpartition(":")[2],
        "cause": spell.id.rpartition(":")[2],
        "school": spell.school.lower(),
        "melee": spell.activity.attack == "melee",
        "slot": level,
        "spell_level": spell.level,
        "again": again,
        "casting": castable.ability,
        "mod": numbers.ledger.facts.get(castable.ability or "", 0),
        "dc": castable.dc or numbers.why["spell_dc"].value + castable.gap,
    }


def reach_of(numbers: Numbers, activity: Activity, facts: Facts) -> tuple[int | None, int]:
    """The most targets that it takes, if there is a most, and how many rays it has."""
    rays = max(1, min(MOST_RAYS, value_of(activity.repeats, facts)))
    most = rays if rays > 1 else activity.targets.most(facts)
    return most and numbers.ledger.value("targets", most, facts), rays


def asks_of(numbers: Numbers, activity: Activity, facts: Facts, least: int | None = None) -> Iterator[Asks]:
    """With `least`, it may be paid for with any slot from that level up."""
    spends, own = activity.cost.spends, numbers.ledger.facts
    slot = max(1, value_of(spends["slot"], layered(facts, own))) if "slot" in spends else None
    slots = {str(level): {"slot": level} for level in numbers.slots if level >= (least or slot or 99)}
    # A limit that rests on the points spent is not known before they are, and is left to the intent.
    open_ended = any("count" in read(formula).names for formula in (activity.repeats, activity.targets.count or "1"))
    attacks = activity.attack or any(effect.do == "weapon_attack" for effect in activity.effects)
    for choice, option in enumerate([each.lower() for each in activity.options] or [""], 1):
        known = layered({"option": option, "choice": choice} if option else {}, facts, {"user": own}, own)
        usual, rays = reach_of(numbers, activity, known)
        by_slot = {level: reach_of(numbers, activity, layered(paid, known)) for level, paid in slots.items()}
        other = {level: most for level, (most, _) in by_slot.items() if most and most != usual}
        yield {
            "option": option or None,
            "who": activity.targets.who,
            "most": None if usual is None or open_ended else {"0": usual, **other},
            "roll": "attack" if attacks else "save" if activity.save else None,
            "rays": rays > 1 or any(rays > 1 for _, rays in by_slot.values()),
            "slot": slot,
            "picks": next((effect.do for effect in activity.effects if effect.do in ("transform", "summon")), None),
            "counted": any("count" in read(amount).names for amount in spends.values()),
        }


def spell_asks(numbers: Numbers, castable: Castable, running_at: int | None = None) -> list[Asks]:
    """With `running_at`, for making a spell that was cast at that level act again."""
    spell, again = castable.spell, running_at is not None
    facts = spell_facts(numbers, castable, running_at or castable.cast_at or spell.level, again)
    asked = list(asks_of(numbers, with_weapons(numbers, spell.activity), facts, None if again else spell.level))
    for asks, swing in zip(asked, swings_of(numbers, spell.activity), strict=False):
        asks["attack"] = swing.attack.id
    return asked
