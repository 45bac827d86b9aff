"""`tablekeep backup`: the whole hub in one file, whether or not it is running."""

import argparse
import time
from pathlib import Path

from tablekeep.hub.cli.flags import add_data_flag
from tablekeep.hub.errors import Problem
from tablekeep.hub.store.backups import write_backup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", nargs="?", type=Path, default=Path(), metavar="FILE", help="a new file, or a folder")
    add_data_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out
    if out.is_dir():
        out /= time.strftime("tablekeep-%Y-%m-%d-%H%M%S.zip")
    if out.exists():
        raise Problem(f"{out} exists already. Choose another name.")
    if damaged := write_backup(arguments.data, out):
        raise Problem(f"backed up to {out}, but not all of it can be read. {' '.join(damaged)}")
    print(f"Backed up to {out}. It holds the hub's keys, so keep it private.")
