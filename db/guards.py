"""Triggers that make the database itself refuse to change or forget a row. No table is exempt."""

from db.store import Store


def install_guards(store: Store) -> None:
    for table in store.database.get_tables():
        for verb in ("UPDATE", "DELETE"):
            store.run(
                f'CREATE TRIGGER "guard_{table}_{verb.lower()}" BEFORE {verb} ON "{table}" '
                f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )


def drop_guards(store: Store) -> None:
    """For a migration, which puts them back before it commits."""
    for (name,) in store.run("SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name GLOB 'guard_*'"):
        store.run(f'DROP TRIGGER "{name}"')
