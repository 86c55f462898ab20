"""A station's sounds: a scan's verdict, and last call."""

import logging
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from pos.records.station import StationState
from pos.ui.runtime.speaker import play_wav
from pos.ui.runtime.tones import Sound, wav_of
from pos.ui.runtime.worker import Worker

_LAST_CALL_CHECK_MS = 250
_log = logging.getLogger(__name__)


class Sounds(QObject):
    """Made and played on a thread of their own, so that no scan waits for one."""

    played = Signal(str)  # a sound was asked for while sound is on, whether or not there is a speaker

    def __init__(self, state: Callable[[], StationState], now: Callable[[], int], parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._now = state, now
        self._worker = Worker("sounds", self)
        self._waiting: Sound | None = None
        self._works = True
        self._rung: dict[str, int] = {}  # for each game, when its last call that was rung ends
        # A clocked game reaches its last call with no change in the state.
        self._timer = QTimer(self, interval=_LAST_CALL_CHECK_MS)
        self._timer.timeout.connect(self._ring_last_call)
        self._timer.start()

    def play(self, sound: Sound) -> None:
        """While one plays, only the newest waits, so that a verdict is never heard several tickets late."""
        if self._state().devices.sound:
            self.played.emit(sound)
            if self._worker.busy:
                self._waiting = sound
            else:
                self._start(sound)

    def stop(self) -> None:
        self._timer.stop()
        self._waiting = None

    def close(self) -> None:
        self._worker.finish()

    def _start(self, sound: Sound) -> None:
        self._worker.run(lambda: play_wav(wav_of(sound)), self._ended, partial(self._ended, False))

    def _ended(self, heard: bool, _failure: object = None) -> None:
        if self._works and not heard:
            _log.info("This computer cannot play sound")
        self._works, waiting, self._waiting = heard, self._waiting, None
        if waiting:
            self._start(waiting)

    def _ring_last_call(self) -> None:
        closing = {
            key: game.countdown.due_at
            for key, game in self._state().games.items()
            if game.countdown and game.countdown.is_last_call(self._now())
        }
        if closing.items() - self._rung.items():
            self._rung |= closing
            self.play("last_call")
