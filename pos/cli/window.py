"""Opening the window, or saying why it cannot open. Qt itself would abort."""

import os
import sys

from pos.cli.desk import Desk
from pos.refusals import Fault


def open_counter(desk: Desk, practice: bool) -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Fault("no_display", "There is no display to open the counter on. `moko demo` plays a day without one.")
    try:
        from pos.ui.application import run_counter
    except ImportError as error:
        raise Fault("no_display", f"Qt cannot load: {error}. docs/install.md lists its system libraries.") from error
    run_counter(desk.home, desk.station, practice=practice)
