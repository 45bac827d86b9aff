"""Entries named by pack, and tables that choose their packs, on a real hub."""

import json
from contextlib import closing

import pytest

from tablekeep.hub.cli import main
from tablekeep.hub.engine.board.threats import THREATS
from tablekeep.hub.engine.entries.copies import offered
from tablekeep.hub.engine.entries.monsters import MONSTERS
from tablekeep.hub.engine.game.actors import DISPLAY, GM
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.rulebooks.fifth import content as fifth
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.built_in import BUILT_IN, whole
from tablekeep.hub.packs.installed import built_in
from tablekeep.hub.packs.pack import read_pack
from tablekeep.hub.tables import Hub
from tests.support.hub import RemoteTable

SCORES = {"str": 15, "dex": 14, "con": 13, "int": 12, "wis": 10, "cha": 8}
STUB = {"id": "fighter", "name": "Fighter", "hit_die": 4}


def monster(key, hp, **more):
    return {"id": key, "name": key.title(), "hp": hp, **more}


def pack(version=3, heading=None, **lists):
    return {"format": "tablekeep-pack", "version": version, "name": "A pack", **(heading or {}), "fifth": lists}


def put(hub, **packs):
    (hub.data / "packs").mkdir(exist_ok=True)
    for name, document in packs.items():
        (hub.data / f"packs/{name}.json").write_text(json.dumps(document))


def second_edition():
    """The whole SRD again under the same ids, with a tougher goblin and a smaller hit die for the fighter."""
    document = whole(BUILT_IN / "srd-5.1") | {"id": "next", "edition": "fifth", "name": "Next"}
    next(each for each in document["fifth"]["monsters"] if each["id"] == "goblin")["hp"] = 10
    next(each for each in document["fifth"]["classes"] if each["id"] == "fighter")["hit_die"] = 6
    return document


class Seat:
    """The GM of a new table."""

    def __init__(self, hub, rulebook="fifth"):
        self.table = hub.table(hub.create_table("Friday", rulebook)["table"])

    def send(self, kind, **fields):
        return self.table.submit(GM, {"type": kind, **fields}).get("result")

    def choose(self, **packs):
        self.send("pack.choose", packs={name.replace("srd", "srd-5.1"): used for name, used in packs.items()})

    def creature(self, key):
        return self.table.view(GM)["creatures"][key]

    def spawned(self, entry):
        return self.creature(self.send("creature.spawn", entry=entry)["creature"])

    def hero(self, name, level=1, species="human"):
        build = {"class": name, "species": species, "level": level, "method": "standard", "abilities": SCORES}
        return self.send("character.create", name="Ada", **build)["creature"]

    def entries(self, kind):
        return self.table.content.entries(kind)


@pytest.fixture
def hub(tmp_path):
    with closing(Hub(tmp_path)) as opened:
        yield opened


def test_an_entry_with_anothers_id_is_offered_beside_it(hub):
    put(hub, marsh=pack(classes=[STUB], monsters=[monster("goblin", 30), monster("eel", 9)]))
    gm = Seat(hub)
    classes = gm.entries(fifth.CLASSES)
    assert classes["fighter"] == built_in(fifth.CLASSES)["fighter"]
    assert (classes["marsh:fighter"].name, classes["marsh:fighter"].hit_die) == ("Fighter (marsh)", 4)
    names = ("goblin", "srd-5.1:goblin", "marsh:goblin", "eel", "marsh:eel")
    assert [gm.spawned(name)["hp"] for name in names] == [7, 7, 30, 9, 9]
    assert all("marsh" not in each["name"] for each in gm.table.view(DISPLAY)["creatures"].values())
    heroes = [gm.hero(name) for name in ("fighter", "srd-5.1:fighter", "marsh:fighter")]
    assert [gm.creature(hero)["max_hp"] for hero in heroes] == [12, 12, 6]


def test_a_full_name_in_somebodys_words_stays_as_typed(hub):
    gm = Seat(hub)
    gm.send("creature.add", creature="srd-5.1:goblin", name="srd-5.1:goblin", side="foe", max_hp=3, notes="srd-5.1:orc")
    added = gm.creature("srd-5.1:goblin")
    assert (added["name"], added["notes"]) == ("srd-5.1:goblin", "srd-5.1:orc")


def test_a_replacement_holds_only_at_tables_that_turn_its_pack_on(hub):
    before, after = Seat(hub), Seat(hub)
    put(hub, grim=pack(monsters=[monster("redcap", 20, replaces="srd-5.1:goblin")]))
    after.choose(grim=True)
    assert [gm.spawned("goblin")["hp"] for gm in (before, after, Seat(hub))] == [7, 20, 7]
    assert [after.spawned(name)["hp"] for name in ("srd-5.1:goblin", "grim:redcap")] == [20, 20]
    assert len(after.entries(fifth.MONSTERS)) == len(before.entries(fifth.MONSTERS))
    after.choose(grim=False)
    assert after.spawned("goblin")["hp"] == 7
    assert [each["max_hp"] for each in after.table.view(GM)["creatures"].values()] == [20, 20, 20, 7]


def test_two_editions_have_their_own_tables_and_share_one(hub):
    put(hub, next=second_edition())
    old, new, both = Seat(hub), Seat(hub), Seat(hub)
    new.choose(next=True, srd=False)
    both.choose(next=True)
    assert hub.library.problems == []
    assert [gm.spawned("goblin")["hp"] for gm in (old, new, both)] == [7, 10, 7]
    assert [gm.creature(gm.hero("fighter"))["max_hp"] for gm in (old, new, both)] == [12, 8, 12]
    assert [len(gm.entries(fifth.CLASSES)) for gm in (old, new, both)] == [12, 12, 24]
    with pytest.raises(NotFound):
        old.spawned("next:goblin")

    assert both.spawned("next:goblin")["hp"] == 10
    assert both.entries(fifth.SUBCLASSES)["next:champion"].of_class == "next:fighter"
    assert set(both.entries(fifth.SPELLS)["next:fireball"].classes) == {"next:sorcerer", "next:wizard"}
    assert all(known.spell.startswith("next:") for known in both.entries(fifth.MONSTERS)["next:mage"].casting.spells)
    for terms in (fifth.SKILLS, fifth.CONDITIONS, fifth.LANGUAGES):
        assert both.entries(terms) == old.entries(terms)


def test_a_table_changes_its_edition_in_the_middle_of_a_campaign(hub):
    put(hub, next=second_edition())
    gm = Seat(hub)
    ada, _ = gm.hero("fighter"), gm.spawned("goblin")
    before = gm.creature(ada)
    gm.choose(next=True, srd=False)
    assert gm.send("pack.refresh") == {"renewed": []}
    assert (gm.creature(ada), gm.spawned("goblin")["hp"], gm.spawned("orc")["hp"]) == (before, 10, 15)
    assert gm.creature(gm.hero("next:fighter"))["max_hp"] == 8
    hub.library.remove("next.json")
    assert gm.spawned("goblin")["hp"] == 7


def test_a_visiting_editions_classes_build_the_same_characters(hub):
    put(hub, next=second_edition())
    gm = Seat(hub)
    gm.choose(next=True)
    for name in built_in(fifth.CLASSES).keys() - {"fighter"}:
        home, visitor = (gm.creature(gm.hero(f"{by}{name}", 6, f"{by}hill-dwarf")) for by in ("", "next:"))
        numbers = [(c["max_hp"], c["ac"], c["sheet"]["saves"], c["sheet"]["slots"]) for c in (home, visitor)]
        assert numbers[0] == numbers[1], name
        assert len(home["sheet"]["pending"]) == len(visitor["sheet"]["pending"]), name


def test_a_name_in_a_pack_is_its_own_entry_of_that_list_first(hub):
    spells = [{"id": "shield", "name": "Shield", "level": 2, "classes": ["druid"]}]
    casting = {"spells": [{"spell": name, "level": 1} for name in ("shield", "srd-5.1:shield", "light")]}
    put(hub, marsh=pack(spells=spells, monsters=[monster("druid", 9, casting=casting), monster("light", 1)]))
    gm = Seat(hub)
    known = gm.entries(fifth.MONSTERS)["marsh:druid"].casting.spells
    assert [each.spell for each in known] == ["marsh:shield", "shield", "light"]
    assert gm.entries(fifth.SPELLS)["marsh:shield"].classes == ["druid"]


def test_names_inside_rules_and_activities_are_the_packs_own_too(hub):
    rule = {"selector": "spell_damage", "value": "1", "when": "spell == 'fire-bolt'"}
    effects = [{"do": "condition", "name": "prone"}, {"do": "damage", "value": "1", "name": "fire"}]
    activity = {"cost": {"spends": {"feature.grappler": "1"}}, "effects": effects}
    feat = {"id": "grappler", "name": "Grappler", "uses": {}, "rules": [rule], "activities": [activity]}
    conditions = [{"id": name, "name": name} for name in ("prone", "fire")]
    put(hub, marsh=pack(feats=[feat], spells=[{"id": "fire-bolt", "name": "Bolt", "level": 0}], conditions=conditions))
    feat = Seat(hub).entries(fifth.FEATS)["marsh:grappler"]
    assert feat.rules[0].when == "spell == 'marsh:fire-bolt'"
    assert [*feat.activities[0].cost.spends] == ["feature.marsh:grappler"]
    assert [effect.name for effect in feat.activities[0].effects] == ["marsh:prone", "fire"]


def test_weapons_armour_and_gear_do_not_hide_each_other(hub):
    put(hub, marsh=pack(weapons=[{"id": "torch", "name": "Torch", "category": "simple"}]))
    gm = Seat(hub)
    assert ("torch" in gm.entries(fifth.GEAR), "torch" in gm.entries(fifth.WEAPONS)) == (True, False)
    assert "marsh:torch" in gm.entries(fifth.WEAPONS)


def test_a_name_that_a_table_has_used_keeps_its_meaning(hub):
    put(hub, marsh=pack(monsters=[monster("eel", 9)]))
    gm = Seat(hub)
    gm.spawned("eel")
    put(hub, bay=pack(monsters=[monster("eel", 50)]))
    assert [gm.spawned(name)["hp"] for name in ("eel", "bay:eel", "marsh:eel")] == [9, 50, 9]
    assert Seat(hub).spawned("eel")["hp"] == 50
    gm.choose(marsh=False)
    assert gm.send("pack.refresh") == {"renewed": []}
    assert [key for key in gm.entries(fifth.MONSTERS) if "eel" in key] == ["bay:eel"]


def test_a_pack_under_a_new_file_name_renews_the_tables_copies(hub):
    put(hub, marsh=pack(2, monsters=[monster("eel", 9)]))
    gm = Seat(hub)
    gm.spawned("eel")
    hub.library.remove("marsh.json")
    put(hub, marsh_new=pack(2, monsters=[monster("eel", 12)]))
    assert gm.send("pack.refresh") == {"renewed": ["Eel"]}


def test_a_character_outlives_its_pack_with_what_its_later_levels_give(hub):
    later = {"id": "wick", "name": "Wick", "level": 3, "spells": [{"spell": "glow", "ability": "int"}]}
    lamplighter = {"id": "lamplighter", "name": "Lamplighter", "hit_die": 8, "features": [later]}
    put(hub, lamps=pack(2, classes=[lamplighter], spells=[{"id": "glow", "name": "Glow", "level": 0}]))
    gm = Seat(hub)
    ada = gm.hero("lamplighter")
    before = gm.creature(ada)
    gm.choose(lamps=False)
    assert gm.creature(ada) == before
    assert "glow" in fifth.SPELLS.kept.of(gm.table.game)
    assert "lamplighter" not in offered(gm.table.game, gm.table.content, fifth.CLASSES)
    gm.send("undo")
    assert "lamplighter" in offered(gm.table.game, gm.table.content, fifth.CLASSES)


def test_an_entry_that_needs_a_dropped_pack_is_not_offered(hub):
    guild = {"id": "guild", "name": "Guild", "of_class": "lamplighter"}
    glow = {"id": "glow", "name": "Glow", "level": 0, "classes": ["lamplighter", "wizard"]}
    put(hub, a=pack(subclasses=[guild], spells=[glow]), b=pack(classes=[STUB | {"id": "lamplighter"}]))
    gm = Seat(hub)
    assert "guild" in gm.entries(fifth.SUBCLASSES)
    gm.choose(b=False)
    assert ("guild" in gm.entries(fifth.SUBCLASSES), "glow" in gm.entries(fifth.SPELLS)) == (False, True)


def test_a_plan_outlives_the_threats_pack(hub):
    gm = Seat(hub, "generic")
    gm.send("encounter.plan", encounter="e", name="Rats", tier=1, heroes=3, threats=[{"threat": "threats:candle-rat"}])
    gm.choose(threats=False)
    assert offered(gm.table.game, gm.table.content, THREATS) == {}
    (rat,) = gm.send("encounter.deploy", encounter="e")["creatures"]
    assert gm.creature(rat)["name"] == "Candle Rat"


@pytest.mark.parametrize(
    ("packs", "refusal"),
    [
        ({"mrash": True}, NotFound),
        ({"mrash": False}, NotFound),
        ({"srd-5.1": False}, Conflict),
        ({"bx": True}, Conflict),
    ],
)
def test_a_choice_that_cannot_be_is_refused(hub, packs, refusal):
    gm = Seat(hub)
    with pytest.raises(refusal):
        gm.send("pack.choose", packs=packs | {"threats": False})
    assert gm.entries(THREATS)


def test_an_old_pack_replaces_by_id_everywhere_until_a_table_turns_it_off(hub):
    put(hub, alpha=pack(2, monsters=[monster("goblin", 8)]), zeta=pack(2, monsters=[monster("goblin", 9)]))
    put(hub, next=second_edition())
    gm, later = Seat(hub), Seat(hub)
    later.choose(next=True, srd=False)
    found = [gm.spawned("goblin")["hp"]]
    for choice in ({"alpha": False}, {"alpha": True, "zeta": False}, {"alpha": False}):
        gm.choose(**choice)
        found.append(gm.spawned("goblin")["hp"])
    assert found == [9, 9, 8, 7]
    assert [each.hp for each in later.entries(fifth.MONSTERS).values() if "Goblin" in each.name] == [10]


def test_an_old_stub_replaces_nothing_and_check_says_so(hub, capsys):
    whole = {"id": "monk", "name": "Monk", "hit_die": 12, "features": [{"id": "calm", "name": "Calm"}]}
    put(hub, marsh=pack(2, classes=[STUB, whole]))
    classes = Seat(hub).entries(fifth.CLASSES)
    assert [classes[key].hit_die for key in ("fighter", "marsh:fighter", "monk")] == [10, 4, 12]
    assert main(["pack", "check", str(hub.data / "packs/marsh.json"), "--data", str(hub.data)]) == 0
    printed = capsys.readouterr().out
    assert "it replaces srd-5.1:monk." in printed
    assert "Fighter has no features, so it is offered beside srd-5.1:fighter" in printed


def test_old_homebrew_goes_on_replacing_once_it_is_saved_in_the_new_version(hub):
    put(
        hub,
        homebrew=pack(2, monsters=[monster("goblin", 11), monster("eel", 3)]),
        a=pack(2, monsters=[monster("eel", 9)]),
    )
    hub.library.save(fifth.MONSTERS, fifth.MONSTERS.model(**monster("pike", 5)))
    saved = read_pack(hub.data / "packs/homebrew.json")
    assert (saved.version, saved.replaces["fifth.monsters"]) == (3, {"goblin": "srd-5.1:goblin", "eel": "a:eel"})
    gm = Seat(hub)
    assert [gm.spawned(name)["hp"] for name in ("goblin", "eel", "pike")] == [11, 3, 5]
    hub.library.remove("a.json")
    assert (gm.spawned("eel")["hp"], hub.library.problems) == (3, [])


def test_homebrew_replaces_each_of_two_namesakes_apart(hub):
    put(hub, marsh=pack(monsters=[monster("goblin", 30)]))
    for name, hp in (("marsh:goblin", 31), ("goblin", 8), ("marsh:goblin", 32)):
        hub.library.save(fifth.MONSTERS, fifth.MONSTERS.model(id=name, name="Goblin", hp=hp))
    gm = Seat(hub)
    assert [gm.spawned(name)["hp"] for name in ("goblin", "marsh:goblin")] == [8, 32]
    assert len(hub.library.homebrew().shelves["fifth.monsters"]) == 2


def test_a_second_import_renews_the_first(hub, tmp_path):
    for hp in (20, 25):
        records = [{"index": key, "name": key, "hit_points": hp, "armor_class": 9} for key in ("wyrm", "goblin")]
        (tmp_path / "list.json").write_text(json.dumps(records))
        assert main(["pack", "import", str(tmp_path / "list.json"), "--data", str(hub.data)]) == 0
    for gm in (Seat(hub), Seat(hub, "generic")):
        assert [gm.spawned(name)["hp"] for name in ("wyrm", "goblin")] == [25, 25]
        assert not any(":" in key for kind in (fifth.MONSTERS, MONSTERS) for key in gm.entries(kind))


def test_ids_of_packs_never_collide_and_long_names_still_work(hub):
    long = "e" * 64
    put(hub, threats=pack(monsters=[monster("eel", 1) | {"id": long}]))
    put(hub, z=pack(heading={"id": "a-pack-with-a-long-name"}, monsters=[monster("eel", 2) | {"id": long}]))
    gm = Seat(hub)
    assert [gm.spawned(f"{by}:{long}")["hp"] for by in ("threats-2", "a-pack-with-a-long-name")] == [1, 2]
    with pytest.raises(Problem, match=r"z\.json has the id"):
        hub.library.check(read_pack(hub.data / "packs/z.json"), "copy.json")
    put(hub, mine=pack(heading={"id": "srd-5.1"}))
    assert hub.library.problems == ["mine.json: id: srd-5.1 has the id “srd-5.1” already"]


def test_names_are_read_as_people_type_them(hub):
    put(hub, a=pack(heading={"id": " Grim "}, monsters=[monster("goblin", 20, replaces=" SRD-5.1:goblin ")]))
    gm = Seat(hub)
    gm.choose(grim=True)
    assert [gm.spawned(name)["hp"] for name in ("goblin", "Grim:goblin")] == [20, 20]


def test_entries_that_replace_each_other_or_nothing_are_named(hub):
    ring = {name: pack(monsters=[monster("eel", 1, replaces=f"{other}:eel")]) for name, other in ("ab", "ba")}
    put(hub, **ring, c=pack(monsters=[monster("pike", 2, replaces="srd-5.1:gobiln")]))
    gm = Seat(hub)
    gm.choose(a=True, b=True, c=True)
    assert [gm.spawned(name)["hp"] for name in ("eel", "pike")] == [1, 2]
    assert "“srd-5.1:gobiln”, which no other pack has" in hub.library.hub.notes["c"][0]


def test_an_older_packs_entries_go_through_their_kinds_upgrade(hub, monkeypatch):
    monkeypatch.setattr(fifth.MONSTERS, "upgrade", lambda entry: entry | {"hp": entry["hp"] + 1})
    put(hub, old=pack(2, monsters=[monster("eel", 9)]), new=pack(monsters=[monster("pike", 9)]))
    put(hub, bad=pack(2, monsters=[{"id": "roach", "name": "Roach"}]))
    read = [read_pack(hub.data / f"packs/{name}.json").shelves["fifth.monsters"] for name in ("old", "new")]
    assert [read[0]["eel"].hp, read[1]["pike"].hp] == [10, 9]
    with pytest.raises(Problem, match=r"fifth.monsters.0: not as version 2 has it: 'hp' \(in “roach”\)"):
        read_pack(hub.data / "packs/bad.json")


def test_routes_offer_the_tables_packs_and_a_session_carries_its_choice(running_hub):
    def upload(name, document):
        return running_hub.call("PUT", f"/api/packs/{name}.json", running_hub.owner_key, document)[1]

    def get(table, path):
        return running_hub.call("GET", f"{table.path}/{path}", table.gm_key)[1]

    def goblins(table):
        return {each["id"]: each["hp"] for each in get(table, "catalog/monsters?q=goblin")["monsters"]}

    assert upload("marsh", pack(monsters=[monster("goblin", 30)]))["id"] == "marsh"
    upload("old", pack(2, monsters=[monster("hobgoblin", 12)]))
    table = running_hub.new_table("fifth")
    assert goblins(table) == {"goblin": 7, "marsh:goblin": 30, "hobgoblin": 12}
    assert get(table, "packs/fifth.monsters/marsh:goblin") == {"id": "marsh:goblin", "name": "Goblin", "hp": 30}
    table.send("creature.spawn", entry="marsh:goblin", creature="g")
    table.send("pack.choose", packs={"old": False, "threats": False, "encounters": False})
    rows = {row["id"]: row for row in get(table, "packs")["packs"]}
    assert [key for key, row in rows.items() if row["used"]] == ["srd-5.1", "marsh"]
    assert (rows["old"]["replaces"], rows["bx"]["suits"]) == (["Hobgoblin"], False)
    assert (get(table, "catalog/threats"), get(table, "catalog/encounters")["tables"]) == ([], [])

    session = get(table, "export/session.json")
    copy = RemoteTable(running_hub, **running_hub.call("POST", "/api/tables/import", running_hub.owner_key, session)[1])
    assert goblins(copy) == {"goblin": 7, "marsh:goblin": 30, "hobgoblin": 11}
    running_hub.call("DELETE", "/api/packs/marsh.json", running_hub.owner_key)
    assert (get(copy, "packs")["missing"], copy.view()["creatures"]["g"]["hp"]) == (["marsh"], 30)
    assert copy.view()["packs"] == {"old": False, "threats": False, "encounters": False}
    assert "packs" not in copy.view(copy.display_key)
