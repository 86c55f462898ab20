"""Opening the window, or saying why it cannot open. Qt itself would abort."""

import os
import sys

import click

from pos.cli.place import Place, house_options
from pos.refusals import Fault


def open_window(place: Place, practice: bool, *, terminal: bool = False) -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Fault("no_display", "There is no display to open the counter on. `moko demo` plays a day without one.")
    try:
        from pos.ui.application import run_window
    except ImportError as error:
        raise Fault("no_display", f"Qt cannot load: {error}. docs/install.md lists its system libraries.") from error
    run_window(place.home, place.station, practice=practice, terminal=terminal)


@click.command()
@click.option("--practice", is_flag=True, help="Play in the practice house, where anyone can register.")
@house_options
@click.pass_obj
def terminal(place: Place, practice: bool) -> None:
    """Open the players' self-service terminal, full screen."""
    open_window(place, practice, terminal=True)


COMMANDS = (terminal,)
