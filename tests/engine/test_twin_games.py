"""What is hidden changes nothing that players, the TV or a token are sent. See tests/support/twins.py."""

import pytest

from tablekeep.hub.engine.deciding.intent import INTENTS, RULEBOOK_INTENTS
from tests.asks.test_advice import AdvisedEvening
from tests.board.boards import BoardEvening
from tests.bx.test_properties import RandomDelve
from tests.data.test_evenings import DataEvening
from tests.dragonbane.test_evenings import DragonbaneEvening
from tests.fifth.test_evenings import FifthEvening
from tests.loot.evenings import LootEvening
from tests.maps.test_play import MappedEvening
from tests.presentation.test_presentation import PresentationEvening, with_handouts
from tests.random_tables.test_encounters import RandomTablesEvening
from tests.support.evenings import RandomEvening, play_until_accepted
from tests.support.game import EVERY_RULEBOOK
from tests.support.twins import play_twins
from tests.timekeeping.test_timekeeping import TimedEvening

OF_RULEBOOKS = {"bx": RandomDelve, "data": DataEvening, "dragonbane": DragonbaneEvening, "fifth": FifthEvening}
OF_TOPICS = {
    "advice": AdvisedEvening,
    "board": BoardEvening,
    "people": RandomEvening,
    "random_tables": RandomTablesEvening,
    "intents": RandomEvening,
    "loot": LootEvening,
    "maps": MappedEvening,
    "presentation": lambda seed, rulebook: with_handouts(PresentationEvening(seed, rulebook)),
    "timekeeping": TimedEvening,
}


def topic_of(intent):
    return intent.__module__.split(".")[3]


@pytest.mark.parametrize("rulebook", RULEBOOK_INTENTS)
def test_a_rulebooks_own_intents(rulebook):
    wanted = [*RULEBOOK_INTENTS[rulebook], "in secret"]
    play_until_accepted(wanted, OF_RULEBOOKS[rulebook], 250, least=5, play=play_twins)


@pytest.mark.parametrize("topic", sorted(set(map(topic_of, INTENTS.values()))))
def test_a_topics_intents_under_every_rulebook(topic):
    def make(seed):
        return OF_TOPICS[topic](seed, EVERY_RULEBOOK[seed % len(EVERY_RULEBOOK)])

    wanted = [kind for kind, intent in INTENTS.items() if topic_of(intent) == topic]
    play_until_accepted([*wanted, "in secret"], make, 150, least=2 * len(EVERY_RULEBOOK), play=play_twins)
