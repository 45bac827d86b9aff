"""Builds the built-in SRD packs from published data and our own TOML files. docs/packs.md says what DATA holds."""

import argparse
from pathlib import Path

from tablekeep.hub.errors import Problem

from .parts import parts

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", metavar="DATA", type=Path)
parser.add_argument("only", nargs="*", metavar="PART", help="an edition or a part, as 5.2 or 5.2/spells (default: all)")
arguments = parser.parse_args()
chosen = [part for part in parts() if not arguments.only or {part.edition, str(part)} & set(arguments.only)]
if not chosen:
    parser.error(f"there is no such part. There are: {', '.join(map(str, parts()))}")
for part in chosen:
    try:
        files = part.built(arguments.data)
    except Problem as problem:
        raise SystemExit(f"{part}: {problem}") from None
    part.store(files)
    print(*(f"Wrote {part.folder / name}" for name in files), sep="\n", end="\n" * bool(files))
