"""`board`: the keno board, as a web page or a window."""

import click

from pos.api.entry import OpenHouse
from pos.cli.context import CliContext, with_context
from pos.cli.options import host_option
from pos.i18n import tr
from pos.settings.devices import BOARD_PORT


@click.group(no_args_is_help=False)
def board() -> None:
    """The keno board."""


@board.command()
@host_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=BOARD_PORT, show_default=True, help="0 picks a free one."
)
@with_context
def serve(context: CliContext, host: str, port: int) -> None:
    """Serve the board to any browser, until stopped."""
    from pos.board.server import BoardServer

    context.call(OpenHouse())
    server = BoardServer(context.client, host, port)
    try:
        for _ in context.until_stopped({"url": server.url}, tr("The keno board is at {url}", url=server.url)):
            pass
    finally:
        server.stop()


@board.command()
@with_context
def show(context: CliContext) -> None:
    """Open the keno board, full screen."""
    context.open_window(board=True)


COMMANDS = (board,)
