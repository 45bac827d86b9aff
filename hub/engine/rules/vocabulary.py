"""The words that one rulebook's data may use. A misspelt one would silently do nothing, so it is a fault."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from pydantic import BaseModel

from tablekeep.hub.engine.messages import joined, msg, term
from tablekeep.hub.engine.rules.activity import USE, Activity, Cost, Duration, Effect, Save, Targets
from tablekeep.hub.engine.rules.formula import formulas_in, read
from tablekeep.hub.engine.rules.rule import Rule

_FORMULAS: dict[type[BaseModel], tuple[str, ...]] = {
    Rule: ("when",),
    Targets: ("count", "when"),
    Save: ("dc", "when"),
    Duration: ("rounds", "escape_dc"),
    Effect: ("when", "form"),
    Activity: ("when", "repeats"),
}
_RARE: dict[type[BaseModel], set[str]] = {
    Activity: {"die", "rules"},
    Duration: {"outlasts_rests"},
    Effect: {"form"},
    Save: {"or_ability"},
}


def parts_of(model: BaseModel, path: str = "") -> Iterator[tuple[str, BaseModel]]:
    """The model and every model inside it, each with its path."""
    yield path, model
    for field, value in vars(model).items():
        if isinstance(value, BaseModel):
            yield from parts_of(value, f"{path}.{field}")
        elif isinstance(value, list | dict):
            for place, item in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(item, BaseModel):
                    yield from parts_of(item, f"{path}.{field}.{place}")


def unknown(word: str, what: str, known: Collection[str]) -> Iterator[str]:
    """Nothing if the word is known. `skills.*` stands for any word under `skills`."""
    if word not in known and f"{word.partition('.')[0]}.*" not in known:
        fault = msg("there is no {what} “{word}”", what=term("rule word", what), word=word)
        near = get_close_matches(word, list(known), n=1)
        yield msg("{fault} (is “{near}” meant?)", fault=fault, near=near[0]) if near else fault


class Vocabulary(NamedTuple):
    facts: Collection[str]
    selectors: Collection[str]
    effects: Collection[str] = ()
    triggers: Collection[str] = (USE,)
    saves: Collection[str] = ()
    unused: Collection[str] = ()  # the fields, and the modes of a rule, that this rulebook would not act on
    rare: bool = False  # whether it acts on the fields in `_RARE`

    def formula_faults(self, formula: str | None) -> Iterator[str]:
        for name in sorted(read(formula).names) if formula else ():
            yield from unknown(name, "fact", self.facts)

    def dice_faults(self, dice: str | None) -> Iterator[str]:
        for formula in formulas_in(dice or ""):
            yield from self.formula_faults(formula)

    def faults(self, model: BaseModel) -> Iterator[str]:
        """In every rule and activity that the model holds, each as `.path: cause`."""
        for path, part in parts_of(model):
            yield from self.faults_of_part(path, part)

    def check(self, model: BaseModel, own: Iterable[str] = ()) -> None:
        """For a model's validator. Raises the first fault, or else the first of the rulebook's `own`."""
        for fault in chain(self.faults(model), own):
            raise ValueError(fault[1:] if fault.startswith(".") else fault)  # a message left whole keeps its id

    def faults_of_part(self, path: str, part: BaseModel) -> Iterator[str]:
        fields = next((fields for model, fields in _FORMULAS.items() if isinstance(part, model)), ())
        found = [(field, self.formula_faults(getattr(part, field))) for field in fields]
        if isinstance(part, (*_FORMULAS, Cost)):
            rare = (names for model, names in _RARE.items() if isinstance(part, model) and not self.rare)
            given = part.model_dump(exclude_defaults=True, include=set(self.unused).union(*rare))
            found += [(field, iter([msg("this rulebook does not act on that")])) for field in given]
        match part:
            case Rule() if part.mode in self.unused:
                found.append(("mode", iter([msg("this rulebook has no use for “{mode}”", mode=part.mode)])))
            case Rule():
                found += [("selector", unknown(each, "selector", self.selectors)) for each in part.selector]
                found.append(("value", (self.dice_faults if part.mode == "dice" else self.formula_faults)(part.value)))
            case Cost():
                found += [(f"spends.{pool}", self.formula_faults(amount)) for pool, amount in part.spends.items()]
            case Save():
                found.append(("ability", unknown(part.ability, "save", self.saves)))
                found += [("or_ability", unknown(part.or_ability, "save", self.saves))] if part.or_ability else []
            case Duration():
                found += [("ends_on", unknown(each, "trigger", self.triggers)) for each in part.ends_on]
            case Effect():
                found += [("do", unknown(part.do, "effect", self.effects)), ("value", self.dice_faults(part.value))]
            case Activity():
                found.append(("trigger", unknown(part.trigger, "trigger", self.triggers)))
                found.append(("die", self.dice_faults(part.die)))
        yield from (joined(": ", (f"{path}.{field}", cause)) for field, causes in found for cause in causes)
