"""Makes a character of a copied sheet. It warns of what the rules would not allow, and refuses nothing."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, get_args

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import Inventory, brought, lacking
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival, stock_of
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.build import CopiedBuild
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.gear import attack_totals, inventory_of, with_weapon
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import called, find, key_words, wholes
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import (
    differences,
    kept_as_given,
    listed,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.offsets import fitted_to
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries, slug
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import (
    CopiedAttack,
    CopiedSpell,
    Named,
    SheetCopy,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import Examined, examine
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, OWN, Character, Copied, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import KNOWN, PREPARED
from tablekeep.hub.engine.rulebooks.fifth.content import FEATS, GEAR, LANGUAGES, SKILLS, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, ArmourCategory, Weapon
from tablekeep.hub.engine.rulebooks.fifth.items.naming import words_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive
from tablekeep.hub.engine.rules.rule import Rule

_MOST_IN_A_FEATURE = 60


def copied_character(copy: SheetCopy, shelf: Shelf, gear: Character | None = None) -> Arrival:
    """With `gear`, it has that character's items and coins, and not the sheet's."""
    own, notes = OwnEntries(shelf), list[str]()
    spells = [spell for attack in copy.attacks if (spell := _as_spell(attack, copy, own))]
    attacks = [attack for attack in copy.attacks if not _as_spell(attack, copy, own)]
    copy = copy.model_copy(update={"spells": [*copy.spells, *(each for each in spells if each not in copy.spells)]})
    build = CopiedBuild(copy, own, notes)

    inventory = gear.inventory if gear else inventory_of(copy.items, own, notes)
    nimble, weapons = copy.abilities.get("dex", 10) > copy.abilities.get("str", 10), []
    for attack in attacks:
        inventory, weapon = with_weapon(inventory, attack, own, nimble)
        weapons.append(weapon)
    build.feats += _sheet_features(build, inventory, notes)

    examined = _settled(build, notes)
    character = character_of(examined)
    whole = {"items": list(brought(inventory, examined.traits).values()), "coins": (gear or copy).coins}
    character = _with_natural_scores(character.model_copy(update=whole | {"experience": copy.experience}), copy, own)

    numbers, totals = derive(Sheet(character=character), own), build.uses | _totals(copy)
    for career in examined.traits.careers:
        most, prepared = examined.traits.most_prepared(career), examined.traits.picked(career.prefix + PREPARED)
        if most and len(prepared) > most.value:
            totals[examined.traits.prepared_key(career)] = len(prepared)
    for attack, weapon in zip(attacks, weapons, strict=True):
        totals = attack_totals(attack, weapon, numbers, notes) | totals
    character = fitted_to(character, totals, own)
    copied = character.copied or Copied()
    numbers = derive(Sheet(character=character), own)
    if lost := [key for key in copy.totals if key not in numbers.why]:
        notes.append(msg("Left out, as the character has no such number: {names}.", names=listed(lost)))

    earlier = gear.copied if gear else None
    source = {
        "origin": earlier.origin if earlier else origin_of(copy),
        "stock": earlier.stock if earlier else stock_of(character),
    }
    return Arrival(
        name=copy.name,
        character=character.model_copy(update={"copied": copied.model_copy(update=source)}),
        entries=own.as_json,
        hp=copy.hp,
        stock=stock_of(gear) if gear else None,
        notes=tuple(
            dict.fromkeys(
                [*kept_as_given(own, () if gear else character.items), *differences(numbers, copied.offsets), *notes]
            )
        ),
    )


def origin_of(copy: SheetCopy) -> str:
    """With its name there, since two players may have started from one ready-made hero."""
    return f"{(copy.origin or '')[:120]}/{copy.name.casefold()}"[:200]


def _as_spell(attack: CopiedAttack, copy: SheetCopy, own: OwnEntries) -> CopiedSpell | None:
    """Sheets list their attack spells among their weapons."""
    names = {key_words(name) for name in wholes(attack.name)}
    among_its_spells = next((spell for spell in copy.spells if key_words(spell.name) in names), None)
    return among_its_spells or (CopiedSpell(name=attack.name) if find(own(SPELLS), attack) else None)


def _training(build: CopiedBuild, inventory: Inventory, notes: list[str]) -> Json:
    copy, own = build.copy, build.own

    def keys(kind: Kind[Any], names: Iterable[str]) -> list[str]:
        """One that no pack has stands as its own name."""
        return [found.id if (found := called(own(kind).values(), *wholes(name))) else slug(name) for name in names]

    def is_among(name: str, sorts: Iterable[str]) -> str | None:
        return next((sort for sort in sorts if words_of(name) - {"weapon", "all"} == {sort}), None)

    armour = [sort for name in copy.training if (sort := is_among(name, get_args(ArmourCategory)))]
    weapons = [sort for name in copy.training if (sort := is_among(name, ("simple", "martial")))]
    others = [name for name in copy.training if not is_among(name, (*armour, *weapons))]
    weapons += [key for key in keys(WEAPONS, others) if key in own(WEAPONS)]
    traits = build.traits
    for thing in (Thing(carried, own) for carried in inventory.values() if carried.equipped):
        if isinstance(form := thing.form, Armour) and (need := lacking(thing, traits)) and form.category not in armour:
            notes.append(msg("{name} needs {lacking}, which it is given.", name=thing.name, lacking=need))
            armour.append(form.category)
        elif isinstance(form, Weapon) and form.id.startswith(OWN):
            weapons.append(form.id)
    skills = keys(SKILLS, [*copy.skills, *copy.expertise])
    tools = keys(
        GEAR,
        (
            name
            for name in (*others, *copy.expertise)
            if not any(called(own(k).values(), *wholes(name)) for k in (WEAPONS, SKILLS))
        ),
    )
    if unknown := [name for name in copy.skills if not called(own(SKILLS).values(), *wholes(name))]:
        notes.append(msg("Left out, as no pack has such a skill: {names}.", names=listed(unknown)))
    lists = {
        "skills": [key for key in skills if key in own(SKILLS)],
        "expertise": [key for key in keys(SKILLS, copy.expertise) if key in own(SKILLS)],
        "languages": keys(LANGUAGES, copy.languages),
    }
    lists |= {"saves": list(copy.saves), "armour": armour, "weapons": weapons, "tools": tools}
    return {field: list(dict.fromkeys(its))[:_MOST_IN_A_FEATURE] for field, its in lists.items()}


def _sheet_features(build: CopiedBuild, inventory: Inventory, notes: list[str]) -> list[str]:
    """They hold what the sheet says of the character itself, and not of any one class or feat."""
    copy, stem = build.copy, FROM_THE_SHEET.removeprefix(OWN)
    granted = [f"{how}.{kind}" for how, kinds in (("resist", copy.resist), ("immune", copy.immune)) for kind in kinds]
    rules = [Rule(selector=[selector], mode="grant") for selector in dict.fromkeys(granted)]
    rules += [Rule(selector=["darkvision"], mode="floor", value=str(copy.darkvision))] if copy.darkvision else []
    fields = _training(build, inventory, notes) | {"rules": rules, "size": copy.size}
    made = [build.own.add(FEATS, Named(name="From your sheet"), f"{stem}training", **fields)]
    for start in range(0, len(build.granted), _MOST_IN_A_FEATURE):
        spells = build.granted[start : start + _MOST_IN_A_FEATURE]
        made.append(build.own.add(FEATS, Named(name="Spells from your sheet"), f"{stem}spells", spells=spells))
    if copy.notes:
        made.append(build.own.add(FEATS, Named(name="Notes", description=copy.notes), f"{stem}notes"))
    return [feature.id for feature in made]


def _settled(build: CopiedBuild, notes: list[str]) -> Examined:
    """A question that the sheet has answered in its own way is not asked again. The rest are left pending."""
    copy, feats = build.copy, list(dict.fromkeys(build.feats))[-400:]
    examined = examine(build.draft, build.own, copied=Copied(excused=build.excused, feats=feats))
    trained = bool(copy.skills) or any(key.startswith("skills.") for key in copy.totals)
    has_feats = any(not key.startswith(FROM_THE_SHEET) for key in feats)
    answered = {"skill": trained, "expertise": trained, "skill_or_tool": trained, "spell": bool(copy.spells)}
    answered |= {"option": build.has_own_features, "feat": has_feats, "weapon": bool(copy.masteries)}
    closed = {"background", *(choice.id for _, choice in examined.traits.choices if answered.get(choice.kind, True))}
    unasked = {}
    for question in examined.questions:
        spare = question.allowed - len(question.picked)
        if question.id.endswith(PREPARED):  # its number is on the sheet, and so gets an offset
            continue
        if spare < 0 and not _is_spellbook(examined, question.id):
            notes.append(
                msg(
                    "{name}: the sheet has {count}, where the rules allow {most}.",
                    name=question.name,
                    count=len(question.picked),
                    most=question.allowed,
                )
            )
        if spare < 0 or (spare and question.id in closed):
            unasked[question.id] = max(-999, spare)
    notes += [*examined.faults, *filter(None, [examined.unmet_for_classes()])]
    return examine(examined.draft, build.own, copied=Copied(excused=build.excused, feats=feats, unasked=unasked))


def _is_spellbook(examined: Examined, key: str) -> bool:
    """It may hold any number."""
    return any(key == career.prefix + KNOWN and casting.has_spellbook for career, casting in examined.traits.casters)


def _with_natural_scores(character: Character, copy: SheetCopy, shelf: Shelf) -> Character:
    """A sheet's scores have its items in them, and the items must not count twice."""
    scores = derive(Sheet(character=character), shelf).ledger.facts["scores"]
    natural = {ability: max(1, 2 * final - scores[ability]) for ability, final in character.abilities.items()}
    raised = character.model_copy(update={"abilities": natural | copy.natural})
    now = derive(Sheet(character=raised), shelf).ledger.facts["scores"]
    # A score that an item sets stays as it was typed.
    kept = {a: raised.abilities[a] if now[a] == final else final for a, final in character.abilities.items()}
    return character.model_copy(update={"abilities": kept})


def _totals(copy: SheetCopy) -> dict[str, int]:
    totals = {
        key: total
        for key, total in (("max_hp", copy.max_hp), ("ac", copy.ac), ("speed", copy.speed))
        if total is not None
    }
    if copy.slots is not None:
        totals |= {f"slots.{level}": count for level, count in zip_longest(range(1, 10), copy.slots, fillvalue=0)}
    return totals | copy.totals
