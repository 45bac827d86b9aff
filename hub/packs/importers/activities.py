"""What a spell or an item does when it is used, from its prose."""

import re

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.actions import regardless, save_of
from tablekeep.hub.packs.importers.outcomes import Outcome, damage_in, duration_of, outcome_of
from tablekeep.hub.packs.importers.records import Note
from tablekeep.hub.packs.importers.wording import ABILITY, COUNT, COUNTS, DICE, save_in, sentences

_AREA = re.compile(
    r"(\d{1,4})[- ](?:foot|ft\.?)[- ](?:(?:radius|long)[, -]*(?:\d+-foot[- ]\w+ )?)?"
    r"(sphere|cube|cone|line|cylinder|emanation|radius|square)"
    r"|\b(line) (?:of \w+ )?(?:that is )?(\d{1,4}) feet long",
    re.I,
)
_SHAPES = {"emanation": "sphere", "radius": "sphere", "square": "cube"}
_ASKS = re.compile(rf"\b(makes?|succeeds? on|attempts?|fails?) (?:an? )?(?={ABILITY} sav)", re.I)
# A ward's save is made later, by whoever attacks its bearer.
_OF_AN_ATTACKER = re.compile(r"\battacker\b|\b(?:who|that) (?:targets|hits|attacks)\b")
_OWN_MODIFIER = r"( (?:\+|plus) your spellcasting (?:ability )?modifier)?"
_AMOUNT = rf"({DICE}|\d{{1,3}})"
_RESTORES = {
    kind: re.compile(
        rf"{verb} (?:a number of )?(?:{what} equal to {_AMOUNT}{_OWN_MODIFIER}|{_AMOUNT}{_OWN_MODIFIER} {what})", re.I
    )
    for kind, verb, what in (
        ("heal", "(?:regains?|heals?(?: for)?|restor(?:es|ing))", "(?:hit points|hp)"),
        ("temp_hp", "gains?", "temporary hit points"),
    )
}


def area_in(text: str) -> Json | None:
    found = _AREA.search(text)
    shape = (found[2] or found[3]).lower() if found else ""
    return {"shape": _SHAPES.get(shape, shape), "size": int(found[1] or found[4])} if found else None


def time_in(text: str) -> str | None:
    found = re.search(r"\b(bonus|reaction|action)\b", text.lower())
    return found[1] if found else None


def note_unrolled(text: str, played: object, note: Note) -> None:
    """Names the dice in the text that nothing in `played` rolls."""
    if unrolled := [each for each in dict.fromkeys(re.findall(r"\b\d\d?d\d+\b", text)) if each not in f"{played} 1d20"]:
        note(msg("{dice} in its text is left for the table to roll", dice=", ".join(unrolled[:6])))


def activity_in(text: str) -> tuple[Json, list[str]]:
    """The activity, and the sentences on its hit or its save that are left for the table. A save has the user's DC."""
    text = re.sub(rf"({DICE}) (\w+) damage \+ your spellcasting", r"\1 \2 damage plus your spellcasting", text)
    text = re.sub(rf"(\w+ damage) equal to ({DICE})", r"\2 \1", text)
    activity: Json = {"targets": {"who": "foe"}, "effects": []}
    left: list[str] = []
    attack = re.search(r"\b(melee|ranged) spell attack", text, re.I)
    if attack and (
        hit := re.search(
            r"(?:(?:On (?:a )?hit|If (?:it|the attack) hits)[,:]?|\bHit:) ([^\n]*)", text[attack.end() :], re.I
        )
    ):
        outcome = outcome_of(
            sentences(re.split(r"[^.]*\bsaving throw", hit[1])[0] or hit[1].partition(" and ")[0]), text
        )
        activity |= {"attack": attack[1].lower(), "effects": _effects(outcome, hit[1], on="hit")}
        left += outcome.left
    asked = text if save_in(text) else _ASKS.sub(r"\1 a DC 10 ", text, count=1)
    save, failure, _ = save_of(asked, asked)
    lead = (sentences(asked[: found.start]) or [""])[-1] if (found := save_in(asked)) else ""
    if _OF_AN_ATTACKER.search(lead):
        save = None
    if save:
        activity["save"] = {"ability": save["ability"]} | ({"dc": str(save["dc"])} if asked == text else {})
        activity["effects"] += [*(() if attack else regardless(asked)), *_effects(failure, text, half=save["half"])]
        left += (sentence.replace("DC 10 ", "") if asked != text else sentence for sentence in failure.left)
    if not (save or attack):
        activity |= _unopposed(text)
    rays = re.search(rf"\b({COUNT}) (?:\w+ )?(?:rays|beams|bolts|darts)\b", text[:200])
    if rays and activity["effects"] and not save:
        activity["repeats"] = str(COUNTS[rays[1]])
    activity["targets"] |= _reach(text, lead, activity)
    return activity, left


def _reach(text: str, before_save: str, activity: Json) -> Json:
    """The area that it covers, or how many it reaches."""
    several = activity["effects"] and re.search(
        r"\b(?:each|every|all|any) (?:\w+ )?(?:creature|target)s?\b", text, re.I
    )
    around = re.search(r"\beach creature within (\d\d?) feet of (?:that|the) point", before_save, re.I)
    if several and (area := {"shape": "sphere", "size": int(around[1])} if around else area_in(text)):
        return {"area": area}
    if most := re.search(rf"\bup to ({COUNT}) (?:\w+ )?(?:creatures|targets|humanoids)", text, re.I):
        return {"count": str(COUNTS[most[1].lower()])}
    return {"count": None} if several and "repeats" not in activity else {}


def _unopposed(text: str) -> Json:
    for kind, pattern in _RESTORES.items():
        if found := pattern.search(text):
            value = (found[1] or found[3]).replace(" ", "") + "+{mod}" * bool(found[2] or found[4])
            own = re.search(r"\byou $", text[: found.start()], re.I)
            return {"targets": {"who": "self" if own else "friend"}, "effects": [{"do": kind, "value": value}]}
    if few := re.search(r"If the target has \d+ Hit Points or fewer.*", text, re.I):
        return {"effects": outcome_of(sentences(few[0]), text).effects}
    for sentence in sentences(text)[:3]:
        unsure = re.search(
            r"\b(?:extra|additional|if|when(?:ever)?|each time|you take|for every|save|saving)\b", sentence, re.I
        )
        if not unsure and (parts := damage_in(sentence)):
            return {"effects": _effects(Outcome(parts), sentence)}
    return {}


def _effects(outcome: Outcome, text: str, **how: object) -> list[Json]:
    effects: list[Json] = [
        {"do": "damage", "value": part["dice"], "name": part["type"], **how} for part in outcome.damage
    ]
    if effects and re.search(r"damage (?:\+|plus) your spellcasting", text):
        effects[0]["value"] += "+{mod}"
    on = {"on": how["on"]} if "on" in how else {}
    for cause in outcome.conditions:
        lasts = duration_of({key: value for key, value in cause.items() if key not in ("condition", "when")})
        effects.append(
            {"do": "condition", "name": cause["condition"], "when": cause.get("when"), "duration": lasts, **on}
        )
    return effects + [effect | on for effect in outcome.effects]
