"""How often each ball came up, and whether that looks like chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, lgamma, log

from db.dated_rows import dated
from pos.counter.core.game_state import DRAW_HOLDS
from pos.games import GAMES
from pos.games.rules import Rules
from pos.i18n import tr, trc
from pos.reports.period import ReportPeriod
from printing.sheet import Column, ColumnType, ReportTable

_DRAWS = f"SELECT game, balls FROM draw WHERE {dated('draw')} AND balls <> '' AND {DRAW_HOLDS}"
_FEWEST_EXPECTED = 5  # below this the test does not hold
_SUSPECT = 0.01


def chi_square(rules: Rules, counts: Sequence[int], draws: int) -> float:
    """Pearson's sum, scaled: one draw's balls are not independent, so keno's would fall a quarter short."""
    chance = rules.chance_of(1, 1)
    pearson = sum((count - draws * chance) ** 2 for count in counts) / (draws * chance)
    return float(pearson * rules.freedom / (len(counts) * (1 - chance)))


def chi_square_p_value(statistic: float, freedom: int) -> float:
    """The chi-square distribution's upper tail, from the series for the incomplete gamma function."""
    shape, x = freedom / 2, statistic / 2
    if x <= 0 or x > shape + 300:
        return float(x <= 0)
    term = total = 1 / shape
    for n in range(1, 2000):
        term *= x / (shape + n)
        total += term
    return max(0.0, 1 - total * exp(shape * log(x) - x - lgamma(shape)))


def frequencies(period: ReportPeriod) -> Iterator[ReportTable]:
    draws, seen = Counter[str](), {game: Counter[str]() for game in GAMES}
    for game, balls in period.daily(_DRAWS):
        draws[game] += 1
        seen[game].update(GAMES[game].lit_cells(balls.split()))
    test_columns = (
        Column(trc("report", "Game")),
        Column(trc("report", "Finding")),
        Column(trc("report", "Draws"), ColumnType.COUNT),
        Column(trc("report", "Chi-square"), ColumnType.NUMBER, places=1),
        Column(trc("report", "Freedom"), ColumnType.NUMBER),
        Column(trc("report", "p"), ColumnType.NUMBER, places=4),
    )
    frequency_columns = (
        Column(trc("report", "Number")),
        Column(trc("report", "Came up"), ColumnType.COUNT),
        Column(trc("report", "Expected"), ColumnType.COUNT, places=1),
    )
    tests, tables = [], []
    for game, rules in GAMES.items():
        if not draws[game]:
            continue
        counts = {cell: seen[game][cell] for panel in rules.card.panels for cell in panel.cells}
        expected, statistic = draws[game] * rules.chance_of(1, 1), chi_square(rules, [*counts.values()], draws[game])
        tail = chi_square_p_value(statistic, rules.freedom)
        finding = (
            tr("Too few draws to tell")
            if expected < _FEWEST_EXPECTED
            else tr("LOOK INTO")
            if tail < _SUSPECT
            else tr("As by chance")
        )
        tests.append((rules.title, finding, draws[game], statistic, rules.freedom, tail))
        rows = tuple((cell, count, float(expected)) for cell, count in counts.items())
        tables.append(ReportTable(rules.title, frequency_columns, rows))
    yield ReportTable(trc("report", "Chi-square test"), test_columns, tuple(tests))
    yield from tables
