"""The paper that each kind of business owes, and whether it opens the drawer."""

from collections.abc import Iterator
from dataclasses import dataclass

from pos.counter.checkout import Receipt
from pos.counter.devices import HOUSE, MAIN, Devices
from pos.counter.no_sales import NoSale
from pos.counter.reprints import Reprint
from pos.counter.sales import Sale
from pos.counter.shifts import ShiftSlip
from pos.counter.tickets import Ticket
from pos.counter.unprinted import Copy
from pos.counter.voids import Void
from pos.papers import slips
from pos.papers.day_sheet import day_receipt
from pos.papers.ticket import house_copy, player_copy
from pos.papers.trial_page import TrialPage, trial_page
from pos.reports.day import DayReport
from printing.document import Banner, Document

Printable = Receipt | Void | ShiftSlip | Reprint | Copy | NoSale | DayReport | TrialPage

PLAYER, SLIP = "player", "slip"


@dataclass(frozen=True)
class Owed:
    job: int | None
    subject: str
    copy: str  # player, house or slip
    document: Document


def paper_owed(printable: Printable, devices: Devices) -> Iterator[Owed]:
    """A repeated request owes none."""
    match printable:
        case Receipt():
            for sale in printable.sales:
                yield from _copies(sale)
            if printable.slip_job:
                yield _single(printable, printable.slip_job)
        case Reprint():
            yield from _copies(printable.sale, printable)
        case Void() | ShiftSlip() if not printable.replayed:
            yield _single(printable, printable.print_job)
        case Copy():
            first = _single(printable.original, printable.print_job)
            yield Owed(first.job, first.subject, first.copy, (Banner("COPY"), *first.document))
        case NoSale():
            yield Owed(printable.print_job, "no sale", SLIP, slips.no_sale_slip(printable))
        case DayReport():
            yield Owed(None, "day report", SLIP, day_receipt(printable))
        case TrialPage():
            for name, printer in devices.printers.items():
                page = trial_page(printable, printer, with_code=name == MAIN)
                yield Owed(None, "test page", SLIP if name == MAIN else HOUSE, page)


def opens_drawer(printable: Printable) -> bool:
    """Only when cash moves now: never for a repeated request, a reprint or a copy."""
    match printable:
        case Receipt() | Void():
            return not printable.replayed and printable.net_cents != 0
    return isinstance(printable, NoSale)


def _copies(sale: Sale, reprint: Reprint | None = None) -> Iterator[Owed]:
    if sale.code:
        subject = f"ticket {sale.ticket.number}"
        yield Owed(sale.print_job, subject, PLAYER, player_copy(sale.ticket, sale.code, reprint))
        yield Owed(sale.house_job, subject, HOUSE, house_copy(sale.ticket, reprint))


def _single(business: Receipt | Void | ShiftSlip | Ticket, job: int | None) -> Owed:
    match business:
        case Receipt():
            return Owed(job, "payout", SLIP, slips.payout_slip(business))
        case Void():
            return Owed(job, "void", SLIP, slips.void_slip(business))
        case ShiftSlip():
            return Owed(job, f"shift {'close' if business.drawer.count else 'open'}", SLIP, slips.shift_slip(business))
        case Ticket():
            return Owed(job, f"ticket {business.number}", HOUSE, house_copy(business))
