"""A day's money, by game and by the writer who sold the ticket."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from db import models
from db.store import Store
from pos.counter.game_state import last_drawn
from pos.games import GAMES

Owed = tuple[str, int, int, int]  # a game, a writer, and their wins and refunds

_SOLD = "SELECT game, staff_id, COUNT(*), SUM(price_cents) FROM ticket WHERE day = ? GROUP BY 1, 2"
_ENDED = """
    SELECT game, ticket.staff_id, SUM(refund_cents), SUM(win_cents), SUM(withheld_cents)
    FROM ending CROSS JOIN ticket ON ticket.id = ending.ticket_id WHERE ending.day = ? GROUP BY 1, 2
"""
# What some tickets were due at the end of a day: on the draws as they then stood, and not yet paid.
_DUE = """
    SELECT ticket.game, ticket.staff_id, SUM(win.win_cents), SUM(win.refund_cents) FROM {tickets}
    CROSS JOIN win ON win.ticket_id = ticket.id CROSS JOIN draw ON draw.id = win.draw_id
    WHERE {which} AND draw.day <= ?
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id AND ending.day <= ?)
    AND NOT EXISTS (
        SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.day <= ?
    ) GROUP BY 1, 2
"""
_DATED = "deadline CROSS JOIN ticket ON ticket.id = deadline.ticket_id"
_LATEST = (
    "NOT EXISTS (SELECT 1 FROM deadline AS held WHERE held.ticket_id = ticket.id AND held.last_day > deadline.last_day)"
)
_UNDATED = "NOT EXISTS (SELECT 1 FROM deadline WHERE deadline.ticket_id = ticket.id)"
_WAS_DUE = """(
    CASE WHEN draw.day <= ? AND (ending.day IS NULL OR ending.day > ?) AND NOT EXISTS (
        SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.day <= ?
    ) AND COALESCE((SELECT MAX(last_day) FROM deadline WHERE ticket_id = ticket.id), '9') >= ? THEN 1 ELSE 0 END
)"""
# How that changed between two days' ends. Only a ticket that was drawn, ended or lapsed between them can differ.
_CHANGE = f"""
    WITH changed AS MATERIALIZED (
        SELECT ticket.game, ticket.staff_id, win.win_cents, win.refund_cents, {_WAS_DUE} - {_WAS_DUE} AS way FROM (
            SELECT ticket_id FROM draw AS later CROSS JOIN draw ON draw.game = later.game AND draw.number = later.number
            CROSS JOIN win ON win.draw_id = draw.id WHERE later.day > ? AND later.day <= ?
            UNION SELECT ticket_id FROM ending WHERE day > ? AND day <= ?
            UNION SELECT ticket_id FROM deadline WHERE last_day >= ? AND last_day < ?
        ) AS touched CROSS JOIN ticket ON ticket.id = touched.ticket_id
        CROSS JOIN win ON win.ticket_id = ticket.id CROSS JOIN draw ON draw.id = win.draw_id
        LEFT JOIN ending ON ending.ticket_id = ticket.id
    ) SELECT game, staff_id, SUM(way * win_cents), SUM(way * refund_cents) FROM changed GROUP BY 1, 2
"""
_LONGEST_CARRY = timedelta(days=60)
_FUTURE = """
    SELECT COALESCE(SUM(price_cents / (last_game - first_game + 1)
        * (last_game - CASE WHEN first_game > ? THEN first_game - 1 ELSE ? END)), 0)
    FROM ticket WHERE game = ? AND last_game > ? AND +day <= ?
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id AND ending.day <= ?)
"""


@dataclass(frozen=True)
class Figures:
    tickets: int = 0
    sales_cents: int = 0
    refunds_cents: int = 0
    payouts_cents: int = 0
    withheld_cents: int = 0
    unclaimed_cents: int = 0
    refunds_owed_cents: int = 0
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
class Share:
    game: str
    writer_id: int
    figures: Figures


def added(many: Iterable[Figures]) -> Figures:
    total: Counter[str] = Counter()
    for figures in many:
        total.update(vars(figures))
    return Figures(**total)


def takings(store: Store, day: str) -> list[Share]:
    """What was sold, refunded and paid."""
    sold, ended = (store.run(sql, [day]) for sql in (_SOLD, _ENDED))
    return [Share(game, writer, Figures(*sums)) for game, writer, *sums in sold] + [
        Share(game, writer, Figures(0, 0, *sums)) for game, writer, *sums in ended
    ]


def balances(store: Store, day: date) -> list[Share]:
    """What was owed to players at the day's end, and what lapsed on it."""
    on, lapsed_on = day.isoformat(), (day - timedelta(days=1)).isoformat()

    def due(tickets: str, which: str, *values: int | str) -> list[Owed]:
        return store.run(_DUE.format(tickets=tickets, which=which), (*values, on, on, on))

    closed_on, carried = _brought_forward(store, on)
    if carried is None:
        owed = due(_DATED, f"deadline.last_day >= ? AND {_LATEST}", on)
        for key, rules in GAMES.items():
            owed += due("ticket", f"ticket.game = ? AND last_game > ? AND {_UNDATED}", key, last_drawn(store, rules))
    else:
        owed = carried + store.run(_CHANGE, (*[on] * 4, *[closed_on] * 4, *[closed_on, on] * 3))
    lapsed = due(_DATED, f"deadline.last_day = ? AND {_LATEST}", lapsed_on)
    shares = [
        Share(g, w, Figures(unclaimed_cents=wins, refunds_owed_cents=stakes)) for g, w, wins, stakes in _summed(owed)
    ]
    return shares + [Share(game, writer, Figures(expired_cents=wins + stakes)) for game, writer, wins, stakes in lapsed]


def carried_forward(shares: Iterable[Share]) -> list[Owed]:
    """For a day's close to keep, so that later days need not add up a year of wins."""
    return _summed((s.game, s.writer_id, s.figures.unclaimed_cents, s.figures.refunds_owed_cents) for s in shares)


def _brought_forward(store: Store, day: str) -> tuple[str, list[Owed] | None]:
    for closed_on, body in store.run("SELECT day, body FROM day_close WHERE day < ? ORDER BY day DESC LIMIT 1", [day]):
        if date.fromisoformat(day) - date.fromisoformat(closed_on) <= _LONGEST_CARRY:
            return closed_on, json.loads(body).get("carried")
    return "", None


def _summed(rows: Iterable[Owed]) -> list[Owed]:
    sums: dict[tuple[str, int], tuple[int, int]] = {}
    for game, writer, wins, stakes in rows:
        before = sums.get((game, writer), (0, 0))
        sums[game, writer] = before[0] + wins, before[1] + stakes
    return [(*key, *cents) for key, cents in sums.items() if any(cents)]


def future_write_cents(store: Store, day: str) -> int:
    """Stakes taken by the day's end on games not drawn by then."""
    cents = 0
    for game in GAMES:
        sql = "SELECT number FROM draw WHERE game = ? AND +day <= ? ORDER BY number DESC LIMIT 1"
        drawn = next((number for (number,) in store.run(sql, (game, day))), 0)
        cents += store.run(_FUTURE, (drawn, drawn, game, drawn, day, day))[0][0]
    return cents


def withheld_from_adjustments(store: Store, day: str) -> Figures:
    """It belongs to the day, and to no game or writer."""
    return Figures(withheld_cents=sum(row.withheld_cents for row in store.matching(models.Adjustment, day=day)))
