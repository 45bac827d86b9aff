"""A whole hub in one ZIP file: the database, the packs and books, and the keys and settings beside them."""

import json
import os
import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from tablekeep.hub import data_folder
from tablekeep.hub.data_folder import BACKUPS, BOOKS, DATABASE, LANGUAGES, OWNER_KEY, PACKS, RULEBOOKS, put_in_place
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.errors import Problem
from tablekeep.hub.store import schema
from tablekeep.hub.store.journal import damaged_tables
from tablekeep.hub.store.soundness import damage_in, format_of, open_to_read

VERSION = 1
LARGEST_GB = 8  # unpacked
# The newest few, and further back one in every so many. They go by number, since a Pi's clock cannot be trusted.
RECENT_KEPT, OLDER_KEPT, OLDER_EVERY = 4, 4, 8
TOO_LITTLE_ROOM = "it would leave the games too little room on the disk."

_MANIFEST, _FORMAT = "backup.json", "tablekeep-backup"
_SCRATCH = (".sending-", ".arriving-", ".checking-")  # a power cut may leave gigabytes in these
_BESIDE = re.compile(
    rf"[\w-]+\.(key|json)|({PACKS}|{LANGUAGES})/[^/\\:]+\.(json|ftl)|{RULEBOOKS}/[^/\\:.][^/\\:]*"
    rf"|{BOOKS}/\w+\.book",
    re.IGNORECASE,
)


def _files_beside(folder: Path) -> list[str]:
    paths = (
        path
        for pattern in ("*", f"{PACKS}/*", f"{LANGUAGES}/*", f"{RULEBOOKS}/*", f"{BOOKS}/*")
        for path in folder.glob(pattern)
        if path.is_file()
    )
    names = (path.relative_to(folder).as_posix() for path in paths)
    return sorted(filter(_belongs, names))


def _belongs(name: str) -> bool:
    return bool(_BESIDE.fullmatch(name)) and name not in (data_folder.RUNNING, _MANIFEST)


def write_backup(folder: Path, out: Path) -> list[str]:
    """Safe while a game is on: the copy is of one moment, and holds nobody up.

    Returns what is wrong with any damaged tables. It is made all the same, for the sake of the others.
    """
    database = folder / DATABASE
    if not (database.is_file() and database.stat().st_size):
        raise Problem(msg("{folder} holds no hub to back up. Name its folder with --data.", folder=folder))
    try:
        out.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".making-") as scratch:
            copy, draft = Path(scratch, DATABASE), Path(scratch, "backup.zip")
            with closing(open_to_read(database)) as db, closing(sqlite3.connect(copy)) as target:
                db.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            if damage := damage_in(copy):
                raise Problem(
                    msg("{database} is damaged ({damage}), so no backup was made.", database=database, damage=damage)
                )
            with closing(open_to_read(copy)) as db:
                damaged = damaged_tables(db)
            draft.touch(mode=0o600)
            manifest = zipfile.ZipInfo(_MANIFEST)  # undated: ZIP refuses a clock that says 1970
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(manifest, json.dumps({"format": _FORMAT, "version": VERSION, "whole": not damaged}))
                archive.write(copy, DATABASE)
                for name in _files_beside(folder):
                    archive.write(folder / name, data_folder.legible(name))
            put_in_place(draft, out)
    except (OSError, sqlite3.Error) as error:
        raise Problem(
            msg("could not back up to {out}: {getattr}", out=out, getattr=getattr(error, "strerror", None) or error)
        ) from None
    return damaged


def is_whole(backup: Path) -> bool:
    """Whether all of its tables could be read when it was made."""
    with suppress(OSError, ValueError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(backup) as archive:
        return bool(json.loads(archive.read(_MANIFEST)).get("whole", True))
    return False


def _numbered(folder: Path, stem: str) -> dict[int, Path]:
    found = ((re.fullmatch(rf"{stem}-([0-9]+)(\.zip)?", path.name), path) for path in (folder / BACKUPS).glob("*"))
    return dict(sorted((int(number[1]), path) for number, path in found if number))


def _next(folder: Path, stem: str, suffix: str = ".zip") -> Path:
    return folder / BACKUPS / f"{stem}-{max(_numbered(folder, stem), default=0) + 1:06}{suffix}"


def kept(folder: Path) -> list[Path]:
    """The automatic backups, newest first, then those from before a change of format."""
    return [path for stem in ("auto", "format") for path in reversed(_numbered(folder, stem).values())]


def make_room(folder: Path) -> None:
    """Deletes what restores have set aside, and every backup but the newest and the newest whole one."""
    backups = kept(folder)
    for path in set(backups[1:]) - {next(filter(is_whole, backups), None)}:
        path.unlink()
    for aside in _numbered(folder, "before-restore").values():
        shutil.rmtree(aside)


def stage_kept(folder: Path, backup: Path) -> None:
    (draft := folder / f"{data_folder.RESTORING}.new").touch(mode=0o600)
    shutil.copyfile(backup, draft)
    stage(folder, draft)


def rotate(folder: Path) -> Path:
    """Makes the next automatic backup, and only then drops those that are no longer kept."""
    for stale in (folder / BACKUPS).glob(".making-*"):  # left by a power cut
        shutil.rmtree(stale, ignore_errors=True)
    books = sum(path.stat().st_size for path in (folder / BOOKS).glob("*.book"))
    if shutil.disk_usage(folder).free < 3 * (folder / DATABASE).stat().st_size + books + 20 * 2**20:
        raise Problem(TOO_LITTLE_ROOM)
    damaged = write_backup(folder, out := _next(folder, "auto"))
    made = _numbered(folder, "auto")
    if damaged:  # the backups from before the damage must not be pushed out
        for path in [path for path in made.values() if not is_whole(path)][:-RECENT_KEPT]:
            path.unlink()
        raise Problem(msg("it holds a table that cannot be read. {damaged}", damaged=damaged[0]))
    older = [number for number in list(made)[:-RECENT_KEPT] if number % OLDER_EVERY == 1]
    for number in made.keys() - {*list(made)[-RECENT_KEPT:], *older[-OLDER_KEPT:]}:
        made[number].unlink()
    return out


def _unpack(backup: Path, into: Path) -> None:
    """Refuses all but a sound backup that this release can open."""
    try:
        with zipfile.ZipFile(backup) as archive:
            names = archive.namelist()
            if sum(member.file_size for member in archive.infolist()) > LARGEST_GB * 2**30:
                raise Problem(msg("that backup unpacks to more than {most} GB.", most=LARGEST_GB))
            with archive.open(_MANIFEST) as file:
                manifest = json.loads(file.read(4096))
            if manifest["format"] != _FORMAT or DATABASE not in names:
                raise KeyError(_FORMAT)
            if manifest["version"] > VERSION:
                raise Problem(
                    msg(
                        "that backup has format {version}. Upgrade Tablekeep to restore it.",
                        version=manifest["version"],
                    )
                )
            (into / PACKS).mkdir()
            for name in (DATABASE, *filter(_belongs, names)):
                (into / name).parent.mkdir(exist_ok=True)
                (into / name).touch(mode=0o600)
                with archive.open(name) as packed, (into / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (KeyError, TypeError, ValueError):
        raise Problem(msg("that is not a Tablekeep backup.")) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Problem(msg("that is not a Tablekeep backup, or it is damaged: {cause}.", cause=error)) from None
    except OSError as error:
        raise Problem(
            msg("could not unpack {name}: {cause}", name=backup.name, cause=error.strerror or error)
        ) from None
    try:
        if damage := damage_in(into / DATABASE):
            raise Problem(msg("the database in that backup is damaged: {damage}", damage=damage))
        version = format_of(into / DATABASE)
    except sqlite3.Error as error:
        raise Problem(msg("could not read the database in that backup: {cause}", cause=error)) from None
    if not version:
        raise Problem(msg("that is not a Tablekeep backup."))
    if version > schema.VERSION:
        raise Problem(
            msg("the database in that backup has format {version}. Upgrade Tablekeep to restore it.", version=version)
        )


def stage(folder: Path, draft: Path) -> None:
    """Checks a backup that lies in the data folder, and leaves it for the next start. It is gone if refused."""
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".checking-") as scratch:
            _unpack(draft, Path(scratch))
        put_in_place(draft, folder / data_folder.RESTORING)
    finally:
        draft.unlink(missing_ok=True)


def finish_restoring(folder: Path) -> None:
    """For whoever holds the folder's lock. Cut short, it is simply done again.

    What was there is moved aside whole, sound or not. The owner's key stays, so that whoever restores is not shut out,
    and so does the record of who else may come in.
    """
    for left in (left for scratch in _SCRATCH for left in folder.glob(f"{scratch}*")):
        shutil.rmtree(left, ignore_errors=True)
    if not (staged := folder / data_folder.RESTORING).exists():
        return
    with tempfile.TemporaryDirectory(dir=folder, prefix=".checking-") as scratch:
        _unpack(staged, unpacked := Path(scratch))
        data_folder.write_private(folder / data_folder.RESTORED, b"")
        _set_aside(folder, [name for name in _files_beside(folder) if name != OWNER_KEY])
        (folder / PACKS).mkdir(exist_ok=True)
        for name in (*_files_beside(unpacked), DATABASE):
            if not (folder / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                put_in_place(unpacked / name, folder / name)
    staged.unlink()


def _set_aside(folder: Path, beside: list[str]) -> None:
    aside = _next(folder, "before-restore", suffix="")
    (folder / BACKUPS).mkdir(mode=0o700, exist_ok=True)
    for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", *beside):
        if (folder / name).exists():
            os.renames(folder / name, aside / name)


def clear_if_asked(folder: Path) -> None:
    """For whoever holds the folder's lock. The packs and settings stay."""
    if (folder / data_folder.AFRESH).exists():
        _set_aside(folder, [])
