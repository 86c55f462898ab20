"""Crediting an account's wins as their last game is graded. One that needs approval or a tax record waits.

Everything is read for all the winners together before anything is written, so a draw's round trips to the database do
not grow with its winners.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from db import models
from pos.counter.accounts.credit import lines_out_on_each, repay_while_able
from pos.counter.core.command import Command
from pos.counter.core.game_state import DRAW_HOLDS
from pos.counter.core.house import House
from pos.counter.core.strict import strict_binds
from pos.counter.ledger import ledger
from pos.counter.ledger.balances import read_balances
from pos.counter.tickets.endings import record_payment
from pos.counter.tickets.judging import judge
from pos.counter.tickets.risky_wins import Risk, own_draws
from pos.records.taxes.tax import TaxWin, reportable
from pos.records.verdicts import Verdict

_ACCOUNT_WINNERS = f"""
    SELECT account_id, win.ticket_id FROM draw CROSS JOIN win CROSS JOIN account_ticket AS held
    WHERE game = :game AND number = :number AND {DRAW_HOLDS}
    AND win.draw_id = draw.id AND win_cents > 0 AND held.ticket_id = win.ticket_id
"""


def credit_wins(command: Command, finished: Sequence[int]) -> None:
    """`finished` has the numbers of accounts' tickets, in order of account."""
    winners = [verdict for verdict in _judge_each(command.house, finished) if verdict.payable]
    if not winners:
        return
    accounts, risks = _by_account(winners), _own_draws_by_account(command, winners)
    alongside = _by_account(_on_same_games(command.house, winners))
    strict = bool(risks) and strict_binds(command)
    waiting = {
        account_id
        for account_id, verdicts in accounts.items()
        if _needs_a_cashier(command, verdicts, alongside[account_id]) or (strict and risks[account_id])
    }
    to_flag = _by_account(_not_flagged(command, [each for each in winners if each.ticket.account_id in waiting]))
    credited = [account_id for account_id in accounts if account_id not in waiting]
    read_balances(command, [*map(ledger.player, credited)])
    lines, shift = lines_out_on_each(command, credited), ledger.no_shift(command)
    for account_id, verdicts in accounts.items():
        if account_id in waiting:
            _flag(command, to_flag[account_id])
            continue
        for risk in risks[account_id]:
            risk.log(command, shift.day)
        for verdict in verdicts:
            record_payment(command, shift, verdict, ledger.player(account_id))
        if any(verdict.win_cents for verdict in verdicts):
            repay_while_able(command, shift, account_id, lines[account_id])


def flag_for_the_counter(command: Command, verdicts: Sequence[Verdict]) -> None:
    _flag(command, _not_flagged(command, [each for each in verdicts if each.ticket.account_id]))


def _not_flagged(command: Command, verdicts: Sequence[Verdict]) -> list[Verdict]:
    store = command.store
    flags = store.read_each(lambda each: store.newest(models.WaitingWin, ticket_id=each.ticket.number), verdicts)
    return [verdict for verdict, flag in zip(verdicts, flags, strict=True) if not flag]


def _flag(command: Command, verdicts: Sequence[Verdict]) -> None:
    rows = [{"ticket_id": each.ticket.number, "account_id": each.ticket.account_id} for each in verdicts]
    command.entry.add_many(models.WaitingWin, rows)


def waiting_wins(house: House, account_id: int) -> tuple[Verdict, ...]:
    return tuple(verdict for verdict in _flagged(house, account_id) if verdict.payable)


def unsettled_cents(house: House, account_id: int) -> int:
    """What corrected draws leave owing to the account or, if negative, to the house."""
    return sum(verdict.unsettled_cents for verdict in _flagged(house, account_id))


def _flagged(house: House, account_id: int) -> list[Verdict]:
    return [judge(house, row.ticket_id) for row in house.store.matching(models.WaitingWin, account_id=account_id)]


def reportable_on_account(command: Command, verdicts: Sequence[Verdict]) -> list[TaxWin]:
    """The account's other wins on the same games count too, though they are paid at another time."""
    return reportable(verdicts, command.settings, command.at, _on_same_games(command.house, verdicts))


def _on_same_games(house: House, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """For each of these that is an account's, that account's other winners on the games in which it won."""
    accounts: dict[tuple[str, int], set[int]] = defaultdict(set)
    for each in verdicts:
        for won in each.wins:
            if each.ticket.account_id:
                accounts[each.ticket.play.rules.key, won.number].add(each.ticket.account_id)
    store, games = house.store, list(accounts)
    found = store.read_each(lambda game: store.run(_ACCOUNT_WINNERS, game=game[0], number=game[1]), games)
    tickets = {
        ticket for game, rows in zip(games, found, strict=True) for holder, ticket in rows if holder in accounts[game]
    }
    return _judge_each(house, sorted(tickets - {each.ticket.number for each in verdicts}))


def _own_draws_by_account(command: Command, winners: Sequence[Verdict]) -> Mapping[int, list[Risk]]:
    """With nobody paying, a game's risk is the same for every account but for the tickets that it names."""
    games = defaultdict(list)
    for each in () if command.house.practice else winners:
        for won in each.wins:
            games[each.ticket.play.rules.key, won.number].append(replace(each, wins=(won,)))
    found = command.store.read_each(lambda game: list(own_draws(command, games[game], None)), sorted(games))
    by_number, risks = {each.ticket.number: each for each in winners}, defaultdict(list)
    for risk in (risk for on_game in found for risk in on_game):
        for account_id, own in _by_account([by_number[ticket] for ticket in risk.tickets]).items():
            risks[account_id].append(replace(risk, tickets=tuple(each.ticket.number for each in own)))
    return risks


def _needs_a_cashier(command: Command, verdicts: Sequence[Verdict], alongside: Sequence[Verdict]) -> bool:
    if command.house.practice and all(verdict.ticket.at_terminal for verdict in verdicts):
        return False  # someone playing alone has no cashier to call
    large = sum(verdict.win_cents for verdict in verdicts) > command.settings.cents("approve_wins_over")
    return large or bool(reportable(verdicts, command.settings, command.at, alongside))


def _judge_each(house: House, numbers: Sequence[int]) -> list[Verdict]:
    return house.store.read_each(partial(judge, house), numbers)


def _by_account(verdicts: Sequence[Verdict]) -> Mapping[int, list[Verdict]]:
    accounts = defaultdict(list)
    for verdict in verdicts:
        accounts[verdict.ticket.account_id or 0].append(verdict)
    return accounts
