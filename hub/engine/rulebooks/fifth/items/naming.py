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


def _possible_bases(shelf: Shelf) -> list[Item]:
    return [*_listed(shelf, WEAPONS), *_listed(shelf, ARMOUR), *filter(is_ammunition, _listed(shelf, GEAR))]


def bases_of(magic: MagicItem, shelf: Shelf) -> list[Item]:
    """The ordinary items that it may be a kind of, the usual one first."""
    every = [(item, _sorts(item)) for item in _possible_bases(shelf)] if magic.bases else []
    return list({item.id: item for sort in magic.bases for item, sorts in every if sort in sorts}.values())


def _line(name: str, *keys: object, **fields: Any) -> Carried:
    key = "-".join(str(each) for each in keys if each)
    short = key if len(key) <= 60 else f"{key[:51]}-{zlib.crc32(key.encode()):08x}"
    return Carried(id=short, name=name[:LONGEST_NAME], **fields)


def carried_of(item: Item, shelf: Shelf, base: Item | None = None, bonus: int = 0) -> Carried:
    """One of that entry. A magic item that needs a base and is given none has its usual one, which its name says."""
    bases = bases_of(item, shelf) if isinstance(item, MagicItem) else []
    base = base or next(iter(bases), None)
    if isinstance(item, MagicItem) and base and words_of(item.own_name) - _STAND_INS - {"shield"} == {f"+{item.bonus}"}:
        return carried_of(base, shelf, bonus=item.bonus)  # "Weapon, +1" is no more than its bonus
    name = f"{item.own_name} +{bonus}" if bonus else item.own_name
    if base and len(bases) > 1:
        return _line(f"{name} ({base.own_name})", item.id, base.id, bonus, item=item.id, base=base.id, bonus=bonus)
    plain = Carried(id=item.id, item=item.id, name=item.name, base=base.id if base else None)
    return _line(name, item.id, bonus, item=item.id, base=plain.base, bonus=bonus) if bonus else plain


def scroll_of(spell: Spell, shelf: Shelf) -> Carried | None:
    blank = next((item for item in _listed(shelf, MAGIC_ITEMS) if item.holds_spell == spell.level), None)
    return _line(f"Scroll of {spell.own_name}", "scroll-of", spell.id, item=blank.id, spell=spell.id) if blank else None


def _names(item: Item) -> Iterator[str]:
    yield from (item.name, item.own_name, *getattr(item, "also_called", ()))
    if not isinstance(item, MagicItem):
        yield from (_ASIDE.sub("", item.name), item.id)


def _called(words: Words, items: Iterable[Item], but: Iterable[str] = ()) -> Iterator[Item]:
    return (item for item in items if words and any(words_of(name).difference(but) == words for name in _names(item)))


def _takes_bonus(item: Item) -> bool:
    return isinstance(item, Weapon | Armour) or is_ammunition(item) or bool(getattr(item, "bases", ()))


def _one(name: str, shelf: Shelf) -> Carried | None:
    words = words_of(name)
    items = [item for kind in ITEM_KINDS for item in _listed(shelf, kind)]
    exact = (item for item in items if item.name.casefold() == name.casefold())
    if item := next(exact, None) or next(_called(words, items), None):
        return carried_of(item, shelf)
    if "scroll" in words:
        wanted = words_of(_SCROLL.sub(" ", name))
        spell = next((spell for spell in _listed(shelf, SPELLS) if words_of(spell.own_name) == wanted), None)
        return scroll_of(spell, shelf) if spell else None
    bonus = int(found[1]) if (found := _BONUS.search(name)) else 0
    words -= {f"+{bonus}"}
    for item in _called(words, items):
        if getattr(item, "bonus", 0) == bonus or (
            not _takes_bonus(item) and any(r.value == str(bonus) for r in item.rules)
        ):
            return carried_of(item, shelf)  # "Ring of Protection +1" says only what it does anyway
        if _takes_bonus(item):
            return carried_of(item, shelf, bonus=bonus)
    for base in sorted(_possible_bases(shelf), key=lambda each: -len(words_of(each.own_name))):
        own = words_of(base.own_name)
        rest = words - own - _STAND_INS if own <= words else frozenset()
        for magic in _called(rest, _listed(shelf, MAGIC_ITEMS), own | _STAND_INS):
            if isinstance(magic, MagicItem) and base in bases_of(magic, shelf):
                return carried_of(magic, shelf, base, 0 if bonus == magic.bonus else bonus)
    return None


def _under_its_own_name(name: str, shelf: Shelf) -> Carried | None:
    """ "Longsword (my father's)" is a longsword, and keeps its name. No magic item is guessed at so."""
    for shorter in (_ASIDE.sub("", name), name.partition(",")[0]):
        found = _one(shorter, shelf) if shorter != name else None
        if found and found.item not in shelf(MAGIC_ITEMS) and found.bonus == int((_BONUS.findall(name) or [0])[0]):
            if not getattr(shelf(GEAR).get(found.item or ""), "contents", None):
                return _line(
                    name, found.id, f"{zlib.crc32(name.casefold().encode()):08x}", item=found.item, bonus=found.bonus
                )
            return found
    return None


def carried_named(name: str, shelf: Shelf) -> Carried | None:
    """What that name means, with any count that it gives, or None if the shelf has nothing by it.

    It reads "Longsword +1", "Flame Tongue (greatsword)", "Greater Healing Potion", "Scroll of Fireball", "Arrows (20)".
    """
    name = " ".join(name.split())[:200]
    counted = _COUNT.search(name)
    count = min(MOST_OF_ONE, int(next(filter(None, counted.groups())))) if counted else 0
    readings = [(name, 1), *([(_COUNT.sub("", name, 1).strip(" ,"), count)] if count else [])]
    tries = [(_one, text, many) for whole, many in readings for text in dict.fromkeys((whole, _OWNER.sub("", whole)))]
    for read, text, many in (*tries, (_under_its_own_name, *readings[-1])):
        if found := read(text, shelf):
            return found.model_copy(update={"count": many})
    return None


def names_to_suggest(shelf: Shelf) -> Iterator[str]:
    """Each of them is read back as what it says."""
    for item in (item for kind in ITEM_KINDS for item in _listed(shelf, kind)):
        bases = bases_of(item, shelf) if isinstance(item, MagicItem) else []
        yield from (carried_of(item, shelf, base).name for base in bases) if bases else [item.name]
    yield from (scroll.name for spell in _listed(shelf, SPELLS) if (scroll := scroll_of(spell, shelf)))
