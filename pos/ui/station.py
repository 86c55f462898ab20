"""A signed-in station: what every screen uses to reach the services and the printer."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from pos.counter.outlook import Outlook, look
from pos.counter.people import Session
from pos.papers.press import Press, Printable, Printed
from pos.refusals import Refusal
from pos.ui.worker import OnRefusal, Worker

T = TypeVar("T")
P = TypeVar("P", bound=Printable)

_POLL_MS = 400


class Station(QObject):
    changed = Signal()  # the outlook
    printed = Signal(object, object)  # what was owed, and its Printed
    said = Signal(str, str)  # words for the notice bar, and their tone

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

    @property
    def busy(self) -> bool:
        return self._counter.busy or self._printer.busy or self._library.busy

    def say(self, words: str, tone: str = "good") -> None:
        self.said.emit(words, tone)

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
            # Behind the command's own answer, whose notice would otherwise cover a printer's trouble.
            self._counter.run(lambda: None, lambda _: self.printed.emit(printable, outcome), self.refuse)

        def failed(refusal: Refusal) -> None:
            report(Printed("unknown", (), refusal.message))

        self._printer.run(lambda: self.press.print(printable), report, failed)

    def close(self) -> None:
        self._poll.stop()
        for worker in (self._counter, self._printer, self._library):
            worker.finish(self.session.house.close)

    def _look_again(self) -> None:
        if not self._counter.busy:
            self._counter.run(lambda: look(self.session, self.outlook), self._see, self.refuse)

    def _see(self, outlook: Outlook) -> None:
        if outlook is not self.outlook:
            self.outlook = outlook
            self.changed.emit()
