"""All that the public may know of the games. It holds nothing of tickets, money taken or staff."""

from dataclasses import dataclass

from pos.games.rules import Ball, Cell, Rules
from pos.records.games import Countdown, HousePayTable
from pos.records.meters import Meter, MeterWin
from pos.settings.house import Settings

CLOSED, CANCELLED = "closed", "cancelled"


@dataclass(frozen=True)
class PostedGame:
    """A game that has closed."""

    number: int
    state: str  # closed while it is being called; then drawn, canceled, or lost in a restore
    balls: tuple[Ball, ...]  # in the order called
    corrected: bool
    at: int  # its last event
    sealed: bool = False  # the game clock is calling it


@dataclass(frozen=True)
class BoardGame:
    rules: Rules
    open_number: int
    countdown: Countdown | None
    posted: tuple[PostedGame, ...]  # the newest first
    pay_tables: tuple[HousePayTable, ...]
    limit_cents: int
    meter_wins: tuple[MeterWin, ...] = ()  # in the last game drawn
    earlier_pay_table: bool = False  # some tickets in play were sold on one that has since been changed

    @property
    def meters(self) -> list[Meter]:
        """Those on sale."""
        return [meter for each in self.pay_tables for meter in each.meters if meter.on_sale]


@dataclass(frozen=True)
class BoardState:
    version: tuple[int | None, ...]
    settings: Settings
    games: tuple[BoardGame, ...]


@dataclass(frozen=True)
class PastGame:
    """A game that has closed, for someone who looks it up."""

    number: int
    state: str  # as a `PostedGame`'s
    balls: tuple[Ball, ...]  # only those that have been called
    at: int  # when it first ended or, until then, its last event
    corrected_at: int | None = None
    first_balls: tuple[Ball, ...] = ()  # as first posted, if it was corrected


@dataclass(frozen=True)
class PastGames:
    games: tuple[PastGame, ...]  # the newest first
    more: bool  # there are earlier ones


@dataclass(frozen=True)
class NumberCounts:
    """How often each number on the card came up in the latest games that were drawn."""

    games: int
    counts: tuple[tuple[Cell, int], ...]  # of those that did
