"""`sell`, `void`, `reprint`, `check` and `pay`."""

from functools import partial

import click

from pos.cli.betting import with_play
from pos.cli.desk import Desk, at_desk, reason_option, request_option
from pos.counter.checkout import check_out
from pos.counter.reprints import reprint_ticket
from pos.counter.sales import Order
from pos.counter.verdicts import check_ticket
from pos.counter.voids import void_ticket
from pos.games.chart import STANDARD
from pos.games.play import Play
from pos.money import dollars

_TICKET = click.IntRange(1, 10**12)
_cage_option = click.option("--from-cage", is_flag=True, help="The cage hands over the cash, not this drawer.")


@click.command()
@with_play
@click.option("--games", type=int, default=1, metavar="N", help="Play this many games in a row.")
@click.option("--chart", default=STANDARD, metavar="NAME", help="A special rate.")
@click.option("--game", "number", type=click.IntRange(1), metavar="NUMBER", help="Sell only if this game is open.")
@request_option
@at_desk
def sell(desk: Desk, play: Play, games: int, chart: str, number: int | None, request: str | None) -> None:
    """Sell a ticket and print its two copies."""
    order, session = Order(play, number, games=games, chart_name=chart), desk.sign_in()
    receipt = check_out(session, [order], request_id=request)
    ticket, code = receipt.sales[0].ticket, receipt.sales[0].code
    facts = {
        "ticket": ticket.number,
        **({"code": code} if code else {}),
        "first_game": ticket.first_game,
        "last_game": ticket.last_game,
        "price_cents": ticket.price_cents,
        "replayed": receipt.replayed,
    }
    words = f"Ticket {ticket.number}, {ticket.game_name}: {ticket.play.written} for {dollars(ticket.price_cents)}."
    desk.print_and_answer(session, receipt, facts, words)


@click.command()
@click.argument("code", required=False)
@click.option("--ticket", type=_TICKET, metavar="NUMBER", help="In place of CODE. Needs a second person.")
@reason_option
@_cage_option
@request_option
@at_desk
def void(desk: Desk, code: str | None, ticket: int | None, reason: str, from_cage: bool, request: str | None) -> None:
    """Refund a ticket whose game is still open."""
    if (code is None) == (ticket is None):
        raise click.UsageError("Give the ticket's CODE, or else its number with --ticket.")
    session = desk.sign_in()
    done = desk.approved(
        session, lambda acting: void_ticket(acting, ticket or code or "", reason, request, from_cage=from_cage)
    )
    number = done.verdict.ticket.number
    facts = {"ticket": number, "refund_cents": done.refund_cents, "replayed": done.replayed}
    desk.print_and_answer(session, done, facts, f"Ticket {number} is void. Refund {dollars(done.refund_cents)}.")


@click.command()
@click.argument("ticket", type=_TICKET)
@reason_option
@request_option
@at_desk
def reprint(desk: Desk, ticket: int, reason: str, request: str | None) -> None:
    """Print a ticket again under a new code. The old code stops paying."""
    session = desk.sign_in()
    done = desk.approved(session, lambda acting: reprint_ticket(acting, ticket, reason, request))
    facts = {"ticket": ticket, **({"code": done.sale.code} if done.sale.code else {}), "replayed": done.replayed}
    desk.print_and_answer(session, done, facts, f"Ticket {ticket} is reprinted. Earlier copies no longer pay.")


@click.command()
@click.argument("code")
@at_desk
def check(desk: Desk, code: str) -> None:
    """Look a ticket up, changing nothing."""
    verdict = check_ticket(desk.sign_in(), code)
    facts = {
        "ticket": verdict.ticket.number,
        "status": verdict.status,
        "win_cents": verdict.win_cents,
        "games": verdict.ticket.games,
        "games_played": verdict.games_played,
        "message": verdict.reason,
    }
    desk.answer(facts, verdict.reason)


@click.command()
@click.argument("codes", metavar="CODE...", nargs=-1, required=True)
@_cage_option
@click.option("--early", is_flag=True, help="Cash out multi-game tickets that have games to come.")
@request_option
@at_desk
def pay(desk: Desk, codes: tuple[str, ...], from_cage: bool, early: bool, request: str | None) -> None:
    """Pay winning tickets, all or none, and print a slip."""
    session = desk.sign_in()
    receipt = desk.approved(
        session, partial(check_out, scans=codes, from_cage=from_cage, early=early, request_id=request)
    )
    facts = {
        "tickets": [verdict.ticket.number for verdict in receipt.paid],
        "win_cents": receipt.wins_cents,
        "refund_cents": receipt.refunds_cents,
        "withheld_cents": 0,
        "paid_cents": receipt.paid_cents,
        "replayed": receipt.replayed,
    }
    desk.print_and_answer(session, receipt, facts, f"Paid {dollars(receipt.paid_cents)}.")


COMMANDS = (sell, void, reprint, check, pay)
