"""Opening a drawer with a float, and closing it with a blind count."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from db import models
from db.journal import Head, ids_written
from db.store import Store
from pos.counter import ledger
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.house import House
from pos.counter.people import KEEP_DRAWER, MANAGE, Session, staff_name
from pos.counter.settings import Settings
from pos.refusals import Refusal


@dataclass(frozen=True)
class Shift:
    """What anyone may know of a shift. It leaves out the drawer's total, so that the count is blind."""

    number: int
    station: int
    owner_id: int
    owner: str
    day: date
    opened_at: int
    float_cents: int


@dataclass(frozen=True)
class Count:
    by: str
    at: int
    counted_cents: int


@dataclass(frozen=True)
class Drawer:
    shift: Shift
    sales_cents: int
    refunds_cents: int
    payouts_cents: int
    expected_cents: int
    count: Count | None

    @property
    def over_short_cents(self) -> int:
        return self.count.counted_cents - self.expected_cents if self.count else 0


@dataclass(frozen=True)
class ShiftSlip:
    """A shift just opened or closed."""

    drawer: Drawer
    settings: Settings
    head: Head
    print_job: int | None  # none for a repeated request

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def open_shift(session: Session, float_cents: int, request_id: str | None = None) -> ShiftSlip:
    house = session.house

    def work(command: Command) -> ShiftSlip:
        if running := shift_at(command.store, command.station):
            raise Refusal(
                "shift_open",
                f"{staff_name(command.store, running.staff_id)} has shift {running.id} open at station "
                f"{command.station}. Close it first.",
            )
        last = command.store.newest(models.Shift, "turn", station=command.station)
        shift = command.entry.add(
            models.Shift,
            day=command.business_day().isoformat(),
            station=command.station,
            turn=last.turn + 1 if last else 1,
            staff_id=command.person.id,
            at=command.at,
            float_cents=float_cents,
        )
        ledger.transfer(command, shift, ledger.FLOAT, (ledger.CAGE, ledger.drawer(shift.id)), float_cents)
        return _slip(house, shift.id, command.entry.follows, command.owe_paper(Paper.SHIFT))

    recall = partial(shift_slip_recorded, house)
    return perform(session, "shift.open", KEEP_DRAWER, work, Request(request_id, float_cents, recall))


def close_shift(session: Session, counted_cents: int, request_id: str | None = None) -> ShiftSlip:
    """Close this station's shift: one's own or, for a manager, anyone's."""
    house = session.house

    def work(command: Command) -> ShiftSlip:
        shift = own_shift(command, any_owner=command.person.may(MANAGE))
        expected = ledger.expected_cents(ledger.drawer_flows(command.store, shift.id))
        command.entry.add(
            models.ShiftCount,
            shift_id=shift.id,
            revision=1,
            staff_id=command.person.id,
            at=command.at,
            expected_cents=expected,
            counted_cents=counted_cents,
        )
        drawer = ledger.drawer(shift.id)
        ledger.transfer(command, shift, ledger.VARIANCE, (ledger.OVER_SHORT, drawer), counted_cents - expected)
        ledger.transfer(command, shift, ledger.TURN_IN, (drawer, ledger.CAGE), counted_cents)
        return _slip(house, shift.id, command.entry.follows, command.owe_paper(Paper.SHIFT))

    recall = partial(shift_slip_recorded, house)
    return perform(session, "shift.close", KEEP_DRAWER, work, Request(request_id, counted_cents, recall))


def shift_slip_recorded(house: House, entry: models.Journal) -> ShiftSlip:
    head = Head(entry.id, entry.hash)
    if opened := ids_written(entry, models.Shift):
        slip = _slip(house, opened[0], head, None)
        return replace(slip, drawer=replace(slip.drawer, count=None))
    count = house.store.get(models.ShiftCount, id=ids_written(entry, models.ShiftCount)[0])
    return _slip(house, count.shift_id, head, None)


def shift_at(store: Store, station: int) -> models.Shift | None:
    last = store.newest(models.Shift, "turn", station=station)
    return last if last and not store.newest(models.ShiftCount, "revision", shift_id=last.id) else None


def own_shift(command: Command, *, any_owner: bool = False) -> models.Shift:
    """The drawer that this command's cash goes through."""
    shift = shift_at(command.store, command.station)
    if shift is None:
        raise Refusal("no_shift", f"No shift is open at station {command.station}. Open one with a float first.")
    if shift.staff_id != command.person.id and not any_owner:
        raise Refusal(
            "no_shift",
            f"The drawer at station {command.station} belongs to {staff_name(command.store, shift.staff_id)}. "
            "They or a manager must close that shift before you open yours.",
        )
    return shift


def load_shift(store: Store, row: models.Shift) -> Shift:
    owner = staff_name(store, row.staff_id)
    return Shift(row.id, row.station, row.staff_id, owner, date.fromisoformat(row.day), row.at, row.float_cents)


def load_drawer(store: Store, row: models.Shift) -> Drawer:
    flows = ledger.drawer_flows(store, row.id)
    counted = store.newest(models.ShiftCount, "revision", shift_id=row.id)
    count = Count(staff_name(store, counted.staff_id), counted.at, counted.counted_cents) if counted else None
    return Drawer(
        load_shift(store, row),
        sales_cents=flows.get(ledger.SALE, 0),
        refunds_cents=-flows.get(ledger.REFUND, 0),
        payouts_cents=-flows.get(ledger.PAYOUT, 0),
        expected_cents=ledger.expected_cents(flows),
        count=count,
    )


def _slip(house: House, shift_id: int, head: Head, print_job: int | None) -> ShiftSlip:
    drawer = load_drawer(house.store, house.store.get(models.Shift, id=shift_id))
    return ShiftSlip(drawer, house.settings(), head, print_job)
