"""Starting Qt."""

import signal
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from pos.ui import theme
from pos.ui.window import CounterWindow


def run_counter(home: Path, station: int, *, practice: bool) -> None:
    application = QApplication(["moko"])
    theme.dress(application)
    window = CounterWindow(home, station, practice=practice)
    window.setGeometry(window.screen().availableGeometry())  # for a kiosk with no window manager
    window.showMaximized()
    window.activateWindow()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: window.close())  # finishes any commit and its paper first
    heartbeat = QTimer(interval=250)  # Python handles a signal only while it is running
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    application.exec()
