"""Counting the ways of a ticket marked in groups. There can be billions, so they are never listed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import comb

from pos.games.rules import Tally


def count_ways(groups: Iterable[Tally], most_spots: int) -> dict[Tally, int]:
    """How many sets of whole groups make each (spots, catch), given each group's own.

    They are the coefficients in the product of (1 + x^spots y^catch) over the groups.
    """
    ways = {(0, 0): 1}
    for (size, hits), alike in Counter(groups).items():
        product: dict[Tally, int] = defaultdict(int)
        for (spots, catch), count in ways.items():
            for taken in range(min(alike, (most_spots - spots) // size) + 1):
                product[spots + taken * size, catch + taken * hits] += count * comb(alike, taken)
        ways = product
    del ways[0, 0]
    return ways


def spreads(sizes: Sequence[int], balls: int, most: int | None = None) -> Iterator[tuple[int, ...]]:
    """Every way to share the balls among groups of these sizes, fullest first. Equal groups count once."""
    if not sizes:
        yield from [()] * (balls == 0)
        return
    size, *rest = sizes
    for hits in reversed(range(min(size if most is None else most, balls) + 1)):
        if hits * rest.count(size) + sum(other for other in rest if other != size) < balls - hits:
            return
        yield from ((hits, *others) for others in spreads(rest, balls - hits, hits if rest[:1] == [size] else None))
