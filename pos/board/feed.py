"""One watch on the database, however many boards there are."""

import contextlib
import threading
import time
from collections.abc import Callable

from pos.api.client import Client
from pos.api.games import ReadBoard
from pos.board.text import STALE_SECONDS, BoardText, board_text
from pos.errors import Failure
from pos.records.players.board import BoardState

_POLL_SECONDS = 0.05


class Feed:
    """Calls `polled` on the polling thread after each poll."""

    def __init__(self, client: Client, polled: Callable[[], object]) -> None:
        self.client, self._polled = client, polled
        self.seen: tuple[BoardState, BoardText] | None = None
        self.seen_at = -float("inf")  # when the last successful poll began, on the monotonic clock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="board feed", daemon=True)
        self._thread.start()

    @property
    def live(self) -> bool:
        return time.monotonic() - self.seen_at < STALE_SECONDS

    def stop(self, *, wait: bool = True) -> None:
        self._stopping.set()
        if wait:
            self._thread.join()

    def _watch(self) -> None:
        while not self._stopping.is_set():
            began, version = time.monotonic(), self.seen[0].version if self.seen else ()
            with contextlib.suppress(Failure):  # the boards go stale, and say so
                if board := self.client.call(ReadBoard(version)):
                    self.seen = board, board_text(board)
                self.seen_at = began
            self._polled()
            self._stopping.wait(_POLL_SECONDS if self.seen_at == began else 10 * _POLL_SECONDS)
        self.client.close()
