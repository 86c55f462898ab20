"""A pay chart: what one dollar returns, stake included, for each spot count and catch."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pos.games.rules import Tally
from pos.money import read_dollars


@dataclass(frozen=True)
class Chart:
    cents_per_dollar: Mapping[Tally, int]

    def pays(self, spots: int, catch: int) -> int:
        return self.cents_per_dollar.get((spots, catch), 0)

    def prizes(self, spots: int) -> dict[int, int]:
        """Cents for a dollar, by catch. Empty for a spot count that is not sold."""
        return {catch: pays for catch in range(spots + 1) if (pays := self.pays(spots, catch))}


@cache
def read_chart(text: str) -> Chart:
    """A chart from the form in which the house stores it: `spots,catch,pays` rows under that header."""
    rows = csv.DictReader(text.splitlines())
    return Chart({(int(row["spots"]), int(row["catch"])): read_dollars(row["pays"], "bad_chart") for row in rows})


def default_chart_text(game: str) -> str:
    return (files("pos.games") / "charts" / f"{game}.csv").read_text(encoding="utf-8")
