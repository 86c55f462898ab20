"""Write, win and hold by rate and by spot count. As in the day's report, a win counts on the day that it is paid."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import floor

from db import models
from db.dated_rows import dated
from pos.counter.tickets.tickets import stored_play
from pos.games import GAMES
from pos.games.pay_table import STANDARD
from pos.games.play import Play
from pos.i18n import trc
from pos.records.people import name_key
from pos.reports.figures import Figures, added
from pos.reports.listings import WINS_PAID
from pos.reports.performance import figure_cells, figure_columns
from pos.reports.period import ReportPeriod
from printing.sheet import Column, ColumnType, ReportTable

_SOLD = f"""
    SELECT game, marks, bet, chart_id, COUNT(*), SUM(price_cents) FROM ticket WHERE {dated("ticket")}
    GROUP BY 1, 2, 3, 4
"""
_ENDED = f"""
    SELECT game, marks, bet, chart_id, ticket.id, ending.entry, refund_cents, win_cents
    FROM ending CROSS JOIN ticket WHERE ticket.id = ending.ticket_id AND {dated("ending")}
"""

_Sums = dict[tuple[str, str, int], Counter[str]]  # by game, rate and spot count: the fields of `Figures`


def rates(period: ReportPeriod) -> Iterator[ReportTable]:
    sums = _add_up(period)
    by_rate: dict[tuple[str, str], list[Figures]] = defaultdict(list)
    by_spots: dict[tuple[str, int], list[Figures]] = defaultdict(list)
    games = list(GAMES)
    order = sorted(sums, key=lambda key: (games.index(key[0]), key[1] != STANDARD, name_key(key[1]), key[2]))
    for game, name, spots in order:
        by_rate[game, name].append(figures := Figures(**sums[game, name, spots]))
        by_spots[game, spots].append(figures)
    total, everything = trc("report", "Total"), figure_cells(added(map(added, by_rate.values())))
    game_column, rate_column = Column(trc("report", "Game")), Column(trc("report", "Rate"))
    spots_column = Column(trc("report", "Spots"), ColumnType.ID)
    yield ReportTable(
        trc("report", "By rate"),
        (game_column, rate_column, *figure_columns()),
        tuple((GAMES[game].title, name, *figure_cells(added(each))) for (game, name), each in by_rate.items()),
        (total, "", *everything),
    )
    # These leave out the count of tickets, since a way ticket plays several spot counts.
    yield ReportTable(
        trc("report", "By spot count"),
        (game_column, spots_column, *figure_columns()[1:]),
        tuple(
            (GAMES[game].title, spots, *figure_cells(added(by_spots[game, spots]))[1:])
            for game, spots in sorted(by_spots, key=lambda key: (games.index(key[0]), key[1]))
        ),
        (total, "", *everything[1:]),
    )
    if any(name != STANDARD for _, name in by_rate):
        yield ReportTable(
            trc("report", "By rate and spot count"),
            (game_column, rate_column, spots_column, *figure_columns()[1:]),
            tuple((GAMES[key[0]].title, *key[1:], *figure_cells(Figures(**sums[key]))[1:]) for key in order),
            (total, "", "", *everything[1:]),
        )


def _add_up(period: ReportPeriod) -> _Sums:
    sums: _Sums = defaultdict(Counter)
    play_of = lru_cache(4096)(stored_play)

    @cache
    def name_of(chart: int) -> str:
        return str(period.store.get(models.ChartVersion, id=chart).name)

    def book(play: Play, chart: int, figure: str, amount: int, weights: Mapping[int, Fraction]) -> None:
        for spots, share in _shared_out(amount, weights).items():
            sums[play.rules.key, name_of(chart), spots][figure] += share

    for day in period.days():
        for game, marks, bet, chart, count, cents in period.store.run(_SOLD, day=day):
            play = play_of(game, marks, bet)
            book(play, chart, "sales_cents", cents, _wagered(play))
            book(play, chart, "tickets", count, _wagered(play))
        for game, marks, bet, chart, ticket, entry, refund, win in period.store.run(_ENDED, day=day):
            play = play_of(game, marks, bet)
            book(play, chart, "refunds_cents", refund, _wagered(play))
            won = _won(period, play, chart, ticket, entry) if win and len(play.wagers) > 1 else {}
            book(play, chart, "payouts_cents", win, won or _wagered(play))
    return sums


def _wagered(play: Play) -> dict[int, Fraction]:
    return {spots: ways * wager for spots, (ways, wager) in play.wagers.items()}


def _won(period: ReportPeriod, play: Play, chart: int, ticket: int, entry: int) -> dict[int, Fraction]:
    """By spot count. Where the aggregate limit cut a game's win, it cut each of that game's prizes alike."""
    won: dict[int, Fraction] = defaultdict(Fraction)
    for _, balls, cents in period.store.run(WINS_PAID, ticket=ticket, entry=entry):
        prizes = play.prizes(period.house.pay_table(chart), play.rules.read_draw(balls))
        whole = sum(prize.cents for prize in prizes)
        for prize in prizes:
            won[prize.spots] += prize.cents * cents / whole
    return won


def _shared_out(amount: int, weights: Mapping[int, Fraction]) -> dict[int, int]:
    """In whole parts that add up to `amount`. What rounding down leaves goes to the largest remainders."""
    if len(weights) == 1:
        return dict.fromkeys(weights, amount)
    whole = sum(weights.values())
    exact = {spots: Fraction(amount * weight, whole) for spots, weight in weights.items()}
    shares = {spots: floor(share) for spots, share in exact.items()}
    for spots in sorted(exact, key=lambda spots: shares[spots] - exact[spots])[: amount - sum(shares.values())]:
        shares[spots] += 1
    return shares
