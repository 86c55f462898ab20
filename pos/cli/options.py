"""The options that every command takes."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from pos.cli.place import MOST_STATIONS, Place

F = TypeVar("F", bound=Callable[..., Any])

_STATIONS = click.IntRange(1, MOST_STATIONS)


def remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None:
        context.ensure_object(Place).given[str(option.name)] = value


def house_options(function: F) -> F:
    """`--home` and `--station`, which may stand before the command or after it."""
    shared: dict[str, Any] = {"expose_value": False, "callback": remember}
    for option in (
        click.option("--json", is_flag=True, expose_value=False, help="Answer with one JSON object."),
        click.option("--station", type=_STATIONS, metavar="N", help="The station (MOKO_STATION; 1).", **shared),
        click.option("--home", metavar="FOLDER", help="The house's folder (MOKO_HOME).", **shared),
    ):
        function = option(function)
    return function
