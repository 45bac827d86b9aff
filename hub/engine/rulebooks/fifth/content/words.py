"""The words of fifth edition's rules and activities. docs/rules.md explains each, and a test holds it to this list."""

from collections.abc import Sequence

from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES, SIZES
from tablekeep.hub.engine.rules.vocabulary import Vocabulary

CREATURE_FACTS = (
    "id", "side", "hp", "max_hp", "level", "proficiency", *ABILITIES, *(f"scores.{ability}" for ability in ABILITIES),
    "type", "size", "challenge", "conscious", "conditions", "immunities", "exhaustion", "features", "armour", "shield",
    "noisy", "spent", "temp_hp", "bloodied", "in_lair", "classes", "masteries",
)  # fmt: skip
# Of the creature that is picked for a shape or a summons. docs/shapes.md explains these, and the next words.
FORM_FACTS = ("id", "type", "size", "challenge", "hp", "fly", "swim")
FORM_SELECTORS = (
    "shape_challenge", "shape_temp_hp", "no_casting", "summons.follows", "summons.sole",
    *(f"keeps.{part}" for part in ("hp", "temp_hp", "type", "mind", "proficiencies", "features", "spells", "gear")),
)  # fmt: skip
ROLL_FACTS = (
    "ability", "skill", "proficient", "against", "weapon", "properties", "grip", "melee", "ranged", "material",
    "spell", "school", "types", "damage_type", "critical", "wielded", "natural", "mastery", "extras", "advantage",
)  # fmt: skip
ACTIVITY_FACTS = (
    "slot", "mod", "dc", "dice", "option", "choice", "count", "again", "caster", "casting", "value", "damage", "left",
    "attack", "hits", "total", "face", "tally.*", "spell_level", "in_fight", "free",
)  # fmt: skip

NUMBERS = (
    "ac", "max_hp", "speed", "initiative", "passive_perception", "proficiency", "darkvision", "capacity", "prepared",
    "hit_dice", "spell_attack", "spell_dc", "attacks_per_action", "critical_from", "critical_dice", "weapon_die",
    "targets", "check_total", "concentration_dc", "rested_hit_dice", "hit_die_total", "knocked_out_hp",
    "save_total", "legendary", "rises_from", "attunements", "revived_exhaustion",
)  # fmt: skip
ROLLS = ("against", "their_saves", "spell_damage", "damage_against", "dealt", "taken", "healing", "healed", "hit_die")
GRANTS = (
    "incapacitated", "no_spells", "critical_against", "denies_advantage", "evasion", "half_on_save", "magical",
    "off_hand", "heavy_armour_speed", "passes", "unaffected", "mastery",
    "half_on_miss", "ignores_resistance", "free_slot", "denies_critical",
)  # fmt: skip
# Each group also has its members, as `saves.dex`. A `*` stands for any id.
GROUPS: dict[str, Sequence[str]] = {
    "saves": (*ABILITIES, "death"),
    **dict.fromkeys(("scores", "checks", "fails", "ability"), ABILITIES),
    **dict.fromkeys(("resist", "immune", "vulnerable", "damage_as", "absorbs"), DAMAGE_TYPES),
    **dict.fromkeys(("skills", "attacks", "damage", "slots", "uses", "dc", "condition_immunity"), ("*",)),
    "other_mastery": ("*",),
}

EFFECTS = (
    "add_damage", "avert", "counter",
    "damage", "heal", "temp_hp", "condition", "cure", "dispel", "stabilise", "revive", "kill", "drain", "restore",
    "roll", "overcome", "share", "adjust_roll", "reroll", "parry", "soften", "make_hit", "weapon_attack", "tally",
)  # fmt: skip
TRIGGERS = (
    "attacked",
    "use", "hit", "hit_by", "damaged", "dropping", "fells", "heals", "attacks", "casts", "turn_start", "turn_end",
    "fight_start", "short_rest", "long_rest", "incapacitated", "unconscious", "source_unconscious", "source_casts",
    "ends", "miss", "healed",
)  # fmt: skip

VOCABULARY = Vocabulary(
    facts={
        *CREATURE_FACTS,
        *(f"{who}.{fact}" for who in ("user", "target") for fact in CREATURE_FACTS),
        *(f"form.{fact}" for fact in FORM_FACTS),
        *(f"{who}{fact}" for who in ("", "user.", "target.") for fact in ("shape", "tags")),
        "shape_challenge",
        *ROLL_FACTS,
        *ACTIVITY_FACTS,
        *SIZES,
    },
    selectors={*NUMBERS, *ROLLS, *GRANTS, *GROUPS, *(f"{group}.{m}" for group, its in GROUPS.items() for m in its)}
    | {*FORM_SELECTORS},
    effects=(*EFFECTS, "transform", "summon"),
    triggers=(*TRIGGERS, "no_temp_hp"),
    saves=ABILITIES,
    rare=True,
)
