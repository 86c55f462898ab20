"""Correcting a mistyped opening bank, fill or drop. No cash moves, and both figures are kept."""

from dataclasses import replace
from functools import partial

from db import models
from db.dated_rows import dated
from db.journal import rows_written
from db.store import Store
from pos.api.cash import CorrectCash
from pos.counter.cash.shifts import check_day_open, count_drawer, own_shift
from pos.counter.core.approvals import require_approval
from pos.counter.core.business_days import first_open_day
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.outlets import only_outlet
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger import ledger
from pos.counter.ledger.drawers import corrected_by_cents, load_drawer, opening_bank_cents
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import tr
from pos.money import dollars, over_short
from pos.records.people import MANAGE
from pos.records.print_jobs import PrintKind
from pos.records.shifts import CashFigure, CorrectionSlip, change_in_words, read_cage_cashier
from pos.records.transfers import TransferKind
from pos.typed_text import read_reason

_OPEN_DAYS_SHIFTS = f"SELECT id FROM shift WHERE {dated('shift', '>= :first')} AND {{mine}} ORDER BY id DESC LIMIT 20"


def correctable_figures(session: Session) -> tuple[CashFigure, ...]:
    """Those of the open days' latest 20 shifts: one's own or, for a manager, anyone's."""
    with session.house.reading() as store:
        person = session.person()
        numbers = store.run(
            _OPEN_DAYS_SHIFTS.format(mine=only_outlet("shift", person.outlet_id)), first=str(first_open_day(store))
        )
        shifts = (store.get(models.Shift, id=number) for (number,) in numbers)
        allowed = (shift for shift in shifts if shift.staff_id == person.id or person.may(MANAGE))
        return tuple(figure for shift in allowed for figure in _figures(store, shift))


def correct_cash(
    session: Session,
    cents: int,
    reason: str,
    shift: int | None = None,
    slip: int | None = None,
    request_id: str | None = None,
) -> CorrectionSlip:
    """`slip` is a fill's or a drop's number. Without it, this is the opening bank of `shift`, or of this station's."""
    reason = read_reason(reason)
    read_cage_cashier(session.cage_cashier)
    if cents < 0:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("An amount is zero or more."))

    def work(command: Command) -> CorrectionSlip:
        store = command.store
        row, before = _find(command, shift, slip)
        if cents == before.cents:
            raise BadInput(ErrorCode.BAD_AMOUNT, _unchanged(before))
        words = change_in_words(replace(before, cents=cents), before.cents)
        previous = _handed_over_from(store, row) if slip is None else None
        preview: dict[str, str] = {
            tr("Corrects"): tr("Shift {shift}, {name}", shift=row.id, name=before.name),
            tr("Amount"): tr("From {before} to {after}", before=dollars(before.cents), after=dollars(cents)),
            tr("Drawer of"): staff_name(store, row.staff_id),
            **_effect(store, row, before, cents),
            tr("Cage cashier"): command.cage_cashier,
            tr("Reason"): reason,
        }
        if previous:
            preview[tr("Also changes")] = tr(
                "The count of shift {shift}, of {name}", shift=previous.id, name=staff_name(store, previous.staff_id)
            )
        owners = [each.staff_id for each in (row, previous) if each]
        why = tr("{sentence}.", sentence=words)
        require_approval(command, why, preview=preview, also_not=owners)
        if previous:  # the bank was that shift's count, so the count was mistyped too
            check_day_open(store, previous)
            count_drawer(command, previous, cents, ledger.HANDOVERS)
            recount = tr(
                "Shift {shift}, {before} to {after}: {reason}",
                shift=previous.id,
                before=dollars(before.cents),
                after=dollars(cents),
                reason=reason,
            )
            command.log_incident(IncidentKind.RECOUNT, recount, day=previous.day)
        correction = command.entry.add(
            models.CashCorrection, shift_id=row.id, transfer_id=slip, was_cents=before.cents, cents=cents, reason=reason
        )
        _post(command, row, before, correction, ledger.HANDOVERS if previous else ledger.CAGE)
        command.log_incident(
            IncidentKind.CASH_CORRECTION, tr("{change}: {reason}", change=words, reason=reason), day=row.day
        )
        people = (command.person.name, staff_name(store, command.entry.approver_id), command.cage_cashier)
        facts = (correction.id, replace(before, cents=cents), before.cents, reason, *people, command.at)
        return CorrectionSlip(*facts, command.settings, command.add_print_job(PrintKind.CORRECTION))

    request = Repeatable(request_id, [cents, reason, shift, slip], partial(correction_recorded, session.house))
    return perform(session, CorrectCash.declared, work, request)


def correction_recorded(house: House, entry: models.Journal) -> CorrectionSlip:
    store = house.store
    [row] = rows_written(store, entry, models.CashCorrection)
    kind = store.get(models.Transfer, id=row.transfer_id).kind if row.transfer_id else TransferKind.FLOAT
    people = (
        staff_name(store, entry.staff_id),
        staff_name(store, entry.approver_id),
        ledger.cage_cashier(store, entry),
    )
    figure = CashFigure(row.shift_id, row.transfer_id, kind, row.cents)
    return CorrectionSlip(row.id, figure, row.was_cents, row.reason, *people, entry.at, house.settings())


def _effect(store: Store, shift: models.Shift, before: CashFigure, cents: int) -> dict[str, str]:
    """A correction can make a shortage vanish, so the supervisor sees that. An open drawer's total stays hidden."""
    more = before.cents - cents if before.kind == TransferKind.DROP else cents - before.cents
    if (drawer := load_drawer(store, shift)).count:
        was = drawer.over_short_cents
        change = tr("From {before} to {after}", before=over_short(was), after=over_short(was - more))
        return {tr("Its count"): change}
    amount = dollars(abs(more))
    words = tr("{amount} more", amount=amount) if more > 0 else tr("{amount} less", amount=amount)
    return {tr("The drawer should hold"): words}


def _unchanged(figure: CashFigure) -> str:
    values = {"shift": figure.shift, "slip": figure.slip, "amount": dollars(figure.cents)}
    if figure.kind == TransferKind.FILL:
        return tr("Shift {shift}'s fill slip {slip} is {amount} already.", **values)
    if figure.kind == TransferKind.DROP:
        return tr("Shift {shift}'s drop slip {slip} is {amount} already.", **values)
    return tr("Shift {shift}'s opening bank is {amount} already.", shift=figure.shift, amount=values["amount"])


def _figures(store: Store, shift: models.Shift) -> list[CashFigure]:
    corrections = store.matching(models.CashCorrection, shift_id=shift.id)
    corrected, by_corrections = {row.transfer_id: row.cents for row in corrections}, {row.entry for row in corrections}
    transfers = (
        store.matching(models.Transfer, shift_id=shift.id, kind=kind) for kind in (TransferKind.FILL, TransferKind.DROP)
    )
    slips = sorted((row for rows in transfers for row in rows if row.entry not in by_corrections), key=lambda r: r.id)
    return [
        CashFigure(shift.id, None, TransferKind.FLOAT, opening_bank_cents(store, shift)),
        *(CashFigure(shift.id, row.id, row.kind, corrected.get(row.id, row.cents)) for row in slips),
    ]


def _find(command: Command, number: int | None, slip: int | None) -> tuple[models.Shift, CashFigure]:
    store = command.store
    no_slip = Refusal(ErrorCode.NOT_ALLOWED, tr("There is no fill or drop slip {slip} on that shift.", slip=slip))
    if slip and not number:
        if not ((transfer := store.newest(models.Transfer, id=slip)) and transfer.shift_id):
            raise no_slip
        number = transfer.shift_id
    shift = store.newest(models.Shift, id=number) if number else own_shift(command, any_owner=True)
    if shift is None:
        raise Refusal(ErrorCode.NO_SHIFT, tr("There is no shift {number}.", number=number))
    if shift.staff_id != command.person.id:
        command.person.require(MANAGE)
    check_day_open(store, shift)
    for figure in _figures(store, shift):
        if figure.slip == slip:
            return shift, figure
    raise no_slip


def _handed_over_from(store: Store, shift: models.Shift) -> models.Shift | None:
    count = store.newest(models.ShiftCount, entry=shift.entry)
    return store.get(models.Shift, id=count.shift_id) if count else None


def _post(
    command: Command, shift: models.Shift, before: CashFigure, correction: models.CashCorrection, source: str
) -> None:
    store, drawer = command.store, ledger.drawer(shift.id)
    more = corrected_by_cents(store, correction)
    ledger.transfer(command, shift, before.kind, (source, drawer), more)
    if store.newest(models.ShiftCount, shift_id=shift.id):  # the count stands, so its over or short changes
        ledger.transfer(command, shift, TransferKind.VARIANCE, (ledger.OVER_SHORT, drawer), -more)
