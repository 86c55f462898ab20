"""Gathers the commands, and turns every failure into a message and an exit code."""

import json
import re
from collections.abc import Sequence
from importlib import import_module

import click

from pos.cli.launch import main as main  # where an older installation's script looks for it
from pos.cli.options import house_options
from pos.cli.place import Place
from pos.refusals import BadInput, Fault, Refusal

_GROUPS = (
    *("arithmetic", "blanks", "board", "books", "calling", "charts", "database", "demo", "devices", "house"),
    *("paying", "players", "reporting", "selling", "shifts", "terminal"),
)


class _Commands(click.Group):
    """They load only when one is named, so that the window opens without them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        for group in _GROUPS:
            for command in import_module(f"pos.cli.{group}").COMMANDS:
                self.add_command(command)
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands[cmd_name] if cmd_name in self.list_commands(ctx) else None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="moko-counter")
@house_options
@click.option("--practice", is_flag=True, help="Open the window in the practice house.")
@click.pass_context
def moko(context: click.Context, practice: bool) -> None:
    """The Moko and keno counter. With no command, it opens the window.

    MOKO_USER and MOKO_PASSWORD sign in, MOKO_APPROVER and MOKO_APPROVER_PASSWORD approve, and MOKO_NEW_PASSWORD sets
    a password.
    """
    if context.invoked_subcommand is None:
        context.ensure_object(Place).open_window(practice=practice)
    elif practice:
        raise click.UsageError("--practice goes with no command. Point --home at the practice folder instead.")


def run(arguments: Sequence[str]) -> int:
    place = Place(as_json="--json" in arguments)
    try:
        code = moko.main([word for word in arguments if word != "--json"], "moko", standalone_mode=False, obj=place)
    except Refusal as refusal:
        return _fail(place, refusal)
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        return _fail(place, BadInput("usage", _without_passwords(error.format_message()) + hint))
    except click.Abort:
        return _fail(place, BadInput("usage", "Stopped before the command finished."))
    except OSError as error:
        return _fail(place, Fault("disk", f"{error}. Check the disk and the folder's permissions."))
    except Exception as error:
        message = f"The program failed ({type(error).__name__}: {error}). Check what was recorded before retrying."
        return _fail(place, Fault("fault", message))
    return code if isinstance(code, int) else 0


def _without_passwords(complaint: str) -> str:
    """Click repeats a word that it did not expect, and that may be a database's URL."""
    return re.sub(r"(://|password=).*", r"\1…", complaint, flags=re.DOTALL)


def _fail(place: Place, refusal: Refusal) -> int:
    # A database's URL, given where a file or a name belongs.
    message = re.sub(r"(postgres(?:ql)?:/+[^\s:@/]*):(?!PASSWORD@)\S*@", r"\1@", refusal.message)
    if place.as_json:
        click.echo(json.dumps({"error": refusal.code, "message": message}))
    else:
        click.echo(f"moko: {message}", err=True)
    return refusal.exit_code
