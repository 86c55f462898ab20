"""Taking a ticket back before its game closes."""

from dataclasses import dataclass
from functools import partial

from db import models
from pos import claim_code
from pos.counter import ledger
from pos.counter.approvals import require_approval
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.endings import end_ticket, endings_recorded
from pos.counter.house import House
from pos.counter.judging import judge_claim
from pos.counter.names import read_reason
from pos.counter.people import VOID, Session
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.counter.stops import before_restore
from pos.counter.tickets import Ticket
from pos.counter.verdicts import Status, Verdict
from pos.money import dollars
from pos.refusals import Refusal


@dataclass(frozen=True)
class Void:
    verdict: Verdict
    settings: Settings
    from_cage: bool
    print_job: int | None  # none for a repeated request

    @property
    def refund_cents(self) -> int:
        return self.verdict.ticket.price_cents

    @property
    def net_cents(self) -> int:
        """Cash into this drawer."""
        return 0 if self.from_cage or self.verdict.ticket.account else -self.refund_cents

    @property
    def line(self) -> str:
        return f"Voided ticket {self.verdict.ticket.number}: {dollars(self.refund_cents)}"

    @property
    def instruction(self) -> str:
        if account := self.verdict.ticket.account:
            return f"{dollars(self.refund_cents)} went back to {account}'s account. No cash moves."
        return f"{'The cage pays' if self.from_cage else 'Hand back'} {dollars(self.refund_cents)}."

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def void_ticket(
    session: Session, which: str | int, reason: str, request_id: str | None = None, *, from_cage: bool = False
) -> Void:
    """`which` is a scan of the player's copy or, when there is none to take back, the ticket's number."""
    house, which = session.house, which if isinstance(which, int) else claim_code.read_code(which)
    reason = read_reason(reason)

    def work(command: Command) -> Void:
        shift = own_shift(command)
        verdict = judge_claim(house, which)
        ticket = verdict.ticket
        if verdict.ending:
            raise verdict.refusal()
        if not verdict.voidable:
            game = f"{ticket.play.rules.title} game {ticket.first_game}"
            raise Refusal("game_closed", f"{game} has closed, so ticket {ticket.number} can no longer be voided.")
        source = ledger.payer(command, shift, ticket.price_cents, from_cage=from_cage, account_id=ticket.account_id)
        if why := _why_not_alone(command, ticket, by_number=isinstance(which, int)):
            require_approval(command, why, ticket.number)
        ledger.transfer(command, shift, ledger.REFUND, (source, ledger.WRITE), ticket.price_cents, ticket.number)
        command.log_incident("Void", reason, ticket.number, shift.day)
        voided = end_ticket(command, shift, verdict, Status.VOID, reason)
        return Void(voided, command.settings, source == ledger.CAGE, command.owe_paper(Paper.VOID, ticket.number))

    request = Request(request_id, [which, reason, from_cage], partial(void_recorded, house))
    return perform(session, "ticket.void", VOID, work, request)


def void_recorded(house: House, entry: models.Journal) -> Void:
    return Void(endings_recorded(house, entry)[0], house.settings(), ledger.cage_paid(house.store, entry), None)


def _why_not_alone(command: Command, ticket: Ticket, *, by_number: bool) -> str:
    store, most = command.store, command.settings.cents("void_alone_up_to")
    if by_number:
        return f"Ticket {ticket.number} is being voided without the player's copy."
    if ticket.price_cents > most:
        return f"This void is over {dollars(most)}."
    if before_restore(store, store.get(models.Ticket, id=ticket.number).entry):
        return f"Ticket {ticket.number} was sold before the house was restored, and may have been voided since."
    # Or a writer could reprint alone, void the new copy, and leave the player holding dead paper.
    first, *reprints = store.matching(models.PrintJob, ticket_id=ticket.number, kind=Paper.TICKET)
    unapproved = reprints and store.get(models.Journal, id=reprints[-1].entry).approver_id is None
    if unapproved and not store.newest(models.PrintOutcome, job_id=first.id, printed="no"):
        return f"The player may still hold the first copy of ticket {ticket.number}."
    return ""
