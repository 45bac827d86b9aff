"""A creature's numbers as they stand now: from its sheet, the table's copies of the rules, and what it is under."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.derive import character_numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import HeldFeature, Numbers, adjusting
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import defences, statblock_numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, Shelf, kept_shelf
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, standing_of
from tablekeep.hub.engine.rulebooks.fifth.common_rules import common_features, common_sources
from tablekeep.hub.engine.rulebooks.fifth.content.basics import ConditionRule
from tablekeep.hub.engine.rulebooks.fifth.forms.numbers import enter_challenge, scale, shaped
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import layered
from tablekeep.hub.engine.rules.remembered import Remembered
from tablekeep.hub.engine.rules.rule import NO_FACTS, Source, adjustment

_KEPT = [
    kind.kept.name
    for kind in (
        content.CLASSES, content.SUBCLASSES, content.SPECIES, content.BACKGROUNDS, content.FEATS, content.SKILLS,
        content.LANGUAGES, content.SPELLS, content.WEAPONS, content.ARMOUR, content.GEAR, content.CONDITIONS,
        content.RULES, content.MAGIC_ITEMS,
    )
]  # fmt: skip
_KEPT_FOR_MONSTERS = [kind.kept.name for kind in (content.SKILLS, content.SPELLS, content.CONDITIONS, content.RULES)]

_remembered = Remembered[Numbers]()


class Suffering(NamedTuple):
    """What play has done to a creature."""

    conditions: Sequence[str] = ()
    holds: Sequence[Hold] = ()
    exhaustion: int = 0
    max_hp: int = 0
    lair: bool = False


UNTOUCHED = Suffering()


def as_packs_spell(condition: str) -> str:
    return "paralyzed" if condition == "paralysed" else condition


def _passing(shelf: Shelf, now: Suffering) -> Iterator[tuple[Source, HeldFeature]]:
    """Each condition, once for each reason that the creature has it."""
    for name in now.conditions:
        rule = shelf(content.CONDITIONS).get(as_packs_spell(name)) or ConditionRule(id="none", name=name)
        for hold in [hold for hold in now.holds if hold.condition == name] or [Hold(condition=name)]:
            source = Source(name, hold.label or term("condition", name), [*rule.rules, *hold.rules], hold.facts)
            activities, title = [*rule.activities, *hold.activities], hold.label or term("condition", rule.name)
            yield source, HeldFeature(name, title, hold.note or rule.text, title, activities, hold.facts, passing=True)


def derive(sheet: Sheet, shelf: Shelf, entry: str | None = None, now: Suffering = UNTOUCHED) -> Numbers:
    holds = {hold.condition: hold for hold in now.holds if hold.condition in now.conditions}
    shape = next((hold for hold in holds.values() if hold.form), None)
    passing = list(_passing(shelf, now))
    under = [*(source for source, _ in passing if not (shape and source.id == shape.condition)), *common_sources(shelf)]
    if now.max_hp:
        under.append(adjustment("maximum", msg("raised") if now.max_hp > 0 else msg("lowered"), "max_hp", now.max_hp))
    sources = [defences(sheet), *adjusting(sheet.adjustments), *under]
    conscious = "unconscious" not in now.conditions
    facts = {
        "conditions": set(now.conditions),
        "conscious": conscious,
        "exhaustion": now.exhaustion,
        "in_lair": now.lair,
    }
    if sheet.character:
        numbers = character_numbers(sheet, sheet.character, shelf, sources, facts)
    else:
        numbers = statblock_numbers(sheet, shelf(content.MONSTERS).get(entry or ""), shelf, sources, facts)
    enter_challenge(numbers)
    if sheet.bond and sheet.bond.condition in holds:
        scale(numbers, holds[sheet.bond.condition])
    if shape and shape.form and (monster := shelf(content.MONSTERS).get(shape.form.entry)):
        numbers = shaped(numbers, shape, monster, shelf, under, facts)
    numbers.features |= {held.id: held for held in common_features(numbers, shelf)}
    numbers.features |= {f"under.{held.id}": held for _, held in passing if held.activities}
    names = {*shelf(content.CONDITIONS), *(numbers.monster.condition_immunities if numbers.monster else ())}
    numbers.ledger.facts["immunities"] = {n for n in names if numbers.ledger.granted(f"condition_immunity.{n}")}
    return numbers


def numbers_of(game: Game, creature: Creature) -> Numbers:
    raw, standing = creature.sheet, standing_of(game, creature.id)
    if "character" not in raw and "entered" not in raw:  # it is still arriving
        raw = raw | {"entered": {"ac": creature.ac, "max_hp": creature.max_hp}}
    # Whoever is at 0 hit points is unconscious, without that having to be marked.
    implied = ["unconscious"] * (not creature.hp) + ["exhaustion"] * bool(standing.exhaustion)
    state = tuple(dict.fromkeys([*creature.conditions, *implied])), standing.exhaustion, standing.max_hp, standing.lair
    kept = map(game.declared.get, _KEPT if "character" in raw else _KEPT_FOR_MONSTERS)
    entries = (creature.entry or "", *(hold.form.entry for hold in standing.holds if hold.form))
    inputs = (raw, standing.holds or None, *map(content.MONSTERS.kept.of(game).get, entries), *kept)

    def work_out() -> Numbers:
        now = Suffering(state[0], standing.holds, standing.exhaustion, standing.max_hp, standing.lair)
        return derive(Sheet.model_validate(raw), kept_shelf(game), creature.entry, now)

    return _remembered.get(inputs, work_out, state)


def facts_of(game: Game, creature_id: str | None) -> Facts:
    """What a formula may ask of it. Of nobody, nothing."""
    if (creature := game.creatures.get(creature_id or "")) is None:
        return NO_FACTS
    own: Json = {"id": creature.id, "side": creature.side, "hp": creature.hp, "max_hp": creature.max_hp}
    own["bloodied"] = creature.hp * 2 <= creature.max_hp
    own |= {"spent": standing_of(game, creature.id).spent, "temp_hp": creature.temp_hp, "in_fight": bool(game.fight)}
    return layered(own, numbers_of(game, creature).ledger.facts)


def scene(game: Game, holder: str | None, user: str | None = None, target: str | None = None) -> Facts:
    """The facts for a rule of `holder`, while `user` does something to `target`."""
    return layered({"user": facts_of(game, user), "target": facts_of(game, target)}, facts_of(game, holder))
