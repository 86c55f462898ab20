"""One connection to a printer, for one job. Every failure is an `OSError`, and no call waits for long."""

import os
from abc import ABC, abstractmethod

STALL_SECONDS = 3.0  # without progress, after which a job is given up


class Stalled(OSError):
    def __init__(self) -> None:
        super().__init__("it stopped taking data")


class HungUp(OSError):
    def __init__(self) -> None:
        super().__init__("it hung up")


class NothingSent(OSError):
    """A failure to send that is sure to have printed nothing."""


class Link(ABC):
    two_way = True

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes:
        """Whatever the printer says within that time, which may be nothing."""
        return b""

    def close(self) -> None:  # noqa: B027 (a spooler has nothing to close)
        """Never fails."""


def cause_of(error: OSError) -> str:
    """The end of a sentence that says why."""
    words = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or str(error)
    return words[:1].lower() + words[1:].rstrip(".")
