"""What a player is told of their tickets: each draw ball by ball, never ahead of the board, and then the money."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pos.games.rules import Ball
from pos.i18n import sentences, tr, translatable
from pos.money import dollars
from pos.papers.play_text import play_summary
from pos.records.players.accounts import StatementLine
from pos.records.station import PlayerView
from pos.records.transfers import TransferKind
from pos.records.verdicts import TicketStatus, Verdict

_NEWS: dict[str, str] = {
    TransferKind.SALE: translatable("You played ticket {ticket} for {amount}."),
    TransferKind.PAYOUT: translatable("Ticket {ticket}'s win of {amount} is in your balance."),
    TransferKind.REPAYMENT: translatable("A line of credit, {amount}, is repaid."),
    TransferKind.CREDIT: translatable("You have taken a line of credit of {amount}."),
    TransferKind.CHARGE: translatable("The charge is {amount}."),
    TransferKind.TIP: translatable("Thank you for your tip of {amount}."),
}


class Banner(NamedTuple):
    """What is written large above the card."""

    headline: str
    words: str
    tone: str


def money_news(lines: Iterable[StatementLine]) -> str:
    told = (line for line in lines if line.kind in _NEWS)
    return sentences(
        *(tr(_NEWS[line.kind], ticket=line.ticket, amount=dollars(abs(line.change_cents))) for line in told)
    )


def ticket_line(verdict: Verdict) -> str:
    won = (
        tr("won {amount}", amount=dollars(verdict.win_cents))
        if verdict.win_cents
        else tr("no win")
        if verdict.latest
        else tr("to play")
    )
    state = verdict.status.word if verdict.status is TicketStatus.VOID else won
    ticket = verdict.ticket
    return f"{ticket.game_name}, {dollars(ticket.price_cents)}\n{play_summary(ticket.play)}: {state}"


@dataclass
class Watching:
    ticket: int
    game: int = 0
    shown: int = 0  # how many balls

    def verdict(self, view: PlayerView) -> Verdict:
        return next(each for each in view.tickets if each.ticket.number == self.ticket)

    def called(self, view: PlayerView) -> tuple[Ball, ...]:
        """Its game's balls so far. A multi-game ticket moves on to each game as that closes."""
        verdict = self.verdict(view)
        if verdict.being_called and not verdict.ending:
            game, balls = verdict.being_called, view.games[verdict.ticket.play.rules.key].posted[0].balls
        else:
            game, balls = (verdict.latest.number, verdict.latest.balls) if verdict.latest else (0, ())
        self.game, self.shown = game, min(self.shown, len(balls)) if game == self.game else 0
        return balls

    def catch_up(self, view: PlayerView) -> None:
        self.shown = len(self.called(view))

    def revealing(self, view: PlayerView) -> bool:
        return len(self.called(view)) > self.shown

    def whole_draw(self, view: PlayerView) -> tuple[Ball, ...]:
        """Nothing until its game is drawn and the last ball has been shown."""
        latest = self.verdict(view).latest
        return latest.balls if latest and not self.revealing(view) else ()

    def banner(self, view: PlayerView) -> Banner:
        verdict, balls = self.verdict(view), self.called(view)[: self.shown]
        ticket, play, latest = verdict.ticket, verdict.ticket.play, verdict.latest
        if verdict.status is TicketStatus.VOID:
            return Banner(
                tr("Ticket void"),
                tr("Ticket {number} was voided at the counter, and refunded.", number=ticket.number),
                "dull",
            )
        if self.revealing(view) or (verdict.being_called and not verdict.ending):
            words: str = (
                tr("You have caught {catch}.", catch=play.caught(balls))
                if balls
                else tr("No more tickets. Here come the balls.")
            )
            return Banner(play.rules.announce(balls[-1]) if balls else tr("The game is closed"), words, "wait")
        if latest is None:
            return Banner(
                tr("Good luck!"),
                tr("Ticket {number} plays {games}. Its draw shows here.", number=ticket.number, games=ticket.game_name),
                "wait",
            )
        if not latest.balls:
            return Banner(
                tr("Game canceled"),
                tr("Your {refund} comes back to your account.", refund=dollars(latest.refund_cents)),
                "dull",
            )
        caught: str = tr("You caught {catch}.", catch=play.caught(latest.balls))
        if verdict.unsettled_cents:
            return Banner(tr("The draw was corrected"), sentences(caught, tr("Please see the counter.")), "wait")
        same_game = (each for each in view.tickets if each.ticket.play.rules is play.rules)
        total = sum(won.win_cents for each in same_game for won in each.wins if won.number == latest.number)
        if not total:
            return Banner(tr("No win this time"), caught, "dull")
        if total > latest.win_cents:
            return Banner(
                tr("You win {amount}!", amount=dollars(total)),
                tr("That is on all your tickets. Here: {catch}.", catch=play.caught(latest.balls)),
                "good",
            )
        where = {TicketStatus.PENDING: tr("It is credited after the ticket's last game."), TicketStatus.PAID: ""}
        if latest.meter_winners:
            caught = sentences(caught, tr("You hit the progressive!"))
        if latest.graded_cents > latest.win_cents:
            cut = tr("The game's limit cut the prize from {prize}.", prize=dollars(latest.graded_cents))
            caught = sentences(caught, cut)
        words = sentences(caught, where.get(verdict.status, tr("Please see the cashier to have it credited.")))
        return Banner(tr("You win {amount}!", amount=dollars(latest.win_cents)), words, "good")
