"""A real PostgreSQL of the tests' own, on loopback."""

import hashlib
import hmac
import os
import shutil
import socket
import subprocess
import tempfile
import time
from base64 import b64encode
from itertools import count
from pathlib import Path

import psycopg

from run import postgres_programs

OWNER, DATABASE_PASSWORD = "owner", "sample-database-secret"
# Less background work, for small databases that last one test. A house insists on fsync, so that stays on.
LIGHT = "autovacuum = off\nshared_buffers = 32MB\nwal_level = minimal\nmax_wal_senders = 0\n"


def why_not():
    """Empty if a server can be started here."""
    if postgres_programs() is None:
        return "PostgreSQL 15 or newer is not installed (Debian's package is postgresql)"
    return ""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _quick_verifier():
    """The password as SCRAM stores it (RFC 5802), but with 1 round for each connection to work through, not 4,096."""
    salt = os.urandom(16)
    salted = hashlib.pbkdf2_hmac("sha256", DATABASE_PASSWORD.encode(), salt, 1)
    client, server = (hmac.digest(salted, name, "sha256") for name in (b"Client Key", b"Server Key"))
    parts = (b64encode(part).decode() for part in (salt, hashlib.sha256(client).digest(), server))
    return "SCRAM-SHA-256$1:{}${}:{}".format(*parts)


class PostgresServer:
    """Its one role owns the database and can make roles, but is no superuser."""

    def __init__(self, light=False):
        """A `light` server is for tests. Benchmarks need the usual settings."""
        self._database, self._copies, self._admin = "moko", [], None
        self._programs, self._schemas, self._process = postgres_programs(), count(1), None
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="moko-postgres-"))
        # It refuses to run as root.
        self._as = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.folder, "nobody")
        data = self.folder / "data"
        self._run(
            "initdb",
            "-D",
            data,
            "-U",
            "admin",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
            "-A",
            "scram-sha-256",
            "--pwfile",
            self._password_file(),
        )
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
                "max_connections = 200\nlog_statement = 'ddl'\n" + (LIGHT if light else "")
            )
        self.start()
        if light:
            self.administer(f"ALTER ROLE admin PASSWORD '{_quick_verifier()}'")
        self.administer(f"CREATE ROLE {OWNER} LOGIN CREATEROLE PASSWORD '{self._verifier()}'")
        self.administer(f"CREATE DATABASE moko OWNER {OWNER}")

    def url(self, user=OWNER, database="moko"):
        return f"postgresql://{user}:{DATABASE_PASSWORD}@127.0.0.1:{self.port}/{database}"

    def empty_database(self):
        """A schema of its own, beside the test's house if it has one."""
        return self._new_schema(self._database, f"house_{next(self._schemas)}")

    def new_template(self):
        """An empty place, whose contents `copy_template` will copy."""
        self.administer(f"CREATE DATABASE original OWNER {OWNER}")
        return self._new_schema("original", "house")

    def copy_template(self):
        """The copy lasts until `drop_copies`."""
        name = self._database = f"copy_{next(self._schemas)}"
        self.administer(f"CREATE DATABASE {name} OWNER {OWNER} TEMPLATE original STRATEGY FILE_COPY")
        self._copies.append(name)
        return self._schema_url(name, "house")

    def drop_copies(self):
        """Or the server would hold ever more files, and take ever longer to recover from a crash."""
        self._database = "moko"
        while self._copies:
            self.administer(f"DROP DATABASE {self._copies.pop()} WITH (FORCE)")

    def administer(self, sql):
        self._admin = self._admin or self._connect(self.url("admin", "postgres"))
        cursor = self._admin.execute(sql)
        return cursor.fetchall() if cursor.description else None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        with (self.folder / "log").open("a") as log:
            command = [self._programs / "postgres", "-D", self.folder / "data"]
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._as)
        give_up = time.monotonic() + 120
        while True:
            try:
                return self.administer("SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None, self.log
                assert time.monotonic() < give_up, self.log
                time.sleep(0.05)

    def stop(self, mode="immediate"):
        """`immediate` is a crash: it writes nothing more, and recovers from its log at the next start."""
        if self._admin:
            self._admin.close()
            self._admin = None
        if self._process:
            self._run("pg_ctl", "stop", "--no-wait", "-D", self.folder / "data", "-m", mode)
            self._process.wait(120)
            self._process = None

    @property
    def running(self):
        return self._process is not None

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _new_schema(self, database, schema):
        with self._connect(self.url(database=database)) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return self._schema_url(database, schema)

    def _schema_url(self, database, schema):
        return f"{self.url(database=database)}?options=-csearch_path%3D{schema}"

    def _connect(self, url):
        return psycopg.connect(url, autocommit=True)

    def _password_file(self):
        (path := self.folder / "password").write_text(DATABASE_PASSWORD)
        path.chmod(0o644)
        return path

    def _verifier(self):
        return self.administer("SELECT rolpassword FROM pg_authid WHERE rolname = 'admin'")[0][0]

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, *arguments], cwd=self.folder, capture_output=True, text=True, **self._as
        )
        assert done.returncode == 0, done.stderr
