"""Checks what a hub needs of its machine. Nothing is changed, and no board's port is opened."""

import errno
import os
import shutil
import socket
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tablekeep.hub import data_folder
from tablekeep.hub.appliance.machine import Machine
from tablekeep.hub.store.journal import damaged_tables
from tablekeep.hub.store.soundness import damage_in, format_of, has_backups, open_to_read, way_back
from tablekeep.provisioning import ports
from tablekeep.provisioning.enrolment import hub_running_in

_LEAST_FREE_MB = 50


@dataclass(frozen=True)
class Finding:
    ok: bool
    message: str
    needs_restore: bool = False


async def check_bluetooth() -> Finding:
    from tablekeep.hub.radio.bluetooth import diagnose

    adapters, trouble = await diagnose()
    named = ", ".join(filter(None, adapters))
    ready = f"Ready{f' on {named}' if named else ''}." if adapters else ""
    return Finding(bool(adapters), f"{ready} {trouble}".strip())


def check_usb() -> Finding:
    boards = ports.boards()
    for board in boards:
        if sys.platform != "win32" and not os.access(board.device, os.R_OK | os.W_OK, effective_ids=True):
            return Finding(False, ports.permission_advice(board.device))
    seen = [f"{board.device} ({'MicroPython' if board.micropython else 'needs --flash'})" for board in boards]
    return Finding(True, f"Found {', '.join(seen)}." if seen else "No board is plugged in. Only set-up needs one.")


def check_data(data: Path) -> Finding:
    try:
        nearest = next(folder for folder in (data.absolute(), *data.absolute().parents) if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()
        free_mb = shutil.disk_usage(nearest).free // 2**20
    except OSError as error:
        return Finding(False, f"{data} cannot be written: {error.strerror}. Choose another folder with --data.")
    if free_mb < _LEAST_FREE_MB:
        return Finding(False, f"The disk that holds {data} has only {free_mb} MB free.")
    key, database = data / data_folder.OWNER_KEY, data / data_folder.DATABASE
    if sys.platform != "win32" and key.exists() and key.stat().st_mode & 0o077:
        return Finding(False, f"Other users can read the owner's key. Run: chmod 600 {key}")
    try:
        if database.exists() and (damage := damage_in(database)):
            return Finding(False, f"{database} cannot be used: {damage}. {way_back(data)}", needs_restore=True)
        if not format_of(database):
            if has_backups(data):
                return Finding(False, f"{database} is missing or empty, though there are backups. {way_back(data)}")
            return Finding(True, f"{data} has no hub yet; the first start makes one. {free_mb:,} MB free.")
        with closing(open_to_read(database)) as db:
            if damaged := damaged_tables(db):
                return Finding(False, " ".join(damaged), needs_restore=True)
    except sqlite3.Error as error:
        return Finding(False, f"{database} cannot be opened: {error}.")
    return Finding(True, f"{data} is sound. {free_mb:,} MB free.")


def check_running(data: Path, bluetooth: tuple[str, str], machine: Machine | None) -> dict[str, Finding]:
    """From inside the hub, whose port evidently works, and whose radio says for itself how it is doing."""
    state, remark = bluetooth
    findings = {
        "Bluetooth": Finding(state != "trouble", remark or "Ready."),
        "USB": check_usb(),
        "Data folder": check_data(data),
    }
    return findings | (_check_machine(machine) if machine else {})


def _check_machine(machine: Machine) -> dict[str, Finding]:
    hotspot, now = machine.hotspot(), time.strftime("%Y-%m-%d %H:%M")
    unset = f"It says {now}, and no time server has confirmed that. Play does not depend on it."
    findings = {
        "Network": Finding(True, f"Its own Wi-Fi, {hotspot.network}." if hotspot else "It has joined a network."),
        "Clock": Finding(True, f"It says {now}." if machine.clock_is_set() else unset),
    }
    if (low := machine.undervoltage()) is not None:
        weak = "The voltage is too low, which can damage the card. Use a stronger supply or a shorter cable."
        findings["Power supply"] = Finding(not low, weak if low else "The voltage is good just now.")
    return findings


def check_port(host: str, port: int, data: Path) -> Finding:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        running = hub_running_in(data)
        if running and urlsplit(running.where).port == port:
            return Finding(True, f"This hub is running on {port}.")
        if error.errno == errno.EADDRINUSE:
            return Finding(False, f"Another program is using {port}. Stop it, or choose another with --port.")
        if error.errno == errno.EACCES:
            return Finding(False, f"You may not listen on {port}. Choose one above 1023 with --port.")
        return Finding(False, f"The hub cannot listen on {host}: {error.strerror}.")
    return Finding(True, f"{port} is free.")
