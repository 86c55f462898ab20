"""A signed-in station: what every screen uses to send a request, and to print."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from pos.api.admin.backups import ReadBackupStatus
from pos.api.admin.books import BackUpIfDue, QuickCheck
from pos.api.client import NO_EXTRAS, Client, Extras, Progress, Reply, Seen
from pos.api.request import Request
from pos.api.station import LeaveStation, ReadStationState
from pos.errors import Failure
from pos.games import GAMES
from pos.games.rules import Rules
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed
from pos.records.needs import Held, NeedsMore
from pos.records.shifts import CAGE_CASHIER
from pos.records.station import StationState
from pos.ui.needs.attempt import Attempt
from pos.ui.needs.prompts import prompt_for
from pos.ui.runtime.background_services import BackgroundServices
from pos.ui.runtime.hardware import Hardware
from pos.ui.runtime.image_sources import ImageSources
from pos.ui.runtime.sounds import Sounds
from pos.ui.runtime.state_poller import StatePoller
from pos.ui.runtime.worker import OnFailure, Worker
from pos.ui.widgets.prompt import Prompt

T = TypeVar("T")
P = TypeVar("P", bound=Printable)

_BACKUP_CHECK_MS = 60_000


class Station(QObject):
    """When a request needs something more, such as an approval, the station asks for it and sends the request again.

    The caller's `failed` is called then too, so that it can stop looking busy. Without one, a failure is shown.
    """

    changed = Signal()  # the state
    printed = Signal(object, object)  # what was to be printed, and its Printed
    said = Signal(str, str)  # words for the notice bar, and their tone
    refused = Signal(object)  # a failure for the notice bar
    asked = Signal(object)  # a prompt to show

    def __init__(self, client: Client, state: StationState, background: BackgroundServices) -> None:
        super().__init__()
        self.state, self.background = state, background
        self.number, self.home, self.now = client.station, background.home, client.now
        self._client, self._closed = client, False
        self._remembered = QSettings(str(self.home / f"station-{self.number}.ini"), QSettings.Format.IniFormat, self)
        self.hardware = Hardware(client, self.home, state.devices, self)
        self.images = ImageSources(state.devices, self)
        self.images.failed.connect(self.refuse)
        self.sounds = Sounds(lambda: self.state, self.now, self)
        self._counter_worker = Worker("counter", self)
        self._report_worker = Worker("reports", self)
        self._maintenance_worker = Worker("maintenance", self)
        self.cage_cashier = CAGE_CASHIER if state.settings.practice else ""  # the last name given
        self._backup_timer = QTimer(self, interval=_BACKUP_CHECK_MS)
        self._backup_timer.timeout.connect(self._back_up)
        self._backup_timer.start()
        self.backup_trouble = ""
        self.poller = StatePoller(client, lambda: self.state, self)
        self.poller.seen.connect(self._polled)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers) or self.hardware.busy or self.images.busy

    @property
    def game(self) -> Rules:
        """The game last chosen on Sell at this station."""
        on_sale = self.state.settings.games_on_sale or tuple(GAMES.values())
        return next((rules for rules in on_sale if rules.key == self._remembered.value("game")), on_sale[0])

    @game.setter
    def game(self, rules: Rules) -> None:
        self._remembered.setValue("game", rules.key)

    @property
    def game_being_called(self) -> Rules | None:
        """The game last closed or called from this station, until it is drawn. A restart does not forget it."""
        for key, game in self.state.games.items():
            number = game.closed.number if game.closed else game.open_number
            if self._remembered.value("calling") == f"{key} {number}":
                return GAMES[key]
        return None

    def remember_calling(self, rules: Rules, number: int) -> None:
        self._remembered.setValue("calling", f"{rules.key} {number}")

    def say(self, words: str, tone: str = "good") -> None:
        self.said.emit(words, tone)

    def ask(self, prompt: Prompt) -> None:
        self.asked.emit(prompt)

    def refuse(self, failure: Failure) -> None:
        self.refused.emit(failure)

    def do(
        self,
        request: Request[T],
        done: Callable[[T], object],
        failed: OnFailure | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> None:
        """Send a request, in order with the others. The state is up to date by the time that its answer comes."""
        self._send(Attempt(request, extras), done, failed, lambda _: None, None)

    def commit(
        self,
        request: Request[P],
        done: Callable[[P], object],
        failed: OnFailure | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> None:
        """As `do`, then print the answer, even if the window closes in between."""
        self._send(Attempt(request, extras), done, failed, self.print, None)

    def commit_attempt(
        self,
        attempt: Attempt[P],
        done: Callable[[P], object],
        failed: OnFailure,
        resend: Callable[[Attempt[P]], object],
    ) -> None:
        """As `commit`, for a caller that must bring its request up to date before it is sent again."""
        self._send(attempt, done, failed, self.print, resend)

    def read(
        self,
        request: Request[T],
        done: Callable[[T], object],
        failed: OnFailure | None = None,
        progress: Progress | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> None:
        """Send a request that may take long, such as a report, without holding up sales."""

        def resend(attempt: Attempt[T]) -> None:
            self.read(attempt.request, done, failed, progress, attempt.extras)

        on_failure = partial(self._failed, Attempt(request, extras), failed, resend)
        self._report_worker.run(partial(self._client.call, request, extras, progress), done, on_failure)

    def in_background(
        self, work: Callable[[], T], done: Callable[[T], object], failed: OnFailure | None = None
    ) -> None:
        """Do slow work on this computer, such as making a PDF, without holding up sales."""
        self._report_worker.run(work, done, failed or self.refuse)

    def start_maintenance(self) -> None:
        """Check the open day, and make any backup that is due. A failed check shows in the state."""
        check = partial(self._client.call, QuickCheck())
        self._maintenance_worker.run(check, lambda _: self._after_refresh(lambda: None), self.refuse)
        self._back_up()

    def print(self, printable: Printable) -> None:
        def report(outcome: Printed) -> None:
            # Behind the command's own answer, whose notice would otherwise cover a printer's trouble.
            self._after_refresh(lambda: self.printed.emit(printable, outcome))

        self.hardware.print(printable, report)

    def stop(self) -> None:
        """Take on nothing more. `close` can then wait on another thread."""
        self._client.stop_waiting()
        self.poller.stop()
        self._backup_timer.stop()
        self.hardware.stop()
        self.images.stop()
        self.sounds.stop()
        self.blockSignals(True)

    def close(self) -> None:
        """Wait for every commit and its print jobs, then record that the station was left in good order."""
        if self._closed:
            return
        self._closed = True
        for worker in self._workers:
            worker.finish(self._client.close)
        self.poller.close()
        self.hardware.close()
        self.images.close()
        self.sounds.close()
        with contextlib.suppress(Failure):  # it is logged, and the next sign-in asks about the last sale
            self._client.call(LeaveStation(record=not self.poller.outage))
        self._client.close()

    @property
    def _workers(self) -> tuple[Worker, ...]:
        return self._counter_worker, self._report_worker, self._maintenance_worker

    @property
    def _seen(self) -> Seen:
        return Seen(self.state.entry, self.state.today)

    def _send(
        self,
        attempt: Attempt[T],
        done: Callable[[T], object],
        failed: OnFailure | None,
        committed: Callable[[T], object],
        resend: Callable[[Attempt[T]], object] | None,
    ) -> None:
        """`committed` runs on the worker's thread, as soon as the answer comes."""
        again = resend or partial(self._send, done=done, failed=failed, committed=committed, resend=None)
        on_failure = partial(self._failed, attempt, failed, again)
        self.cage_cashier = attempt.extras.cage_cashier or self.cage_cashier

        def send() -> Reply[T]:
            # Only the answer to a commit holds its claim codes, so the counter waits out any outage for it.
            reply = self._client.send(attempt.request, attempt.extras, self._seen, patient=True)
            if not reply.failure:
                committed(reply.result())
            return reply

        def answered(reply: Reply[T]) -> None:
            self._see(reply.station_state)
            if reply.failure:
                on_failure(reply.failure)
            else:
                done(reply.result())

        if outage := self.poller.outage:
            # At once: queued behind a commit that is in doubt, it would happen when nobody expected it.
            QTimer.singleShot(0, self, partial(on_failure, outage))
        else:
            self._counter_worker.run(send, answered, on_failure)

    def _failed(
        self, attempt: Attempt[T], failed: OnFailure | None, resend: Callable[[Attempt[T]], object], failure: Failure
    ) -> None:
        if failed:
            failed(failure)
        elif not isinstance(failure, NeedsMore):
            self.refuse(failure)
        if isinstance(failure, NeedsMore):
            self.ask(prompt_for(failure, attempt, resend, self.cage_cashier))
        elif isinstance(failure, Held):
            self.print(failure.hold)

    def _after_refresh(self, then: Callable[[], object]) -> None:
        def refreshed(state: StationState | None) -> None:
            self._see(state)
            then()

        self._counter_worker.run(lambda: self._client.call(ReadStationState(self._seen)), refreshed, lambda _: then())

    def tell_backup_trouble(self, trouble: str) -> None:
        if trouble != self.backup_trouble:
            self.backup_trouble = trouble
            self.changed.emit()

    def _back_up(self) -> None:
        def back_up() -> str:
            self._client.call(BackUpIfDue())
            return self._client.call(ReadBackupStatus()).trouble if manages else ""  # a server's trouble, too

        settings, manages, tell = self.state.settings, self.state.person.manages_house, self.tell_backup_trouble
        mine = settings.number("backup_station") in (0, self.number)
        if mine and not (settings.practice or self.state.restored or self.poller.outage):
            self._maintenance_worker.run(back_up, tell, lambda failure: tell(failure.message))

    def _polled(self, known: StationState, state: StationState) -> None:
        # A command in progress brings a newer state with its answer, so ignore this one.
        if known is self.state and not self._counter_worker.busy:
            self._see(state)

    def _see(self, state: StationState | None) -> None:
        if state and (state.entry, state.today) != (self.state.entry, self.state.today):
            before, self.state = self.state, state
            if state.devices != before.devices and not self.signalsBlocked():
                self.hardware.follow(state.devices)
                self.images.follow(state.devices)
            self.changed.emit()
