"""Four third-level characters by the 2024 rules meet goblins, a worg and their priest."""

from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.tables import Table

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_MASTERED = {"fighter-masteries": ["maul", "greatsword", "javelin"]}
# name, class, species, background, scores, armour, weapon, picks
_HEROES = [
    ("Brann", "fighter", "goliath", "soldier", (15, 13, 14, 8, 12, 10), "chain-mail", "maul", _MASTERED),
    ("Oda", "cleric", "dwarf", "acolyte", (13, 10, 14, 8, 15, 12), "scale-mail", "mace", {}),
    (
        "Pim",
        "rogue",
        "halfling",
        "criminal",
        (8, 15, 13, 12, 10, 14),
        "leather-armor",
        "shortbow",
        {"rogue-masteries": ["shortbow", "dagger"]},
    ),
    ("Iselin", "wizard", "elf", "sage", (8, 14, 13, 15, 12, 10), None, "dagger", {}),
]


def lay_out(table: Table) -> None:
    for name, calling, species, background, scores, armour, weapon, picks in _HEROES:
        build = {"class": calling, "species": species, "background": background, "level": 3, "armor": armour}
        build |= {"method": "standard", "abilities": dict(zip(_ABILITIES, scores, strict=True)), "picks": picks}
        table.submit(GM, {"type": "character.create", "creature": name.lower(), "name": name} | build)
        for kind in ("character.carry", "character.equip"):
            table.submit(GM, {"type": kind, "creature": name.lower(), "item": weapon})
    table.submit(GM, {"type": "creature.spawn", "entry": "priest", "creature": "priest", "initiative": 23})
    table.submit(GM, {"type": "creature.spawn", "entry": "worg", "creature": "worg"})
    table.submit(GM, {"type": "creature.spawn", "entry": "goblin-warrior", "count": 3, "shared_roll": True})
    table.submit(GM, {"type": "fight.start"})
