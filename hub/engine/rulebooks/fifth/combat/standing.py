"""How a creature stands: up or down, able to act or not, and what it is under."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Status
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, standing_of
from tablekeep.hub.engine.rulebooks.fifth.forms.hit_points import fitted
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

EXHAUSTION = (
    msg("disadvantage on checks"),
    msg("half speed"),
    msg("disadvantage on attacks and saves"),
    msg("half your hit points"),
    msg("no speed"),
    msg("death"),
)


def exhaustion_effects(game: Game, level: int) -> list[str]:
    if game.table.rulebook == "fifth" or level == len(EXHAUSTION):
        return list(EXHAUSTION[:level])
    return [msg("−{less} on d20 tests", less=2 * level), msg("{feet} feet slower", feet=5 * level)]


def status_of(creature: Creature) -> Status:
    if creature.hp:
        return "up"
    if creature.vitals.get("stable"):
        return "stable"
    return "dead" if creature.side == "foe" or creature.vitals.get("dead") else "dying"


def barred(game: Game, creature: Creature, grant: str) -> str | None:
    """The condition, or whatever else, that gives it this."""
    source = numbers_of(game, creature).ledger.granted(grant)
    return source and term("condition", source.label)


def helpless(game: Game, creature: Creature) -> str | None:
    """Why it cannot act, if it cannot."""
    if not creature.hp:
        return term("status", status_of(creature))
    return barred(game, creature, "incapacitated")


def holds_on(game: Game, creature: Creature) -> list[Hold]:
    return [hold for hold in standing_of(game, creature.id).holds if hold.condition in creature.conditions]


def settle(play: Play, creature_id: str) -> Creature:
    """Brings the creature's own `ac` and `max_hp`, which the core reads, into line with its numbers."""
    creature = play.game.creatures[creature_id]
    numbers = numbers_of(play.game, creature)
    true = {"ac": numbers.value("ac"), **fitted(creature, numbers)}
    if not (changes := {name: value for name, value in true.items() if value != getattr(creature, name)}):
        return creature
    play.replayable = False
    return play.change(creature, **changes)
