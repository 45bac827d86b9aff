"""The paste box's routes, on a real hub."""

import base64

from tests.packs import samples

GOBLIN = samples.OF_2024.replace("Cinder Hound", "Goblin")


def call(table, method, path, body=None):
    return table.hub.call(method, f"{table.path}/{path}", table.gm_key, body)


def paste(table, text, **more):
    status, read = call(table, "POST", "paste", {"text": text})
    assert status == 200, read
    entries = [{"kind": each["kind"], "entry": each["entry"]} for each in read["entries"]]
    status, kept = call(table, "POST", "pasted", {"entries": entries, **more})
    assert status == 200, kept
    return kept


def spawned(table, entry):
    made = table.send("creature.spawn", entry=entry)["result"]["creature"]
    return table.view()["creatures"][made] | {"id": made}


def test_any_gm_pastes_a_boss_and_fights_it_and_no_other_goblin_changes(hub):
    table, other = hub.new_table("fifth"), hub.new_table("fifth")
    (kept,) = paste(table, GOBLIN)
    assert [spawned(*each)["max_hp"] for each in ((table, kept["key"]), (table, "goblin"), (other, "goblin"))] == [
        45,
        7,
        7,
    ]
    table.add("Oda", max_hp=50, ac=10)
    table.send("attack", creature=spawned(table, kept["key"])["id"], action="maul", targets=["oda"], faces=[15, 4])
    oda = table.view()["creatures"]["oda"]
    assert (oda["hp"], list(oda["conditions"])) == (43, ["prone"])
    assert call(table, "GET", "catalog/monsters?q=goblin")[1]["packs"][kept["key"]] == "table"
    assert call(other, "GET", "pasted")[1] == []


def test_pasting_again_replaces_and_undo_and_a_session_file_follow(hub):
    table = hub.new_table("fifth-2024")
    paste(table, samples.PLAIN)
    first = spawned(table, "fen-warden")["id"]
    assert call(table, "POST", "paste", {"text": samples.PLAIN})[1]["entries"][0]["saved"] == "table"
    paste(table, samples.PLAIN.replace("Points 90", "Points 120"))
    assert len(call(table, "GET", "pasted")[1]) == 1
    _, keys = hub.call("POST", "/api/tables/import", hub.owner_key, call(table, "GET", "export/session.json")[1])
    assert spawned(type(table)(hub, **keys), "fen-warden")["max_hp"] == 120
    table.send("undo")
    assert spawned(table, "fen-warden")["max_hp"] == 90
    assert call(table, "DELETE", "pasted/fifth.monsters/fen-warden")[0] == 200
    assert (call(table, "GET", "pasted")[1], table.view()["creatures"][first]["max_hp"]) == ([], 90)


def test_the_owner_keeps_one_for_every_table_beside_its_namesake(hub):
    table, other, bx = hub.new_table("fifth"), hub.new_table("fifth"), hub.new_table("bx")
    assert call(table, "POST", "pasted", {"entries": [{"kind": "monsters", "entry": {}}], "owner_key": "no"})[0] == 401
    paste(table, GOBLIN)
    for _ in range(2):
        (kept,) = paste(table, GOBLIN, owner_key=hub.owner_key)
    assert call(table, "GET", "pasted")[1] == [kept]
    assert [spawned(*each)["max_hp"] for each in ((other, kept["key"]), (other, "goblin"), (bx, "pasted:goblin"))] == [
        45,
        7,
        45,
    ]
    assert hub.call("DELETE", "/api/pasted/fifth.monsters/goblin", hub.owner_key)[0] == 200
    assert call(bx, "GET", "pasted")[1] == []


def test_a_pasted_spell_is_cast_by_the_monster_beside_it_and_an_item_is_listed(hub):
    table = hub.new_table("fifth")
    kept = paste(table, "\n".join([samples.PLAIN.replace("fog cloud", "mire bolt"), samples.SPELL, samples.ITEM]))
    assert {each["key"] for each in kept} == {"fen-warden", "mire-bolt", "reed-blade"}
    table.add("Oda", max_hp=50)
    table.send(
        "cast", creature=spawned(table, "fen-warden")["id"], spell="mire-bolt", targets=["oda"], faces=[1, 2, 2, 2]
    )
    oda = table.view()["creatures"]["oda"]
    assert (oda["hp"], list(oda["conditions"])) == (44, ["restrained"])
    assert [each["id"] for each in call(table, "GET", "packs/fifth.magic_items?q=reed")[1]] == ["reed-blade"]


def test_stat_lines_become_monsters_of_their_rulebooks_and_plain_ones_elsewhere(hub):
    bx, cairn, fifth = hub.new_table("bx"), hub.new_table("cairn"), hub.new_table("fifth")
    for table, text in ((bx, samples.OSE), (cairn, samples.CAIRN), (fifth, samples.OSE)):
        paste(table, text)
    imp, troll = spawned(bx, "bog-imp"), spawned(cairn, "peat-troll")
    assert (imp["max_hp"], imp["ac"], imp["sheet"]["monster"]["morale"], spawned(fifth, "bog-imp")["ac"]) == (
        10,
        6,
        8,
        13,
    )
    assert (troll["max_hp"], troll["ac"], troll["notes"]) == (9, 1, "Critical Damage: drags its prey under.")
    assert cairn.send("check", creature=troll["id"], skill="str", faces=[15])["result"]["outcome"] == "success"
    assert "2d8kh1" in str(troll["sheet"])
    assert "no place for them: Mire Bolt" in call(bx, "POST", "paste", {"text": samples.SPELL})[1]["notes"][0]


def test_a_lasting_harm_that_is_no_condition_marks_its_target_and_hurts_each_turn(hub):
    table = hub.new_table("fifth")
    rot = "Rot. It needs a DC 12 Con save or take 3 (1d6) acid damage at the start of each of its turns for 2 rounds."
    paste(table, f"Mould\nAC 5\nHP 9\nActions\n{rot}")
    table.send("creature.spawn", creature="mould", entry="mould", initiative=20)
    table.add("Oda", max_hp=50, initiative=1)
    table.send("fight.start")
    table.send("attack", creature="mould", action="rot", targets=["oda"], faces=[1])
    oda = table.view()["creatures"]["oda"]
    assert (oda["hp"], [each["turns"] for each in oda["conditions"].values()]) == (50, [2])
    table.send("fight.next")
    assert 44 <= table.view()["creatures"]["oda"]["hp"] < 50


def test_a_large_file_is_read_by_the_worker_and_bad_input_is_refused_with_its_cause(hub):
    table = hub.new_table("fifth")
    book = "\n".join(samples.PLAIN.replace("Fen Warden", f"Warden {letter}") for letter in "ABCDEFGHIJ")
    file = {"name": "book.txt", "data": base64.b64encode(book.encode("utf-16")).decode()}
    assert len(call(table, "POST", "paste", {"files": [file]})[1]["entries"]) == 10
    assert "no stat block" in call(table, "POST", "paste", {"text": "Milk, eggs"})[1]["notes"][0]
    status, refusal = call(table, "POST", "paste", {"text": '[{"name": "Eel",]'})
    assert (status, "line 1" in refusal["error"]["message"]) == (422, True)
    entry = {"name": "Eel", "hp": 3, "condition_immunities": ["soggy"]}
    status, refusal = call(table, "POST", "pasted", {"entries": [{"kind": "fifth.monsters", "entry": entry}]})
    assert (status, "soggy" in refusal["error"]["message"], call(table, "GET", "pasted")[1]) == (422, True, [])
