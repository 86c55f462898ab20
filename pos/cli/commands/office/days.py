"""`day`: closing a business day, and correcting its date."""

import os
import sys
from datetime import date, datetime
from typing import Any

import click

from pos.api.admin.books import CloseDay, CorrectDates, ReadBooksOverview, ReadDayBook
from pos.cli.commands.office.email import start_emailing
from pos.cli.context import CliContext, with_context
from pos.cli.failures import already_recorded
from pos.cli.options import date_option, read_pairs, reason_option
from pos.cli.report_output import answer_report, output_options
from pos.errors import ErrorCode, Refusal
from pos.i18n import tr
from pos.records.office.books import DayBook
from pos.typed_text import read_day


@click.group(no_args_is_help=False)
def day() -> None:
    """Close business days."""


@day.command()
@date_option
@output_options
@with_context
def close(context: CliContext, on: datetime | None, **outputs: Any) -> None:
    """Check the oldest open day, freeze its report under a number, and back the house up."""
    closing = on.date() if on else None
    # Only someone who signs in by typing is asked, so that no script waits for an answer.
    if not context.as_json and "MOKO_PASSWORD" not in os.environ and sys.stdin and sys.stdin.isatty():
        closing = _ask_to_close(context, closing)
    book = context.call(CloseDay(closing))
    emailing = start_emailing(context)
    if not context.as_json:
        click.echo(f"{_closing_figures(book)}\n")
    facts = {**book.facts, **({"warning": book.backup_trouble} if book.backup_trouble else {})}
    advice = tr("The day is closed, so do not close again. Use `moko report day --date {day}`.", day=str(book.day))
    with already_recorded(advice):
        answer_report(context, book.sheet, facts, outputs, last_words=emailing)


def _ask_to_close(context: CliContext, closing: date | None) -> date:
    book = context.call(ReadDayBook(closing or context.call(ReadBooksOverview()).day_to_close))
    click.echo("\n".join([_closing_figures(book), *book.sheet.warnings]), err=True)
    if not click.confirm(tr("Close {day}?", day=context.house.settings.show_day(book.day)), err=True):
        raise Refusal(ErrorCode.CONFIRM_NEEDED, tr("The day is still open."))
    return book.day


def _closing_figures(book: DayBook) -> str:
    figures = (tr("{label}: {text}", label=label, text=value) for label, value in book.sheet.highlights)
    return "\n".join([*figures, *book.drawers_off])


@day.command()
@click.option("--move", "moves", multiple=True, metavar="WRONG=RIGHT", help="Choose a day's right date yourself.")
@click.option("--confirm", is_flag=True, help="Even if it withdraws several closed reports, or moves every day.")
@reason_option
@with_context
def correct(context: CliContext, moves: tuple[str, ...], confirm: bool, reason: str) -> None:
    """Correct days that a wrong clock dated ahead, with their shifts. Needs supervisor approval."""
    chosen = {read_day(wrong): read_day(right) for wrong, right in read_pairs(moves, "2027-03-02=2026-03-02").items()}
    moved = context.call(CorrectDates(reason, chosen, confirm))
    facts = [{"from": str(each.day), "to": str(each.right_day), "withdrawn_report": each.report} for each in moved]
    context.answer({"moved": facts}, "\n".join(each.words for each in moved))


COMMANDS = (day,)
