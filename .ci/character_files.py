"""Other programs' characters against their right values: through the command, and at a table of each edition."""

import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from tablekeep.hub.cli import main
from tests.support.hub import HubProcess

FOLDER = Path("../shared/data/characters")


def by_the_command(file, data):
    with redirect_stdout(printed := io.StringIO()):
        assert main(["character", "check", str(file), "--json", "--data", data]) == 0
    found = json.loads(printed.getvalue())
    return found["abilities"] | {key: found[key] for key in ("level", "max_hp", "ac")}


def at_a_table(file, table):
    status, reply = table.hub.call("POST", f"{table.path}/characters/import?replaces=", table.gm_key, file.read_bytes())
    assert status == 200, (file.name, reply)
    hero = table.hub.call("GET", f"{table.path}/view", table.gm_key)[1]["creatures"][reply["result"]["creature"]]
    scores = {row["id"]: row["score"] for row in hero["sheet"]["abilities"]}
    return scores | {"level": hero["sheet"]["level"], "max_hp": hero["max_hp"], "ac": hero["ac"]}


if __name__ == "__main__":
    rows = [line.split() for line in (FOLDER / "right-values.txt").read_text(encoding="utf-8").splitlines()]
    assert {name for name, *_ in rows} == {file.name for file in FOLDER.glob("*.json")}
    with tempfile.TemporaryDirectory() as data, HubProcess(Path(data)) as hub:
        tables = [hub.new_table(rulebook) for rulebook in ("fifth", "fifth-2024")]
        for name, *pairs in rows:
            right = {key: int(value) for key, value in (pair.split("=") for pair in pairs)}
            found = by_the_command(FOLDER / name, data)
            assert found | right == found, (name, found, right)
            for table in tables:
                assert (there := at_a_table(FOLDER / name, table)) == found, (name, there, found)
    print(f"{len(rows)} characters have their right values, by the command and at a table of each edition")
