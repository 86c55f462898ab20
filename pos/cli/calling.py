"""`game` and `clock`: closing, drawing, cancelling and correcting games."""

import time

import click

from pos.cli.desk import Desk, at_desk
from pos.cli.options import NUMBER, game_argument, reason_option
from pos.counter import corrections, draws
from pos.counter.game_clock import Timekeeper
from pos.counter.house import open_house
from pos.games import GAMES
from pos.games.rules import Rules, plain_balls
from pos.money import dollars
from pos.papers.working import announcement
from pos.reports.search import find_result
from pos.wording import counted


@click.group(no_args_is_help=False)
def game() -> None:
    """Close and draw games."""


def _answer_closed(desk: Desk, rules: Rules, number: int) -> None:
    desk.answer({"number": number}, f"{rules.title} game {number} is closed. Game {number + 1} is open.")


@game.command()
@game_argument
@at_desk
def close(desk: Desk, rules: Rules) -> None:
    """Stop selling the open game, and open the next."""
    number = draws.close_game(desk.sign_in(), rules).number
    _answer_closed(desk, rules, number)


@game.command("last-call")
@game_argument
@at_desk
def last_call(desk: Desk, rules: Rules) -> None:
    """Count 15 seconds down on every station and board, then close the open game."""
    session = desk.sign_in()
    number, countdown = draws.give_last_call(session, rules)
    time.sleep(max(countdown.due_at - session.house.clock(), 0) / 1000)
    draws.close_if_open(session, rules, number)
    _answer_closed(desk, rules, number)


@game.command()
@game_argument
@click.option("--balls", help="The whole draw, in the order called. Leave it out for a random draw.")
@at_desk
def draw(desk: Desk, rules: Rules, balls: str | None) -> None:
    """Record the closed game's balls, and grade its tickets."""
    session = desk.sign_in()
    result = draws.draw_at_random(session, rules) if balls is None else draws.confirm_draw(session, rules, balls)
    desk.answer(
        {
            "number": result.number,
            "balls": plain_balls(result.balls),
            "winners": result.winners,
            "wins_cents": result.wins_cents,
            "announce": [{"ticket": ticket, "win_cents": cents} for ticket, cents in result.large_running],
        },
        f"{rules.title} game {result.number}: {' '.join(result.balls)}\n"
        f"{counted(result.winners, 'winner')}, {dollars(result.wins_cents)} in all.{announcement(result)}",
    )


@game.command()
@game_argument
@click.option("--game", "number", type=NUMBER, metavar="NUMBER", help="Cancel only if it is this game.")
@reason_option
@at_desk
def cancel(desk: Desk, rules: Rules, number: int | None, reason: str) -> None:
    """Cancel the game being called, or else the open one. Its stakes are refunded at the pay window."""
    result = desk.approved(desk.sign_in(), lambda acting: corrections.cancel_game(acting, rules, reason, number))
    words = f"{rules.title} game {result.number} is cancelled. Players are owed {dollars(result.refunds_cents)}."
    desk.answer({"number": result.number, "refunds_cents": result.refunds_cents}, words)


@game.command()
@game_argument
@click.argument("number", type=NUMBER)
@click.option("--balls", required=True, help="The whole draw, as it should have been entered.")
@reason_option
@at_desk
def correct(desk: Desk, rules: Rules, number: int, balls: str, reason: str) -> None:
    """Correct a draw that was entered wrongly, and grade its tickets again."""
    done = desk.approved(desk.sign_in(), lambda acting: corrections.correct_draw(acting, rules, number, balls, reason))
    unsettled = [{"ticket": each.ticket.number, "owed_cents": each.unsettled_cents} for each in done.unsettled]
    facts = {
        "number": number,
        "winners": done.result.winners,
        "wins_cents": done.result.wins_cents,
        "unsettled": unsettled,
    }
    desk.answer(
        facts, "\n".join([f"{rules.title} game {number} is corrected.", *(each.reason for each in done.unsettled)])
    )


@game.command("result")
@game_argument
@click.argument("number", type=NUMBER, required=False)
@at_desk
def print_result(desk: Desk, rules: Rules, number: int | None) -> None:
    """Print a game's result for a player. By default, the latest."""
    session = desk.sign_in()
    posted = find_result(session, rules, number)
    result = posted.result
    facts = {"number": result.number, "balls": plain_balls(result.balls), "cancelled": result.cancelled}
    desk.print_and_answer(
        session, posted, facts, f"{rules.title} game {result.number}: {' '.join(result.balls) or 'cancelled'}"
    )


@click.command()
@at_desk
def clock(desk: Desk) -> None:
    """Run the game clock with no window open, until stopped. It stands by while another process runs it."""
    house = desk.house = open_house(desk.home)
    settings = house.settings()
    minutes = {key: settings.clock_minutes(rules) for key, rules in GAMES.items() if settings.clock_minutes(rules)}
    timed = ", ".join(f"{GAMES[key].title} every {counted(each, 'minute')}" for key, each in minutes.items())
    timekeeper, told = Timekeeper(house), ""
    try:
        for _ in desk.until_stopped({"minutes": minutes}, timed or "No game's clock is on. It starts when one is."):
            if timekeeper.trouble != told:
                told = timekeeper.trouble
                click.echo(f"moko: {told or 'The clock can run again.'}", err=True)
    finally:
        timekeeper.stop()


COMMANDS = (game, clock)
