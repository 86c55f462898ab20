"""Wins and refunds that were owed to players at a day's end, and those that expired that day."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from db import models
from db.dated_rows import dated, day_of
from db.store import Store
from pos.counter.core.business_days import close_of, last_close
from pos.counter.core.game_state import last_drawn
from pos.games import GAMES
from pos.records.office.accounting import UnpaidTicket
from pos.records.verdicts import HELD

Owed = tuple[str, int, int, int]  # a game, a writer, and their wins and refunds

_LONGEST_CARRY = timedelta(days=60)  # beyond it, adding up afresh is less work


_LAST_DAY = "(SELECT MAX(last_day) FROM deadline WHERE ticket_id = ticket.id)"
# A later hold or date correction can lengthen the time to claim, and must not change what a closed day shows.
_LAST_DAY_THEN = "(SELECT MAX(last_day) FROM deadline WHERE ticket_id = ticket.id AND deadline.entry <= :entry)"


def _was_owed(at_end_of: str, good_through: str, last_day: str = _LAST_DAY) -> str:
    """SQL for 1 if a win was unpaid at one day's end, and could be claimed through another day. Otherwise 0."""
    return f"""CASE WHEN {day_of("draw")} <= {at_end_of} AND (ending.id IS NULL OR {day_of("ending")} > {at_end_of})
        AND NOT EXISTS (
            SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
            AND later.revision > draw.revision AND {day_of("later")} <= {at_end_of}
        )
        AND COALESCE({last_day}, {good_through}) >= {good_through}
    THEN 1 ELSE 0 END"""


def _not_ended(table: str, by: str) -> str:
    return (
        f"NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = {table}.ticket_id AND {day_of('ending')} <= {by})"
    )


def _sums(tickets: str, carried: str, last_day: str = _LAST_DAY) -> str:
    """By game and writer: how far what is owed on these tickets exceeds `carried`, and what expired that day."""
    return f"""
        WITH judged AS MATERIALIZED (
            SELECT ticket.game, ticket.staff_id, win.win_cents AS won, win.refund_cents AS back, {carried} AS carried,
                {_was_owed(":day", ":day", last_day)} AS due,
                {_was_owed(":day", ":eve", last_day)} AS due_or_just_lapsed
            FROM ({tickets}) AS chosen CROSS JOIN ticket CROSS JOIN win CROSS JOIN draw
            LEFT JOIN ending ON ending.ticket_id = ticket.id
            WHERE ticket.id = chosen.ticket_id AND win.ticket_id = ticket.id AND draw.id = win.draw_id
        ) SELECT game, staff_id, SUM((due - carried) * won), SUM((due - carried) * back),
            SUM((due_or_just_lapsed - due) * won), SUM((due_or_just_lapsed - due) * back) FROM judged GROUP BY 1, 2
    """


_SINCE_THE_CLOSE = "BETWEEN :first_open AND :day"
# A ticket that was both sold and ended since the close changes nothing. `+ 0` keeps SQLite on the index of days.
_CHANGE = _sums(
    f"""
    SELECT ticket_id FROM draw AS later CROSS JOIN draw CROSS JOIN win
    WHERE {dated("later", _SINCE_THE_CLOSE)} AND draw.game = later.game AND draw.number = later.number
    AND win.draw_id = draw.id AND {_not_ended("win", ":day")}
    UNION SELECT ticket_id FROM deadline
    WHERE last_day >= :closed AND last_day < :day AND {_not_ended("deadline", ":closed")}
    UNION SELECT ticket_id FROM ending WHERE {dated("ending", _SINCE_THE_CLOSE)} AND ticket_id + 0 <= :last_ticket
    """,
    carried=_was_owed(":closed", ":closed"),
)
_UNENDED = f"SELECT ticket_id FROM deadline WHERE last_day >= :eve AND {_not_ended('deadline', ':day')}"
_RUNNING = "".join(
    f" UNION SELECT id FROM ticket WHERE game = '{game}' AND last_game > :{game}_drawn" for game in GAMES
)
# One that was cashed out after a correction took its win away has no deadline, but was owed that win until then.
_ENDED_EARLY_SINCE = f"""
    UNION SELECT ticket_id FROM ending WHERE {dated("ending", "> :day")}
    AND NOT EXISTS (SELECT 1 FROM deadline WHERE deadline.ticket_id = ending.ticket_id)
"""
_MAY_BE_OWED = _UNENDED + _RUNNING + _ENDED_EARLY_SINCE
_AFRESH = _sums(_MAY_BE_OWED, carried="0")
_LAPSED = _sums(f"{_UNENDED} AND last_day < :day GROUP BY 1", "0", _LAST_DAY_THEN)
_BY_TICKET = f"""
    SELECT ticket.id, ticket.game, MIN({day_of("draw")}), {_LAST_DAY_THEN}, SUM(win.win_cents), SUM(win.refund_cents)
    FROM ({_MAY_BE_OWED}) AS chosen CROSS JOIN ticket CROSS JOIN win CROSS JOIN draw
    LEFT JOIN ending ON ending.ticket_id = ticket.id
    WHERE ticket.id = chosen.ticket_id AND win.ticket_id = ticket.id AND draw.id = win.draw_id
    AND win.win_cents + win.refund_cents > 0 AND {_was_owed(":day", ":day", _LAST_DAY_THEN)} = 1
    GROUP BY ticket.id, ticket.game ORDER BY 1
"""


class Unclaimed(NamedTuple):
    owed: list[Owed]
    lapsed: list[Owed]


def unclaimed_at(store: Store, day: date) -> Unclaimed:
    """From the last day that was closed, whose figure it kept, and the tickets that have changed since."""
    close = last_close(store, before=day)
    closed = date.fromisoformat(close.day) if close else day
    carried = carried_in(close.body) if close and day - closed <= _LONGEST_CARRY else None
    if carried is None:
        return added_up_afresh(store, day)
    owed, last_ticket = carried
    first_open = closed + timedelta(days=1)
    change = _run(store, _CHANGE, day, closed=str(closed), first_open=str(first_open), last_ticket=last_ticket)
    return Unclaimed(_summed([*owed, *change.owed]), change.lapsed)


def added_up_afresh(store: Store, day: date) -> Unclaimed:
    return _run(store, _AFRESH, day, **_drawn(store))


def expired_between(store: Store, closed: date, day: date, entry: int) -> tuple[int, int]:
    """The wins and the refunds that expired after `closed` and through `day`, as of that journal entry."""
    rows = store.run(_LAPSED, day=str(day), eve=str(closed), entry=entry)
    return sum(row[4] for row in rows), sum(row[5] for row in rows)


def unpaid_tickets(store: Store, day: date) -> tuple[UnpaidTicket, ...]:
    """At the day's end."""
    close = close_of(store, day)
    rows = store.run(_BY_TICKET, day=str(day), eve=str(day), entry=close.entry if close else 2**62, **_drawn(store))
    return tuple(
        UnpaidTicket(
            ticket,
            game,
            date.fromisoformat(won_on),
            None if last_day in (None, str(HELD)) else date.fromisoformat(last_day),
            wins,
            refunds,
        )
        for ticket, game, won_on, last_day, wins, refunds in rows
    )


def _drawn(store: Store) -> dict[str, int]:
    return {f"{key}_drawn": last_drawn(store, rules) for key, rules in GAMES.items()}


def to_carry(store: Store, day: date) -> dict[str, object]:
    """For the body of its close."""
    return {"carried": unclaimed_at(store, day).owed, "last_ticket": store.last_id(models.Ticket)}


def carried_in(close_body: str) -> tuple[list[Owed], int] | None:
    """What was owed, and the last ticket then sold. None for a day that format 1 closed."""
    body = json.loads(close_body)
    return (_summed(body["carried"]), body["last_ticket"]) if "carried" in body else None


def _run(store: Store, sql: str, day: date, **values: int | str) -> Unclaimed:
    rows = store.run(sql, day=str(day), eve=str(day - timedelta(days=1)), **values)
    return Unclaimed(_summed(row[:4] for row in rows), _summed((*row[:2], *row[4:]) for row in rows))


def _summed(rows: Iterable[Owed]) -> list[Owed]:
    sums: dict[tuple[str, int], tuple[int, int]] = {}
    for game, writer, wins, wagers in rows:
        before = sums.get((game, writer), (0, 0))
        sums[game, writer] = before[0] + wins, before[1] + wagers
    return sorted(((*key, *cents) for key, cents in sums.items() if any(cents)), key=str)
