"""Every spell that a character has, prepared or not, with its numbers: what a printed sheet needs."""

from typing_extensions import TypedDict

from tablekeep.hub.engine.messages import term
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import reach_of, spell_facts
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers, plus
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import DamageView
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import PREPARED, traits_of
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.sheet import derive
from tablekeep.hub.engine.rules.formula import fill, holds
from tablekeep.hub.engine.rules.ledger import layered


class BookSpell(TypedDict):
    name: str
    level: int
    text: str
    time: str
    range: str
    duration: str
    concentration: bool
    ritual: bool
    prepared: bool
    attack: int | None
    save: str | None
    dc: int | None
    dice: list[DamageView]  # at its own level. Healing has the type `healing`
    repeats: int


def _row(numbers: Numbers, castable: Castable) -> BookSpell:
    spell, ledger, activity = castable.spell, numbers.ledger, castable.spell.activity
    own = spell_facts(numbers, castable, castable.cast_at or spell.level, False)
    own |= {"option": activity.options[0].lower(), "choice": 1} if activity.options else {}
    facts = layered(own, {"user": ledger.facts}, ledger.facts)
    rolled = [
        each for each in activity.effects if each.do in ("damage", "heal") and each.value and holds(each.when, facts)
    ]
    dice: list[DamageView] = []
    for effect in rolled:
        harms, value = effect.do == "damage", fill(effect.value or "0", facts)
        value = value if dice else ledger.dice_for("spell_damage" if harms else "healing", value, facts)
        kind = (effect.name or "").replace("{option}", own.get("option", ""))
        dice.append({"dice": plus(value, 0), "type": (kind or None) if harms else "healing"})
    return {
        "name": spell.own_name,
        "level": spell.level,
        "text": spell.text,
        "time": term("casting", spell.time),
        "range": term("casting", spell.range),
        "duration": spell.duration,
        "concentration": spell.concentration,
        "ritual": spell.ritual,
        "prepared": bool(castable.ways - {"ritual"}),
        "attack": numbers.why["spell_attack"].value + castable.gap if activity.attack else None,
        "save": activity.save.ability if activity.save else None,
        "dc": own["dc"] if activity.save else None,
        "dice": dice,
        "repeats": reach_of(numbers, activity, facts)[1],
    }


def spellbook_of(sheet: Sheet, shelf: Shelf) -> list[BookSpell]:
    if not sheet.character or "spell_dc" not in (numbers := derive(sheet, shelf)).why:
        return []
    traits, spells = traits_of(sheet.character, shelf), dict(numbers.spells)
    for career, casting in traits.casters:
        known = (each.gap for each in spells.values() if each.ability == casting.ability)
        gap = next(known, 0)
        for key in (*traits.spellbook(career), *traits.copied.excused.get(career.prefix + PREPARED, ())):
            if key not in spells and key in shelf(SPELLS):
                spells[key] = Castable(shelf(SPELLS)[key], frozenset(), casting.ability, gap)
    return sorted((_row(numbers, each) for each in spells.values()), key=lambda row: (row["level"], row["name"]))
