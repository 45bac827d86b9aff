"""Holds the built-in fifth-edition pack and the importers against the published data."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, ".")

from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.packs.library import Library, built_in
from tests.support.game import Evening
from tools.srd.parts import parts
from tools.srd.writing import SRD_5_2_TEXT

DATA = Path("../shared/data")
SRD = DATA / "5e-srd"
ERRATA = {
    "basilisk": {"ac": 15}, "cult-fanatic": {"hp": 33}, "brass-dragon-wyrmling": {"xp": 200},
    "deep-gnome-svirfneblin": {"xp": 100}, "dretch": {"xp": 50}, "riding-horse": {"xp": 50},
}  # fmt: skip
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
MONSTERS = built_in(content.MONSTERS)


def published(name):
    return json.loads((SRD / f"5e-SRD-{name}.json").read_bytes())


def check_the_packs_are_current():
    for part in parts():
        assert part.built(DATA) == part.stored(), f"run: python -m tools.srd {DATA} {part}"


def check_no_published_sentence_is_shipped():
    def runs(text):
        words = re.findall("[a-z']+", text.lower().replace("’", "'"))
        return {" ".join(words[start : start + 8]) for start in range(len(words) - 7)}

    sources = (*SRD.glob("*.json"), DATA / SRD_5_2_TEXT)
    theirs = set().union(*(runs(path.read_text(encoding="utf-8")) for path in sources))
    shipped = "".join(text for part in parts() for text in part.stored().values())
    lines = set(re.findall(r'"(?:text|by_hand)":"(.*?)"', shipped))
    assert not (copied := [line for line in lines if runs(line) & theirs]), copied
    print(f"{len(lines)} lines of text, none sharing eight words in a row with the published text")


def check_classes():
    rows = [row for row in published("Levels") if "subclass" not in row]
    for row in rows:
        ours, level = built_in(content.CLASSES)[row["class"]["index"]], row["level"]
        table = row.get("spellcasting", {})
        slots = {int(key[-1]): count for key, count in table.items() if key.startswith("spell_slots") and count}
        assert ours.proficiency_at(level) == row["prof_bonus"], row["index"]
        assert (ours.casting.slots_at(level) if ours.casting else {}) == slots, row["index"]
        improvements = sum(f.level <= level for f in ours.features if f.id.startswith("improvement-"))
        assert ours.id == "rogue" or improvements == row["ability_score_bonuses"], row["index"]
    assert len(rows) == 240
    print("12 classes at 20 levels: slots and proficiency as published")


def check_monsters():
    for record in published("Monsters"):
        evening, ours = Evening(rulebook="fifth"), MONSTERS[record["index"]]
        evening.send("creature.spawn", "it", entry=ours.id)
        spawned = evening.creature("it")
        ac = record["armor_class"][ours.id in ("azer", "lizardfolk")]["value"]
        expected = {"hp": record["hit_points"], "ac": ac, "xp": record["xp"]} | ERRATA.get(ours.id, {})
        assert {"hp": spawned["max_hp"], "ac": spawned["ac"], "xp": ours.experience} == expected, ours.id
        assert list(ours.abilities.values()) == [record[score] for score in SCORES], ours.id
        assert ours.challenge == record["challenge_rating"], ours.id
        bonuses = {f"saving-throw-{ability}": bonus for ability, bonus in spawned["sheet"]["saves"].items()}
        bonuses |= {f"skill-{skill}": bonus for skill, bonus in ours.skills.items()}
        assert all(bonuses[each["proficiency"]["index"]] == each["value"] for each in record["proficiencies"]), ours.id
        assert bool(ours.multiattack) == any("multiattack_type" in each for each in record.get("actions", [])), ours.id
    print(f"{len(MONSTERS)} monsters spawn with their published numbers")


def imported(*paths, unread=()):
    """`unread` are the files that the importer must say it passed over. It may pass over no other."""
    with tempfile.TemporaryDirectory() as data:
        passed_over = []
        for action in (["import", *paths], ["check", Path(data, "packs/imported.json")]):
            command = [Path(sys.executable).with_name("tablekeep"), "pack", *action, "--data", data]
            printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            assert "left out" not in printed, printed
            passed_over += [line.split(":")[0] for line in printed.splitlines() if "passed over" in line]
        assert sorted(passed_over) == sorted(unread), passed_over
        library = Library(Path(data, "packs"))
        (pack,) = library.packs()
        return pack.counts, {kind: library.entries(kind) for kind in vars(content).values() if hasattr(kind, "kept")}


def bare(value):
    if isinstance(value, dict):
        return {key: bare(inner) for key, inner in value.items() if key not in ("description", "text", "traits")}
    return [bare(item) for item in value] if isinstance(value, list) else value


def check_importers():
    counts, whole = imported(SRD, unread=["5e-SRD-Rule-Sections.json", "5e-SRD-Rules.json", "LICENSE.md", "SOURCE.md"])
    assert (counts["monsters"], counts["fifth.spells"], counts["fifth.classes"]) == (334, 319, 12)
    for kind, entries in whole.items():
        for entry in entries.values():
            assert bare(entry.model_dump()) == bare(built_in(kind)[entry.id].model_dump()), entry.id
    assert all(entry.description for kind in (content.SPELLS, content.MAGIC_ITEMS) for entry in whole[kind].values())
    features = [f for kind in (content.CLASSES, content.SUBCLASSES) for e in whole[kind].values() for f in e.features]
    assert sum(bool(feature.description) for feature in features) / len(features) > 0.9
    for name in ("Classes", "Features", "Equipment", "Races"):
        imported(SRD / f"5e-SRD-{name}.json")

    counts, found = imported(DATA / "improved-initiative/ogl_creatures.json")
    assert counts == {"fifth.monsters": 317, "monsters": 317}
    pairs = [
        (m, MONSTERS[m.id]) for m in found[content.MONSTERS].values() if m.id in MONSTERS and m is not MONSTERS[m.id]
    ]
    for what in ("defences", "multiattack", "actions"):
        same = sum(bare(one.model_dump()[what]) == bare(other.model_dump()[what]) for one, other in pairs)
        print(f"Improved Initiative: {same} of {len(pairs)} monsters have the same {what} as the built-in ones")
        assert same / len(pairs) > 0.85


for name, check in list(globals().items()):
    if name.startswith("check_") and all(word in name for word in sys.argv[1:]):
        check()
