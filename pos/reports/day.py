"""The day's reconciliation.

Refunds, payouts and unclaimed wins count against the writer who sold the ticket, so a writer's hold
is the hold of what they wrote. The drawers show who handed the cash over.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from peewee import JOIN, fn

from db import journal, models
from db.models import Deadline, Draw, Ending, Ticket, Transfer, Win
from db.store import Store
from pos.counter import ledger
from pos.counter.game_state import last_drawn
from pos.counter.people import READ_BOOKS, Session, staff_name
from pos.counter.settings import Settings
from pos.counter.shifts import Drawer, Shift, load_drawer, load_shift, shift_at
from pos.games import GAMES
from pos.refusals import BadInput
from pos.reports.incidents import Incident, incidents_on


@dataclass(frozen=True)
class Figures:
    tickets: int = 0
    sales_cents: int = 0
    refunds_cents: int = 0
    payouts_cents: int = 0
    withheld_cents: int = 0
    unclaimed_cents: int = 0
    expired_cents: int = 0

    @property
    def write_cents(self) -> int:
        return self.sales_cents - self.refunds_cents

    @property
    def win_cents(self) -> int:
        return self.write_cents - self.payouts_cents

    @property
    def hold(self) -> Fraction | None:
        return Fraction(self.win_cents, self.write_cents) if self.write_cents > 0 else None


@dataclass(frozen=True)
class DayReport:
    day: date
    total: Figures
    by_game: Mapping[str, Figures]
    by_writer: Mapping[str, Figures]
    drawers: tuple[Drawer, ...]
    cage_payouts_cents: int
    older_shifts: tuple[Shift, ...]  # open since an earlier day, which their money belongs to
    incidents: tuple[Incident, ...]
    settings: Settings
    made_at: int
    made_by: str
    head: journal.Head

    @property
    def over_short_cents(self) -> int:
        return sum(drawer.over_short_cents for drawer in self.drawers)

    @property
    def open_drawers(self) -> int:
        return sum(drawer.count is None for drawer in self.drawers)

    @property
    def drawer_win_cents(self) -> int:
        """The win again, from the ledger's transfers rather than from the tickets."""
        in_drawers = sum(drawer.expected_cents - drawer.shift.float_cents for drawer in self.drawers)
        return in_drawers - self.cage_payouts_cents

    def flagged(self, drawer: Drawer) -> bool:
        return abs(drawer.over_short_cents) > self.settings.cents("flag_over_short")


def day_report(session: Session, day: date | None = None) -> DayReport:
    """With no `day`: that of the station's open shift, or else today."""
    house = session.house
    with house.reading() as store:
        reader = session.person(READ_BOOKS)
        if day is None:
            running = shift_at(store, session.station)
            day = date.fromisoformat(running.day) if running else house.today()
        if not 2000 <= day.year <= 2999:
            raise BadInput("usage", f"{day} is not a business day. Check the year.")
        total: Counter[str] = Counter()
        games: dict[str, Counter[str]] = {game: Counter() for game in GAMES}
        writers: dict[int, Counter[str]] = defaultdict(Counter)
        for sums in _sums(store, day):
            game, writer = sums.pop("game"), sums.pop("staff_id")
            for tally in (total, games[game], writers[writer]):
                tally.update(sums)
        shifts = store.matching(models.Shift, day=day.isoformat())
        return DayReport(
            day=day,
            total=Figures(**total),
            by_game={game: Figures(**sums) for game, sums in games.items()},
            by_writer=dict(sorted((staff_name(store, w), Figures(**sums)) for w, sums in writers.items())),
            drawers=tuple(load_drawer(store, shift) for shift in shifts),
            cage_payouts_cents=_cage_payouts(store, shifts),
            older_shifts=_open_since_before(store, day),
            incidents=incidents_on(store, day),
            settings=house.settings(),
            made_at=house.clock(),
            made_by=reader.name,
            head=journal.head(store),
        )


def _sums(store: Store, day: date) -> list[dict[str, Any]]:
    """Rows of a game, a writer, and some of the fields of `Figures`."""
    on, eve = day.isoformat(), (day - timedelta(days=1)).isoformat()
    whose = (Ticket.game, Ticket.staff_id)
    sold = Ticket.select(
        *whose, fn.COUNT(Ticket.id).alias("tickets"), fn.SUM(Ticket.price_cents).alias("sales_cents")
    ).where(Ticket.day == on)
    ended = (
        Ending.select(
            *whose,
            fn.SUM(Ending.refund_cents).alias("refunds_cents"),
            fn.SUM(Ending.win_cents).alias("payouts_cents"),
            fn.SUM(Ending.withheld_cents).alias("withheld_cents"),
        )
        .join(Ticket, on=Ticket.id == Ending.ticket_id)
        .where(Ending.day == on)
    )

    def unpaid(name: str) -> Any:
        return (
            Win.select(*whose, fn.SUM(Win.win_cents).alias(name))
            .join(Ticket, on=Ticket.id == Win.ticket_id)
            .join(Draw, on=Draw.id == Win.draw_id)
            .join(Ending, JOIN.LEFT_OUTER, on=(Ending.ticket_id == Win.ticket_id) & (Ending.day <= on))
            .where(Ending.id.is_null(), Draw.day <= on)
        )

    def by_deadline(name: str) -> Any:
        return unpaid(name).join(Deadline, on=Deadline.ticket_id == Win.ticket_id)

    # A ticket that is still playing has no deadline yet.
    running = (
        unpaid("unclaimed_cents")
        .join(Deadline, JOIN.LEFT_OUTER, on=Deadline.ticket_id == Win.ticket_id)
        .where(Ticket.game == key, Ticket.last_game > last_drawn(store, rules), Deadline.id.is_null())
        for key, rules in GAMES.items()
    )
    unclaimed = by_deadline("unclaimed_cents").where(Deadline.last_day >= on)
    queries: tuple[Any, ...] = (
        sold,
        ended,
        unclaimed,
        *running,
        by_deadline("expired_cents").where(Deadline.last_day == eve),
    )
    return [row for query in queries for row in store.fetch(query.group_by(*whose).dicts())]


def _cage_payouts(store: Store, shifts: list[models.Shift]) -> int:
    query = Transfer.select(fn.COALESCE(fn.SUM(Transfer.cents), 0)).where(
        Transfer.shift_id.in_([shift.id for shift in shifts]),
        Transfer.source == ledger.CAGE,
        Transfer.kind.in_([ledger.PAYOUT, ledger.REFUND]),
    )
    return int(store.fetch(query.tuples())[0][0])


def _open_since_before(store: Store, day: date) -> tuple[Shift, ...]:
    stations = store.fetch(models.Shift.select(models.Shift.station).distinct().tuples())
    running = (shift_at(store, station) for (station,) in stations)
    return tuple(load_shift(store, shift) for shift in running if shift and shift.day < day.isoformat())
