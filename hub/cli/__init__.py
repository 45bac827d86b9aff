"""The `tablekeep` command. Each subcommand is a module here with `configure(parser)` and `run(arguments)`.

Only the module asked for is imported, so the hub never loads the CAD or USB libraries.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from tablekeep.hub import __version__
from tablekeep.hub.cli.quick_start import quick_imports
from tablekeep.hub.errors import Problem

COMMANDS = {
    "serve": "run the hub",
    "demo": "run a hub with a table mid-fight and simulated tokens",
    "roll": "roll dice",
    "pack": "import and check content packs, and print their schema and credits",
    "rulebook": "check a rulebook made of data, and print the schema",
    "module": "find the keyed locations of an adventure",
    "character": "show what would be read in a character file",
    "sim": "run the token simulator",
    "provision": "set up a token over USB",
    "case": "write a printable case for a token",
    "claim": "print a one-time code that makes a phone the owner's",
    "backup": "write the whole hub to one file",
    "restore": "put a backup in the hub's place",
    "doctor": "check Bluetooth, USB, the data folder and the port",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to stop
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="tablekeep", description="Runs a tabletop role-playing game.")
    parser.add_argument("--version", action="version", version=f"tablekeep {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            with quick_imports() if name in ("serve", "demo") else nullcontext():
                module = importlib.import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        status = int(arguments.run(arguments) or 0)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has all that it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        return 141
    except Problem as problem:
        print(f"tablekeep: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
