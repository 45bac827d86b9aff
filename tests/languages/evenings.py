"""All that the hub says in random evenings under every rulebook."""

from tablekeep.hub.engine.game.refusals import Refusal
from tests.board.boards import BoardEvening
from tests.bx.test_properties import RandomDelve
from tests.dragonbane.test_evenings import DragonbaneEvening
from tests.fifth.test_evenings import FifthEvening
from tests.loot.evenings import LootEvening
from tests.random_tables.test_encounters import RandomTablesEvening
from tests.support.evenings import RandomEvening


class FifthLoot(LootEvening):
    rulebook = "fifth"


EVENINGS = (RandomEvening, BoardEvening, RandomTablesEvening, DragonbaneEvening, RandomDelve, FifthEvening, FifthLoot)


def heard_in(evening, length, names):
    """Log lines, undo labels, rolls' labels and outcomes, and refusals."""
    evening.join("Ann")
    for _ in range(length):
        kind, actor, fields = evening.any_intent()
        try:
            evening.send(kind, by=actor, **fields)
        except Refusal as refusal:
            yield refusal.message
            continue
        names.update(creature.name for creature in evening.game.creatures.values())
        outcome = evening.outcome
        yield from (line.text for line in (*outcome.gm_lines, *outcome.public_lines))
        yield from (text for roll in outcome.rolls if not roll.typed for text in (roll.label, roll.outcome) if text)
        if step := evening.game.undo.get(str(evening.entry)):
            yield step.label


def heard(seeds, length):
    """The texts, and the names and typed words in them, which stay as they are in any language."""
    names = {"it moves", "A crown", "coins", "boots", "Dwarf", "Ward", "Curse", "Bare room", "A draught"}
    texts = {text for kind in EVENINGS for seed in seeds for text in heard_in(kind(seed), length, names)}
    return sorted(texts), sorted(names)
