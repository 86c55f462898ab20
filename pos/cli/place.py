"""Which house and station a command is for, and the form of its answer."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click

from pos.counter.whereabouts import default_home
from pos.refusals import BadInput

F = TypeVar("F", bound=Callable[..., Any])

_STATIONS = click.IntRange(1, 9999)


@dataclass
class Place:
    as_json: bool
    given: dict[str, Any] = field(default_factory=dict)

    @property
    def home(self) -> Path:
        return Path(self.given.get("home") or os.environ.get("MOKO_HOME") or default_home()).expanduser().absolute()

    @property
    def station(self) -> int:
        typed = self.given.get("station") or os.environ.get("MOKO_STATION") or 1
        try:
            return int(_STATIONS(typed))
        except click.BadParameter:
            raise BadInput("usage", "MOKO_STATION must be a station's number, from 1 to 9999.") from None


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
