"""The options and feats that are too regular to write out."""

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import slug
from tools.srd.v5_1.options import DRAGONS

BREATHS = {
    f"{colour} Dragon Breath": {
        "text": f"In place of an attack, a 15-ft. cone or a 30-ft. line of {element}, which you also resist.",
        "uses": {"count": "proficiency"},
        "dice": "{at(level, {1: 1, 5: 2, 11: 3, 17: 4})}d10",
        "dc": "8 + proficiency + con",
        "rules": [{"selector": f"resist.{element}", "mode": "grant"}],
        "activities": [
            {
                "options": [shape.title()],
                "targets": {"who": "foe", "area": {"shape": shape, "size": size}},
                "save": {"ability": "dex"},
                "effects": [{"do": "damage", "value": "{dice}", "name": element, "half": True}],
            }
            for shape, size in (("cone", 15), ("line", 30))
        ],
    }
    for colour, (element, _, _) in DRAGONS.items()
}

AFFINITIES = {
    f"{element.title()} Affinity": {
        "text": f"You resist {element}, and one roll of each spell that deals it adds your Charisma.",
        "rules": [
            {"selector": f"resist.{element}", "mode": "grant"},
            {"selector": "spell_damage", "value": "cha", "when": f"'{element}' in types", "once": True},
        ],
    }
    for element in ("acid", "cold", "fire", "lightning", "poison")
}


def _for_cantrip(invocation: str, cantrip: str, text: str, **fields: object) -> dict[str, Json]:
    """Nearly everyone takes it for Eldritch Blast, so that one goes by the invocation's own name."""
    name = invocation if cantrip == "Eldritch Blast" else f"{invocation} ({cantrip})"
    return {name: {"text": text, "requires": {"level": 2, "spell": slug(cantrip)}, **fields}}


def cantrip_invocations() -> dict[str, Json]:
    """Each may be taken again for another cantrip, so each pair is an option of its own."""
    found: dict[str, Json] = {}
    for cantrip in ("Eldritch Blast", "Chill Touch", "Poison Spray", "True Strike"):
        rule = {"selector": "spell_damage", "value": "cha", "when": f"spell == '{slug(cantrip)}'"}
        found |= _for_cantrip("Agonizing Blast", cantrip, f"Each {cantrip} hit adds your Charisma.", rules=[rule])
        found |= _for_cantrip("Repelling Blast", cantrip, f"Each {cantrip} hit may push a Large or smaller foe 10 ft.")
    for cantrip in ("Eldritch Blast", "Poison Spray"):
        found |= _for_cantrip("Eldritch Spear", cantrip, f"{cantrip} reaches 30 ft. farther for each warlock level.")
    return found


def _magic_initiate(kind: str) -> Json:
    key, spells = f"initiate-{kind}", {"kind": "spell", "spell_list": kind, "changes": "level"}
    ability = {"kind": "casting", "among": ["int", "wis", "cha"]}
    return {
        "text": f"Two {kind} cantrips, and a level 1 {kind} spell that is always ready and free once a day.",
        "choices": [
            {"id": f"{key}-ability", "name": "Magic Initiate's ability", **ability},
            {"id": f"{key}-cantrips", "name": "Magic Initiate's cantrips", "count": 2, "spell_level": 0, **spells},
            {"id": f"{key}-spell", "name": "Magic Initiate's spell", "spell_level": 1, "free": {}, **spells},
        ],
    }


# It may be taken again for another spell list, so each list is a feat of its own.
MAGIC_INITIATES = {f"Magic Initiate ({kind.title()})": _magic_initiate(kind) for kind in ("cleric", "druid", "wizard")}
