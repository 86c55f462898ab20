"""Wins and refunds that were owed to players at a day's end, and those that lapsed on it."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from db import models
from db.store import Store
from pos.counter.game_state import last_drawn
from pos.games import GAMES

Owed = tuple[str, int, int, int]  # a game, a writer, and their wins and refunds

_AFTER_ANY_DAY = "A"
_LONGEST_CARRY = timedelta(days=60)  # beyond it, adding up afresh is less work
_WAS_DUE = f"""(
    CASE WHEN draw.day <= ? AND (ending.day IS NULL OR ending.day > ?) AND NOT EXISTS (
        SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.day <= ?
    ) AND COALESCE((SELECT MAX(last_day) FROM deadline WHERE ticket_id = ticket.id), '{_AFTER_ANY_DAY}') >= ?
    THEN 1 ELSE 0 END
)"""
_SUMS = f"""
    WITH judged AS MATERIALIZED (
        SELECT ticket.game, ticket.staff_id, win.win_cents AS won, win.refund_cents AS back,
            {_WAS_DUE} AS due, {_WAS_DUE} AS due_or_just_lapsed, {_WAS_DUE} AS carried
        FROM ({{tickets}}) AS chosen CROSS JOIN ticket ON ticket.id = chosen.ticket_id
        CROSS JOIN win ON win.ticket_id = ticket.id CROSS JOIN draw ON draw.id = win.draw_id
        LEFT JOIN ending ON ending.ticket_id = ticket.id
    ) SELECT game, staff_id, SUM((due - carried) * won), SUM((due - carried) * back),
        SUM((due_or_just_lapsed - due) * won), SUM((due_or_just_lapsed - due) * back) FROM judged GROUP BY 1, 2
"""
_NOT_ENDED = "NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = {}.ticket_id AND ending.day <= ?)"
_GOOD_THROUGH = (
    f"SELECT ticket_id FROM deadline WHERE last_day >= ? AND last_day < ? AND {_NOT_ENDED.format('deadline')}"
)
_RUNNING = "SELECT id FROM ticket WHERE game = ? AND last_game > ?"
# A ticket that was both sold and ended since the close changes nothing.
_CHANGED = f"""
    SELECT ticket_id FROM draw AS later CROSS JOIN draw ON draw.game = later.game AND draw.number = later.number
    CROSS JOIN win ON win.draw_id = draw.id WHERE later.day > ? AND later.day <= ? AND {_NOT_ENDED.format("win")}
    UNION {_GOOD_THROUGH} UNION SELECT ticket_id FROM ending WHERE day > ? AND day <= ? AND ticket_id + 0 <= ?
"""


class Unclaimed(NamedTuple):
    owed: list[Owed]
    lapsed: list[Owed]


def unclaimed_at(store: Store, day: date) -> Unclaimed:
    """From the last day that was closed, whose figure it kept, and the tickets that have changed since."""
    on = str(day)
    for closed, body in store.run("SELECT day, body FROM day_close WHERE day < ? ORDER BY day DESC LIMIT 1", [on]):
        if day - date.fromisoformat(closed) <= _LONGEST_CARRY and (carried := carried_in(body)):
            change = _sums(store, day, closed, _CHANGED, *[closed, on, on] * 2, closed, on, carried[1])
            return Unclaimed(_summed([*carried[0], *change.owed]), change.lapsed)
    return added_up_afresh(store, day)


def added_up_afresh(store: Store, day: date) -> Unclaimed:
    tickets = " UNION ".join([_GOOD_THROUGH, *[_RUNNING] * len(GAMES)])
    running = (value for key, rules in GAMES.items() for value in (key, last_drawn(store, rules)))
    return _sums(store, day, "", tickets, str(day - timedelta(days=1)), _AFTER_ANY_DAY, str(day), *running)


def to_carry(store: Store, day: date) -> dict[str, object]:
    """For the body of its close."""
    return {"carried": unclaimed_at(store, day).owed, "last_ticket": store.last_id(models.Ticket)}


def carried_in(close_body: str) -> tuple[list[Owed], int] | None:
    """What was owed, and the last ticket then sold. None for a day that format 1 closed."""
    body = json.loads(close_body)
    return (_summed(body["carried"]), body["last_ticket"]) if "carried" in body else None


def _sums(store: Store, day: date, closed: str, tickets: str, *values: int | str) -> Unclaimed:
    on, eve = str(day), str(day - timedelta(days=1))
    # For each: the day's end at which a win is judged, and the day through which it must be good.
    tests = (value for end, through in ((on, on), (on, eve), (closed, closed)) for value in (end, end, end, through))
    rows = store.run(_SUMS.format(tickets=tickets), (*tests, *values))
    return Unclaimed(_summed(row[:4] for row in rows), _summed((*row[:2], *row[4:]) for row in rows))


def _summed(rows: Iterable[Owed]) -> list[Owed]:
    sums: dict[tuple[str, int], tuple[int, int]] = {}
    for game, writer, wins, stakes in rows:
        before = sums.get((game, writer), (0, 0))
        sums[game, writer] = before[0] + wins, before[1] + stakes
    return sorted(((*key, *cents) for key, cents in sums.items() if any(cents)), key=str)
