"""A character's numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from tablekeep.hub.engine.messages import dice, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.attacks import attacks_of
from tablekeep.hub.engine.rulebooks.fifth.characters.casting import enter_casting
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of, noted
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import (
    ABILITY_NAMES,
    BASE,
    PERCEPTION,
    HeldFeature,
    Numbers,
    SkillBonus,
    enter_test,
    plus,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.slots import enter_slots
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import FROM_THE_SHEET, Character, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Had, Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.characters.view import character_view
from tablekeep.hub.engine.rulebooks.fifth.content import SKILLS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability
from tablekeep.hub.engine.rulebooks.fifth.items.kit import Kit
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import Facts, fill, value_of
from tablekeep.hub.engine.rules.ledger import Holdings, Ledger, Number, Part, layered
from tablekeep.hub.engine.rules.rule import Rule, Source


@cache
def _of_equipment() -> Source:
    noisy = Rule(selector=["skills.stealth"], mode="disadvantage", when="noisy")
    return Source("equipment", msg("equipment"), [noisy])


def character_numbers(sheet: Sheet, character: Character, shelf: Shelf, more: list[Source], facts: Facts) -> Numbers:
    kit = Kit(character, shelf)
    armour, shield = kit.armour, kit.shield
    dress = {"armour": armour and armour.category, "shield": bool(shield), "noisy": bool(armour and armour.noisy)}
    traits = traits_of(character, shelf, [_of_equipment(), *kit.sources, *more], {**facts, **dress})
    ledger = traits.ledger

    def test(key: str, ability: Ability, rank: int = 0) -> Number:
        training = [traits.trained, Part(msg("expertise"), traits.trained.value)][:rank]
        return enter_test(ledger, key, ability, [traits.modifier(ability), *training], bool(rank))

    saves, trained, expert = (
        traits.all_of("saves"),
        traits.all_of("skills", "skill"),
        traits.all_of("expertise", "expertise"),
    )
    skills = {}
    for key, skill in shelf(SKILLS).items():
        rank = (key in trained) * (1 + (key in expert))
        skills[key] = SkillBonus(key, name_of(skill), skill.ability, rank, test(f"skills.{key}", skill.ability, rank))
    for ability in ABILITIES:
        test(f"checks.{ability}", ability)
        test(f"saves.{ability}", ability, ability in saves)
    test("initiative", "dex")
    perception = skills["perception"].bonus.value if "perception" in skills else traits.modifiers["wis"]
    ledger.number("passive_perception", [Part(BASE, 10), Part(PERCEPTION, perception), *_passive_edge(ledger)])
    ledger.number("ac", _armour_class(traits, armour), plus=[Part(name_of(shield), shield.base)] if shield else [])
    ledger.number("max_hp", _hit_points(traits, character), 1)
    ledger.number("speed", _speed(traits, armour), 0)
    dice_in_all = ledger.number("hit_dice", [Part(career.standing, career.level) for career in traits.careers], 0, 99)
    hit_dice = Counter[int](career.class_.hit_die for career in traits.careers for _ in career.levels)
    hit_dice[traits.class_.hit_die] = max(0, hit_dice[traits.class_.hit_die] + dice_in_all.value - traits.level)
    pact = enter_slots(traits, {*traits.copied.offsets, *(each.to for each in sheet.adjustments.values())})
    ledger.number("capacity", [Part(msg("15 × Strength"), 15 * traits.scores["str"].value)], 0)

    features = [_held(traits, had) for had in _unstacked(traits) if _says_something(had.feature)]
    spells = enter_casting(traits)
    features += kit.features(ledger)
    return Numbers(
        "character",
        sheet,
        ledger,
        skills,
        proficient_saves=[ability for ability in ABILITIES if ability in saves],
        attacks=attacks_of(traits, kit.things.values()),
        spells=spells,
        things=kit.things,
        features={held.id: held for held in features},
        pact=pact,
        hit_dice=dict(hit_dice),
        about=character_view(character, traits),
    )


def _passive_edge(ledger: Ledger) -> Iterator[Part]:
    """Advantage on Perception is worth 5, and disadvantage takes as much."""
    held = ledger.rolling("skills.perception")[1] if "skills.perception" in ledger.why else Holdings()
    if len(held.edges) == 1:
        yield Part(held.of(*held.edges)[0].label, 5 if "advantage" in held.edges else -5)


def _armour_class(traits: Traits, armour: Armour | None) -> list[Part]:
    dexterity = traits.modifier("dex")
    if armour is None:
        return [Part(msg("no armour"), 10), dexterity]
    if armour.category == "heavy":
        return [Part(name_of(armour), armour.base)]
    if armour.most_dex is not None and dexterity.value > armour.most_dex:
        dexterity = Part(msg("Dexterity, at its limit"), armour.most_dex)
    return [Part(name_of(armour), armour.base), dexterity]


def _hit_points(traits: Traits, character: Character) -> Iterator[Part]:
    first, constitution = traits.class_.hit_die, traits.modifiers["con"]
    yield Part(msg("{die} at level 1", die=dice(f"d{first}")), first)
    gains, rolled = list[int]([first]), 0
    for career in traits.careers:
        die, average = career.class_.hit_die, career.class_.hit_die // 2 + 1
        later = [character.levels[level - 1].hp for level in career.levels if level > 1]
        label = msg("{average} for each later level", average=average)
        yield Part(noted(label, name_of(career.class_)) if traits.careers[1:] else label, average * later.count(None))
        gains += [min(int(die), face or average) for face in later]
        rolled += sum(min(die, face) for face in later if face)
    yield Part(msg("rolled"), rolled)
    yield Part(ABILITY_NAMES["con"], constitution * traits.level)
    yield Part(msg("at least 1 a level"), sum(max(0, 1 - gain - constitution) for gain in gains))


def _speed(traits: Traits, armour: Armour | None) -> Iterator[Part]:
    yield Part(name_of(traits.species), traits.species.speed)
    if armour and traits.scores["str"].value < (armour.strength or 0):
        slowed = not traits.ledger.granted("heavy_armour_speed")
        yield Part(
            msg("{name} without Strength {strength}", name=name_of(armour), strength=armour.strength), -10 * slowed
        )


def _says_something(feature: Feature) -> bool:
    return bool(feature.text) or not feature.id.startswith(FROM_THE_SHEET)


def _unstacked(traits: Traits) -> Iterable[Had]:
    """Of a feature that two classes give, such as Channel Divinity, the one with the most uses."""

    def uses(had: Had) -> int:
        facts = layered(traits.own_facts(had), traits.ledger.facts)
        return value_of(had.feature.uses.count, facts) if had.feature.uses else 0

    best: dict[str, Had] = {}
    for had in traits.had:
        other = best.get(had.feature.id)
        best[had.feature.id] = other if other and uses(other) > uses(had) else had
    return best.values()


def _held(traits: Traits, had: Had) -> HeldFeature:
    feature, level, ledger, facts = had.feature, traits.level_for(had), traits.ledger, traits.own_facts(had)
    if feature.dice:
        facts["dice"] = plus(fill(feature.dice, layered(facts, ledger.facts)), 0)
    if feature.dc:
        facts["dc"] = ledger.number(f"dc.{feature.id}", ledger.parts(feature.dc, BASE, facts)).value
    if feature.attack:
        ledger.number(f"attacks.{feature.id}", ledger.parts(feature.attack, BASE, facts))
    source = "" if had.origin is feature else name_of(had.origin)
    held = HeldFeature(feature.id, name_of(feature), feature.text, source, feature.activities, facts)
    if (uses := feature.uses) is None:
        return held
    if not held.activities:
        held = held._replace(activities=[Activity()])
    if level >= (uses.unlimited_from or 99):
        return held
    parts = ledger.parts(uses.count, msg("at level {level}", level=level), facts)
    rest = "short" if level >= (uses.short_from or 99) else uses.rest
    return held._replace(uses=ledger.number(f"uses.{feature.id}", parts, 0), rest=rest, short_regain=uses.short_regain)
