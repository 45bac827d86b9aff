"""Reads treasure as people write it, in English or Swedish, once its dice are rolled.

The answer is a list of parts, and each part is a list of the ways that it can be read. A part with more than one is a
question: "Ruby: 50 gold" may be a ruby or coins.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from tablekeep.hub.engine.game.fields import LONGEST_NAME

MOST_OF_ONE = 9999
COPPERS = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


class Coin(NamedTuple):
    label: str
    metal: str | None  # a key of COPPERS


class Sum(NamedTuple):
    amount: Fraction
    unit: str  # a metal, one of the rulebook's coins, or empty for just "coins"
    typed: str


class Find(NamedTuple):
    name: str
    many: int = 1
    worth: Sum | None = None  # of each
    text: str = ""

    @property
    def label(self) -> str:
        """With its worth or a short text, for a sheet that has no other place for that."""
        said = self.worth.typed if self.worth else self.aside
        more = f" ({said})" if said else ""
        return (self.name[: max(20, LONGEST_NAME - len(more))].strip() + more)[:LONGEST_NAME]

    @property
    def aside(self) -> str:
        """Its text, if that may be part of its name, as in "Scroll: Fireball"."""
        text = " ".join(self.text.split()).rstrip(".")
        return text if len(text) <= 28 and len(self.name) <= 29 and not self.worth else ""

    @property
    def is_tiny(self) -> bool:
        """Gems and a sum of foreign coins take no room."""
        return bool(GEMS.search(self.name) or (self.name[:1].isdigit() and metal_named(self.name.partition(" ")[2])))

    def is_called(self, name: str) -> bool:
        """Whatever the case, and with or without plurals."""
        return _singular(self.name) == _singular(name)


class Haul(NamedTuple):
    coins: Mapping[str, int] = {}
    finds: tuple[Find, ...] = ()


Part = list[Haul]

_METALS = {
    "pp": "platinum|platina",
    "gp": "gold|guld",
    "ep": "ele[ck]trum",
    "sp": "silver",
    "cp": "copper|koppar",
}
_SHORT = {"gm": "gp", "sm": "sp", "km": "cp"} | {metal: metal for metal in _METALS}
_COINS = "coins?|pieces?|mynt(?:en)?|pengar|stycken"
_NUMBER = r"(?<!\d)(?<!\d[.,])(?:\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,9}(?:[.,]\d{1,2})?)(?!\d)"
_COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "ett två tre fyra fem sex sju åtta nio tio elva tolv",
)
_COUNT_OF = {word: count for words in _COUNTS for count, word in enumerate(words.split(), 1)}
_HOLDERS = (
    r"purses?|pouch(?:es)?|bags?|sacks?|chests?|coffers?|(?:strong|lock)?box(?:es)?|piles?|heaps?|handful|hoard|stash"
    r"|cache|loot|treasure|reward|money|change|savings|wages|wallet|fortune"
    r"|coins?|\w*(?:börs|pung|påse|säck|kista|skrin|skatt|mynt)"
    r"(?:en|et|n)?|hög|näve|byte|belöning|pengar"
)
_FILLER = (
    "a|an|the|some|another|also|you|find|found|there|is|are|it|holds?|(?<!of )holding|contains?"
    "|containing|inside|with|of|in|about|full|filled|en|ett|några|du|ni|hittar|det|den|finns|innehåller|med|av|i|cirka"
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_BREAK = _words(r"\s*(?:(?<!\d)[,.]|[,.](?!\d)|[;!&\n]|\s\+\s|\b(?:and|plus|och|samt)\b)(?![^()]{0,80}\))\s*")
_WORTH = _words(r"(?:\b(?:worth|valued?(?: at| of)?|sells? for|värd[ae]?|värt|à)\b(?: about| cirka)?[ :]*|[(@] ?)$")
_EACH = _words(r"\b(?:each|apiece|per styck|styck(?:et)?|st|var(?:dera)?)\b")
_WHERE = _words(r"(?:in|inside|under|on|at|among|from|hidden|i|inuti|på|bland|från|gömda?|totalt?)\b")
_LEADING = _words(rf"^(?:(?:{_FILLER})\s+)+")
_TRAILING = _words(rf"(?:(?:^|\s)(?:{_FILLER}|each))+$")
_HOLDER = _words(rf"(?:^|\s)(?:{_HOLDERS}|{'|'.join(_METALS.values())})$")
_MANY = _words(r"(\d{1,4})(?: ?[x×] ?| st\.? | )(?!(?:ft|feet|foot|m|meter|lbs?|kg)\b)(.+)|(.+?) [x×] ?(\d{1,4})")
_TIMES = _words(r"(\d{1,4}) ?[x×*] ?")
GEMS = _words(
    r"\b(?:gem(?:stone)?s?|jewels?|rub(?:y|ies)|(?:pearl|diamond|emerald|sapphire|opal|garnet|agate|amethyst)s?"
    r"|topaz(?:es)?|ädelsten\w*|juvel\w*|rubin\w*|pärl(?:a|or)|diamant\w*|smaragd\w*|safir\w*|opaler)\b"
)


def metal_named(word: str) -> str | None:
    """Of "gold", "GP", "Silver pieces" or "guldmynt"."""
    word = word.casefold()
    named = (metal for metal, names in _METALS.items() if re.fullmatch(rf"(?:{names})s?[ _]?(?:{_COINS})?", word))
    return _SHORT.get(word) or next(named, None)


def _singular(name: str) -> list[str]:
    return [re.sub(r"(?<=ch)es$|(?<=\w\w[^s])s$", "", word) for word in re.findall(r"\+?\w+", name.casefold())]


def _amount(typed: str) -> Fraction:
    """Three digits after a mark are thousands, since nobody finds a thousandth of a coin."""
    if re.search(r"[.,]\d\d?$", typed):
        return Fraction(typed.replace(",", "."))
    return Fraction(re.sub(r"\D", "", typed))


def _tidy(words: str) -> str:
    return _TRAILING.sub("", _LEADING.sub("", words.strip(" :,.-–—(")))


def _is_only_a_holder(words: str) -> bool:
    """Such as "A fat purse" or "You find", which say nothing of what is found."""
    return not (words := _tidy(words)) or bool(_HOLDER.search(words))


def thing_in(words: str, worth: Sum | None = None, text: str = "") -> Find:
    """With the count that it gives, as in "3 rubies", "three rubies" or "Torch x5"."""
    name = re.sub(r"(?i)^(?:an?|en|ett) ", "", words.strip(" :,.")) or words.strip()
    first, _, rest = name.partition(" ")
    many = 1
    if first.casefold() in _COUNT_OF and rest and not rest.casefold().startswith(("hundr", "thous", "tusen")):
        many, name = _COUNT_OF[first.casefold()], rest
    elif (counted := _MANY.fullmatch(name)) and int(counted[1] or counted[4]):
        many, name = int(counted[1] or counted[4]), counted[2] or counted[3]
    return Find(name[:1].upper() + name[1:], many, worth, text)


def _only(find: Find) -> Haul:
    return Haul(finds=(find,))


class Reader:
    """For one rulebook's coins."""

    def __init__(self, coins: Mapping[str, Coin]) -> None:
        self.coins = coins
        self.own = {coin.label.casefold().removesuffix("s"): key for key, coin in coins.items() if not coin.metal}
        metals = "|".join(_METALS.values())
        units = [rf"(?:{metals})s?[ -]?(?:{_COINS})", *(re.escape(label) + "s?" for label in self.own), *_SHORT]
        counts = "|".join(_COUNT_OF)
        unit = rf"(?P<coin>{'|'.join(units)}|coins?|mynt)|(?P<metal>{metals})s?"
        self.sums = _words(rf"(?P<figure>{_NUMBER}|\b(?:{counts})(?= )) ?(?:{unit})\b")

    def card(self, title: str, text: str) -> list[Part]:
        title, text = " ".join(title.split()), re.sub(r"[^\S\n]+", " ", text).strip()
        if re.fullmatch(_NUMBER, text) and self.sums.fullmatch(both := f"{text} {title}"):  # "Silver coins: 70"
            return self.list_of(both)
        if self.has_money(title):
            parts, more = self.list_of(title), self.list_of(text)
            if self.has_money(text):
                return parts + more
            is_a_remark = not more or _WHERE.match(text) or all(part[0].finds for part in parts)
            return parts if is_a_remark else [*parts, [Haul(finds=tuple(part[0].finds[0] for part in more)), Haul()]]
        if not self.has_money(text):
            itself = _only(thing_in(title, text=text))
            inside = Haul(finds=tuple(thing_in(_tidy(each) or each) for each in self._pieces(text)))
            return [[inside, itself] if inside.finds and _is_only_a_holder(title) else [itself]]
        holder = _is_only_a_holder(title)
        pieces = self._pieces(text, joining=holder)
        priced, *others = (piece for piece in pieces if self.has_money(piece))
        before, after = self._around(priced)
        if (_WORTH.search(before) or (_EACH.search(after) and not holder)) and not _tidy(_WORTH.sub("", before)):
            # "Ruby: it glows. Worth 50 gp"
            thing, coins = self._priced(title, priced, text), self._as_coins(self._sum(self._last_sum(priced)))
            return [coins + thing if holder else thing, *map(self._part, others)]
        if len(pieces) == 1 and not holder and not after and (count := _TIMES.fullmatch(before)):  # "Gems: 4 x 10 gp"
            return [[_only(thing_in(f"{count[1]} {title}", self._sum(self._last_sum(priced))))]]
        if len(pieces) == 1 and not holder and not _tidy(before):
            return [self._part(f"{title} {priced}")]
        parts = self.list_of(text)
        return parts if holder else [*parts, [Haul(), _only(thing_in(title))]]

    def list_of(self, text: str) -> list[Part]:
        """Such as "300 gp, 2 rubies worth 50 gp each and a rope"."""
        return [self._part(piece) for piece in self._pieces(re.sub(r"[^\S\n]+", " ", text))]

    def has_money(self, text: str) -> bool:
        return any(self._is_money(found) for found in self.sums.finditer(text))

    def _is_money(self, found: re.Match[str]) -> bool:
        """The silver of "2 silver rings" is not."""
        after = _BREAK.split(found.string[found.end() :], 1)[0].strip(" )")
        plain_noun = re.fullmatch(r"-?[^\W\d]+(?<!ed)(?: [^\W\d]+)?", after)
        return not (found["metal"] and plain_noun and not _WHERE.match(after) and not _EACH.match(after))

    def _pieces(self, text: str, *, joining: bool = True) -> list[str]:
        pieces: list[str] = []
        for piece in filter(None, (each.strip() for each in _BREAK.split(text))):
            if joining and pieces and self.has_money(piece) and not self.has_money(pieces[-1]):
                before = self._around(piece)[0]
                if _WORTH.search(before) and not _tidy(_WORTH.sub("", before)):  # "a ruby, worth 50 gp"
                    piece = f"{pieces.pop()} {piece}"
            start = 0
            for found in [*self.sums.finditer(piece)][:-1]:  # "10 gp 20 sp"
                after = piece[found.end() :].lstrip(" +")
                if after[:1].isdigit() or _WHERE.match(after) or _EACH.match(after):
                    end = len(piece) - len(_EACH.sub("", after, 1) if _EACH.match(after) else after)
                    pieces.append(piece[start:end].strip(" +"))
                    start = end
            pieces.append(piece[start:].strip())
        return pieces

    def _last_sum(self, piece: str) -> re.Match[str]:
        return [found for found in self.sums.finditer(piece) if self._is_money(found)][-1]

    def _around(self, piece: str) -> tuple[str, str]:
        found = self._last_sum(piece)
        return piece[: found.start()], piece[found.end() :].strip(" )")

    def _sum(self, found: re.Match[str]) -> Sum:
        figure, word = found["figure"], (found["coin"] or found["metal"]).casefold()
        amount = Fraction(_COUNT_OF.get(figure.casefold(), 0)) if figure.isalpha() else _amount(figure)
        unit = self.own.get(word.removesuffix("s")) or metal_named(word.replace("-", " ")) or ""
        return Sum(amount, unit, found[0])

    def _part(self, piece: str) -> Part:
        if not self.has_money(piece):
            find = thing_in(_tidy(piece) or piece)
            return [_only(find)] if len(find.name.split()) <= 5 else [_only(find), Haul()]  # it may be a remark
        found, (before, after) = self._last_sum(piece), self._around(piece)
        money, name = self._sum(found), _tidy(_WORTH.sub("", before))
        coins = self._as_coins(money)
        if not after and (count := _TIMES.fullmatch(before)):
            return self._as_coins(money._replace(amount=money.amount * int(count[1]), typed=piece))
        if name and (_WORTH.search(before) or _EACH.search(after)):
            return self._priced(name, piece)
        if after and not (_WHERE.match(after) or _EACH.match(after)):
            return self._named_after(found, name, after, coins)
        if _is_only_a_holder(name):
            return coins
        both = [Haul(each.coins, (thing_in(name),)) for each in coins if each.coins]
        return [*self._priced(name, piece), *coins, *both]

    def _named_after(self, found: re.Match[str], before: str, after: str, coins: Part) -> Part:
        """Such as "7x 50gp gems" and "100 gp worth of silk", or else "30 gold spilt on the floor"."""
        if found["metal"]:
            return [*coins, _only(thing_in(f"{before} {found[0]} {after}"))]
        money, count = self._sum(found), re.fullmatch(r"(\d{1,4}) ?[x×]?", before)
        name = re.sub(r"(?i)^(?:worth )?of ", "", after)
        things = [_only(thing_in(f"{count[1] if count else before} {name}", money))]
        many, _, each = found["figure"].partition(" ")
        if each and not before and int(each[0]):  # "2 100 gp gems"
            things.append(_only(thing_in(f"{many} {name}", Sum(_amount(each), money.unit, found[0][len(many) + 1 :]))))
        return things if count or name != after or GEMS.search(name) else [*coins, *things]

    def _priced(self, name: str, piece: str, text: str = "") -> Part:
        worth = self._sum(self._last_sum(piece))
        find = thing_in(name, worth, text)
        if find.many == 1 or _EACH.search(piece) or re.search("[à@]", piece):
            return [_only(find)]
        return [_only(find), _only(find._replace(name=f"{find.many} {find.name.lower()}", many=1))]

    def _as_coins(self, money: Sum) -> Part:
        """A coin that the rulebook lacks can be kept as a thing, or changed if that comes out even."""
        whole, kept = int(money.amount), _only(Find(money.typed))
        exact = [key for key, coin in self.coins.items() if money.unit in ("", key, coin.metal)]
        if exact and whole == money.amount:
            return [Haul({key: whole}) for key in exact]
        changed = list(self._changed(money))
        return changed if exact and changed else [*changed, kept]

    def _changed(self, money: Sum) -> Iterator[Haul]:
        coppers, coins = money.amount * COPPERS.get(money.unit, 0), {}
        for key, coin in self.coins.items():
            if coin.metal in ("gp", "sp", "cp"):
                coins[key], coppers = divmod(coppers, COPPERS[coin.metal])
        if any(coins.values()) and not coppers:
            yield Haul({key: count for key, count in coins.items() if count})
