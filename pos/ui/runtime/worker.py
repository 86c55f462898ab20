"""The one way to keep slow work off the GUI thread."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from pos.errors import Failure, fault_from

T = TypeVar("T")

OnFailure = Callable[[Failure], object]
_log = logging.getLogger(__name__)


def _ignore(_: object = None) -> None:
    pass


class Worker(QObject):
    """Runs jobs in order on one thread, and answers on the GUI thread."""

    _answered = Signal(object)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._unanswered: set[object] = set()
        self._finished = False
        self._taking_on = threading.Lock()  # jobs are given, and the worker finished, from other threads too
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._unanswered)

    def run(self, work: Callable[[], T], done: Callable[[T], object], failed: OnFailure) -> None:
        def job() -> None:
            answer: Callable[[], object]
            try:
                answer = partial(done, work())
            except Failure as failure:
                answer = partial(failed, failure)
            except Exception as error:
                _log.exception("A job failed")
                answer = partial(failed, fault_from(error))
            self._answered.emit((job, answer))

        with self._taking_on:
            if not self._finished:
                self._unanswered.add(job)
                self._thread.submit(job)

    def run_and_forget(self, work: Callable[[], object]) -> None:
        """For a job whose answer, or failure, nobody needs."""
        self.run(work, _ignore, _ignore)

    def finish(self, last_job: Callable[[], object] = _ignore) -> None:
        """Wait for every job already given. Their answers are dropped."""
        with self._taking_on:
            if not self._finished:
                self._finished = True
                self._thread.submit(last_job).add_done_callback(_log_failure)
        self._thread.shutdown()

    def _deliver(self, answered: tuple[object, Callable[[], object]]) -> None:
        job, answer = answered
        try:
            if not self._finished:
                answer()
        finally:
            self._unanswered.discard(job)


def _log_failure(last_job: Future[object]) -> None:
    if error := last_job.exception():
        _log.warning("A worker's last job failed", exc_info=error)
