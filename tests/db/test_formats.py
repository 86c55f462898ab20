import json
import shutil
from datetime import date

import pytest

from db import migrations
from db.store import Store, StoreError
from pos.books.audit import audit
from pos.books.days import day_book
from pos.counter import draws
from pos.counter.checkout import check_out
from pos.counter.house import open_house
from pos.counter.judging import check_ticket
from pos.counter.sign_ins import sign_in
from tests.lounge import ALL_RIGHT, FIXTURES, MOKO, PASSWORD, Clock, refused

SCHEMA = "SELECT type, name, sql FROM sqlite_schema ORDER BY name"


@pytest.fixture(params=range(1, migrations.FORMAT + 1))
def saved(request, tmp_path):
    return shutil.copytree(FIXTURES / "houses" / f"format-{request.param}", tmp_path / "saved")


def test_a_saved_house_opens_whole_and_carries_on(saved):
    expected = json.loads((saved / "expected.json").read_text())
    ann = sign_in(open_house(saved, Clock("2026-03-03T12:00:00-08:00")), "Ann", PASSWORD, 1)
    verdicts = {code: check_ticket(ann, code) for code in expected["tickets"]}
    assert {code: [v.status, v.win_cents] for code, v in verdicts.items()} == expected["tickets"]
    assert {day: day_book(ann, date.fromisoformat(day)).facts for day in expected["days"]} == expected["days"]
    assert audit(ann).problems == ()
    assert ann.house.settings().casino == "Café Łódź"
    paid, *others = verdicts
    assert check_out(sign_in(ann.house, "Bo", PASSWORD, 2), scans=[paid], request_id="saved-payment").replayed
    draws.confirm_draw(ann, MOKO, ALL_RIGHT)
    winners = [code for code in others if check_ticket(ann, code).status == "winner"]
    assert check_out(ann, scans=winners).wins_cents == 42_00 + 1_35 + 13_00 + 8_10
    assert ann.house.store.run("PRAGMA journal_mode") == [("wal",)]


def test_a_saved_house_ends_up_with_a_new_ones_schema(saved, lounge):
    assert open_house(saved).store.run(SCHEMA) == lounge.sql(SCHEMA)


def add_a_column(store):
    store.run("ALTER TABLE ticket ADD COLUMN runner TEXT")
    store.run("UPDATE ticket SET runner = ''")


def test_an_upgrade_backs_up_first_and_puts_the_guards_back(lounge):
    lounge.sell()
    store, schema = lounge.house.store, lounge.sql(SCHEMA)
    migrations.upgrade(store, [*migrations.MIGRATIONS, add_a_column])
    [backup] = lounge.house.home.glob("before-format-*")
    assert (Store(backup).run(SCHEMA), Store(backup).run("SELECT id FROM ticket")) == (schema, [(1,)])
    assert lounge.sql("SELECT runner FROM ticket") == [("",)]
    with pytest.raises(StoreError, match="append-only"), store.writing():
        store.run("DELETE FROM ticket")
    store.close()
    before = store.path.read_bytes()
    with refused("newer_house", "Install a newer release"):
        open_house(lounge.house.home)
    assert store.path.read_bytes() == before


def test_a_failed_upgrade_changes_nothing(lounge):
    schema = lounge.sql(SCHEMA)
    with pytest.raises(StoreError, match="duplicate column"):
        migrations.upgrade(lounge.house.store, [*migrations.MIGRATIONS, add_a_column, add_a_column])
    assert lounge.sql(SCHEMA) == schema


def test_a_file_that_is_no_house_is_left_alone(tmp_path):
    (tmp_path / "house.sqlite3").write_bytes(b"not a database " * 100)
    with refused("database", "not a database"):
        open_house(tmp_path)
    assert (tmp_path / "house.sqlite3").read_bytes() == b"not a database " * 100
