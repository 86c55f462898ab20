"""Saving a support file from the window, with one touch."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from pos.errors import Fault
from pos.i18n import tr, translatable
from pos.ui.runtime.worker import Worker

SAVE_WORDS = translatable("Save a support file")


class SupportFileSaver(QObject):
    """It has its own worker, since the others may be the ones that are stuck."""

    def __init__(self, home: Path, station: int, parent: QObject) -> None:
        super().__init__(parent)
        self._save = partial(save_from_window, home, station)
        self.worker = Worker("support", self)

    def save(self, say: Callable[[str, str], object]) -> None:
        """`say` takes words and a notice's tone."""
        if not self.worker.busy:
            say(tr("Saving a support file…"), "wait")
            self.worker.run(self._save, lambda words: say(words, "good"), lambda failure: say(failure.message, "bad"))

    def close(self) -> None:
        self.worker.finish()


def save_from_window(home: Path, station: int) -> str:
    """On a worker. Gives the words to show."""
    from pos.support_bundle import save_support_file

    name = f"moko-support-{datetime.now(UTC).astimezone():%Y%m%d-%H%M%S}.zip"
    try:
        saved = save_support_file(home / name, home, station)
    except Fault:  # the home may be the very thing that is missing or full
        saved = save_support_file(Path.home() / name, home, station)
    return tr("Send this file to your support contact: {path}", path=saved)
