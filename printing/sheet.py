"""A report as tables of text, which can go to a page, a window or a receipt printer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from printing.document import Element, Pair, Rule, Text

Row = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """The first `text_columns` name a row. The rest are figures, and sit on the right."""

    title: str
    columns: Row
    rows: tuple[Row, ...]
    total: Row | None = None
    text_columns: int = 1

    @property
    def all_rows(self) -> tuple[Row, ...]:
        return (*self.rows, self.total) if self.total else self.rows


@dataclass(frozen=True)
class Sheet:
    house: str
    title: str
    stamp: str  # shown across every page, if not empty
    highlights: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]
    tables: tuple[Table, ...]
    notes: tuple[str, ...]
    signatures: tuple[str, ...]
    footer: str


def table_on_receipt(table: Table) -> Iterator[Element]:
    """Receipt paper is too narrow for columns, so each row becomes a block."""
    yield Rule()
    yield Text(table.title.upper(), centred=True, bold=True)
    named = table.text_columns
    for row in table.all_rows:
        if len(row) == named:
            yield Text(" ".join(row[:3]), bold=True)
            yield from map(Text, row[3:])
        elif len(row) == named + 1:
            yield Pair(", ".join(row[:named]), row[named], bold=row is table.total)
        else:
            yield Text(", ".join(cell for cell in row[:named] if cell), bold=True)
            for column, cell in zip(table.columns[named:], row[named:], strict=True):
                yield Pair(f"  {column}", cell)
    if not table.all_rows:
        yield Text("None")


def sheet_from(stored: Mapping[str, Any]) -> Sheet:
    """From the JSON of `asdict(sheet)`."""

    def frozen(value: Any) -> Any:
        if isinstance(value, dict):
            return Table(**{key: frozen(part) for key, part in value.items()})
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return Sheet(**{key: frozen(part) for key, part in stored.items()})
