"""The numbers of a monster, or of a creature that was typed in. Most are given, not worked out.

A stat block is a shorthand. Here its lines become the rules and activities that everything else is made of.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import (
    ABILITY_NAMES,
    BASE,
    LABELS,
    PERCEPTION,
    Castable,
    HeldFeature,
    Numbers,
    SkillBonus,
    Way,
    Wielded,
    enter_scores,
    enter_test,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Entered, PlainSheet, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import SKILLS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, Damage, FifthMonster, Inflicts, MonsterCasting
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, SIZES, Ability, modifier
from tablekeep.hub.engine.rules.activity import Activity, Duration, Effect, Outcome, Save, Targets
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import Ledger, Number, Part
from tablekeep.hub.engine.rules.rule import Rule, Source

ENTERED, PUBLISHED = msg("as entered"), msg("stat block")

_ENDINGS = {None: [], "damage": ["damaged"], "acting": ["attacks", "casts"]}


def defences(given: PlainSheet | FifthMonster) -> Source:
    held = [f"{how}.{kind}" for how in ("resist", "vulnerable", "immune") for kind in getattr(given, how)]
    return Source(
        f"defences.{type(given).__name__}", msg("defences"), [Rule(selector=[each], mode="grant") for each in held]
    )


def tags_of(kind: str) -> list[str]:
    """The words in brackets after a creature's type, as in `fiend (demon, shapechanger)`."""
    return [tag for each in kind.lower().partition("(")[2].rstrip(") ").split(",") if (tag := each.strip())]


def _rules(monster: FifthMonster) -> Iterator[Rule]:
    grants = [f"condition_immunity.{name}" for name in monster.condition_immunities]
    yield from (Rule(selector=[grant], mode="grant") for grant in grants + ["evasion"] * monster.evasion)
    if monster.magic_resistance:
        yield Rule(selector=["saves"], mode="advantage", when="spell")
    for danger in monster.guards:
        ability, _, spells = danger.partition("-")
        when = f"spell and ability == {ability!r}" if spells == "spells" else f"{danger!r} in against"
        yield Rule(selector=["saves"], mode="advantage", when=when)
    for defence in monster.defences:
        selector = [f"{defence.kind}.{kind}" for kind in dict.fromkeys(defence.types)] or [defence.kind]
        if defence.against == "spells":
            yield Rule(selector=selector, mode="grant", when="spell")
        elif defence.against == "nonmagical":
            when = f"material and material not in ('magical', '{defence.unless or 'magical'}')"
            yield Rule(selector=selector, mode="grant", when=when)


def _effects(damage: Iterable[Damage], causes: Iterable[Inflicts], on: Outcome, half: bool = False) -> Iterator[Effect]:
    yield from (Effect(do="damage", value=part.dice, name=part.type, on=on, half=half) for part in damage)
    grapple = any(cause.condition == "grappled" for cause in causes)
    for cause in causes:
        lasts = cause.model_dump(include={"until", "rounds", "save_ends", "escape_dc"})
        duration = Duration(ends_on=_ENDINGS[cause.broken_by], with_source=grapple and bool(cause.escape_dc), **lasts)
        yield Effect(do="condition", name=cause.condition, on=on, when=cause.when, duration=duration)


def activity_of(action: Action) -> Activity:
    save = action.save
    effects = [*_effects(action.damage, action.conditions, "hit")]
    effects += _effects(save.damage, save.conditions, "lands", save.half) if save else ()
    if action.drains:
        necrotic = any(effect.name == "necrotic" for effect in effects)
        on: Outcome = "hit" if action.drains == "always" else "lands"
        effects.append(Effect(do="drain", name="necrotic" if necrotic else None, on=on))
    return Activity(
        attack=None if action.attack is None else "ranged" if action.reach == "ranged" else "melee",
        targets=Targets(who="foe", count=None),
        save=Save(ability=save.ability, dc=str(save.dc)) if save else None,
        effects=[*effects, *action.effects][:30],
        by_hand=action.by_hand,
    )


def statblock_numbers(
    sheet: Sheet, monster: FifthMonster | None, shelf: Shelf, more: list[Source], facts: Facts
) -> Numbers:
    given, entered = monster or sheet, sheet.entered or Entered(max_hp=1)
    if monster:
        traits = [Source(f"trait.{action.id}", action.name, action.rules) for action in monster.every_action]
        more = [defences(monster), Source("monster", PUBLISHED, list(_rules(monster))), *traits, *more]
    ledger = Ledger(more, LABELS)
    kind, size = sheet.type or (monster and monster.type), sheet.size or (monster and monster.size)
    ledger.facts |= SIZES | {"level": 0, "size": SIZES.get(size or ""), **facts}
    ledger.facts["type"] = kind.lower().partition(" ")[0] if kind else None
    ledger.facts["tags"] = tags_of(kind or "")
    printed = monster.abilities if monster else {}
    enter_scores(ledger, {ability: [Part(PUBLISHED, score)] for ability, score in printed.items()})

    def test(key: str, ability: Ability, total: int | None) -> Number:
        parts = [Part(ENTERED, total or 0)]
        if monster:
            trained = 0 if total is None else total - modifier(printed[ability])
            parts = [Part(ABILITY_NAMES[ability], ledger.facts[ability]), Part(PUBLISHED, trained)]
        return enter_test(ledger, key, ability, parts, total is not None)

    def typed(key: str, value: int, published: int | None, least: int) -> None:
        ledger.number(key, [Part(PUBLISHED if value == published else ENTERED, value)], least)

    skills = {
        key: SkillBonus(key, name_of(s), s.ability, int(total is not None), test(f"skills.{key}", s.ability, total))
        for key, s in shelf(SKILLS).items()
        for total in [given.skills.get(key)]
    }
    for ability in ABILITIES:
        test(f"checks.{ability}", ability, None)
        test(f"saves.{ability}", ability, given.saves.get(ability))
    test("initiative", "dex", (monster.initiative or None) if monster else sheet.initiative_bonus)
    perception = skills["perception"].bonus.value if "perception" in skills else ledger.facts["wis"]
    passive = [Part(BASE, 10), Part(PERCEPTION, perception)]
    if monster and monster.passive_perception is not None:
        usual = 10 + monster.skills.get("perception", modifier(printed["wis"]))
        passive.append(Part(PUBLISHED, monster.passive_perception - usual))
    ledger.number("passive_perception", passive)
    if entered.ac is not None:
        typed("ac", entered.ac, monster.ac if monster else None, -999)
    typed("max_hp", entered.max_hp, monster.hp if monster else None, 1)
    ledger.number(
        "speed", [Part(PUBLISHED, monster.speed.get("walk", 0)) if monster else Part(ENTERED, sheet.speed)], 0
    )
    if monster is None:
        return Numbers("plain", sheet, ledger, skills)

    proficiency = ledger.number("proficiency", [Part(msg("challenge"), max(2, 1 + ceil(monster.challenge / 4)))])
    ledger.facts |= {"proficiency": proficiency.value, "challenge": monster.challenge}
    return Numbers(
        "monster",
        sheet,
        ledger,
        skills,
        proficient_saves=monster.saves,
        attacks={a.id: _attack(a, monster, ledger) for a in monster.every_action if a.attack is not None},
        spells=_enter_casting(monster.casting, shelf, ledger) if monster.casting else {},
        features={held.id: held for held in _features(monster)},
        monster=monster,
    )


def _attack(action: Action, monster: FifthMonster, ledger: Ledger) -> Wielded:
    melee, magical = action.reach != "ranged", action.spell or monster.magic_weapons
    facts: Json = {"weapon": not action.spell and action.id, "spell": action.spell, "melee": melee, "ranged": not melee}
    facts |= {"ability": "str" if melee else "dex", "proficient": True}
    facts["material"] = "magical" if magical or ledger.granted("magical", facts) else "mundane"
    ledger.number(f"attacks.{action.id}", [Part(PUBLISHED, action.attack or 0)], facts=facts)
    ledger.number(f"damage.{action.id}", [], facts=facts)  # beyond the stat block's
    return Wielded(action.id, term("gear", action.name), activity_of(action), facts)


def _features(monster: FifthMonster) -> Iterator[HeldFeature]:
    for action in monster.every_action:
        if action.activities:
            yield HeldFeature(f"trait.{action.id}", action.name, action.text, PUBLISHED, action.activities)
    if monster.undead_fortitude:
        save = Save(ability="con", dc="5 + damage")
        stays = Activity(trigger="dropping", when="not critical and 'radiant' not in types", save=save)
        yield HeldFeature("undead-fortitude", term("feature", "Undead Fortitude"), "", PUBLISHED, [stays])


def _enter_casting(casting: MonsterCasting, shelf: Shelf, ledger: Ledger) -> dict[str, Castable]:
    """A stat block often prints only one of the DC and the attack bonus, and the one is the other less 8."""
    ledger.facts["level"] = casting.level or 0
    dc = casting.dc or 8 + ledger.facts["proficiency"] + ledger.facts.get(casting.ability or "", 0)
    ledger.number("spell_dc", [Part(PUBLISHED, dc)])
    attack = dc - 8 if casting.attack is None else casting.attack
    ledger.number("spell_attack", [Part(PUBLISHED, attack)], also=["attacks.spell"])
    for level, most in casting.slots.items():
        ledger.number(f"slots.{level}", [Part(PUBLISHED, most)], 0)
    ways: dict[str, Way] = {
        known.spell: "at_will" if known.at_will else "daily" if known.per_day else "slot" for known in casting.spells
    }
    kept = shelf(SPELLS)
    levels = {known.spell: known.level for known in casting.spells}
    return {
        key: Castable(kept[key], frozenset({way}), casting.ability, cast_at=max(levels[key], kept[key].level))
        for key, way in ways.items()
        if key in kept
    }
