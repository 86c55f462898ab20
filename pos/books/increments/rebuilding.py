"""Making a house's file from its pieces, and saying what stands in the way."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import tzinfo
from errno import ENOSPC
from os import strerror
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from db import migrations
from db.formats import tables_in
from db.models import Table
from db.sqlite import SqliteStore
from db.store import StoreError, column_list, columns_of, name_of
from pos.books.increments.folder import last_steps, list_pieces
from pos.books.increments.pieces import (
    NOTHING,
    Damaged,
    Page,
    Piece,
    State,
    check_piece,
    fingerprint,
    read_header,
    read_pages,
)
from pos.errors import BadInput, ErrorCode, Fault
from pos.i18n import sentences, tr
from pos.records.office.backups import local_time
from pos.settings.definitions import this_computers_zone

_FREE_BYTES = 200_000_000  # left for a house that is selling from the same disk


class Rebuilder:
    """It reads a piece through before it trusts it, and remembers which are damaged."""

    def __init__(self, folder: Path) -> None:
        self.pieces = list_pieces(folder)
        self._sound: dict[Piece, bool] = {}
        self._steps = last_steps(self.pieces)

    def rebuild(self, target: Piece, secret: str, path: Path) -> str:
        """Gives a warning, if it had to work around something."""
        while route := self._route(target):
            state = read_header(route[-1]).state
            _check_can_read(state, secret)
            path.unlink(missing_ok=True)
            left_out = self._load(route, state, secret if state.key else "", path)
            if left_out is not None:
                fault = self._fault_before(target)
                around = sentences(fault, tr("A spare piece took its place.")) if fault else ""
                clash = tr("Some rows clash with earlier ones, and were left out. Run the audit.") if left_out else ""
                return sentences(around, clash)
        raise BadInput(ErrorCode.BAD_BACKUP, sentences(self._fault_before(target), self._what_is_left(target)))

    def _fault_before(self, target: Piece) -> str:
        """The last piece that is missing or damaged on the way to this one, spares aside."""
        by_name = {each.path.name: each for each in self.pieces}
        name = target.path.name
        while name:
            if fault := self._fault_in(name, by_name):
                return fault
            name = read_header(by_name.pop(name)).follows
        return ""

    def faults_after(self, number: int) -> Iterable[str]:
        """In every later piece, whether or not the newest backup needs it."""
        by_name = {each.path.name: each for each in self.pieces}
        for piece in self.pieces:
            if piece.number > number:
                fault = self._fault_in(piece.path.name, by_name)
                if not fault and (follows := read_header(piece).follows) and follows not in by_name:
                    fault = self._fault_in(follows, by_name)
                if fault:
                    yield fault

    def _fault_in(self, name: str, by_name: dict[str, Piece]) -> str:
        if name not in by_name:
            return tr("The piece {file} is missing.", file=name)
        return "" if self._is_sound(by_name[name]) else tr("The piece {file} is damaged.", file=name)

    def _is_sound(self, piece: Piece) -> bool:
        if piece not in self._sound:
            try:
                check_piece(piece)
                self._sound[piece] = True
            except (Damaged, OSError):
                self._reject(piece)
        return self._sound[piece]

    def _reject(self, piece: Piece) -> None:
        self._sound[piece] = False
        self._steps = last_steps(each for each in self.pieces if self._sound.get(each, True))

    def _route(self, target: Piece) -> list[Piece]:
        """Empty if there is none."""
        while target.end in self._steps:
            route = [self._steps[target.end]]
            while route[-1].start != NOTHING:
                route.append(self._steps[route[-1].start])
            if all(map(self._is_sound, reversed(route))):
                return route[::-1]
        return []

    def _what_is_left(self, target: Piece) -> str:
        earlier = (each for each in reversed(self.pieces) if each.number < target.number)
        if route := next(filter(None, map(self._route, earlier)), None):
            return tr(
                "The latest backup before it that can be restored is of {time}: {file}",
                time=local_time(route[-1].at, zone_of(self.pieces)),
                file=route[-1].path.name,
            )
        return tr("No earlier backup in this folder can be restored. Try another copy of the folder.")

    def _load(self, route: list[Piece], state: State, secret: str, path: Path) -> int | None:
        """Gives how many rows were left out, or None if a piece proved to be damaged."""
        tables, left_out = {name_of(table): table for table in tables_in(state.format)}, 0
        path.touch(0o600)
        with closing(SqliteStore(path)) as file:
            # The file is scratch until it is checked. A house that was tampered with must restore too.
            for pragma in ("journal_mode = OFF", "synchronous = OFF", "foreign_keys = 0", "cache_size = -64000"):
                file.run(f"PRAGMA {pragma}")
            with file.writing():
                for table in tables.values():
                    file.create(table)
                for piece in route:
                    try:
                        for page in read_pages(piece, secret):
                            _check_room(path.parent)
                            left_out += _insert(file, tables, page)
                    except Damaged:
                        self._reject(piece)
                        return None
                file.install_guards()
        return left_out


@contextmanager
def scratch_folder(home: Path, prefix: str) -> Iterator[Path]:
    """It first removes any with that prefix that a killed process left, since each holds a copy of the house."""
    for left in home.glob(f"{prefix}*"):
        shutil.rmtree(left, ignore_errors=True)
    with TemporaryDirectory(dir=home, prefix=prefix) as scratch:
        yield Path(scratch)


def zone_of(pieces: list[Piece]) -> tzinfo:
    """The house's, or else this computer's."""
    for piece in reversed(pieces):
        with suppress(Damaged, OSError, LookupError, ValueError, TypeError):
            return ZoneInfo(read_header(piece).timezone)
    return ZoneInfo(this_computers_zone())


def _check_can_read(state: State, secret: str) -> None:
    if state.format > migrations.FORMAT:
        raise Fault(ErrorCode.NEWER_HOUSE, tr("A newer release made this backup. Install that release to restore it."))
    if state.key and not secret:
        raise BadInput(ErrorCode.BAD_PASSWORD, tr("This backup is encrypted. Enter the backup key from the safe."))
    if state.key and state.key != fingerprint(secret):
        raise BadInput(
            ErrorCode.BAD_PASSWORD,
            tr("That is not the key of this backup. Check each letter, or try the key that was in use at that time."),
        )


def _check_room(folder: Path) -> None:
    if shutil.disk_usage(folder).free < _FREE_BYTES:
        raise OSError(ENOSPC, strerror(ENOSPC))


def _insert(file: SqliteStore, tables: dict[str, type[Table]], page: Page) -> int:
    table = tables.get(page.table)
    if table is None or tuple(page.columns) != columns_of(table):
        raise Damaged
    try:
        file.insert(table, page.rows)
    except StoreError:
        # A row that was deleted after its backup may have made way for a second, such as a second payment of a ticket.
        # The first stands, and the audit names the other. Any other failure happens again here.
        places = ", ".join(f":{column}" for column in page.columns)
        sql = f'INSERT INTO "{page.table}" ({column_list(table)}) VALUES ({places}) ON CONFLICT DO NOTHING'
        for row in page.rows:
            file.run(sql, **dict(zip(page.columns, row, strict=True)))
        count = f'SELECT COUNT(*) FROM "{page.table}" WHERE id >= :first'
        return len(page.rows) - int(file.run(count, first=page.rows[0][0])[0][0])
    return 0
