"""Opening an account, and moving money on and off it. Each act at the counter prints a slip."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from db import models
from db.journal import rows_written
from pos.api.accounts import Deposit, GiveCredit, GiveTip, OpenAccount, RepayCredit, Withdraw
from pos.api.request import Declaration
from pos.counter.accounts import credit
from pos.counter.accounts.account_wins import unsettled_cents
from pos.counter.accounts.accounts import account_moved, account_named, load_account, require_open, require_player
from pos.counter.accounts.player_sign_ins import note_attempt
from pos.counter.cash.shifts import own_shift
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.passwords import hash_password
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger import ledger
from pos.counter.selling.payout_authority import check_may_pay_balance
from pos.counter.selling.runners import tip_runner
from pos.counter.tickets.customers import record_customer, require_identity
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import tr
from pos.money import dollars
from pos.records.people import name_key
from pos.records.players.accounts import OPENING, Account, AccountSlip, line_terms, read_player_name
from pos.records.print_jobs import PrintKind
from pos.records.taxes.tax import Customer
from pos.records.transfers import TransferKind

PRACTICE_GIFT_CENTS = 100_00


def add_account(command: Command, name: str, secret: str) -> Account:
    command.settings.require("accounts")
    if command.store.newest(models.Account, name_key=name_key(name)):
        raise Refusal(
            ErrorCode.NAME_TAKEN,
            tr("There is already an account named {name}. Add an initial, or choose another.", name=name),
        )
    account_id = command.entry.add(models.Account, name=name, name_key=name_key(name)).id
    command.entry.add(models.AccountPassword, account_id=account_id, secret=secret)
    note_attempt(command, account_id)
    if command.house.practice:
        route = (ledger.player(account_id), ledger.GIFTS)
        ledger.transfer(command, ledger.no_shift(command), TransferKind.GIFT, route, PRACTICE_GIFT_CENTS)
    return load_account(command.store, account_id)


def open_account(session: Session, name: str, password: str, request_id: str | None = None) -> AccountSlip:
    name, secret = read_player_name(name), hash_password(password)

    def work(command: Command) -> AccountSlip:
        account = add_account(command, name, secret)
        return _slip(command, OPENING, account, account.balance_cents)

    return _bank(session, OpenAccount.declared, name, [], request_id, work)


def deposit(
    session: Session,
    name: str,
    cents: int,
    request_id: str | None = None,
    *,
    customer: Customer | None = None,
    without_id: bool = False,
) -> AccountSlip:
    _check_amount(cents)

    def work(command: Command) -> AccountSlip:
        shift, account = own_shift(command), account_named(command.store, name)
        if cents > account.owed_cents - account.balance_cents:  # a stopped account may still settle its debt
            require_open(command, account)
        ledger.transfer(
            command, shift, TransferKind.DEPOSIT, (ledger.player(account.id), ledger.drawer(shift.id)), cents
        )
        alert = _record_cash(command, shift, account, customer, (cents, 0), without_id=without_id)
        return structs.replace(_slip(command, TransferKind.DEPOSIT, account, cents), alert=alert)

    return _bank(session, Deposit.declared, name, [cents], request_id, work)


def withdraw(
    session: Session,
    name: str,
    cents: int,
    request_id: str | None = None,
    *,
    from_cage: bool = False,
    customer: Customer | None = None,
    without_id: bool = False,
) -> AccountSlip:
    _check_amount(cents)

    def work(command: Command) -> AccountSlip:
        store, shift, account = command.store, own_shift(command), account_named(command.store, name)
        require_player(command, account)
        if account.owed_cents:
            raise Refusal(
                ErrorCode.CREDIT_REFUSED,
                tr(
                    "{name} owes {owed}, and nothing is withdrawn while a line is out. Repay it first.",
                    name=account.name,
                    owed=dollars(account.owed_cents),
                ),
            )
        if cents > account.balance_cents:
            raise Refusal(
                ErrorCode.BALANCE_SHORT,
                tr(
                    "{name} has {balance}, not {amount}.",
                    name=account.name,
                    balance=dollars(account.balance_cents),
                    amount=dollars(cents),
                ),
            )
        check_may_pay_balance(
            command, account.name, ledger.player(account.id), store.get(models.Account, id=account.id).entry, cents
        )
        source = ledger.payer(command, shift, cents, from_cage=from_cage)
        if cents > account.balance_cents + (owed_cents := unsettled_cents(command.house, account.id)):
            why = tr("A corrected draw leaves {name} overpaid by {owed}.", name=account.name, owed=dollars(-owed_cents))
            require_approval(
                command, why, preview={tr("Balance"): dollars(account.balance_cents), tr("Withdraws"): dollars(cents)}
            )
        ledger.transfer(command, shift, TransferKind.WITHDRAWAL, (source, ledger.player(account.id)), cents)
        alert = _record_cash(command, shift, account, customer, (0, cents), without_id=without_id)
        return structs.replace(
            _slip(command, TransferKind.WITHDRAWAL, account, cents), from_cage=from_cage, alert=alert
        )

    return _bank(session, Withdraw.declared, name, [cents, from_cage], request_id, work)


def give_credit(session: Session, name: str, request_id: str | None = None) -> AccountSlip:
    def work(command: Command) -> AccountSlip:
        account, (line, charge) = account_named(command.store, name), line_terms(command.settings)
        credit.lend(command, account)
        require_player(command, account)  # last, so that nobody types a password only to be refused
        return structs.replace(_slip(command, TransferKind.CREDIT, account, line), charge_cents=charge)

    return _bank(session, GiveCredit.declared, name, [], request_id, work)


def repay_credit(session: Session, name: str, request_id: str | None = None) -> AccountSlip:
    """The oldest line, from the balance."""

    def work(command: Command) -> AccountSlip:
        account = account_named(command.store, name)
        credit.repay_line(command, ledger.no_shift(command), account)
        return _slip(command, TransferKind.REPAYMENT, account, command.store.get(models.Transfer).cents)

    return _bank(session, RepayCredit.declared, name, [], request_id, work)


def give_tip(session: Session, name: str, runner: str, cents: int, request_id: str | None = None) -> AccountSlip:
    def work(command: Command) -> AccountSlip:
        account = account_named(command.store, name)
        tip_runner(command, account, runner, cents)
        return _slip(command, TransferKind.TIP, account, cents)

    return _bank(session, GiveTip.declared, name, [name_key(runner), cents], request_id, work)


def account_slip_recorded(house: House, entry: models.Journal) -> AccountSlip:
    store = house.store
    account = account_moved(store, entry) or load_account(store, 0)
    moved = (row.cents for row in rows_written(store, entry, models.Transfer))
    cents, charge = next(moved, 0), next(moved, 0)  # only a line of credit has a second transfer
    facts = (entry.kind.removeprefix("bank."), account, cents, charge, ledger.cage_paid(store, entry))
    return AccountSlip(entry.id, *facts, staff_name(store, entry.staff_id), entry.at, house.settings())


def _bank(
    session: Session,
    declared: Declaration,
    name: str,
    content: list[object],
    request_id: str | None,
    work: Callable[[Command], AccountSlip],
) -> AccountSlip:
    request = Repeatable(request_id, [name_key(name), *content], partial(account_slip_recorded, session.house))
    return perform(session, declared, work, request)


def _record_cash(
    command: Command,
    shift: models.Shift,
    account: Account,
    customer: Customer | None,
    cash: tuple[int, int],
    *,
    without_id: bool,
) -> str:
    """`cash` is in and out. Gives any alert."""
    require_identity(command, shift.day, customer, cash, without_id=without_id, account=account.name)
    return record_customer(command, shift.day, customer or Customer(account.name), *cash, account.name)[1]


def _slip(command: Command, kind: str, account: Account, cents: int) -> AccountSlip:
    facts = (kind, load_account(command.store, account.id), cents, 0, False, command.person.name, command.at)
    return AccountSlip(command.entry.id, *facts, command.settings, command.add_print_job(PrintKind.ACCOUNT))


def _check_amount(cents: int) -> None:
    if cents <= 0:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("Enter an amount of more than $0.00."))
