"""A question that a build must answer, and the one place where an answer is judged."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Copied, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import BACKGROUNDS, CLASSES, FEATS, SPECIES, SPELLS, SUBCLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described

Step = Literal["species", "class", "abilities", "background", "kit", "finish"]
STEPS: tuple[Step, ...] = ("species", "class", "abilities", "background", "kit", "finish")


class Option(NamedTuple):
    id: str
    name: str
    text: str = ""
    unmet: str | None = None  # the requirement that stands in the way, as a sentence
    group: str = ""


def option_of(entry: Described, unmet: str | None = None, group: str = "") -> Option:
    return Option(entry.id, name_of(entry), entry.text, unmet, group)


def spell_option(spell: Spell, unmet: str | None = None) -> Option:
    return option_of(spell, unmet, msg("Level {level}", level=spell.level) if spell.level else msg("Cantrips"))


def by_name(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.name)


class Question(NamedTuple):
    id: str
    name: str
    step: Step
    most: int
    options: list[Option]
    picked: list[str]
    optional: bool = False
    allowed: int = 0  # by the rules alone. `most` may be another number for a copied character

    @property
    def left(self) -> int:
        """Never more than can still be picked, so that no pack can make a dead end."""
        still_open = sum(not option.unmet and option.id not in self.picked for option in self.options)
        return 0 if self.optional else min(self.most - len(self.picked), still_open)


class Asker:
    """Gathers the questions. Each keeps the picks that stand, and every other pick is a fault."""

    def __init__(self, picked: Callable[[str], list[str]], copied: Copied, shelf: Shelf) -> None:
        self._picked, self._copied, self.shelf = picked, copied, shelf
        self.questions: list[Question] = []
        self.faults: list[str] = []
        self._pools: dict[str, list[int]] = {}

    def ask(
        self,
        key: str,
        name: str,
        step: Step,
        count: int,
        offered: Iterable[Option],
        bar: Callable[[str, list[str]], str | None] | None = None,
        optional: bool = False,
        pool: str = "",
    ) -> list[str]:
        """`bar` is a requirement that depends on its other picks. No option is taken twice within a `pool`."""
        excused = self._copied.excused.get(key, [])
        allowed = count
        count = max(count - self._copied.unasked.get(key, 0), sum(pick in excused for pick in self._picked(key)))
        if not count:
            return []
        options = {option.id: option for option in offered if not option.id.startswith(OWN)}
        options |= {o.id: o._replace(unmet=None) for pick in excused if (o := options.get(pick) or self._any(pick))}
        taken: list[str] = []
        for pick in self._picked(key):
            if pick not in options:
                self.faults.append(msg("{name}: “{pick}” is not one of the choices.", name=name, pick=pick))
            elif pick in taken:
                self.faults.append(msg("{name}: {other} is chosen twice.", name=name, other=options[pick].name))
            elif len(taken) >= count:
                self.faults.append(
                    msg("{name}: at most {count}, so not {other}.", name=name, count=count, other=options[pick].name)
                )
            elif unmet := options[pick].unmet or (bar and pick not in excused and bar(pick, taken)):
                self.faults.append(
                    msg("{name}: not {other}. {unmet}", name=name, other=options[pick].name, unmet=unmet)
                )
            else:
                taken.append(pick)
        shown = list(options.values())
        if bar:
            shown = [o if o.unmet or o.id in taken else o._replace(unmet=bar(o.id, taken)) for o in shown]
        if pool:
            self._reserve(self._pools.setdefault(pool, []), taken, name)
        self.questions.append(Question(key, name, step, count, shown, taken, optional, allowed))
        return taken

    def _any(self, key: str) -> Option | None:
        """An entry that the rules would not have offered."""
        if spell := self.shelf(SPELLS).get(key):
            return spell_option(spell)
        entries = (self.shelf(kind).get(key) for kind in (SPECIES, CLASSES, SUBCLASSES, BACKGROUNDS, FEATS))
        return next((option_of(entry) for entry in entries if entry), None)

    def _reserve(self, earlier: list[int], taken: list[str], name: str) -> None:
        """An earlier question would win the option, and so undo this answer."""
        for index in earlier:
            options = self.questions[index].options
            options[:] = [
                o._replace(unmet=msg("Already chosen for {name}.", name=name)) if o.id in taken else o for o in options
            ]
        earlier.append(len(self.questions))
