"""The stat lines and blocks of B/X and its relatives, and of Cairn."""

import re

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.bx.content import HIT_DICE
from tablekeep.hub.engine.rulebooks.bx.vocabulary import SAVES
from tablekeep.hub.modules.stats import amount, read_stats
from tablekeep.hub.packs.importers.records import Note, slug
from tablekeep.hub.packs.importers.text.lines import Line, ends_a_sentence, is_title, titled, unwrapped

_AC = re.compile(r"\b(?:AC|Armou?r Class)[:.]? ?(?:-?\d|$)", re.I)
_HD = re.compile(r"(?:^|[,;:(\]\d] ?|\b(?=HD))(HD|Hit Dice)[:.]? ?(?:\d|$)", re.I)
_FIGURE = re.compile(
    r"(?:AC|Armou?r Class|HD|Hit Dice|hp|Att?(?:acks?)?|#AT|No\.? (?:of Attacks|Appearing|Enc)|THAC[0O]|MV"
    r"|Move(?:ment)?|SV|Sav(?:ing Throws|es?(?: As)?)|ML|Morale|AL|Alignment|XP|NA|Number Appearing|TT"
    r"|Treasure(?: Type)?|Damage|Dmg|Hoard Class"
    r"|(?:Frequency|% in Lair|Special (?:Attacks|Defen[cs]es)|Magic Resistance|Intelligence|Size)(?=:))\b",
    re.I,
)
_CAIRN = re.compile(
    r"\b(?:(\d{1,3}) ?HP|HP:? (\d{1,3}))\b(?=[,;]? (?:\d+ (?:Armou?r|STR|DEX|WIL)|(?:Armou?r|STR):? \d)|,"
    r" [a-z][\w ]* \(d\d)",
    re.I,
)
_CAIRN_NUMBER = re.compile(r"[,;]? ?(?:(\d\d?) (Armou?r|STR|DEX|WIL)|(Armou?r|STR|DEX|WIL):? (\d\d?))\b", re.I)
_INCHES = re.compile(r"\b(?:MV|Move(?:ment)?):? ([12]?\d)(?![\d']| ?f)", re.I)  # on the table, each for ten feet
_AVERAGE_HIT_DIE = 4.5


def _name_above(lines: list[Line], at: int, earliest: int, before: str) -> int:
    """The name is on the line itself, or above, perhaps with a description between."""
    if re.search(r"[A-Za-z]", before):
        return at
    above = range(at - 1, max(earliest, at - 8) - 1, -1)
    titles = (
        each
        for each in above
        if lines[each].heading or (is_title(lines[each].text) and not lines[each].text.endswith("."))
    )
    return next(titles, at - 1 if at > earliest and len(lines[at - 1].text) < 40 else at)


def start_of_bx(lines: list[Line], at: int, earliest: int) -> int | None:
    found = _AC.search(lines[at].text)
    if not found:
        return None
    near = lines[max(earliest, at - 1) : at + 4]
    is_sure = re.search(r"\b(?:THAC[0O]|ML|Morale)\b", lines[at].text)
    has_scores = any(
        re.search(r"\bDEX\b", line.text, re.I) and not _CAIRN.search(line.text) for line in lines[at : at + 9]
    )
    if not any(_HD.search(line.text) for line in near) or (has_scores and not is_sure):
        return None
    top = at
    while top > earliest and _FIGURE.match(lines[top].text) and _FIGURE.match(lines[top - 1].text):
        top -= 1
    first = _FIGURE.search(lines[top].text)
    return _name_above(lines, top, earliest, lines[top].text[: first.start() if first else 0])


def start_of_cairn(lines: list[Line], at: int, earliest: int) -> int | None:
    found = _CAIRN.search(lines[at].text)
    if not found or re.search(r"\b(?:CON|AC|HD)\b", lines[at].text):
        return None
    return _name_above(lines, at, earliest, lines[at].text[: found.start()])


def _parts(lines: list[Line], begins: re.Pattern[str]) -> tuple[str, str, str, int]:
    """Its name, its figures, its other words, and how many lines they take."""
    at, found = next((at, found) for at, line in enumerate(lines) if (found := begins.search(line.text)))
    while begins is not _CAIRN and at and not found.start() and (above := _FIGURE.match(lines[at - 1].text)):
        at, found = at - 1, above
    name = lines[0].text if at else re.split(r"[.!?] ", lines[0].text[: found.start()])[-1]
    figures, end = [lines[at]._replace(text=lines[at].text[found.start() :])], at + 1
    for line in lines[end:]:
        last = figures[-1].text
        wrapped = not line.gap and not line.bullet and not ends_a_sentence(last) and not is_title(line.text)
        labelled = begins is not _CAIRN and (_FIGURE.match(line.text) or _FIGURE.fullmatch(last.rstrip(":")))
        if line.heading or not (
            labelled
            or last.endswith((",", ";"))
            or last.count("(") > last.count(")")
            or (wrapped and not line.text[0].isupper())
        ):
            break
        figures.append(line)
        end += 1
    more = next((each for each, line in enumerate(lines[end:], end) if line.heading), len(lines))
    lead = [] if at else [lines[0]._replace(text=lines[0].text[: found.start()].removesuffix(name))]
    words = unwrapped(line for line in [*lead, *lines[1:at], *lines[end:more]] if line.text)
    name = re.sub(r"^\d[\dd+-]* |\(\d[\dd+-]*\)", "", name).strip(" :(-—.,")
    stats = " ".join(
        line.text + ";" * bool(_FIGURE.match(after.text))
        for line, after in zip(figures, [*figures[1:], Line(0, "")], strict=True)
    )
    return titled(name[:1].upper() + name[1:])[:LONGEST_NAME] or "Unnamed monster", stats, words, more


def read_bx(lines: list[Line], note: Note) -> tuple[Json, int]:
    name, figures, words, used = _parts(lines, re.compile(rf"{_AC.pattern}|\b(?:HD|Hit Dice)[:.]? ?\d", re.I))
    stats = read_stats(re.sub(r"No\. of Attacks", "Attacks", figures))
    hit_dice = re.sub(r"d\d+", "", stats.hd or "") if stats else ""
    if re.search(r"(?:HD|Hit Dice):? (?:\d ?(?:hp|hit point)|1d[1-4]\b)", figures, re.I):
        hit_dice = "1/2"
    if not stats or not (dice := re.match(HIT_DICE, hit_dice)):
        return {"id": slug(name), "name": name, "hp": 1, "hit_dice": hit_dice}, used  # its refusal names the cause
    average = (0.5 if dice["dice"] == "1/2" else int(dice["dice"])) * _AVERAGE_HIT_DIE + int(dice["plus"] or 0)
    if re.search(r"(?:AC|Class)[:.]? ?[1-9]\d\b(?! ?[\[/])", figures, re.I):
        note(msg("its armour class was taken as ascending, which makes it {ac}", ac=stats.ac))
    appearing = re.search(r"\b(?:NA|Appearing|Enc\.):? ?(\d{1,2}[-d]\d{1,3}|[1-9]\d?)", figures)
    saves_as = re.search(r"\b(?:Save(?: As)?|SV):? ?(?:F(?:ighter)?:? ?(\d\d?)|(NM|NH|Normal))", figures, re.I)
    attacks = _bx_attacks(stats.attacks, list(stats.damage), note)
    if not any(attack["damage"] for attack in attacks):
        note(msg("no damage was found for its attacks"))
    fields: Json = {
        "id": slug(name),
        "name": name,
        "hp": max(1, stats.hp[0] if len(stats.hp) == 1 else int(average)),
        "ac": stats.ac,
        "hit_dice": hit_dice,
        "attacks": attacks[:20],
        "saves": dict(zip(SAVES, stats.saves, strict=False)) or None,
        "saves_as": int(saves_as[1] or 0) if saves_as else None,
        "appearing": (amount(appearing[1]) or appearing[1]) if appearing else None,
        "undead": bool(re.search(r"(?:^|\n)Undead[:.]", words)),
        "special": _special(f"{words}\n{figures}".strip(), 600, note),
        "morale": stats.morale if 2 <= (stats.morale or 0) <= 12 else None,
        **{key: getattr(stats, key) for key in ("thac0", "xp")},
        "move": 10 * int(inches[1]) if (inches := _INCHES.search(figures)) else stats.move,
    }
    return {key: value for key, value in fields.items() if value is not None}, used


def _bx_attacks(said: str, rolls: list[str], note: Note) -> list[Json]:
    """From "2 × claw (1d4), 1 × bite (1d8)", or from "2 claws/1 bite" with the damage listed apart."""
    said, *other = re.split(r"(?<=[)\]]) or ", said, maxsplit=1)
    if other:
        note(msg("its other way to attack is kept only as text: {text}", text=other[0]))
    said = re.sub(r"^\d\d? \(([^()]*[a-z]{3}[^()]*)\)$", r"\1", said.strip("[]"))  # "3 (2 claws, bite)"
    attacks: list[Json] = []
    for count, name, within in re.findall(r"(?:(\d\d?) ?[×x]? ?)?([A-Za-z][A-Za-z' -]{0,50})(?:\(([^()]*)\))?", said):
        times, damage = min(20, int(count or 1) or 1), rolls[0] if rolls else None
        if within:
            damage = amount(within) or next(iter(re.findall(r"^\d\d?(?=$| ?hp| \+)", within)), None)
        if "weapon" in name.lower() and not rolls:
            damage = damage or "1d6"
        each_listed = len(rolls) > times and len(set(rolls[:times])) == 1
        rolls = rolls[times if each_listed else 1 :] or rolls[-1:] * bool(not within)
        attacks.append(
            {"name": re.sub(r"^(?:and|or) ", "", name.strip()).capitalize(), "damage": damage, "count": times}
        )
    if attacks:
        return attacks
    count = int(said) if said.isdigit() and len(set(rolls)) == 1 else 0
    return [
        {"name": "Attack", "damage": roll, "count": min(20, count or rolls.count(roll))}
        for roll in dict.fromkeys(rolls)
    ]


def _special(text: str, most: int, note: Note) -> str:
    if len(text) > most:
        note(msg("its description was cut to {most} letters", most=most))
    return clipped(text, most)


def read_cairn(lines: list[Line], note: Note) -> tuple[Json, int]:
    name, figures, words, used = _parts(lines, _CAIRN)
    points = _CAIRN.match(figures)
    assert points
    numbers = {
        (a or b).lower().replace("armour", "armor"): int(m or n) for m, a, b, n in _CAIRN_NUMBER.findall(figures)
    }
    rest, attacks = _CAIRN_NUMBER.sub("", figures[points.end() :]), list[Json]()
    rest = re.sub(r"(?<=[a-z] )(d\d\d?(?:\+d\d\d?)*)(?=,| or |$)", r"(\1)", rest)  # dice with no brackets
    weapon = re.compile(
        r"(?:\bor |\band )?(\w[\w' -]{0,50}?) ?\(((?:1?d\d\d?)(?: ?\+ ?1?d\d\d?)*)[,; ]*([^()]{0,100})\)"
    )
    for label, dice, qualities in weapon.findall(rest):
        sides = sorted(map(int, re.findall(r"d(\d+)", dice)))
        rolled = f"{len(sides)}d{sides[-1]}kh1" if len(sides) > 1 else f"d{sides[0]}"  # "d8+d8" keeps the higher
        attacks.append({"name": label.strip().capitalize(), "dice": rolled, "text": qualities})
        if sides[0] != sides[-1]:
            note(msg("{name} rolls dice of two sizes, and the hub rolls both as the larger", name=attacks[-1]["name"]))
    rest = weapon.sub("", rest).strip(" ,.;")
    text = "\n".join(filter(None, [rest if "(" in rest else rest.strip(" )"), words]))
    fields = {"id": slug(name), "name": name, "hp": max(1, int(points[1] or points[2])), "ac": numbers.pop("armor", 0)}
    return fields | {
        "numbers": numbers,
        "attacks": attacks[:10],
        "text": _special(text, 2000, note),
    }, used
