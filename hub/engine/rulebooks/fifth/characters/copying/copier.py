"""Makes a character of a copied sheet. It warns of what the rules would not allow, and refuses nothing."""

from itertools import zip_longest

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import Inventory, brought
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival, stock_of
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.build import CopiedBuild
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.gear import attack_totals, inventory_of, with_weapon
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import find, key_words, wholes
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import (
    differences,
    kept_as_given,
    listed,
    scores_set_by_items,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.offsets import fitted_to
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_features import own_features
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import CopiedSpell, SheetCopy
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import Examined, examine
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, Character, Copied, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import KNOWN, PREPARED, Traits
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive


def copied_character(copy: SheetCopy, shelf: Shelf, gear: Character | None = None) -> Arrival:
    """With `gear`, it has that character's items and coins, and not the sheet's."""
    own, notes = OwnEntries(shelf), list[str]()
    copy = _with_attack_spells_moved(copy, own)
    build = CopiedBuild(copy, own, notes)
    inventory, weapons = _armed(copy, gear.inventory if gear else inventory_of(copy.items, own, notes), own)
    build.feats += own_features(build, inventory)

    examined = _settled(build)
    whole = {"items": list(brought(inventory, examined.traits).values()), "coins": (gear or copy).coins}
    character = character_of(examined).model_copy(update=whole | {"experience": copy.experience})
    character = _with_natural_scores(character, copy, own)
    character = fitted_to(character, _totals(build, examined.traits, _numbers(character, own), weapons), own)

    copied, numbers = character.copied or Copied(), _numbers(character, own)
    if lost := [key for key in copy.totals if key not in numbers.why]:
        notes.append(msg("Left out, as the character has no such number: {names}.", names=listed(lost)))
    notes += scores_set_by_items(copy.abilities, numbers)
    if idle := [
        each.name for each in character.items if each.equipped and not each.attuned and Thing(each, own).attunement
    ]:
        notes.append(msg("These do nothing until they are attuned: {names}.", names=listed(idle)))
    notes = [*kept_as_given(own, () if gear else character.items), *differences(numbers, copied.offsets), *notes]
    source = (gear and gear.copied) or Copied.model_construct(origin=origin_of(copy), stock=stock_of(character))
    copied = copied.model_copy(update={"origin": source.origin, "stock": source.stock})
    return Arrival(
        name=copy.name,
        character=character.model_copy(update={"copied": copied}),
        entries=own.as_json,
        hp=copy.hp,
        stock=stock_of(gear) if gear else None,
        notes=tuple(dict.fromkeys(notes)),
    )


def origin_of(copy: SheetCopy) -> str:
    """With its name there, since two players may have started from one ready-made hero."""
    return f"{(copy.origin or '')[:120]}/{copy.name.casefold()}"[:200]


def _numbers(character: Character, shelf: Shelf) -> Numbers:
    return derive(Sheet(character=character), shelf)


def _with_attack_spells_moved(copy: SheetCopy, own: OwnEntries) -> SheetCopy:
    """Sheets list their attack spells among their weapons."""
    known = {key_words(spell.name) for spell in copy.spells}
    rows = [row for row in copy.attacks if known.isdisjoint(map(key_words, wholes(row.name)))]
    spells = [CopiedSpell(name=row.name) for row in rows if find(own(SPELLS), row)]
    attacks = [row for row in rows if not find(own(SPELLS), row)]
    return copy.model_copy(update={"spells": [*copy.spells, *spells], "attacks": attacks})


def _armed(copy: SheetCopy, inventory: Inventory, own: OwnEntries) -> tuple[Inventory, list[str]]:
    """With a weapon in hand for each of its attacks, and their ids."""
    nimble, weapons = copy.abilities.get("dex", 10) > copy.abilities.get("str", 10), []
    for attack in copy.attacks:
        inventory, weapon = with_weapon(inventory, attack, own, nimble)
        weapons.append(weapon)
    return inventory, weapons


def _settled(build: CopiedBuild) -> Examined:
    """A question that the sheet has answered in its own way is not asked again. The rest are left pending."""
    feats = list(dict.fromkeys(build.feats))[-400:]
    examined = examine(build.draft, build.own, copied=Copied(excused=build.excused, feats=feats))
    closed, unasked = _answered(build, examined.traits, feats), {}
    for question in examined.questions:
        if question.id.endswith(PREPARED):  # its number is on the sheet, and so gets an offset
            continue
        count, most = len(question.picked), question.allowed
        if count > most and not _is_spellbook(examined.traits, question.id):
            build.notes.append(
                msg(
                    "{name}: the sheet has {count}, where the rules allow {most}.",
                    name=question.name,
                    count=count,
                    most=most,
                )
            )
        if count > most or (count < most and question.id in closed):
            unasked[question.id] = max(-999, most - count)
    build.notes += [*examined.faults, *filter(None, [examined.unmet_for_classes()])]
    return examine(examined.draft, build.own, copied=Copied(excused=build.excused, feats=feats, unasked=unasked))


def _answered(build: CopiedBuild, traits: Traits, feats: list[str]) -> set[str]:
    """The questions of each kind that the sheet says anything of."""
    copy = build.copy
    trained = bool(copy.skills) or any(key.startswith("skills.") for key in copy.totals)
    says = dict.fromkeys(("skill", "expertise", "skill_or_tool"), trained) | {
        "spell": bool(copy.spells),
        "option": build.has_own_features,
        "feat": any(not key.startswith(FROM_THE_SHEET) for key in feats),
        "weapon": bool(copy.masteries),
    }
    return {"background", *(choice.id for _, choice in traits.choices if says.get(choice.kind, True))}


def _is_spellbook(traits: Traits, key: str) -> bool:
    """It may hold any number."""
    return any(key == career.prefix + KNOWN and casting.has_spellbook for career, casting in traits.casters)


def _with_natural_scores(character: Character, copy: SheetCopy, shelf: Shelf) -> Character:
    """A sheet's scores have its items in them, and the items must not count twice."""
    scores = _numbers(character, shelf).ledger.facts["scores"]
    natural = {ability: max(1, 2 * final - scores[ability]) for ability, final in character.abilities.items()}
    raised = character.model_copy(update={"abilities": natural | copy.natural})
    now = _numbers(raised, shelf).ledger.facts["scores"]
    # A score that an item sets stays as it was typed.
    kept = {a: raised.abilities[a] if now[a] == final else final for a, final in character.abilities.items()}
    return character.model_copy(update={"abilities": kept})


def _totals(build: CopiedBuild, traits: Traits, numbers: Numbers, weapons: list[str]) -> dict[str, int]:
    """All the numbers that the sheet gives, by their keys in `why`. `numbers` are those by the rules."""
    copy = build.copy
    boxes = {"max_hp": copy.max_hp, "ac": copy.ac, "speed": copy.speed}
    totals = build.uses | {key: total for key, total in boxes.items() if total is not None}
    if copy.slots is not None:
        totals |= {f"slots.{level}": count for level, count in zip_longest(range(1, 10), copy.slots, fillvalue=0)}
    totals |= copy.totals
    for career in traits.careers:
        most, prepared = traits.most_prepared(career), traits.picked(career.prefix + PREPARED)
        if most and len(prepared) > most.value:
            totals[traits.prepared_key(career)] = len(prepared)
    for attack, weapon in zip(copy.attacks, weapons, strict=True):
        totals = attack_totals(attack, weapon, numbers, build.notes) | totals
    return totals
