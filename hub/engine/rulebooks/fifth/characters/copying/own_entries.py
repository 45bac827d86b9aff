"""Entries made from what a sheet says of things that no pack has. The table keeps them as it keeps any copy."""

import hashlib
import re
from collections.abc import Mapping
from functools import cached_property
from math import ceil
from textwrap import shorten
from typing import Any

from tablekeep.hub.engine.entries.content import Kind, Listed
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import Names, wholes
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import CopiedFeature, CopiedSpell, Named
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import SHARED
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Shelf, stored
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature, Uses
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rulebooks.fifth.items.naming import ItemNames
from tablekeep.hub.engine.rules.activity import Activity, Effect, Save, Targets

_IMPROVEMENTS = (4, 8, 12, 16, 19)
_PACT_SLOTS = {"1": [1], "2": [2], "3": [0, 2], "5": [0, 0, 2], "7": [0, 0, 0, 2], "9": [0, 0, 0, 0, 2]}
_PACT_SLOTS |= {"11": [0, 0, 0, 0, 3], "17": [0, 0, 0, 0, 4]}
_LEVELS_A_CASTER_LEVEL = {"full": 1, "half": 2, "third": 3}
Entries = dict[str, list[Json]]  # by the name of their kind


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))[:40] or "x"


class OwnEntries:
    """Called with a kind, it is a shelf: these entries over the one that it was given."""

    def __init__(self, under: Shelf) -> None:
        self._under = under
        self.made: dict[Kind[Any], dict[str, Any]] = {}
        self._whole: dict[Kind[Any], dict[str, Any]] = {}

    def __call__(self, kind: Kind[Any]) -> Mapping[str, Any]:
        if kind not in self._whole:
            self._whole[kind] = {**self._under(kind), **self.made.get(kind, {})}
        return self._whole[kind]

    @cached_property
    def item_names(self) -> ItemNames:
        return ItemNames(self._under)

    @cached_property
    def _spell_names(self) -> Names[Spell]:
        return Names(self._under(SPELLS).values())

    def known_spell(self, given: CopiedSpell) -> Spell | None:
        return self(SPELLS).get(given.entry or "") or self._spell_names.first(*wholes(given.name))

    def spell(self, given: CopiedSpell) -> Spell:
        return self.known_spell(given) or self.add(SPELLS, given, **_spell_fields(given))

    def put(self, kind: Kind[Listed], entry: Listed) -> Listed:
        self.made.setdefault(kind, {})[entry.id] = entry
        if kind in self._whole:
            self._whole[kind][entry.id] = entry
        return entry

    def add(self, kind: Kind[Listed], named: Named, stem: str = "", **fields: Any) -> Listed:
        """Its key is made from all that it says, so two characters never change each other's."""
        line = shorten(named.description[:1000], 240, placeholder="…")
        said = {"name": named.name, "text": line, "description": named.description * (named.description != line)}
        entry = kind.model.model_validate({"id": OWN, **said, **{k: v for k, v in fields.items() if v is not None}})
        digest = hashlib.sha256(entry.model_dump_json().encode()).hexdigest()[:12]
        return self.put(kind, entry.model_copy(update={"id": f"{OWN}{stem or slug(named.name)}-{digest}"}))

    @property
    def as_json(self) -> Entries:
        return {kind.name: [stored(entry) for entry in made.values()] for kind, made in self.made.items()}


def casting_of(ability: Ability, progression: str) -> Casting:
    """It prepares from every spell, since its own list is not known."""
    step = _LEVELS_A_CASTER_LEVEL.get(progression, 1)
    slots = {str(level): SHARED[ceil(level / step) - 1] for level in range(3 if step == 3 else 1, 21)}
    return Casting(
        ability=ability,
        slots=_PACT_SLOTS if progression == "pact" else slots,
        pact=progression == "pact",
        cantrips={"1": 2, "10": 3},
        prepares="level" if step == 1 else "half_level",
        rituals=step < 3,
    )


def improvements() -> list[Feature]:
    name = "Ability Score Improvement"
    choices = {level: Choice(id=f"improvement-{level}", name=name, kind="improvement") for level in _IMPROVEMENTS}
    return [Feature(id=choice.id, name=name, level=level, choices=[choice]) for level, choice in choices.items()]


def _growing(dice: str, spell: CopiedSpell) -> str:
    count, die, rest = dice.partition("d")
    if die and spell.more_dice:
        steps = "at(level, {5: 1, 11: 2, 17: 3})" if spell.level == 0 else f"(slot - {spell.level or 1})"
        dice = f"{{{count} + {spell.more_dice} * {steps}}}d{rest}"
    return dice + " + {mod}" * spell.adds_modifier


def _spell_fields(spell: CopiedSpell) -> Json:
    effects = [Effect(do="heal", value=_growing(spell.healing, spell))] if spell.healing else []
    if spell.damage:
        harm = Effect(do="damage", value=_growing(spell.damage, spell), name=spell.damage_type, half=spell.half)
        effects = [harm, *(each.model_copy(update={"to": "user"}) for each in effects)]
    harms = spell.attack or spell.save or spell.damage
    activity = Activity(
        attack=spell.attack,
        save=Save(ability=spell.save) if spell.save else None,
        targets=Targets(who="foe" if harms else "friend" if effects else "self", count=None),
        effects=effects,
    )
    told = spell.model_dump(include={"time", "range", "duration", "concentration", "ritual"}, exclude_defaults=True)
    return told | {"level": 1 if spell.level is None else spell.level, "activity": activity}


def feature_fields(feature: CopiedFeature) -> Json:
    uses = Uses(count=str(feature.uses), rest=feature.rest) if feature.uses else None
    rolls = [Activity(effects=[Effect(do="roll", value="{dice}")])] if feature.dice else None
    return {"uses": uses, "dice": feature.dice, "activities": rolls}
