"""Wild Shape, Polymorph and their like, in both editions."""

import pytest

from tablekeep.hub.engine.game.actors import DISPLAY, Actor
from tablekeep.hub.engine.game.refusals import Forbidden
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS, SUBCLASSES
from tablekeep.hub.engine.views.seat import intent_for, seat_view
from tests.characters.builds import check_whys
from tests.forms.circle import Circle

NEW = "fifth-2024"


def wolf(level=2, rulebook="fifth", **fields):
    table = Circle(level, rulebook, **fields)
    table.send("shape.take", "druid", by=table.ann, entry="wolf")
    return table


def left(table):
    return table.row("druid", "features", "wild-shape")["left"]


@pytest.mark.parametrize(
    ("level", "may", "may_not"),
    [
        (2, {"wolf", "cat"}, {"black-bear", "giant-frog", "owl", "swarm-of-rats", "goblin"}),
        (4, {"black-bear", "crocodile"}, {"brown-bear", "owl"}),
        (8, {"brown-bear", "giant-eagle"}, {"polar-bear"}),
    ],
)
def test_the_druids_level_limits_the_beast(level, may, may_not):
    table = Circle(level)
    offered = table.offered(by=table.ann, feature="wild-shape").keys()
    assert may <= offered
    assert not may_not & offered
    for entry in may_not:
        table.refuses("does not allow", "shape.take", "druid", entry=entry)
    table.refuses("does not allow", "shape.take", "druid", by=table.ann, entry="no-such-beast")


def test_a_wolf_has_the_druids_mind_and_the_better_training():
    table = wolf()
    sheet = table.sheet("druid")
    assert [row["score"] for row in sheet["abilities"]] == [12, 15, 12, 9, 16, 13]
    assert (table.points("druid"), table.creature("druid")["ac"], sheet["speed"]) == ((11, 11, 0), 13, 40)
    assert (sheet["saves"]["wis"], sheet["saves"]["con"], sheet["passive_perception"]) == (5, 1, 15)
    assert table.row("druid", "skills", "stealth")["bonus"] == 4
    assert ([row["id"] for row in sheet["attacks"]], sheet["type"], sheet["level"], left(table)) == (
        ["bite"],
        "beast",
        2,
        1,
    )
    assert (
        table.creature("druid", DISPLAY)["shape"] | {"name": "Wolf", "own_hp": 17} == table.creature("druid")["shape"]
    )
    check_whys(table.creature("druid"))
    table.spawn("ogre")
    table.send("attack", "druid", by=table.ann, action="bite", targets=["ogre"])
    assert table.rolled[0] == "1d20+4"


@pytest.mark.parametrize(
    ("amount", "hp", "status", "shape"),
    [(10, 1, "up", "Wolf"), (11, 17, "up", None), (14, 14, "up", None), (44, 0, "dying", None), (45, 0, "dead", None)],
)
def test_damage_carries_over(amount, hp, status, shape):
    table = wolf()
    before = table.as_it_stands()
    table.send("hit", "druid", amount=amount)
    assert (table.hp("druid"), table.status("druid"), table.shape("druid")) == (hp, status, shape)
    assert table.creature("druid")["ac"] == (13 if shape else 12)
    change = table.creature("druid", table.ann)["last_change"]
    assert (change["amount"] if change else 0) == (-amount if shape else hp - 17)
    table.send("undo")
    assert table.as_it_stands() == before


def test_temporary_hit_points_go_first_and_healing_is_the_beasts():
    table = Circle()
    table.send("hit", "druid", amount=7)
    table.send("shape.take", "druid", entry="wolf")
    table.send("temp_hp", "druid", amount=3)
    table.send("hit", "druid", amount=8)
    table.send("heal", "druid", amount=99)
    assert table.points("druid") == (11, 11, 0)
    table.send("shape.take", "druid", entry="boar")
    table.refuses("no use of Wild Shape left", "shape.take", "druid", entry="wolf")
    table.send("shape.drop", "druid", by=table.ann)
    assert table.points("druid") == (10, 17, 0)
    table.refuses("in no other shape", "shape.drop", "druid")


def test_concentration_outlasts_the_change_and_is_checked_on_the_whole_blow():
    table = Circle(5, prepared=["call-lightning", "cure-wounds"])
    table.spawn("ogre")
    table.send("cast", "druid", spell="call-lightning", targets=["ogre"])
    table.send("shape.take", "druid", entry="wolf")
    table.refuses("cannot cast spells now", "cast", "druid", spell="cure-wounds", targets=["druid"])
    table.send("cast", "druid", spell="call-lightning", targets=["ogre"], again=True)
    table.send("hit", "druid", amount=30, faces=[13])
    assert table.creature("druid")["combat"]["kept"] == {"total": 15, "dc": 15}
    assert (table.focus("druid"), table.shape("druid")) == ("Call Lightning", None)


@pytest.mark.parametrize("rulebook", ["fifth", NEW])
def test_beast_spells(rulebook):
    table = wolf(18, rulebook, prepared=["cure-wounds"])
    table.send("cast", "druid", spell="cure-wounds", targets=["druid"])
    assert table.slots("druid")[1] == 3


@pytest.mark.parametrize(
    "ending",
    [
        ("condition.add", {"name": "unconscious"}),
        ("condition.remove", {"name": "wild shape"}),
        ("creature.edit", {"hp": 0}),
    ],
)
def test_other_ends_leave_its_own_hit_points(ending):
    table = wolf()
    table.send("hit", "druid", amount=5)
    table.send(ending[0], "druid", **ending[1])
    assert (table.points("druid"), table.shape("druid")) == ((17, 17, 0), None)


def test_it_lasts_an_hour_for_two_levels():
    table = wolf(4)
    table.send("rest", kind="short")
    assert (table.creature("druid")["shape"]["hours"], left(table)) == (1, 2)
    table.send("rest", kind="short")
    assert table.shape("druid") is None


@pytest.mark.parametrize("force", [False, True])
def test_a_long_rest_heals_the_druid_within(force):
    table = Circle()
    table.send("hit", "druid", amount=9)
    table.send("shape.take", "druid", entry="wolf", force=force)
    table.send("rest", kind="long")
    if force:
        table.send("shape.drop", "druid")
    assert table.points("druid") == (17, 17, 0)


def test_a_level_gained_in_a_shape_is_the_druids():
    table = wolf()
    table.send("character.advance", "druid", level=3)
    assert table.points("druid") == (11, 11, 0)
    table.send("shape.drop", "druid")
    assert table.points("druid") == (24, 24, 0)


def test_the_gms_corrections_come_and_go_with_the_shape():
    table = wolf()
    table.send("creature.edit", "druid", max_hp=16, hp=16, ac=14)
    table.send("sheet.adjust", "druid", to="speed", label="Mud", value=-10)
    assert (table.points("druid"), table.creature("druid")["ac"], table.sheet("druid")["speed"]) == (
        (16, 16, 0),
        14,
        30,
    )
    table.send("shape.drop", "druid")
    assert (table.points("druid"), table.sheet("druid")["adjustments"]) == ((17, 17, 0), {})


@pytest.mark.parametrize("renewal", [("pack.refresh", {}), ("creature.spawn", {"entry": "wolf"})])
def test_a_shape_follows_the_tables_copy(renewal):
    table = wolf()
    table.lay({MONSTERS: {"wolf": table.content.entries(MONSTERS)["wolf"].model_copy(update={"hp": 8, "ac": 15})}})
    table.send(renewal[0], **renewal[1])
    assert (table.points("druid"), table.creature("druid")["ac"]) == ((8, 8, 0), 15)


def test_the_gm_allows_stronger_shapes():
    table = Circle()
    table.send("sheet.adjust", "druid", to="shape_challenge", label="Circle of the Moon", value=1)
    table.refuses("does not allow", "shape.take", "druid", entry="giant-eagle")
    table.send("shape.take", "druid", by=table.ann, entry="brown-bear")
    assert table.points("druid") == (34, 34, 0)


def test_a_packs_circle_needs_no_code():
    rules = [
        {"selector": "shape_challenge", "mode": "base", "value": "max(1, level / 3)"},
        {"selector": "shape_temp_hp", "mode": "base", "value": "3 * level"},
        {"selector": "ac", "mode": "base", "value": "13 + wis", "when": "shape == 'wild-shape'"},
    ]
    moon = {
        "id": "moon",
        "name": "Moon",
        "of_class": "druid",
        "features": [{"id": "moon", "name": "Moon", "rules": rules}],
    }
    table = Circle(6, NEW, subclass="moon", more={SUBCLASSES: {"moon": SUBCLASSES.model.model_validate(moon)}})
    table.send("shape.take", "druid", entry="polar-bear")
    assert (table.creature("druid")["ac"], table.creature("druid")["temp_hp"]) == (15, 18)


def test_the_gm_puts_anyone_in_any_shape():
    table = Circle()
    table.spawn("goblin")
    table.send("shape.take", "goblin", entry="lich")
    assert table.points("goblin") == (135, 135, 0)
    assert {"legendary", "resistance"} <= table.creature("goblin")["combat"]["pools"].keys()
    table.send("cast", "goblin", spell="shield")
    table.send("hit", "goblin", amount=138)
    assert table.points("goblin") == (4, 7, 0)
    table.send("shape.take", "druid", entry="frog", force=True, keeps_hp=True)
    assert (table.points("druid"), table.creature("druid")["ac"]) == ((17, 17, 0), 11)
    for sent in ({"type": "shape.drop"}, {"type": "shape.take", "entry": "lich", "force": True}):
        with pytest.raises(Forbidden):
            table.send(sent.pop("type"), "druid", by=table.ann, **sent)


def test_the_token_shows_the_shape_leaves_it_and_takes_it_again():
    table, token = wolf(), Actor("seat", "token", "druid")
    for label, value, hp in (("Wolf", "Leave", 11), ("Wild Shape", "Wolf", 17), ("Wolf", "Leave", 11)):
        seat = seat_view(table.game, "druid")
        row = seat["stats"]["rows"][0]
        assert (row["label"], row["value"], seat["hero"]["hp"]) == (label, value, hp)
        assert [each["name"] for each in seat["conditions"]] == ["Wolf (Wild Shape)"] * (hp == 11)
        sent = intent_for(table.game, "druid", "act", row["action"])
        table.send(sent.pop("type"), by=token, **sent)


def mauled(table, target="druid", faces=(15, 6, 6)):
    """By an ogre, for 16."""
    table.spawn("ogre", "mauler")
    return table.send("attack", "mauler", action="greatclub", targets=[target], faces=list(faces))["attack"]


@pytest.mark.parametrize(("to", "points", "shape"), [("miss", (11, 11, 0), "Wolf"), ("half", (3, 11, 0), "Wolf")])
def test_amending_a_blow_gives_the_shape_back(to, points, shape):
    table = wolf()
    card = mauled(table)
    assert (table.points("druid"), table.view()["attacks"][card]["strikes"][0]["healed"]) == ((12, 17, 0), None)
    table.send("attack.amend", attack=card, to=to)
    assert (table.points("druid"), table.shape("druid"), table.creature("druid")["shape"]["own_hp"]) == (
        points,
        shape,
        17,
    )
    table.send("attack.amend", attack=card, to="full")
    assert (table.points("druid"), table.shape("druid")) == ((12, 17, 0), None)


def test_a_blow_at_another_body_is_not_amended():
    table = wolf()
    card = mauled(table, faces=(15, 1, 1))
    table.send("shape.drop", "druid")
    table.refuses("Too much has happened", "attack.amend", attack=card, to="miss")


def polymorphed(rulebook="fifth", entry="cat", foe="ogre"):
    table = Circle(9, rulebook, prepared=["polymorph"])
    table.spawn(foe, "foe")
    table.send("table.edit", player_faces=True)
    table.cast = table.send("cast", "druid", by=table.ann, spell="polymorph", targets=["foe"], entry=entry, faces=[1])
    return table


def test_polymorph_on_a_foe_tells_players_only_the_shape():
    table = polymorphed()
    assert (table.points("foe"), table.sheet("foe")["abilities"][3]["score"]) == ((2, 2, 0), 3)
    seen = table.creature("foe", table.ann)
    assert seen["condition_names"] == {"polymorph": "Cat (Polymorph)"}
    assert not {"shape", "hp", "sheet", "picks"} & seen.keys()
    table.send("hit", "foe", amount=12)
    assert (table.points("foe"), table.focus("druid")) == ((49, 59, 0), None)


def test_a_player_learns_a_foes_challenge_neither_from_the_list_nor_from_a_refusal():
    table = polymorphed(entry="giant-ape")
    assert (table.shape("foe"), table.slots("druid")[4]) == (None, 2)
    table.spawn("goblin")
    lists = [table.offered(by=table.ann, spell="polymorph", targets=[key]) for key in ("foe", "goblin", "druid")]
    assert lists[0] == lists[1] == lists[2]
    table.refuses("does not allow", "cast", "druid", spell="polymorph", targets=["goblin"], entry="black-bear")


def test_a_friend_makes_no_save_and_a_shapechanger_is_not_affected():
    table = Circle(9, prepared=["polymorph"])
    table.spawn("doppelganger")
    table.send("cast", "druid", spell="polymorph", targets=["doppelganger"], entry="cat")
    assert table.shape("doppelganger") is None
    table.send("cast", "druid", by=table.ann, spell="polymorph", targets=["druid"], entry="giant-ape")
    assert (table.rolled, table.points("druid"), table.focus("druid")) == ([], (157, 157, 0), "Polymorph")
    assert table.row("druid", "features", "wild-shape") is None
    check_whys(table.creature("druid"))


@pytest.mark.parametrize("rulebook", ["fifth", NEW])
def test_amending_the_blow_that_broke_concentration_restores_anothers_shape(rulebook):
    table = polymorphed(rulebook, "wolf")
    table.send("hit", "foe", amount=4)
    shaped = table.points("foe")
    card = mauled(table, faces=(15, 6, 6, 1))
    assert (table.shape("foe"), table.creature("foe")["temp_hp"]) == (None, 0)
    table.send("attack.amend", attack=card, to="miss")
    assert (table.shape("foe"), table.points("foe"), table.focus("druid")) == ("Wolf", shaped, "Polymorph")


@pytest.mark.parametrize("rulebook", ["fifth", NEW])
def test_amending_the_blow_that_ended_a_polymorph_restores_the_spell(rulebook):
    table = polymorphed(rulebook, "wolf")
    shaped = table.points("foe")
    card = mauled(table, "foe")
    assert (table.shape("foe"), table.focus("druid"), table.creature("foe")["max_hp"] - table.hp("foe")) == (
        None,
        None,
        5,
    )
    table.send("attack.amend", attack=card, to="miss")
    assert (table.shape("foe"), table.points("foe"), table.focus("druid")) == ("Wolf", shaped, "Polymorph")


@pytest.mark.parametrize("rulebook", ["fifth", NEW])
def test_legendary_resistance_takes_a_polymorph_back(rulebook):
    table = polymorphed(rulebook, foe="adult-red-dragon")
    table.send("attack.amend", attack=table.cast["attack"], to="resist")
    assert (table.shape("foe"), table.points("foe"), table.pool("foe", "resistance")) == (None, (256, 256, 0), 2)


def test_shapechange_goes_on_with_no_more_hit_points():
    table = Circle(17, prepared=["shapechange"])
    table.send("cast", "druid", spell="shapechange", entry="troll")
    table.send("hit", "druid", amount=4, faces=[20])
    table.refuses("does not allow", "cast", "druid", spell="shapechange", entry="iron-golem", again=True)
    table.send("cast", "druid", spell="shapechange", entry="adult-red-dragon", again=True)
    assert table.points("druid") == (80, 256, 0)
    assert "legendary" not in table.creature("druid")["combat"]["pools"]


def test_2024_wild_shape_keeps_its_hit_points():
    table = wolf(4, NEW)
    assert (table.points("druid"), table.sheet("druid")["type"]) == ((27, 27, 4), "humanoid")
    table.send("hit", "druid", amount=1)
    table.send("condition.add", "druid", name="stunned")
    assert (table.points("druid"), table.shape("druid")) == ((27, 27, 3), None)
    table.send("condition.remove", "druid", name="stunned")
    table.send("shape.take", "druid", entry="crocodile")
    table.send("hit", "druid", amount=10)
    assert (table.points("druid"), table.shape("druid")) == ((21, 27, 0), "Crocodile")
    check_whys(table.creature("druid"))


def test_2024_animal_shapes_gives_the_first_forms_hit_points_for_a_day():
    table = Circle(15, NEW, prepared=["animal-shapes"])
    table.add("Ada")
    table.send("cast", "druid", spell="animal-shapes", targets=["ada"], entry="wolf")
    table.send("cast", "druid", spell="animal-shapes", targets=["ada"], entry="rhinoceros", again=True)
    assert (table.points("ada"), table.shape("ada")) == ((20, 20, 11), "Rhinoceros")
    table.send("shape.drop", "ada")
    assert table.points("ada") == (20, 20, 0)


def test_with_no_pick_it_is_left_to_the_table():
    table = Circle()
    assert "No creature was picked" in table.send("feature.use", "druid", feature="wild-shape")["by_hand"]
    assert (left(table), table.shape("druid")) == (1, None)


def test_gear_is_out_of_reach_and_does_nothing():
    table = Circle()
    table.wield("druid", "cloak-of-protection", "wand-of-magic-missiles")
    table.send("character.attune", "druid", item="cloak-of-protection")
    table.send("shape.take", "druid", entry="wolf")
    assert (table.creature("druid")["ac"], table.sheet("druid")["powers"]) == (13, [])
    table.refuses("in this shape", "item.use", "druid", item="wand-of-magic-missiles")


def test_a_copied_druid_of_two_classes_goes_by_druid_level_and_leaves_its_typed_body_behind():
    table = Circle()
    classes = [
        {"name": "Barbarian", "level": 5},
        {"name": "Druid", "level": 3, "subclass": {"name": "Circle of the Bear"}},
    ]
    scores = {"str": 14, "dex": 12, "con": 16, "int": 10, "wis": 18, "cha": 8}
    copied = {"name": "Moss", "classes": classes, "abilities": scores, "max_hp": 80, "ac": 19, "speed": 55}
    key = table.send("character.copy", sheet=copied)["creature"]
    table.refuses("does not allow", "shape.take", key, entry="black-bear")
    table.send("sheet.adjust", key, to="shape_challenge", label="Circle of the Bear", value=1)
    table.send("shape.take", key, entry="brown-bear")
    table.send("feature.use", key, feature="rage")
    table.send("hit", key, amount=10, damage_type="slashing")
    sheet = table.sheet(key)
    assert [row["score"] for row in sheet["abilities"]] == [19, 10, 16, 10, 18, 8]
    # Unarmoured Defence and Fast Movement go with the barbarian.
    assert (table.points(key), table.creature(key)["ac"], sheet["speed"]) == ((29, 34, 0), 13, 50)
    check_whys(table.creature(key))
