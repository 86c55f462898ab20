"""Opening the window, or saying why it cannot open. Qt itself would abort."""

import os
import sys

import click

from pos.cli.desk import Desk, at_desk
from pos.refusals import Fault


def open_window(desk: Desk, practice: bool, *, terminal: bool = False) -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Fault("no_display", "There is no display to open the counter on. `moko demo` plays a day without one.")
    try:
        from pos.ui.application import run_window
    except ImportError as error:
        raise Fault("no_display", f"Qt cannot load: {error}. docs/install.md lists its system libraries.") from error
    run_window(desk.home, desk.station, practice=practice, terminal=terminal)


@click.command()
@click.option("--practice", is_flag=True, help="Play in the practice house, where anyone can register.")
@at_desk
def terminal(desk: Desk, practice: bool) -> None:
    """Open the players' self-service terminal, full screen."""
    open_window(desk, practice, terminal=True)


COMMANDS = (terminal,)
