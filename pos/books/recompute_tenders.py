"""Footing each shift's tenders and checks again, from the orders, the tickets and the counts."""

from collections import Counter
from collections.abc import Iterator

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.books.shift_footings import Footing, shift_differences
from pos.counter.core.house import House
from pos.counter.ledger.tender_lines import tender_flows
from pos.records.tenders import TenderKind
from pos.records.transfers import TransferKind

_SOLD_ON_CARDS = f"""
    SELECT COALESCE(SUM(debit_ticket.cents), 0) FROM ticket CROSS JOIN debit_ticket
    WHERE debit_ticket.ticket_id = ticket.id AND {dated("ticket")} AND shift_id = :shift
"""
_ENDED_ON_CARDS = f"""
    SELECT debit_ticket.cents,
        ending.refund_cents - COALESCE((SELECT cents FROM coupon WHERE refund_of = ending.ticket_id), 0)
    FROM ending CROSS JOIN debit_ticket
    WHERE debit_ticket.ticket_id = ending.ticket_id AND {dated("ending")} AND shift_id = :shift
"""
_CAGE_PAID = """
    SELECT COALESCE(SUM(CASE 'cage' WHEN source THEN cents WHEN target THEN -cents ELSE 0 END), 0)
    FROM transfer WHERE shift_id = :shift AND entry = :entry AND kind <> 'check'
"""
_DRAWN_ON_CHECKS = "SELECT COALESCE(SUM(cents), 0) FROM transfer WHERE shift_id = :shift AND kind = 'check'"


def refoot_tenders(house: House, day: str) -> Iterator[str]:
    store = house.store
    for shift in store.matching(models.Shift, day=day):
        yield from shift_differences(shift.id, (*_tenders(store, shift, day), *_checks(store, shift)))


def _tenders(store: Store, shift: models.Shift, day: str) -> Iterator[Footing]:
    taken: Counter[str] = Counter()
    for row in store.matching(models.Tender, shift_id=shift.id):
        taken[row.kind] += row.cents
    yield "debit_ticket", store.run(_SOLD_ON_CARDS, day=day, shift=shift.id)[0][0], taken[TenderKind.DEBIT]
    to_cards = sum(min(on_card, refund) for on_card, refund in store.run(_ENDED_ON_CARDS, day=day, shift=shift.id))
    counts = {row.kind: row for row in store.matching(models.TenderCount, shift_id=shift.id)}
    closed, handed_over = store.newest(models.ShiftCount, shift_id=shift.id), _handed_over(store, shift)
    for kind, flows in tender_flows(store, shift.id).items():
        opening, refunded = (0, to_cards) if kind is TenderKind.DEBIT else (handed_over.get(kind, 0), 0)
        yield f"{kind} float", opening, flows[TransferKind.FLOAT]
        yield f"{kind} tender", taken[kind], flows[TransferKind.TENDER]
        yield f"{kind} refund", refunded, -flows[TransferKind.REFUND]
        if count := counts.get(kind):
            yield f"{kind} expected_cents", opening + taken[kind] - refunded, count.expected_cents
            yield f"{kind} counted_cents", -flows[TransferKind.TURN_IN], count.counted_cents
        if closed:
            yield f"{kind} balance", flows.total(), 0


def _handed_over(store: Store, shift: models.Shift) -> dict[str, int]:
    """A hand-over counts the station's last shift and opens this one in the same entry."""
    before = store.newest(models.Shift, station=shift.station, turn=shift.turn - 1)
    rows = store.matching(models.TenderCount, shift_id=before.id, entry=shift.entry) if before else []
    return {row.kind: row.counted_cents for row in rows}


def _checks(store: Store, shift: models.Shift) -> Iterator[Footing]:
    checks = store.matching(models.PayoutCheck, shift_id=shift.id)
    for row in checks:
        yield f"payout_check {row.id}", store.run(_CAGE_PAID, shift=shift.id, entry=row.entry)[0][0], row.cents
    yield "payout_check", sum(row.cents for row in checks), store.run(_DRAWN_ON_CHECKS, shift=shift.id)[0][0]
