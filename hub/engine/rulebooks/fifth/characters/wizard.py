"""The builder's six steps. It keeps nothing: each answer is worked out from the draft that was sent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters import scores
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import STEPS, Option, Question, Step
from tablekeep.hub.engine.rulebooks.fifth.characters.building import (
    character_of,
    fault_in_change,
    given_up,
    swaps_allowed,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import unmet_to_combine
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.offsets import without_explained_offsets
from tablekeep.hub.engine.rulebooks.fifth.characters.gear_questions import GEAR
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import FIELDS, Examined, examine, step_for_scores
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Draft, Sheet, Shelf, draft_of
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import COPIED
from tablekeep.hub.engine.rulebooks.fifth.characters.view import sheet_view, why_view
from tablekeep.hub.engine.rulebooks.fifth.content import BACKGROUNDS, CLASSES, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.origins import CharacterClass
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive


@dataclass
class Wizard:
    shelf: Shelf
    rolled: Sequence[int] | None = None  # the scores that the hub rolled for whoever is asking
    sheet: Sheet = field(default_factory=Sheet)  # of the character that is being changed, if any
    free: bool = True  # whether its earlier choices may be changed

    def __post_init__(self) -> None:
        character = self.sheet.character
        self.before = self._examine(character.draft) if character else None

    def _examine(self, draft: Draft) -> Examined:
        return examine(draft, self.shelf, self.sheet.adjustments, self.sheet.copied)

    def _pool(self, draft: Draft) -> Sequence[int] | None:
        if draft.method == "rolled" and self.before and self.before.draft.method == "rolled":
            return list(self.before.draft.abilities.values())
        return {"standard": scores.STANDARD, "rolled": self.rolled}.get(draft.method)

    def settle(self, draft: Draft, step: Step, fill: bool = False) -> Examined:
        """The draft with only what stands. With `fill`, the step's open questions are answered too."""
        examined = self._examine(draft)
        faults, pool, primary = examined.faults, self._pool(draft), scores.wanted_by(examined.traits.careers)
        # Scores are dealt on reaching their step, when the class that wants them is known.
        if step == "abilities" and (not draft.abilities or scores.fault_in(draft.method, draft.abilities, pool)):
            start = scores.dealt(pool, primary) if pool else dict.fromkeys(ABILITIES, min(scores.COST))
            examined = self._examine(draft_of(examined.draft, abilities=start))
        if fill and step == "abilities" and draft.method == "point-buy" and self._score_todo(examined.draft):
            examined = self._examine(draft_of(examined.draft, abilities=scores.dealt(scores.STANDARD, primary)))
        while fill and (question := next((q for q in examined.questions if q.step == step and q.left), None)):
            before, picks = examined.draft, question.picked + self._suggested(question, examined)[: question.left]
            change: dict[str, Any] = {"picks": before.picks | {question.id: picks}}
            examined = self._examine(
                draft_of(before, **{FIELDS[question.id]: picks[0]} if question.id in FIELDS else change)
            )
            fill = examined.draft != before
        return examined._replace(faults=faults)

    def _suggested(self, question: Question, examined: Examined) -> list[str]:
        """The scores that the class wants, and spells of every level, those that the hub can roll first."""
        wanted, spells, seen = scores.by_need(examined.traits.class_.primary), self.shelf(SPELLS), Counter[str]()

        def rank(option: Option) -> int:
            if option.id in wanted:
                return wanted.index(option.id) - len(wanted)
            seen[option.group] += 1
            return seen[option.group]

        still_open = [option for option in question.options if not option.unmet and option.id not in question.picked]
        still_open.sort(key=lambda o: not (o.id in spells and spells[o.id].does("damage", "heal")))
        still_open.sort(key=lambda option: self._misfit(option.id, examined.traits.class_, wanted))
        return [option.id for option in sorted(still_open, key=rank)]

    def _misfit(self, key: str, class_: CharacterClass, wanted: list[Ability]) -> list[int]:
        """Least for the weapons that the class starts with, and a background that raises the scores that it wants."""
        if background := self.shelf(BACKGROUNDS).get(key):
            raised = {a for f in background.features for c in f.choices if c.kind == "ability" for a in c.among}
            return [ability not in raised for ability in wanted]
        kit = (stack.item for choice in class_.equipment for stack in choice.bundles[0].items)
        return [key not in self.shelf(WEAPONS) or key not in kit]

    def _score_todo(self, draft: Draft) -> str | None:
        if self.before and (draft.method, draft.abilities) == (self.before.draft.method, self.before.draft.abilities):
            return None
        if draft.method == "rolled" and not self._pool(draft):
            return msg("Have the hub roll the scores.")
        if fault := scores.fault_in(draft.method, draft.abilities, self._pool(draft)):
            return fault
        left = scores.POINTS - scores.points_spent(draft.abilities)
        return msg("Points left to spend: {left}.", left=left) if draft.method == "point-buy" and left else None

    def todo(self, examined: Examined) -> dict[Step, list[str]]:
        """What stands between each step and the next."""
        todo: dict[Step, list[str]] = {step: [] for step in STEPS}
        if fault := self._score_todo(examined.draft):
            todo["abilities"].append(fault)
        for question in examined.questions:
            if question.left:
                todo[question.step].append(msg("{name}: {left} to choose.", name=question.name, left=question.left))
        allowed_to = self.before.draft.level if self.before and not self.free else examined.traits.copied.level
        if examined.draft.abilities and (unmet := examined.unmet_for_classes(allowed_to)):
            todo[step_for_scores(self.shelf) if self.free else "class"].append(unmet)
        if self.before and not self.free and (fault := fault_in_change(self.before.draft, examined)):
            todo["kit"].append(fault)
        return todo

    def character(self, examined: Examined) -> Character | None:
        """As it would be with the choices made so far."""
        if not (examined.draft.class_ and examined.draft.species) or len(examined.draft.abilities) < len(ABILITIES):
            return None
        was = self.sheet.character
        made = character_of(examined, was, self.before.kit if self.before else ())
        return without_explained_offsets(was, made, self.shelf) if was else made

    def _locked(self, question: Question, examined: Examined) -> list[str]:
        if not self.before or (self.free and not question.id.startswith(GEAR)):
            return []
        earlier = next((each.picked for each in self.before.questions if each.id == question.id), [])
        kept = [pick for pick in earlier if pick in question.picked]
        swaps = swaps_allowed(question.id, examined.traits, self.before.draft.level)
        return kept if len(given_up(earlier, question)) >= swaps else []

    def _is_shown(self, question: Question, examined: Examined) -> bool:
        if question.id.endswith(COPIED):
            return self.before is not None
        return bool(question.left) or not question.picked or question.picked != self._locked(question, examined)

    def view(self, examined: Examined, step: Step) -> Json:
        shown = [question for question in examined.questions if self._is_shown(question, examined)]
        # A new level passes over the steps that ask nothing. It is set in the second, and the last is the review.
        busy = STEPS if self.free else {"class", "finish", *(question.step for question in shown)}
        return {
            "draft": examined.draft.model_dump(mode="json", by_alias=True),
            "dropped": examined.faults,
            "step": step,
            "steps": [{"id": key, "todo": todo, "skip": key not in busy} for key, todo in self.todo(examined).items()],
            "least_level": self.before.draft.level if self.before and not self.free else 1,
            "free": self.free,
            "classes": self._classes(examined) if step == "class" else None,
            "questions": [self._question(question, examined) for question in shown if question.step == step],
            "scores": self._scores(examined) if step == "abilities" else None,
            "preview": self._preview(examined),
        }

    def _classes(self, examined: Examined) -> Json:
        """What it has, and what its last level could be. A new character's scores come later, and are judged then."""
        traits, level = examined.traits, examined.draft.level
        earlier = [career.class_ for career in traits.careers if career.levels[0] < level]
        question = next(question for question in examined.questions if question.id == "class")

        def unmet(class_: CharacterClass) -> str | None:
            if self.free or any(class_ is each for each in earlier):
                return None
            return unmet_to_combine([*earlier, class_], traits.scores_on_reaching(level))

        return {
            "levels": examined.draft.class_by_level,
            "options": [
                option._replace(unmet=unmet(self.shelf(CLASSES)[option.id]))._asdict() for option in question.options
            ],
        }

    def _question(self, question: Question, examined: Examined) -> Json:
        return {
            "id": question.id,
            "name": question.name,
            "field": question.id in FIELDS,
            "count": question.most,
            "optional": question.optional,
            "picked": question.picked,
            "locked": self._locked(question, examined),
            "options": [option._asdict() for option in question.options],
        }

    def _scores(self, examined: Examined) -> Json:
        draft, traits, pool = examined.draft, examined.traits, self._pool(examined.draft)
        left = scores.POINTS - scores.points_spent(draft.abilities)

        def row(ability: Ability) -> Json:
            base = draft.abilities[ability]
            cost = scores.COST[base + 1] - scores.COST[base] if {base, base + 1} <= scores.COST.keys() else None
            unmet = (
                msg("The next point costs {cost}, with {left} left.", cost=cost, left=left)
                if cost and cost > left
                else None
            )
            return {
                "id": ability,
                "name": ABILITY_NAMES[ability],
                "base": base,
                "score": traits.scores[ability].value,
                "modifier": traits.modifiers[ability],
                "primary": any(ability in career.class_.primary for career in traits.careers),
                "lower": base - 1 if base - 1 in scores.COST else None,
                "higher": base + 1 if cost and not unmet else None,
                "unmet": unmet if cost else msg("Point buy stops at {max}.", max=max(scores.COST)),
            }

        return {
            "fixed": not self.free or draft.method == "typed",
            "pool": sorted(pool, reverse=True) if pool else None,
            "points": left,
            "rows": [row(ability) for ability in ABILITIES] if pool or draft.method != "rolled" else [],
        }

    def _preview(self, examined: Examined) -> Json | None:
        if (character := self.character(examined)) is None:
            return None
        numbers = derive(self.sheet.model_copy(update={"character": character}), self.shelf)
        totals = {key: numbers.why[key].value for key in ("ac", "max_hp")}
        return totals | {"sheet": sheet_view(numbers, {}), "why": why_view(numbers)}
