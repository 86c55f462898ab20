"""Paying the winners in a basket, and cashing out multi-game tickets early."""

from collections.abc import Sequence

from db import models
from pos.counter import ledger
from pos.counter.approvals import require_approval
from pos.counter.command import Command
from pos.counter.endings import end_ticket
from pos.counter.people import MANAGE, PAY_ANY_AMOUNT
from pos.counter.verdicts import Status, Verdict, judge_code
from pos.money import dollars
from pos.refusals import BadInput, Refusal


def pay_winners(
    command: Command, shift: models.Shift, codes: Sequence[str], *, from_cage: bool, early: bool
) -> tuple[Verdict, ...]:
    winners: dict[int, Verdict] = {}
    for code in codes:
        verdict = judge_code(command.house, code)
        _check_payable(verdict, early)
        if verdict.ticket.number in winners:
            raise BadInput("bad_code", f"Ticket {verdict.ticket.number} was given twice. Give each ticket once.")
        winners[verdict.ticket.number] = verdict
    wins, due = sum(each.win_cents for each in winners.values()), sum(each.due_cents for each in winners.values())
    most = command.settings.cents("writer_pays_up_to")
    if wins > most and not command.person.may(PAY_ANY_AMOUNT):
        raise Refusal(
            "not_allowed", f"A writer pays up to {dollars(most)}, and this is {dollars(wins)}. Call a cashier."
        )
    source = ledger.payer(command, shift, due, from_cage=from_cage)
    for number, verdict in winners.items():
        if verdict.running:
            _log_cash_out(command, shift, verdict)
        ledger.transfer(command, shift, ledger.PAYOUT, (source, ledger.PAYOUTS), verdict.win_cents, number)
        ledger.transfer(command, shift, ledger.REFUND, (source, ledger.WRITE), verdict.refund_cents, number)
    return tuple(end_ticket(command, shift, verdict, Status.PAID) for verdict in winners.values())


def _check_payable(verdict: Verdict, early: bool) -> None:
    if not (early and verdict.running):
        if verdict.status is not Status.WINNER:
            raise verdict.refusal()
    elif verdict.being_called:
        # Or a player could watch the first balls, then take the stake back.
        game = f"{verdict.ticket.play.rules.title} game {verdict.being_called}"
        raise Refusal(
            "draw_pending", f"{game} is being called. Cash ticket {verdict.ticket.number} out after its draw."
        )


def _log_cash_out(command: Command, shift: models.Shift, verdict: Verdict) -> None:
    ticket = verdict.ticket
    if not command.person.may(MANAGE):
        require_approval(command, f"Ticket {ticket.number} is being cashed out early.", ticket.number)
    after = f"After {verdict.games_played:,} of {ticket.games:,} games"
    amounts = f"wins {dollars(verdict.win_cents)}, stakes {dollars(verdict.refund_cents)}"
    command.log_incident("Cash-out", f"{after}: {amounts}", ticket.number, shift.day)
