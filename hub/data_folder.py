"""The names of the files in a hub's data folder that more than one command reads, and the way to write one."""

import os
from pathlib import Path

DATABASE = "tablekeep.db"
OWNER_KEY = "owner.key"
RUNNING = "hub.json"  # where the running hub listens, for `provision`, `doctor` and `restore`
CLAIMS = "claims.state"  # this machine's own, like the owner's key; its ending keeps it out of backups
ACCESS = "access.db"  # in no backup: see store/access.py
RESTORED = "restored.state"  # there from a restore until the access of today has been applied to it
AFRESH = "afresh.state"  # the owner has asked for the next start to be with no tables
LOCK = "hub.lock"
PACKS = "packs"
RULEBOOKS = "rulebooks"
LANGUAGES = "languages"
BOOKS = "books"
BACKUPS = "backups"
RESTORING = "restoring.zip"  # a checked backup that the next start puts in place


def legible(name: str) -> str:
    """A file's name may be in some old encoding, which neither JSON nor ZIP can carry."""
    return os.fsencode(name).decode(errors="replace")


def write_private(path: Path, content: bytes) -> None:
    """All or nothing, on the disk when it returns, and readable only by the hub's user."""
    draft = path.with_name(f"{path.name}.new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":  # the new name must outlive a power cut too
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
