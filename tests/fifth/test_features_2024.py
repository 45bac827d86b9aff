"""One case for each way that a 2024 feature works. Unless a case says otherwise, every modifier is +2."""

import pytest

from tablekeep.hub.engine.game.refusals import Refusal
from tests.characters.builds import check_whys, scores
from tests.fifth.fights import Fight


class Table(Fight):
    rulebook = "fifth-2024"

    def join(self, kind, level=1, species="human", six=(14,) * 6, background=None, **picks):
        """Its id is `h`. A pick's `_` stands for a hyphen, and `prepared` for `spells.prepared`."""
        picks = {"spells.prepared" if key == "prepared" else key.replace("_", "-"): ids for key, ids in picks.items()}
        fields = {"method": "rolled", "abilities": scores(*six), "background": background, "picks": picks}
        self.make(kind, species, level, creature="h", **fields)

    def use(self, feature, *targets, by="h", **fields):
        return self.send("feature.use", by, feature=feature, targets=list(targets), **fields)

    def cast(self, spell, *targets, **fields):
        return self.send("cast", "h", spell=spell, targets=list(targets), **fields)

    def strike(self, weapon, *faces, at="post", **fields):
        if not self.row("h", "attacks", weapon):
            self.wield("h", weapon)
        return self.send("attack", "h", action=weapon, targets=[at], faces=list(faces), **fields)

    def clubbed(self, *faces, target="h"):
        """An ogre has +6 to hit, for 2d8 + 4."""
        if "ogre" not in self.game.creatures:
            self.spawn("ogre")
        self.send("attack", "ogre", action="greatclub", targets=[target], faces=list(faces))

    def left(self, feature):
        return self.row("h", "features", feature)["left"]

    def lost(self, key="post"):
        return self.creature(key)["max_hp"] - self.hp(key)


@pytest.fixture
def table():
    made = Table()
    made.add("Ada", max_hp=40, ac=12)
    made.add("Post", "foe", 500, ac=10)
    return made


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({"kind": "barbarian", "level": 20}, {"scores.str": 18, "ac": 16, "speed": 40}),
        ({"kind": "monk", "level": 20}, {"scores.wis": 18, "ac": 18, "speed": 60, "saves.int": 8, "dc.grapple": 18}),
        ({"kind": "sorcerer", "level": 3}, {"ac": 14, "max_hp": 23}),
        ({"kind": "bard", "level": 5}, {"skills.history": 3, "checks.int": 2, "initiative": 2}),
        ({"kind": "cleric", "divine_order": ["thaumaturge"]}, {"skills.arcana": 4, "skills.nature": 2}),
        ({"kind": "wizard", "level": 2, "wizard_skills": ["arcana"], "scholar": ["arcana"]}, {"skills.arcana": 6}),
        ({"kind": "paladin", "level": 6}, {"saves.str": 4, "saves.cha": 7, "prepared": 6}),
        ({"kind": "wizard", "species": "dwarf", "level": 3}, {"max_hp": 23}),
        ({"kind": "wizard", "species": "elf", "elven_lineage": ["wood-elf"]}, {"speed": 35}),
        ({"kind": "wizard", "species": "goliath"}, {"speed": 35, "capacity": 420}),
        ({"kind": "wizard", "background": "criminal"}, {"initiative": 4, "skills.stealth": 4}),
        ({"kind": "wizard", "versatile": ["skilled"], "versatile/skilled": ["nature", "lute"]}, {"skills.nature": 4}),
        (
            {"kind": "bard", "background": "sage", "background_scores": ["int", "con"], "background_point": ["int"]},
            {"scores.int": 16, "scores.con": 15, "scores.wis": 14},
        ),
        (
            {"kind": "bard", "background": "sage", "background_scores": ["int", "con"], "background_point": ["wis"]},
            {"scores.int": 15, "scores.con": 15, "scores.wis": 15},
        ),
        (
            {
                "kind": "rogue",
                "level": 19,
                "six": (10, 18, 10, 10, 10, 10),
                "improvement_4": ["dex"],
                "improvement_4.2": ["dex"],
                "improvement_19": ["boon-of-fate"],
                "boon_of_fate": ["dex"],
            },
            {"scores.dex": 21},
        ),
    ],
)
def test_numbers_on_the_sheet(table, build, expected):
    table.join(**build)
    assert {key: sum(value for _, value in table.why("h", key)) for key in expected} == expected
    check_whys(table.creature("h"))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        ({"kind": "fighter", "level": 4, "improvement_4": ["boon-of-fate"]}, "Needs level 19"),
        ({"kind": "wizard", "level": 4, "improvement_4": ["archery"]}, "Needs [Ff]ighting.[Ss]tyle"),
        ({"kind": "fighter", "level": 4, "six": (12,) * 6, "improvement_4": ["grappler"]}, "Strength 13"),
        ({"kind": "fighter", "level": 19, "improvement_19": ["boon-of-spell-recall"]}, "Needs [Ss]pellcasting"),
        ({"kind": "fighter", "versatile": ["archery"]}, "not one of the choices"),
        ({"kind": "fighter", "background": "soldier", "versatile": ["savage-attacker"]}, "Already"),
        ({"kind": "fighter", "background": "sage", "background_scores": ["str"]}, "not one of the choices"),
        ({"kind": "barbarian", "barbarian_masteries": ["longbow"]}, "not one of the choices"),
        ({"kind": "rogue", "rogue_masteries": ["greatsword"]}, "Weapon Mastery"),
        ({"kind": "warlock", "cantrips": ["eldritch-blast"], "invocations": ["agonizing-blast"]}, "Needs level 2"),
        ({"kind": "warlock", "level": 5, "invocations": ["thirsting-blade"]}, "Needs Pact of the Blade"),
        ({"kind": "bard", "level": 9, "spells": ["fireball"]}, "not one of the choices"),
        ({"kind": "wizard", "level": 3, "evocation_savant": ["sleep"]}, "not one of the choices"),
        ({"kind": "wizard", "languages": ["abyssal"]}, "not one of the choices"),
    ],
)
def test_a_pick_that_the_rules_forbid_is_refused(table, build, cause):
    with pytest.raises(Refusal, match=cause):
        table.join(**build)


def test_each_of_two_classes_keeps_its_own_pool_style_and_masteries(table):
    classes = [{"class": "paladin", "level": 3}, {"class": "cleric", "level": 2}, {"class": "fighter", "level": 1}]
    picks = {"paladin-style": ["blessed-warrior"], "blessed-warrior-cantrips": ["sacred-flame"]}
    picks |= {"paladin-masteries": ["mace"], "fighter/fighter-masteries": ["sling"]}
    picks |= {"fighter/fighter-style": ["archery"]}
    fields = {"name": "Oda", "species": "orc", "method": "rolled", "abilities": scores(14, 14, 14, 14, 14, 18)}
    table.send("character.create", "h", classes=classes, picks=picks, **fields)
    table.wield("h", "mace", "sling")
    table.use("divine-sense")
    assert (table.left("paladins-channel-divinity"), table.left("channel-divinity")) == (1, 2)
    assert table.creature("h")["combat"]["masteries"] == {"mace": ["sap"], "sling": ["slow"]}
    assert (table.row("h", "attacks", "sling")["bonus"], table.slots("h")) == (7, {1: 4, 2: 3})
    assert (table.row("h", "features", "second-wind")["roll"], table.row("h", "features", "turn-undead")["dc"]) == (
        "1d10+1",
        13,
    )
    table.cast("sacred-flame", "post", faces=[14, 1, 1])
    assert table.lost() == 2


def test_a_warlock_learns_two_origin_feats(table):
    lessons = ["lessons-of-the-first-ones", "lessons-of-the-first-ones-again"]
    table.join("warlock", 2, invocations=lessons, first_ones_feat=["alert"], first_ones_second_feat=["savage-attacker"])
    table.strike("mace", 15, extras=["savage-attacker"])
    assert (table.sheet("h")["initiative_bonus"], table.rolled[1]) == (4, "max(1d6,1d6)+2")


def test_a_lineage_casts_with_the_chosen_ability_once_free_and_then_with_slots(table):
    picks = {"fiendish_legacy": ["abyssal"], "lineage_ability": ["wis"], "size": ["small"]}
    table.join("sorcerer", 5, "tiefling", (8, 10, 10, 10, 18, 12), **picks)
    for _ in range(2):
        table.cast("ray-of-sickness", "post", faces=[2])
        assert table.rolled == ["1d20+7"]
    assert (table.slots("h")[1], table.sheet("h")["size"], table.sheet("h")["resist"]) == (3, "small", ["poison"])


@pytest.mark.parametrize(
    ("build", "spell", "free"),
    [
        ({"kind": "ranger", "level": 5}, "hunters-mark", 3),
        ({"kind": "paladin", "level": 2}, "divine-smite", 1),
        ({"kind": "rogue", "species": "gnome", "gnomish_lineage": ["forest-gnome"]}, "speak-with-animals", 2),
        ({"kind": "wizard", "level": 20, "spells": ["fly"], "signature_spells": ["fly"]}, "fly", 1),
        ({"kind": "rogue", "background": "acolyte", "initiate_cleric_spell": ["bless"]}, "bless", 1),
    ],
)  # fmt: skip
def test_castings_that_take_no_slot(table, build, spell, free):
    table.join(**build)
    assert table.pool("h", f"spell.{spell}") == free


@pytest.mark.parametrize(
    ("kind", "feature", "most"),
    [("barbarian", "rage", 4), ("fighter", "second-wind", 3), ("cleric", "channel-divinity", 3)],
)
def test_a_short_rest_gives_one_use_back(table, kind, feature, most):
    table.join(kind, 6)
    for _ in range(most):
        table.use(feature)
    table.send("rest", kind="short")
    assert table.left(feature) == 1
    table.send("rest", kind="long")
    assert table.left(feature) == most


@pytest.mark.parametrize(
    ("build", "uses", "weapon", "extras", "rolled"),
    [
        ({"kind": "barbarian", "level": 9}, ["rage"], "handaxe-thrown", [], ["1d20+6", "1d6+5"]),
        (
            {"kind": "barbarian", "level": 9},
            ["rage", "reckless-attack"],
            "maul",
            ["frenzy"],
            ["2d20kh1+6", "2d6+3d6+5"],
        ),
        ({"kind": "barbarian", "level": 17}, ["reckless-attack"], "maul", ["brutal-strike"], ["1d20+8", "2d6+2d10+2"]),
        ({"kind": "fighter", "fighter_style": ["great-weapon-fighting"]}, [], "maul", [], ["1d20+4", "2d6min3+2"]),
        ({"kind": "fighter", "background": "soldier"}, [], "maul", ["savage-attacker"], ["1d20+4", "max(2d6,2d6)+2"]),
        ({"kind": "fighter", "background": "soldier"}, [], "maul", [], ["1d20+4", "2d6+2"]),
        ({"kind": "rogue", "level": 5}, ["steady-aim"], "rapier", ["sneak-attack"], ["2d20kh1+5", "1d8+3d6+2"]),
        ({"kind": "rogue", "level": 5}, [], "rapier", ["sneak-attack", "withdraw"], ["1d20+5", "1d8+2d6+2"]),
        ({"kind": "rogue", "level": 14}, [], "rapier", ["withdraw", "supreme-sneak"], ["1d20+7", "1d8+5d6+2"]),
        ({"kind": "barbarian", "level": 9}, ["reckless-attack"], "maul", ["hamstring-blow"], ["1d20+6", "2d6+1d10+2"]),
        ({"kind": "monk", "level": 5, "six": (8, 16, 10, 10, 10, 10)}, [], "scimitar", [], ["1d20+6", "1d8+3"]),
        ({"kind": "paladin", "level": 11}, ["sacred-weapon"], "maul", [], ["1d20+8", "2d6+2", "1d8"]),
        (
            {"kind": "warlock", "six": (8, 8, 8, 8, 8, 18), "invocations": ["pact-of-the-blade"]},
            [],
            "longsword",
            [],
            ["1d20+6", "1d8+4"],
        ),
        (
            {"kind": "wizard", "species": "goliath", "giant_ancestry": ["fires-burn"]},
            [],
            "dagger",
            ["fires-burn"],
            ["1d20+4", "1d4+2", "1d10"],
        ),
    ],
)
def test_the_dice_of_a_hit(table, build, uses, weapon, extras, rolled):
    table.join(**build)
    table.wield("h", weapon.removesuffix("-thrown"))
    for feature in uses:
        table.use(feature)
    table.strike(weapon, *[15] * (1 + rolled[0].startswith("2d20")), extras=extras)
    assert table.rolled == rolled


@pytest.mark.parametrize(
    ("build", "feature", "option", "weapon", "extras", "labels"),
    [
        ({"kind": "monk", "level": 6}, "empowered-strikes", "Force", "unarmed", [], ["force"]),
        ({"kind": "monk", "level": 6}, "empowered-strikes", "Force", "dagger", [], ["piercing"]),
        ({"kind": "paladin", "level": 3}, "sacred-weapon", "Radiant", "mace", [], ["radiant"]),
        (
            {"kind": "warlock", "invocations": ["pact-of-the-blade"]},
            "pact-of-the-blade", "Psychic", "mace", [], ["psychic"],
        ),
        (
            {"kind": "druid", "level": 7, "elemental_fury": ["primal-strike"]},
            "primal-strike", "Cold", "mace", ["primal-strike"], ["bludgeoning", "cold"],
        ),
        (
            {"kind": "druid", "level": 7, "elemental_fury": ["primal-strike"]},
            "primal-strike", "Thunder", "mace", ["under.primal strike"], ["bludgeoning", "thunder"],
        ),
    ],
)  # fmt: skip
def test_a_chosen_type_of_damage(table, build, feature, option, weapon, extras, labels):
    table.join(**build)
    table.use(feature, option=option)
    table.strike(weapon, 15, extras=extras)
    assert [roll.label for roll in table.outcome.rolls[1:]] == [f"{kind} damage" for kind in labels]


@pytest.mark.parametrize(
    ("build", "weapon", "extras", "faces", "conditions"),
    [
        ({"kind": "monk", "level": 5}, "unarmed", ["stunning-strike"], [1, 12], {"stunned"}),
        ({"kind": "monk", "level": 5}, "unarmed", ["stunning-strike"], [1, 13], {"reeling", "left open"}),
        ({"kind": "rogue", "level": 5}, "dagger", ["sneak-attack", "trip"], [1, 1, 1, 12], {"prone"}),
        ({"kind": "rogue", "level": 5}, "dagger", ["sneak-attack", "trip"], [1, 1, 1, 13], set()),
        ({"kind": "rogue", "level": 5}, "dagger", ["trip"], [1, 1, 1, 12], {"prone"}),
        ({"kind": "rogue", "level": 14}, "dagger", ["sneak-attack", "knock-out"], [1, 1, 2], {"unconscious", "prone"}),
        ({"kind": "fighter", "level": 4, "improvement_4": ["grappler"]}, "unarmed", ["grappler"], [11], {"grappled"}),
        ({"kind": "fighter", "fighter_masteries": ["maul"]}, "maul", [], [1, 1, 11], {"prone"}),
        ({"kind": "fighter", "fighter_masteries": ["pike"]}, "maul", [], [1, 1], set()),
    ],
)
def test_a_hit_that_brings_a_save(table, build, weapon, extras, faces, conditions):
    table.join(**build)
    table.strike(weapon, 15, *faces, extras=extras)
    assert table.conditions("post") == conditions


def test_a_sundering_blow_helps_only_someone_else(table):
    table.join("barbarian", 13)
    table.use("reckless-attack")
    table.strike("maul", 15, extras=["brutal-strike", "sundering-blow"])
    table.strike("maul", 15, 15)
    assert table.rolled[0] == "2d20kh1+7"
    for bonus in (11, 6):
        table.clubbed(2, target="post")
        assert table.rolled[0] == f"1d20+{bonus}"


def test_a_miss_is_studied_and_a_master_changes_the_mastery(table):
    table.join("fighter", 13, fighter_masteries=["flail"])
    table.begin("h", "post", "ada")
    table.strike("flail", 1)
    table.strike("flail", 15, 15, mastery="slow")
    assert (table.rolled[0], table.sheet("post")["speed"]) == ("2d20kh1+7", 20)
    table.strike("flail", 15)
    assert table.rolled[0] == "1d20+7"


@pytest.mark.parametrize(("level", "lasts"), [(14, False), (15, True)])
def test_only_a_persistent_rage_outlasts_a_stun(table, level, lasts):
    table.join("barbarian", level)
    table.send("condition.add", "h", name="frightened")
    table.use("rage")
    table.send("condition.add", "h", name="stunned")
    assert table.conditions("h") == {"stunned", *["raging"] * lasts}


def test_a_rage_lends_its_strength_to_skills_and_keeps_its_barbarian_up(table):
    table.join("barbarian", 18, six=(18, 10, 14, 10, 8, 10))
    table.use("rage")
    table.send("check", "h", skill="perception")
    assert table.rolled == ["2d20kh1+4"]
    assert table.send("save", "h", ability="str", faces=[1, 1])["total"] == 18
    table.send("hit", "h", amount=table.hp("h"), faces=[2])
    assert table.hp("h") == 36


def test_a_failed_save_is_rolled_again_with_the_fighters_level(table):
    table.join("fighter", 9)
    table.send("area", creatures=["h"], amount=10, save="wis", dc=20, faces=[2])
    table.use("indomitable", faces=[9])
    assert (table.lost("h"), table.left("indomitable")) == (0, 0)


def test_countercharm_rolls_a_friends_save_again_with_advantage(table):
    table.join("bard", 7)
    table.send("area", creatures=["ada"], condition="charmed", save="wis", dc=15, faces=[2])
    table.use("countercharm", "ada", faces=[3, 15])
    assert (table.rolled, table.conditions("ada")) == (["2d20kh1"], set())


def test_a_human_wakes_inspired_and_spends_it_on_a_miss(table):
    table.join("fighter")
    table.send("rest", kind="long")
    table.strike("mace", 2)
    table.use("under.inspired", faces=[15, 4])
    assert (table.lost(), table.conditions("h")) == (6, set())


def test_a_survivor_rises_on_an_18(table):
    table.join("fighter", 18)
    table.send("hit", "h", amount=table.hp("h"))
    table.send("death_save", "h", faces=[3, 18])
    assert table.hp("h") == 1


@pytest.mark.parametrize(
    ("kind", "level", "feature", "spent", "left"),
    [
        ("bard", 18, "bardic-inspiration", 4, 2),
        ("bard", 18, "bardic-inspiration", 1, 3),
        ("monk", 15, "monks-focus", 14, 4),
        ("monk", 15, "monks-focus", 10, 5),
    ],
)
def test_a_fight_starts_with_a_few_uses_back(table, kind, level, feature, spent, left):
    table.join(kind, level, six=(10, 10, 10, 10, 10, 18))
    table.use(feature, "ada", count=spent)
    table.begin("post", "h", "ada")
    assert table.left(feature) == left


def test_turned_undead_are_seared_and_stay_turned_until_hurt(table):
    table.join("cleric", 5)
    table.spawn("ghoul")
    table.use("turn-undead", "ghoul", faces=[1, 3, 4])
    assert (table.lost("ghoul"), table.conditions("ghoul")) == (7, {"frightened", "incapacitated"})
    table.send("hit", "ghoul", amount=1)
    assert table.conditions("ghoul") == set()


@pytest.mark.parametrize(("level", "faces", "healed"), [(2, [3], 5), (17, [], 26)])
def test_a_divine_spark_heals(table, level, faces, healed):
    table.join("cleric", level)
    table.send("hit", "ada", amount=30)
    table.use("divine-spark", "ada", faces=faces)
    assert table.hp("ada") == 10 + healed


def test_divine_intervention_pays_for_one_spell_which_is_then_no_disciples(table):
    table.join("cleric", 10)
    table.use("divine-intervention")
    for dice, slots in (("2d8+2", 4), ("2d8+5", 3)):
        table.cast("cure-wounds", "ada")
        assert (table.rolled, table.slots("h")[1]) == ([dice], slots)


def test_lands_aid_harms_foes_and_heals_a_friend(table):
    table.join("druid", 3)
    table.send("hit", "ada", amount=30)
    table.use("lands-aid", "post", "ada", faces=[20, 3, 4, 5, 6])
    assert (table.lost(), table.hp("ada"), table.left("wild-shape")) == (3, 21, 1)


def test_a_monk_deflects_and_shakes_off_one_thing_a_turn(table):
    table.join("monk", 10)
    table.begin("h", "post", "ada")
    table.clubbed(15, 8, 8)
    table.use("deflect-attacks", faces=[3])
    assert table.lost("h") == 5
    for name in ("poisoned", "frightened"):
        table.send("condition.add", "h", name=name)
    table.next()
    assert table.conditions("h") == {"poisoned"}


@pytest.mark.parametrize(
    ("build", "spell", "rolled"),
    [
        ({"kind": "ranger", "level": 12}, "hunters-mark", ["1d20+2"]),
        ({"kind": "ranger", "level": 13}, "hunters-mark", []),
        ({"kind": "warlock", "spells": ["hex"], "invocations": ["eldritch-mind"]}, "hex", ["2d20kh1+2"]),
    ],
)
def test_keeping_concentration(table, build, spell, rolled):
    table.join(**build)
    table.cast(spell, "post")
    table.send("hit", "h", amount=1)
    assert table.rolled == rolled


def test_innate_sorcery_and_a_transmuted_spell(table):
    table.join("sorcerer", 2, cantrips=["fire-bolt"], metamagic=["transmuted-spell"])
    table.use("innate-sorcery")
    table.use("transmuted-spell", option="Cold")
    for kind in ("cold", "fire"):
        table.cast("fire-bolt", "post", faces=[15, 15])
        assert (table.rolled[0], table.outcome.rolls[1].label) == ("2d20kh1+4", f"{kind} damage")
    assert (table.sheet("h")["spell_dc"], table.left("font-of-magic")) == (13, 1)


def test_a_potent_cantrip_does_half_on_a_miss_and_nothing_more(table):
    table.join("wizard", 3, cantrips=["ray-of-frost"])
    table.cast("ray-of-frost", "post", faces=[2, 7])
    assert (table.lost(), table.conditions("post")) == (3, set())


@pytest.mark.parametrize(("level", "back"), [(2, 1), (11, 2), (20, 4)])
def test_magical_cunning_gives_pact_slots_back(table, level, back):
    table.join("warlock", level)
    ((slot, most),) = table.slots("h").items()
    table.send("slot.use", "h", level=slot, count=most)
    table.use("magical-cunning")
    assert table.slots("h") == {slot: back}


def test_a_use_is_bought_back_only_when_it_is_spent(table):
    table.join("sorcerer", 14)
    table.refuses("would do nothing", "feature.use", "h", feature="dragon-wings", option="Regain it for 3 points")
    table.use("dragon-wings")
    table.use("dragon-wings", option="Regain it for 3 points")
    assert (table.left("dragon-wings"), table.left("font-of-magic")) == (1, 11)


def test_an_irresistible_blow_is_not_resisted(table):
    table.join("fighter", 19, improvement_19=["boon-of-irresistible-offense"])
    table.add("Wall", "foe", 100, ac=10, sheet={"resist": ["bludgeoning"]})
    table.strike("maul", 15, 4, 4, at="wall")
    assert table.lost("wall") == 10


@pytest.mark.parametrize(("face", "slots"), [(1, 4), (2, 3)])
def test_a_slot_is_recalled_on_its_own_number(table, face, slots):
    table.join("cleric", 19, improvement_19=["boon-of-spell-recall"])
    table.cast("bless", "ada", faces=[face])
    assert table.slots("h")[1] == slots


def test_a_breath_grows_and_has_as_many_uses_as_the_proficiency_bonus(table):
    table.join("fighter", 5, "dragonborn", draconic_ancestry=["green-dragon-breath"])
    table.use("green-dragon-breath", "post", option="Line", faces=[12, 5, 6])
    assert (table.lost(), table.left("green-dragon-breath"), table.sheet("h")["resist"]) == (11, 2, ["poison"])


@pytest.mark.parametrize(
    ("item", "faces", "lost", "conditions"),
    [
        ("acid", [11, 3, 4], 7, set()),
        ("acid", [12], 0, set()),
        ("alchemists-fire", [1, 2], 2, {"burning"}),
        ("net", [1], 0, {"restrained"}),
        ("serpent-venom", [11, 3, 3, 3], 4, set()),
    ],
)
def test_gear_that_is_used_up(table, item, faces, lost, conditions):
    table.join("fighter")
    table.send("character.carry", "h", item=item)
    table.send("item.use", "h", item=item, targets=["post"], faces=faces)
    assert (table.lost(), table.conditions("post"), table.row("h", "inventory", item)) == (lost, conditions, None)
