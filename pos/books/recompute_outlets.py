"""Footing each outlet's settlement against its drawers, and its payouts against its limit."""

from collections import Counter
from collections.abc import Iterator

from db import models
from db.dated_rows import dated
from pos.counter.core.house import House
from pos.counter.core.outlets import load_outlet, outlet_as_of, outlet_of
from pos.counter.ledger import ledger
from pos.i18n import tr
from pos.money import dollars
from pos.records.outlets import OutletFigures
from pos.records.tenders import TenderKind
from pos.records.transfers import TransferKind
from pos.reports.outlet_figures import figures_by_outlet, shift_transfers

_WITH_PLAYERS = (
    *(TransferKind.SALE, TransferKind.REFUND, TransferKind.PAYOUT, TransferKind.WITHHOLDING),
    *(TransferKind.ADJUSTMENT, TransferKind.DEPOSIT, TransferKind.WITHDRAWAL, TransferKind.TIPS_PAID),
)
_IN_HAND = (ledger.CAGE, "drawer", *TenderKind)  # ledger accounts, less any shift's number
_ORDERS_PAID = f"""
    SELECT {outlet_of("ending")}, ending.entry, SUM(win_cents + refund_cents - COALESCE(coupon.cents, 0))
    FROM ending LEFT JOIN coupon ON coupon.refund_of = ending.ticket_id
    WHERE {dated("ending")} AND kind <> 'void'
    AND NOT EXISTS (SELECT 1 FROM account_ticket WHERE account_ticket.ticket_id = ending.ticket_id) GROUP BY 1, 2
"""


def refoot_outlets(house: House, day: str) -> Iterator[str]:
    store = house.store
    if not store.newest(models.Outlet):
        return
    collected: Counter[int | None] = Counter()
    for outlet, kind, source, target, cents in shift_transfers(store, day):
        if kind in _WITH_PLAYERS:
            collected[outlet] += cents * ((target.split(":")[0] in _IN_HAND) - (source.split(":")[0] in _IN_HAND))
    figures = figures_by_outlet(store, day)
    for outlet in sorted(filter(None, collected.keys() | figures.keys())):
        if (settled := figures.get(outlet, OutletFigures()).collected_cents) != collected[outlet]:
            yield tr(
                "outlet {name}: its transfers on {day} foot to {moved}, and its settlement to {written}",
                name=load_outlet(store, outlet).name,
                day=day,
                moved=dollars(collected[outlet]),
                written=dollars(settled),
            )
    for outlet, entry, cents in store.run(_ORDERS_PAID, day=day):
        if outlet and 0 < (then := outlet_as_of(store, outlet, entry)).pay_limit_cents < cents:
            yield tr(
                "journal {entry}: {name} paid {paid}, and its limit was {most}",
                entry=entry,
                name=then.name,
                paid=dollars(cents),
                most=dollars(then.pay_limit_cents),
            )
