"""Recording a draw, and grading every ticket on it."""

from collections.abc import Sequence
from functools import cache

from db import models
from db.store import Store
from pos.counter.command import Command
from pos.counter.game_state import ClosedGame, Result, limit_of, load_result
from pos.counter.tickets import stored_play
from pos.games.limit import apply_limit
from pos.games.rules import Ball, Rules

# Far above any limit. It keeps a freak chart from overflowing the database, which would leave a game undrawable.
_MOST_STORED_CENTS = 10**13
_IN_PLAY = """
    FROM ticket WHERE game = {0} AND last_game >= {0} AND first_game <= {0}
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id)
"""


def write_on(store: Store, rules: Rules, number: int) -> tuple[int, int]:
    """How many tickets are in play on a game, and what they stake on it."""
    sql = "SELECT COUNT(*), COALESCE(SUM(price_cents / (last_game - first_game + 1)), 0)" + _IN_PLAY.format(
        store.database.param
    )
    tickets, cents = store.run(sql, (rules.key, number, number))[0]
    return tickets, cents


def grade_game(command: Command, game: ClosedGame, balls: Sequence[Ball], method: str) -> Result:
    store, rules, today = command.store, game.rules, command.business_day()
    draw = command.entry.add(
        models.Draw,
        game=rules.key,
        number=game.number,
        revision=1,
        outcome="drawn",
        method=method,
        balls=" ".join(balls),
        day=today.isoformat(),
        staff_id=command.person.id,
        at=command.at,
    )
    chart, slot = cache(command.house.chart), store.database.param
    graded: dict[int, int] = {}
    finishing: dict[int, int] = {}  # tickets that have won and now play no more, with their settings
    won_before = "first_game < last_game AND EXISTS (SELECT 1 FROM win WHERE win.ticket_id = ticket.id)"
    sql = f"SELECT id, marks, bet, chart_id, settings_id, last_game, {won_before} {_IN_PLAY.format(slot)} ORDER BY id"
    for ticket, marks, bet, chart_id, settings_id, last, won in store.run(sql, (rules.key, game.number, game.number)):
        if cents := stored_play(rules.key, marks, bet).win_cents(chart(chart_id), balls):
            graded[ticket] = min(cents, _MOST_STORED_CENTS)
        if last == game.number and (cents or won):
            finishing[ticket] = settings_id
    wins = apply_limit(graded, limit_of(store, rules, game.number, command.settings))
    command.entry.add_many(
        models.Win,
        [
            {"ticket_id": t, "draw_id": draw.id, "graded_cents": graded[t], "win_cents": cents}
            for t, cents in wins.items()
        ],
    )
    settings = cache(command.house.settings)
    command.entry.add_many(
        models.Deadline,
        [
            {"ticket_id": t, "last_day": settings(sold).last_day_to_claim(today).isoformat()}
            for t, sold in finishing.items()
        ],
    )
    return load_result(store, draw)
