"""A character as a copied sheet again: to correct it in the form, or to carry it to the other edition."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, get_args

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import (
    CopiedAttack,
    CopiedClass,
    CopiedFeature,
    CopiedItem,
    CopiedSpell,
    ItemSpell,
    Named,
    SheetCopy,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, OWN, Character, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, KNOWN, PREPARED, Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.characters.view import damage_of
from tablekeep.hub.engine.rulebooks.fifth.content import ARMOUR, GEAR, LANGUAGES, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES, SIZES, Described, Size
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing, item_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive
from tablekeep.hub.engine.rules.formula import value_of

_HEADLINES = ("max_hp", "ac", "speed")
_FEW, _MANY, _MOST_TOTALS = 60, 400, 80  # what a sheet copy's lists hold


def _named(entry: Described) -> Json:
    return {"name": entry.own_name, "description": entry.description or entry.text, "entry": entry.id}


def _feature(feature: Feature) -> CopiedFeature:
    """One of its own has no `entry`, so that what is changed in it counts."""
    if not feature.id.startswith(OWN):
        return CopiedFeature(**_named(feature))
    counted: Json = {"uses": int(feature.uses.count), "rest": feature.uses.rest} if feature.uses else {}
    return CopiedFeature.model_validate(
        _named(feature) | counted | {"entry": None, "dice": feature.dice, "rules": feature.rules}
    )


def _spells(traits: Traits) -> Iterator[CopiedSpell]:
    spells = traits.shelf(SPELLS)

    def row(key: str, how: str, **more: Any) -> Iterator[CopiedSpell]:
        if spell := spells.get(key):
            yield CopiedSpell.model_validate(_named(spell) | {"level": spell.level, "how": how, **more})

    for career, casting in traits.casters:
        keys = [career.prefix + key for key in (CANTRIPS, PREPARED if casting.is_preparing else KNOWN)]
        ready = [spell for key in keys for spell in traits.picked(key)]
        waiting = [*traits.spellbook(career), *traits.copied.excused.get(career.prefix + PREPARED, ())]
        for key in dict.fromkeys([*ready, *waiting]):
            yield from row(key, "prepared" if key in ready else "known", of_class=career.class_.own_name)
    given = [
        (s.spell, s.how, s.ability, s.free)
        for had, s in traits.granted_spells
        if had.feature.id.startswith(FROM_THE_SHEET)
    ]
    for had, choice in traits.choices:
        if choice.kind == "spell" and choice.how != "spellbook":
            given += [(key, choice.how, choice.ability or had.ability, choice.free) for key in traits.picked(choice.id)]
    for key, how, ability, free in given:
        if free:
            uses = max(1, min(99, value_of(free.count, traits.ledger.facts)))
            yield from row(key, "daily", ability=ability, uses=uses, rest=free.rest)
        if not (free and how == "daily"):
            yield from row(key, "always" if how == "prepared" else how, ability=ability)


def _origins(traits: Traits) -> Json:
    classes = [
        CopiedClass(
            **_named(career.class_),
            level=career.level,
            hit_die=career.class_.hit_die,
            subclass=Named(**_named(career.subclass)) if career.subclass else None,
        )
        for career in traits.careers
    ]
    background = Named(**_named(traits.background)) if traits.background else None
    return {"classes": classes, "species": Named(**_named(traits.species)), "background": background}


def _totals(traits: Traits, numbers: Numbers) -> Json:
    """But for the headline numbers, what follows from the rules is left unsaid, so that it follows a correction too."""
    offsets, scores, slots = traits.copied.offsets, numbers.ledger.facts["scores"], numbers.slots
    said_apart = (*_HEADLINES, "slots", "attacks", "damage")
    others = [key for key in offsets if key in numbers.why and key.partition(".")[0] not in said_apart]
    has_own_slots = slots and any(key.startswith("slots.") for key in offsets)
    return {key: numbers.value(key) for key in _HEADLINES} | {
        "abilities": scores,
        "natural": {ability: score for ability, score in traits.natural.items() if score != scores[ability]},
        "totals": {key: numbers.why[key].value for key in others[:_MOST_TOTALS]},
        "slots": [slots.get(level, 0) for level in range(1, max(slots) + 1)] if has_own_slots else None,
    }


def _training(traits: Traits, numbers: Numbers) -> Json:
    def names(kind: Kind[Any], keys: Iterable[str]) -> list[str]:
        entries = traits.shelf(kind)
        return [entries[key].own_name if key in entries else key.replace("-", " ").capitalize() for key in keys]

    weapons = names(WEAPONS, (key for key in traits.all_of("weapons") if not key.startswith(OWN)))
    lists: dict[str, Sequence[str]] = {
        "saves": list(numbers.proficient_saves),
        "skills": [skill.name for skill in numbers.skills.values() if skill.proficient],
        "expertise": [skill.name for skill in numbers.skills.values() if skill.proficient > 1],
        "training": [*names(ARMOUR, traits.all_of("armour")), *weapons, *names(GEAR, traits.all_of("tools", "tool"))],
        "masteries": names(WEAPONS, traits.all_of("", "weapon")),
        "languages": names(LANGUAGES, traits.all_of("languages", "language")),
    }
    return {field: listed[:_FEW] for field, listed in lists.items()}


def _attacks(character: Character, offsets: Container[str], numbers: Numbers) -> Iterator[CopiedAttack]:
    """Only those that the rules would not give by themselves."""
    for carried in character.items:
        differs = carried.id.startswith(OWN) or any(
            f"{group}.{carried.id}" in offsets for group in ("attacks", "damage")
        )
        if differs and (attack := numbers.attacks.get(carried.id)):
            row: Json = {"name": carried.name, "bonus": numbers.value(f"attacks.{carried.id}")}
            for damage in damage_of(attack, numbers)[:1]:
                row |= {"damage": damage["dice"], "damage_type": damage["type"]}
            yield CopiedAttack(**row, ranged=not attack.facts["melee"])


def copy_of(name: str, character: Character, shelf: Shelf) -> SheetCopy:
    traits, numbers = traits_of(character, shelf), derive(Sheet(character=character), shelf)
    chosen = [had.feature for had in traits.had if had.chosen_in or had.feat]
    notes = (each.description or each.text for each in chosen if each.id.startswith(f"{FROM_THE_SHEET}notes"))
    return SheetCopy(
        name=name,
        **_origins(traits),
        **_totals(traits, numbers),
        **_training(traits, numbers),
        size=next(size for size in get_args(Size) if SIZES[size] == numbers.ledger.facts["size"]),
        darkvision=traits.ledger.value("darkvision", 0) or None,
        resist=[kind for kind in DAMAGE_TYPES if traits.ledger.granted(f"resist.{kind}")],
        immune=[kind for kind in DAMAGE_TYPES if traits.ledger.granted(f"immune.{kind}")],
        attacks=list(_attacks(character, traits.copied.offsets, numbers))[:_FEW],
        spells=list(_spells(traits))[:_MANY],
        features=[_feature(each) for each in chosen if not each.id.startswith(FROM_THE_SHEET)][:_MANY],
        items=[_item(carried, shelf) for carried in character.items],
        coins=character.coins,
        experience=character.experience,
        notes=next(notes, ""),
    )


def _item(carried: Carried, shelf: Shelf) -> CopiedItem:
    thing, base = Thing(carried, shelf), item_of(shelf, carried.base or carried.item)
    return CopiedItem(
        **carried.model_dump(include={"name", "count", "equipped", "attuned"}),
        description=(thing.entry.description or thing.entry.text) if thing.entry else "",
        base=base.own_name if isinstance(base, Weapon | Armour) else None,
        attunement=thing.attunement,
        bonus=thing.bonus,
        weight=thing.weight,
        uses=thing.entry.charges.count if thing.entry and thing.entry.charges else None,
        used_up=bool(thing.entry and thing.entry.used_up),
        spells=list(_spells_of(thing.entry, shelf)) if isinstance(thing.entry, MagicItem) else [],
        rules=thing.entry.rules if thing.entry else [],
    )


def _spells_of(item: MagicItem, shelf: Shelf) -> Iterator[ItemSpell]:
    for power in item.powers:
        if spell := shelf(SPELLS).get(power.spell or ""):
            cast = power.model_dump(include={"charges", "most", "dc"}) | {"cast_at": power.level}
            daily = {"how": "daily", "uses": power.daily} if power.daily else {}
            yield ItemSpell.model_validate(_named(spell) | {"level": spell.level} | cast | daily)
