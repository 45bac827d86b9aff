"""Stopping a spell that has just been cast. It has been played by then, so it is taken back."""

from collections.abc import Iterator

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.combat import pools
from tablekeep.hub.engine.rulebooks.fifth.combat.conditions import let_go
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CARDS, Card, stand, standing_of


def answered(game: Game, card: Card, caster: str) -> tuple[str, Card] | None:
    """The card before this one, if it is a spell that this creature cast in the same turn."""
    earlier = (item for item in CARDS.of(game).items() if item[1].n < card.n)
    last = max(earlier, key=lambda item: item[1].n, default=None)
    if last and (last[1].by, last[1].turn) == (caster, card.turn) and last[1].uses:
        facts = last[1].uses[0].facts
        return last if "spell_level" in facts and not facts["again"] else None
    return None


def counter(play: Play, card: Card, caster: str, most: int, *, refund: bool) -> bool:
    """Ends what the spell left running, if its level is at most that. `strikes_after` says what becomes of the rest."""
    found = answered(play.game, card, caster)
    if found is None or (use := found[1].uses[0]).facts["slot"] > most:
        return False
    creature, running = play.game.creatures[caster], standing_of(play.game, caster).running
    play.tell(msg("{who}’s spell is countered"), creature)
    stand(play, caster, running={key: level for key, level in running.items() if key != use.facts["spell"]})
    if use.sustained:
        let_go(play, creature)
    for pool in use.facts.get("paid", ()) if refund else ():
        pools.give_back(play, caster, pool, 1)
    return True


def strikes_after(spell: Card, *, countered: bool) -> Iterator[tuple[int, Json]]:
    """How to amend its strikes as a counter takes hold, or is itself taken back."""
    for index, strike in enumerate(spell.strikes):
        if strike.parent is None and strike.countered != countered:
            yield index, {"countered": countered, "scale": "miss" if countered or strike.verdict == "miss" else "full"}
