"""Conditions and concentration: giving them, and everything that ends them."""

from collections.abc import Callable, Collection

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.fight.effects import affect
from tablekeep.hub.engine.game.state import Creature, Effect, Game
from tablekeep.hub.engine.intents.conditions import MOST_CONDITIONS
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.combat.records import STANDINGS, Focus, Hold, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import EXHAUSTION, barred, helpless, holds_on, settle
from tablekeep.hub.engine.rulebooks.fifth.content import CONDITIONS
from tablekeep.hub.engine.rulebooks.fifth.content.words import TRIGGERS
from tablekeep.hub.engine.rulebooks.fifth.sheet import as_packs_spell, numbers_of, scene
from tablekeep.hub.engine.rules.formula import read
from tablekeep.hub.engine.rules.ledger import Holdings, layered
from tablekeep.hub.engine.rules.rule import Source

MOST_HOLDS = 8  # on one condition


def immune(game: Game, creature: Creature, condition: str, user: str | None = None, *, spell: bool = False) -> bool:
    facts = layered({"spell": spell}, scene(game, creature.id, user, creature.id))
    return bool(numbers_of(game, creature).ledger.granted(f"condition_immunity.{as_packs_spell(condition)}", facts))


def ending_line(game: Game, creature: Creature, condition: str) -> str:
    """A spell or a feature goes by its name, since nobody is “no longer mage armor”."""
    holds = [hold for hold in standing_of(game, creature.id).holds if hold.condition == condition]
    if shape := next((hold.label for hold in holds if hold.form), None):
        return msg("{who} leaves the shape: {name}", name=shape)
    if label := next((hold.label for hold in holds if hold.label), None):
        return msg("{who} is no longer under {name}", name=label)
    return msg("{who} is no longer {name}", name=term("condition", condition))


def _hold(play: Play, creature_id: str, condition: str, holds: list[Hold]) -> None:
    """Makes these all the holds of one condition, which lasts as long as the longest."""
    creature = play.game.creatures[creature_id]
    stand(play, creature_id, holds=(*(h for h in holds_on(play.game, creature) if h.condition != condition), *holds))
    rounds = [hold.rounds for hold in holds if hold.rounds]
    if holds:
        turns = max(rounds) if len(rounds) == len(holds) else None
        affect(play, Effect(kind="condition.add", creature=creature_id, name=condition, amount=turns))
    else:
        affect(play, Effect(kind="condition.remove", creature=creature_id, name=condition))
    settle(play, creature_id)


def inflict(play: Play, creature_id: str, hold: Hold, *, afresh: bool = False) -> None:
    """Adds to whatever gives that condition already, unless `afresh`."""
    creature, name = play.game.creatures[creature_id], hold.condition
    had, shown = creature.conditions.get(name), hold.label or term("condition", name)
    if immune(play.game, creature, name, hold.facts.get("caster"), spell=hold.spell):
        play.tell_gm(msg("{name} cannot be {condition}", name=creature.name, condition=shown))
    elif name == "exhaustion":
        exhaust(play, creature, min(len(EXHAUSTION), standing_of(play.game, creature_id).exhaustion + 1))
    elif not had and len(creature.conditions) >= MOST_CONDITIONS:
        play.tell_gm(msg("{name} has too many conditions to be {condition} too", name=creature.name, condition=shown))
    else:
        earlier = [other for other in holds_on(play.game, creature) if other.condition == name]
        if had and not earlier:
            earlier = [Hold(condition=name, rounds=had.turns)]
        _hold(play, creature_id, name, [hold] if afresh else [*earlier, hold][-MOST_HOLDS:])
        if hold.form:
            play.tell(msg("{who} takes a shape: {name}", name=hold.label), creature)
        elif hold.label and (afresh or not had):
            play.tell(msg("{who} is under {name}", name=hold.label), creature)
        elif afresh or not had:
            play.tell(msg("{who} is {name}", name=shown), creature)
        bring_others(play, creature_id, name, hold.strike)
        mind(play, creature_id)


def bring_others(play: Play, creature_id: str, condition: str, strike: str | None = None) -> None:
    rule = CONDITIONS.kept.of(play.game).get(condition)
    for other in rule.brings if rule else ():
        creature = play.game.creatures[creature_id]
        if other not in creature.conditions and not immune(play.game, creature, other):
            inflict(play, creature_id, Hold(condition=other, strike=strike))


def release(play: Play, creature_id: str, ends: Callable[[Hold], object]) -> None:
    creature = play.game.creatures[creature_id]
    holds = holds_on(play.game, creature)
    for name in dict.fromkeys(hold.condition for hold in holds if ends(hold)):
        line = ending_line(play.game, creature, name)
        _hold(play, creature_id, name, others := [h for h in holds if h.condition == name and not ends(h)])
        if not others:
            play.tell(line, creature)


def release_everyone(play: Play, ends: Callable[[Hold], object]) -> None:
    for creature_id in list(STANDINGS.of(play.game)):
        if creature_id in play.game.creatures:
            release(play, creature_id, ends)


def cure(play: Play, creature: Creature, condition: str) -> None:
    if condition in creature.conditions:
        play.tell(ending_line(play.game, creature, condition), creature)
        _hold(play, creature.id, condition, [])


def exhaust(play: Play, creature: Creature, level: int) -> None:
    stand(play, creature.id, exhaustion=level)
    play.tell(
        msg("{who} has exhaustion {level}", level=level) if level else msg("{who} is no longer exhausted"), creature
    )
    if level == len(EXHAUSTION):
        play.replayable = False
        play.tell(msg("{who} is dead"), play.change(creature, hp=0, vitals={"dead": True}))
        mind(play, creature.id)
    settle(play, creature.id)


def concentrate(play: Play, creature: Creature, focus: Focus) -> None:
    let_go(play, creature)
    stand(play, creature.id, focus=focus, kept=None)


def let_go(play: Play, creature: Creature) -> None:
    """Ends its concentration, and all that the spell caused."""
    if focus := standing_of(play.game, creature.id).focus:
        stand(play, creature.id, focus=None)
        play.tell(msg("{who}’s {spell} ends", spell=focus.spell), creature)
        release_everyone(play, lambda hold: hold.caster == creature.id)


def mind(play: Play, creature_id: str) -> None:
    """Whoever cannot act cannot concentrate, and gets no save. Nor can it rage, or hold anyone."""
    creature = play.game.creatures[creature_id]
    fallen = helpless(play.game, creature)
    if fallen or barred(play.game, creature, "no_spells"):
        let_go(play, creature)
    if fallen:
        release_everyone(play, lambda hold: hold.source == creature_id)
        end_on(play, creature_id, "incapacitated")
        if not numbers_of(play.game, creature).ledger.facts["conscious"]:
            end_on(play, creature_id, "unconscious")


def end_on(play: Play, creature_id: str, trigger: str, among: Collection[Hold] | None = None) -> None:
    """Ends what lasts only until this happens to it. With `among`, only what it was under before it acted."""
    spend_holds(play, creature_id, lambda hold: trigger in hold.ends_on and (among is None or hold in among))
    if (relayed := f"source_{trigger}") in TRIGGERS:
        release_everyone(play, lambda hold: relayed in hold.ends_on and hold.facts.get("caster") == creature_id)
    known = CONDITIONS.kept.of(play.game)
    for name in play.game.creatures[creature_id].conditions:
        if name in known and trigger in known[name].ends_on:
            cure(play, play.game.creatures[creature_id], name)


def all_holds(game: Game) -> list[tuple[str, Hold]]:
    bearers = (game.creatures[key] for key in STANDINGS.of(game) if key in game.creatures)
    return [(bearer.id, hold) for bearer in bearers for hold in holds_on(game, bearer)]


def spend_holds(play: Play, creature_id: str, spent: Callable[[Hold], object]) -> None:
    """Ends them, and with them any spell that is left with nothing to hold."""
    casters = [hold.caster for hold in holds_on(play.game, play.game.creatures[creature_id]) if spent(hold)]
    release(play, creature_id, spent)
    for caster in filter(None, casters):
        if caster in play.game.creatures and all(hold.caster != caster for _, hold in all_holds(play.game)):
            let_go(play, play.game.creatures[caster])


def use_up(play: Play, creature_id: str, condition: str) -> None:
    spend_holds(play, creature_id, lambda hold: hold.condition == condition)
    cure(play, play.game.creatures[creature_id], condition)


def _use_up_what_gave(play: Play, creature_id: str, source: Source) -> None:
    """Where two have marked it, each for their own next attack, the other's mark stays."""
    holds = [hold for hold in holds_on(play.game, play.game.creatures[creature_id]) if hold.condition == source.id]
    if any("caster" in read(rule.when).names for rule in source.rules if rule.when):
        own = [hold for hold in holds if hold.facts.get("caster") == source.facts.get("caster")]
        spend_holds(play, creature_id, own.__contains__)
    else:
        use_up(play, creature_id, source.id)


def rolled_with(play: Play, creature_id: str, held: Holdings) -> None:
    """Ends what was good for one roll, once that is made."""
    for holding in held:
        if holding.rule.once:
            _use_up_what_gave(play, creature_id, holding.source)
