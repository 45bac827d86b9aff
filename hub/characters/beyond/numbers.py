"""Armour class, hit points, speeds, saves and skills, as D&D Beyond's sheet shows them."""

import math

from tablekeep.hub.characters.beyond.character import STATS, Character, Custom
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import ABILITY_NAMES, SKILLS, reach, rolls
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
_FIXED_HIT_POINTS = 1
_SKILL_IDS = {skill: at for at, skill in enumerate(sorted(SKILLS, key=lambda s: ABILITIES.index(SKILLS[s])), 2)}
_CUSTOM_RANKS = {1: 0, 2: 0.5, 3: 1, 4: 2}
_RANKS = {"half-proficiency": 0.5, "proficiency": 1, "expertise": 2, "twice-proficiency": 2}
_MOVEMENTS = {"walk": "walking", "burrow": "burrowing", "climb": "climbing", "fly": "flying", "swim": "swimming"}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def _kind(item: Node) -> int:
    by_name = {"light armor": LIGHT, "medium armor": MEDIUM, "heavy armor": HEAVY, "shield": SHIELD}
    return item["armorTypeId"].whole or by_name.get(item["type"].word, 0)


def _worn(character: Character, *kinds: int) -> list[Node]:
    return [item["definition"] for item in character.worn if _kind(item["definition"]) in kinds]


def armour_class(character: Character) -> int:
    if override := character.custom(Custom.AC).whole:
        return override
    suits, shields = _worn(character, LIGHT, MEDIUM, HEAVY), _worn(character, SHIELD)
    # Only the best suit and the best shield count, each with its own magic.
    magic: dict[int, int] = {}
    bonus = character.custom(Custom.AC_MAGIC).whole + character.custom(Custom.AC_MISC).whole
    for part, each in character.holding("bonus", "armor-class"):
        if _kind(part.definition):
            magic[id(part.definition.value)] = magic.get(id(part.definition.value), 0) + character.worth(each)
        else:
            bonus += character.worth(each)
    bases = [_in_armour(character, suit) + magic.get(id(suit.value), 0) for suit in suits]
    shield = max((each["armorClass"].whole + magic.get(id(each.value), 0) for each in shields), default=0)
    if any(character.custom(Custom.OFF_HAND, item["id"].text).flag for item in character.worn):
        shield = max(shield, character.bonus("dual-wield-armor-class"))
    return max(bases + _unarmoured(character, bool(suits), bool(shields))) + shield + bonus


def _in_armour(character: Character, suit: Node) -> int:
    dexterity = character.modifiers["dex"]
    most = max([2, *character.worths("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")])
    counted = {LIGHT: dexterity, MEDIUM: min(dexterity, most), HEAVY: 0}[_kind(suit)]
    base = character.custom(Custom.BASE_ARMOUR).whole or suit["armorClass"].whole + counted
    return (
        base + max(character.worths("set", "armored-armor-class"), default=0) + character.bonus("armored-armor-class")
    )


def _unarmoured(character: Character, armoured: bool, shielded: bool) -> list[int]:
    """Each way to reckon it without armour. Under armour, only a species' natural armour is still one."""
    limits = character.worths("set", "ac-max-dex-unarmored-modifier", "ac-max-dex-modifier")
    dexterity = min(character.modifiers["dex"], max(limits, default=99))
    typed = character.custom(Custom.BASE_ARMOUR).whole
    bonus = sum(
        character.worth(each)
        for _, each in character.holding("bonus", "unarmored-armor-class")
        if not armoured and not (shielded and "shield" in each["restriction"].word)
    )
    ways = [] if armoured else [(typed or 10 + dexterity) + bonus]
    for part, each in character.holding("set", "unarmored-armor-class"):
        ignored = [other["subType"].word for other in part.modifiers if other["type"].word == "ignore"]
        if not armoured or (part.group == "race" and "unarmored-while-armored" not in ignored):
            base = typed or 10 + dexterity * ("unarmored-dex-ac-bonus" not in ignored)
            ways.append(base + character.worth(each) + bonus)
    return ways + character.worths("set", "minimum-base-armor")


def hit_points(character: Character) -> int:
    file = character.file
    if override := file["overrideHitPoints"].whole:
        return override
    stored = base = file["baseHitPoints"].whole
    dice = [(each["definition.hitDice"].whole, each["level"].whole) for each in character.classes]
    if (
        dice
        and all(die for die, _ in dice)
        and (file["preferences.hitPointType"].whole == _FIXED_HIT_POINTS or not base)
    ):
        base = sum((die // 2 + 1) * levels for die, levels in dice) + dice[0][0] // 2 - 1
    more = character.modifiers["con"] * character.level + file["bonusHitPoints"].whole
    for part, each in character.holding("bonus", "hit-points-per-level"):
        more += character.worth(each) * (part.of_class["level"].whole if part.of_class else character.level)
    for part, each in character.holding("bonus", "hit-points"):
        heals = each["dice"] or part.definition["isConsumable"].flag or (part.group != "feat" and each["restriction"])
        more += 0 if heals else each["value"].whole
    if base != stored:
        character.notes.add(
            msg(
                "Its hit points are fixed by level, which gives {fixed}. The number in the file would give {stored}.",
                fixed=base + more,
                stored=stored + more,
            )
        )
    return max(1, base + more)


def speed(character: Character) -> int:
    """On foot. Other speeds are kept as text."""
    typed = {row["movementId"].whole: row["distance"].whole for row in character.file["customSpeeds"]}
    heavy = _worn(character, HEAVY)
    bonus = sum(
        character.worth(each)
        for _, each in character.holding("bonus", "speed")
        if not (heavy and "heavy" in each["restriction"].word)
    )
    if not _worn(character, LIGHT, MEDIUM, HEAVY, SHIELD):
        bonus += character.bonus("unarmored-movement")
    too_heavy = any(suit["strengthRequirement"].whole > character.scores["str"] for suit in heavy)
    bonus -= 10 * (too_heavy and not character.holding("ignore", "heavy-armor-speed-reduction"))
    speeds: dict[str, int] = {}
    for number, (kind, moving) in enumerate(_MOVEMENTS.items(), 1):
        given = character.worths("set", f"innate-speed-{moving}", f"speed-{moving}")
        base = max([character.file["race.weightSpeeds.normal"][kind].whole, *given]) or 30 * (kind == "walk")
        as_walking = speeds.get("walk", 0) if 0 in given else 0
        speeds[kind] = typed.get(number) or max(as_walking, base and base + bonus + character.bonus(f"speed-{moving}"))
    character.notes.as_text += [reach(kind, feet) for kind, feet in speeds.items() if feet and kind != "walk"]
    return speeds["walk"]


def darkvision(character: Character) -> int:
    """Other senses are kept as text."""
    typed = {row["senseId"].whole: row["distance"].whole for row in character.file["customSenses"]}
    senses = {
        sense: typed.get(number)
        or max([0, *character.worths("set-base", sense)]) + sum(character.worths("sense", sense))
        for number, sense in enumerate(_SENSES, 1)
    }
    character.notes.as_text += [reach(sense, feet) for sense, feet in senses.items() if feet and sense != "darkvision"]
    return senses["darkvision"]


def saves_and_skills(character: Character) -> Json:
    ranks: dict[str, float] = {}
    totals: dict[str, int] = {}
    custom = character.custom

    def enter(
        key: str, base: int, subjects: tuple[str, ...], typed_rank: int = 0, typed_total: Node | None = None
    ) -> None:
        rank = max([0, *(rank for kind, rank in _RANKS.items() if character.always(kind, *subjects))])
        ranks[key] = rank = _CUSTOM_RANKS.get(typed_rank, rank)
        if character.always("half-proficiency-round-up", *subjects) and rank < 1:
            base += math.ceil(character.proficiency / 2)
        else:
            base += math.floor(character.proficiency * rank)
        least = int(key.startswith("saves"))  # an aura gives at least 1
        base += sum(character.worth(each, least) for each in character.always("bonus", *subjects))
        totals[key] = typed_total.whole if typed_total is not None and typed_total.given else base

    for at, ability in STATS.items():
        base = character.modifiers[ability] + custom(Custom.SAVE_MISC, at).whole + custom(Custom.SAVE_MAGIC, at).whole
        subjects = ("saving-throws", f"{ABILITY_NAMES[ability]}-saving-throws")
        enter(f"saves.{ability}", base, subjects, custom(Custom.SAVE_RANK, at).whole, custom(Custom.SAVE, at))
    for skill, at in _SKILL_IDS.items():
        ability = STATS.get(custom(Custom.SKILL_ABILITY, at).whole, SKILLS[skill])
        base = character.modifiers[ability] + custom(Custom.SKILL_MISC, at).whole + custom(Custom.SKILL_MAGIC, at).whole
        checks = (skill, "ability-checks", f"{ABILITY_NAMES[ability]}-ability-checks")
        enter(f"skills.{skill}", base, checks, custom(Custom.SKILL_RANK, at).whole, custom(Custom.SKILL, at))
    enter("initiative", character.modifiers["dex"], ("initiative",))
    passive = 10 + totals["skills.perception"] + character.bonus("passive-perception")
    totals["passive_perception"] = custom(Custom.PASSIVE_PERCEPTION).whole or passive
    return rolls(character.modifiers, character.proficiency, ranks, totals)
