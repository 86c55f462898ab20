"""A signed-in station: what every screen uses to reach the services and the printer."""

import contextlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pos.counter.outlook import Outlook, look
from pos.counter.people import Session
from pos.counter.sittings import leave_station
from pos.papers.owed import Printable
from pos.papers.press import Press, Printed
from pos.refusals import Refusal
from pos.scanning.serial_scanner import SerialScanner
from pos.ui.widgets.prompt import Prompt
from pos.ui.worker import OnRefusal, Worker
from printing.status import Status

T = TypeVar("T")
P = TypeVar("P", bound=Printable)

_POLL_MS = 400
_ASK_PRINTER_MS = 2000


class Station(QObject):
    changed = Signal()  # the outlook
    printed = Signal(object, object)  # what was owed, and its Printed
    said = Signal(str, str)  # words for the notice bar, and their tone
    hardware_changed = Signal()  # a printer's status, or the serial scanner's
    scanned = Signal(str)
    asked = Signal(object)  # a prompt to show
    _scanner_troubled = Signal(str)

    def __init__(self, session: Session, outlook: Outlook) -> None:
        super().__init__()
        self.session, self.outlook = session, outlook
        self.press = Press(session)
        self._counter = Worker("counter", self)
        self._printer = Worker("printer", self)
        self._library = Worker("library", self)
        self._printer.run(self.press.warm_up, lambda _: None, self.refuse)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look_again)
        self._poll.start()
        self.statuses: Mapping[str, Status] = {}  # by printer; empty until they have been asked
        self.scanner_trouble = ""
        self._scanner: SerialScanner | None = None
        self._scanner_troubled.connect(self._see_scanner, Qt.ConnectionType.QueuedConnection)
        self._printer_poll = QTimer(self, interval=_ASK_PRINTER_MS, singleShot=True)
        self._printer_poll.timeout.connect(self._ask_printers)
        self._closed = False
        self._follow_devices()

    @property
    def busy(self) -> bool:
        return self._counter.busy or self._printer.busy or self._library.busy

    def say(self, words: str, tone: str = "good") -> None:
        self.said.emit(words, tone)

    def ask(self, prompt: Prompt) -> None:
        self.asked.emit(prompt)

    def refuse(self, refusal: Refusal) -> None:
        self.say(refusal.message, "bad")

    def do(self, work: Callable[[Session], T], done: Callable[[T], object], refused: OnRefusal | None = None) -> None:
        """Run a service. The outlook is up to date by the time that its answer comes."""
        answers: list[Callable[[], object]] = []

        def answer(outlook: Outlook | None) -> None:
            self._see(outlook or self.outlook)
            answers[0]()

        # Two jobs, so that failing to look can never pass for the command's own failure.
        self._counter.run(
            lambda: work(self.session),
            lambda result: answers.append(partial(done, result)),
            lambda refusal: answers.append(partial(refused or self.refuse, refusal)),
        )
        self._counter.run(lambda: look(self.session, self.outlook), answer, lambda _: answer(None))

    def commit(
        self, work: Callable[[Session], P], done: Callable[[P], object], refused: OnRefusal | None = None
    ) -> None:
        """Run a service, then print what it owes, even if the window closes in between."""

        def commit_then_print(session: Session) -> P:
            committed = work(session)
            self.print(committed)
            return committed

        self.do(commit_then_print, done, refused)

    def read(self, work: Callable[[Session], T], done: Callable[[T], object]) -> None:
        """Run something long, such as a report, without holding up sales."""
        self._library.run(lambda: work(self.session), done, self.refuse)

    def print(self, printable: Printable) -> None:
        def report(outcome: Printed) -> None:
            self._see_printers({**self.statuses, **outcome.statuses})
            # Behind the command's own answer, whose notice would otherwise cover a printer's trouble.
            self._counter.run(lambda: None, lambda _: self.printed.emit(printable, outcome), self.refuse)

        def failed(refusal: Refusal) -> None:
            report(Printed("unknown", (), refusal.message))

        self._printer.run(lambda: self.press.print(printable), report, failed)

    def stop(self) -> None:
        """Take on nothing more. `close` can then wait on another thread."""
        self._poll.stop()
        self._printer_poll.stop()
        self.blockSignals(True)

    def close(self) -> None:
        """Wait for every commit and its paper, then record that the station was left in good order."""
        if self._closed:
            return
        self._closed = True
        if self._scanner:
            self._scanner.stop()
        for worker in (self._counter, self._printer, self._library):
            worker.finish(self.session.house.close)
        with contextlib.suppress(Refusal):  # the next sign-in then asks about the last sale, which is safe
            leave_station(self.session)
        self.session.house.close()

    def _follow_devices(self) -> None:
        place = self.outlook.devices.serial_scanner
        if self._scanner and self._scanner.place != place:
            self._scanner.stop()
            self._scanner = None
            self._scanner_troubled.emit("")
        if place and not self._scanner:
            self._scanner = SerialScanner(place, self.scanned.emit, self._scanner_troubled.emit)
        self._see_printers({})
        self._ask_printers()

    def _ask_printers(self) -> None:
        devices = self.outlook.devices

        def answered(statuses: Mapping[str, Status]) -> None:
            if devices == self.outlook.devices:
                self._see_printers(statuses)
            self._printer_poll.start()

        self._printer.run(self.press.statuses, answered, lambda _: self._printer_poll.start())

    def _see_printers(self, statuses: Mapping[str, Status]) -> None:
        if statuses != self.statuses:
            self.statuses = statuses
            self.hardware_changed.emit()

    def _see_scanner(self, trouble: str) -> None:
        if trouble != self.scanner_trouble:
            self.scanner_trouble = trouble
            self.hardware_changed.emit()

    def _look_again(self) -> None:
        if not self._counter.busy:
            self._counter.run(lambda: look(self.session, self.outlook), self._see, self.refuse)

    def _see(self, outlook: Outlook) -> None:
        if outlook is not self.outlook:
            before, self.outlook = self.outlook, outlook
            if outlook.devices != before.devices and not self.signalsBlocked():
                self._follow_devices()
            self.changed.emit()
