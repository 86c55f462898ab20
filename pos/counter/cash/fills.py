"""Fills and drops: cash between the cage and a drawer during a shift."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from db import models
from db.journal import rows_written
from pos.api.cash import Drop, Fill
from pos.counter.cash.shifts import own_shift
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger import ledger
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import tr
from pos.money import dollars
from pos.records.print_jobs import PrintKind
from pos.records.shifts import CageSlip, read_cage_cashier
from pos.records.transfers import TransferKind


def with_cage_cashier(session: Session, name: str) -> Session:
    return replace(session, cage_cashier=read_cage_cashier(name))


def fill(session: Session, cents: int, request_id: str | None = None) -> CageSlip:
    return move_cash(session, TransferKind.FILL, cents, request_id)


def drop(session: Session, cents: int, request_id: str | None = None) -> CageSlip:
    return move_cash(session, TransferKind.DROP, cents, request_id)


def move_cash(session: Session, kind: str, cents: int, request_id: str | None = None) -> CageSlip:
    read_cage_cashier(session.cage_cashier)
    if cents <= 0:
        raise BadInput(
            ErrorCode.BAD_AMOUNT,
            tr("A fill must be more than $0.00.")
            if kind == TransferKind.FILL
            else tr("A drop must be more than $0.00."),
        )

    def work(command: Command) -> CageSlip:
        shift = own_shift(command)
        if kind == TransferKind.DROP and cents > ledger.drawer_cents(command.store, shift.id):
            raise Refusal(
                ErrorCode.DRAWER_SHORT,
                tr("The drawer should have less than {amount}. Count the drop again.", amount=dollars(cents)),
            )
        ledger.transfer(
            command, shift, kind, (ledger.CAGE, ledger.drawer(shift.id)), cents if kind == TransferKind.FILL else -cents
        )
        slip = _slip(command.house, command.store.get(models.Transfer), command.person.name, command.at)
        return structs.replace(slip, print_job=command.add_print_job(PrintKind.CASH))

    request = Repeatable(request_id, [kind, cents], partial(cage_slip_recorded, session.house))
    return perform(session, (Fill if kind == TransferKind.FILL else Drop).declared, work, request)


def cage_slip_recorded(house: House, entry: models.Journal) -> CageSlip:
    row = rows_written(house.store, entry, models.Transfer)[0]
    return _slip(house, row, staff_name(house.store, entry.staff_id), entry.at)


def _slip(house: House, row: models.Transfer, by: str, at: int) -> CageSlip:
    return CageSlip(row.id, row.kind, row.cents, row.shift_id or 0, by, row.cage_hand, at, house.settings())
