"""A house on a PostgreSQL server, for stations on several computers."""

import contextlib
import re
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import count

import peewee
from psycopg import sql as composing

from db.models import SchemaVersion, Table
from db.postgres_pool import Connection, Pool
from db.server_address import ServerAddress
from db.store import CommitInDoubt, Post, Row, Store, StoreError, Unreachable, Value, column_list, insert_sql, name_of

OLDEST_SERVER = 15

# SQLite's planner hints, which PostgreSQL has no use for, and its one function of another name.
_DIALECT = {"CROSS JOIN": "JOIN", "+day": "day", "INSTR(": "STRPOS("}
# The same values and the same order as in SQLite, so that one journal vouches for either.
_COLUMN_TYPES = {"BOOL": "BIGINT", "TEXT": 'TEXT COLLATE "C"'}
_CLOCK = "SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::bigint"
_REFUSE = "BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END"
_HERE = "current_schema()::regnamespace"
_GUARDED = f"""
    SELECT relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE relnamespace = {_HERE} AND tgname = 'guard' AND tgenabled = 'A' AND tgqual IS NULL AND prosrc = ?
    AND tgtype = 58 -- before each update, delete and truncate
"""
_MAY_ALTER = f"""
    SELECT rolcreaterole OR pg_has_role(who.oid, nspowner, 'MEMBER') OR EXISTS (
        SELECT FROM pg_class WHERE relnamespace = space.oid AND relkind = 'r' AND (
            pg_has_role(who.oid, relowner, 'MEMBER')
            OR has_table_privilege(who.oid, pg_class.oid, 'UPDATE, DELETE, TRUNCATE, TRIGGER')
        )
    ) FROM pg_roles AS who, pg_namespace AS space WHERE rolname = ? AND space.oid = {_HERE}
"""
_COPY_FROM_ROWS = 20


class _Thread(threading.local):
    connection: Connection | None = None  # while it is in a transaction
    clock_ahead_ms = 0.0


class PostgresStore(Store):
    def __init__(self, address: ServerAddress) -> None:
        self.name, self.key = address.shown, address
        self._pool, self._thread = Pool(address), _Thread()
        self._clock_ahead_ms = (time.time() - time.monotonic()) * 1000  # until the server has been heard

    def close(self) -> None:
        self._pool.close()

    def hang_up(self) -> None:
        self._pool.hang_up()

    def writing(self) -> AbstractContextManager[None]:
        # The clock is read after the lock, so that the journal's times are in its order.
        # A station that freezes with the lock is cut off after a minute.
        return self._transaction(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '60s'; "
            f"SELECT pg_advisory_xact_lock({_lock_key('writing')})",
            CommitInDoubt,
        )

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", Unreachable)

    def run(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        with self._connection() as connection:
            cursor = connection.execute(_translated(sql), values or None)
            return cursor.fetchall() if cursor.rownumber is not None else []

    def insert(self, table: type[Table], rows: Sequence[Sequence[Value]]) -> None:
        if len(rows) < _COPY_FROM_ROWS:
            for row in rows:
                self.run(insert_sql(table), row)
            return
        sql = f'COPY "{name_of(table)}" ({column_list(table)}) FROM STDIN'
        with self._connection() as connection, connection.cursor().copy(sql) as copy:
            for row in rows:
                copy.write_row(row)

    def now(self) -> int:
        """The server's time at the start of the last transaction, and the time that has passed since."""
        ahead = self._thread.clock_ahead_ms if self._thread.connection else self._clock_ahead_ms
        return int(time.monotonic() * 1000 + ahead)

    def post(self, name: str) -> Post:
        return _ServerPost(self._pool, name)

    def tables(self) -> list[str]:
        sql = f"SELECT relname FROM pg_class WHERE relnamespace = {_HERE} AND relkind = 'r' ORDER BY 1"
        return [name for (name,) in self.run(sql)]

    def create(self, table: type[Table]) -> None:
        peewee.SchemaManager(table, _Schema(self)).create_all(safe=False)

    def install_guards(self) -> None:
        self.run(f"CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $${_REFUSE}$$")
        for table in self.tables():
            changes = f'UPDATE OR DELETE OR TRUNCATE ON "{table}"'
            self.run(f"CREATE TRIGGER guard BEFORE {changes} EXECUTE FUNCTION refuse_change()")
            self.run(f'ALTER TABLE "{table}" ENABLE ALWAYS TRIGGER guard')

    def drop_guards(self) -> None:
        self.run("DROP FUNCTION IF EXISTS refuse_change CASCADE")

    def guarded(self) -> set[str]:
        return {name for (name,) in self.run(_GUARDED, [_REFUSE])}

    def restricted(self) -> bool:
        return not self.run(_MAY_ALTER, self.run("SELECT session_user")[0])[0][0]

    def identity(self) -> str:
        """The same by whatever URL it is reached, and different for any other place that could hold a house."""
        sql = f"SELECT system_identifier, current_database(), {_HERE}::oid FROM pg_control_system()"
        return " ".join(map(str, self.run(sql)[0]))

    def check_server(self) -> None:
        """Refuse a server that could not keep a house."""
        [(version, encoding, fsync)] = self.run(
            "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'), "
            "current_setting('fsync')"
        )
        if version < OLDEST_SERVER:
            raise StoreError(f"{self.name} is on PostgreSQL {version}, and a house needs {OLDEST_SERVER} or newer.")
        if encoding != "UTF8":
            raise StoreError(f"{self.name} has the encoding {encoding}. Create the database with UTF8.")
        if fsync != "on":
            raise StoreError(f"{self.name} has fsync off, so a power cut would lose sales. Turn it on.")

    def admit_stations(self, role: str, password: str | None) -> None:
        """Let a role read and add rows, and no more. With a password, the role is made if it is missing."""
        with self._connection() as connection:
            [(schema, database)] = self.run("SELECT current_schema(), current_database()")
            names = {
                key: composing.Identifier(name)
                for key, name in {"role": role, "schema": schema, "database": database}.items()
            }

            def order(statement: str, **more: composing.Composable) -> None:
                connection.execute(composing.SQL(statement).format(**names, **more))

            exists = self.run(_MAY_ALTER, [role])
            if exists and exists[0][0]:
                raise StoreError(f"The role {role} can change the house's tables, so it is no role for a station.")
            if password is not None:
                # Hashed here, so that the server's log cannot show it.
                secret = connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
                verb = "ALTER" if exists else "CREATE"
                order(f"{verb} ROLE {{role}} LOGIN PASSWORD {{secret}}", secret=composing.Literal(secret.decode()))
            order("GRANT CONNECT ON DATABASE {database} TO {role}")
            order("GRANT USAGE ON SCHEMA {schema} TO {role}")
            order("GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA {schema} TO {role}")
            order(f"REVOKE INSERT ON {name_of(SchemaVersion)} FROM {{role}}")
            order("ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT SELECT, INSERT ON TABLES TO {role}")

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with contextlib.nullcontext() if self._thread.connection else self.reading():
            connection = self._thread.connection
            assert connection
            with self._pool.plain_errors(connection):
                yield connection

    @contextmanager
    def _transaction(self, begin: str, unanswered: type[Unreachable]) -> Iterator[None]:
        if self._thread.connection:
            with self._ending("RELEASE nested", "ROLLBACK TO nested; RELEASE nested", Unreachable):
                self.run("SAVEPOINT nested")
                yield
            return
        connection, (server_ms,) = self._pool.borrow(f"{begin}; {_CLOCK}")
        self._thread.clock_ahead_ms = self._clock_ahead_ms = server_ms - time.monotonic() * 1000
        self._thread.connection = connection
        try:
            with self._ending("COMMIT", "ROLLBACK", unanswered):
                yield
        finally:
            self._thread.connection = None
            self._pool.give_back(connection)

    @contextmanager
    def _ending(self, commit: str, rollback: str, unanswered: type[Unreachable]) -> Iterator[None]:
        try:
            yield
        except BaseException:
            with contextlib.suppress(StoreError), self._connection() as connection:
                connection.execute(rollback, prepare=False)
            raise
        try:
            with self._connection() as connection:
                answer = connection.execute(commit, prepare=False).statusmessage
        except Unreachable as error:
            raise unanswered(str(error)) from None
        if answer == "ROLLBACK":
            raise StoreError(f"The database {self.name} refused part of the work, and so recorded none of it.")


class _Schema(peewee.PostgresqlDatabase):
    """Has peewee write a table's definition, and runs it in the store's transaction."""

    def __init__(self, store: Store) -> None:
        super().__init__(None, field_types=_COLUMN_TYPES)
        self._store = store

    def execute_sql(self, sql: str, params: object = None) -> None:
        self._store.run(sql.removesuffix(" STRICT"))


class _ServerPost(Post):
    """A lock on a connection of its own, so it ends with that connection."""

    def __init__(self, pool: Pool, name: str) -> None:
        self._pool, self._name = pool, name
        self._holder: Connection | None = None

    def take(self) -> bool:
        if self._holder:
            with contextlib.suppress(StoreError), self._pool.plain_errors(self._holder):
                self._holder.execute("SELECT 1")
                return True
            self.leave()
        connection, (taken,) = self._pool.borrow(f"SELECT pg_try_advisory_lock({_lock_key(self._name)})")
        if taken:
            self._holder = connection
        else:
            self._pool.give_back(connection)
        return bool(taken)

    def leave(self) -> None:
        if holder := self._holder:
            self._holder = None
            # Closing alone would free it a moment too late for whoever is next.
            with contextlib.suppress(StoreError), self._pool.plain_errors(holder):
                holder.execute("SELECT pg_advisory_unlock_all()")
            holder.close()


def _lock_key(name: str) -> str:
    return f"{_HERE}::oid::int, {zlib.crc32(name.encode()) >> 1}"


@lru_cache(1000)
def _translated(sql: str) -> str:
    for sqlite, postgres in _DIALECT.items():
        sql = sql.replace(sqlite, postgres)
    places = count(1)
    return re.sub(r"'[^']*'|\?", lambda found: f"${next(places)}" if found[0] == "?" else found[0], sql)
