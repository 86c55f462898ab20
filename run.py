#!/usr/bin/env python3
"""Set up this checkout and run the counter. Needs only Python 3.11 or newer.

python3 run.py            open the counter, or play a demo if there is no display
python3 run.py ARGS...    the same as `moko ARGS...`
python3 run.py test ...   run the tests; further arguments go to pytest
python3 run.py bench ...  measure speed; takes --quick, --json and the names of benchmarks
"""

from __future__ import annotations

import contextlib
import ctypes.util
import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
OLDEST_POSTGRES = 15
# Each optional extra, and what the counter cannot do without it.
EXTRAS = {"camera": "read marked blanks", "postgres": "open a house on PostgreSQL"}

# What Qt loads, and the Debian package of each. Qt's own error may blame the wrong one.
QT_LIBRARIES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)  # standard output belongs to `moko --json`


def step(command: Sequence[str | Path], failure: str) -> None:
    if subprocess.call(command, stdout=sys.stderr, stdin=subprocess.DEVNULL):
        say(failure)
        sys.exit(3)


def install_system_packages(packages: Sequence[str]) -> None:
    names = " ".join(packages)
    line = f"sudo apt-get update && sudo apt-get install -y {names}"
    if not shutil.which("apt-get"):
        say(f"Install this system's equivalents of these Debian packages, then run this again:\n  {line}")
        sys.exit(3)
    if os.geteuid() != 0:
        say(f"Some system packages are missing. Install them, then run this again:\n  {line}")
        sys.exit(3)
    say(f"Installing {names}")
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr)  # one dead source need not stop the rest
    step(["apt-get", "install", "-qq", "--no-install-recommends", *packages], f"That failed. Try:\n  {line}")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_qt_libraries(libraries: dict[str, str]) -> None:
    if sys.platform != "linux":
        return
    missing = [package for library, package in libraries.items() if not loads(library)]
    if missing:
        install_system_packages(missing)


def postgres_programs() -> Path | None:
    """The folder of the newest PostgreSQL server's programs, if it is 15 or newer."""
    on_path = shutil.which("initdb")
    folders = [Path(on_path).resolve().parent] if on_path else []
    folders += [*Path("/usr/lib/postgresql").glob("*/bin"), *Path("/usr").glob("pgsql-*/bin")]
    versions = {}
    for folder in folders:
        if server := shutil.which("postgres", path=folder):
            said = subprocess.run([server, "--version"], capture_output=True, text=True).stdout
            versions[int(found[0]) if (found := re.search(r"[0-9]+", said)) else 0] = folder
    return versions[max(versions)] if max(versions, default=0) >= OLDEST_POSTGRES else None


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def chinese_font() -> bool:
    return any(Path("/usr/share/fonts").rglob("NotoSansCJK*"))


def offer_packages(missing: dict[str, bool]) -> None:
    """Install them where that is allowed. Elsewhere, what needs them is skipped and says why."""
    wanted = [package for package, lacking in missing.items() if lacking]
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        with contextlib.suppress(SystemExit):
            install_system_packages(wanted)


def offer_extras(install: Sequence[str | Path]) -> None:
    """One at a time and from wheels alone, so that one with no wheel neither stops the rest nor starts a compiler."""
    import tomllib  # not at the top, where an old Python would fail before it could be told why

    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    for extra, use in EXTRAS.items():
        command = [*install, "--only-binary=:all:", *extras[extra]]
        if subprocess.call(command, stdout=sys.stderr, stdin=subprocess.DEVNULL):
            say(
                f"Going on without the `{extra}` extra, so this computer cannot {use}. It has no wheel for this "
                f"system, or the network failed. To try again, delete {ENVIRONMENT} and run this again."
            )


def provide_environment(for_tests: bool) -> None:
    pins = ROOT / "constraints.txt"
    recipe = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted, stamp = hashlib.sha256(recipe).hexdigest(), ENVIRONMENT / "installed"
    installed = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if wanted in installed and ("test" in installed or not for_tests):
        return
    say(f"Setting up {ENVIRONMENT}. The first time takes a minute or two.")
    if not installed:
        if importlib.util.find_spec("ensurepip") is None:
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        step([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], f"{ENVIRONMENT} could not be made.")
    install: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", pins]
    failure = (
        "The packages could not be installed. Check the network, and that docs/platforms.md lists this system and "
        f"Python {sys.version_info.major}.{sys.version_info.minor}. Then run this again."
    )
    # The build tools go in first, so that they are pinned too.
    step([*install, "hatchling", "editables"], failure)
    step([*install, "--no-build-isolation", "--editable", f"{ROOT}{'[test]' if for_tests else ''}"], failure)
    offer_extras(install)
    stamp.write_text(f"{wanted} {'test' if for_tests else ''}")


def opens_window(arguments: Sequence[str]) -> bool:
    words = iter(arguments)
    for word in words:
        if word in ("--home", "--station"):
            next(words, None)
        elif word not in ("--practice", "terminal") and not word.startswith(("--home=", "--station=")):
            return False
    return True


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def become(arguments: Sequence[str]) -> int:
    if os.name == "nt":
        return subprocess.call([str(PYTHON), *arguments])
    return os.execv(PYTHON, [str(PYTHON), *arguments])


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        say(f"The counter needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
        return 3
    if arguments[:1] == ["test"]:
        provide_qt_libraries(QT_LIBRARIES)
        offer_packages(
            {
                "postgresql": not postgres_programs(),
                "chromium": not chromium(),
                "fonts-noto-cjk": not chinese_font(),
                "libzbar0": not ctypes.util.find_library("zbar"),
            }
        )
        provide_environment(for_tests=True)
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile it all again
        # Four processes even on two cores, since many tests wait for a timeout.
        return become(["-m", "pytest", "--numprocesses=4", "--dist=worksteal", *arguments[1:]])
    if arguments[:1] == ["bench"]:
        provide_qt_libraries(QT_LIBRARIES)
        offer_packages({"postgresql": not postgres_programs()})
        provide_environment(for_tests=True)
        os.chdir(ROOT)
        return become(["-m", "tools.benchmarks", *arguments[1:]])
    if opens_window(arguments):
        if has_display():
            provide_qt_libraries(QT_LIBRARIES | X11_LIBRARIES)
        else:
            say("There is no display, so the counter cannot open. Playing `moko demo` instead.")
            arguments = ["demo"]
    provide_environment(for_tests=False)
    return become(["-P", "-m", "pos", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
