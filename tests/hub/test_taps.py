"""A stamped tap is applied once and promptly, or never."""

import aiohttp
import pytest

from tablekeep.hub.web.taps import TAP_LIFE_MS

HIT = {"type": "hit", "creature": "ann", "amount": 1}


@pytest.fixture
async def ask(table):
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{table.hub.url}{table.path}/ws", compress=15) as socket,
    ):
        assert not socket.compress
        await socket.send_json({"key": table.gm_key})

        async def ask(message):
            await socket.send_json(message)
            while not (reply := await socket.receive_json()).keys() & {"ack", "pong"}:
                pass
            return reply

        yield ask


def hp(table):
    return table.view()["creatures"]["ann"]["hp"]


async def test_a_late_tap_is_refused_and_a_late_copy_of_one_that_counted_gets_its_reply(table, ask):
    now = (await ask({"ping": True}))["clock"]
    for made in (now - TAP_LIFE_MS - 1, now + 60_000):
        assert (await ask(HIT | {"id": made, "made": made}))["error"]["code"] == "too_late"
    first = await ask(HIT | {"id": "a", "made": now})
    assert await ask(HIT | {"id": "a", "made": now - 35_000}) == await ask({"ask": "a"}) == first
    assert hp(table) == 19


async def test_a_tap_that_was_reported_as_not_applied_stays_so_when_it_turns_up(table, ask):
    now = (await ask({"ping": True}))["clock"]
    assert "error" in await ask({"ask": "b"})
    assert "error" in await ask(HIT | {"id": "b", "made": now})
    assert hp(table) == 20


def test_a_request_by_http_has_the_same_guarantee(hub):
    def create(tap):
        return hub.call("POST", "/api/tables", hub.owner_key, {"name": "Once"}, {"Tablekeep-Tap": tap})

    def state(tap):
        return hub.call("GET", "/api/tap", headers={"Tablekeep-Tap": tap})[1]["state"]

    now = hub.call("GET", "/api/clock")[1]["clock"]
    fresh, late = (f"{made}.{'x' * 16}" for made in (now, now - TAP_LIFE_MS - 1))
    assert create(fresh) == create(fresh)
    assert (create(late)[1]["error"]["code"], state(fresh), state(late)) == ("too_late", "applied", "too_late")
    assert [table["name"] for table in hub.call("GET", "/api/tables", hub.owner_key)[1]].count("Once") == 1
