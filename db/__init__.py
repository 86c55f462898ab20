"""Storage: append-only tables, their guards, the journal and migrations. Knows no game and no printer."""

import sys

# peewee loads every driver that it finds, and PostgreSQL's would be a third of the time that the window takes to start.
# It only writes table definitions here, so it needs none.
_hidden = [name for name in ("psycopg", "psycopg2", "sqlite3") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]
try:
    import peewee  # noqa: F401
finally:
    for _name in _hidden:
        del sys.modules[_name]
