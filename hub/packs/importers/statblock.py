"""The parts of a monster that every source writes the same way: defences, traits and actions."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import ACTION_LISTS
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES
from tablekeep.hub.packs.importers.actions import read_action
from tablekeep.hub.packs.importers.records import Note, slug
from tablekeep.hub.packs.importers.wording import plain

MOST_ACTIONS = 60
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_FLAGS = {
    "magic-resistance": "magic_resistance", "evasion": "evasion", "undead-fortitude": "undead_fortitude",
    "magic-weapons": "magic_weapons", "angelic-weapons": "magic_weapons", "hellish-weapons": "magic_weapons",
}  # fmt: skip
_GUARDS = {
    "brave": ["frightened"], "dark-devotion": ["charmed", "frightened"], "fey-ancestry": ["charmed"],
    "turn-resistance": ["turned"], "sure-footed": ["prone"],
    "gnome-cunning": ["int-spells", "wis-spells", "cha-spells"],
    "duergar-resilience": ["poison", "poisoned", "charmed", "paralyzed", *(f"{a}-spells" for a in ABILITIES)],
}  # fmt: skip
# In "cold, fire, bludgeoning and piercing from nonmagical attacks" the limit is not on the cold and fire.
_PHRASES = re.compile(
    rf";|(?:{'|'.join(f'(?<={name})' for name in DAMAGE_TYPES)}), (?:and )?(?=bludgeoning\b.* non)", re.I
)
_BORROWED = ("attack", "reach", "spell", "damage", "conditions", "save", "drains", "area", "text", "effects", "by_hand")


class Written(NamedTuple):
    title: str
    text: str
    limit: Json | None = None


def feet(text: str, kinds: Iterable[str]) -> Json:
    """As {"fly": 60} from "30 ft., fly 60 ft."."""
    return {kind: int(found[1]) for kind in kinds if (found := re.search(rf"{kind}:? (\d{{1,4}})", text, re.I))}


def defences(resist: list[str], immune: list[str], vulnerable: list[str]) -> Json:
    fields: Json = {"resist": [], "immune": [], "vulnerable": [], "defences": []}
    for kind, phrases in (("resist", resist), ("immune", immune), ("vulnerable", vulnerable)):
        for phrase in (piece.strip().lower() for whole in phrases for piece in _PHRASES.split(_in_full(whole))):
            types = [name for name in DAMAGE_TYPES if name in phrase]
            if not re.sub(rf"{'|'.join(DAMAGE_TYPES)}|\band\b|damage|\W", "", phrase):
                fields[kind] += types
                continue
            pieces = re.split(r",? and |, ?", phrase)
            if (others := [piece for piece in pieces if piece not in types]) and len(pieces) == len(types) + len(
                others
            ):
                fields[kind] += types  # as "fire, ranged weapons"
                phrase, types = ", ".join(others), []
            defence: Json = {"kind": kind, "types": types}
            if (
                re.search("non-? ?magic|mundane|non-?silver|(?:aren't|not) (?:magic|silver)", phrase)
                and "stoneskin" not in phrase
            ):
                defence["unless"] = "silvered" if "silver" in phrase else "adamantine" if "adamant" in phrase else None
            elif "from spells" in phrase:
                defence["against"] = "spells"
            else:
                defence |= {"against": "other", "text": phrase[:240]}
            fields["defences"].append(defence)
    return fields


def _in_full(phrase: str) -> str:
    return re.sub(r"(?i)\b[BPS]/?[BPS]/?[BPS]\b", "bludgeoning, piercing and slashing", phrase)


def behaviour(sections: Mapping[str, list[Written]], note: Note) -> Json:
    """`sections` are named as the monster's fields: traits, actions, reactions, legendary, lair_actions."""
    fields: Json = {section: [] for section in ACTION_LISTS}
    for section, written in sections.items():
        for title, text, limit in written[: MOST_ACTIONS + 1]:
            read = read_action(title, text, limit)
            if read[0]["id"].startswith("multiattack"):  # kept for its words; the routine is what is played
                fields["traits"].append(
                    read[0] | {"save": None, "area": False, "text": "", "conditions": [], "effects": []}
                )
            else:
                fields[section] += read
    for section in ACTION_LISTS:
        if len(fields[section]) > MOST_ACTIONS:
            note(msg("only the first {most} of its actions or traits of one sort were read", most=MOST_ACTIONS))
            del fields[section][MOST_ACTIONS:]
    own = [action for action in fields["actions"] if is_rolled(action)]
    for section in ("actions", "bonus_actions", "legendary"):
        fields[section] = [made for action in fields[section] for made in _borrowing(action, own, section)]
    for trait in fields["traits"]:
        _take_known(trait, fields)
    _make_ids_differ(fields)
    return fields | {"lair": bool(fields["legendary"] or fields["lair_actions"])}


def _take_known(trait: Json, fields: Json) -> None:
    """Some traits are fields of the monster, which the hub applies unasked."""
    if trait["id"] in _FLAGS:
        fields[_FLAGS[trait["id"]]] = True
        trait |= {"save": None, "effects": [], "by_hand": ""}
    if trait["id"] in _GUARDS:
        fields["guards"] = list(dict.fromkeys([*fields.get("guards", []), *_GUARDS[trait["id"]]]))
    regained = re.search(r"regains (\d\d?) (?:hit|hp)", trait["description"], re.I)
    if trait["id"] == "regeneration" and regained:
        fields["regeneration"] = int(regained[1])
    if trait["id"] == "legendary-resistance":
        fields["legendary_resistance"] = (trait.pop("limit") or {"uses": 3}).get("uses", 3)


def _make_ids_differ(fields: Json) -> None:
    taken: set[str] = set()
    for section in ACTION_LISTS:
        for action in fields[section]:
            names = (action["id"], f"{section}-{action['id']}"[:64], f"{action['id']}-{len(taken)}")
            action["id"] = next(name for name in names if name and name not in taken)
            taken.add(action["id"])


def is_rolled(action: Json) -> bool:
    return action.get("attack") is not None or bool(action.get("save"))


def _borrowing(action: Json, own: list[Json], section: str) -> list[Json]:
    """An action that only says "makes one tail attack" takes the tail's numbers, once for each that it offers."""
    sentence = plain(action["description"]).split(".")[0].lower()
    if is_rolled(action) or not re.search(
        r"\b(makes (a|one)\b|uses)" if section == "legendary" else r"makes (one|a \w+ attack against)", sentence
    ):
        return [action]
    named = [other for other in own if "(" not in other["name"] and re.search(rf"\b{stem(other['name'])}", sentence)]
    made = []
    for other in named:
        numbers = {key: other[key] for key in _BORROWED if key in other}
        if re.search(
            r"swallowed (?:target|creature) is [\w ,]{0,30}blinded|While (?:swallowed|enveloped)", action["description"]
        ):
            numbers["conditions"] = [{"condition": "blinded"}, {"condition": "restrained"}]
        name = action["name"] if len(named) == 1 else other["name"]
        made.append(action | numbers | {"id": slug(name), "name": name})
    return made or [action]


def stem(name: str) -> str:
    return re.escape(name.split(" (")[0].lower().strip().removesuffix("s"))


def action_named(name: str, actions: list[Json]) -> str | None:
    """The id of the action that a routine means: "Claws" for "Claw", "Bite (Bat Form Only)" for "Bite"."""
    return next((action["id"] for action in actions if stem(action["name"]) == stem(name)), None)


def challenge(given: Any) -> float:
    """From 0.25, "1/4" or "¼ (50 XP)"."""
    text = unicodedata.normalize("NFKC", str(given or 0)).replace("⁄", "/").strip()
    found = re.match(r"(\d{1,2}(?:\.\d{1,3})?)(?:/([248]))?(?!\d)", text)
    if not found:
        raise ValueError(msg("its challenge is not a number"))
    return float(found[1]) / int(found[2] or 1)
