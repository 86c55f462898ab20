"""`board`: the tally board's web page."""

import click

from pos.cli.desk import Desk, at_desk
from pos.counter.devices import BOARD_PORT, LOOPBACK
from pos.counter.house import open_house


@click.group(no_args_is_help=False)
def board() -> None:
    """The tally board."""


@board.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="0.0.0.0 lets other computers see it.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=BOARD_PORT, show_default=True, help="0 picks a free one."
)
@at_desk
def serve(desk: Desk, host: str, port: int) -> None:
    """Serve the board to any browser, until stopped."""
    from pos.board.server import BoardServer

    desk.house = open_house(desk.home)
    server = BoardServer(desk.house, host, port)
    try:
        for _ in desk.until_stopped({"url": server.url}, f"The tally board is at {server.url}"):
            pass
    finally:
        server.stop()


COMMANDS = (board,)
