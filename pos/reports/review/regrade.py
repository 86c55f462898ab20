"""What 25 CFR 542.10(k)(5) has an auditor check when one person runs the game.

It lists paid tickets, since only those leave a player's copy to regrade. The hash of the day's close picks the samples:
it does not exist until the day's last payment is made, it covers the close's millisecond, and it never changes.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import TypeVar

from db import models
from db.dated_rows import dated
from db.journal import digest
from pos.counter.core.business_days import close_of
from pos.counter.core.game_state import DRAW_HOLDS
from pos.i18n import tr, trc, trn
from pos.money import dollars
from pos.reports.listings import WINS_PAID, games_named
from pos.reports.period import Contents, ReportPeriod
from pos.settings.definitions import BLOWER
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of

T = TypeVar("T")

# The clause's own figures, which no setting may raise.
_ALL_OVER_CENTS, _TICKETS_PERCENT, _GAMES_PERCENT = 100_00, 5, 10
_PAID = (
    f"SELECT ticket_id, entry, staff_id, win_cents FROM ending WHERE {dated('ending')} AND win_cents > 0 ORDER BY id"
)
_ENTERED = f"""
    SELECT id, game, number, at, staff_id, balls FROM draw
    WHERE {dated("draw")} AND method = '{BLOWER}' AND balls <> '' AND {DRAW_HOLDS}
"""


def one_person_regrade(period: ReportPeriod) -> Contents:
    large: list[Row] = []
    sampled: list[Row] = []
    games: list[Row] = []
    open_days = 0
    for day in period.days():
        others = {}
        for ticket, entry, payer, cents in period.store.run(_PAID, day=day):
            if cents > _ALL_OVER_CENTS:
                large += _ticket_rows(period, ticket, entry, payer)
            else:
                others[ticket] = (ticket, entry, payer)
        if not (close := close_of(period.store, date.fromisoformat(day))):
            open_days += 1
            continue
        seed = period.store.get(models.Journal, id=close.entry).hash
        sampled += (row for paid in _sample(others, _TICKETS_PERCENT, seed) for row in _ticket_rows(period, *paid))
        entered = {draw: rest for draw, *rest in period.store.run(_ENTERED, day=day)}
        for game, number, at, caller, balls in _sample(entered, _GAMES_PERCENT, seed):
            games.append((games_named(game, number, number), period.moment(at), period.name(caller), balls))
    columns = (
        Column(trc("report", "Ticket"), ColumnType.ID),
        *columns_of(ColumnType.TEXT, trc("report", "Game"), trc("report", "Who"), trc("report", "Pay table")),
        *columns_of(ColumnType.TEXT, trc("report", "Marks"), trc("report", "Balls")),
        *columns_of(ColumnType.MONEY, trc("report", "Wager"), trc("prize", "Win")),
    )
    game_columns = (
        Column(trc("report", "Game")),
        Column(trc("report", "Time"), ColumnType.DATE_TIME),
        *columns_of(ColumnType.TEXT, trc("report", "By"), trc("report", "Balls")),
    )
    tables = (
        ReportTable(tr("Every paid win over {amount}", amount=dollars(_ALL_OVER_CENTS)), columns, tuple(large)),
        ReportTable(tr("A 5% sample of the other paid wins"), columns, tuple(sampled)),
        ReportTable(tr("A 10% sample of the games, to compare with their recordings"), game_columns, tuple(games)),
    )
    warning = trn(
        "{count} day is not closed. Its samples are picked at its close.",
        "{count} days are not closed. Each day's samples are picked at its close.",
        open_days,
    )
    return Contents(tables, (warning,) if open_days else ())


def _sample(numbered: Mapping[int, T], percent: int, seed: str) -> list[T]:
    """At least that share, in order."""
    shuffled = sorted(numbered, key=lambda number: digest(f"{seed} {number}"))
    return [numbered[number] for number in sorted(shuffled[: -(-len(numbered) * percent // 100)])]


def _ticket_rows(period: ReportPeriod, number: int, paid_in_entry: int, payer: int | None) -> Iterator[Row]:
    """One for each game that it won."""
    ticket = period.store.get(models.Ticket, id=number)
    who = tr("Sold by {seller}, paid by {payer}", seller=period.name(ticket.staff_id), payer=period.name(payer))
    pay_table, wager = (
        period.pay_table(ticket.chart_id),
        ticket.price_cents // (ticket.last_game - ticket.first_game + 1),
    )
    for game, balls, cents in period.store.run(WINS_PAID, ticket=number, entry=paid_in_entry):
        yield number, games_named(ticket.game, game, game), who, pay_table, ticket.marks, balls, wager, cents
