"""The day's reconciliation in words and tables: one sheet for the window, the PDF and the receipt printer."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from pos.games import GAMES
from pos.i18n import tr, translatable, trc, trn
from pos.money import dollars
from pos.records.office.reports import PRACTICE, report_footer
from pos.records.office.reviews import open_words
from pos.records.shifts import Drawer, Shift
from pos.records.taxes.tax import threshold_warning
from pos.reports.day import DayReport
from pos.reports.figures import Figures
from pos.reports.incidents import incident_table
from pos.reports.meters import meter_tables
from pos.reports.performance import figure_cells, figure_columns, figure_highlights
from pos.reports.players import PlayersMoney
from pos.reports.tenders import check_table, tender_table, tender_warnings
from printing.sheet import Column, ColumnType, ReportTable, Row, Sheet

_NOTES = (
    translatable(
        "Write is sales less refunds. Win is write less payouts. Hold is win over write. Unclaimed wins are those "
        "unpaid and unexpired at the day's end, from any day."
    ),
    translatable(
        "Refunds, payouts and unclaimed wins count against the writer who sold the ticket. The drawers show who "
        "handed the cash over."
    ),
    translatable(
        "Each amount goes the way that its heading says. A minus sign marks the other way: a loss under Win, or a "
        "shortage under Over/short."
    ),
)
_OTHER_CASH = translatable(
    "Other in is tax withheld, net deposits and adjustments recovered. Other out is net withdrawals, adjustments, "
    "tips, and sales that were not paid in cash."
)

_CashColumns = tuple[tuple[Column, Callable[[Drawer], int], bool], ...]  # and whether it shows even if all are zero


def day_sheet(report: DayReport, number: int | None = None) -> Sheet:
    """Its data edition has the tables as CSV was released: with netted columns, and over/short in words."""
    netted = _drawers(report, _netted_cash())
    released, by_direction = _sheet(report, number, netted), _drawers(report, _cash_by_direction())
    other = any(_other_in(drawer) or _other_out(drawer) for drawer in report.drawers)
    return replace(
        released,
        tables=tuple(_signed(by_direction if table is netted else table) for table in released.tables),
        notes=(*released.notes, tr(_OTHER_CASH)) if other else released.notes,
        data_edition=released,
    )


def _signed(table: ReportTable) -> ReportTable:
    """With over/short as a signed amount, in place of words."""

    def signed(column: Column) -> Column:
        return replace(column, type=ColumnType.MONEY) if column.type == ColumnType.OVER_SHORT else column

    return replace(table, columns=tuple(map(signed, table.columns)))


def _sheet(report: DayReport, number: int | None, drawers: ReportTable) -> Sheet:
    total, settings = report.total, report.settings
    any_counted = report.open_drawers < len(report.drawers)
    agrees = report.drawer_win_cents == total.win_cents
    return Sheet(
        house=settings.casino,
        title=tr("Daily reconciliation for {day}: closed, report no. {number}", day=report.day, number=number)
        if number
        else tr("Daily reconciliation for {day}", day=report.day),
        stamp=tr(PRACTICE) if settings.practice else "",
        highlights=(
            (tr("Ledger check"), trc("ledger check", "Passed") if agrees else trc("ledger check", "FAILED")),
            *figure_highlights(total),
            (trc("report", "Unclaimed"), dollars(total.unclaimed_cents)),
            (
                trc("report", "Over/short"),
                dollars(report.over_short_cents) if any_counted else trc("report", "No count"),
            ),
        ),
        warnings=tuple(_warnings(report)),
        tables=(
            _figures(
                trc("report", "By game"),
                trc("report", "Game"),
                {GAMES[key].title: figures for key, figures in report.by_game.items()},
                total,
            ),
            _figures(trc("report", "By writer"), trc("report", "Writer"), report.by_writer, total),
            drawers,
            *tender_table(report.drawers),
            *check_table(report.checks),
            _other_money(report),
            *_players(report.players),
            *meter_tables(report.meters),
            *([incident_table(report.incidents, settings, ColumnType.TIME)] if report.incidents else []),
        ),
        notes=(_ledger_check(report), *(tr(note) for note in _NOTES)),
        signatures=(trc("report", "Manager"), trc("report", "Accounting")),
        footer=report_footer(settings, report.made_at, report.made_by, report.head),
    )


def _figures(title: str, heading: str, named: Mapping[str, Figures], total: Figures) -> ReportTable:
    def row(name: str, figures: Figures) -> Row:
        return name, *figure_cells(figures), figures.unclaimed_cents

    rows = tuple(row(name, figures) for name, figures in named.items())
    columns = (Column(heading), *figure_columns(), Column(trc("report", "Unclaimed"), ColumnType.MONEY))
    return ReportTable(title, columns, rows, row(trc("report", "Total"), total) if rows else None)


def _other_money(report: DayReport) -> ReportTable:
    total, free = report.total, report.free_play_cents
    lines = (
        (trc("report", "Tax withheld"), total.withheld_cents),
        (trc("report", "Adjustments paid, less any recovered"), report.adjustments_cents),
        (trc("report", "Paid to players by the cage"), report.cage_payouts_cents),
        (trc("report", "Refunds owed on canceled games"), total.refunds_owed_cents),
        (trc("report", "Wins and refunds that expired"), total.expired_cents),
        (trc("report", "Future write: wagers on games not yet drawn"), report.future_write_cents),
        *([(trc("report", "Free play: in the write, and in no drawer"), free)] if free else []),
        *([(tr("Cash found for closed days' shortages"), report.found_cents)] if report.found_cents else []),
        (trc("report", "Unverified cash to and from the cage and runners"), report.unverified_cents),
    )
    return ReportTable(trc("report", "Other money"), _amount_columns(), lines)


def _amount_columns() -> tuple[Column, ...]:
    return Column(trc("report", "What")), Column(trc("report", "Amount"), ColumnType.MONEY)


def _players(money: PlayersMoney) -> Iterator[ReportTable]:
    accounts = (
        (trc("report", "Deposits"), money.deposits_cents),
        (trc("report", "Withdrawals"), money.withdrawals_cents),
        *([(trc("report", "Practice money given"), money.gifts_cents)] if money.gifts_cents else []),
        (trc("report", "Lost in play, less won"), money.account_play_cents),
        (trc("report", "Credit lent"), money.lent_cents),
        (trc("report", "Credit repaid"), money.repaid_cents),
        (trc("report", "Credit charges, which are not in the win"), money.charges_cents),
        (trc("report", "Balances held at the day's end"), money.balances_cents),
        (trc("report", "Credit out at the day's end"), money.credit_out_cents),
    )
    tips = (
        (trc("report", "Given"), money.tips_cents),
        (trc("report", "Paid out"), money.tips_paid_cents),
        (trc("report", "Owed"), money.tips_owed_cents),
    )
    for title, lines in ((trc("report", "Player accounts"), accounts), (trc("report", "Runners' tips"), tips)):
        if any(cents for _, cents in lines):
            yield ReportTable(title, _amount_columns(), lines)


def _money(heading: str) -> Column:
    return Column(heading, ColumnType.MONEY)


def _other_in(d: Drawer) -> int:
    return sum(cents for cents in _other_cash(d) if cents > 0)


def _other_out(d: Drawer) -> int:
    return -sum(cents for cents in _other_cash(d) if cents < 0)


def _other_cash(d: Drawer) -> tuple[int, ...]:
    return d.banked_cents, d.withheld_cents, -d.adjustments_cents, -d.tips_cents, -d.tendered_cents


def _cash_by_direction() -> _CashColumns:
    return (
        (_money(trc("report", "Bank")), lambda d: d.shift.float_cents, True),
        (_money(trc("report", "Sales")), lambda d: d.sales_cents, True),
        (_money(trc("report", "Fills")), lambda d: d.fills_cents, False),
        (_money(trc("report", "Other in")), _other_in, False),
        (_money(trc("report", "Refunds")), lambda d: d.refunds_cents, True),
        (_money(trc("report", "Payouts")), lambda d: d.payouts_cents, True),
        (_money(trc("report", "Drops")), lambda d: d.drops_cents, False),
        (_money(trc("report", "Other out")), _other_out, False),
    )


def _netted_cash() -> _CashColumns:
    return (
        (replace(_money(trc("report", "Bank")), released_heading="Float"), lambda d: d.shift.float_cents, True),
        (_money(trc("report", "Sales")), lambda d: d.sales_cents, True),
        (_money(trc("report", "Refunds")), lambda d: d.refunds_cents, True),
        (_money(trc("report", "Payouts")), lambda d: d.payouts_cents, True),
        (_money(trc("report", "Fills less drops")), lambda d: d.fills_cents - d.drops_cents, False),
        (_money(trc("report", "Accounts")), lambda d: d.banked_cents, False),
        (_money(trc("report", "Other")), lambda d: sum(_other_cash(d)) - d.banked_cents, False),
    )


def _drawers(report: DayReport, cash: _CashColumns) -> ReportTable:
    shown = [(column, cents) for column, cents, always in cash if always or any(map(cents, report.drawers))]
    shown.append((_money(trc("cash", "Expected")), lambda d: d.expected_cents))

    def count(drawers: tuple[Drawer, ...]) -> Row:
        counts = [drawer.count for drawer in drawers if drawer.count]
        if not counts:
            return trc("drawer state", "Open"), None
        return sum(c.counted_cents for c in counts), sum(d.over_short_cents for d in drawers)

    def row(label: Row, drawers: tuple[Drawer, ...]) -> Row:
        return (*label, *(sum(map(cents, drawers)) for _, cents in shown), *count(drawers))

    def name(d: Drawer) -> Row:
        return tr("{shift} (station {station})", shift=d.shift.number, station=d.shift.station), d.shift.owner

    rows = tuple(row(name(d), (d,)) for d in report.drawers)
    # With some drawers still open, a total of the counts would not match the total expected.
    total = row((trc("report", "Total"), ""), report.drawers) if rows else None
    if total and report.open_drawers:
        total = (*total[:-2], None, total[-1])
    columns = (
        Column(trc("report", "Shift")),
        Column(trc("report", "Owner")),
        *(column for column, _ in shown),
        Column(trc("report", "Counted"), ColumnType.MONEY),
        Column(trc("report", "Over/short"), ColumnType.OVER_SHORT),
    )
    return ReportTable(trc("report", "Drawers"), columns, rows, total)


def _ledger_check(report: DayReport) -> str:
    tickets, ledger = dollars(report.total.win_cents), dollars(report.drawer_win_cents)
    if report.drawer_win_cents == report.total.win_cents:
        return tr("Ledger check: passed. Tickets and ledger both show a win of {win}.", win=tickets)
    return tr(
        "Ledger check: FAILED. Tickets show a win of {tickets}, and the ledger shows {ledger}.",
        tickets=tickets,
        ledger=ledger,
    )


def _warnings(report: DayReport) -> Iterator[str]:
    if report.drawer_win_cents != report.total.win_cents:
        yield tr("The drawers' ledger does not agree with the tickets. Keep this report and call the auditor.")
    if warning := threshold_warning(report.settings, report.made_at):
        yield warning
    if report.open_drawers:
        yield trn("Not final: {count} shift still open.", "Not final: {count} shifts still open.", report.open_drawers)
    yield from (over_short_warning(drawer) for drawer in report.drawers if report.flagged(drawer))
    yield from tender_warnings(report.drawers, report.settings)
    if report.open_exceptions:
        yield open_words(report.open_exceptions)
    yield from map(older_shift_warning, report.older_shifts)


def over_short_warning(drawer: Drawer) -> str:
    cents = drawer.over_short_cents
    values = {"shift": drawer.shift.number, "name": drawer.shift.owner, "amount": dollars(abs(cents))}
    if cents > 0:
        return tr("Look into shift {shift}: {name}'s drawer was {amount} over.", **values)
    return tr("Look into shift {shift}: {name}'s drawer was {amount} short.", **values)


def older_shift_warning(shift: Shift) -> str:
    return tr(
        "Shift {shift} at station {station} is open since {day}; its money is on that day.",
        shift=shift.number,
        station=shift.station,
        day=shift.day,
    )
