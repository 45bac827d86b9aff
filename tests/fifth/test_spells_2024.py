"""The spells of 2024 against their published numbers. Sage casts with DC 15, +7 to hit and a modifier of +5."""

import os
import random
from contextlib import suppress

import pytest

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.packs.library import built_in
from tests.fifth.fights import Fight

FAIL, PASS, HIT, CRITICAL = 1, 20, 19, 20
OLD, NEW = "fifth", "fifth-2024"


def caster(key, spells):
    staff = {"id": "staff", "name": "Staff", "attack": 5, "damage": [{"dice": "1d6+2", "type": "bludgeoning"}]}
    casting = {"ability": "int", "dc": 15, "attack": 7, "level": 11, "slots": {str(n): 9 for n in range(1, 10)}}
    casting["spells"] = [{"spell": spell} for spell in spells]
    stats = {"hp": 100, "ac": 12, "abilities": {"int": 20}, "type": "humanoid", "legendary_resistance": 1}
    return FifthMonster(id=key, name=key.title(), actions=[staff], casting=casting, **stats)


class Duel(Fight):
    """Sage, an ally, and Rival, a foe, know just these spells. Ada is a hero, and Post a foe that takes any blow."""

    def __init__(self, *spells, rulebook=NEW):
        super().__init__(rulebook=rulebook)
        entries, own = self.content.entries, {key: caster(key, spells) for key in ("sage", "rival")}
        self.content.entries = lambda kind: own if kind is MONSTERS else entries(kind)
        self.spawn("sage", side="ally")
        self.spawn("rival")
        self.add("Ada", max_hp=200, ac=12)
        self.add("Post", "foe", 500, ac=10)
        self.spell = spells[0]

    def cast(self, *targets, spell=None, by="sage", **fields):
        return self.send("cast", by, spell=spell or self.spell, targets=list(targets), **fields)

    def swing(self, by, target, *faces):
        return self.send("attack", by, action="staff", targets=[target], faces=list(faces))

    def use(self, creature, under, *targets, **fields):
        self.send("feature.use", creature, feature=f"under.{under}", targets=list(targets), **fields)

    def lost(self, key):
        return self.creature(key)["max_hp"] - self.hp(key)


def test_no_spell_is_cast_in_silence():
    spells = [
        spell for spell in built_in(SPELLS, NEW).values() if not spell.does("weapon_attack", "summon", "transform")
    ]
    for at in range(0, len(spells), 60):
        table = Duel(*(spell.id for spell in spells[at : at + 60]))
        start = table.game
        for spell in spells[at : at + 60]:
            table.game = start
            result = table.cast(*["post"] * (spell.activity.targets.who != "self"), spell=spell.id)
            assert spell.activity.effects or result["by_hand"], spell.id


ROLLS = """
    cure-wounds 1 2d8+5; cure-wounds 3 6d8+5; healing-word 2 4d4+5; mass-healing-word 4 3d4+5; mass-cure-wounds 6 6d8+5;
    prayer-of-healing 3 3d8; false-life 2 2d4+9; inflict-wounds 2 3d10; chill-touch 0 3d10; poison-spray 0 3d12;
    vicious-mockery 0 3d6; spiritual-weapon 3 2d8+5; arcane-sword 7 4d12+5; flame-blade 3 4d6+5; circle-of-death 7 10d8;
    conjure-animals 4 4d10; conjure-celestial 8 7d12; conjure-elemental 6 9d8; conjure-fey 7 4d12+5;
    conjure-woodland-beings 5 6d8; chromatic-orb 2 4d8; dissonant-whispers 2 4d6; ice-storm 5 3d10; mind-spike 3 4d8;
    power-word-kill 9 12d12; ray-of-sickness 2 3d8; sorcerous-burst 0 3d8!; vitriolic-sphere 5 12d4; weird 9 10d10;
    divine-smite 2 3d8; searing-smite 2 2d6; shining-smite 3 3d6; wind-wall 3 4d8; contagion 5 11d8; tsunami 8 6d10
"""


@pytest.mark.parametrize(("spell", "level", "dice"), [row.split() for row in ROLLS.split(";")])
def test_a_spell_rolls_its_published_dice(spell, level, dice):
    table, activity = Duel(spell), built_in(SPELLS, NEW)[spell].activity
    faces = [HIT] if activity.attack else [FAIL] if activity.save else []
    table.cast(*["post"] * (activity.targets.who != "self"), level=int(level) or None, faces=faces)
    assert dice in table.rolled


@pytest.mark.parametrize(
    ("d20", "weapon", "smite", "dice", "lost"),
    [(HIT, [4], [3, 5], "2d8", 6 + 8), (CRITICAL, [4, 1], [3, 5, 8, 8], "4d8", 7 + 24)],
)
def test_a_smite_joins_the_hit_before_it(d20, weapon, smite, dice, lost):
    table = Duel("divine-smite")
    card = table.swing("sage", "post", d20, *weapon)["attack"]
    table.cast(faces=smite)
    assert (table.rolled, table.lost("post"), table.slots("sage")[1]) == ([dice], lost, 8)
    table.send("attack.amend", attack=card, to="half")
    assert table.lost("post") == lost // 2


def test_a_smite_and_its_hit_are_one_blow_to_concentration():
    table = Duel("divine-smite", "blur")
    table.cast(spell="blur", by="rival")
    table.swing("sage", "rival", HIT, HIT, 6, 11)
    assert table.focus("rival")
    table.cast("rival", faces=[8, 8])
    assert (table.lost("rival"), table.focus("rival")) == (24, None)


def test_a_smite_after_a_miss_is_refused():
    table = Duel("divine-smite")
    table.swing("sage", "post", 2)
    table.refuses("no hit of this turn fits", "cast", "sage", spell="divine-smite", targets=["post"])
    assert table.slots("sage")[1] == 9


def test_a_smite_joins_a_melee_weapons_hit_and_only_once():
    table = Duel("divine-smite", "fire-bolt")
    table.cast("post", spell="fire-bolt", faces=[HIT])
    table.refuses("no hit of this turn fits", "cast", "sage", spell="divine-smite")
    table.swing("sage", "post", HIT)
    table.refuses("no hit of this turn fits", "cast", "sage", spell="divine-smite", targets=["rival"])
    table.cast()
    table.refuses("no hit of this turn fits", "cast", "sage", spell="divine-smite")


def test_minor_elementals_add_to_melee_hits_and_on_request_to_ranged_ones():
    table = Duel("conjure-minor-elementals", "fire-bolt")
    table.cast(level=5, option="Cold")
    table.swing("sage", "post", HIT)
    assert table.rolled[1:] == ["1d6+2", "3d8"]
    table.cast("post", spell="fire-bolt", faces=[HIT])
    assert table.rolled[1:] == ["3d10"]
    lost = table.lost("post")
    table.use("sage", "conjure minor elementals", "post", option="Acid", faces=[1, 2, 3])
    assert table.lost("post") == lost + 6


def test_searing_smite_burns_each_turn_until_a_save():
    table = Duel("searing-smite")
    table.begin("sage", "post", "ada", "rival")
    table.swing("sage", "post", HIT, 1)
    table.cast(faces=[2])
    table.next(faces=[FAIL, 4])
    assert (table.lost("post"), table.conditions("post")) == (9, {"searing smite"})
    table.next(3)
    table.next(faces=[PASS, 6])
    assert (table.lost("post"), table.conditions("post")) == (15, set())


@pytest.mark.parametrize(
    ("rulebook", "attacks", "lost", "left"),
    [
        (NEW, [[HIT, 1, 2, 3]], 0, True),
        (NEW, [[HIT, 1, 2, 2, 4]], 6, True),
        (NEW, [[2], [HIT, 6, 1, 1], [HIT, 6, 1], [HIT, 2, 1]], 3, True),
        (NEW, [[HIT, 6, 1, 1], [HIT, 6, 1], [HIT, 3]], 0, False),
        (OLD, [[HIT, 5, 4]], 6, True),
        (OLD, [[HIT, 6], [HIT, 7, 1]], 3, True),
        (OLD, [[HIT, 6], [HIT, 8], [4, 11]], 0, True),
        (OLD, [[HIT, 6], [HIT, 8], [5, 11]], 0, False),
    ],
)
def test_mirror_images_take_hits_until_none_is_left(rulebook, attacks, lost, left):
    table = Duel("mirror-image", rulebook=rulebook)
    table.cast()
    for faces in attacks:
        table.swing("rival", "sage", *faces)
    assert (table.lost("sage"), "mirror image" in table.conditions("sage")) == (lost, left)


@pytest.mark.parametrize("rulebook", [OLD, NEW])
@pytest.mark.parametrize(("faces", "lost"), [([HIT, 14], 0), ([HIT, 15, 3], 5)])
def test_sanctuary_asks_a_save_of_each_attacker(rulebook, faces, lost):
    table = Duel("sanctuary", rulebook=rulebook)
    table.cast("ada")
    table.swing("rival", "ada", *faces)
    assert table.lost("ada") == lost


@pytest.mark.parametrize(
    ("rulebook", "level", "face", "lost", "slots"),
    [(NEW, 3, 14, 0, 9), (NEW, 3, 15, 8, 8), (OLD, 3, 1, 0, 8), (OLD, 5, 9, 10, 8), (OLD, 5, 10, 0, 8)],
)
def test_counterspell_takes_the_last_spell_back(rulebook, level, face, lost, slots):
    table = Duel("counterspell", "fireball", rulebook=rulebook)
    table.cast("ada", spell="fireball", by="rival", level=level, faces=[FAIL, *[1] * (level + 5)])
    table.cast("rival", faces=[face])
    assert (table.lost("ada"), table.slots("rival")[level]) == (lost, slots)


def test_a_legendary_resistance_brings_a_countered_spell_back():
    table = Duel("counterspell", "hold-person")
    table.cast("ada", spell="hold-person", by="rival", faces=[FAIL])
    card = table.cast("rival", faces=[FAIL])["attack"]
    assert (table.conditions("ada"), table.focus("rival"), table.slots("rival")[2]) == (set(), None, 9)
    table.send("attack.amend", attack=card, to="resist")
    assert (table.conditions("ada"), table.slots("rival")[2]) == ({"paralyzed"}, 8)
    table.send("concentrate", "rival")
    assert not table.conditions("ada")


def test_a_countered_acid_arrow_does_not_splash():
    table = Duel("counterspell", "acid-arrow")
    table.cast("ada", spell="acid-arrow", by="rival", faces=[HIT, 4, 4, 4, 4])
    table.cast("rival", faces=[FAIL])
    assert (table.lost("ada"), table.conditions("ada")) == (0, set())


@pytest.mark.parametrize(("faces", "lost"), [([HIT, 7, FAIL, PASS, 2, 3], (12, 0)), ([2, PASS, FAIL, 2, 3], (0, 5))])
def test_ice_knife_is_aimed_at_one_and_bursts_on_all(faces, lost):
    table = Duel("ice-knife")
    table.cast("post", "rival", faces=faces)
    assert (table.lost("post"), table.lost("rival")) == lost


@pytest.mark.parametrize(("second", "asleep"), [(FAIL, True), (PASS, False)])
def test_sleep_takes_two_saves_and_ends_with_concentration(second, asleep):
    table = Duel("sleep")
    table.begin("sage", "post", "ada", "rival")
    table.cast("post", faces=[FAIL])
    assert table.conditions("post") == {"incapacitated"}
    table.next()
    table.next(faces=[second])
    assert table.conditions("post") == ({"unconscious", "prone"} if asleep else set())
    assert bool(table.focus("sage")) == asleep
    if asleep:
        table.send("concentrate", "sage")
        assert table.conditions("post") == {"prone"}


@pytest.mark.parametrize("spell", ["hex", "hunters-mark"])
def test_a_mark_adds_to_its_casters_attack_rolls_alone(spell):
    table = Duel(spell, "fire-bolt", "sacred-flame")
    table.cast("post")
    table.swing("sage", "post", HIT, 1, 6)
    table.cast("post", spell="fire-bolt", faces=[HIT, 1, 1, 1, 6])
    assert table.lost("post") == 9 + 9
    table.cast("post", spell="sacred-flame", faces=[FAIL, 1, 1, 1])
    table.swing("rival", "post", HIT, 1)
    assert table.lost("post") == 18 + 3 + 3


@pytest.mark.parametrize(("skill", "dice"), [("sleight-of-hand", "1d20+1d4"), ("stealth", "1d20")])
def test_guidance_helps_one_skill_every_time(skill, dice):
    table = Duel("guidance")
    table.cast("sage", option="Sleight of Hand")
    for _ in range(2):
        table.send("check", "sage", skill=skill)
        assert table.rolled == [dice]


def test_resistance_takes_a_die_off_the_last_blow():
    table = Duel("resistance")
    table.cast("ada", option="Bludgeoning")
    table.swing("rival", "ada", HIT, 6)
    table.use("ada", "resistance", faces=[3])
    assert table.lost("ada") == 5


@pytest.mark.parametrize("spell", ["sleet-storm", "earthquake"])
@pytest.mark.parametrize(("face", "kept"), [(FAIL, False), (PASS, True)])
def test_a_fall_breaks_concentration(spell, face, kept):
    table = Duel(spell, "blur")
    table.cast(spell="blur", by="rival")
    table.cast("rival", faces=[face])
    assert bool(table.focus("rival")) == kept


def test_harm_leaves_a_maximum_of_one():
    table = Duel("harm")
    table.add("Kit", max_hp=50)
    table.cast("kit", faces=[FAIL, *[4] * 14])
    assert (table.creature("kit")["max_hp"], table.status("kit")) == (1, "dying")


@pytest.mark.parametrize("rulebook", [OLD, NEW])
@pytest.mark.parametrize(("by", "charmed"), [("sage", False), ("rival", True)])
def test_a_charm_ends_on_damage_from_its_casters_side(rulebook, by, charmed):
    table = Duel("charm-person", rulebook=rulebook)
    table.cast("post", faces=[FAIL])
    table.swing(by, "post", HIT, 1)
    assert ("charmed" in table.conditions("post")) == charmed


def test_the_hands_grip_ends_with_the_spell():
    table = Duel("arcane-hand")
    table.cast(level=6)
    table.use("sage", "arcane hand", "post", option="Grip", faces=[FAIL])
    table.use("sage", "arcane hand", "post", option="Crush")
    assert table.rolled == ["6d6+5"]
    table.use("sage", "arcane hand", "post", option="Fist", faces=[HIT])
    assert table.rolled[-1] == "7d8"
    table.send("concentrate", "sage")
    assert not table.conditions("post")


def test_conjure_celestial_heals_friends_and_sears_foes():
    table = Duel("conjure-celestial")
    table.send("hit", "ada", amount=50)
    table.cast("post", "ada", faces=[FAIL, *[2] * 6, *[3] * 4])
    assert (table.lost("post"), table.lost("ada")) == (12, 50 - 17)


def test_prayer_of_healing_works_once_between_long_rests():
    table = Duel("prayer-of-healing")
    table.send("hit", "ada", amount=50)
    table.cast("ada", faces=[8, 8])
    table.cast("ada")
    assert table.lost("ada") == 34


def test_aura_of_life_raises_the_dying_as_their_turn_starts():
    table = Duel("aura-of-life")
    table.begin("sage", "ada", "post", "rival")
    table.cast("ada")
    table.send("hit", "ada", amount=200)
    table.next()
    assert (table.hp("ada"), table.status("ada")) == (1, "up")


def adept(kind, level, cantrip, weapon):
    """Intelligence and Wisdom give +2, and Strength -1."""
    table = Fight(rulebook=NEW)
    picks = {"cantrips": [cantrip], "background-scores": ["dex", "con"], "background-point": ["con"]}
    table.make(kind, "dwarf", level, (8, 10, 12, 14, 15, 13), creature="hero", background="criminal", picks=picks)
    table.wield("hero", weapon)
    table.add("Post", "foe", 500, ac=10)
    return table


@pytest.mark.parametrize(
    ("level", "option", "rolls"),
    [
        (1, "Mace", None),
        (1, "Spear", [("1d20+4", "True Strike"), ("1d6+2", "Piercing damage")]),
        (3, "Spear, two hands, radiant", [("1d20+4", "True Strike"), ("1d8+2", "Radiant damage")]),
    ],
)
def test_true_strike_swings_a_weapon_with_the_casting_ability(level, option, rolls):
    table = adept("wizard", level, "true-strike", "spear")
    table.wield("hero", "greatsword")
    offered = table.row("hero", "spells", "true-strike")["options"]
    assert "Spear, radiant" in offered and not any("Greatsword" in each for each in offered)
    cast = {"spell": "true-strike", "targets": ["post"], "option": option, "faces": [HIT]}
    if rolls is None:
        table.refuses("not one of its options", "cast", "hero", **cast)
    else:
        table.send("cast", "hero", **cast)
        assert [(roll.expr, roll.label.lower()) for roll in table.outcome.rolls] == [(d, n.lower()) for d, n in rolls]


def test_true_strike_adds_radiant_dice_from_level_5():
    table = adept("wizard", 11, "true-strike", "spear")
    table.send("cast", "hero", spell="true-strike", targets=["post"], option="Spear", faces=[CRITICAL])
    assert table.rolled[-1] == "4d6"


@pytest.mark.parametrize(("level", "dice"), [(1, "1d8"), (5, "1d10"), (11, "1d12"), (17, "2d6")])
def test_shillelagh_grows_and_deals_force(level, dice):
    table = adept("druid", level, "shillelagh", "club")
    table.send("cast", "hero", spell="shillelagh")
    table.send("attack", "hero", action="club", targets=["post"], faces=[HIT])
    roll = table.outcome.rolls[1]
    assert (roll.expr.rpartition("+")[0].replace("1d6+1d6", "2d6"), roll.label.lower()) == (dice, "force damage")


def test_a_smite_does_not_roll_a_topple_again():
    table = Fight(rulebook=NEW)
    table.hero("paladin", 2, "dwarf", paladin_masteries=["maul", "longsword"])
    table.wield("paladin", "maul")
    table.add("Post", "foe", 500, ac=10)
    table.send("attack", "paladin", action="maul", targets=["post"], faces=[HIT, 1, 1, FAIL])
    hp = table.hp("post")
    table.send("cast", "paladin", spell="divine-smite", faces=[2, 3])
    assert (table.rolled, hp - table.hp("post"), table.conditions("post")) == (["2d8"], 5, {"prone"})
    assert table.slots("paladin") == {1: 2}  # the first of the day is free


def test_enthrall_takes_ten_off_both_perceptions():
    table = Duel("enthrall")
    table.cast("rival", faces=[FAIL])
    table.send("check", "rival", skill="perception")
    assert (table.rolled, table.sheet("rival")["passive_perception"]) == (["1d20-10"], 0)


def test_a_chromatic_orb_may_leap_in_its_own_turn_alone():
    table = Duel("chromatic-orb")
    table.begin("sage", "post", "ada", "rival")
    table.cast("post", option="Cold", faces=[HIT, 2, 2, 5])
    table.use("sage", "chromatic orb", "rival", faces=[HIT, 1, 2, 3])
    assert (table.lost("post"), table.lost("rival"), table.slots("sage")[1]) == (9, 6, 8)
    table.next()
    assert not table.conditions("sage")


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))
def test_random_casting_keeps_every_spell_playable(seed):
    """Any spell meets any other, with amendments and undo, and only a refusal may come of it."""
    pick, spells = random.Random(seed), [spell for spell in built_in(SPELLS, NEW).values() if spell.activity.effects]
    answers = ["counterspell", "divine-smite", "mirror-image", "sanctuary", "shield"]
    for own_rolls in (False, True):
        known = list(dict.fromkeys([*answers, *(spell.id for spell in pick.sample(spells, 50))]))
        table = Duel(*known)
        table.begin("sage", "rival", "ada", "post")
        table.send("table.rolls", own=own_rolls)
        played = 0
        for _ in range(250):
            by, target = pick.choice(["sage", "rival"]), pick.choice(["sage", "rival", "ada", "post"])
            spell = pick.choice(pick.choice([answers, known]))
            card = pick.choice([*table.game.records("fifth.cards"), "none"])
            cast = {"type": "cast", "creature": by, "spell": spell, "targets": [target]}
            others = [
                {"type": "attack", "creature": by, "action": "staff", "targets": [target]},
                {"type": "attack.amend", "attack": card, "to": pick.choice(["miss", "full", "resist"])},
                {"type": "creature.edit", "creature": by, "hp": 100},
                {"type": pick.choice(["fight.next", "undo"])},
            ]
            with suppress(Refusal):
                table.sends(pick.choice([cast, cast, *others]))
                played += 1
            assert all(0 <= each.hp <= each.max_hp for each in table.game.creatures.values())
        assert played > 50


@pytest.mark.parametrize(
    ("spell", "face", "dice"), [("faerie-fire", FAIL, "2d20kh1+5"), ("starry-wisp", HIT, "1d20+5")]
)
def test_a_glow_takes_the_good_of_being_invisible(spell, face, dice):
    table = Duel(spell)
    table.send("condition.add", "rival", name="invisible")
    table.cast("rival", faces=[face, face][: 1 + (face == HIT)])
    table.swing("sage", "rival")
    assert table.rolled[0] == dice
