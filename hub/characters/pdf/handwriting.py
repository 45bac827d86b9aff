"""What people type into a sheet's larger boxes, each in their own way."""

import re
from collections.abc import Iterator

from tablekeep.hub.characters.words import ABILITY_NAMES, MASTERY, damage_type, dice_plus, is_heading
from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import DAMAGE_TYPES
from tablekeep.hub.errors import Problem

_CLASSES = (
    "artificer", "barbarian", "bard", "cleric", "druid", "fighter", "monk",
    "paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard",
)  # fmt: skip
_BULLETS = "-–—•*·>|\t "
_NUMBERING = re.compile(r"^\d{1,2}[.)] ")
# A comma ends a thing, but not in brackets, in 1,000, or as in “Crossbow, light”.
_BETWEEN = re.compile(
    r";|,(?![^()]{0,60}\))(?!\d{3})"
    r"(?! ?(?:\+\d|light|heavy|hand|hempen|silk|hooded|bullseye|fine|travell?er.s|iron|steel) ?(?:$|[,(;x×]))",
    re.I,
)
_COUNT = re.compile(r"^(\d{1,4}) ?[x×]? (?!f(?:ee|oo)?t\b)| [x×] ?(\d{1,4})$| ?\([x×]?(\d{1,4})[x×]?\)$", re.I)
_TITLE = re.compile(r"([^\W\d][\w'’ -]{1,50}?)(?: ?[:(•]| [-–—] |\. |\.?$| (?=\d{1,2} ?[x×]? ?/))")
_CHOOSES_SUBCLASS = re.compile(".*(subclass|path|college|domain|circle|archetype|tradition|oath|origin|patron|ist)")
_LISTS_CHOICES = re.compile(
    r"(?i)(feats?|fighting styles?|metamagic|(?:eldritch )?invocations?|maneuvers?|pact boon|hunter.s prey)"
    r" ?[:–—-] ?(.+)"
)
# What each class's subclasses are called. The 2014 sheet has no box for one, so many write it among the features.
_SUBCLASSES = {
    "Artificer": "(?:artificer )?specialist ?[:–-] ?(.+)",
    "Barbarian": "primal path ?[:–-] ?(.+)|path of .+",
    "Bard": "(?:bard )?college ?[:–-] ?(.+)|college of .+",
    "Cleric": r"(?:divine )?domain ?[:–-] ?(.+)|(?!divine)\w+ domain",
    "Druid": "(?:druid )?circle ?[:–-] ?(.+)|circle of (?!mortality).+",
    "Fighter": "(?:martial )?archetype ?[:–-] ?(.+)",
    "Monk": "monastic tradition ?[:–-] ?(.+)|(?:way|warrior) of .+",
    "Paladin": "(?:sacred )?oath ?[:–-] ?(.+)|oath of .+",
    "Ranger": "(?:ranger )?(?:archetype|conclave) ?[:–-] ?(.+)",
    "Rogue": "(?:roguish )?archetype ?[:–-] ?(.+)",
    "Sorcerer": r"sorcerous origin ?[:–-] ?(.+)|\w+ bloodline",
    "Warlock": "(?:otherworldly )?patron ?[:–-] ?(.+)",
    "Wizard": "arcane tradition ?[:–-] ?(.+)|school of .+",
}
_USES = re.compile(r"\b(\d{1,3}) ?[x×]? ?(?:/|per) ?(short|long|day|sr\b|lr\b)", re.I)
_DAMAGE = re.compile(r"(?:(\d{0,2})d(\d{1,3}))((?:[+-]\d{1,3}(?![\dd])){0,4})|^(\d{1,3})(?!\d)")


def classes_in(text: str) -> list[Json]:
    """As in `Paladin 5 / Warlock 2`, `5th-level Life Cleric` or `Fighter (Champion)/Wiz 3/2`. A level may be None."""
    plain = re.sub(r"(?i)(?<=\d)(st|nd|rd|th)\b|\b(level|lvl|lv)(?![a-z])\.?", " ", text[:300])
    levels = [int(level) for level in re.findall(r"\d+", plain)]
    chunks = [name for chunk in re.split(r"[\d/\\,;&+|()\n]| - ", plain) if (name := chunk.strip(" -–:."))]
    found = [_class(chunk) for chunk in chunks]
    if found and len(found) != len(levels):
        found = _with_subclasses(found)
    if len(levels) == len(found) + 1 and levels[0] == sum(levels[1:]):  # the total comes first
        del levels[0]
    elif len(levels) == len(found) + 1 and levels[-1] == sum(levels[:-1]):  # or last
        del levels[-1]
    if len(found) == 1 and not levels:
        return [found[0] | {"level": None}]
    if not found or len(found) != len(levels):
        raise Problem(
            msg(
                "The sheet's class and level, “{text}”, cannot be read. Write them as “Paladin 5 / Warlock 2”.",
                text=text[:80],
            )
        )
    return [each | {"level": level} for each, level in zip(found, levels, strict=True)]


def _class(chunk: str) -> Json:
    words = re.sub(r"(?i)\brouge\b", "rogue", chunk).split()
    for at, word in enumerate(words):
        for name in _CLASSES:
            if name == word.lower() or (
                len(words) == 1 and len(word) > 2 and word.lower() != "war" and name.startswith(word.lower())
            ):
                rest = " ".join(words[:at] + words[at + 1 :]).strip(" -–:")
                return {"name": name.title(), "subclass": {"name": rest} if rest else None}
    return {"name": chunk}


def _with_subclasses(found: list[Json]) -> list[Json]:
    """What is no class belongs to the class before it."""
    classes = [each for each in found if each["name"].lower() in _CLASSES] or found[:1]
    last = classes[0]
    for each in found:
        if each in classes:
            last = each
        else:
            last["subclass"] = each
    return classes


def lines_in(text: str) -> list[str]:
    lines = (_NUMBERING.sub("", " ".join(each.lstrip(_BULLETS).split())) for each in text.splitlines())
    return list(filter(None, lines))


def list_in(line: str) -> list[str]:
    return [name for each in _BETWEEN.split(line) if (name := each.strip(" .").removeprefix("and "))]


def items_in(text: str) -> Iterator[Json]:
    for line in lines_in(text):
        for written in list_in(line) if not line.endswith(":") else []:
            count = _COUNT.search(written)
            name = re.sub(r"(?i)^an? ", "", _COUNT.sub("", written, 1)) or written
            yield {
                "name": name,
                "count": int(count[count.lastindex or 0]) if count else 1,
                "description": name * (len(name) > LONGEST_NAME),
            }


def features_in(text: str) -> tuple[list[Json], str]:
    """A line that begins with a short title begins a feature. Also gives the text that comes before any does."""
    found: list[Json] = [{"description": ""}]
    marked = text.startswith("===")  # D&D Beyond's, where only a star begins one
    for written in text.splitlines():
        for line in lines_in(written) if not written.startswith("===") else []:
            names = list_in(line)
            if marked and written.startswith("* "):
                found.append({"name": line.partition(" •")[0], "description": ""})
            elif not marked and (chosen := _choices_in(line)):
                found += chosen
            elif not marked and len(names) > 1 and all(_is_title(name.partition("(")[0]) for name in names):
                found += [_feature(name) for name in names]
            elif not marked and (title := _TITLE.match(line)) and _is_title(title[1]):
                found.append(_feature(line))
            else:
                found[-1]["description"] += "| " * written.lstrip().startswith("|") + line + "\n"
    for feature in found[1:]:
        if uses := _USES.search(feature["description"]):
            feature |= {"uses": int(uses[1]), "rest": "short" if uses[2][0] in "sS" else "long"}
    return found[1:], found[0]["description"]


def _choices_in(line: str) -> list[Json]:
    """As in `Metamagic: twinned, quickened`, each of which is a feature."""
    found = _LISTS_CHOICES.fullmatch(line)
    names = list_in(found[2]) if found else []
    if not found or not all(_is_title(name) and not re.search(r"\d", name) for name in names):
        return []
    heading = "" if found[1].lower().startswith("feat") else f"{found[1]}: "
    return [{"name": heading + name, "description": ""} for name in names]


def _is_title(text: str) -> bool:
    words = text.split()
    capitals = all(word[0].isupper() for word in words if len(word) > 3 and word not in ("with", "from"))
    return (
        0 < len(words) <= 5
        and ":" not in text
        and words[0].lower() not in ("you", "i")
        and (capitals or len(words) <= 3)
    )


def _feature(line: str) -> Json:
    name = title[1] if (title := _TITLE.match(line)) else line
    rest = line[len(name) :].lstrip(" :.–—-")
    if line[len(name) :].startswith((":", " (")) and _is_title(rest) and re.fullmatch(r"\(?[A-Z][^\d.]*", rest):
        return {"name": line, "description": ""}  # a choice, as in “Fighting Style: Defense”
    return {"name": name, "description": rest and rest + "\n"}


def options_in(features: list[Json]) -> list[Json]:
    """D&D Beyond writes what was chosen under each feature, among its actions and uses."""
    texts = (each["description"] for each in features if not _CHOOSES_SUBCLASS.fullmatch(each["name"].lower()))
    names = (name for text in texts for name in re.findall(r"^\| ([A-Z][^•\n\d:(]*?)(?: •.*)?$", text, re.M))
    return [{"name": name} for name in names if name.lower() not in ("special", *ABILITY_NAMES.values())]


def masteries_in(text: str) -> list[str]:
    """As in `Longsword (Sap)`, or `Weapon Mastery: longsword, pike`."""
    named = re.findall(rf"(?i)(?:^|[,:|]) ?(\w[\w ]{{0,30}}) \((?:{MASTERY})\)", text, re.M)
    return named or [name for line in re.findall(r"(?i)weapon mastery ?[:(]([^\n)]*)", text) for name in list_in(line)]


def subclass_among(features: list[Json], of_class: str) -> tuple[Json, str] | None:
    """The feature that names that class's subclass, and the name."""
    pattern = re.compile(f"subclass ?[:–-] ?(.+)|{_SUBCLASSES.get(of_class, '$^')}", re.I)
    for feature in features:
        first_line = feature.get("description", "").partition("\n")[0]
        for text in (feature["name"], f"{feature['name']}: {first_line}"):
            name = found[found.lastindex or 0] if (found := pattern.fullmatch(text)) else ""
            if _is_title(name) and not name.lower().endswith(" spells"):
                return feature, name
    return None


def subclass_in(features: list[Json]) -> list[str]:
    """D&D Beyond writes each subclass under the feature that chooses it."""
    return [
        chosen[1]
        for feature in features
        if is_heading(feature["name"]) and _CHOOSES_SUBCLASS.fullmatch(feature["name"].lower())
        if (chosen := re.search(r"^\| ([^•\n]*[^•\s])", feature["description"], re.M))
    ]


def damage_in(text: str) -> Json:
    """As in `1d8 + 3 slashing`, `d6+2/P` or `4 bludg.`."""
    lower = text[:200].lower().replace("−", "-")
    found = _DAMAGE.search(lower.replace(" ", ""))
    letters = {"s": "slashing", "p": "piercing", "b": "bludgeoning"}
    words = re.findall(r"[a-z]+", lower)
    kinds = (
        letters.get(word) or next((kind for kind in DAMAGE_TYPES if len(word) > 1 and kind.startswith(word)), "")
        for word in words
    )
    bonus = sum(map(int, re.findall(r"[+-]\d+", found[3] or ""))) if found else 0
    return {
        "damage": found and (found[4] or dice_plus(f"{found[1] or 1}d{found[2]}", bonus)),
        "damage_type": next(filter(damage_type, kinds), None),
    }
