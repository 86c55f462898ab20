"""Every report that covers a range of days."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from db import journal
from pos.counter.people import READ_BOOKS, Session
from pos.counter.settings import Settings
from pos.refusals import BadInput
from pos.reports import balls, cash, listings, performance, players
from pos.reports.day import check_day, usual_day
from pos.reports.performance import Trading
from pos.reports.span import Progress, Span
from printing.sheet import Table


@dataclass(frozen=True)
class Kind:
    title: str
    tables: Callable[[Span], Iterable[Table]] | None = None  # none for the recap, which is also plotted


REPORTS = {
    "recap": Kind("Overview and recap"),
    "writers": Kind("Writers", performance.writers),
    "shifts": Kind("Shifts and counts", performance.shifts),
    "months": Kind("Hold by month", performance.months),
    "tickets": Kind("Tickets", listings.tickets),
    "payouts": Kind("Payouts", listings.payouts),
    "games": Kind("Games", listings.games),
    "wins": Kind("Wins to regrade", listings.large_wins),
    "balls": Kind("Ball frequencies", balls.frequencies),
    "exceptions": Kind("Exceptions", listings.exceptions),
    "adjustments": Kind("Adjustments", cash.adjustments),
    "cage": Kind("Cage sheet", cash.cage),
    "tax": Kind("Tax and large cash", cash.tax),
    "accounts": Kind("Player accounts", players.accounts),
    "runners": Kind("Runners and tips", players.runners),
    "access": Kind("Access list", listings.access),
}


@dataclass(frozen=True)
class RangeReport:
    kind: str
    first: date
    last: date
    tables: tuple[Table, ...]
    trading: list[Trading]  # for the recap
    settings: Settings
    made_at: int
    made_by: str
    head: journal.Head


def range_report(
    session: Session,
    kind: str,
    first: date | None = None,
    last: date | None = None,
    progress: Progress = lambda *_: None,
) -> RangeReport:
    house, make = session.house, REPORTS[kind].tables
    with house.reading() as store:
        reader, last = session.person(READ_BOOKS), check_day(last or usual_day(session))
        span = Span(house, house.settings(), check_day(first or last), last, progress)
        if span.first > last:
            raise BadInput("usage", f"The first day, {span.first}, is after the last, {last}.")
        days = [] if make else performance.trading(span)
        tables = tuple(make(span)) if make else (performance.recap_table(days),)
        return RangeReport(
            kind, span.first, last, tables, days, span.settings, house.clock(), reader.name, journal.head(store)
        )
