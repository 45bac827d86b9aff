"""The builder over HTTP, and characters as files."""

import json
from copy import deepcopy

import pytest

from tests.characters.builds import build

STEPS = ("species", "class", "abilities", "background", "kit", "finish")


def finished(hub, draft, **more):
    for step in STEPS:
        status, judged = hub.call(
            "POST", "/api/fifth/builder", body={"draft": draft, "step": step, "fill": True, "name": "Oda", **more}
        )
        assert status == 200, judged
        draft = judged["draft"]
    return judged


def bring(hub, table, key, file):
    return hub.call("POST", f"/api/tables/{table.id}/characters/import", key, file)


@pytest.fixture
def table(running_hub):
    return running_hub.new_table("fifth")


def test_a_character_built_at_no_table_travels_between_tables(running_hub, table):
    hub, ann = running_hub, table.join("Ann")["key"]
    judged = finished(hub, {"class": "ranger", "level": 5})
    hero = bring(hub, table, ann, judged["file"])[1]["result"]["creature"]
    table.send("character.coins", ann, creature=hero, amount=7)
    table.send("sheet.adjust", creature=hero, to="speed", label="Boots", value=10)
    here = table.view()["creatures"][hero]
    assert here["max_hp"] == judged["preview"]["max_hp"]

    _, file = hub.call("GET", f"/api/tables/{table.id}/characters/{hero}/export", ann)
    other = hub.new_table("fifth")
    there = bring(hub, other, other.gm_key, file)[1]["result"]["creature"]
    assert other.view()["creatures"][there]["sheet"] == here["sheet"]
    assert bring(hub, other, other.join("Ann")["key"], file)[1]["result"]["left_behind"] == ["Boots"]


def test_a_file_that_an_editor_saved_again_is_read(running_hub, table):
    text = json.dumps(finished(running_hub, {})["file"] | {"name": "Åsa"}, indent=1, ensure_ascii=False)
    for saved in (text.encode("utf-16"), text.encode("cp1252"), f"My hero\r\n{text}".encode("utf-8-sig")):
        hero = bring(running_hub, table, table.gm_key, saved)[1]["result"]["creature"]
        assert table.view()["creatures"][hero]["name"].startswith("Åsa")
    status, reply = bring(running_hub, table, table.gm_key, text[:-20].encode())
    assert (status, "not valid JSON" in reply["error"]["message"]) == (422, True)


def test_only_scores_that_this_hub_rolled_count_as_rolled(running_hub, table):
    hub, ann = running_hub, table.join("Ann")["key"]
    _, rolled = hub.call("POST", "/api/fifth/scores")
    claimed = finished(hub, {"method": "rolled"}, rolled=rolled | {"scores": [18] * 6})
    assert (claimed["file"], claimed["steps"][2]["todo"]) == (None, ["Have the hub roll the scores."])
    file = finished(hub, {"method": "rolled"}, rolled=rolled)["file"]
    assert bring(hub, table, ann, file)[0] == 200
    file["character"]["abilities"] = dict.fromkeys(file["character"]["abilities"], 17)
    status, reply = bring(hub, table, ann, file)
    assert (status, "not rolled by this hub" in reply["error"]["message"]) == (409, True)
    assert bring(hub, table, table.gm_key, file)[0] == 200


def test_a_file_is_judged_again_on_arrival(running_hub, table):
    sound = finished(running_hub, {"class": "wizard"})["file"]
    for change, status, cause in (
        (lambda file: file.update(version=3), 422, "version 3"),
        (lambda file: file.pop("format"), 422, "not a character"),
        (lambda file: file["character"].update(levels=[{"class": "wizard"}] * 21), 422, "character.levels"),
        (lambda file: file["character"]["levels"][0].update({"class": "owl"}), 409, "“owl”"),
        (lambda file: file["character"]["abilities"].update(str=18), 409, "standard array"),
        (lambda file: file["character"]["levels"][0]["picks"].update(spells=["wish"]), 409, "slots of level 9"),
    ):
        change(file := deepcopy(sound))
        answered, reply = bring(running_hub, table, table.gm_key, file)
        assert (answered, table.view()["creatures"]) == (status, {})
        assert cause in reply["error"]["message"]


def test_a_sheet_is_for_its_player_and_the_gm(running_hub, table):
    table.send("character.create", creature="oda", **build())
    table.add("Lurker", "foe", hidden=True)
    bo, at = table.join("Bo")["key"], f"/api/tables/{table.id}/characters"
    assert running_hub.call("GET", f"{at}/oda/export", bo)[0] == 403
    assert running_hub.call("GET", f"{at}/lurker/export", bo)[0] == 404
    assert running_hub.call("POST", f"{at}/builder", bo, {"creature": "oda"})[0] == 403
    assert running_hub.call("POST", f"{at}/builder", table.display_key, {})[0] == 403
    plain = running_hub.new_table()
    assert running_hub.call("POST", f"/api/tables/{plain.id}/characters/builder", plain.gm_key, {})[0] == 409
