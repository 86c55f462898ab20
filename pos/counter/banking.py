"""Opening an account, and moving money on and off it. Each act at the counter prints a slip."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from db import models
from db.journal import rows_written
from pos.counter import credit, ledger
from pos.counter.account_wins import unsettled_cents
from pos.counter.accounts import Account, account_moved, account_named, load_account, require_open, require_player
from pos.counter.approvals import require_approval
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.customers import Customer, record_customer
from pos.counter.house import House
from pos.counter.names import read_text
from pos.counter.passwords import hash_password
from pos.counter.payouts import check_may_pay_balance
from pos.counter.people import KEEP_ACCOUNTS, Session, name_key, staff_name
from pos.counter.player_sign_ins import note_attempt
from pos.counter.runners import tip_runner
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.money import dollars
from pos.refusals import BadInput, Refusal

OPENING = "opening"
PRACTICE_GIFT_CENTS = 100_00


@dataclass(frozen=True)
class AccountSlip:
    number: int  # its journal entry
    kind: str  # an opening, or the kind of its transfer
    account: Account  # afterwards
    cents: int
    charge_cents: int
    from_cage: bool
    by: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request
    alert: str = ""

    @property
    def net_cents(self) -> int:
        """Cash into this drawer."""
        return {ledger.DEPOSIT: 1, ledger.WITHDRAWAL: 0 if self.from_cage else -1}.get(self.kind, 0) * self.cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None

    @property
    def line(self) -> str:
        return f"{self.kind.capitalize()} on {self.account.name}'s account: {dollars(self.cents)}"


def read_player_name(name: str) -> str:
    return read_text(name, "the player's name", 40, "bad_name")


def enrol_player(command: Command, name: str, secret: str) -> Account:
    command.settings.require("accounts")
    if command.store.newest(models.Account, name_key=name_key(name)):
        raise Refusal("name_taken", f"There is already an account named {name}. Add an initial, or choose another.")
    account_id = command.entry.add(models.Account, name=name, name_key=name_key(name)).id
    command.entry.add(models.AccountPassword, account_id=account_id, secret=secret)
    note_attempt(command, account_id)
    if command.house.practice:
        route = (ledger.player(account_id), ledger.GIFTS)
        ledger.transfer(command, ledger.no_shift(command), ledger.GIFT, route, PRACTICE_GIFT_CENTS)
    return load_account(command.store, account_id)


def open_account(session: Session, name: str, password: str, request_id: str | None = None) -> AccountSlip:
    name, secret = read_player_name(name), hash_password(password)

    def work(command: Command) -> AccountSlip:
        account = enrol_player(command, name, secret)
        return _slip(command, OPENING, account, account.balance_cents)

    return _bank(session, OPENING, name, [], request_id, work)


def deposit(session: Session, name: str, cents: int, request_id: str | None = None) -> AccountSlip:
    _check_amount(cents)

    def work(command: Command) -> AccountSlip:
        shift, account = own_shift(command), account_named(command.store, name)
        if cents > account.owed_cents - account.balance_cents:  # a stopped account may still settle its debt
            require_open(command, account)
        ledger.transfer(command, shift, ledger.DEPOSIT, (account.purse, ledger.drawer(shift.id)), cents)
        _, alert = record_customer(command, shift.day, Customer(account.name), cents, 0)
        return replace(_slip(command, ledger.DEPOSIT, account, cents), alert=alert)

    return _bank(session, ledger.DEPOSIT, name, [cents], request_id, work)


def withdraw(
    session: Session, name: str, cents: int, request_id: str | None = None, *, from_cage: bool = False
) -> AccountSlip:
    _check_amount(cents)

    def work(command: Command) -> AccountSlip:
        store, shift, account = command.store, own_shift(command), account_named(command.store, name)
        require_player(command, account)
        if account.owed_cents:
            owed = f"{account.name} owes {dollars(account.owed_cents)}"
            raise Refusal("credit_refused", f"{owed}, and nothing is withdrawn while a line is out. Repay it first.")
        if cents > account.balance_cents:
            raise Refusal(
                "balance_short", f"{account.name} has {dollars(account.balance_cents)}, not {dollars(cents)}."
            )
        check_may_pay_balance(
            command, account.name, account.purse, store.get(models.Account, id=account.id).entry, cents
        )
        source = ledger.payer(command, shift, cents, from_cage=from_cage)
        if cents > account.balance_cents + (owed_cents := unsettled_cents(command.house, account.id)):
            require_approval(command, f"A corrected draw leaves {account.name} overpaid by {dollars(-owed_cents)}.")
        ledger.transfer(command, shift, ledger.WITHDRAWAL, (source, account.purse), cents)
        _, alert = record_customer(command, shift.day, Customer(account.name), 0, cents)
        return replace(_slip(command, ledger.WITHDRAWAL, account, cents), from_cage=from_cage, alert=alert)

    return _bank(session, ledger.WITHDRAWAL, name, [cents, from_cage], request_id, work)


def give_credit(session: Session, name: str, request_id: str | None = None) -> AccountSlip:
    def work(command: Command) -> AccountSlip:
        account, (line, charge) = account_named(command.store, name), credit.line_terms(command.settings)
        credit.lend(command, account)
        require_player(command, account)  # last, so that nobody types a password only to be refused
        return replace(_slip(command, ledger.CREDIT, account, line), charge_cents=charge)

    return _bank(session, ledger.CREDIT, name, [], request_id, work)


def repay_credit(session: Session, name: str, request_id: str | None = None) -> AccountSlip:
    """The oldest line, from the balance."""

    def work(command: Command) -> AccountSlip:
        account = account_named(command.store, name)
        credit.repay_line(command, ledger.no_shift(command), account)
        return _slip(command, ledger.REPAYMENT, account, command.store.get(models.Transfer).cents)

    return _bank(session, ledger.REPAYMENT, name, [], request_id, work)


def give_tip(session: Session, name: str, runner: str, cents: int, request_id: str | None = None) -> AccountSlip:
    def work(command: Command) -> AccountSlip:
        account = account_named(command.store, name)
        tip_runner(command, account, runner, cents)
        return _slip(command, ledger.TIP, account, cents)

    return _bank(session, ledger.TIP, name, [name_key(runner), cents], request_id, work)


def account_slip_recorded(house: House, entry: models.Journal) -> AccountSlip:
    store = house.store
    account = account_moved(store, entry) or load_account(store, 0)
    cents, charge, *_ = *(row.cents for row in rows_written(store, entry, models.Transfer)), 0, 0
    facts = (entry.kind.removeprefix("bank."), account, cents, charge, ledger.cage_paid(store, entry))
    return AccountSlip(entry.id, *facts, staff_name(store, entry.staff_id), entry.at, house.settings())


def _bank(
    session: Session,
    kind: str,
    name: str,
    content: list[object],
    request_id: str | None,
    work: Callable[[Command], AccountSlip],
) -> AccountSlip:
    request = Request(request_id, [name_key(name), *content], partial(account_slip_recorded, session.house))
    return perform(session, f"bank.{kind}", KEEP_ACCOUNTS, work, request)


def _slip(command: Command, kind: str, account: Account, cents: int) -> AccountSlip:
    facts = (kind, load_account(command.store, account.id), cents, 0, False, command.person.name, command.at)
    return AccountSlip(command.entry.id, *facts, command.settings, command.owe_paper(Paper.ACCOUNT))


def _check_amount(cents: int) -> None:
    if cents <= 0:
        raise BadInput("bad_amount", "Enter an amount of more than $0.00.")
