"""Making a new house's tables, and bringing an older house up to today's format."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from peewee import SchemaManager

from db.guards import drop_guards, install_guards
from db.models import TABLES, SchemaVersion
from db.store import Store, StoreError, name_of

Migration = Callable[[Store], None]

# MIGRATIONS[0] takes format 1 to format 2, and so on. Each comes with a saved house in fixtures/houses.
MIGRATIONS: tuple[Migration, ...] = ()
FORMAT = 1 + len(MIGRATIONS)


class NotEmpty(StoreError):
    pass


class NewerFormat(StoreError):
    pass


def is_empty(store: Store) -> bool:
    with store.reading():
        return not store.database.get_tables()


@contextmanager
def founding(store: Store) -> Iterator[None]:
    """One transaction for the tables and the caller's first rows: a house exists whole or not at all."""
    if is_empty(store):
        store.keep_log()
    with store.writing():
        if not is_empty(store):
            raise NotEmpty(f"{store.path} already holds data.")
        for table in TABLES:
            SchemaManager(table, store.database).create_all(safe=False)
        store.insert(SchemaVersion, [(FORMAT,)])
        install_guards(store)
        yield


def format_of(store: Store) -> int:
    with store.reading():
        if name_of(SchemaVersion) not in store.database.get_tables():
            raise StoreError(f"{store.path} is not a Moko house.")
        return store.get(SchemaVersion).id


def upgrade(store: Store, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    """Back up, then run every step that is due in one transaction. A newer house is left untouched."""
    latest, found = 1 + len(migrations), format_of(store)
    if found > latest:
        raise NewerFormat(
            f"This house is in format {found}, and this program reads up to {latest}. Install a newer release."
        )
    if found == latest:
        return
    backup = store.path.with_name(f"before-format-{latest}-{secrets.token_hex(4)}.sqlite3")
    with store.plain_errors():
        store.run("VACUUM INTO ?", [str(backup)])
    with store.writing():
        drop_guards(store)
        # Read again under the lock: another station may have upgraded meanwhile.
        for version in range(store.last_id(SchemaVersion) + 1, latest + 1):
            migrations[version - 2](store)
            store.insert(SchemaVersion, [(version,)])
        install_guards(store)
