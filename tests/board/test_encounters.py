import itertools
import random
import re
from collections import Counter
from typing import get_args

import pytest

from tablekeep.hub.engine.board.budget import BANDS, Budget, budget_of
from tablekeep.hub.engine.board.fill import propose
from tablekeep.hub.engine.deciding.intent import INTENTS
from tablekeep.hub.engine.entries.monsters import MONSTERS, Role
from tablekeep.hub.engine.game.actors import DISPLAY, Actor
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, Malformed, NotFound
from tests.board.boards import CATALOG, BoardEvening
from tests.support.evenings import play_evening
from tests.support.game import EVERY_RULEBOOK, Evening

THEMES = sorted({theme for threat in CATALOG.values() for theme in threat.themes})
BOARD_INTENTS = {kind for kind, intent in INTENTS.items() if ".board." in intent.__module__}


def planned(*threats, rulebook=None):
    table = Evening(rulebook=rulebook)
    table.add("Oda")
    table.add("Tosh")
    table.send("encounter.plan", encounter="e", name="Weir", tier=1, threats=list(threats))
    return table


def plan(table):
    return table.view()["encounters"]["e"]


def test_the_catalog_has_every_role_twice_and_every_theme_at_every_tier():
    assert len(CATALOG) >= 104
    assert len(THEMES) == 22
    roles = Counter((threat.role, threat.tier) for threat in CATALOG.values())
    themes = Counter((theme, threat.tier) for threat in CATALOG.values() for theme in threat.themes)
    assert min(roles[pair] for pair in itertools.product(get_args(Role), range(1, 5))) >= 2
    assert min(themes[pair] for pair in itertools.product(THEMES, range(1, 5))) >= 2
    for text in ("name", "description", "signature"):
        assert len({getattr(threat, text) for threat in CATALOG.values()}) == len(CATALOG)


@pytest.mark.parametrize(
    ("tier", "party", "cost"), [(1, 4, 1), (1, 3, 1), (1, 2, 2), (2, 2, 4), (2, 1, 7), (3, 1, 12), (4, 1, 20)]
)
def test_tier_scales_the_cost(tier, party, cost):
    assert budget_of([("elite", tier, 1)], party, 4) == (cost, 8)


def test_a_band_includes_its_lower_bound():
    edges = {"easy": 12, "standard": 22.5, "hard": 37.5, "deadly": 52.5, "overwhelming": 75}
    for (band, cost), below in zip(edges.items(), BANDS, strict=False):
        assert (Budget(cost, 30).band, Budget(cost - 0.125, 30).band) == (band, below)


def test_a_fill_reaches_every_band_and_nearly_always_within_its_theme():
    dice, catalog, strayed = random.Random(1), list(CATALOG.values()), 0
    cases = list(itertools.product(THEMES, range(1, 5), BANDS, (1, 4, 7)))
    for theme, tier, band, heroes in cases:
        counts = propose(catalog, theme, tier, Budget(0, 2 * heroes), band, dice.randrange)
        assert budget_of([(CATALOG[k].role, CATALOG[k].tier, n) for k, n in counts.items()], tier, heroes).band == band
        off_theme = any(theme not in CATALOG[key].themes for key in counts)
        assert not off_theme or heroes == 1, (theme, tier, band, heroes)
        strayed += off_theme
    assert strayed < len(cases) / 20


def test_a_fill_keeps_the_gms_own_lines_and_replaces_its_last_proposal():
    table = planned({"threat": "candle-rat"})
    for band in ("deadly", "standard"):
        table.send("encounter.fill", encounter="e", band=band, theme="swamp")
        assert plan(table)["budget"]["band"] == band
        assert [line["key"] for line in plan(table)["threats"] if not line["proposed"]] == ["candle-rat"]
    table.send("encounter.add", encounter="e", threats=[{"threat": "old-millpond"}])
    with pytest.raises(Conflict, match="already cost more"):
        table.send("encounter.fill", encounter="e", band="easy")
    with pytest.raises(NotFound, match="theme"):
        table.send("encounter.fill", encounter="e", band="deadly", theme="jazz")


def test_the_base_follows_the_heroes_who_are_here():
    table = planned({"threat": "toll-ogre"})
    assert plan(table)["budget"]["band"] == "standard"
    table.send("creature.away", "tosh")
    assert (plan(table)["budget"]["base"], plan(table)["budget"]["band"]) == (2, "hard")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ({"name": "Troll"}, Malformed),
        ({"name": "Troll", "role": "king", "tier": 1}, Malformed),
        ({"threat": "toll-ogre", "role": "minion", "tier": 1}, Malformed),
        ({"threat": "toll-ogre", "count": 51}, Malformed),
        ({"threat": "none"}, NotFound),
        ({"monster": "none"}, NotFound),
    ],
)
def test_a_bad_line_is_refused(line, refusal):
    with pytest.raises(refusal):
        planned(line)


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
def test_one_intent_starts_the_fight_and_one_undo_takes_it_back(rulebook):
    own = {"name": "Eelfolk", "role": "brute", "tier": 2}
    table = planned({"threat": "weir-eel", "count": 2}, {"monster": "goblin"}, own, rulebook=rulebook)
    table.add("Bystander", "foe")
    made = table.send("encounter.deploy", encounter="e", hidden=True, start=True)["creatures"]
    assert [table.creature(key)["name"] for key in made] == ["Weir Eel 1", "Weir Eel 2", "Goblin", "Eelfolk"]
    assert table.creature(made[0])["max_hp"] == {"cairn": 3}.get(rulebook, CATALOG["weir-eel"].hp)
    assert set(table.fight["order"]) == {"oda", "tosh", *made}
    goblin = {"dragonbane": 2, "generic": 0.5, "bx": 0.5, "fifth": 1, "fifth-2024": 0.5, "data": 0.5}[table.rulebook]
    assert table.view()["afield"]["cost"] == 2 * 2 + 3 * 1.75 + goblin
    assert not re.search(r"\beel", str(table.view(DISPLAY)).lower())
    table.send("undo")
    assert (table.fight, table.view()["afield"], len(table.game.creatures)) == (None, None, 3)


def test_a_plan_outlives_its_pack():
    table = planned({"monster": "goblin"})
    packs = table.content.entries
    table.content.entries = lambda kind: {} if kind is MONSTERS else packs(kind)
    (goblin,) = table.send("encounter.deploy", encounter="e")["creatures"]
    assert table.creature(goblin)["hp"] == 7


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
def test_a_threat_swapped_in_the_fight_is_as_one_brought_in_and_keeps_its_place(rulebook):
    table, fresh = (planned({"threat": key, "count": 2}, rulebook=rulebook) for key in ("toll-ogre", "kiln-ox"))
    hurt, whole = table.send("encounter.deploy", encounter="e", start=True)["creatures"]
    ox = fresh.creature(fresh.send("encounter.deploy", encounter="e", start=True)["creatures"][1])
    table.send("creature.edit", hurt, hp=table.creature(hurt)["hp"] // 3)
    order = table.fight["order"]
    assert table.send("encounter.swap", source="toll-ogre", target="kiln-ox")["budget"]["cost"] == 10.5
    for member in ("name", "hp", "max_hp", "ac", "sheet", "threat"):
        assert table.creature(whole)[member] == ox[member]
    assert (table.creature(hurt)["health"], table.fight["order"]) == ("bloodied", order)


def test_a_swap_needs_the_same_role_within_one_tier():
    table = planned({"threat": "toll-ogre"})
    for target in ("toll-ogre", "weir-eel", "slag-giant"):
        with pytest.raises(Conflict, match="another brute"):
            table.send("encounter.swap", encounter="e", source="toll-ogre", target=target)
    table.send("encounter.swap", encounter="e", source="toll-ogre", target="rimeback-boar")
    assert [line["name"] for line in plan(table)["threats"]] == ["Rimeback Boar"]


@pytest.mark.parametrize("rulebook", EVERY_RULEBOOK)
def test_an_extra_gets_a_name_and_becomes_a_hero(rulebook):
    table = planned(rulebook=rulebook)
    table.send("place.save", place="mine", name="Mine")
    leader = {"name": "Foreman", "max_hp": 20}
    dwarves = {"name": "Angry dwarf", "max_hp": 9, "ac": 3, "count": 4, "leader": leader, "notes": "unpaid"}
    table.send("npc.save", npc="dwarves", place="mine", **dwarves)
    made = table.send("npc.put_out", npc="dwarves")["creatures"]
    assert [table.creature(key)["name"] for key in made] == [*(f"Angry dwarf {n}" for n in "1234"), "Foreman"]
    table.send("fight.start")
    table.send("npc.name", made[1], name="Borrin")
    person = table.send("npc.name", made[1], name="Borin")["npc"]
    assert table.view()["places"]["mine"]["npcs"] == ["dwarves", person]
    assert table.view()["npcs"][person]["name"] == "Borin"

    table.send("npc.promote", made[1])
    ann = table.join("Ann")
    table.send("hero.claim", made[1], by=ann)
    hp = 5 if rulebook == "forged" else 9  # there a hero's are the free slots of harm
    assert [table.creature(made[1], ann)[member] for member in ("name", "side", "hp", "ac")] == ["Borin", "hero", hp, 3]
    assert table.creature(made[1])["notes"] == "unpaid"
    (slot,) = [slot for slot in table.fight["slots"] if made[1] in slot["creatures"]]
    assert made[0] not in slot["creatures"]


def test_a_place_passes_over_what_is_removed_until_that_is_undone():
    table = planned()
    table.send("map.create", grid="hex", cols=4, rows=4)
    (map_id,) = table.view()["maps"]
    table.send("place.save", place="inn", name="Inn", encounters=["e"], maps=[map_id])
    table.send("encounter.remove", encounter="e")
    assert table.view()["places"]["inn"] == {"name": "Inn", "notes": "", "npcs": [], "maps": [map_id], "encounters": []}
    table.send("undo")
    assert table.view()["places"]["inn"]["encounters"] == ["e"]
    with pytest.raises(NotFound, match="map"):
        table.send("place.save", place="inn", maps=["none"])


@pytest.mark.parametrize("kind", sorted(BOARD_INTENTS))
def test_only_the_gm_works_the_board(kind):
    table = planned()
    for actor in (table.join("Ann"), DISPLAY, Actor("seat", "token", "oda")):
        with pytest.raises(Forbidden):
            table.send(kind, by=actor)


def test_random_evenings_keep_undo_exact_patches_true_and_plans_secret():
    accepted = sum((play_evening(BoardEvening(seed), 250) for seed in range(6)), Counter())
    assert accepted.keys() >= BOARD_INTENTS
