"""`game` and `clock`: closing, drawing, canceling and correcting games."""

import time
from collections.abc import Sequence

import click

from pos.api.entry import RunGameClock, StopGameClock
from pos.api.games import (
    CancelGame,
    CloseGame,
    CloseGameIfOpen,
    ConfirmDraw,
    CorrectDraw,
    DrawAtRandom,
    FindResult,
    GiveLastCall,
)
from pos.cli.context import CliContext, with_context
from pos.cli.options import NUMBER, game_argument, reason_option
from pos.games import GAMES
from pos.games.rules import Rules, plain_balls
from pos.i18n import all_of, sentences, tr, trn
from pos.money import dollars
from pos.papers.play_text import announcement


@click.group(no_args_is_help=False)
def game() -> None:
    """Close and draw games."""


def _result_words(rules: Rules, number: int, balls: Sequence[str]) -> str:
    if not balls:
        return tr("{game} game {number}: canceled", game=rules.title, number=number)
    return tr("{game} game {number}: {balls}", game=rules.title, number=number, balls=" ".join(balls))


def _answer_closed(context: CliContext, rules: Rules, number: int) -> None:
    context.answer(
        {"number": number},
        tr(
            "{game} game {number} is closed. Game {next_number} is open.",
            game=rules.title,
            number=number,
            next_number=number + 1,
        ),
    )


@game.command()
@game_argument
@with_context
def close(context: CliContext, rules: Rules) -> None:
    """Stop selling the open game, and open the next."""
    number = context.call(CloseGame(rules)).number
    _answer_closed(context, rules, number)


@game.command("last-call")
@game_argument
@with_context
def last_call(context: CliContext, rules: Rules) -> None:
    """Count 15 seconds down on every station and board, then close the open game."""
    number, countdown = context.call(GiveLastCall(rules))
    time.sleep(max(countdown.due_at - context.client.now(), 0) / 1000)
    context.call(CloseGameIfOpen(rules, number))
    _answer_closed(context, rules, number)


@game.command()
@game_argument
@click.option("--balls", help="The whole draw, in the order called. Leave it out for a random draw.")
@with_context
def draw(context: CliContext, rules: Rules, balls: str | None) -> None:
    """Record the closed game's balls, and grade its tickets."""
    result = context.call(DrawAtRandom(rules) if balls is None else ConfirmDraw(rules, balls))
    winners = trn(
        "{count} winner, {amount} in all.",
        "{count} winners, {amount} in all.",
        result.winners,
        amount=dollars(result.wins_cents),
    )
    context.answer(
        {
            "number": result.number,
            "balls": plain_balls(result.balls),
            "winners": result.winners,
            "wins_cents": result.wins_cents,
            "announce": [{"ticket": ticket, "win_cents": cents} for ticket, cents in result.large_running],
        },
        f"{_result_words(rules, result.number, result.balls)}\n{sentences(winners, announcement(result).strip())}",
    )


@game.command()
@game_argument
@click.option("--game", "number", type=NUMBER, metavar="NUMBER", help="Cancel only if it is this game.")
@reason_option
@with_context
def cancel(context: CliContext, rules: Rules, number: int | None, reason: str) -> None:
    """Cancel the game being called, or else the open one. Its wagers are refunded at the pay window."""
    result = context.call(CancelGame(rules, reason, number))
    words = tr(
        "{game} game {number} is canceled. Players are owed {amount}.",
        game=rules.title,
        number=result.number,
        amount=dollars(result.refunds_cents),
    )
    context.answer({"number": result.number, "refunds_cents": result.refunds_cents}, words)


@game.command()
@game_argument
@click.argument("number", type=NUMBER)
@click.option("--balls", required=True, help="The whole draw, as it should have been entered.")
@reason_option
@with_context
def correct(context: CliContext, rules: Rules, number: int, balls: str, reason: str) -> None:
    """Correct a draw that was entered wrongly, and grade its tickets again."""
    done = context.call(CorrectDraw(rules, number, balls, reason))
    unsettled = [{"ticket": each.ticket.number, "owed_cents": each.unsettled_cents} for each in done.unsettled]
    facts = {
        "number": number,
        "winners": done.result.winners,
        "wins_cents": done.result.wins_cents,
        "unsettled": unsettled,
    }
    context.answer(
        facts,
        "\n".join(
            [
                tr("{game} game {number} is corrected.", game=rules.title, number=number),
                *(each.reason for each in done.unsettled),
            ]
        ),
    )


@game.command("result")
@game_argument
@click.argument("number", type=NUMBER, required=False)
@with_context
def print_result(context: CliContext, rules: Rules, number: int | None) -> None:
    """Print a game's result for a player. By default, the latest."""
    posted = context.call(FindResult(rules, number))
    result = posted.result
    facts = {"number": result.number, "balls": plain_balls(result.balls), "cancelled": result.cancelled}
    context.print_and_answer(posted, facts, _result_words(rules, result.number, result.balls))


@click.command()
@with_context
def clock(context: CliContext) -> None:
    """Run the game clock with no window open, until stopped. It stands by while another process runs it."""
    settings = context.house.settings
    minutes = {key: settings.clock_minutes(rules) for key, rules in GAMES.items() if settings.clock_minutes(rules)}
    timed = all_of(
        trn("{game} every {count} minute", "{game} every {count} minutes", each, game=GAMES[key].title)
        for key, each in minutes.items()
    )
    told = context.call(RunGameClock())
    try:
        for _ in context.until_stopped(
            {"minutes": minutes}, timed or tr("No game's clock is on. It starts when one is.")
        ):
            if (trouble := context.call(RunGameClock())) != told:
                told = trouble
                context.warn(told or tr("The clock can run again."))
    finally:
        context.call(StopGameClock())


COMMANDS = (game, clock)
