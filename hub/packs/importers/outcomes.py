"""What a hit or a failed save does, from the sentences that say so. What is not understood is left for the table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from tablekeep.hub.engine.game.fields import Json, clipped
from tablekeep.hub.packs.importers.wording import CONDITIONS, DAMAGE, damage_part, ending_in

MOST_SENTENCES = 30  # any more are only in its description
DRAIN = re.compile(r"hit point maximum (?:(?:is )?reduced|decreases) by an amount equal", re.I)
_NAMES = "|".join(CONDITIONS)
_LISTED = rf"(?:{_NAMES})(?: \([^()]{{0,30}}\))?(?:,? (?:and )?(?:knocked |falls? )?(?:{_NAMES}))*"
_CAUSED = re.compile(
    r"\b(?:is|are|be|(?<=and )being|gets?|becomes?|becoming|fall(?:s|ing)?|knocked"
    r"|knocks (?:it|them|the target)|lands?|ha(?:s|ve) the|gains? the"
    r"|gives? it the|and|or|rendered|left)"
    rf"(?: (?:also|magically|permanently|temporarily|then|instantly|immediately|considered|still))* ({_LISTED})\b"
    r"(?! (?:creature|target|condition ends))",
    re.I,
)
# Clauses that name a condition without causing it.
_ASIDE = re.compile(
    rf"\b(?:if|while|unless|until|whenever|when|as long as|that (?:is|are|has)|who (?:is|are)|against being"
    rf"|immune to)\b"
    rf"(?:[^,.;()]|\([^()]{{0,80}}\)|, (?=(?:or )?(?:{_NAMES})))*"
    rf"|\b(?:isn't|aren't|not|no longer|can't be|nobody|no one|no creature) (?:\w+ ){{0,3}}?{_LISTED}",
    re.I,
)
_EITHER = re.compile(rf"(?:{_NAMES}) or (?:{_NAMES})", re.I)  # somebody's choice
_GATE = re.compile(r"(?:In addition, |Additionally, )?(If|When|Whenever) ([^,]{1,200}), ", re.I)
_SIZE = re.compile(r"\b(Tiny|Small|Medium|Large|Huge)(?: size| creature)? or smaller", re.I)
_LATER = re.compile(r" (?:at the (?:start|end|beginning)|every|each|per|for (?:each|every)|when|if it)\b")
_NOT_AT_ONCE = re.compile(r"While|Until|An? \w+ed |The \w+ed |[\w ,]{0,16}[Aa]t the (?:start|end)(?!.* or take)")
_ROLLS = {"attack rolls": "attacks", "ability checks": "checks", "saving throws": "saves"}
_ROLLS_LISTED = rf"((?:(?:all )?(?:{'|'.join(_ROLLS)})(?:,? and |, )?)+)(?=\.|$| until| for \d)"
_EACH_TURN = re.compile(r" at the (start|end) of each of (?:its|the (?:target|creature)'s) turns")
_FAILED = re.compile(
    r"the target is a creature or a flammable object.*"
    r"|(?:the|this|that|its) (?:\w+ )?sav(?:e|ing throw) (?:fails|is failed)|[\w ]{1,20} fails?(?: \w+){0,4}"
)
# Lasting states that are not conditions of the rules, by the words that cause them.
_STATES = {
    "cursed": r"\b(?:is|be|becomes?) cursed|\bcurse\b", "diseased": r"\bdisease|\b[Ii]nfect|\bcontracts?\b",
    "confused": r"\bconfus(?:ed|ion)\b", "dominated": r"\bdominated?\b", "possessed": r"\bpossess(?:ed|es)\b",
    "burning": r"starts burning|catch(?:es)? (?:on )?fire|set on fire", "suffocating": r"suffocat",
    "wounded": r"\bwound\b|\bbleed",
}  # fmt: skip
_LASTS = re.compile(
    r"\buntil\b|\bfor (?:the next )?\w+(?: ?[-+] ?\d)? (?:round|minute|hour|day)|disadvantage|penalty|\bages?\b"
    r"|polymorph|compulsion|\d (?:points? of )?(?:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma)",
    re.I,
)
# All that a sentence may say besides its damage, conditions and ending, and still leave nothing for the table.
_UNDERSTOOD = re.compile(
    rf"{_NAMES}|\bfor \d+ (?:round|minute|hour)s?|until (?:the )?(?:start|end) of [\w' -]{{1,40}} next turn"
    r"|for the duration|\(save ends[\w ]*\)|\(escape DC \d+\)|\b(?:tiny|small|medium|large|huge) or smaller"
    r"|\bfrom (?:one of|both|all) [\w' ]{1,30}"
    r"|\b(?:a|an|the|it|its|itself|they|their|those|that|this|who|target|creature|is|are|be|has|have|become|take|taking"
    r"|and|or|plus|on|of|as|at|to|if|in|by|with|also|must|make|can|each|end|ending|turn|effect|repeat|save|saving|throw"
    r"|fail|failed|failure|success|successful|succeed|one|half|much|damage|only|condition|knocked|fall|until|grapple"
    r"|while|way|after|minute|automatically|hit|addition|not|isn't|aren't|no|halve|negate|reduce|prevent|1)s?\b",
    re.I,
)


@dataclass
class Outcome:
    damage: list[Json] = field(default_factory=list)
    conditions: list[Json] = field(default_factory=list)
    effects: list[Json] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # sentences that say more than these do

    def __bool__(self) -> bool:
        return bool(self.damage or self.conditions or self.effects)


def says_more(sentence: str) -> bool:
    return len(re.findall(r"\w+", _UNDERSTOOD.sub("", DAMAGE.sub("", _EITHER.sub("two words", sentence))))) > 1


def only_if(text: str) -> str | None:
    size = _SIZE.search(text)
    return f"target.size <= {size[1].lower()}" if size else None


def damage_in(sentence: str) -> list[Json]:
    """The first damage that is taken at once, with the parts that are added to it."""
    starts = (found for found in DAMAGE.finditer(sentence) if not _LATER.match(sentence, found.end()))
    verb = r"(?:^|\b(?:tak(?:es?|ing)|suffer(?:s|ing)?|deal(?:s|ing)?|do(?:es|ing)|caus(?:es?|ing)|inflicts?|for|or) )"
    part = next(
        (found for found in starts if re.search(rf"{verb}(?:an? \w+ )?$", sentence[: found.start()][-30:])), None
    )
    parts = []
    while part and not _LATER.match(sentence, part.end()):
        parts.append(damage_part(part))
        joint = re.match(r",? (?:plus|and|\+) ", sentence[part.end() :])
        part = DAMAGE.match(sentence, part.end() + joint.end()) if joint else None
    return parts


def outcome_of(said: list[str], whole: str, when: str | None = None) -> Outcome:
    """`said` are the sentences, `whole` is all of the action's text, and `when` limits whom it can hold."""
    outcome, applied = _sifted(said[:MOST_SENTENCES], whole, when)
    ending = ending_in(" ".join(sentence for sentence, _ in applied), whole)
    causes: dict[str, Json] = {}
    for sentence, limit in applied:
        if not outcome.damage and not _NOT_AT_ONCE.match(sentence):
            outcome.damage = damage_in(sentence)
        limit = limit or next((cause.get("when") for cause in causes.values()), None)
        for name in conditions_in(sentence):
            lasts = {} if name in ("prone", "exhaustion") else ending
            causes.setdefault(name, {"condition": name, **lasts, **({"when": limit} if limit else {})})
        outcome.effects += _hindrances(sentence, whole)
        if not causes and re.search(r"(?:target|[Ii]t) (?:is cursed|starts burning)", sentence):
            outcome.effects += reminder([sentence], whole)
    outcome.conditions = list(causes.values())
    if "slowed" in causes:
        outcome.effects = []
        causes["slowed"] |= {} if ending.get("until") else {"rounds": ending.get("rounds", 10)}
    return outcome


def _sifted(said: list[str], whole: str, when: str | None) -> tuple[Outcome, list[tuple[str, str | None]]]:
    """What hangs on a test, as an outcome. Beside it, the sentences that hold, each with its limit on the target."""
    outcome, applied = Outcome(), list[tuple[str, str | None]]()
    unsure = False  # after a test that the hub cannot make, what follows may hang on it
    for sentence in said:
        gate = _GATE.match(sentence)
        if (gate and not _always(gate[2])) or "reduced to 0" in sentence.partition(" and ")[0]:
            outcome.effects += (few := _at_few_hit_points(sentence))
            outcome.left += [sentence] * (not few)
            unsure = True
        elif gate or not unsure:
            applied.append((sentence[gate.end() :] if gate else sentence, only_if(sentence) or when))
            outcome.left += _left_of(applied[-1][0], whole)
        elif sentence.startswith(("Otherwise", "It otherwise")) and outcome.effects:
            test = outcome.effects[-1]["when"]
            hurt = [{"do": "damage", "value": part["dice"], "name": part["type"]} for part in damage_in(sentence)]
            outcome.effects[:0] = [effect | {"when": f"not {test}"} for effect in hurt]
        else:
            outcome.left.append(sentence)
    return outcome, applied


def _left_of(sentence: str, whole: str) -> list[str]:
    """Its clauses that the hub does not apply, so that the table applies nothing twice."""
    clauses = re.split(r",? and (?=the |it |has |is |takes |becomes? )|; ", sentence)
    done = (_hindrances(clause, whole) or DRAIN.search(clause) or not says_more(clause) for clause in clauses)
    left = "; ".join(clause for clause, applied in zip(clauses, done, strict=True) if not applied)
    left = re.sub(r"^(?:and|or) ", "", left).rstrip(".")
    return [f"{left[0].upper()}{left[1:]}."] if left else []


def _always(test: str) -> bool:
    """Whether "If …," asks no more than the hub can tell: that the save failed, or the target's size."""
    rest = re.sub(r"\b(?:the|target|foe|victim|it|it's|is|a|creature|size)\b", "", _SIZE.sub("", test), flags=re.I)
    return not rest.strip() or bool(
        _FAILED.fullmatch(test) and not re.search(r"by \d|again|second|already|times|twice|three", test)
    )


def conditions_in(sentence: str) -> Iterator[str]:
    # "Until the grapple ends, it is restrained" keeps its main clause, as "it is paralyzed while poisoned" does.
    main = _ASIDE.sub("", sentence)
    for found in _CAUSED.finditer(_EITHER.sub("", main)):
        yield from re.findall(_NAMES, found[1].lower())
    if re.search(r"grappl(?:ing|es?) (?:it|the target)", main):
        yield "grappled"
    for verb in re.findall(r"\b(blind|deafen|frighten|paralyz|stun)e?s (?:all|each|every|the target|it)\b", main):
        yield f"{verb.replace('stun', 'stunn')}ed"
    if re.search(r"falls? asleep", main):
        yield "unconscious"
    if re.search(r"(?:gains?|suffers?|takes?|or) (?:1|one|a) (?:level of exhaustion|exhaustion level)", main, re.I):
        yield "exhaustion"
    halved = re.search("speed is (?:halved|reduced by half)", main, re.I) and "reactions" in main.lower()
    if halved or re.search(r"\b(?:be|is) slowed (?:for|until)", main):
        yield "slowed"
    if re.search("disadvantage on Strength-based", main, re.I):
        yield "weakened"


def _at_few_hit_points(sentence: str) -> list[Json]:
    found = re.match(r"If the \w+ has (\d+) Hit Points or fewer, (it .*)", sentence, re.I)
    if not found:
        return []
    lasts = duration_in(found[2], sentence)
    effects = [{"do": "condition", "name": name, "duration": lasts} for name in conditions_in(found[2])]
    return [effect | {"when": f"target.hp <= {found[1]}"} for effect in effects or _hindrances(found[2], sentence)]


def _hindrances(sentence: str, whole: str) -> list[Json]:
    """Changes to the target's numbers, which need an end that the hub can count."""
    if re.search(r"^(?:The target|[Ii]t) dies(?:[,.]|$)", sentence):
        return [{"do": "kill"}]
    if re.search(
        r"^(?:(?:against [\w ]{1,20} )?or|it) (?:immediately |instantly )?drops? to 0 hit points", sentence, re.I
    ):
        return [{"do": "damage", "value": "{target.hp + target.temp_hp}"}]
    found = _changes(sentence)
    lasts = duration_in(sentence.replace("before the end", "until the end"), whole) if found else {}
    if not (lasts.get("until") or lasts.get("rounds")):
        return []
    text = " ".join(line for line, _ in found)
    return [{"do": "condition", "text": text, "rules": [rule for _, rule in found], "duration": lasts}]


def _changes(sentence: str) -> list[tuple[str, Json]]:
    """Each rule that it lays on the target, with a line that says so."""
    found: list[tuple[str, Json]] = []
    if slower := re.search(r"speed (?:decreases|is reduced) by (\d\d?) f", sentence, re.I):
        found.append((f"{slower[1]} ft. slower.", {"selector": "speed", "value": f"-{slower[1]}"}))
    if re.search(r"speed is (?:halved|reduced (?:by|to) half)", sentence, re.I):
        found.append(("Half speed.", {"selector": "speed", "mode": "multiply", "value": "1/2"}))
    if re.search(r"speed (?:is|becomes|is reduced to) 0", sentence, re.I):
        found.append(("Cannot move.", {"selector": "speed", "mode": "set", "value": "0"}))
    if re.search(r"can't regain hit points", sentence, re.I):
        found.append(("Cannot be healed.", {"selector": "healed", "mode": "set", "value": "0"}))
    if penalty := re.search(r"takes a (-\d) penalty to AC", sentence):
        found.append((f"Armour class {penalty[1]}.", {"selector": "ac", "value": penalty[1]}))
    if re.search(r"has disadvantage on (?:the|its) next attack roll", sentence, re.I) and "target" in sentence:
        found.append(
            ("Its next attack is at disadvantage.", {"selector": "attacks", "mode": "disadvantage", "once": True})
        )
    if rolls := re.search(rf"(?:has|have|suffers?) disadvantage on {_ROLLS_LISTED}", sentence, re.I):
        selectors = [selector for words, selector in _ROLLS.items() if words in rolls[1].lower()]
        found.append((f"Disadvantage on {rolls[1]}.", {"selector": selectors, "mode": "disadvantage"}))
    if re.search(r"(?:is|becomes?) vulnerable to all damage", sentence):
        found.append(("Vulnerable to all damage.", {"selector": "vulnerable", "mode": "grant"}))
    return found


def duration_in(said: str, whole: str) -> Json:
    return duration_of(ending_in(said, whole))


def duration_of(ending: Json) -> Json:
    """A stat block's ending of a condition, as an effect has it."""
    ends_on = {"ends_on": ["damaged"]} if ending.pop("broken_by", None) else {}
    return {key: str(value) if key in ("rounds", "escape_dc") else value for key, value in ending.items()} | ends_on


def reminder(said: list[str], whole: str, later: Iterable[str] = ()) -> list[Json]:
    """For a lasting effect that is no condition of the rules: a mark on the target, with its words and its end.

    Of the `later` sentences, those on "the cursed target" give it their rules.
    """
    text = re.sub(r"^\W*(?:against [\w ]{1,20}? )?(?:or )?", "", " ".join(said))
    name = next((name for name, words in _STATES.items() if re.search(words, text, re.I)), None)
    if not name and (DRAIN.search(text) or not _LASTS.search(text)):
        return []
    lasts = duration_in(text, whole) | ({"outlasts_rests": True} if name in ("cursed", "diseased") else {})
    activities = [
        {"trigger": f"turn_{turn[1]}", "effects": [{"do": "damage", "value": part["dice"], "name": part["type"]}]}
        for found in islice(DAMAGE.finditer(text), 1)
        if (turn := _EACH_TURN.match(text, found.end())) and (part := damage_part(found))
    ]
    words = clipped(text[0].upper() + text[1:], 240)
    bearer = (each for each in (*said, *later) if re.match(r"(?:The|An?) (?:cursed|afflicted|diseased) \w+", each))
    rules = [rule for sentence in bearer for _, rule in _changes(sentence)]
    mark = {"do": "condition", "name": name, "text": words, "duration": lasts, "activities": activities}
    return [mark | {"rules": rules} if rules else mark]
