"""The one function that decides."""

from typing import NamedTuple

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from tablekeep.hub.engine.deciding.intent import INTENTS, RULEBOOK_INTENTS, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.registry import rules_of, topics_for
from tablekeep.hub.engine.deciding.topic import Move
from tablekeep.hub.engine.dice.chance import Below, Chance
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.fight.secrecy import guard_the_past
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.outcome import Outcome, concluded, written
from tablekeep.hub.engine.game.refusals import Forbidden, Malformed, explain
from tablekeep.hub.engine.game.state import ONLY, Change, Creature, Game, Settings, family_name
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.undo.history import record_step

_ROLE_NAMES = {"gm": msg("The GM"), "player": msg("A player"), "display": msg("The display"), "seat": msg("A token")}


class Decision(NamedTuple):
    game: Game
    outcome: Outcome
    result: Json | None


def new_game(name: str, rulebook: str, code: str, content: Content) -> Game:
    game = Game(settings={ONLY: Settings(name=name, rulebook=rulebook, code=code)})
    for kind in rules_of(game).always_kept:
        game = written(game, kind.kept.name, content.entries(kind))
    return game


def read_intent(actor: Actor, sent: object, rulebook: str = "generic") -> Intent:
    """Checks the shape of what was sent, and that this kind of actor may send it."""
    if not isinstance(sent, dict) or not isinstance(kind := sent.get("type"), str):
        raise Malformed("An intent is a JSON object with a `type`.")
    if (model := RULEBOOK_INTENTS.get(family_name(rulebook), {}).get(kind) or INTENTS.get(kind)) is None:
        raise Malformed("There is no intent of type “{kind}” at this table.", kind=kind[:40])
    if actor.role not in model.senders:
        raise Forbidden("{names} may not send {kind}.", names=_ROLE_NAMES[actor.role], kind=kind)
    if None in sent.values():  # many clients write null for an optional field that they mean to leave out
        defaults = {name for name, field in model.model_fields.items() if _has_a_default_value(field)}
        sent = {name: value for name, value in sent.items() if value is not None or name not in defaults}
    try:
        return model.model_validate(sent)
    except ValidationError as error:
        raise Malformed(explain(error)) from None


def _has_a_default_value(field: FieldInfo) -> bool:
    return not field.is_required() and field.default is not None


def decide(game: Game, actor: Actor, intent: Intent, below: Below, now: float, content: Content) -> Decision:
    """Returns the game after the intent, or raises a Refusal. The game passed in is never changed."""
    if intent.faces and actor.role != "gm" and not game.table.player_faces:
        raise Forbidden("Only the GM may enter real dice at this table.")
    play = Play(game, actor, Chance(below, intent.faces or ()), now, content)
    result = intent.apply(play)
    if intent.undoable:
        topics = topics_for(Move(game, play.game, play.outcome))
        for topic in topics:
            topic.game_changed(play)
        for creature_id in list(play.outcome.writes.get("creatures", ())):
            for topic in play.topics if topics else ():
                topic.creature_changed(play, game.creatures.get(creature_id), play.game.creatures.get(creature_id))
    play.chance.check_all_used()
    for creature_id, creature in play.outcome.writes.get("creatures", {}).items():
        if before := game.creatures.get(creature_id):
            _follow_up(play, before, creature)
            if creature:
                guard_the_past(play, before, creature, undoable=intent.undoable)
    if intent.undoable and not (play.plain and not any(play.edits())):
        record_step(play)
        if actor.creature:
            play.remember(actor.creature, press=play.entry)
    elif actor.creature and (recent := play.game.recent.get(actor.creature)) and recent.press:
        play.remember(actor.creature, press=None)  # a token offers to take back its last press, and no earlier one
    return Decision(concluded(play.game, play.outcome), play.outcome, result)


def _follow_up(play: Play, before: Creature, after: Creature | None) -> None:
    """What holds however a creature changed, by a hit, a correction or an undo alike."""
    recent = play.game.recent.get(before.id)
    if after is None:
        if recent:
            play.put("recent", before.id, None)
        return
    if recent and recent.press and after != before:
        play.remember(after.id, press=None)
    if after.side != "foe" and (after.hp, after.temp_hp) != (before.hp, before.temp_hp):
        amount = play.rules.hit_points_gained(before, after)
        play.remember(after.id, change=Change(amount=amount, source=play.source) if amount else None)
