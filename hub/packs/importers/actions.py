"""Reads a stat block's action from its prose, since no published list has its riders in any other form."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.packs.importers.outcomes import (
    DRAIN,
    MOST_SENTENCES,
    Outcome,
    conditions_in,
    damage_in,
    only_if,
    outcome_of,
    reminder,
    says_more,
)
from tablekeep.hub.packs.importers.records import dice, prose, slug
from tablekeep.hub.packs.importers.shorthand import spelled_out
from tablekeep.hub.packs.importers.wording import CONDITIONS, DAMAGE, Asked, damage_part, save_in, sentences

MOST_PARTS = 12  # of a hit's damage
_ATTACK = re.compile(
    r"(?P<reach>Melee or Ranged|Melee|Ranged) (?:(?P<how>Weapon|Spell) (?:or \w+ )?)?Attack(?: Roll)?[:.,]? ?"
    r"(?P<bonus>[-+] ?\d\d?|\d\d?(?= to hit))(?: to hit)?|(?P<bare>[-+] ?\d\d?) to hit\b(?! with spell)",
    re.I,
)
_HIT = re.compile(r"\bHit ?[:.] ?")
_DISTANCES = re.compile(
    r"(?: \([^()]*\))?(?:,? (?:or )?(?:reach |range )?[\d/]+ ?f(?:ee)?t\.?)*(?:, (?:one|1) [a-z ]+)?[.,:;]? ?", re.I
)
_LABEL = re.compile(
    r"\b((?:First |Second |Subsequent )?Failures?(?: by \d+ or More| or Success)?(?=:| The | It )|Success(?=:)):? ?"
)
_PART = re.compile(
    r"(?:^\W{0,3}|(?<= )- )(?:\d\d?[.:)] )?([A-Z][\w']+(?: [A-Z][\w']+){1,2}|[A-Z][a-z]+(?=\.))[.:]\W{0,3} (?!DC)", re.M
)
# Later sentences that still say what a failed save or a hit does.
_GOES_ON = re.compile(
    r"On (?:a )?fail(?:ed sav\w+(?: throw)?|ure)?\b(?!ed)(?!, the (?:target|creature) is petrified| by)"
    r"|Until th\w+ (?:poison|grapple) ends"
    r"|(?:A swallowed|The engulfed) (?:creature|target)|If it is \w+ or smaller|Failure (?:means|indicates)"
    r"|If (?:the|this|it|they|a) [\w ]{0,20}fail(?:s|ed)?(?: [a-z]+){0,4},"
    r"|(?:Those|[\w ]{0,12}(?:[Cc]reature|[Tt]arget)s?) (?:that|who) fails?(?![^.]{0,30}\bby \d)"
    rf"|While (?:{'|'.join(CONDITIONS)}|[A-Z][a-z]+ed)(?: in this way)?, (?:the \w+|it|a creature) (?:is|has the) "
    r"|The (?:cursed|diseased) \w+ is |A creature \w+ed (?:in )?this way is |The creature is \w+ until the disease"
    r"|(?!.*repeat)[^.]* on a fail(?:ed save|ure)"
)
# Words around a save that show that what it prevents was told first.
_SPARES = re.compile(
    r"(?:with|on|by|;|^) ?a successful $|unless [\w' ]{1,40}$|(?:that|who) (?:makes?|succeeds?|fails?) [\w ]{0,16}$",
    re.I,
)
_HALF = re.compile(
    r"\bhalf (?:as much|the|that|damage|\w+ damage)|\bhalve[sd]? (?:\w+ ){0,2}damage|damage (?:\w+ )?halved"
    r"|damage (?:by|to) half|(?:for|takes?) half|\bhalf on (?:a )?(?:succe|save|pass)",
    re.I,
)
_VARIANTS = {
    "two hands": "two hands", "two-handed": "two hands", "at range": "thrown", "shillelagh": "shillelagh",
    "enlarged": "enlarged", "half of its hit points": "half strength", "half its hit points": "half strength",
    "swarm is Bloodied": "half strength", "target is Bloodied": "bloodied target", "had Advantage": "advantage",
    "straight toward": "charge", "is Grappled": "grappled target", "form": "small form",
}  # fmt: skip
_ONLY_SOMETIMES = re.compile(r" (?:if|against|when) (?:the target is |it is |it's )?(?:an? )?(.*\w)")
_GRAB = re.compile(r"(?:(?:is|and) grappled(?: and restrained)?|grappling the target) \(escape DC \d+\)", re.I)
_CHARGE = re.compile(r"If (.{0,60}?)(?: and )?the [\w -]{1,30} moved [^,]{1,80} straight toward[^,]{0,60}, (.*)")


def read_action(title: str, text: str, limit: Json | None = None) -> list[Json]:
    """One action, or several where the text offers a choice: each breath, one hand or two."""
    name, marks = read_title(title)
    limit = limit or marks.pop("limit", None)
    whole = spelled_out(text)
    actions = []
    for piece_name, piece, description in _choices(whole) or [(name, whole, text)]:
        for label, numbers in _with_unrolled(list(_numbers(piece.strip())), piece):
            named = f"{piece_name[: LONGEST_NAME - 20]} ({label})" if label else piece_name[:LONGEST_NAME]
            words = {"text": _figures(piece, numbers), "description": prose(description)}
            actions.append({"id": slug(named), "name": named, **words, **marks, **numbers})
    if limit:
        limit = limit | ({"pool": slug(name)} if len(actions) > 1 else {})
    return [action | {"limit": limit} for action in actions]


def _choices(text: str) -> list[tuple[str, str, str]]:
    """The name, text and description of each, where it offers several saves. What leads up to them is in the first."""
    parts = list(_PART.finditer(text))
    ends = [*(part.start() for part in parts[1:]), len(text)]
    choices = [
        (part[1], text[part.end() : end], text[part.end() if at else 0 : end])
        for at, (part, end) in enumerate(zip(parts, ends, strict=False))
    ]
    return choices if choices[1:] and all(save_in(piece) for _, piece, _ in choices) else []


def _with_unrolled(variants: list[tuple[str, Json]], text: str) -> list[tuple[str, Json]]:
    """Whatever the wording, damage that no button rolls, and a condition that none gives, is shown to the table."""
    held, first = str(variants).replace(" ", ""), variants[0][1]

    def is_lost(sentence: str) -> bool:
        rolls = (damage_part(found)["dice"] for found in DAMAGE.finditer(sentence))
        parts = [*(rolled for rolled in rolls if "d" in rolled), *conditions_in(sentence)]
        return sentence.startswith("Miss:") or any(part not in held for part in parts)

    lost = " ".join(filter(is_lost, sentences(text)[:MOST_SENTENCES]))
    if lost and ("attack" in first or first["save"]) and not first["by_hand"].endswith("…"):
        for _, numbers in variants:
            kept = (each for each in sentences(numbers["by_hand"]) if each[1:-1] not in lost)
            numbers["by_hand"] = clipped(" ".join([*kept, lost]), 240)
    return variants


def read_title(title: str) -> tuple[str, Json]:
    """The bare name, and the cost and limit that stat blocks put in brackets after it."""
    marks: Json = {}
    if cost := re.search(r"(?:Costs |\()([1-9]) Actions?", title, re.I):
        marks["cost"] = int(cost[1])
    if recharge := re.search(r"Recharges?:? (?:on (?:a )?)?([2-6])", title, re.I):
        marks["limit"] = {"recharge": int(recharge[1])}
    elif uses := re.search(r"([1-9]\d?) ?(?:/|per) ?(Day|Long|Short|Rest)", title, re.I):
        marks["limit"] = {"uses": int(uses[1])} | ({"rest": "short"} if uses[2].lower() in ("short", "rest") else {})
    elif re.search(r"Recharges? (?:after|on)", title, re.I):
        marks["limit"] = {"rest": "short" if "short" in title.lower() else "long"}
    name = re.sub(
        r" ?\([^()]*(?:Costs|\d Actions?|Recharge|(?:/|per) ?(?:Day|Long|Short|Rest))[^()]*\)",
        "",
        " ".join(title[:300].split()),
        flags=re.I,
    )
    return name.strip(" .") or "Action", marks


def _figures(text: str, numbers: Json) -> str:
    """What the GM needs and the hub does not roll: distances, and damage that follows no attack or save."""
    found = [f"reach {feet} ft." for feet in re.findall(r"reach (\d{2,3}) ?f", text)[:1]]
    found += [f"range {feet} ft." for feet in re.findall(r"ranged? (\d{1,4}(?:/\d{1,4})?) ?f", text)[:1]]
    shapes = re.findall(r"(\d{1,4})[- ](?:foot|ft\.?)[- ]{1,2}(cone|line|radius|cube|emanation)", text, re.I)
    shapes += re.findall(r"(\d{1,4})-foot-long, \d+-foot-wide (Line)", text)
    found += [f"{feet}-ft. {shape}" for feet, shape in shapes[-1:] if shape == "Line"] or [
        f"{feet}-ft. {shape}" for feet, shape in shapes[:1]
    ]
    if not found and (save := save_in(text)):
        aim = text.partition("Failure")[0] if save.labelled else text[: save.start]
        found += [f"within {feet} ft." for feet in re.findall(r"within (\d{1,4}) f", aim)[:1]]
    if "attack" not in numbers and not (numbers["save"] or {}).get("damage") and (harm := DAMAGE.search(text)):
        found += ["{dice} {type}".format(**damage_part(harm))] * bool(harm["dice"] and harm["type"])
    found += [f"+{bonus} armour class" for bonus in re.findall(r"adds (\d) to its AC", text)[:1]]
    return ", ".join(found).capitalize()


def _numbers(text: str) -> Iterator[tuple[str, Json]]:
    attack, hit = _ATTACK.search(text), _HIT.search(text)
    if attack and (hit or attack["reach"] or DAMAGE.search(text, attack.end())):
        distances = _DISTANCES.match(text, attack.end())
        yield from _attacks(attack, text, text[hit.end() if hit else distances.end() if distances else 0 :])
        return
    save, failure, _ = save_of(text, text)
    several = re.search(
        r"\b([Ee]ach|Any|any(?= creature that starts)|[Ee]very|All|all) (?:[\w-]+ ){0,3}"
        r"(creature|target|humanoid|enem|foe)|of them"
        r"|\b(?:Creatures|Targets|Those) |\b[Cc]one\b",
        text.partition("Failure")[0] if save else "",
    )
    failure.effects[:0] = regardless(text)
    fields = {"save": save, "area": bool(several), "drains": _drains(text), **_rest(failure)}
    if not save and (grab := _GRAB.search(text)):
        fields["conditions"] = outcome_of([grab[0]], text).conditions
    yield "", fields


def regardless(text: str) -> list[Json]:
    """The damage of "each takes 7 (2d6) fire damage and must make a saving throw", which no save lessens."""
    asked = save_in(text)
    lead = (sentences(text[: asked.start]) or [""])[-1] if asked else ""
    sure = re.search(r"damage,? and must (?:make|succeed on) [\w ]{0,12}$", lead) and not re.match("If|When|At ", lead)
    parts = damage_in(lead) if sure and not _HALF.search(text) and "extra" not in lead else []
    return [{"do": "damage", "value": part["dice"], "name": part["type"], "on": "always"} for part in parts]


def _rest(*outcomes: Outcome) -> Json:
    effects = [effect for outcome in outcomes for effect in outcome.effects]
    left = dict.fromkeys(sentence for outcome in outcomes for sentence in outcome.left)
    return {"effects": effects[:10], "by_hand": clipped(" ".join(left), 240)}


def _attacks(attack: re.Match[str], text: str, effects: str) -> Iterator[tuple[str, Json]]:
    save, failure, before = save_of(effects, text)
    first, *later = sentences(before) or [""]
    variants, end = _hit_damage(first)
    if save and failure.damage[:1] and failure.damage[0] in variants[0][1]:  # "plus 7 poison, or half with a save"
        save["damage"] = failure.damage[-1:]
        variants = [(label, [part for part in parts if part not in save["damage"]]) for label, parts in variants]
    charge = next(filter(None, map(_CHARGE.match, later)), None)
    instead = next((at for at, each in enumerate(later) if "instead of dealing damage" in each.lower()), len(later))
    later, grab = later[:instead], outcome_of(later[instead:], before)
    riders = [first[end:].strip(" ,"), *(each for each in later if not _CHARGE.match(each))]
    hit = outcome_of(riders, before)
    if web := re.search(r"(?:is|are) restrained\b.{0,200}?DC (\d\d?)", before):
        for cause in hit.conditions:
            cause.setdefault("escape_dc", int(web[1]))
    if not (variants[0][1] or hit.conditions or hit.effects or save):
        hit.effects = reminder(riders, text)
    hit.left += [] if grab.conditions else grab.left
    hit.effects = [effect | {"on": "hit"} for effect in hit.effects]
    kind = (
        attack["reach"] or ("ranged" if re.search(r"\brange \d", text) and "reach" not in text else "melee")
    ).lower()
    common: Json = {
        "attack": int(dice(attack["bonus"] or attack["bare"])),
        "reach": "either" if " or " in kind else kind,
        "spell": (attack["how"] or "").lower() == "spell",
        "conditions": hit.conditions,
        "save": save,
        "drains": _drains(effects),
        **_rest(hit, failure),
    }
    for label, damage in variants:
        own: Json = {"reach": "ranged"} if label == "thrown" else {}
        if label and (bonus := re.search(rf"\(([-+]\d\d?) to hit with {label}", text)):
            own["attack"] = int(bonus[1])
        yield label, common | own | {"damage": damage or hit.damage}
    if charge:
        run = outcome_of([charge[2]], text, only_if(charge[1]))
        yield "charge", common | {"damage": variants[0][1] + run.damage, "conditions": hit.conditions + run.conditions}
    if grab.conditions:
        yield "grapple", common | {"damage": [], "conditions": grab.conditions, **_rest(grab)}


def _drains(text: str) -> str | None:
    found = DRAIN.search(text)
    if not found:
        return None
    before = text[: found.start()]
    saved = re.search(r"saving throw or (?:have )?its $|Failure:(?!.*Success)", before)
    return "failure" if saved else "always"


def _hit_damage(sentence: str) -> tuple[list[tuple[str, list[Json]]], int]:
    """Each way to deal a hit's damage, with its label. The number is where the damage ends in the sentence.

    Parts joined by "plus" add up. One that follows "or" stands in for the first, and one with an "if" is a choice.
    """
    found = list(islice(DAMAGE.finditer(sentence), MOST_PARTS))
    if not found or found[0].start() > 1:
        return [("", [])], 0
    labels, ways, choices, end = [""], [[found[0]]], list[tuple[str, Json]](), found[0].end()
    for above, part in pairwise(found):
        joint = sentence[above.end() : part.start()].strip()
        why = re.split(r",|—| plus ", sentence[part.end() :])[0]
        label = next((label for words, label in _VARIANTS.items() if words in why), "")
        adds = joint.endswith(("plus", "+")) or joint == "and"
        if adds and not ways[1:] and (test := _ONLY_SOMETIMES.match(why)):
            choices.append((label := label or clipped(test[1], 17), damage_part(part)))
        elif adds:
            ways[-1].append(part)
            label = label if ways[1:] and not labels[-1] else ""
            labels[-1] = labels[-1] or label
        elif re.search(r"(?:\bor|,)$", joint):
            ways.append([part])
            labels.append(label)
        else:
            break
        end = part.end() + len(why) * bool(label)
    added = ways[0][1:] or ways[-1][1:]  # what is added to one way is added to each that has nothing of its own
    variants = [
        (label or (str(at + 1) if at else ""), [damage_part(part) for part in (way[0], *(way[1:] or added))])
        for at, (label, way) in enumerate(zip(labels, ways, strict=True))
    ]
    usual = variants[0][1]
    variants += [(label, [*usual, part]) for label, part in choices]
    if added and added[-1]["other"]:  # "plus 3 (1d6) fire or cold damage"
        variants.append((added[-1]["other"].lower(), [*usual[:-1], damage_part(added[-1], "other")]))
    return variants, end


def save_of(text: str, whole: str) -> tuple[Json | None, Outcome, str]:
    """The save, what failing it does, and the text that comes before all that."""
    asked = save_in(text)
    if not asked or "regurgitate" in (sentences(text[asked.end :]) or [""])[0]:  # its own, to keep a meal down
        return None, Outcome(), re.split(r"[^.]*regurgitate", text)[0] if asked else text
    before, said, others = (_labelled if asked.labelled else _told)(text, asked)
    gate = (sentences(text[: asked.start]) or [""])[-1] if not asked.labelled else ""
    failure = outcome_of(said, text[asked.end :], only_if(gate) if gate.startswith("If") else None)
    if not failure or (not failure.effects and re.search(r"\bbe (?:cursed|infected)", " ".join(said[:1]))):
        more = [each for each in others[:4] if not re.search(r"immune|succe|on th\w+ sav", each, re.I)]
        failure.effects = reminder(said, whole, more) or reminder([*said, *more], whole)
    failure.left += filter(says_more, others)
    until_the_next = re.split(r"\b(?:must|makes) [\w ]{1,30} saving throw", text[asked.end :], maxsplit=1)[0]
    success = "".join(each for each in others if each.startswith("If the saving throw is successful"))
    half = _HALF.search(" ".join(said) + text[max(0, asked.start - 80) : asked.end] + until_the_next + success)
    save = {"ability": asked.ability, "dc": asked.dc, "damage": failure.damage, "half": bool(failure.damage and half)}
    return save | {"conditions": failure.conditions}, failure, before


def _labelled(text: str, asked: Asked) -> tuple[str, list[str], list[str]]:
    """As 2024 has it: what comes before the save, what its failure does, and the rest."""
    _, *pieces = _LABEL.split(text[asked.end :])
    labelled = list(zip(pieces[::2], pieces[1::2], strict=True))
    failure = next((words for label, words in labelled if label in ("Failure", "First Failure")), "")
    others = [f"{label}: {words.strip()}" for label, words in labelled if words != failure]
    before = re.sub(
        r"(?:, and |(?<=\.) )[^.]{0,160}?the following (?:effect|saving throw)\. ?$", "", text[: asked.start]
    )
    return before, sentences(failure), others


def _told(text: str, asked: Asked) -> tuple[str, list[str], list[str]]:
    """As 2014 has it, where what a failure does follows the save, or with "half damage with a save" precedes it."""
    *earlier, lead = sentences(text[: asked.start] + "|") or ["|"]
    lead = lead.removesuffix("|")
    rest, *later = sentences("|" + text[asked.end :])
    rest = rest.removeprefix("|").strip(" ,")
    failing = [
        sentence
        for above, sentence in pairwise(["", *takewhile(lambda each: not each.startswith("- "), later[:6])])
        if _GOES_ON.match(sentence)
        or (above.startswith("On a fail") and sentence.startswith("In addition, the target"))
    ]
    said, others = [rest, *failing], [sentence for sentence in later if sentence not in failing]
    if not _SPARES.search(lead) or rest.startswith("or ") or (failing and not _HALF.search(lead + rest)):
        return " ".join([*earlier, re.sub(r"(?:,? and |^)(?!\d)[^,]*$", "", lead)]), said, others
    if re.search(r"fails? an? $", lead):
        return " ".join(earlier), [lead, *said], others
    spared = re.split(r",? or (?:\w+ ){0,2}(?:half|no)\b|;| unless ", lead)[0]
    if re.match(r"(?:A|An|Any|Each|Those|\w+s)\b[\w ]{0,24}(?:successful|succeeds? on an?) $", lead) and earlier:
        spared = next((each for each in reversed(earlier) if damage_in(each)), earlier[-1])
    if DAMAGE.match(spared) and not _HALF.search(lead + rest):  # a hit's own damage, which the save does not touch
        own, _, spared = re.sub(r",? and (?!\d)", "|is ", spared, count=1).partition("|")
        return " ".join([*earlier, own]), [spared, *failing], others
    if DAMAGE.match(spared):  # of a hit, whose conditions the save does not touch
        return " ".join([*earlier, spared]), [re.split(r",? and (?!\d)", spared)[0], *failing], [rest, *others]
    return " ".join([*earlier, spared]), [spared, *failing], [rest, *others]
