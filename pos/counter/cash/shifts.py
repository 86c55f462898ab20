"""Opening a drawer with a bank, closing it with a blind count, handing it over, and recounting it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from types import MappingProxyType

from db import models
from db.journal import rows_written
from db.store import Store
from pos.api.cash import CloseShift, HandOver, OpenShift, RecountShift
from pos.counter.cash.count_controls import check_hand_over, check_recount, log_over_short
from pos.counter.cash.tender_counts import count_tenders
from pos.counter.core.business_days import first_open_day
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.game_state import last_drawn
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.outlets import only_outlet, outlet_id_at
from pos.counter.core.people import Session, load_person, staff_name
from pos.counter.ledger import ledger
from pos.counter.ledger.drawers import load_drawer
from pos.counter.ledger.tender_lines import load_tender_lines
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games import GAMES
from pos.i18n import tr
from pos.money import MOST_CENTS, dollars
from pos.records.journal import JournalHead
from pos.records.needs import ApprovalNeed, NeedsMore
from pos.records.people import KEEP_DRAWER, MANAGE
from pos.records.print_jobs import PrintKind
from pos.records.shifts import DENOMINATIONS, Counted, ShiftSlip, total_of
from pos.records.tenders import TenderKind
from pos.records.transfers import TransferKind
from pos.typed_text import read_reason

_NO_TENDERS: Mapping[TenderKind, int] = MappingProxyType({})
_RUNNING = """
    SELECT id FROM ticket WHERE game = :game AND last_game > :drawn AND last_game > first_game
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id) AND {mine}
"""


def open_shift(session: Session, float_cents: int, request_id: str | None = None) -> ShiftSlip:
    if float_cents < 0:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("An amount is zero or more."))

    def work(command: Command) -> ShiftSlip:
        if running := shift_at(command.store, command.station):
            raise Refusal(
                ErrorCode.SHIFT_OPEN,
                tr(
                    "{name} has shift {shift} open at station {station}. Close it first.",
                    name=staff_name(command.store, running.staff_id),
                    shift=running.id,
                    station=command.station,
                ),
            )
        return _new_slip(command, _begin(command, command.person.id, float_cents, ledger.CAGE), command.cage_cashier)

    return perform(session, OpenShift.declared, work, _request(session, request_id, float_cents))


def close_shift(
    session: Session, counted: Counted, request_id: str | None = None, tenders: Mapping[TenderKind, int] = _NO_TENDERS
) -> ShiftSlip:
    """Close this station's shift: one's own or, for a manager, anyone's."""

    def work(command: Command) -> ShiftSlip:
        shift = own_shift(command, any_owner=command.person.may(MANAGE))
        if shift.staff_id != command.person.id:
            command.log_incident(
                IncidentKind.FORCED_CLOSE,
                tr("Shift {shift}, of {name}", shift=shift.id, name=staff_name(command.store, shift.staff_id)),
                day=shift.day,
            )
        count_drawer(command, shift, counted, ledger.CAGE)
        count_tenders(command, shift, tenders)
        log_over_short(command, shift)
        return _new_slip(command, shift, command.cage_cashier)

    return perform(session, CloseShift.declared, work, _request(session, request_id, counted, tenders))


def hand_over(
    session: Session, counted: Counted, request_id: str | None = None, tenders: Mapping[TenderKind, int] = _NO_TENDERS
) -> ShiftSlip:
    """Close one's shift, and open the next person's with the cash that both have counted."""

    def work(command: Command) -> ShiftSlip:
        shift = own_shift(command)
        if command.approver_id is None or command.approver_id == command.person.id:
            cents = counted if isinstance(counted, int) else total_of(counted)
            need = ApprovalNeed(
                {
                    tr("Drawer"): tr("Shift {shift}, of {name}", shift=shift.id, name=command.person.name),
                    tr("Counted"): dollars(cents),
                    **{kind.word: dollars(tenders[kind]) for kind in TenderKind if kind in tenders},
                }
            )
            raise NeedsMore(
                ErrorCode.APPROVAL_NEEDED,
                tr("The person taking over the drawer must check the count and sign for it."),
                need,
            )
        incoming = load_person(command.store, command.approver_id)
        incoming.require(KEEP_DRAWER)
        command.entry.approved_by(incoming.id)
        begun = _begin(command, incoming.id, count_drawer(command, shift, counted, ledger.HANDOVERS), ledger.HANDOVERS)
        count_tenders(command, shift, tenders, next_shift=begun)
        log_over_short(command, shift)
        check_hand_over(command, incoming)
        return _new_slip(command, shift, incoming.name)

    return perform(session, HandOver.declared, work, _request(session, request_id, counted, tenders))


def recount_shift(
    session: Session,
    number: int,
    counted: Counted,
    reason: str,
    request_id: str | None = None,
    tenders: Mapping[TenderKind, int] = _NO_TENDERS,
) -> ShiftSlip:
    """Both counts are kept, and the newer holds."""
    reason = read_reason(reason)

    def work(command: Command) -> ShiftSlip:
        store = command.store
        shift = store.newest(models.Shift, id=number)
        last_count = store.newest(models.ShiftCount, "revision", shift_id=number)
        if shift is None or last_count is None:
            raise Refusal(
                ErrorCode.NO_SHIFT,
                tr("Shift {number} has not been closed, so it has no count to repeat.", number=number),
            )
        check_day_open(store, shift)
        if _was_handed_over(store, shift):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr("Shift {number}'s cash was handed over, and is in the next shift's drawer.", number=number),
            )
        before = load_drawer(store, shift)
        cents = count_drawer(command, shift, counted, ledger.CAGE)
        count_tenders(command, shift, tenders, recount_reason=reason)
        check_recount(command, shift, before, reason)
        command.log_incident(
            IncidentKind.RECOUNT,
            tr(
                "Shift {shift}, {before} to {after}: {reason}",
                shift=number,
                before=dollars(last_count.counted_cents),
                after=dollars(cents),
                reason=reason,
            ),
            day=shift.day,
        )
        return _new_slip(command, shift, command.cage_cashier)

    return perform(session, RecountShift.declared, work, _request(session, request_id, [number, counted], tenders))


def _was_handed_over(store: Store, shift: models.Shift) -> bool:
    """A handover counts one shift and opens the next in the same command."""
    following = store.newest(models.Shift, station=shift.station, turn=shift.turn + 1)
    return bool(following and store.newest(models.ShiftCount, shift_id=shift.id, entry=following.entry))


def check_day_open(store: Store, shift: models.Shift) -> None:
    if shift.day < first_open_day(store).isoformat():
        raise Refusal(
            ErrorCode.DAY_CLOSED,
            tr("Shift {shift} belongs to {day}, which is closed.", shift=shift.id, day=date.fromisoformat(shift.day)),
        )


def shift_slip_recorded(house: House, entry: models.Journal) -> ShiftSlip:
    store, head = house.store, JournalHead(entry.id, entry.hash)
    hand = staff_name(store, entry.approver_id) if entry.approver_id else ledger.cage_cashier(store, entry)
    count = next(iter(rows_written(store, entry, models.ShiftCount)), None)
    shift = store.get(models.Shift, id=count.shift_id) if count else rows_written(store, entry, models.Shift)[0]
    drawer = load_drawer(store, shift)
    tenders = load_tender_lines(store, shift.id, entry.id) if count else ()
    as_it_was = replace(drawer, counts=drawer.counts[: count.revision if count else 0], tenders=tenders)
    return ShiftSlip(as_it_was, house.settings(), head, hand, _running(store, shift.station))


def shift_at(store: Store, station: int) -> models.Shift | None:
    last = store.newest(models.Shift, "turn", station=station)
    return last if last and not store.newest(models.ShiftCount, "revision", shift_id=last.id) else None


def open_shifts(store: Store) -> list[models.Shift]:
    shifts, station = [], 0
    while station := store.run("SELECT MIN(station) FROM shift WHERE station > :after", after=station)[0][0]:
        shifts.append(shift_at(store, station))
    return [shift for shift in shifts if shift]


def own_shift(command: Command, *, any_owner: bool = False) -> models.Shift:
    """The drawer that this command's cash goes through."""
    shift = shift_at(command.store, command.station)
    if shift is None:
        raise Refusal(
            ErrorCode.NO_SHIFT,
            tr("No shift is open at station {station}. Open one on the Shift screen first.", station=command.station),
        )
    if shift.staff_id != command.person.id and not any_owner:
        raise Refusal(
            ErrorCode.NO_SHIFT,
            tr(
                "The drawer at station {station} belongs to {name}. They or a manager must close that shift before "
                "you open yours.",
                station=command.station,
                name=staff_name(command.store, shift.staff_id),
            ),
        )
    return shift


def _request(
    session: Session, request_id: str | None, content: object, tenders: Mapping[TenderKind, int] = _NO_TENDERS
) -> Repeatable[ShiftSlip]:
    content = [content, sorted(tenders.items())] if tenders else content
    return Repeatable(request_id, content, partial(shift_slip_recorded, session.house))


def _begin(command: Command, owner: int, float_cents: int, source: str) -> models.Shift:
    last = command.store.newest(models.Shift, "turn", station=command.station)
    shift = command.entry.add(
        models.Shift,
        day=command.business_day().isoformat(),
        station=command.station,
        turn=last.turn + 1 if last else 1,
        staff_id=owner,
        at=command.at,
        float_cents=float_cents,
    )
    ledger.transfer(command, shift, TransferKind.FLOAT, (source, ledger.drawer(shift.id)), float_cents)
    return shift


def count_drawer(command: Command, shift: models.Shift, counted: Counted, target: str) -> int:
    cents, pieces = (counted, {}) if isinstance(counted, int) else (total_of(counted), counted)
    if min(cents, *pieces.values(), 0) < 0:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("A count cannot be negative."))
    if cents > MOST_CENTS or not set(pieces) <= set(DENOMINATIONS):
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("That is not a count of bills and coins. Count the drawer again."))
    expected = ledger.drawer_cents(command.store, shift.id)
    earlier = command.store.newest(models.ShiftCount, "revision", shift_id=shift.id)
    command.entry.add(
        models.ShiftCount,
        shift_id=shift.id,
        revision=earlier.revision + 1 if earlier else 1,
        staff_id=command.person.id,
        at=command.at,
        expected_cents=expected,
        counted_cents=cents,
        pieces=json.dumps({value: number for value, number in sorted(pieces.items(), reverse=True) if number}),
    )
    drawer, turned_in = ledger.drawer(shift.id), earlier.counted_cents if earlier else 0
    ledger.transfer(
        command, shift, TransferKind.VARIANCE, (ledger.OVER_SHORT, drawer), cents - (turned_in if earlier else expected)
    )
    ledger.transfer(command, shift, TransferKind.TURN_IN, (drawer, target), cents - turned_in)
    return cents


def _running(store: Store, station: int) -> tuple[int, ...]:
    sql = _RUNNING.format(mine=only_outlet("ticket", outlet_id_at(store, station)))
    by_game = (store.run(sql, game=key, drawn=last_drawn(store, rules)) for key, rules in GAMES.items())
    return tuple(sorted(ticket for rows in by_game for (ticket,) in rows))


def _new_slip(command: Command, shift: models.Shift, hand: str) -> ShiftSlip:
    head = JournalHead(**vars(command.entry.follows))
    drawer, job = load_drawer(command.store, shift), command.add_print_job(PrintKind.SHIFT)
    return ShiftSlip(drawer, command.settings, head, hand, _running(command.store, shift.station), job)
