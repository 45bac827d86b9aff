"""Two built-in editions on one hub."""

import json

from tablekeep.hub.engine.deciding.registry import RULEBOOKS
from tablekeep.hub.engine.random_tables.tables import find
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS, RULES
from tablekeep.hub.packs import built_in
from tablekeep.hub.packs.installed import HubPacks, unread_built_in_packs
from tablekeep.hub.packs.library import Library
from tablekeep.hub.packs.stack import Stack


def test_a_table_reads_nothing_of_another_edition(monkeypatch):
    read, records = set(), built_in.records
    monkeypatch.setattr(built_in, "records", lambda path, kind: read.add(path.name) or records(path, kind))
    hub = HubPacks([], unread_built_in_packs())
    assert read == set()
    stack = Stack(hub, hub.used("fifth-2024", "fifth", {}))
    assert (stack.entries(MONSTERS)["ogre"].hp, "no-such" in stack.entries(MONSTERS)) == (68, False)
    assert read & {"srd-5.1", "srd-5.2"} == {"srd-5.2"}


def test_a_house_rule_applies_and_another_editions_rules_do_not(tmp_path):
    tough = {"id": "tough", "name": "Tough", "rules": [{"selector": "max_hp", "value": "5"}]}
    pack = {"format": "tablekeep-pack", "version": 3, "name": "House", "fifth": {"rules": [tough]}}
    (tmp_path / "house.json").write_text(json.dumps(pack))
    hub = Library(tmp_path).hub
    assert list(Stack(hub, hub.used("fifth", "fifth", {"srd-5.2": True})).entries(RULES)) == ["tough"]


def test_the_other_editions_monsters_are_found_when_asked_for_and_stay_current(running_hub):
    table = running_hub.new_table("fifth")

    def get(path):
        return running_hub.call("GET", f"{table.path}/{path}", table.gm_key)[1]

    own, both = get("catalog/monsters?q=goblin+b"), get("catalog/monsters?q=goblin+boss&visitors=true")
    assert (own["other_edition"], "Goblin Boss" in str(own)) == ("srd-5.2", False)
    assert both["packs"] == {"srd-5.2:goblin-boss": "srd-5.2"}
    table.send("creature.spawn", entry="srd-5.2:lich")
    assert [get("packs")[which] for which in ("changed", "gone", "missing")] == [[], [], []]
    assert get("difficulty")["award"] == 33000


def test_a_random_encounters_goblin_is_the_editions_own(tmp_path):
    found = {
        name: find(RULEBOOKS[name], Library(tmp_path).of_rulebook(name), "goblin") for name in ("fifth", "fifth-2024")
    }
    assert [(each.kind, each.monster.id) for each in found.values()] == [
        (MONSTERS, "goblin"),
        (MONSTERS, "goblin-warrior"),
    ]
