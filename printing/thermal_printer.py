"""A real printer. Sent is not printed, so it is asked before a job and watched after. Nothing is ever sent twice."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pos.i18n import tr
from printing import address
from printing.links import link, open_link
from printing.links.link import Link, NothingSent, cause_of
from printing.status import NO, UNKNOWN, YES, Condition, Delivery, PrinterStatus
from printing.status_protocol import StatusProtocol

_LINES_A_SECOND = 50  # a slow head: about 190 mm a second
_LISTEN_SECONDS = 0.25
_PICTURE = b"\x1dv0"  # a line of Chinese is sent as one, with no line feed


@dataclass
class _Job:
    streams: Sequence[bytes]
    begun: int = 0  # streams of which a byte may have gone
    finished: int = 0  # streams known to have printed
    marks: list[bytes] = field(default_factory=list)

    def delivery(self, status: PrinterStatus, trouble: str) -> Delivery:
        printed = (YES if n < self.finished else UNKNOWN if n < self.begun else NO for n in range(len(self.streams)))
        return Delivery(tuple(printed), status, trouble if self.finished < len(self.streams) else "")


class ThermalPrinter:
    def __init__(self, place: address.Address, *, asks: bool = True, confirms: bool = True) -> None:
        """With `asks`, it is asked for its status. With `confirms`, it is asked to echo a mark after each stream."""
        self._place, self._asks, self._confirms = place, asks, confirms
        self._unanswered_at: float | None = None
        self._echoes = False  # once it has, only its echo is believed: the probe may be stuck behind an old job

    def status(self) -> PrinterStatus:
        try:
            with self._connected() as (_, protocol):
                return protocol.status() if protocol else _unasked()
        except OSError as error:
            return PrinterStatus(Condition.OFFLINE, cause_of(error))

    def print(self, streams: Sequence[bytes], drawer_pin: int | None = None) -> Delivery:
        """`drawer_pin` repeats a kick that is in the streams, for when they cannot be sent."""
        job = _Job(streams)
        try:
            with self._connected() as (connection, protocol):
                if protocol is None:
                    job.begun = len(streams)
                    connection.send(b"".join(streams))
                    return job.delivery(_unasked(), "")
                status = protocol.status()
                if not status.down:
                    self._send(connection, protocol, job)
                    status = _watch(
                        protocol, job, answers=status.condition is not Condition.UNKNOWN, echoes=self._echoes
                    )
                elif drawer_pin:
                    # DLE DC4 acts at once. An ordinary kick would wait for new paper, and open an unwatched drawer.
                    connection.send(b"\x10\x14\x01" + bytes((drawer_pin == 5, 1)))
                return job.delivery(status, status.words if status.stopped else "did not confirm that it finished")
        except OSError as error:
            job.begun = 0 if isinstance(error, NothingSent) else job.begun
            status = PrinterStatus(Condition.OFFLINE, cause_of(error))
            return job.delivery(status, status.words)

    def _send(self, connection: Link, protocol: StatusProtocol, job: _Job) -> None:
        if self._confirms:
            protocol.mark()  # a probe: its echo comes at once, from a printer that knows how
        for stream in job.streams:
            job.begun += 1
            connection.send(stream)
            if self._confirms:
                job.marks.append(protocol.mark())

    @contextlib.contextmanager
    def _connected(self) -> Iterator[tuple[Link, StatusProtocol | None]]:
        with contextlib.closing(open_link(self._place)) as connection:
            # A cable, unlike a new socket, can still bring the answer to the last connection's question.
            protocol = StatusProtocol(
                connection, None if isinstance(self._place, address.Network) else self._unanswered_at
            )
            try:
                yield connection, protocol if self._asks and connection.two_way else None
            finally:
                self._unanswered_at = protocol.unanswered_at
                self._echoes = self._echoes or bool(protocol.echoed)


def _unasked() -> PrinterStatus:
    return PrinterStatus(Condition.UNKNOWN, tr("it is not asked"))


def _watch(protocol: StatusProtocol, job: _Job, *, answers: bool, echoes: bool) -> PrinterStatus:
    """Until the job has printed, or the printer stops. One that echoes no marks is watched for the job's length."""
    moved_at, total = time.monotonic(), len(job.streams)
    long_enough = moved_at + sum(map(_printing_seconds, job.streams))
    while True:
        try:
            protocol.listen(_LISTEN_SECONDS, lambda: protocol.echoed.intersection(job.marks[-1:]))
            status = protocol.status()
        finally:
            if (echoed := len(protocol.echoed.intersection(job.marks))) > job.finished:
                job.finished, moved_at = echoed, time.monotonic()
        if job.finished == total or status.down:
            return status
        now, echoes, silent = time.monotonic(), echoes or bool(protocol.echoed), status.condition is Condition.UNKNOWN
        if not echoes and not silent and now >= long_enough:
            job.finished = total
            return status
        stalled = now - moved_at > link.STALL_SECONDS + _printing_seconds(job.streams[job.finished])
        if (stalled and (echoes or silent)) or (silent and not answers and not echoes):
            return status


def _printing_seconds(stream: bytes) -> float:
    return (stream.count(b"\n") + stream.count(_PICTURE)) / _LINES_A_SECOND
