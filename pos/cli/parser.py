"""Gathers the commands, and runs the one that is named."""

import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module

import click

from pos.cli import commands
from pos.cli.failures import exit_code_of
from pos.cli.global_options import GlobalOptions
from pos.cli.help import translate_click, translated
from pos.cli.language import choose_language
from pos.cli.options import house_options
from pos.errors import BadInput, ErrorCode
from pos.i18n import sentences, tr


@cache
def _load_commands() -> dict[str, click.Command]:
    modules = (import_module(each.name) for each in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."))
    return {command.name: command for module in modules for command in getattr(module, "COMMANDS", ())}


class _Commands(click.Group):
    """They load only when one is named, so that the window opens without them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_load_commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := _load_commands().get(cmd_name):
            return translated(command)
        self.commands = _load_commands()  # Click suggests the nearest of these
        return None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="moko-counter", help="Show the version and exit.")
@house_options
@click.option("--practice", is_flag=True, help="Open the window in the practice house.")
@click.pass_context
def moko(context: click.Context, practice: bool) -> None:
    """The Moko and keno counter. With no command, it opens the window.

    MOKO_USER and MOKO_PASSWORD sign in, MOKO_APPROVER and MOKO_APPROVER_PASSWORD approve, and MOKO_NEW_PASSWORD sets
    a password. MOKO_LANGUAGE is en (English), es (Spanish) or zh (Chinese). --json always answers in English.
    """
    if context.invoked_subcommand is None:
        context.ensure_object(GlobalOptions).open_window(practice=practice)
    elif practice:
        raise click.UsageError(tr("--practice goes with no command. Point --home at the practice folder instead."))


def parse_and_run(arguments: Sequence[str]) -> int:
    options_given = GlobalOptions(as_json="--json" in arguments)

    def command() -> object:
        choose_language(as_json=options_given.as_json)
        translate_click()
        try:
            return translated(moko).main(
                [word for word in arguments if word != "--json"], "moko", standalone_mode=False, obj=options_given
            )
        except click.ClickException as error:
            context = getattr(error, "ctx", None)
            hint = tr("See `{command} --help`.", command=context.command_path) if context else ""
            raise BadInput(ErrorCode.USAGE, sentences(_without_passwords(error.format_message()), hint)) from None
        except click.Abort:
            raise BadInput(ErrorCode.USAGE, tr("Stopped before the command finished.")) from None

    return exit_code_of(command, as_json=options_given.as_json)


def _without_passwords(complaint: str) -> str:
    """Click repeats a word that it did not expect, and that may be a database's URL."""
    return re.sub(r"(://|password=).*", r"\1…", complaint, flags=re.DOTALL)
