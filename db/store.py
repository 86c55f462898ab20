"""An open database: connections, transactions and the few shapes of query that services need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import apsw
import peewee
from playhouse.apsw_ext import APSWDatabase

from db.models import Table

Value = int | str | None
T = TypeVar("T", bound=Table)

_LOCK_WAIT_SECONDS = 15
_PRAGMAS = {
    "synchronous": "FULL",
    "foreign_keys": 1,
    "recursive_triggers": 1,  # or INSERT OR REPLACE would pass the guards
}


class StoreError(Exception):
    """The database could not do what was asked. The transaction, if any, is rolled back."""


class Store:
    """Safe to share between threads: each gets its own connection."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        flags = apsw.SQLITE_OPEN_READWRITE | (apsw.SQLITE_OPEN_CREATE if create else 0)
        self.database: peewee.Database = APSWDatabase(
            str(path), flags=flags, timeout=_LOCK_WAIT_SECONDS, pragmas=_PRAGMAS
        )

    def close(self) -> None:
        """Close this thread's connection. Using the store again reopens it."""
        self.database.close()

    def keep_log(self) -> None:
        """Use a write-ahead log, so that a long report never blocks a sale. A copied house may lack one."""
        with self.plain_errors():
            self.run("PRAGMA journal_mode = WAL")

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (peewee.PeeweeException, apsw.Error) as error:
            raise StoreError(f"The database {self.path} failed: {error}.") from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Take the one write lock first, so that whatever is checked inside stays true."""
        with self.plain_errors(), self.database.atomic("IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view, which blocks nobody."""
        with self.plain_errors(), self.database.atomic():
            yield

    def run(self, sql: str, values: Sequence[Value] = ()) -> list[tuple[Any, ...]]:
        # Always a list: a half-read cursor would make the next write fail as locked.
        return list(self.database.execute_sql(sql, values))

    def matching(self, table: type[T], **equal: Value) -> list[T]:
        """The rows with these values, oldest first."""
        return self._select(table, equal, "id")

    def newest(self, table: type[T], by: str = "id", /, **equal: Value) -> T | None:
        """Of the rows with these values, the one that is highest in column `by`."""
        rows = self._select(table, equal, f'"{by}" DESC LIMIT 1')
        return rows[0] if rows else None

    def get(self, table: type[T], **equal: Value) -> T:
        """A row that other rows promise is there."""
        row = self.newest(table, **equal)
        if row is None:
            raise StoreError(f"The database {self.path} is damaged: {name_of(table)} has no row {equal}.")
        return row

    def last_id(self, table: type[Table]) -> int:
        return int(self.run(f'SELECT COALESCE(MAX(id), 0) FROM "{name_of(table)}"')[0][0])

    def insert(self, table: type[Table], rows: Iterable[Sequence[Value]]) -> None:
        """Add rows whose values are in the order of `columns_of(table)`."""
        slots = ", ".join(self.database.param for _ in columns_of(table))
        sql = f'INSERT INTO "{name_of(table)}" ({_column_list(table)}) VALUES ({slots})'
        self.database.cursor().executemany(sql, rows)

    def _select(self, table: type[T], equal: Mapping[str, Value], order: str) -> list[T]:
        # Plain SQL, because building a peewee query costs more than running these.
        where = " AND ".join(f'"{column}" = {self.database.param}' for column in equal) or "TRUE"
        sql = f'SELECT {_column_list(table)} FROM "{name_of(table)}" WHERE {where} ORDER BY {order}'
        return [row_of(table, values) for values in self.run(sql, tuple(equal.values()))]


def name_of(table: type[Table]) -> str:
    return str(table._meta.table_name)


@cache
def columns_of(table: type[Table]) -> tuple[str, ...]:
    return tuple(table._meta.sorted_field_names)


def row_of(table: type[T], values: Sequence[Value]) -> T:
    return table(**dict(zip(columns_of(table), values, strict=True)))


@cache
def _column_list(table: type[Table]) -> str:
    return ", ".join(f'"{column}"' for column in columns_of(table))
