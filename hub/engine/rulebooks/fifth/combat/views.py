"""What play adds to a creature's view and to its sheet."""

from functools import lru_cache

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import joined, term, times
from tablekeep.hub.engine.rulebooks.fifth.characters import view as derived
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import spell_asks
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Castable, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.shapes import SheetView, SpellView
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.attacks import routine_of
from tablekeep.hub.engine.rulebooks.fifth.combat.magic import runs_on
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, Standing, customs_of, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.shapes import (
    ActionView,
    CombatView,
    DeathSaves,
    EndingView,
    Group,
    InPlay,
    RoutineView,
    StatBlockView,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.items.unidentified import true_names
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

_OWN_BLOW = ("parry", "soften")  # a reaction that does only these needs no target
_KIND = ("heal", "temp_hp", "adjust_roll", "parry")


def sheet_view(game: Game, creature: Creature) -> SheetView:
    return _sheet(numbers_of(game, creature), tuple(standing_of(game, creature.id).spent.items()))


# Each of these is shared between views, so that a hit neither builds nor compares it.
@lru_cache(maxsize=1024)
def _sheet(numbers: Numbers, spent: tuple[tuple[str, int], ...]) -> SheetView:
    return derived.sheet_view(numbers, dict(spent))


why_of = lru_cache(maxsize=1024)(derived.why_view)


def _cast_by(numbers: Numbers, action: Action) -> list[SpellView]:
    def raised(castable: Castable) -> Castable:
        return castable._replace(cast_at=action.cast_at or castable.cast_at)

    spells = (spell for spell in derived.spells_view(numbers) if spell["id"] in action.casts)
    return [{**spell, "ways": [], "asks": spell_asks(numbers, raised(numbers.spells[spell["id"]]))} for spell in spells]


def _action(numbers: Numbers, action: Action, group: Group) -> ActionView:
    attack, save = numbers.attacks.get(action.id), action.save
    dice = (
        [row["dice"] for row in derived.damage_of(attack, numbers)] if attack else [part.dice for part in action.damage]
    )
    aimed = attack or save or action.damage or action.conditions or any(e.do not in _OWN_BLOW for e in action.effects)
    shown: ActionView = {
        "id": action.id,
        "name": attack.name if attack else action.name,
        "group": group,
        "text": action.description or action.text,
        "aim": None if not aimed else "many" if action.area else "one",
        "helps": not (attack or save) and any(e.do in _KIND or e.name == "invisible" for e in action.effects),
        "bonus": numbers.value(f"attacks.{action.id}"),
        "melee": bool(attack and attack.facts["melee"]),
        "save": {"ability": save.ability, "dc": save.dc} if save else None,
        "damage": " + ".join(dice or [part.dice for part in (save.damage if save else ())]),
        "pool": pools.action_key(action) if action.limit else None,
        "recharge": action.limit.recharge if action.limit else None,
        "cost": action.cost if group == "legendary" else None,
    }
    if casts := _cast_by(numbers, action):
        shown["casts"] = casts
    return shown


def _routines(monster: FifthMonster) -> list[RoutineView]:
    routines: dict[str, int] = {}
    for index in range(len(monster.multiattack)):
        steps = routine_of(monster, index)
        if len(steps) > 1 or (steps and steps[0][1] != 1):
            name = joined(", ", (times(term("gear", action.name), count) for action, count in steps))
            routines.setdefault(name, index)
    return [{"routine": index, "name": name} for name, index in routines.items()]


@lru_cache(maxsize=1024)
def _stat_block(numbers: Numbers) -> StatBlockView:
    if (monster := numbers.monster) is None:
        mastered = {key: its for key, attack in numbers.attacks.items() if (its := attack.facts.get("masteries"))}
        return {"masteries": mastered} if mastered else {}
    groups: dict[Group, list[Action]] = {
        "action": monster.actions,
        "bonus": monster.bonus_actions,
        "reaction": monster.reactions,
        "legendary": monster.legendary,
        "lair": monster.lair_actions,
        "trait": monster.traits,
    }
    shown: StatBlockView = {
        "actions": [_action(numbers, action, group) for group, actions in groups.items() for action in actions],
        "routines": _routines(monster),
        "regeneration": monster.regeneration,
        "has_lair": monster.lair or bool(monster.lair_actions),
    }
    return shown | {"spells": derived.spells_view(numbers)} if numbers.spells else shown


def _ending(hold: Hold, creature: Creature, actor: Actor) -> EndingView:
    shown: EndingView = {
        "condition": hold.condition,
        "at": hold.at,
        "own": hold.whose == creature.id,
        "save": hold.save,
        "sustained": hold.caster is not None,
        "note": hold.note,
    }
    return shown | {"whose": hold.whose, "dc": hold.dc} if actor.role == "gm" else shown


def _combat(game: Game, actor: Actor, creature: Creature, standing: Standing) -> CombatView:
    numbers = numbers_of(game, creature)
    spells = numbers.spells
    again = [key for key in standing.running if key in spells and runs_on(standing, spells[key].spell)]
    return {
        **_stat_block(numbers),
        "aims": {key: castable.spell.activity.targets.who for key, castable in spells.items()},
        "pools": {
            key: derived.pool_view(pool.most, standing.spent.get(key, 0))
            for key, pool in pools.pools_of(numbers).items()
            if not key.startswith(("slot.", "feature."))
        },
        "due": list(standing.due),
        "kept": standing.kept.model_dump() if standing.kept and standing.focus else None,
        "endings": [_ending(hold, creature, actor) for hold in holds_on(game, creature)],
        "again": again,
        "asks_again": {key: spell_asks(numbers, spells[key], standing.running[key]) for key in again},
        "max_change": standing.max_hp,
        "lair": standing.lair,
    }


def death_saves(creature: Creature) -> DeathSaves:
    return {"successes": creature.vitals.get("successes", 0), "failures": creature.vitals.get("failures", 0)}


def condition_names(game: Game, creature: Creature) -> dict[str, str]:
    """Of the conditions that are a spell or a feature."""
    return {hold.condition: hold.label for hold in holds_on(game, creature) if hold.label}


def creature_view(game: Game, actor: Actor, creature: Creature) -> InPlay:
    standing = standing_of(game, creature.id)
    shown: InPlay = {
        "death_saves": death_saves(creature),
        "concentration": standing.focus.spell if standing.focus else None,
    }
    if names := condition_names(game, creature):
        shown["condition_names"] = names
    if actor.role == "gm" or creature.side != "foe":
        shown |= {"exhaustion": standing.exhaustion, "stress": creature.stress or None}
    if actor.role == "gm" or (creature.side != "foe" and actor.holds(creature)):
        shown["combat"] = _combat(game, actor, creature, standing)
    if actor.role == "gm" and (truths := true_names(game, creature)):
        shown["unidentified"] = truths
    return shown


def own_rolls(game: Game, actor: Actor) -> bool:
    return customs_of(game).own_rolls
