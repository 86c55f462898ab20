"""The entry point. With no arguments it opens the window without loading the commands' parser."""

import gc
import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from pathlib import Path
from typing import NoReturn

from pos.cli.failures import exit_code_of
from pos.cli.global_options import GlobalOptions
from pos.cli.language import choose_language

OBJECTS_BETWEEN_COLLECTIONS = 50_000  # loading, and settling a game, make many objects and no garbage


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal cannot show must not fail a command that has committed.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "win32":
        from pos.cli.installer_notice import InstallerNotice

        InstallerNotice(Path(sys.base_prefix).parent).watch()
        if sys.stderr is None:
            sys.exit(_start_without_console())
    sys.exit(_start())


def _start() -> int:
    return run(sys.argv[1:]) if sys.argv[1:] else exit_code_of(_open_window, as_json=False)


def _start_without_console() -> int:
    """From a Windows shortcut, a failure would otherwise be shown nowhere."""
    with redirect_stderr(io.StringIO()) as said:
        code = _start()
    if code and sys.platform == "win32":
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, said.getvalue().removeprefix("moko: "), "Moko Counter", error_icon)
    return code


def _open_window() -> None:
    choose_language(as_json=False)
    options = GlobalOptions(as_json=False)
    options.begin_log("moko")
    options.open_window()


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code."""
    from pos.cli.parser import parse_and_run

    return parse_and_run(arguments)
