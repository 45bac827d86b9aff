"""Takes out of an entry what it names and no pack has, where it is still of use without that."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.packs.importers.records import Note

NAMED = ("skill", "condition", "spell", "class", "base")  # as `References.ids` takes them


def without_unknown(entry: Any, ids: Callable[[str], Collection[str]], note: Note) -> Any:
    """`ids` gives what the packs have, for each of `NAMED`."""

    def known(what: str, names: Iterable[str]) -> list[str]:
        if unknown := [name for name in names if name not in ids(what)]:
            note(msg("it is without {list}, which no pack has", list=", ".join(f"“{name}”" for name in unknown)))
        return [name for name in names if name not in unknown]

    if isinstance(entry, Spell):
        return entry.model_copy(update={"classes": known("class", entry.classes)})
    if isinstance(entry, MagicItem):
        usual = {"weapon": ["weapon"], "armour": ["light", "medium", "heavy"]}.get(entry.category, [])
        return entry.model_copy(update={"bases": known("base", entry.bases) or usual * bool(entry.bases)})
    if not isinstance(entry, FifthMonster):
        return entry
    changes: Json = {
        "skills": {skill: entry.skills[skill] for skill in known("skill", entry.skills)},
        "condition_immunities": known("condition", entry.condition_immunities),
    }
    if casting := entry.casting:
        spells = known("spell", [each.spell for each in casting.spells])
        changes["casting"] = casting.model_copy(update={"spells": [s for s in casting.spells if s.spell in spells]})
    return entry.model_copy(update=changes)
