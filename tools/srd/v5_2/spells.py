"""The spells of SRD 5.2: their facts from its text, and our own lines and activities from the TOML files."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.records import rounds_in, slug
from tools.srd.writing import SRD_5_2_TEXT, Lists, without_false

# The conditions that these spells name, and that are as they were in 2014.
CONDITIONS = ("baned", "blessed", "blurred", "favoured", "glittering", "hasted", "mocked", "outlined", "sluggish")
MISPRINTS = {"Thunderwavea": "Thunderwave", "kj": "", "Concentration up to": "Concentration, up to"}
TURN_PARTS = {"Action": "action", "Bonus Action": "bonus", "Reaction": "reaction"}

_KIND = re.compile(r"(?:Level (\d) )?(\w+)(?: Cantrip)? \(([\w, ]+)\)")
_LASTS = r"Instantaneous|Special|Until dispelled(?: or triggered)?|(?:Concentration, up to |Up to )?\d+ \w+"
_FACTS = re.compile(rf"Casting Time: (.+?) Range: (.+?) Components?: (.+?) Duration: ({_LASTS})")


def ours(name: str) -> Json:
    return tomllib.loads((Path(__file__).parents[1] / f"{name}.toml").read_text(encoding="utf-8"))


def published(data: Path) -> Iterator[tuple[Json, str]]:
    """Each spell's facts, and its published description."""
    text = (data / SRD_5_2_TEXT).read_text(encoding="utf-8")
    text = text.partition("\n## Spell Descriptions")[2].partition("\n# ")[0]
    for wrong, right in MISPRINTS.items():
        text = text.replace(wrong, right)
    for section in re.split(r"\n#{3,4} ", text):
        name, _, body = re.sub(r"[*_]", "", section).partition("\n")
        body = " ".join(body.split())
        if (kind := _KIND.match(body)) and (facts := _FACTS.search(body)):
            yield _facts(name.strip(), kind, facts), body[facts.end() :].strip()


def _facts(name: str, kind: re.Match[str], facts: re.Match[str]) -> Json:
    time, reach, components, lasts = facts.groups()
    takes = re.split(r",| \(| or ", time)[0]
    feet = re.fullmatch(r"(\d+) feet", reach)
    return {
        "id": slug(name.replace("'", "")),
        "name": name,
        "level": int(kind[1] or 0),
        "school": kind[2].lower(),
        "classes": kind[3].lower().split(", "),
        "time": f"1 {takes.lower()}" if takes in TURN_PARTS else takes,
        "range": reach,
        "duration": lasts.replace("Concentration, up", "Up"),
        "rounds": rounds_in(lasts, most=600),
        "components": "".join(re.findall("[VSM]", components.partition("(")[0])),
        "concentration": lasts.startswith("Concentration"),
        "after_hit": "after hitting" in time,
        "ritual": time.endswith("Ritual"),
        "activity": {
            "cost": {"time": TURN_PARTS.get(takes)},
            "range": int(feet[1]) if feet else {"Touch": 5}.get(reach),
        },
    }


def activities() -> dict[str, Json]:
    old, new = ours("v5_1/spell_activities"), ours("v5_2/spell_activities")
    found: dict[str, Json] = {key: old.get(key, {}) for key in new.pop("as_in_2014")}
    found |= {key: {} for key in new.pop("plain")}
    if twice := found.keys() & new.keys():
        raise SystemExit(f"spell_activities.toml has these twice: {', '.join(twice)}")
    for key, written in new.items():
        start = json.dumps(old[written.pop("like")] if "like" in written else {})
        for was, now in written.pop("dice", {}).items():
            start = start.replace(was, now)
        found[key] = json.loads(start) | written
    return found


def build(data: Path) -> Lists:
    lines, does = ours("v5_1/spells")["lines"] | ours("v5_2/spells")["lines"], activities()
    spells = [spell for spell, _ in published(data)]
    if odd := does.keys() ^ {spell["id"] for spell in spells}:
        raise SystemExit(f"spell_activities.toml and the published text differ in: {', '.join(sorted(odd))}")
    for spell in spells:
        written = without_false(does[spell["id"]])
        spell |= {"text": lines[spell["id"]], "again": written.pop("again", False), "longer": written.pop("longer", {})}
        spell["activity"] |= written
    conditions = ours("v5_1/origins")["conditions"]
    return {"spells": spells, "conditions": [{"id": key} | conditions[key] for key in CONDITIONS]}
