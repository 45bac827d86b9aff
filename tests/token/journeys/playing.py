"""What each screen shows and sends."""

import samples
from app import HOME_AFTER_MS
from buttons import BOTH, DOWN, UP
from protocol import ACT, ACT_NOW, DELAY, END_TURN, HEAL, HIT, ROLL, TAKE_BACK
from samples import ORDER, hero, turn

from steps import SCREENS, hides, reading, seated, sent, shows


def test_your_turn_and_being_next_show_on_every_screen():
    parts = {"spells": samples.SLOTS, "conditions": samples.CONDITIONS, "conc": samples.CONC, "delve": samples.DELVE}
    parts.update(death=samples.DEATH, whisper=samples.WHISPER, call=samples.CALL)
    for acting, cue in ((4, "YOUR TURN"), (3, "YOU’RE NEXT")):
        token = seated(turn=turn(ORDER, acting, 4), **parts)
        for name in SCREENS:
            token.open(name.lower())
            shows(token, cue)


def test_a_hidden_creatures_turn_is_nobodys():
    token = seated("turn", turn=turn(ORDER, None, None))
    hides(token, "YOUR TURN")
    hides(token, "now")


def test_a_change_shows_with_its_source_on_other_screens_too():
    token = seated("dice")
    token.link.change(hero=hero(hp=13))
    token.step()
    shows(token, "−9 from the GM")


def test_a_party_of_eight_fits_one_page_and_a_ninth_gets_another():
    token = seated("party", party=samples.PARTY_OF_EIGHT)
    shows(token, "Łukasz", "Åsa", "Brannoc", "Zoë", "Мирослава", "İpek", "Bartholomew", "Nguyễn", "dying", "dead")
    hides(token, "Page")
    token.link.change(party=samples.PARTY_OF_EIGHT + [hero("Ninth")])
    token.tap(UP)
    shows(token, "Ninth", "Page 2/2")


def test_an_order_of_thirty_can_all_be_read():
    token = seated("turn", turn=turn(samples.ORDER_OF_THIRTY, 7, 4))
    shows(token, "26 turns")  # of the 27 places to go, one is a foe that is down
    seen = set()
    for _ in range(6):
        seen.update(token.texts())
        token.tap(UP)
    assert [each["name"] for each in samples.ORDER_OF_THIRTY if each["name"] not in seen] == [samples.LONG_NAME]


def test_the_order_goes_back_to_its_first_page_when_the_turn_passes():
    token = seated("turn")
    token.tap(UP)
    token.link.change(turn=turn(ORDER, 1, 4))
    token.step()
    shows(token, "Page 1/2", "now")


def test_turn_ends_delays_and_acts_now_only_when_it_can():
    token = seated("turn")
    token.tap(DOWN)
    token.hold(UP)
    sent(token)
    token.link.change(turn=turn(ORDER, 4, 4))
    token.tap(UP)
    token.tap(DOWN, 2)
    token.hold(UP, repeats=2)
    sent(token, (END_TURN, 3), (DELAY, 3))
    token.link.change(turn=turn(ORDER, 5, None, delayed=True))
    token.hold(UP)
    sent(token, (ACT_NOW, 0))


def test_each_quick_tap_on_stress_counts():
    token = seated("stats")
    token.tap(UP, 2)
    token.tap(DOWN)
    sent(token, (ACT, 1), (ACT, 1), (ACT, 2))


def test_picking_skips_rows_that_do_nothing_and_wraps():
    token = seated("stats", stats=samples.ABILITIES)
    token.tap(UP, 7)
    token.tap(DOWN)
    sent(token, (ACT, 11))


def test_holding_up_turns_the_page_of_a_long_list():
    token = seated("skills", skills=samples.SKILLS)
    token.hold(UP)
    shows(token, "Survival", "2/2")
    token.tap(DOWN)
    sent(token, (ACT, 40))


def test_a_list_may_shrink_under_the_cursor():
    token = seated("skills", skills=samples.SKILLS)
    token.hold(UP)
    token.link.change(skills=samples.SAVED_ROLLS)
    token.tap(DOWN)
    sent(token, (ACT, 22))
    token.link.change(skills={"rows": [], "empty": "Add one on your phone."})
    token.tap(DOWN)
    shows(token, "Add one on your phone.")
    sent(token)


def test_a_page_with_nothing_to_pick_can_still_be_read():
    facts = [{"label": f"Fact {number}", "value": "1"} for number in range(10)]
    token = seated("stats", stats={"rows": facts + samples.SAVED_ROLLS["rows"]})
    shows(token, "Fact 0")
    token.tap(DOWN)
    token.tap(UP)
    token.tap(DOWN)
    sent(token, (ACT, 20))


def test_a_roll_shows_where_it_was_asked_for():
    token = seated("skills")
    token.link.change(roll=samples.ROLL)
    token.step()
    shows(token, "Longsword 19")


def test_dice_are_rolled_by_the_hub():
    token = seated("dice")
    token.tap(DOWN)
    shows(token, "Rolling")
    token.tap(UP, 3)
    token.tap(DOWN)
    sent(token, (ROLL, 20), (ROLL, 6))
    token.link.change(roll={"n": 4, "label": "", "expr": "1d6", "total": 5})
    token.step()
    shows(token, "5 1d6")


def test_a_spell_slot_is_used():
    token = seated("spells", spells=samples.SLOTS)
    token.tap(UP)
    token.tap(DOWN)
    sent(token, (ACT, 52))


def test_every_word_of_every_condition_can_be_paged_to():
    token = seated("cond", conditions=samples.MANY_CONDITIONS)
    pages = []
    for _ in range(3):
        pages.append(reading(token))
        token.tap(DOWN)
    assert "Poisoned" in pages[0] and "2 turns" in pages[0] and "Soaked" in pages[2]
    assert " ".join(pages).count("Whenever") == 7


def test_concentration_is_dropped_only_by_a_hold():
    token = seated("conc", conc=samples.CONC)
    token.tap(DOWN)
    shows(token, "Hold the button")
    sent(token)
    token.hold(DOWN, repeats=3)
    sent(token, (ACT, 70))


def test_healing_gathers_on_death_too():
    token = seated(hero=hero(hp=0, status="dying"), death=samples.DEATH)
    shows(token, "Successes: 1 of 3", "Failures: 2 of 3")
    token.hold(UP)
    token.tap(DOWN)
    sent(token, (HEAL, 4))


def test_a_whisper_shows_only_while_the_player_has_it_open():
    token = seated(whisper=samples.WHISPER)
    hides(token, "innkeeper")
    token.tap(DOWN)
    sent(token)
    token.tap(UP)
    shows(token, "innkeeper")
    token.tap(BOTH)
    token.open("whisper")
    hides(token, "innkeeper")
    token.tap(UP)
    token.wait(HOME_AFTER_MS, 100)
    hides(token, "innkeeper")


def test_the_next_whisper_arrives_closed():
    token = seated(whisper=samples.WHISPER)
    token.tap(UP)
    token.tap(DOWN)
    sent(token, (ACT, 72))
    token.link.change(whisper=samples.LONG_WHISPER)
    token.step()
    shows(token, "A whisper waits")


def test_a_long_whisper_is_paged_whole():
    token = seated(whisper=samples.LONG_WHISPER)
    token.tap(UP)
    first = token.texts()
    token.tap(UP)
    text = samples.LONG_WHISPER["text"]
    assert " ".join(line for line in first + token.texts() if len(line) > 8 and line in text) == text


def test_a_call_is_answered_with_the_picked_row():
    token = seated(call=samples.PUSH)
    token.tap(UP, 5)
    token.tap(DOWN)
    sent(token, (ACT, 86))


def test_a_long_call_is_read_whole_before_it_can_be_answered():
    words = [f"word{number}" for number in range(100)]
    token = seated(call={"prompt": " ".join(words), "rows": [{"label": "Yes", "value": "", "action": 7}]})
    seen = set(reading(token).split())
    for _ in range(5):
        if "Read on" in reading(token):
            token.tap(DOWN)
            token.tap(UP)
            seen.update(reading(token).split())
    assert all(word in seen for word in words)
    token.tap(DOWN)
    sent(token, (ACT, 7))


def test_seat_names_the_last_press_and_takes_it_back():
    token = seated()
    token.hold(DOWN)
    sent(token, (HIT, 5))
    token.open("seat")
    shows(token, "Hit 5", "Linked", "−58 dBm", "84%")
    token.tap(DOWN)
    sent(token, (TAKE_BACK, 0))


def test_a_name_that_is_cut_short_keeps_its_number():
    order = [{"name": "Giant poisonous snake of the flooded crypt 12", "side": "foe", "down": False}]
    shows(seated("turn", turn=dict(samples.FIGHT["turn"], order=order, acting=0, next=0, you=None)), "… 12")
