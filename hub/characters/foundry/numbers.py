"""Armour class, hit points, speeds, saves and skills, as Foundry's sheet shows them."""

import math

from tablekeep.hub.characters.foundry.actor import Actor, is_awake, properties
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import FEET_IN_A_METRE, SKILLS, reach, rolls
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES

SKILL_KEYS = dict(zip((
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv",
    "med", "nat", "prc", "prf", "per", "rel", "slt", "ste", "sur",
), SKILLS, strict=True))  # fmt: skip
_DEXTERITY = "@abilities.dex.mod"
_CALCULATIONS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "natural": "@attributes.ac.flat",
    "mage": f"13 + {_DEXTERITY}",
    "draconic": f"13 + {_DEXTERITY}",
    "unarmoredmonk": f"10 + {_DEXTERITY} + @abilities.wis.mod",
    "unarmoredbarb": f"10 + {_DEXTERITY} + @abilities.con.mod",
    "unarmoredbard": f"10 + {_DEXTERITY} + @abilities.cha.mod",
}


def armour_kind(item: Node) -> str:
    kind = item.first("system.type.value", "system.armor.type").word
    return (
        kind if item["type"].word == "equipment" and kind in ("light", "medium", "heavy", "natural", "shield") else ""
    )


def magic_bonus(actor: Actor, item: Node) -> int:
    bonus = item["system.armor.magicalBonus" if armour_kind(item) else "system.magicalBonus"]
    return actor.whole(bonus) if "mgc" in properties(item) else 0


def armour_class(actor: Actor) -> int:
    stored = actor.system["attributes.ac"]
    is_flat = not stored["calcs"] and (stored["value"] or stored["flat"])
    calculation = stored["calc"].word or ("flat" if is_flat else "default")
    if stored["override"] or calculation == "flat":
        return actor.whole(stored.first("override", "flat", "value"))
    worn = [item for item in actor.items if armour_kind(item) and item["system.equipped"].flag]
    suit = next((item for item in worn if armour_kind(item) != "shield"), None)
    shield = next((item for item in worn if armour_kind(item) == "shield"), None)
    armour, guard = (
        actor.whole(item["system.armor.value"]) + magic_bonus(actor, item) * is_awake(item) if item else 0
        for item in (suit, shield)
    )
    dexterity = actor.modifiers["dex"]
    if suit and armour_kind(suit) == "heavy":
        dexterity = 0
    elif suit and suit["system.armor.dex"].given:
        dexterity = min(dexterity, actor.whole(suit["system.armor.dex"]))
    parts = {"armor": armour or 10, "base": armour or 10, "dex": dexterity, "shield": guard}
    actor.known |= {f"attributes.ac.{name}": str(value) for name, value in parts.items()}
    base = actor.value(stored["formula"].text if calculation == "custom" else _CALCULATIONS.get(calculation, "?"))
    if not base:
        base = parts["armor"] + dexterity
        name = stored["formula"].text or calculation
        actor.notes.add(
            msg("Its armour class is by “{formula}”, which could not be worked out. Check it.", formula=name[:80])
        )
    # From dnd5e 6 it may have several, and the best counts.
    others = [name for name in stored["calcs"].words if not suit and not (shield and name == "unarmoredmonk")]
    base = max([base, *(actor.whole(_CALCULATIONS.get(name, "")) for name in others)])
    return max(actor.whole(stored["min"]), math.floor(base) + guard + actor.whole(stored["bonus"]))


def hit_die(taken: Node) -> int | None:
    faces = taken.first("system.hd.denomination", "system.hitDice").word.removeprefix("d")
    return int(faces) if faces in ("4", "6", "8", "10", "12") else None


def hit_points(actor: Actor) -> int:
    stored = actor.system["attributes.hp"]
    total = actor.whole(stored["max"])
    if actor.set_by_hand:
        return total
    for taken in actor.classes:
        die, levels = hit_die(taken) or 8, range(1, min(taken["system.levels"].whole, 20) + 1)
        chosen = next(
            (step["value"] for step in taken["system.advancement"] if step["type"].word == "hitpoints"), taken["?"]
        )
        if not all(chosen[str(level)] for level in levels):
            actor.notes.add(
                msg("{name} has levels with no hit points, so the average was assumed.", name=taken["name"].text)
            )
        for level in levels:
            gain = chosen[str(level)]
            word = gain.word or ("max" if level == 1 and taken is actor.classes[0] else "avg")
            total += max(1, actor.modifiers["con"] + ({"max": die, "avg": die // 2 + 1}.get(word) or gain.whole))
    return total + actor.whole(stored["bonuses.level"]) * actor.level + actor.whole(stored["bonuses.overall"])


def _feet(actor: Actor, group: str, kinds: tuple[str, ...]) -> int:
    """The first kind's. The others are kept as text."""
    stored = actor.system["attributes"][group]
    scale = FEET_IN_A_METRE if stored["units"].word == "m" else 1
    feet = {kind: round((actor.value(stored[kind].text) or 0) * scale) for kind in kinds}
    actor.notes.as_text += [reach(kind, feet[kind]) for kind in kinds[1:] if feet[kind]]
    actor.notes.as_text += filter(None, [stored["special"].text])
    return feet[kinds[0]] and feet[kinds[0]] + round(actor.whole(stored["bonus"]) * scale)


def speed(actor: Actor) -> int | None:
    return _feet(actor, "movement", ("walk", "burrow", "climb", "fly", "swim")) or None


def darkvision(actor: Actor) -> int | None:
    return _feet(actor, "senses", ("darkvision", "blindsight", "tremorsense", "truesight")) or None


def saves_and_skills(actor: Actor, modern: bool) -> Json:
    system, proficiency = actor.system, actor.proficiency
    everywhere = system["bonuses.abilities"]
    ranks: dict[str, float] = {}
    totals: dict[str, int] = {}

    def check(ability: str, rank: float, jack: bool) -> int:
        athlete = actor.flag("remarkableAthlete") and not modern and ability in ("str", "dex", "con")
        least = math.ceil(proficiency / 2) if athlete else proficiency // 2 * (jack and actor.flag("jackOfAllTrades"))
        bonus = actor.whole(everywhere["check"]) + actor.whole(system["abilities"][ability]["bonuses.check"])
        modifier = next((value for key, value in actor.modifiers.items() if key == ability), 0)
        return modifier + max(least, math.floor(proficiency * rank)) + bonus

    for ability in ABILITIES:
        stored, key = system["abilities"][ability], f"saves.{ability}"
        ranks[key] = 1 if actor.flag("diamondSoul") else min(1, actor.whole(stored["proficient"]))
        bonus = actor.whole(everywhere["save"]) + actor.whole(stored["bonuses.save"])
        totals[key] = actor.modifiers[ability] + proficiency * int(ranks[key]) + bonus
    for short, skill in SKILL_KEYS.items():
        stored, key = system["skills"][short], f"skills.{skill}"
        ranks[key] = min(2, actor.value(stored["value"].text) or 0)
        bonus = actor.whole(everywhere["skill"]) + actor.whole(stored["bonuses.check"])
        totals[key] = check(stored["ability"].word or SKILLS[skill], ranks[key], jack=True) + bonus
    stored, alert = system["attributes.init"], actor.flag("initiativeAlert")
    bonus = actor.whole(stored["value"]) or actor.whole(stored.first("bonus", "roll.bonus"))
    totals["initiative"] = check(stored["ability"].word or "dex", alert and modern, jack=not modern) + bonus
    totals["initiative"] += 5 * (alert and not modern)
    passive = actor.whole(system["skills.prc.bonuses.passive"]) + 5 * actor.flag("observantFeat")
    totals["passive_perception"] = 10 + totals["skills.perception"] + passive
    set_by_hand = {f"slots.{level}": system[f"spells.spell{level}.override"] for level in range(1, 10)}
    totals |= {key: actor.whole(count) for key, count in set_by_hand.items() if count.flag}
    actor.notes.as_text += [key for key, skill in system["skills"].pairs() if key not in SKILL_KEYS and skill["value"]]
    return rolls(actor.modifiers, proficiency, ranks, totals)
