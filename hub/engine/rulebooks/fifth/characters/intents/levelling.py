"""What making a character and advancing one share: its classes as a list, and rolled hit points."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id, Input, Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, class_fields
from tablekeep.hub.engine.rulebooks.fifth.content import CLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Level


class ClassLevels(Input):
    class_: Id = Field(alias="class")
    level: Level


class Levelling(Intent):
    classes: Annotated[list[ClassLevels], Field(min_length=1, max_length=20)] | None = None
    """In the order taken, in place of `class`, `level` and `multiclass`. A class may be listed again."""
    roll_hp: bool = False
    """Each new level but the first rolls its hit die, and does not take the average."""

    @model_validator(mode="after")
    def _classes_said_once(self) -> Self:
        if self.classes and self.model_fields_set & {"class_", "level", "multiclass"}:
            raise ValueError(msg("give either class and level, or classes"))
        if sum(each.level for each in self.classes or ()) > 20:
            raise ValueError(msg("the levels of its classes come to more than 20"))
        return self

    def class_fields(self) -> Json:
        return class_fields([each.class_ for each in self.classes for _ in range(each.level)]) if self.classes else {}

    def with_hit_points(self, play: Play, character: Character, had: int, name: str) -> Character:
        """With the dice rolled for the levels after those that it had, if that was asked for."""
        if not self.roll_hp:
            return character
        classes, levels = shelf_at(play.game, play.content)(CLASSES), character.levels[:had]
        for level in character.levels[had:]:
            label = msg("Hit points for {name}", name=name)
            face = play.roll(f"1d{classes[level.class_].hit_die}", label, None).total
            levels.append(level.model_copy(update={"hp": face}))
        return character.model_copy(update={"levels": levels})
