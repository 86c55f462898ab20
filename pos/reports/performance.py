"""Write, win and hold: by day, writer, shift and month, and against what the pay tables lead one to expect."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import accumulate
from typing import Any

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.counter.core.business_days import close_of
from pos.counter.core.house import House
from pos.counter.core.outlets import only_outlet
from pos.counter.ledger.drawers import load_drawer
from pos.counter.tickets.tickets import stored_play
from pos.games import GAMES
from pos.i18n import tr, trc
from pos.money import dollars
from pos.records.office.reports import PlotDay
from pos.reports.figures import Figures, added, sales_and_payouts
from pos.reports.period import ReportPeriod
from pos.reports.tenders import reference_table, tender_table
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of, format_cell, percent_cell

_WAGERED = f"""
    SELECT game, marks, bet, chart_id, SUM(price_cents) FROM ticket WHERE {dated("ticket")}
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ticket_id = ticket.id AND kind = 'void') GROUP BY 1, 2, 3, 4
"""
_BY_SHIFT = tuple(
    f"SELECT {sums} FROM {table} WHERE {dated(table)} AND shift_id = :shift"
    for table, sums in (
        ("ticket", "COUNT(*), COALESCE(SUM(price_cents), 0)"),
        ("ending", "COALESCE(SUM(refund_cents), 0), COALESCE(SUM(win_cents), 0)"),
    )
)
_SOLD_AND_PAID = ("tickets", "sales_cents", "refunds_cents", "payouts_cents", "withheld_cents")

Wagers = frozenset[tuple[Any, ...]]
Holds = dict[tuple[str, int, int, int], Fraction]  # by game, pay table, spots and bet


@dataclass(frozen=True)
class RecapLine:
    """A day, or a total of days, beside what its pay tables should have won."""

    day: str
    figures: Figures
    wagered_cents: int  # on tickets that were not voided
    expected_win_cents: Fraction

    @property
    def expected_hold(self) -> Fraction | None:
        return self.expected_win_cents / self.wagered_cents if self.wagered_cents else None


def figure_columns() -> tuple[Column, ...]:
    return (
        Column(trc("report", "Tickets"), ColumnType.COUNT),
        *columns_of(
            ColumnType.MONEY,
            trc("report", "Sales"),
            trc("report", "Refunds"),
            trc("report", "Write"),
            trc("report", "Payouts"),
            trc("report", "Win"),
        ),
        Column(trc("report", "Hold"), ColumnType.PERCENT),
    )


def figure_cells(f: Figures) -> Row:
    amounts = (f.sales_cents, f.refunds_cents, f.write_cents, f.payouts_cents, f.win_cents)
    return f.tickets, *amounts, percent_cell(f.hold)


def figure_highlights(total: Figures) -> tuple[tuple[str, str], ...]:
    return (
        (trc("report", "Write"), dollars(total.write_cents)),
        (trc("report", "Payouts"), dollars(total.payouts_cents)),
        (trc("report", "Win"), dollars(total.win_cents)),
        hold_highlight(total),
    )


def hold_highlight(total: Figures) -> tuple[str, str]:
    return trc("report", "Hold"), format_cell(Column("", ColumnType.PERCENT), percent_cell(total.hold))


def wagers_on(store: Store, day: str) -> Wagers:
    """The tickets that were not voided, with like ones added up."""
    return frozenset(map(tuple, store.run(_WAGERED, day=day)))


def expected_win(house: House, wagers: Wagers, holds: Holds | None = None) -> tuple[int, Fraction]:
    """The cents wagered, and what the pay tables should win of them. It reads every ticket's marks, so it is slow."""
    holds = {} if holds is None else holds
    wagered: Counter[tuple[str, int, int, int]] = Counter()
    for game, marks, bet, pay_table, cents in wagers:
        play = stored_play(game, marks, bet)
        for spots, (ways, wager) in play.wagers.items():
            wagered[game, pay_table, spots, play.column_bets[spots]] += ways * wager * (cents // play.price_cents)
    for game, pay_table, spots, bet in wagered.keys() - holds.keys():
        holds[game, pay_table, spots, bet] = house.pay_table(pay_table).odds(GAMES[game], spots, bet).hold
    return int(wagered.total()), sum((cents * holds[kind] for kind, cents in wagered.items()), Fraction())


def recap_to_store(wagered_cents: int, expected_win_cents: Fraction) -> dict[str, object]:
    """For the body of a day's close, which `recap_lines` reads."""
    return {"recap": {"wagered_cents": wagered_cents, "expected_win_cents": str(expected_win_cents)}}


def recap_lines(period: ReportPeriod) -> list[RecapLine]:
    """A closed day's line is as its close stored it. Formats 1 and 2 stored none."""
    store, days = period.store, []
    holds: Holds = {}
    for day in period.days():
        close = close_of(store, date.fromisoformat(day))
        if "recap" in (body := json.loads(close.body) if close else {}):
            games, stored = body["facts"]["games"].values(), body["recap"]
            figures = Figures(**{name: sum(game[name] for game in games) for name in _SOLD_AND_PAID})
            days.append(RecapLine(day, figures, stored["wagered_cents"], Fraction(stored["expected_win_cents"])))
        else:
            figures = added(each.figures for each in sales_and_payouts(store, day))
            days.append(RecapLine(day, figures, *expected_win(period.house, wagers_on(store, day), holds)))
    return days


def _recap_total(days: list[RecapLine]) -> RecapLine:
    expected = sum((each.expected_win_cents for each in days), Fraction())
    return RecapLine(
        trc("report", "Total"), added(each.figures for each in days), sum(each.wagered_cents for each in days), expected
    )


def recap_plot(days: Sequence[RecapLine]) -> tuple[PlotDay, ...]:
    running_totals = accumulate(days, lambda so_far, day: _recap_total([so_far, day]))
    return tuple(
        PlotDay(
            date.fromisoformat(each.day),
            each.figures.write_cents,
            each.figures.win_cents,
            float(so_far.figures.hold or 0),
            float(so_far.expected_hold or 0),
        )
        for each, so_far in zip(days, running_totals, strict=True)
    )


def recap_table(days: list[RecapLine]) -> ReportTable:
    *rows, total = (
        (each.day, *figure_cells(each.figures), percent_cell(each.expected_hold))
        for each in (*days, _recap_total(days))
    )
    columns = (
        Column(trc("report", "Day"), ColumnType.DATE),
        *figure_columns(),
        Column(trc("report", "Expected"), ColumnType.PERCENT),
    )
    return ReportTable(trc("report", "Daily recap"), columns, tuple(rows), total)


def writers(period: ReportPeriod) -> Iterator[ReportTable]:
    named: dict[str, list[Figures]] = defaultdict(list)
    for each in (each for day in period.days() for each in sales_and_payouts(period.store, day, period.outlet_id)):
        named[period.name(each.writer_id)].append(each.figures)
    rows = tuple((name, *figure_cells(added(named[name]))) for name in sorted(named))
    yield ReportTable(
        trc("report", "By writer"),
        (Column(trc("report", "Writer")), *figure_columns()),
        rows,
        (trc("report", "Total"), *figure_cells(added(map(added, named.values())))),
    )


def shifts(period: ReportPeriod) -> Iterator[ReportTable]:
    money, counts, drawers = [], [], []
    sql = f"SELECT id FROM shift WHERE {dated('shift')} AND {only_outlet('shift', period.outlet_id)} ORDER BY id"
    worked = [period.store.get(models.Shift, id=number) for (number,) in period.daily(sql)]
    for shift in worked:
        drawer, name = load_drawer(period.store, shift), (shift.id, shift.day, period.name(shift.staff_id))
        figures = Figures(
            *(value for sql in _BY_SHIFT for value in period.store.run(sql, day=shift.day, shift=shift.id)[0])
        )
        money.append((*name, *figure_cells(figures)))
        drawers.append(drawer)
        for count in drawer.counts:
            off = count.counted_cents - drawer.expected_cents
            flag = (
                trc("report", "Recounted")
                if count is not drawer.count
                else (tr("LOOK INTO") if abs(off) > period.settings.cents("flag_over_short") else "")
            )
            counts.append((*name, count.by, flag, drawer.expected_cents, count.counted_cents, off))
    naming = (
        Column(trc("report", "Shift"), ColumnType.ID),
        Column(trc("report", "Day"), ColumnType.DATE),
        Column(trc("report", "Owner")),
    )
    yield ReportTable(trc("report", "By shift"), (*naming, *figure_columns()), tuple(money))
    columns = (
        *naming,
        Column(trc("report", "Counted by")),
        Column(trc("report", "Flag")),
        *columns_of(ColumnType.MONEY, trc("cash", "Expected"), trc("report", "Counted"), trc("report", "Over")),
    )
    yield ReportTable(trc("report", "Counts"), columns, tuple(counts))
    yield from tender_table(drawers)
    yield from reference_table(period.store, worked)


@dataclass(frozen=True)
class MonthLine:
    game: str
    month: str
    figures: Figures
    twelve_before: Figures
    year_to_date: Figures
    flagged: bool


def month_lines(period: ReportPeriod) -> list[MonthLine]:
    """Whole months from the first, and the last as far as the period's end."""
    first, last = (day.year * 12 + day.month - 1 for day in (period.first, period.last))
    sums: dict[tuple[str, int], list[Figures]] = defaultdict(list)
    for day in replace(period, first=date(period.first.year - 1, period.first.month, 1)).days():
        for each in sales_and_payouts(period.store, day):
            sums[each.game, int(day[:4]) * 12 + int(day[5:7]) - 1].append(each.figures)
    points = Fraction(period.settings.number("flag_hold_points"), 100)

    def over(game: str, start: int, end: int) -> Figures:
        return added(each for month in range(start, end) for each in sums.get((game, month), ()))

    def line(game: str, month: int) -> MonthLine:
        now, before = over(game, month, month + 1), over(game, month - 12, month)
        off = now.hold is not None and before.hold is not None and abs(now.hold - before.hold) > points
        year = over(game, month - month % 12, month + 1)
        return MonthLine(game, f"{month // 12}-{month % 12 + 1:02}", now, before, year, off)

    return [line(game, month) for game in GAMES for month in range(first, last + 1) if (game, month) in sums]


def months(period: ReportPeriod) -> Iterator[ReportTable]:
    def row(line: MonthLine) -> Row:
        now, year = line.figures, line.year_to_date
        figures = (now.write_cents, now.win_cents, percent_cell(now.hold), percent_cell(line.twelve_before.hold))
        to_date = (year.write_cents, year.win_cents, percent_cell(year.hold))
        return line.month, (tr("LOOK INTO") if line.flagged else ""), *figures, *to_date

    lines = month_lines(period)
    columns = (
        Column(trc("report", "Month"), ColumnType.DATE),
        Column(trc("report", "Flag")),
        *columns_of(ColumnType.MONEY, trc("report", "Write"), trc("report", "Win")),
        *columns_of(ColumnType.PERCENT, trc("report", "Hold"), trc("report", "12 before")),
        *columns_of(ColumnType.MONEY, trc("report", "Year's write"), trc("report", "Year's win")),
        Column(trc("report", "Year's hold"), ColumnType.PERCENT),
    )
    for game, rules in GAMES.items():
        rows = tuple(row(line) for line in lines if line.game == game)
        yield ReportTable(tr("{game} by month", game=rules.title), columns, rows)
