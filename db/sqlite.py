"""A house in one file, for the stations of one computer."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import apsw

from db.models import Draw, Ending, GameClose, Table, Ticket, Transfer
from db.sqlite_lock_holder import LockHolderFile
from db.store import (
    LOCK_WAIT_SECONDS,
    HeldByStation,
    ProcessLock,
    Row,
    SchemaWriter,
    Store,
    StoreError,
    Value,
    insert_sql,
    name_of,
)
from db.turns import Turns
from pos.i18n import tr, translatable

_PRAGMAS = {
    "synchronous": "FULL",
    "fullfsync": 1,  # without these two, macOS leaves a commit in the drive's cache
    "checkpoint_fullfsync": 1,
    "foreign_keys": 1,
    "recursive_triggers": 1,  # or INSERT OR REPLACE would pass the guards
}
_COLUMN_TYPES = {"BIGINT": "INTEGER", "BOOL": "INTEGER"}
_BEGIN_WRITING = "BEGIN IMMEDIATE"
_GUARDED_VERBS = ("update", "delete")
_STATEMENTS_KEPT = 512  # the most that apsw allows
_FAILED = translatable("The database {name} failed: {error}.")
_CAUSES: dict[type[apsw.Error], str] = {
    apsw.BusyError: translatable("The database {name} is locked by another program: {error}."),
    apsw.FullError: translatable("The database {name} has no room left on its disk: {error}."),
    apsw.IOError: translatable(
        "The database {name} cannot be read or written, and its disk may be full or failing: {error}."
    ),
    apsw.ReadOnlyError: translatable("The database {name} or its folder is read-only: {error}."),
    apsw.CantOpenError: translatable(
        "The database {name} cannot be opened, and it or its folder may be missing or read-only: {error}."
    ),
    apsw.CorruptError: translatable("The database {name} is damaged, and needs restoring from a backup: {error}."),
}


class _Thread(threading.local):
    connection: apsw.Connection | None = None
    in_transaction = False


class SqliteStore(Store):
    """Each thread gets its own connection."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self.name, self.key = path, str(path), path
        self._flags = apsw.SQLITE_OPEN_READWRITE | (apsw.SQLITE_OPEN_CREATE if create else 0)
        self._thread, self._holder, self._writers = _Thread(), LockHolderFile(path), Turns()

    def close(self) -> None:
        if (connection := self._thread.connection) and not self._thread.in_transaction:
            self._thread.connection = None
            connection.close()
            self._holder.close()

    def keep_log(self) -> None:
        """Use a write-ahead log, so that a long report never blocks a sale. A copied house may lack one."""
        self.run("PRAGMA journal_mode = WAL")

    @contextmanager
    def writing(self, station: int | None = None, kind: str = "") -> Iterator[None]:
        if self._thread.in_transaction:
            with self._transaction(_BEGIN_WRITING):
                yield
            return
        # A thread whose turn never comes still tries the lock, and so learns who has it.
        with (
            self._writers.wait(LOCK_WAIT_SECONDS) as turn,
            self._transaction(_BEGIN_WRITING, station, turn.waited_seconds),
        ):
            yield

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN")

    def run(self, sql: str, /, **values: Value) -> list[Row]:
        try:
            # Always a list: a half-read cursor would make the next write fail as locked.
            return self._connection().execute(sql, values).fetchall()
        except apsw.Error as error:
            raise self._failure(error) from error

    def insert(self, table: type[Table], rows: Sequence[Sequence[Value]]) -> None:
        try:
            self._connection().executemany(insert_sql(table, "?"), rows)
        except apsw.Error as error:
            raise self._failure(error) from error

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def process_lock(self, name: str) -> ProcessLock:
        return _FileLock(self.path.with_name(f".{name}.post"))

    def tables(self) -> list[str]:
        return [name for (name,) in self.run("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")]

    def schema_writer(self) -> SchemaWriter:
        return SchemaWriter(self, _COLUMN_TYPES)

    def install_guards(self) -> None:
        for table in self.tables():
            for verb in _GUARDED_VERBS:
                self.run(
                    f'CREATE TRIGGER "guard_{table}_{verb}" BEFORE {verb.upper()} ON "{table}" '
                    f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
                )

    def drop_guards(self) -> None:
        for name in self._guards():
            self.run(f'DROP TRIGGER "{name}"')

    def guarded(self) -> set[str]:
        guards = self._guards()
        return {table for table in self.tables() if all(f"guard_{table}_{verb}" in guards for verb in _GUARDED_VERBS)}

    def damage(self) -> list[str]:
        return [what for (what,) in self.run("PRAGMA integrity_check(20)") if what != "ok"]

    def freeze(self, frozen: bool) -> None:
        """Have the file itself refuse business, even from an older release that has it open."""
        for table in map(name_of, (Ticket, Ending, Transfer, GameClose, Draw)):
            self.run(f'DROP TRIGGER IF EXISTS "retired_{table}"')
            if frozen:
                self.run(
                    f'CREATE TRIGGER "retired_{table}" BEFORE INSERT ON "{table}" '
                    "BEGIN SELECT RAISE(ABORT, 'this file is retired, since its house has moved'); END"
                )

    def _guards(self) -> set[str]:
        sql = "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name GLOB 'guard_*'"
        return {name for (name,) in self.run(sql)}

    def _connection(self) -> apsw.Connection:
        connection = self._thread.connection
        if connection is None:
            connection = apsw.Connection(self.name, self._flags, statementcachesize=_STATEMENTS_KEPT)
            _wait_for_locks(connection, LOCK_WAIT_SECONDS)
            connection.config(apsw.SQLITE_DBCONFIG_ENABLE_QPSG, 1)  # or some queries are planned again for each value
            for statements in (apsw.SQLITE_DBCONFIG_DQS_DML, apsw.SQLITE_DBCONFIG_DQS_DDL):
                connection.config(statements, 0)  # or a misspelled "column" would pass for a string
            connection.create_scalar_function("strpos", _strpos, 2, deterministic=True)
            for pragma in _PRAGMAS.items():
                connection.pragma(*pragma)
            self._thread.connection = connection
        return connection

    @contextmanager
    def _transaction(self, begin: str, station: int | None = None, waited_seconds: float = 0) -> Iterator[None]:
        nested = self._thread.in_transaction
        self._begin("SAVEPOINT nested" if nested else begin, waited_seconds)
        self._thread.in_transaction = True
        note = self._holder.write(station) if begin == _BEGIN_WRITING and not nested else None
        try:
            yield
            # A full disk ends the transaction by itself, and then this fails too.
            self.run("RELEASE nested" if nested else "COMMIT")
        except BaseException:
            with suppress(StoreError):
                self.run("ROLLBACK TO nested; RELEASE nested" if nested else "ROLLBACK")
            raise
        finally:
            self._thread.in_transaction = nested
            if note:
                self._holder.erase(note)

    def _begin(self, statement: str, waited_seconds: float) -> None:
        try:
            self._run_within(statement, waited_seconds)
        except StoreError as error:
            if not isinstance(error.__cause__, apsw.BusyError) or (holder := self._holder.read()) is None:
                raise
            if not holder.end_if_frozen():
                raise HeldByStation(holder.station) from error
            self.run(statement)

    def _run_within(self, statement: str, waited_seconds: float) -> None:
        """Time spent in the queue counts toward the wait for the lock."""
        if not waited_seconds:
            self.run(statement)
            return
        _wait_for_locks(self._connection(), max(LOCK_WAIT_SECONDS - waited_seconds, 0))
        try:
            self.run(statement)
        finally:
            _wait_for_locks(self._connection(), LOCK_WAIT_SECONDS)

    def _failure(self, error: apsw.Error) -> StoreError:
        cause = _CAUSES.get(type(error), _FAILED)
        return StoreError(tr(cause, name=self.name, error=error))


def _wait_for_locks(connection: apsw.Connection, seconds: float) -> None:
    connection.set_busy_timeout(int(seconds * 1000))
    if sys.platform == "win32":
        connection.setlk_timeout(0, 0)  # poll instead: under Wine, a blocking wait never hears that the lock is free


def _strpos(*arguments: Any) -> int:
    """PostgreSQL's name for `instr`, so that one query serves both engines."""
    text, part = arguments
    return int(text.find(part)) + 1


class _FileLock(ProcessLock):
    """An open transaction on an empty file: SQLite's own lock, which works on every system."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._holder: apsw.Connection | None = None

    def acquire(self) -> bool:
        if self._holder is None:
            try:
                holder = apsw.Connection(str(self._path))
                holder.pragma("journal_mode", "OFF")
                holder.execute("BEGIN IMMEDIATE")
            except apsw.BusyError:
                holder.close()
                return False
            except apsw.Error as error:
                raise StoreError(
                    tr("{parent} cannot be written to: {error}.", parent=self._path.parent, error=error)
                ) from error
            self._holder = holder
        return True

    def release(self) -> None:
        if holder := self._holder:
            self._holder = None
            holder.close()
