"""A bar for long work on another thread. It shows only while there is some."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar


class ProgressBar(QProgressBar):
    _moved = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(textVisible=False)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._moved.connect(self._move)
        self.hide()

    def begin(self) -> None:
        self.setRange(0, 0)
        self.show()

    def report(self, done: int, total: int) -> None:
        """From any thread."""
        self._moved.emit(done, total)

    def _move(self, done: int, total: int) -> None:
        self.setRange(0, total if done else 0)
        self.setValue(done)
