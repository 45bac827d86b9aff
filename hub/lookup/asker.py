"""Who is looking something up, and their table as it was at that moment."""

from pathlib import Path
from typing import NamedTuple

from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.state import Game
from tablekeep.hub.packs.at_table import TablePacks


class Asker(NamedTuple):
    table: str
    game: Game
    packs: TablePacks
    actor: Actor
    books: dict[str, Path]  # all of the hub's, by id
