"""Taking a ticket back before its game closes."""

from dataclasses import dataclass

from db import models
from pos import claim_code
from pos.counter import ledger
from pos.counter.command import Command, Request, perform
from pos.counter.endings import end_ticket, endings_recorded
from pos.counter.names import read_text
from pos.counter.people import VOID, Session
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.counter.verdicts import Status, Verdict, judge, ticket_claimed_by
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


def read_reason(text: str) -> str:
    return read_text(text, "the reason for the void", 120, "bad_reason")


def void_ticket(session: Session, scan: str, reason: str, request_id: str | None = None) -> Void:
    house, code = session.house, claim_code.read_code(scan)
    reason = read_reason(reason)

    def work(command: Command) -> Void:
        shift = own_shift(command)
        verdict = judge(house, ticket_claimed_by(house, code))
        ticket = verdict.ticket
        if verdict.ending:
            raise verdict.refusal()
        if not verdict.voidable:
            raise Refusal(
                "game_closed",
                f"{ticket.game_name} has closed, so ticket {ticket.number} can no longer be voided.",
            )
        route = (ledger.drawer(shift.id), ledger.WRITE)
        ledger.transfer(command, shift, ledger.REFUND, route, ticket.price_cents, ticket.number)
        voided = end_ticket(command, shift, verdict, Status.VOID, reason)
        return Void(voided, command.settings, command.owe_paper("void", ticket.number))

    def recall(entry: models.Journal) -> Void:
        return Void(endings_recorded(house, entry)[0], house.settings(), None)

    return perform(session, "ticket.void", VOID, work, Request(request_id, [code, reason], recall))
