"""Paying the winners in a basket."""

from collections.abc import Sequence

from db import models
from pos.counter import ledger
from pos.counter.command import Command
from pos.counter.endings import end_ticket
from pos.counter.people import PAY_ANY_AMOUNT
from pos.counter.verdicts import Status, Verdict, judge_code
from pos.money import dollars
from pos.refusals import BadInput, Refusal


def pay_winners(command: Command, shift: models.Shift, codes: Sequence[str], *, from_cage: bool) -> tuple[Verdict, ...]:
    winners: dict[int, Verdict] = {}
    for code in codes:
        verdict = judge_code(command.house, code)
        if verdict.status is not Status.WINNER:
            raise verdict.refusal()
        if verdict.ticket.number in winners:
            raise BadInput("bad_code", f"Ticket {verdict.ticket.number} was given twice. Give each ticket once.")
        winners[verdict.ticket.number] = verdict
    total = sum(verdict.win_cents for verdict in winners.values())
    most = command.settings.cents("writer_pays_up_to")
    if total > most and not command.person.may(PAY_ANY_AMOUNT):
        raise Refusal(
            "not_allowed",
            f"A writer pays up to {dollars(most)}, and this is {dollars(total)}. Call a cashier.",
        )
    if not from_cage and total > ledger.expected_cents(ledger.drawer_flows(command.store, shift.id)):
        raise Refusal("drawer_short", f"The drawer does not hold {dollars(total)}. Pay it from the cage.")
    route = (ledger.CAGE if from_cage else ledger.drawer(shift.id), ledger.PAYOUTS)
    for number, verdict in winners.items():
        ledger.transfer(command, shift, ledger.PAYOUT, route, verdict.win_cents, number)
    return tuple(end_ticket(command, shift, verdict, Status.PAID) for verdict in winners.values())
