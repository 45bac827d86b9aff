"""Changing a number by hand. A derived one is never overwritten: it gets a labelled adjustment."""

from typing import Literal

from tablekeep.hub.engine.deciding.intent import CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.intents.creatures import EditCreature, EditSheet, report_sheet
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.advancing import rebuild
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import write
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import CORRECTED
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import (
    MOST_ADJUSTMENTS,
    Adjustment,
    Entered,
    PlainSheet,
    Sheet,
)
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import corrects_shape, shape_of
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

_DERIVED = (("initiative_bonus", "initiative"), ("speed", "speed"))  # a member of the sheet, and its number


def _readjust(play: Play, creature: Creature, changes: dict[str, Adjustment | None]) -> None:
    sheet = Sheet.model_validate(play.game.creatures[creature.id].sheet)
    adjustments = {key: each for key, each in (sheet.adjustments | changes).items() if each}
    if len(adjustments) > MOST_ADJUSTMENTS:
        raise Conflict("A creature has at most {most} adjustments. Remove one first.", most=MOST_ADJUSTMENTS)
    sheet = sheet.model_copy(update={"adjustments": adjustments})
    if sheet.character:  # a lower score may mean fewer prepared spells
        rebuild(play, creature, sheet, sheet.character.draft, strict=False)
    else:
        write(play, creature, sheet)


class AdjustNumber(CreatureIntent, Adjustment):
    """Adds a labelled adjustment to any derived number of any creature. `result.adjustment` is its id."""

    type: Literal["sheet.adjust"] = "sheet.adjust"

    def apply(self, play: Play) -> Json:
        creature = play.own(self.creature)
        numbers = numbers_of(play.game, creature)
        known = {*numbers.why, *(key.partition(".")[0] for key in numbers.why)}
        known |= {f"slots.{level}" for level in range(1, 10) if numbers.kind == "character"}
        if self.to not in known:
            raise NotFound(
                "{name} has no number “{to}”. Its `why` lists those that it has.", name=creature.name, to=self.to[:64]
            )
        key = None  # one to the body of another shape ends with that
        if not corrects_shape(play, creature, self.to, self.value, self.label):
            key = play.chance.new_id(creature.sheet.get("adjustments", ()))
            _readjust(play, creature, {key: Adjustment(to=self.to, label=self.label, value=self.value)})
        play.tell_gm(
            msg(
                "{name}’s {to} adjusted by {value}: {label}",
                name=creature.name,
                to=term("number", self.to),
                value=f"{self.value:+}",
                label=self.label,
            )
        )
        return {"adjustment": key}


class RemoveAdjustment(CreatureIntent):
    """Removes an adjustment, by its id in `sheet.adjustments`."""

    type: Literal["sheet.unadjust"] = "sheet.unadjust"
    adjustment: Reference

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        if (adjustment := creature.sheet.get("adjustments", {}).get(self.adjustment)) is None:
            raise NotFound("{name} has no such adjustment.", name=creature.name)
        _readjust(play, creature, {self.adjustment: None})
        play.tell_gm(msg("{name}’s adjustment removed: {label}", name=creature.name, label=adjustment["label"]))


def _correct(play: Play, creature: Creature, to: str, change: int) -> None:
    """All of the GM's corrections to one number gather in one adjustment."""
    if corrects_shape(play, creature, to, change):
        return
    key = CORRECTED + to
    value = change + play.game.creatures[creature.id].sheet.get("adjustments", {}).get(key, {}).get("value", 0)
    if abs(value) > 999:
        raise Conflict("A derived number can be corrected by at most 999.")
    _readjust(play, creature, {key: Adjustment(to=to, label="GM’s correction", value=value) if value else None})


def _edit_sheet(play: Play, creature: Creature, members: Json) -> None:
    numbers = numbers_of(play.game, creature)
    if numbers.kind != "plain" and play.actor.role != "gm":
        raise Forbidden(
            "{name}’s numbers follow from the rules. Only the GM can adjust them.", name=creature.public_name
        )
    typed = {name: value for name, value in creature.sheet.items() if name in PlainSheet.model_fields}
    checked = play.checked_sheet(typed | members)
    changes = {name: checked[name] for name in members}
    corrections = {}
    if numbers.kind != "plain":
        if changes.pop("skills", None) or changes.pop("saves", None):
            raise Conflict("{name}’s saves and skills are derived. Change one with sheet.adjust.", name=creature.name)
        for member, to in _DERIVED:
            if member in changes:
                corrections[to] = changes.pop(member) - numbers.why[to].value
    write(play, creature, Sheet.model_validate(creature.sheet), **changes)
    for to, change in corrections.items():
        _correct(play, creature, to, change)
    was = {name: value for name, value in play.checked_sheet(typed).items() if name in members}
    was |= {m: numbers.why[to].value for m, to in _DERIVED if to in corrections}
    report_sheet(play, creature, was, {name: checked[name] for name in members})


class EditFifthSheet(EditSheet):
    """Sets `saves`, `skills`, `initiative_bonus`, `speed`, `type`, `size`, `resist`, `vulnerable` or `immune`.

    On a character or a monster only the GM may: defences add to its own, and a speed or an initiative bonus
    becomes an adjustment.
    """

    overrides = True

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        _edit_sheet(play, creature, self.sheet)


class EditFifthCreature(EditCreature):
    """Sets the fields that are given. A character's `ac` or `max_hp` is reached by an adjustment, which `why` shows."""

    overrides = True

    def apply(self, play: Play) -> None:
        before = play.own(self.creature)
        EditCreature(**self.given("sheet")).apply(play)
        after = play.game.creatures[before.id]
        sheet = Sheet.model_validate(after.sheet)
        if sheet.character is None and not shape_of(play.game, after):
            write(play, after, sheet, entered=_reentered(sheet.entered, before, after))
        elif after.ac is None:
            raise Conflict("{name}’s armour class follows from the rules, so it cannot be cleared.", name=after.name)
        else:
            for to, change in (("ac", after.ac - (before.ac or 0)), ("max_hp", after.max_hp - before.max_hp)):
                if change:
                    _correct(play, after, to, change)
        if self.sheet:
            _edit_sheet(play, play.game.creatures[before.id], self.sheet)


def _reentered(entered: Entered | None, before: Creature, after: Creature) -> Entered:
    """The GM edits the number that shows, which has adjustments and spells in it."""
    entered = entered or Entered(ac=before.ac, max_hp=before.max_hp)
    ac = after.ac
    if ac is not None and before.ac is not None and entered.ac is not None:
        ac = max(-999, min(999, entered.ac + ac - before.ac))
    return Entered(ac=ac, max_hp=max(1, min(9999, entered.max_hp + after.max_hp - before.max_hp)))
