"""Taking a character up a level, and changing its choices."""

from itertools import takewhile
from typing import Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of, fault_in_change, legal, shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.offsets import without_explained_offsets
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.levelling import Levelling
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.newcomer import keep_wounds
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in, write
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import examine
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import fault_in
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import (
    Draft,
    Method,
    Picks,
    Portrait,
    Sheet,
    draft_of,
    rebased,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import PREPARED
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, ByLevel, Level, Many, Small
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of


def rebuild(play: Play, creature: Creature, sheet: Sheet, draft: Draft, *, strict: bool = True) -> Creature:
    """Gives a character a changed build. Unless `strict`, what no longer stands is dropped rather than refused."""
    _, character = character_in(creature)
    shelf = shelf_at(play.game, play.content)
    before, after = (
        examine(character.draft, shelf, sheet.adjustments, sheet.copied),
        examine(draft, shelf, sheet.adjustments, sheet.copied),
    )
    if strict:
        kept = takewhile(
            lambda pair: pair[0] == pair[1], zip(draft.class_by_level, before.draft.class_by_level, strict=False)
        )
        legal(after, len(list(kept)))
    if play.actor.role != "gm" and (fault := fault_in_change(before.draft, after)):
        raise Conflict(fault)
    changed = character_of(after, character, before.kit)
    return write(play, creature, sheet, character=without_explained_offsets(character, changed, shelf))


class AdvanceCharacter(CreatureIntent, Levelling):
    """Raises a character's level or makes its pending choices. What is left out stays. The GM may change anything."""

    senders = PHONES
    type: Literal["character.advance"] = "character.advance"
    level: Level | None = None
    """New levels are in the class of the last, unless `multiclass` or `classes` says otherwise."""
    multiclass: ByLevel[Id] | None = None
    subclass: Id | None = None
    background: Id | None = None
    picks: Picks = {}
    """Each question's whole answer, earlier picks included. An empty list clears it."""
    portrait: Portrait | None = None
    class_: Id | None = Field(default=None, alias="class")
    species: Id | None = None
    method: Method | None = None
    abilities: dict[Ability, Small] | None = None
    base: Draft | None = None
    """The build that these changes began from. What has been changed elsewhere since then stays."""

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        sheet, character = character_in(creature)
        given = self.given("creature", "picks", "base", *Levelling.model_fields)
        changes = {name: value for name, value in given.items() if value is not None} | self.class_fields()
        own, now = self.picks, character.draft
        if self.base:
            changes = dict(rebased(self.base, draft_of(self.base, picks=self.base.picks | own, **changes), now))
            own = {key: ids for key, ids in changes.pop("picks").items() if ids != now.picks.get(key, [])}
        # Earlier answers that the change itself undoes, as a lower level does, are dropped. New ones must stand.
        picks = now.picks | own
        shelf = shelf_at(play.game, play.content)
        standing = examine(draft_of(now, picks=picks, **changes), shelf, sheet.adjustments, sheet.copied).draft
        draft = draft_of(standing, picks=standing.picks | own, **changes)
        if fault := fault_in(draft.method, draft.abilities):
            raise Conflict(fault)
        was = numbers_of(play.game, creature).why["max_hp"].value
        after = rebuild(play, creature, sheet, draft)
        if self.roll_hp:
            sheet, character = character_in(after)
            after = write(
                play, after, sheet, character=self.with_hit_points(play, character, now.level, after.public_name)
            )
        keep_wounds(play, after, was)
        play.source = msg("a new level")
        play.tell(
            msg("{who} is now level {level}", level=draft.level)
            if draft.level != now.level
            else msg("{who}’s choices are made"),
            after,
        )


class PrepareSpells(CreatureIntent):
    """Sets the whole list of spells that a character has prepared."""

    senders = PHONES
    type: Literal["character.prepare"] = "character.prepare"
    spells: Many[Id]
    class_: Id | None = Field(default=None, alias="class")
    """Left out, the first of its classes that prepares spells."""

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        sheet, character = character_in(creature)
        standing = examine(character.draft, shelf_at(play.game, play.content), sheet.adjustments, sheet.copied)
        traits, draft = standing.traits, standing.draft
        preparing = [c for c in traits.careers if self.class_ in (None, c.class_.id) and traits.most_prepared(c)]
        if not preparing:
            raise Conflict("{name} does not prepare spells.", name=creature.public_name)
        picks = draft.picks | {preparing[0].prefix + PREPARED: self.spells}
        rebuild(play, creature, sheet, draft_of(draft, picks=picks))
        play.tell(msg("{who} prepares spells"), creature)
