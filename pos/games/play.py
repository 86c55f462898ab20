"""One ticket's marks and bet, and all the arithmetic on them. Sums are exact until one rounding down."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

from pos.games.chart import Chart
from pos.games.rules import Ball, Bet, Marks, Rules
from pos.refusals import BadInput


@dataclass(frozen=True)
class Prize:
    """One line in the explanation of a win."""

    ways: int
    spots: int
    catch: int
    cents: Fraction


@dataclass(frozen=True)
class Play:
    rules: Rules
    marks: Marks
    bet: Bet

    @property
    def written(self) -> str:
        return self.rules.write_marks(self.marks)

    @property
    def spots(self) -> int:
        return self.rules.spots(self.marks)

    @property
    def ways(self) -> dict[int, int]:
        return {spots: count for spots, (count, _) in self.rules.ways(self.marks, self.bet).items()}

    @property
    def conditioning(self) -> str:
        """Ways over spots, as the trade writes it: `3/4 3/8 1/12`."""
        return " ".join(f"{count}/{spots}" for spots, count in sorted(self.ways.items()))

    @property
    def price_cents(self) -> int:
        return int(sum(count * stake for count, stake in self.rules.ways(self.marks, self.bet).values()))

    def check(self, chart: Chart) -> None:
        """Refuse a play that this chart cannot sell."""
        if not self.marks:
            raise BadInput("bad_marks", f"No numbers are marked. Write them like {self.rules.marks_example}.")
        if self.bet.wager_cents <= 0:
            raise BadInput("bad_wager", "A wager must be more than $0.00.")
        for spots in self.ways:
            if not chart.prizes(spots):
                raise BadInput("bad_marks", f"The {self.rules.title} chart has no prize for {spots} spots.")

    def prizes(self, chart: Chart, balls: Sequence[Ball]) -> list[Prize]:
        stakes = self.rules.ways(self.marks, self.bet)
        return [
            Prize(ways, spots, catch, stakes[spots][1] * ways * pays / 100)
            for (spots, catch), ways in self.rules.catches(self.marks, self.bet, balls).items()
            if (pays := chart.pays(spots, catch))
        ]

    def win_cents(self, chart: Chart, balls: Sequence[Ball]) -> int:
        """The win on one game, before the aggregate limit."""
        return floor(sum(prize.cents for prize in self.prizes(chart, balls)))

    def best_catch(self, balls: Sequence[Ball]) -> int:
        return max(catch for _, catch in self.rules.catches(self.marks, self.bet, balls))

    def top_prize_cents(self, chart: Chart) -> int:
        """The win when every spot is caught."""
        return self.win_cents(chart, self.rules.balls_catching(self.marks, self.spots, Random(0)))

    def expected_return(self, chart: Chart) -> Fraction:
        """The share of the price that comes back on average, before rounding and the limit."""
        cents = sum(
            count * stake * self.rules.chance_of(spots, catch) * pays / 100
            for spots, (count, stake) in self.rules.ways(self.marks, self.bet).items()
            for catch, pays in chart.prizes(spots).items()
        )
        return Fraction(cents) / self.price_cents
