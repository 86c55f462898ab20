"""Recording how a game ended, and grading every ticket on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from db import models
from db.store import Store
from pos.counter.account_wins import credit_wins
from pos.counter.command import Command
from pos.counter.game_state import LOST, Result, closed_game, draw_of, last_drawn, limit_of, load_result
from pos.counter.house import House
from pos.counter.settings import Settings
from pos.counter.tickets import stored_bet, stored_play
from pos.games.limit import apply_limit
from pos.games.rules import Ball, Rules

# Far above any limit. It keeps a freak chart from overflowing the database, which would leave a game undrawable.
_MOST_STORED_CENTS = 10**13
_IN_PLAY = """
    FROM ticket WHERE game = ? AND last_game >= ? AND first_game <= ?
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id AND last_game - games_left < ?)
"""
_LARGE_RUNNING = """
    SELECT ticket_id, win_cents FROM win CROSS JOIN ticket ON ticket.id = ticket_id
    WHERE draw_id = ? AND win_cents >= ? AND last_game > first_game ORDER BY ticket_id
"""
_STAKE = "price_cents / (last_game - first_game + 1)"


@dataclass(frozen=True)
class Grade:
    graded_cents: int = 0
    win_cents: int = 0
    refund_cents: int = 0


def write_on(store: Store, rules: Rules, number: int) -> tuple[int, int]:
    """How many tickets are in play on a game, and what they stake on it."""
    tickets, cents = store.run(*_in_play(f"COUNT(*), COALESCE(SUM({_STAKE}), 0)", rules, number))[0]
    return tickets, cents


def grades(house: House, rules: Rules, number: int, balls: Sequence[Ball], *, quick: bool = True) -> dict[int, Grade]:
    """What each ticket gets from a game, leaving out the losers. With no balls, the game is cancelled."""
    if not balls:
        rows = house.store.run(*_in_play(f"id, {_STAKE}", rules, number))
        return {ticket: Grade(refund_cents=stake) for ticket, stake in rows}
    chart, drawn, graded = cache(house.chart), frozenset(balls), {}
    for ticket, marks, bet, sold_on in house.store.run(*_in_play("id, marks, bet, chart_id", rules, number)):
        cents = rules.quick_win_cents(marks, stored_bet(bet), chart(sold_on).cents_per_dollar, drawn) if quick else None
        if cents is None:
            cents = stored_play(rules.key, marks, bet).win_cents(chart(sold_on), balls)
        if cents:
            graded[ticket] = min(cents, _MOST_STORED_CENTS)
    wins = apply_limit(graded, limit_of(house.store, rules, number, house.settings()))
    return {ticket: Grade(graded[ticket], cents) for ticket, cents in wins.items()}


def end_game(command: Command, rules: Rules, number: int, balls: Sequence[Ball], method: str) -> Result:
    """Draw it, cancel it or, if it has ended before, correct it."""
    draw = _record(command, rules, number, balls, method)
    won = sorted(grades(command.house, rules, number, balls).items())
    command.entry.add_many(
        models.Win, [{"ticket_id": ticket, "draw_id": draw.id, **vars(grade)} for ticket, grade in won]
    )
    _fix_deadlines(command, rules, number)
    credit_wins(command, _finished_on_account(command.store, rules, number))
    pass_lost_games(command, rules)
    return replace(load_result(command.store, draw), large_running=large_running(command.store, draw, command.settings))


def large_running(store: Store, draw: models.Draw, settings: Settings) -> tuple[tuple[int, int], ...]:
    """Multi-game tickets with a large win on this draw, and the wins."""
    return tuple(store.run(_LARGE_RUNNING, (draw.id, max(settings.cents("approve_wins_over"), 1))))


def pass_lost_games(command: Command, rules: Rules) -> None:
    while (waiting := closed_game(command.store, rules)) and waiting.method == LOST:
        _record(command, rules, waiting.number, (), LOST)


def _record(command: Command, rules: Rules, number: int, balls: Sequence[Ball], method: str) -> models.Draw:
    earlier = draw_of(command.store, rules, number)
    return command.entry.add(
        models.Draw,
        game=rules.key,
        number=number,
        revision=earlier.revision + 1 if earlier else 1,
        outcome="drawn" if balls else LOST if method == LOST else "cancelled",
        method=method,
        balls=" ".join(balls),
        day=command.business_day().isoformat(),
        staff_id=command.person.id or None,
        at=command.at,
    )


def _fix_deadlines(command: Command, rules: Rules, number: int) -> None:
    today = command.business_day()
    last_day = cache(lambda sold_under: command.house.settings(sold_under).last_day_to_claim(today).isoformat())
    undated = "NOT EXISTS (SELECT 1 FROM deadline WHERE deadline.ticket_id = ticket.id)"
    rows = _finished_winners(command.store, rules, number, "id, settings_id", undated)
    command.entry.add_many(models.Deadline, [{"ticket_id": t, "last_day": last_day(sold)} for t, sold in rows])


def _finished_on_account(store: Store, rules: Rules, number: int) -> list[tuple[int, int]]:
    if not store.last_id(models.AccountTicket):
        return []
    account = "(SELECT account_id FROM account_ticket WHERE ticket_id = ticket.id)"
    return _finished_winners(store, rules, number, f"{account}, id", f"EXISTS {account}")


def _finished_winners(store: Store, rules: Rules, number: int, columns: str, which: str) -> list[tuple[int, int]]:
    """Two columns, in their order, of this game's tickets that have something to claim and play no more."""
    sql, values = _in_play(columns, rules, number)
    sql += f" AND last_game <= ? AND EXISTS (SELECT 1 FROM win WHERE win.ticket_id = ticket.id) AND {which}"
    return store.run(f"{sql} ORDER BY 1, 2", (*values, last_drawn(store, rules)))


def _in_play(columns: str, rules: Rules, number: int) -> tuple[str, tuple[str, int, int, int]]:
    return f"SELECT {columns} {_IN_PLAY}", (rules.key, number, number, number)
