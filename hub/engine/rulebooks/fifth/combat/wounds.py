"""What a blow does once its size is known: falling, dying, and the check of concentration.

A blow's `details` may hold `replace` (temporary hit points, even if fewer), `knock_out`, `stays` (at those hit points),
`stays_shaped` (the same, of a shape's), `concentration` and `fortitude` (saves already rolled) and `strike`.
"""

from collections.abc import Collection
from typing import cast

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature, Effect
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import apart
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import PUBLISHED
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import (
    all_holds,
    bring_others,
    end_on,
    inflict,
    let_go,
    mind,
    use_up,
)
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import fails_outright, note_failure, roll_save
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, Kept, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability
from tablekeep.hub.engine.rulebooks.fifth.forms import shifting
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import SHAPE, set_aside
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of, scene
from tablekeep.hub.engine.rules.formula import fill, holds, value_of
from tablekeep.hub.engine.rules.ledger import layered

SAVES_NEEDED = 3
REGENERATION = "regeneration"
STABLE: Json = {"stable": True}


def counted(vitals: Json, successes: int = 0, failures: int = 0) -> Json:
    """The vitals after more death saves, made or failed."""
    successes += vitals.get("successes", 0)
    failures = min(SAVES_NEEDED, failures + vitals.get("failures", 0))
    if successes >= SAVES_NEEDED:
        return STABLE
    return {"successes": successes, "failures": failures} | ({"dead": True} if failures == SAVES_NEEDED else {})


def wounded(creature: Creature, blow: Effect) -> Creature:
    """What a shape's hit points cannot take carries over to the creature's own."""
    if (shape := creature.vitals.get(SHAPE)) is None:
        return _wounded(creature, blow)
    own, details = set_aside(creature), blow.details
    if own:
        details = {"replace": details.get("replace"), "stays": details.get("stays_shaped")}
    after = _wounded(creature.model_copy(update={"vitals": {}}), blow.model_copy(update={"details": details}))
    if after.hp:
        others = blow.kind == "temp_hp" and after.temp_hp != creature.temp_hp
        return after.model_copy(update={"vitals": {SHAPE: shape | {"lent": False} if others else shape}})
    if not own:
        return after
    itself = creature.model_copy(update={"hp": own["hp"], "max_hp": own["max_hp"], "temp_hp": 0, "vitals": {}})
    left_over = max(0, (blow.amount or 0) - creature.temp_hp - creature.hp)
    return _wounded(itself, blow.model_copy(update={"amount": left_over}))


def _wounded(creature: Creature, blow: Effect) -> Creature:
    amount, hp, temp_hp, vitals = blow.amount or 0, creature.hp, creature.temp_hp, creature.vitals
    if blow.kind == "temp_hp":
        temp_hp = amount if blow.details.get("replace") else max(temp_hp, amount)
    elif not amount or status_of(creature) == "dead":
        return creature
    elif blow.kind == "heal":
        hp, vitals = min(creature.max_hp, hp + amount), {}
    else:
        soaked = min(temp_hp, amount)
        hp, temp_hp, left_over = max(0, hp - (amount - soaked)), temp_hp - soaked, amount - soaked - hp
        if hp:
            vitals = {}
        elif creature.hp and blow.details.get("knock_out"):
            vitals = STABLE
        elif left_over >= creature.max_hp and creature.side != "foe":
            vitals = vitals | {"dead": True, "stable": False}
        elif not creature.hp:
            vitals = {} if creature.side == "foe" else counted(vitals, failures=1 + blow.critical)
        elif stays := blow.details.get("stays"):
            hp = min(creature.max_hp, int(stays))
        if not (hp or vitals.get("stable")) and "condition" in creature.sheet.get("bond", ()):
            vitals = {"dead": True}  # a summons makes no death saves
    return creature.model_copy(update={"hp": hp, "temp_hp": temp_hp, "vitals": vitals})


def braced(play: Play, creature: Creature, blow: Effect, kinds: Collection[str | None]) -> Effect:
    """The blow, marked if it would fell a creature that stays up by a save, or by a use that it has left."""
    after = wounded(creature, blow)
    drops, shaped = creature.hp and not (after.hp or after.vitals), bool(set_aside(creature))
    if not (drops or (shaped and not set_aside(after))):
        return blow
    for held in numbers_of(play.game, creature).features.values():
        of_the_shape = shaped and (held.passing or held.source == PUBLISHED)
        for activity in held.on("dropping") if drops or of_the_shape else ():
            about = {"damage": blow.amount, "types": set(kinds), "critical": blow.critical}
            facts = layered(about, held.facts, scene(play.game, creature.id))
            price = pools.price_of(play, creature, held, activity.cost, about, None)
            if not (holds(activity.when, facts) and pools.can_pay(play.game, creature, price)):
                continue
            play.replayable, stays = False, True
            pools.pay(play, creature, price)
            if activity.once:
                use_up(play, creature.id, held.id)
            if save := activity.save:
                dc, total = value_of(save.dc, facts), blow.details.get("fortitude")
                if total is None:
                    total = roll_save(play, creature, cast(Ability, save.ability), dc, label=held.name).total
                blow, stays = blow.model_copy(update={"details": blow.details | {"fortitude": total}}), total >= dc
            if stays:
                heals = (apart(fill(e.value or "1", facts))[1] for e in activity.effects if e.do == "heal")
                mark = "stays_shaped" if of_the_shape else "stays"
                return blow.model_copy(update={"details": blow.details | {mark: max(1, sum(heals))}})
    return blow


def after_blow(play: Play, before: Creature, blow: Effect) -> None:
    if SHAPE in before.vitals:
        shifting.after_blow(play, before)
    creature = play.game.creatures[before.id]
    if blow.kind == "heal" and creature.hp == creature.max_hp and (due := standing_of(play.game, creature.id).due):
        stand(play, creature.id, due=tuple(key for key in due if key != REGENERATION))
    if blow.kind == "heal" and creature.hp > before.hp and creature.conditions:
        end_on(play, creature.id, "healed")
    if blow.kind != "hit" or not blow.amount:
        return
    if blow.details.get("stays") or blow.details.get("stays_shaped"):
        play.tell(msg("{who} refuses to fall"), creature)
    if creature.conditions:
        end_on(play, creature.id, "damaged")
    if before.hp and status_of(creature) in ("dying", "stable"):
        bring_others(play, creature.id, "unconscious", blow.details.get("strike"))
    if not creature.hp:
        mind(play, creature.id)
    if before.hp and status_of(creature) == "stable" and blow.details.get("knock_out"):
        _knock_out(play, play.game.creatures[creature.id], blow)
    _check_concentration(play, creature, blow)


def _knock_out(play: Play, creature: Creature, blow: Effect) -> None:
    if hp := numbers_of(play.game, creature).ledger.value("knocked_out_hp", 0):
        play.replayable = False
        play.change(creature, hp=hp, vitals={})
        hold = Hold(condition="unconscious", ends_on=("short_rest", "healed"), strike=blow.details.get("strike"))
        inflict(play, creature.id, hold)


def _check_concentration(play: Play, creature: Creature, blow: Effect) -> None:
    focus = standing_of(play.game, creature.id).focus
    danger = {"ability": "con", "against": {"concentration", focus and focus.spell.lower()}}
    if focus and not numbers_of(play.game, creature).ledger.granted("passes", danger):
        dc, total = max(10, (blow.amount or 0) // 2), blow.details.get("concentration")
        dc = numbers_of(play.game, creature).ledger.value("concentration_dc", dc)
        if total is None:
            total = roll_save(play, creature, "con", dc, facts=danger, label=msg("Concentration")).total
            if total < dc and not fails_outright(play.game, creature, "con"):
                ended = tuple(held for held in all_holds(play.game) if held[1].caster == creature.id)
                note_failure(play, creature, total, dc, lost=focus, ended=ended, strike=blow.details.get("strike"))
        stand(play, creature.id, kept=Kept(total=total, dc=dc))
        play.tell_gm(
            msg(
                "{name} keeps concentration on {spell}: {total} against {dc}"
                if total >= dc
                else "{name} loses concentration on {spell}: {total} against {dc}",
                name=creature.name,
                spell=focus.spell,
                total=total,
                dc=dc,
            )
        )
        if total < dc:
            let_go(play, creature)
