"""`desktop` and `service`: starting the program from Linux's menu, and the server with the computer."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from pos.api.protocol import DEFAULT_PORT
from pos.cli import linux_files
from pos.cli.context import CliContext, with_context
from pos.cli.options import host_option
from pos.errors import BadInput, ErrorCode
from pos.i18n import tr
from pos.remote.link import read_link
from pos.settings.devices import BOARD_PORT

_PORT = click.IntRange(1, 65535)


@click.group(no_args_is_help=False)
def desktop() -> None:
    """Add the counter to Linux's applications menu, or remove it."""


@desktop.command("install")
@with_context
def install_entry(context: CliContext) -> None:
    """Add a menu entry that opens this home and station."""
    _require_linux()
    files = linux_files.desktop_files(["--home", str(context.home), "--station", str(context.station)])
    _write(context, files)


@desktop.command("remove")
@with_context
def remove_entry(context: CliContext) -> None:
    """Remove the menu entry. The house stays."""
    _require_linux()
    _remove(context, linux_files.desktop_paths())


@click.group(no_args_is_help=False)
def service() -> None:
    """Add a systemd unit for the server, or remove it."""


@service.command("install")
@host_option
@click.option("--port", type=_PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--board-port", type=_PORT, default=BOARD_PORT, show_default=True)
@with_context
def install_unit(context: CliContext, host: str, port: int, board_port: int) -> None:
    """Write a unit that runs `moko serve` for this home, as this user."""
    _require_linux()
    if read_link(context.home):
        raise BadInput(
            ErrorCode.USAGE, tr("This computer is a paired station. Run that on the one that has the house.")
        )
    _ = context.house  # or systemd would restart it without end
    options = ["--home", str(context.home), "--host", host, "--port", str(port), "--board-port", str(board_port)]
    commands = [
        "systemctl --user daemon-reload",
        f"systemctl --user enable --now {linux_files.UNIT}",
        "loginctl enable-linger",
    ]
    advice = tr("To start it now, and whenever the computer starts, run:")
    _write(context, linux_files.unit_files(["serve", *options]), advice, *(f"  {line}" for line in commands))


@service.command("remove")
@with_context
def remove_unit(context: CliContext) -> None:
    """Remove the unit. The house stays."""
    _require_linux()
    unit = linux_files.unit_path()
    advice = tr("If the server is still running, stop it with:"), f"  systemctl --user stop {linux_files.UNIT}"
    _remove(context, [unit.parent / "default.target.wants" / unit.name, unit], *advice)


def _require_linux() -> None:
    if sys.platform != "linux":
        raise BadInput(ErrorCode.USAGE, tr("That command is only for Linux."))


def _write(context: CliContext, files: Mapping[Path, str], *advice: str) -> None:
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    lines = [tr("Saved {file}", file=path) for path in files]
    context.answer({"files": list(map(str, files))}, "\n".join([*lines, *advice]))


def _remove(context: CliContext, paths: Iterable[Path], *advice: str) -> None:
    there = [path for path in paths if path.is_symlink() or path.exists()]
    for path in there:
        path.unlink()
    lines = [tr("Removed {file}", file=path) for path in there]
    context.answer(
        {"files": list(map(str, there))}, "\n".join([*lines, *advice]) if there else tr("It was not installed.")
    )


COMMANDS = (desktop, service)
