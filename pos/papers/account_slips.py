"""Paper for an account, and for a runner's tips."""

from pos.counter import ledger
from pos.counter.accounts import Account
from pos.counter.banking import OPENING, AccountSlip
from pos.counter.runners import TipSlip
from pos.counter.statements import AccountStatement
from pos.money import dollars
from pos.papers.letterhead import headed
from printing.document import Document, Element, Pair, Rule, Signature, Text


def standing(account: Account) -> Document:
    owed = [Pair("Credit owed", dollars(account.owed_cents), bold=True)] * bool(account.owed_cents)
    return Pair("Balance", dollars(account.balance_cents), bold=True), *owed


def account_slip(slip: AccountSlip) -> Document:
    body: list[Element] = [Rule(), Pair("Account", slip.account.name, bold=True), *_who_and_when(slip), Rule()]
    if slip.kind != OPENING:
        body.append(Pair(slip.kind.upper(), dollars(slip.cents), bold=True, large=True))
    if slip.kind == ledger.CREDIT:
        body += [Pair("Charge", dollars(-slip.charge_cents)), Pair("To play", dollars(slip.cents - slip.charge_cents))]
    body += standing(slip.account)
    if slip.kind == ledger.CREDIT:
        least = dollars(slip.settings.cents("credit_repay_from"))
        body.append(Text(f"A win that leaves {least} or more repays a line. Nothing is withdrawn while one is out."))
    if slip.kind in (ledger.CREDIT, ledger.WITHDRAWAL):
        body += map(Signature, ("Player", *["Cage"] * slip.from_cage))
    return headed(slip.settings, "NEW ACCOUNT" if slip.kind == OPENING else "ACCOUNT SLIP", body)


def statement_slip(statement: AccountStatement) -> Document:
    account, settings, lines = statement.account, statement.settings, statement.lines[::-1]
    body: list[Element] = [Rule(), Pair("Account", account.name, bold=True), Pair("On", settings.when(statement.at))]
    body += [Pair("Visits", f"{account.visits:,}"), Rule()]
    body += [Pair("Brought forward", dollars(line.balance_cents - line.change_cents)) for line in lines[:1]]
    body += [Pair(f"{settings.local(line.at):%m-%d} {line.words}", dollars(line.change_cents)) for line in lines]
    return headed(settings, "STATEMENT", [*body, Rule(), *standing(account), *map(Text, statement.cautions)])


def tip_slip(slip: TipSlip) -> Document:
    body: Document = (
        *(Rule(), Pair("Runner", slip.runner, bold=True), *_who_and_when(slip), Rule()),
        Pair("TIPS PAID", dollars(slip.cents), bold=True, large=True),
        *map(Signature, ("Runner", "Cashier", *["Cage"] * slip.from_cage)),
    )
    return headed(slip.settings, "TIP SLIP", body)


def _who_and_when(slip: AccountSlip | TipSlip) -> Document:
    return Pair(f"Slip {slip.number}", slip.by), Pair("On", slip.settings.when(slip.at))
