"""`serve` and `station`: the house's server, and the computers that are paired with it."""

import sys
from contextlib import closing, suppress

import click

from pos.api.admin.outlets import MoveStation
from pos.api.admin.paired_stations import AddStation, ListStations, RevokeStation
from pos.api.entry import OpenHouse
from pos.api.protocol import DEFAULT_PORT
from pos.cli.context import CliContext, with_context
from pos.cli.options import STATION, host_option
from pos.connect import start_server
from pos.errors import Failure
from pos.i18n import tr
from pos.records.outlets import moved_words
from pos.settings.devices import BOARD_PORT

_PORT = click.IntRange(0, 65535)


@click.command()
@host_option
@click.option("--port", type=_PORT, default=DEFAULT_PORT, show_default=True, help="0 picks a free one.")
@click.option("--board-port", type=_PORT, help="For TVs and phones. By default 8080, or with --port 0, a free one.")
@with_context
def serve(context: CliContext, host: str, port: int, board_port: int | None) -> None:
    """Serve paired stations, and run the game clock, the boards and the backups, until stopped."""
    if sys.stderr.isatty():  # to show an upgrade's progress. Any trouble is the server's to report, or to wait out.
        with suppress(Failure), closing(context):
            context.call(OpenHouse())
    usual_board_port = BOARD_PORT if port else 0
    server = start_server(context.home, host, port, usual_board_port if board_port is None else board_port)
    try:
        if server.board_trouble:
            context.warn(server.board_trouble)
        lines = [tr("The server is at {url}", url=server.url)]
        lines += [tr("The web office is at {url}", url=server.office_url)]
        lines += [tr("The certificate's SHA-256 fingerprint is {fingerprint}", fingerprint=server.fingerprint)]
        lines += [tr("The keno board is at {url}", url=server.board_url)] if server.board_url else []
        facts = {
            "url": server.url,
            "board_url": server.board_url or None,
            "office_url": server.office_url,
            "fingerprint": server.fingerprint,
        }
        for _ in context.until_stopped(facts, "\n".join(lines)):
            pass
    finally:
        server.stop()


@click.group(no_args_is_help=False)
def station() -> None:
    """Pair, list and revoke the computers that use the house's server."""


@station.command()
@click.argument("number", type=STATION)
@click.option("--outlet", metavar="NAME", help="Put the station in this outlet.")
@with_context
def add(context: CliContext, number: int, outlet: str | None) -> None:
    """Make a code that pairs one computer as station NUMBER. It works once, for 15 minutes."""
    made, settings = context.call(AddStation(number, outlet)), context.house.settings
    context.answer(
        {"station": number, "pairing_code": made.code, "expires": settings.local(made.expires_at).isoformat()},
        tr(
            "On the new computer, run `moko join https://HOST:PORT --pairing-code {code}` before {time}.",
            code=made.code,
            time=settings.when(made.expires_at),
        ),
    )


@station.command("list")
@with_context
def list_(context: CliContext) -> None:
    """Each paired station, with its version and when it was last seen, to the hour."""
    stations, settings = context.call(ListStations()), context.house.settings
    facts = [
        {
            "number": each.number,
            "status": each.status,
            "version": each.version or None,
            "last_seen": settings.local(each.last_seen).isoformat() if each.last_seen else None,
            "outlet": each.outlet or None,
        }
        for each in stations
    ]
    lines = (
        tr(
            "Station {station}: {status}, version {version}, last seen {time}",
            station=each.number,
            status=each.status.word,
            version=each.version,
            time=settings.when(each.last_seen),
        )
        if each.last_seen
        else tr("Station {station}: {status}", station=each.number, status=each.status.word)
        for each in stations
    )
    placed = (f"{line} ({each.outlet})" if each.outlet else line for line, each in zip(lines, stations, strict=True))
    context.answer({"stations": facts}, "\n".join(placed) or tr("No computer is paired yet."))


@station.command()
@click.argument("number", type=STATION)
@with_context
def revoke(context: CliContext, number: int) -> None:
    """Shut a station's computer out at once."""
    context.call(RevokeStation(number))
    context.answer({"station": number}, tr("Station {station} is revoked.", station=number))


@station.command()
@click.argument("number", type=STATION)
@click.option("--outlet", metavar="NAME", help="Put the station in this outlet.")
@click.option("--no-outlet", is_flag=True, help="Put it back at the house's own counter.")
@with_context
def move(context: CliContext, number: int, outlet: str | None, no_outlet: bool) -> None:
    """Move a station whose shift is closed. What it has sold and paid stays where it was."""
    if bool(outlet) == no_outlet:
        raise click.UsageError(tr("Give either --outlet or --no-outlet."))
    moved = context.call(MoveStation(number, outlet or ""))
    context.answer({"station": number, "outlet": moved.name if moved else None}, moved_words(number, moved))


COMMANDS = (serve, station)
