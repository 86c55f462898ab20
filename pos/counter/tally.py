"""All that the public may know of the games. It holds nothing of tickets, money taken or staff."""

from dataclasses import dataclass

from db import models
from db.store import Store, name_of
from pos.counter.charts import HouseChart, charts_in_force
from pos.counter.game_state import (
    Countdown,
    closed_game,
    countdown,
    draw_of,
    last_drawn,
    last_event_at,
    limit_of,
    open_number,
)
from pos.counter.house import House
from pos.counter.settings import Settings
from pos.counter.stops import MOVED, stop_in_force
from pos.games import GAMES
from pos.games.rules import Ball, Rules
from pos.refusals import Refusal

CLOSED, DRAWN, CANCELLED = "closed", "drawn", "cancelled"

_MOST_POSTED = 4
_SOURCES = (
    *(models.GameClose, models.Closing, models.Call, models.Draw, models.GameLimit),
    *(models.SettingsVersion, models.ChartVersion, models.Stop),
)
_VERSION = "SELECT " + ", ".join(f'(SELECT MAX(id) FROM "{name_of(table)}")' for table in _SOURCES)


@dataclass(frozen=True)
class Posting:
    """A game that has closed."""

    number: int
    state: str  # closed while it is being called; then drawn, cancelled, or lost in a restore
    balls: tuple[Ball, ...]  # in the order called
    corrected: bool
    at: int  # its last event


@dataclass(frozen=True)
class GameTally:
    rules: Rules
    open_number: int
    countdown: Countdown | None
    posted: tuple[Posting, ...]  # the newest first
    charts: tuple[HouseChart, ...]
    limit_cents: int


@dataclass(frozen=True)
class Tally:
    version: tuple[int | None, ...]
    settings: Settings
    games: tuple[GameTally, ...]


def read_tally(house: House, known: Tally | None = None) -> Tally:
    """Cheap enough to poll: while nothing public has been written, the answer is `known` itself."""
    with house.reading() as store:
        [version] = store.run(_VERSION)
        if known and known.version == version:
            return known
        if move := stop_in_force(store, MOVED):
            raise Refusal("retired", f"This house has moved to {move['to']}. Start the board again.")
        settings = house.settings()
        return Tally(version, settings, tuple(_game(store, rules, settings) for rules in GAMES.values()))


def _game(store: Store, rules: Rules, settings: Settings) -> GameTally:
    number, drawn, posted = open_number(store, rules), last_drawn(store, rules), []
    if closed := closed_game(store, rules):
        posted.append(Posting(closed.number, CLOSED, closed.balls, False, last_event_at(store, closed)))
    for past in range(drawn, max(drawn - _MOST_POSTED + len(posted), 0), -1):
        if draw := draw_of(store, rules, past):
            posted.append(Posting(past, draw.outcome, tuple(draw.balls.split()), draw.revision > 1, draw.at))
    limit = limit_of(store, rules, number, settings).aggregate_cents
    return GameTally(
        rules, number, countdown(store, rules, number), tuple(posted), charts_in_force(store, rules), limit
    )
