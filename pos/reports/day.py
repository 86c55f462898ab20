"""The day's reconciliation.

Refunds, payouts and unclaimed wins count against the writer who sold the ticket, so a writer's hold
is the hold of what they wrote. The drawers show who handed the cash over.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from db import journal, models
from db.store import Store
from pos.counter.admin.reviews import count_open
from pos.counter.cash.found_cash import found_transfers
from pos.counter.cash.shifts import open_shifts, shift_at
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger import ledger
from pos.counter.ledger.cage_signatures import signer_of
from pos.counter.ledger.drawers import load_drawer, load_shift
from pos.errors import BadInput, ErrorCode
from pos.games import GAMES
from pos.i18n import tr
from pos.records.journal import JournalHead
from pos.records.shifts import Drawer, Shift
from pos.records.transfers import TransferKind
from pos.reports.figures import (
    Figures,
    added,
    future_write_cents,
    owed_and_expired,
    sales_and_payouts,
    withheld_from_adjustments,
)
from pos.reports.incidents import Incident, incidents_on
from pos.reports.meters import MeterDay, meters_on
from pos.reports.players import PlayersMoney, players_money
from pos.reports.promotions import free_play_cents, ledger_free_play_cents
from pos.reports.tenders import Check, checks_of
from pos.settings.house import Settings

_ACROSS_THE_COUNTER = (TransferKind.PAYOUT, TransferKind.REFUND, TransferKind.WITHHOLDING, TransferKind.ADJUSTMENT)


@dataclass(frozen=True)
class DayReport:
    day: date
    total: Figures
    by_game: Mapping[str, Figures]
    by_writer: Mapping[str, Figures]
    drawers: tuple[Drawer, ...]
    checks: tuple[Check, ...]  # which are among the cage's payouts
    cage_payouts_cents: int  # all that the cage handed to players
    unverified_cents: int  # to and from the cage, and to runners, with no signature
    adjustments_cents: int  # paid out, less any recovered
    found_cents: int  # against the shortages of closed days
    free_play_cents: int  # the part of the write that coupons paid
    ledger_free_play_cents: int
    future_write_cents: int
    players: PlayersMoney
    meters: tuple[MeterDay, ...]
    older_shifts: tuple[Shift, ...]  # open since an earlier day, which their money belongs to
    incidents: tuple[Incident, ...]
    open_exceptions: int  # of all days
    settings: Settings
    made_at: int
    made_by: str
    head: JournalHead

    @property
    def over_short_cents(self) -> int:
        return sum(drawer.over_short_cents for drawer in self.drawers)

    @property
    def open_drawers(self) -> int:
        return sum(drawer.count is None for drawer in self.drawers)

    @property
    def drawer_win_cents(self) -> int:
        """The win again, from the ledger's transfers rather than from the tickets."""
        kept = sum(drawer.net_cents - drawer.banked_cents + drawer.tips_cents for drawer in self.drawers)
        kept += sum(line.net_cents for drawer in self.drawers for line in drawer.tenders)
        kept += self.players.account_play_cents - self.cage_payouts_cents
        kept += self.ledger_free_play_cents
        return kept - self.total.withheld_cents + self.adjustments_cents

    def flagged(self, drawer: Drawer) -> bool:
        return abs(drawer.over_short_cents) > self.settings.cents("flag_over_short")


def usual_day(session: Session) -> date:
    """That of the station's open shift, or else today."""
    running = shift_at(session.house.store, session.station)
    return date.fromisoformat(running.day) if running else session.house.today()


def check_day(day: date) -> date:
    if not 2000 <= day.year <= 2999:  # shown as ISO, since a locale's short date hides the century
        raise BadInput(ErrorCode.USAGE, tr("{day} is not a business day. Check the year.", day=day.isoformat()))
    return day


def day_report(session: Session, day: date | None = None) -> DayReport:
    """As the records now stand."""
    house = session.house
    with house.reading() as store:
        reader, day = session.person(), check_day(day or usual_day(session))
        on, head = day.isoformat(), journal.head(store)
        parts = sales_and_payouts(store, on) + owed_and_expired(store, day)
        shifts = store.matching(models.Shift, day=on)
        with_cage = {shift.id: cage_transfers(store, shift.id) for shift in shifts}
        found = store.matching(models.FoundCash, day=on)
        unsigned = (row for each in found for row in found_transfers(store, each) if not signer_of(store, row))
        writers = {staff_name(store, writer): writer for writer in {part.writer_id for part in parts}}
        return DayReport(
            day=day,
            total=added([*(part.figures for part in parts), withheld_from_adjustments(store, on)]),
            by_game={game: added(part.figures for part in parts if part.game == game) for game in GAMES},
            by_writer={
                name: added(part.figures for part in parts if part.writer_id == writers[name])
                for name in sorted(writers)
            },
            drawers=tuple(load_drawer(store, shift) for shift in shifts),
            checks=checks_of(store, shifts),
            cage_payouts_cents=-sum(
                cage_cents(row) for rows in with_cage.values() for row in rows if row.kind in _ACROSS_THE_COUNTER
            ),
            unverified_cents=sum(_unverified_cents(store, shift, rows) for shift, rows in with_cage.items())
            + sum(row.cents for row in unsigned),
            found_cents=sum(row.cents for row in found),
            adjustments_cents=sum(row.cents for row in store.matching(models.Adjustment, day=on)),
            free_play_cents=free_play_cents(store, on),
            ledger_free_play_cents=ledger_free_play_cents(store, on),
            future_write_cents=future_write_cents(store, on),
            players=players_money(store, on),
            meters=meters_on(house, day),
            older_shifts=tuple(load_shift(store, shift) for shift in open_shifts(store) if shift.day < on),
            incidents=incidents_on(store, on),
            open_exceptions=count_open(store),
            settings=house.settings(),
            made_at=house.clock(),
            made_by=reader.name,
            head=JournalHead(head.entry, head.hash),
        )


def cage_transfers(store: Store, shift: int) -> list[models.Transfer]:
    either_way = (store.matching(models.Transfer, shift_id=shift, **{end: ledger.CAGE}) for end in ("source", "target"))
    return sorted((row for rows in either_way for row in rows), key=lambda row: row.id)


def _unverified_cents(store: Store, shift: int, with_cage: list[models.Transfer]) -> int:
    """Each command's cash counts once, whichever way it went."""
    tips = store.matching(models.Transfer, shift_id=shift, kind=TransferKind.TIPS_PAID)
    handed = Counter[int]()
    for row in {row.id: row for row in (*with_cage, *tips)}.values():
        handed[row.entry] += 0 if signer_of(store, row) else cage_cents(row)
    return sum(map(abs, handed.values()))


def cage_cents(row: models.Transfer) -> int:
    """Into the cage."""
    return int(row.cents if row.target == ledger.CAGE else -row.cents)
