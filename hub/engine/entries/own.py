"""A table's own entries, which no pack has. They let a GM who is not the hub's owner bring content."""

from collections.abc import Container

from tablekeep.hub.engine.deciding.intent import Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import KINDS, OWN_PACK, Entry
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.messages import msg

MOST_OWN = 400


def own_key(entry_id: str, own: Container[str], taken: Container[str]) -> str:
    """Its bare id, unless another entry of the table has that. The same id always comes to the same key."""
    full = f"{OWN_PACK}:{entry_id}"
    return entry_id if full not in own and (entry_id in own or entry_id not in taken) else full


class ChangeOwnEntries(Intent):
    """From the hub. By kind and key, each entry to keep, or None to forget one."""

    changes: dict[str, dict[str, Entry | None]]

    def apply(self, play: Play) -> Json:
        play.plain = True  # with nothing new there is nothing to undo
        names = []
        for kind, entries in self.changes.items():
            section = KINDS[kind].own
            for key, entry in entries.items():
                if (before := section.of(play.game).get(key)) != entry:
                    play.put(section, key, entry)
                    names += [each.name for each in (entry or before,) if each]
        if sum(len(kind.own.of(play.game)) for kind in KINDS.values()) > MOST_OWN:
            raise Conflict(
                "A table holds at most {most} entries of its own. The hub’s owner can keep more.", most=MOST_OWN
            )
        if names:
            listed = ", ".join(names[:8]) + "…" * (len(names) > 8)
            keeping = any(any(entries.values()) for entries in self.changes.values())
            play.label = msg("Keep {list}", list=listed) if keeping else msg("Forget {list}", list=listed)
            play.tell_gm(msg("The table’s own entries changed: {list}", list=listed))
        return {}
