"""Counts and shares in words."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def spans(numbers: Iterable[int]) -> str:
    """`1 to 15, 20 or 32`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), lambda p: p[1] - p[0]))
    return either(part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run)))


def percent(share: Fraction, places: int = 1) -> str:
    whole, part = divmod(int(abs(share) * 100 * 10**places + Fraction(1, 2)), 10**places)
    return f"{'-' if share < 0 else ''}{whole:,}.{part:0{places}}%"


def one_in(chance: Fraction) -> str:
    if not chance:
        return "never"
    if chance > Fraction(1, 100):
        return f"1 in {float(1 / chance):.{2 if chance > Fraction(1, 10) else 1}f}"
    for size, name in ((10**15, "quadrillion"), (10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if chance * size <= 1:
            return f"1 in {float(1 / chance / size):,.1f} {name}"
    return f"1 in {round(1 / chance):,}"
