"""Every intent and every route, from every kind of caller, against who_may.py."""

import re
from contextlib import closing
from itertools import product

import pytest
from aiohttp import DummyCookieJar
from aiohttp.test_utils import TestClient, TestServer

from tablekeep.hub.engine.deciding.intent import INTENTS, RULEBOOK_INTENTS, intents_of
from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.game.actors import GM, Actor
from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.intents.players import Join
from tablekeep.hub.radio import Radio
from tablekeep.hub.tables import Hub
from tablekeep.hub.web.app import make_app
from tests.people import who_may
from tests.support.game import EVERY_RULEBOOK

REFUSED = (401, 403)


def flat(listed):
    pairs = [(name, set(who.split())) for who, names in listed.items() for name in names.split()]
    assert len(pairs) == len(dict(pairs)), "something is listed twice"
    return dict(pairs)


class Scene:
    """A fight with Ann's Oda and Bo's Tosh, and one of each kind of caller."""

    def __init__(self, hub, rulebook):
        made, other = hub.create_table("Friday", rulebook), hub.create_table("Saturday", rulebook)
        self.hub, self.table, self.radio = hub, hub.table(made["table"]), Radio(hub, bluetooth=False)
        self.ann, self.bo = self.table.join(Join(name="Ann")), self.table.join(Join(name="Bo"))
        for name, seat, initiative in (("Oda", self.ann, 9), ("Tosh", self.bo, 19)):
            hero = {"name": name, "side": "hero", "max_hp": 9, "initiative": initiative, "player": seat["player"]}
            self.gm("creature.add", creature=name.lower(), **hero)
        self.gm("creature.add", creature="lich", name="Lich", side="foe", max_hp=99, hidden=True)
        self.gm("fight.start")
        self.gm("map.create", grid="square", cols=5, rows=5)
        self.gm("map.place", creature="oda", cell=[0, 0])
        self.player, self.token = Actor("player", self.ann["player"]), Actor("seat", "token", "oda")
        token = self.radio.roster.enrol_simulated(self.table, None, "oda", None)
        self.keys = {"gm": made["gm_key"], "player": self.ann["key"], "display": made["display_key"]}
        self.keys |= {"token": token.key, "stranger": None, "guesser": "x" * 32, "other gm": other["gm_key"]}
        self.keys["owner"] = hub.owner_key
        self.accounts = {who: hub.accounts.add(f"{who}@x", who, "", who == "host") for who in ("account", "host")}

    def gm(self, kind, **fields):
        return self.table.submit(GM, {"type": kind, **fields})

    def status(self, actor, kind, /, **fields):
        try:
            self.table.submit(actor, {"type": kind, **fields})
        except Refusal as refusal:
            return refusal.status
        return 200

    def headers(self, who):
        if who in self.accounts:
            return {"Cookie": f"tablekeep={self.hub.accounts.sign_in(self.accounts[who]).token}"}
        return {"Authorization": f"Bearer {self.keys[who]}"} if self.keys[who] else {}

    def client(self):
        return TestClient(TestServer(make_app(self.hub, self.radio)), cookie_jar=DummyCookieJar())


@pytest.fixture
def set_scene(tmp_path):
    with closing(Hub(tmp_path)) as hub:
        hub.store.db.execute("PRAGMA synchronous = OFF")
        yield lambda rulebook="generic": Scene(hub, rulebook)


def test_every_intent_is_listed():
    had = {(book, kind) for book, kinds in {None: INTENTS, **RULEBOOK_INTENTS}.items() for kind in kinds}
    listed = {(book, kind) for book, kinds in who_may.INTENTS.items() for kind in flat(kinds)}
    assert had == listed, "say in who_may.py who may send it"


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
async def test_who_may_send_each_intent(set_scene, rulebook):
    """With a field that no intent has, so that whoever may send it gets a 422 and the scene stays as it is."""
    scene, wrong = set_scene(rulebook), {}
    rulebook = scene.table.game.table.family
    async with scene.client() as client:
        for kind, allowed in (flat(who_may.INTENTS[None]) | flat(who_may.INTENTS.get(rulebook, {}))).items():
            for who in ("gm", "player", "display", "token", "stranger", "other gm"):
                if who == "token":  # its presses become intents inside the hub
                    status = scene.status(scene.token, kind, nonsense=1)
                else:
                    path, sent = f"/api/tables/{scene.table.id}/intents", {"type": kind, "nonsense": 1}
                    status = (await client.post(path, json=sent, headers=scene.headers(who))).status
                if status != (422 if who in allowed else 401 if who in ("stranger", "other gm") else 403):
                    wrong[kind, who] = status
    assert wrong == {}


def sample(schema, shared):
    schema = schema.get("anyOf", [schema])[0]
    schema = shared[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    plain = {"string": "x", "integer": max(1, schema.get("minimum", 1)), "array": [], "object": {}, "boolean": True}
    return schema["enum"][0] if "enum" in schema else plain[schema["type"]]


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
def test_players_and_tokens_act_for_no_other_creature_and_cannot_find_a_hidden_one(set_scene, rulebook):
    scene, wrong = set_scene(rulebook), {}
    rulebook = scene.table.game.table.family
    before = scene.table.game
    delays = rules_of(before).by_number or intents_of(rulebook)["fight.delay"].overrides
    not_403 = who_may.NOT_403 | ({} if delays else {(rulebook, "fight.delay"): 409})
    for kind, intent in intents_of(rulebook).items():
        actors = [actor for actor in (scene.player, scene.token) if actor.role in intent.senders]
        names = {"creature", "creatures", "by", "replaces"} & set(intent.model_fields)
        if not (actors and names):
            continue
        schema, given = (
            intent.model_json_schema(),
            who_may.FIELDS.get((rulebook if kind in RULEBOOK_INTENTS.get(rulebook, {}) else None, kind), {}),
        )
        needed = {*schema["required"]} - {"type", *given}
        fields = {name: sample(schema["properties"][name], schema.get("$defs")) for name in needed} | given
        for name, actor in product(names, actors):
            other, hidden, absent = (
                scene.status(actor, kind, **fields | {name: [key] if name == "creatures" else key})
                for key in ("tosh", "lich", "none")
            )
            if other != not_403.get((rulebook, kind), 409 if kind == "hero.claim" else 403) or hidden != absent:
                wrong[kind, name, actor.role] = other, hidden, absent
    assert wrong == {}
    assert scene.table.game is before


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
def test_a_player_cannot_change_settings_speak_as_another_see_a_hidden_roll_or_move_unasked(set_scene, rulebook):
    scene = set_scene(rulebook)
    table, ann, before = scene.table, scene.player, scene.table.game
    for kind, fields in [
        ("table.edit", {"player_faces": True}),
        ("table.admit", {"guests": False}),
        ("table.call", {"link": "https://meet.example/x"}),
        ("player.co_gm", {"player": ann.id}),
        ("chat", {"creature": "tosh", "text": "I give Oda my gold"}),
        ("roll", {"expr": "d20", "faces": [20]}),
        ("map.place", {"creature": "oda", "cell": [1, 1]}),
        ("map.approve", {"creature": "oda"}),
    ]:
        assert scene.status(ann, kind, **fields) == 403, kind
    assert table.game is before

    seen = table.view(ann)
    scene.gm("roll", expr="d20", secret=True)
    scene.gm("roll", expr="d20", creature="lich")
    table.submit(Actor("player", scene.bo["player"]), {"type": "chat", "text": "/secret d20"})
    assert len(table.view(GM)["rolls"]) == len(before.gm_rolls) + 3
    assert table.view(ann) == seen

    assert scene.status(ann, "map.propose", creature="oda", cell=[1, 1]) == 200
    assert table.view(ann)["creatures"]["oda"]["cell"] == [0, 0]
    scene.gm("map.approve", creature="oda")
    assert table.view(ann)["creatures"]["oda"]["cell"] == [1, 1]


def test_every_route_is_listed(set_scene):
    scene = set_scene()
    routes = make_app(scene.hub, scene.radio).router.routes()
    had = {f"{r.method}:{r.resource.canonical}".replace("/api/tables/{table}/", "T/") for r in routes}
    assert {route for route in had if not route.startswith("HEAD")} == set(flat(who_may.ROUTES)), "see who_may.py"


async def knock(client, scene, route, who):
    """Most bodies are not JSON, so that whoever gets past the door changes nothing."""
    method, _, path = route.replace(":T/", ":/api/tables/{table}/").partition(":")
    path = re.sub(r"{(\w+)}", lambda part: {"table": scene.table.id, "creature": "oda"}.get(part[1], "1"), path)
    path += "/index.html" * (path == "/sim/page")  # a folder
    if path.endswith("/ws"):
        async with client.ws_connect(path, headers=scene.headers(who)) as socket:
            await socket.send_json({"key": scene.keys.get(who)})
            first = await socket.receive_json()
            return {"unauthorized": 401, "forbidden": 403}[first["error"]["code"]] if "error" in first else 101
    body = None if method == "GET" else who_may.BODIES.get(route, "[")
    async with client.request(method, path, data=body, headers=scene.headers(who)) as reply:
        return reply.status


async def test_who_gets_past_each_routes_door(set_scene):
    scene, wrong = set_scene("fifth"), {}
    async with scene.client() as client:
        for route, allowed in flat(who_may.ROUTES).items():
            if allowed == {"apart"}:
                continue
            for who in ["stranger"] if allowed == {"anyone"} else [*scene.keys, *scene.accounts]:
                if allowed == {"owner"} == {who}:
                    continue  # these act on the hub's machine, and their own tests stand in for it
                status = await knock(client, scene, route, who)
                if (status in REFUSED) == bool(allowed & {who, "anyone"}) or status == 500:
                    wrong[route, who] = status
    assert wrong == {}
