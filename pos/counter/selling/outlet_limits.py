"""The most that an outlet pays one player."""

from collections.abc import Sequence

from db import models
from db.journal import rows_written
from pos.counter.core.command import Command
from pos.counter.core.outlets import only_outlet, outlet_at
from pos.counter.tickets.related_wins import related_wins
from pos.errors import ErrorCode, Refusal
from pos.i18n import sentences, tr
from pos.money import dollars
from pos.records.verdicts import Verdict

_PAID = """
    SELECT win_cents + refund_cents - COALESCE((SELECT cents FROM coupon WHERE refund_of = :ticket), 0)
    FROM ending WHERE ticket_id = :ticket AND kind <> 'void' AND {there}
"""


def check_outlet_limit(command: Command, winners: Sequence[Verdict]) -> None:
    """An order's tickets count together, and with those of the same player that this outlet has paid already."""
    outlet = outlet_at(command.store, command.station)
    if outlet is None or not outlet.pay_limit_cents or winners[0].ticket.account:
        return
    sql, due = _PAID.format(there=only_outlet("ending", outlet.id)), sum(each.due_cents for each in winners)
    paid = sum(
        cents
        for ticket in _same_players_tickets(command, winners)
        for (cents,) in command.store.run(sql, ticket=ticket)
    )
    if due + paid <= outlet.pay_limit_cents:
        return
    values = {"outlet": outlet.name, "most": dollars(outlet.pay_limit_cents), "amount": dollars(due)}
    why = (
        tr(
            "{outlet} pays up to {most}. This is {amount}, and it has paid {paid} on tickets that were sold with it "
            "or have the same marks.",
            paid=dollars(paid),
            **values,
        )
        if paid
        else tr("{outlet} pays up to {most}, and this is {amount}.", **values)
    )
    advice = tr("Nothing was paid. Send the player to the counter at {casino}.", casino=command.settings.casino)
    raise Refusal(ErrorCode.NOT_ALLOWED, sentences(why, advice))


def _same_players_tickets(command: Command, winners: Sequence[Verdict]) -> set[int]:
    """Related wins, and whatever was bought in the same order. A runner's order is many players'."""
    store, tickets = command.store, set[int]()
    for each in winners:
        # In a game of one ball, such as Fan Tan, strangers often have the same marks.
        tickets.update(related_wins(command, [each], however_small=each.ticket.play.rules.balls_in_draw > 1))
    sales = {store.get(models.Ticket, id=each.ticket.number).entry for each in winners if not each.ticket.runner}
    for entry in sales:
        tickets |= {row.id for row in rows_written(store, store.get(models.Journal, id=entry), models.Ticket)}
    return tickets
