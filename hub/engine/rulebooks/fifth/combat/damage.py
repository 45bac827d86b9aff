"""Damage: what the attacker's rules make of its dice, and what the target's leave of the total."""

from collections.abc import Iterable
from typing import Any

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.dice.rewriting import doubled
from tablekeep.hub.engine.game.fields import MOST_POINTS, Json
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import apart, plus
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Harm, Use
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES, SIZES
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of, scene
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.formula import Facts, fill, holds, read
from tablekeep.hub.engine.rules.ledger import Holdings, Ledger, layered
from tablekeep.hub.engine.rules.rule import Source

Amounts = dict[str | None, int]  # by type


def facts_for(game: Game, use: Use, target: str | None, holder: str | None = None) -> Facts:
    """For the use's own formulas, or with `holder`, for that creature's rules about it."""
    facts = scene(game, holder or use.by, use.by, target)
    return layered(use.facts, facts, SIZES, {"attack": bool(use.attack)})


def rules_against(game: Game, use: Use, target: str | None, selector: str) -> Holdings:
    """Those that its target has about it."""
    if not target:
        return Holdings()
    ledger = numbers_of(game, game.creatures[target]).ledger
    return ledger.holding([selector], facts_for(game, use, target, target))


def granted_against(game: Game, use: Use, target: str | None, grant: str) -> bool:
    return bool(rules_against(game, use, target, grant).of("grant"))


def own_rules(use: Use, selector: str, facts: Facts) -> Holdings:
    """Those that its activity brings."""
    rules = use.activity.rules
    return Ledger([Source("activity", use.name, rules)]).holding([selector], facts) if rules else Holdings()


def users_rules(game: Game, use: Use, selector: str, facts: Facts) -> Holdings:
    user = game.creatures.get(use.by or "")
    held = numbers_of(game, user).ledger.holding([selector], facts) if user else Holdings()
    return Holdings(held + own_rules(use, selector, facts))


def _passes(test: str | None, facts: Facts) -> bool:
    """With nothing known of its type or size, a target that was typed in is taken to be of the right kind."""
    asked = read(test).names if test else frozenset()
    unknown = any(f"target.{fact}" in asked and facts["target"].get(fact) is None for fact in ("type", "size"))
    return holds(test, facts) or unknown


def reaches(game: Game, use: Use, target: str | None) -> bool:
    test = use.activity.targets.when
    suits = test is None or _passes(test, facts_for(game, use, target))
    return suits and not granted_against(game, use, target, "unaffected")


def effects_at(game: Game, use: Use, target: str | None) -> list[Effect]:
    facts, effects = facts_for(game, use, target), use.activity.effects if reaches(game, use, target) else []
    return [e for e in effects if (_passes if e.do in ("condition", "cure") else holds)(e.when, facts)]


def with_the_blow(rider: Use) -> Use:
    """The part of what comes with a hit that no save of its own stands before."""
    return rider.doing(effects=[e for e in rider.activity.effects if e.on == "hit"]) if rider.activity.save else rider


def after_its_save(rider: Use) -> Use:
    return rider.doing(effects=[effect for effect in rider.activity.effects if effect.on != "hit"])


def knowing(use: Use, **facts: Any) -> Use:
    return use.model_copy(update={"facts": use.facts | facts})


def named(effect: Effect, facts: Facts) -> str | None:
    return effect.name and (fill(effect.name, facts) if "{" in effect.name else effect.name)


def amount_of(play: Play, use: Use, effect: Effect, facts: Facts) -> int:
    """Its value, which its user rolls if that has dice."""
    dice = fill(effect.value or "0", facts)
    thrown, flat = apart(dice)
    return play.roll(dice, use.name, play.game.creatures[use.by or ""]).total if thrown else flat


def _own_harms(game: Game, use: Use, target: str | None, **fields: Any) -> list[Harm]:
    facts = facts_for(game, use, target)
    return [
        Harm(dice=fill(effect.value or "0", facts), type=named(effect, facts), on=effect.on, half=effect.half, **fields)
        for effect in effects_at(game, use, target)
        if effect.do == "damage" and effect.to == "target"
    ]


def _retyped(harm: Harm, ledger: Ledger, facts: Facts) -> Harm:
    def allowed(kind: str) -> object:
        return ledger.granted(f"damage_as.{kind}", layered({"types": {harm.type}, "damage_type": kind}, facts))

    return harm.model_copy(update={"type": next(filter(allowed, DAMAGE_TYPES), harm.type)})


def _best_of_two(dice: str) -> str:
    thrown, flat = apart(dice)
    return plus(f"max({thrown},{thrown})", flat) if thrown else dice


def harms_of(game: Game, use: Use, target: str | None, *, critical: bool = False) -> tuple[Harm, ...]:
    """Its own dice first. A critical hit doubles every die that no save stands between."""
    own, user = _own_harms(game, use, target), game.creatures.get(use.by or "")
    riders = enumerate(map(with_the_blow, use.riders))
    added = [harm for index, rider in riders for harm in _own_harms(game, rider, target, rider=index)]
    held, more_dice = Holdings(), 0
    if own and user and use.damage:
        ledger = numbers_of(game, user).ledger
        own = [_retyped(harm, ledger, facts_for(game, use, target)) for harm in own]
        facts = layered({"types": {harm.type for harm in own}}, facts_for(game, use, target))
        held, more_dice = users_rules(game, use, use.damage, facts), ledger.value("critical_dice", 0, facts)
        on_target = rules_against(game, use, target, "damage_against")
        for each in Holdings(held + on_target).of("add", "dice"):
            added.append(own[0].model_copy(update={"dice": each.dice, "type": each.rule.type, "once": each.rule.once}))
        if ledger.granted("half_on_save", facts):
            own = [harm.model_copy(update={"half": True}) for harm in own]
    harms = []
    for index, harm in enumerate(own + added):
        dice = harm.dice
        if critical and (harm.on == "hit" or harm.rider is not None or not use.activity.save):
            dice = doubled(dice, 0 if index else more_dice)
        fields: Json = {"dice": held.shaped(dice) if index < len(own) else dice}
        if index < len(own) and held.edges == {"advantage"}:
            fields["dice"] = _best_of_two(fields["dice"])
        if index >= len(own) and own:
            fields |= {"type": harm.type or own[0].type, "on": own[0].on, "half": own[0].half}
        harms.append(harm.model_copy(update=fields))
    return tuple(harms)


def together(harms: Iterable[Harm]) -> list[Harm]:
    """One roll for each type: its dice, then one modifier."""
    groups: dict[tuple[Any, ...], list[str]] = {}
    for harm in harms:
        groups.setdefault((harm.type, harm.on, harm.half), []).append(harm.dice)
    return [
        Harm(dice=plus("+".join(dice).replace("+-", "-"), 0), type=kind, on=on, half=half)
        for (kind, on, half), dice in groups.items()
    ]


def damage_label(kind: str | None) -> str:
    return msg("{type} damage", type=term("damage", kind)) if kind else msg("damage")


def halved(amounts: Amounts) -> Amounts:
    """The whole rounds down once, not once for each type."""
    halves, so_far = {}, 0
    for kind, amount in amounts.items():
        halves[kind] = (so_far + amount) // 2 - so_far // 2
        so_far += amount
    return halves


def lessened(amounts: Amounts, less: int) -> Amounts:
    left = {}
    for kind, amount in amounts.items():
        left[kind], less = max(0, amount - less), max(0, less - amount)
    return left


def suffered(game: Game, creature: Creature, amounts: Amounts, facts: Facts) -> int:
    """Type by type: immunity leaves nothing; otherwise resistance halves, and then vulnerability doubles."""
    ledger, total = numbers_of(game, creature).ledger, 0
    user = game.creatures.get(facts.get("user", {}).get("id"))
    for kind, amount in amounts.items():
        known = layered({"damage_type": kind}, facts)
        blow = {"damage_type": kind, "wielded": facts.get("wielded")}
        ignored = user and numbers_of(game, user).ledger.granted("ignores_resistance", blow)
        if not ledger.granted(f"immune.{kind}", known):
            taken = max(0, ledger.value("taken", amount, known))
            taken //= 2 if ledger.granted(f"resist.{kind}", known) and not ignored else 1
            total += taken * 2 if ledger.granted(f"vulnerable.{kind}", known) else taken
    return min(MOST_POINTS, total)
