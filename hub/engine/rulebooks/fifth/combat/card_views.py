"""Cards and calls as screens get them. A player sees what their own creature rolled, and nothing of a foe's numbers."""

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import joined, term
from tablekeep.hub.engine.rulebooks.fifth.combat.landing import public_name
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CALLS, CARDS, Call, Card, Strike, Verdict
from tablekeep.hub.engine.rulebooks.fifth.combat.shapes import CallView, CardView, StrikeView
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of


def _knows(game: Game, actor: Actor, creature_id: str | None) -> bool:
    return (creature := game.creatures.get(creature_id or "")) is not None and actor.knows(creature)


def _plays(game: Game, actor: Actor, creature_id: str | None) -> bool:
    return _knows(game, actor, creature_id) and actor.holds(game.creatures[creature_id or ""])


def _strike(game: Game, actor: Actor, card: Card, index: int, strike: Strike) -> StrikeView:
    use, landing = card.uses[strike.use], strike.landing
    verdict: Verdict = "miss" if strike.scale == "miss" else "critical" if strike.verdict == "critical" else "hit"
    shown: StrikeView = {
        "index": index,
        "name": public_name(game, use) if actor.role != "gm" and not _plays(game, actor, use.by) else use.name,
        "target": strike.target,
        "total": strike.total,
        "verdict": None if strike.total is None else verdict,
        "saved": strike.saved,
        "waiting": landing is None,
        "caused": list(landing.caused) if landing else [],
        "rolled": landing.rolled if landing else None,
        "riders": list(landing.riders) if landing else [],
        "affects": strike.affects,
    }
    if landing and (actor.role == "gm" or game.creatures[strike.target].side != "foe"):
        healed = 0 if strike.target in landing.reshaped else landing.after.hp - landing.before.hp
        shown |= {"dealt": None if landing.rolled is None else landing.dealt, "healed": healed if healed > 0 else None}
    if actor.role == "gm":
        shown |= {"scale": strike.scale, "save_total": strike.save_total, "harmful": bool(strike.harms)}
    return shown


def _option(card: Card) -> str | None:
    use = card.uses[0] if card.uses else None
    if use and use.activity.options and (choice := use.facts.get("choice")):
        return term("damage", use.activity.options[choice - 1])
    return None


def _by_hand(card: Card) -> str:
    """Its own, and that of whatever has come with its hits."""
    landed = {name for strike in card.strikes if strike.landing for name in strike.landing.riders}
    left = {
        r.activity.by_hand: None for use in card.uses for r in use.riders if r.activity.by_hand and r.name in landed
    }
    return joined(" ", filter(None, (card.by_hand, *(term("rule", line) for line in left)))) if left else card.by_hand


def card_view(game: Game, actor: Actor, card: Card) -> CardView:
    strikes = [
        _strike(game, actor, card, index, strike)
        for index, strike in enumerate(card.strikes)
        if _knows(game, actor, strike.target) and not strike.void
        if actor.role == "gm" or strike.parent is not None or card.uses[strike.use].by == card.by
    ]
    by = card.by if _knows(game, actor, card.by) else None
    shown: CardView = {
        "name": card.name,
        "by": by,
        "strikes": strikes,
        "by_hand": _by_hand(card),
        "option": _option(card),
    }
    return shown | {"n": card.n} if actor.role == "gm" else shown


def cards_part(game: Game, actor: Actor) -> dict[str, CardView]:
    """The GM has all that are kept, and a player the latest of each creature that they hold."""
    cards = sorted(CARDS.of(game).items(), key=lambda item: item[1].n)
    if actor.role != "gm":
        cards = list({card.by: (key, card) for key, card in cards if _plays(game, actor, card.by)}.values())
    return {key: card_view(game, actor, card) for key, card in cards}


def bonus_for(game: Game, creature: Creature, call: Call) -> int:
    numbers = numbers_of(game, creature)
    if call.skill in numbers.skills:
        return numbers.skills[call.skill].bonus.value
    key = {"initiative": "initiative", "save": f"saves.{call.ability}", "check": f"checks.{call.ability}"}[call.kind]
    return numbers.why[key].value


def calls_part(game: Game, actor: Actor) -> dict[str, CallView]:
    shown: dict[str, CallView] = {}
    for key, call in CALLS.of(game).items():
        waiting = [
            who for who in call.waiting if (who in game.creatures if actor.role == "gm" else _plays(game, actor, who))
        ]
        told: CallView = {"kind": call.kind, "label": call.label, "condition": call.condition, "waiting": waiting}
        if actor.role == "gm":
            answers = {who: answer.model_dump() for who, answer in call.answers.items() if who in game.creatures}
            shown[key] = told | {"n": call.n, "answers": answers, "dc": call.dc, "attack": call.card}
        elif waiting:
            shown[key] = told
    return shown
