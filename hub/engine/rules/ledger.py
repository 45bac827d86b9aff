"""The one place where sources become a number or a roll.

A Number is nothing but its reasons, so a `why` cannot fail to add up. Its rules apply in this order: the best `base`,
each `add`, `multiply`, `floor`, `cap`, `set`, and last the number's own limits.
"""

import math
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, cast

from typing_extensions import TypedDict

from tablekeep.hub.engine.dice.expression import Pool
from tablekeep.hub.engine.dice.rewriting import rewritten, with_bonus
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rules.formula import Facts, exact, fill, holds, read, value_of
from tablekeep.hub.engine.rules.rule import NO_FACTS, OF_FACES, Mode, Rule, Source

Edge = Literal["advantage", "disadvantage"]


class Reason(TypedDict):
    label: str
    value: int


class Part(NamedTuple):
    label: str
    value: int


class Number(NamedTuple):
    parts: tuple[Part, ...] = ()

    @property
    def value(self) -> int:
        return sum(part.value for part in self.parts)

    def shown(self) -> list[Reason]:
        return [{"label": label, "value": value} for label, value in self.parts]

    def brought_to(self, value: int, label: str) -> "Number":
        return self if value == self.value else Number((*self.parts, Part(label, value - self.value)))


def layered(*facts: Facts) -> Facts:
    """The first that knows a fact gives it."""
    return ChainMap(*cast(tuple[dict[str, Any], ...], facts))


class Holding(NamedTuple):
    """A rule whose test has passed, with the facts that it passed on."""

    source: Source
    rule: Rule
    facts: Facts

    @property
    def label(self) -> str:
        return self.rule.label or self.source.label

    @property
    def value(self) -> int:
        return value_of(self.rule.value or "0", self.facts)

    @property
    def dice(self) -> str:
        """What it adds to a roll."""
        return fill(self.rule.value or "0", self.facts) if self.rule.mode == "dice" else str(self.value)

    @property
    def strength(self) -> float:
        return 0 if self.rule.mode == "dice" else abs(exact(self.rule.value or "0", self.facts))


class Holdings(tuple[Holding, ...]):
    """All the rules that hold for one number or roll."""

    def of(self, *modes: Mode) -> list[Holding]:
        return [holding for holding in self if holding.rule.mode in modes]

    def highest(self, mode: Mode) -> int | None:
        return max((holding.value for holding in self.of(mode)), default=None)

    @property
    def edges(self) -> set[Edge]:
        return {cast(Edge, holding.rule.mode) for holding in self.of("advantage", "disadvantage")}

    @property
    def added_dice(self) -> str:
        """As `+1d4-1d6`, to follow a roll's own dice."""
        added = (holding.dice for holding in self.of("dice"))
        return "".join(dice if dice.startswith("-") else f"+{dice}" for dice in added)

    def shaped(self, dice: str) -> str:
        """Those dice, with the rules that change how each of them is read."""

        def change(pool: Pool) -> Pool | int:
            if self.of("highest") and not pool.keep:
                return pool.count * pool.sides
            every, one = self.highest("reroll"), self.highest("reroll_one")
            if 0 < (up_to := every or one or 0) < pool.sides:
                pool = replace(pool, reroll=range(1, up_to + 1), reroll_most=None if every or pool.count == 1 else 1)
            least = self.highest("least_face") or 1
            return replace(pool, least=min(least, pool.sides)) if least > 1 else pool

        return rewritten(dice, change) if self.of(*OF_FACES) else dice

    def amount_dice(self, dice: str, plus: int = 0) -> str:
        """Of damage or healing: those dice, shaped, and all that is added to them."""
        return with_bonus(self.shaped(dice) + self.added_dice, plus + sum(each.value for each in self.of("add")))

    def amount_of(self, total: int) -> int:
        """The other rules, such as a doubling, work on what those dice came to."""
        return Ledger().apply(Holdings(each for each in self if each.rule.mode != "add"), [Part("", total)]).value


_NONE = Holdings()


class Recipe(NamedTuple):
    selectors: tuple[str, ...]
    base: tuple[Part, ...]
    plus: tuple[Part, ...]
    facts: Facts
    least: int
    most: int


def _covering(selectors: Iterable[str]) -> Iterator[str]:
    """`saves.dex`, then `saves`."""
    for selector in selectors:
        while selector:
            yield selector
            selector = selector.rpartition(".")[0]


class Ledger:
    def __init__(self, sources: Iterable[Source] = (), labels: Mapping[str, str] = NO_FACTS) -> None:
        self.facts: dict[str, Any] = {}  # of the holder. A rulebook adds each as it is worked out
        self.labels = labels  # of the facts that stand under their own name among a number's reasons
        self.why: dict[str, Number] = {}
        self._recipes: dict[str, Recipe] = {}
        self._rules: dict[str, list[tuple[int, int, Source]]] = {}
        self.sources = tuple(sources)
        for order, source in enumerate(self.sources):
            for index, rule in enumerate(source.rules):
                for selector in rule.selector:
                    self._rules.setdefault(selector, []).append((order, index, source))

    def holding(self, selectors: Iterable[str], facts: Facts = NO_FACTS) -> Holdings:
        """In the order of their sources. `facts` are the roll's and the target's."""
        found = {entry[:2]: entry[2] for each in _covering(selectors) for entry in self._rules.get(each, ())}
        if not found:
            return _NONE
        strongest: dict[object, Holding] = {}
        for (_, index), source in sorted(found.items()):
            rule = source.rules[index]
            holding = Holding(source, rule, layered(source.facts, facts, self.facts))
            if holds(rule.when, holding.facts):
                stack = (rule.mode, rule.stacking or (source.id, index))
                if stack not in strongest or holding.strength > strongest[stack].strength:
                    strongest[stack] = holding
        return Holdings(strongest.values())

    def granted(self, selector: str, facts: Facts = NO_FACTS) -> Source | None:
        """The first source that gives it this."""
        held = self.holding([selector], facts)
        return next((holding.source for holding in held.of("grant")), None) if held else None

    def parts(self, formula: str, label: str, facts: Facts = NO_FACTS) -> list[Part]:
        """A formula as reasons: `10 + dex` is 10 under `label`, then Dexterity."""
        known = layered(facts, self.facts)
        if inner := read(formula).under_floor:
            least = value_of(formula, known)
            number = Number(tuple(self.parts(inner, label, facts)))
            return list(number.brought_to(least, msg("at least {least}", least=least)).parts)
        named = [Part(self.labels[t], value_of(t, known)) for t in read(formula).terms if t in self.labels]
        rest = value_of(formula, known) - sum(part.value for part in named)
        return [Part(label, rest), *named] if rest or not named else named

    def number(
        self,
        key: str,
        base: Iterable[Part],
        least: int = -999,
        most: int = 9999,
        *,
        plus: Iterable[Part] = (),
        also: Sequence[str] = (),
        facts: Facts = NO_FACTS,
    ) -> Number:
        """Works a number out and enters it in `why`. A `base` rule replaces `base`, and leaves `plus`.

        Rules reach it by its key, or by a selector in `also`.
        """
        self._recipes[key] = Recipe((key, *also), tuple(base), tuple(plus), facts, least, most)
        self.why[key] = self.rolling(key)[0]
        return self.why[key]

    def adopt(self, other: "Ledger", keys: Iterable[str]) -> None:
        """Enters those of another's numbers as they stand. This ledger's rules bear on their rolls."""
        for key in keys:
            self.why[key], self._recipes[key] = other.why[key], other._recipes[key]

    def rolling(self, key: str, facts: Facts = NO_FACTS) -> tuple[Number, Holdings]:
        """A number that has been entered, as it stands for one roll, and all the rules that bear on that roll."""
        recipe = self._recipes[key]
        held = self.holding(recipe.selectors, layered(facts, recipe.facts) if facts else recipe.facts)
        number = self.apply(held, recipe.base, recipe.plus)
        if number.value < recipe.least:
            return number.brought_to(recipe.least, msg("at least {least}", least=recipe.least)), held
        return number.brought_to(min(number.value, recipe.most), msg("the limit")), held

    def apply(self, held: Holdings, base: Iterable[Part], plus: Iterable[Part] = ()) -> Number:
        """The first part is always shown, and a later one only if it counts."""
        bases = [tuple(base), *(tuple(self.parts(h.rule.value or "0", h.label, h.facts)) for h in held.of("base"))]
        parts = [*max(map(Number, bases), key=lambda number: number.value).parts, *plus]
        parts += [Part(holding.label, holding.value) for holding in held.of("add")]
        number = Number(tuple(part for index, part in enumerate(parts) if part.value or not index))
        for holding in held.of("multiply"):
            factor = exact(holding.rule.value or "1", holding.facts)
            number = number.brought_to(math.floor(number.value * factor), holding.label)
        for holding in held.of("floor"):
            number = number.brought_to(max(number.value, holding.value), holding.label)
        for holding in held.of("cap"):
            number = number.brought_to(min(number.value, holding.value), holding.label)
        for holding in held.of("set"):
            number = number.brought_to(holding.value, holding.label)
        return number

    def value(self, selector: str, usual: int, facts: Facts = NO_FACTS) -> int:
        """For a number whose reasons nobody is shown."""
        held = self.holding([selector], facts)
        return self.apply(held, [Part("", usual)]).value if held else usual

    def dice_for(self, selector: str, dice: str, facts: Facts = NO_FACTS, plus: int = 0) -> str:
        """The dice of a roll, with all that the rules add to them."""
        held = self.holding([selector], facts)
        return with_bonus(dice + held.added_dice, self.apply(held, []).value + plus)

    def shown(self) -> dict[str, list[Reason]]:
        return {key: number.shown() for key, number in self.why.items()}
