"""Finds the hidden things and the ways out in a location's notes."""

import re
from collections.abc import Iterator

from tablekeep.hub.engine.game.fields import clipped
from tablekeep.hub.engine.rulebooks.bx.module.records import LONGEST_LINE, Door, Exit, Feature, FeatureKind, Save
from tablekeep.hub.modules.blocks import Block, any_of, sentences
from tablekeep.hub.modules.keys import NUMBER
from tablekeep.hub.modules.stats import amount, has_stats

_WAY = r"(?:trap[- ]?door|door(?:way)?|passage(?:way)?|hatch|stair\w*|tunnel|entrance|exit)s?"
_UNSEEN = r"(?:secret|hidden|concealed)"
_SECRET_WAY = re.compile(
    rf"\b{_UNSEEN},? (?:\w+ )?{_WAY}\b|\b{_WAY} (?:\w+ ){{0,4}}?(?:is|are|lies) {_UNSEEN}\b"
    rf"|\b(?:hides|conceals) an? {_WAY}",
    re.I,
)
_TRAP = re.compile(
    r"(?<!to )\btraps?\b(?![- ]?door)|\b(?:is|are|been|booby)[ -]trapped\b(?! (?:in|here|by|under|behind))"
    r"|\btrapped (?:chest|door|lock|floor|step)|\b(?:pressure plate|trip ?wire|poison(?:ed)? (?:needle|dart|gas))"
    r"|\b(?:covered|concealed|hidden) pit\b",
    re.I,
)
_THE_TRAP = re.compile(r"\b(?:the|this) (?:\w+ ){0,2}trap\b", re.I)
_ON_TREASURE = re.compile(any_of("chest coffer casket strongbox box lid needle urn lock"), re.I)
_HIDDEN = re.compile(
    rf"\b{_UNSEEN} (?:in|inside|within|behind|under\w*|beneath|among|compartment|panel|niche|lever|drawer|catch)\b"
    r"|\b(?:is|are) (?:hidden|concealed)\b|\bfalse (?:bottom|back)|\bloose (?:stone|brick|flagstone|board)"
    r"|\bsearch\w* (?:\w+ ){0,4}(?:reveals?|finds?|turns up|uncovers?)",
    re.I,
)
_DENIED = re.compile(r"\b(?:no|not|never|nor|isn[’']t|without)\b(?: \w+){0,2} $", re.I)
_COINS = re.compile(r"(?<![\dd,.])(\d{1,3}(?:[, ]\d{3})+|\d{1,7}) ?([cseg]p|pp|gold(?: pieces| coins)?)\b", re.I)
_IN_GOLD = {"c": 0.01, "s": 0.1, "e": 0.5, "g": 1, "p": 5}
_SAVE = re.compile(r"\bsav\w+ (?:throw )?(?:vs\.?|versus|against) (?:dragon )?(\w{4})", re.I)
_SAVES: dict[str, Save] = {"deat": "death", "pois": "death", "wand": "wands", "para": "paralysis"}
_SAVES |= {"petr": "paralysis", "brea": "breath", "spel": "spells", "magi": "spells"}
_HARM = re.compile(r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+[-–]\d+)\)? (?:\w+ ){0,3}?(?:damage|hp|hit points)", re.I)

_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_DIRECTION = re.compile(
    r"(?i:\b((?:north|south)(?:[- ]?(?:east|west))?|east|west)(?:ern|wards?)?\b)|(?<![\w'’])([NS][EW]?|[EW])(?![\w'’])"
)
_CLIMB = re.compile(r"\b(?:(up|ascend|climb)|down|descend)(?:s|ing|wards?|stairs)?\b", re.I)
_PASSAGE = re.compile(
    rf"\b(?:{_WAY}|corridor|arch\w*|steps|ladder|gate|portcullis|shaft|path|leads?|opens?|[ad]e?scend\w*)\b", re.I
)
_POINT = r"(?:north|south|east|west)"
_OPEN_WAY = re.compile(rf"\b(?:passage|corridor|tunnel|archway)s? (?:(?:leads?|runs?|goes|go|to the) )?{_POINT}", re.I)
_ANOTHER_WAY = re.compile(rf";|,? (?:while|and) (?=(?:an?|the|another) )|(?<=[\d)])(?:,? and|,) (?={_POINT})")
_TARGET = re.compile(
    rf"(?:(?P<word>\b(?:area|room|location)s? |#|→ ?|-> ?)|\b(?:to|into|towards?) |\()(?P<key>{NUMBER})"
    r"(?![\w'’′%]|[-,.]\d| ?(?:f(?:ee|oo)?t|[gsc]p|hp|turns?|rounds?|damage|in 6)\b|-\w)",
    re.I,
)
_NUMBERED = re.compile(r"\d")
_DOORS: dict[Door, re.Pattern[str]] = {
    "secret": re.compile(rf"\b{_UNSEEN}\b", re.I),
    "locked": re.compile(r"(?<!not )\b(?:locked|barred|bolted|padlocked)\b", re.I),
    "stuck": re.compile(r"(?<!not )\b(?:stuck|jammed|swollen|rusted shut)\b", re.I),
    "door": re.compile(r"\b(?:(?:trap)?doors?|gates?|portcullis|hatch)\b", re.I),
}
_SELF_CLOSING = re.compile(r"self-closing|(?:swings?|slams?) shut|(?:closes|shuts) (?:by )?itself", re.I)


def hidden_in(notes: list[Block]) -> list[Feature]:
    """At most one of each kind from a paragraph, since its later sentences go on about the same thing."""
    found: list[Feature] = []
    for above, block in zip([None, *notes], notes, strict=False):
        if block.depth or _lists_exits(block):
            continue
        text = f"{above.text}: {block.text}" if above and above.depth and len(above.text) < 20 else block.text
        parts = [part for part in sentences(text) if not has_stats(part)]
        starts: dict[FeatureKind, int] = {}
        for at, sentence in enumerate(parts):
            if kind := _kind(sentence):
                starts.setdefault(kind, at)
        if "trap" in starts and any("trap" in feature.kind for feature in found) and _THE_TRAP.search(text):
            del starts["trap"]  # more about the one above
        if len(starts) > 1:
            starts.pop("other", None)
        for kind, at in starts.items():
            end = min((later for later in starts.values() if later > at), default=len(parts))
            found.append(_feature(kind, " ".join(parts[at:end])))
    for block in filter(_lists_exits, notes):
        if not any(feature.kind == "secret_door" for feature in found):
            found += [_feature("secret_door", way) for way in _clauses(block) if _DOORS["secret"].search(way)]
    return found


def _says(pattern: re.Pattern[str], sentence: str) -> bool:
    return any(not _DENIED.search(sentence[: found.start()][-40:]) for found in pattern.finditer(sentence))


def _kind(sentence: str) -> FeatureKind | None:
    if _says(_SECRET_WAY, sentence):
        return "secret_door"
    if _says(_TRAP, sentence):
        return "trap"
    if _COINS.search(sentence) or re.match(r"(?:Treasure|Loot)[:.](?! No)", sentence):
        return "treasure"
    return "other" if _says(_HIDDEN, sentence) else None


def _feature(kind: FeatureKind, text: str) -> Feature:
    line = clipped(re.sub(r"^(?:Treasure|Trap)[:.] ", "", text), LONGEST_LINE)  # the kind says so already
    if kind == "trap":
        harm, save = _HARM.search(text), _SAVE.search(text)
        return Feature(
            kind="treasure_trap" if _ON_TREASURE.search(text) else "trap",
            text=line,
            damage=amount(harm[1].lower()) if harm else None,
            save=_SAVES.get(save[1].lower()) if save else None,
        )
    worth = sum(int(re.sub(r"\D", "", count)) * _IN_GOLD[coin[0].lower()] for count, coin in _COINS.findall(text))
    # "Worth 50 gp each" needs a count that only the referee can be sure of.
    certain = kind == "treasure" and worth and not re.search(r"\b(?:each|apiece)\b", text)
    return Feature(kind=kind, text=line, value=min(round(worth), 9_999_999) if certain else None)


def _lists_exits(block: Block) -> bool:
    return bool(re.match(r"(?:Exits?|Doors|Connections?|Leads to)\b ?[:.]", block.text, re.I))


def _clauses(block: Block) -> Iterator[str]:
    if _lists_exits(block):
        listed = re.split(r"[:.]", block.text, maxsplit=1)[1]
        for part in re.split(r";|\. ", listed):
            ways = [""]
            # A comma parts two ways, or only a direction from the rest of its way.
            for piece in re.split(r"(?<=,)(?![^()]*\))", part):
                again = (_direction(piece) and _direction(ways[-1])) or all(map(_NUMBERED.search, (piece, ways[-1])))
                ways += [piece] if again else [ways.pop() + piece]
            yield from (way.strip(" ,") for way in ways)
        return
    for sentence in sentences(block.text):
        first, *others = _ANOTHER_WAY.split(sentence)
        yield first
        # In "passages go north to 2 and east to 3", the second way borrows its noun.
        yield from (f"exit {way}" if re.match(_POINT, way) and _PASSAGE.search(first) else way for way in others)


def exits_in(notes: list[Block], keys: set[str], titles: dict[str, str]) -> list[Exit]:
    """`titles` gives what to call each other location that the text may name, by its title in lower case."""
    exits: list[Exit] = []
    for block in notes:
        listed = _lists_exits(block)
        for clause in _clauses(block) if not has_stats(block.text) else ():
            direction = _direction(clause)
            if not (listed or _PASSAGE.search(clause) or (direction and block.lead)):
                continue
            targets = [found["key"] for found in _TARGET.finditer(clause)]
            targets += re.findall(rf"\b{NUMBER}\b", clause) if listed else []
            to = next((key for key in targets if key in keys), "") or _by_title(clause, titles)
            door = next((door for door, pattern in _DOORS.items() if pattern.search(clause)), "open")
            a_door = door != "open" and _DOORS["door"].search(clause)
            barred = a_door and door in ("locked", "stuck")
            if to or (direction and (listed or a_door or _OPEN_WAY.search(clause))) or barred:
                closes = bool(_SELF_CLOSING.search(clause))
                _add(exits, Exit(direction=direction, to=to, door=door, self_closing=closes))
    return exits


def _direction(clause: str) -> str:
    if found := _DIRECTION.search(clause):
        return re.sub("[- ]", "", found[1].lower()) if found[1] else "".join(_COMPASS[x] for x in found[2].lower())
    climb = _CLIMB.search(clause)
    return "" if not climb else "up" if climb[1] else "down"


def _by_title(clause: str, titles: dict[str, str]) -> str:
    for found in re.finditer(r"\b(?:to|into) (?:the )?(?=((?:[\w'’-]+ ?){1,5}))", clause.lower()):
        following = found[1].split()
        for length in range(len(following), 0, -1):
            if (title := " ".join(following[:length])) in titles:
                return titles[title]
    return ""


def _add(exits: list[Exit], new: Exit) -> None:
    """A way that is mentioned twice is one way."""
    for at, old in enumerate(exits):
        same_way = old.direction == new.direction or not (old.direction and new.direction)
        same_end = old.to == new.to or not (old.to and new.to)
        shared = (old.to and old.to == new.to) or (old.direction and old.direction == new.direction)
        if same_way and same_end and (shared or (old.door == new.door and not (new.to or new.direction))):
            exits[at] = Exit(
                direction=old.direction or new.direction,
                to=old.to or new.to,
                door=min(old.door, new.door, key=[*_DOORS, "open"].index),
                self_closing=old.self_closing or new.self_closing,
            )
            return
    exits.append(new)
