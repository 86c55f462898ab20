"""`account` and `runner`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from pos.cli.desk import Desk, at_desk
from pos.cli.options import NUMBER, cage_option, from_cage_option, reason_option, request_option
from pos.cli.paying import answer_paid, payee_in, payee_option
from pos.counter import account_limits, banking, runners
from pos.counter.accounts import Account
from pos.counter.adjustments import adjust
from pos.counter.banking import AccountSlip
from pos.counter.checkout import release_wins
from pos.counter.people import Session
from pos.counter.statements import USUAL_LINES, account_statement
from pos.money import dollars, read_dollars

_name, _amount = click.argument("name"), click.argument("amount")


@click.group(no_args_is_help=False)
def account() -> None:
    """Players' accounts. MOKO_PLAYER_PASSWORD is the player's own password."""


def _facts(held: Account) -> dict[str, object]:
    figures = {"balance_cents": held.balance_cents, "owed_cents": held.owed_cents, "visits": held.visits}
    return {"name": held.name, **figures}


def _bank(desk: Desk, name: str, act: Callable[[Session], AccountSlip]) -> None:
    session = desk.sign_in()
    slip = desk.approved(session, desk.for_player(name, act))
    facts = {**_facts(slip.account), "replayed": slip.replayed, **({"alert": slip.alert} if slip.alert else {})}
    desk.print_and_answer(session, slip, facts, f"{slip.account.summary} {slip.alert}".strip())


def _change(desk: Desk, name: str, act: Callable[[Session], Account]) -> None:
    session = desk.sign_in()
    desk.approved(session, desk.for_player(name, act))
    statement = account_statement(session, name, 0)
    facts = {**_facts(statement.account), "notes": statement.cautions}
    desk.answer(facts, " ".join([statement.account.summary, *statement.cautions]))


@account.command("open")
@_name
@request_option
@at_desk
def open_account(desk: Desk, name: str, request: str | None) -> None:
    """Open one. Its password is MOKO_NEW_PASSWORD."""
    _bank(desk, name, lambda session: banking.open_account(session, name, desk.new_password(), request))


@account.command()
@_name
@_amount
@request_option
@at_desk
def deposit(desk: Desk, name: str, amount: str, request: str | None) -> None:
    """Take cash into this station's drawer."""
    _bank(desk, name, partial(banking.deposit, name=name, cents=read_dollars(amount), request_id=request))


@account.command()
@_name
@_amount
@from_cage_option
@cage_option
@request_option
@at_desk
def withdraw(desk: Desk, name: str, amount: str, from_cage: bool, request: str | None) -> None:
    """Hand cash over."""
    work = partial(banking.withdraw, name=name, cents=read_dollars(amount), request_id=request, from_cage=from_cage)
    _bank(desk, name, work)


@account.command()
@_name
@request_option
@at_desk
def credit(desk: Desk, name: str, request: str | None) -> None:
    """Give a line of credit."""
    _bank(desk, name, partial(banking.give_credit, name=name, request_id=request))


@account.command()
@_name
@request_option
@at_desk
def repay(desk: Desk, name: str, request: str | None) -> None:
    """Repay the oldest line of credit from the balance."""
    _bank(desk, name, partial(banking.repay_credit, name=name, request_id=request))


@account.command()
@_name
@click.argument("runner")
@_amount
@request_option
@at_desk
def tip(desk: Desk, name: str, runner: str, amount: str, request: str | None) -> None:
    """Tip a runner from the balance."""
    _bank(
        desk, name, partial(banking.give_tip, name=name, runner=runner, cents=read_dollars(amount), request_id=request)
    )


@account.command()
@_name
@click.option("--early", type=NUMBER, metavar="TICKET", help="Cash this multi-game ticket out to the account instead.")
@payee_option
@request_option
@at_desk
def release(desk: Desk, name: str, early: int | None, payee: Path | None, request: str | None) -> None:
    """Credit the wins that wait for a cashier."""
    who = payee_in(payee) if payee else None
    work = partial(release_wins, name=name, cash_out=early, payee=who, request_id=request)
    answer_paid(desk, desk.sign_in(), desk.for_player(name, work))


@account.command()
@_name
@click.option("--lines", type=click.IntRange(0, 10**6), default=USUAL_LINES, help="How many of its latest lines.")
@click.option("--print", "on_receipt", is_flag=True, help="Also print it on the receipt printer.")
@at_desk
def show(desk: Desk, name: str, lines: int, on_receipt: bool) -> None:
    """Its balance and statement."""
    session = desk.sign_in()
    found = account_statement(session, name, lines)
    facts = {**_facts(found.account), "notes": found.cautions, "statement": [*map(asdict, found.lines[::-1])]}
    rows = (
        f"{found.settings.when(each.at)}  {each.words:30}"
        f"{dollars(each.change_cents):>12}{dollars(each.balance_cents):>12}"
        for each in found.lines[::-1]
    )
    words = "\n".join([*rows, found.account.summary, *found.cautions])
    if on_receipt:
        desk.print_and_answer(session, found, facts, words)
    else:
        desk.answer(facts, words)


@account.command()
@_name
@click.option("--lift", is_flag=True, help="Let it play again.")
@reason_option
@at_desk
def bar(desk: Desk, name: str, lift: bool, reason: str) -> None:
    """Stop it from playing. Its money can still be withdrawn."""
    _change(desk, name, partial(account_limits.bar_account, name=name, reason=reason, barred=not lift))


@account.command()
@_name
@_amount
@at_desk
def limit(desk: Desk, name: str, amount: str) -> None:
    """Set the daily loss limit that the player asks for. 0 is none."""
    _change(desk, name, partial(account_limits.limit_losses, name=name, cents=read_dollars(amount)))


@account.command()
@_name
@click.argument("days", type=int)
@at_desk
def exclude(desk: Desk, name: str, days: int) -> None:
    """Record a self-exclusion. It cannot be shortened."""
    _change(desk, name, partial(account_limits.exclude, name=name, days=days))


@account.command()
@_name
@at_desk
def password(desk: Desk, name: str) -> None:
    """Give it a new password: MOKO_NEW_PASSWORD."""
    _change(desk, name, partial(account_limits.reset_player_password, name=name, password=desk.new_password()))


@account.command("adjust")
@_name
@_amount
@click.option("--debit", is_flag=True, help="Take it off the balance, rather than add it.")
@reason_option
@request_option
@at_desk
def adjust_balance(desk: Desk, name: str, amount: str, debit: bool, reason: str, request: str | None) -> None:
    """Put a balance right, as after a restore. No cash moves."""
    kind, cents, session = "from-account" if debit else "to-account", read_dollars(amount), desk.sign_in()
    work = partial(adjust, account=banking.read_player_name(name), request_id=request)
    made = desk.approved(session, lambda acting: work(acting, kind, cents, reason))
    facts = {**_facts(account_statement(session, name, 0).account), "replayed": made.replayed}
    desk.print_and_answer(session, made, facts, made.instruction)


@click.group(no_args_is_help=False)
def runner() -> None:
    """Runners. `moko report runners` gives their write and tips."""


@runner.command()
@_name
@at_desk
def add(desk: Desk, name: str) -> None:
    """Add one, or bring one back."""
    added = runners.set_runner(desk.sign_in(), name)
    desk.answer(asdict(added), f"{added.name} is a runner.")


@runner.command()
@_name
@at_desk
def retire(desk: Desk, name: str) -> None:
    """Any tips stay owed."""
    retired = runners.set_runner(desk.sign_in(), name, active=False)
    desk.answer(asdict(retired), f"{retired.name} is retired, and is owed {dollars(retired.owed_cents)}.")


@runner.command()
@_name
@from_cage_option
@cage_option
@request_option
@at_desk
def pay(desk: Desk, name: str, from_cage: bool, request: str | None) -> None:
    """Pay all the tips that are owed, and print a slip."""
    session = desk.sign_in()
    slip = runners.pay_tips(session, name, request, from_cage=from_cage)
    desk.print_and_answer(session, slip, {"paid_cents": slip.cents, "replayed": slip.replayed}, f"{slip.line}.")


COMMANDS = (account, runner)
