import asyncio
import gzip
import json
import socket as sockets

import aiohttp
import jsonpatch
import pytest


@pytest.fixture
async def connect(hub):
    async with aiohttp.ClientSession() as http:

        async def opened(table, hello):
            socket = await http.ws_connect(f"{hub.url}{table.path}/ws")
            await socket.send_json(hello)
            return socket, await socket.receive_json(timeout=20)

        yield opened


async def test_a_view_then_patches_and_acknowledgements(table, connect):
    gm, _ = await connect(table, {"key": table.gm_key})
    tv, first = await connect(table, {"key": table.display_key})
    await gm.send_json({"type": "creature.add", "name": "Lich", "side": "foe", "max_hp": 9, "hidden": True, "id": 1})
    await gm.send_json({"type": "hit", "creature": "ann", "amount": 5, "id": "two"})
    answers = [await gm.receive_json() for _ in range(4)]
    assert [answer.get("ack") for answer in answers] == [None, 1, None, "two"]
    update = await tv.receive_json()
    assert update["seq"] == first["seq"] + 1
    assert jsonpatch.apply_patch(first["view"], update["patch"]) | {"seq": update["seq"]} == table.view(
        table.display_key
    )


@pytest.mark.parametrize("takes_gzip", [False, True])
async def test_long_messages_are_gzipped_only_for_a_screen_that_asks(table, connect, takes_gzip):
    gm, _ = await connect(table, {"key": table.gm_key, "gzip": takes_gzip})
    await gm.send_json({"type": "creature.add", "name": "Rat", "side": "foe", "max_hp": 1, "count": 50, "id": 1})
    patch, ack = await gm.receive(), await gm.receive_json()
    assert patch.type is (aiohttp.WSMsgType.BINARY if takes_gzip else aiohttp.WSMsgType.TEXT)
    assert json.loads(gzip.decompress(patch.data) if takes_gzip else patch.data)["seq"] == ack["seq"]


async def test_bad_messages_get_errors_and_the_socket_lives(table, connect):
    gm, _ = await connect(table, {"key": table.gm_key})
    for text, ack, code in [
        ("{", None, "malformed"),
        ("7", None, "malformed"),
        ('{"type": "hit", "id": {}}', None, "malformed"),
        ('{"type": "fight.end", "id": "x"}', "x", "conflict"),
        ('{"type": "chat", "id": "y", "text": "' + "a" * 70_000 + '"}', "y", "too_large"),
    ]:
        await gm.send_str(text)
        answer = await gm.receive_json()
        assert (answer["ack"], answer["error"]["code"]) == (ack, code)
    await gm.send_json({"ping": True})
    assert (await gm.receive_json())["pong"] is True


@pytest.mark.parametrize("hello", [{"key": "wrong"}, {"key": 7}, {"type": "undo"}, []])
async def test_without_a_key_nothing_is_shown(table, connect, hello):
    socket, answer = await connect(table, hello)
    assert list(answer) == ["error"]
    assert (await socket.receive()).data == 4401


async def test_a_replaced_phone_is_turned_away_at_once(hub, table, connect):
    old, new = table.join("Cy"), table.join("Cy")
    socket, _ = await connect(table, {"key": old["key"]})
    table.send("player.answer", player=new["player"], grant=True)
    assert (await socket.receive_json())["error"]["code"] == "unauthorized"
    assert hub.call("GET", f"{table.path}/view", old["key"])[0] == 401


async def test_a_screen_that_stops_reading_holds_nobody_up_and_is_cut_off(table, connect):
    stalled, _ = await connect(table, {"key": table.gm_key})
    stalled.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    gm, _ = await connect(table, {"key": table.gm_key})
    crowd = {"type": "creature.add", "name": "Rat", "side": "foe", "max_hp": 1, "count": 50, "notes": "å" * 4000}
    rounds = 50  # 400 KB each, far more than the buffers on the way hold
    for intent in [crowd, *[{"type": "undo"}, {"type": "redo"}] * rounds]:
        await gm.send_json(intent)
        assert "patch" in await gm.receive_json(timeout=30)
        assert "error" not in await gm.receive_json()
    stalled.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2**20)
    async with asyncio.timeout(60):
        assert len([message async for message in stalled]) < 2 * rounds
