"""The demo's tables, one for each rulebook, set up by ordinary intents."""

import importlib

from tablekeep.hub.demos import generic
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.tables import Hub

NAMES = {
    "generic": "The Ferry at Dunmere",
    "fifth": "The Toll Bridge",
    "fifth-2024": "The Old Mill",
    "bx": "The Drowned Bell",
    "dragonbane": "The Road North",
    "cairn": "Under the Barrow",
    "forged": "The Customs House",
}


def lay_table(hub: Hub, rulebook: str = "generic") -> Json:
    """Returns the table's id, code and keys."""
    generic.stock(hub.library)
    keys = hub.create_table(NAMES[rulebook], rulebook)
    importlib.import_module(f"{__name__}.{rulebook.replace('-', '_')}").lay_out(hub.table(keys["table"]))
    return keys
