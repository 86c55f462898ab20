"""Paragraphs and tables, as reports and leaflets set them."""

import heapq
from collections.abc import Iterable

from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle

from pos.i18n import current_reader, trc
from printing.pdfs.fonts import font_name, marked_up, text_width
from printing.pdfs.palette import GRAY, INK, RULE, TINT
from printing.sheet import TextRow, TextTable

_NARROWEST_NAME = 60


def words(
    text: str, size: float, *, bold: bool = False, color: colors.Color = INK, right: bool = False
) -> platypus.Paragraph:
    style = ParagraphStyle(
        "words",
        fontName=font_name(bold=bold),
        fontSize=size,
        leading=size * 1.3,
        textColor=color,
        alignment=TA_RIGHT if right else TA_LEFT,
        wordWrap="CJK" if current_reader().language == "zh" and not text.isascii() else None,
    )
    return platypus.Paragraph(marked_up(text, bold=bold), style)


def table_of(
    table: TextTable, width: float, size: float = 8.5, padding: float = 5, widths: list[float] | None = None
) -> platypus.Flowable:
    if not table.all_rows:
        return words(trc("report", "None."), size, color=GRAY)

    def cells(row: TextRow, bold: bool) -> list[platypus.Paragraph]:
        return [words(cell, size, bold=bold, right=place >= table.text_columns) for place, cell in enumerate(row)]

    rows = [cells(table.columns, True), *(cells(row, row is table.total) for row in table.all_rows)]
    style = platypus.TableStyle(
        [
            ("BACKGROUND", (0, 0), (-1, 0), TINT),
            ("LINEBELOW", (0, 1), (-1, -1), 0.4, RULE),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LEFTPADDING", (0, 0), (-1, -1), padding),
            ("RIGHTPADDING", (0, 0), (-1, -1), padding),
            ("TOPPADDING", (0, 0), (-1, -1), 2),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
        ]
    )
    if table.total:
        style.add("LINEABOVE", (0, -1), (-1, -1), 0.8, INK)
    return platypus.Table(
        rows, colWidths=widths or column_widths(table, width, size, padding), style=style, repeatRows=1
    )


def column_widths(table: TextTable, width: float, size: float, padding: float) -> list[float]:
    """Figures get all the room that they need, so that none ever wraps. Names wrap in what is left."""

    def widest(texts: Iterable[str]) -> float:
        longest = heapq.nlargest(20, set(texts), key=lambda text: (len(text), text))
        return max(text_width(text, size, bold=True) for text in longest) + 2 * padding + 1

    columns = list(zip(table.columns, *table.all_rows, strict=True))
    needed = list(map(widest, columns))
    if sum(needed[table.text_columns :]) + _NARROWEST_NAME * table.text_columns > width:  # so headings wrap too
        needed = [widest(["", *heading.split(), *cells]) for heading, *cells in columns]
    spare = width - sum(needed)
    if spare >= 0:
        return [each + spare / len(needed) for each in needed]
    room, names = width - sum(needed[table.text_columns :]), sorted(range(table.text_columns), key=needed.__getitem__)
    for done, column in enumerate(names):
        needed[column] = min(needed[column], max(room / (len(names) - done), _NARROWEST_NAME))
        room -= needed[column]
    return needed
