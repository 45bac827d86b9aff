"""What an edition gives everyone, from its list `rules`: changes to the usual rules, actions, and weapon masteries."""

from collections.abc import Iterator
from functools import cache

from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import BASE, HeldFeature, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import RULES
from tablekeep.hub.engine.rules.rule import Rule, Source


@cache
def _of_2014() -> dict[str, Source]:
    """These hold at a table that has no entry with their id."""
    heavy = Rule(selector=["attacks"], mode="disadvantage", when="'heavy' in properties and size <= small")
    return {"heavy-weapons": Source("common.heavy-weapons", msg("equipment"), [heavy])}


def common_sources(shelf: Shelf) -> list[Source]:
    own = {key: Source(f"common.{key}", term("feature", each.name), each.rules) for key, each in shelf(RULES).items()}
    return list((_of_2014() | own).values())


def common_features(numbers: Numbers, shelf: Shelf) -> Iterator[HeldFeature]:
    """A character's. It has a mastery only while it has an attack to use that with."""
    ledger = numbers.ledger
    mastered = {key for attack in numbers.attacks.values() for key in attack.facts.get("masteries", ())}
    for key, each in shelf(RULES).items() if numbers.kind == "character" else ():
        if key in mastered if each.mastery else each.activities:
            facts = {"dc": ledger.number(f"dc.{key}", ledger.parts(each.dc, BASE)).value} if each.dc else {}
            source = msg("Weapon mastery") if each.mastery else msg("Anyone can")
            yield HeldFeature(key, term("feature", each.name), each.text, source, each.activities, facts)
