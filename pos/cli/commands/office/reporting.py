"""`report`: the day's reconciliation, and a command for each report on a range of days."""

from dataclasses import asdict
from datetime import date, datetime
from typing import Any

import click

from pos.api.admin.books import ReadDayBook, ReadReport
from pos.cli.commands.office.accounting import FORMAT_OPTION, PERIOD_OPTIONS, accounting_facts, chosen_period
from pos.cli.commands.office.outlets import outlet_report_facts
from pos.cli.commands.office.review import exception_facts
from pos.cli.commands.office.tax import TAX_FILE_OPTIONS, save_tax_files
from pos.cli.context import CliContext, with_context
from pos.cli.options import DATE, date_option
from pos.cli.report_output import answer_report, output_options
from pos.i18n import tr, translatable
from pos.records.office.reports import BY_OUTLET, FOR_ACCOUNTING, ReportKind

_LISTINGS = (ReportKind.TICKETS, ReportKind.PAYOUTS, ReportKind.GAMES, ReportKind.WINS)
_HELP = {
    ReportKind.RECAP: translatable("Overview and recap, for a range of business days."),
    ReportKind.WRITERS: translatable("Writers, for a range of business days."),
    ReportKind.SHIFTS: translatable("Shifts and counts, for a range of business days."),
    ReportKind.MONTHS: translatable("Hold by month, for a range of business days."),
    ReportKind.RATES: translatable("Hold by rate and spot count, for a range of business days."),
    ReportKind.TICKETS: translatable("Tickets, for a range of business days."),
    ReportKind.PAYOUTS: translatable("Payouts, for a range of business days."),
    ReportKind.GAMES: translatable("Games, for a range of business days."),
    ReportKind.WINS: translatable("Wins to regrade, for a range of business days."),
    ReportKind.BALLS: translatable("Ball frequencies, for a range of business days."),
    ReportKind.EXCEPTIONS: translatable("Exceptions, for a range of business days."),
    ReportKind.ADJUSTMENTS: translatable("Adjustments, for a range of business days."),
    ReportKind.CAGE: translatable("Cage sheet, for a range of business days."),
    ReportKind.TAX: translatable("Tax and large cash, for a range of business days."),
    ReportKind.ACCOUNTS: translatable("Player accounts, for a range of business days."),
    ReportKind.RUNNERS: translatable("Runners and tips, for a range of business days."),
    ReportKind.PROMOTIONS: translatable("The cost of each promotion, for a range of business days."),
    ReportKind.ACCESS: translatable("Access list, for a range of business days."),
    ReportKind.SHIFT_TOTALS: translatable("Day, swing and graveyard over all drawers, for a range of business days."),
    ReportKind.COMPARISON: translatable("Writers compared with the house, for a range of business days."),
    ReportKind.REGRADE: translatable("What to regrade in a one-person game, for a range of business days."),
    ReportKind.AUDIT_LOG: translatable("The audit tasks that are due, and those done in a range of business days."),
    ReportKind.OUTLETS: translatable("What each outlet owes or, with --outlet, its settlement sheet."),
    ReportKind.UNCLAIMED: translatable("Unpaid winners at the end of the last day, with their age and expiry."),
    ReportKind.LEDGER: translatable("Each closed day's debits and credits. By default, the last closed day's."),
    ReportKind.MONTH: translatable("The month-end package. By default, for the month of the last closed day."),
}


@click.group(no_args_is_help=False)
def report() -> None:
    """Read the books."""


@report.command("day")
@date_option
@output_options
@with_context
def report_day(context: CliContext, on: datetime | None, **outputs: Any) -> None:
    """The day's reconciliation. By default, the day of this station's open shift, or else today."""
    book = context.call(ReadDayBook(on.date() if on else None))
    answer_report(context, book.sheet, book.facts, outputs)


def _range_command(kind: ReportKind) -> None:
    @report.command(kind.value, help=_HELP[kind])
    @click.option("--from", "first", type=DATE, metavar="YYYY-MM-DD", help="By default, the last day.")
    @click.option("--to", "last", type=DATE, metavar="YYYY-MM-DD", help="By default, today.")
    @click.option("--year", type=click.IntRange(2000, 2999), metavar="YYYY", help="A whole year.")
    @output_options
    @with_context
    def ranged(
        context: CliContext, first: datetime | None, last: datetime | None, year: int | None, **outputs: Any
    ) -> None:
        days = (date(year, 1, 1), date(year, 12, 31)) if year else (first and first.date(), last and last.date())
        context.sign_in()
        days = chosen_period(context, outputs, has_days=any(days)) or days
        with context.progress(tr("Reading the books")) as progress:
            made = context.call(ReadReport(kind, *days, outputs.get("outlet") or ""), progress)
        tables = [asdict(table.as_data()) for table in made.sheet.for_data.tables] if context.as_json else []
        facts: dict[str, object] = {"from": str(made.first), "to": str(made.last), "tables": tables}
        if kind == ReportKind.EXCEPTIONS:
            facts["exceptions"] = [*map(exception_facts, made.exceptions)]
        if kind == ReportKind.OUTLETS:
            facts |= outlet_report_facts(made.outlets)
        facts |= accounting_facts(made, outputs)
        facts |= save_tax_files(context, made.first, made.last, outputs.get("forms"), outputs.get("large_cash"))
        answer_report(context, made.sheet, facts, outputs, listing=kind in _LISTINGS)

    if kind is ReportKind.TAX:
        ranged.params += TAX_FILE_OPTIONS
    if kind in FOR_ACCOUNTING:
        ranged.params += (*PERIOD_OPTIONS, FORMAT_OPTION) if kind is ReportKind.LEDGER else PERIOD_OPTIONS
    if kind in BY_OUTLET:
        click.option("--outlet", metavar="NAME", help="Only this outlet's business.")(ranged)


for _kind in ReportKind:
    _range_command(_kind)


COMMANDS = (report,)
