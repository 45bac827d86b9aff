"""The death save."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import face_of, note_failure, roll_d20
from tablekeep.hub.engine.rulebooks.fifth.combat.records import stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import counted
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.ledger import Edge

DEATH = "death"
DEATH_DC = 10


def roll_death_save(play: Play, hero: Creature, edge: Edge | None = None) -> Json:
    stand(play, hero.id, due=tuple(other for other in standing_of(play.game, hero.id).due if other != DEATH))
    roll = roll_d20(play, hero, "saves.death", msg("Death save"), [edge])
    face = face_of(roll)
    if not (success := count_death_save(play, hero, hero.vitals, face, roll.total)):
        note_failure(play, hero, roll.total, DEATH_DC, vitals=hero.vitals)
    play.mark(
        roll,
        msg("success") if success else msg("failure"),
        "critical" if play.game.creatures[hero.id].hp else "fumble" if face == 1 else None,
    )
    return {"total": roll.total, "face": face, "success": success}


def after_failing(vitals: Json, face: int) -> Json:
    return counted(vitals, failures=1 + (face == 1))


def count_death_save(play: Play, hero: Creature, vitals: Json, face: int, total: int) -> bool:
    """`vitals` are as they were before it. Returns whether it succeeds."""
    rises = face >= numbers_of(play.game, hero).ledger.value("rises_from", 20)
    success = rises or (face > 1 and total >= DEATH_DC)
    made, failed = (
        msg("{who} makes a death save with {total}", total=total),
        msg("{who} fails a death save with {total}", total=total),
    )
    play.tell(made if success else failed, hero, entry=play.entry)
    vitals = counted(vitals, successes=1) if success else after_failing(vitals, face)
    after = play.change(hero, hp=1, vitals={}) if rises else play.change(hero, vitals=vitals)
    if (status := status_of(after)) != "dying":
        play.tell(
            msg("{who} is back up") if status == "up" else msg("{who} is {status}", status=term("status", status)),
            after,
        )
    play.source = msg("a death save")
    return success
