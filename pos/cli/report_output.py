"""A report at the command line: on the terminal, and in files."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import click

from pos.cli.context import CliContext
from pos.cli.options import FILE
from pos.i18n import tr
from pos.papers.sheets import save_sheet_csv, save_sheet_pdf, save_sheet_xlsx
from printing.layout import harmless, width_of
from printing.sheet import Sheet, TextTable

_FORMS = ("pdf", "csv", "xlsx")
_SAVED = (*_FORMS, "forms", "large_cash")
_LONG_TABLE = 200  # rows


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--print", "on_receipt", is_flag=True, help="Also print it on the receipt printer."),
        click.option("--xlsx", type=FILE, help="Also save it as an Excel workbook."),
        click.option("--csv", type=FILE, help="Also save it for a spreadsheet."),
        click.option("--pdf", type=FILE, help="Also save it as a PDF."),
    ):
        command = option(command)
    return command


def answer_report(
    context: CliContext,
    sheet: Sheet,
    given: Mapping[str, Any],
    outputs: Mapping[str, Any],
    *,
    listing: bool = False,
    last_words: str = "",
) -> None:
    """A listing, or any long report, that is saved to a file is not shown too."""
    facts = dict(given)
    if outputs["pdf"]:
        with context.progress(tr("Making the PDF")) as progress:
            facts["pdf"] = str(save_sheet_pdf(sheet, outputs["pdf"].absolute(), progress))
    if outputs["csv"] and "csv" not in facts:  # the ledger's has been saved in an accounting program's form
        facts["csv"] = str(save_sheet_csv(sheet, outputs["csv"].absolute()))
    if outputs["xlsx"]:
        with context.progress(tr("Making the workbook")) as progress:
            facts["xlsx"] = str(save_sheet_xlsx(sheet, outputs["xlsx"].absolute(), progress))
    long = listing or any(len(table.rows) > _LONG_TABLE for table in sheet.tables)
    brief = context.as_json or (long and any(form in facts for form in _FORMS))
    lines = [_heading(sheet), *sheet.warnings] if brief else [sheet_words(sheet)]
    lines += [tr("Saved {file}", file=facts[kind]) for kind in _SAVED if kind in facts]
    words = "\n".join(filter(None, (*lines, facts.get("warning"), last_words)))
    if outputs["on_receipt"]:
        context.print_and_answer(sheet, facts, words)
    else:
        context.answer(facts, words)


def sheet_words(sheet: Sheet) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    # Wide enough that Rich never cuts a figure short; names are text, not markup.
    console = Console(markup=False, emoji=False, highlight=False, width=200)
    with console.capture() as captured:
        console.print(_heading(sheet), style="bold")
        for warning in sheet.warnings:
            console.print(warning, style="yellow")
        for table in (each.as_text() for each in sheet.tables):
            if len(table.rows) > _LONG_TABLE:  # Rich takes over a millisecond a row
                console.out("\n".join(_plain_lines(table)))
                continue
            grid = Table(title=table.title, title_justify="left", box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
            for place, column in enumerate(table.columns):
                grid.add_column(column, justify="left" if place < table.text_columns else "right")
            for row in table.all_rows:
                grid.add_row(*row, style="bold" if row is table.total else None)
            console.print(grid)
        console.print(*sheet.notes[:1])
    return captured.get().rstrip()


def _heading(sheet: Sheet) -> str:
    return " ".join(filter(None, (f"{sheet.house}:", sheet.title, sheet.stamp)))


def _plain_lines(table: TextTable) -> Iterator[str]:
    rows = [[*map(harmless, row)] for row in (table.columns, *table.all_rows)]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    yield f"{table.title}\n"
    for row in rows:
        padded = ((cell, " " * (width - width_of(cell))) for cell, width in zip(row, widths, strict=True))
        cells = (cell + pad if place < table.text_columns else pad + cell for place, (cell, pad) in enumerate(padded))
        yield f" {'  '.join(cells)}".rstrip()
    yield ""
