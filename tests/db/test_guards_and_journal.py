import hashlib
import json
from collections import Counter

import pytest

from db.models import Ending, GameLimit, Recorded
from db.store import StoreError, columns_of, name_of
from pos.counter.staff.languages import choose_language
from tests.support.busy_day import play_busy_day

pytestmark = pytest.mark.engines("sqlite", "postgres")


@pytest.fixture
def worked(lounge):
    """A house with a row in every table."""
    play_busy_day(lounge)
    choose_language(lounge.ann, "es")
    return lounge


def write(lounge, sql):
    with lounge.house.store.writing():
        lounge.house.store.run(sql)


def test_no_row_can_be_changed_replaced_or_deleted(worked):
    wholesale = "TRUNCATE {0} CASCADE" if worked.database else "INSERT OR REPLACE INTO {0} SELECT * FROM {0}"
    for table, rows in worked.everything().items():
        assert rows, table
        for sql in ("UPDATE {0} SET id = id", "DELETE FROM {0}", wholesale):
            with pytest.raises(StoreError, match=f"{table} is append-only"):
                write(worked, sql.format(f'"{table}"'))


def test_the_database_itself_refuses_a_second(worked):
    tables = {name_of(table): table for table in Recorded.__subclasses__()}
    for name in ("ending", "shift", "shift_count", "game_close", "draw", "claim", "win", "balance"):
        with pytest.raises(StoreError, match=r"(?i)unique"):
            write(worked, f"INSERT INTO {name} SELECT id + 100, {', '.join(columns_of(tables[name])[1:])} FROM {name}")


def test_a_fraction_cannot_be_stored_as_cents(worked):
    with pytest.raises(StoreError, match="cannot store REAL"), worked.house.store.writing():
        worked.house.store.insert(GameLimit, [(99, 1, "keno", 99, 12.99, 0)])


def test_the_journal_is_a_gapless_chain_that_covers_every_row(worked):
    previous, in_journal = "", {name_of(table): [] for table in Recorded.__subclasses__()}
    for place, (number, body, chain_hash) in enumerate(worked.sql("SELECT id, body, hash FROM journal ORDER BY id"), 1):
        assert (number, chain_hash) == (place, hashlib.sha256((previous + body).encode()).hexdigest())
        previous = chain_hash
        for table, written in json.loads(body)[1].items():
            in_journal[table] += ((row[0], number, *row[1:]) for row in written)
    stored = worked.everything()
    for table in Recorded.__subclasses__():
        hashed = ("body",) if name_of(table) == "day_close" else ("secret", "picture")
        hidden = [column in hashed for column in columns_of(table)]
        stored[name_of(table)] = [
            tuple(hashlib.sha256(v.encode()).hexdigest() if hide else v for v, hide in zip(row, hidden, strict=True))
            for row in stored[name_of(table)]
        ]
    assert in_journal == {table: stored[table] for table in in_journal}


def test_a_closed_drawers_account_is_empty(worked):
    balances = Counter()
    for source, target, cents in worked.sql("SELECT source, target, cents FROM transfer"):
        balances.update({source: -cents, target: cents})
    assert [balances[f"drawer:{shift}"] for shift in (1, 2, 3, 4)] == [0, 0, 584_20, 487_00]


@pytest.mark.engines("sqlite")
def test_commits_are_durable(lounge):
    names = ("journal_mode", "synchronous", "fullfsync", "checkpoint_fullfsync")
    assert [lounge.sql(f"PRAGMA {name}")[0][0] for name in names] == ["wal", 2, 1, 1]


def test_a_misspelled_column_is_an_error(lounge):
    with pytest.raises(AttributeError, match="no column tickt_id"):
        lounge.house.store.newest(Ending, tickt_id=1)
    with pytest.raises(StoreError, match="tickt_id"):
        lounge.house.store.run('SELECT 1 FROM ending WHERE "tickt_id" = 1')


def test_a_query_reaches_the_engine_as_written(lounge):
    sql = "SELECT a+day, ':day ?', :day FROM (SELECT 1 AS a, 2 AS day) AS given"
    assert lounge.sql(sql, day=5) == [(3, ":day ?", 5)]
