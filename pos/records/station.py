"""What a station keeps in view: a member of staff's window, or a player's terminal."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from pos.games.limit import Limit
from pos.games.patterns import Pattern
from pos.i18n import Reader
from pos.records.games import ClosedGame, Countdown, HousePayTable, Result
from pos.records.outlets import Outlet
from pos.records.people import Person
from pos.records.players.accounts import AccountSlip, AccountStatement, Runner, TipSlip
from pos.records.players.board import BoardGame
from pos.records.players.terminal import ComputerTicket
from pos.records.print_jobs import Unprinted
from pos.records.receipts import Receipt, Void
from pos.records.shifts import Shift
from pos.records.verdicts import Verdict
from pos.settings.devices import Devices
from pos.settings.house import Settings

Business = Receipt | Void | AccountSlip | TipSlip


@dataclass(frozen=True)
class UnconfirmedTransaction:
    """The last transaction before a crash. It is recorded, but may not have printed or moved its cash."""

    entry: int
    business: Business
    by: str
    at: int

    @property
    def net_cents(self) -> int:
        """Cash into the drawer."""
        return self.business.cash_cents if isinstance(self.business, Receipt) else self.business.net_cents

    @property
    def lines(self) -> list[str]:
        return self.business.lines(most=6) if isinstance(self.business, Receipt) else [self.business.line]


@dataclass(frozen=True)
class GameState:
    open_number: int
    tickets: int
    write_cents: int
    pay_tables: tuple[HousePayTable, ...]
    limit: Limit
    closed: ClosedGame | None
    results: tuple[Result, ...]  # the newest first
    countdown: Countdown | None
    patterns: tuple[Pattern, ...]


@dataclass(frozen=True)
class StationState:
    entry: int
    today: date
    person: Person
    settings: Settings
    shift: Shift | None
    games: Mapping[str, GameState]
    devices: Devices
    unprinted: tuple[Unprinted, ...]
    unconfirmed: UnconfirmedTransaction | None
    restored: bool  # and not yet resumed
    halted: tuple[str, ...]  # what a failed check found, until a manager has seen it
    runners: tuple[Runner, ...]
    in_use: frozenset[str]  # the optional parts, such as accounts, that are on or still hold someone's money
    clock_warning: str
    unusual_cents: int  # a cash amount this large is questioned
    reader: Reader  # this person's language, and the house's locale
    outlet: Outlet | None = None  # this station's
    email_trouble: str = ""  # only for those who read the house's books

    @property
    def has_drawer(self) -> bool:
        return self.shift is not None and self.shift.owner_id == self.person.id


@dataclass(frozen=True)
class PlayerView:
    entry: int
    statement: AccountStatement
    tickets: tuple[Verdict, ...]  # the account's latest, the newest first
    games: Mapping[str, BoardGame]
    runners: tuple[str, ...]
    sums: Mapping[str, int]  # this visit's, by kind of transfer
    tickets_to_play: int
    computer_tickets: tuple[ComputerTicket, ...] = ()  # in practice, on the same games as `tickets`
