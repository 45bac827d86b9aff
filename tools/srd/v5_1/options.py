"""The sets of options that are too regular to write out."""

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.packs.importers.fifth_origins import granted_spells

LINE, CONE = ("line", 30), ("cone", 15)
DRAGONS = {
    "Black": ("acid", LINE, "dex"), "Blue": ("lightning", LINE, "dex"), "Brass": ("fire", LINE, "dex"),
    "Bronze": ("lightning", LINE, "dex"), "Copper": ("acid", LINE, "dex"), "Gold": ("fire", CONE, "dex"),
    "Green": ("poison", CONE, "con"), "Red": ("fire", CONE, "dex"), "Silver": ("cold", CONE, "con"),
    "White": ("cold", CONE, "con"),
}  # fmt: skip
LANDS = ("Arctic", "Coast", "Desert", "Forest", "Grassland", "Mountain", "Swamp")
ENEMIES = (
    "Aberrations", "Beasts", "Celestials", "Constructs", "Dragons", "Elementals", "Fey", "Fiends", "Giants",
    "Monstrosities", "Oozes", "Plants", "Undead", "Two humanoid peoples",
)  # fmt: skip


def regular_options(circle_of_the_land: Json) -> dict[str, dict[str, Json]]:
    breath = {
        "uses": {"rest": "short"},
        "dice": "{at(level, {1: 2, 6: 3, 11: 4, 16: 5})}d6",
        "dc": "8 + proficiency + con",
    }
    return {
        "breaths": {
            f"{colour} Dragon Breath": breath
            | {
                "text": f"A {size}-ft. {shape} of {element}, which you also resist.",
                "rules": [{"selector": f"resist.{element}", "mode": "grant"}],
                "activities": [
                    {
                        "cost": {"time": "action"},
                        "targets": {"who": "foe", "area": {"shape": shape, "size": size}},
                        "save": {"ability": save},
                        "effects": [{"do": "damage", "value": "{dice}", "name": element, "half": True}],
                    }
                ],
            }
            for colour, (element, (shape, size), save) in DRAGONS.items()
        },
        "ancestors": {
            f"{colour} Dragon Ancestor": {"text": f"Your element is {element}."}
            for colour, (element, _, _) in DRAGONS.items()
        },
        "lands": {
            land: {
                "text": "Two spells at each of levels 3, 5, 7 and 9.",
                "spells": granted_spells(circle_of_the_land, f"circle-of-the-land-{land.lower()}"),
            }
            for land in LANDS
        },
        "terrains": {land: {"text": "A favored terrain."} for land in LANDS},
        "enemies": {enemy: {"text": "A favored enemy."} for enemy in ENEMIES},
    }
