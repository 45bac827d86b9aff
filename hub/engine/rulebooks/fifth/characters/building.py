"""From a build to a character, whether new or a level higher."""

from collections import ChainMap
from collections.abc import Iterable
from functools import cache
from typing import Any, cast

from tablekeep.hub.engine.entries.content import Content, Kind
from tablekeep.hub.engine.entries.copies import offered
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import Question
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import fitted, in_coins, item_of, received, with_coins
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import Career
from tablekeep.hub.engine.rulebooks.fifth.characters.gear_questions import GEAR
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import FIELDS, Examined
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, ClassLevel, Draft, Pending, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, COPIED, KNOWN, PREPARED, Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour

_ANY = 999


def shelf_at(game: Game, content: Content) -> Shelf:
    """The table's own copies, and the hub's packs for whatever it has not used yet."""

    @cache
    def shelf(kind: Kind[Any]) -> dict[str, Any]:
        return dict(ChainMap(cast(dict[str, Any], kind.kept.of(game)), cast(dict[str, Any], content.entries(kind))))

    return shelf


def shelf_to_choose_from(game: Game, content: Content, character: Character | None = None) -> Shelf:
    """Without the copies from packs that the table has turned off, unless this character rests on them."""
    whole, has = shelf_at(game, content), set[str | None]()
    if character:
        draft = character.draft
        has.update(getattr(draft, field) for field in FIELDS.values())
        has.update(draft.multiclass.values(), character.copied.feats if character.copied else ())
        has.update(
            traits_of(character, whole).spell_ids, *draft.picks.values(), (each.item for each in character.items)
        )

    @cache
    def shelf(kind: Kind[Any]) -> dict[str, Any]:
        on = offered(game, content, kind)
        return {key: entry for key, entry in whole(kind).items() if key in has or key in on}

    return shelf


def legal(examined: Examined, allowed_to: int = 0) -> Examined:
    """The classes of the levels up to `allowed_to` have been allowed already."""
    if examined.faults:
        raise Conflict(examined.faults[0])
    if unmet := examined.unmet_for_classes(max(allowed_to, examined.traits.copied.level)):
        raise Conflict(unmet)
    return examined


def swaps_allowed(key: str, traits: Traits, level_before: int) -> int:
    """How many earlier answers to a question may be given up. A list that grows with the levels allows one a level."""

    def gained(career: Career | None) -> int:
        return sum(level > level_before for level in (career.levels if career else range(1, traits.level + 1)))

    for career, casting in traits.casters:
        if key in (career.prefix + PREPARED, career.prefix + COPIED):
            return _ANY
        swapped = [KNOWN] * (not casting.has_spellbook) + [CANTRIPS] * casting.swaps_cantrips
        if key in (career.prefix + each for each in swapped):
            return gained(career)
    for had, choice in (pair for pair in traits.choices if pair[1].id == key):
        if choice.changes == "level" or (choice.more and any(option.requires for option in choice.options)):
            return gained(None if had.feat and choice.kind == "spell" else had.career)
        return _ANY if choice.changes == "rest" else 0
    return 0


def given_up(earlier: Iterable[str], question: Question) -> set[str]:
    """Those earlier answers that it could still have. One that a new feature now gives anyway is no swap."""
    still_open = {option.id for option in question.options if not option.unmet}
    return still_open.intersection(earlier).difference(question.picked)


def fault_in_change(before: Draft, after: Examined) -> str | None:
    """What a player may not do to a character that exists. The GM may."""
    draft, questions = after.draft, {question.id: question for question in after.questions}
    if draft.level < before.level:
        return msg("Only the GM can lower a level.")
    if (draft.method, draft.abilities) != (before.method, before.abilities):
        return msg("Only the GM can change the base ability scores.")
    for key, field in FIELDS.items():
        if getattr(before, field) not in (None, getattr(draft, field)):
            return msg("Only the GM can change the {part}.", part=term("build", key))
    if draft.class_by_level[: before.level] != before.class_by_level:
        return msg("Only the GM can change the {part}.", part=term("build", "class"))
    for key, picks in before.picks.items():
        if key not in questions:  # it went with a feat or an option that was swapped, and that is judged by itself
            continue
        allowed = swaps_allowed(key, after.traits, before.level)
        if len(given_up(picks, questions[key])) > allowed:
            name = questions[key].name
            return (
                msg("{name}: only {allowed} may be swapped.", name=name, allowed=allowed)
                if allowed
                else msg("{name}: only the GM can change that now.", name=name)
            )
    return None


def character_of(examined: Examined, before: Character | None = None, had_kit: Iterable[str] = ()) -> Character:
    """It gets the starting equipment of each choice that is newly made, and takes up what it can use."""
    draft, traits = examined.draft, examined.traits
    inventory, coins = (before.inventory, before.coins) if before else ({}, {})
    wanted = [key for key, carried in inventory.items() if carried.equipped]
    bundles = [bundle for key, bundle in examined.kit.items() if key not in had_kit]
    new = [stack for bundle in bundles for stack in bundle.items]
    inventory = received(inventory, new, traits.shelf)
    pending = [Pending(id=q.id, name=q.name, left=q.left) for q in examined.questions if q.left]
    items = [item for stack in new if stack.item in inventory and (item := item_of(traits.shelf, stack.item))]
    # Armour is left off until all of the equipment is chosen, since a better suit may be among the rest.
    undecided = any(each.id.startswith(GEAR) for each in pending)
    items.sort(key=lambda item: item.base if isinstance(item, Armour) else 0)
    wanted = [item.id for item in items if not (undecided and isinstance(item, Armour))] + wanted
    copper = sum(bundle.coins for bundle in bundles)
    if traits.background and draft.method != "typed" and not (before and before.background):
        copper += traits.background.coins
    return Character(
        levels=_levels(draft, before.levels if before else []),
        **draft.model_dump(exclude={"class_", "level", "multiclass", "picks"}),
        items=list(fitted(inventory, wanted, traits).values()),
        coins=with_coins(coins, in_coins(copper)),
        copied=traits.copied if draft.method == "typed" or (before and before.copied) else None,
        experience=before.experience if before else 0,
        pending=pending,
        hub_rolled=bool(before and before.hub_rolled and _same_dice(before.draft, draft)),
    )


def _levels(draft: Draft, earlier: list[ClassLevel]) -> list[ClassLevel]:
    """An earlier level keeps its hit points, and those of its picks that still stand. New picks go to the highest."""
    unplaced, levels = dict(draft.picks), []
    for number, class_ in enumerate(draft.class_by_level):
        was = next((level for level in earlier[number : number + 1] if level.class_ == class_), None)
        if number == draft.level - 1:
            own = unplaced
        else:
            own = {
                key: [p for p in ids if p in unplaced.get(key, ())] for key, ids in (was.picks if was else {}).items()
            }
            unplaced = {key: [p for p in ids if p not in own.get(key, ())] for key, ids in unplaced.items()}
        picks = {key: ids for key, ids in own.items() if ids}
        levels.append(ClassLevel.model_validate({"class": class_, "picks": picks, "hp": was and was.hp}))
    return levels


def _same_dice(before: Draft, after: Draft) -> bool:
    return before.method == after.method and sorted(before.abilities.values()) == sorted(after.abilities.values())
