"""Working the money out again from marks, pay tables and draws, and footing it again.

A finding names tables, columns and days as the database has them, so that an auditor can look the row up.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from datetime import date

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.books.recompute_coupons import recheck_coupons
from pos.books.recompute_ledger import recheck_found_cash, repost_day
from pos.books.recompute_meters import rework_meters
from pos.books.recompute_outlets import refoot_outlets
from pos.books.recompute_rates import recheck_terms
from pos.books.recompute_tax import rework_tax
from pos.books.recompute_tenders import refoot_tenders
from pos.books.recompute_wins import regrade, regrade_in_runs
from pos.books.shift_footings import Footing, shift_differences
from pos.counter.core.business_days import close_of
from pos.counter.core.house import House
from pos.counter.ledger import ledger
from pos.counter.ledger.balances import change_of, flows_on
from pos.counter.ledger.drawers import corrected_by_cents, opening_bank_cents
from pos.counter.tickets.tickets import stored_play
from pos.i18n import tr, translatable, trc
from pos.i18n.rereading import released_as
from pos.money import dollars
from pos.records.transfers import TransferKind
from pos.reports.figures import added, sales_and_payouts, withheld_from_adjustments

Recomputations = Mapping[str, Callable[[House, str], Iterator[str]]]

_TICKETS = f"SELECT id, game, marks, bet, last_game - first_game + 1, price_cents FROM ticket WHERE {dated('ticket')}"
# What a ticket was due when it ended, on the draws as they then stood.
_ENDINGS = f"""
    SELECT ending.id, ticket.id, ending.win_cents, ending.refund_cents, COALESCE(SUM(win.win_cents), 0),
        COALESCE(SUM(win.refund_cents), 0) + games_left * (price_cents / (last_game - first_game + 1))
    FROM ending CROSS JOIN ticket
    LEFT JOIN win ON win.ticket_id = ticket.id AND win.entry <= ending.entry AND NOT EXISTS (
        SELECT 1 FROM draw CROSS JOIN draw AS later
        WHERE draw.id = win.draw_id AND later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.entry <= ending.entry
    ) WHERE ticket.id = ending.ticket_id AND {dated("ending")} GROUP BY ending.id, ticket.id
"""
_PAPERWORK = {
    TransferKind.SALE: (["ticket"], "price_cents", ledger.WRITE, -1),
    TransferKind.REFUND: (["ending"], "refund_cents", ledger.WRITE, 1),
    TransferKind.PAYOUT: (["ending"], "win_cents", ledger.PAYOUTS, 1),
    TransferKind.WITHHOLDING: (["ending", "adjustment"], "withheld_cents", ledger.TAX, -1),
    TransferKind.ADJUSTMENT: (["adjustment"], "cents", ledger.ADJUSTMENTS, 1),
}
_BALANCES = f"""
    SELECT balance.id, holder, change_cents, balance.cents,
        COALESCE((SELECT cents FROM balance AS b WHERE b.holder = balance.holder AND b.step = balance.step - 1), 0),
        source, target, transfer.cents
    FROM balance CROSS JOIN transfer WHERE transfer.id = transfer_id AND {dated("balance")}
"""
_ON_ACCOUNT = {
    kind: f"""
        SELECT account_id, SUM({cents}) FROM {table} CROSS JOIN account_ticket
        WHERE account_ticket.ticket_id = {ticket} AND {dated(table)} GROUP BY 1
    """
    for kind, cents, table, ticket in (
        (TransferKind.SALE, "-price_cents", "ticket", "ticket.id"),
        (TransferKind.PAYOUT, "win_cents", "ending", "ending.ticket_id"),
        (TransferKind.REFUND, "refund_cents", "ending", "ending.ticket_id"),
    )
}
_FROZEN = ("tickets", "sales_cents", "refunds_cents", "payouts_cents", "withheld_cents")


def reprice(house: House, day: str) -> Iterator[str]:
    for number, game, marks, bet, games, price in house.store.run(_TICKETS, day=day):
        if (worked := stored_play(game, marks, bet).price_cents * games) != price:
            yield tr(
                "ticket {ticket}: its marks and bet cost {worked}, not {kept}",
                ticket=number,
                worked=dollars(worked),
                kept=dollars(price),
            )


def recheck_endings(house: House, day: str) -> Iterator[str]:
    for row, ticket, win, refund, due_win, due_refund in house.store.run(_ENDINGS, day=day):
        if (win, refund) != (due_win, due_refund):
            due = dollars(due_win + due_refund)
            yield tr(
                "ending {row}: ticket {ticket} got {paid}, and was due {due}",
                row=row,
                ticket=ticket,
                paid=dollars(win + refund),
                due=due,
            )


def refoot_drawers(house: House, day: str) -> Iterator[str]:
    store = house.store
    for shift in store.matching(models.Shift, day=day):
        into: Counter[tuple[str, str]] = Counter()
        for kind, source, target, cents in store.run(
            "SELECT kind, source, target, cents FROM transfer WHERE shift_id = :shift", shift=shift.id
        ):
            into[kind, target] += cents
            into[kind, source] -= cents
        for kind, (tables, column, account, sign) in _PAPERWORK.items():
            sums = (f"SELECT SUM({column}) FROM {each} WHERE {dated(each)} AND shift_id = :shift" for each in tables)
            written = sum(store.run(sql, day=day, shift=shift.id)[0][0] or 0 for sql in sums)
            if written != sign * into[kind, account]:
                yield tr(
                    "shift {shift}: {kind} transfers foot to {moved}, and the {table}s to {written}",
                    shift=shift.id,
                    kind=kind,
                    moved=dollars(sign * into[kind, account]),
                    table=tables[0],
                    written=dollars(written),
                )
        flows = ledger.drawer_flows(store, shift.id)
        count = store.newest(models.ShiftCount, "revision", shift_id=shift.id)
        footed: list[tuple[str, int, int]] = [
            (
                released_as("float", trc("audit", "opening bank")),
                flows.get(TransferKind.FLOAT, 0),
                opening_bank_cents(store, shift),
            )
        ]
        footed += _corrections(store, shift)
        if count:
            since = (row for row in store.matching(models.CashCorrection, shift_id=shift.id) if row.entry > count.entry)
            expected = count.expected_cents + sum(corrected_by_cents(store, row) for row in since)
            footed += [(trc("audit", "expected cash"), ledger.expected_cents(flows), expected)]
            footed += [
                (trc("audit", "cash turned in"), -flows.get(TransferKind.TURN_IN, 0), count.counted_cents),
                (trc("audit", "closing balance"), sum(flows.values()), 0),
            ]
        yield from shift_differences(shift.id, footed)


def _corrections(store: Store, shift: models.Shift) -> Iterator[Footing]:
    """What each correction moved into the drawer, beside the difference between its two figures."""
    for row in store.matching(models.CashCorrection, shift_id=shift.id):
        transfers = store.matching(models.Transfer, shift_id=shift.id, entry=row.entry)
        moved = (each for each in transfers if each.kind != TransferKind.VARIANCE)
        cents = sum(each.cents if each.target == ledger.drawer(shift.id) else -each.cents for each in moved)
        yield trc("audit", "correction {number}", number=row.id), cents, corrected_by_cents(store, row)


def refoot_balances(house: House, day: str) -> Iterator[str]:
    store = house.store
    for row, holder, change, cents, before, source, target, moved in store.run(_BALANCES, day=day):
        worked = change_of(holder, models.Transfer(source=source, target=target, cents=moved))
        if holder not in (source, target) or (worked, before + worked) != (change, cents):
            yield tr(
                "balance {row}: {holder} foots to {worked}, not {kept}",
                row=row,
                holder=holder,
                worked=dollars(before + worked),
                kept=dollars(cents),
            )
    moved_by = {(holder, kind): cents for holder, kind, cents in flows_on(store, day) if kind in _ON_ACCOUNT}
    due: dict[tuple[str, str], int] = {
        (ledger.player(a), kind): c for kind, sql in _ON_ACCOUNT.items() for a, c in store.run(sql, day=day) if c
    }
    for holder, kind in sorted(moved_by.keys() | due.keys()):
        if (found := moved_by.get((holder, kind), 0)) != (written := due.get((holder, kind), 0)):
            yield tr(
                "{holder}: its {kind} transfers on {day} foot to {moved}, and its tickets to {written}",
                holder=holder,
                kind=kind,
                day=day,
                moved=dollars(found),
                written=dollars(written),
            )


def refoot_day(house: House, day: str) -> Iterator[str]:
    if close := close_of(house.store, date.fromisoformat(day)):
        frozen, shares = json.loads(close.body)["facts"], sales_and_payouts(house.store, day)
        now = added([*(each.figures for each in shares), withheld_from_adjustments(house.store, day)])
        for figure in _FROZEN:
            if getattr(now, figure) != frozen[figure]:
                yield tr(
                    "day_close {row}: {figure} on {day} foots to {worked}, not {kept}",
                    row=close.id,
                    figure=figure,
                    day=day,
                    worked=getattr(now, figure),
                    kept=frozen[figure],
                )


# Each under what the audit says if it cannot be done.
RECOMPUTATIONS: Recomputations = {
    translatable("The prices of {day} cannot be worked again: {error}"): reprice,
    translatable("The special rates of {day} cannot be checked again: {error}"): recheck_terms,
    translatable("The grading of {day} cannot be worked again: {error}"): regrade,
    translatable("The progressives of {day} cannot be worked again: {error}"): rework_meters,
    translatable("The payouts of {day} cannot be worked again: {error}"): recheck_endings,
    translatable("The tax of {day} cannot be worked again: {error}"): rework_tax,
    translatable("The drawers of {day} cannot be worked again: {error}"): refoot_drawers,
    translatable("The tenders of {day} cannot be worked again: {error}"): refoot_tenders,
    translatable("The balances of {day} cannot be worked again: {error}"): refoot_balances,
    translatable("The coupons of {day} cannot be worked again: {error}"): recheck_coupons,
    translatable("The outlets of {day} cannot be worked again: {error}"): refoot_outlets,
    translatable("The closed report of {day} cannot be worked again: {error}"): refoot_day,
    translatable("The found cash of {day} cannot be checked again: {error}"): recheck_found_cash,
    translatable("The ledger entry of {day} cannot be worked again: {error}"): repost_day,
}
QUICK_RECOMPUTATIONS = {words: regrade_in_runs if work is regrade else work for words, work in RECOMPUTATIONS.items()}
