"""A disk that is full, read-only or damaged, under a real hub."""

import asyncio
import os
import resource
import shutil
import signal
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from tablekeep.hub import doctor, upkeep
from tablekeep.hub.cli import main
from tablekeep.hub.errors import Problem
from tablekeep.hub.store import backups
from tablekeep.hub.store.soundness import DISK_FULL, GONE
from tablekeep.hub.tables import Hub
from tests.support.hub import HubProcess

HIT = {"type": "hit", "creature": "ann", "amount": 1}
# Root may write anywhere, so the hub runs as nobody, who is only let read the checkout.
NOBODY = 65534
AS_NOBODY = f"setpriv --reuid={NOBODY} --regid={NOBODY} --clear-groups --inh-caps=+dac_read_search".split()
AS_NOBODY += ["--ambient-caps=+dac_read_search"]


async def console(http, table):
    socket = await http.ws_connect(f"{table.hub.url}{table.path}/ws")
    await socket.send_json({"key": table.gm_key})
    assert "view" in await socket.receive_json()
    return socket


async def test_a_full_disk_refuses_tells_the_console_and_recovers(running_hub):
    table = running_hub.new_table()
    player = table.join("Cy")
    table.add("Ann", player=player["player"])
    async with aiohttp.ClientSession() as http:
        gm = await console(http, table)
        full = (running_hub.data / "tablekeep.db-wal").stat().st_size
        resource.prlimit(running_hub.process.pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
        status, refusal = running_hub.call("POST", f"{table.path}/intents", player["key"], HIT | {"id": 1})
        assert (status, refusal["error"]["code"]) == (503, "not_stored")
        assert "disk is full" in (await gm.receive_json())["trouble"]
        assert running_hub.call("POST", "/api/join", None, {"code": table.code, "name": "Bo"})[0] == 503
        assert table.view()["creatures"]["ann"]["hp"] == 20

        resource.prlimit(running_hub.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        table.send("hit", player["key"], creature="ann", amount=1, id=1)
        assert "patch" in await gm.receive_json()
        assert await gm.receive_json() == {"trouble": None}
    running_hub.stop()
    running_hub.start()
    assert table.view()["creatures"]["ann"]["hp"] == 19


@pytest.fixture
def own_folder():
    """Outside pytest's own, which only its user may enter."""
    folder = Path(tempfile.mkdtemp())
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
    yield folder
    folder.chmod(0o700)
    shutil.rmtree(folder)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["after a crash", "after a clean stop"])
async def test_a_read_only_folder_can_be_looked_at_and_recovers(own_folder, how):
    with HubProcess(own_folder, through=AS_NOBODY if os.geteuid() == 0 else ()) as hub:
        table = hub.new_table()
        table.add("Ann")
        hub.stop(how)
        for path in (*own_folder.iterdir(), own_folder):
            path.chmod(path.stat().st_mode & ~0o222)
        hub.start()
        status, refusal = hub.call("POST", f"{table.path}/intents", table.gm_key, HIT)
        assert (status, table.view()["creatures"]["ann"]["hp"]) == (503, 20)
        assert "read-only" in refusal["error"]["message"]
        async with aiohttp.ClientSession() as http:
            gm = await console(http, table)
            assert "read-only" in (await gm.receive_json())["trouble"]
            for path in (*own_folder.iterdir(), own_folder):
                path.chmod(path.stat().st_mode | 0o200)
            assert (await gm.receive()).type is aiohttp.WSMsgType.CLOSE
        hub.await_answer()
        table.send("hit", creature="ann", amount=3)
        assert table.view()["creatures"]["ann"]["hp"] == 17


def test_a_damaged_page_is_noticed_and_the_way_back_works(tmp_path):
    with closing(Hub(tmp_path)) as hub:
        table_id = hub.create_table("Friday", "generic")["table"]
        (page,) = hub.store.db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'keys'").fetchone()
    backup, database = backups.rotate(tmp_path), tmp_path / "tablekeep.db"
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    damaged = database.read_bytes()
    with pytest.raises(Problem, match="damaged") as refusal:
        Hub(tmp_path)
    assert database.read_bytes() == damaged
    assert main(str(refusal.value).partition("The way back is: tablekeep")[2].split()) == 0
    assert str(backup) in str(refusal.value)
    with closing(Hub(tmp_path)) as hub:
        assert hub.table(table_id).name == "Friday"
    assert (tmp_path / "backups/before-restore-000001/tablekeep.db").read_bytes() == damaged


def test_a_migration_is_preceded_by_a_backup(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tablekeep.db")) as stored:
        stored.executescript((Path(__file__).parent / "formats/1.sql").read_text(encoding="utf-8"))
    Hub(tmp_path).close()
    shutil.unpack_archive(tmp_path / "backups/format-1.zip", tmp_path / "kept")
    with closing(sqlite3.connect(tmp_path / "kept/tablekeep.db")) as kept:
        assert kept.execute("PRAGMA user_version").fetchone() == (1,)


def machine(hub):
    return hub.call("GET", "/api/machine", hub.owner_key)[1]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["after a crash", "after a clean stop"])
def test_a_start_on_a_full_disk_says_so_shows_the_tables_and_recovers(running_hub, how):
    hub, table = running_hub, running_hub.new_table()
    table.add("Ann")
    oldest, newest = backups.rotate(hub.data), backups.rotate(hub.data)
    hub.stop(how)
    hub.through = ["prlimit", "--fsize=0:unlimited"]
    hub.start()
    assert table.view()["creatures"]["ann"]["hp"] == 20
    status, refusal = hub.call("POST", f"{table.path}/intents", table.gm_key, HIT)
    assert (status, "disk is full" in refusal["error"]["message"]) == (503, True)
    assert (machine(hub)["warnings"], machine(hub)["disk_full"]) == ([DISK_FULL], True)
    assert [kept["name"] for kept in hub.call("DELETE", "/api/backups", hub.owner_key)[1]] == [newest.name]
    assert not oldest.exists()

    run = machine(hub)["run"]
    resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    hub.await_answer(lambda: machine(hub)["run"] != run)
    table.send("hit", creature="ann", amount=3)
    assert (table.view()["creatures"]["ann"]["hp"], machine(hub)["warnings"]) == (17, [])


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["missing", "emptied"])
@pytest.mark.parametrize("way", ["page", "command", "afresh"])
def test_a_database_that_is_gone_does_not_start_as_a_new_hub(running_hub, lose, way):
    hub, table = running_hub, running_hub.new_table()
    table.add("Ann")
    backup = backups.rotate(hub.data)
    hub.stop(signal.SIGTERM)
    lose(hub.data / "tablekeep.db")
    assert not doctor.check_data(hub.data).ok
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(hub.start)  # it returns once tables are served
        try:
            hub.await_answer()
            assert machine(hub)["trouble"] == GONE
            assert hub.call("GET", f"{table.path}/view", table.gm_key)[0] == 503
            if way == "command":
                assert main(["restore", str(backup), "--data", str(hub.data)]) == 0
            else:
                path = "/api/afresh" if way == "afresh" else f"/api/backups/{backup.name}/restore"
                assert [hub.call("POST", path, key)[0] for key in (table.gm_key, hub.owner_key)] == [401, 202]
            starting.result(60)
        except BaseException:
            hub.process.kill()
            raise
    assert hub.call("GET", f"{table.path}/view", table.gm_key)[0] == (404 if way == "afresh" else 200)
    assert backup.exists()


def spoil(hub, table, statement):
    hub.stop()
    with closing(sqlite3.connect(hub.data / "tablekeep.db", isolation_level=None)) as db:
        db.execute(f"{statement} WHERE table_id = ? AND entry = 2", (table.id,))
    hub.start()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE journal SET outcome = substr(outcome, 1, 40)",
        "UPDATE journal SET outcome = replace(outcome, '\"hp\"', '\"hq\"')",
        "UPDATE journal SET outcome = CAST(x'ff' AS TEXT)",
        "DELETE FROM journal",
    ],
)
def test_one_bad_record_stops_only_its_table_and_everything_says_so(running_hub, tmp_path, capsys, statement):
    hub, other, table = running_hub, running_hub.new_table(), running_hub.new_table()
    table.add("Ann")
    assert hub.call("POST", f"{table.path}/tokens", table.gm_key, {"creature": "ann"})[0] == 201
    for _ in range(2):
        table.send("hit", creature="ann", amount=1)
    sound = backups.rotate(hub.data)
    spoil(hub, table, statement)
    status, refusal = hub.call("GET", f"{table.path}/view", table.gm_key)
    cause = refusal["error"]["message"]
    assert (status, "of the table “Friday” is damaged" in cause, machine(hub)["warnings"]) == (503, True, [cause])
    assert [listed["table"] for listed in hub.call("GET", "/api/tables", hub.owner_key)[1]] == [other.id]
    other.add("Bo")
    assert doctor.check_data(hub.data).message == cause
    assert main(["backup", str(tmp_path / "by hand.zip"), "--data", str(hub.data)]) == 1
    assert cause in capsys.readouterr().err
    for _ in range(10):
        with pytest.raises(Problem, match="cannot be read"):
            backups.rotate(hub.data)
    assert [kept["whole"] for kept in hub.call("GET", "/api/backups", hub.owner_key)[1]] == [False] * 4 + [True]
    assert hub.call("POST", f"/api/backups/{sound.name}/restore", hub.owner_key)[0] == 202
    hub.await_answer(lambda: table.view()["creatures"]["ann"]["hp"] == 18)


@pytest.mark.parametrize("name", ["session.json", "log.md", "rolls.csv"])
def test_an_export_from_a_damaged_history_is_refused_before_it_begins(running_hub, name):
    table = running_hub.new_table()
    table.add("Ann")
    table.send("hit", creature="ann", amount=1)
    with closing(sqlite3.connect(running_hub.data / "tablekeep.db", isolation_level=None)) as db:
        db.execute("UPDATE journal SET outcome = substr(outcome, 1, 40) WHERE entry = 2")
    status, refusal = running_hub.call("GET", f"{table.path}/export/{name}", table.gm_key)
    assert (status, machine(running_hub)["warnings"]) == (503, [refusal["error"]["message"]])


async def test_a_failed_automatic_backup_is_among_the_owners_warnings_until_one_works(tmp_path):
    with closing(Hub(tmp_path)) as hub:
        (blocked := tmp_path / "backups").write_text("not a folder")
        keeper = asyncio.create_task(upkeep.keep_backups(hub.store, 0.01, 0.01))
        hub.create_table("Friday", "generic")
        while not hub.store.troubles:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert "automatic backup failed" in hub.store.troubles["backup"]
        blocked.unlink()
        while hub.store.troubles:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        keeper.cancel()
    assert backups.kept(tmp_path)
