"""Reads a rulebook, and finds each of its faults with the place where it stands."""

import json
import keyword
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError
from itertools import islice
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from tablekeep.hub.engine.dice.expression import Pool
from tablekeep.hub.engine.dice.notation import parse
from tablekeep.hub.engine.game.explanations import causes
from tablekeep.hub.engine.game.fields import Json, printable
from tablekeep.hub.engine.game.refusals import Malformed
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.data import book as shapes
from tablekeep.hub.engine.rulebooks.data.index import AC, HEALING, HP, MAX_HP, Index
from tablekeep.hub.engine.rules import activity
from tablekeep.hub.engine.rules.formula import FUNCTIONS, formulas_in
from tablekeep.hub.engine.rules.vocabulary import Vocabulary, parts_of, unknown

LARGEST_KB = 60  # without spaces. It must fit in an intent
MOST_FAULTS = 20

SHEET_FACTS = ("side", "conditions", "items", HP, MAX_HP)
ROLL_FACTS = ("skill", "rating", "weapon", "difficulty", "pool", "total", "face", "tops", "ones", "outcome")
OTHER_FACTS = ("option", "damage", "target.*")
# What a sheet or its view holds beside the rulebook's own ids, and what the core's pages read from any sheet.
_OF_A_SHEET = ("max", "adjustments", "set_aside", "offers", "entered", "settled", "rolls", "initiative_bonus", "target")
RESERVED = frozenset(
    {
        *filter(str.islower, keyword.kwlist),
        *SHEET_FACTS,
        *ROLL_FACTS,
        *OTHER_FACTS,
        *_OF_A_SHEET,
        *FUNCTIONS,
        AC,
        HEALING,
        "true",
        "false",
    }
)

TRIGGERS = ("use", "created", "becomes", "wounded", "emptied", "overflow", "turn_start", "turn_end", "fight_end")
EFFECTS = (
    "damage",
    "heal",
    "add",
    "set",
    "raise",
    "restore",
    "condition",
    "end",
    "give",
    "take",
    "roll",
    "time",
    "say",
)
_NEED_A_VALUE = frozenset({"damage", "heal", "add", "set", "raise", "time"})
_AFTER_A_WOUND = frozenset({"becomes", "wounded", "emptied", "overflow"})
# The kernel's shapes are every rulebook's. These fields and modes would do nothing here.
_UNUSED = (
    "type",
    "once",
    "grant",
    "time",
    "area",
    "dc",
    "rules",
    "activities",
    "optional",
    "range",
    "attack",
    "repeats",
)
_UNUSED_OF_DURATIONS = ("until", "ends_on", "save_ends", "escape_dc", "with_source")

Causes = Iterator[tuple[str, Iterable[str]]]  # a field, and whatever is wrong with it


class Fault(NamedTuple):
    place: str  # as `rolls.0.dice`
    cause: str

    def __str__(self) -> str:
        return joined(": ", filter(None, self))


class Faulty(ValueError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(islice(faults, MOST_FAULTS))
        super().__init__(joined("; ", map(str, self.faults[:3])))


def read_book(document: Any) -> shapes.Book:
    """Raises Faulty."""
    if not isinstance(document, dict) or document.get("format") != shapes.FORMAT:
        raise Faulty([Fault("format", msg("must be “{format}”, so this is no rulebook", format=shapes.FORMAT))])
    if type(version := document.get("version")) is int and version > shapes.VERSION:
        cause = msg("this hub reads rulebooks up to version {version}. Upgrade the hub", version=shapes.VERSION)
        raise Faulty([Fault("version", cause)])
    if (
        len(json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode(errors="replace"))
        > LARGEST_KB * 1000
    ):
        raise Faulty([Fault("", msg("a rulebook holds at most {size} KB, not counting spaces", size=LARGEST_KB))])
    try:
        return sound(shapes.Book.model_validate({key: value for key, value in document.items() if key != "$schema"}))
    except ValidationError as error:
        found = causes(error.errors(include_url=False))
        raise Faulty(
            Fault(".".join(_shown(part) for part in path), cause or msg("there is no such field"))
            for path, cause in found
        ) from None


def checked(document: Any) -> shapes.Book:
    """As `read_book`, for one that was sent."""
    try:
        return read_book(document)
    except Faulty as faulty:
        raise Malformed("That rulebook has faults. {faults}.", faults=str(faulty)) from None


def _shown(part: object) -> str:
    return "".join(filter(str.isprintable, str(part)))[:40]


def sound(book: shapes.Book) -> shapes.Book:
    if (faulty := Faulty(_Checker(book).faults())).faults:
        raise faulty
    return book


def document_of(book: shapes.Book) -> Json:
    """As its file has it."""
    return book.model_dump(mode="json", exclude_defaults=True)


def _unless(right: object, cause: str) -> Iterator[str]:
    if not right:
        yield cause


def _among(word: str | None, known: Collection[str], what: str) -> Iterable[str]:
    return () if word is None else unknown(word, what, known)


def _can_fail(roll: shapes.Roll | None) -> bool:
    if roll is None or roll.outcomes:
        return roll is not None and any(outcome.id == "failure" for outcome in roll.outcomes)
    return roll.kind == "under" or roll.difficulty is not None


class _Checker(Index):
    def __init__(self, book: shapes.Book) -> None:
        super().__init__(book)
        self.worn = [key for key, number in self.numbers.items() if number.wears]
        sized = [*self.worn, *self.tracks, *self.slots]
        of_a_sheet = [*SHEET_FACTS, *self.formulas, *self.notes, *(f"max.{key}" for key in sized)]
        self.options = [option.id for roll in book.rolls for option in roll.options]
        selectors = [*self.formulas, HP, HEALING, "initiative", "rolls", *(f"rolls.{key}" for key in self.rolls)]
        selectors += [f"rolls.{number.roll}.{number.id}" for number in book.numbers if number.roll]
        self.rolled = [number.id for number in book.numbers if number.roll]
        self.saves = [number.id for number in book.numbers if _can_fail(self.rolls.get(number.roll or ""))]
        self.of_a_sheet = Vocabulary(of_a_sheet, selectors)
        facts = [
            *of_a_sheet,
            *ROLL_FACTS,
            *self.options,
            "option",
            "dc",
            "damage",
            *(f"target.{n}" for n in of_a_sheet),
        ]
        self.words = Vocabulary(facts, selectors, EFFECTS, TRIGGERS, self.saves, (*_UNUSED, *_UNUSED_OF_DURATIONS))

    def faults(self) -> Iterator[Fault]:
        yield from self._ids()
        for path, part in parts_of(self.book):
            for field, found in self._of(part):
                yield from (Fault(f"{path}.{field}".lstrip("."), cause) for cause in found)
            kernels = activity.Activity.model_construct(**vars(part)) if isinstance(part, shapes.Action) else part
            for told in self.words.faults_of_part(path, kernels):
                place, _, cause = told.partition(": ")
                yield Fault(place.lstrip("."), cause)
        try:
            self.order()
        except CycleError as error:
            circle = error.args[1]
            places = (f"{kind}.{[*ids].index(circle[0])}" for kind, ids in self._lists() if circle[0] in ids)
            yield Fault(next(places, "hit_points"), msg("it rests on itself: {circle}", circle=" → ".join(circle)))

    def _lists(self) -> Iterator[tuple[str, list[str]]]:
        for kind in ("numbers", "tracks", "slots", "notes", "rolls", "activities", "items"):
            yield kind, [each.id for each in getattr(self.book, kind)]

    def _ids(self) -> Iterator[Fault]:
        """One id names one thing in the whole rulebook, but two rolls may have an option of the same id."""
        taken: set[str] = set()
        for kind, ids in self._lists():
            yield from self._fresh(kind, ids, taken)
        for at, roll in enumerate(self.book.rolls):
            yield from self._fresh(f"rolls.{at}.options", [option.id for option in roll.options], set(taken))
        for kind in ("conditions", "lights"):
            names = [each.name.lower() for each in getattr(self.book, kind)]
            twice = (at for at, name in enumerate(names) if name in names[:at])
            yield from (Fault(f"{kind}.{at}.name", msg("“{id}” is used twice", id=names[at])) for at in twice)

    def _fresh(self, path: str, ids: list[str], taken: set[str]) -> Iterator[Fault]:
        for at, key in enumerate(ids):
            if key in RESERVED:
                yield Fault(f"{path}.{at}.id", msg("“{id}” has a meaning of its own, so choose another", id=key))
            elif key in taken:
                yield Fault(f"{path}.{at}.id", msg("“{id}” is used twice", id=key))
            taken.add(key)

    def _of(self, part: BaseModel) -> Causes:
        match part:
            case shapes.Stat() | shapes.Track() | shapes.Slots() | shapes.Note() | shapes.Item() | shapes.HitPoints():
                yield from self._of_a_sheets_part(part)
            case shapes.Roll():
                yield from self._of_roll(part)
            case shapes.Option():
                yield "when", self.of_a_sheet.formula_faults(part.when)
                yield "default", _among(part.default, part.choices, "choice")
                for track, amount in part.spends.items():
                    yield f"spends.{track}", (*_among(track, self.tracks, "track"), *self.words.formula_faults(amount))
            case shapes.Outcome():
                yield "when", self.words.formula_faults(part.when)
            case shapes.Action():
                yield from self._of_activity(part)
            case activity.Effect():
                yield from self._of_effect(part)
            case shapes.Book():
                yield from self._of_the_table(part.wounds, part.turns)
            case shapes.Threats():
                of_a_threat = Vocabulary(facts=("hp", "damage"), selectors=())
                yield "hit_points", of_a_threat.formula_faults(part.hit_points)
                yield "damage", of_a_threat.dice_faults(part.damage)
            case shapes.Group():
                placed = [*self.formulas, *self.notes, *self.rolls, *self.activities]
                yield from (("parts", _among(key, {*placed} - {MAX_HP}, "part")) for key in part.parts)
            case shapes.Step():
                yield from (("asks", _among(key, [*self.entered, *self.notes, MAX_HP], "number")) for key in part.asks)
                yield "dice", _unless(not formulas_in(part.dice or ""), msg("must be dice with no formula in them"))

    def _of_a_sheets_part(self, part: BaseModel) -> Causes:
        for field in ("formula", "size") if not isinstance(part, shapes.Item) else ():
            yield field, self.of_a_sheet.formula_faults(getattr(part, field, None))
        yield "roll", _among(getattr(part, "roll", None), self.rolls, "roll")
        match part:
            case shapes.Stat():
                yield "most", _unless(part.least <= part.most, msg("must be at least {limit}", limit=part.least))
            case shapes.Note() if part.choices and part.default:
                yield "default", _among(part.default, part.choices, "choice")
            case shapes.Item():
                yield "slots", _among(part.slots, self.slots, "list of slots")
                yield "dice", self.of_a_sheet.dice_faults(part.dice)

    def _of_roll(self, roll: shapes.Roll) -> Causes:
        yield "dice", self.words.dice_faults(roll.dice)
        yield "zero", self.words.dice_faults(roll.zero)
        yield "rating", self.words.formula_faults(roll.rating)
        if roll.kind == "pool":
            die = None if formulas_in(roll.dice) else parse(roll.dice)
            one = isinstance(die, Pool) and die.count == 1 and not (die.keep or die.successes)
            yield "dice", _unless(one, msg("must be one die, such as d6"))
        else:
            yield from ((f, _unless(getattr(roll, f) is None, msg("only a pool has it"))) for f in ("counts", "zero"))
        for at, outcome in enumerate(roll.outcomes[:-1]):
            yield f"outcomes.{at}.when", _unless(outcome.when, msg("only the last outcome can do without it"))
        for path, effect in parts_of(roll):
            if isinstance(effect, activity.Effect):
                yield f"{path[1:]}.do", _unless(effect.do != "roll", msg("a roll cannot make another"))

    def _of_activity(self, action: shapes.Action) -> Causes:
        yield "when", _unless(action.when or action.trigger != "becomes", msg("is missing"))
        yield from ((f"cost.spends.{track}", _among(track, self.tracks, "track")) for track in action.cost.spends)
        chosen = action.trigger == activity.USE
        for field, given in (("options", action.options), ("targets", action.targets.who != "self")):
            yield field, _unless(chosen or not given, msg("only an activity that somebody uses can have it"))
        for at, effect in enumerate(action.effects) if action.trigger in _AFTER_A_WOUND else ():
            yield f"effects.{at}.do", _unless(not self._wounds(effect), msg("what follows a wound cannot do damage"))

    def _wounds(self, effect: activity.Effect) -> bool:
        """Or one wound could lead to another for ever."""
        number = self.numbers.get(effect.name or "")
        roll = self.rolls.get((number.roll if number else effect.name) or "") if effect.do == "roll" else None
        parts = [part for _, part in parts_of(roll or effect)]
        return any(isinstance(part, activity.Effect) and part.do == "damage" for part in parts)

    def _of_effect(self, effect: activity.Effect) -> Causes:
        changed = [*self.entered, *self.worn, *self.tracks, MAX_HP]
        changed += [f"max.{key}" for key in self.worn if key in self.entered]
        names: dict[str, tuple[Collection[str], str]] = {
            **dict.fromkeys(("add", "set", "raise"), (changed, "number or track")),
            "restore": ([HP, *self.worn, *self.tracks], "number or track"),
            **dict.fromkeys(("condition", "end"), (self.conditions, "condition")),
            **dict.fromkeys(("give", "take"), ([*self.items, *self.slots], "item")),
            "roll": ([*self.rolls, *self.rolled], "roll"),
        }
        if effect.do in names:
            yield "name", _among(effect.name, *names[effect.do]) if effect.name else [msg("is missing")]
        yield "value", _unless(effect.value or effect.do not in _NEED_A_VALUE, msg("is missing"))
        needs_text = effect.do == "say" or (effect.do == "give" and effect.name in self.slots)
        yield "text", _unless(printable(effect.text) or not needs_text, msg("is missing"))

    def _of_the_table(self, wounds: shapes.Wounds, turns: shapes.Turns) -> Causes:
        yield "wounds.armour", _among(wounds.armour, self.numbers, "number")
        if wounds.way == "overflow":
            yield (
                "wounds.into",
                _among(wounds.into, self.worn, "number that wears") if wounds.into else [msg("is missing")],
            )
        if wounds.way == "levels":
            yield "wounds.levels", _unless(wounds.levels, msg("must not be empty"))
        limited = [key for key, slots in self.slots.items() if slots.size]
        yield from (("wounds.levels", _among(level, limited, "list of slots with a size")) for level in wounds.levels)
        money = [*(key for key, each in self.entered.items() if not each.wears), *self.tracks]
        yield from (("loot.coins", _among(key, money, "track, or plain number")) for key in self.book.loot.coins or ())
        yield from (("loot.slots", _among(key, self.slots, "list of slots")) for key in self.book.loot.slots or ())
        yield from (("loot.bound", _among(key, self.items, "item")) for key in self.book.loot.bound or ())
        yield "turns.save", _among(turns.save, self.saves, "number whose roll has the outcome “failure”")
        of_sides = turns.order == "sides" and formulas_in(turns.dice or "")
        yield "turns.dice", _unless(not of_sides, msg("must be dice with no formula in them"))
        yield "turns.dice", self.of_a_sheet.dice_faults(turns.dice)
