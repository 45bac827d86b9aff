"""Hit points as fifth edition has them: typed damage, the maximum, dying, exhaustion and conditions that end."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import MOST_POINTS, Json, Points, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden
from tablekeep.hub.engine.game.state import Effect
from tablekeep.hub.engine.intents import conditions, health
from tablekeep.hub.engine.messages import msg, term, with_name
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import able
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import fire
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import bring_others, exhaust, immune, inflict
from tablekeep.hub.engine.rulebooks.fifth.combat.d20 import roll_check
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import suffered
from tablekeep.hub.engine.rulebooks.fifth.combat.dying import DEATH, roll_death_save
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Hold, Material, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import EXHAUSTION, holds_on, settle, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import OwnIntent, RollIntent
from tablekeep.hub.engine.rulebooks.fifth.combat.wounds import STABLE, braced
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, Difficulty
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of

FIRST_AID_DC = 10


class Hit(health.Hit):
    """Applies resistance, vulnerability and immunity, then massive damage, death saves and the concentration save."""

    overrides = True
    less: Points = 0
    """Taken off before any resistance."""
    weapon: Material | None = None
    """A defence against only some weapons applies only when this is given."""
    spell: bool = False
    knock_out: bool = False
    """If it falls, it is stable, or under the 2024 rules unconscious with 1 hit point."""

    def apply(self, play: Play) -> None:
        target, kind = play.own(self.creature), self.damage_type and self.damage_type.lower()
        facts = {"material": self.weapon, "spell": self.spell}
        amount = suffered(play.game, target, {kind: max(0, self.amount - self.less)}, facts)
        details = {"knock_out": True} if self.knock_out else {}
        blow = Effect(kind="hit", creature=target.id, amount=amount, name=kind, critical=self.critical, details=details)
        marked = health.marks(amount, [kind], self.critical)
        if amount != self.amount:
            marked = msg("{marked} (of {amount})", marked=marked, amount=self.amount)
        health.strike(play, braced(play, target, blow, [kind]), marked, msg("{who} is hit"))
        if amount:
            fire(play, "damaged", target.id, damage=amount)


class Heal(health.Heal):
    """Gives hit points back, up to the maximum, and wakes the dying. 409 for the dead."""

    overrides = True

    def apply(self, play: Play) -> None:
        if status_of(target := play.own(self.creature)) == "dead":
            raise Conflict(
                "{name} is dead. The GM can undo that, or correct the hit points.", name=play.actor.name_of(target)
            )
        super().apply(play)


class GrantTemporary(health.GrantTemporary):
    """Grants temporary hit points. They do not stack: the higher number stays, unless the new one is chosen."""

    overrides = True
    replace: bool = False

    def apply(self, play: Play) -> None:
        details = {"replace": True} if self.replace else {}
        blow = Effect(kind="temp_hp", creature=play.own(self.creature).id, amount=self.amount, details=details)
        health.strike(play, blow, msg("{amount} temporary", amount=self.amount), None)


class ChangeMaximum(OwnIntent):
    """Raises or lowers the hit point maximum until a long rest. A rise above the usual brings hit points with it."""

    type: Literal["maximum"] = "maximum"
    change: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]

    def apply(self, play: Play) -> None:
        before = play.own(self.creature)
        old = standing_of(play.game, before.id).max_hp
        if not 1 <= before.max_hp + self.change <= MOST_POINTS:
            raise Conflict("A maximum is from 1 to {most}.", most=MOST_POINTS)
        stand(play, before.id, max_hp=old + self.change)
        after = settle(play, before.id)
        text = msg("{who}’s maximum is {max_hp}", max_hp=after.max_hp)
        play.tell_gm(with_name(text, after.name), entry=play.entry)
        if after.side != "foe":
            play.tell_public(text, after)
        if (gain := min(after.max_hp - before.max_hp, old + self.change)) > 0:
            health.strike(
                play, Effect(kind="heal", creature=after.id, amount=gain), f"+{gain}", None, msg("a raised maximum")
            )


class DeathSave(RollIntent):
    """Rolls a death save. 409 unless dying; in a fight a player has one for each turn that has started.

    The hub rolls it if the turn ends without.
    """

    type: Literal["death_save"] = "death_save"

    def apply(self, play: Play) -> Json:
        hero = play.own(self.creature)
        due = standing_of(play.game, hero.id).due
        if status_of(hero) != "dying":
            raise Conflict("{name} is not dying.", name=play.actor.name_of(hero))
        if play.actor.role != "gm" and play.game.fight and hero.id in play.fight.order and DEATH not in due:
            raise Conflict("Roll it as your turn starts.")
        return roll_death_save(play, hero, self.edge)


class Stabilise(RollIntent):
    """First aid for the dying: a Medicine check of 10 by `by`. The GM needs no `by`, and can spare a foe at 0."""

    type: Literal["stabilise"] = "stabilise"
    by: Reference | None = None
    kit: bool = False
    """With a healer's kit there is no roll."""

    def apply(self, play: Play) -> Json:
        patient, result = play.known(self.creature), {}
        if self.by is None and play.actor.role != "gm":
            raise Forbidden("Say who gives first aid.")
        helper = None if self.by is None else able(play, self.by)
        if status_of(patient) != "dying" and (helper or (patient.side, status_of(patient)) != ("foe", "dead")):
            raise Conflict("{name} is not dying.", name=play.actor.name_of(patient))
        play.label = msg("First aid for {name}", name=patient.name)
        if helper and not self.kit:
            skill = "medicine" if "medicine" in numbers_of(play.game, helper).skills else None
            result = {"total": roll_check(play, helper, "wis", skill, self.edge)}
        if success := result.get("total", FIRST_AID_DC) >= FIRST_AID_DC:
            play.change(patient, vitals=STABLE)
        play.tell(msg("{who} is stable") if success else msg("{who} is still dying"), patient, entry=play.entry)
        return result | {"success": success}


class Exhaust(OwnIntent):
    """Sets the level of exhaustion. Each level's effect holds at the higher ones too, and 6 is death."""

    type: Literal["exhaustion"] = "exhaustion"
    level: Annotated[int, Field(ge=0, le=len(EXHAUSTION))]

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        if self.level and immune(play.game, creature, "exhaustion"):
            raise Conflict("{name} is immune to exhaustion.", name=play.actor.name_of(creature))
        exhaust(play, creature, self.level)


class AddCondition(conditions.AddCondition):
    """Adds a condition: for some turns, until a turn starts or ends, or until a save. `exhaustion` adds a level."""

    overrides = True
    until: Literal["start", "end"] | None = None
    """Of the next turn of `whose`."""
    whose: Reference | None = None
    """By default the bearer."""
    save: Ability | None = None
    """Rolled against `dc` as each of the bearer's turns ends."""
    dc: Difficulty | None = None
    caster: Reference | None = None
    """It ends with this creature's concentration."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if (self.save is None) != (self.dc is None):
            raise ValueError(msg("save and dc go together"))
        if self.whose and not self.until:
            raise ValueError(msg("whose needs until"))
        return self

    def apply(self, play: Play) -> None:
        creature, fight = play.own(self.creature), play.game.fight
        if immune(play.game, creature, self.name):
            raise Conflict(
                "{name} cannot be {condition}.",
                name=play.actor.name_of(creature),
                condition=term("condition", self.name),
            )
        if self.caster and not standing_of(play.game, (caster := play.known(self.caster)).id).focus:
            raise Conflict("{name} is not concentrating.", name=play.actor.name_of(caster))
        held = any(hold.condition == self.name for hold in holds_on(play.game, creature))
        if not (self.until or self.save or self.caster or held or self.name == "exhaustion"):
            super().apply(play)
            bring_others(play, creature.id, self.name)
            return
        whose = play.known(self.whose or creature.id).id if self.until else None
        hold = Hold(
            condition=self.name,
            rounds=self.turns,
            at=self.until,
            whose=whose,
            this_turn=self.until == "end" and fight is not None and whose in fight.acting,
            save=self.save,
            dc=self.dc,
            caster=self.caster,
        )
        inflict(play, creature.id, hold, afresh=True)
