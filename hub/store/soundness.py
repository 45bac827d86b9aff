"""Looking at a database and its disk without changing a byte of it."""

import errno
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tablekeep.hub import data_folder
from tablekeep.hub.errors import Problem

READ_ONLY = "The hub’s data folder is read-only, so nothing can be stored until that is put right."
DISK_FULL = "The hub’s disk is full, so nothing can be stored until there is room. Nothing has been lost."
DAMAGED = "The hub’s database is damaged, and is left as it is. Its owner must restore a backup."
GONE = "The hub’s database is missing or empty, though it has backups. Its owner must restore one."

_ROOM_TO_START = 128 * 1024  # for SQLite's log and its index


class Damaged(Problem):
    """Only a restore will help. `cause` is for screens, and names no path."""

    def __init__(self, message: str, cause: str = DAMAGED) -> None:
        super().__init__(message)
        self.cause = cause


def can_write(folder: Path) -> bool:
    database = folder / data_folder.DATABASE
    return os.access(folder, os.W_OK) and (os.access(database, os.W_OK) or not database.exists())


def why_not_writable(folder: Path) -> str | None:
    """Found by writing, since a quota does not show as a lack of free space."""
    if not can_write(folder):
        return READ_ONLY
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_ROOM_TO_START))
    except OSError as error:
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else READ_ONLY
    return None


def open_to_read(path: Path) -> sqlite3.Connection:
    address, trouble = f"{path.resolve().as_uri()}?mode=ro", why_not_writable(path.parent)
    # With no log beside it and no way to make one, SQLite reads a file only if told that it will not change.
    if trouble and not Path(f"{path}-wal").exists():
        return sqlite3.connect(f"{address}&immutable=1", uri=True, isolation_level=None)
    db = sqlite3.connect(address, uri=True, isolation_level=None)
    if trouble == DISK_FULL and os.name == "posix":
        try:
            db.execute("PRAGMA user_version").fetchone()
        except sqlite3.OperationalError:  # there is no room for the log's index, so it is kept in memory
            db.close()
            db = sqlite3.connect(f"{address}&vfs=unix-none", uri=True, isolation_level=None)
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def damage_in(path: Path) -> str | None:
    """Raises sqlite3.Error if it cannot tell, as when the file cannot be opened."""
    try:
        with closing(open_to_read(path)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if is_damage(error):
            return str(error)
        raise
    return None if verdict == "ok" else " ".join(verdict.split())


def is_damage(error: sqlite3.Error) -> bool:
    """A row that is not the JSON or the text that it was stored as has no code of its own."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(
        ("malformed JSON", "Could not decode", "unsupported file format")
    )


def format_of(path: Path) -> int:
    """0 for a database that is missing or empty."""
    if not path.exists():
        return 0
    with closing(open_to_read(path)) as db:
        return int(db.execute("PRAGMA user_version").fetchone()[0])


def has_backups(folder: Path) -> bool:
    return any((folder / data_folder.BACKUPS).glob("*.zip"))


def way_back(folder: Path) -> str:
    kept = folder / data_folder.BACKUPS
    if backups := sorted(kept.glob("auto-*.zip")) or sorted(kept.glob("*.zip")):
        return f"The way back is: tablekeep restore {backups[-1]} --data {folder}"
    return f"Put a backup in its place with `tablekeep restore FILE --data {folder}`."
