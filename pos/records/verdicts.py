"""What a ticket is worth now, and why."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from pos.errors import ErrorCode, Refusal
from pos.games.rules import Ball
from pos.i18n import sentences, tr, trc
from pos.money import dollars
from pos.records.tickets import Ticket


class TicketStatus(StrEnum):
    PENDING = "pending"
    WINNER = "winner"
    LOSER = "loser"
    REFUND_DUE = "refund_due"
    PAID = "paid"
    VOID = "void"
    EXPIRED = "expired"
    REPLACED = "replaced"

    @property
    def word(self) -> str:
        return {
            TicketStatus.PENDING: trc("ticket status", "pending"),
            TicketStatus.WINNER: trc("ticket status", "winner"),
            TicketStatus.LOSER: trc("ticket status", "loser"),
            TicketStatus.REFUND_DUE: trc("ticket status", "refund due"),
            TicketStatus.PAID: trc("ticket status", "paid"),
            TicketStatus.VOID: trc("ticket status", "void"),
            TicketStatus.EXPIRED: trc("ticket status", "expired"),
            TicketStatus.REPLACED: trc("ticket status", "replaced"),
        }[self]


SETTLING = ("underpayment", "recovery")  # the adjustments that settle a corrected draw
HELD = date.max  # the last day to claim a win that the house could not pay
_REFUSAL_CODES = {
    TicketStatus.PENDING: ErrorCode.NOT_DRAWN,
    TicketStatus.LOSER: ErrorCode.NOT_A_WINNER,
    TicketStatus.PAID: ErrorCode.ALREADY_PAID,
    TicketStatus.VOID: ErrorCode.VOIDED,
    TicketStatus.EXPIRED: ErrorCode.EXPIRED,
    TicketStatus.REPLACED: ErrorCode.REPLACED,
}


@dataclass(frozen=True)
class EndingDetails:
    """Who paid or voided a ticket or, for a code that has been replaced, who reprinted it."""

    by: str
    station: int
    at: int
    reason: str
    win_cents: int = 0
    withheld_cents: int = 0


@dataclass(frozen=True)
class PlayedGame:
    """One game that a ticket has played."""

    number: int
    balls: tuple[Ball, ...]  # none if it was canceled
    graded_cents: int = 0  # before the aggregate limit
    win_cents: int = 0
    refund_cents: int = 0
    meter_winners: int = 0  # if it hit a progressive, how many tickets did


@dataclass(frozen=True)
class Verdict:
    ticket: Ticket
    status: TicketStatus
    game_open: bool = False  # its first
    being_called: int | None = None  # one of its games that is closed and not yet drawn
    latest: PlayedGame | None = None
    wins: tuple[PlayedGame, ...] = ()
    last_day: date | None = None
    ending: EndingDetails | None = None
    adjusted_cents: int = 0  # paid or recovered since, to settle a correction

    @property
    def win_cents(self) -> int:
        """So far, if it has games to come. Once it is paid, what was paid."""
        return self.ending.win_cents if self.ending else sum(won.win_cents for won in self.wins)

    @property
    def unsettled_cents(self) -> int:
        """What a corrected draw leaves owing to the player or, if negative, to the house."""
        return sum(won.win_cents for won in self.wins) - self.win_cents - self.adjusted_cents

    @property
    def payable(self) -> bool:
        return self.status in (TicketStatus.WINNER, TicketStatus.REFUND_DUE)

    @property
    def games_left(self) -> int:
        return self.ticket.games - self.games_played

    @property
    def rounds(self) -> tuple[PlayedGame, ...]:
        """Those worth showing: each win, and the latest."""
        return (*self.wins, self.latest) if self.latest and self.latest not in self.wins[-1:] else self.wins

    @property
    def games_played(self) -> int:
        return self.latest.number - self.ticket.first_game + 1 if self.latest else 0

    @property
    def refund_cents(self) -> int:
        """Its wagers on canceled games, and on those not played, which a void or a cash-out gives back."""
        return sum(each.refund_cents for each in self.wins) + self.ticket.play.price_cents * self.games_left

    @property
    def coupon_refund_cents(self) -> int:
        """The coupon's share of that refund, which goes back as a coupon. Rounded up, so it never turns into cash."""
        return -(-self.refund_cents * self.ticket.free_play_cents // self.ticket.price_cents)

    @property
    def money_refund_cents(self) -> int:
        return self.refund_cents - self.coupon_refund_cents

    @property
    def due_cents(self) -> int:
        """The money that paying it, or cashing it out, hands over."""
        return self.win_cents + self.money_refund_cents

    @property
    def card_refund_cents(self) -> int:
        """The part of its refund that goes back to a debit card. The card has all of its money before any is cash."""
        return min(self.ticket.debit_cents, self.money_refund_cents)

    @property
    def voidable(self) -> bool:
        return self.status is TicketStatus.PENDING and self.game_open

    @property
    def running(self) -> bool:
        """A multi-game ticket with games to come."""
        return self.status is TicketStatus.PENDING and self.ticket.games > 1

    @property
    def reason(self) -> str:
        if self.payable and (share := self.coupon_refund_cents):
            return sentences(self._reason(), tr("{amount} goes back as a coupon.", amount=dollars(share)))
        return self._reason()

    def _reason(self) -> str:
        ticket, number = self.ticket, self.ticket.number
        win, refund, due = dollars(self.win_cents), dollars(self.refund_cents), dollars(self.due_cents)
        if self.ending:
            return self._how_it_ended(self.ending)
        if self.latest is None:
            game = tr("{game} game {number}", game=ticket.play.rules.title, number=ticket.first_game)
            if self.game_open:
                return tr("Ticket {number} has not been drawn yet: {game} is still open.", number=number, game=game)
            return tr(
                "Ticket {number} has not been drawn yet: {game} has closed and is being called.",
                number=number,
                game=game,
            )
        if self.status is TicketStatus.PENDING:
            return tr(
                "Ticket {number} has played {games_played} of its {games} games and won {win} so far. It is paid "
                "after game {last_game}.",
                number=number,
                games_played=f"{self.games_played:,}",
                games=f"{ticket.games:,}",
                win=win,
                last_game=ticket.last_game,
            )
        if self.status is TicketStatus.EXPIRED:
            last_day = self.last_day and ticket.settings.show_day(self.last_day)
            return tr(
                "Ticket {number} was due {due}, but the last day to claim it was {last_day}.",
                number=number,
                due=due,
                last_day=last_day,
            )
        if self.status is TicketStatus.REFUND_DUE:
            return tr(
                "Ticket {number} is due {refund} back, because a game that it played was canceled.",
                number=number,
                refund=refund,
            )
        if self.refund_cents:
            return tr(
                "Ticket {number} wins {win}, and is due {refund} back from a canceled game.",
                number=number,
                win=win,
                refund=refund,
            )
        if any(won.meter_winners for won in self.wins):
            return sentences(self._how_it_did(self.latest), tr("It hit the progressive."))
        return self._how_it_did(self.latest)

    def _how_it_did(self, latest: PlayedGame) -> str:
        number, win = self.ticket.number, dollars(self.win_cents)
        graded_cents = sum(won.graded_cents for won in self.wins)
        prize, was_cut = dollars(graded_cents), graded_cents > self.win_cents
        if self.ticket.games > 1:
            games, wins = self.ticket.game_name, f"{len(self.wins):,}"
            if was_cut:
                return tr(
                    "Ticket {number} won in {wins} of {games}. The game's limit cut its prize of {prize} to {win}.",
                    number=number,
                    wins=wins,
                    games=games,
                    prize=prize,
                    win=win,
                )
            if self.win_cents:
                return tr(
                    "Ticket {number} won in {wins} of {games} and wins {win}.",
                    number=number,
                    wins=wins,
                    games=games,
                    win=win,
                )
            return tr(
                "Ticket {number} won in {wins} of {games}, which pays nothing.", number=number, wins=wins, games=games
            )
        game, catch = self.ticket.game_name, self.ticket.play.caught(latest.balls)
        if was_cut:
            return tr(
                "Ticket {number} caught {catch} in {game}. The game's limit cut its prize of {prize} to {win}.",
                number=number,
                catch=catch,
                game=game,
                prize=prize,
                win=win,
            )
        if self.win_cents:
            return tr(
                "Ticket {number} caught {catch} in {game} and wins {win}.",
                number=number,
                catch=catch,
                game=game,
                win=win,
            )
        return tr(
            "Ticket {number} caught {catch} in {game}, which pays nothing.", number=number, catch=catch, game=game
        )

    def _how_it_ended(self, end: EndingDetails) -> str:
        values = self._who_and_when(end)
        if self.status is TicketStatus.REPLACED:
            return tr(
                "This copy of ticket {number} was replaced on {when} at station {station} by {name}. Only the "
                "newest reprint pays.",
                station=end.station,
                **values,
            )
        if self.status is TicketStatus.VOID:
            return tr(
                "Ticket {number} was voided on {when} at station {station} by {name}. Reason: {reason}",
                station=end.station,
                reason=end.reason,
                **values,
            )
        paid, amount = self._how_it_was_paid(end), dollars(abs(self.unsettled_cents))
        if self.unsettled_cents > 0:
            return tr(
                "{how_it_was_paid} A corrected draw leaves it underpaid by {amount}.",
                how_it_was_paid=paid,
                amount=amount,
            )
        if self.unsettled_cents < 0:
            return tr(
                "{how_it_was_paid} A corrected draw leaves it overpaid by {amount}.",
                how_it_was_paid=paid,
                amount=amount,
            )
        return paid

    def _how_it_was_paid(self, end: EndingDetails) -> str:
        values, account = {**self._who_and_when(end), "amount": dollars(self.due_cents)}, self.ticket.account
        if account and not end.station:  # the game clock credits accounts, and is at no station
            return tr(
                "Ticket {number}'s {amount} went to {account}'s account on {when} by {name}.", account=account, **values
            )
        values["station"] = end.station
        if account:
            return tr(
                "Ticket {number}'s {amount} went to {account}'s account on {when} at station {station} by {name}.",
                account=account,
                **values,
            )
        if self.games_left:
            return tr("Ticket {number} was cashed out for {amount} on {when} at station {station} by {name}.", **values)
        return tr("Ticket {number} was paid {amount} on {when} at station {station} by {name}.", **values)

    def _who_and_when(self, end: EndingDetails) -> dict[str, object]:
        return {"number": self.ticket.number, "when": self.ticket.settings.when(end.at), "name": end.by}

    def refusal(self) -> Refusal:
        """Why a ticket that is not a winner cannot be paid."""
        return Refusal(_REFUSAL_CODES[self.status], self.reason)
