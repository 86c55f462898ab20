"""Printing a ticket again, under a new code, so that only one paper can ever be paid."""

from dataclasses import dataclass
from functools import partial

from db import models
from db.journal import rows_written
from pos.counter.approvals import require_approval
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.house import House
from pos.counter.judging import judge_number
from pos.counter.names import read_reason
from pos.counter.people import REPRINT, Session, staff_name
from pos.counter.print_log import set_aside
from pos.counter.sales import Sale, issue_code
from pos.counter.tickets import Ticket, load_ticket
from pos.counter.verdicts import Status, Verdict
from pos.refusals import Refusal


@dataclass(frozen=True)
class Reprint:
    sale: Sale
    count: int  # 1 for a ticket's first reprint
    by: str
    at: int

    @property
    def replayed(self) -> bool:
        return self.sale.code is None


@dataclass(frozen=True)
class Standing:
    """What a ticket's number alone tells. It leaves out any win, or staff could hunt for unclaimed ones."""

    ticket: Ticket
    game_open: bool
    finished: str  # why nothing more can be done with it, if so
    why_not_alone: str  # why this person's reprint needs a second person, if it does


def look_up_number(session: Session, number: int) -> Standing:
    with session.house.reading():
        person = session.person(REPRINT)
        verdict = judge_number(session.house, number)
        finished = verdict.reason if _is_finished(verdict) else ""
        return Standing(verdict.ticket, verdict.game_open, finished, _why_not_alone(session.house, verdict, person.id))


def reprint_ticket(session: Session, number: int, reason: str, request_id: str | None = None) -> Reprint:
    house, reason = session.house, read_reason(reason)

    def work(command: Command) -> Reprint:
        verdict = judge_number(house, number)
        if _is_finished(verdict):
            raise verdict.refusal()
        if verdict.ticket.at_terminal:
            raise Refusal("account_ticket", f"Ticket {number} was played at a terminal, and has no paper.")
        if why := _why_not_alone(house, verdict, command.person.id):
            require_approval(command, why, number)
        for job in command.store.matching(models.PrintJob, ticket_id=number):
            set_aside(command, job.id, "Reprinted.")
        count = len(command.store.matching(models.Claim, ticket_id=number))
        command.log_incident("Reprint", reason, number)
        return Reprint(issue_code(command, verdict.ticket, count + 1), count, command.person.name, command.at)

    request = Request(request_id, [number, reason], partial(_recorded, house))
    return perform(session, "ticket.reprint", REPRINT, work, request)


def _is_finished(verdict: Verdict) -> bool:
    return verdict.ending is not None or verdict.status is Status.EXPIRED


def _why_not_alone(house: House, verdict: Verdict, staff_id: int) -> str:
    store, ticket = house.store, verdict.ticket
    name, jobs = f"Ticket {ticket.number}", store.matching(models.PrintJob, ticket_id=ticket.number, kind=Paper.TICKET)
    if not verdict.game_open:
        return f"{name}'s game has closed."
    if len(jobs) > 1:
        return f"{name} has been reprinted before."
    if store.get(models.Ticket, id=ticket.number).staff_id != staff_id:
        return f"{name} was sold by {ticket.writer}."
    if any(store.newest(models.PrintOutcome, job_id=job.id, printed="yes") for job in jobs):
        return f"{name} is recorded as printed."
    return ""


def _recorded(house: House, entry: models.Journal) -> Reprint:
    claim = rows_written(house.store, entry, models.Claim)[0]
    by = staff_name(house.store, entry.staff_id)
    return Reprint(Sale(load_ticket(house, claim.ticket_id)), claim.issue - 1, by, entry.at)
