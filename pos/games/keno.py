"""Keno: 20 different balls from 80."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb
from random import Random

from pos.games.rules import Ball, Bet, Card, Marks, Panel, Rules, Tally, WagerRule, cells_of, words
from pos.refusals import BadInput

_PANEL = Panel("", "", 80)


class Keno(Rules):
    key = "keno"
    title = "Keno"
    card = Card((_PANEL,), across=10)
    wagers = WagerRule(keys_cents=(100, 200, 500, 1000), range_cents=(100, 3900))
    balls_in_draw = 20
    most_spots = 15
    marks_example = "3 17 42"
    ball_example = "17"

    def read_marks(self, text: str) -> Marks:
        groups = [[self.read_number(word, "bad_marks") for word in words(part)] for part in text.split("/")]
        seen: set[int] = set()
        for group in groups:
            for number in group:
                if number in seen:
                    raise BadInput("bad_marks", f"{number} is marked twice. Mark each number once.")
                seen.add(number)
        if len(groups) == 1 and len(seen) > self.most_spots:
            raise BadInput(
                "bad_marks", f"{len(seen)} numbers are marked. A straight ticket has 1 to {self.most_spots}."
            )
        return tuple(tuple(map(str, sorted(group))) for group in groups if group)

    def write_marks(self, marks: Marks) -> str:
        return " / ".join(" ".join(group) for group in marks)

    def spots(self, marks: Marks) -> int:
        return sum(len(group) for group in marks)

    def quick_pick(self, spots: int, chance: Random) -> Marks:
        return (tuple(sorted(chance.sample(_PANEL.cells, spots), key=int)),)

    def ways(self, marks: Marks, bet: Bet) -> Mapping[int, tuple[int, Fraction]]:
        if len(marks) > 1:
            raise BadInput("bad_wager", "One wager plays a straight ticket. Write the numbers without “/”.")
        return {self.spots(marks): (1, Fraction(bet.wager_cents))}

    def catches(self, marks: Marks, bet: Bet, balls: Sequence[Ball]) -> Mapping[Tally, int]:
        return {(self.spots(marks), len(cells_of(marks).intersection(balls))): 1}

    def chance_of(self, spots: int, catch: int) -> Fraction:
        drawn, undrawn = self.balls_in_draw, _PANEL.highest - self.balls_in_draw
        return Fraction(comb(drawn, catch) * comb(undrawn, spots - catch), comb(_PANEL.highest, spots))

    def read_ball(self, text: str, called: Sequence[Ball]) -> Ball:
        ball = str(self.read_number(" ".join(words(text)), "bad_balls"))
        if ball in called:
            raise BadInput("bad_balls", f"Number {ball} has been called already.")
        return ball

    def announce(self, ball: Ball) -> str:
        return f"Number {ball}"

    def random_balls(self, called: Sequence[Ball], chance: Random) -> tuple[Ball, ...]:
        left = [ball for ball in _PANEL.cells if ball not in called]
        return tuple(chance.sample(left, self.balls_in_draw - len(called)))

    def balls_catching(self, marks: Marks, catch: int, chance: Random) -> tuple[Ball, ...]:
        marked = cells_of(marks)
        unmarked = [ball for ball in _PANEL.cells if ball not in marked]
        balls = chance.sample(sorted(marked), catch) + chance.sample(unmarked, self.balls_in_draw - catch)
        return tuple(chance.sample(balls, len(balls)))
