"""Awarding experience, correcting it, and doing without."""

from typing import Annotated, Literal

from pydantic import Field

from tablekeep.hub.engine.deciding.intent import CreatureIntent, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Malformed, NotFound
from tablekeep.hub.engine.game.state import ONLY, Creature
from tablekeep.hub.engine.loot.intents import Sharers
from tablekeep.hub.engine.loot.records import COUNTED, CUSTOMS, OFFERS, Counted, Customs, Offer, by_milestones
from tablekeep.hub.engine.loot.rules import ExperienceRules, experience_rules
from tablekeep.hub.engine.messages import msg

Experience = Annotated[int, Field(ge=0, le=99_999_999)]


def _rules(play: Play) -> ExperienceRules:
    if (rules := experience_rules(play.game)) is None:
        raise Conflict("This rulebook has no experience points.")
    return rules


def _answered(play: Play, key: str) -> Offer:
    if (offer := OFFERS.of(play.game).get(key)) is None:
        raise Conflict("That experience has been awarded or dismissed already.")
    play.put(OFFERS, key, None)
    return offer


class Award(Intent):
    """Shares experience evenly, rounding down. The result has each sharer's `gains`.

    Under B/X it adds each character's bonus and empties the tally, and nobody gains two levels at once.
    """

    type: Literal["xp.award"] = "xp.award"
    offer: Reference | None = None
    """An id in `experience.offers`. 409 if it has been answered."""
    foes: Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=1000)] | None = None
    """The indices of the offer's foes that count. Left out, those that were defeated."""
    amount: Experience | None = None
    """In all. Left out, what those foes come to, or under B/X the monsters and treasure so far."""
    creatures: Sharers | None = None
    """Left out, the offer's heroes, or else the living party."""

    def apply(self, play: Play) -> Json:
        rules = _rules(play)
        offer = Offer() if self.offer is None else _answered(play, self.offer)
        amount, sharers = self._amount(play, rules, offer), self._sharers(play, rules, offer)
        if not sharers:
            raise Conflict("There is nobody to share it.")
        play.tell(msg("The party earns {amount} XP", amount=amount))
        gains = rules.award(play, sharers, amount // len(sharers))
        for sharer in sharers:
            now = rules.progress(play.game, play.game.creatures[sharer.id])
            if now and now["next"] is not None and now["xp"] >= now["next"] and not by_milestones(play.game):
                play.tell(msg("{who} gains {xp} XP and can go up a level", xp=gains[sharer.id]), sharer)
            else:
                play.tell(msg("{who} gains {xp} XP", xp=gains[sharer.id]), sharer)
        return {"gains": gains}

    def _amount(self, play: Play, rules: ExperienceRules, offer: Offer) -> int:
        if (gathered := rules.gathered(play.game)) is not None:
            play.put_all(OFFERS, dict.fromkeys(OFFERS.of(play.game)))  # they stand for the same tally
            return sum(xp for _, xp in gathered) if self.amount is None else self.amount
        if self.offer is None and self.amount is None:
            raise Malformed("Give an `amount`, or an `offer`.")
        if any(index >= len(offer.foes) for index in self.foes or ()):
            raise NotFound("That fight had no such foe.")
        foes = [foe for at, foe in enumerate(offer.foes) if (foe.defeated if self.foes is None else at in self.foes)]
        play.put_all(COUNTED, {foe.creature: Counted() for foe in foes if foe.creature})
        return sum(foe.xp for foe in foes) if self.amount is None else self.amount

    def _sharers(self, play: Play, rules: ExperienceRules, offer: Offer) -> list[Creature]:
        if self.creatures is None and not offer.heroes:
            return rules.party(play.game)
        return [play.own(key) for key in dict.fromkeys(offer.heroes if self.creatures is None else self.creatures)]


class Dismiss(Intent):
    """Turns down a fight's experience. Under B/X it stays in the tally."""

    type: Literal["xp.dismiss"] = "xp.dismiss"
    offer: Reference

    def apply(self, play: Play) -> None:
        _answered(play, self.offer)
        play.tell_gm(msg("The fight’s experience is not awarded"))


class SetTotal(CreatureIntent):
    """Corrects a character's experience."""

    type: Literal["xp.set"] = "xp.set"
    total: Experience

    def apply(self, play: Play) -> None:
        creature, rules = play.own(self.creature), _rules(play)
        if rules.progress(play.game, creature) is None:
            raise Conflict("{name} has no sheet with experience on it.", name=creature.name)
        rules.set_total(play, creature, self.total)
        play.tell_gm(msg("{name} now has {xp} XP", name=creature.name, xp=self.total))


class UseMilestones(Intent):
    """Says that the GM decides when levels come. No fight then offers experience, and no sheet asks for a level."""

    type: Literal["xp.milestones"] = "xp.milestones"
    on: bool = True

    def apply(self, play: Play) -> None:
        _rules(play)
        play.put(CUSTOMS, ONLY, Customs(milestones=self.on))
        if self.on:
            play.put_all(OFFERS, dict.fromkeys(OFFERS.of(play.game)))
        play.tell_gm(msg("Levels now come by milestones") if self.on else msg("Levels now come by experience"))
