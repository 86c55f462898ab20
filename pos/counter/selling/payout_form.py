"""Working out all that a payout needs at once, so that the window can ask for it on one form."""

from collections.abc import Sequence
from dataclasses import replace

from db import models
from pos.counter.accounts.account_wins import reportable_on_account
from pos.counter.core.command import Command
from pos.counter.ledger import ledger
from pos.counter.tickets.customers import cash_rules
from pos.counter.tickets.judging import judge
from pos.counter.tickets.related_wins import related_wins
from pos.counter.tickets.tax import is_reported
from pos.records.taxes.tax import must_ask_who, reportable
from pos.records.taxes.withholding import Payout
from pos.records.verdicts import TicketStatus, Verdict


def describe_payout(
    command: Command, shift: models.Shift, winners: Sequence[Verdict], voids_cents: int, *, sells_too: bool
) -> Payout:
    settings, due = command.settings, sum(each.due_cents - each.card_refund_cents for each in winners)
    payout = Payout(due, settings, tuple(reportable_on_account(command, winners)))
    if winners[0].ticket.account_id:
        return replace(payout, on_account=True)
    return replace(
        _with_related(command, winners, payout),
        drawer_cents=ledger.drawer_cents(command.store, shift.id) - voids_cents,
        may_use_check=settings.on("checks") and not sells_too,
        large_cash=cash_rules(command) if must_ask_who(settings, 0, due) else None,
    )


def _with_related(command: Command, winners: Sequence[Verdict], payout: Payout) -> Payout:
    """Only if it would change the tax that they are one player's."""
    related, alongside, unreported = related_wins(command, winners), list[Verdict](), list[Verdict]()
    games = {(each.ticket.play.rules.key, won.number) for each in winners for won in each.wins}
    for ticket in list(related):
        verdict = judge(command.house, ticket)
        if verdict.status in (TicketStatus.VOID, TicketStatus.EXPIRED):
            del related[ticket]
            continue
        game = verdict.ticket.play.rules.key
        # One that a corrected draw left unsettled was not paid what it now wins, so it only counts.
        paid = verdict.status is TicketStatus.PAID and not verdict.unsettled_cents
        for won in verdict.wins:
            if (game, won.number) in games and won.win_cents > command.settings.cents("small_win"):
                needs_form = paid and not is_reported(command.store, ticket, game, won.number)
                (unreported if needs_form else alongside).append(replace(verdict, wins=(won,)))
    together = tuple(reportable(winners, command.settings, command.at, alongside, unreported))
    return payout if together == payout.wins else replace(payout, related=related, wins_if_one_player=together)
