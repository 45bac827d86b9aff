"""Which spells a build may know, copy and prepare."""

from collections.abc import Callable, Iterable
from typing import Any

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import Asker, Option, spell_option
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import Career
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, COPIED, KNOWN, PREPARED, Had, Traits
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import at_level

_MOST_COPIED = 200


_Bar = Callable[[str, list[str]], str | None]


def _highest_slot(career: Career, level: int) -> int:
    """Each class learns and prepares as though it were the only one."""
    return career.casting.highest_slot(level) if career.casting else 0


class SpellQuestions:
    def __init__(self, traits: Traits, asker: Asker) -> None:
        self.traits, self.asker = traits, asker
        self.spells: dict[str, Spell] = dict(traits.shelf(SPELLS))
        self.books: dict[str, list[str]] = {}  # by the prefix of the class that keeps each
        self.have = {  # spells that it would be a waste to pick again, and where each came from
            granted.spell: name_of(had.feature)
            for had, granted in traits.granted_spells
            if granted.spell in self.spells
            and (granted.how == "prepared" or (granted.how != "listed" and not self.spells[granted.spell].level))
        }

    def ask_all(self) -> None:
        traits = self.traits
        for career, casting in traits.casters:
            self._ask_known(career, casting)
        for had, choice in sorted(traits.choices, key=lambda pair: pair[1].how != "spellbook"):
            if choice.kind == "spell":
                self._ask_for_feature(had, choice)
        for career, casting in traits.casters:
            if (most := traits.most_prepared(career)) is not None:
                book = [self.spells[key] for key in self.books.get(career.prefix, ())]
                among = book if casting.has_spellbook else self._class_list(career, casting)
                options = self._options((spell for spell in among if spell.level), career, career.level)
                self._ask(career, PREPARED, msg("Prepared spells"), most.value, options)

    def _ask(self, career: Career, key: str, name: str, count: int, options: list[Option], **more: Any) -> list[str]:
        return self.asker.ask(career.prefix + key, self.traits.in_class(name, career), "kit", count, options, **more)

    def _class_list(self, career: Career, casting: Casting) -> list[Spell]:
        """A class that no spell names, as one that came with a copied sheet, may have any."""
        traits, name = self.traits, casting.spell_list or career.class_.id
        if all(name not in spell.classes for spell in self.spells.values()):
            return list(self.spells.values())
        features = [had.feature for had in traits.had if had.career is career or not had.career]
        listed = {s.spell for had, s in traits.granted_spells if s.how == "listed" and had.feature in features}
        others = {key for feature in features for key in feature.spell_lists}
        return [
            spell
            for spell in self.spells.values()
            if name in spell.classes or spell.id in listed or (spell.level and not others.isdisjoint(spell.classes))
        ]

    def _already_had(self, spell: Spell) -> str | None:
        return msg("Already had from {name}.", name=self.have[spell.id]) if spell.id in self.have else None

    def _options(
        self,
        spells: Iterable[Spell],
        career: Career,
        level: int | None,
        unmet: Callable[[Spell], str | None] | None = None,
    ) -> list[Option]:
        """With `level`, a spell needs a slot that the class has by then."""
        highest = 9 if level is None else _highest_slot(career, level)
        beyond = {spell_level: _beyond(career, spell_level, level or 0) for spell_level in range(highest + 1, 10)}
        return [
            spell_option(spell, beyond.get(spell.level) or (unmet or self._already_had)(spell))
            for spell in sorted(spells, key=lambda spell: (spell.level, spell.name))
        ]

    def _ask_known(self, career: Career, casting: Casting) -> None:
        level, own = career.level, self._class_list(career, casting)
        cantrips = self._options((spell for spell in own if not spell.level), career, level)
        taken = self._ask(
            career, CANTRIPS, msg("Cantrips"), at_level(casting.cantrips, level) or 0, cantrips, pool="spell"
        )
        self.have |= dict.fromkeys(taken, msg("your cantrips"))
        if not (count := at_level(casting.known, level)):
            return
        # Without a spellbook, one spell may be swapped at each level.
        too_many = self._pace(career, lambda at: at_level(casting.known, at) or 0, swaps=not casting.is_preparing)
        # A book keeps its spells, whatever else comes to give them.
        unmet = (lambda spell: None) if casting.has_spellbook else None
        options = self._options((spell for spell in own if spell.level), career, level, unmet)
        if not casting.has_spellbook:
            taken = self._ask(career, KNOWN, msg("Spells known"), count, options, bar=too_many, pool="spell")
            self.have |= dict.fromkeys(taken, msg("your spells known"))
            return
        book = self._ask(career, KNOWN, msg("Spellbook"), count, options, bar=too_many, pool="book")
        others = [o._replace(unmet=msg("Already in the spellbook.")) if o.id in book else o for o in options]
        copied = self._ask(career, COPIED, msg("Spells copied in play"), _MOST_COPIED, others, optional=True)
        self.books[career.prefix] = book + copied

    def _pace(self, career: Career, count_at: Callable[[int], int], *, swaps: bool) -> _Bar | None:
        """Spells are learnt a few at a time, so only those learnt since it had such slots can be of a high level."""
        if self.traits.copied.level:  # how it came by its own is not known
            return None
        level, room = career.level, {}
        for spell_level in range(2, _highest_slot(career, level) + 1):
            first = next(at for at in range(1, 21) if _highest_slot(career, at) >= spell_level)
            if (most := count_at(level) - count_at(first - 1) + swaps * (level - first + 1)) < count_at(level):
                room[spell_level] = most

        def too_many(key: str, others: list[str]) -> str | None:
            for least, most in reversed(room.items()):
                if (
                    self.spells[key].level >= least
                    and sum(self.spells[other].level >= least for other in others) >= most
                ):
                    return msg(
                        "By level {level} only {most} can be of level {least} or higher.",
                        level=level,
                        most=most,
                        least=least,
                    )
            return None

        return too_many

    def _ask_for_feature(self, had: Had, choice: Choice) -> None:
        traits, lists = self.traits, {*filter(None, [choice.spell_list]), *choice.spell_lists}
        among = [
            spell
            for spell in self.spells.values()
            if (not choice.among or spell.id in choice.among)
            and not (lists and lists.isdisjoint(spell.classes))
            and choice.spell_level in (None, spell.level)
            and choice.school in (None, spell.school.lower())
            and (spell.ritual or not choice.ritual)
            and (spell.level or choice.how != "spellbook")
        ]
        career = had.career or next((career for career, _ in traits.casters), traits.careers[0])
        grows = choice.more or had.chosen_in or not had.career
        level = None if choice.spell_level is not None else career.level if grows else had.level
        book = self.books.get(career.prefix, [])

        def by_the_book(spell: Spell) -> str | None:
            if choice.how == "spellbook":
                return msg("Already in the spellbook.") if spell.id in book else None
            return None if spell.id in book else msg("Must be in the spellbook.")

        own_feature = career.prefix in self.books and had.origin is career.class_ and not had.feat
        of_book = choice.how == "spellbook" or (own_feature and choice.spell_level != 0)
        options = self._options(among, career, level, by_the_book if of_book else None)
        paced = self._pace(career, lambda at: choice.count_at(at) if at >= had.level else 0, swaps=False)
        prepared = choice.how == "prepared" or choice.spell_level == 0
        pool = "book" if choice.how == "spellbook" else "spell" if prepared else ""
        name, count = traits.in_class(name_of(choice), had.career), choice.count_at(traits.level_for(had))
        taken = self.asker.ask(choice.id, name, "kit", count, options, paced if choice.more else None, pool=pool)
        if choice.how == "spellbook":
            book += taken
        self.have |= {
            key: name_of(had.feature) for key in taken if choice.how == "prepared" or not self.spells[key].level
        }


def _beyond(career: Career, spell_level: int, level: int) -> str:
    first = next((later for later in range(1, 21) if _highest_slot(career, later) >= spell_level), None)
    if first is None:
        return msg("Needs slots of level {level}, which this class never has.", level=spell_level)
    if first <= career.level:
        return msg("This choice is made at level {level}, before slots of level {slot}.", level=level, slot=spell_level)
    return msg(
        "Needs slots of level {level}, from {name} level {first}.",
        level=spell_level,
        name=name_of(career.class_),
        first=first,
    )
