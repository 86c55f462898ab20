"""A live house for tests, with a clock that they set and shorthand for the day's work."""

import json
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import apsw
import pytest

from db.models import TABLES, Stop
from db.sqlite import SqliteStore
from db.store import name_of
from pos.api.admin.books import QuickCheck
from pos.counter.accounts.player_sign_ins import with_player
from pos.counter.accounts.statements import account_statement
from pos.counter.admin.setting_changes import change_settings
from pos.counter.admin.setup import set_up_house
from pos.counter.cash.fills import with_cage_cashier
from pos.counter.cash.shifts import open_shift
from pos.counter.core.command import perform
from pos.counter.core.people import Session, everyone
from pos.counter.drawing import draws
from pos.counter.selling.banking import deposit, open_account
from pos.counter.selling.checkout import check_out
from pos.counter.selling.print_log import record_prints
from pos.counter.staff.staff import add_staff, change_own_password
from pos.counter.station.devices import change_devices
from pos.counter.tickets.judging import check_ticket
from pos.errors import Failure
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Bet
from pos.records.people import APPROVE, Role
from pos.records.print_jobs import PrintResult
from pos.records.taxes.tax import Customer
from pos.records.tickets import NewTicket
from pos.settings.definitions import ON_IN_PRACTICE

FIXTURES = Path(__file__).parents[2] / "fixtures"
PASSWORD = "sample password"
MOKO, KENO = GAMES["moko"], GAMES["keno"]
PAYEE = Customer("Pat Sample", "1 Sample Street", ("Driving license", "Passport"), "900701234")
LOW_BALLS = " ".join(map(str, range(1, 21)))
ALL_RIGHT = " ".join(f"{number}R" for number in range(1, 21))
ROW_COUNTS = "SELECT " + ", ".join(f'(SELECT COUNT(*) FROM "{name_of(table)}")' for table in TABLES)


def cases(name):
    return json.loads((FIXTURES / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def play(rules, marks, bet=100):
    """`bet` is a wager in cents, rates by spot count, or a `Bet`."""
    bet = Bet(bet) if isinstance(bet, int) else Bet(rates=tuple(bet.items())) if isinstance(bet, dict) else bet
    return Play(rules, rules.read_marks(marks), bet)


@contextmanager
def refused(code, words=""):
    with pytest.raises(Failure) as caught:
        yield
    assert caught.value.code == code, caught.value.message
    assert words in caught.value.message


class Clock:
    def __init__(self, when="2026-03-02T12:00:00-08:00"):
        self.set(when)

    def set(self, when):
        self.at = int(datetime.fromisoformat(when).timestamp()) * 1000

    def __call__(self):
        return self.at


class HouseFixture:
    """Ann, the manager, has shift 1 open at station 1 with $1,000."""

    own_passwords = False  # those hired choose their own at once, as the window would make them

    def __init__(self, home, casino="Silver Fern", database=None, clock=None):
        self.clock, self.database = clock or Clock(), database
        self.ann = set_up_house(
            home,
            casino=casino,
            timezone="America/Los_Angeles",
            manager="Ann",
            password=PASSWORD,
            clock=self.clock,
            database=database,
        )
        self.house = self.ann.house
        record_prints(
            self.ann, [PrintResult(open_shift(with_cage_cashier(self.ann, "Cy"), 1000_00).print_job, "yes", False)]
        )

    def hire(self, name, *roles, station=1, float_cents=None):
        person = add_staff(self.approved(), name, [*map(Role, roles)], PASSWORD)
        session = Session(self.house, person.id, station)
        if self.own_passwords:
            self.choose_password(session)
        if float_cents is not None:
            open_shift(with_cage_cashier(session, "Cy"), float_cents)
        return session

    def choose_password(self, session):
        """It ends up as PASSWORD again."""
        change_own_password(session, PASSWORD, PASSWORD.upper())
        change_own_password(session, PASSWORD.upper(), PASSWORD)

    def approved(self, session=None):
        """With the newest approver, if there is one, standing by."""
        with self.house.reading() as store:
            ids = [person.id for person in everyone(store) if person.may(APPROVE) and person.id != self.ann.staff_id]
        return replace(session or self.ann, approver_id=ids[-1] if ids else None)

    def halt(self):
        """As a failed check does."""
        stop = {"kind": "halted", "lifted": False, "body": json.dumps({"problems": ["A sample"]})}
        perform(self.ann, QuickCheck.declared, lambda command: command.entry.add(Stop, **stop))

    def open_shift(self, session):
        return open_shift(with_cage_cashier(session, "Cy"), 100_00)

    def set(self, **values):
        change_settings(self.approved(), {key.replace("__", "."): value for key, value in values.items()})

    def wire(self, **values):
        change_devices(self.ann, {key.replace("__", "."): value for key, value in values.items()})

    def sell(self, marks="1 2", cents=100, rules=KENO, by=None, account="", runner="", **new_ticket):
        session = self.player(account, by) if account else by or self.ann
        return check_out(
            session, [NewTicket(play(rules, marks, cents), **new_ticket)], account=account, runner=runner
        ).sales[0]

    def open_account(self, name="Pat", cents=0):
        """Turns on everything for players, and opens an account."""
        if not self.house.settings().on("accounts"):
            self.set(**dict.fromkeys(ON_IN_PRACTICE, "on"))
        open_account(self.ann, name, PASSWORD)
        if cents:
            deposit(self.ann, name, cents)

    def player(self, name="Pat", session=None):
        return with_player(session or self.ann, name, PASSWORD)

    def account_money(self, name="Pat"):
        account = account_statement(self.ann, name).account
        return account.balance_cents, account.owed_cents

    def draw(self, balls=LOW_BALLS, rules=KENO):
        draws.close_game(self.ann, rules)
        return draws.confirm_draw(self.ann, rules, balls)

    def winner(self, marks="1 2", cents=100):
        sale = self.sell(marks, cents)
        self.draw()
        return sale.code

    def pay(self, *codes, by=None, **options):
        return check_out(by or self.ann, scans=codes, **options)

    def check(self, code):
        return check_ticket(self.ann, code)

    def sql(self, query, **values):
        with self.house.reading() as store:
            return store.run(query, **values)

    def everything(self):
        return {name_of(table): self.sql(f'SELECT * FROM "{name_of(table)}" ORDER BY id') for table in TABLES}

    @contextmanager
    def refuses(self, code, words=""):
        """The block is refused, and adds no row. The database itself lets none be changed."""
        before = self.sql(ROW_COUNTS)
        with refused(code, words):
            yield
        assert self.sql(ROW_COUNTS) == before


def tamper(session, *statements):
    """As someone who can write the file would, covering their tracks."""
    store = session.house.store
    with _unguarded(store):
        for sql in statements:
            store.run(sql)


@contextmanager
def _unguarded(store):
    if isinstance(store, SqliteStore):
        checks = (apsw.SQLITE_DBCONFIG_ENABLE_FKEY, apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER)
        for check in checks:
            store._connection().config(check, 0)
        with store.writing():
            yield
        for check in checks:
            store._connection().config(check, 1)
    else:
        with store.writing():
            store.drop_guards()
            yield
            store.install_guards()
