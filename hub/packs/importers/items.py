"""A magic item as it is printed, from text or from Open5e."""

import re
from dataclasses import dataclass
from itertools import islice

from tablekeep.hub.engine.game.fields import LONGEST_NAME, Json, clipped
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.packs.importers.activities import activity_in, note_unrolled, time_in
from tablekeep.hub.packs.importers.bonuses import rules_in
from tablekeep.hub.packs.importers.records import Note, dice, index, kept_text, prose, rounds_in, slug
from tablekeep.hub.packs.importers.spellcasting import SpellLevels, spell_id, spells_in
from tablekeep.hub.packs.importers.wording import COUNT, COUNTS, DICE, TYPE, plain, sentences

CATEGORIES = "wondrous|weapon|armou?r|shield|ammunition|potion|scroll|ring|rod|staff|wand"
RARITIES = "uncommon|common|very[- ]rare|rare|legendary|artifact"
_CLASSES = "barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard|spellcaster"
_SORTS = {
    "sword": ["longsword", "greatsword", "rapier", "scimitar", "shortsword"], "bow": ["longbow", "shortbow"],
    "axe": ["battleaxe", "greataxe", "handaxe"], "hammer": ["warhammer", "light-hammer", "maul"],
}  # fmt: skip
_OWN_BONUS = re.compile(r"\+([1-9]) bonus to (?:attack (?:rolls )?and damage|(AC|Armou?r Class)\b(?! against))", re.I)
_SHORT_BONUS = re.compile(
    r"(?<=\s)([-+]\d) (?:to )?(?=AC\b|[Aa]rmou?r [Cc]lass|attack|(?:all )?saving throws|initiative)"
)
_OF_CHARGES = re.compile(r"has \w+ charges|regains.*charges|^Regaining Charges|last charge|^On a 1,")
# "fireball (3 charges)", "fireball (5th-level version, 5 charges)", or a table's row
_COSTED = re.compile(
    r"(?:^|[:,] (?:or |and )?)([A-Za-z'/ ]{3,40}?) (?:\((?:level )?(\d)(?:\w\w-level)? version[,)] )?"
    r"(?:\(?(\d) charges?\)|(?:\([^()]{1,40}\) )?(\d)(?:$| charge per spell level))"
)
_EXTRA = re.compile(rf"(?:deals|takes) an (?:extra|additional) ({DICE}|\d+) ({TYPE}) damage", re.I)


@dataclass
class PrintedItem:
    name: str
    kind: str  # its line, as "Weapon (any sword), rare (requires attunement)"
    text: str


def item(printed: PrintedItem, note: Note, spell_levels: SpellLevels) -> Json:
    kind, text = plain(printed.kind).lower(), _SHORT_BONUS.sub(r"\1 bonus to ", plain(printed.text))
    said, rarity = re.search(CATEGORIES, kind), re.search(RARITIES, kind)
    category = re.sub("armor|shield", "armour", said[0]) if said else "wondrous"
    category = "ammunition" if category == "weapon" and re.search(r"ammunition|arrow", kind) else category
    fields: Json = {
        "id": slug(printed.name),
        "name": printed.name[:LONGEST_NAME],
        "description": kept_text([printed.kind, printed.text], note),
        "category": category,
        "rarity": rarity[0].replace("-", " ") if rarity else None,
        "attunement": "attunement" in kind,
        "only_for": re.findall(_CLASSES, kind.partition("attunement")[2]),
        "bases": _bases(category, kind),
        "charges": _charges(text),
        "used_up": category in ("potion", "scroll"),
        "rules": [],
        "activities": [],
    }
    paragraphs = [[each for each in sentences(part) if not _take(each, fields)] for part in text.split("\n")]
    left = [sentence for part in paragraphs for sentence in part if not _OF_CHARGES.search(sentence)]
    if not fields.get("bonus") and fields["bases"] and (named := re.findall(r"\+([1-9])\b", printed.name)):
        fields["bonus"] = int(named[0])
        if named[1:]:
            note(msg("it comes with several bonuses, and the first was taken"))
    uses = (power for part in paragraphs if (power := _power(part, text, fields)))
    fields["powers"] = [
        *_spells(text, spell_levels, bool(fields["charges"])),
        *islice(uses, 1 if fields["used_up"] else 6),
    ]
    if dc := re.search(r"save DC (\d\d?)", text):
        fields["dc"] = int(dc[1])
    if not any(fields.get(key) for key in ("bonus", "rules", "activities", "powers")):
        note(msg("what it does is kept only as text, for the table to apply"))
        if fields["charges"] or fields["used_up"]:
            fields["powers"] = [
                {"activity": {"by_hand": clipped(" ".join(left), 240)}, "charges": int(bool(fields["charges"]))}
            ]
    else:
        note_unrolled(text, [fields[key] for key in ("charges", "activities", "powers")], note)
    left = [
        each
        for each in left
        if not (fields["powers"] and re.search(r"cast|charge|action|damage|sav|Hit Points", each, re.I))
    ]
    return fields | {"by_hand": clipped(" ".join(left), 240)}


def magic_item(record: Json, note: Note, spell_levels: SpellLevels) -> Json:
    """As 5e-database has it: the first line of its text is its kind."""
    kind, _, text = prose(record.get("desc")).partition("\n")
    return item(PrintedItem(str(record.get("name") or ""), kind, text.strip()), note, spell_levels) | {
        "id": index(record)
    }


def _bases(category: str, kind: str) -> list[str]:
    """What the brackets name: items, or sorts of them."""
    if category not in ("weapon", "armour", "ammunition"):
        return ["quarterstaff"] * (category == "staff")
    brackets = re.match(r"[a-z ]+\(([^()]*)\)", kind)
    words = re.split(r",? (?:but not|except|that)", brackets[1])[0] if brackets else "shield" * ("shield" in kind)
    bases: list[str] = []
    for name in map(slug, re.split(r",? or |, ", re.sub(r"\b(?:any|weapons?|armou?r)\b", "", words))):
        armour = category == "armour" and name in (
            "padded",
            "leather",
            "studded-leather",
            "hide",
            "half-plate",
            "splint",
            "plate",
        )
        bases += _SORTS.get(name, [f"{name}-armor" if armour else name] * bool(name))
    return bases or {"armour": ["light", "medium", "heavy"]}.get(category, [category])


def _charges(text: str) -> Json | None:
    count = re.search(rf"(?:has|have|holds|with|of its) ([1-9]\d?|{COUNT}) charges", text)
    if not count:
        return None
    back = re.search(rf"regains? (?:({DICE}|\d+)|all)[\w ]{{0,20}} charges?", text)
    last = re.search(r"last charge, roll", text) and "risk"
    return {
        "count": COUNTS.get(count[1], count[1]),
        "rest": "never" if not back else "short" if "short" in text[back.end() :][:40].lower() else "long",
        "regain": dice(back[1]) if back and back[1] else None,
        "last": last or "stays",
    }


def _take(sentence: str, fields: Json) -> bool:
    """Adds what the sentence gives for as long as the item is held. False if it gives no such thing."""
    if fields["used_up"]:
        return False
    rules, bonus, extra = rules_in(sentence), _OWN_BONUS.search(sentence), _EXTRA.search(sentence)
    own = bonus and fields["bases"] and bool(bonus[2]) == (fields["category"] == "armour") and "bonus" not in fields
    if bonus and own:
        fields["bonus"] = int(bonus[1])
        rules = [rule for rule in rules if not (bonus[2] and rule["selector"] == "ac")]
    fields["rules"] += [rule for rule in rules if rule not in fields["rules"]]
    if extra and fields["category"] == "weapon" and len(fields["activities"]) < 10:
        always = re.match(
            r"(?:When you hit (?:a creature |a target )?with (?:an attack using )?(?:this|it)[\w ]*, )?"
            r"(?:the|this|it)[\w ]*$",
            sentence[: extra.start()],
            re.I,
        )
        hurt = {"do": "damage", "value": dice(extra[1]), "name": extra[2].lower()}
        certain = always and not re.search(r"\b(?:if|against|while|when)\b", sentence[extra.end() :])
        fields["activities"].append({"trigger": "hit", "optional": not certain, "effects": [hurt]})
        return bool(certain)
    return bool(rules or own)


def _spells(text: str, known: SpellLevels, charged: bool) -> list[Json]:
    powers: dict[str, Json] = {}
    one_of = re.search(r"(?:expend (\d) charges? to )?cast one of the following spells", text)
    for sentence in sentences(text):
        if one_of and (spell := spell_id(sentence.partition(" (")[0], known)) in known:  # a line of their list
            powers[spell] = {"spell": spell, "charges": int(one_of[1] or 1)}
        for named, level, listed, row in _COSTED.findall(sentence):
            cost = {"charges": int(listed or row), "level": level or None}
            powers |= {spell: {"spell": spell, **cost} for spell in spells_in(named, known)}
        casts = re.search(
            r"\b(?:cast|gain the effect of) (?:the )?(?:(\d)\w\w-level version of (?:the )?)?(.*)", sentence
        )
        if not casts:
            continue
        said = re.search(r"expend (\d) (?!or more)|(no more than (\d)|1 or more)", sentence)
        daily = int(not charged and bool(re.search(r"next dawn|once (?:per|a) day", text)))
        for spell in spells_in(casts[2].replace(".", ""), known):
            most = int(said[3] or 10 - known[spell]) if said and said[2] else 0
            cost = {"charges": int(said[1] or 1) if said else 1, "most": most, "daily": daily}
            powers.setdefault(spell, {"spell": spell, "level": casts[1], **cost})
    return [power | {"charges": power["charges"] * charged} for power in powers.values()][:50]


def _power(paragraph: list[str], text: str, fields: Json) -> Json | None:
    """What a paragraph says that it does when it is used."""
    said = " ".join(paragraph)
    if not (fields["used_up"] or re.search(r"\baction\b|\bexpend\b", said, re.I)):
        return None
    activity, left = activity_in(said)
    if fields["used_up"] and not activity["effects"]:
        time = re.compile(r"When you drink [\w ]*, |[Ff]or (?:the next )?(\d+ \w+)")
        rules = [rule for each in paragraph for rule in rules_in(time.sub("", each))]
        rounds = rounds_in(" ".join(time.findall(said)), most=999)
        lasting = {"do": "condition", "rules": rules, "duration": {"rounds": str(rounds)} if rounds else {}}
        activity = {"effects": [lasting] * bool(rules)}
    if not activity["effects"]:
        return None
    if fields["category"] == "potion" and "save" not in activity:
        activity["targets"] = {"who": "friend"}
    cost = re.search(r"expend (\d) ", said)
    activity |= {"cost": {"time": time_in(said)}, "by_hand": clipped(" ".join(left), 240)}
    charges = int(cost[1] if cost else 1) * bool(fields["charges"])
    name = paragraph[0].rstrip(".") if len(paragraph[0].split()) <= 4 else None
    return {
        "name": name and name[:LONGEST_NAME],
        "activity": activity,
        "charges": charges,
        "daily": int(not charges and "next dawn" in text),
    }
