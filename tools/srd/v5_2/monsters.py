"""SRD 5.2's monsters. The text gives their numbers, and Open5e the initiative and reactions that its Markdown lost."""

import re
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import ACTION_LISTS
from tablekeep.hub.packs.files import read_json
from tablekeep.hub.packs.importers.reading import Reading
from tablekeep.hub.packs.importers.records import slug
from tools.srd.writing import SRD_5_2_TEXT, Lists

from .monster_actions import complete, written

# Both sources call every Tiny monster Small, and every one that is “Medium or Small”. Its hit die tells its size.
_SIZES = {"4": "tiny", "6": "small", "8": "medium", "10": "large", "12": "huge", "20": "gargantuan"}
_PROVISO = re.compile(r" \(([^()]* Only|Requires [^()]*)\)")
# The reader makes a second action of an attack whose damage depends on something. These the hub can tell itself.
_KNOWN = {
    "half-strength": "bloodied",
    "advantage": "advantage",
    "bloodied-target": "target.bloodied",
    "grappled-target": "'grappled' in target.conditions",
}


def sources(data: Path) -> tuple[dict[str, Json], dict[str, Json]]:
    """The monsters as read from the text, and from Open5e."""

    def fixture(name: str) -> tuple[str, list[Json]]:
        return name, read_json(data / f"srd-5.2/open5e/{name}.json")

    levels = {slug(row["fields"]["name"]): row["fields"]["level"] for row in fixture("Spell")[1]}
    text = Reading([("", (data / SRD_5_2_TEXT).read_text(encoding="utf-8"))], levels)
    open5e = Reading(map(fixture, ("Creature", "CreatureAction", "CreatureTrait")), levels)
    first, second = (
        {key: each.model_dump(exclude_defaults=True) for key, each in read.shelves["fifth.monsters"].items()}
        for read in (text, open5e)
    )
    return first, second


def build(data: Path) -> Lists:
    text, open5e = sources(data)
    # The text also has the stat blocks of some spells and items, whose numbers vary.
    return {"monsters": [_monster(text.get(key, other), other) for key, other in sorted(open5e.items())]}


def _monster(monster: Json, other: Json) -> Json:
    monster = monster | {"initiative": other.get("initiative", 0), "reactions": other.get("reactions", [])}
    monster |= written()["monsters"].get(monster["id"], {})
    for section, more in written()["more_actions"].get(monster["id"], {}).items():
        monster[section] = monster.get(section, []) + more
    monster = deepcopy(monster) | {"lair": False}  # a 2024 lair takes no turn
    monster["type"] += " (swarm)" * monster["id"].startswith("swarm-")
    monster["size"] = _SIZES[re.split("[d+-]", monster["hit_dice"])[1]]
    _shorten_names(monster)
    _fold_variants(monster)
    actions = {action["id"]: action for section in ACTION_LISTS for action in monster.get(section, ())}
    multiattack = actions.get("multiattack", {}).get("description", "")
    prose = " ".join(action.get("description", "") for action in actions.values())
    for action in actions.values():
        complete(action, monster, actions)
    _mend_spells(monster, actions.values(), prose)
    for section in ACTION_LISTS:
        # These are only prose: what they say is in `multiattack` and `casting`.
        monster[section] = [a for a in monster.get(section, ()) if a["id"] not in ("multiattack", "spellcasting")]
    if line := _rest_of_multiattack(monster, multiattack):
        monster["traits"].append({"id": "multiattack", "name": "Multiattack", "text": line})
    if "in lair" in monster.pop("description", ""):
        line = "In its lair it has one more legendary action and one more legendary resistance."
        more = {"selector": "legendary", "value": "1", "when": "in_lair"}
        monster["traits"].append({"id": "lair", "name": "Lair", "text": line, "rules": [more]})
    return monster


def _shorten_names(monster: Json) -> None:
    """“Bite (Wolf or Hybrid Form Only)” is too long for a button, so the proviso goes in its line."""
    renamed = {}
    for action in (action for section in ACTION_LISTS for action in monster.get(section, ())):
        if proviso := _PROVISO.search(action["name"]):
            name = _PROVISO.sub("", action["name"])
            renamed[action["id"]] = slug(name)
            text = f"{action.get('text', '').rstrip('.')}. {proviso[1].capitalize()}.".removeprefix(". ")
            action |= {"id": slug(name), "name": name, "text": text}
    for strike in (strike for routine in monster.get("multiattack", ()) for strike in routine):
        strike["action"] = renamed.get(strike["action"], strike["action"])


def _mend_spells(monster: Json, actions: Collection[Json], prose: str) -> None:
    """A spell that only an action casts has no uses of its own. A level that its list has lost is found elsewhere."""
    spells = {known["spell"]: known for known in monster.get("casting", {}).get("spells", ())}
    for action in actions:
        for spell in action.get("casts", ()):
            if spell not in spells or (spells[spell].get("per_day") and "limit" in action):
                spells[spell] = {"spell": spell}
    raised = {slug(name): level for name, level in re.findall(r"to cast ([\w ]+) \(level (\d) version", prose)}
    for spell, level in (raised | written()["spell_levels"].get(monster["id"], {})).items():
        spells[spell]["level"] = level
    if spells:
        monster["casting"] = monster.get("casting", {}) | {
            "spells": [s for s in spells.values() if s.get("level") is not False]
        }


def _fold_variants(monster: Json) -> None:
    def dealing(parts: list[Json], when: str) -> list[Json]:
        return [{"do": "damage", "value": p["dice"], "name": p["type"], "on": "hit", "when": when} for p in parts]

    actions = {action["id"]: action for action in monster.get("actions", ())}
    for key, action in actions.items():
        for suffix, test in _KNOWN.items():
            if variant := actions.get(f"{key}-{suffix}"):
                monster["actions"].remove(variant)
                usual, other = action["damage"], variant["damage"]
                if other[: len(usual)] == usual:
                    action["effects"] = dealing(other[len(usual) :], test)
                else:
                    action["effects"] = dealing(action.pop("damage"), f"not {test}") + dealing(other, test)


def _rest_of_multiattack(monster: Json, prose: str) -> str:
    """A line for what comes with its attacks. One attack in place of another becomes a routine of its own."""
    routines = monster.get("multiattack", [])
    rolled = {strike["action"] for routine in routines for strike in routine}
    named = [a for a in monster["actions"] if a["name"] in prose and not (a["id"] in rolled and "attack" in a)]
    if (swap := next((a for a in named if "attack" in a), None)) and "replace one attack" in prose:
        routines += [[first | {"count": first["count"] - 1}, {"action": swap["id"]}] for (first,) in routines]
        return ""
    names = " or ".join([a["name"] for a in named if "attack" not in a] + ["a spell"] * ("Spellcasting" in prose))
    if traded := re.search(r"replace (\w+ (?:\w+ )?attacks?) with", prose):
        return f"May trade {traded[1]} for {names}."
    return names and (f"Or else {names}, twice." if " or uses " in prose else f"With its attacks comes {names}.")
