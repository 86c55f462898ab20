"""A signed-in station: what every screen uses to reach the services and the printer."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from pos.books.audit import quick_check
from pos.books.backups import back_up_if_due
from pos.counter.outlook import Outlook, look
from pos.counter.people import Session
from pos.counter.practice import CAGE_HAND
from pos.counter.sittings import leave_station
from pos.papers.owed import Printable
from pos.papers.press import Printed
from pos.refusals import Fault, Refusal
from pos.ui.hardware import Hardware
from pos.ui.widgets.prompt import Prompt
from pos.ui.worker import OnRefusal, Worker

T = TypeVar("T")
P = TypeVar("P", bound=Printable)

_POLL_MS = 400
_BACKUP_LOOK_MS = 60_000


class Station(QObject):
    changed = Signal()  # the outlook
    printed = Signal(object, object)  # what was owed, and its Printed
    said = Signal(str, str)  # words for the notice bar, and their tone
    asked = Signal(object)  # a prompt to show

    def __init__(self, session: Session, outlook: Outlook, lock: QLockFile) -> None:
        super().__init__()
        self.session, self.outlook, self._lock = session, outlook, lock
        self.hardware = Hardware(session, outlook.devices, self)
        self._counter = Worker("counter", self)
        self._library = Worker("library", self)
        self._keeper = Worker("keeper", self)
        self.cage_hand = CAGE_HAND * session.house.practice  # the last name given
        self._backup_timer = QTimer(self, interval=_BACKUP_LOOK_MS)
        self._backup_timer.timeout.connect(self._back_up)
        self._backup_timer.start()
        self.backup_trouble = ""
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look_again)
        self._poll.start()

    @property
    def busy(self) -> bool:
        return self._counter.busy or self.hardware.busy or self._library.busy or self._keeper.busy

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

    def read(self, work: Callable[[Session], T], done: Callable[[T], object], refused: OnRefusal | None = None) -> None:
        """Run something long, such as a report, without holding up sales."""
        self._library.run(lambda: work(self.session), done, refused or self.refuse)

    def start_keeping(self) -> None:
        """Check the open day, and make any backup that is due. A failed check shows in the outlook."""
        self._keeper.run(lambda: quick_check(self.session), lambda _: self._look_again(), self.refuse)
        self._back_up()

    def print(self, printable: Printable) -> None:
        def report(outcome: Printed) -> None:
            # Behind the command's own answer, whose notice would otherwise cover a printer's trouble.
            self.do(lambda _: None, lambda _: self.printed.emit(printable, outcome))

        self.hardware.print(printable, report)

    def stop(self) -> None:
        """Take on nothing more. `close` can then wait on another thread."""
        self._poll.stop()
        self._backup_timer.stop()
        self.hardware.stop()
        self.blockSignals(True)

    def close(self) -> None:
        """Wait for every commit and its paper, then record that the station was left in good order."""
        if not self._lock.isLocked():
            return
        for worker in (self._counter, self._library, self._keeper):
            worker.finish(self.session.house.close)
        self.hardware.close()
        with contextlib.suppress(Refusal):  # the next sign-in then asks about the last sale, which is safe
            leave_station(self.session)
        self.session.house.close()
        self._lock.unlock()

    def _back_up(self) -> None:
        def told(trouble: str) -> None:
            if trouble != self.backup_trouble:
                self.backup_trouble = trouble
                self.changed.emit()

        if not (self.session.house.practice or self.outlook.restored):
            self._keeper.run(
                lambda: back_up_if_due(self.session), lambda _: told(""), lambda failed: told(failed.message)
            )

    def _look_again(self) -> None:
        if not self._counter.busy:
            self._counter.run(lambda: look(self.session, self.outlook), self._see, self.refuse)

    def _see(self, outlook: Outlook) -> None:
        if outlook is not self.outlook:
            before, self.outlook = self.outlook, outlook
            if outlook.devices != before.devices and not self.signalsBlocked():
                self.hardware.follow(outlook.devices)
            self.changed.emit()


def lock_station(session: Session) -> QLockFile:
    """One window to a drawer. The lock of a window that crashed is taken over."""
    lock = QLockFile(str(session.house.home / f"station-{session.station}.lock"))
    lock.setStaleLockTime(0)
    if lock.tryLock(0):
        return lock
    if lock.error() != QLockFile.LockError.LockFailedError:
        raise Fault("disk", f"{session.house.home} cannot be written to. Check the disk and the folder's permissions.")
    raise Refusal(
        "not_allowed", f"Station {session.station} is open in another window. Start this one with --station N."
    )
