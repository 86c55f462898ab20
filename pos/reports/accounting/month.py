"""`report month`: the month-end package, for any range of closed days."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields

from db.dated_rows import day_of
from pos.counter.core.outlets import every_outlet
from pos.games import GAMES
from pos.i18n import tr, trc
from pos.money import dollars
from pos.records.outlets import HOUSE_COUNTER, OutletFigures
from pos.reports.accounting.closed_days import ClosedDay, closed_days, debits
from pos.reports.accounting.entries import account_columns, accrual_note, debit_and_credit, lines_of
from pos.reports.accounting.liabilities import gaming_tax, roll_forwards
from pos.reports.accounting.over_short import over_short_tables
from pos.reports.accounting.postings import Facts, cause_words
from pos.reports.accounting.tie_out import accrual_win, cautions, net_income, tie_out, to_accrual_win, verdict
from pos.reports.cash import unsettled_table
from pos.reports.figures import Figures, added
from pos.reports.incidents import word_for
from pos.reports.performance import figure_cells, figure_columns, hold_highlight
from pos.reports.period import Contents, ReportPeriod
from pos.settings.accounting import Account
from printing.sheet import Column, ColumnType, Plot, ReportTable, Row, columns_of

_MOST_DAYS_LISTED = 62  # a longer range goes by month
_OPEN = f"""
    SELECT kind, MIN({day_of("incident")}), MIN(incident.id), COUNT(*) FROM review CROSS JOIN incident
    WHERE incident.id = incident_id AND {day_of("incident")} <= :last
    AND NOT EXISTS (SELECT 1 FROM closed_review WHERE review_id = review.id) GROUP BY 1 ORDER BY 3
"""


def month_end(period: ReportPeriod) -> Contents:
    days = list(closed_days(period))
    total, tied = added(_figures(day.facts) for day in days), tie_out(period, days)
    games = {
        rules.title: added(_figures(day.facts["games"].get(key, {})) for day in days) for key, rules in GAMES.items()
    }
    by_month = bool(days) and (days[-1].day - days[0].day).days >= _MOST_DAYS_LISTED
    dated: dict[str, Figures] = defaultdict(Figures)
    for day in days:
        label = f"{day.day:%Y-%m}" if by_month else str(day.day)
        dated[label] = added((dated[label], _figures(day.facts)))
    when = Column(trc("report", "Month") if by_month else trc("report", "Day"), ColumnType.DATE)
    by_date = _results(tr("Results by month") if by_month else tr("Results by day"), when, dated, total)
    by_game = _results(trc("report", "By game"), Column(trc("report", "Game")), games, total)
    by_outlet, taxes = tuple(_outlets(period, days)), tuple(gaming_tax(period, days))
    unsettled, win = unsettled_table(period), trc("report", "Win")
    outcome = trc("tie-out", "FAILED") if any(row[-1] for row in tied.rows) else trc("tie-out", "Passed")
    plotted = (trc("report", "Write"), win)
    return Contents(
        tables=(
            by_game,
            *by_outlet,
            _income(days),
            *roll_forwards(period, days),
            *taxes,
            *over_short_tables(period, days),
            _open_exceptions(period),
            *([unsettled] if unsettled.rows else []),
            by_date,
            _by_account(period, days),
            tied,
        ),
        plots=tuple(Plot.of(table, *plotted) for table in (by_date, by_game, *by_outlet) if days),
        highlights=(
            (trc("report", "Write"), dollars(total.write_cents)),
            (tr("Cash win"), dollars(total.win_cents)),
            hold_highlight(total),
            (tr("Accrual win"), dollars(accrual_win(days))),
            (tr("Net income"), dollars(net_income(days))),
            (tr("Tie-out"), outcome if days else "-"),
        ),
        warnings=tuple(cautions(period, days, tied)),
        notes=tuple(_notes(days, tied, taxed=bool(taxes))),
        signatures=(tr("Prepared by"), trc("report", "Manager"), trc("report", "Accounting")),
    )


def _figures(facts: Facts) -> Figures:
    return Figures(**{each.name: facts.get(each.name, 0) for each in fields(Figures)})


def _results(title: str, heading: Column, named: Mapping[str, Figures], total: Figures) -> ReportTable:
    rows = tuple((name, *figure_cells(figures)) for name, figures in named.items())
    return ReportTable(title, (heading, *figure_columns()), rows, (trc("report", "Total"), *figure_cells(total)))


def _outlets(period: ReportPeriod, days: Sequence[ClosedDay]) -> Iterator[ReportTable]:
    def cells(f: OutletFigures, owes: int | None) -> Row:
        return f.tickets, f.write_cents, f.payouts_cents, f.write_cents - f.payouts_cents, f.commission_cents, owes

    sums: dict[int | None, OutletFigures] = defaultdict(OutletFigures)
    for day in days:
        for outlet, figures in day.postings.outlets.items():
            sums[outlet] += figures
    if outlets := {each.name: sums[each.id] for each in every_outlet(period.store) if each.id in sums}:
        rows = [(name, *cells(figures, figures.owes_cents)) for name, figures in outlets.items()]
        theirs = sum(outlets.values(), OutletFigures())
        headings = (trc("report", "Write"), trc("report", "Payouts"), trc("report", "Win"))
        money = columns_of(ColumnType.MONEY, *headings, trc("report", "Commission"), trc("report", "Owes"))
        yield ReportTable(
            trc("report", "By outlet"),
            (Column(tr("Outlet")), Column(trc("report", "Tickets"), ColumnType.COUNT), *money),
            ((tr(HOUSE_COUNTER), *cells(sums[None], None)), *rows),
            (trc("report", "Total"), *cells(theirs + sums[None], theirs.owes_cents)),
        )


def _income(days: Sequence[ClosedDay]) -> ReportTable:
    cash_win, future, owed, meters = to_accrual_win(days)
    expired = -debits(days, Account.EXPIRED)
    accruals = (
        (tr("Less the rise in future write"), future),
        (tr("Less wins and refunds that fell due and were not paid"), owed - expired),
        (Account.EXPIRED.label, expired),
        (tr("Less the rise in progressive meters"), meters),
    )
    others = (Account.PROMOTIONS, Account.ADJUSTMENTS, Account.COMMISSIONS, Account.CHARGES, Account.OVER_SHORT)
    rows: tuple[Row, ...] = (
        (tr("Cash win"), "", cash_win),
        *((name, cents, "") for name, cents in accruals if cents),
        (tr("Accrual win"), "", accrual_win(days)),
        *((account.label, -cents, "") for account in others if (cents := debits(days, account))),
    )
    columns = (Column(trc("report", "What")), *columns_of(ColumnType.MONEY, trc("report", "Amount"), tr("Subtotal")))
    return ReportTable(tr("From cash win to net income"), columns, rows, (tr("Net income"), "", net_income(days)))


def _open_exceptions(period: ReportPeriod) -> ReportTable:
    found = period.store.run(_OPEN, last=str(period.last))
    columns = (
        Column(tr("Kind")),
        Column(tr("Open since"), ColumnType.DATE),
        Column(tr("Oldest exception"), ColumnType.ID),
        Column(tr("Still open"), ColumnType.COUNT),
    )
    total = (trc("report", "Total"), "", "", sum(row[-1] for row in found)) if found else None
    rows = tuple((word_for(kind), *rest) for kind, *rest in found)
    return ReportTable(tr("Exceptions open for review, as of now"), columns, rows, total)


def _by_account(period: ReportPeriod, days: Sequence[ClosedDay]) -> ReportTable:
    sums: Counter[tuple[str, str]] = Counter()
    words = cause_words()
    for day in days:
        for line, _ in lines_of(day, period.settings, words):
            sums[line.code, line.name] += line.cents
    rows = tuple(
        (*account, max(cents, 0) or None, max(-cents, 0) or None) for account, cents in sorted(sums.items()) if cents
    )
    sides = (sum(max(sign * cents, 0) for cents in sums.values()) for sign in (1, -1))
    total: Row = (trc("report", "Total"), "", *sides)
    return ReportTable(tr("Ledger entries, net by account"), (*account_columns(), *debit_and_credit()), rows, total)


def _notes(days: Sequence[ClosedDay], tied: ReportTable, *, taxed: bool) -> Iterator[str]:
    if days:
        yield verdict(tied)
        yield tr("It covers day reports no. {first} to {last}.", first=days[0].number, last=days[-1].number)
    yield accrual_note()
    if theirs := sum(day.postings.outlets_over_short_cents for day in days):
        yield tr("Of the net over/short, {amount} is the outlets' own, and is not posted.", amount=dollars(theirs))
    if not taxed:
        yield tr("No gaming tax is shown. A manager can set its rate in Settings, under Accounting.")
