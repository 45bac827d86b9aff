"""Sheets that were made elsewhere: copied, approved, played, levelled and brought again."""

import pytest

from tablekeep.hub.engine.game.actors import DISPLAY
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, draft_of
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tests.characters.builds import build, check_whys, numbers_shown, scores
from tests.characters.test_routes import bring, finished
from tests.fifth.fights import Fight


def named(*names):
    return [{"name": name} for name in names]


ISA = {
    "name": "Isa",
    "classes": [
        {"name": "paladin", "level": 5, "subclass": {"name": "Oath of the Lantern"}},
        {"name": "WARLOCK", "level": 2, "subclass": {"name": "The Fiend"}},
    ],
    "species": {"name": "Marsh folk", "description": "At home in the reeds."},
    "abilities": scores(16, 10, 14, 8, 10, 16),
    "max_hp": 61,
    "ac": 19,
    "skills": ["athletics", "Persuasion"],
    "languages": ["Common", "Reed cant"],
    "attacks": [
        {"name": "Longsword +1", "bonus": 7, "damage": "1d8+4"},
        {"name": "Eel spear", "bonus": 8, "damage": "2d4+5", "damage_type": "piercing"},
        {"name": "Eldritch Blast", "bonus": 6, "damage": "1d10"},
    ],
    "spells": [
        *named("Bless", "hellish rebuke"),
        {"name": "Bog Light", "level": 1, "save": "wis", "damage": "3d6", "damage_type": "radiant", "half": True},
    ],
    "features": [*named("Eldritch Invocations: Agonizing Blast", "Divine Smite"), {"name": "Reed luck", "uses": 3}],
    "items": [{"name": "Chain mail", "equipped": True}, {"name": "Shield", "equipped": True}, *named("A wet letter")],
    "coins": {"gp": 40},
}


def copy(party, sheet=ISA, **more):
    result = party.send("character.copy", sheet=sheet, **more)
    if "creature" in result:
        check_whys(party.creature(result["creature"]))
    return result


def by_name(party, hero, rows):
    return {row["name"]: row for row in party.sheet(hero)[rows]}


@pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024"])
def test_a_sheet_comes_in_with_its_own_numbers_and_plays(rulebook):
    party = Fight(rulebook=rulebook)
    result = copy(party)
    isa, told = result["creature"], " ".join(result["notes"])
    assert all(name in told for name in ("Oath of the Lantern", "Marsh folk", "Bog Light", "Reed luck", "Eel spear"))
    assert [name for name in ("Bless", "Agonizing", "Fiend", "Longsword") if name in told] == []
    sheet, attacks = party.sheet(isa), by_name(party, isa, "attacks")
    assert (party.hp(isa), party.creature(isa)["ac"], party.slots(isa)) == (61, 19, {1: 6, 2: 2})
    assert [row["score"] for row in sheet["abilities"]] == [16, 10, 14, 8, 10, 16]
    assert (sheet["languages"][-1], by_name(party, isa, "skills")["Persuasion"]["bonus"]) == ("Reed cant", 6)
    assert [(attacks[name]["bonus"], attacks[name]["damage"][0]["dice"]) for name in ("Longsword +1", "Eel spear")] == [
        (7, "1d8+4"),
        (8, "2d4+5"),
    ]
    party.spawn("ogre")
    full = party.hp("ogre")
    party.send(
        "cast", isa, spell=by_name(party, isa, "spells")["Bog Light"]["id"], targets=["ogre"], faces=[1, 2, 3, 4]
    )
    assert party.hp("ogre") < full
    party.send("feature.use", isa, feature=by_name(party, isa, "features")["Reed luck"]["id"])
    assert by_name(party, isa, "features")["Reed luck"]["left"] == 2
    party.send("character.equip", isa, item="shield", on=False)
    assert party.creature(isa)["ac"] == 17


def test_it_levels_up_by_the_rules_from_there():
    party = Fight()
    ann = party.join("Ann")
    isa = copy(party, player=ann.id)["creature"]
    party.send(
        "character.advance",
        isa,
        ann,
        level=9,
        picks={"warlock/improvement-4": ["cha"], "warlock/improvement-4.2": ["cha"]},
    )
    assert (party.hp(isa), party.row(isa, "abilities", "cha")["score"], party.slots(isa)) == (75, 18, {1: 4, 2: 4})
    assert "Bog Light" in by_name(party, isa, "spells")
    party.refuses("not one of the choices", "character.prepare", isa, ann, spells=["fireball"])
    bog_light = by_name(party, isa, "spells")["Bog Light"]["id"]
    for spells in (["bless"], [bog_light]):  # what it came with can be prepared again
        party.send("character.prepare", isa, ann, spells=spells)
    other = build("cleric", picks={"spells.prepared": [bog_light]})
    party.refuses("not one of the choices", "character.create", by=ann, **other)


def test_a_choice_that_explains_a_difference_does_not_count_twice():
    party = Fight()
    isa = copy(party, ISA | {"features": []})["creature"]
    sheet = Sheet.model_validate(party.game.creatures[isa].sheet)
    wizard = Wizard(shelf_at(party.game, party.content), sheet=sheet, free=False)
    draft = draft_of(sheet.character.draft, picks=sheet.character.draft.picks | {"fighting-style": ["defense"]})
    assert wizard.view(wizard.settle(draft, "class"), "class")["preview"]["ac"] == 19
    party.send("character.advance", isa, picks={"fighting-style": ["defense"]})
    assert party.why(isa, "ac") == [("Chain Mail", 16), ("Shield", 2), ("Defense", 1)]


def test_an_armour_class_typed_without_its_armour_gives_way_to_the_armour():
    party = Fight()
    isa = copy(party, ISA | {"items": [], "ac": 18})["creature"]
    assert party.creature(isa)["ac"] == 18
    party.wield(isa, "chain-mail", "shield")
    assert party.creature(isa)["ac"] == 18


def test_a_class_that_no_pack_has_casts_and_levels():
    party = Fight()
    tinker = {"name": "Tinker", "level": 4, "hit_die": 8, "casting": "int"}
    sheet = {"name": "Cog", "classes": [tinker], "abilities": scores(8, 14, 14, 17, 10, 10), "slots": [3]}
    cog = copy(party, sheet | {"spells": named("Cure Wounds", "Mending"), "saves": ["con", "int"]})["creature"]
    party.send("character.advance", cog, level=5)
    assert (party.slots(cog), party.sheet(cog)["spell_dc"], party.hp(cog)) == ({1: 4, 2: 2}, 14, 38)
    assert party.sheet(cog)["saves"]["int"] == 6


def test_nothing_on_a_sheet_gets_it_refused():
    party = Fight()
    sheet = {
        "name": "Too much",
        "classes": [{"name": "Wizard", "level": 18}, {"name": "Wizard", "level": 1}, {"name": "Monk", "level": 9}],
        "abilities": {"int": 30, "dex": 1},
        "ac": -5,
        "skills": ["Swimming"],
        "totals": {"luck": 3},
        "spells": named("Wish", "Cure Wounds", "Light", "Mending", "Message", "Guidance", "Fire Bolt", "Resistance"),
        "features": [{"name": "Odd", "rules": [{"selector": "mood", "value": "1"}]}],
        "items": [{"name": "Plate", "equipped": True}, *named(*(f"Pebble {n}a" for n in range(120)))],
    }
    result = copy(party, sheet)
    told = " ".join(result["notes"])
    assert all(
        word in told for word in ("28 levels", "Swimming", "luck", "Odd", "Pebble 99a", "heavy armour", "Cantrips")
    )
    assert (party.creature(result["creature"])["ac"], len(party.sheet(result["creature"])["spells"]) > 7) == (-5, True)


def test_an_item_that_raises_a_score_is_not_counted_twice():
    party = Fight()
    stone = {"name": "Heart stone", "attuned": True, "rules": [{"selector": "scores.con", "value": "2"}]}
    isa = copy(party, ISA | {"items": [stone]})["creature"]
    assert party.why(isa, "scores.con") == [("base score", 12), ("Heart stone", 2)]


def test_a_worn_item_that_is_not_attuned_is_named():
    items = [{"name": "Cloak of Protection", "equipped": True}, {"name": "Ring of Protection", "attuned": True}]
    assert (
        "These do nothing until they are attuned: Cloak of Protection."
        in copy(Fight(), ISA | {"items": items})["notes"]
    )


def test_experience_won_at_the_table_outlasts_the_same_sheet_but_not_a_newer_total():
    party = Fight()
    isa = copy(party, ISA | {"experience": 23_000})["creature"]
    party.send("xp.award", creatures=[isa], amount=700)
    for in_the_file, after in ((23_000, 23_700), (25_000, 25_000)):
        copy(party, ISA | {"experience": in_the_file}, replaces=isa)
        assert party.view()["creatures"][isa]["sheet"]["experience"] == after


def test_a_players_copy_waits_for_the_gm_and_is_nobody_elses_to_see():
    party = Fight()
    ann, bo = party.join("Ann"), party.join("Bo")
    copy(party, ISA | {"max_hp": 600}, by=ann)
    key = copy(party, by=ann)["waiting"]
    assert (party.game.creatures, [len(party.view(each)["waiting_characters"]) for each in (ann, bo, DISPLAY)]) == (
        {},
        [1, 0, 0],
    )
    shown = party.view()["waiting_characters"][key]
    assert (shown["standing"], shown["numbers"]["max_hp"]) == ("Paladin 5 / Warlock 2", 61)
    party.refuses("No such character", "character.reject", by=bo, waiting=key)
    isa = party.send("character.approve", waiting=key)["creature"]
    assert (party.game.creatures[isa].player, party.view()["waiting_characters"]) == (ann.id, {})
    party.send("undo")
    party.send("character.reject", waiting=key)
    assert (party.game.creatures, party.view()["waiting_characters"]) == ({}, {})


def test_a_newer_copy_keeps_wounds_seat_and_what_was_found_at_the_table():
    party = Fight()
    ann = party.join("Ann")
    isa = copy(party, player=ann.id)["creature"]
    party.send("hit", isa, amount=10)
    party.send("slot.use", isa, level=2)
    party.send("condition.add", isa, name="poisoned")
    party.send("character.carry", isa, item="crowbar")
    party.send("character.carry", isa, name="A wet letter", count=-1)
    party.send("character.coins", isa, amount=5)
    later = ISA | {"classes": [{"name": "Paladin", "level": 6}, ISA["classes"][1]], "max_hp": 70}
    key = copy(party, later | {"items": [*ISA["items"], {"name": "Lamp"}]}, by=ann, replaces=isa)["waiting"]
    party.send("hit", isa, amount=1)
    party.send("character.approve", waiting=key)
    assert (party.hp(isa), party.slots(isa)[2], party.conditions(isa)) == (59, 1, {"poisoned"})
    carried = set(by_name(party, isa, "inventory"))
    assert ({"Crowbar", "Lamp"} <= carried, "A wet letter" in carried, party.sheet(isa)["coins"]["gp"]) == (
        True,
        False,
        45,
    )
    assert (list(party.game.creatures), party.game.creatures[isa].player) == ([isa], ann.id)


@pytest.fixture
def table(running_hub):
    return running_hub.new_table("fifth")


def characters(hub, table, method, path, body=None, key=None):
    status, reply = hub.call(method, f"/api/tables/{table.id}/characters/{path}", key or table.gm_key, body)
    assert status == 200, reply
    return reply


def test_a_copy_is_previewed_corrected_and_taken_to_another_table(running_hub, table):
    hub = running_hub
    preview = characters(hub, table, "POST", "copy?preview=1", ISA)
    assert (preview["creature"]["max_hp"], preview["replaces"], table.view()["creatures"]) == (61, None, {})
    isa = characters(hub, table, "POST", "copy", ISA)["result"]["creature"]
    assert characters(hub, table, "POST", "copy", ISA)["result"]["creature"] == isa
    namesake = ISA | {"classes": [{"name": "Rogue", "level": 1}]}
    assert characters(hub, table, "POST", "copy", namesake)["result"]["creature"] != isa
    before = table.view()["creatures"][isa]

    again = characters(hub, table, "GET", f"{isa}/copy")
    characters(hub, table, "POST", f"copy?replaces={isa}&keep_gear=1", again | {"max_hp": 63})
    after = table.view()["creatures"][isa]
    assert numbers_shown(after) == numbers_shown(before) | {"max_hp": 63}
    assert all(after["sheet"][rows] == before["sheet"][rows] for rows in ("spells", "inventory", "pending"))

    file, other = characters(hub, table, "GET", f"{isa}/export"), hub.new_table("fifth")
    assert "waiting" in bring(hub, other, other.join("Ann")["key"], file)[1]["result"]
    there = bring(hub, other, other.gm_key, file)[1]["result"]["creature"]
    assert other.view()["creatures"][there]["sheet"] == after["sheet"]


def test_a_spell_from_a_pack_that_the_hub_lacks_comes_in_by_name(running_hub, table):
    file = finished(running_hub, {"class": "sorcerer", "level": 3})["file"]
    file["character"]["levels"][-1]["picks"]["spells"][0] = "marsh:bog-light"
    result = bring(running_hub, table, table.join("Ann")["key"], file)[1]["result"]
    assert "Bog light" in result["notes"][0]
    assert "Bog light" in [spell["name"] for spell in table.view()["creatures"][result["creature"]]["sheet"]["spells"]]


def test_a_file_of_one_edition_is_copied_at_a_table_of_the_other(running_hub):
    judged, table = (
        finished(running_hub, {"class": "wizard", "species": "high-elf", "level": 5}),
        running_hub.new_table("fifth-2024"),
    )
    result = bring(running_hub, table, table.gm_key, judged["file"])[1]["result"]
    here, there = table.view()["creatures"][result["creature"]], judged["preview"]
    assert "other edition" in result["notes"][0]
    assert (here["max_hp"], here["ac"], here["sheet"]["saves"]) == (
        there["max_hp"],
        there["ac"],
        there["sheet"]["saves"],
    )
    assert {spell["name"] for spell in there["sheet"]["spells"]} <= {spell["name"] for spell in here["sheet"]["spells"]}


def test_what_a_sheet_had_beyond_the_rules_stays_with_its_own_body():
    party = Fight()
    druid = {"name": "Fern", "classes": [{"name": "Druid", "level": 2}], "max_hp": 30, "ac": 15, "speed": 40}
    fern = copy(party, druid | {"items": [{"name": "Leather armor", "equipped": True}]})["creature"]
    party.send("hit", fern, amount=4)
    party.send("shape.take", fern, entry="wolf")
    assert (party.hp(fern), party.creature(fern)["ac"], party.sheet(fern)["speed"]) == (11, 13, 40)
    copy(party, druid | {"classes": [{"name": "Druid", "level": 3}], "max_hp": 37}, replaces=fern)
    party.send("shape.drop", fern)
    assert (party.hp(fern), party.creature(fern)["max_hp"]) == (33, 37)


def test_a_session_file_has_copied_characters_whole_and_those_that_wait(running_hub, table):
    ann = table.join("Ann")["key"]
    isa = characters(running_hub, table, "POST", "copy", ISA)["result"]["creature"]
    waiting = characters(running_hub, table, "POST", "copy", ISA | {"name": "Twin"}, ann)["result"]["waiting"]
    table.send("pack.refresh")
    _, session = running_hub.call("GET", f"/api/tables/{table.id}/export/session.json", table.gm_key)
    status, made = running_hub.call("POST", "/api/tables/import", running_hub.owner_key, session)
    assert status == 201, made
    at = f"/api/tables/{made['table']}"
    status, reply = running_hub.call(
        "POST", f"{at}/intents", made["gm_key"], {"type": "character.approve", "waiting": waiting}
    )
    assert status == 200, reply
    there = running_hub.call("GET", f"{at}/view", made["gm_key"])[1]["creatures"]
    assert there[isa]["sheet"] == there[reply["result"]["creature"]]["sheet"] == table.view()["creatures"][isa]["sheet"]


def test_a_copy_whose_player_has_left_can_still_be_approved():
    party = Fight()
    ann = party.join("Ann")
    waiting = copy(party, by=ann)["waiting"]
    party.send("player.remove", player=ann.id)
    hero = party.send("character.approve", waiting=waiting)["creature"]
    assert party.game.creatures[hero].player is None
