"""`tablekeep character check`."""

import argparse
import json
from pathlib import Path

from tablekeep.hub.characters.arriving import checked
from tablekeep.hub.characters.reader import MOST_MB, read_character
from tablekeep.hub.cli.flags import add_data_flag
from tablekeep.hub.engine.game.fields import Json, without_controls
from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.library import Library


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="show what the hub would read in a character file")
    check.add_argument("file", type=Path, metavar="FILE", help="Tablekeep's, D&D Beyond's or Foundry's JSON, or a PDF")
    check.add_argument("--json", action="store_true", help="print it as JSON")
    add_data_flag(check)


def run(arguments: argparse.Namespace) -> None:
    try:
        with arguments.file.open("rb") as file:
            read = read_character(file.read(MOST_MB * 2**20 + 1))
        arrival, numbers = checked(read, Library(arguments.data / "packs"))
    except OSError as error:
        raise Problem(f"{arguments.file}: {error.strerror}.") from None
    except (Problem, Refusal) as problem:
        raise Problem(f"{arguments.file}: {problem}") from None
    found: Json = {
        "name": arrival.name,
        "level": len(arrival.character.levels),
        "abilities": {ability: numbers.value(f"scores.{ability}") for ability in ABILITIES},
        "max_hp": numbers.value("max_hp"),
        "ac": numbers.value("ac"),
        "notes": arrival.notes,
    }
    if arguments.json:
        print(json.dumps(found, indent=2))
    else:
        print("{name}: level {level}, {max_hp} hit points, armour class {ac}".format_map(found))
        print(*(f"{ability.upper()} {score}" for ability, score in found["abilities"].items()), sep="  ")
        for note in arrival.notes:
            print(without_controls(note))
