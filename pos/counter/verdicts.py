"""What a ticket is worth now, and why. Looking changes nothing."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from db import models
from pos import claim_code
from pos.counter.game_state import draw_of, open_number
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
class Verdict:
    ticket: Ticket
    status: Status
    game_open: bool
    balls: tuple[Ball, ...]  # empty until the game is drawn
    win_cents: int
    graded_cents: int  # before the aggregate limit
    last_day: date | None
    ending: Ending | None

    @property
    def voidable(self) -> bool:
        return self.status is Status.PENDING and self.game_open

    @property
    def caught(self) -> str:
        play = self.ticket.play
        return f"{play.best_catch(self.balls)} of {play.spots}"

    @property
    def reason(self) -> str:
        ticket, win = self.ticket, dollars(self.win_cents)
        name = f"Ticket {ticket.number}"
        if self.ending:
            end = self.ending
            where = f"on {ticket.settings.when(end.at)} at station {end.station} by {end.by}"
            if self.status is Status.REPLACED:
                return f"This copy of ticket {ticket.number} was replaced {where}. Only the newest reprint pays."
            if self.status is Status.VOID:
                return f"{name} was voided {where}. Reason: {end.reason}"
            return f"{name} was paid {win} {where}."
        if self.status is Status.PENDING:
            state = "is still open" if self.game_open else "has closed and is being called"
            return f"{name} has not been drawn yet: {ticket.game_name} {state}."
        if self.status is Status.EXPIRED:
            return f"{name} won {win}, but the last day to claim it was {self.last_day}."
        caught = f"{name} caught {self.caught} in {ticket.game_name}"
        if self.graded_cents > self.win_cents:
            return f"{caught}. The game's limit cut its prize of {dollars(self.graded_cents)} to {win}."
        return f"{caught} and wins {win}." if self.win_cents else f"{caught}, which pays nothing."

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
    return Verdict(load_ticket(house, claim.ticket_id), Status.REPLACED, False, (), 0, 0, None, reprint)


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
    rules = ticket.play.rules
    draw = draw_of(store, rules, ticket.last_game)
    win = store.newest(models.Win, ticket_id=number, draw_id=draw.id) if draw else None
    ended = store.newest(models.Ending, ticket_id=number)
    last_day = date.fromisoformat(win.last_day) if win else None
    if ended:
        status = Status(ended.kind)
    elif draw is None:
        status = Status.PENDING
    elif win is None or win.win_cents == 0:
        status = Status.LOSER
    else:
        status = Status.EXPIRED if house.today().isoformat() > win.last_day else Status.WINNER
    return Verdict(
        ticket=ticket,
        status=status,
        game_open=open_number(store, rules) == ticket.first_game,
        balls=tuple(draw.balls.split()) if draw and status is not Status.VOID else (),
        win_cents=win.win_cents if win else 0,
        graded_cents=win.graded_cents if win else 0,
        last_day=last_day,
        ending=Ending(staff_name(store, ended.staff_id), ended.station, ended.at, ended.reason) if ended else None,
    )
