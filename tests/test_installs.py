"""Each way of installing gives a whole `tablekeep` that runs outside the checkout. Installs what is committed."""

import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.support.hub import HubProcess

ROOT = Path(__file__).parents[1]
FOLDERS = ("hub", "firmware", "sim", "provisioning", "enclosures")
pytestmark = [pytest.mark.installs, pytest.mark.timeout(1200)]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """One environment for all three, so that the dependencies are fetched once."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_an_install_runs_outside_the_checkout(way, programs, tmp_path, monkeypatch):
    source = tmp_path / "clone"
    run("git", "clone", "-q", ROOT, source)
    if way == "wheel":
        run(sys.executable, "-m", "build", source)  # by way of the source archive
        (source,) = source.glob("dist/*.whl")
    run(programs / "pip", "uninstall", "-qy", "tablekeep")
    run(programs / "pip", "install", "-q", f"git+{source.as_uri()}" if way == "git" else source)
    (tmp_path / "clone").rename(tmp_path / "gone")
    monkeypatch.chdir(tmp_path)
    tablekeep = programs / "tablekeep"

    (installed,) = programs.parent.glob("lib/*/site-packages/tablekeep")
    committed = run("git", "ls-tree", "-r", "--name-only", "HEAD", *FOLDERS, cwd=ROOT).splitlines()
    assert [name for name in committed if not (installed / name).exists()] == []

    assert run(tablekeep, "roll", "2d1+3").split()[-1] == "5"
    run(tablekeep, "sim", "--shots", "shots")
    assert (tmp_path / "shots/hud.png").read_bytes() == (ROOT / "docs/pictures/token/hud.png").read_bytes()
    run(tablekeep, "case", "stand", "--out", "case")
    assert list(tmp_path.glob("case/*.3mf"))
    assert "--flash" in run(tablekeep, "provision", "--help")
    with HubProcess(tmp_path / "data", "demo", tablekeep) as hub:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for path in (
            "/gm",
            "/sim",
            "/static/console/main.js",
            "/static/vendor/hooks.js",
            "/static/vendor/micropython.wasm",
        ):
            with direct.open(hub.url + path) as reply:
                assert reply.read()


def test_the_build_for_a_pi_or_an_image_needs_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "false")
    run("sh", ROOT / "deploy/build.sh", tmp_path / "release")
    with HubProcess(tmp_path / "data", program=tmp_path / "release/bin/tablekeep") as hub:
        assert hub.new_table().view()
