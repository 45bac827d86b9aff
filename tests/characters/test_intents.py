"""Making, advancing, equipping and correcting characters, and who may."""

import pytest

from tablekeep.hub.engine.deciding.intent import RULEBOOK_INTENTS
from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, Malformed, NotFound
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import character_in
from tests.characters.builds import Party, check_whys, scores


@pytest.fixture
def party():
    return Party()


def test_who_may_send_what():
    own = {kind: set(i.senders) for kind, i in RULEBOOK_INTENTS["fifth"].items() if ".characters." in i.__module__}
    verbs = ("scores", "create", "advance", "prepare", "equip", "carry", "coins", "copy", "reject")
    phones = [f"character.{verb}" for verb in verbs]
    gm = ["sheet.adjust", "sheet.unadjust", "creature.edit", "character.approve"]
    assert own == {kind: {"gm", "player"} for kind in (*phones, "sheet.edit")} | {kind: {"gm"} for kind in gm}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"method": "point-buy", "six": (15, 15, 15, 9, 8, 8)}, "27 points, and these scores cost 28"),
        ({"method": "point-buy", "six": (16, 8, 8, 8, 8, 8)}, "from 8 to 15"),
        ({"six": (15, 15, 13, 12, 10, 8)}, "standard array is 15, 14"),
        ({"method": "rolled", "six": (19, 8, 8, 8, 8, 8)}, "from 3 to 18"),
        ({"abilities": {"str": 15}}, "Missing: Dexterity"),
        ({"kind": "pirate"}, "“pirate” is not one of the choices"),
        ({"kind": "wizard", "armor": "chain-mail"}, "proficiency with heavy armour"),
        ({"kind": "monk", "shield": True}, "proficiency with shields"),
        ({"armor": "shield"}, "suit of armour"),
        ({"subclass": "champion"}, "Needs Fighter level 3"),
        ({"subclass": "life", "level": 3}, "“life” is not one"),
        ({"picks": {"cantrips": ["light"]}}, "no choice “cantrips”"),
        ({"kind": "wizard", "picks": {"spells": ["fireball"]}}, "slots of level 3, from Wizard level 5"),
        ({"kind": "wizard", "picks": {"spells.prepared": ["sleep"]}}, "“sleep” is not one"),
        ({"kind": "cleric", "picks": {"spells.prepared": ["bless"]}}, "Already had from"),
        ({"kind": "wizard", "level": 5, "picks": {"spells": ["fireball", "fly", "haste"]}}, "only 2 can be of level 3"),
    ],
)
def test_an_illegal_build_names_its_requirement(party, fields, cause):
    with pytest.raises(Conflict, match=cause):
        party.make(fields.get("kind", "fighter"), **{key: value for key, value in fields.items() if key != "kind"})


def test_a_score_stops_at_20(party):
    hero = party.make(level=4, method="rolled", six=(18, 10, 10, 10, 10, 10))
    key = next(each["id"] for each in party.sheet(hero)["pending"] if "improvement" in each["name"])
    with pytest.raises(Conflict, match="limit of 20"):
        party.send("character.advance", hero, picks={key: ["str"], f"{key}.2": ["str"]})


def test_a_player_builds_only_for_themselves(party):
    ann, bo = party.join("Ann"), party.join("Bo")
    hero = party.make(by=ann)
    assert party.creature(hero)["player"] == ann.id
    with pytest.raises(Forbidden):
        party.make(by=ann, player=bo.id)
    for kind, fields in (("advance", {"level": 2}), ("coins", {"amount": 1}), ("carry", {"item": "torch"})):
        with pytest.raises(Forbidden):
            party.send(f"character.{kind}", hero, by=bo, **fields)


def test_a_players_rolled_scores_are_the_hubs_and_are_used_once(party):
    ann = party.join("Ann")
    with pytest.raises(Conflict, match="roll them first"):
        party.make(by=ann, method="rolled")
    rolled = party.send("character.scores", by=ann)["scores"]
    with pytest.raises(Conflict, match="rolled already"):
        party.send("character.scores", by=ann)
    with pytest.raises(Conflict, match="The hub rolled"):
        party.make(by=ann, method="rolled", six=(18,) * 6)
    party.make(by=ann, method="rolled", six=rolled[::-1])
    with pytest.raises(Conflict, match="roll them first"):
        party.make(by=ann, method="rolled", six=rolled)


def test_a_level_adds_its_hit_points_and_keeps_the_wounds(party):
    ann = party.join("Ann")
    hero = party.make(level=2, by=ann)
    party.send("hit", hero, amount=5)
    party.send("character.advance", hero, by=ann, level=3)
    assert (party.creature(hero)["hp"], party.creature(hero)["max_hp"], party.sheet(hero)["subclass"]) == (
        23,
        28,
        "Champion",
    )
    party.send("undo")
    assert (party.creature(hero)["hp"], party.creature(hero)["max_hp"], party.sheet(hero)["subclass"]) == (15, 20, None)


@pytest.mark.parametrize(
    "change",
    [
        {"level": 2},
        {"class": "wizard"},
        {"abilities": scores(8, 10, 12, 13, 14, 15)},
        {"picks": {"spells": ["shield"]}},
    ],
)
def test_only_the_gm_changes_what_was_chosen(party, change):
    ann = party.join("Ann")
    hero = party.make("sorcerer", level=3, by=ann, picks={"spells": ["sleep"]})
    with pytest.raises(Conflict, match=r"[Oo]nly the GM"):
        party.send("character.advance", hero, by=ann, **change)
    party.send("character.advance", hero, **change)
    check_whys(party.creature(hero))


def test_a_new_level_swaps_one_known_spell(party):
    ann = party.join("Ann")
    hero = party.make("sorcerer", by=ann, picks={"spells": ["sleep", "shield"]})
    with pytest.raises(Conflict, match="only 1 may be swapped"):
        party.send("character.advance", hero, by=ann, level=2, picks={"spells": ["jump", "fog-cloud"]})
    party.send("character.advance", hero, by=ann, level=2, picks={"spells": ["sleep", "jump", "fog-cloud"]})
    assert [spell["id"] for spell in party.sheet(hero)["spells"]] == ["fog-cloud", "jump", "sleep"]


def test_a_wizard_prepares_from_its_book_and_casts_its_rituals_unprepared(party):
    hero = party.make("wizard", picks={"spells": ["sleep", "identify"], "spells.copied": ["shield", "jump"]})
    party.send("character.prepare", hero, spells=["sleep", "shield"])
    ways = {spell["id"]: spell["ways"] for spell in party.sheet(hero)["spells"]}
    assert ways == {"sleep": ["slot"], "shield": ["slot"], "identify": ["ritual"]}
    with pytest.raises(Conflict, match="at most 2"):
        party.send("character.prepare", hero, spells=["sleep", "shield", "jump"])
    party.send("sheet.adjust", hero, to="scores.int", label="Feebled", value=-4)
    assert party.sheet(hero)["prepared"] == {"count": 1, "max": 1}


def test_starting_equipment_comes_once(party):
    hero = party.make("barbarian")
    carried, coins = party.sheet(hero)["inventory"], party.sheet(hero)["coins"]
    party.send("character.advance", hero, level=2)
    assert (party.sheet(hero)["inventory"], party.sheet(hero)["coins"]) == (carried, coins)
    for level in (3, 4):
        party.send("character.advance", hero, level=level, background="acolyte")
        assert party.sheet(hero)["coins"]["gp"] == 15


def test_one_suit_of_armour_at_a_time_and_none_once_it_is_sold(party):
    hero = party.make(armor="chain-mail", shield=True)
    party.wield(hero, "leather-armor")
    assert party.creature(hero)["ac"] == 11 + 2 + 2
    party.send("character.carry", hero, item="leather-armor", count=-1)
    assert party.creature(hero)["ac"] == 10 + 2 + 2
    with pytest.raises(Conflict, match="only 0 carried"):
        party.send("character.carry", hero, item="leather-armor", count=-1)


def test_an_item_is_found_by_name_or_carried_as_written(party):
    hero = party.make()
    for name in ("longsword", "A glass eye", "a glass EYE"):
        party.send("character.carry", hero, name=name)
    sword, eye = party.sheet(hero)["inventory"][-2:]
    assert (sword["id"], sword["wearable"], eye["name"], eye["count"]) == ("longsword", True, "A glass eye", 2)
    with pytest.raises(NotFound):
        party.send("character.carry", hero, item="moon")


def test_paying_makes_change(party):
    hero = party.make()
    party.send("character.coins", hero, amount=2)
    party.send("character.coins", hero, coin="cp", amount=-13)
    assert party.sheet(hero)["coins"] == {"pp": 0, "gp": 1, "ep": 0, "sp": 8, "cp": 7}
    with pytest.raises(Conflict, match="1 sp, 3 cp short"):
        party.send("character.coins", hero, amount=-2)


def test_an_adjustment_flows_into_what_follows_from_it(party):
    hero = party.make(level=3)
    key = party.send("sheet.adjust", hero, to="scores.con", label="Amulet", value=4)["adjustment"]
    party.send("sheet.adjust", hero, to="saves", label="Ring", value=1)
    assert party.creature(hero)["max_hp"] == 34
    assert party.why(hero, "saves.con") == [("Constitution", 4), ("proficiency", 2), ("Ring", 1)]
    party.send("sheet.unadjust", hero, adjustment=key)
    assert party.creature(hero)["max_hp"] == 28
    with pytest.raises(NotFound, match="no number “luck”"):
        party.send("sheet.adjust", hero, to="luck", label="Clover", value=1)


def test_editing_cannot_get_round_the_rules(party):
    ann = party.join("Ann")
    hero = party.make(by=ann)
    party.add("Squire", player=ann.id)
    with pytest.raises(Forbidden):
        party.send("sheet.edit", hero, by=ann, sheet={"immune": ["fire"]})
    for member in ("character", "adjustments", "entered"):
        for creature, sender in ((hero, GM), ("squire", ann)):
            with pytest.raises(Malformed, match="no such field"):
                party.send("sheet.edit", creature, by=sender, sheet={member: {}})


def test_a_correction_is_an_adjustment_and_goes_on_following_the_armour(party):
    hero = party.make(armor="chain-mail")
    party.send("creature.edit", hero, ac=17, max_hp=20, hp=20, sheet={"initiative_bonus": 5, "resist": ["fire"]})
    party.wield(hero, "shield")
    creature = party.creature(hero)
    assert (creature["ac"], creature["hp"], creature["sheet"]["initiative_bonus"]) == (19, 20, 5)
    assert ("GM’s correction", 1) in party.why(hero, "ac")
    assert creature["sheet"]["resist"] == ["fire"]
    check_whys(creature)


def test_a_correction_to_a_monster_keeps_its_adjustments(party):
    party.send("creature.spawn", "orc", entry="orc")
    party.send("sheet.adjust", "orc", to="ac", label="Shield", value=2)
    party.send("creature.edit", "orc", ac=18, max_hp=30)
    assert party.why("orc", "ac") == [("as entered", 16), ("Shield", 2)]
    assert party.creature("orc")["max_hp"] == 30


def test_a_named_npc_becomes_a_character(party):
    ann = party.join("Ann")
    party.add("Mira", "ally", notes="owes the guild")
    party.send("hit", "mira", amount=3)
    party.send("fight.start")
    with pytest.raises(Forbidden):
        party.make(by=ann, replaces="mira")
    assert party.make(name="Mira", replaces="mira", player=ann.id) == "mira"
    mira = party.creature("mira")
    assert (mira["side"], mira["hp"], mira["max_hp"], mira["notes"], mira["player"]) == (
        "hero",
        9,
        12,
        "owes the guild",
        ann.id,
    )
    assert party.fight["order"] == ["mira"]


def test_a_character_outlives_its_packs(party):
    hero = party.make("cleric", level=3, armor="chain-mail", picks={"cantrips": ["light"]})
    before = party.creature(hero)
    party.content.entries = lambda kind: {}
    party.send("character.advance", hero, level=4)
    assert party.creature(hero)["max_hp"] > before["max_hp"]
    assert party.sheet(hero)["spells"] == before["sheet"]["spells"]


def test_a_level_up_that_was_begun_earlier_keeps_what_has_changed_since():
    party = Party()
    book = ["sleep", "shield", "mage-armor", "magic-missile", "alarm", "identify"]
    oda = party.make("wizard", picks={"spells": book, "spells.prepared": ["sleep"]})

    def build():
        return character_in(party.game.creatures[oda])[1].draft.model_dump(by_alias=True)

    base = build()
    party.send("character.advance", oda, picks={"spells.copied": ["grease", "jump"], "spells.prepared": ["grease"]})
    picks = base["picks"] | {"spells": [*book, "longstrider", "thunderwave"], "spells.prepared": ["sleep", "shield"]}
    party.send("character.advance", oda, **base | {"level": 2, "picks": picks | {"spells.copied": []}}, base=base)
    now = build()["picks"]
    assert (build()["level"], len(now["spells"]), now["spells.copied"]) == (2, 8, ["grease", "jump"])
    assert sorted(now["spells.prepared"]) == ["grease", "shield"]
