"""What every command shares: the house, the sign-in, the common options and the form of an answer."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click

from pos.counter.house import House, default_home, open_house
from pos.counter.people import Session, sign_in
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Bet, Rules
from pos.money import read_dollars
from pos.papers.press import Press, Printable
from pos.refusals import BadInput, Refusal

F = TypeVar("F", bound=Callable[..., Any])

_STATIONS = click.IntRange(1, 9999)


@dataclass
class Desk:
    as_json: bool
    given: dict[str, Any] = field(default_factory=dict)
    house: House | None = None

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

    def sign_in(self) -> Session:
        station = self.station
        self.house = open_house(self.home)
        name, password = _ask("MOKO_USER", "Name"), _ask("MOKO_PASSWORD", "Password", hide_input=True)
        if name is None or password is None:
            raise Refusal("sign_in_failed", "Nobody is signed in. Set MOKO_USER and MOKO_PASSWORD.")
        return sign_in(self.house, name, password, station)

    def new_password(self) -> str:
        password = _ask("MOKO_NEW_PASSWORD", "New password", hide_input=True, confirmation_prompt=True)
        if password is None:
            raise BadInput("usage", "Give the new password in MOKO_NEW_PASSWORD.")
        return password

    def answer(self, facts: Mapping[str, object], words: str) -> None:
        click.echo(json.dumps(facts) if self.as_json else words)

    def print_and_answer(self, session: Session, printable: Printable, facts: Mapping[str, object], words: str) -> None:
        outcome = Press(session).print(printable)
        paper = [{"copy": p.copy, "png": str(p.png), "escpos": str(p.escpos)} for p in outcome.paper]
        lines = [words, *(f"Printed ({piece.copy}): {piece.png}" for piece in outcome.paper), outcome.trouble]
        if facts.get("replayed"):
            lines.append("This request was already done. Nothing changed and nothing printed.")
        trouble = {"print_trouble": outcome.trouble} if outcome.trouble else {}
        self.answer({**facts, "printed": outcome.printed, "paper": paper, **trouble}, "\n".join(filter(None, lines)))

    def close(self) -> None:
        if self.house:
            self.house.close()


def house_options(function: F) -> F:
    """`--home` and `--station`, which may stand before the command or after it."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            context.ensure_object(Desk).given[str(option.name)] = value

    shared: dict[str, Any] = {"expose_value": False, "callback": remember}
    for option in (
        click.option("--json", is_flag=True, expose_value=False, help="Answer with one JSON object."),
        click.option("--station", type=_STATIONS, metavar="N", help="The station (MOKO_STATION; 1).", **shared),
        click.option("--home", metavar="FOLDER", help="The house's folder (MOKO_HOME).", **shared),
    ):
        function = option(function)
    return function


def at_desk(function: F) -> F:
    """Give a command the common options, and the desk as its first argument."""
    return house_options(click.pass_obj(function))  # type: ignore[return-value]


game_argument = click.argument(
    "rules",
    metavar="GAME",
    type=click.Choice(list(GAMES), case_sensitive=False),
    callback=lambda _c, _p, g: GAMES[g],
)
wager_option = click.option("--wager", required=True, metavar="AMOUNT", help="The price of the ticket, in dollars.")
request_option = click.option("--request", metavar="ID", help="Sending the same id again changes nothing.")


def read_play(rules: Rules, marks: str, wager: str) -> Play:
    return Play(rules, rules.read_marks(marks), Bet(read_dollars(wager, "bad_wager")))


def _ask(variable: str, prompt: str, **manner: Any) -> str | None:
    if variable in os.environ:
        return os.environ[variable]
    return str(click.prompt(prompt, err=True, **manner)) if sys.stdin and sys.stdin.isatty() else None
