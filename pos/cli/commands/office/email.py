"""`email`: the closed days' reports that go by email."""

import subprocess
import sys
from contextlib import suppress

import click

from pos.api.admin.email import ReadEmailStatus, SendDueEmail, SendEmailNow, SendTestEmail, SetEmailPassword
from pos.cli.context import CliContext, with_context
from pos.errors import Failure
from pos.i18n import all_of, tr
from pos.records.office.email import EmailStatus
from pos.remote.link import is_paired


@click.group(no_args_is_help=False)
def email() -> None:
    """Email each closed day's report."""


@email.command()
@with_context
def password(context: CliContext) -> None:
    """Save the SMTP password that is in MOKO_SMTP_PASSWORD."""
    context.sign_in()
    context.call(SetEmailPassword(context.secret("MOKO_SMTP_PASSWORD", tr("SMTP password"))))
    context.answer({}, tr("The SMTP password is saved."))


@email.command()
@with_context
def test(context: CliContext) -> None:
    """Send a test email."""
    sent_to = context.call(SendTestEmail())
    context.answer({"sent_to": sent_to}, tr("A test email has gone to {addresses}.", addresses=all_of(sent_to)))


@email.command()
@with_context
def status(context: CliContext) -> int:
    """Show the reports that are waiting, and why."""
    return _answer(context, context.call(ReadEmailStatus()))


@email.command()
@click.option("--due", is_flag=True, help="Only those whose next try is due. It needs no sign-in.")
@with_context
def send(context: CliContext, due: bool) -> int:
    """Send the reports that are waiting."""
    if not due:
        return _answer(context, context.call(SendEmailNow()))
    context.call(SendDueEmail())
    context.answer({}, tr("Any email that was due has been tried."))
    return 0


def _answer(context: CliContext, found: EmailStatus) -> int:
    context.answer({"waiting": [*map(str, found.waiting)], "trouble": found.trouble or None}, found.words)
    return 1 if found.trouble else 0


def start_emailing(context: CliContext) -> str:
    """After a close. Another process sends the report, so that the command waits for no SMTP server."""
    if not context.house.settings.values["email_to"]:
        return ""
    with suppress(Failure):  # the day is closed, so its answer must still be given
        if trouble := context.call(ReadEmailStatus()).trouble:
            context.warn(trouble)
    if not is_paired(context.home):  # a paired station leaves it to its server
        where = ("--home", str(context.home.absolute()), "--station", str(context.station))
        with suppress(OSError):  # it still waits, and `status` says so
            subprocess.Popen(
                [sys.executable, "-P", "-m", "pos", "email", "send", "--due", *where],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
    return tr("The report is being emailed. `moko email status` says whether it has gone.")


COMMANDS = (email,)
