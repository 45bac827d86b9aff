"""The spells that a character can cast now, and what it casts them with."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import BASE, Castable
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, KNOWN, PREPARED, Had, Traits
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Uses
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rules.formula import value_of
from tablekeep.hub.engine.rules.ledger import Part, layered

_MENTAL: tuple[Ability, ...] = ("cha", "wis", "int")


class _Given(NamedTuple):
    """One way that it has a spell."""

    spell: str
    how: str
    ability: Ability
    source: str = ""
    cast_at: int | None = None
    free: Uses | None = None
    level: int = 1  # that `free` is worked out for


def enter_casting(traits: Traits) -> dict[str, Castable]:
    """Enters its spell attack and DC in the ledger, and returns its spells."""
    ledger, entries = traits.ledger, traits.shelf(SPELLS)
    casters = [
        (career, casting)
        for career, casting in traits.casters
        if casting.slots_at(career.level) or traits.picked(career.prefix + CANTRIPS)
    ]
    own = max(casters, key=lambda pair: pair[0].level)[1].ability if casters else None
    found = [each for each in (*_of_classes(traits), *_of_features(traits, own)) if each.spell in entries]
    best = max((each.ability for each in found), key=traits.modifiers.__getitem__, default=None)
    if (ability := own or best) is None:
        return {}
    ledger.number("spell_attack", [traits.modifier(ability), traits.trained], also=["attacks.spell"])
    ledger.number("spell_dc", [Part(BASE, 8), traits.trained, traits.modifier(ability)])

    rituals = any(casting.rituals for _, casting in traits.casters)
    raised = {each.spell: each.cast_at for each in found if each.cast_at}
    spells: dict[str, Castable] = {}
    for each in found:
        spell: Spell = entries[each.spell]
        ways: set[Any] = {"slot" if each.how == "prepared" else each.how}
        if "slot" in ways and spell.ritual and rituals:
            ways.add("ritual")
        gap = traits.modifiers[each.ability] - traits.modifiers[ability]
        first = spells.get(spell.id) or Castable(
            spell, frozenset(), each.ability, gap, each.source, raised.get(spell.id)
        )
        if (free := each.free) and each.level >= (free.unlimited_from or 99):
            ways.add("at_will")
        elif free:
            count = value_of(free.count, layered({"level": each.level}, ledger.facts))
            first = first._replace(daily=count + first.daily * ("daily" in first.ways), rest=free.rest)
            ways.add("daily")
        spells[spell.id] = first._replace(ways=first.ways | ways)
    return dict(sorted(spells.items(), key=lambda pair: (pair[1].spell.level, pair[1].spell.name)))


def _of_classes(traits: Traits) -> Iterator[_Given]:
    spells = traits.shelf(SPELLS)
    for career, casting in traits.casters:
        source = name_of(career.class_) if len(traits.casters) > 1 else ""
        for key in (CANTRIPS, PREPARED if casting.is_preparing else KNOWN):
            yield from (
                _Given(spell, "prepared", casting.ability, source) for spell in traits.picked(career.prefix + key)
            )
        for spell in traits.spellbook(career) if casting.rituals else ():
            if spell in spells and spells[spell].ritual:
                yield _Given(spell, "ritual", casting.ability, source)


def _of_features(traits: Traits, own: Ability | None) -> Iterator[_Given]:
    def usual(had: Had) -> Ability:
        of_class = had.career.casting.ability if had.career and had.career.casting else own
        return had.ability or of_class or max(_MENTAL, key=traits.modifiers.__getitem__)

    for had, s in traits.granted_spells:
        if s.how != "listed":
            source, level = name_of(had.feature), traits.level_for(had)
            yield _Given(s.spell, s.how, s.ability or usual(had), source, s.cast_at, s.free, level)
    for had, c in traits.choices:
        for spell in traits.picked(c.id) if c.kind == "spell" and c.how != "spellbook" else ():
            yield _Given(
                spell, c.how, c.ability or usual(had), name_of(had.feature), None, c.free, traits.level_for(had)
            )
