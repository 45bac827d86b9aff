"""Who gets a link, what a listener learns, and how a link that goes wrong ends."""

import asyncio
import random

import pytest

from tablekeep.firmware import protocol
from tablekeep.firmware.protocol import HIT
from tablekeep.hub.radio import session


@pytest.mark.parametrize("packet_bytes", [20, 21, 64, 182, 244, 514])
async def test_a_large_view_arrives_at_any_packet_size(party, packet_bytes):
    for number in range(60):
        party.gm("creature.add", name=f"{number} " + "Ł" * 50, side="foe", max_hp=5)
    party.gm("fight.start")
    wire = await party.linked(packet_bytes=packet_bytes)
    assert wire.link.view == party.view("asa")
    assert sum(map(len, wire.sent_to_token)) > 3 * protocol.WINDOW
    assert max(map(len, wire.sent_to_token + wire.sent_to_hub)) <= packet_bytes


async def test_a_token_that_is_not_reading_is_sent_one_window_and_then_the_latest(party):
    wire = await party.linked()
    wire.step(protocol.BEAT_MS + 1)  # it reports all that it has read so far
    for number in range(100):
        party.gm("condition.add", creature="asa", name=f"{number} " + "x" * 50)
        await wire.reach_hub()
        party.gm("condition.remove", creature="asa", name=f"{number} " + "x" * 50)
    assert sum(map(len, wire.to_token)) == protocol.WINDOW
    wire.sent_to_token.clear()
    await wire.settle()
    assert wire.link.view == party.view("asa")
    assert sum(map(len, wire.sent_to_token)) < 200


async def test_after_a_short_break_only_what_changed_is_sent(party):
    wire = await party.linked()
    party.gm("hit", creature="asa", amount=1)
    await wire.reach_hub()  # this one is lost with the link
    wire.drop()
    party.gm("hit", creature="bram", amount=2)
    wire.sent_to_token.clear()
    await wire.connect()
    assert wire.link.view == party.view("asa")
    assert len(wire.sent_to_token) <= 3


async def test_a_listener_reads_nothing_of_the_table(party):
    wire = await party.linked()
    party.gm("whisper", creature="asa", text="The butler did it.")
    await wire.settle()
    heard = b"".join(wire.sent_to_token + wire.sent_to_hub)
    assert wire.link.view["whisper"]["text"] == "The butler did it."
    assert not any(secret in heard for secret in (b"butler", b"Bram", b"1.2.3", bytes.fromhex(wire.key)))


@pytest.mark.parametrize("wrong", ["key", "id"])
async def test_a_token_that_cannot_prove_itself_is_shown_nothing(party, wrong):
    identity = party.enrol("asa")
    wire = party.wire(*((identity.token, "00" * 32) if wrong == "key" else ("deadbeef", identity.key)))
    await wire.connect()
    assert (wire.link.state, wire.link.view, wire.link.press(HIT, 1)) == ("stranger", None, False)
    assert wire.sent_to_token[1:] == [protocol.STRANGER]
    assert party.presence(identity.token).session is None
    assert ("key" in (party.presence(identity.token).problem or "")) == (wrong == "key")


async def test_a_failed_proof_does_not_disturb_the_real_token(party):
    wire = await party.linked()
    await party.wire(wire.token, "00" * 32).connect()
    await wire.press(HIT, 9)
    assert (party.hp("asa"), party.presence(wire.token).problem) == (21, None)


async def test_a_hub_without_the_key_cannot_show_anything(party):
    wire = party.wire("0a0b0c0d", "11" * 32)
    wire.open()
    await wire.reach_hub()
    from_hub = wire.to_token[0][1:]
    wire.step()
    from_token = protocol.Frames().feed(b"".join(wire.to_hub))[0]
    seat = protocol.compose(protocol.SEAT, 1, False, None, None, edits=protocol.diff(None, party.view("asa")))
    wire.to_token.append(protocol.Channel(bytes(32), from_hub, from_token, True).seal(seat))
    wire.step()
    assert (wire.link.state, wire.link.view, wire.session) == ("searching", None, None)


async def test_a_recorded_connection_is_useless_to_either_side(party):
    wire = await party.linked()
    await wire.press(HIT, 9)
    from_token, from_hub = wire.sent_to_hub[:], wire.sent_to_token[:]
    wire.reboot()
    wire.open()
    wire.to_hub += from_token
    await wire.reach_hub()
    assert (wire.session.proven, party.hp("asa")) == (False, 21)
    wire.to_token[:] = from_hub
    wire.step()
    assert (wire.link.state, wire.link.view) == ("searching", None)


@pytest.mark.parametrize(
    "meddle", [lambda p: [p, p], lambda p: [p[:-1] + bytes([p[-1] ^ 1])]], ids=["repeated", "altered"]
)
async def test_a_press_that_is_meddled_with_ends_the_link_and_counts_once(party, meddle):
    wire = await party.linked()
    wire.link.press(HIT, 9)
    wire.to_hub[:] = meddle(wire.to_hub[0])
    await wire.settle()
    assert (wire.link.state, party.presence(wire.token).session) == ("searching", None)
    await wire.connect()
    assert (party.hp("asa"), wire.link.pending) == (21, [])


@pytest.mark.parametrize("proven", [False, True])
async def test_garbage_changes_nothing_at_either_end(party, proven):
    wire, noise = await party.linked(), random.Random(1)
    game, view = party.table.game, wire.link.view
    for _ in range(100):
        wire.open()
        await (wire.settle() if proven else wire.reach_hub())
        garbage = noise.randbytes(noise.randrange(600, 900))
        wire.to_hub[:] = [garbage]
        await wire.reach_hub()
        assert party.presence(wire.token).session is None
        wire.to_token[:] = [garbage]
        wire.step()
        assert wire.link.state != "linked"
    await wire.connect()
    assert (party.table.game, wire.link.view, wire.link.state) == (game, view, "linked")


@pytest.mark.parametrize(
    "message",
    [
        b"",
        protocol.compose(protocol.PRESS, 1),
        protocol.compose(protocol.PRESS, "1", [], {}, None),
        protocol.compose(protocol.STATUS, 10**6, 50),
        protocol.compose(protocol.STATUS, -1, 50),
        bytes([protocol.PRESS << 3 | 1]) + b"\x0c" * 200,
    ],
)
async def test_a_malformed_message_under_the_right_key_ends_the_link(party, message):
    wire = await party.linked()
    wire.write(wire.link._channel.seal(message))
    await wire.settle()
    assert (wire.link.state, party.hp("asa")) == ("searching", 30)


async def test_later_message_kinds_and_fields_are_passed_over(party):
    wire = await party.linked()
    wire.link._send(31, "from a later token")
    wire.link._send(protocol.STATUS, 0, 42, "a later field")
    wire.session._send(31, "from a later hub")
    await wire.press(HIT, 9)
    assert (wire.link.view["hero"]["hp"], party.presence(wire.token).battery) == (21, 42)


async def test_a_token_too_old_for_the_hub_is_told_so_and_so_is_the_gm(party, monkeypatch):
    identity = party.enrol("asa")
    wire = party.wire(identity.token, identity.key)
    monkeypatch.setattr(session, "OLDEST_VERSION", 2)
    monkeypatch.setattr(session, "NEWEST_VERSION", 3)
    await wire.connect()
    assert (wire.link.state, wire.link.hub_version, wire.link.view) == ("mismatch", 3, None)
    assert "version 1 and this hub version 3" in party.presence(wire.token).problem
    monkeypatch.setattr(session, "OLDEST_VERSION", 1)
    await wire.connect()
    assert (wire.link.state, party.presence(wire.token).problem) == ("linked", None)


async def test_a_revoked_token_is_cut_off_for_good(party):
    wire = await party.linked()
    wire.link.press(HIT, 9)
    party.radio.roster.revoke(wire.token)
    await wire.settle()
    assert (wire.link.state, wire.link.view, party.hp("asa")) == ("stranger", None, 30)
    await party.restart()
    again = party.radio.enrol(token=wire.token, key=wire.key)
    await wire.connect()
    assert (again.token, again.key == wire.key, wire.link.state) == (wire.token, False, "stranger")


async def test_a_token_revoked_in_the_middle_of_its_proof_gets_no_link(party):
    identity = party.enrol("asa")
    wire = party.wire(identity.token, identity.key)
    wire.open()
    await wire.reach_hub()
    wire.step()
    wire.session.receive(wire.to_hub.pop(0) + wire.to_hub.pop(0))  # all of the greeting, part of the INTRO
    party.radio.roster.revoke(wire.token)
    await wire.settle()
    assert (wire.link.state, wire.link.view) == ("stranger", None)


async def test_enrolling_again_keeps_the_seat_and_a_new_key_ends_the_old_link(party):
    wire = await party.linked()
    assert party.radio.enrol(token=wire.token, key=wire.key).key == wire.key
    await wire.press(HIT, 9)
    rekeyed = party.radio.enrol(token=wire.token)
    await wire.settle()
    successor = party.wire(rekeyed.token, rekeyed.key)
    await successor.connect()
    assert (wire.link.state, rekeyed.name, successor.link.view) == ("stranger", "Token 1", party.view("asa"))


async def test_the_token_hangs_up_on_a_silent_hub(party):
    wire = await party.linked()
    wire.step(protocol.SILENCE_MS)
    assert wire.link.state == "linked"
    wire.step(1)
    assert (wire.link.state, wire.session) == ("searching", None)


async def test_the_hub_keeps_speaking_and_hangs_up_on_a_silent_token(party, monkeypatch):
    monkeypatch.setattr(protocol, "BEAT_MS", 20)
    monkeypatch.setattr(protocol, "SILENCE_MS", 500)
    wire = await party.linked()
    await asyncio.wait_for(wire.running, 30)
    assert wire.to_token
    assert party.presence(wire.token).session is None


async def test_the_battery_warning_does_not_flicker(party):
    wire, warnings = await party.linked(), []
    for percent in (50, 15, 17, 25, 10, None):
        wire.link.report_battery(percent)
        wire.session.blink()  # so that the token hears something
        await wire.reach_hub()
        wire.step(protocol.BEAT_MS + 1)
        await wire.settle()
        assert party.presence(wire.token).battery == percent
        warnings.append(party.presence(wire.token).low)
    assert warnings == [False, True, True, False, True, False]


async def test_a_seat_comes_back_with_an_undo_though_the_hub_has_restarted(party):
    token = party.radio.roster.enrol("Red", False, None, None).token
    party.radio.roster.assign(token, party.table_id, "asa")
    party.gm("creature.remove", creature="asa")
    await party.restart()
    party.gm("creature.add", creature="asa", name="Another", side="hero", max_hp=5)
    assert party.radio.roster.tokens[token].creature is None
    party.gm("undo")
    party.gm("undo")
    assert party.radio.roster.tokens[token].creature == "asa"
