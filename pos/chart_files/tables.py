"""A file's cells, whatever its format, encoding or separator."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from pos.narrow import narrow
from pos.refusals import BadInput

MOST_BYTES, MOST_UNPACKED_BYTES = 1_000_000, 20_000_000
_MOST_LINES, _MOST_CELLS = 5000, 2_000_000
_LONGEST_CELL = 200
_SEPARATORS = ",;\t|"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))

Cell = str | Decimal  # a workbook's numbers need no guessing


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    lines: tuple[Line, ...]  # those with something in them
    sheet: str = ""
    separator: str = ""

    def place(self, line: Line) -> str:
        return f"Line {line.number}" + (f" of the sheet “{self.sheet}”" if self.sheet else "")


def bad_chart(message: str) -> BadInput:
    return BadInput("bad_chart", message)


def tables_in(path: Path) -> list[Table]:
    """Each sheet of a workbook, or a text file split at each separator that it might use."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise bad_chart(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > MOST_BYTES:
        raise bad_chart(f"{path.name} is over 1 MB, which is far more than a chart. Save the chart alone.")
    if content.startswith(_OLD_WORKBOOK):
        raise bad_chart(f"{path.name} is an old-style or locked workbook. Save it as xlsx or CSV, with no password.")
    if content.startswith(b"PK\x03\x04"):
        return _sheets(path.name, content)
    text = _decoded(content)
    if "\0" in text:
        raise bad_chart(f"{path.name} is neither text nor a workbook. Save the chart as CSV or xlsx.")
    return [Table(_lines(_split(text, mark)), separator=mark) for mark in _SEPARATORS if mark in text]


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32", "replace")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    even, odd = content[::2].count(0), content[1::2].count(0)
    if max(even, odd) > len(content) // 4:
        return content.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def _split(text: str, separator: str) -> Iterator[tuple[int, Iterable[object]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    begins = 1
    try:
        for cells in reader:
            if any(re.search(rf"\n[0-9]*{re.escape(separator)}[0-9]", cell) for cell in cells):
                raise bad_chart(
                    f"Line {begins} opens a quotation mark that is not closed, which hides the lines below."
                )
            yield begins, cells
            begins = reader.line_num + 1
    except csv.Error as error:
        raise bad_chart(f"Line {begins} cannot be read: {error}.") from error


def _sheets(name: str, content: bytes) -> list[Table]:
    import openpyxl

    try:
        # Unpacking never yields more than these sizes say.
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MOST_UNPACKED_BYTES:
            raise bad_chart(f"{name} unpacks to over 20 MB, which is far more than a chart. Save the chart alone.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(
                    io.BytesIO(content), read_only=True, data_only=saved, keep_links=False
                ).worksheets
                for saved in (True, False)
            )
            pairs = (pair for pair in zip(values, formulas, strict=True) if pair[0].sheet_state == "visible")
            return [Table(_lines(enumerate(_rows(*pair), 1)), pair[0].title) for pair in pairs]
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise bad_chart(
            f"{name} is damaged, or is not an xlsx workbook. Save the chart again as xlsx or CSV."
        ) from error


def _rows(values: Any, formulas: Any) -> Iterator[list[object]]:
    """A formula whose value was never saved stays a formula, so that it is refused and not taken for a gap."""
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    for saved, written in zip(values.iter_rows(values_only=True), formulas.iter_rows(values_only=True), strict=True):
        # One that can give nothing, as =IF(A2="","",…) does, has no value to save either.
        yield [
            raw if value is None and '""' not in str(raw) else value for value, raw in zip(saved, written, strict=True)
        ]


def _lines(rows: Iterable[tuple[int, Iterable[object]]]) -> tuple[Line, ...]:
    lines, seen = [], 0
    for number, row in rows:
        cells = tuple(map(_cell, row))
        seen += len(cells) + 1
        if any(cell != "" for cell in cells):
            lines.append(Line(number, cells))
        if len(lines) > _MOST_LINES or seen > _MOST_CELLS:
            raise bad_chart(f"Line {number}: the file holds far more than a chart. Save the chart alone.")
    return tuple(lines)


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Decimal(f"{value:.13g}")  # a formula's 3.8499999999999996 is 3.85
    return "" if value is None else " ".join(narrow(str(value)[:_LONGEST_CELL]).translate(_INVISIBLE).split())
