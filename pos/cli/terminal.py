"""`terminal`."""

import click

from pos.cli.options import house_options
from pos.cli.place import Place


@click.command()
@click.option("--practice", is_flag=True, help="Play in the practice house, where anyone can register.")
@house_options
@click.pass_obj
def terminal(place: Place, practice: bool) -> None:
    """Open the players' self-service terminal, full screen."""
    place.open_window(practice=practice, terminal=True)


COMMANDS = (terminal,)
