"""Where each game stands: which number is selling, which awaits its balls, and how the others ended."""

from dataclasses import dataclass
from datetime import date

from db import models
from db.store import Store
from pos.counter.setting_list import BLOWER, RANDOM
from pos.counter.settings import Settings
from pos.counter.stops import before_restore
from pos.games import GAMES
from pos.games.limit import Limit
from pos.games.rules import Ball, Rules

LOST = "lost"  # the method of a game that was played between a backup and its restore, and has no ticket here
# SQL that is true of a `draw` row which no correction has replaced.
DRAW_HOLDS = """NOT EXISTS (
    SELECT 1 FROM draw AS later
    WHERE later.game = draw.game AND later.number = draw.number AND later.revision > draw.revision
)"""


@dataclass(frozen=True)
class ClosedGame:
    """Closed, and not yet drawn."""

    rules: Rules
    number: int
    method: str
    balls: tuple[Ball, ...]

    @property
    def complete(self) -> bool:
        return len(self.balls) == self.rules.balls_in_draw


@dataclass(frozen=True)
class Result:
    rules: Rules
    number: int
    method: str
    balls: tuple[Ball, ...]
    drawn_at: int
    day: date
    winners: int
    wins_cents: int
    cut_cents: int  # what the aggregate limit took off
    refunds_cents: int
    revision: int
    large_running: tuple[tuple[int, int], ...] = ()  # multi-game tickets with a large win, for the caller to announce

    @property
    def cancelled(self) -> bool:
        return not self.balls and self.method != LOST


def open_number(store: Store, rules: Rules) -> int:
    last = store.newest(models.GameClose, "number", game=rules.key)
    return last.number + 1 if last else 1


def last_drawn(store: Store, rules: Rules) -> int:
    """0 before the first draw."""
    last = store.newest(models.Draw, "number", game=rules.key)
    return last.number if last else 0


def closed_game(store: Store, rules: Rules) -> ClosedGame | None:
    last = store.newest(models.GameClose, game=rules.key, number=last_drawn(store, rules) + 1)
    if last is None:
        return None
    balls: list[Ball] = []
    for call in store.matching(models.Call, game=rules.key, number=last.number):
        if call.ball is None:
            balls.pop()
        else:
            balls.append(call.ball)
    # The original house may have drawn it already, so its balls come from paper and not from a second draw.
    method = BLOWER if last.method == RANDOM and before_restore(store, last.entry) else last.method
    return ClosedGame(rules, last.number, method, tuple(balls))


def draw_of(store: Store, rules: Rules, number: int) -> models.Draw | None:
    return store.newest(models.Draw, "revision", game=rules.key, number=number)


def load_result(store: Store, draw: models.Draw) -> Result:
    winners, paid, graded, refunds = store.run(
        "SELECT COUNT(NULLIF(win_cents, 0)), COALESCE(SUM(win_cents), 0), COALESCE(SUM(graded_cents), 0), "
        f"COALESCE(SUM(refund_cents), 0) FROM win WHERE draw_id = {store.database.param}",
        [draw.id],
    )[0]
    balls, day = tuple(draw.balls.split()), date.fromisoformat(draw.day)
    figures = (winners, paid, graded - paid, refunds)
    return Result(GAMES[draw.game], draw.number, draw.method, balls, draw.at, day, *figures, draw.revision)


def limit_of(store: Store, rules: Rules, number: int, settings: Settings) -> Limit:
    """The limit that the game's first ticket fixed or, until it has one, the setting."""
    row = store.newest(models.GameLimit, game=rules.key, number=number)
    return Limit(row.aggregate_cents, row.small_win_cents) if row else settings.limit(rules)
