"""A large win that nobody can approve is held, and never expires. The player gets a receipt for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from db import models
from db.journal import rows_written
from pos.counter.command import Command, Paper, perform
from pos.counter.house import House
from pos.counter.judging import judge
from pos.counter.people import PAY, Session, staff_name
from pos.counter.settings import Settings
from pos.counter.verdicts import HELD, Verdict
from pos.refusals import Refusal


@dataclass(frozen=True)
class Hold:
    verdicts: tuple[Verdict, ...]
    by: str
    at: int
    settings: Settings
    print_job: int | None = None


class Held(Refusal):
    def __init__(self, refusal: Refusal, hold: Hold) -> None:
        super().__init__(refusal.code, f"{refusal.message} Until then the win is held, and does not expire.")
        self.hold = hold


def hold_wins(session: Session, tickets: Sequence[int]) -> Hold:
    def work(command: Command) -> Hold:
        for number in tickets:
            if not command.store.newest(models.Deadline, ticket_id=number, last_day=HELD.isoformat()):
                command.entry.add(models.Deadline, ticket_id=number, last_day=HELD.isoformat())
            command.log_incident("Held win", "Nobody was fit to approve it", number)
        verdicts = tuple(judge(command.house, number) for number in tickets)
        return Hold(verdicts, command.person.name, command.at, command.settings, command.owe_paper(Paper.CLAIM))

    return perform(session, "ticket.hold", PAY, work)


def hold_recorded(house: House, entry: models.Journal) -> Hold:
    rows = rows_written(house.store, entry, models.Incident)
    verdicts = tuple(judge(house, row.ticket_id or 0) for row in rows if row.ticket_id)
    return Hold(verdicts, staff_name(house.store, entry.staff_id), entry.at, house.settings())
