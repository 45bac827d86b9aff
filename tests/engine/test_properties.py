"""Random evenings of the fight's own intents."""

from tests.support.evenings import FIGHT_INTENTS, RandomEvening, play_evening, play_until_accepted


def test_any_evening():
    wanted = [*FIGHT_INTENTS, "from the middle"]
    play_until_accepted(wanted, RandomEvening, 200, least=40)


def test_an_evening_long_enough_to_trim_the_log_and_the_history():
    assert play_evening(RandomEvening(1000), 900).total() > 400
