"""What a game must say about itself for the counter to sell, draw, grade and print it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from pos.narrow import narrow
from pos.refusals import BadInput, quoted

Cell = str  # one place on the card, in its written form: `17` or `5R`
Ball = str  # one call, in its written form
Marks = tuple[tuple[Cell, ...], ...]  # groups of cells, in card order
Tally = tuple[int, int]  # spots, catch


@dataclass(frozen=True)
class Panel:
    """A block of numbers on the card. Its letter follows the number in a cell's name."""

    heading: str
    letter: str
    highest: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(f"{number}{self.letter}" for number in range(1, self.highest + 1))


@dataclass(frozen=True)
class Card:
    """The paper blank: panels side by side, each `across` numbers wide."""

    panels: tuple[Panel, ...]
    across: int


@dataclass(frozen=True)
class Bet:
    """What is staked on one game. A record, so that rates for each spot count can join the wager."""

    wager_cents: int


@dataclass(frozen=True)
class WagerRule:
    """The wagers on the writer's keys, and the range of any others that the house takes."""

    keys_cents: tuple[int, ...]
    range_cents: tuple[int, int] | None = None


class Rules(ABC):
    key: str
    title: str
    card: Card
    wagers: WagerRule
    balls_in_draw: int
    most_spots: int
    marks_example: str
    ball_example: str

    @abstractmethod
    def read_marks(self, text: str) -> Marks:
        """Marks from their written form, or `bad_marks`. Empty text is no marks."""

    @abstractmethod
    def write_marks(self, marks: Marks) -> str: ...

    @abstractmethod
    def spots(self, marks: Marks) -> int: ...

    @abstractmethod
    def quick_pick(self, spots: int, chance: Random) -> Marks: ...

    @abstractmethod
    def ways(self, marks: Marks, bet: Bet) -> Mapping[int, tuple[int, Fraction]]:
        """For each spot count played: how many ways, and the cents staked on each."""

    @abstractmethod
    def catches(self, marks: Marks, bet: Bet, balls: Sequence[Ball]) -> Mapping[Tally, int]:
        """How many ways made each catch. Ways are counted, never listed."""

    @abstractmethod
    def chance_of(self, spots: int, catch: int) -> Fraction:
        """The chance that one way of `spots` makes exactly `catch`."""

    @abstractmethod
    def read_ball(self, text: str, called: Sequence[Ball]) -> Ball:
        """The next ball from its written form, or `bad_balls`."""

    @abstractmethod
    def announce(self, ball: Ball) -> str:
        """The caller's words."""

    @abstractmethod
    def random_balls(self, called: Sequence[Ball], chance: Random) -> tuple[Ball, ...]:
        """The balls that complete a draw, in the order called."""

    @abstractmethod
    def balls_catching(self, marks: Marks, catch: int, chance: Random) -> tuple[Ball, ...]:
        """A whole draw in which the best way catches `catch`, or as few more as the marks allow."""

    def lit_cells(self, balls: Sequence[Ball]) -> tuple[Cell, ...]:
        """The cells that these balls light on the card."""
        return tuple(balls)

    def read_draw(self, text: str) -> tuple[Ball, ...]:
        balls: list[Ball] = []
        for word in words(text):
            balls.append(self.read_ball(word, balls))
        if len(balls) != self.balls_in_draw:
            raise BadInput(
                "bad_balls", f"A {self.title} draw has {self.balls_in_draw} balls, and this has {len(balls)}."
            )
        return tuple(balls)

    def read_number(self, digits: str, code: str) -> int:
        highest = self.card.panels[0].highest
        if not re.fullmatch(r"[0-9]{1,4}", digits) or not 1 <= int(digits) <= highest:
            raise BadInput(code, f"{quoted(digits)} is not a {self.title} number. They run from 1 to {highest}.")
        return int(digits)


def words(text: str) -> list[str]:
    return narrow(text).upper().replace(",", " ").split()


def cells_of(marks: Marks) -> frozenset[Cell]:
    return frozenset(cell for group in marks for cell in group)


def number_of(cell: Cell) -> int:
    return int(cell.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
