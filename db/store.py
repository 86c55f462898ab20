"""An open database, whichever its engine: transactions, and the few shapes of query that services need."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

from db.models import Table

Value = int | str | None
Row = tuple[Any, ...]
T = TypeVar("T", bound=Table)

LOCK_WAIT_SECONDS = 15


class StoreError(Exception):
    """The database could not do what was asked. The transaction, if any, is rolled back."""


class Unreachable(StoreError):
    """The server is not answering, or will not let this computer in."""


class CommitInDoubt(Unreachable):
    """The connection failed between a commit and its answer, so it may have landed."""


class Post(ABC):
    """Something that one process in the whole house holds at a time. A process that dies lets go."""

    @abstractmethod
    def take(self) -> bool:
        """Take it, or make sure that it is still held. False while another has it."""

    @abstractmethod
    def leave(self) -> None: ...


class Store(ABC):
    """Safe to share between threads. Its SQL is SQLite's, with `?` for a value."""

    name: str  # where it is, with no password
    key: object  # equal for two stores that connect in the same way

    @abstractmethod
    def close(self) -> None:
        """Close what this thread is not using. Using the store again reopens it."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[None]:
        """Take the one write lock first, so that whatever is checked inside stays true."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[None]:
        """One consistent view, which blocks nobody."""

    @abstractmethod
    def run(self, sql: str, values: Sequence[Value] = ()) -> list[Row]: ...

    @abstractmethod
    def insert(self, table: type[Table], rows: Sequence[Sequence[Value]]) -> None:
        """Add rows whose values are in the order of `columns_of(table)`."""

    @abstractmethod
    def now(self) -> int:
        """The database's clock, in UTC milliseconds. It never waits for the database."""

    @abstractmethod
    def post(self, name: str) -> Post: ...

    @abstractmethod
    def tables(self) -> list[str]: ...

    @abstractmethod
    def create(self, table: type[Table]) -> None: ...

    @abstractmethod
    def install_guards(self) -> None:
        """Triggers that make the database itself refuse to change or forget a row. No table is exempt."""

    @abstractmethod
    def drop_guards(self) -> None:
        """For a migration, which puts them back before it commits."""

    @abstractmethod
    def guarded(self) -> set[str]:
        """The tables whose guards are in working order."""

    def hang_up(self) -> None:  # noqa: B027
        """From any thread: fail whatever is waiting for a server that has gone silent."""

    def damage(self) -> list[str]:
        """What the engine finds wrong with its own files."""
        return []

    def restricted(self) -> bool:
        """Whether the database would stop this connection from removing the guards."""
        return False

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
            raise StoreError(f"The database {self.name} is damaged: {name_of(table)} has no row {equal}.")
        return row

    def last_id(self, table: type[Table]) -> int:
        return int(self.run(f'SELECT COALESCE(MAX(id), 0) FROM "{name_of(table)}"')[0][0])

    def _select(self, table: type[T], equal: Mapping[str, Value], order: str) -> list[T]:
        return [row_of(table, values) for values in self.run(_select_sql(table, order, *equal), [*equal.values()])]


@cache
def _select_sql(table: type[Table], order: str, *columns: str) -> str:
    """Plain SQL, because building a peewee query costs more than running these."""
    where = " AND ".join(f'"{column}" = ?' for column in columns) or "TRUE"
    return f'SELECT {column_list(table)} FROM "{name_of(table)}" WHERE {where} ORDER BY {order}'


@cache
def name_of(table: type[Table]) -> str:
    return str(table._meta.table_name)


@cache
def columns_of(table: type[Table]) -> tuple[str, ...]:
    return tuple(table._meta.sorted_field_names)


def row_of(table: type[T], values: Sequence[Value]) -> T:
    row = object.__new__(table)  # a model's own constructor prepares for edits, which no row ever gets
    vars(row)["__data__"] = dict(zip(columns_of(table), values, strict=True))
    return row


@cache
def column_list(table: type[Table]) -> str:
    return ", ".join(f'"{column}"' for column in columns_of(table))


@cache
def insert_sql(table: type[Table]) -> str:
    return f'INSERT INTO "{name_of(table)}" ({column_list(table)}) VALUES ({", ".join("?" * len(columns_of(table)))})'
