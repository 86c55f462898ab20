"""Moving a house from its file to PostgreSQL, joining more computers to it, and giving them a restricted role."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from db import journal, models
from db.sqlite import SqliteStore
from db.store import Store, Unreachable, name_of
from db.table_copy import copy_tables
from pos.api.admin.books import AdmitStations, MoveHouse
from pos.api.client import Progress
from pos.books.audit import audit
from pos.counter.admin.setup import holds_file, server_taken, taken
from pos.counter.core.command import Command, perform
from pos.counter.core.database_location import DATABASE_NAME, LINK_NAME, is_linked, link, server_store
from pos.counter.core.house import open_store, storage_faults
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session, station_lock_name
from pos.counter.core.stops import MOVED, stop_in_force
from pos.errors import BadInput, ErrorCode, Fault, Refusal, quoted
from pos.i18n import sentences, tr, trn
from pos.records.office.books import Joined

if TYPE_CHECKING:
    from db.postgres import PostgresStore

_LONGEST_ROLE_BYTES = 63


def move_house(session: Session, url: str, progress: Progress = lambda *_: None) -> Joined:
    """The file is stopped before the server's copy exists, so the two are never open for business together.

    After a crash at any point, the same command finishes the move.
    """
    file, home = session.house.store, session.house.home
    if is_linked(home):
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            tr("This house is on {server} already. To change servers, restore a backup.", server=file.name),
        )
    with storage_faults(), closing(server_store(url)) as server, _stations_closed(file):
        with server.writing():  # which waits for an earlier try's commit, should it still be under way
            arrived = _arrived(file, server)
        if not arrived:
            server.check_server()
            _copy(session, server, progress)
        _mark(session, server, done=True)
        link(home, url)
        return Joined(session.house.settings().casino, server.name, server.restricted())


def join_house(home: Path, url: str) -> Joined:
    """A home that is joined already takes a new address or role."""
    check_home_is_free(home)
    with closing(server_store(url)) as server:
        house = open_store(server, home)
        with house.reading():
            joined = Joined(house.settings().casino, server.name, server.restricted())
    link(home, url)
    return joined


def check_home_is_free(home: Path) -> None:
    if not is_linked(home) and holds_file(home) and not _retired(home):
        raise taken(home)


def admit_stations(session: Session, role: str, password: str | None) -> None:
    house = session.house

    def work(command: Command) -> None:
        if not is_linked(house.home):
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("Only PostgreSQL has roles. `moko move` takes this house there."))
        from db.postgres import PostgresStore

        assert isinstance(command.store, PostgresStore)
        if command.store.restricted():
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr("{file} names a station's role. This takes the owner's.", file=house.home / LINK_NAME),
            )
        command.store.admit_stations(role, password)
        command.log_incident(IncidentKind.DATABASE_ROLE, tr("{role} may read and add rows", role=role))

    if not (role.isprintable() and 0 < len(role.encode()) <= _LONGEST_ROLE_BYTES):
        raise BadInput(
            ErrorCode.USAGE,
            tr(
                "{typed} cannot be a role's name. Use 1 to {most} letters.",
                typed=quoted(role),
                most=_LONGEST_ROLE_BYTES,
            ),
        )
    if password is not None and not (password and password.isprintable()):
        raise BadInput(ErrorCode.USAGE, tr("The role's password must be one or more printable characters."))
    perform(session, AdmitStations.declared, work)


def _retired(home: Path) -> bool:
    with storage_faults(), closing(SqliteStore(home / DATABASE_NAME)) as file:
        return bool((stop_in_force(file, MOVED) or {}).get("done"))


@contextmanager
def _stations_closed(file: Store) -> Iterator[None]:
    with ExitStack() as locks:
        if_held = {"move": tr("Another move is under way.")}
        for (station,) in file.run("SELECT DISTINCT station FROM sitting ORDER BY 1"):
            if_held[station_lock_name(station)] = tr(
                "Station {station} is signed in. Close every window, then move the house.", station=station
            )
        for name, trouble in if_held.items():
            lock = file.process_lock(name)
            locks.callback(lock.release)
            if not lock.acquire():
                raise Refusal(ErrorCode.NOT_ALLOWED, trouble)
        yield


def _arrived(file: Store, server: Store) -> bool:
    """Whether an earlier try got as far as the server's commit."""
    if name_of(models.Journal) not in server.tables() or not stop_in_force(file, MOVED):
        return False
    stops = file.matching(models.Stop, kind=MOVED)
    entry = file.get(models.Journal, id=[stop for stop in stops if not json.loads(stop.body)["done"]][-1].entry)
    return server.newest(models.Journal, id=entry.id, hash=entry.hash) is not None


def _copy(session: Session, server: "PostgresStore", progress: Progress) -> None:
    file = session.house.store
    if (move := stop_in_force(file, MOVED)) and (move["done"] or move["identity"] != server.identity()):
        raise Refusal(
            ErrorCode.RETIRED, tr("This file is retired, since its house has moved to {place}.", place=move["to"])
        )
    if server.tables():
        raise server_taken(server)
    _require_sound(session, progress, is_copy=False)
    _mark(session, server, done=False)
    there = replace(session, house=replace(session.house, store=server))
    try:
        with file.reading(), server.writing():
            copy_tables(file, server)
            if journal.head(server) != journal.head(file):
                raise Refusal(
                    ErrorCode.AUDIT_FAILED, tr("The copy's journal does not end where the file's does. Nothing moved.")
                )
            _require_sound(there, progress, is_copy=True)
            _mark(there, server, done=True, lifted=True)
    except Unreachable as error:
        raise Fault(
            ErrorCode.UNREACHABLE, sentences(str(error), tr("Business is stopped until the same `moko move` finishes."))
        ) from error
    except Exception:
        _mark(session, server, done=False, lifted=True)  # the server kept nothing, so the file carries on
        raise


def _require_sound(session: Session, progress: Progress, *, is_copy: bool) -> None:
    if problems := audit(session, progress=progress).problems:
        found = (
            trn(
                "The audit of the copy found {count} problem, the first being {problem}.",
                "The audit of the copy found {count} problems, the first being {problem}.",
                len(problems),
                problem=problems[0],
            )
            if is_copy
            else trn(
                "The audit of the file found {count} problem, the first being {problem}.",
                "The audit of the file found {count} problems, the first being {problem}.",
                len(problems),
                problem=problems[0],
            )
        )
        raise Refusal(ErrorCode.AUDIT_FAILED, sentences(found, tr("Nothing moved.")))


def _mark(session: Session, server: "PostgresStore", *, done: bool, lifted: bool = False) -> None:
    body = json.dumps({"to": server.name, "identity": server.identity(), "done": done})

    def work(command: Command) -> None:
        command.entry.add(models.Stop, kind=MOVED, lifted=lifted, body=body)
        if isinstance(command.store, SqliteStore):
            command.store.freeze(not lifted)
        if done and lifted:
            command.log_incident(
                IncidentKind.MOVE, tr("From {folder} to {server}", folder=session.house.home, server=server.name)
            )

    perform(session, MoveHouse.declared, work)
