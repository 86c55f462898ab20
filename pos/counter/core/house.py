"""A house: its folder, its database and its clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from db import migrations, models
from db.journal import Entry, Heading
from db.sqlite import SqliteStore
from db.store import HeldByStation, Store, StoreError, Unreachable
from pos.counter.core.database_location import is_linked, store_in
from pos.errors import UNTIL_BACK, ErrorCode, Failure, Fault, Refusal
from pos.games import GAMES
from pos.games.pay_table import STANDARD, PayTable, default_pay_table_text, read_pay_table
from pos.i18n import sentences, tr
from pos.settings.house import Settings

Clock = Callable[[], int]  # UTC milliseconds


@contextmanager
def storage_faults() -> Iterator[None]:
    try:
        yield
    except migrations.NewerFormat as error:
        raise Fault(ErrorCode.NEWER_HOUSE, str(error)) from error
    except HeldByStation as error:
        raise Fault(ErrorCode.DATABASE, str(error)) from error
    except Unreachable as error:
        raise Fault(ErrorCode.UNREACHABLE, sentences(str(error), tr(UNTIL_BACK))) from error
    except StoreError as error:
        raise Fault(ErrorCode.DATABASE, sentences(str(error), tr("Fix that problem, then try again."))) from error


@dataclass(frozen=True)
class House:
    home: Path
    store: Store
    practice: bool
    clock: Clock

    @contextmanager
    def reading(self) -> Iterator[Store]:
        with storage_faults(), self.store.reading():
            yield self.store

    def close(self) -> None:
        self.store.close()

    def settings(self, version: int | None = None) -> Settings:
        """The settings in force, or those of an earlier version."""
        with storage_faults():
            row = self.store.get(models.SettingsVersion, **({} if version is None else {"id": version}))
        return Settings.stored(row.id, self.practice, row.body)

    def settings_as_of(self, entry: int) -> Settings:
        """Those in force after that journal entry."""
        [(version,)] = self.store.run("SELECT MAX(id) FROM settings_version WHERE entry <= :entry", entry=entry)
        return self.settings(version)

    def today(self) -> date:
        return self.settings().business_date(self.clock())

    def pay_table(self, version: int) -> PayTable:
        return read_pay_table(self.store.get(models.ChartVersion, id=version).body)


def open_house(home: Path, clock: Clock | None = None) -> House:
    return open_store(store_in(home), home, clock)


def open_store(store: Store | None, home: Path, clock: Clock | None = None) -> House:
    """Its clock is the database's, unless another is given."""
    try:
        with storage_faults():
            # An empty file is a set-up that never committed.
            if store is None or migrations.is_empty(store):
                where = home if store is None or isinstance(store, SqliteStore) else store.name
                raise Refusal(
                    ErrorCode.NO_HOUSE,
                    tr("There is no house in {where}. Set one up with `moko` or `moko init`.", where=where),
                )
            migrations.upgrade(store, home)
            if isinstance(store, SqliteStore):
                store.keep_log()
            _add_pay_tables_for_new_games(store, clock or store.now)
            with store.reading():
                return House(home, store, bool(store.get(models.House).practice), clock or store.now)
    except Failure:
        if store:
            store.close()
        raise


def _add_pay_tables_for_new_games(store: Store, clock: Clock) -> None:
    """A game that is newer than the house starts with its default pay table."""
    with store.reading():
        if not _games_without_pay_table(store):
            return
    with store.writing():
        entry = Entry(store, Heading(clock(), "house.games", 1))
        add_default_pay_tables(store, entry)
        entry.seal()


def _games_without_pay_table(store: Store) -> list[str]:
    return [game for game in GAMES if not store.newest(models.ChartVersion, game=game, name=STANDARD)]


def add_default_pay_tables(store: Store, entry: Entry) -> None:
    for game in _games_without_pay_table(store):
        entry.add(models.ChartVersion, game=game, name=STANDARD, body=default_pay_table_text(game))


def find_house(home: Path, clock: Clock | None = None) -> House | None:
    try:
        return open_house(home, clock)
    except Refusal as refusal:
        if refusal.code == ErrorCode.NO_HOUSE and not is_linked(home):
            return None
        raise
