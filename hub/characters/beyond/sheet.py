"""A D&D Beyond character as a sheet."""

from tablekeep.hub.characters.beyond import numbers, things
from tablekeep.hub.characters.beyond.character import STATS, Character, Custom
from tablekeep.hub.characters.beyond.features import features
from tablekeep.hub.characters.beyond.gear import attacks, items
from tablekeep.hub.characters.beyond.spells import spells
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.reading import Reading
from tablekeep.hub.characters.words import COINS, CONDITIONS, SKILLS, damage_type, defences, plain_text, titled
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg, term
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.content.terms import SIZES

_BOOKS_OF_2024 = {145, 148}
_SIZES = dict(enumerate(SIZES, 2))
_ALIGNMENTS = dict(enumerate((
    "Lawful Good", "Neutral Good", "Chaotic Good", "Lawful Neutral", "Neutral",
    "Chaotic Neutral", "Lawful Evil", "Neutral Evil", "Chaotic Evil",
), 1))  # fmt: skip
_STORY = {
    "Personality": "traits.personalityTraits", "Ideals": "traits.ideals", "Bonds": "traits.bonds",
    "Flaws": "traits.flaws", "Appearance": "traits.appearance", "Gender": "gender", "Age": "age", "Height": "height",
    "Weight": "weight", "Eyes": "eyes", "Hair": "hair", "Skin": "skin", "Faith": "faith",
    "Backstory": "notes.backstory", "Allies": "notes.allies", "Enemies": "notes.enemies",
    "Organisations": "notes.organizations", "Possessions": "notes.personalPossessions",
    "Holdings": "notes.otherHoldings", "Notes": "notes.otherNotes",
}  # fmt: skip
_DEFENDED = (
    "bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison",
    "cold", "radiant", "fire", "necrotic", "acid", "psychic",
)  # fmt: skip
_RESISTED, _IMMUNE, _VULNERABLE = (
    dict(enumerate(_DEFENDED, first)) | {force: "force"} for first, force in ((1, 47), (17, 48), (33, 49))
)
_CONDITIONS = dict(enumerate(CONDITIONS, 1))
_CUSTOM_SKILL, _CUSTOM_TOOL, _CUSTOM_LANGUAGE = 1, 2, 3
_CUSTOM_CONDITION = 1


def read_beyond(file: Node) -> Reading:
    character = Character(file)
    first = character.classes[0] if character.classes else file["classes"]
    most = numbers.hit_points(character)
    sizes = [size for size in character.subjects("size") if size in SIZES]
    vulnerable, conditions = _added(file, _VULNERABLE), _added(file, _CONDITIONS, of_conditions=True)
    sheet = {
        "name": file["name"].text,
        "edition": "fifth-2024" if _is_of_2024(first["definition"]) else "fifth",
        "origin": f"beyond:{file['id'].text}:{first['id'].text}" if file["id"] else None,
        "classes": [_class(each) for each in character.classes],
        "species": _named(file["race"], "fullName"),
        "background": _named(
            file[
                "background.customBackground"
                if file["background.hasCustomBackground"].flag
                else "background.definition"
            ]
        ),
        "size": sizes[-1] if sizes else _SIZES.get(file["race.sizeId"].whole),
        "abilities": character.scores,
        "natural": {key: score for key, score in character.natural.items() if 0 < score != character.scores[key]},
        "max_hp": most,
        "hp": max(0, most - file["removedHitPoints"].whole),
        "ac": numbers.armour_class(character),
        "speed": numbers.speed(character),
        "darkvision": numbers.darkvision(character),
        **numbers.saves_and_skills(character),
        **_training(character),
        "masteries": [titled(subject.partition("-")[2]) for subject in character.subjects("weapon-mastery")],
        "resist": _own_defences(character, "resistance") + _added(file, _RESISTED),
        "immune": _own_defences(character, "immunity") + _added(file, _IMMUNE),
        "attacks": list(attacks(character)),
        "spells": list(spells(character)),
        "features": features(character) + defences(vulnerable, conditions),
        "items": list(items(character)),
        "coins": {coin: file["currencies"][coin].whole + _in_bags(file, coin) for coin in COINS},
        "experience": file["currentXp"].whole,
    }
    _note_the_rest(character)
    return file.notes.reading(sheet)


def _in_bags(file: Node, coin: str) -> int:
    return sum(item["currency"][coin].whole for item in file["inventory"])


def _is_of_2024(definition: Node) -> bool:
    by_book = any(source["sourceId"].whole in _BOOKS_OF_2024 for source in definition["sources"])
    return by_book or any(each["name"].text.startswith("Core ") for each in definition["classFeatures"])


def _named(definition: Node, key: str = "name") -> Json | None:
    return {"name": name, "description": things.description(definition)} if (name := definition[key].text) else None


def _class(taken: Node) -> Json:
    definition, subclass = taken["definition"], taken["subclassDefinition"]
    caster = next((each for each in (definition, subclass) if each["canCastSpells"].flag), None)
    divisor = (subclass["spellRules"] or definition["spellRules"])["multiClassSpellSlotDivisor"].whole
    pact = any(each["name"].word == "pact magic" for part in (definition, subclass) for each in part["classFeatures"])
    return {
        "name": definition["name"].text,
        "level": taken["level"].whole,
        "subclass": _named(subclass),
        "hit_die": definition["hitDice"].whole or None,
        "casting": STATS.get(caster["spellCastingAbilityId"].whole) if caster else None,
        "progression": ("pact" if pact else {1: "full", 2: "half", 3: "third"}.get(divisor)) if caster else None,
    }


def _training(character: Character) -> Json:
    def names(kind: str, custom_kind: int) -> list[str]:
        given = [
            each["friendlySubtypeName"].text or titled(subject)
            for subject, each in character.subjects(kind).items()
            if subject not in (*SKILLS, "initiative", "self") and not subject.endswith("saving-throws")
            if not subject.startswith("choose")
        ]
        typed = [row["name"].text for row in character.file["customProficiencies"] if row["type"].whole == custom_kind]
        return given + typed

    return {"training": names("proficiency", _CUSTOM_TOOL), "languages": names("language", _CUSTOM_LANGUAGE)}


def _own_defences(character: Character, kind: str) -> list[str]:
    """An item's are among its rules, and end when it is taken off."""
    return [
        subject
        for subject in character.subjects(kind)
        if damage_type(subject)
        and any(
            part.group != "item" and not each["restriction"].text for part, each in character.holding(kind, subject)
        )
    ]


def _added(file: Node, ids: dict[int, str], of_conditions: bool = False) -> list[str]:
    """The defences among those ids that its player added."""
    rows = (
        row for row in file["customDefenseAdjustments"] if (row["type"].whole == _CUSTOM_CONDITION) == of_conditions
    )
    return [name for row in rows if (name := ids.get(row["adjustmentId"].whole))]


def _note_the_rest(character: Character) -> None:
    file, notes = character.file, character.notes
    notes.story("Alignment", _ALIGNMENTS.get(file["alignmentId"].whole, ""))
    for heading, path in _STORY.items():
        notes.story(heading, plain_text(file[path].text))
    notes.as_text += [row["name"].text for row in file["customProficiencies"] if row["type"].whole == _CUSTOM_SKILL]
    notes.left_out += [each.first("name", "definition.name").text for each in file["creatures"]]
    suffered = [row["id"].whole for row in file["conditions"]]
    notes.passing += [term("condition", name) for number, name in _CONDITIONS.items() if number in suffered]
    state = {
        msg("temporary hit points"): file["temporaryHitPoints"].whole,
        msg("spent slots"): any(row["used"].whole for row in (*file["spellSlots"], *file["pactMagic"])),
        msg("spent hit dice"): any(each["hitDiceUsed"].whole for each in character.classes),
        msg("inspiration"): file["inspiration"].flag,
    }
    notes.passing += [name for name, has in state.items() if has]
    by_id = (Custom.ARMOUR_RANK, Custom.WEAPON_RANK, Custom.TOOL_RANK, Custom.LANGUAGE_RANK)
    if any(row["typeId"].whole in by_id for row in file["characterValues"]):
        notes.left_out.append(msg("proficiencies and languages that were added by hand, which the file does not name"))
    added = _added(file, _RESISTED | _IMMUNE | _VULNERABLE) + _added(file, _CONDITIONS, of_conditions=True)
    if len(added) < len(list(file["customDefenseAdjustments"])):
        notes.left_out.append(msg("defences against only some attacks"))
    if file["optionalClassFeatures"] or file["optionalOrigins"]:
        notes.left_out.append(msg("the text of optional features, which the file does not have"))
    if any(part.holds and part.name == "Infuse Item" for part in character.parts.values()):
        notes.left_out.append(msg("infusions on items, which the file does not have"))
    unmade = character.subjects("bonus", "proficiency", "expertise", "language")
    if names := [
        each["friendlySubtypeName"].text or subject for subject, each in unmade.items() if subject.startswith("choose")
    ]:
        notes.add(msg("These choices have not been made yet: {names}.", names=listed(names)))
