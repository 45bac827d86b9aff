import json
import re
from pathlib import Path

import jsonschema
import pytest

from tablekeep.hub.cli import main
from tablekeep.hub.engine.entries.monsters import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth import content as fifth
from tablekeep.hub.engine.rulebooks.fifth.content.references import parts_of
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.built_in import BUILT_IN, paths, whole
from tablekeep.hub.packs.installed import built_in, built_in_packs
from tablekeep.hub.packs.library import Library
from tablekeep.hub.packs.pack import contents_of, read_pack
from tests.support.game import Evening


def record(name, armour, **more):
    index = name.lower().replace(" ", "-")
    return {"index": index, "name": name, "hit_points": 20, "dexterity": 9, "armor_class": armour} | more


LISTED = [
    record("Mud Wyrm", [{"type": "natural", "value": 14}, {"type": "condition", "value": 11}]),
    record("Hedge Wizard", [{"type": "dex", "value": 12}, {"type": "spell", "value": 15}], dexterity=14),
    record("Wyrm Rider", [{"type": "natural", "value": 13}, {"type": "armor", "value": 15}], hit_points=31),
    record("Näcken", 13, index="nacken"),
]
EXPECTED = [
    ("mud-wyrm", "Mud Wyrm", 20, 14, -1),
    ("hedge-wizard", "Hedge Wizard", 20, 12, 2),
    ("wyrm-rider", "Wyrm Rider", 31, 15, -1),
    ("nacken", "Näcken", 20, 13, -1),
]
TEXT = json.dumps(LISTED, indent=2, ensure_ascii=False)


def run_import(folder, content, out="pack.json"):
    (folder / "monsters.json").write_bytes(content)
    return main(["pack", "import", str(folder / "monsters.json"), "--out", str(folder / out)])


def imported(folder):
    return [
        (m.id, m.name, m.hp, m.ac, m.initiative) for m in read_pack(folder / "pack.json").shelves["monsters"].values()
    ]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        ("\n\n" + TEXT + "\n\n").replace("\n", "\r\n").encode(),
        ("My monsters\n\n" + TEXT).encode(),
        f"```json\n{TEXT}\n```\n".encode(),
        TEXT.replace('"hit_points"', '"Hit_Points"').replace('"name"', '"NAME"').encode(),
        TEXT.replace(": 20", ': "20"').replace(": 31", ": 31.0").encode(),
    ],
    ids=["clean", "bom", "utf-16", "windows", "crlf", "title", "fence", "case", "numbers"],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    assert run_import(tmp_path, content) == 0
    assert imported(tmp_path) == EXPECTED


def test_what_cannot_be_read_is_named_and_the_rest_is_kept(tmp_path, capsys):
    records = [LISTED[0], record("Wisp", 10, hit_points="lots"), 7, record("Basilisk", 12)]
    assert run_import(tmp_path, json.dumps(records).encode()) == 0
    assert imported(tmp_path) == [EXPECTED[0], ("basilisk", "Basilisk", 20, 15, -1)]
    printed = capsys.readouterr().out
    assert "record 2 ('Wisp') left out: hit_points is not a whole number" in printed
    assert "record 3" in printed
    assert "ac 12 corrected" in printed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "not JSON"),
        (b'Title\n[\n{"name": }]', "line 3"),
        (b"[" * 100_000, "nested too deeply"),
        (b'[{"name": "Fireball", "level": 3}]', "found nothing to import"),
    ],
    ids=range(5),
)
def test_a_bad_file_names_its_cause_and_writes_nothing(tmp_path, capsys, content, cause):
    assert run_import(tmp_path, content) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "pack.json").exists()


def test_the_source_is_never_written_over(tmp_path):
    assert run_import(tmp_path, TEXT.encode(), out="monsters.json") == 1
    assert (tmp_path / "monsters.json").read_text(encoding="utf-8") == TEXT


EEL = {"id": "eel", "name": "Eel", "hp": 9}
LAMPLIGHTER = {"id": "lamplighter", "name": "Lamplighter", "hit_die": 8}


def pack(**lists):
    return {"format": "tablekeep-pack", "version": 2, "name": "Marsh", **lists}


def put(folder, **packs):
    folder.mkdir(exist_ok=True)
    for name, document in packs.items():
        (folder / f"{name}.json").write_text(json.dumps(document))


def with_feature(**grants):
    return {"fifth": {"classes": [LAMPLIGHTER | {"features": [{"id": "wick", "name": "Wick", **grants}]}]}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "pack format 4"),
        ({"monsters": [EEL | {"hp": 0}]}, "monsters.0.hp"),
        ({"monsters": [EEL] * 2}, "monsters.1.id: an earlier entry has the id “eel”"),
        ({"monsters": {"eel": EEL}}, "monsters: must be a list"),
        ({"spells": []}, "no such list. It may have "),
        ({"fifth": {"spels": []}}, "fifth.spels"),
        ({"fifth": {"monsters": [EEL | {"sped": 3}]}}, "no such field as “fifth.monsters.0.sped”. (in “eel”)"),
        ({"fifth": {"monsters": [EEL | {"challenge": 0.3}]}}, "challenge” must be 0, 0.125"),
        ({"fifth": {"monsters": [EEL | {"hit_dice": "2d"}]}}, "hit_dice” must be dice such as 2d6+3"),
        ({"fifth": {"monsters": [EEL | {"multiattack": [[{"action": "nip"}]]}]}}, "names “nip”"),
        ({"fifth": {"monsters": [EEL | {"skills": {"swimming": 3}}]}}, "0.skills: no pack has the skill “swimming”"),
        (with_feature(spells=[{"spell": "glow"}]), "classes.0.features.0.spells.0.spell: no pack has the spell “glow”"),
        (with_feature(spends="oil"), "spends: there is no pool “feature.oil”"),
        (with_feature(choices=[{"id": "a", "name": "A", "kind": "skill"}] * 2), "another of its choices"),
        (with_feature(choices=[{"id": "a", "name": "A", "kind": "option"}]), "fewer than the 1 to be picked"),
    ],
    ids=range(15),
)
def test_check_and_the_hub_name_a_packs_fault(tmp_path, capsys, change, cause):
    folder = tmp_path / "packs"
    put(folder, good=pack(monsters=[EEL]), bad=pack(monsters=[EEL | {"id": "pike"}]) | change)
    checks = [
        main(["pack", "check", str(folder / name), "--data", str(tmp_path)]) for name in ("good.json", "bad.json")
    ]
    assert checks == [0, 1]
    assert cause in capsys.readouterr().err
    library = Library(folder)
    assert list(library.entries(MONSTERS)) == ["eel"]
    (problem,) = library.problems
    assert problem.startswith("bad.json: ")
    assert cause in problem


def test_a_version_1_pack_still_opens(tmp_path):
    put(tmp_path, old=pack(monsters=[{"ID": "eel", "Name": "Eel", "hp": "9", "ac": None, "initiative": 2}], version=1))
    eel = Library(tmp_path).entries(MONSTERS)["eel"]
    assert (eel.hp, eel.ac, eel.initiative) == (9, None, 2)


def test_later_packs_override_and_homebrew_has_the_last_word(tmp_path):
    def goblin(hp):
        return pack(fifth={"monsters": [{"id": "goblin", "name": "Goblin", "hp": hp}]})

    library = Library(tmp_path)
    assert library.entries(fifth.MONSTERS)["goblin"].hp == 7
    put(tmp_path, alpha=goblin(8), zeta=goblin(9))
    assert library.entries(fifth.MONSTERS)["goblin"].hp == 9
    library.save(fifth.MONSTERS, fifth.MONSTERS.model(id="goblin", name="Goblin", hp=10))
    assert library.entries(fifth.MONSTERS)["goblin"].hp == 10
    library.forget(fifth.MONSTERS, "goblin")
    assert library.entries(fifth.MONSTERS)["goblin"].hp == 9


def test_a_pack_may_build_on_another_and_goes_with_it(tmp_path):
    guild = {"id": "guild", "name": "Guild", "of_class": "lamplighter"}
    put(tmp_path, a=pack(fifth={"subclasses": [guild]}), b=pack(fifth={"classes": [LAMPLIGHTER]}))
    library = Library(tmp_path)
    assert (library.problems, "guild" in library.entries(fifth.SUBCLASSES)) == ([], True)
    put(
        tmp_path,
        b=pack(fifth={"classes": [LAMPLIGHTER | {"casting": {"ability": "int", "spell_list": "x", "slots": {}}}]}),
    )
    assert [problem[:6] for problem in library.problems] == ["a.json", "b.json"]
    assert "guild" not in library.entries(fifth.SUBCLASSES)


def test_a_broken_homebrew_file_is_never_written_over(tmp_path):
    (tmp_path / "homebrew.json").write_text("{ half written")
    with pytest.raises(Problem, match="Mend or remove"):
        Library(tmp_path).save(MONSTERS, MONSTERS.model(**EEL))
    assert (tmp_path / "homebrew.json").read_text() == "{ half written"


def test_a_monsters_initiative_follows_its_dexterity_unless_given(tmp_path):
    library, quick = Library(tmp_path), EEL | {"abilities": {"dex": 17}}
    for given, expected in (({}, 3), ({"initiative": 0}, 0)):
        library.save(fifth.MONSTERS, fifth.MONSTERS.model(**quick, **given))
        assert Library(tmp_path).entries(fifth.MONSTERS)["eel"].initiative == expected


def test_the_built_in_packs_are_sound_and_fit_the_schema(tmp_path, capsys):
    assert main(["pack", "schema"]) == 0
    validator = jsonschema.Draft202012Validator(json.loads(capsys.readouterr().out))
    for path in paths():
        Library(tmp_path).check(contents_of(document := whole(path))._replace(id=None), path.name)
        validator.validate(document)
    assert not validator.is_valid(pack(fifth={"monsters": [EEL | {"size": "vast"}]}))
    assert not validator.is_valid(pack(monstres=[]))


def test_every_rule_that_a_player_reads_has_its_line_and_no_more():
    kinds = (
        fifth.SPELLS,
        fifth.CONDITIONS,
        fifth.CLASSES,
        fifth.SUBCLASSES,
        fifth.SPECIES,
        fifth.BACKGROUNDS,
        fifth.FEATS,
    )
    parts = [part for kind in kinds for entry in built_in(kind).values() for _, part in parts_of(entry)]
    assert [part.id for part in parts if isinstance(part, Described) and not part.text] == []
    assert not any(b'"description"' in path.read_bytes() for path in BUILT_IN.glob("srd-*/*/*.json"))


def test_the_manuals_examples_are_sound_packs(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/packs.md").read_text(encoding="utf-8")
    examples = [json.loads(example) for example in re.findall(r"```json\n(.*?)```", manual, re.DOTALL)]
    put(tmp_path, **{f"example{number}": example for number, example in enumerate(examples)})
    evening = Evening(rulebook="fifth")
    evening.content = library = Library(tmp_path)
    assert library.problems == []
    assert built_in_credit().partition("\n")[0] in manual

    scores = {"str": 8, "dex": 14, "con": 13, "int": 15, "wis": 12, "cha": 10}
    build = {"class": "lamplighter", "species": "human", "level": 5, "method": "standard", "abilities": scores}
    evening.send("character.create", "ilo", name="Ilo", **build)
    ilo = evening.creature("ilo")
    assert (ilo["ac"], ilo["sheet"]["spell_dc"], ilo["sheet"]["slots"]["2"]["max"]) == (15, 14, 2)


def built_in_credit():
    return next(pack.contents.credit for pack in built_in_packs() if pack.file == "srd-5.1")


def test_the_credit_is_printed_and_served_to_anyone(running_hub, capsys):
    assert main(["pack", "credits"]) == 0
    assert "System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC" in capsys.readouterr().out
    assert built_in_credit() in [each["credit"] for each in running_hub.call("GET", "/api/credits")[1]]


def test_only_the_owner_changes_packs_and_only_a_gm_looks(running_hub):
    table = running_hub.new_table("fifth")
    put(running_hub.data / "packs", kept=pack(monsters=[EEL]))
    changes = [
        ("PUT", "/api/packs/new.json", pack()),
        ("GET", "/api/packs/kept.json", None),
        ("DELETE", "/api/packs/kept.json", None),
        ("POST", "/api/homebrew/monsters", EEL),
        ("DELETE", "/api/homebrew/monsters/eel", None),
    ]
    for key in (None, table.display_key, table.gm_key):
        assert {running_hub.call(method, path, key, body)[0] for method, path, body in changes} == {401}
    for path in ("packs", "packs/fifth.monsters", "packs/fifth.monsters/goblin"):
        statuses = [
            running_hub.call("GET", f"{table.path}/{path}", key)[0] for key in (table.display_key, table.gm_key)
        ]
        assert statuses == [403, 200]
    assert {running_hub.call(method, path, running_hub.owner_key, body)[0] for method, path, body in changes} == {200}


def test_a_bad_upload_names_its_cause_and_changes_nothing(running_hub):
    def upload(name, body):
        status, reply = running_hub.call("PUT", f"/api/packs/{name}", running_hub.owner_key, body)
        return status, reply.get("error", {}).get("message")

    put(running_hub.data / "packs", marsh=pack(monsters=[EEL]))
    assert upload("marsh.json", pack(monsters=[EEL | {"hp": "many"}]))[1].startswith(
        "marsh.json: The field “monsters.0.hp” must be a whole number."
    )
    assert "nor a list that it can import" in upload("marsh.json", [{"colour": "red"}])[1]
    assert [upload(name, pack())[0] for name in ("..%2Fowner.json", ".hidden.json", "marsh.txt")] == [422] * 3
    assert running_hub.call("GET", "/api/packs/..%2Fowner.key", running_hub.owner_key)[0] == 404
    assert list(read_pack(running_hub.data / "packs/marsh.json").shelves["monsters"]) == ["eel"]


def test_a_table_plays_on_its_copy_until_the_gm_refreshes_it(running_hub):
    table = running_hub.new_table("fifth")

    def save(**fields):
        return running_hub.call("POST", "/api/homebrew/fifth.monsters", running_hub.owner_key, fields)[1]

    def standing():
        shelf = running_hub.call("GET", f"{table.path}/packs", table.gm_key)[1]
        return shelf["changed"], shelf["gone"]

    def hp_after_fire():
        table.send("hit", creature="g", amount=10, damage_type="fire")
        return table.view()["creatures"]["g"]["hp"]

    assert save(name="Goblin", hp=40)["id"] == "goblin-2"
    table.send("creature.spawn", entry="goblin-2", creature="g")
    save(id="goblin-2", name="Goblin", hp=40, resist=["fire"])
    assert (standing(), hp_after_fire()) == ((["Goblin"], []), 30)
    table.send("pack.refresh")
    assert (standing(), hp_after_fire()) == (([], []), 25)
    running_hub.call("DELETE", "/api/packs/homebrew.json", running_hub.owner_key)
    assert (standing(), hp_after_fire()) == (([], ["Goblin"]), 20)


def test_a_running_hub_finds_a_new_pack_and_keeps_its_own_copy(running_hub, tmp_path):
    table = running_hub.new_table()
    (tmp_path / "monsters.json").write_text(TEXT, encoding="utf-8")
    assert main(["pack", "import", str(tmp_path), "--data", str(running_hub.data)]) == 0

    def search(typed):
        _, found = running_hub.call("GET", f"{table.path}/catalog/monsters?q={typed}", table.gm_key)
        return [monster["id"] for monster in found["monsters"]]

    assert (search("WYRM"), search("rider+wy"), search("nack")) == (
        ["wyrm-rider", "mud-wyrm"],
        ["wyrm-rider"],
        ["nacken"],
    )
    table.send("creature.spawn", entry="wyrm-rider", creature="w")
    (running_hub.data / "packs/imported.json").unlink()
    rider = table.view()["creatures"]["w"]
    assert (rider["hp"], rider["ac"], rider["sheet"]["initiative_bonus"], search("wyrm")) == (31, 15, -1, [])
