"""The game. Nothing here reads a file, a clock or a random source: all three arrive as arguments.

`deciding.decide` turns an intent into an outcome, `game.outcome.evolve` folds an outcome into the game, and `views`
holds the only roads from the game to a screen. This file names every topic and rulebook.
"""

from tablekeep.hub.engine import intents
from tablekeep.hub.engine.advice import Advice
from tablekeep.hub.engine.board import Board
from tablekeep.hub.engine.deciding.intent import register_intents
from tablekeep.hub.engine.deciding.registry import RULEBOOKS, TOPICS
from tablekeep.hub.engine.game.state import family_name
from tablekeep.hub.engine.loot import Loot
from tablekeep.hub.engine.maps import Maps
from tablekeep.hub.engine.people import People
from tablekeep.hub.engine.presentation import Presentation
from tablekeep.hub.engine.random_tables import RandomTables
from tablekeep.hub.engine.rulebooks.bx import Bx
from tablekeep.hub.engine.rulebooks.data import DataRulebook
from tablekeep.hub.engine.rulebooks.dragonbane import Dragonbane
from tablekeep.hub.engine.rulebooks.fifth import Fifth
from tablekeep.hub.engine.rulebooks.fifth.revised import Fifth2024
from tablekeep.hub.engine.rulebooks.generic import Generic
from tablekeep.hub.engine.timekeeping import Timekeeping

register_intents(intents.MODULES)

for _topic in (People(), Maps(), Board(), Advice(), Presentation(), RandomTables(), Timekeeping(), Loot()):
    TOPICS.append(_topic)
    register_intents(_topic.intent_modules)

for _rulebook in (Bx(), DataRulebook(), Dragonbane(), Fifth(), Fifth2024(), Generic()):
    RULEBOOKS[_rulebook.name] = _rulebook
    if _rulebook.intent_modules and _rulebook.name == family_name(_rulebook.name):
        register_intents(_rulebook.intent_modules, _rulebook.name)
