"""Follows who fights and who falls, and offers the GM a fight's experience when it ends."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.fight.order import is_fighting
from tablekeep.hub.engine.game.state import ONLY, Creature, Game
from tablekeep.hub.engine.loot.records import COUNTED, OFFERS, SPOILS, Counted, Foe, Offer, Spoils, by_milestones
from tablekeep.hub.engine.loot.rules import ExperienceRules, experience_rules

MOST_OFFERS = 20
_GAVE_UP = frozenset({"fled", "surrendered"})


def _following(game: Game) -> ExperienceRules | None:
    """The rules, where foes are counted here and not in a tally of the rulebook's."""
    rules = experience_rules(game)
    return rules if rules and rules.gathered(game) is None else None


def _so_far(game: Game) -> Spoils:
    spoils = SPOILS.of(game).get(ONLY) or Spoils()
    seen = (c.id for c in game.creatures.values() if is_fighting(game, c) and not (c.hidden and c.side == "foe"))
    return spoils.model_copy(update={"fighters": tuple(dict.fromkeys([*spoils.fighters, *seen]))})


def _as_foe(game: Game, rules: ExperienceRules, creature: Creature, fighters: tuple[str, ...]) -> Foe | None:
    """One that fell before the first turn counts too, but never one that the players have not met."""
    if creature.side != "foe" or creature.id in COUNTED.of(game) or (xp := rules.worth(game, creature)) is None:
        return None
    defeated = rules_of(game).status(creature) != "up" or not _GAVE_UP.isdisjoint(creature.conditions)
    if creature.id in fighters or (defeated and (creature.met or creature.in_sight)):
        return Foe(name=creature.name, xp=xp, defeated=defeated, creature=creature.id)
    return None


def note_fighters(play: Play) -> None:
    if _following(play.game) and (spoils := _so_far(play.game)) != SPOILS.of(play.game).get(ONLY):
        play.put(SPOILS, ONLY, spoils)


def note_removal(play: Play, creature: Creature) -> None:
    """A GM often clears a foe away in place of entering the last blow, so one that was wounded counts as defeated."""
    if (rules := _following(play.game)) is None:
        return
    if play.game.fight:
        spoils = SPOILS.of(play.game).get(ONLY) or Spoils()
        removed = spoils.removed
        if foe := _as_foe(play.before, rules, creature, _so_far(play.before).fighters):
            defeated = foe.defeated or creature.hp < creature.max_hp
            removed += (foe.model_copy(update={"defeated": defeated, "creature": None}),)
        fighters = tuple(key for key in spoils.fighters if key != creature.id)
        play.put(SPOILS, ONLY, Spoils(fighters=fighters, removed=removed))
    # Its id is free for another.
    play.put(COUNTED, creature.id, None)
    for key, offer in OFFERS.of(play.game).items():
        foes = tuple(f.model_copy(update={"creature": None}) if f.creature == creature.id else f for f in offer.foes)
        heroes = tuple(hero for hero in offer.heroes if hero != creature.id)
        if (foes, heroes) != (offer.foes, offer.heroes):
            play.put(OFFERS, key, offer.model_copy(update={"foes": foes, "heroes": heroes}))


def make_offer(play: Play) -> None:
    game, rules = play.game, experience_rules(play.game)
    if rules is None:
        return
    if (gathered := rules.gathered(game)) is not None:
        if any(xp for _, xp in gathered) and not by_milestones(game):
            _add(play, Offer(entry=play.entry), most=1)
        return
    spoils = _so_far(play.before)
    here = (_as_foe(game, rules, creature, spoils.fighters) for creature in game.creatures.values())
    foes = (*spoils.removed, *filter(None, here))
    play.put(SPOILS, ONLY, None)
    play.put_all(COUNTED, {foe.creature: Counted() for foe in foes if foe.creature and foe.defeated})
    if by_milestones(game) or not any(foe.xp for foe in foes):
        return
    fighters = (each for each in game.creatures.values() if each.id in spoils.fighters)
    heroes = tuple(each.id for each in fighters if each.side == "hero" and play.rules.status(each) != "dead")
    # A foe that got away last time is this fight's now.
    again = {foe.creature for foe in foes} - {None}
    for key, offer in OFFERS.of(game).items():
        if (rest := tuple(foe for foe in offer.foes if foe.creature not in again)) != offer.foes:
            play.put(OFFERS, key, offer.model_copy(update={"foes": rest}) if rest else None)
    _add(play, Offer(entry=play.entry, foes=foes, heroes=heroes), MOST_OFFERS)


def latest_first(game: Game) -> list[str]:
    offers = OFFERS.of(game)
    return sorted(offers, key=lambda key: -offers[key].entry)


def _add(play: Play, offer: Offer, most: int) -> None:
    play.put(OFFERS, play.chance.new_id(OFFERS.of(play.game), 6), offer)
    play.put_all(OFFERS, dict.fromkeys(latest_first(play.game)[most:]))
