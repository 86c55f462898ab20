"""A sheet as CSV, in which figures are numbers and text can never be a formula."""

import csv
import io

from printing.layout import harmless
from printing.sheet import Cell, Column, ColumnType, ReportTable, Sheet, data_cell, shown_number


def render_csv(sheet: Sheet) -> bytes:
    """A lone table is plain CSV. Several each follow their title. The leading mark tells Excel that it is UTF-8."""
    sheet, output = sheet.for_data, io.StringIO()
    writer = csv.writer(output)
    if sheet.highlights:
        writer.writerows([*([text_cell(sheet.house)], [text_cell(f"{sheet.title} {sheet.stamp}".strip())]), []])
    elif sheet.stamp:
        writer.writerow([text_cell(sheet.stamp)])
    for place, table in enumerate(sheet.tables):
        if len(sheet.tables) > 1:
            writer.writerows([*([[]] if place else []), [text_cell(table.title)]])
        writer.writerow(_headings(table))
        writer.writerows(map(_cell, table.columns, row) for row in table.all_rows)
    return output.getvalue().encode("utf-8-sig")


def _headings(table: ReportTable) -> list[str]:
    def unit(place: int, column: Column) -> str:
        in_percent = column.type == ColumnType.PERCENT and any(row[place] is not None for row in table.all_rows)
        return " %" if in_percent else ""

    return [text_cell(column.data_heading) + unit(place, column) for place, column in enumerate(table.columns)]


def _cell(column: Column, cell: Cell) -> str:
    if cell is None and column.is_figure:
        return ""
    if isinstance(cell, int | float) and column.type != ColumnType.OVER_SHORT:  # that one was released as words
        return f"{shown_number(column, cell):f}"
    return text_cell(data_cell(column, cell))


def text_cell(cell: str) -> str:
    text = harmless(cell)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
