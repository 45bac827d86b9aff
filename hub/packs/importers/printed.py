"""A stat block as it is printed, line by line. Text, Obsidian, Open5e and Improved Initiative all become one."""

import re
from dataclasses import dataclass, field
from typing import Literal

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import ACTION_LISTS, XP_BY_CHALLENGE
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, modifier
from tablekeep.hub.packs.importers import statblock
from tablekeep.hub.packs.importers.records import Note, dice, kept_text, slug
from tablekeep.hub.packs.importers.routines import routines_in
from tablekeep.hub.packs.importers.spellcasting import SPELL_ROW, SpellLevels, cast_by, casting_in, joined_casting
from tablekeep.hub.packs.importers.wording import CONDITIONS, COUNT, COUNTS, DICE, plain, save_in

Label = Literal[
    "kind", "ac", "hp", "speed", "initiative", "saves", "skills", "resist", "immune", "vulnerable",
    "condition_immunities", "senses", "languages", "gear", "challenge", "proficiency",
]  # fmt: skip
SIZE = "|".join(statblock.SIZES)
VILLAIN_ACTION = re.compile(r"Action \d: ")
_ALIGNED = "lawful|neutral|chaotic|unaligned"
_MOVES = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
_CONDITION = re.compile(rf"\b({'|'.join(CONDITIONS)}|exhaust(?:ion|ed))\b", re.I)
_ROLLS = re.compile(r"\bto hit\b(?! with)|Attack Roll:|(?<!save )(?<!escape )\b(?:DC|CD|DD|SG) ?\d")
# An attack in any language: a bonus after a colon, and then an average with its dice.
_FOREIGN_ATTACK = re.compile(rf"^[^.:]{{0,80}}: ?([-+]\d\d?)\b.{{0,160}}?\b\d{{1,3}} ?\(({DICE})\)")


@dataclass
class Printed:
    name: str
    lines: dict[Label, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    sections: dict[str, list[statblock.Written]] = field(default_factory=dict)  # named as the monster's lists
    lore: list[str] = field(default_factory=list)  # whatever else came with it, kept as its description

    def add(self, section: str, title: str, text: str, limit: Json | None = None) -> None:
        if section == "mythic":
            section, title = "legendary", f"{title} (mythic)"
        if VILLAIN_ACTION.match(title):  # each once in a fight
            limit = {"rest": "short"}
        written = self.sections.setdefault(section, [])
        if written and SPELL_ROW.fullmatch(f"{title}:"):  # a row of the list of spells above it
            written[-1] = written[-1]._replace(text=f"{written[-1].text}\n{title}: {text}")
        else:
            written.append(statblock.Written(title, text, limit))


def monster(printed: Printed, note: Note, spell_levels: SpellLevels) -> Json:
    """The fields of a fifth-edition monster. A line that says more than its field holds is also kept as text."""
    lines: dict[Label, str] = {label: said for label, line in printed.lines.items() if (said := _tidy(line))}
    if missing := [ability for ability in ABILITIES if not 1 <= printed.scores.get(ability, 0) <= 30]:
        note(msg("it has no score from 1 to 30 for {list}, so that is 10", list=", ".join(missing).upper()))
    scores: dict[str, int] = {ability: 10 if ability in missing else printed.scores[ability] for ability in ABILITIES}
    if len(printed.name) > LONGEST_NAME:
        note(msg("its name was cut to {most} letters", most=LONGEST_NAME))
    skills = _bonuses(lines.get("skills", ""), note)
    passive = re.search(r"perception\)?:? (\d\d?)\b", lines.get("senses", ""), re.I)
    fields: Json = {
        "id": slug(printed.name),
        "name": printed.name[:LONGEST_NAME].strip(),
        **_kind(lines.get("kind", "")),
        **_health(lines, note),
        "speed": _distances(re.sub(r"^(?=\d)", "walk ", lines.get("speed", "")), _MOVES, note),
        "senses": _distances(lines.get("senses", ""), _SENSES, None),
        "passive_perception": passive[1] if passive else 10 + skills.get("perception", modifier(scores["wis"])),
        "languages": clipped(lines.get("languages", ""), 240),
        "gear": clipped(lines.get("gear", ""), 240),
        "abilities": scores,
        "saves": _saves(lines.get("saves", ""), scores, note),
        "skills": skills,
        **_challenge(lines.get("challenge"), note),
        **_defences(lines, note),
        **_behaviour(printed, note, spell_levels),
    }
    if initiative := re.match(r"[-+]?\d\d?", lines.get("initiative", "")):
        fields["initiative"] = int(initiative[0])
    if "advantage" in lines.get("initiative", "").lower():
        rule = {"selector": "initiative", "mode": "disadvantage" if "disadv" in lines["initiative"] else "advantage"}
        fields["traits"].append({"id": "initiative-roll", "name": f"Initiative {rule['mode']}", "rules": [rule]})
    return fields | {"description": kept_text(["\n".join(_unheld(lines)), *printed.lore], note)}


def _tidy(line: str) -> str:
    line = " ".join(plain(line).split()).strip(" ,;:")
    return "" if re.fullmatch(r"[-—.]*|none|n/a", line, re.I) else line


def _unheld(lines: dict[Label, str]) -> list[str]:
    held: dict[Label, tuple[str, str]] = {
        "kind": ("", rf"(?:(?!{_ALIGNED})[^,])*"),
        "ac": ("Armour class ", r"\d+"),
        "hp": ("Hit points ", r"\d+(?: ?\([\dd +-]*\))?"),
        "speed": ("Speed ", rf"(?:{'|'.join(_MOVES)}|[\d ,.]|f(?:ee)?t)*"),
        "senses": ("Senses ", rf"(?:{'|'.join(_SENSES)}|passive perception|[\d ,.;]|f(?:ee)?t)*"),
        "initiative": ("Initiative ", r"[-+\d ()]*(?:with (?:dis)?advantage)?"),
        "proficiency": ("Proficiency ", r"\+?\d*"),
        "challenge": ("Challenge ", r"(?:XP|PB|[\d ,./;()+])*"),
    }
    return [
        title + lines[label]
        for label, (title, whole) in held.items()
        if label in lines and not re.fullmatch(whole, lines[label], re.I)
    ]


def _kind(line: str) -> Json:
    """From "Medium or Small humanoid (elf, druid), neutral"."""
    found = re.match(
        rf"(?:({SIZE})(?: or (?:{SIZE}|smaller|larger))?\b,? ?)?((?:(?! (?:{_ALIGNED}))[^,(]|\([^()]*\))*)", line, re.I
    )
    assert found
    return {"size": (found[1] or "medium").lower(), "type": clipped(found[2].strip().lower(), 240)}


def _health(lines: dict[Label, str], note: Note) -> Json:
    line, armour = re.sub(r"(?<=\d),(?=\d{3})", "", lines.get("hp", "")), re.match(r"\d\d?\b", lines.get("ac", ""))
    points, rolled = re.match(r"\d{1,4}\b(?!d)", line), re.search(DICE, line)
    fields: Json = {"ac": int(armour[0]) if armour else None, "hit_dice": dice(rolled[0]) if rolled else None}
    if points and int(points[0]):
        fields["hp"] = int(points[0])
    elif rolled:
        count, sides, *plus = map(int, re.findall(r"[-+]?\d+", fields["hit_dice"]))
        fields["hp"] = max(1, count * (sides + 1) // 2 + sum(plus))
    else:
        fields["hp"] = 1
        note(msg("its hit points are not a number, so they are 1 until you correct them"))
    if not armour:
        note(msg("it has no armour class, so the hub cannot tell what hits it"))
    varying = (lines.get("ac", ""), line)
    if any(re.match(r"\d+ ?(?:\+|plus) |\d+ \([A-Za-z ]+\), \d", each) for each in varying):
        note(msg("its hit points or armour class vary, and the first numbers were taken"))
    return fields


def _distances(line: str, kinds: tuple[str, ...], note: Note | None) -> Json:
    """The first of each kind: any later one is for another form. Metres become feet as translations have them."""
    line = re.sub(r"(\d{1,3}(?:[.,]5)?) ?m\b", lambda said: f"{round(float(said[1].replace(',', '.')) / 0.3)}", line)
    found = statblock.feet(re.sub(r"(fly|swim|climb|burrow)\w* (?:speed )?", r"\1 ", line, flags=re.I), kinds)
    if note and line and not found:
        note(msg("“{text}” was not understood, and is kept only as text", text=clipped(line, 80)))
    return found


def _bonuses(line: str, note: Note) -> dict[str, int]:
    pair = re.compile(r"([^\W\d][^\d,;+:()-]{0,30}?):? ?([-+] ?\d\d?|\b\d\d?)\b")
    if re.search(r"\w", rest := pair.sub("", line)):
        note(msg("“{text}” was not understood, and is left out", text=clipped(rest.strip(" ,;"), 80)))
    return {slug(name): int(dice(bonus)) for name, bonus in pair.findall(line)[:40]}


def _saves(line: str, scores: dict[str, int], note: Note) -> dict[str, int]:
    given = _bonuses(line, note)
    for name in (name for name in given if name[:3] not in ABILITIES):
        note(
            msg("“{name}” is not one of the six saves, so its {bonus} is left out", name=name, bonus=f"{given[name]:+}")
        )
    return {
        name[:3]: bonus for name, bonus in given.items() if name[:3] in scores and bonus != modifier(scores[name[:3]])
    }


def _challenge(line: str | None, note: Note) -> Json:
    try:
        challenge = statblock.challenge(re.sub("^None ", "0 ", line or "missing"))
    except ValueError:
        challenge = -1
    if challenge not in XP_BY_CHALLENGE:
        note(msg("it has no challenge, which is taken as 0"))
        challenge = 0
    said = re.search(r"XP:? (\d[\d,]{0,6})|(\d[\d,]{0,6}) ?XP", line or "")
    xp = int((said[1] or said[2]).replace(",", "")) if said else None
    return {"challenge": challenge, "xp": None if xp == XP_BY_CHALLENGE[challenge] or (xp or 0) > 999_999 else xp}


def _defences(lines: dict[Label, str], note: Note) -> Json:
    """2024 prints immunities to damage and to conditions on one line."""
    immune = lines.get("immune", "")
    conditions = [each for each in re.split(r"[,;] ?(?:and )?(?![^()]*\))", immune) if _CONDITION.match(each)]
    for each in conditions:
        immune = immune.replace(each, "")
    conditions += re.split(r"[,;] ?(?:and )?(?![^()]*\))| and ", lines.get("condition_immunities", ""))
    fields = statblock.defences([lines.get("resist", "")], [immune], [lines.get("vulnerable", "")])
    unsure = [each["text"] for each in fields["defences"] if each.get("against") == "other"]
    for text in unsure + [each for each in conditions if "(" in each]:
        note(msg("the defence “{text}” is shown, but the hub does not apply it", text=clipped(text, 80)))
    fields["defences"] += [
        {"kind": "immune", "against": "other", "text": each[:240]} for each in conditions if "(" in each
    ]
    names = (slug(each).replace("exhausted", "exhaustion") for each in conditions if "(" not in each)
    return fields | {"condition_immunities": list(dict.fromkeys(filter(None, names)))}


def _behaviour(printed: Printed, note: Note, spell_levels: SpellLevels) -> Json:
    fields = statblock.behaviour(printed.sections, note)
    actions = [action for section in ACTION_LISTS for action in fields[section]]
    casters = _take_spells(fields, actions, spell_levels)
    for action in actions:
        _limit_to_a_turn(action)
        if action["id"].startswith("multiattack"):
            _multiattack(fields, plain(action["description"]), note)
        elif action.get("attack") is not None:
            _check_attack(action, note)
        elif not (action["id"] in casters or action.get("save") or action.get("conditions")):
            _salvage(action, action in fields["traits"], note)
    uses = rf"Legendary Action(?: Uses:? |s \()(\d)|(?:takes?|has) (\d|{COUNT}) legendary action"
    if said := re.search(uses, " ".join(printed.lore), re.I):
        fields["legendary_actions"] = COUNTS.get((count := said[1] or said[2]).lower(), count)
    elif any(VILLAIN_ACTION.match(action["name"]) for action in fields["legendary"]):
        fields["legendary_actions"] = 1
    return fields


def _take_spells(fields: Json, actions: list[Json], spell_levels: SpellLevels) -> set[str]:
    """Gives the monster its spells. Returns the ids of the actions and traits that had any."""
    castings = {action["id"]: casting_in(action["description"], spell_levels) for action in actions}
    for action in actions:
        if not (castings[action["id"]] or statblock.is_rolled(action) or action["id"].startswith("multiattack")):
            castings[action["id"]] = cast_by(action, spell_levels, is_trait=action in fields["traits"])
    if casting := joined_casting(castings.values()):
        # Of two ways to one spell, the list's comes before an action's.
        ranked = sorted(casting["spells"], key=lambda spell: "at_will" not in spell)
        once = {spell["spell"]: spell for spell in reversed(ranked)}
        fields["casting"] = casting | {"spells": list(once.values())[::-1][: statblock.MOST_ACTIONS]}
    return {key for key, casting in castings.items() if casting}


def _limit_to_a_turn(action: Json) -> None:
    if not action.get("limit") and "can't take this action again until the start" in plain(action["description"]):
        said = r"(?:Failure or Success: )?[^.:]*can't take this action again[^.]*\.?"
        action |= {"limit": {"rest": "turn"}, "by_hand": re.sub(said, "", action.get("by_hand", "")).strip()}


def _check_attack(action: Json, note: Note) -> None:
    if not any(action.get(key) for key in ("damage", "conditions", "effects", "save")):
        note(msg("no damage or effect was found for {name}", name=action["name"]))
    elif not all(part["type"] for part in action["damage"]):
        note(msg("{name} deals damage of no known type", name=action["name"]))


def _salvage(action: Json, is_trait: bool, note: Note) -> None:
    """For one in which nothing was found to roll."""
    text = plain(action["description"])
    if not is_trait and (held := _held_inside(text)):
        action["conditions"] = held
    elif foreign := _FOREIGN_ATTACK.search(text):
        action |= {"attack": int(foreign[1]), "damage": [{"dice": dice(foreign[2])}], "text": ""}
        note(msg("of {name}, only the attack bonus and the first damage were understood", name=action["name"]))
    elif not is_trait and _ROLLS.search(text) and not save_in(text):
        note(msg("{name} is kept only as text, so the hub rolls nothing for it", name=action["name"]))


def _held_inside(text: str) -> list[Json]:
    """What engulfing or swallowing does, where it takes no roll."""
    inside = re.search(r"\b(?:engulfed|swallowed|enveloped)\b(.{0,120})", text)
    escape = re.search(r"escape[^.]{0,60}DC (\d\d?)", text)
    names = dict.fromkeys(re.findall("blinded|restrained", inside[1].lower())) if inside else ()
    return [{"condition": name, "escape_dc": escape and escape[1]} for name in names]


def _multiattack(fields: Json, text: str, note: Note) -> None:
    routines = routines_in(text, fields["actions"])
    fields["multiattack"] = [*fields.get("multiattack", []), *routines][: statblock.MOST_ACTIONS]
    if not routines:
        note(msg("its multiattack is kept only as text"))
    grab = re.search(r"If (?:both|two)[^.]*grappled \(escape DC (\d\d?)\)[^.]*\.", text)
    if grab and all(action["id"] != "both-hit" for action in fields["actions"]):
        held = [{"condition": "grappled", "escape_dc": int(grab[1])}]
        fields["actions"].append({"id": "both-hit", "name": "Both hit", "description": grab[0], "conditions": held})
