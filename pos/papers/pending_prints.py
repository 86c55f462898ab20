"""What each kind of transaction prints, and whether it opens the drawer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pos.i18n import reading_as, tr
from pos.papers.badges import badge_paper
from pos.papers.language import paper_reader
from pos.papers.sheets import sheet_receipt
from pos.papers.slips import account_slips, cash_slips, notices, payout_slips, poker_slips
from pos.papers.slips.coupon import coupon_paper
from pos.papers.slips.printer_test_page import PrinterTestPage, printer_test_page
from pos.papers.slips.runner_summary import runner_summary
from pos.papers.slips.tax_statement import tax_statement
from pos.papers.tickets.ticket import house_copy, player_copy
from pos.records.badges import IssuedBadge
from pos.records.coupons import CouponBatch
from pos.records.games import PostedResult
from pos.records.office.backups import BackupKey
from pos.records.people import RecoveryCode
from pos.records.players.accounts import AccountSlip, AccountStatement, TipSlip
from pos.records.players.poker import Hand, PokerTable
from pos.records.print_jobs import Copy, HouseCopy, Slip
from pos.records.receipts import Adjustment, Hold, Receipt, RunnerSummary, Void
from pos.records.shifts import CageSlip, CorrectionSlip, NoSale, ShiftSlip
from pos.records.taxes.tax import TaxStatement
from pos.records.tenders import TenderKind
from pos.records.tickets import Reprint, Sale
from pos.settings.devices import HOUSE, MAIN, Devices
from pos.settings.house import Settings
from printing.document import Banner, Document
from printing.sheet import Sheet

_HousePaper = (
    Slip
    | Reprint
    | Copy
    | NoSale
    | PrinterTestPage
    | PostedResult
    | RecoveryCode
    | BackupKey
    | IssuedBadge
    | AccountStatement
    | Hand
    | PokerTable
)
Printable = _HousePaper | Sheet

PLAYER, SLIP = "player", "slip"


@dataclass(frozen=True)
class PendingPrint:
    job: int | None
    subject: str  # in English, for a file name; `printout_name` gives the words to show
    copy: str  # player, house or slip
    document: Document
    secret: bool = False  # so the on-screen printer shows it once, and never saves it


def pending_prints(printable: Printable, devices: Devices, logo: bytes = b"") -> Iterator[PendingPrint]:
    """A repeated request owes none."""
    match printable:
        case Receipt():
            for sale in printable.sales:
                yield from _copies(sale, logo)
            for void in printable.void_slips:
                yield from pending_prints(void, devices)
            yield from _coupons(CouponBatch(printable.coupons, printable.settings))
            if printable.slip_job:
                yield from _slips(printable, printable.slip_job)
            if printable.statement:
                yield from _slips(printable.statement, printable.statement.print_job)
            if printable.summary_job:
                yield from _slips(RunnerSummary(printable), printable.summary_job)
        case Adjustment(statement=TaxStatement() as statement):
            yield from _slips(printable, printable.print_job)
            yield from _slips(statement, statement.print_job)
        case Void() if printable.print_job and printable.coupons:
            yield from _slips(printable, printable.print_job)
            yield from _coupons(CouponBatch(printable.coupons, printable.settings))
        case (CouponBatch() as batch) | Copy(original=CouponBatch() as batch):
            yield from _coupons(batch)
        case Reprint():
            yield from _copies(printable.sale, logo, printable)
        case (
            Void() | ShiftSlip() | CageSlip() | CorrectionSlip() | Adjustment() | Hold() | AccountSlip() | TipSlip()
        ) if printable.print_job:
            yield from _slips(printable, printable.print_job)
        case TaxStatement():
            yield from _slips(printable, printable.print_job)
        case Copy():
            with reading_as(paper_reader(settings_of(printable))):
                banner = Banner(tr("COPY"))
            for first in _slips(printable.original, printable.print_job):
                yield replace(first, document=(banner, *first.document))
        case NoSale():
            yield PendingPrint(printable.print_job, "no sale", SLIP, payout_slips.no_sale_slip(printable))
        case Sheet():
            yield PendingPrint(None, "day report", SLIP, sheet_receipt(printable))
        case PostedResult():
            yield PendingPrint(None, "result", SLIP, notices.result_slip(printable))
        case RecoveryCode():
            yield PendingPrint(None, "recovery code", SLIP, notices.recovery_slip(printable), secret=True)
        case BackupKey():
            yield PendingPrint(None, "backup key", SLIP, notices.backup_key_slip(printable), secret=True)
        case IssuedBadge():
            subject = "card" if printable.for_player else "badge"
            yield PendingPrint(None, subject, SLIP, badge_paper(printable), secret=True)
        case AccountStatement():
            yield PendingPrint(None, "statement", SLIP, account_slips.statement_slip(printable))
        case Hand():
            yield PendingPrint(None, "poker hand", SLIP, poker_slips.hand_slip(printable), secret=True)
        case PokerTable():
            yield PendingPrint(None, "poker score", SLIP, poker_slips.score_slip(printable))
        case PrinterTestPage():
            for name, printer in devices.printers.items():
                page = printer_test_page(printable, printer, with_code=name == MAIN)
                yield PendingPrint(None, "test page", SLIP if name == MAIN else HOUSE, page)


def settings_of(paper: _HousePaper | HouseCopy) -> Settings:
    match paper:
        case Copy():
            return settings_of(paper.original)
        case Reprint():
            return paper.sale.ticket.settings
        case HouseCopy():
            return paper.ticket.settings
        case _:
            return paper.table.settings if isinstance(paper, Hand) else paper.settings


def opens_drawer(printable: Printable) -> bool:
    """Only when cash moves now: never for a repeated request, a reprint or a copy."""
    match printable:
        case Receipt() if any(tender.kind is not TenderKind.DEBIT for tender in printable.tenders):
            return not printable.replayed
        case Receipt():
            return not printable.replayed and printable.cash_cents != 0
        case Void() | CageSlip() | Adjustment() | AccountSlip() | TipSlip():
            return not printable.replayed and printable.net_cents != 0
    return isinstance(printable, NoSale)


def _copies(sale: Sale, logo: bytes, reprint: Reprint | None = None) -> Iterator[PendingPrint]:
    if sale.code:
        subject = f"ticket {sale.ticket.number}"
        copy = player_copy(sale.ticket, sale.code, reprint, logo, sale.follow_url)
        yield PendingPrint(sale.print_job, subject, PLAYER, copy)
        yield PendingPrint(sale.house_job, subject, HOUSE, house_copy(sale.ticket, reprint))


def _coupons(batch: CouponBatch) -> Iterator[PendingPrint]:
    for each in batch.coupons:
        if each.code:
            paper = coupon_paper(batch, each.coupon, each.code)
            yield PendingPrint(each.print_job, f"coupon {each.coupon.number}", PLAYER, paper)


def _slips(record: Slip | HouseCopy, job: int | None) -> Iterator[PendingPrint]:
    match record:
        case Receipt():
            yield PendingPrint(job, "payout", SLIP, payout_slips.payout_slip(record))
        case RunnerSummary():
            yield PendingPrint(job, "runner", SLIP, runner_summary(record))
        case Void():
            yield PendingPrint(job, "void", SLIP, payout_slips.void_slip(record))
        case ShiftSlip():
            yield PendingPrint(
                job, f"shift {'close' if record.drawer.count else 'open'}", SLIP, cash_slips.shift_slip(record)
            )
        case CageSlip():
            yield PendingPrint(job, record.kind, SLIP, cash_slips.cage_slip(record))
        case CorrectionSlip():
            yield PendingPrint(job, "correction", SLIP, cash_slips.correction_slip(record))
        case Adjustment():
            yield PendingPrint(job, "adjustment", SLIP, cash_slips.adjustment_slip(record))
        case AccountSlip():
            yield PendingPrint(job, record.kind, SLIP, account_slips.account_slip(record))
        case TipSlip():
            yield PendingPrint(job, "tip", SLIP, account_slips.tip_slip(record))
        case Hold():
            yield PendingPrint(job, "claim", SLIP, notices.claim_receipt(record))
        case TaxStatement():
            # The job goes with the last, so that it waits unless both have printed.
            yield PendingPrint(None, "tax statement", SLIP, tax_statement(record, for_payee=True), secret=True)
            yield PendingPrint(job, "tax", SLIP, tax_statement(record, for_payee=False), secret=True)
        case HouseCopy():
            yield PendingPrint(job, f"ticket {record.ticket.number}", HOUSE, house_copy(record.ticket))
