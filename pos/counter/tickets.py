"""A sold ticket as a record, and the form in which its marks and bet are stored."""

import json
from dataclasses import asdict, dataclass
from datetime import date

from db import models
from pos.counter.game_state import limit_of
from pos.counter.house import House
from pos.counter.people import staff_name
from pos.counter.settings import Settings
from pos.games import GAMES
from pos.games.chart import Chart
from pos.games.limit import Limit
from pos.games.play import Play
from pos.games.rules import Bet


@dataclass(frozen=True)
class Ticket:
    """Its chart and settings are those in force when it was sold."""

    number: int
    play: Play
    first_game: int
    last_game: int
    price_cents: int
    quick_pick: bool
    writer: str
    station: int
    sold_at: int
    limit: Limit
    chart: Chart
    settings: Settings

    @property
    def game_name(self) -> str:
        return f"{self.play.rules.title} game {self.first_game}"

    @property
    def good_through(self) -> date:
        """The earliest that a win could lapse. A game drawn on a later day gives longer."""
        return self.settings.last_day_to_claim(self.settings.business_date(self.sold_at))


def write_bet(bet: Bet) -> str:
    return json.dumps(asdict(bet), separators=(",", ":"))


def stored_play(game: str, marks: str, bet: str) -> Play:
    rules = GAMES[game]
    return Play(rules, rules.read_marks(marks), Bet(**json.loads(bet)))


def load_ticket(house: House, number: int) -> Ticket:
    row = house.store.get(models.Ticket, id=number)
    play, settings = stored_play(row.game, row.marks, row.bet), house.settings(row.settings_id)
    return Ticket(
        number=row.id,
        play=play,
        first_game=row.first_game,
        last_game=row.last_game,
        price_cents=row.price_cents,
        quick_pick=bool(row.quick_pick),
        writer=staff_name(house.store, row.staff_id),
        station=row.station,
        sold_at=row.at,
        limit=limit_of(house.store, play.rules, row.first_game, settings),
        chart=house.chart(row.chart_id),
        settings=settings,
    )
