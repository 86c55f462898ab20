"""Working the money out again from marks, charts and draws, and footing it again."""

import json
from collections import Counter
from collections.abc import Iterator

from db import models
from pos.counter import ledger
from pos.counter.balances import change_of, flows_on
from pos.counter.grading import Grade, grades
from pos.counter.house import House
from pos.counter.tickets import stored_play
from pos.games import GAMES
from pos.money import dollars
from pos.reports.figures import added, takings, withheld_from_adjustments

_TICKETS = "SELECT id, game, marks, bet, last_game - first_game + 1, price_cents FROM ticket WHERE day = ?"
# What a ticket was due when it ended, on the draws as they then stood.
_ENDINGS = """
    SELECT ending.id, ticket.id, ending.win_cents, ending.refund_cents, COALESCE(SUM(win.win_cents), 0),
        COALESCE(SUM(win.refund_cents), 0) + games_left * (price_cents / (last_game - first_game + 1))
    FROM ending CROSS JOIN ticket ON ticket.id = ending.ticket_id
    LEFT JOIN win ON win.ticket_id = ticket.id AND win.entry <= ending.entry AND NOT EXISTS (
        SELECT 1 FROM draw CROSS JOIN draw AS later ON later.game = draw.game AND later.number = draw.number
        WHERE draw.id = win.draw_id AND later.revision > draw.revision AND later.entry <= ending.entry
    ) WHERE ending.day = ? GROUP BY ending.id, ticket.id
"""
_PAPERWORK = {
    ledger.SALE: (["ticket"], "price_cents", ledger.WRITE, -1),
    ledger.REFUND: (["ending"], "refund_cents", ledger.WRITE, 1),
    ledger.PAYOUT: (["ending"], "win_cents", ledger.PAYOUTS, 1),
    ledger.WITHHOLDING: (["ending", "adjustment"], "withheld_cents", ledger.TAX, -1),
    ledger.ADJUSTMENT: (["adjustment"], "cents", ledger.ADJUSTMENTS, 1),
}
_BALANCES = """
    SELECT balance.id, holder, change_cents, balance.cents,
        COALESCE((SELECT cents FROM balance AS b WHERE b.holder = balance.holder AND b.step = balance.step - 1), 0),
        source, target, transfer.cents
    FROM balance CROSS JOIN transfer ON transfer.id = transfer_id WHERE balance.day = ?
"""
_BY_ACCOUNT = """
    SELECT account_id, SUM({cents}) FROM {table} CROSS JOIN account_ticket ON account_ticket.ticket_id = {ticket}
    WHERE day = ? GROUP BY 1
"""
_ON_ACCOUNT = {
    ledger.SALE: _BY_ACCOUNT.format(cents="-price_cents", table="ticket", ticket="ticket.id"),
    ledger.PAYOUT: _BY_ACCOUNT.format(cents="win_cents", table="ending", ticket="ending.ticket_id"),
    ledger.REFUND: _BY_ACCOUNT.format(cents="refund_cents", table="ending", ticket="ending.ticket_id"),
}
_FROZEN = ("tickets", "sales_cents", "refunds_cents", "payouts_cents", "withheld_cents")


def reprice(house: House, day: str) -> Iterator[str]:
    sql = _TICKETS
    for number, game, marks, bet, games, price in house.store.run(sql, [day]):
        if (worked := stored_play(game, marks, bet).price_cents * games) != price:
            yield f"ticket {number}: its marks and bet cost {dollars(worked)}, not {dollars(price)}"


def regrade(house: House, day: str) -> Iterator[str]:
    for draw in house.store.matching(models.Draw, day=day):
        rules = GAMES[draw.game]
        worked = grades(house, rules, draw.number, rules.read_draw(draw.balls) if draw.balls else (), quick=False)
        rows = house.store.matching(models.Win, draw_id=draw.id)
        stored = {row.ticket_id: Grade(row.graded_cents, row.win_cents, row.refund_cents) for row in rows}
        for ticket in sorted(worked.keys() | stored.keys()):
            due, kept = worked.get(ticket, Grade()), stored.get(ticket, Grade())
            if due != kept:
                amounts = [dollars(grade.win_cents + grade.refund_cents) for grade in (due, kept)]
                game = f"{rules.title} game {draw.number}"
                yield f"ticket {ticket}: {game} regrades to {amounts[0]}, and the books say {amounts[1]}"


def recheck_endings(house: House, day: str) -> Iterator[str]:
    for row, ticket, win, refund, due_win, due_refund in house.store.run(_ENDINGS, [day]):
        if (win, refund) != (due_win, due_refund):
            due = dollars(due_win + due_refund)
            yield f"ending {row}: ticket {ticket} got {dollars(win + refund)}, and was due {due}"


def refoot_drawers(house: House, day: str) -> Iterator[str]:
    store = house.store
    for shift in store.matching(models.Shift, day=day):
        into: Counter[tuple[str, str]] = Counter()
        for kind, source, target, cents in store.run(
            "SELECT kind, source, target, cents FROM transfer WHERE shift_id = ?", [shift.id]
        ):
            into[kind, target] += cents
            into[kind, source] -= cents
        for kind, (tables, column, account, sign) in _PAPERWORK.items():
            sql = f"SELECT COALESCE(SUM({column}), 0) FROM {{}} WHERE day = ? AND shift_id = ?"
            written = sum(store.run(sql.format(table), (day, shift.id))[0][0] for table in tables)
            if written != sign * into[kind, account]:
                moved = f"{kind} transfers foot to {dollars(sign * into[kind, account])}"
                yield f"shift {shift.id}: {moved}, and the {tables[0]}s to {dollars(written)}"
        flows = ledger.drawer_flows(store, shift.id)
        count = store.newest(models.ShiftCount, "revision", shift_id=shift.id)
        footed = [("float", flows.get(ledger.FLOAT, 0), shift.float_cents)]
        if count:
            footed += [("expected cash", ledger.expected_cents(flows), count.expected_cents)]
            footed += [
                ("cash turned in", -flows.get(ledger.TURN_IN, 0), count.counted_cents),
                ("closing balance", sum(flows.values()), 0),
            ]
        for what, worked, kept in footed:
            if worked != kept:
                yield f"shift {shift.id}: its {what} foots to {dollars(worked)}, not {dollars(kept)}"


def refoot_balances(house: House, day: str) -> Iterator[str]:
    store = house.store
    for row, holder, change, cents, before, source, target, moved in store.run(_BALANCES, [day]):
        worked = change_of(holder, models.Transfer(source=source, target=target, cents=moved))
        if holder not in (source, target) or (worked, before + worked) != (change, cents):
            yield f"balance {row}: {holder} foots to {dollars(before + worked)}, not {dollars(cents)}"
    moved_by = {(holder, kind): cents for holder, kind, cents in flows_on(store, day) if kind in _ON_ACCOUNT}
    due = {(ledger.player(a), kind): c for kind, sql in _ON_ACCOUNT.items() for a, c in store.run(sql, [day]) if c}
    for holder, kind in sorted(moved_by.keys() | due.keys()):
        if (found := moved_by.get((holder, kind), 0)) != (written := due.get((holder, kind), 0)):
            footed = f"its {kind} transfers on {day} foot to {dollars(found)}"
            yield f"{holder}: {footed}, and its tickets to {dollars(written)}"


def refoot_day(house: House, day: str) -> Iterator[str]:
    if close := house.store.newest(models.DayClose, day=day):
        frozen, shares = json.loads(close.body)["facts"], takings(house.store, day)
        now = added([*(each.figures for each in shares), withheld_from_adjustments(house.store, day)])
        for figure in _FROZEN:
            if getattr(now, figure) != frozen[figure]:
                yield f"day_close {close.id}: {figure} on {day} foots to {getattr(now, figure)}, not {frozen[figure]}"


REWORKINGS = {
    "prices": reprice,
    "grading": regrade,
    "payouts": recheck_endings,
    "drawers": refoot_drawers,
    "balances": refoot_balances,
    "closed report": refoot_day,
}
