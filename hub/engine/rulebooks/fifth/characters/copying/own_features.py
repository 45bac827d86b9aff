"""Features that hold what a sheet says of the character itself, and not of any one class or feat."""

from collections.abc import Iterable
from typing import Any, get_args

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import Inventory, lacking
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.build import CopiedBuild
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import called, wholes
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries, slug
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import Named, SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, OWN
from tablekeep.hub.engine.rulebooks.fifth.content import FEATS, GEAR, LANGUAGES, SKILLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, ArmourCategory, Weapon
from tablekeep.hub.engine.rulebooks.fifth.items.naming import words_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing
from tablekeep.hub.engine.rules.rule import Rule

_MOST_IN_A_FEATURE = 60
_ARMOUR, _WEAPONS = get_args(ArmourCategory), ("simple", "martial")


def own_features(build: CopiedBuild, inventory: Inventory) -> list[str]:
    """Their keys. They hold its training and defences, the spells that are no class's, and its notes."""
    copy, own, stem = build.copy, build.own, FROM_THE_SHEET.removeprefix(OWN)
    lists = _arms(build, inventory) | _learning(copy, own, build.notes) | {"saves": copy.saves}
    training = {field: list(dict.fromkeys(keys))[:_MOST_IN_A_FEATURE] for field, keys in lists.items()}
    made = [
        own.add(FEATS, Named(name="From your sheet"), f"{stem}training", rules=_rules(copy), size=copy.size, **training)
    ]
    for start in range(0, len(build.granted), _MOST_IN_A_FEATURE):
        spells = build.granted[start : start + _MOST_IN_A_FEATURE]
        made.append(own.add(FEATS, Named(name="Spells from your sheet"), f"{stem}spells", spells=spells))
    if copy.notes:
        made.append(own.add(FEATS, Named(name="Notes", description=copy.notes), f"{stem}notes"))
    return [feature.id for feature in made]


def _rules(copy: SheetCopy) -> list[Rule]:
    granted = [f"resist.{kind}" for kind in copy.resist] + [f"immune.{kind}" for kind in copy.immune]
    rules = [Rule(selector=[selector], mode="grant") for selector in dict.fromkeys(granted)]
    if copy.darkvision:
        rules.append(Rule(selector=["darkvision"], mode="floor", value=str(copy.darkvision)))
    return rules


def _key(own: OwnEntries, kind: Kind[Any], name: str) -> str | None:
    return found.id if (found := called(own(kind).values(), *wholes(name))) else None


def _keys(own: OwnEntries, kind: Kind[Any], names: Iterable[str]) -> list[str]:
    return [key for name in names if (key := _key(own, kind, name))]


def _categories(names: Iterable[str], categories: Iterable[str]) -> list[str]:
    """Those that are named, as `martial` is by "All martial weapons"."""
    return [each for name in names for each in categories if words_of(name) - {"weapon", "all"} == {each}]


def _arms(build: CopiedBuild, inventory: Inventory) -> Json:
    """The sheet's armour and weapons, and also the armour that it wears and the weapons that are its own."""
    named, traits = build.copy.training, build.traits
    armour = _categories(named, _ARMOUR)
    weapons = _categories(named, _WEAPONS) + _keys(build.own, WEAPONS, _single_things(named))
    for thing in (Thing(carried, build.own) for carried in inventory.values() if carried.equipped):
        if isinstance(form := thing.form, Armour) and (need := lacking(thing, traits)) and form.category not in armour:
            build.notes.append(msg("{name} needs {lacking}, which it is given.", name=thing.name, lacking=need))
            armour.append(form.category)
        elif isinstance(form, Weapon) and form.id.startswith(OWN):
            weapons.append(form.id)
    return {"armour": armour, "weapons": weapons}


def _single_things(training: Iterable[str]) -> list[str]:
    return [name for name in training if not _categories([name], (*_ARMOUR, *_WEAPONS))]


def _learning(copy: SheetCopy, own: OwnEntries, notes: list[str]) -> Json:
    """A tool or language that no pack has stands as its own name."""
    if unknown := [name for name in copy.skills if not _key(own, SKILLS, name)]:
        notes.append(msg("Left out, as no pack has such a skill: {names}.", names=listed(unknown)))
    others = (*_single_things(copy.training), *copy.expertise)
    tools = [name for name in others if not (_key(own, WEAPONS, name) or _key(own, SKILLS, name))]
    return {
        "skills": _keys(own, SKILLS, [*copy.skills, *copy.expertise]),
        "expertise": _keys(own, SKILLS, copy.expertise),
        "tools": [_key(own, GEAR, name) or slug(name) for name in tools],
        "languages": [_key(own, LANGUAGES, name) or slug(name) for name in copy.languages],
    }
