"""An activity as facts: its area, attack, save and dice, under any rulebook."""

import re
from collections.abc import Callable, Iterator, Mapping

from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rules.activity import Activity, Effect
from tablekeep.hub.engine.rules.formula import fill, formulas_in, read, value_of
from tablekeep.hub.lookup.articles import Block, facts, listed

_PLUS_MODIFIER = re.compile(r"\+ ?\{mod\}$")


def activity_facts(activity: Activity, known: Mapping[str, int], save_name: Callable[[str], str]) -> list[Block]:
    area, save = activity.targets.area, activity.save
    attack = {"melee": msg("melee"), "ranged": msg("ranged"), None: None}[activity.attack]
    half = msg("half damage on a success") if any(effect.half for effect in activity.effects) else None
    conditions = dict.fromkeys(effect.name for effect in activity.effects if effect.do == "condition" and effect.name)
    return facts(
        (msg("Area"), area and msg("{size} ft {shape}", size=area.size, shape=term("area", area.shape))),
        (msg("Attack"), attack),
        (msg("Save##a saving throw"), save and listed([save_name(save.ability), half])),
        *amounts(activity, known),
        (msg("Conditions"), listed(term("condition", name) for name in conditions)),
        (msg("Choice"), listed(activity.options)),
    )


def amounts(activity: Activity, known: Mapping[str, int]) -> list[tuple[str, str]]:
    """Its damage and healing. Dice that rest on more than is known are left to the entry's text."""
    if not read(activity.repeats).names <= known.keys():
        return []
    times = value_of(activity.repeats, known)
    kinds = (("damage", msg("Damage")), ("heal", msg("Healing")), ("temp_hp", msg("Temporary hit points")))
    told = []
    for kind, label in kinds:
        effects = [effect for effect in activity.effects if effect.do == kind]
        # Effects with a test are alternatives, or extras for some targets, so they are not shown as a sum.
        joint = " / " if any(effect.when or effect.on != effects[0].on for effect in effects) else " + "
        if amount := listed(dict.fromkeys(_amounts(effects, known)), joint):
            told.append((label, listed([str(times), amount], " × ") if times > 1 else amount))
    return told


def _amounts(effects: list[Effect], known: Mapping[str, int]) -> Iterator[str]:
    for effect in effects:
        value = effect.value or ""
        plain = _PLUS_MODIFIER.sub("", value)
        if plain and all(read(formula).names <= known.keys() for formula in formulas_in(plain)):
            amount = dice(fill(plain, known).removesuffix("+0"))
            amount = amount if plain == value else msg("{dice} + your modifier", dice=amount)
            named = effect.name if effect.name and "{" not in effect.name else None
            yield listed([amount, named and term("damage", named)], " ")
