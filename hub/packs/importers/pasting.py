"""What the console's paste box reads. Much text is read in a worker process, so all here is fit to pickle."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import KINDS, Content
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx.content import BestiaryMonster
from tablekeep.hub.engine.rulebooks.data.bestiary import DataMonster
from tablekeep.hub.engine.rulebooks.fifth.content import SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.references import References
from tablekeep.hub.packs.files import plain_keys
from tablekeep.hub.packs.importers.documents import document_in
from tablekeep.hub.packs.importers.loose_ends import NAMED, without_unknown
from tablekeep.hub.packs.importers.reading import Reading
from tablekeep.hub.packs.pack import contents_of
from tablekeep.hub.packs.references import family_of

_DESCENDING_FROM = 19  # less a descending armour class is the ascending one


class Setting(NamedTuple):
    """What the reader needs to know of the table."""

    family: str
    spell_levels: Mapping[str, int]
    ids: Mapping[str, Collection[str]]

    @classmethod
    def of(cls, family: str, content: Content) -> "Setting":
        if family != "fifth":
            return cls(family, {}, {})
        references, spells = References(content), content.entries(SPELLS)
        return cls(family, {key: spells[key].level for key in spells}, {what: references.ids(what) for what in NAMED})


class Read(NamedTuple):
    kind: str
    entry: Json
    notes: list[str]


def read_pasted(files: list[tuple[str, bytes]], setting: Setting) -> tuple[list[Read], list[str]]:
    """The entries as this table can use them, and notes on the rest."""
    documents = [(name, document_in(raw, name or msg("The text"))) for name, raw in files]
    packs = [fields for _, each in documents if isinstance(each, dict) and "format" in (fields := plain_keys(each, 1))]
    named = len(files) > 1
    read = Reading([] if packs else [(name * named, each) for name, each in documents], setting.spell_levels)
    for kind, entries in (pair for pack in packs for pair in contents_of(pack).shelves.items()):
        read.shelves[kind] |= entries
    notes = list(read.general_notes)
    return sorted(_for_table(read, setting, notes), key=lambda each: not each.kind.endswith("monsters")), notes


def _for_table(read: Reading, setting: Setting, notes: list[str]) -> Iterator[Read]:
    ids = {**setting.ids, "spell": {*setting.ids.get("spell", ()), *read.shelves.get(SPELLS.name, ())}}
    has_own = {
        entry
        for kind, shelf in read.shelves.items()
        if family_of(kind) and kind.endswith("monsters")
        for entry in shelf
    }
    for kind, shelf in read.shelves.items():
        suits = family_of(kind) in ("", setting.family)
        if not suits and not issubclass(KINDS[kind].model, Monster):
            names = ", ".join(entry.name for entry in [*shelf.values()][:8])
            notes.append(
                msg(
                    "{count} left out, since this table’s rulebook has no place for them: {list}",
                    count=len(shelf),
                    list=names,
                )
            )
            continue
        for entry in shelf.values():
            remarks = read.remarks[kind, entry.id]
            if not suits:
                remark = msg("it is of another game, so only its hit points, armour class and initiative are kept")
                yield Read(MONSTERS.name, _written(_plain(entry)), [remark])
            elif kind != MONSTERS.name or entry.id not in has_own:
                sound = without_unknown(entry, ids.__getitem__, remarks.append) if setting.ids else entry
                yield Read(kind, _written(sound), remarks)


def _plain(monster: Monster) -> Monster:
    armour = None if isinstance(monster, DataMonster) else monster.ac
    if isinstance(monster, BestiaryMonster) and armour is not None:
        armour = _DESCENDING_FROM - armour
    return Monster(id=monster.id, name=monster.name, hp=monster.hp, ac=armour, initiative=monster.initiative)


def _written(entry: Any) -> Json:
    written: Json = entry.model_dump(mode="json", exclude_defaults=True)
    return written
