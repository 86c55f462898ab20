"""A long table, drawn straight onto the page. reportlab's own tables take a paragraph a cell, which is far slower."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache

from reportlab import platypus
from reportlab.pdfbase import pdfmetrics

from printing.pdfs.fonts import font_name, font_runs, text_width
from printing.pdfs.palette import INK, RULE, TINT
from printing.sheet import TextRow, TextTable

_SIZE, _LEADING, _PADDING, _GAP = 8.5, 11, 5, 4

_font_runs = lru_cache(1024)(font_runs)  # a listing repeats its games and names

_Lines = list[list[str]]  # of each cell in a row


class Listing(platypus.Flowable):
    """Every page has the headings. `drawn` is told how many rows each page took."""

    def __init__(self, table: TextTable, widths: Sequence[float], drawn: Callable[[int], None]) -> None:
        super().__init__()
        self._table, self._widths, self._drawn = table, widths, drawn
        self._rows, self._first = table.all_rows, 0
        self._headings = self._lines(table.columns, bold=True)
        self._page: list[_Lines] = []

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        """Taller than the room until it is split, unless all the rest fits."""
        self._page, self.width, self.height = [], sum(self._widths), _height(self._headings)
        for place in range(self._first, len(self._rows)):
            lines = self._lines(self._rows[place], bold=self._rows[place] is self._table.total)
            if self.height + _height(lines) > aH:
                return self.width, aH + 1
            self._page.append(lines)
            self.height += _height(lines)
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[platypus.Flowable]:
        self.wrap(aW, aH)
        if not self._page:
            return []
        page, rest = copy(self), copy(self)
        rest._first += len(self._page)
        page._rows, page._first = self._rows[self._first : rest._first], 0
        for part in (page, rest):
            vars(part).pop("_postponed", None)  # reportlab's mark on what would not fit the page before
        return [page, rest]

    def draw(self) -> None:
        canvas, rows = self.canv, [self._headings, *self._page]
        tops = [self.height]
        for lines in rows:
            tops.append(tops[-1] - _height(lines))
        canvas.setFillColor(TINT)
        canvas.rect(0, tops[1], self.width, tops[0] - tops[1], stroke=0, fill=1)
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        canvas.lines([(0, top, self.width, top) for top in tops[2:]])
        has_total = self._rows[-1] is self._table.total
        if has_total:
            canvas.setStrokeColor(INK)
            canvas.setLineWidth(0.8)
            canvas.line(0, tops[-2], self.width, tops[-2])
        canvas.setFillColor(INK)
        text, font_in_use = canvas.beginText(), ""
        for place, lines in enumerate(rows):
            bold = place == 0 or (has_total and place == len(rows) - 1)
            for x, y, line in self._placed(lines, tops[place], bold):
                text.setTextOrigin(x, y)
                parts = [(line, font_name(bold=bold))] if _is_plain(line) else _font_runs(line, bold)
                for count, (part, font) in enumerate(parts, 1):
                    if font != font_in_use:
                        text.setFont(font_in_use := font, _SIZE)
                    (text.textLine if count == len(parts) else text.textOut)(part)  # textOut measures it again
        canvas.drawText(text)
        self._drawn(len(self._page))

    def _placed(self, lines: _Lines, top: float, bold: bool) -> Iterator[tuple[float, float, str]]:
        left = 0.0
        for column, (cell, width) in enumerate(zip(lines, self._widths, strict=True)):
            for down, line in enumerate(cell):
                named = column < self._table.text_columns
                x = left + _PADDING if named else left + width - _PADDING - _width(line, bold)
                yield x, top - _GAP / 2 - _SIZE - down * _LEADING, line
            left += width

    def _lines(self, row: TextRow, *, bold: bool) -> _Lines:
        return [_wrapped(cell, width - 2 * _PADDING, bold) for cell, width in zip(row, self._widths, strict=True)]


def _height(lines: _Lines) -> float:
    return max(1, *map(len, lines)) * _LEADING + _GAP


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable()


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    return {chr(code): pdfmetrics.stringWidth(chr(code), font_name(bold=bold), _SIZE) for code in range(32, 127)}


def _width(text: str, bold: bool) -> float:
    return sum(map(_letter_widths(bold).__getitem__, text)) if _is_plain(text) else text_width(text, _SIZE, bold=bold)


@lru_cache(4096)  # a page is measured before it is split, and again before it is drawn
def _wrapped(text: str, room: float, bold: bool) -> list[str]:
    """At spaces, or anywhere in a word that is wider than the room."""
    if _width(text, bold) <= room:
        return [text] if text else []
    lines, used, space = [""], 0.0, _width(" ", bold)
    for word in text.split():
        gap = " " if lines[-1] else ""
        for piece in [word] if _width(word, bold) <= room else word:
            needed = _width(piece, bold)
            if lines[-1] and used + space * len(gap) + needed > room:
                lines.append("")
                used, gap = 0, ""
            lines[-1] += gap + piece
            used, gap = used + space * len(gap) + needed, ""
    return lines
