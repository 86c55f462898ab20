"""Recording the one way in which a ticket ends."""

from db import models
from db.journal import rows_written
from pos.counter.core.command import Command
from pos.counter.core.house import House
from pos.counter.ledger import ledger
from pos.counter.ledger.tender_lines import tender_account
from pos.counter.tickets.judging import judge
from pos.i18n.stored import to_stored
from pos.records.tenders import TenderKind
from pos.records.transfers import TransferKind
from pos.records.verdicts import TicketStatus, Verdict


def pay_and_end(
    command: Command, shift: ledger.ShiftOrDay, verdict: Verdict, source: str, reason: str = "", withheld_cents: int = 0
) -> Verdict:
    record_payment(command, shift, verdict, source, reason, withheld_cents)
    return judge(command.house, verdict.ticket.number)


def record_payment(
    command: Command, shift: ledger.ShiftOrDay, verdict: Verdict, source: str, reason: str = "", withheld_cents: int = 0
) -> None:
    number = verdict.ticket.number
    ledger.transfer(command, shift, TransferKind.PAYOUT, (source, ledger.PAYOUTS), verdict.win_cents, number)
    ledger.transfer(command, shift, TransferKind.WITHHOLDING, (ledger.TAX, source), withheld_cents, number)
    _refund_wagers(command, shift, verdict, source)
    _record_ending(command, shift, verdict, TicketStatus.PAID, reason, withheld_cents)


def void_and_end(command: Command, shift: models.Shift, verdict: Verdict, source: str, reason: str) -> Verdict:
    _refund_wagers(command, shift, verdict, source)
    _record_ending(command, shift, verdict, TicketStatus.VOID, reason, 0)
    return judge(command.house, verdict.ticket.number)


def _refund_wagers(command: Command, shift: ledger.ShiftOrDay, verdict: Verdict, source: str) -> None:
    """The coupon and the debit card get their shares back, and `source` pays the rest.

    The card's goes through this shift's card terminal, even if the house has since stopped taking debit.
    """
    shares = (
        (tender_account(TenderKind.DEBIT, shift.id or 0), verdict.card_refund_cents),
        (ledger.FREE_PLAY, verdict.coupon_refund_cents),
        (source, verdict.money_refund_cents - verdict.card_refund_cents),
    )
    for account, cents in shares:
        ledger.transfer(command, shift, TransferKind.REFUND, (account, ledger.WRITE), cents, verdict.ticket.number)


def _record_ending(
    command: Command, shift: ledger.ShiftOrDay, verdict: Verdict, kind: TicketStatus, reason: str, withheld_cents: int
) -> None:
    ticket, cashed_out = verdict.ticket, kind is TicketStatus.PAID and verdict.running
    if cashed_out and verdict.wins and verdict.last_day is None:
        last_day = ticket.settings.last_day_to_claim(command.business_day())
        command.entry.add(models.Deadline, ticket_id=ticket.number, last_day=last_day.isoformat())
    command.entry.add(
        models.Ending,
        ticket_id=ticket.number,
        kind="cashed_out" if cashed_out else kind.value,
        win_cents=verdict.win_cents,
        refund_cents=verdict.refund_cents,
        withheld_cents=withheld_cents,
        games_left=verdict.games_left,
        reason=to_stored(reason),
        day=shift.day,
        shift_id=shift.id,
        staff_id=command.person.id if shift.id else None,
        station=command.station,
        at=command.at,
    )


def endings_recorded(house: House, entry: models.Journal) -> tuple[Verdict, ...]:
    """The tickets that a past command ended."""
    return tuple(judge(house, row.ticket_id) for row in rows_written(house.store, entry, models.Ending))
