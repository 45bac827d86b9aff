"""A character's spell slots, from one class or shared among several, and pact slots beside them."""

from collections.abc import Collection, Mapping
from math import ceil, floor

from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers, PactSlots
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting
from tablekeep.hub.engine.rules.ledger import Part

PACT = "pact"  # among what is spent: how many of the slots of that level were pact slots
# The slots of each spell level that the shared caster levels 1 to 20 give.
SHARED = (
    [2], [3], [4, 2], [4, 3], [4, 3, 2], [4, 3, 3], [4, 3, 3, 1], [4, 3, 3, 2], [4, 3, 3, 3, 1], [4, 3, 3, 3, 2],
    *[[4, 3, 3, 3, 2, 1]] * 2, *[[4, 3, 3, 3, 2, 1, 1]] * 2, *[[4, 3, 3, 3, 2, 1, 1, 1]] * 2,
    [4, 3, 3, 3, 2, 1, 1, 1, 1], [4, 3, 3, 3, 3, 1, 1, 1, 1], [4, 3, 3, 3, 3, 2, 1, 1, 1], [4, 3, 3, 3, 3, 2, 2, 1, 1],
)  # fmt: skip


def _caster_levels(casting: Casting, level: int) -> int:
    """Its table tells what kind of caster it is. One that has slots from its first level rounds up."""
    highest = casting.highest_slot(20)
    share = level / (1 if highest > 5 else 2 if highest == 5 else 3)
    return ceil(share) if casting.slots_at(1) else floor(share)


def enter_slots(traits: Traits, adjusted: Collection[str]) -> PactSlots | None:
    """Enters them in the ledger, where pact slots count among those of their level."""
    casters = [(career, casting) for career, casting in traits.casters if casting.slots_at(career.level)]
    pacts = [(career.standing, casting.slots_at(career.level)) for career, casting in casters if casting.pact]
    sharing = [(career, casting) for career, casting in casters if not casting.pact]
    tables = [(career.standing, casting.slots_at(career.level)) for career, casting in sharing]
    if len(sharing) > 1:
        level = max(1, min(20, sum(_caster_levels(casting, career.level) for career, casting in sharing)))
        tables = [(msg("caster level {level}", level=level), dict(enumerate(SHARED[level - 1], 1)))]
    for slot in range(1, 10):
        parts = [Part(label, table[slot]) for label, table in (*tables, *pacts) if slot in table]
        if parts or f"slots.{slot}" in adjusted:
            traits.ledger.number(f"slots.{slot}", parts or [Part(traits.standing, 0)], 0, 99)
    if not pacts:
        return None
    slot, count = max(pacts[0][1].items())
    whole = traits.ledger.why[f"slots.{slot}"].value
    return PactSlots(slot, min(count, whole) if tables else whole)


def pact_spent(numbers: Numbers, spent: Mapping[str, int]) -> int:
    """Pact slots go before the others of their level, since they come back sooner."""
    if not (pact := numbers.pact):
        return 0
    gone, others = spent.get(f"slot.{pact.level}", 0), numbers.slots[pact.level] - pact.most
    return min(pact.most, gone, max(spent.get(PACT, 0), gone - others))
