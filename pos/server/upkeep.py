"""What the server does with nobody signed in: it watches the house, and runs the game clock, backups and email."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable

from db import journal
from pos.api.admin.email import SendDueEmail
from pos.api.client import Client
from pos.api.entry import RunGameClock, StopGameClock
from pos.books.backups import back_up_if_due
from pos.counter.admin.paired_stations import record_seen
from pos.counter.core.people import Session
from pos.counter.core.stops import RESTORED, stop_in_force
from pos.errors import Failure, Refusal
from pos.host.host import Host
from pos.logs.redaction import summarize
from pos.records.people import THE_HOUSE
from pos.server.window_locks import WindowLocks

_POLL_SECONDS, _STATIONS_SECONDS, _BACKUP_CHECK_SECONDS = 0.05, 1, 60
_STALE_SECONDS, _EMAIL_CHECK_SECONDS = 3, 2
_MINUTE_MS = 60_000
_log = logging.getLogger(__name__)


class Upkeep:
    """Each job has a thread, and goes on through an outage of the database."""

    def __init__(self, host: Host, locks: WindowLocks, changed: Callable[[], object]) -> None:
        self.heard: dict[int, str] = {}  # the version of each station that has called since that was last recorded
        self.troubles: dict[str, str] = {}  # error codes, by job
        self._host, self._locks, self._changed = host, locks, changed
        self._version, self._seen_at = "", -float("inf")
        self._stopping = threading.Event()
        jobs = {
            "database": (self._poll, _POLL_SECONDS),
            "stations": (self._tend_stations, _STATIONS_SECONDS),
            "backups": (self._back_up, _BACKUP_CHECK_SECONDS),
            "email": (self._send_email, _EMAIL_CHECK_SECONDS),
        }
        self._threads = [
            threading.Thread(target=self._repeat, args=(name, *job), name=name, daemon=True)
            for name, job in jobs.items()
        ]
        for thread in self._threads:
            thread.start()

    @property
    def version(self) -> str:
        """Different after any change in the house. Empty while the database is out of reach."""
        return self._version if time.monotonic() - self._seen_at < _STALE_SECONDS else ""

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        Client(self._host, THE_HOUSE).call(StopGameClock())
        self._locks.release_silent(0)

    def _repeat(self, name: str, job: Callable[[], None], seconds: float) -> None:
        while not self._stopping.is_set():
            try:
                job()
                self.troubles.pop(name, None)
            except Exception as error:
                code = error.code if isinstance(error, Failure) else type(error).__name__
                if self.troubles.get(name) != code:
                    _log.warning("The server's job failed (%s): %s", name, summarize(error))
                self.troubles[name] = code
            self._stopping.wait(max(seconds, 0.5) if name in self.troubles else seconds)
        self._host.close()

    def _poll(self) -> None:
        before = self._version
        try:
            house = self._host.house
            with house.reading() as store:
                # With the minute, since a business day or a special rate can begin with nothing written.
                self._version = f"{journal.head(store).entry} {house.clock() // _MINUTE_MS}"
            self._seen_at = time.monotonic()
        except Failure:
            self._version = ""
            raise
        finally:
            if self._version != before:
                self._changed()

    def _tend_stations(self) -> None:
        self._locks.release_silent()
        Client(self._host, THE_HOUSE).call(RunGameClock())
        while self.heard:
            with contextlib.suppress(Refusal):  # a restored house records nothing
                record_seen(self._host.house, *self.heard.popitem())

    def _back_up(self) -> None:
        house = self._host.house
        with house.reading() as store:
            wanted = not house.practice and stop_in_force(store, RESTORED) is None
        if wanted:
            back_up_if_due(Session(house, THE_HOUSE, THE_HOUSE))

    def _send_email(self) -> None:
        with contextlib.suppress(Refusal):  # a restored house sends nothing
            Client(self._host, THE_HOUSE).call(SendDueEmail())
