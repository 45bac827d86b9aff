"""What a pack can hold for fifth edition. docs/packs.md is the contract."""

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.rulebooks.fifth.content.basics import CommonRule, ConditionRule, Language, Skill
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Gear, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Background, CharacterClass, Species, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.upgrades.to_2 import s10_fifth_entries as older

MONSTERS = Kind("fifth.monsters", FifthMonster)
SPELLS = Kind("fifth.spells", Spell, upgrade=older.spell)
WEAPONS = Kind("fifth.weapons", Weapon)
ARMOUR = Kind("fifth.armour", Armour)
GEAR = Kind("fifth.gear", Gear)
MAGIC_ITEMS = Kind("fifth.magic_items", MagicItem)
SKILLS = Kind("fifth.skills", Skill)
LANGUAGES = Kind("fifth.languages", Language)
CONDITIONS = Kind("fifth.conditions", ConditionRule, upgrade=older.condition)
RULES = Kind("fifth.rules", CommonRule)
FEATS = Kind("fifth.feats", Feature, upgrade=older.feature)
CLASSES = Kind("fifth.classes", CharacterClass, upgrade=older.origin)
SUBCLASSES = Kind("fifth.subclasses", Subclass, upgrade=older.origin)
SPECIES = Kind("fifth.species", Species, upgrade=older.origin)
BACKGROUNDS = Kind("fifth.backgrounds", Background, upgrade=older.origin)
