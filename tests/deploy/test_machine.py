"""Shutting down, on a private bus with a stand-in for logind; and what the owner's doctor says of a Pi."""

import asyncio

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from tests.support.radio.bluez import private_bus


async def test_only_the_owner_shuts_down_and_a_refusal_is_passed_on(pi, running_hub, monkeypatch):
    assert running_hub.call("POST", "/api/shutdown", running_hub.owner_key)[0] == 409
    calls = []

    def logind(call):
        if call.interface != "org.freedesktop.login1.Manager":
            return None
        calls.append((call.path, call.member, call.body))
        if len(calls) == 1:
            return Message.new_error(call, "org.freedesktop.DBus.Error.AccessDenied", "Access denied")
        return Message.new_method_return(call)

    def shut_down():
        with pi.hub() as hub:
            keys = (None, hub.new_table().gm_key, hub.owner_key, hub.owner_key)
            return [hub.call("POST", "/api/shutdown", key) for key in keys]

    async with private_bus() as address:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        bus = await MessageBus(address).connect()
        bus.add_message_handler(logind)
        await bus.request_name("org.freedesktop.login1")
        replies = await asyncio.to_thread(shut_down)
        bus.disconnect()
    assert [status for status, _ in replies] == [401, 401, 409, 202]
    assert replies[2][1]["error"]["message"] == "The hub is still on. The system refused: Access denied"
    assert calls == [("/org/freedesktop/login1", "PowerOff", [False])] * 2


def test_the_doctor_names_a_weak_supply_and_an_unset_clock(pi):
    pi.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    pi.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    with pi.hub() as hub:
        assert hub.call("GET", "/api/doctor", hub.new_table().gm_key)[0] == 401
        found = {finding["subject"]: finding for finding in hub.call("GET", "/api/doctor", hub.owner_key)[1]}
    assert [subject for subject in found if not found[subject]["ok"]] == ["Power supply"]
    assert "is sound" in found["Data folder"]["message"] and "no time server" in found["Clock"]["message"]
