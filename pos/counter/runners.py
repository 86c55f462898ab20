"""Runners, the tips that players give them, and paying those out. A tip is never the house's money."""

from dataclasses import dataclass
from functools import partial

from db import models
from db.journal import rows_written
from db.store import Store
from pos.counter import ledger
from pos.counter.accounts import Account, require_open, require_player
from pos.counter.balances import TIPS, balance_cents
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.customers import Customer, record_customer
from pos.counter.house import House
from pos.counter.names import read_text
from pos.counter.payouts import check_may_pay_balance
from pos.counter.people import KEEP_DRAWER, MANAGE, Session, name_key, staff_name
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.money import dollars
from pos.refusals import BadInput, Refusal, quoted


@dataclass(frozen=True)
class Runner:
    id: int
    name: str
    active: bool
    owed_cents: int


@dataclass(frozen=True)
class TipSlip:
    number: int  # its journal entry
    runner: str
    cents: int
    from_cage: bool
    by: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request

    @property
    def net_cents(self) -> int:
        return 0 if self.from_cage else -self.cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None

    @property
    def line(self) -> str:
        return f"Tips paid to {self.runner}: {dollars(self.cents)}"


def every_runner(store: Store) -> tuple[Runner, ...]:
    return tuple(_load(store, row) for row in sorted(store.matching(models.Runner), key=lambda row: row.name_key))


def working_runner(command: Command, name: str) -> Runner:
    command.settings.require("runners")
    if not (runner := _named(command.store, name)).active:
        raise Refusal("not_allowed", f"{runner.name} no longer runs here.")
    return runner


def set_runner(session: Session, name: str, *, active: bool = True) -> Runner:
    """Add one, bring one back, or retire one. Tips that are owed stay owed."""
    name = read_text(name, "the runner's name", 40, "bad_name")

    def work(command: Command) -> Runner:
        store = command.store
        if active:
            command.settings.require("runners")
        if active and not store.newest(models.Runner, name_key=name_key(name)):
            runner_id = command.entry.add(models.Runner, name=name, name_key=name_key(name)).id
        else:
            runner_id = _named(store, name).id
        command.entry.add(models.RunnerVersion, runner_id=runner_id, active=active)
        return _named(store, name)

    return perform(session, "runner.set", MANAGE, work)


def tip_runner(command: Command, account: Account, name: str, cents: int) -> None:
    if cents <= 0:
        raise BadInput("bad_amount", "A tip is more than $0.00.")
    route = (ledger.tips(working_runner(command, name).id), account.purse)
    require_open(command, account)
    require_player(command, account)
    if account.owed_cents and cents > account.balance_cents - account.owed_cents:  # or credit could leave as cash
        raise Refusal("credit_refused", f"A tip cannot come from credit. {account.summary}")
    ledger.transfer(command, ledger.no_shift(command), ledger.TIP, route, cents)


def pay_tips(session: Session, name: str, request_id: str | None = None, *, from_cage: bool = False) -> TipSlip:
    """All that the runner is owed."""

    def work(command: Command) -> TipSlip:
        shift, runner = own_shift(command), _named(command.store, name)
        if not runner.owed_cents:
            raise Refusal("balance_short", f"{runner.name} is owed no tips.")
        source = ledger.payer(command, shift, runner.owed_cents, from_cage=from_cage)
        joined = command.store.get(models.Runner, id=runner.id).entry
        check_may_pay_balance(command, runner.name, ledger.tips(runner.id), joined, runner.owed_cents)
        record_customer(command, shift.day, Customer(runner.name), 0, runner.owed_cents)
        ledger.transfer(command, shift, ledger.TIPS_PAID, (source, ledger.tips(runner.id)), runner.owed_cents)
        facts = (runner.name, runner.owed_cents, from_cage, command.person.name, command.at, command.settings)
        return TipSlip(command.entry.id, *facts, command.owe_paper(Paper.TIPS))

    request = Request(request_id, [name_key(name), from_cage], partial(tip_slip_recorded, session.house))
    return perform(session, f"bank.{ledger.TIPS_PAID}", KEEP_DRAWER, work, request)


def tip_slip_recorded(house: House, entry: models.Journal) -> TipSlip:
    store = house.store
    [paid] = rows_written(store, entry, models.Transfer)
    runner = store.get(models.Runner, id=int(paid.target.removeprefix(TIPS))).name
    by = staff_name(store, entry.staff_id)
    return TipSlip(entry.id, runner, paid.cents, paid.source == ledger.CAGE, by, entry.at, house.settings())


def _named(store: Store, name: str) -> Runner:
    if row := store.newest(models.Runner, name_key=name_key(name)):
        return _load(store, row)
    raise Refusal("unknown_runner", f"This house has no runner named {quoted(name)}. A manager adds runners.")


def _load(store: Store, row: models.Runner) -> Runner:
    active = bool(store.get(models.RunnerVersion, runner_id=row.id).active)
    return Runner(row.id, row.name, active, balance_cents(store, ledger.tips(row.id)))
