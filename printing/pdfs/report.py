"""A sheet as a PDF."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO

from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.pagesizes import landscape, letter
from reportlab.pdfgen.canvas import Canvas

from pos.i18n import tr
from printing.layout import harmless
from printing.pdfs.flowables import column_widths, table_of, words
from printing.pdfs.fonts import text_width, write_text
from printing.pdfs.listing import Listing
from printing.pdfs.palette import GRAY, INK, TINT
from printing.pdfs.plot import plot_rows
from printing.sheet import ColumnType, Sheet

_PAGE_WIDTH, _PAGE_HEIGHT = landscape(letter)
_MARGIN = 40
_SMALLEST_SIZE = 6
_ROWS_A_PIECE = 40  # one long table takes several times as long to set
_LONG_TABLE = 200  # rows
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN - 12  # a frame pads itself by 6 points a side
_WARNING = colors.HexColor("#9a3412")


def render_pdf(sheet: Sheet, progress: Callable[[int, int], object] = lambda *_: None) -> bytes:
    output = BytesIO()
    document = platypus.SimpleDocTemplate(
        output,
        pagesize=(_PAGE_WIDTH, _PAGE_HEIGHT),
        leftMargin=_MARGIN,
        rightMargin=_MARGIN,
        topMargin=_MARGIN - 10,
        bottomMargin=_MARGIN,
        title=harmless(f"{sheet.house}: {sheet.title}"),
        author=harmless(sheet.house),
        invariant=True,  # so that a frozen report gives the same bytes for ever
    )
    margins = partial(_draw_margins, sheet)
    done, rows = 0, sum(len(table.all_rows) for table in sheet.tables)

    def drawn(more: int) -> None:
        nonlocal done
        progress(done := done + more, rows)

    story = list(_story(sheet, drawn))
    if not any(isinstance(part, Listing) for part in story):
        pieces = len(story)
        document.afterFlowable = lambda _: progress(max(pieces - len(story), 0), pieces)  # type: ignore[method-assign, assignment]
    document.build(story, onFirstPage=margins, onLaterPages=margins)
    return output.getvalue()


def _story(sheet: Sheet, drawn: Callable[[int], None]) -> Iterator[platypus.Flowable]:
    yield words(sheet.house, 17, bold=True)
    yield words(sheet.title, 11, color=GRAY)
    yield platypus.Spacer(0, 8)
    if sheet.highlights:
        yield _highlights(sheet)
    for warning in sheet.warnings:
        yield platypus.Spacer(0, 4)
        yield words(warning, 9, bold=True, color=_WARNING)
    yield from plot_rows(sheet.plots, _WIDTH)
    for typed in sheet.tables:
        table = typed.as_text()
        yield platypus.Spacer(0, 9)
        yield platypus.CondPageBreak(70)
        yield from (words(table.title, 10.5, bold=True), platypus.Spacer(0, 2))
        widths = column_widths(table, _WIDTH, 8.5, 5)
        # A closed day's report, which is signed, must always be set as it was.
        if len(table.rows) > _LONG_TABLE and not sheet.signatures:
            yield Listing(table, widths, drawn)
            continue
        size, padding = 8.5, 5
        # The drawers of earlier closes have over/short in words, and are never made smaller.
        if all(column.type != ColumnType.OVER_SHORT for column in typed.columns):
            while sum(widths) > _WIDTH + 1 and size > _SMALLEST_SIZE:
                size, padding = size - 0.5, 2
                widths = column_widths(table, _WIDTH, size, padding)
        for start in range(0, max(len(table.rows), 1), _ROWS_A_PIECE):
            end = start + _ROWS_A_PIECE
            piece = replace(table, rows=table.rows[start:end], total=table.total if end >= len(table.rows) else None)
            yield table_of(piece, _WIDTH, size, padding, widths)
    yield platypus.Spacer(0, 8)
    closing = [
        *(words(note, 7.5, color=GRAY) for note in sheet.notes),
        *([_signatures(sheet)] if sheet.signatures else []),
    ]
    yield platypus.KeepTogether(closing or [platypus.Spacer(0, 0)])


def _highlights(sheet: Sheet) -> platypus.Table:
    cells = [[words(label, 8, color=GRAY), words(value, 12, bold=True)] for label, value in sheet.highlights]
    style = [("BACKGROUND", (0, 0), (-1, -1), TINT), ("INNERGRID", (0, 0), (-1, -1), 4, colors.white)]
    return platypus.Table([cells], colWidths=_WIDTH / len(cells), style=style)  # type: ignore[arg-type]


def _signatures(sheet: Sheet) -> platypus.Table:
    cells = [cell for label in sheet.signatures for cell in (words(label, 8, color=GRAY), "")]
    style = platypus.TableStyle()
    for column in range(0, len(cells), 2):
        style.add("LINEABOVE", (column, 1), (column, 1), 0.6, INK)
    each = _WIDTH / len(sheet.signatures)
    widths = [each * 0.8, each * 0.2] * len(sheet.signatures)
    return platypus.Table([[""] * len(cells), cells], colWidths=widths, rowHeights=[26, 14], style=style)


def _draw_margins(sheet: Sheet, canvas: Canvas, document: platypus.BaseDocTemplate) -> None:
    left, right = _MARGIN + 6, _PAGE_WIDTH - _MARGIN - 6
    canvas.saveState()
    footer = words(sheet.footer, 7, color=GRAY)
    footer.drawOn(canvas, left, 34 - footer.wrap(_WIDTH - 50, _MARGIN)[1])
    canvas.setFillColor(GRAY)
    _draw_ending_at(canvas, right, 27, tr("Page {number}", number=document.page), 7, bold=False)
    if sheet.stamp:
        canvas.setFillColor(_WARNING)
        _draw_ending_at(canvas, right, _PAGE_HEIGHT - 28, sheet.stamp, 14, bold=True)
    canvas.restoreState()


def _draw_ending_at(canvas: Canvas, right: float, baseline: float, text: str, size: float, *, bold: bool) -> None:
    line = canvas.beginText(right - text_width(text, size, bold=bold), baseline)
    write_text(line, text, size, bold=bold)
    canvas.drawText(line)
