"""Other programs' characters against their right values: through the command, and at a table of each edition."""

import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from tablekeep.hub.cli import main
from tests.character_files.test_at_a_table import Party2024, imported
from tests.characters.builds import Party

FOLDER = Path("../shared/data/characters")


def by_the_command(file, data):
    with redirect_stdout(printed := io.StringIO()):
        assert main(["character", "check", str(file), "--json", "--data", data]) == 0
    found = json.loads(printed.getvalue())
    return found["abilities"] | {key: found[key] for key in ("level", "max_hp", "ac")}


def at_a_table(file, party):
    """It must also be able to attack and to gain a level there."""
    hero, _ = imported(party, file.read_bytes())
    creature, sheet = party.creature(hero), party.sheet(hero)
    ogre = party.send("creature.spawn", entry="ogre")["creature"]
    party.send("attack", hero, action=sheet["attacks"][0]["id"], targets=[ogre])
    party.send("character.advance", hero, level=sheet["level"] + 1)
    assert party.creature(hero)["max_hp"] > creature["max_hp"], file.name
    scores = {row["id"]: row["score"] for row in sheet["abilities"]}
    return scores | {"level": sheet["level"], "max_hp": creature["max_hp"], "ac": creature["ac"]}


rows = [line.split() for line in (FOLDER / "right-values.txt").read_text(encoding="utf-8").splitlines()]
assert {name for name, *_ in rows} == {file.name for file in FOLDER.glob("*.json")}
with tempfile.TemporaryDirectory() as data:
    for name, *pairs in rows:
        right = {key: int(value) for key, value in (pair.split("=") for pair in pairs)}
        found = by_the_command(FOLDER / name, data)
        assert found | right == found, (name, found, right)
        for party in (Party(), Party2024()):
            assert (there := at_a_table(FOLDER / name, party)) == found, (name, there, found)
print(f"{len(rows)} characters have their right values, by the command and at a table of each edition")
