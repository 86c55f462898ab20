"""`game close` and `game draw`."""

import click

from pos.cli.desk import Desk, at_desk, game_argument
from pos.counter import draws
from pos.games.rules import Rules
from pos.money import dollars
from pos.wording import counted


@click.group(no_args_is_help=False)
def game() -> None:
    """Close and draw games."""


@game.command()
@game_argument
@at_desk
def close(desk: Desk, rules: Rules) -> None:
    """Stop selling the open game, and open the next."""
    number = draws.close_game(desk.sign_in(), rules).number
    desk.answer({"number": number}, f"{rules.title} game {number} is closed. Game {number + 1} is open.")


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
            "balls": [int(ball) if ball.isdigit() else ball for ball in result.balls],
            "winners": result.winners,
            "wins_cents": result.wins_cents,
        },
        f"{rules.title} game {result.number}: {' '.join(result.balls)}\n"
        f"{counted(result.winners, 'winner')}, {dollars(result.wins_cents)} in all.",
    )


COMMANDS = (game,)
