"""A house: its folder, its database and its clock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from platformdirs import user_data_path

from db import migrations, models
from db.journal import Entry, Heading
from db.store import Store, StoreError
from pos.counter.settings import Settings
from pos.games import GAMES
from pos.games.chart import STANDARD, Chart, default_chart_text, read_chart
from pos.refusals import Fault, Refusal

Clock = Callable[[], int]  # UTC milliseconds

DATABASE_NAME = "house.sqlite3"


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def default_home() -> Path:
    return user_data_path("moko-counter", appauthor=False)


@contextmanager
def storage_faults() -> Iterator[None]:
    try:
        yield
    except migrations.NewerFormat as error:
        raise Fault("newer_house", str(error)) from error
    except StoreError as error:
        raise Fault("database", f"{error} Check the disk and the house's folder, then try again.") from error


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
        with storage_faults(), self.store.plain_errors():
            row = self.store.get(models.SettingsVersion, **({} if version is None else {"id": version}))
        return Settings.stored(row.id, self.practice, row.body)

    def today(self) -> date:
        return self.settings().business_date(self.clock())

    def chart(self, version: int) -> Chart:
        return read_chart(self.store.get(models.ChartVersion, id=version).body)


def open_house(home: Path, clock: Clock = system_clock) -> House:
    path = home / DATABASE_NAME
    store = Store(path)
    try:
        with storage_faults():
            # An empty file is a set-up that never committed.
            if not path.exists() or migrations.is_empty(store):
                raise Refusal("no_house", f"There is no house in {home}. Set one up with `moko` or `moko init`.")
            migrations.upgrade(store)
            store.keep_log()
            _chart_new_games(store, clock)
            with store.reading():
                return House(home, store, bool(store.get(models.House).practice), clock)
    except Refusal:
        store.close()
        raise


def _chart_new_games(store: Store, clock: Clock) -> None:
    """A game that is newer than the house starts with its default chart."""
    with store.reading():
        if not _uncharted_games(store):
            return
    with store.writing():
        entry = Entry(store, Heading(clock(), "house.games", 1))
        add_default_charts(store, entry)
        entry.seal()


def _uncharted_games(store: Store) -> list[str]:
    return [game for game in GAMES if not store.newest(models.ChartVersion, game=game, name=STANDARD)]


def add_default_charts(store: Store, entry: Entry) -> None:
    for game in _uncharted_games(store):
        entry.add(models.ChartVersion, game=game, name=STANDARD, body=default_chart_text(game))


def find_house(home: Path, clock: Clock = system_clock) -> House | None:
    try:
        return open_house(home, clock)
    except Refusal as refusal:
        if refusal.code == "no_house":
            return None
        raise
