"""Finding a pack's entry by the name that a sheet has for it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import Named
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described
from tablekeep.hub.engine.rulebooks.fifth.items.naming import words_of

Found = TypeVar("Found", bound=Described)
# Sheets and packs differ in these: "Life" is the "Life Domain", and "Ki" its "Ki Points".
_SAYS_NOTHING = frozenset({
    "path", "college", "domain", "circle", "way", "warrior", "oath", "school", "patron", "bloodline", "sorcery",
    "archetype", "point", "pool", "use", "feat", "legacy", "ancestry", "ancestor", "lineage", "2014", "2024",
    "proficiency", "damage",
})  # fmt: skip
_SAME = {"evoker": "evocation", "defence": "defense", "duelling": "dueling", "unarmoured": "unarmored", "elven": "elf"}
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_AFTER_HEADING = re.compile("[:,] | [-–] ")
_MAKER = re.compile(r"^\w+['’]s ")


@lru_cache(maxsize=4096)
def key_words(name: str) -> frozenset[str]:
    words = frozenset(_SAME.get(word, word) for word in words_of(name))
    return words - _SAYS_NOTHING or words


def wholes(name: str) -> list[str]:
    """The name itself, then without a remark, then as the SRD has what a named wizard made."""
    plain = _ASIDE.sub(" ", name).strip()
    return [name, plain, *(_MAKER.sub(stand_in, plain) for stand_in in ("", "Arcane ", "Arcanist's "))]


def heading(name: str) -> str:
    return _AFTER_HEADING.split(_ASIDE.sub("", name))[0]


def details(name: str) -> list[str]:
    """What follows a heading: "Defense" in "Fighting Style: Defense" and in "Fighting Style (Defense)"."""
    return [*_AFTER_HEADING.split(name)[1:], *_ASIDE.findall(name)]


class Names(Generic[Found]):
    """Entries by the words of their names. Never those that came with another character."""

    def __init__(self, entries: Iterable[Found]) -> None:
        self._known: dict[frozenset[str], Found] = {}
        for entry in entries:
            if not entry.id.startswith(OWN):
                self._known.setdefault(key_words(entry.own_name), entry)

    def first(self, *names: str) -> Found | None:
        """What the first of those names that means anything means."""
        return next((self._known[words] for name in names if (words := key_words(name)) and words in self._known), None)


def called(entries: Iterable[Found], *names: str) -> Found | None:
    return Names(entries).first(*names)


def series(entries: Iterable[Found], name: str) -> list[Found]:
    """As "Mystic Arcanum" means "Mystic Arcanum (6th level)", and "Fiendish Legacy Spells" the legacy itself."""
    words = key_words(name.removesuffix(" Spells"))
    return [entry for entry in entries if key_words(heading(entry.own_name)) == words and not entry.id.startswith(OWN)]


def find(entries: Mapping[str, Found], named: Named) -> Found | None:
    return entries.get(named.entry or "") or called(entries.values(), *wholes(named.name))
