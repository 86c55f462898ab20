"""A house in one file, for the stations of one computer."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import apsw
import peewee
from playhouse.apsw_ext import APSWDatabase

from db.models import Draw, Ending, GameClose, Table, Ticket, Transfer
from db.store import LOCK_WAIT_SECONDS, Post, Row, Store, StoreError, Value, insert_sql, name_of

_PRAGMAS = {
    "synchronous": "FULL",
    "foreign_keys": 1,
    "recursive_triggers": 1,  # or INSERT OR REPLACE would pass the guards
}
_GUARDED_VERBS = ("update", "delete")


class SqliteStore(Store):
    """Each thread gets its own connection."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self.name, self.key = path, str(path), path
        flags = apsw.SQLITE_OPEN_READWRITE | (apsw.SQLITE_OPEN_CREATE if create else 0)
        self._database: peewee.Database = APSWDatabase(
            str(path), flags=flags, timeout=LOCK_WAIT_SECONDS, pragmas=_PRAGMAS
        )

    def close(self) -> None:
        self._database.close()

    def keep_log(self) -> None:
        """Use a write-ahead log, so that a long report never blocks a sale. A copied house may lack one."""
        self.run("PRAGMA journal_mode = WAL")

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._plain_errors(), self._database.atomic("IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._plain_errors(), self._database.atomic():
            yield

    def run(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        with self._plain_errors():
            # Always a list: a half-read cursor would make the next write fail as locked.
            return list(self._database.execute_sql(sql, values))

    def insert(self, table: type[Table], rows: Sequence[Sequence[Value]]) -> None:
        with self._plain_errors():
            self._database.cursor().executemany(insert_sql(table), rows)

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def post(self, name: str) -> Post:
        return _FilePost(self.path.with_name(f".{name}.post"))

    def tables(self) -> list[str]:
        return [name for (name,) in self.run("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")]

    def create(self, table: type[Table]) -> None:
        peewee.SchemaManager(table, self._database).create_all(safe=False)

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

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (peewee.PeeweeException, apsw.Error) as error:
            raise StoreError(f"The database {self.name} failed: {error}.") from error


class _FilePost(Post):
    """An open transaction on an empty file: SQLite's own lock, which works on every system."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._holder: apsw.Connection | None = None

    def take(self) -> bool:
        if self._holder is None:
            try:
                holder = apsw.Connection(str(self._path))
                holder.pragma("journal_mode", "OFF")
                holder.execute("BEGIN IMMEDIATE")
            except apsw.BusyError:
                holder.close()
                return False
            except apsw.Error as error:
                raise StoreError(f"{self._path.parent} cannot be written to: {error}.") from error
            self._holder = holder
        return True

    def leave(self) -> None:
        if holder := self._holder:
            self._holder = None
            holder.close()
