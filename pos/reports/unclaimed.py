"""Wins and refunds that were owed to players at a day's end, and those that lapsed on it."""

import json
from collections.abc import Iterable
from datetime import date, timedelta

from db.store import Store
from pos.counter.game_state import last_drawn
from pos.games import GAMES

Owed = tuple[str, int, int, int]  # a game, a writer, and their wins and refunds
Test = tuple[str, str]  # the day's end at which a win is judged, and the day through which it must be good

_NEVER: Test = ("", "")
_AFTER_ANY_DAY = "A"
_LONGEST_CARRY = timedelta(days=60)  # beyond it, adding up afresh is less work
_WAS_DUE = f"""(
    CASE WHEN draw.day <= ? AND (ending.day IS NULL OR ending.day > ?) AND NOT EXISTS (
        SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.day <= ?
    ) AND COALESCE((SELECT MAX(last_day) FROM deadline WHERE ticket_id = ticket.id), '{_AFTER_ANY_DAY}') >= ?
    THEN 1 ELSE 0 END
)"""
_DIFFERENCE = f"""
    WITH judged AS MATERIALIZED (
        SELECT ticket.game, ticket.staff_id, win.win_cents, win.refund_cents, {_WAS_DUE} - {_WAS_DUE} AS way
        FROM ({{tickets}}) AS chosen CROSS JOIN ticket ON ticket.id = chosen.ticket_id
        CROSS JOIN win ON win.ticket_id = ticket.id CROSS JOIN draw ON draw.id = win.draw_id
        LEFT JOIN ending ON ending.ticket_id = ticket.id
    ) SELECT game, staff_id, SUM(way * win_cents), SUM(way * refund_cents) FROM judged GROUP BY 1, 2
"""
_GOOD_THROUGH = "SELECT DISTINCT ticket_id FROM deadline WHERE last_day >= ? AND last_day < ?"
_RUNNING = "SELECT id FROM ticket WHERE game = ? AND last_game > ?"
_DRAWN_OR_ENDED = """
    SELECT ticket_id FROM draw AS later CROSS JOIN draw ON draw.game = later.game AND draw.number = later.number
    CROSS JOIN win ON win.draw_id = draw.id WHERE later.day > ? AND later.day <= ?
    UNION SELECT ticket_id FROM ending WHERE day > ? AND day <= ?
"""


def owed_at(store: Store, day: date) -> list[Owed]:
    """From the last day that was closed, whose figure it kept, and the tickets that have changed since."""
    on = str(day)
    for closed, body in store.run("SELECT day, body FROM day_close WHERE day < ? ORDER BY day DESC LIMIT 1", [on]):
        if day - date.fromisoformat(closed) <= _LONGEST_CARRY and (carried := carried_in(body)) is not None:
            tickets = f"{_DRAWN_OR_ENDED} UNION {_GOOD_THROUGH}"
            return _summed([*carried, *_difference(store, (on, on), (closed, closed), tickets, *[closed, on] * 3)])
    return added_up_afresh(store, day)


def added_up_afresh(store: Store, day: date) -> list[Owed]:
    on, tickets = str(day), " UNION ".join([_GOOD_THROUGH, *[_RUNNING] * len(GAMES)])
    running = (value for key, rules in GAMES.items() for value in (key, last_drawn(store, rules)))
    return _difference(store, (on, on), _NEVER, tickets, on, _AFTER_ANY_DAY, *running)


def lapsed_on(store: Store, day: date) -> list[Owed]:
    on, eve = str(day), str(day - timedelta(days=1))
    return _difference(store, (on, eve), (on, on), _GOOD_THROUGH, eve, on)


def carried_in(close_body: str) -> list[Owed] | None:
    """None for a day that format 1 closed."""
    carried = json.loads(close_body).get("carried")
    return None if carried is None else _summed(carried)


def _difference(store: Store, due: Test, less: Test, tickets: str, *values: int | str) -> list[Owed]:
    tests = (value for end, good_through in (due, less) for value in (end, end, end, good_through))
    return _summed(store.run(_DIFFERENCE.format(tickets=tickets), (*tests, *values)))


def _summed(rows: Iterable[Owed]) -> list[Owed]:
    sums: dict[tuple[str, int], tuple[int, int]] = {}
    for game, writer, wins, stakes in rows:
        before = sums.get((game, writer), (0, 0))
        sums[game, writer] = before[0] + wins, before[1] + stakes
    return sorted(((*key, *cents) for key, cents in sums.items() if any(cents)), key=str)
