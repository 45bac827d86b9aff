"""Checking, saving and changing a fifth-edition entry, on a real hub."""

import pytest

from tests.editors.playing import SCORES


def call(table, method, path, body=None):
    status, reply = table.hub.call(method, f"{table.path}/{path}", table.gm_key, body)
    assert status == 200, reply
    return reply


def judged(table, kind, entry, new=True):
    return call(table, "POST", f"editors/fifth.{kind}/preview", {"entry": entry, "new": new})


def saved(table, kind, entry, replaces=None):
    sound = judged(table, kind, entry, new=not replaces)
    assert sound["faults"] == []
    given = {"kind": f"fifth.{kind}", "entry": sound["entry"], "replaces": replaces}
    return call(table, "POST", "pasted", {"entries": [given]})[0]["key"]


def hero(table, kind="fighter", level=4, **fields):
    build = {"species": "human", "method": "typed", "classes": [{"class": kind, "level": level}], "abilities": SCORES}
    table.send("character.create", creature="oda", name="Oda", **build | fields)


def oda(table):
    return table.view()["creatures"]["oda"]


@pytest.mark.parametrize(
    ("kind", "entry", "place", "cause"),
    [
        ("spells", {"level": 12}, "level", "9"),
        ("spells", {"level": 1, "classes": ["witch"]}, "classes", "no pack has the class “witch”"),
        ("spells", {"level": 1, "activity": {"effects": [{"do": "heal"}]}}, "activity.effects.0.value", "needs dice"),
        ("feats", {"rules": [{"selector": ["ac"], "value": "wiz"}]}, "rules.0.value", "is “wis” meant?"),
        ("feats", {"activities": [{"save": {"ability": "dex"}}]}, "dc", "needs a DC"),
        ("magic_items", {"category": "weapon", "bonus": 1}, "bases", "adds to nothing"),
        (
            "magic_items",
            {"charges": {"count": 1}, "powers": [{"spell": "aid", "charges": 2}]},
            "powers.0.charges",
            "more",
        ),
    ],
)
def test_a_fault_comes_with_its_place(hub, kind, entry, place, cause):
    (fault,) = judged(hub.new_table("fifth"), kind, {"name": "Trial", **entry})["faults"]
    assert fault["place"] == place
    assert cause in fault["cause"]


def test_a_new_entry_never_takes_the_place_of_another_or_of_a_deleted_one(hub):
    table = hub.new_table("fifth")
    assert judged(table, "magic_items", {"name": "longsword"})["namesake"]
    keys = [saved(table, "magic_items", {"name": name}) for name in ("Longsword", "Longsword", "Меч", "…")]
    assert keys == ["longsword-2", "longsword-3", "меч", "entry"]
    hero(table)
    table.send("character.carry", creature="oda", item="entry")
    call(table, "DELETE", "pasted/fifth.magic_items/entry")
    assert saved(table, "magic_items", {"name": "?"}) == "entry-2"


def test_a_copy_of_a_feat_has_its_own_uses_and_picks(hub):
    table = hub.new_table("fifth-2024")
    copy = judged(table, "feats", call(table, "GET", "packs/fifth.feats/boon-of-fate") | {"name": "Boon of Eels"})
    assert "boon-of-fate" not in str(copy["entry"])
    assert "feature.boon-of-eels" in str(copy["entry"])
    assert copy["faults"] == []


@pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024"])
def test_a_feat_is_offered_at_an_improvement_and_a_change_to_it_waits_for_the_gm(hub, rulebook):
    table = hub.new_table(rulebook)
    feat = {"name": "Hale", "rules": [{"selector": ["max_hp"], "value": "level"}]}
    saved(table, "feats", feat)
    draft = {"species": "human", "class": "fighter", "level": 4, "method": "standard"}
    draft["abilities"] = dict(zip(SCORES, (15, 14, 13, 12, 10, 8), strict=True))
    steps = (
        call(table, "POST", "characters/builder", {"draft": draft, "step": s}) for s in ("abilities", "background")
    )
    (asked,) = (q for step in steps for q in step["questions"] if any(each["id"] == "hale" for each in q["options"]))
    table.send("character.create", creature="oda", name="Oda", **draft, picks={asked["id"]: ["hale"]})
    before = oda(table)["max_hp"]
    saved(table, "feats", feat | {"id": "hale", "rules": [{"selector": ["max_hp"], "value": "3 * level"}]}, "hale")
    assert (oda(table)["max_hp"], call(table, "GET", "packs")["changed"]) == (before, ["Hale"])
    table.send("pack.refresh")
    assert oda(table)["max_hp"] == before + 8


def test_a_gm_replaces_a_built_in_wand_at_one_table_and_its_charges_come_back(hub):
    table, other, key = hub.new_table("fifth"), hub.new_table("fifth"), "wand-of-magic-missiles"
    hero(table)
    table.send("character.carry", creature="oda", item=key)
    wand = call(table, "GET", f"packs/fifth.magic_items/{key}")
    assert saved(table, "magic_items", wand | {"charges": {"count": 3, "regain": "2"}}, key) == key
    table.send("pack.refresh")
    table.add("Ogre", "foe", 100)

    def left():
        return next(row["counters"][0]["left"] for row in oda(table)["sheet"]["inventory"] if row["id"] == key)

    table.send("item.use", creature="oda", item=key, charges=3, targets=["ogre"])
    assert left() == 0
    table.send("rest", kind="long")
    assert left() == 2
    assert call(other, "GET", f"packs/fifth.magic_items/{key}") == wand
    call(table, "DELETE", f"pasted/fifth.magic_items/{key}")
    assert call(table, "GET", f"packs/fifth.magic_items/{key}") == wand


def test_a_feature_attacks_with_its_own_bonus(hub):
    table = hub.new_table("fifth")
    spit = {
        "attack": "ranged",
        "targets": {"who": "foe"},
        "effects": [{"do": "damage", "value": "1d6", "name": "acid"}],
    }
    feature = {"id": "spit", "name": "Spit", "attack": "proficiency + con", "activities": [spit]}
    hero(table, species=saved(table, "species", {"name": "Toadfolk", "features": [feature]}))
    table.add("Ogre", "foe", 100, ac=14)
    for face, hp in ((9, 100), (10, 94)):
        table.send("feature.use", creature="oda", feature="spit", targets=["ogre"], faces=[face, 6][: face - 8])
        assert table.view()["creatures"]["ogre"]["hp"] == hp


def test_another_rulebooks_table_has_no_such_editors(hub):
    table = hub.new_table("bx")
    assert hub.call("GET", f"{table.path}/editors", table.gm_key)[0] == 404


def test_a_refresh_brings_the_spells_that_a_changed_subclass_and_item_now_give(hub):
    table = hub.new_table("fifth")
    feature = {"id": "tides", "name": "Tides"}
    domain, shell = {"name": "Tide", "of_class": "cleric", "features": [feature]}, {"name": "Shell"}
    hero(table, "cleric", subclass=saved(table, "subclasses", domain))
    table.send("character.carry", creature="oda", item=saved(table, "magic_items", shell))
    features = [feature | {"spells": [{"spell": "fog-cloud"}]}]
    saved(table, "subclasses", domain | {"id": "tide", "features": features}, "tide")
    saved(table, "magic_items", shell | {"id": "shell", "powers": [{"spell": "magic-missile"}]}, "shell")
    table.send("pack.refresh")
    assert "Fog Cloud" in [row["name"] for row in oda(table)["sheet"]["spells"]]
    table.add("Ogre", "foe", 100)
    table.send("item.use", creature="oda", item="shell", targets=["ogre"], faces=[1])
    assert table.view()["creatures"]["ogre"]["hp"] == 94


def test_a_refresh_renames_a_carried_sword_and_makes_it_an_axe_and_one_undo_takes_that_back(hub):
    table, sword = hub.new_table("fifth"), {"name": "Biter", "category": "weapon", "bases": ["longsword"]}
    hero(table)
    table.send("character.carry", creature="oda", item=saved(table, "magic_items", sword))
    table.send("character.equip", creature="oda", item="biter")

    def wielded():
        return next((r["name"], r["damage"][0]["dice"]) for r in oda(table)["sheet"]["attacks"] if r["id"] == "biter")

    saved(table, "magic_items", sword | {"id": "biter", "name": "Cleaver", "bases": ["greataxe"]}, "biter")
    table.send("pack.refresh")
    assert wielded() == ("Cleaver", "1d12+3")
    table.send("undo")
    assert wielded() == ("Biter", "1d8+3")
