"""Monsters of a built-in edition that a table does not use. They come by their full names, and no list offers them."""

from typing import Any

from tablekeep.hub.engine.entries.content import KINDS
from tablekeep.hub.engine.game.state import family_name
from tablekeep.hub.packs.installed import Address, HubPacks
from tablekeep.hub.packs.references import Target, renamed

_MONSTERS, _SPELLS, _CLASSES, _CONDITIONS = (
    f"fifth.{name}" for name in ("monsters", "spells", "classes", "conditions")
)


def other_editions(hub: HubPacks, edition: str | None) -> list[str]:
    """The built-in ones of the same game."""
    family = family_name(hub.packs[edition].contents.edition or "") if edition else None
    editions = {key: pack.contents.edition for key, pack in hub.packs.items() if pack.built_in and key != edition}
    return [key for key, rulebook in editions.items() if rulebook and family_name(rulebook) == family]


def visitor(hub: HubPacks, edition: str | None, kind: str, key: str) -> Any:
    """A monster or one of its spells, or under its bare id a condition that the table's edition lacks."""
    for pack in other_editions(hub, edition):
        if kind == _CONDITIONS and (address := Address(kind, pack, key)) in hub:
            return hub.entry(address)
        if kind in (_MONSTERS, _SPELLS) and key.startswith(f"{pack}:") and (found := hub.named(kind, key)):
            return _abroad(hub, found)
    raise KeyError(key)


def _abroad(hub: HubPacks, address: Address) -> Any:
    """It keeps its own edition's spells, and those stay on no list of the table's classes."""

    def rename(target: Target, name: str) -> str:
        its_own = target in (Target((_SPELLS,)), Target((_CLASSES,), needed=False))
        return f"{address.pack}:{name}" if its_own else name

    fields = renamed(address.kind, hub.entry(address).model_dump(mode="json", exclude_defaults=True), rename)
    return KINDS[address.kind].model.model_validate(fields | {"id": address.full_name}, strict=False)
