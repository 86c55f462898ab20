"""The options and arguments that commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from pos.cli.global_options import GlobalOptions
from pos.games import GAMES
from pos.i18n import tr
from pos.records.office.paired_stations import MOST_STATIONS
from pos.settings.devices import LOOPBACK

F = TypeVar("F", bound=Callable[..., Any])

NUMBER = click.IntRange(1, 10**12)
STATION = click.IntRange(1, MOST_STATIONS)
DATE = click.DateTime(["%Y-%m-%d"])
FILE = click.Path(dir_okay=False, path_type=Path)


def remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None:
        context.ensure_object(GlobalOptions).given[str(option.name)] = value


def house_options(function: F) -> F:
    """`--home`, `--station` and `--verbose`, which may stand before the command or after it."""

    @wraps(function)
    def command(*given: Any, **options: Any) -> Any:
        context = click.get_current_context()
        if context.invoked_subcommand is None:  # the command's name alone: its arguments may be secret
            context.ensure_object(GlobalOptions).begin_log(context.command_path)
        return function(*given, **options)

    shared: dict[str, Any] = {"expose_value": False, "callback": remember}
    for option in (
        click.option("--verbose", is_flag=True, default=None, help="Log more detail, also to stderr.", **shared),
        click.option("--json", is_flag=True, expose_value=False, help="Answer with one JSON object."),
        click.option("--station", type=STATION, metavar="N", help="The station (MOKO_STATION; 1).", **shared),
        click.option("--home", metavar="FOLDER", help="The house's folder (MOKO_HOME).", **shared),
    ):
        option(command)
    return command  # type: ignore[return-value]


game_argument = click.argument(
    "rules",
    metavar="GAME",
    type=click.Choice(list(GAMES), case_sensitive=False),
    callback=lambda _c, _p, g: GAMES[g],
)
cage_option = click.option(
    "--cage", metavar="NAME", expose_value=False, callback=remember, help="The cage cashier's name."
)
from_cage_option = click.option("--from-cage", is_flag=True, help="The cage hands over the cash, not this drawer.")
database_option = click.option("--database", metavar="URL", help="Keep the house in this empty PostgreSQL database.")
date_option = click.option("--date", "on", type=DATE, metavar="YYYY-MM-DD", help="The business day.")
host_option = click.option("--host", default=LOOPBACK, show_default=True, help="0.0.0.0 lets other computers see it.")
reason_option = click.option("--reason", required=True, metavar="TEXT")
request_option = click.option("--request", metavar="ID", help="Sending the same id again changes nothing.")


def read_pairs(changes: Sequence[str], example: str) -> dict[str, str]:
    if not all("=" in change for change in changes):
        raise click.UsageError(tr("Write each change as KEY=VALUE, such as {example}.", example=example))
    return dict(change.split("=", 1) for change in changes)
