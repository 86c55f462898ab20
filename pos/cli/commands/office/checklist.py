"""`doctor` and `checklist`: whether the house is ready for real money, and well."""

import click

from pos.api.admin.checklist import ReadCheckup, RecordPrinterTest, WaiveChecklistLine
from pos.cli.context import CliContext, with_context
from pos.cli.options import reason_option
from pos.i18n import tr, trn
from pos.records.office.checklist import CHECKLIST, Topic, count_to_do
from printing.layout import width_of


@click.command()
@with_context
def doctor(context: CliContext) -> int:
    """Show the checklist, the clock, the disk and the last good backup. It exits with 1 if anything is left to do."""
    found = context.call(ReadCheckup())
    left, width = count_to_do(found.findings), max(width_of(each.standing.word) for each in found.findings)
    facts = {
        "ok": not left,
        "checks": {each.topic: {"status": each.standing, "message": each.words} for each in found.findings},
        "time": found.time.isoformat(),
        "free_bytes": found.free_bytes,
        "last_backup": found.last_backup.isoformat() if found.last_backup else None,
    }
    lines = []
    for each in found.findings:
        gap = " " * (width - width_of(each.standing.word))
        lines += [f"{each.standing.word}{gap}  {each.topic.caption}", f"{' ' * width}  {each.words}"]
    verdict = trn("{count} thing is left to do.", "{count} things are left to do.", left)
    context.answer(facts, "\n".join([*lines, verdict if left else tr("Nothing is left to do.")]))
    return 1 if left else 0


@click.group(no_args_is_help=False)
def checklist() -> None:
    """Answer the checklist that `moko doctor` shows."""


@checklist.command()
@click.argument("line", type=click.Choice([topic.value for topic in CHECKLIST], case_sensitive=False))
@reason_option
@with_context
def waive(context: CliContext, line: str, reason: str) -> None:
    """Go without one line, and log why."""
    context.call(WaiveChecklistLine(Topic(line), reason))
    context.answer({"line": line}, tr("That line is waived."))


@checklist.command()
@with_context
def tested(context: CliContext) -> None:
    """Record that the page from `moko printer test` printed, and scanned as the right code."""
    context.call(RecordPrinterTest())
    words = tr("A test page printed and scanned back at station {number}.", number=context.station)
    context.answer({"station": context.station}, words)


COMMANDS = (doctor, checklist)
