"""What screens are told of loot. Everybody sees the stash, and only the GM what a fight was worth."""

from typing import NotRequired

from typing_extensions import TypedDict

from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.deciding.topic import Move, Whole
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.loot.finding import in_words
from tablekeep.hub.engine.loot.moving import can_carry, label_of
from tablekeep.hub.engine.loot.reading import Reader
from tablekeep.hub.engine.loot.records import OFFERS, STASHES, TAKEN, Offer, by_milestones, stash_of
from tablekeep.hub.engine.loot.rules import ExperienceRules, GearRules, Progress, experience_rules, gear_rules
from tablekeep.hub.engine.loot.spoils import latest_first
from tablekeep.hub.engine.random_tables.treasure import LATELY, Face


class ThingView(TypedDict):
    name: str
    count: int
    note: NotRequired[str]
    truth: NotRequired[str]  # for the GM, what an unidentified thing is


class Belongings(TypedDict):
    coins: dict[str, int]
    things: dict[str, ThingView]


class Carrier(TypedDict, total=False):
    carries: bool
    belongings: Belongings  # for the GM and its holder
    progress: Progress  # the same, unless the table goes by milestones


class CoinView(TypedDict):
    id: str
    label: str


class CardView(TypedDict):
    id: str
    draw: int
    title: str
    text: str
    holds: list[str]
    questions: list[list[str]]


class LootView(TypedDict):
    coins: list[CoinView]
    veils: bool
    stash: Belongings
    cards: list[CardView]


class FoeView(TypedDict):
    name: str
    xp: int
    defeated: bool


class OfferView(TypedDict):
    id: str
    foes: list[FoeView]
    heroes: list[str]
    total: int


class Gathered(TypedDict):
    label: str
    xp: int


class ExperienceView(TypedDict):
    milestones: bool
    party: list[str]
    gathered: list[Gathered] | None
    offers: list[OfferView]


def _thing(name: str, count: int, note: str, truth: str | None = None) -> ThingView:
    shown: ThingView = {"name": name, "count": count}
    if note:
        shown["note"] = note
    if truth:
        shown["truth"] = truth
    return shown


def carrier(game: Game, actor: Actor, creature: Creature) -> Carrier:
    if creature.side == "foe" or (gear := gear_rules(game)) is None or not can_carry(gear, creature):
        return {}
    shown: Carrier = {"carries": True}
    if actor.role == "gm" or actor.holds(creature):
        shown["belongings"] = {
            "coins": {coin: count for coin, count in gear.purse(game, creature).items() if count > 0},
            "things": {held.id: _thing(held.name, held.many, held.note) for held in gear.things(game, creature)},
        }
        rules = None if by_milestones(game) else experience_rules(game)
        if progress := rules and rules.progress(game, creature):
            shown["progress"] = progress
    return shown


def _card(gear: GearRules, key: str, card: Face) -> CardView:
    parts = [[in_words(gear, haul) for haul in part] for part in Reader(gear.coins).card(card.title, card.text)]
    holds, questions = [part[0] for part in parts if len(part) == 1], [part for part in parts if len(part) > 1]
    return {
        "id": key,
        "draw": card.draw,
        "title": card.title,
        "text": card.text,
        "holds": holds,
        "questions": questions,
    }


def loot_part(game: Game, actor: Actor) -> LootView | None:
    if (gear := gear_rules(game)) is None:
        return None
    stash, taken, gm = stash_of(game), TAKEN.of(game), actor.role == "gm"
    things = {
        key: _thing(each.name, each.count, each.note, gear.truth_of(game, each) if gm else None)
        for key, each in stash.things.items()
    }
    return {
        "coins": [{"id": coin, "label": label_of(gear, coin)} for coin in {**gear.coins, **stash.coins}],
        "veils": gear.veils,
        "stash": {"coins": stash.coins, "things": things},
        "cards": [_card(gear, key, card) for key, card in LATELY.of(game).items() if key not in taken],
    }


def _offer(game: Game, rules: ExperienceRules, key: str, offer: Offer) -> OfferView:
    gathered = sum(xp for _, xp in rules.gathered(game) or ())
    return {
        "id": key,
        "foes": [{"name": foe.name, "xp": foe.xp, "defeated": foe.defeated} for foe in offer.foes],
        "heroes": list(offer.heroes) or [each.id for each in rules.party(game)],
        "total": gathered + sum(foe.xp for foe in offer.foes if foe.defeated),
    }


def experience_part(game: Game, actor: Actor) -> ExperienceView | None:
    if (rules := experience_rules(game)) is None:
        return None
    gathered, offers = rules.gathered(game), OFFERS.of(game)
    return {
        "milestones": by_milestones(game),
        "party": [each.id for each in rules.party(game)],
        "gathered": None if gathered is None else [{"label": label, "xp": xp} for label, xp in gathered],
        "offers": [_offer(game, rules, key, offers[key]) for key in latest_first(game)],
    }


def _loot_is_stale(move: Move) -> bool:
    return bool(move.wrote(STASHES) or move.wrote(TAKEN) or move.wrote(LATELY)) or rules_of(
        move.before
    ) is not rules_of(move.after)


PARTS = (
    Whole("loot", loot_part, _loot_is_stale),
    Whole("experience", experience_part, lambda move: experience_rules(move.after), gm_only=True),
)
