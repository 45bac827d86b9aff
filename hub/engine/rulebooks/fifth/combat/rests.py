"""Short and long rests, and hit dice."""

from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.intents.health import heal
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.hit_dice import HIT_DICE, after_regaining
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import plus
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.cards import fire
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import end_on, exhaust, let_go, release, rolled_with
from tablekeep.hub.engine.rulebooks.fifth.combat.records import stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import settle, status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import OwnIntent
from tablekeep.hub.engine.rulebooks.fifth.forms.shifting import ROUNDS_AN_HOUR, rest_passes
from tablekeep.hub.engine.rulebooks.fifth.items.charges import recharge
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of, scene
from tablekeep.hub.engine.rules.ledger import Part
from tablekeep.hub.engine.timekeeping.passing import pass_time


class Rest(Intent):
    """Rests every hero and ally who is here. Whoever is at 0 hit points gains nothing, but the stable may wake."""

    type: Literal["rest"] = "rest"
    kind: Literal["short", "long"]
    fed: bool = True
    """Without food and water, a long rest does not ease exhaustion."""

    def apply(self, play: Play) -> None:
        party = [c for c in play.game.creatures.values() if c.side != "foe" and not c.away]
        if not party:
            raise Conflict("There is nobody to rest.")
        play.replayable = False
        if self.kind == "long":
            play.label, play.source, line = msg("Long rest"), msg("a long rest"), msg("The party takes a long rest")
        else:
            play.label, play.source, line = msg("Short rest"), msg("a short rest"), msg("The party takes a short rest")
        play.tell(line, entry=play.entry)
        for creature in party:
            self._time_passes(play, creature)
        for creature in (play.game.creatures[member.id] for member in party):
            if creature.hp:
                self._recover(play, creature)
            elif status_of(creature) == "stable" and (self.kind == "long" or self._wakes(play, creature)):
                play.tell(msg("{who} wakes"), play.change(creature, hp=1, vitals={}))
        for creature in party:
            recharge(play, creature, self.kind)
        rested = [member.id for member in party if play.game.creatures[member.id].hp]
        triggers = ("short_rest", "long_rest") if self.kind == "long" else ("short_rest",)
        for creature_id, trigger in product(rested, triggers):
            end_on(play, creature_id, trigger)
        for creature_id in rested:
            fire(play, triggers[-1], creature_id)
        pass_time(play, 8 * 3600 if self.kind == "long" else 3600)

    def _time_passes(self, play: Play, creature: Creature) -> None:
        long, focus = self.kind == "long", standing_of(play.game, creature.id).focus
        if focus and (long or (focus.rounds and focus.rounds <= ROUNDS_AN_HOUR)):
            let_go(play, creature)
        elif focus and focus.rounds:
            stand(play, creature.id, focus=focus.model_copy(update={"rounds": focus.rounds - ROUNDS_AN_HOUR}))
        release(play, creature.id, lambda hold: hold.rounds or hold.at or (hold.source and hold.dc))
        release(play, creature.id, lambda hold: long and hold.label and not hold.outlasts_rests)
        rest_passes(play, creature, long=long)
        standing, spells = standing_of(play.game, creature.id), numbers_of(play.game, creature).spells
        held = {key for key, each in spells.items() if standing.focus and each.spell.name == standing.focus.spell}
        stand(
            play, creature.id, running={key: slot for key, slot in standing.running.items() if key in held}, failed=None
        )

    @staticmethod
    def _wakes(play: Play, creature: Creature) -> bool:
        return play.roll("1d4", "Hours asleep", creature).total == 1

    def _recover(self, play: Play, creature: Creature) -> None:
        numbers, standing = numbers_of(play.game, creature), standing_of(play.game, creature.id)
        if self.kind == "short":
            pools.after_short_rest(play, creature)
            return
        regained = numbers.ledger.value("rested_hit_dice", max(1, (numbers.value(HIT_DICE) or 0) // 2))
        stand(play, creature.id, spent=after_regaining(numbers, standing.spent, regained), due=(), max_hp=0)
        if standing.exhaustion and self.fed:
            exhaust(play, creature, standing.exhaustion - 1)
        play.change(creature, hp=settle(play, creature.id).max_hp, temp_hp=0)


class SpendHitDie(OwnIntent):
    """Spends one hit die and heals by it, with the Constitution modifier. Not in a fight. The result has `total`."""

    type: Literal["hit_die"] = "hit_die"
    die: Annotated[int, Field(ge=4, le=12)] | None = None
    """Its size, for a character of several classes. Left out, the largest that is left."""

    def apply(self, play: Play) -> Json:
        hero = play.own(self.creature)
        numbers, name = numbers_of(play.game, hero), play.actor.name_of(hero)
        if play.game.fight:
            raise Conflict("Hit dice are spent in a short rest, not in a fight.")
        if not 0 < hero.hp < hero.max_hp:
            raise Conflict(
                msg("{name} is unhurt.", name=name)
                if hero.hp
                else msg("{name} is {status}.", name=name, status=term("status", status_of(hero)))
            )
        die = pools.spend_hit_die(play, hero, self.die)
        held = numbers.ledger.holding(["hit_die", "healed"], scene(play.game, hero.id))
        bonus = numbers.ledger.apply(held, [Part("", numbers.ledger.facts["con"])]).value
        dice = plus(held.shaped(f"1d{die}") + held.added_dice, bonus)
        total = max(0, numbers.ledger.value("hit_die_total", play.roll(dice, msg("Hit die"), hero).total))
        rolled_with(play, hero.id, held)
        play.source = msg("a hit die")
        heal(play, hero.id, total, play.source)
        return {"total": total}
