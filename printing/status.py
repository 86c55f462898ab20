"""What is known of a printer, and of a job sent to it."""

from dataclasses import dataclass
from enum import StrEnum

from pos.i18n import Reader, reading_as
from pos.i18n.stored import from_stored, to_stored

YES, NO, UNKNOWN = "yes", "no", "unknown"


class Condition(StrEnum):
    READY = "ready"
    PAPER_LOW = "paper_low"
    PAPER_OUT = "paper_out"
    COVER_OPEN = "cover_open"
    OFFLINE = "offline"
    UNKNOWN = "unknown"


_WORDS = {
    Condition.READY: "is ready",
    Condition.PAPER_LOW: "is low on paper",
    Condition.PAPER_OUT: "is out of paper",
    Condition.COVER_OPEN: "has its cover open",
    Condition.OFFLINE: "is offline",
    Condition.UNKNOWN: "does not answer",
}


@dataclass(frozen=True)
class PrinterStatus:
    condition: Condition
    cause: str = ""

    @property
    def down(self) -> bool:
        """Known to be unable to print. Unknown is not down: many working printers never answer."""
        return self.condition in (Condition.PAPER_OUT, Condition.COVER_OPEN, Condition.OFFLINE)

    @property
    def stopped(self) -> bool:
        return self.down or self.condition is Condition.UNKNOWN

    @property
    def words(self) -> str:
        """What follows “The printer” in the log, which is in English."""
        with reading_as(Reader()):
            cause = from_stored(to_stored(self.cause))
        return _WORDS[self.condition] + (f" ({cause})" if cause else "")


@dataclass(frozen=True)
class Delivery:
    printed: tuple[str, ...]  # yes, no or unknown, for each printout
    status: PrinterStatus  # afterward
    trouble: str = ""  # for the log, like `words`; empty if all went as well as this printer can tell
