"""From a name as somebody typed it to a thing to carry. Only the words count: not their order, case or plural."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from tablekeep.hub.engine.entries.content import Kind, Listed
from tablekeep.hub.engine.game.fields import LONGEST_NAME
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import OWN, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import ARMOUR, GEAR, MAGIC_ITEMS, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Item, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.items.carried import MOST_OF_ONE, Carried
from tablekeep.hub.engine.rulebooks.fifth.items.things import ITEM_KINDS, is_ammunition

Words = frozenset[str]
Bases = list[tuple[Item, set[str]]]  # each with all that a magic item may call it by

# Other ways to write the same thing, among them each edition's name for what the other calls otherwise.
_RESPELT = {
    "armour": "armor",
    "grey": "gray",
    "mithril": "mithral",
    "ft|foot": "feet",
    "flametongue": "flame tongue",
    "(plate|splint) ?mail|full (plate)": r"\1\2",
    "crossbow (bolts?)|blowgun (needles?)": r"\1\2",
    "(long|short|great|battle|war|hand|quarter) (sword|bow|axe|hammer|staff|club)": r"\1\2",
    "level (\\d)|(\\d)(?:st|nd|rd|th)(?:[ -]level)?": r"level\1\2",
}
_SKIPPED = {"of", "the", "a", "an", "armor", "hempen"}
_STAND_INS = {"sword", "weapon", "axe", "ammunition", "arrow"}  # in a magic item's name, for whichever base it has
_BONUS = re.compile(r"\+ ?([1-9])\b")
_COUNT = re.compile(r"^(\d{1,4}) ?[x×]? |(?: [x×] ?|×)(\d{1,4})$|\([x×]?(\d{1,4})\)$", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
_OWNER = re.compile(r"\b\w+['’]s ")
_METAL = re.compile(r"\b(?:(silver(?:ed)?)|adamantine)\b", re.IGNORECASE)
_SCROLL = re.compile(r"\b(spell ?scroll|scroll|cantrip|level \d|\d(st|nd|rd|th)([ -]level)?)\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    plain = re.sub("['’]", "", name.casefold()).replace("+ ", "+")
    for written, meant in _RESPELT.items():
        plain = re.sub(rf"\b(?:{written})\b", meant, plain)
    singular = (re.sub(r"(?<=ch|ss)es$|(?<=\w\w[^s])s$", "", word) for word in re.findall(r"\+?\w+", plain))
    return frozenset(singular) - _SKIPPED


def _listed(shelf: Shelf, kind: Kind[Listed]) -> list[Listed]:
    """Without the entries that are one character's own."""
    return [entry for key, entry in shelf(kind).items() if not key.startswith(OWN)]


def _sorts(item: Item) -> set[str]:
    own = {item.id, item.id.rpartition(":")[2], getattr(item, "category", "")}
    return own | {"weapon", "ranged" if item.ranged else "melee"} if isinstance(item, Weapon) else own


def _possible_bases(shelf: Shelf) -> Bases:
    items = [*_listed(shelf, WEAPONS), *_listed(shelf, ARMOUR), *filter(is_ammunition, _listed(shelf, GEAR))]
    return [(item, _sorts(item)) for item in items]


def bases_of(magic: MagicItem, shelf: Shelf) -> list[Item]:
    """The ordinary items that it may be a kind of, the usual one first."""
    return _among(magic, _possible_bases(shelf)) if magic.bases else []


def _among(magic: MagicItem, possible: Bases) -> list[Item]:
    return list({item.id: item for sort in magic.bases for item, sorts in possible if sort in sorts}.values())


def _line(name: str, *keys: object, **fields: Any) -> Carried:
    key = "-".join(str(each) for each in keys if each)
    short = key if len(key) <= 60 else f"{key[:51]}-{zlib.crc32(key.encode()):08x}"
    return Carried(id=short, name=name[:LONGEST_NAME], **fields)


def carried_of(item: Item, shelf: Shelf, base: Item | None = None, bonus: int = 0) -> Carried:
    """One of that entry. A magic item that needs a base and is given none has its usual one, which its name says."""
    return _made(item, bases_of(item, shelf) if isinstance(item, MagicItem) else [], base, bonus)


def _made(item: Item, bases: list[Item], base: Item | None, bonus: int = 0) -> Carried:
    base = base or next(iter(bases), None)
    if isinstance(item, MagicItem) and base and words_of(item.own_name) - _STAND_INS - {"shield"} == {f"+{item.bonus}"}:
        return _made(base, [], None, item.bonus)  # "Weapon, +1" is no more than its bonus
    name = f"{item.own_name} +{bonus}" if bonus else item.own_name
    if base and len(bases) > 1:
        return _line(f"{name} ({base.own_name})", item.id, base.id, bonus, item=item.id, base=base.id, bonus=bonus)
    plain = Carried(id=item.id, item=item.id, name=item.name, base=base.id if base else None)
    return _line(name, item.id, bonus, item=item.id, base=plain.base, bonus=bonus) if bonus else plain


def _scrolls(spells: Iterable[Spell], shelf: Shelf) -> Iterator[Carried]:
    blanks = {item.holds_spell: item.id for item in reversed(_listed(shelf, MAGIC_ITEMS))}
    for spell in (each for each in spells if each.level in blanks):
        yield _line(f"Scroll of {spell.own_name}", "scroll-of", spell.id, item=blanks[spell.level], spell=spell.id)


def _names(item: Item) -> Iterator[str]:
    yield from (item.name, item.own_name, *getattr(item, "also_called", ()))
    if not isinstance(item, MagicItem):
        yield from (_ASIDE.sub("", item.name), item.id)


def _takes_bonus(item: Item) -> bool:
    return isinstance(item, Weapon | Armour) or is_ammunition(item) or bool(getattr(item, "bases", ()))


class ItemNames:
    """The shelf's items by the words of their names."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, items = shelf, [item for kind in ITEM_KINDS for item in _listed(shelf, kind)][::-1]
        self.exactly = {item.name.casefold(): item for item in items}
        self.by_words = {words: item for item in items for name in _names(item) if (words := words_of(name))}
        self._bases = _possible_bases(shelf)

    def carried(self, name: str) -> Carried | None:
        """What that name means, with any count that it gives, or None if the shelf has nothing by it.

        It reads "Longsword +1", "Flame Tongue (greatsword)", "Scroll of Fireball" and "Arrows (20)".
        """
        name = " ".join(name.split())[:200]
        counted = _COUNT.search(name)
        count = min(MOST_OF_ONE, int(next(filter(None, counted.groups())))) if counted else 0
        readings = [(name, 1), *([(_COUNT.sub("", name, 1).strip(" ,"), count)] if count else [])]
        tries = [(self._read, text, many) for whole, many in readings for text in (whole, _OWNER.sub("", whole))]
        for read, text, many in dict.fromkeys((*tries, (self._under_its_own_name, *readings[-1]))):
            if found := read(text):
                return found.model_copy(update={"count": many})
        return None

    def _read(self, name: str) -> Carried | None:
        shelf, words = self.shelf, words_of(name)
        if item := self.exactly.get(name.casefold()) or self.by_words.get(words):
            return carried_of(item, shelf)
        if "scroll" in words:
            wanted = words_of(_SCROLL.sub(" ", name))
            return next(_scrolls((s for s in _listed(shelf, SPELLS) if words_of(s.own_name) == wanted), shelf), None)
        bonus = _bonus_in(name)
        words -= {f"+{bonus}"}
        if (item := self.by_words.get(words)) is None:
            return self._on_a_base(words, bonus)
        if _takes_bonus(item):
            return carried_of(item, shelf, bonus=0 if bonus == getattr(item, "bonus", 0) else bonus)
        # "Ring of Protection +1" says only what it does anyway.
        return carried_of(item, shelf) if any(rule.value == str(bonus) for rule in item.rules) else None

    def _on_a_base(self, words: Words, bonus: int) -> Carried | None:
        """As "Vorpal Scimitar": a base's words, and a magic item's."""
        possible = self._bases
        named = [(base, own | _STAND_INS) for base, _ in possible if (own := words_of(base.own_name)) < words]
        for base, own in sorted(named, key=lambda pair: -len(pair[1])):
            for its, magic in self.by_words.items():
                if isinstance(magic, MagicItem) and its - own == words - own and base in _among(magic, possible):
                    return carried_of(magic, self.shelf, base, 0 if bonus == magic.bonus else bonus)
        return None

    def _under_its_own_name(self, name: str) -> Carried | None:
        """ "Longsword (my father's)" is a longsword, and keeps its name. No magic item is guessed at so."""
        for shorter in (_ASIDE.sub("", name), name.partition(",")[0], _METAL.sub("", name)):
            found = self._read(shorter) if shorter != name else None
            if found and found.item not in self.shelf(MAGIC_ITEMS) and found.bonus == _bonus_in(name):
                is_a_pack = getattr(self.shelf(GEAR).get(found.item or ""), "contents", None)
                mark = f"{zlib.crc32(name.casefold().encode()):08x}"
                return found if is_a_pack else _line(name, found.id, mark, item=found.item, bonus=found.bonus)
        return None


def _bonus_in(name: str) -> int:
    return int(found[1]) if (found := _BONUS.search(name)) else 0


def metal_of(name: str) -> str | None:
    """`silvered` or `adamantine`, if a weapon's name says so."""
    return ("silvered" if found[1] else "adamantine") if (found := _METAL.search(name)) else None


def carried_named(name: str, shelf: Shelf) -> Carried | None:
    return ItemNames(shelf).carried(name)


def names_to_suggest(shelf: Shelf) -> Iterator[str]:
    """Each of them is read back as what it says."""
    possible = _possible_bases(shelf)
    for item in (item for kind in ITEM_KINDS for item in _listed(shelf, kind)):
        bases = _among(item, possible) if isinstance(item, MagicItem) else []
        yield from (_made(item, bases, base).name for base in bases) if bases else [item.name]
    yield from (scroll.name for scroll in _scrolls(_listed(shelf, SPELLS), shelf))
