"""Asking a printer how it is, and understanding what it says."""

import secrets
import time
from collections.abc import Callable

from pos.i18n import tr
from printing.links.link import Link
from printing.status import Condition, PrinterStatus

REPLY_SECONDS = 1.0
_FORGET_SECONDS = 6.0  # after which a reply is taken never to be coming

_ASK_PAPER, _ASK_WHY_OFFLINE = b"\x10\x04\x04", b"\x10\x04\x02"  # DLE EOT, answered even while offline
_ASK_ECHO, _ECHO = b"\x1d(H\x06\x0000", b'7"'  # GS ( H function 48, and the start of its answer
_ECHO_LENGTH = 7
_MARK_LETTERS = b"ACDEGHIKLMOPQSTU"  # none looks like a status
_FIXED_BITS, _OF_A_STATUS = 0x93, 0x12  # the bits that are the same in every status reply, and their value
_PAPER_END, _PAPER_NEAR_END = 0x60, 0x0C
_COVER_OPEN, _STOPPED_FOR_PAPER, _FAULT = 0x04, 0x20, 0x40


class StatusProtocol:
    """A status reply does not say which question it answers, so none is asked while one is unanswered."""

    def __init__(self, link: Link, unanswered_at: float | None = None) -> None:
        self.unanswered_at = unanswered_at
        self.echoed: set[bytes] = set()
        self._link = link
        self._serial = secrets.randbits(16)  # so that an earlier job's echo is not taken for this one's
        self._unread = b""
        self._replies: list[int] = []

    def status(self) -> PrinterStatus:
        paper = self._ask(_ASK_PAPER)
        if paper is None:
            return PrinterStatus(Condition.UNKNOWN)
        if paper & _PAPER_END:
            return PrinterStatus(Condition.PAPER_OUT)
        why_offline = self._ask(_ASK_WHY_OFFLINE)
        if why_offline is None:
            return PrinterStatus(Condition.UNKNOWN)
        if why_offline & _COVER_OPEN:
            return PrinterStatus(Condition.COVER_OPEN)
        if why_offline & _STOPPED_FOR_PAPER:
            return PrinterStatus(Condition.PAPER_OUT)
        if why_offline & _FAULT:
            return PrinterStatus(Condition.OFFLINE, tr("it reports a fault, such as a jammed cutter"))
        return PrinterStatus(Condition.PAPER_LOW if paper & _PAPER_NEAR_END else Condition.READY)

    def mark(self) -> bytes:
        """A printer that knows how echoes the mark once everything before it has printed."""
        self._serial += 1
        mark = bytes(_MARK_LETTERS[self._serial >> shift & 15] for shift in (12, 8, 4, 0))
        self._link.send(_ASK_ECHO + mark)
        return mark

    def listen(self, seconds: float, until: Callable[[], object]) -> None:
        give_up = time.monotonic() + seconds
        self._hear(self._link.receive(0))
        while not until() and (left := give_up - time.monotonic()) > 0:
            self._hear(self._link.receive(left))

    def _ask(self, question: bytes) -> int | None:
        overdue = self.unanswered_at is not None and time.monotonic() - self.unanswered_at < _FORGET_SECONDS
        self.listen(REPLY_SECONDS if overdue else 0, lambda: self._replies)
        if overdue and not self._replies:
            return None
        self._replies.clear()  # stale: they tell how the printer was
        self.unanswered_at = time.monotonic()
        self._link.send(question)
        self.listen(REPLY_SECONDS, lambda: self._replies)
        if not self._replies:
            return None
        self.unanswered_at = None
        return self._replies.pop()

    def _hear(self, heard: bytes) -> None:
        unread = self._unread + heard
        while unread:
            if _ECHO.startswith(unread[: len(_ECHO)]):
                if len(unread) < _ECHO_LENGTH:
                    break
                self.echoed.add(unread[len(_ECHO) : _ECHO_LENGTH - 1])
                unread = unread[_ECHO_LENGTH:]
            else:
                if unread[0] & _FIXED_BITS == _OF_A_STATUS:
                    self._replies.append(unread[0])
                unread = unread[1:]
        self._unread = unread
