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

_IN_PLAY = """
    FROM ticket WHERE game = {0} AND last_game >= {0} AND first_game <= {0}
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id)
"""


def write_on(store: Store, rules: Rules, number: int) -> tuple[int, int]:
    """How many tickets are in play on a game, and what they cost."""
    sql = "SELECT COUNT(*), COALESCE(SUM(price_cents), 0)" + _IN_PLAY.format(store.database.param)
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
    chart, settings = cache(command.house.chart), cache(command.house.settings)
    graded: dict[int, int] = {}
    last_days: dict[int, str] = {}
    sql = "SELECT id, marks, bet, chart_id, settings_id" + _IN_PLAY.format(store.database.param) + "ORDER BY id"
    for ticket, marks, bet, chart_id, settings_id in store.run(sql, (rules.key, game.number, game.number)):
        if cents := stored_play(rules.key, marks, bet).win_cents(chart(chart_id), balls):
            graded[ticket] = cents
            last_days[ticket] = settings(settings_id).last_day_to_claim(today).isoformat()
    wins = apply_limit(graded, limit_of(store, rules, game.number, command.settings))
    command.entry.add_many(
        models.Win,
        [
            {
                "ticket_id": ticket,
                "draw_id": draw.id,
                "graded_cents": graded[ticket],
                "win_cents": cents,
                "last_day": last_days[ticket],
            }
            for ticket, cents in wins.items()
        ],
    )
    return load_result(store, draw)
