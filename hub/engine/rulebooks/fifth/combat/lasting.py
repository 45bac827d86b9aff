"""What an effect that lasts leaves on its target."""

from typing import cast

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import term
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_all
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import (
    named,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.records import (
    Hold,
    Use,
    standing_of,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import holds_on
from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rules.activity import Effect
from tablekeep.hub.engine.rules.formula import Facts, value_of

# What a condition remembers of how it was caused.
_REMEMBERED = ("slot", "mod", "dc", "dice", "option", "choice", "casting", "cause", "level")


def same_cause(use: Use, hold: Hold) -> bool:
    """Whether it comes from the same spell and caster as this use."""
    cause, caster = use.facts.get("cause"), use.facts.get("caster", use.by)
    return cause is not None and (hold.facts.get("cause"), hold.facts.get("caster")) == (cause, caster)


def _sustainer(game: Game, use: Use) -> str | None:
    """What a running spell goes on to cause ends with the same concentration."""
    user = game.creatures.get(use.by or "")
    return next((hold.caster for hold in holds_on(game, user) if same_cause(use, hold)), None) if user else None


def hold_for(play: Play, use: Use, effect: Effect, target: str, facts: Facts) -> Hold | None:
    """Its `value` and its `strike` are left to whoever lands it."""
    name, lasts = named(effect, facts), effect.duration
    if use.sustained and not standing_of(play.game, use.by or "").focus:
        return None  # its caster lost the spell while the save was awaited
    who, _, at = (lasts.until or "").partition("_")
    whose, fight = {"source": use.by or target, "target": target}.get(who), play.game.fight
    repeated = use.activity.save if lasts.save_ends else None
    if (user := play.game.creatures.get(use.by or "")) and ":" in (user.entry or ""):
        keep_all(play, CONDITIONS, [name])  # a visitor's own is copied only now, or it would give a hidden one away
    known = name in CONDITIONS.kept.of(play.game) or (name and not (effect.rules or effect.activities or effect.text))
    kept = {fact: use.facts[fact] for fact in _REMEMBERED if fact in use.facts} | {"caster": use.by}
    dc = repeated.dc if repeated else lasts.escape_dc
    return Hold(
        condition=(name or use.name).lower(),
        label="" if known else name or use.name,
        note="" if known else term("rule", effect.text) if effect.text else use.note,
        rounds=max(1, min(9999, value_of(lasts.rounds, facts))) if lasts.rounds else None,
        at=None if whose is None else "start" if at == "start" else "end",
        whose=whose,
        this_turn=at == "end" and fight is not None and whose in fight.acting,
        save=cast(Ability, repeated.ability) if repeated else None,
        dc=value_of(dc, facts) if dc else None,
        spell=bool(use.facts.get("spell")),
        caster=use.by if use.sustained else None if lasts.outlasts_rests else _sustainer(play.game, use),
        source=use.by if lasts.with_source else None,
        ends_on=tuple(lasts.ends_on),
        outlasts_rests=lasts.outlasts_rests,
        rules=tuple(effect.rules),
        activities=tuple(effect.activities),
        facts=kept,
    )
