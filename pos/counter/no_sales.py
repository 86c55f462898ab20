"""Opening the drawer with no sale, which is always logged."""

from dataclasses import dataclass

from pos.counter.command import Command, Paper, perform
from pos.counter.names import read_reason
from pos.counter.people import KEEP_DRAWER, MANAGE, Session
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift, shift_at


@dataclass(frozen=True)
class NoSale:
    by: str
    station: int
    at: int
    reason: str
    settings: Settings
    print_job: int


def no_sale(session: Session, reason: str) -> NoSale:
    """For the shift's owner or a manager or, between shifts, for whoever is putting a float in."""
    reason = read_reason(reason)

    def work(command: Command) -> NoSale:
        in_use = shift_at(command.store, command.station)
        day = own_shift(command, any_owner=command.person.may(MANAGE)).day if in_use else None
        command.log_incident("No sale", reason, day=day)
        job = command.owe_paper(Paper.NO_SALE)
        return NoSale(command.person.name, command.station, command.at, reason, command.settings, job)

    return perform(session, "drawer.open", KEEP_DRAWER, work)
