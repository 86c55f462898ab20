"""Recording the one way in which a ticket ends."""

from db import models
from db.journal import rows_written
from pos.counter import ledger
from pos.counter.command import Command
from pos.counter.house import House
from pos.counter.judging import judge
from pos.counter.verdicts import Status, Verdict


def pay_and_end(
    command: Command, till: ledger.Till, verdict: Verdict, source: str, reason: str = "", withheld_cents: int = 0
) -> Verdict:
    number = verdict.ticket.number
    ledger.transfer(command, till, ledger.PAYOUT, (source, ledger.PAYOUTS), verdict.win_cents, number)
    ledger.transfer(command, till, ledger.WITHHOLDING, (ledger.TAX, source), withheld_cents, number)
    ledger.transfer(command, till, ledger.REFUND, (source, ledger.WRITE), verdict.refund_cents, number)
    return end_ticket(command, till, verdict, Status.PAID, reason, withheld_cents)


def end_ticket(
    command: Command, shift: ledger.Till, verdict: Verdict, kind: Status, reason: str = "", withheld_cents: int = 0
) -> Verdict:
    ticket, cashed_out = verdict.ticket, kind is Status.PAID and verdict.running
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
        reason=reason,
        day=shift.day,
        shift_id=shift.id,
        staff_id=command.person.id if shift.id else None,
        station=command.station,
        at=command.at,
    )
    return judge(command.house, ticket.number)


def endings_recorded(house: House, entry: models.Journal) -> tuple[Verdict, ...]:
    """The tickets that a past command ended."""
    return tuple(judge(house, row.ticket_id) for row in rows_written(house.store, entry, models.Ending))
