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
from pos.counter.names import read_reason
from pos.counter.people import VOID, Session
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.counter.verdicts import Status, Verdict, judge_code, judge_number
from pos.refusals import Refusal


@dataclass(frozen=True)
class Void:
    verdict: Verdict
    settings: Settings
    print_job: int | None  # none for a repeated request

    @property
    def refund_cents(self) -> int:
        return self.verdict.ticket.price_cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def void_ticket(session: Session, scan: str, reason: str, request_id: str | None = None) -> Void:
    return _void(session, claim_code.read_code(scan), reason, request_id)


def void_by_number(session: Session, number: int, reason: str, request_id: str | None = None) -> Void:
    """With no player's copy to take back, so it needs a second person."""
    return _void(session, number, reason, request_id)


def void_recorded(house: House, entry: models.Journal) -> Void:
    return Void(endings_recorded(house, entry)[0], house.settings(), None)


def _void(session: Session, which: str | int, reason: str, request_id: str | None) -> Void:
    house, reason = session.house, read_reason(reason)

    def work(command: Command) -> Void:
        shift = own_shift(command)
        verdict = judge_number(house, which) if isinstance(which, int) else judge_code(house, which)
        ticket = verdict.ticket
        if verdict.ending:
            raise verdict.refusal()
        if not verdict.voidable:
            raise Refusal(
                "game_closed",
                f"{ticket.game_name} has closed, so ticket {ticket.number} can no longer be voided.",
            )
        if isinstance(which, int):
            require_approval(command, f"Ticket {which} is being voided without the player's copy.", which)
        route = (ledger.drawer(shift.id), ledger.WRITE)
        ledger.transfer(command, shift, ledger.REFUND, route, ticket.price_cents, ticket.number)
        command.log_incident("Void", reason, ticket.number, shift.day)
        voided = end_ticket(command, shift, verdict, Status.VOID, reason)
        return Void(voided, command.settings, command.owe_paper(Paper.VOID, ticket.number))

    request = Request(request_id, [which, reason], partial(void_recorded, house))
    return perform(session, "ticket.void", VOID, work, request)
