import os
import signal
import subprocess
import sys

import pytest

from tablekeep.hub.cli import main
from tests.support.hub import TABLEKEEP, HubProcess


@pytest.mark.parametrize(
    ("words", "total"), [(["3d1+4"], "7"), (["2D1", "+", "3"], "5"), (["2d1", "-1"], "1"), (["-d1+3"], "2")]
)
def test_roll_ends_with_the_total(capsys, words, total):
    assert main(["roll", *words]) == 0
    assert capsys.readouterr().out.split()[-1] == total


def test_roll_names_a_bad_expression(capsys):
    assert main(["roll", "99999d99999"]) == 1
    assert "200 dice" in capsys.readouterr().err


def test_a_terminal_that_knows_only_ascii_still_gets_its_answer():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output([TABLEKEEP, "roll", "3d1 − 1"], env=ascii_only).endswith(b"= 2\n")


def test_the_demo_is_mid_fight_and_stops_cleanly(tmp_path):
    demo = HubProcess(tmp_path, "demo").start()
    table, key = demo.links["GM's console"].partition("#table=")[2].split("&key=")
    _, view = demo.call("GET", f"/api/tables/{table}/view", key)
    assert demo.stop(signal.SIGTERM) == 0
    assert (view["fight"]["round"], view["fight"]["turn"]) == (2, "oda")
    assert "█" in demo.printed
    assert not (tmp_path / "hub.json").exists()


def test_a_busy_port_is_named(running_hub, tmp_path):
    flags = ["--host", "127.0.0.1", "--port", str(running_hub.port), "--data", tmp_path / "other", "--no-bluetooth"]
    second = subprocess.run([TABLEKEEP, "serve", *flags], capture_output=True, text=True, timeout=60)
    assert (second.returncode, "is in use" in second.stderr) == (1, True)


def test_serving_loads_nothing_heavy():
    script = "import sys, tablekeep.hub.cli.serve; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "trimesh", "manifold3d", "PIL", "esptool", "mpremote", "bleak"} & set(loaded)


def test_a_reader_that_stops_reading_gets_no_traceback():
    with subprocess.Popen([TABLEKEEP, "pack", "schema"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)
