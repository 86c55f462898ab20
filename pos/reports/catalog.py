"""Every report that covers a range of days."""

from collections.abc import Callable, Iterable
from datetime import date

from db import journal
from db.store import Store
from pos.api.client import Progress
from pos.counter.core.business_days import business_day, last_closed_day
from pos.counter.core.outlets import load_outlet, outlet_named
from pos.counter.core.people import Session
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import one_of, tr
from pos.records.journal import JournalHead
from pos.records.office.reports import (
    BY_OUTLET,
    FOR_ACCOUNTING,
    PRACTICE,
    REPORT_TITLES,
    RangeReport,
    ReportKind,
    report_footer,
)
from pos.records.outlets import Outlet
from pos.records.people import Person
from pos.reports import cash, listings, performance, players, tax_records
from pos.reports.accounting import entries, month, unpaid
from pos.reports.day import check_day, usual_day
from pos.reports.editions import with_editions
from pos.reports.outlets import outlets
from pos.reports.period import Contents, ReportPeriod
from pos.reports.promotions import promotions
from pos.reports.rates import rates
from pos.reports.review import balls, checklist, comparison, queue, regrade, shift_totals
from printing.sheet import ReportTable, Sheet

_TABLES: dict[ReportKind, Callable[[ReportPeriod], Iterable[ReportTable]]] = {
    ReportKind.WRITERS: performance.writers,
    ReportKind.SHIFTS: performance.shifts,
    ReportKind.MONTHS: performance.months,
    ReportKind.RATES: rates,
    ReportKind.TICKETS: listings.tickets,
    ReportKind.PAYOUTS: listings.payouts,
    ReportKind.GAMES: listings.games,
    ReportKind.WINS: listings.large_wins,
    ReportKind.BALLS: balls.frequencies,
    ReportKind.ADJUSTMENTS: cash.adjustments,
    ReportKind.CAGE: cash.cage,
    ReportKind.TAX: tax_records.tax,
    ReportKind.ACCOUNTS: players.accounts,
    ReportKind.RUNNERS: players.runners,
    ReportKind.PROMOTIONS: promotions,
    ReportKind.ACCESS: listings.access,
    ReportKind.SHIFT_TOTALS: shift_totals.shift_totals,
}
_CONTENTS: dict[ReportKind, Callable[[ReportPeriod], Contents]] = {
    ReportKind.EXCEPTIONS: queue.exceptions,
    ReportKind.COMPARISON: comparison.compare_writers,
    ReportKind.REGRADE: regrade.one_person_regrade,
    ReportKind.AUDIT_LOG: checklist.audit_log,
    ReportKind.OUTLETS: outlets,
    ReportKind.UNCLAIMED: unpaid.unclaimed,
    ReportKind.LEDGER: entries.ledger_entries,
    ReportKind.MONTH: month.month_end,
}


def range_report(
    session: Session,
    kind: ReportKind,
    first: date | None = None,
    last: date | None = None,
    progress: Progress = lambda *_: None,
    outlet: str = "",
) -> RangeReport:
    house = session.house
    with house.reading() as store:
        reader, last = session.person(), check_day(last or _usual_last_day(session, kind, first))
        if kind == ReportKind.UNCLAIMED:  # it is a balance, and has no range
            first = last
        elif kind == ReportKind.MONTH:
            first = first or last.replace(day=1)
        only = _narrowed_to(store, reader, kind, outlet)
        period = ReportPeriod(house, house.settings(), check_day(first or last), last, progress, only)
        if period.first > last:
            raise BadInput(
                ErrorCode.USAGE, tr("The first day, {first}, is after the last, {last}.", first=period.first, last=last)
            )
        found, settings, head = _contents(kind, period), period.settings, journal.head(store)
        name = tr("Settlement") if only and kind == ReportKind.OUTLETS else tr(REPORT_TITLES[kind])
        name = tr("{outlet}: {report}", outlet=only.name, report=name) if only else name
        sheet = Sheet(
            house=settings.casino,
            title=tr("{report} for {day}", report=name, day=last)
            if period.first == last
            else tr("{report} for {first} to {last}", report=name, first=period.first, last=last),
            stamp=tr(PRACTICE) if settings.practice else "",
            highlights=found.highlights,
            warnings=found.warnings,
            tables=found.tables,
            notes=found.notes,
            signatures=found.signatures,
            footer=report_footer(settings, house.clock(), reader.name, JournalHead(head.entry, head.hash)),
            plots=found.plots,
        )
        return RangeReport(
            kind,
            period.first,
            last,
            with_editions(sheet, settings.reader()),
            found.plot,
            found.exceptions,
            found.outlets,
            found.ledger,
            found.unclaimed,
        )


def _usual_last_day(session: Session, kind: ReportKind, first: date | None) -> date:
    store = session.house.store
    if kind in FOR_ACCOUNTING and (closed := last_closed_day(store)):
        return max(closed, first or date.min)
    return business_day(store, session.house.today()) if kind == ReportKind.UNCLAIMED else usual_day(session)


def _narrowed_to(store: Store, reader: Person, kind: ReportKind, name: str) -> Outlet | None:
    own = reader.outlet_id
    if (own or name) and kind not in BY_OUTLET:
        reports = one_of(tr(REPORT_TITLES[each]) for each in BY_OUTLET)
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            tr("That report covers the whole house. For one outlet, choose {reports}.", reports=reports),
        )
    return outlet_named(store, name, only=own) if name else load_outlet(store, own) if own else None


def _contents(kind: ReportKind, period: ReportPeriod) -> Contents:
    if kind == ReportKind.RECAP:
        lines = performance.recap_lines(period)
        return Contents((performance.recap_table(lines),), plot=performance.recap_plot(lines))
    return _CONTENTS[kind](period) if kind in _CONTENTS else Contents(tuple(_TABLES[kind](period)))
