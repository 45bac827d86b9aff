"""A real hub and the real `openai` client, against a server on loopback."""

import io
import json
import signal
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

from tablekeep.hub.asks.settings import FILE, SettingsFile
from tests.support.hub import HubProcess
from tests.support.model import BEATS, HANG, RETHEME, ModelServer, completion, error

KEY = "sk-7Qz9-canary-Xw41"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asks")
    with (folder / "log").open("w") as log, HubProcess(folder / "data", log=log) as hub:
        yield hub
    assert "canary" not in (logged := (folder / "log").read_text())
    assert "Traceback" not in logged


@pytest.fixture
def model(hub):
    with ModelServer() as server:
        server.set_at(hub, key=KEY)
        yield server


def seated(hub):
    table = hub.new_table()
    table.add("Oda")
    table.add("Tosh")
    table.send("spotlight.spoke", creature="oda")
    return table


@pytest.fixture
def table(hub):
    return seated(hub)


def gm(table, method, path, body=None):
    return table.hub.call(method, f"{table.path}/asks{path}", table.gm_key, body)


def ask(table, kind="beats", **body):
    return gm(table, "POST", f"/{kind}", body)


def download(hub, path, key):
    request = urllib.request.Request(hub.url + path, headers={"Authorization": f"Bearer {key}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return reply.read()


def test_the_gm_sees_exactly_what_is_sent_and_what_it_cost(hub, model, table):
    table.send("encounter.plan", name="Bridge", tier=1, threats=[{"threat": "toll-ogre"}])
    swaps = [{"source": "toll-ogre", "target": "rimeback-boar", "why": "It is wilder."}]
    model.will(completion(BEATS), completion(RETHEME | {"swaps": swaps}, usage=(900, 100)))
    document = hub.call("GET", "/api/openapi.json")[1]
    for kind in ("beats", "retheme"):
        _, preview = gm(table, "POST", "/preview", {"kind": kind, "note": "They look bored."})
        status, reply = ask(table, kind, note="They look bored.")
        assert (status, reply["source"], reply["model"], reply["flags"]) == (200, "model", "tiny", [])
        sent = model.requests[-1]
        assert (sent["path"], sent["headers"]["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
        assert sent["body"] == preview["request"] == gm(table, "POST", "/preview", {"kind": kind})[1]["last_sent"]
        assert sent["body"]["response_format"]["json_schema"]["strict"]
        promised = document["paths"]["/api/tables/{table}/asks/" + kind]["post"]["responses"]["200"]
        jsonschema.validate(
            reply, promised["content"]["application/json"]["schema"] | {"components": document["components"]}
        )
    metered = gm(table, "GET", "")[1]
    assert (metered["used"], [row["prompt_tokens"] for row in metered["latest"]]) == (1900, [900, 700])
    assert {"table": table.id, "name": "Friday", "asks": 2, "tokens": 1900} in model.set_at(hub)["tables"]
    assert "ferry is leaving" in download(hub, f"{table.path}/export/sheet.html", table.gm_key).decode()
    session = download(hub, f"{table.path}/export/session.json", table.gm_key)
    _, copy = hub.call("POST", "/api/tables/import", hub.owner_key, session)
    assert hub.call("GET", f"/api/tables/{copy['table']}/view", copy["gm_key"])[1]["advice"] == table.view()["advice"]


@pytest.mark.parametrize(
    ("answer", "code", "tokens"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "bad_key", 0),
        (error(429, "Slow down", Retry_After=60), "rate_limited", 0),
        (error(429, "Check your plan", "insufficient_quota"), "no_credit", 0),
        (error(404, "No such model"), "no_such_model", 0),
        (error(403, "Project `proj_1` does not have access to model `tiny`", "model_not_found"), "no_such_model", 0),
        (error(400, "The requested model 'tiny' does not exist.", "model_not_found"), "no_such_model", 0),
        (error(403, "Country, region, or territory not supported"), "not_allowed", 0),
        (error(403, "Your API key was reported as leaked"), "bad_key", 0),
        (error(400, "the request exceeds the available context size"), "too_long", 0),
        (error(500, f"Oops {KEY}"), "server_error", 0),
        (error(307, "Moved", Location="/elsewhere"), "server_error", 0),
        (None, "unreachable", 0),
        (completion(None, refusal="I cannot help with that."), "refused", 900),
        (completion("", "content_filter"), "refused", 900),
        (completion(json.dumps(BEATS)[:200], "length"), "cut_off", 900),
        (completion("Sure! Here is my advice."), "malformed_reply", 900),
        (completion(BEATS | {"pacing": {"call": "panic"}}), "malformed_reply", 900),
        (completion(BEATS | {"delivery": "\ud800"}), "malformed_reply", 900),
        (completion(json.dumps(BEATS | {"delivery": "\ud83d"}, ensure_ascii=False)), "malformed_reply", 900),
        (completion(BEATS | {"delivery": "x" * 70_000}), "malformed_reply", 900),
        ((200, b"<html>Sign in to the Wi-Fi</html>", {"Content-Type": "text/html"}), "malformed_reply", None),
        ((200, b"{", {}), "malformed_reply", None),
        ((200, {"choices": []}, {}), "malformed_reply", None),
    ],
)
def test_each_failure_has_its_own_plain_message_and_changes_nothing(model, table, answer, code, tokens):
    model.will(answer)
    before = table.view()
    status, reply = ask(table)
    assert (status, reply["error"]["code"], len(model.requests)) == (502, code, 1)
    assert "canary" not in reply["error"]["message"]
    assert table.view() == before
    (row,) = gm(table, "GET", "")[1]["latest"]
    assert row["outcome"] == code
    assert row["estimated"] if tokens is None else row["prompt_tokens"] + row["completion_tokens"] == tokens


def test_a_short_rate_limit_is_waited_out_once(model, table):
    busy = error(429, "Slow down", Retry_After=0)
    model.will(busy, completion(BEATS), busy, busy)
    assert [ask(table)[0], ask(table)[0], len(model.requests)] == [200, 502, 4]


def test_an_older_server_is_asked_more_plainly_and_remembered(model, table):
    model.will(
        error(400, "Unknown parameter: reasoning_effort"),
        error(400, "response_format json_schema is not supported"),
        error(422, "response_format: extra inputs are not permitted"),
        completion(f"<think>{{hm}}</think>Here:\n```json\n{json.dumps(BEATS)}\n```", usage=None),
        completion(BEATS),
    )
    status, reply = ask(table)
    assert (status, [flag["code"] for flag in reply["flags"]], reply["usage"]["estimated"]) == (
        200,
        ["no_schema"],
        True,
    )
    assert ask(table)[0] == 200
    formats = [sent["body"].get("response_format", {}).get("type") for sent in model.requests]
    assert formats == ["json_schema", "json_schema", "json_object", None, None]
    assert model.requests[-1]["body"]["max_tokens"] == 16_000


def test_play_goes_on_during_an_ask_and_the_reply_meets_the_new_board(model, table):
    model.will(HANG, completion(BEATS))
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(ask, table)
        assert model.asked.wait(60)
        assert gm(table, "GET", "")[1]["running"]["stage"] == "waiting"
        assert ask(table)[0] == 409
        table.send("creature.remove", creature="tosh")
        model.released.set()
        status, reply = asked.result()
    assert (status, reply["spotlight"]["creature"], reply["flags"][0]["code"]) == (200, "oda", "unknown_hero")


def test_cancelling_and_timing_out_hang_up_on_the_server(hub, model, table):
    model.will(HANG)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(ask, table)
        assert model.asked.wait(60)
        assert gm(table, "DELETE", "/running")[0] == 200
        status, reply = asked.result()
    assert (status, reply["error"]["code"], model.hung_up.wait(20)) == (409, "cancelled", True)
    assert gm(table, "DELETE", "/running")[0] == 404
    model.will(HANG)
    model.set_at(hub, seconds=1)
    status, reply = ask(table)
    assert (status, reply["error"]["code"]) == (504, "timed_out")
    assert not model.asked.is_set() or model.hung_up.wait(20)
    assert table.view()["advice"]["beats"] is None


def test_a_cap_stops_an_ask_before_it_is_sent(hub, model, table):
    model.will(completion(BEATS, usage=(1500, 500)), completion(BEATS))
    model.set_at(hub, table_cap=4500)
    assert ask(table)[0] == 200
    status, reply = ask(table)
    assert (status, reply["error"]["code"], len(model.requests)) == (429, "cap_reached", 1)
    assert ask(table, built_in=True)[1]["source"] == "built-in"
    other = seated(hub)
    assert ask(other)[0] == 200
    model.set_at(hub, table_cap=None, hub_cap=4500)
    assert ask(other)[0] == 429


def test_the_key_is_the_owners_and_never_comes_back(hub, model, table):
    for method, path in (("GET", ""), ("PUT", ""), ("POST", "/test")):
        assert hub.call(method, f"/api/model{path}", table.gm_key)[0] in (401, 403)
    for method, path in (("GET", ""), ("POST", "/preview"), ("DELETE", "/running")):
        assert hub.call(method, f"{table.path}/asks{path}", table.display_key)[0] == 403
    model.will(completion(BEATS), error(500, "No quota for sk-7Q****Xw41 here"))
    assert hub.call("POST", "/api/model/test", hub.owner_key)[1]["works"]
    tested = hub.call("POST", "/api/model/test", hub.owner_key)[1]
    assert (tested["works"], "No quota for … here" in tested["detail"]) == (False, True)
    shown = hub.call("GET", "/api/model", hub.owner_key)[1]
    assert shown["has_key"]
    backup = zipfile.ZipFile(io.BytesIO(download(hub, "/api/backup", hub.owner_key)))
    assert not any(b"canary" in data for data in (json.dumps(shown).encode(), *map(backup.read, backup.namelist())))
    holders = [path for path in hub.data.rglob("*") if path.is_file() and b"canary" in path.read_bytes()]
    assert [(path.name, path.stat().st_mode & 0o777) for path in holders] == [(FILE, 0o600)]


def test_a_key_does_not_follow_a_change_of_server(hub, model, table):
    with ModelServer() as other:
        assert hub.call("PUT", "/api/model", hub.owner_key, {"address": other.address, "model": "tiny"})[0] == 409
        assert not other.set_at(hub, key="", address=f" {other.address}/chat/completions ")["has_key"]
        other.will(completion(BEATS))
        assert ask(table)[0] == 200
        assert "Authorization" not in other.requests[0]["headers"]
    assert ask(table)[1]["error"]["code"] == "unreachable"
    assert hub.call("PUT", "/api/model", hub.owner_key, {})[1]["in_use"] is None
    assert ask(table)[1]["source"] == "built-in"


def test_bad_settings_are_refused_by_name(hub, model):
    for wrong, cause in (
        ({"address": "127.0.0.1:8080"}, "“address” must be an http"),
        ({"address": "http://127.0.0.1:99999"}, "“address” must be an http"),
        ({"address": "http://me:canary@127.0.0.1/v1"}, "no password"),
        ({"model": None}, "both an address and a model"),
        ({"key": "canary\nkey"}, "“key” must be"),
        ({"table_cap": -1}, "table_cap"),
    ):
        status, reply = hub.call("PUT", "/api/model", hub.owner_key, {"address": model.address, "model": "m"} | wrong)
        assert (status, cause in reply["error"]["message"], "canary" in str(reply)) == (422, True, False)
    assert hub.call("GET", "/api/model", hub.owner_key)[1]["model"] == "tiny"


def test_the_environment_names_a_model_only_on_purpose(tmp_path):
    address = {"OPENAI_BASE_URL": "http://127.0.0.1:8080/v1"}
    for environment in (
        {},
        address,
        address | {"OPENAI_API_KEY": KEY},
        {"OPENAI_API_KEY": KEY, "TABLEKEEP_MODEL": "m"},
    ):
        assert SettingsFile(tmp_path, environment).model is None
    assert SettingsFile(tmp_path, address | {"TABLEKEEP_MODEL": "m"}).model.set_by == "environment"
    for damaged in (b"{", b'{"version": 3}'):
        (tmp_path / FILE).write_bytes(damaged)
        settings = SettingsFile(tmp_path, address | {"TABLEKEEP_MODEL": "m"})
        assert (settings.model, "damaged" in settings.trouble) == (None, True)


def test_nothing_else_in_the_environment_reaches_a_server_and_settings_outlive_a_restart(tmp_path, monkeypatch):
    with ModelServer() as named, ModelServer() as chosen, ModelServer() as proxy:
        strays = {"OPENAI_ORG_ID": "stray", "OPENAI_PROJECT_ID": "stray", "OPENAI_CUSTOM_HEADERS": "X-Stray: stray"}
        model = {"OPENAI_BASE_URL": named.address, "OPENAI_API_KEY": KEY, "TABLEKEEP_MODEL": "tiny"}
        for name, value in (strays | model | {"http_proxy": proxy.address.removesuffix("/v1"), "no_proxy": ""}).items():
            monkeypatch.setenv(name, value)
        named.will(completion(BEATS))
        chosen.will(completion(BEATS))
        with HubProcess(tmp_path) as hub:
            table = seated(hub)
            assert ask(table)[1]["source"] == "model"
            chosen.set_at(hub)
            assert hub.stop(signal.SIGTERM) == 0
            hub.start()
            assert (ask(table)[0], gm(table, "GET", "")[1]["used"]) == (200, 1800)
    (first,), (second,) = named.requests, chosen.requests
    assert (first["headers"]["Authorization"], second["headers"].get("Authorization")) == (f"Bearer {KEY}", None)
    assert ("stray" in str([first, second]), proxy.requests) == (False, [])
