"""The SRD's spells against their published numbers. Sage casts with DC 15, +7 to hit and a modifier of +5."""

import pytest

from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS, SPELLS
from tablekeep.hub.packs.library import built_in
from tests.fifth.fights import Fight

FAIL, PASS = 1, 20


class Lesson(Fight):
    """Sage, an ally who knows just these spells; Ada, a hero; and Post, a foe that takes any blow."""

    def __init__(self, *spells):
        super().__init__()
        archmage, entries = built_in(MONSTERS)["archmage"], self.content.library.entries
        known, slots = [{"spell": spell} for spell in spells], {str(level): 9 for level in range(1, 10)}
        casting = type(archmage.casting)(ability="int", dc=15, attack=7, level=11, slots=slots, spells=known)
        sage = archmage.model_copy(update={"id": "sage", "name": "Sage", "casting": casting})
        self.content.entries = lambda kind: {**entries(kind), "sage": sage} if kind is MONSTERS else entries(kind)
        self.spawn("sage", side="ally")
        self.add("Ada", max_hp=40, ac=12)
        self.add("Post", "foe", 500, ac=10)
        self.spell = spells[0]

    def cast(self, *targets, spell=None, **fields):
        self.send("cast", "sage", spell=spell or self.spell, targets=list(targets), **fields)

    def use(self, creature, *targets, under=None, **fields):
        feature = f"under.{under or built_in(SPELLS)[self.spell].name.lower()}"
        self.send("feature.use", creature, feature=feature, targets=list(targets), **fields)

    def attack(self, creature, action, target, *faces):
        self.send("attack", creature, action=action, targets=[target], faces=list(faces))

    def turn_of(self, creature, *faces):
        """Ends the turn before that creature's with those faces."""
        self.next(faces=list(faces))
        assert creature in self.game.fight.acting

    @property
    def card(self):
        return max(self.game.records("fifth.cards").values(), key=lambda card: card.n)


def test_no_spell_is_cast_in_silence():
    spells = list(built_in(SPELLS).values())
    for at in range(0, len(spells), 60):
        table = Lesson(*(spell.id for spell in spells[at : at + 60]))
        start = table.game
        for spell in spells[at : at + 60]:
            table.game = start
            table.cast(*["post"] * (spell.activity.targets.who != "self"), spell=spell.id)
            assert spell.activity.effects or table.card.by_hand, spell.id


@pytest.mark.parametrize(
    ("spell", "level", "most"),
    [
        ("cure-wounds", 3, 1), ("acid-splash", None, 2), ("aid", 5, 3), ("bless", 1, 3), ("bless", 3, 5),
        ("hold-person", 2, 1), ("hold-person", 4, 3), ("hold-monster", 6, 2), ("chain-lightning", 7, 5),
        ("mass-healing-word", 3, 6), ("fly", 4, 2), ("slow", 3, 6), ("magic-missile", 2, 4), ("revivify", 3, 1),
    ],
)  # fmt: skip
def test_a_spell_reaches_so_many(spell, level, most):
    table, crowd = Lesson(spell), [f"c{n}" for n in range(most + 1)]
    for key in crowd:
        table.add(key)
    table.refuses(f"at most {most}", "cast", "sage", spell=spell, level=level, targets=crowd)
    table.cast(*crowd[1:], level=level)
    assert len(table.card.strikes) == most


def published_dice():
    rows = """
        burning-hands 3 5d6; blight 6 10d8; circle-of-death 8 12d6; cloudkill 6 6d8; cone-of-cold 7 10d8;
        disintegrate 7 13d6+40; fireball 9 14d6; flame-blade 5 4d6; guiding-bolt 2 5d6; ice-storm 5 3d8 4d6;
        spiritual-weapon 3 1d8+5; spiritual-weapon 4 2d8+5; wall-of-ice 7 12d6; arcane-hand 6 6d8; moonbeam 3 3d10;
        delayed-blast-fireball 8 13d6; false-life 3 1d4+14; sleep 2 7d8; color-spray 2 8d10; mass-cure-wounds 6 4d8+5;
        fire-bolt 0 3d10; flame-strike 6 4d6 5d6; insect-plague 6 5d10; wall-of-fire 5 6d8; shatter 3 4d8"""
    return [row.split() for row in rows.split(";")]


@pytest.mark.parametrize("row", published_dice(), ids=" ".join)
def test_its_dice_at_a_level(row):
    spell, level, *dice = row
    table, activity = Lesson(spell), built_in(SPELLS)[spell].activity
    faces = [15] if activity.attack else [FAIL] if activity.save else []
    table.cast("post", level=int(level) or None, faces=faces)
    assert table.rolled[len(faces) :] == dice


@pytest.mark.parametrize(
    ("spell", "taken", "spared", "condition"),
    [
        ("hold-person", "bandit", "young-red-dragon", "paralyzed"),
        ("hold-monster", "young-red-dragon", "zombie", "paralyzed"),
        ("dominate-beast", "wolf", "bandit", "charmed"),
        ("animal-friendship", "wolf", "giant-eagle", "charmed"),
        ("hideous-laughter", "ogre", "wolf", "incapacitated"),
        ("hypnotic-pattern", "ogre", "ghoul", "incapacitated"),
        ("sleep", "rat", "skeleton", "unconscious"),
        ("power-word-stun", "ogre", "adult-red-dragon", "stunned"),
    ],
)
def test_whom_it_takes(spell, taken, spared, condition):
    table, activity = Lesson(spell), built_in(SPELLS)[spell].activity
    table.spawn(taken)
    table.spawn(spared)
    table.cast(spared)
    assert (table.conditions(spared), [roll for roll in table.rolled if "d20" in roll]) == (set(), [])
    table.cast(taken, faces=[FAIL] * bool(activity.save and not activity.save.when))
    assert condition in table.conditions(taken)


def test_the_undead_are_not_healed():
    table = Lesson("cure-wounds")
    table.spawn("zombie")
    table.send("hit", "zombie", amount=10)
    table.cast("zombie")
    assert table.hp("zombie") == 12


def test_branding_smite_waits_for_a_hit():
    table = Lesson("branding-smite")
    table.send("condition.add", "post", name="invisible")
    table.cast(level=3)
    table.attack("sage", "dagger", "post", 1, 1)
    table.attack("sage", "dagger", "post", 15, 15, 1, 2, 2, 2)
    assert (table.hp("post"), table.conditions("post"), table.conditions("sage")) == (491, {"branded"}, set())
    table.send("concentrate", "sage")
    assert table.conditions("post") == set()


def test_acid_arrow_splashes_or_burns_on():
    table = Lesson("acid-arrow")
    table.begin("sage", "post", "ada")
    table.cast("post", faces=[1, 4, 4, 4, 3])
    assert (table.hp("post"), table.conditions("post")) == (493, set())
    table.cast("post", faces=[15, 1, 1, 1, 1])
    table.next()
    table.turn_of("ada", 3, 4)
    assert (table.hp("post"), table.conditions("post")) == (482, set())


@pytest.mark.parametrize(("monster", "dice"), [("shambling-mound", "2d20kl1+3"), ("ogre", "1d20+3")])
def test_blight_is_worst_for_plants(monster, dice):
    table = Lesson("blight")
    table.spawn(monster)
    table.cast(monster, faces=[FAIL, FAIL])
    assert table.rolled[0] == dice
    assert (table.card.strikes[0].landing.rolled == 64) == (monster != "ogre")


def test_a_foe_in_a_fight_resists_a_charm():
    table = Lesson("charm-person")
    table.cast("post", faces=[PASS])
    assert table.rolled == ["1d20"]
    table.begin("sage", "post", "ada")
    table.cast("post")
    assert table.rolled == ["2d20kh1"]


def test_harm_leaves_one_hit_point():
    table = Lesson("harm")
    table.cast("ada", faces=[FAIL] + [6] * 14)
    assert (table.hp("ada"), table.creature("ada")["max_hp"]) == (1, 1)


def test_an_enfeebled_ogre_does_half_until_it_saves():
    table = Lesson("ray-of-enfeeblement")
    table.spawn("ogre")
    table.begin("sage", "ogre", "post", "ada")
    table.cast("ogre", faces=[15])
    table.next()
    table.attack("ogre", "greatclub", "post", 15, 5, 6)
    assert table.hp("post") == 493
    table.turn_of("post", PASS)
    assert table.conditions("ogre") == set()


@pytest.mark.parametrize(
    ("saves", "left"),
    [((FAIL, PASS, FAIL, PASS, FAIL), {"restrained", "petrified"}), ((PASS, FAIL, PASS, PASS), set())],
)
def test_flesh_to_stone_counts_to_three(saves, left):
    table = Lesson("flesh-to-stone")
    table.begin("sage", "post", "ada")
    table.cast("post", faces=[FAIL])
    table.next()
    for face in saves:
        assert table.conditions("post") == {"restrained"}
        table.turn_of("ada", face)
        table.next(2)
    assert (table.conditions("post"), bool(table.focus("sage"))) == (left, bool(left))


def test_a_counted_save_can_be_amended():
    table = Lesson("flesh-to-stone")
    table.spawn("adult-red-dragon", "dragon")
    table.begin("dragon", "sage", "post", "ada")
    table.cast("dragon", faces=[FAIL])
    table.next(faces=[FAIL])
    key = next(key for key, card in table.game.records("fifth.cards").items() if card == table.card)
    table.send("attack.amend", attack=key, to="resist")
    assert [hold.facts["tally"] for hold in table.game.records("fifth.standings")["dragon"].holds] == [{"made": 1}]


def test_a_phantasm_hurts_until_it_is_seen_through():
    table = Lesson("phantasmal-killer")
    table.begin("sage", "post", "ada")
    table.cast("post", level=5, faces=[FAIL])
    table.turn_of("post", FAIL, 2, 2, 2, 2, 2)
    table.next(2)
    table.turn_of("post", PASS)
    assert (table.hp("post"), table.conditions("post"), table.focus("sage")) == (490, set(), None)


def test_damage_may_stop_the_laughter():
    table = Lesson("hideous-laughter")
    table.cast("post", faces=[FAIL])
    table.send("hit", "post", amount=1, faces=[FAIL, PASS])
    assert (table.rolled, "incapacitated" in table.conditions("post")) == (["2d20kh1"], False)


def test_each_target_of_a_prismatic_spray_has_its_own_ray():
    table = Lesson("prismatic-spray")
    table.cast("post", "ada", faces=[2, 6, FAIL, FAIL] + [1] * 10)
    assert (table.hp("post"), table.card.strikes[0].harms[0].type) == (490, "acid")
    assert (table.hp("ada"), table.conditions("ada")) == (40, {"restrained"})


@pytest.mark.parametrize(("save", "left"), [(FAIL, 480), (PASS, 490)])
def test_an_eight_is_two_rays_against_one_save(save, left):
    table = Lesson("prismatic-spray")
    table.cast("post", faces=[8, save])
    table.use("post", under="two rays", faces=[1, 5] + [1] * 20)
    assert (table.hp("post"), table.conditions("post")) == (left, set())


def test_the_raised_recover_over_four_nights():
    table = Lesson("raise-dead")
    table.send("hit", "ada", amount=100)
    table.cast("ada")
    assert table.hp("ada") == 1
    for dice in ("1d20-4", "1d20-3", "1d20-2", "1d20-1", "1d20"):
        table.send("save", "ada", ability="wis")
        assert table.rolled == [dice]
        table.send("rest", kind="long")
    assert table.conditions("ada") == set()


def test_two_handfuls_are_twenty_goodberries():
    table = Lesson("goodberry")
    table.send("hit", "ada", amount=30)
    table.cast()
    table.use("sage", "ada")
    table.cast()
    for _ in range(19):
        table.use("sage", "ada")
    assert (table.hp("ada"), table.conditions("sage")) == (30, set())


def test_a_glyph_waits_and_goes_off_once():
    table = Lesson("glyph-of-warding")
    table.cast(level=4, option="cold")
    table.send("rest", kind="long")
    table.use("sage", "post", "ada", faces=[FAIL, PASS] + [2] * 6)
    assert (table.hp("post"), table.hp("ada"), table.conditions("sage")) == (488, 34, set())


def test_a_storm_of_vengeance_changes_by_the_turn():
    table = Lesson("storm-of-vengeance")
    table.cast("post", "ada", faces=[FAIL, PASS, 1, 1])
    table.use("sage", "post", option="lightning", faces=[PASS] + [2] * 10)
    table.use("sage", "post", option="hail", faces=[3, 3])
    assert (table.hp("post"), table.conditions("post"), table.hp("ada")) == (482, {"deafened"}, 40)


def test_shield_turns_the_blow_that_it_answers():
    table = Lesson("shield")
    table.spawn("ogre")
    table.spawn("mage")
    table.begin("ogre", "mage", "sage", "post", "ada")
    table.attack("ogre", "greatclub", "sage", 8)
    table.cast()
    table.next()
    table.send("cast", "mage", spell="magic-missile", targets=["sage"])
    assert (table.hp("sage"), table.creature("sage")["ac"]) == (99, 17)
    table.next()
    assert table.creature("sage")["ac"] == 12


def test_a_globe_goes_by_the_spells_own_level():
    table = Lesson("globe-of-invulnerability", "cure-wounds")
    table.spawn("archmage")
    table.send("hit", "ada", amount=20)
    table.cast("sage", "ada")
    table.send("cast", "archmage", spell="cone-of-cold", level=8, targets=["ada"])
    table.cast("ada", spell="cure-wounds", faces=[1])
    assert table.hp("ada") == 26


@pytest.mark.parametrize(("monster", "action", "dice"), [("zombie", "slam", "2d20kl1+3"), ("wolf", "bite", "1d20+4")])
def test_protection_from_evil_asks_who_attacks(monster, action, dice):
    table = Lesson("protection-from-evil-and-good")
    table.spawn(monster)
    table.cast("ada")
    table.attack(monster, action, "ada")
    assert table.rolled[0] == dice


def test_freedom_of_movement_stops_a_spell_but_not_a_ghoul():
    table = Lesson("freedom-of-movement", "hold-person")
    table.spawn("ghoul")
    table.cast("ada")
    table.cast("ada", spell="hold-person", faces=[FAIL])
    assert "paralyzed" not in table.conditions("ada")
    table.attack("ghoul", "claws", "ada", 15, FAIL)
    assert "paralyzed" in table.conditions("ada")


@pytest.mark.parametrize(
    ("spell", "option", "kind", "taken"),
    [
        ("protection-from-energy", "cold", "cold", 5),
        ("protection-from-energy", "cold", "fire", 10),
        ("mind-blank", None, "psychic", 0),
        ("protection-from-poison", None, "poison", 5),
    ],
)
def test_wards(spell, option, kind, taken):
    table = Lesson(spell)
    table.cast("ada", option=option)
    table.send("hit", "ada", amount=10, damage_type=kind)
    assert table.hp("ada") == 40 - taken


def test_stoneskin_and_a_fire_shield_meet_a_club():
    table = Lesson("stoneskin", "fire-shield")
    table.spawn("ogre")
    table.cast("sage")
    table.cast(spell="fire-shield", option="chill")
    table.attack("ogre", "greatclub", "sage", 15, 3, 3, PASS, 4, 4)
    assert (table.hp("sage"), table.hp("ogre"), table.card.strikes[1].harms[0].type) == (94, 51, "cold")


def test_a_warding_bond_shares_the_wound():
    table = Lesson("warding-bond")
    table.cast("ada")
    table.send("hit", "ada", amount=10, damage_type="fire")
    assert (table.hp("ada"), table.hp("sage"), table.creature("ada")["ac"]) == (35, 94, 13)


def test_a_death_ward_holds_once():
    table = Lesson("death-ward")
    table.cast("ada")
    table.send("hit", "ada", amount=45)
    assert (table.hp("ada"), table.conditions("ada")) == (1, set())


def test_healing_is_stopped_raised_and_shared():
    table = Lesson("chill-touch", "cure-wounds", "beacon-of-hope", "mass-heal")
    table.add("Vat", "ally", 900)
    for key, amount in (("post", 400), ("ada", 30), ("vat", 800)):
        table.send("hit", key, amount=amount)
    table.cast("post", faces=[15, 1, 1, 1])
    table.cast("post", spell="cure-wounds")
    table.cast("ada", spell="beacon-of-hope")
    table.cast("ada", spell="cure-wounds")
    assert (table.hp("post"), table.hp("ada")) == (97, 23)
    table.cast("ada", "vat", spell="mass-heal")
    assert (table.hp("ada"), table.hp("vat")) == (40, 783)


def test_a_vampiric_touch_heals_by_half():
    table = Lesson("vampiric-touch")
    table.send("hit", "sage", amount=20)
    table.cast("post", faces=[15, 3, 3, 3])
    assert (table.hp("post"), table.hp("sage")) == (491, 83)


@pytest.mark.parametrize(("option", "left"), [(None, {"poisoned"}), ("poisoned", {"blinded"})])
def test_lesser_restoration_ends_one_thing(option, left):
    table = Lesson("lesser-restoration")
    for name in ("poisoned", "blinded"):
        table.send("condition.add", "ada", name=name)
    table.cast("ada", option=option)
    assert table.conditions("ada") == left


def test_a_feeble_mind_lasts_until_it_is_healed():
    table = Lesson("feeblemind", "heal")
    table.spawn("priest", side="ally")
    table.cast("priest", faces=[FAIL, 1, 1, 1, 1])
    table.send("rest", kind="long")
    table.send("save", "priest", ability="int")
    assert table.rolled == ["1d20-5"]
    table.refuses("neither cast", "cast", "priest", spell="sacred-flame")
    table.cast("priest", spell="heal")
    assert table.conditions("priest") == set()


@pytest.mark.parametrize(
    ("hp", "left"), [(20, None), (30, {"deafened", "blinded", "stunned"}), (41, {"deafened"}), (51, set())]
)
def test_a_divine_word_goes_by_hit_points(hp, left):
    table = Lesson("divine-word")
    table.spawn("ogre")
    table.send("hit", "ogre", amount=59 - hp)
    table.cast("ogre", faces=[FAIL] * (hp <= 50))
    assert (None if table.status("ogre") == "dead" else table.conditions("ogre")) == left


def test_true_strike_lasts_into_the_next_turn():
    table = Lesson("true-strike")
    table.begin("sage", "post", "ada")
    table.cast("post")
    table.next(3)
    table.attack("sage", "dagger", "post")
    assert (table.rolled[0], table.focus("sage")) == ("2d20kh1+6", None)


def test_haste_ends_in_a_lost_turn():
    table = Lesson("haste")
    table.begin("sage", "ada", "post")
    table.cast("ada")
    table.send("concentrate", "sage")
    assert table.conditions("ada") == {"lethargy"}
    table.next(2)
    assert table.conditions("ada") == set()


def test_heroism_and_confusion_come_with_the_turn():
    table = Lesson("heroism", "confusion")
    table.begin("sage", "ada", "post")
    table.cast("ada")
    table.next()
    assert table.creature("ada")["temp_hp"] == 5
    table.cast("post", spell="confusion", faces=[FAIL])
    table.turn_of("post", 4)
    assert table.conditions("post") == {"confusion", "idle"}
    table.turn_of("sage", FAIL)
    assert table.conditions("post") == {"confusion"}


@pytest.mark.parametrize(
    ("spell", "fields", "weapon", "dice"),
    [
        ("magic-weapon", {"level": 4}, "club", ["1d20+3", "1d4+1"]),
        ("magic-weapon", {"option": "ranged weapon"}, "club", ["1d20+1", "1d4-1"]),
        ("enlarge-reduce", {}, "club", ["1d20+1", "1d4+1d4-1"]),
        ("alter-self", {}, "unarmed", ["1d20+2", "1d6"]),
    ],
)
def test_spells_on_weapons(spell, fields, weapon, dice):
    table = Lesson(spell)
    table.hero("druid", six=(8, 10, 14, 12, 15, 13))
    table.send("character.carry", "druid", item="club")
    table.send("character.equip", "druid", item="club")
    table.cast("druid", **fields)
    table.attack("druid", weapon, "post", 15)
    assert table.rolled == dice


def test_shillelagh(table):
    table.hero("druid", six=(8, 10, 14, 12, 15, 13), cantrips=["shillelagh", "guidance"])
    table.send("character.carry", "druid", item="club")
    table.send("character.equip", "druid", item="club")
    table.send("cast", "druid", spell="shillelagh")
    table.send("attack", "druid", action="club", targets=["post"], faces=[15])
    assert table.rolled == ["1d20+5", "1d8+3"]


def test_a_rakshasa_ignores_the_lesser_spells():
    table = Lesson("magic-missile")
    table.spawn("rakshasa")
    table.cast("rakshasa", level=6)
    assert table.hp("rakshasa") == 110
    table.cast("rakshasa", level=7, faces=[1])
    assert table.hp("rakshasa") == 92
