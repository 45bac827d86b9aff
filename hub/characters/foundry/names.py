"""The names of what Foundry stores as short keys. A key that is not here is its own name."""

from tablekeep.hub.characters.words import titled

_NAMES = {
    "lgt": "Light Armor", "med": "Medium Armor", "hvy": "Heavy Armor", "shl": "Shields",
    "sim": "Simple Weapons", "mar": "Martial Weapons",
    "padded": "Padded Armor", "leather": "Leather Armor", "studded": "Studded Leather Armor", "hide": "Hide Armor",
    "chainshirt": "Chain Shirt", "scalemail": "Scale Mail", "halfplate": "Half Plate Armor", "ringmail": "Ring Mail",
    "chainmail": "Chain Mail", "splint": "Splint Armor", "plate": "Plate Armor",
    "handcrossbow": "Hand Crossbow", "heavycrossbow": "Heavy Crossbow", "lightcrossbow": "Light Crossbow",
    "lighthammer": "Light Hammer", "warpick": "War Pick",
    "cant": "Thieves' Cant", "deep": "Deep Speech", "sign": "Common Sign Language",
    "thief": "Thieves' Tools", "navg": "Navigator's Tools", "disg": "Disguise Kit", "forg": "Forgery Kit",
    "herb": "Herbalism Kit", "pois": "Poisoner's Kit", "cook": "Cook's Utensils", "panflute": "Pan Flute",
    "card": "Playing Card Set", "chess": "Dragonchess Set", "dice": "Dice Set", "art": "Artisan's Tools",
    "game": "Gaming Sets", "music": "Musical Instruments", "vehicle": "Vehicles", "land": "Land Vehicles",
    "water": "Water Vehicles", "air": "Air Vehicles",
    **{trade: f"{trade.title()}'s Supplies" for trade in ("alchemist", "brewer", "calligrapher", "painter")},
    **{trade: f"{trade.title()}'s Tools" for trade in (
        "carpenter", "cartographer", "cobbler", "glassblower", "jeweler", "leatherworker",
        "mason", "potter", "smith", "tinker", "weaver", "woodcarver",
    )},
}  # fmt: skip


def name_of(key: str) -> str:
    return _NAMES.get(key) or titled(key)
