"""`report day`."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from pos.cli.desk import Desk, at_desk
from pos.counter.shifts import Drawer
from pos.papers.day_sheet import day_sheet, save_day_pdf
from pos.reports.day import DayReport, Figures, day_report
from printing.sheet import Sheet


@click.group(no_args_is_help=False)
def report() -> None:
    """Read the books."""


@report.command()
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The business day.")
@click.option("--pdf", type=click.Path(dir_okay=False, path_type=Path), help="Also save it as a PDF.")
@click.option("--print", "on_receipt", is_flag=True, help="Also print it on the receipt printer.")
@at_desk
def day(desk: Desk, date: datetime | None, pdf: Path | None, on_receipt: bool) -> None:
    """The day's reconciliation. By default, the day of this station's open shift, or else today."""
    session = desk.sign_in()
    made = day_report(session, date.date() if date else None)
    facts = day_facts(made)
    words = "" if desk.as_json else sheet_words(day_sheet(made))
    if pdf:
        facts["pdf"] = str(save_day_pdf(made, pdf.absolute()))
        words += f"\nSaved {pdf}"
    if on_receipt:
        desk.print_and_answer(session, made, facts, words)
    else:
        desk.answer(facts, words)


def day_facts(made: DayReport) -> dict[str, object]:
    return {
        "date": made.day.isoformat(),
        **_figure_facts(made.total),
        "refunds_owed_cents": 0,  # only a cancelled game leaves a refund owed, and none can be cancelled
        "over_short_cents": made.over_short_cents,
        "cage_payouts_cents": made.cage_payouts_cents,
        "games": {game: _figure_facts(figures) for game, figures in made.by_game.items()},
        "writers": {name: _figure_facts(figures) for name, figures in made.by_writer.items()},
        "drawers": [*map(_drawer_facts, made.drawers)],
        "exceptions": [*map(asdict, made.incidents)],
    }


def _figure_facts(figures: Figures) -> dict[str, object]:
    return {**asdict(figures), "write_cents": figures.write_cents, "win_cents": figures.win_cents}


def _drawer_facts(drawer: Drawer) -> dict[str, object]:
    return {
        "shift": drawer.shift.number,
        "station": drawer.shift.station,
        "owner": drawer.shift.owner,
        "float_cents": drawer.shift.float_cents,
        "expected_cents": drawer.expected_cents,
        "counted_cents": drawer.count.counted_cents if drawer.count else None,
        "over_short_cents": drawer.over_short_cents if drawer.count else None,
    }


def sheet_words(sheet: Sheet) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    # Wide enough that Rich never cuts a figure short; names are text, not markup.
    console = Console(markup=False, emoji=False, highlight=False, width=200)
    with console.capture() as captured:
        console.print(" ".join(filter(None, (f"{sheet.house}:", sheet.title, sheet.stamp))), style="bold")
        for warning in sheet.warnings:
            console.print(warning, style="yellow")
        for table in sheet.tables:
            grid = Table(title=table.title, title_justify="left", box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
            for place, column in enumerate(table.columns):
                grid.add_column(column, justify="left" if place < table.text_columns else "right")
            for row in table.all_rows:
                grid.add_row(*row, style="bold" if row is table.total else None)
            console.print(grid)
        console.print(sheet.notes[0])
    return captured.get().rstrip()


COMMANDS = (report,)
