"""Limits on callers. They are told apart by a header, as behind a proxy; every request goes to loopback."""

import gzip
import http.client
import signal

import aiohttp
import pytest

from tablekeep.hub.web.callers import MOST_SOCKETS_EACH
from tests.support.accounts import PASSWORD, Device
from tests.support.hub import HubProcess


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with HubProcess(tmp_path_factory.mktemp("hub"), flags=["--trust-proxy", "127.0.0.1"]) as running:
        yield running


def by(address):
    return {"X-Forwarded-For": address}


def guess(hub, headers, code="XXXXXX"):
    return hub.call("POST", "/api/watch", None, {"code": code}, headers)[0]


def test_forwarded_headers_are_ignored_unless_the_proxy_is_trusted(running_hub):
    assert 429 in [guess(running_hub, by(f"192.0.2.{n}")) for n in range(40)]
    told = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "table.example"}
    assert running_hub.call("GET", "/api/address", headers=told)[1]["address"].startswith("http://127")


FAR, NEAR = "203.0.113.9", "192.168.1.9"
TUNNELS = [by(FAR), {"Forwarded": f"for={FAR}"}, {"X-Real-IP": FAR}, {"Host": "table.example"}]


def through(hub, headers):
    device = Device(hub)
    device.headers = headers
    return device


async def test_strangers_in_a_tunnel_are_limited_and_do_not_shut_out_the_hubs_own_machine(running_hub):
    table = running_hub.new_table()
    async with aiohttp.ClientSession() as http:

        async def refusals(headers):
            socket = await http.ws_connect(f"{running_hub.url}{table.path}/ws", headers=headers)
            await socket.send_json({"key": table.gm_key})
            await socket.receive_json()
            for _ in range(3000):
                await socket.send_json({"type": "fight.end"})
            return {(await socket.receive_json())["error"]["code"] for _ in range(3000)}

        assert 429 in [guess(running_hub, TUNNELS[n % 4]) for n in range(40)]
        assert [guess(running_hub, tunnel, table.code) for tunnel in (*TUNNELS, {})] == [429] * 4 + [201]
        assert await refusals(by(FAR)) == {"conflict", "too_fast"}
        assert await refusals({}) == {"conflict"}


@pytest.mark.parametrize(
    "https",
    [
        by(FAR) | {"X-Forwarded-Proto": "https"},
        {"Forwarded": f"for={FAR};proto=https"},
        {"Origin": "https://table.example"},
    ],
)
def test_an_https_tunnel_gets_a_secure_cookie_with_no_flag(hub, https):
    ann = through(hub, {"Host": "table.example"} | https).sign_up()
    assert (list(ann.jar), ann.jar["__Host-tablekeep"]["secure"]) == (["__Host-tablekeep"], True)
    ann.headers.pop("Origin", None)  # a browser sends none with a GET
    assert ann.own()["account"]["name"] == "Ann"
    assert ann.ask("GET", "/api/address") == {"address": "https://table.example"}


@pytest.mark.parametrize("which", ["hub", "proxied"])
def test_no_password_is_taken_over_plain_http_from_outside(request, which):
    hub = request.getfixturevalue(which)
    ann = through(hub, by(NEAR)).sign_up()
    assert ann.own()["takes_passwords"]
    sent = {
        "": {"email": "far@example.org", "name": "Far", "password": PASSWORD},
        "/sign-in": {"email": ann.email, "password": PASSWORD},
        "/password": {"password": PASSWORD, "new_password": "something else"},
        "/reset": {"token": "x", "new_password": "something else"},
        "/delete": {"password": PASSWORD},
    }
    for ann.headers in (*TUNNELS, by(f"{NEAR}, {FAR}"), by(FAR) | {"X-Forwarded-Proto": "http"}):
        assert not ann.own()["takes_passwords"]
        for path, body in sent.items():
            status, refusal = ann.fetch("POST", f"/api/account{path}", body)
            assert (status, b"not encrypted" in refusal) == (403, True), (ann.headers, path)
    assert through(hub, {"Host": "tablekeep.local"}).sign_in(ann.email) == 200


def test_behind_a_trusted_proxy_each_caller_has_their_own_guesses(proxied):
    code = proxied.new_table().code
    # What the caller wrote comes first in the chain, and one device may use all of an IPv6 /64.
    assert 429 in [guess(proxied, by(f"192.0.2.{n}, 2001:db8::{n + 1:x}")) for n in range(40)]
    assert guess(proxied, by("2001:db8::ffff"), code) == 429
    assert guess(proxied, by("2001:db8:1::1"), code) == 201
    told = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "table.example"}
    assert proxied.call("GET", "/api/address", headers=told)[1] == {"address": "https://table.example"}


async def test_a_flood_of_intents_is_refused_and_others_play_on(proxied):
    table = proxied.new_table()
    async with aiohttp.ClientSession() as http:
        socket = await http.ws_connect(f"{proxied.url}{table.path}/ws", headers=by("192.0.2.7"))
        await socket.send_json({"key": table.gm_key})
        await socket.receive_json()
        for _ in range(5000):
            await socket.send_json({"type": "fight.end"})
        assert {(await socket.receive_json())["error"]["code"] for _ in range(5000)} == {"conflict", "too_fast"}
    assert proxied.call("GET", f"{table.path}/view", table.gm_key, headers=by("192.0.2.8"))[0] == 200


async def test_one_device_holds_only_so_many_sockets(proxied):
    table = proxied.new_table()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

        async def connect(address):
            socket = await http.ws_connect(f"{proxied.url}{table.path}/ws", headers=by(address))
            await socket.send_json({"key": table.display_key})
            return socket

        held = [await connect("192.0.2.9") for _ in range(MOST_SOCKETS_EACH)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await connect("192.0.2.9")
        assert "view" in await (await connect("192.0.2.10")).receive_json()
        await held.pop().close()
        proxied.call("GET", "/healthz")
        assert "view" in await (await connect("192.0.2.9")).receive_json()


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://[", "http://127.0.0.1:1"])
async def test_another_sites_page_is_refused(hub, table, origin):
    assert hub.call("GET", f"{table.path}/view", table.gm_key, headers={"Origin": origin})[0] == 403
    assert hub.call("GET", f"{table.path}/view", table.gm_key, headers={"Origin": hub.url})[0] == 200
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(f"{hub.url}{table.path}/ws", origin=origin)


def test_the_pages_files_go_compressed_and_no_others_go_at_all(hub):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", hub.port)
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"} | headers)
        reply = connection.getresponse()
        body = reply.read()
        connection.close()
        return reply, body

    reply, body = get("/static/lib/ui.js")
    assert b"export" in gzip.decompress(body)
    assert get("/static/lib/ui.js", **{"If-None-Match": reply.headers["ETag"]})[0].status == 304
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/static//etc/hostname", "/static/lib", "/static/%00"):
        assert get(path)[0].status == 404


def test_a_log_says_what_happened_and_holds_no_key(tmp_path):
    with (tmp_path / "log").open("w") as log, HubProcess(tmp_path / "data", log=log) as hub:
        table = hub.new_table()
        player = table.join("Cy")
        hub.stop(signal.SIGTERM)
    written = hub.printed + (tmp_path / "log").read_text()
    assert all(event in written for event in ("serving on", f"made table {table.id}", "stopping"))
    assert not [key for key in (hub.owner_key, table.gm_key, table.display_key, player["key"]) if key in written]
