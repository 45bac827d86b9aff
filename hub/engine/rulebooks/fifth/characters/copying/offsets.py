"""A copied sheet's totals are kept as offsets from what the rules give, so that gear and new levels still move them."""

from collections.abc import Mapping

from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Copied, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive

# A number rests only on those of a lesser depth.
_DEPTHS = {"scores": 0, "proficiency": 0, "checks": 1, "passive_perception": 3}
_USUAL_DEPTH, _DEEPEST = 2, 4


def _numbers(character: Character, shelf: Shelf) -> dict[str, int]:
    return {key: number.value for key, number in derive(Sheet(character=character), shelf).why.items()}


def _with_offsets(character: Character, offsets: Mapping[str, int]) -> Character:
    kept = {key: max(-999, min(999, offset)) for key, offset in offsets.items() if offset}
    return character.model_copy(update={"copied": (character.copied or Copied()).model_copy(update={"offsets": kept})})


def fitted_to(character: Character, totals: Mapping[str, int], shelf: Shelf) -> Character:
    """With the offsets that bring its numbers to those totals. One that it has no number for is passed over."""
    offsets: dict[str, int] = {}
    for _ in range(_DEEPEST):
        numbers = {f"slots.{level}": 0 for level in range(1, 10)} | _numbers(character, shelf)
        wrong = {key: total - numbers[key] for key, total in totals.items() if numbers.get(key, total) != total}
        if not wrong:
            break
        first = min(map(_depth, wrong))
        offsets |= {key: offsets.get(key, 0) + gap for key, gap in wrong.items() if _depth(key) == first}
        character = _with_offsets(character, offsets)
    if offsets.get("ac", 0) > 0 and character.copied and _is_bare(character, shelf):
        return character.model_copy(update={"copied": character.copied.model_copy(update={"unarmoured": True})})
    return character


def _is_bare(character: Character, shelf: Shelf) -> bool:
    ledger = derive(Sheet(character=character), shelf).ledger
    return not (ledger.facts["armour"] or ledger.holding(["ac"]).of("base"))


def _depth(key: str) -> int:
    return _DEPTHS.get(key.partition(".")[0], _USUAL_DEPTH)


def without_explained_offsets(before: Character, after: Character, shelf: Shelf) -> Character:
    """A choice made late, such as a fighting style, may be what an offset stood for. It must not count twice."""
    if not (after.copied and after.copied.offsets and after.copied.level) or before.draft.picks == after.draft.picks:
        return after
    level = after.copied.level

    def as_copied(character: Character) -> dict[str, int]:
        picks = character.draft.picks
        levels = [each.model_copy(update={"picks": {}}) for each in character.levels[:level]]
        levels[0] = levels[0].model_copy(update={"picks": picks})
        return _numbers(character.model_copy(update={"levels": levels}), shelf)

    was, now = as_copied(before), as_copied(after)
    gains = {key: max(0, now.get(key, 0) - was.get(key, 0)) for key in after.copied.offsets}
    return _with_offsets(after, {k: max(0, o - gains[k]) if o > 0 else o for k, o in after.copied.offsets.items()})
