"""What a ticket is worth now, and why. Looking changes nothing."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from db import models
from pos import claim_code
from pos.counter.game_state import draw_of, last_drawn, open_number
from pos.counter.house import House
from pos.counter.people import LOOK_UP, Session, staff_name
from pos.counter.tickets import Ticket, load_ticket
from pos.games.rules import Ball
from pos.money import dollars
from pos.refusals import Refusal


class Status(StrEnum):
    PENDING = "pending"
    WINNER = "winner"
    LOSER = "loser"
    PAID = "paid"
    VOID = "void"
    EXPIRED = "expired"
    REPLACED = "replaced"


_WINS = """
    SELECT draw.number, draw.balls, win.graded_cents, win.win_cents FROM win CROSS JOIN draw ON draw.id = win.draw_id
    WHERE win.ticket_id = {0} ORDER BY win.draw_id
"""
_REFUSAL_CODES = {
    Status.PENDING: "not_drawn",
    Status.LOSER: "not_a_winner",
    Status.PAID: "already_paid",
    Status.VOID: "voided",
    Status.EXPIRED: "expired",
    Status.REPLACED: "replaced",
}


@dataclass(frozen=True)
class Ending:
    """Who paid or voided a ticket or, for a code that has been replaced, who reprinted it."""

    by: str
    station: int
    at: int
    reason: str


@dataclass(frozen=True)
class Round:
    """One game that a ticket has played."""

    number: int
    balls: tuple[Ball, ...]
    graded_cents: int = 0  # before the aggregate limit
    win_cents: int = 0


@dataclass(frozen=True)
class Verdict:
    ticket: Ticket
    status: Status
    game_open: bool = False  # its first
    being_called: int | None = None  # one of its games that is closed and not yet drawn
    latest: Round | None = None
    wins: tuple[Round, ...] = ()
    last_day: date | None = None
    ending: Ending | None = None

    @property
    def win_cents(self) -> int:
        """So far, if it has games to come."""
        return sum(won.win_cents for won in self.wins)

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Those worth showing: each win, and the latest."""
        return (*self.wins, self.latest) if self.latest and self.latest not in self.wins[-1:] else self.wins

    @property
    def games_played(self) -> int:
        return self.latest.number - self.ticket.first_game + 1 if self.latest else 0

    @property
    def refund_cents(self) -> int:
        """The stakes on its games not played, which a void or a cash-out gives back."""
        return self.ticket.play.price_cents * (self.ticket.games - self.games_played)

    @property
    def due_cents(self) -> int:
        """What paying it, or cashing it out, hands over."""
        return self.win_cents + self.refund_cents

    @property
    def voidable(self) -> bool:
        return self.status is Status.PENDING and self.game_open

    @property
    def running(self) -> bool:
        """A multi-game ticket with games to come."""
        return self.status is Status.PENDING and self.ticket.games > 1

    @property
    def reason(self) -> str:
        ticket, win = self.ticket, dollars(self.win_cents)
        name = f"Ticket {ticket.number}"
        if self.ending:
            return self._how_it_ended(self.ending)
        if self.latest is None:
            state = "is still open" if self.game_open else "has closed and is being called"
            return f"{name} has not been drawn yet: {ticket.play.rules.title} game {ticket.first_game} {state}."
        if self.status is Status.PENDING:
            played = f"{name} has played {self.games_played:,} of its {ticket.games:,} games"
            return f"{played} and won {win} so far. It is paid after game {ticket.last_game}."
        if self.status is Status.EXPIRED:
            return f"{name} won {win}, but the last day to claim it was {self.last_day}."
        if ticket.games > 1:
            how = f"{name} won in {len(self.wins):,} of {ticket.game_name}"
        else:
            how = f"{name} caught {ticket.play.caught(self.latest.balls)} in {ticket.game_name}"
        if (graded := sum(won.graded_cents for won in self.wins)) > self.win_cents:
            return f"{how}. The game's limit cut its prize of {dollars(graded)} to {win}."
        return f"{how} and wins {win}." if self.win_cents else f"{how}, which pays nothing."

    def _how_it_ended(self, end: Ending) -> str:
        number, where = (
            self.ticket.number,
            f"on {self.ticket.settings.when(end.at)} at station {end.station} by {end.by}",
        )
        if self.status is Status.REPLACED:
            return f"This copy of ticket {number} was replaced {where}. Only the newest reprint pays."
        if self.status is Status.VOID:
            return f"Ticket {number} was voided {where}. Reason: {end.reason}"
        act = "cashed out for" if self.refund_cents else "paid"
        return f"Ticket {number} was {act} {dollars(self.due_cents)} {where}."

    def refusal(self) -> Refusal:
        """Why a ticket that is not a winner cannot be paid."""
        return Refusal(_REFUSAL_CODES[self.status], self.reason)


def check_ticket(session: Session, scan: str) -> Verdict:
    code = claim_code.read_code(scan)
    with session.house.reading():
        session.person(LOOK_UP)
        return judge_code(session.house, code)


def judge_code(house: House, code: str) -> Verdict:
    store, claim = house.store, _claim(house, code)
    later = store.newest(models.Claim, ticket_id=claim.ticket_id, issue=claim.issue + 1)
    if later is None:
        return judge(house, claim.ticket_id)
    # A retired code learns nothing of the win.
    entry = store.get(models.Journal, id=later.entry)
    reprint = Ending(staff_name(store, entry.staff_id), entry.station, entry.at, "")
    return Verdict(load_ticket(house, claim.ticket_id), Status.REPLACED, ending=reprint)


def judge_number(house: House, number: int) -> Verdict:
    """For a number that someone typed."""
    if not 1 <= number <= house.store.last_id(models.Ticket):
        raise Refusal("unknown_ticket", f"This house has no ticket {number}.")
    return judge(house, number)


def _claim(house: House, code: str) -> models.Claim:
    if claim := house.store.newest(models.Claim, code_hash=claim_code.fingerprint(code)):
        return claim
    if claim_code.is_practice(code) == house.practice:
        cause = "This house never issued that ticket. Check the casino's name on it."
    elif house.practice:
        cause = "That is a live ticket, and this is the practice house. Sign in to the live house."
    else:
        cause = "That is a practice ticket. It has no value."
    raise Refusal("unknown_ticket", cause)


def judge(house: House, number: int) -> Verdict:
    store, ticket = house.store, load_ticket(house, number)
    rules, ended = ticket.play.rules, store.newest(models.Ending, ticket_id=number)
    selling, drawn = open_number(store, rules), last_drawn(store, rules)
    # A ticket that was voided or cashed out left the games whose stakes it took back.
    played_to = min(drawn, ticket.last_game - (ended.refund_cents // ticket.play.price_cents if ended else 0))
    wins = tuple(
        Round(game, tuple(balls.split()), graded, cents)
        for game, balls, graded, cents in store.run(_WINS.format(store.database.param), [number])
    )
    latest = wins[-1] if wins and wins[-1].number == played_to else None
    if not latest and played_to >= ticket.first_game and (draw := draw_of(store, rules, played_to)):
        latest = Round(played_to, tuple(draw.balls.split()))
    deadline = store.newest(models.Deadline, ticket_id=number) if wins else None
    last_day = date.fromisoformat(deadline.last_day) if deadline else None
    if ended:
        status = Status.VOID if ended.kind == Status.VOID else Status.PAID
    elif drawn < ticket.last_game:
        status = Status.PENDING
    elif not any(won.win_cents for won in wins):
        status = Status.LOSER
    else:
        status = Status.EXPIRED if last_day and house.today() > last_day else Status.WINNER
    calling = drawn + 1 < selling and ticket.first_game <= drawn + 1 <= ticket.last_game
    return Verdict(
        ticket=ticket,
        status=status,
        game_open=selling == ticket.first_game,
        being_called=drawn + 1 if calling else None,
        latest=latest,
        wins=wins,
        last_day=last_day,
        ending=Ending(staff_name(store, ended.staff_id), ended.station, ended.at, ended.reason) if ended else None,
    )
