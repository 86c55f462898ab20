"""Crediting an account's wins as their last game is graded. One that needs approval or a tax record waits."""

from collections.abc import Sequence
from itertools import groupby

from db import models
from db.store import Store
from pos.counter import ledger, tax
from pos.counter.command import Command
from pos.counter.credit import repay_after_win
from pos.counter.endings import pay_and_end
from pos.counter.game_state import DRAW_HOLDS
from pos.counter.house import House
from pos.counter.judging import judge
from pos.counter.verdicts import Verdict

_UNENDED = """
    SELECT ticket_id FROM waiting_win WHERE account_id = ?
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = waiting_win.ticket_id) ORDER BY 1
"""
_SAME_DRAWS = f"""
    SELECT DISTINCT other.ticket_id FROM win CROSS JOIN draw ON draw.id = win.draw_id
    CROSS JOIN win AS other ON other.draw_id = draw.id
    CROSS JOIN account_ticket AS held ON held.ticket_id = other.ticket_id
    WHERE win.ticket_id = ? AND held.account_id = ? AND other.win_cents > 0 AND {DRAW_HOLDS}
"""


def credit_wins(command: Command, finished: Sequence[tuple[int, int]]) -> None:
    """`finished` has accounts and their tickets, in order."""
    for account_id, rows in groupby(finished, lambda row: row[0]):
        verdicts = [verdict for _, ticket in rows if (verdict := judge(command.house, ticket)).payable]
        if _needs_a_cashier(command, verdicts):
            for number in (verdict.ticket.number for verdict in verdicts):
                if not command.store.newest(models.WaitingWin, ticket_id=number):
                    command.entry.add(models.WaitingWin, ticket_id=number, account_id=account_id)
            continue
        till = ledger.no_shift(command)
        for verdict in verdicts:
            pay_and_end(command, till, verdict, ledger.player(account_id))
        if any(verdict.win_cents for verdict in verdicts):
            repay_after_win(command, till, account_id)


def waiting_wins(house: House, account_id: int) -> tuple[Verdict, ...]:
    verdicts = (judge(house, ticket) for (ticket,) in house.store.run(_UNENDED, [account_id]))
    return tuple(verdict for verdict in verdicts if verdict.payable)


def reportable_on_account(command: Command, verdicts: Sequence[Verdict]) -> list[tax.TaxWin]:
    """The account's other wins on the same games count too, though they are paid at another time."""
    others = _sharing_draws(command.store, verdicts)
    return tax.reportable(verdicts, command.settings, command.at, [judge(command.house, each) for each in others])


def _sharing_draws(store: Store, verdicts: Sequence[Verdict]) -> set[int]:
    tickets = [(each.ticket.number, each.ticket.account_id) for each in verdicts if each.ticket.account_id]
    return {other for ticket in tickets for (other,) in store.run(_SAME_DRAWS, ticket)} - {n for n, _ in tickets}


def _needs_a_cashier(command: Command, verdicts: Sequence[Verdict]) -> bool:
    if command.house.practice and all(verdict.ticket.at_terminal for verdict in verdicts):
        return False  # someone playing alone has no cashier to call
    large = sum(verdict.win_cents for verdict in verdicts) > command.settings.cents("approve_wins_over")
    return large or bool(reportable_on_account(command, verdicts))
