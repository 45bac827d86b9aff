"""A character's levels, gathered by class."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.names import all_of, either, name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Draft, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import CLASSES, SUBCLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting, CharacterClass, Origin, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability

SUBCLASS = "subclass"
_USUAL_REQUIREMENT = 13


class Career(NamedTuple):
    """Its levels in one class."""

    class_: CharacterClass
    subclass: Subclass | None
    levels: list[int]  # the character's level as each was taken
    prefix: str  # of the ids of its questions. The first class has none

    @property
    def level(self) -> int:
        return len(self.levels)

    @property
    def standing(self) -> str:
        return joined(" ", (name_of(self.class_), str(self.level)))

    @property
    def casting(self) -> Casting | None:
        return self.class_.casting or (self.subclass.casting if self.subclass else None)

    @property
    def features(self) -> Iterator[tuple[Feature, Origin]]:
        """Those that it has reached. A later class has its own, lesser training, and no saves."""
        own = self.class_.features
        if self.prefix:
            lesser = self.class_.multiclass.features if self.class_.multiclass else []
            own = [*lesser, *(feature for feature in own if not (feature.saves and feature.level == 1))]
        for origin, features in ((self.class_, own), (self.subclass, self.subclass.features if self.subclass else [])):
            yield from ((feature, origin) for feature in features if origin and feature.level <= self.level)


def careers_of(draft: Draft, shelf: Shelf) -> list[Career]:
    """In the order that each class was first taken."""
    levels: dict[str, list[int]] = {}
    for level, key in enumerate(draft.class_by_level, 1):
        levels.setdefault(key, []).append(level)
    careers: list[Career] = []
    for key, its in levels.items():
        prefix = f"{key}/" if careers else ""
        subclass = next(iter(draft.picks.get(prefix + SUBCLASS, ())), None) if prefix else draft.subclass
        class_ = shelf(CLASSES).get(key) or CharacterClass(id="none", name="No class", hit_die=8)
        careers.append(Career(class_, shelf(SUBCLASSES).get(subclass or ""), its, prefix))
    return careers


def ways_to_combine(class_: CharacterClass) -> list[dict[Ability, int]]:
    return class_.multiclass.requires if class_.multiclass else [dict.fromkeys(class_.primary[:1], _USUAL_REQUIREMENT)]


def unmet_to_combine(classes: Iterable[CharacterClass], scores: Mapping[Ability, int]) -> str | None:
    """The first of those classes' requirements for multiclassing that these scores fail."""
    for class_ in classes:
        ways = ways_to_combine(class_)
        if ways and not any(all(scores[ability] >= least for ability, least in way.items()) for way in ways):
            needs = either(all_of(least_score(*each) for each in way.items()) for way in ways)
            return msg("To be combined with another class, {name} needs {what}.", name=name_of(class_), what=needs)
    return None


def least_score(ability: Ability, least: int) -> str:
    return joined(" ", (ABILITY_NAMES[ability], str(least)))
