"""Checking again that each ticket on a special rate was sold within that version's terms."""

from collections.abc import Iterator

from db.dated_rows import dated
from pos.counter.core.house import House
from pos.counter.tickets.rate_terms import TERMS_COLUMNS, stored_terms
from pos.counter.tickets.tickets import stored_play
from pos.i18n import tr
from pos.money import dollars
from pos.records.rate_terms import smallest_wager

_SOLD_ON_TERMS = f"""
    SELECT ticket.id, game, marks, bet, settings_id, at, {TERMS_COLUMNS} FROM ticket CROSS JOIN rate_terms
    WHERE rate_terms.chart_id = ticket.chart_id AND {dated("ticket")} ORDER BY ticket.id
"""


def recheck_terms(house: House, day: str) -> Iterator[str]:
    for ticket, game, marks, bet, settings, at, *stored in house.store.run(_SOLD_ON_TERMS, day=day):
        terms = stored_terms(*stored)
        if smallest_wager(stored_play(game, marks, bet)) < terms.least_cents:
            yield tr(
                "ticket {ticket}: its wager is under its special rate's least, {least}",
                ticket=ticket,
                least=dollars(terms.least_cents),
            )
        if not terms.on_sale(house.settings(settings).local(at)):
            yield tr("ticket {ticket}: it was sold outside its special rate's dates, days or hours", ticket=ticket)
