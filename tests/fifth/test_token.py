"""The real firmware draws the engine's seat views, and the engine takes the presses that come back."""

import json

from tablekeep.firmware.protocol import VERBS
from tablekeep.hub.engine.deciding.decide import read_intent
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.views.seat import intent_for, seat_view
from tests.token.test_journeys import run_on_token

SCRIPT = """
import json, drawing, steps
from buttons import DOWN, UP
token = steps.seated({screen!r}, **json.load(open("view.json")))
drawing.check_layout(token)
seen = [token.screen, steps.reading(token)]
{presses}
token.wait(2000)
print(json.dumps(seen + [token.link.answer()]))
"""


def press(table, folder, screen, presses="token.tap(DOWN)"):
    """Returns the screen in front and its words. With no `screen`, it is whichever comes forward."""
    (folder / "view.json").write_text(json.dumps(seat_view(table.game, "cleric")))
    done = run_on_token(SCRIPT.format(screen=screen, presses=presses), folder)
    assert done.returncode == 0, done.stdout + done.stderr
    front, words, sent = json.loads(done.stdout)
    seat = Actor("seat", "token", "cleric")
    for verb, number in sent:
        table.decide(seat, read_intent(seat, intent_for(table.game, "cleric", VERBS[verb], number), "fifth"))
    return front, words


def test_a_cleric_plays_from_the_token(table, tmp_path):
    table.hero("cleric", 3, six=(15, 14, 13, 12, 10, 8))
    assert "+3 STR" in press(table, tmp_path, "stats", "token.tap(UP); token.tap(DOWN)")[1]
    assert (table.outcome.rolls[0].label, table.rolled) == ("Dexterity save", ["1d20+2"])
    assert "+2 Acrobatics" in press(table, tmp_path, "skills")[1]
    assert table.outcome.rolls[0].label == "Acrobatics"
    assert "4/4" in press(table, tmp_path, "spells")[1]
    assert table.slots("cleric") == {1: 3, 2: 2}

    table.send("cast", "cleric", spell="bless", targets=["ada"])
    table.send("hit", "cleric", amount=1, faces=[15])
    words = press(table, tmp_path, "conc")[1]
    assert ("Bless" in words, "17 against 10" in words, table.focus("cleric")) == (True, True, "Bless")
    press(table, tmp_path, "conc", "token.hold(DOWN)")
    assert (table.focus("cleric"), table.conditions("ada")) == (None, set())

    call = table.send("call", skill="perception")["call"]
    front, words = press(table, tmp_path, None)
    assert (front, "Roll Perception" in words, table.view()["calls"][call]["waiting"]) == ("call", True, ["ada"])

    table.send("hit", "cleric", amount=table.hp("cleric"))
    assert press(table, tmp_path, None)[0] == "death"
    assert table.outcome.rolls[0].label == "Death save"


def test_pact_slots_are_told_apart_and_many_levels_fit(table, tmp_path):
    classes = [{"name": "Paladin", "level": 5}, {"name": "Warlock", "level": 2}]
    table.send("character.copy", creature="cleric", sheet={"name": "Oda", "classes": classes})
    press(table, tmp_path, "spells")
    rows = seat_view(table.game, "cleric")["spells"]["rows"]
    assert [row["value"] for row in rows] == ["5/6", "2/2", "1/2"]
    table.send("character.copy", replaces="cleric", sheet={"name": "Oda", "classes": [{"name": "Cleric", "level": 11}]})
    assert "…" not in press(table, tmp_path, "spells")[1]
