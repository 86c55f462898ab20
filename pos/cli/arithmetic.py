"""`grade` and `odds`: the rules alone, on the default charts, with no house and no wager limits."""

import click

from pos.cli.desk import Desk, at_desk, game_argument, read_play, wager_option
from pos.games.chart import Chart, default_chart_text, read_chart
from pos.games.play import Play
from pos.games.rules import Rules
from pos.money import dollars


def _on_default_chart(rules: Rules, marks: str, wager: str) -> tuple[Play, Chart]:
    play, chart = read_play(rules, marks, wager), read_chart(default_chart_text(rules.key))
    play.check(chart)
    return play, chart


@click.command()
@game_argument
@click.argument("marks")
@wager_option
@click.option("--balls", required=True, help="The whole draw.")
@at_desk
def grade(desk: Desk, rules: Rules, marks: str, wager: str, balls: str) -> None:
    """What a ticket wins on a draw, before the aggregate limit."""
    play, chart = _on_default_chart(rules, marks, wager)
    drawn = rules.read_draw(balls)
    win = play.win_cents(chart, drawn)
    desk.answer(
        {"price_cents": play.price_cents, "win_cents": win},
        f"{dollars(play.price_cents)} catches {play.best_catch(drawn)} of {play.spots} and wins {dollars(win)}.",
    )


@click.command()
@game_argument
@click.argument("marks")
@wager_option
@at_desk
def odds(desk: Desk, rules: Rules, marks: str, wager: str) -> None:
    """A ticket's ways, and the share of its price that it returns."""
    play, chart = _on_default_chart(rules, marks, wager)
    share = float(play.expected_return(chart))
    desk.answer(
        {"price_cents": play.price_cents, "ways": play.ways, "return": share},
        f"{dollars(play.price_cents)}, ways/spots {play.conditioning}, returns {share:.2%}.",
    )


COMMANDS = (grade, odds)
