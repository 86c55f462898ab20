"""Reports that list things one to a line: tickets, payouts, games, wins and staff."""

from collections.abc import Iterator
from functools import cache

from db import models
from db.dated_rows import dated
from db.journal import digest
from pos.counter.core.game_state import DRAW_HOLDS, draw_of, load_result
from pos.counter.core.outlets import only_outlet
from pos.counter.core.passwords import password_is_old, password_set_at
from pos.counter.core.people import everyone
from pos.counter.drawing.grading import write_on
from pos.counter.staff.sign_ins import locked_ms
from pos.games import GAMES
from pos.i18n import tr, trc
from pos.i18n.rereading import joined, released_as
from pos.money import dollars
from pos.records.games import LOST
from pos.records.people import Role
from pos.reports.period import ReportPeriod
from pos.settings.definitions import BLOWER, RANDOM
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of

_TICKETS = f"""
    SELECT ticket.id, ticket.at, game, first_game, last_game, ticket.staff_id, ticket.station, marks, kind, price_cents
    FROM ticket LEFT JOIN ending ON ending.ticket_id = ticket.id WHERE {dated("ticket")} AND {{mine}}
    ORDER BY ticket.id
"""
_PAYOUTS = f"""
    SELECT ticket_id, ending.at, game, first_game, last_game, ending.staff_id, ending.station, approver_id,
        win_cents, refund_cents, withheld_cents
    FROM ending CROSS JOIN ticket CROSS JOIN journal
    WHERE ticket.id = ticket_id AND journal.id = ending.entry AND {dated("ending")} AND ending.kind <> 'void'
    AND {{mine}} ORDER BY ending.id
"""
_WINS = f"""
    SELECT ticket_id, draw.game, number, revision, marks, balls, hash,
        price_cents / (last_game - first_game + 1), win_cents, chart_id
    FROM draw CROSS JOIN win CROSS JOIN ticket CROSS JOIN journal
    WHERE draw_id = draw.id AND ticket.id = ticket_id AND journal.id = draw.entry
    AND {dated("draw")} AND {DRAW_HOLDS} AND win_cents > 0 ORDER BY win.id
"""
# The wins that a ticket was paid for: those on the draws as they stood at that journal entry.
WINS_PAID = """
    SELECT number, balls, win_cents FROM win CROSS JOIN draw
    WHERE win.ticket_id = :ticket AND draw.id = win.draw_id AND win.entry <= :entry AND win_cents > 0 AND NOT EXISTS (
        SELECT 1 FROM draw AS later WHERE later.game = draw.game AND later.number = draw.number
        AND later.revision > draw.revision AND later.entry <= :entry
    ) ORDER BY number
"""
_LAST_ACTS = """
    SELECT person, MAX(at) FROM (
        SELECT staff_id AS person, at FROM journal WHERE kind <> 'sign_in'
        UNION ALL SELECT approver_id, at FROM journal WHERE approver_id IS NOT NULL
    ) AS acts GROUP BY person
"""


def games_named(game: str, first: int, last: int) -> str:
    if first == last:
        return trc("report", "{game} {number}", game=GAMES[game].title, number=first)
    return trc("report", "{game} {first} to {last}", game=GAMES[game].title, first=first, last=last)


def _handled_by(name: str, station: int, approver: str = "") -> str:
    if approver:
        return tr("{name}, station {station}, approved by {approver}", name=name, station=station, approver=approver)
    return tr("{name}, station {station}", name=name, station=station)


def tickets(period: ReportPeriod) -> Iterator[ReportTable]:
    endings = {
        None: "",
        "paid": trc("ticket ending", "Paid"),
        "void": trc("ticket ending", "Void"),
        "cashed_out": trc("ticket ending", "Cashed out"),
    }
    named, handled_by = cache(games_named), cache(_handled_by)  # many tickets share each
    sql, rows, total = _TICKETS.format(mine=only_outlet("ticket", period.outlet_id)), [], 0
    for number, at, game, first, last, writer, station, marks, ended, price in period.daily(sql):
        who = handled_by(period.name(writer), station)
        rows.append((number, period.moment(at), named(game, first, last), who, marks, endings[ended], price))
        total += price
    columns = (
        Column(trc("report", "Ticket"), ColumnType.ID),
        Column(trc("report", "Sold"), ColumnType.DATE_TIME),
        *columns_of(
            ColumnType.TEXT,
            trc("report", "Game"),
            trc("report", "Writer"),
            trc("report", "Marks"),
            trc("report", "Ended"),
        ),
        Column(trc("report", "Price"), ColumnType.MONEY),
    )
    yield ReportTable(
        trc("report", "Tickets"), columns, tuple(rows), (trc("report", "Total"), "", "", "", "", "", total)
    )


def payouts(period: ReportPeriod) -> Iterator[ReportTable]:
    named, handled_by = cache(games_named), cache(_handled_by)
    sql, rows, totals = _PAYOUTS.format(mine=only_outlet("ending", period.outlet_id)), [], [0, 0, 0, 0]
    for number, at, game, first, last, payer, station, approver, win, refund, withheld in period.daily(sql):
        who = handled_by(period.name(payer), station, period.name(approver) if approver else "")
        cents = (win, refund, withheld, win + refund - withheld)
        rows.append((number, period.moment(at), named(game, first, last), who, *cents))
        totals = [a + b for a, b in zip(totals, cents, strict=True)]
    columns = (
        Column(trc("report", "Ticket"), ColumnType.ID),
        Column(trc("report", "Paid on"), ColumnType.DATE_TIME),
        Column(trc("report", "Game")),
        Column(trc("report", "By")),
        *columns_of(
            ColumnType.MONEY,
            trc("prize", "Win"),
            trc("report", "Refund"),
            trc("report", "Withheld"),
            trc("report", "Paid"),
        ),
    )
    yield ReportTable(trc("report", "Payouts"), columns, tuple(rows), (trc("report", "Total"), "", "", "", *totals))


def games(period: ReportPeriod) -> Iterator[ReportTable]:
    def row(draw: models.Draw) -> Row:
        rules, result = GAMES[draw.game], load_result(period.store, draw)
        closed, holds = (
            period.store.get(models.GameClose, game=draw.game, number=draw.number),
            draw_of(period.store, rules, draw.number),
        )
        how = _how_drawn(draw, period.name(draw.staff_id), replaced=bool(holds and holds.id != draw.id))
        sold, write = write_on(period.store, rules, draw.number)
        figures = (sold, write - result.refunds_cents, result.winners, result.wins_cents)
        return games_named(draw.game, draw.number, draw.number), period.moment(closed.at), how, draw.balls, *figures

    rows = tuple(row(draw) for day in period.days() for draw in period.store.matching(models.Draw, day=day))
    columns = (
        Column(trc("report", "Game")),
        Column(trc("report", "Closed"), ColumnType.DATE_TIME),
        Column(trc("report", "Drawn")),
        Column(trc("report", "Balls")),
        Column(trc("report", "Tickets"), ColumnType.COUNT),
        Column(trc("report", "Write"), ColumnType.MONEY),
        Column(trc("report", "Winners"), ColumnType.COUNT),
        Column(trc("report", "Wins"), ColumnType.MONEY),
    )
    yield ReportTable(trc("report", "Games"), columns, rows)


def _how_drawn(draw: models.Draw, name: str, *, replaced: bool) -> str:
    words = {
        BLOWER: trc("how drawn", "blower"),
        RANDOM: trc("how drawn", "random"),
        LOST: trc("how drawn", "lost"),
        "cancelled": trc("how drawn", "canceled"),
    }
    how = draw.method if draw.balls else draw.outcome
    values = {"method": released_as(how, words.get(how, how)), "name": name}
    if replaced:
        return tr("{method}, since corrected, by {name}", **values)
    if draw.revision > 1:
        return tr("{method}, corrected, by {name}", **values)
    return tr("{method}, by {name}", **values)


def large_wins(period: ReportPeriod) -> Iterator[ReportTable]:
    least, large, others = period.settings.cents("approve_wins_over"), [], []
    named = cache(games_named)
    for ticket, game, number, revision, marks, balls, chain, wager, win, chart in period.daily(_WINS):
        name = named(game, number, number)
        name = tr("{game}, revision {revision}", game=name, revision=revision) if revision > 1 else name
        row = (ticket, name, marks, balls, wager, win, period.pay_table(chart))
        if win >= least:
            large.append(row)
        else:
            # The draw's own hash picks them: the same every time, and not known to anyone before it.
            others.append((digest(f"{chain} {ticket}"), row))
    columns = (
        Column(trc("report", "Ticket"), ColumnType.ID),
        *columns_of(ColumnType.TEXT, trc("report", "Game"), trc("report", "Marks"), trc("report", "Balls")),
        Column(trc("report", "Wager"), ColumnType.MONEY, released_heading="Stake"),
        Column(trc("prize", "Win"), ColumnType.MONEY),
        # A new column goes last, and only figures can follow a figure. Words among figures are shown as they are.
        Column(trc("report", "Pay table"), ColumnType.NUMBER),
    )
    sample = sorted(others)[: -(-len(others) // 100)]
    yield ReportTable(tr("Wins of {amount} or more", amount=dollars(least)), columns, tuple(large))
    yield ReportTable(
        trc("report", "A 1% sample of the other wins, to regrade"), columns, tuple(row for _, row in sample)
    )


def access(period: ReportPeriod) -> Iterator[ReportTable]:
    store, now, rows = period.store, period.house.clock(), []
    last_acts: dict[int, int] = dict(store.run(_LAST_ACTS))
    for person in everyone(store):
        locked = bool(locked_ms(store, person.id, period.settings, now))
        overdue = person.active and password_is_old(store, person.id, period.settings, now)
        roles = joined(", ", (released_as(role, Role(role).word) for role in person.roles))
        last = period.moment(last_acts[person.id]) if person.id in last_acts else None
        set_at = period.moment(password_set_at(store, person.id))
        rows.append(
            (person.name, roles, _access_state(active=person.active, locked=locked, overdue=overdue), set_at, last)
        )
    columns = (
        *columns_of(ColumnType.TEXT, trc("report", "Name"), trc("report", "Roles"), trc("report", "State")),
        Column(trc("report", "Password set"), ColumnType.DATE_TIME),
        Column(trc("report", "Last act"), ColumnType.DATE_TIME, if_none=trc("report", "Never")),
    )
    yield ReportTable(trc("report", "Access, as of now"), columns, tuple(rows))


def _access_state(*, active: bool, locked: bool, overdue: bool) -> str:
    if not active:
        if locked:
            return released_as("Switched off, locked out", trc("access", "Deactivated, locked out"))
        return released_as("Switched off", trc("access", "Deactivated"))
    if locked:
        return trc("access", "Locked out, password overdue") if overdue else trc("access", "Locked out")
    return trc("access", "Password overdue") if overdue else trc("access", "Active")
