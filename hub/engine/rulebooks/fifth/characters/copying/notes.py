"""What whoever copies a sheet is told: all that no pack had, and where its numbers part from the rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.messages import joined, msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries
from tablekeep.hub.engine.rulebooks.fifth.characters.names import noted
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, UNNAMED
from tablekeep.hub.engine.rulebooks.fifth.content import BACKGROUNDS, CLASSES, FEATS, SPECIES, SPELLS, SUBCLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import ITEM_KINDS

_MOST_LISTED = 25
_NUMBERS = {
    "ac": msg("armour class"),
    "max_hp": msg("hit point maximum"),
    "passive_perception": msg("passive Perception"),
    "spell_attack": msg("spell attack"),
    "spell_dc": msg("spell save DC"),
}


def listed(names: Iterable[str]) -> str:
    unique = [name if len(name) <= 80 else name[:79] + "…" for name in dict.fromkeys(names)]
    return joined(", ", unique[:_MOST_LISTED] + ["…"] * (len(unique) > _MOST_LISTED))


def kept_as_given(own: OwnEntries, items: Iterable[Carried]) -> Iterator[str]:
    def names(*kinds: Kind[Any]) -> list[str]:
        made = (entry for kind in kinds for entry in own.made.get(kind, {}).values())
        return [entry.name for entry in made if not entry.id.startswith((FROM_THE_SHEET, UNNAMED))]

    if found := names(CLASSES, SUBCLASSES, SPECIES):
        yield msg(
            "No pack has these, so they are kept by name, and give nothing new at later levels: {names}.",
            names=listed(found),
        )
    if found := names(BACKGROUNDS):
        yield msg("No pack has the background {name}, so it is kept by name.", name=found[0])
    if found := names(FEATS):
        yield msg("Features kept as the sheet has them: {names}.", names=listed(found))
    if found := names(SPELLS):
        yield msg("Spells kept as the sheet has them: {names}.", names=listed(found))
    if found := names(*ITEM_KINDS) + [each.name for each in items if not each.item]:
        yield msg("Gear kept as the sheet has it: {names}.", names=listed(found))


def _label(key: str, numbers: Numbers) -> str:
    group, _, member = key.rpartition("/")[2].partition(".")
    names: dict[str, Mapping[str, Any]] = {
        "skills": numbers.skills, "attacks": numbers.attacks, "damage": numbers.attacks, "uses": numbers.features,
    }  # fmt: skip
    if not member:
        return _NUMBERS.get(group) or term("number", group)
    held = names.get(group, {}).get(member)
    return noted(term("number", group), held.name if held else ABILITY_NAMES.get(cast(Ability, member), member))


def differences(numbers: Numbers, offsets: Mapping[str, int]) -> Iterator[str]:
    apart = [
        msg("{name} {total}, not {usual}", name=_label(key, numbers), total=total, usual=total - offset)
        for key, offset in offsets.items()
        if (total := numbers.value(key)) is not None
    ]
    if apart:
        yield msg(
            "Where the sheet and the rules differ, the sheet’s number holds: {numbers}.",
            numbers=joined("; ", apart[:_MOST_LISTED]),
        )


def scores_set_by_items(typed: Mapping[Ability, int], numbers: Numbers) -> Iterator[str]:
    for ability, score in numbers.ledger.facts["scores"].items():
        if score > typed.get(ability, score):
            yield msg(
                "An item that it wears makes its {ability} {score}, where the sheet has {typed}.",
                ability=ABILITY_NAMES[ability],
                score=score,
                typed=typed[ability],
            )
