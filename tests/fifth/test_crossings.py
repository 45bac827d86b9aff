"""Where two features meet: several classes, shapes, magic items, visitors and copied sheets."""

import pytest

from tests.characters.builds import scores
from tests.fifth.fights import Fight

EDITIONS = pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024"])


def table_with(rulebook, *classes, spells=(), items=(), **more):
    """Isa, copied from a sheet, has +3 in Strength and Charisma and +2 in the rest. Any blow hits the foe on a 10."""
    table = Fight(rulebook=rulebook)
    table.add("Foe", "foe", 200, ac=10, sheet={"size": "medium", "type": "humanoid"})
    sheet = {
        "name": "Isa",
        "classes": [{"name": name, "level": level} for name, level in classes],
        "abilities": scores(16, 14, 14, 14, 14, 16),
        "spells": [{"name": name} for name in spells],
        "items": [{"name": name, "equipped": True, "attuned": True} for name in items],
    }
    table.send("character.copy", "isa", sheet=sheet | more)
    return table


def swing(table, weapon, *faces, **fields):
    return table.send("attack", "isa", action=weapon, targets=["foe"], faces=list(faces), **fields)["attack"]


def test_a_smite_that_is_made_a_miss_gives_back_one_pact_slot():
    table = table_with("fifth", ("Paladin", 5), ("Warlock", 2), items=["Longsword"])
    swing(table, "longsword", 15, 1, 1, 1, extras=["divine-smite"])
    card = swing(table, "longsword", 20, 1, 1, 1, 1, 1, 1, extras=["divine-smite"])
    assert (table.hp("foe"), table.slots("isa")[1]) == (200 - 6 - 9, 4)
    table.send("attack.amend", attack=card, to="miss")
    assert (table.slots("isa")[1], table.sheet("isa")["pact_slots"]["left"]) == (5, 1)


def test_a_2024_smite_takes_a_pact_slot_which_a_short_rest_gives_back():
    table = table_with("fifth-2024", ("Paladin", 2), ("Warlock", 3), items=["Longsword"])
    swing(table, "longsword", 20, 1, 1)
    table.send("cast", "isa", spell="divine-smite", level=2, faces=[2] * 6)
    assert (table.hp("foe"), table.slots("isa")) == (200 - 5 - 12, {1: 2, 2: 1})
    table.send("undo")
    assert (table.hp("foe"), table.slots("isa")) == (195, {1: 2, 2: 2})
    table.send("redo")
    table.send("rest", kind="short")
    assert table.slots("isa") == {1: 2, 2: 2}


def test_a_countered_warlock_keeps_only_the_slot_of_that_spell():
    table = table_with("fifth-2024", ("Warlock", 3), spells=["Hold Person"])
    table.spawn("mage")
    table.send("slot.use", "isa", level=2)
    table.send("cast", "isa", spell="hold-person", targets=["foe"], faces=[1])
    table.send("cast", "mage", spell="counterspell", targets=["isa"], faces=[1])
    assert (table.conditions("foe"), table.slots("isa")) == (set(), {2: 1})


@EDITIONS
def test_features_grow_with_their_own_class(rulebook):
    table = table_with(rulebook, ("Fighter", 2), ("Rogue", 3), ("Barbarian", 4), items=["Rapier"])
    table.send("hit", "isa", amount=30)
    table.send("feature.use", "isa", feature="second-wind")
    assert table.rolled == ["1d10+2"]
    table.send("feature.use", "isa", feature="rage")
    swing(table, "rapier", 15, 1, 1, 1, extras=["sneak-attack"])
    assert table.rolled[1] == "1d8+2d6+5"


@EDITIONS
def test_a_rage_that_the_gm_marks_grows_with_barbarian_levels(rulebook):
    table = table_with(rulebook, ("Fighter", 8), ("Barbarian", 1), items=["Mace"])
    table.send("condition.add", "isa", name="raging")
    assert table.row("isa", "attacks", "mace")["damage_bonus"] == 5


@EDITIONS
def test_a_barbarian_rages_on_in_a_beasts_shape(rulebook):
    table = table_with(rulebook, ("Barbarian", 7), ("Druid", 2))
    table.send("feature.use", "isa", feature="rage")
    table.refuses(None, "shape.take", "isa", entry="brown-bear")
    table.send("shape.take", "isa", entry="wolf")
    assert table.creature("isa")["temp_hp"] == (0 if rulebook == "fifth" else 2)
    swing(table, "bite", 15)
    assert table.rolled[-1] == ("2d4+4" if rulebook == "fifth" else "1d6+4")
    before = table.hp("isa") + table.creature("isa")["temp_hp"]
    table.send("hit", "isa", amount=8, damage_type="slashing")
    assert (table.hp("isa"), "raging" in table.conditions("isa")) == (before - 4, True)


def test_a_flame_tongues_critical_hit_with_great_weapon_fighting_and_its_graze():
    table = table_with(
        "fifth-2024",
        ("Fighter", 5),
        items=["Flame Tongue Greatsword", "Mace"],
        features=[{"name": "Great Weapon Fighting"}],
        masteries=["Greatsword"],
    )
    table.add("Imp", "foe", 100, ac=10, sheet={"resist": ["fire"]})
    sword = next(row["id"] for row in table.sheet("isa")["attacks"] if "Flame" in row["name"])
    table.send("item.use", "isa", item=sword)
    card = table.send("attack", "isa", action=sword, targets=["imp"], faces=[20, *[1] * 8])["attack"]
    assert table.hp("imp") == 100 - (12 + 3) - 4 // 2
    table.send("attack.amend", attack=card, to="miss")
    assert table.hp("imp") == 97
    swing(table, "mace", 15, 1)
    assert table.hp("foe") == 196


@EDITIONS
def test_a_wands_spell_takes_concentration_and_no_slot(rulebook):
    table = table_with(rulebook, ("Cleric", 3), spells=["Bless"], items=["Wand of Web"])
    table.spawn("ogre")
    table.send("cast", "isa", spell="bless", targets=["isa"])
    table.send("item.use", "isa", item="wand-of-web", targets=["foe"], faces=[2])
    assert (table.focus("isa"), table.conditions("foe"), table.slots("isa")[1]) == ("Web", {"restrained"}, 3)
    assert "blessed" not in table.conditions("isa")
    card = table.send("attack", "ogre", action="greatclub", targets=["isa"], faces=[15, 1, 1, 1])["attack"]
    assert (table.focus("isa"), table.conditions("foe")) == (None, set())
    table.send("attack.amend", attack=card, to="miss")
    assert (table.focus("isa"), table.conditions("foe")) == ("Web", {"restrained"})


def test_2024_exhaustion_lowers_death_saves_and_initiative_but_no_dc():
    table = table_with("fifth-2024", ("Cleric", 5), spells=["Revivify"])
    table.add("Ada")
    for key in ("isa", "ada"):
        table.send("exhaustion", key, level=2)
    assert table.sheet("isa")["spell_dc"] == 13
    table.send("fight.start")
    assert "1d20-2" in table.rolled
    table.send("hit", "ada", amount=20)
    assert not table.send("death_save", "ada", faces=[13])["success"]
    table.send("hit", "ada", amount=20)
    table.send("cast", "isa", spell="revivify", targets=["ada"])
    assert (table.hp("ada"), table.creature("ada")["exhaustion"]) == (1, 1)


def test_true_strike_takes_sneak_attack_and_its_mastery_uses_the_casting_ability():
    table = table_with(
        "fifth-2024",
        ("Rogue", 3),
        ("Wizard", 2),
        spells=["True Strike"],
        items=["Rapier", "Quarterstaff"],
        masteries=["Quarterstaff"],
        abilities=scores(8, 14, 10, 18, 10, 10),
    )
    spell = table.row("isa", "spells", "true-strike")
    options = {asks["attack"]: asks["option"] for asks in reversed(spell["asks"])}
    aimed = {"spell": "true-strike", "targets": ["foe"]}
    table.send("cast", "isa", option=options["rapier"], extras=["sneak-attack"], faces=[15, 1, 1, 1, 1], **aimed)
    assert table.rolled == ["1d20+7", "1d8+2d6+4", "1d6"]
    table.refuses("adds nothing", "cast", "isa", option=options["quarterstaff"], extras=["sneak-attack"], **aimed)
    table.send("cast", "isa", option=options["quarterstaff"], faces=[15, 1, 1, 14], **aimed)
    assert "prone" in table.conditions("foe")


@pytest.mark.parametrize(("rulebook", "spell"), [("fifth", "Hunter's Mark"), ("fifth-2024", "Hex")])
def test_a_higher_slot_keeps_a_mark_through_short_rests(rulebook, spell):
    table = table_with(rulebook, ("Ranger", 2), ("Warlock", 5), spells=[spell])
    key = spell.lower().replace("'", "").replace(" ", "-")
    table.send("cast", "isa", spell=key, level=1, targets=["foe"])
    table.send("rest", kind="short")
    assert table.focus("isa") is None
    table.send("cast", "isa", spell=key, level=3, targets=["foe"])
    for _ in range(7):
        table.send("rest", kind="short")
    table.send("cast", "isa", spell=key, again=True, targets=["foe"])
    table.send("rest", kind="short")
    assert (table.focus("isa"), table.conditions("foe")) == (None, set())


@EDITIONS
def test_disadvantage_takes_5_off_passive_perception(rulebook):
    table = table_with(rulebook, ("Fighter", 1))
    usual = table.sheet("isa")["passive_perception"]
    table.send("condition.add", "isa", name="poisoned")
    assert table.sheet("isa")["passive_perception"] == usual - 5


@EDITIONS
def test_whoever_is_held_fast_gains_nothing_by_dodging(rulebook):
    table = table_with(rulebook, ("Fighter", 1), items=["Mace"])
    for name in ("dodging", "grappled"):
        table.send("condition.add", "foe", name=name)
    swing(table, "mace", 15, 1)
    assert table.rolled[0] == "1d20+5"


@EDITIONS
def test_faerie_fire_shows_the_invisible(rulebook):
    table = table_with(rulebook, ("Druid", 1), spells=["Faerie Fire"], items=["Mace"])
    table.send("condition.add", "foe", name="invisible")
    table.send("cast", "isa", spell="faerie-fire", targets=["foe"], faces=[1])
    swing(table, "mace", 15, 15, 1)
    assert table.rolled[0].startswith("2d20kh1")


def test_a_visitor_casts_its_own_editions_spell_and_brings_its_conditions():
    table = table_with("fifth-2024", ("Fighter", 5))
    table.spawn("srd-5.1:priest", "priest")
    table.send("cast", "priest", spell="srd-5.1:cure-wounds", targets=["foe"])
    assert table.rolled == ["1d8+3"]
    table.send("cast", "priest", spell="srd-5.1:guiding-bolt", targets=["isa"], faces=[19, 1, 1, 1, 1])
    assert table.conditions("isa") == {"glittering"}
    table = table_with("fifth", ("Fighter", 5))
    table.spawn("srd-5.2:magmin", "magmin")
    table.begin("magmin", "isa", "foe")
    table.send("attack", "magmin", action="touch", targets=["isa"], faces=[19, 1, 1])
    before = table.hp("isa")
    table.next(faces=[3])
    assert table.hp("isa") == before - 3


def test_a_typed_blow_knocks_out_by_the_2024_rule():
    table = table_with("fifth-2024", ("Fighter", 1))
    table.send("hit", "foe", amount=300, knock_out=True)
    assert (table.hp("foe"), table.conditions("foe")) == (1, {"unconscious", "prone"})


def test_a_2024_blowgun_adds_no_modifier():
    table = table_with("fifth-2024", ("Fighter", 1), items=["Blowgun"])
    swing(table, "blowgun", 15)
    assert table.hp("foe") == 199


@pytest.mark.parametrize(("entry", "size"), [("bandit", "medium"), ("imp", "tiny"), ("goblin-warrior", "small")])
def test_2024_monsters_have_their_sizes(entry, size):
    table = Fight(rulebook="fifth-2024")
    table.spawn(entry)
    assert table.sheet(entry)["size"] == size


def test_a_random_encounters_orc_visits_a_2024_table_with_its_stat_block():
    table = Fight(rulebook="fifth-2024")
    table.send("wander.roll", terrain="mountains", again=True, faces=[1, 1])
    table.send("wander.enter")
    assert [(each["name"], each["sheet"]["kind"]) for each in table.view()["creatures"].values()] == [
        ("Orc 1", "monster"),
        ("Orc 2", "monster"),
    ]
