"""Seeded random characters of every class and edition, alone and mixed: built, levelled to 20, exported and copied.

`python .ci/careers.py pairs` takes every ordered pair of classes as well, in some minutes.
"""

import random
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))

from tests.characters.careers import classes_of, live_a_career


def careers():
    for rulebook in ("fifth", "fifth-2024"):
        classes, dice = classes_of(rulebook), random.Random(rulebook)
        mixes = [[name] for name in classes]
        for size in (2, 3, 12):  # each class is in one mix of each size
            dice.shuffle(classes)
            mixes += [classes[at : at + size] for at in range(0, len(classes), size)]
        mixes += map(list, permutations(classes, 2)) if "pairs" in sys.argv else []
        yield from ((rulebook, mix, seed) for seed, mix in enumerate(mixes))


def fault_in(career):
    try:
        live_a_career(*career)
    except Exception:
        return f"{career}\n{traceback.format_exc(limit=-2)}"
    return None


if __name__ == "__main__":
    every = list(careers())
    with ProcessPoolExecutor(2) as pool:
        faults = list(filter(None, pool.map(fault_in, every)))
    print(*faults, f"{len(every)} characters taken to level 20 and back from a file, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
