"""Telling a scanner that types like a keyboard from a person, for a whole window.

Keys that come faster than fingers are held back. If they turn out to be a scan they reach no field and
no button; if not, they are delivered in order. The first key of a burst cannot be told from typing, so a
text field gets it at once and gives it back if a scan follows.
"""

import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from pos.claim_code import read_code
from pos.refusals import BadInput

GAP_MS = 35

_ENDINGS = ("\r", "\n", "\t", "\x03")
_START_OF_TEXT = "\x02"
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_CapsLock)
_LAST_LOOK_MS = 10


class Wedge(QObject):
    scanned = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.gap_ms = GAP_MS
        self.last_touched = time.monotonic()  # by any key or finger
        self._window = window
        self._text = ""
        self._held: list[QKeyEvent] = []
        self._take_back: Callable[[], None] | None = None
        self._last_key_at: int | None = None
        self._after_scan = False
        self._replaying = False
        # Two timers: after a busy spell, the first can fire before keys that are already waiting.
        self._quiet = QTimer(self, singleShot=True)
        self._last_look = QTimer(self, singleShot=True, interval=_LAST_LOOK_MS)
        self._quiet.timeout.connect(self._last_look.start)
        self._last_look.timeout.connect(self._end_burst)
        self.watch(window)
        self._target: QObject = window.windowHandle()

    def watch(self, window: QWidget) -> None:
        """Catch scans in a pop-up too, which is a window of its own."""
        window.winId()  # makes the native window, where keys arrive before any widget sees them
        window.windowHandle().installEventFilter(self)

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._replaying:
            return False
        if event.type() in (
            QEvent.Type.KeyPress,
            QEvent.Type.KeyRelease,
            QEvent.Type.MouseButtonPress,
            QEvent.Type.TouchBegin,
        ):
            self.last_touched = time.monotonic()
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin):
            self._end_burst()
        elif isinstance(event, QKeyEvent) and event.key() not in _MODIFIERS:
            if event.type() == QEvent.Type.KeyRelease:
                return False
            if event.isAutoRepeat() or not _scanner_could_send(event):
                self._end_burst()  # so that a function key acts on everything typed before it
            elif event.type() == QEvent.Type.KeyPress:
                self._target = watched
                return self._take(event)
        return False

    def _take(self, key: QKeyEvent) -> bool:
        """True if the key goes no further for now."""
        # The key's own time: the clock lies while the window is busy.
        fast = self._last_key_at is not None and abs(key.timestamp() - self._last_key_at) <= self.gap_ms
        self._last_key_at = key.timestamp()
        if not fast:
            self._end_burst()
            self._after_scan = False
        if key.text() in _ENDINGS:
            self._end_burst()
            return self._after_scan
        field = self._window.focusWidget()
        first, self._after_scan = not self._text, False
        self._text += key.text()
        self._last_look.stop()
        self._quiet.start(self.gap_ms)
        if first and isinstance(field, QLineEdit):
            self._take_back = _restorer(field)
            return False
        self._held.append(QKeyEvent(key.type(), key.key(), key.modifiers(), key.text()))
        return True

    def _end_burst(self) -> None:
        text, held, take_back = self._text, self._held, self._take_back
        self._text, self._held, self._take_back = "", [], None
        self._quiet.stop()
        self._last_look.stop()
        if text and self._is_scan(text):
            self._after_scan = True
            if take_back:
                take_back()
            if popup := QApplication.activePopupWidget():
                popup.hide()
            self.scanned.emit(text)
            return
        self._replaying = True
        try:
            for key in held:
                release = QKeyEvent(QEvent.Type.KeyRelease, key.key(), key.modifiers(), key.text())
                for event in (key, release):
                    QCoreApplication.sendEvent(self._target, event)
        finally:
            self._replaying = False

    def _is_scan(self, text: str) -> bool:
        try:
            read_code(text)
        except BadInput:
            field = self._window.focusWidget()
            if isinstance(field, QLineEdit) and field.echoMode() == QLineEdit.EchoMode.Password:
                return False  # password managers type this fast too
            # Some other barcode, such as a grocery's or a web address.
            return (text.isdecimal() and len(text) >= 6) or (len(text) >= 20 and " " not in text)
        return True


def _scanner_could_send(key: QKeyEvent) -> bool:
    text = key.text()
    chord = key.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier)
    return text in (*_ENDINGS, _START_OF_TEXT) or (bool(text) and text.isprintable() and not chord)


def _restorer(field: QLineEdit) -> Callable[[], None]:
    text, cursor = field.text(), field.cursorPosition()
    start, length = field.selectionStart(), field.selectionLength()

    def restore() -> None:
        field.setText(text)
        field.setCursorPosition(cursor)
        if length:
            field.setSelection(start, length)

    return restore
