"""What look-up finds on a hub with no books, and for whom."""

import json
import random

import pytest

from tests.characters.builds import build
from tests.lookup.asking import entry, lines, results, tables, titles
from tests.packs.test_paste import paste


@pytest.fixture(scope="module")
def fifth(hub):
    return hub.new_table("fifth")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *(
            (typed, "Fireball")
            for typed in ("fireball", "FIREBAL", "fierball", "fierb", "fire ball", "fireballs", "firebawl")
        ),
        ("firebolt", "Fire Bolt"),
        ("grapple", "Grappling"),
        ("grappled", "Grappled"),
        ("opp attack", "Opportunity attack"),
        ("prone", "Prone"),
        ("prnoe", "Prone"),
        ("magic misile", "Magic Missile"),
        ("hunters mark", "Hunter's Mark"),
        ("long sword", "Longsword"),
        ("sneak attack", "Sneak Attack"),
        ("presdigitation", "Prestidigitation"),
        ("fall damage", "Falling"),
        ("red dragon adult", "Adult Red Dragon"),
        ("Can I cast two spells in a turn?", "Casting a spell"),
    ],
)
def test_what_comes_first(fifth, typed, first):
    assert titles(fifth, typed)[0] == first


@pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024", "bx", "dragonbane", "cairn", "forged", "generic"])
def test_the_usual_questions_are_answered_under_every_rulebook(hub, rulebook):
    table = hub.new_table(rulebook)
    player = table.join("Ann")["key"]
    for asked, title in (("grappling", "Grappling"), ("cover", "Cover"), ("hiding", "Hiding"), ("falling", "Falling")):
        assert titles(table, f"how does {asked} work", player)[0] == title
    assert titles(table, "how does a short rest work?", player)[0] in ("Short rest", "Resting")
    assert results(table, "a", table.gm_key)  # the GM's indexes are built from every monster


def test_it_follows_the_edition(hub, fifth):
    assert "same contest" in results(fifth, "grappling")[0]["text"]
    later = hub.new_table("fifth-2024")
    assert "DC 8 + Strength" in results(later, "grapple")[0]["text"]
    assert [results(later, typed)[0]["kind"] for typed in ("soldier", "topple")] == ["background", "rule"]
    assert "Weapon mastery" not in titles(fifth, "weapon mastery")


def test_a_spell_has_its_numbers(fifth):
    assert {"Range|150 feet", "Duration|Instantaneous", "Damage|8d6 fire", "With a level 4 slot|9d6 fire"} <= {
        *lines(entry(fifth, "spell:fireball"))
    }
    assert "Healing|1d8 + your modifier" in lines(entry(fifth, "spell:cure-wounds"))
    assert "At level 5|2 × 1d10 force" in lines(entry(fifth, "spell:eldritch-blast"))


def test_a_monster_is_a_stat_block(fifth):
    goblin = entry(fifth, "monster:goblin")
    assert {"Armour class|15", "Hit points|7 (2d6)", "Challenge|1/4 (50 XP)"} <= {*lines(goblin)}
    assert any(line.startswith("Scimitar. |+4 to hit, 1d6+2 slashing") for line in lines(goblin))
    assert tables(goblin)[0][1] == ["Score", "8", "14", "10", "10", "8", "8"]


def test_bx_counts_armour_as_the_table_does(hub):
    table = hub.new_table("bx")
    assert "Armour class|5" in lines(entry(table, "item:chain"))
    table.send("bx.options", ascending=True)
    assert "Armour class|14" in lines(entry(table, "item:chain"))
    assert {"Range|240 feet", "At level 5|5d6 fire"} <= {*lines(entry(table, "spell:fire-ball-arcane"))}


def test_it_follows_the_tables_packs_and_copies(running_hub):
    table = running_hub.new_table("fifth")

    def upload(hp):
        adder = {"id": "bog-adder", "name": "Bog adder", "hp": hp}
        pack = {
            "format": "tablekeep-pack",
            "version": 3,
            "id": "marsh",
            "name": "Marsh",
            "fifth": {"monsters": [adder]},
        }
        assert running_hub.call("PUT", "/api/packs/marsh.json", running_hub.owner_key, pack)[0] < 300

    assert "Bog adder" not in titles(table, "bog adder")
    upload(22)
    table.send("creature.spawn", entry="bog-adder", creature="a")
    upload(40)
    assert titles(table, "bog adder").count("Bog adder") == 1
    assert "Hit points|22" in lines(entry(table, "creature:a"))
    table.send("pack.refresh")
    assert "Hit points|40" in lines(entry(table, "monster:bog-adder"))
    table.send("pack.choose", packs={"marsh": False})
    assert "Bog adder" not in titles(table, "bog adder")


def test_a_note_is_found_edited_removed_and_brought_back(hub):
    table = hub.new_table()
    text = "He **salted** the <b onload=x>well.\n\n| Day | Deed |\n|---|---|\n| 1 | lied |"
    note = table.send("note.add", title="Zorvath", text=text)["result"]["note"]
    assert table.view()["notes"] == {note: {"title": "Zorvath"}}
    assert titles(table, "zorvaht")[0] == titles(table, "salted well")[0] == "Zorvath"
    article = entry(table, f"note:{note}")
    assert (lines(article), article["markdown"]) == (["He |salted| the <b onload=x>well."], text)
    assert tables(article) == [[["Day", "Deed"], ["1", "lied"]]]

    stale = {"type": "note.edit", "note": note, "text": "Mine.", "text_before": "An older text."}
    assert hub.call("POST", f"{table.path}/intents", table.gm_key, stale)[0] == 409
    table.send("note.edit", note=note, text="He repented.", text_before=text)
    assert results(table, "repented")[0]["marks"] == ["repented"]
    table.send("note.remove", note=note)
    assert titles(table, "zorvath") == []
    table.send("undo")
    assert titles(table, "zorvath") == ["Zorvath"]


def test_an_adventure_is_found(hub):
    table = hub.new_table("bx")
    text = "# Barrow\n\n## 1. Porch\n\n> Wet steps.\n\nA quillwort hides the key.\n\n## 2. Hall\n\nEmpty.\n"
    hub.call("POST", f"{table.path}/module?name=barrow.md", table.gm_key, text.encode())
    hub.await_answer(lambda: hub.call("GET", f"{table.path}/module/reading", table.gm_key)[1]["state"] == "done")
    assert titles(table, "quillwort") == ["1. Porch"]
    assert titles(table, "quillwort", table.join("Ann")["key"]) == []


def test_secrets_change_nothing_that_a_player_or_the_tv_gets(hub):
    table = hub.new_table("fifth")
    keys = table.join("Ann")["key"], table.display_key
    asked = [
        "zorvath",
        "zorvaht",
        "zorv",
        "firebalm",
        "fire",
        "shield well",
        "lich",
        "quaggle",
        "snurfle",
        "plonk",
        "a",
    ]
    before = [results(table, typed, key) for typed in asked for key in keys]

    note = table.send("note.add", title="Firebalm", text="Zorvath's fire shield is in the well. " * 50)["result"][
        "note"
    ]
    table.add("Zorvath", "foe", hidden=True, notes="He is a lich.")
    table.add("Oda", notes="She is the quaggle.")
    table.send("creature.spawn", entry="lich", creature="l", hidden=True)
    table.send("place.save", name="Well", notes="A snurfle sleeps here.")
    table.send("npc.save", name="Miller", max_hp=4, notes="Drinks plonk.")
    plan = table.send("encounter.plan", name="Ambush", tier=1, threats=[])["result"]["encounter"]
    table.send("encounter.edit", encounter=plan, notes="They come by wherry.")

    found = {"firebalm": "Firebalm", "quaggle": "Oda", "snurfle": "Well", "plonk": "Miller", "wherry": "Ambush"}
    assert {typed: titles(table, typed)[0] for typed in found} == found
    assert [results(table, typed, key) for typed in asked for key in keys] == before
    for secret in (f"note:{note}", "monster:lich", "creature:l", "note:creature/zorvath"):
        assert entry(table, secret) and not any(entry(table, secret, key) for key in keys)


def test_what_came_with_a_copied_character_is_its_players(hub):
    table = hub.new_table("fifth")
    ann, bo = table.join("Ann"), table.join("Bo")
    spell = {"name": "Gloomthread", "level": 1, "description": "A dark twine."}
    sheet = {"name": "Oda", "classes": [{"name": "Wizard", "level": 1}], "spells": [spell], "notes": "Owes a bargee."}
    table.send("character.copy", sheet=sheet, player=ann["player"])
    for key in (table.gm_key, ann["key"]):
        assert titles(table, "gloomthread", key)[0] == "Gloomthread" and results(table, "bargee", key)
    found = results(table, "gloomthread")[0]["key"]
    assert "A dark twine." in lines(entry(table, found, ann["key"]))
    assert not entry(table, found, bo["key"]) and titles(table, "gloomthread", bo["key"]) == []
    assert not any("bargee" in result["text"] for result in results(table, "bargee", bo["key"]))


def test_what_is_typed_stays_text(fifth):
    pick = random.Random(17)
    pieces = [
        '"',
        "*",
        "(",
        ")",
        " OR ",
        " NOT ",
        "NEAR(",
        "title:",
        "^",
        "-",
        "{",
        "}",
        "'",
        "\0",
        "%",
        "ß",
        "龍",
        "²",
        "fire",
        " ",
    ]
    for _ in range(150):
        assert isinstance(results(fifth, "".join(pick.choices(pieces, k=pick.randint(0, 8)))), list)
    assert results(fifth, 'title:"fire" NOT bolt*') == results(fifth, "title fire not bolt")
    status, reply = fifth.hub.call("GET", f"{fifth.path}/lookup?q={'a' * 501}", fifth.gm_key)
    assert (status, "at most 500" in json.dumps(reply)) == (422, True)


def test_what_is_pasted_at_a_table_is_found_there_alone_and_its_items_only_by_their_holders(running_hub):
    table, other = running_hub.new_table("fifth"), running_hub.new_table("fifth")
    ann = table.join("Ann")
    assert "Fen warden" not in titles(table, "fen warden")
    spell = "Bog Light\n1st-level evocation\nCasting Time: 1 action\nRange: 60 feet\nDuration: 1 minute\n\nIt glows."
    paste(table, f"Fen warden\nAC 12\nHP 30\n\n{spell}\n\nDrowned Crown\nWondrous item, rare\nIt is cursed.")
    wanted = {"Fen warden", "Bog Light", "Drowned Crown"}

    def found(at, key=None):
        return {name for name in wanted if name in titles(at, name, key)}

    assert (found(table), found(table, ann["key"]), found(other)) == (wanted, {"Bog Light"}, set())
    names = [running_hub.call("GET", f"{table.path}/catalog/items", key)[1] for key in (table.gm_key, ann["key"])]
    assert [("Drowned Crown" in each, "Cloak of Protection" in each) for each in names] == [(1, 1), (0, 1)]

    table.send("character.create", creature="oda", player=ann["player"], **build())
    table.send("character.carry", creature="oda", name="Drowned Crown", unidentified=True)
    assert found(table, ann["key"]) == {"Bog Light"}
    crown = table.view()["creatures"]["oda"]["sheet"]["inventory"][-1]["id"]
    table.send("character.identify", creature="oda", item=crown)
    assert found(table, ann["key"]) == {"Bog Light", "Drowned Crown"}
