"""Fills and drops: cash between the cage and a drawer during a shift."""

from dataclasses import dataclass, replace
from functools import partial

from db import models
from db.journal import rows_written
from pos.counter import ledger
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.house import House
from pos.counter.names import read_text
from pos.counter.people import KEEP_DRAWER, Session, staff_name
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.money import dollars
from pos.refusals import BadInput, Refusal


@dataclass(frozen=True)
class CageSlip:
    number: int
    kind: str  # fill or drop
    cents: int
    shift: int
    by: str
    cage_hand: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request

    @property
    def net_cents(self) -> int:
        return self.cents if self.kind == ledger.FILL else -self.cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def read_cage_hand(name: str) -> str:
    return read_text(name, "the name of whoever acts for the cage", 40, "bad_name")


def with_cage_hand(session: Session, name: str) -> Session:
    return replace(session, cage_hand=read_cage_hand(name))


def move_cash(session: Session, kind: str, cents: int, request_id: str | None = None) -> CageSlip:
    read_cage_hand(session.cage_hand)
    if cents <= 0:
        raise BadInput("bad_amount", f"A {kind} is more than $0.00.")

    def work(command: Command) -> CageSlip:
        shift = own_shift(command)
        if kind == ledger.DROP and cents > ledger.expected_cents(ledger.drawer_flows(command.store, shift.id)):
            raise Refusal("drawer_short", f"The drawer should not hold {dollars(cents)}. Count the drop again.")
        ledger.transfer(
            command, shift, kind, (ledger.CAGE, ledger.drawer(shift.id)), cents if kind == ledger.FILL else -cents
        )
        slip = _slip(command.house, command.store.get(models.Transfer), command.person.name, command.at)
        return replace(slip, print_job=command.owe_paper(Paper.CASH))

    request = Request(request_id, [kind, cents], partial(cage_slip_recorded, session.house))
    return perform(session, f"shift.{kind}", KEEP_DRAWER, work, request)


def cage_slip_recorded(house: House, entry: models.Journal) -> CageSlip:
    row = rows_written(house.store, entry, models.Transfer)[0]
    return _slip(house, row, staff_name(house.store, entry.staff_id), entry.at)


def _slip(house: House, row: models.Transfer, by: str, at: int) -> CageSlip:
    return CageSlip(row.id, row.kind, row.cents, row.shift_id or 0, by, row.cage_hand, at, house.settings())
