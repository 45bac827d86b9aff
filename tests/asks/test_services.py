"""Servers on loopback that refuse, ignore and think as the common services do."""

import json

import pytest

from tablekeep.hub.asks.settings import FILE, Settings, SettingsFile
from tests.support.hub import HubProcess
from tests.support.model import BEATS, RETHEME, ModelServer, completion, error

AXE = 'Bo "the Axe" \\o/'


def enums_in(node):
    if isinstance(node, dict):
        yield from node.get("enum", ())
    for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from enums_in(inner)


def thinks_then_answers(body, limit):
    thought = 2500 if body.get("reasoning_effort") == "low" else 20_000
    if limit is not None and limit < thought + 300:
        return completion("", "length", usage=(700, limit))
    return completion(BEATS, usage=(700, thought + 300))


def openai(body):
    """What all of its models refuse."""
    if {"max_tokens", "max_completion_tokens"} <= body.keys():
        return error(400, "Setting 'max_tokens' and 'max_completion_tokens' at the same time is not supported.")
    if any(mark in choice for choice in enums_in(body.get("response_format")) for mark in '"\n'):
        return error(400, 'Invalid schema for response_format: " is not allowed in string literals (strict=true).')
    return None


def openai_reasoning(body):
    if "max_tokens" in body:
        said = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."
        return error(400, said, "unsupported_parameter")
    return openai(body) or thinks_then_answers(body, body["max_completion_tokens"])


def openai_older(body):
    if "reasoning_effort" in body:
        return error(400, "Unrecognized request argument supplied: reasoning_effort")
    if body["max_tokens"] > 4096:
        return error(400, "max_tokens is too large. This model supports at most 4096 completion tokens.")
    return openai(body) or completion(BEATS)


def ollama_thinking(body):
    return thinks_then_answers(body, body.get("max_tokens"))


def ollama_plain(body):
    return error(400, '"tiny" does not support thinking') if "reasoning_effort" in body else completion(BEATS)


def vllm_small_context(body):
    if body["max_tokens"] > 8192 - 700:
        return error(400, "'max_tokens' or 'max_completion_tokens' is too large. The maximum context length is 8192.")
    return completion(BEATS)


def tight_lipped(body):
    return error(400, "Request contains an invalid argument.") if "reasoning_effort" in body else completion(BEATS)


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with HubProcess(tmp_path_factory.mktemp("services")) as hub:
        yield hub


@pytest.fixture
def model(hub):
    with ModelServer() as server:
        server.set_at(hub)
        yield server


@pytest.fixture
def table(hub):
    table = hub.new_table()
    table.add("Oda")
    table.add("Tosh")
    return table


def ask(table, kind="beats"):
    status, reply = table.hub.call("POST", f"{table.path}/asks/{kind}", table.gm_key, {})
    assert status == 200, reply
    return reply


def flags(reply):
    return [flag["code"] for flag in reply["flags"]]


@pytest.mark.parametrize(
    ("service", "first", "second"),
    [
        (openai_reasoning, 2, 1),
        (openai_older, 4, 1),
        (ollama_thinking, 1, 1),
        (ollama_plain, 2, 1),
        (vllm_small_context, 3, 3),
        (tight_lipped, 2, 2),
    ],
)
def test_each_service_answers_under_default_settings(model, table, service, first, second):
    for requests in (first, second):
        model.will(service=service)
        assert (flags(ask(table)), len(model.requests)) == ([], requests)


def test_ollama_is_held_to_the_owners_limit(hub, model, table):
    model.set_at(hub, reply_tokens=500)
    model.will(service=ollama_thinking)
    _, reply = hub.call("POST", f"{table.path}/asks/beats", table.gm_key, {})
    assert reply["error"]["code"] == "cut_off"
    assert hub.call("GET", f"{table.path}/asks", table.gm_key)[1]["used"] == 700 + 500


def test_a_low_cap_shortens_the_reply_and_is_not_passed(hub, model, table):
    model.set_at(hub, table_cap=10_000)
    model.will(service=ollama_thinking)
    ask(table)
    assert 2000 < model.requests[0]["body"]["max_tokens"] < 10_000 - 700


def test_a_name_with_quotation_marks_is_offered_and_comes_back_as_it_is_spelt(hub, model):
    table = hub.new_table()
    table.send("creature.add", creature='b"o', name=AXE, side="hero", max_hp=9)

    def picks_from_the_schema(body):
        members = body["response_format"]["json_schema"]["schema"]["properties"]
        (hero,), (_, _, _, _, name) = enums_in(members["spotlight"]), enums_in(members["complications"])
        twist = {"kind": "link", "text": "The ferry is leaving.", "involves": [name]}
        said = {"spotlight": {"creature": hero, "why": "It is time."}, "complications": [twist], "questions": ["So?"]}
        return openai(body) or completion(BEATS | said)

    model.will(service=picks_from_the_schema)
    reply = ask(table)
    assert (reply["spotlight"]["creature"], reply["complications"][0]["involves"], flags(reply)) == ('b"o', [AXE], [])
    table.send("encounter.plan", name="Pit", tier=1, threats=[{"name": AXE, "role": "brute", "tier": 1}])
    model.will(service=lambda body: openai(body) or completion(RETHEME))
    assert "no_schema" not in flags(ask(table, "retheme"))


@pytest.mark.parametrize(
    "complaint",
    [
        error(400, "Invalid schema for response_format 'beats': 'x' is not permitted."),
        error(500, "failed to parse grammar"),
    ],
)
def test_one_boards_schema_does_not_turn_schemas_off_for_the_next(model, table, complaint):
    model.will(complaint, completion(BEATS), completion(BEATS))
    assert [flags(ask(table)), flags(ask(table))] == [["no_schema"], []]
    assert model.requests[-1]["body"]["response_format"]["type"] == "json_schema"


def test_the_stored_default_of_an_earlier_release_rises_and_an_owners_choice_stays(tmp_path):
    for stored, now in ((2000, 16_000), (3000, 3000)):
        (tmp_path / FILE).write_text(json.dumps({"version": 1, "reply_tokens": stored, "key": None}))
        assert SettingsFile(tmp_path, {}).now.reply_tokens == now
    SettingsFile(tmp_path, {}).save(Settings(reply_tokens=2000))
    assert SettingsFile(tmp_path, {}).now.reply_tokens == 2000
