"""Multiattack, from its prose."""

import re

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.statblock import stem
from tablekeep.hub.packs.importers.wording import COUNT, COUNTS, plain

MOST_ROUTINES = 12
_WORDS = {count: word for word, count in reversed(COUNTS.items())}
_CLAUSES = re.compile(rf"[.;]|\bor (?=(?:it |he |she )?(?:can )?(?:makes? )?(?:{COUNT})\b|uses [\w ]{{1,30}} twice)")
# A count, and the words up to the next one, which name what is counted.
_COUNTED = re.compile(rf"\b({COUNT}|an?|uses(?= ))\b((?:(?!\b(?:{COUNT}|uses)\b).)*)")
_AT_MOST_ONE = re.compile(r", (?:but )?(?:no more than|only) one\b[^.]*")
_AFTER_ITS_NAME = re.compile(r"(uses|with (?:its|his|her|their)) ([\w ]{1,30}?) (twice|\w+ times)\b(?! with)")


def routines_in(text: str, actions: list[Json]) -> list[list[Json]]:
    """A choice, as in "two melee attacks" or "using Bite or Claw in any combination", is a routine for each."""
    rolled = [action for action in actions if action.get("attack") is not None or action.get("save")]
    usual = list({stem(action["name"]): action for action in reversed(rolled)}.values())[::-1]
    found: list[list[Json]] = []
    said = re.sub(
        r"(?:^|(?<![+d]) )([1-9])x?(?= [a-z])", lambda digit: f" {_WORDS[int(digit[1])]}", plain(text).lower()[:1000]
    )
    said = re.sub(
        r"\battacks (twice|\w+ times)(?=\.|$)", lambda each: f"{each[1].removesuffix(' times')} attacks", said
    )
    once = _named(" ".join(_AT_MOST_ONE.findall(said)), usual)
    usual = [action for action in usual if action not in once]
    for clause in _CLAUSES.split(re.sub(r", (?:each|one) of which[^.]*", "", _AT_MOST_ONE.sub("", said))):
        if not re.search(r"replace|in place|instead|substitut|^\s*if\b|\bif it used", clause):
            clause = _AFTER_ITS_NAME.sub(lambda each: f"{each[3].removesuffix(' times')} {each[2]}", clause)
            found += [routine for routine in _routines(clause, usual) if routine not in found]
    return [routine for routine in found if sum(strike["count"] for strike in routine) > 1][:MOST_ROUTINES]


def _routines(clause: str, actions: list[Json]) -> list[list[Json]]:
    routines: list[list[Json]] = [[]]
    for count, words in _COUNTED.findall(clause):
        named = _named(words, actions)
        if count == "uses":  # one that may be spent, or that catches others, is better as a tap of its own
            named = [each for each in named if not (each["limit"] or each.get("area") or " or " in words)]
        elif count in ("a", "an"):
            named = named[:1] if "attack" in words else []
        times = COUNTS.get(count, 1)
        if re.search(r"\bor\b|combination", words) or len(named) < 2:
            ways = [[{"action": each["id"], "count": times}] for each in named]
        else:  # "two attacks, with its bite and its claw"
            ways = [[{"action": each["id"], "count": 1 if times == len(named) else times} for each in named]]
        routines = [routine + way for routine in routines for way in ways][:MOST_ROUTINES] or routines
    if routines == [[]] and (
        said := re.search(rf"\b({COUNT}) (?:melee or ranged |(melee |ranged ))?(?:weapon )?attacks", clause)
    ):
        attacks = [each for each in actions if each.get("attack") is not None and not each["limit"]]
        fitting = [each for each in attacks if not said[2] or each["reach"] in (said[2].strip(), "either")]
        return [[{"action": each["id"], "count": COUNTS[said[1]]}] for each in fitting]
    return routines


def _named(words: str, actions: list[Json]) -> list[Json]:
    """In the order said. "Tail" is not meant by "tail spike", and "sword" may mean "Flaming Sword"."""
    places: dict[int, Json] = {}
    names = [(stem(action["name"]), action) for action in sorted(actions, key=lambda each: -len(each["name"]))]
    for name, action in [*names, *((name.rpartition(" ")[2], action) for name, action in names)]:
        if action not in places.values() and (found := re.search(rf"\b{name}(?:e?s)?\b", words)):
            places[found.start()] = action
            words = words.replace(found[0], " " * len(found[0]))
    return [places[place] for place in sorted(places)]
