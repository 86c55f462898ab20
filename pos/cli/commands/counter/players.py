"""`account` and `runner`."""

from dataclasses import asdict
from pathlib import Path

import click

from pos.api.accounts import (
    BarAccount,
    Deposit,
    GiveCredit,
    GiveTip,
    LimitLosses,
    OpenAccount,
    PayTips,
    ReadStatement,
    ReleaseWins,
    RepayCredit,
    ResetPlayerPassword,
    SelfExclude,
    SetRunner,
    Withdraw,
)
from pos.api.request import Request
from pos.api.selling import Adjust
from pos.cli.commands.counter.paying import answer_paid, customer_in, payee_in, payee_option
from pos.cli.context import CliContext, with_context
from pos.cli.options import NUMBER, cage_option, from_cage_option, reason_option, request_option
from pos.i18n import sentences, tr
from pos.money import dollars, read_dollars
from pos.records.players.accounts import USUAL_LINES, Account, AccountSlip, read_player_name
from printing.layout import width_of

_name, _amount = click.argument("name"), click.argument("amount")


@click.group(no_args_is_help=False)
def account() -> None:
    """Players' accounts. MOKO_PLAYER_PASSWORD is the player's own password."""


def _facts(held: Account) -> dict[str, object]:
    figures = {"balance_cents": held.balance_cents, "owed_cents": held.owed_cents, "visits": held.visits}
    return {"name": held.name, **figures}


def _bank(context: CliContext, request: Request[AccountSlip]) -> None:
    slip = context.call(request)
    facts = {**_facts(slip.account), "replayed": slip.replayed, **({"alert": slip.alert} if slip.alert else {})}
    context.print_and_answer(slip, facts, sentences(slip.account.summary, slip.alert))


def _change(context: CliContext, request: Request[Account]) -> None:
    statement = context.call(ReadStatement(context.call(request).name, 0))
    facts = {**_facts(statement.account), "notes": statement.cautions}
    context.answer(facts, sentences(statement.account.summary, *statement.cautions))


@account.command("open")
@_name
@request_option
@with_context
def open_account(context: CliContext, name: str, request: str | None) -> None:
    """Open an account. Its password is MOKO_NEW_PASSWORD."""
    context.sign_in()
    _bank(context, OpenAccount(name, context.new_password(), request))


@account.command()
@_name
@_amount
@payee_option
@request_option
@with_context
def deposit(context: CliContext, name: str, amount: str, payee: Path | None, request: str | None) -> None:
    """Deposit cash to an account, at this station's drawer."""
    _bank(context, Deposit(name, read_dollars(amount), request, customer_in(payee)))


@account.command()
@_name
@_amount
@from_cage_option
@cage_option
@payee_option
@request_option
@with_context
def withdraw(
    context: CliContext, name: str, amount: str, payee: Path | None, from_cage: bool, request: str | None
) -> None:
    """Withdraw cash from an account."""
    _bank(context, Withdraw(name, read_dollars(amount), request, from_cage, customer_in(payee)))


@account.command()
@_name
@request_option
@with_context
def credit(context: CliContext, name: str, request: str | None) -> None:
    """Give a line of credit."""
    _bank(context, GiveCredit(name, request))


@account.command()
@_name
@request_option
@with_context
def repay(context: CliContext, name: str, request: str | None) -> None:
    """Repay the oldest line of credit from the balance."""
    _bank(context, RepayCredit(name, request))


@account.command()
@_name
@click.argument("runner")
@_amount
@request_option
@with_context
def tip(context: CliContext, name: str, runner: str, amount: str, request: str | None) -> None:
    """Tip a runner from the balance."""
    _bank(context, GiveTip(name, runner, read_dollars(amount), request))


@account.command()
@_name
@click.option("--early", type=NUMBER, metavar="TICKET", help="Cash this multi-game ticket out to the account instead.")
@payee_option
@request_option
@with_context
def release(context: CliContext, name: str, early: int | None, payee: Path | None, request: str | None) -> None:
    """Credit the wins that wait for a cashier."""
    answer_paid(context, context.call(ReleaseWins(name, early, payee_in(payee) if payee else None, request)))


@account.command()
@_name
@click.option("--lines", type=click.IntRange(0, 10**6), default=USUAL_LINES, help="How many of its latest lines.")
@click.option("--print", "on_receipt", is_flag=True, help="Also print it on the receipt printer.")
@with_context
def show(context: CliContext, name: str, lines: int, on_receipt: bool) -> None:
    """Show an account's balance and statement."""
    found = context.call(ReadStatement(name, lines))
    facts = {**_facts(found.account), "notes": found.cautions, "statement": [*map(asdict, found.lines[::-1])]}
    rows = (
        f"{found.settings.when(each.at)}  {each.words}{' ' * (30 - width_of(each.words))}"
        f"{dollars(each.change_cents):>12}{dollars(each.balance_cents):>12}"
        for each in found.lines[::-1]
    )
    words = "\n".join([*rows, found.account.summary, *found.cautions])
    if on_receipt:
        context.print_and_answer(found, facts, words)
    else:
        context.answer(facts, words)


@account.command()
@_name
@click.option("--lift", is_flag=True, help="Let the account play again.")
@reason_option
@with_context
def bar(context: CliContext, name: str, lift: bool, reason: str) -> None:
    """Bar an account from playing. Its money can still be withdrawn."""
    _change(context, BarAccount(name, reason, barred=not lift))


@account.command()
@_name
@_amount
@with_context
def limit(context: CliContext, name: str, amount: str) -> None:
    """Set the daily loss limit that the player asks for. 0 is none."""
    _change(context, LimitLosses(name, read_dollars(amount)))


@account.command()
@_name
@click.argument("days", type=int)
@with_context
def exclude(context: CliContext, name: str, days: int) -> None:
    """Record a self-exclusion. It cannot be shortened."""
    _change(context, SelfExclude(name, days))


@account.command()
@_name
@with_context
def password(context: CliContext, name: str) -> None:
    """Set an account's password to MOKO_NEW_PASSWORD."""
    _change(context, ResetPlayerPassword(name, context.new_password()))


@account.command("adjust")
@_name
@_amount
@click.option("--debit", is_flag=True, help="Take it off the balance, rather than add it.")
@reason_option
@request_option
@with_context
def adjust_balance(context: CliContext, name: str, amount: str, debit: bool, reason: str, request: str | None) -> None:
    """Correct a balance, such as after a restore. No cash moves."""
    kind, cents = "from-account" if debit else "to-account", read_dollars(amount)
    made = context.call(Adjust(kind, cents, reason, account=read_player_name(name), request_id=request))
    facts = {**_facts(context.call(ReadStatement(name, 0)).account), "replayed": made.replayed}
    context.print_and_answer(made, facts, made.instruction)


@click.group(no_args_is_help=False)
def runner() -> None:
    """Runners. `moko report runners` gives their write and tips."""


@runner.command()
@_name
@with_context
def add(context: CliContext, name: str) -> None:
    """Add a runner, or bring back a retired one."""
    added = context.call(SetRunner(name))
    context.answer(asdict(added), tr("{name} is a runner.", name=added.name))


@runner.command()
@_name
@with_context
def retire(context: CliContext, name: str) -> None:
    """Retire a runner. Any tips stay owed."""
    retired = context.call(SetRunner(name, active=False))
    context.answer(
        asdict(retired),
        tr("{name} is retired, and is owed {owed}.", name=retired.name, owed=dollars(retired.owed_cents)),
    )


@runner.command()
@_name
@from_cage_option
@cage_option
@request_option
@with_context
def pay(context: CliContext, name: str, from_cage: bool, request: str | None) -> None:
    """Pay all the tips that are owed, and print a slip."""
    slip = context.call(PayTips(name, request, from_cage))
    context.print_and_answer(slip, {"paid_cents": slip.cents, "replayed": slip.replayed}, tr("{line}.", line=slip.line))


COMMANDS = (account, runner)
