"""Installs the programs that the tests run, where they are missing: Chromium, WebKit, D-Bus, Node.js, MicroPython,
and what checks deploy/. With the argument `film`, what makes the guide's film instead."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PREFIX = ROOT / ".tools"
MICROPYTHON = "micropython=1.29.0"  # the version that provisioning compiles for
FILM_TOOLS = PREFIX / "film"
DEPLOY_TOOLS = ("caddy=2.11", "shellcheck=0.11", "docker-compose")


def ran(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def system_package(*names: str) -> bool:
    return ran("sh", "tools/system_package.sh", *names)


def chromium() -> bool:
    if os.environ.get("CHROMIUM") or any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return True
    # Ubuntu and macOS package no Chromium that can be driven, so there it is Playwright's own.
    if sys.platform == "linux" and system_package("chromium") and shutil.which("chromium"):
        return True
    return ran(sys.executable, "-m", "playwright", "install", "--with-deps", "chromium")


def webkit() -> bool:
    """Safari's engine with its WebDriver, and a display for it to draw on. Only Linux has them."""
    if sys.platform != "linux":
        return True
    driver = bool(shutil.which("WebKitWebDriver")) or system_package("webkit2gtk-driver", "webkitgtk6.0")
    return driver and (bool(shutil.which("Xvfb")) or system_package("xvfb", "xorg-x11-server-Xvfb"))


def dbus() -> bool:
    return bool(shutil.which("dbus-daemon")) or system_package("dbus-daemon", "dbus")


def node() -> bool:
    return bool(shutil.which("npm")) or ran(sys.executable, "-m", "pip", "install", "-q", "-e", ".[node]")


def conda_forge(prefix: Path, *packages: str) -> bool:
    """py-rattler is a client for it that arrives with pip."""
    if shutil.which("micromamba"):
        return ran("micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", *packages)
    import rattler

    async def install() -> None:
        found = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(found, target_prefix=prefix, show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        print(f"conda-forge gave no {', '.join(packages)}: {error}", file=sys.stderr)
        return False
    return True


def micropython() -> bool:
    """From conda-forge, since Debian 12 has none."""
    if (PREFIX / "bin/micropython").exists() or conda_forge(PREFIX, MICROPYTHON):
        return True
    return bool(shutil.which("micropython")) or system_package("micropython")


def deploy_tools() -> bool:
    """None of them needs a container engine or a running systemd."""
    prefix = PREFIX / "deploy"
    there = all((prefix / "bin" / package.partition("=")[0]).exists() for package in DEPLOY_TOOLS)
    analyser = bool(shutil.which("systemd-analyze")) or system_package("systemd")
    return (there or conda_forge(prefix, *DEPLOY_TOOLS)) and analyser


def ffmpeg() -> bool:
    """conda-forge's GPL build is the one with an H.264 encoder."""
    there = (FILM_TOOLS / "bin/ffmpeg").exists() or bool(shutil.which("ffmpeg"))
    return there or conda_forge(FILM_TOOLS, "ffmpeg=*=gpl*") or system_package("ffmpeg")


if __name__ == "__main__":
    wanted = (ffmpeg,) if sys.argv[1:] == ["film"] else (chromium, webkit, dbus, node, micropython, deploy_tools)
    if missing := [program.__name__ for program in wanted if not program()]:
        sys.exit(f"Could not install: {', '.join(missing)}. Install them by hand, then run this again.")
