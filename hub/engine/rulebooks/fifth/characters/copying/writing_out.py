"""A character as a copied sheet again: to correct it in the form, or to carry it to the other edition."""

from collections.abc import Iterable, Iterator
from typing import Any, cast, get_args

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
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, OWN, Character, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, KNOWN, PREPARED, Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.characters.view import damage_of
from tablekeep.hub.engine.rulebooks.fifth.content import ARMOUR, GEAR, LANGUAGES, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES, SIZES, DamageType, Described, Size
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing, item_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive
from tablekeep.hub.engine.rules.formula import value_of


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


def copy_of(name: str, character: Character, shelf: Shelf) -> SheetCopy:
    traits, numbers = traits_of(character, shelf), derive(Sheet(character=character), shelf)
    offsets, ledger = traits.copied.offsets, numbers.ledger

    def names(kind: Kind[Any], keys: Iterable[str]) -> list[str]:
        entries = shelf(kind)
        return [entries[key].own_name if key in entries else key.replace("-", " ").capitalize() for key in keys][:60]

    weapons = [key for key in traits.all_of("weapons") if not key.startswith(OWN)]
    training = [
        *names(ARMOUR, traits.all_of("armour")),
        *names(WEAPONS, weapons),
        *names(GEAR, traits.all_of("tools", "tool")),
    ]
    chosen = [had.feature for had in traits.had if had.chosen_in or had.feat]
    notes = next((each.description or each.text for each in chosen if each.id.startswith(f"{FROM_THE_SHEET}notes")), "")
    features = [_feature(each) for each in chosen if not each.id.startswith(FROM_THE_SHEET)]
    # What follows from the rules is left unsaid, so that it follows a correction too.
    has_own_slots = any(key.startswith("slots.") for key in offsets)
    special = {key.partition(".")[2] for key in offsets if key.startswith(("attacks.", "damage."))}
    by_own_field = ("max_hp", "ac", "speed", "slots", "attacks", "damage")
    return SheetCopy(
        name=name,
        classes=[
            CopiedClass(
                **_named(career.class_),
                level=career.level,
                hit_die=career.class_.hit_die,
                subclass=Named(**_named(career.subclass)) if career.subclass else None,
            )
            for career in traits.careers
        ],
        species=Named(**_named(traits.species)),
        background=Named(**_named(traits.background)) if traits.background else None,
        size=next(size for size in get_args(Size) if SIZES[size] == ledger.facts["size"]),
        abilities=ledger.facts["scores"],
        natural={
            ability: score for ability, score in traits.natural.items() if score != ledger.facts["scores"][ability]
        },
        max_hp=numbers.value("max_hp"),
        ac=numbers.value("ac"),
        speed=numbers.value("speed"),
        totals=dict(
            [(k, v.value) for k, v in numbers.why.items() if k in offsets and k.partition(".")[0] not in by_own_field][
                :80
            ]
        ),
        darkvision=traits.ledger.value("darkvision", 0) or None,
        saves=list(numbers.proficient_saves),
        skills=[skill.name for skill in numbers.skills.values() if skill.proficient],
        expertise=[skill.name for skill in numbers.skills.values() if skill.proficient > 1],
        training=training[:60],
        masteries=names(WEAPONS, traits.all_of("", "weapon")),
        languages=names(LANGUAGES, traits.all_of("languages", "language")),
        resist=[kind for kind in DAMAGE_TYPES if traits.ledger.granted(f"resist.{kind}")],
        immune=[kind for kind in DAMAGE_TYPES if traits.ledger.granted(f"immune.{kind}")],
        slots=[numbers.slots.get(level, 0) for level in range(1, max(numbers.slots) + 1)]
        if numbers.slots and has_own_slots
        else None,
        attacks=[
            CopiedAttack(
                name=carried.name,
                bonus=numbers.value(f"attacks.{carried.id}"),
                damage=damage[0]["dice"] if damage else None,
                damage_type=cast(DamageType | None, damage[0]["type"] if damage else None),
                ranged=not attack.facts["melee"],
            )
            for carried in character.items
            if (attack := numbers.attacks.get(carried.id)) and (carried.id in special or carried.id.startswith(OWN))
            for damage in [damage_of(attack, numbers)]
        ][:60],
        spells=list(_spells(traits))[:400],
        features=features[:400],
        items=[_item(carried, shelf) for carried in character.items],
        coins=character.coins,
        experience=character.experience,
        notes=notes,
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
