"""Cash outside the ordinary run: the cage sheet, and adjustments."""

from collections.abc import Iterator
from itertools import groupby

from db import models
from pos.api.cash import CorrectCash
from pos.claim_code import mask_codes
from pos.counter.cash.found_cash import found_transfers
from pos.counter.ledger.cage_signatures import signer_of
from pos.counter.tickets.judging import judge
from pos.i18n import tr, trc
from pos.i18n.rereading import released_as
from pos.records.receipts import adjustment_label
from pos.records.transfers import TransferKind
from pos.reports.day import cage_cents, cage_transfers
from pos.reports.period import ReportPeriod
from pos.reports.tenders import check_table, checks_of
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of

_CORRECTED = """
    SELECT DISTINCT ending.ticket_id FROM draw AS later CROSS JOIN draw CROSS JOIN win CROSS JOIN ending
    WHERE later.revision > 1 AND draw.game = later.game AND draw.number = later.number
    AND win.draw_id = draw.id AND ending.ticket_id = win.ticket_id ORDER BY 1
"""


def cage(period: ReportPeriod) -> Iterator[ReportTable]:
    def sums(cents: list[int]) -> Row:
        return -sum(c for c in cents if c < 0), sum(c for c in cents if c > 0), sum(cents)

    lines: list[Row] = []
    days: dict[str, list[int]] = {}
    for day in period.days():
        moves = [
            row
            for shift in period.store.matching(models.Shift, day=day)
            for row in cage_transfers(period.store, shift.id)
        ]
        found = {each.entry: each for each in period.store.matching(models.FoundCash, day=day)}
        moves += [row for each in found.values() for row in found_transfers(period.store, each)]
        days[day] = []
        for entry_id, together in groupby(sorted(moves, key=lambda row: row.id), lambda row: row.entry):
            rows, entry = list(together), period.store.get(models.Journal, id=entry_id)
            cents, what = sum(map(cage_cents, rows)), _transfer_word(rows[0].kind)
            what = _transfer_word(rows[-1].kind) if rows[-1].kind == TransferKind.CHECK else what
            what = tr("{transfer} corrected", transfer=what) if entry.kind == CorrectCash.declared.kind else what
            number = rows[0].shift_id or found[entry_id].shift_id
            who = tr("{name}, shift {shift}", name=period.name(entry.staff_id), shift=number)
            lines.append(
                (
                    day,
                    period.moment(entry.at),
                    what,
                    who,
                    rows[0].cage_hand or trc("report", "NOT NAMED"),
                    *sums([cents])[:2],
                    period.name(signer)
                    if (signer := signer_of(period.store, rows[0]))
                    else trc("report", "Unverified"),
                )
            )
            days[day].append(cents)
    total = (trc("report", "Total"), *sums([cents for moves in days.values() for cents in moves]))
    columns = (
        Column(trc("report", "Day"), ColumnType.DATE),
        *columns_of(ColumnType.MONEY, trc("report", "Out"), trc("report", "In"), trc("report", "Net in")),
    )
    yield ReportTable(
        trc("report", "Cage by day"), columns, tuple((day, *sums(cents)) for day, cents in days.items() if cents), total
    )
    columns = (
        Column(trc("report", "Day"), ColumnType.DATE),
        Column(trc("report", "Time"), ColumnType.TIME),
        *columns_of(ColumnType.TEXT, trc("report", "What"), trc("report", "Counter"), trc("report", "For the cage")),
        *columns_of(ColumnType.MONEY, trc("report", "Out"), trc("report", "In")),
        Column(trc("report", "Signed by")),
    )
    yield ReportTable(trc("report", "Cage sheet"), columns, tuple(lines))
    shifts = (shift for day in period.days() for shift in period.store.matching(models.Shift, day=day))
    yield from check_table(checks_of(period.store, shifts))


def adjustments(period: ReportPeriod) -> Iterator[ReportTable]:
    made = [row for day in period.days() for row in period.store.matching(models.Adjustment, day=day)]
    rows = tuple(
        (
            row.id,
            row.day,
            _adjustment_word(row.kind),
            row.ticket_id or row.unrecorded_ticket or None,
            mask_codes(row.reason),
            row.cents,
        )
        for row in made
    )
    columns: tuple[Column, ...] = (
        Column(trc("report", "No."), ColumnType.ID),
        Column(trc("report", "Day"), ColumnType.DATE),
        Column(tr("Kind")),
        Column(trc("report", "Ticket"), ColumnType.ID, if_none=""),
        Column(trc("report", "Reason")),
        Column(trc("report", "Paid out"), ColumnType.MONEY),
    )
    yield ReportTable(
        trc("report", "Adjustments"),
        columns,
        rows,
        (trc("report", "Total"), "", "", "", "", sum(row.cents for row in made)),
    )
    yield unsettled_table(period)


def unsettled_table(period: ReportPeriod) -> ReportTable:
    verdicts = (judge(period.house, ticket) for (ticket,) in period.store.run(_CORRECTED))
    underpaid, overpaid = trc("report", "Underpaid"), trc("report", "Overpaid")
    unsettled = tuple(
        (v.ticket.number, v.ticket.game_name, underpaid if owed > 0 else overpaid, v.win_cents, abs(owed))
        for v in verdicts
        if (owed := v.unsettled_cents)
    )
    columns = (
        Column(trc("report", "Ticket"), ColumnType.ID),
        Column(trc("report", "Game")),
        Column(trc("report", "State")),
        *columns_of(ColumnType.MONEY, trc("report", "Paid"), trc("amount", "By")),
    )
    return ReportTable(trc("report", "Left unsettled by corrected draws, as of now"), columns, unsettled)


def _transfer_word(kind: str) -> str:
    return released_as(kind.replace("_", "-").capitalize(), TransferKind(kind).word)


def _adjustment_word(kind: str) -> str:
    return released_as(kind, adjustment_label(kind))
