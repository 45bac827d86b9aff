"""Derived numbers as a view's `sheet` and `why`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, get_args

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.messages import term
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import asks_of, spell_asks
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import WORTH, most_attuned
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import Career
from tablekeep.hub.engine.rulebooks.fifth.characters.hit_dice import HIT_DICE, hit_dice_left
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import (
    ABILITY_NAMES,
    HeldFeature,
    Numbers,
    Wielded,
    label_of,
    plus,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import (
    AttackView,
    CareerView,
    CharacterView,
    DamageView,
    FeatureView,
    HitDiceView,
    PoolView,
    SheetView,
    SkillView,
    SpellView,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import pact_spent
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import UNNAMED, Character
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import PREPARED, Traits
from tablekeep.hub.engine.rulebooks.fifth.characters.weapon_spells import with_weapons
from tablekeep.hub.engine.rulebooks.fifth.content import GEAR, LANGUAGES
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES, SIZES, Size
from tablekeep.hub.engine.rulebooks.fifth.items.view import inventory_view, load_of, powers_view
from tablekeep.hub.engine.rules.activity import USE, Activity
from tablekeep.hub.engine.rules.formula import Facts, holds
from tablekeep.hub.engine.rules.ledger import Reason, layered


def why_view(numbers: Numbers) -> dict[str, list[Reason]]:
    unshown = {f"skills.{key}" for key in numbers.skills} - {f"skills.{row['id']}" for row in _skills(numbers)}
    return {key: reasons for key, reasons in numbers.ledger.shown().items() if key not in unshown}


def pool_view(most: int, spent: int) -> PoolView:
    return {"max": most, "left": max(0, most - spent)}


def sheet_view(numbers: Numbers, spent: Mapping[str, int]) -> SheetView:
    ledger, why, own = numbers.ledger, numbers.why, numbers.kind != "monster"

    def granted(how: str) -> list[str]:
        return [kind for kind in DAMAGE_TYPES if ledger.granted(f"{how}.{kind}")]

    pact = numbers.pact
    return {
        "kind": numbers.kind,
        "type": ledger.facts["type"],
        "size": next((size for size in get_args(Size) if SIZES[size] == ledger.facts["size"]), None),
        "level": numbers.level,
        "proficiency": numbers.value("proficiency"),
        "speed": why["speed"].value,
        "passive_perception": why["passive_perception"].value,
        "spell_attack": numbers.value("spell_attack"),
        "spell_dc": numbers.value("spell_dc"),
        "shape_challenge": numbers.value("shape_challenge"),
        "initiative_bonus": why["initiative"].value,
        "abilities": [
            {
                "id": ability,
                "name": ABILITY_NAMES[ability],
                "score": numbers.value(f"scores.{ability}"),
                "modifier": ledger.facts[ability],
                "check": why[f"checks.{ability}"].value,
                "proficient": ability in numbers.proficient_saves,
            }
            for ability in ABILITIES
        ],
        "saves": {ability: why[f"saves.{ability}"].value for ability in ABILITIES},
        "skills": _skills(numbers),
        "attacks": [_attack(attack, numbers) for attack in numbers.attacks.values()],
        "attacks_per_action": ledger.value("attacks_per_action", 1),
        "slots": {str(level): pool_view(most, spent.get(f"slot.{level}", 0)) for level, most in numbers.slots.items()},
        "pact": bool(pact and pact.most == sum(numbers.slots.values())),
        "pact_slots": {"level": pact.level, **pool_view(pact.most, pact_spent(numbers, spent))} if pact else None,
        "spells": spells_view(numbers) if own else [],
        "hit_dice": _hit_dice(numbers, spent),
        "features": [
            _feature(key, held, numbers, spent.get(f"feature.{key}", 0))
            for key, held in numbers.features.items()
            if (own and not held.passing) or held.on(USE)
        ],
        "resist": granted("resist"),
        "vulnerable": granted("vulnerable"),
        "immune": granted("immune"),
        "condition_immunities": sorted(ledger.facts["immunities"]),
        "adjustments": {
            key: each.model_dump() | {"label": label_of(key, each)} for key, each in numbers.sheet.adjustments.items()
        },
        **numbers.about,
        **powers_view(numbers),
    }


def _hit_dice(numbers: Numbers, spent: Mapping[str, int]) -> HitDiceView | None:
    if not (left := hit_dice_left(numbers, spent)):
        return None
    return {
        "die": next((die for die, count in left.items() if count), max(left)),
        **pool_view(numbers.why[HIT_DICE].value, spent.get(HIT_DICE, 0)),
        "sizes": [{"die": die, "left": count, "max": numbers.hit_dice[die]} for die, count in left.items()],
    }


def _skills(numbers: Numbers) -> list[SkillView]:
    """A monster shows only those that say more than its abilities do: a table may hold hundreds."""
    return [
        {"id": s.id, "name": s.name, "ability": s.ability, "proficient": s.proficient, "bonus": s.bonus.value}
        for s in sorted(numbers.skills.values(), key=lambda skill: skill.name)
        if numbers.kind != "monster" or len(s.bonus.parts) > 1
    ]


def riders_for(numbers: Numbers, facts: Facts) -> Iterator[tuple[str, HeldFeature, Activity]]:
    """What comes with a hit of this kind, or may."""
    for key, held in numbers.features.items():
        for activity in held.on("hit"):
            if holds(activity.when, layered(held.facts, facts, numbers.ledger.facts)):
                yield key, held, activity


def weapons_for(numbers: Numbers, activity: Activity) -> list[Wielded]:
    """The attacks that an activity may be made with."""
    tests = [effect.when for effect in activity.effects if effect.do == "weapon_attack"]
    return [attack for attack in numbers.attacks.values() if any(holds(test, attack.facts) for test in tests)]


def ways_to_use(numbers: Numbers, held: HeldFeature) -> list[Activity]:
    """An option picks among them. The options of one that attacks with a weapon are its user's weapons."""
    return [
        activity.model_copy(update={"options": [attack.name for attack in weapons]})
        if len(weapons := weapons_for(numbers, activity)) > 1
        else activity
        for activity in held.on(USE)
    ]


def damage_of(attack: Wielded, numbers: Numbers) -> list[DamageView]:
    held = numbers.ledger.rolling(f"damage.{attack.id}")[1]
    own = [
        effect
        for effect in attack.activity.effects
        if effect.do == "damage" and (effect.on == "hit" or not attack.activity.save)
        if holds(effect.when, numbers.ledger.facts)
    ]
    more = numbers.ledger.apply(held, []).value
    rows: list[DamageView] = [
        {"dice": plus(each.value or "0", 0 if index else more), "type": each.name} for index, each in enumerate(own)
    ]
    return rows + [{"dice": each.dice, "type": each.rule.type or own[0].name} for each in held.of("dice") if own]


def _attack(attack: Wielded, numbers: Numbers) -> AttackView:
    riders = riders_for(numbers, attack.facts) if attack.activity.effects else ()
    return {
        "id": attack.id,
        "name": attack.name,
        "bonus": numbers.why[f"attacks.{attack.id}"].value,
        "damage": damage_of(attack, numbers),
        "damage_bonus": numbers.why[f"damage.{attack.id}"].value,
        "melee": attack.facts["melee"],
        "extras": [key for key, _, rider in riders if rider.optional],
        "note": attack.note,
    }


def _options(*activities: Activity) -> list[str]:
    """Of the words that an option may be, only types of damage and weapons have translations."""
    return [term("damage", option) for activity in activities for option in activity.options]


@lru_cache(maxsize=1024)  # so that spending a slot does not work out every spell again
def spells_view(numbers: Numbers) -> list[SpellView]:
    return [
        {
            "id": spell.id,
            "name": spell.name,
            "text": spell.text,
            "source": castable.source,
            "level": spell.level,
            "time": term("casting", spell.time),
            "range": term("casting", spell.range),
            "concentration": spell.concentration,
            "area": spell.area,
            "save": spell.activity.save.ability if spell.activity.save else None,
            "ways": sorted(castable.ways),
            "after_hit": spell.after_hit,
            "options": _options(with_weapons(numbers, spell.activity)),
            "asks": spell_asks(numbers, castable),
        }
        for castable in numbers.spells.values()
        for spell in [castable.spell]
    ]


def _feature(key: str, held: HeldFeature, numbers: Numbers, spent: int) -> FeatureView:
    ways, most = ways_to_use(numbers, held), None if held.uses is None else held.uses.value
    offered = [way for way in ways if way.options] or ways[:1]
    spends = [pool for activity in held.activities for pool in activity.cost.spends]
    others = (pool.partition(".")[2] for pool in spends if pool.startswith("feature.") and pool != f"feature.{key}")
    return {
        "id": key,
        "name": held.name,
        "text": held.text,
        "source": held.source,
        "use": ways[0].targets.who if ways else None,
        "left": most and max(0, most - spent),
        "max": most,
        "rest": held.rest,
        "roll": held.facts.get("dice"),
        "dc": numbers.value(f"dc.{key}"),
        "spends": next(others, None),
        "slot": "slot" in spends,
        "options": _options(*offered),
        "asks": [asks for way in offered for asks in asks_of(numbers, way, held.facts)],
    }


def _career(career: Career, traits: Traits) -> CareerView:
    most, prepared = traits.most_prepared(career), traits.picked(career.prefix + PREPARED)
    return {
        "id": career.class_.id,
        "name": name_of(career.class_),
        "level": career.level,
        "subclass": name_of(career.subclass) if career.subclass else None,
        "prepared": {"count": len(prepared), "max": most.value} if most else None,
    }


def character_view(character: Character, traits: Traits) -> CharacterView:
    shelf = traits.shelf

    def names(keys: list[str], kind: Kind[Any]) -> list[str]:
        return [name_of(shelf(kind)[key]) if key in shelf(kind) else key.replace("-", " ").capitalize() for key in keys]

    classes = [_career(career, traits) for career in traits.careers]
    return {
        "class": name_of(traits.class_),
        "classes": classes,
        "subclass": classes[0]["subclass"],
        "copied": character.method == "typed",
        "experience": character.experience,
        "species": "" if traits.species.id.startswith(UNNAMED) else name_of(traits.species),
        "background": name_of(traits.background) if traits.background else None,
        "portrait": {"style": character.portrait, "class": traits.draft.class_, "species": character.species},
        "pending": [{"id": each.id, "name": each.name, "left": each.left} for each in character.pending],
        "prepared": next(filter(None, (each["prepared"] for each in classes)), None),
        "spellbook": any(casting.has_spellbook for _, casting in traits.casters),
        "languages": names(traits.all_of("languages", "language"), LANGUAGES),
        "tools": names(traits.all_of("tools", "tool"), GEAR),
        "darkvision": traits.ledger.value("darkvision", 0),
        "inventory": inventory_view(character, traits),
        "attunements": most_attuned(traits),
        "coins": {coin: character.coins.get(coin, 0) for coin in WORTH},
        "load": load_of(character, traits),
        "capacity": traits.ledger.why["capacity"].value,
    }
