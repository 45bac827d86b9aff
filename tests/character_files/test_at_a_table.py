"""What is read meets the table's packs."""

import json

import pytest

from tablekeep.hub.cli import main
from tablekeep.hub.engine.game.refusals import Refusal
from tests.character_files.files import (
    beyond,
    beyond_class,
    beyond_item,
    foundry,
    foundry_class,
    foundry_item,
    modifier,
    read,
)
from tests.characters.builds import Party, check_whys


class Party2024(Party):
    rulebook = "fifth-2024"


def brought(party, sheet):
    result = party.send("character.copy", sheet=sheet)
    check_whys(party.creature(result["creature"]))
    return result["creature"], " ".join(result["notes"])


def imported(party, file):
    return brought(party, read(file).sheet.model_dump(mode="json"))


def typed(species, *features, kind="Wizard", **more):
    rows = [each if isinstance(each, dict) else {"name": each} for each in features]
    return {
        "name": "Oda",
        "classes": [{"name": kind, "level": 6}],
        "species": {"name": species},
        "features": rows,
    } | more


def test_options_are_found_by_part_of_their_names():
    party = Party2024()
    features = ("Elemental Affinity: Fire Damage", "Fiendish Legacy, Infernal", "Fiendish Legacy Spells")
    sheet = typed("Tiefling", *features, "Metamagic: Sour Spell", size="small")
    sheet["classes"] = [{"name": "Sorcerer", "level": 6, "subclass": {"name": "Draconic"}}]
    hero, notes = brought(party, sheet)
    assert {"Fire Affinity", "Infernal", "Small"} <= {row["name"] for row in party.sheet(hero)["features"]}
    assert notes == "Features kept as the sheet has them: Metamagic: Sour Spell."


def test_a_feature_that_is_once_a_day_keeps_its_points():
    party = Party()
    hero, notes = brought(party, typed("Human", {"name": "Arcane Recovery", "uses": 1}))
    assert (party.row(hero, "features", "arcane-recovery")["max"], notes) == (3, "")


def test_a_counter_is_not_lost_to_a_namesake():
    party = Party()
    hero, _ = brought(party, typed("Lightfoot Halfling", {"name": "Lucky", "uses": 3}))
    assert {row["max"] for row in party.sheet(hero)["features"] if row["name"] == "Lucky"} == {None, 3}


def test_a_species_that_no_pack_has_shares_the_traits_of_its_kin():
    party = Party()
    hero, notes = brought(party, typed("Mountain Dwarf", "Dwarven Resilience", "Lucky"))
    assert "Features kept as the sheet has them: Lucky." in notes
    hp = party.creature(hero)["hp"]
    party.send("hit", hero, amount=10, damage_type="poison")
    assert party.creature(hero)["hp"] == hp - 5


def test_a_feat_and_a_cloak_that_no_pack_has_still_work():
    party = Party()
    cloak = beyond_item("Moth cape", modifier("bonus", "armor-class", 2, requiresAttunement=True), attuned=True)
    file = beyond(
        baseHitPoints=28,
        feats=[{"definition": {"id": 3, "name": "Hardy"}}],
        modifiers={"feat": [modifier("bonus", "hit-points-per-level", 2, 3)]},
        inventory=[cloak],
    )
    hero, notes = imported(party, file)
    assert (party.creature(hero)["ac"], party.creature(hero)["max_hp"], "differ" in notes) == (15, 44, False)
    party.send("character.equip", hero, item=party.sheet(hero)["inventory"][0]["id"], on=False)
    party.send("character.advance", hero, level=5)
    assert (party.creature(hero)["ac"], party.creature(hero)["max_hp"]) == (13, 44 + 6 + 2 + 2)


def test_a_cantrip_that_no_pack_has_grows():
    party = Party()
    steps = {"higherLevelDefinitions": [{"level": 5, "dice": {"diceCount": 2}}]}
    harm = modifier("damage", "cold", die={"diceString": "1d8", "diceCount": 1}, atHigherLevels=steps)
    spell = {"name": "Sleet", "level": 0, "requiresSavingThrow": True, "saveDcAbilityId": 5, "modifiers": [harm]}
    books = [{"characterClassId": 6, "spells": [{"definition": spell}]}]
    hero, _ = imported(party, beyond(classes=[beyond_class("Wizard", 5, 6)], classSpells=books))
    ogre = party.send("creature.spawn", entry="ogre")["creature"]
    party.send("cast", hero, spell=party.sheet(hero)["spells"][0]["id"], targets=[ogre], faces=[1, 8, 7])
    assert party.creature(ogre)["max_hp"] - party.creature(ogre)["hp"] == 15


def test_a_pack_with_its_contents_comes_in_once():
    party = Party()
    pack = foundry_item("Explorer's Pack", "container")
    hero, _ = imported(party, foundry(pack, foundry_item("Torch", "consumable", quantity=4, container=pack["_id"])))
    assert [(row["name"], row["count"]) for row in party.sheet(hero)["inventory"]] == [("Backpack", 1), ("Torch", 4)]


def test_a_newer_file_updates_the_character_and_keeps_its_wounds(running_hub, tmp_path, capsys):
    table = running_hub.new_table("fifth")

    def send(file):
        status, reply = running_hub.call(
            "POST", f"{table.path}/characters/import", table.gm_key, json.dumps(file).encode()
        )
        assert status == 200, reply
        return reply["result"]["creature"]

    hero = send(beyond())
    table.send("hit", creature=hero, amount=5)
    assert send(beyond(classes=[beyond_class(level=5)], baseHitPoints=37)) == hero
    [after] = table.view()["creatures"].values()
    assert (after["sheet"]["level"], after["max_hp"], after["hp"]) == (5, 47, 42)

    exported = running_hub.call("GET", f"{table.path}/characters/{hero}/export", table.gm_key)[1]
    (path := tmp_path / "oda.json").write_text(json.dumps(exported))
    assert main(["character", "check", str(path), "--data", str(tmp_path)]) == 0
    assert "Oda: level 5, 47 hit points, armour class 13" in capsys.readouterr().out


def test_an_attuned_ring_in_the_backpack_stays_there():
    party = Party()
    ring = beyond_item("Ring of Protection", modifier("bonus", "armor-class", 1), attuned=True, equipped=False)
    hero, _ = imported(party, beyond(inventory=[ring]))
    assert party.creature(hero)["ac"] == 13
    party.send("character.equip", hero, item="ring-of-protection")
    assert party.creature(hero)["ac"] == 14


def features_of(party, hero):
    return {row["name"] for row in party.sheet(hero)["features"]}


def test_a_subclass_among_the_features_and_a_feature_under_a_heading():
    party = Party()
    written = ("Life Domain", "Channel Divinity: Preserve Life", "Channel Divinity: Hush")
    hero, notes = brought(party, typed("Human", *written, kind="Cleric"))
    assert "Disciple of Life" in features_of(party, hero)
    assert notes == "Features kept as the sheet has them: Channel Divinity: Hush."


def test_what_a_sheet_shows_but_does_not_name():
    party = Party2024()
    names = ("Fog Cloud", "Hold Person", "Ray of Frost", "Sleet Storm", "Sacred Flame", "Guidance")
    spells = [{"name": name, "how": "always"} for name in names] + [{"name": "Bless", "how": "daily"}]
    sheet = typed("Dragonborn", "Magic Initiate", spells=spells, resist=["acid"])
    sheet["classes"] = [{"name": "Druid", "level": 6, "subclass": {"name": "Land"}}]
    hero, notes = brought(party, sheet)
    taken = {"Polar Land", "Magic Initiate (Cleric)", "Black Dragon Breath"}
    assert taken <= features_of(party, hero)
    assert all(f"is taken to be {name}" in notes for name in taken)

    hero, notes = brought(party, sheet | {"name": "Ann", "spells": spells[1:2], "resist": ["acid", "fire"]})
    assert taken.isdisjoint(features_of(party, hero))
    assert notes == "Features kept as the sheet has them: Magic Initiate."


@pytest.mark.parametrize(("table", "temp_hp", "ac"), [(Party, 0, 12), (Party2024, 18, 17)])
def test_a_circle_of_the_moon_takes_its_stronger_shapes(table, temp_hp, ac):
    party = table()
    circle = {"name": "Druid", "level": 6, "subclass": {"name": "Circle of the Moon"}}
    hero, _ = brought(party, typed("Human", classes=[circle], abilities={"wis": 18}))
    party.send("shape.take", hero, entry="polar-bear")
    assert (party.creature(hero)["temp_hp"], party.creature(hero)["ac"]) == (temp_hp, ac)


def test_a_score_that_an_item_raises_past_the_sheets_is_named():
    band = {"name": "Headband of Intellect", "attuned": True}
    assert brought(Party(), typed("Human", items=[band], abilities={"int": 19}))[1] == ""
    assert "19, where the sheet has 12" in brought(Party(), typed("Human", items=[band], abilities={"int": 12}))[1]


def test_a_staff_to_fight_with_is_no_mere_focus():
    party = Party()
    hero, _ = imported(party, foundry(foundry_item("Staff", "weapon", type={"baseItem": "quarterstaff"})))
    assert party.sheet(hero)["attacks"][0]["name"] == "Staff"


def test_a_remark_does_not_hide_a_magic_weapon():
    blade = {"name": "Scimitar of Speed (Martial Arts)", "base": "Scimitar", "bonus": 2, "attuned": True}
    assert brought(Party(), typed("Human", items=[blade]))[1] == ""


def test_a_free_casting_leaves_the_slots_to_cast_it_again():
    party = Party2024()
    free = foundry_item("Bless", "spell", level=1, method="spell", prepared=2, uses={"max": "1"})
    hero, _ = imported(party, foundry(foundry_class("Wizard", 6, source={"rules": "2024"}), free))
    for _ in range(2):
        party.send("cast", hero, spell="bless", targets=[hero])
    assert party.sheet(hero)["slots"]["1"]["left"] == 3


def _beyond_wand():
    harm = modifier("damage", "cold", die={"diceString": "2d6"})
    spell = {"name": "Sleet", "level": 1, "requiresSavingThrow": True, "saveDcAbilityId": 2, "modifiers": [harm]}
    cost = {"minNumberConsumed": 2, "maxNumberConsumed": 2}
    row = {"definition": spell, "componentId": 9, "limitedUse": cost, "overrideSaveDc": 17}
    return beyond(inventory=[beyond_item("Icicle", id=9) | {"limitedUse": {"maxUses": 3}}], spells={"item": [row]})


def _foundry_wand(kind="equipment", charges="3", cost="2"):
    blast = {"type": "save", "save": {"ability": ["dex"]}}
    blast["damage"] = {"parts": [{"number": 2, "denomination": 6, "types": ["cold"]}]}
    spell = foundry_item("Sleet", "spell", level=1, activities={"a": blast})
    cast = {"type": "cast", "spell": {"challenge": {"override": True, "save": 17}}}
    cast["consumption"] = {"targets": [{"type": "itemUses", "value": cost}]}
    wand = foundry_item("Icicle", kind, equipped=True, uses={"max": charges}, activities={"Cast1": cast})
    return foundry(wand, spell | {"flags": {"dnd5e": {"cachedFor": ".Item.Icicle.Activity.Cast1"}}})


@pytest.mark.parametrize("file", [_beyond_wand(), _foundry_wand(), _foundry_wand("consumable", "1", "1")])
def test_a_wand_or_scroll_that_no_pack_has_casts_its_spell_until_it_is_spent(file):
    party = Party()
    hero, _ = imported(party, file)
    ogre = party.send("creature.spawn", entry="ogre")["creature"]
    use = {"item": party.sheet(hero)["inventory"][0]["id"], "targets": [ogre]}
    party.send("item.use", hero, **use, faces=[17, 4, 5])  # 16 with its Dexterity
    assert party.creature(ogre)["max_hp"] - party.creature(ogre)["hp"] == 9
    assert party.sheet(hero)["spells"] == []
    with pytest.raises(Refusal):
        party.send("item.use", hero, **use)
