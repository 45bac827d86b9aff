"""Which features a character has reached, which modifiers hold, and the scores that follow from them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import ABILITY_NAMES, proficiency_at
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability, modifier

STATS: dict[int, Ability] = dict(enumerate(ABILITIES, 1))
_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2
_STATED_MAXIMUM = re.compile(r"maximum (?:of|is now) (\d\d)")
_HIGHEST_SCORE = 30
_CLASS_FEATURE = 12168134  # as a `componentTypeId`


class Custom(IntEnum):
    """What a row of `characterValues` changes: these are the boxes under “Customize”."""

    AC = 1
    AC_MAGIC = 2
    AC_MISC = 3
    BASE_ARMOUR = 4
    PASSIVE_PERCEPTION = 5
    NAME = 8
    NOTES = 9
    DAMAGE_BONUS = 10
    HIT_BONUS = 12
    HIT = 13
    OFF_HAND = 18
    WEIGHT = 22
    SKILL = 23
    SKILL_MISC = 24
    SKILL_MAGIC = 25
    SKILL_RANK = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    ARMOUR_RANK = 32
    WEAPON_RANK = 33
    TOOL_RANK = 34
    LANGUAGE_RANK = 35
    SAVE = 38
    SAVE_MISC = 39
    SAVE_MAGIC = 40
    SAVE_RANK = 41


@dataclass
class Part:
    """A feature, trait, feat, option or item, with the modifiers that it brings."""

    group: str
    definition: Node
    of_class: Node | None = None
    parent: "Part | None" = None
    holds: bool = True
    scale: Node | None = None
    modifiers: list[Node] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.definition["name"].text


def tags_of(definition: Node) -> list[str]:
    return [category["tagName"].word for category in definition["categories"]]


class Character:
    def __init__(self, file: Node) -> None:
        self.file, self.notes = file, file.notes
        self.classes = sorted(file["classes"], key=lambda each: not each["isStartingClass"].flag)
        self.level = sum(each["level"].whole for each in self.classes)
        self.worn = [item for item in file["inventory"] if item["equipped"].flag]
        self._attuned = sum(item["isAttuned"].flag for item in self.worn)
        self._optional = {row["classFeatureId"].whole for row in file["optionalClassFeatures"]}
        self._lists_features = all(each["classFeatures"] for each in self.classes)
        self._customs = {(row["typeId"].whole, row["valueId"].text): row["value"] for row in file["characterValues"]}
        self._of_items: dict[str, list[Node]] = defaultdict(list)
        for each in {row["id"].text or row.place: row for row in file["modifiers.item"]}.values():
            self._of_items[each["componentId"].text].append(each)
        self.parts: dict[tuple[str, int], Part] = {}
        """By their group and id. Options have ids of their own, so their kind is a part of their group."""
        self._find_parts()
        self._holding: dict[tuple[str, str], list[tuple[Part, Node]]] = defaultdict(list)
        for part, each in (*self._own_modifiers(), *self._item_modifiers()):
            self._holding[each["type"].word, each["subType"].word].append((part, each))
        self.modifiers = dict.fromkeys(ABILITIES, 0)
        self.proficiency = proficiency_at(self.level)
        self.proficiency += self.bonus("proficiency-bonus")
        self.scores = {ability: self._score(number, ability) for number, ability in STATS.items()}
        self.natural = {ability: self._score(number, ability, items=False) for number, ability in STATS.items()}
        self.modifiers = {ability: modifier(score or 10) for ability, score in self.scores.items()}

    def custom(self, kind: Custom, of: object = "") -> Node:
        return self._customs.get((kind, str(of)), Node(None, self.notes))

    def giver(self, group: str, row: Node) -> Part:
        """What a modifier, option, action or spell comes with. The file has those of optional features not taken."""
        key = group, row["componentId"].whole
        if option := self.parts.get((f"{group}.{row['componentTypeId'].text}", key[1])):
            return option
        if key not in self.parts:
            optional = self._lists_features and row["componentTypeId"].whole == _CLASS_FEATURE
            holds = not optional or key[1] in self._optional
            self.parts[key] = Part(group, Node(None, self.notes), holds=holds)
        return self.parts[key]

    def granted_by(self, item: Node) -> list[Node]:
        return list(item["definition.grantedModifiers"]) or self._of_items[item["definition.id"].text]

    def holding(self, kind: str, *subjects: str) -> list[tuple[Part, Node]]:
        return [each for subject in subjects for each in self._holding.get((kind, subject), [])]

    def always(self, kind: str, *subjects: str) -> list[Node]:
        """Without those that hold only in some case, such as a bonus against poison."""
        return [each for _, each in self.holding(kind, *subjects) if not each["restriction"].text]

    def subjects(self, *kinds: str) -> dict[str, Node]:
        return {subject: found[0][1] for (kind, subject), found in self._holding.items() if kind in kinds}

    def worth(self, each: Node, least: int = 0) -> int:
        ability, extras = STATS.get(each["statId"].whole), [extra.whole for extra in each["bonusTypes"]]
        worth = each.first("value", "fixedValue").whole + (max(least, self.modifiers[ability]) if ability else 0)
        return (
            worth + self.proficiency * (_ADDS_PROFICIENCY in extras) + self._attuned * (_ADDS_ATTUNED_ITEMS in extras)
        )

    def worths(self, kind: str, *subjects: str) -> list[int]:
        return [self.worth(each) for _, each in self.holding(kind, *subjects)]

    def bonus(self, *subjects: str) -> int:
        return sum(self.worths("bonus", *subjects))

    def _find_parts(self) -> None:
        file, parts = self.file, self.parts
        replaced = {row["affectedClassFeatureId"].whole for row in file["optionalClassFeatures"]}
        for taken in self.classes:
            listed = [*taken["definition.classFeatures"], *taken["subclassDefinition.classFeatures"]]
            for row in (*listed, *taken["classFeatures"]):
                feature = row["definition"] or row
                holds = feature["requiredLevel"].whole <= taken["level"].whole and feature["id"].whole not in replaced
                parts["class", feature["id"].whole] = Part("class", feature, taken, None, holds, row["levelScale"])
        replaced = {row["affectedRacialTraitId"].whole for row in file["optionalOrigins"]}
        # A 2024 background's scores take the place of an older species'.
        by_background = any("__initial_asi" in tags_of(feat["definition"]) for feat in file["feats"])
        for row in file["race.racialTraits"]:
            trait = row["definition"]
            holds = trait["requiredLevel"].whole <= self.level and trait["id"].whole not in replaced
            gives_scores = "__initial_asi" in tags_of(trait) or trait["name"].word.startswith("ability score increase")
            holds = holds and not (by_background and gives_scores)
            parts["race", trait["id"].whole] = Part("race", trait, holds=holds)
        for row in file["feats"]:
            of_class = row["componentTypeId"].whole == _CLASS_FEATURE
            giver = parts.get(("class", row["componentId"].whole)) if of_class else None
            parts["feat", row["definition.id"].whole] = Part("feat", row["definition"], holds=not giver or giver.holds)
        for group, rows in file["options"].pairs():
            for row in rows:
                parent = self.giver(group, row)
                option = Part(group, row["definition"], parent.of_class, parent, parent.holds)
                if option.holds and option.name.startswith("Activate "):  # a rage or the like, left switched on
                    option.holds = False
                    self.notes.passing.append(option.name.removeprefix("Activate "))
                kind = row["definition.entityTypeId"].text
                parts[f"{group}.{kind}" if kind else group, row["definition.id"].whole] = option

    def _own_modifiers(self) -> Iterator[tuple[Part, Node]]:
        for group in ("race", "class", "background", "feat"):
            for each in self.file["modifiers"][group]:
                part = self.giver(group, each)
                later_class = part.of_class is not None and part.of_class is not self.classes[0]
                first_class_only = each["availableToMulticlass"].given and not each["availableToMulticlass"].flag
                if part.holds and not (later_class and first_class_only and each["type"].word == "proficiency"):
                    part.modifiers.append(each)
                    yield part, each

    def _item_modifiers(self) -> Iterator[tuple[Part, Node]]:
        """The file's own list of these also has those of items in the backpack."""
        for item in self.worn:
            part = Part("item", item["definition"])
            if item["definition.filterType"].word != "potion":
                for each in self.granted_by(item):
                    if item["isAttuned"].flag or not each["requiresAttunement"].flag:
                        yield part, each

    def _score(self, number: int, ability: Ability, items: bool = True) -> int:
        def holding(kind: str, subject: str = f"{ABILITY_NAMES[ability]}-score") -> list[tuple[Part, Node]]:
            return [(part, each) for part, each in self.holding(kind, subject) if items or part.group != "item"]

        def worths(kind: str) -> list[int]:
            return [self.worth(each) for _, each in holding(kind)]

        base, other, override = (
            sum(row["value"].whole for row in self.file[stats] if row["id"].whole == number)
            for stats in ("stats", "bonusStats", "overrideStats")
        )
        raisers = {id(part) for part, _ in holding("bonus")}
        most = 20 + sum(
            each.first("value", "fixedValue").whole
            for part, each in holding("bonus", "ability-score-maximum")
            if each["statId"].whole == number or (not each["statId"] and id(part) in raisers)
        )
        stated = (_STATED_MAXIMUM.search(each["restriction"].word) for _, each in holding("bonus"))
        most = max([most, *(int(found[1]) for found in stated if found)])
        if base > most and not override:
            name = ability.upper()
            self.notes.add(
                msg("D&D Beyond counts {name} {score} as {most}, its limit.", name=name, score=base, most=most)
            )
        score = override or max([min(most, base and base + sum(worths("bonus"))) + other, *worths("set")])
        return min(_HIGHEST_SCORE, max(score, min(most, score + sum(worths("stacking-bonus")))))
