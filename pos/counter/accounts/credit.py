"""Lines of credit: who may have one, its charge, and its repayment."""

from collections.abc import Sequence

from db import models
from db.store import Store
from pos.counter.accounts.accounts import loss_left_cents
from pos.counter.core.approvals import stop_if_strict
from pos.counter.core.command import Command
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.strict import strict_binds, strict_in
from pos.counter.ledger import ledger
from pos.counter.ledger.balances import cents_now, read_balances
from pos.errors import ErrorCode, Refusal
from pos.i18n import tr, trn
from pos.money import dollars
from pos.records.people import THE_HOUSE
from pos.records.players.accounts import Account, line_terms
from pos.records.transfers import TransferKind
from pos.settings.house import Settings

_NEWEST_LINES = """
    SELECT change_cents FROM balance WHERE holder = :holder AND change_cents > 0 ORDER BY step DESC LIMIT 99
"""


def lines_out(store: Store, account: Account) -> list[int]:
    """Each at the size that it was lent, the oldest first."""
    return _lines_behind(store, account.id, account.owed_cents)


def lines_out_on_each(command: Command, account_ids: Sequence[int]) -> dict[int, list[int]]:
    read_balances(command, [*map(ledger.debt, account_ids)])
    owed = {each: cents_now(command, ledger.debt(each)) for each in account_ids}
    lines = command.store.read_each(lambda each: _lines_behind(command.store, each, owed[each]), account_ids)
    return dict(zip(account_ids, lines, strict=True))


def _lines_behind(store: Store, account_id: int, owed_cents: int) -> list[int]:
    lines: list[int] = []
    for (cents,) in store.run(_NEWEST_LINES, holder=ledger.debt(account_id)) if owed_cents else ():
        if sum(lines) < owed_cents:
            lines.insert(0, cents)
    return lines


def why_no_credit(store: Store, account: Account, settings: Settings, now: int) -> str:
    if not (settings.on("accounts") and settings.on("credit")):
        return tr("This house gives no credit.")
    if why := account.why_stopped(settings, now):
        return why
    if strict_in(store, settings) and not store.newest(models.AccountIdentity, account_id=account.id):
        return tr("Credit needs {name}'s ID on the account. Show it at the counter.", name=account.name)
    if (out := len(lines_out(store, account))) >= settings.number("credit_lines"):
        return trn(
            "{name} has {count} line of credit out, which is the most allowed.",
            "{name} has {count} lines of credit out, which is the most allowed.",
            out,
            name=account.name,
        )
    if account.balance_cents >= settings.largest_wager_cents:
        return tr(
            "Credit is offered only while the balance is under {amount}.", amount=dollars(settings.largest_wager_cents)
        )
    left = loss_left_cents(store, account, settings, now)
    if left is not None and left <= line_terms(settings)[1]:
        return tr("{name}'s daily loss limit leaves nothing to play after the charge.", name=account.name)
    return ""


def lend(command: Command, account: Account) -> None:
    if why := why_no_credit(command.store, account, command.settings, command.at):
        raise Refusal(ErrorCode.CREDIT_REFUSED, why)
    (line, charge), shift = line_terms(command.settings), ledger.no_shift(command)
    detail = tr("{amount} to {name}", amount=dollars(line), name=account.name)
    if command.person.id != THE_HOUSE:
        preview: dict[str, str] = {
            tr("Account"): account.name,
            tr("Lends"): dollars(line),
            tr("Charge"): dollars(charge),
        }
        stop_if_strict(command, tr("A line of credit lends the house's money."), preview=preview)
    elif strict_binds(command) and not _id_was_approved(command.store, account):
        raise Refusal(ErrorCode.CREDIT_REFUSED, tr("A supervisor has not seen your ID yet. Show it at the counter."))
    command.log_for_review(IncidentKind.CREDIT, detail)
    ledger.transfer(command, shift, TransferKind.CREDIT, (ledger.player(account.id), ledger.debt(account.id)), line)
    ledger.transfer(command, shift, TransferKind.CHARGE, (ledger.CHARGES, ledger.player(account.id)), charge)


def _id_was_approved(store: Store, account: Account) -> bool:
    """One writer could type any ID, and then borrow at a terminal."""
    entry = store.get(models.Journal, id=store.get(models.AccountIdentity, account_id=account.id).entry)
    return entry.approver_id not in (None, entry.staff_id)


def repay_line(command: Command, shift: ledger.ShiftOrDay, account: Account) -> None:
    if not (lines := lines_out(command.store, account)):
        raise Refusal(ErrorCode.NOT_ALLOWED, tr("{name} has no credit out.", name=account.name))
    _repay(command, shift, account.id, lines[0])


def repay_after_win(command: Command, shift: ledger.ShiftOrDay, account_id: int) -> None:
    repay_while_able(command, shift, account_id, lines_out_on_each(command, [account_id])[account_id])


def repay_while_able(command: Command, shift: ledger.ShiftOrDay, account_id: int, lines: Sequence[int]) -> None:
    for line in lines:
        if cents_now(command, ledger.player(account_id)) < max(command.settings.cents("credit_repay_from"), line):
            return
        _repay(command, shift, account_id, line)


def _repay(command: Command, shift: ledger.ShiftOrDay, account_id: int, cents: int) -> None:
    ledger.transfer(command, shift, TransferKind.REPAYMENT, (ledger.debt(account_id), ledger.player(account_id)), cents)
