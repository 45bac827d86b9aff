"""Everything that a build is asked, with each option's unmet requirement.

The builder shows these questions and the intents judge by them, so the two cannot disagree.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from tablekeep.hub.engine.messages import joined, msg, term
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import (
    STEPS,
    Asker,
    Option,
    Question,
    Step,
    by_name,
    option_of,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import (
    SUBCLASS,
    Career,
    careers_of,
    least_score,
    unmet_to_combine,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.gear_questions import GearQuestions
from tablekeep.hub.engine.rulebooks.fifth.characters.names import all_of, either, name_of, noted
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES, adjusting
from tablekeep.hub.engine.rulebooks.fifth.characters.spell_questions import SpellQuestions
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import (
    OWN,
    Adjustment,
    Copied,
    Draft,
    Shelf,
    class_fields,
    draft_of,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import HIGHEST_SCORE, Had, Traits, second
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature, Requirement
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Bundle, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability

# Questions whose answer is a field of the draft, not one of its picks.
FIELDS = {"species": "species", "class": "class_", SUBCLASS: "subclass", "background": "background"}
_TOOLS = ("artisans-tools", "instruments", "gaming-sets", "tools")


class Examined(NamedTuple):
    draft: Draft  # with only the answers that stand
    traits: Traits
    questions: list[Question]
    faults: list[str]
    kit: dict[str, Bundle]  # the starting equipment that its answers give, by where it comes from

    def unmet_for_classes(self, after: int = 0) -> str | None:
        """Of the classes added after that level. It is no fault of a draft, whose scores may be yet to come."""
        traits = self.traits
        for count, career in enumerate(traits.careers, 1):
            if count > 1 and (level := career.levels[0]) > after:
                combined = (each.class_ for each in traits.careers[:count])
                if unmet := unmet_to_combine(combined, traits.scores_on_reaching(level)):
                    return unmet
        return None


def examine(
    draft: Draft, shelf: Shelf, adjustments: Mapping[str, Adjustment] | None = None, copied: Copied | None = None
) -> Examined:
    """One answer may rest on another, so faulty ones are dropped until all that are left stand."""
    draft, faults = _with_known_classes(draft_of(draft), shelf, copied)
    while True:
        # Taken before anything is judged, or the answers to its own choices would not stand.
        draft = _with_only_subclasses(draft, shelf, copied)
        asked = _Questions(Traits(draft, shelf, adjusting(adjustments or {}), copied=copied))
        answers = {question.id: question.picked for question in asked.questions if question.picked}
        fields: dict[str, Any] = {field: answers.pop(key, [None])[0] for key, field in FIELDS.items()}
        ids = {question.id for question in asked.questions} - FIELDS.keys()
        faults += asked.faults
        faults += [
            msg("This build has no choice “{key}”.", key=key)
            for key, picks in draft.picks.items()
            if picks and key not in ids
        ]
        standing = draft_of(draft, picks=answers, **fields)
        if standing == draft:
            return Examined(draft, asked.traits, asked.questions, list(dict.fromkeys(faults)), asked.kit)
        draft = standing


def _with_known_classes(draft: Draft, shelf: Shelf, copied: Copied | None) -> tuple[Draft, list[str]]:
    """A level of a class that is not to be had goes to the class before it."""
    levels, faults = draft.class_by_level, []
    for index, key in enumerate(levels):
        is_others = key.startswith(OWN) and not (copied and key in copied.excused.get("class", ()))
        if index and key != levels[0] and (key not in shelf(content.CLASSES) or is_others or not levels[0]):
            faults.append(msg("{name}: “{pick}” is not one of the choices.", name=msg("Class"), pick=key))
            levels[index] = levels[index - 1]
    return draft_of(draft, **class_fields(levels)), faults


def _subclasses(career: Career, shelf: Shelf) -> list[Subclass]:
    every = shelf(content.SUBCLASSES).values()
    return [each for each in every if each.of_class == career.class_.id and not each.id.startswith(OWN)]


def _with_only_subclasses(draft: Draft, shelf: Shelf, copied: Copied | None) -> Draft:
    """Not for a copied character, whose own book may have others."""
    for career in () if copied and copied.feats else careers_of(draft, shelf):
        own, key = _subclasses(career, shelf), career.prefix + SUBCLASS
        picked = draft.picks.get(key) if career.prefix else draft.subclass
        if not picked and len(own) == 1 and career.level >= career.class_.subclass_level:
            taken: dict[str, Any] = {"picks": draft.picks | {key: [own[0].id]}} if career.prefix else {key: own[0].id}
            draft = draft_of(draft, **taken)
    return draft


def step_for_scores(shelf: Shelf) -> Step:
    """Where a background raises scores, whatever rests on them waits for it."""
    choices = (c for background in shelf(content.BACKGROUNDS).values() for f in background.features for c in f.choices)
    return "background" if any(choice.kind == "ability" for choice in choices) else "abilities"


class _Questions(Asker):
    def __init__(self, traits: Traits) -> None:
        super().__init__(self._answer, traits.copied, traits.shelf)
        self.traits = traits
        # Options and feats, and what took each.
        self._taken = {had.feature.id: name_of(had.origin) for had in traits.had if had.feat and not had.chosen_in}
        self._ask_origins()
        SpellQuestions(traits, self).ask_all()
        for had, choice in traits.choices:
            if choice.kind in ("option", "feat"):
                self._ask_option(had, choice)
            elif choice.kind in ("ability", "improvement") and not traits.is_copied(had):
                self._ask_scores(had, choice)
            elif choice.kind == "casting":
                best = sorted((a for a in ABILITIES if a in choice.among), key=lambda a: -traits.natural[a])
                self._ask(had, choice, "abilities", [Option(ability, ABILITY_NAMES[ability]) for ability in best])
        self._ask_training()
        gear = GearQuestions(traits, self)
        gear.ask_all()
        self.kit = gear.kit

    def _answer(self, key: str) -> list[str]:
        if key not in FIELDS:
            return self.traits.picked(key)
        return [answer] if (answer := getattr(self.traits.draft, FIELDS[key])) else []

    def _ask_origins(self) -> None:
        shelf = self.shelf
        self.ask("species", msg("Species"), "species", 1, by_name(map(option_of, shelf(content.SPECIES).values())))
        self.ask("class", msg("Class"), "class", 1, by_name(map(option_of, shelf(content.CLASSES).values())))
        for career in self.traits.careers:
            class_, own, key = career.class_, _subclasses(career, shelf), career.prefix + SUBCLASS
            needs = msg("Needs {name} level {level}.", name=name_of(class_), level=class_.subclass_level)
            early = needs if career.level < class_.subclass_level else None
            if own or self._answer(key):
                name = self.traits.in_class(term("feature", class_.subclass_name), career)
                self.ask(key, name, "class", 1, by_name(option_of(each, early) for each in own))
        backgrounds = by_name(map(option_of, shelf(content.BACKGROUNDS).values()))
        self.ask("background", msg("Background"), "background", 1, backgrounds)

    def _step(self, had: Had, usual: Step) -> Step:
        """A question never comes before the one that raised it."""
        raised = next((q.step for q in self.questions if had.chosen_in and q.id == had.chosen_in.id), usual)
        return max(usual, "background" if had.origin is self.traits.background else usual, raised, key=STEPS.index)

    def _ask(
        self, had: Had, choice: Choice, step: Step, options: list[Option], name: str = "", pool: str = ""
    ) -> list[str]:
        count, name = (
            choice.count_at(self.traits.level_for(had)),
            name or self.traits.in_class(name_of(choice), had.career),
        )
        return self.ask(choice.id, name, self._step(had, step), count, options, pool=pool)

    def _unmet(
        self, option: Feature, level: int, scores: Mapping[Ability, int], offered: Iterable[Feature] = ()
    ) -> str | None:
        traits, wanted = self.traits, option.requires or Requirement()
        if option.id in self._taken and not option.repeatable:
            return msg("Already taken for {name}.", name=self._taken[option.id])
        least = max(option.level, wanted.level or 1)
        needs: list[str] = [msg("level {level}", level=least)] if level < least else []
        needs += [least_score(a, least) for a, least in wanted.abilities.items() if scores[a] < least]
        if wanted.any_ability and all(scores[a] < least for a, least in wanted.any_ability.items()):
            needs.append(either(least_score(*each) for each in wanted.any_ability.items()))
        if wanted.feature and all(had.feature.id != wanted.feature for had in traits.had):
            known = [*(each for class_ in self.shelf(content.CLASSES).values() for each in class_.features), *offered]
            known += [each for feature in known for choice in feature.choices for each in choice.options]
            needs.append(next((name_of(feature) for feature in known if feature.id == wanted.feature), wanted.feature))
        if wanted.spell and wanted.spell not in traits.spell_ids:
            spell = self.shelf(content.SPELLS).get(wanted.spell)
            needs.append(msg("the spell {name}", name=spell.name if spell else wanted.spell))
        return msg("Needs {what}.", what=all_of(needs)) if needs else None

    def _feats(self, had: Had, choice: Choice, scores: Mapping[Ability, int]) -> list[Option]:
        feats = (feat for feat in self.shelf(content.FEATS).values() if choice.category in (None, feat.category))
        return by_name(option_of(feat, self._unmet(feat, had.gained_at, scores)) for feat in feats)

    def _ask_option(self, had: Had, choice: Choice) -> None:
        traits, wanted = self.traits, [option.requires for option in choice.options if option.requires]
        step: Step = "species" if had.origin is traits.species else "class"
        if any(each.spell for each in wanted):
            step = "kit"
        elif any(each.abilities or each.any_ability for each in wanted):
            step = "abilities"
        level = traits.level_for(had)
        options = [option_of(each, self._unmet(each, level, traits.natural, choice.options)) for each in choice.options]
        if choice.kind == "feat":
            options = self._feats(had, choice, traits.natural) + options
        repeats = any(each.repeatable for each in choice.options) or choice.kind == "feat"
        taken = self._ask(had, choice, step, options, pool="" if repeats else "option")
        self._taken |= dict.fromkeys(taken, name_of(choice))

    def _ask_scores(self, had: Had, choice: Choice) -> None:
        step = self._step(had, step_for_scores(self.shelf))
        cap = had.feature.ability_cap or HIGHEST_SCORE

        def raises(key: str) -> list[Option]:
            return [
                Option(
                    a,
                    joined(" ", (ABILITY_NAMES[a], "+1")),
                    unmet=msg("Already at the limit of {cap}.", cap=cap) if score >= cap else None,
                )
                for a, score in self.traits.scores_before[key].items()
                if not choice.among or a in choice.among
            ]

        if choice.kind == "ability":
            self._ask(had, choice, step, raises(choice.id))
            return
        name = self.traits.in_class(msg("Level {level} improvement", level=had.level), had.career)
        options = raises(choice.id) + self._feats(had, choice, self.traits.scores_before[choice.id])
        taken = self.ask(choice.id, msg("{name}: first point, or a feat", name=name), step, 1, options)
        if taken and taken[0] not in ABILITIES:
            self._taken[taken[0]] = name
        elif taken:
            self.ask(second(choice), msg("{name}: second point", name=name), step, 1, raises(second(choice)))

    def _ask_training(self) -> None:
        traits, shelf = self.traits, self.shelf
        skills, gear, languages = shelf(content.SKILLS), shelf(content.GEAR), shelf(content.LANGUAGES)
        tools = [key for key, item in gear.items() if item.category in _TOOLS]
        usable = [key for key, weapon in shelf(content.WEAPONS).items() if not traits.lacks(weapon)]
        trained = traits.given("skills") | traits.given("tools")
        # For each kind of choice: its entries, those that it usually offers, and where each that is had came from.
        lists: dict[str, tuple[Mapping[str, Any], list[str], dict[str, str]]] = {
            "skill": (skills, list(skills), trained),
            "tool": (gear, tools, trained),
            "skill_or_tool": ({**gear, **skills}, [*skills, *tools], trained),
            "language": (languages, [k for k, each in languages.items() if not each.secret], traits.given("languages")),
            "weapon": ({key: shelf(content.WEAPONS)[key] for key in usable}, usable, {}),
        }
        # The narrowest choices go first, so that a wide one does not use up what they need.
        for had, choice in sorted(traits.choices, key=lambda pair: len(pair[1].among) or 999):
            if choice.kind in lists:
                entries, usual, had_from = lists[choice.kind]
                options = by_name(
                    option_of(
                        entries[key],
                        msg("Already had from {name}.", name=had_from[key]) if key in had_from else None,
                    )
                    for key in choice.among or usual
                    if key in entries
                )
                pool = "skill" if had_from is trained else choice.kind
                had_from |= dict.fromkeys(self._ask_trained(had, choice, options, pool), name_of(had.origin))
        self._ask_expertise({*traits.all_of("skills", "skill"), *traits.all_of("tools", "tool")})

    def _ask_expertise(self, trained: Collection[str]) -> None:
        skills, gear = self.shelf(content.SKILLS), self.shelf(content.GEAR)
        expert = set(self.traits.all_of("expertise"))
        for had, choice in self.traits.choices:
            if choice.kind == "expertise":
                entries = {key: skills[key] for key in choice.among if key in skills} or dict(skills)
                entries |= {key: gear[key] for key in choice.among if key in gear}
                unmet = {
                    key: msg("Needs proficiency in {name}.", name=name_of(entries[key]))
                    for key in entries
                    if key not in trained
                }
                unmet |= dict.fromkeys(expert, msg("Already has expertise."))
                options = by_name(option_of(entry, unmet.get(key)) for key, entry in entries.items())
                expert.update(self._ask_trained(had, choice, options, choice.kind))

    def _ask_trained(self, had: Had, choice: Choice, options: list[Option], pool: str) -> list[str]:
        source = name_of(had.feature if had.feat else had.origin)
        return self._ask(had, choice, "background", options, noted(name_of(choice), source), pool)
