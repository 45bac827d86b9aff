"""What holds of every reader, and the command."""

import json
import pickle
import random

import pytest

from tablekeep.hub.cli import main
from tablekeep.hub.errors import Problem
from tests.character_files.files import (
    beyond,
    beyond_class,
    beyond_item,
    effect,
    foundry,
    foundry_item,
    modifier,
    read,
    stats,
)

ODD = (None, "", "x", "@prof", "\ud800", "<", -1, 0, 10**30, 2.5, True, [], [None], [[1]], {}, {"a": {}})
FULL = (
    beyond(
        inventory=[beyond_item("Mail", modifier("bonus", "armor-class", 1), armorTypeId=2, armorClass=13)],
        modifiers={"feat": [modifier("bonus", "strength-score", 2)]},
        spells={"race": [{"definition": {"name": "Nap", "level": 1, "description": "<p>Zz</p>"}}]},
    ),
    foundry(
        foundry_item("Knack", "feat", effect(("system.abilities.str.value", 2, "1")), uses={"max": "@prof"}),
        foundry_item("Claws", "weapon", damage={"parts": [["1d6 + @mod", "slashing"]]}, weight=1),
        attributes={"ac": {"calc": "custom", "formula": "12"}, "hp": {"max": None}},
    ),
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("whole", FULL, ids=["beyond", "foundry"])
def test_a_damaged_file_is_read_or_refused(whole):
    chance, taken = random.Random(17), 0
    for _ in range(400):
        file = json.loads(json.dumps(whole))
        for holder, key in chance.sample(list(places(file)), 2):
            holder[key] = chance.choice(ODD)
        try:
            taken += bool(read(file).sheet.classes)
        except Problem as problem:
            assert str(problem).endswith(".")
    assert 200 < taken < 400


@pytest.mark.parametrize("whole", FULL, ids=["beyond", "foundry"])
def test_a_file_reads_the_same_however_it_was_saved(whole):
    text = json.dumps(whole, indent=1)
    as_text = json.dumps(json.loads(text, parse_int=str))
    for saved in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), as_text.encode()):
        assert read(saved) == read(whole)


def test_what_is_past_a_limit_is_named_and_the_rest_kept():
    items = [beyond_item(f"Pebble {number}") for number in range(402)]
    items[0], items[1]["quantity"] = beyond_item("Long" * 20), 100_000
    sheet, notes = read(beyond(inventory=items, stats=stats(15, 16, 14, 12, 13)))
    assert (len(sheet.items), len(sheet.items[0].name), sheet.items[1].count, sheet.abilities["cha"]) == (
        400,
        60,
        1,
        10,
    )
    assert all(word in " ".join(notes) for word in ("Pebble 400, Pebble 401", "LongLong", "100000", "CHA"))


def test_notes_come_back_from_a_worker_as_messages():
    [note] = pickle.loads(pickle.dumps(read(beyond(name="")))).notes
    assert note.id.startswith("the-character-has-no")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b'{"name": ', "line 1"),
        ({"monsters": []}, "not a character"),
        ({"success": False, "data": {}}, "public"),
        (beyond(classes=[]), "no class"),
        (beyond(classes=[beyond_class(level=25)]), "level"),
        (beyond(inventory=[{}] * 2001), "inventory"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(Problem, match=cause):
        read(file)


def test_the_command_reads_another_programs_file(tmp_path, capsys):
    (path := tmp_path / "oda.json").write_text(json.dumps(beyond()))
    assert main(["character", "check", str(path), "--json", "--data", str(tmp_path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [printed[key] for key in ("name", "level", "max_hp", "ac")] == ["Oda", 4, 38, 13]
    assert printed["abilities"] == {"str": 15, "dex": 16, "con": 14, "int": 12, "wis": 13, "cha": 8}
    assert main(["character", "check", str(tmp_path / "none.json")]) == 1
    assert "none.json" in capsys.readouterr().err
