"""The one place that prints. It runs after the commit, and a printer's failure never undoes one."""

import contextlib
import importlib
from collections.abc import Iterator
from dataclasses import dataclass

from pos.counter.checkout import Receipt
from pos.counter.people import Session
from pos.counter.print_log import record_print
from pos.counter.shifts import ShiftSlip
from pos.counter.voids import Void
from pos.papers import slips
from pos.papers.day_sheet import day_receipt
from pos.papers.ticket import house_copy, player_copy
from pos.refusals import Refusal
from pos.reports.day import DayReport
from printing.document import Document
from printing.screen_printer import Piece, ScreenPrinter

Printable = Receipt | Void | ShiftSlip | DayReport

PLAYER, HOUSE, SLIP = "player", "house", "slip"


@dataclass(frozen=True)
class Printed:
    printed: str  # yes, no or unknown
    paper: tuple[Piece, ...]
    trouble: str


@dataclass(frozen=True)
class _Job:
    id: int | None
    subject: str
    copies: dict[str, Document]


class Press:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.printer = ScreenPrinter(session.house.home / "paper" / f"station-{session.station}")

    def warm_up(self) -> None:
        """Load the printer library ahead of the first sale."""
        importlib.import_module("printing.escpos_stream")

    def print(self, printable: Printable) -> Printed:
        """Print whatever paper is owed. A repeated request owes none."""
        from printing.escpos_stream import render

        paper: list[Piece] = []
        troubles: list[str] = []
        for job in _jobs(printable):
            trouble = ""
            try:
                if self._ends_live_shift(printable):
                    self.printer.shred()  # saved player's copies can claim wins
                for copy, document in job.copies.items():
                    paper.append(self.printer.print(render(document, self.printer.dots), copy, job.subject))
            except OSError as error:
                trouble = f"The {job.subject} did not print: {error.strerror} ({self.printer.folder})."
                troubles.append(trouble)
            if job.id is not None:
                # A job with no outcome reads as unknown, which is the truth if this write fails.
                with contextlib.suppress(Refusal):
                    record_print(self._session, job.id, "no" if trouble else "yes", trouble)
        return Printed("yes" if paper and not troubles else "no", tuple(paper), " ".join(troubles))

    def _ends_live_shift(self, printable: Printable) -> bool:
        return isinstance(printable, ShiftSlip) and bool(printable.drawer.count) and not printable.settings.practice


def _jobs(printable: Printable) -> Iterator[_Job]:
    match printable:
        case Receipt():
            for sale in printable.sales:
                if sale.code:
                    copies = {PLAYER: player_copy(sale.ticket, sale.code), HOUSE: house_copy(sale.ticket)}
                    yield _Job(sale.print_job, f"ticket {sale.ticket.number}", copies)
            if printable.slip_job:
                yield _Job(printable.slip_job, "payout", {SLIP: slips.payout_slip(printable)})
        case Void() if not printable.replayed:
            yield _Job(printable.print_job, "void", {SLIP: slips.void_slip(printable)})
        case ShiftSlip() if not printable.replayed:
            subject = f"shift {'close' if printable.drawer.count else 'open'}"
            yield _Job(printable.print_job, subject, {SLIP: slips.shift_slip(printable)})
        case DayReport():
            yield _Job(None, "day report", {SLIP: day_receipt(printable)})
