"""What a running hub does by itself: backups, tidying its memory, and coming back from a full or read-only disk."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable

from tablekeep.hub.errors import Problem
from tablekeep.hub.store import Store, backups
from tablekeep.hub.store.soundness import why_not_writable

log = logging.getLogger(__name__)

FIRST_BACKUP_S, BACKUP_EVERY_S = 15 * 60, 60 * 60
BACKUP_TROUBLE = "backup"
_LOOK_EVERY_S = 1
_QUIET = 0.01  # of a core


async def keep_backups(store: Store, first_s: float = FIRST_BACKUP_S, every_s: float = BACKUP_EVERY_S) -> None:
    """Only after a change, so that a hub left on for a week does not push out its older backups."""
    backed_up, wait = 0, first_s
    while True:
        await asyncio.sleep(wait)
        if (changes := store.db.total_changes) != backed_up:
            try:
                log.info("backed up to %s", await asyncio.to_thread(backups.rotate, store.folder))
                backed_up, wait = changes, every_s
                store.troubles.pop(BACKUP_TROUBLE, None)
            except (Problem, OSError) as problem:
                log.error("%s", problem)
                store.troubles[BACKUP_TROUBLE] = f"The last automatic backup failed: {problem}"


async def await_writable(store: Store, restart: Callable[[], None]) -> None:
    log.error("%s: %s", store.folder, store.read_only)
    while why_not_writable(store.folder):  # noqa: ASYNC110 (nothing announces new rights, room or a remount)
        await asyncio.sleep(_LOOK_EVERY_S)
    log.info("%s can be written again", store.folder)
    restart()


async def keep_pauses_short(every_s: float = 1, thaw_after_s: float = 60 * 60) -> None:
    """Python's full collection walks every table's history, and every table waits for it.

    So what outlives one collection is frozen. Records hold no cycles, and are freed all the same. The few frozen
    cycles, such as closed sockets', wait for one full collection an hour, at a moment when nobody is playing.
    """
    thawed = time.monotonic()
    while True:
        worked = time.process_time()
        await asyncio.sleep(every_s)
        if time.monotonic() - thawed > thaw_after_s and time.process_time() - worked < _QUIET * every_s:
            thawed = time.monotonic()
            gc.unfreeze()
        gc.collect()
        gc.freeze()
