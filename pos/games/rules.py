"""What a game must say about itself for the counter to sell, draw, grade and print it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from types import MappingProxyType

from pos.errors import BadInput, ErrorCode, quoted
from pos.full_width import to_half_width
from pos.i18n import tr, trc, trn

Cell = str  # one place on the card, in its written form: `17` or `5R`
Ball = str  # one call, in its written form
Marks = tuple[tuple[Cell, ...], ...]  # groups of cells, in card order
SpotsAndCatch = tuple[int, int]
ExactCents = int | Fraction  # a fraction only where it is not whole
Pays = Callable[[int, int, int], ExactCents]  # what a pay table gives for spots, a catch and a bet


@dataclass(frozen=True)
class Panel:
    """A block of numbers on the card. Its letter follows the number in a cell's name."""

    name: str  # in English
    letter: str
    highest: int

    @property
    def heading(self) -> str:
        return tr(self.name)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(f"{number}{self.letter}" for number in range(1, self.highest + 1))


@dataclass(frozen=True)
class Card:
    """The paper blank: panels side by side, each `across` numbers wide."""

    panels: tuple[Panel, ...]
    across: int
    break_after_row: int = 0  # keno's gap between 40 and 41


@dataclass(frozen=True)
class Bet:
    """What is wagered on one game: a wager, a wager on each group, or a rate for each spot count played."""

    wager_cents: int = 0
    split: bool = False
    rates: tuple[tuple[int, int], ...] = ()  # spots, and the cents on each way of them


@dataclass(frozen=True)
class WagerRule:
    """The wagers on the writer's keys, and the range of any others that the house takes."""

    keys_cents: tuple[int, ...]
    range_cents: tuple[int, int] | None = None


class Rules(ABC):
    key: str
    name: str  # in English
    card: Card
    wagers: WagerRule
    balls_in_draw: int
    spot_counts: tuple[int, ...]  # those that a pay table may pay on
    marks_example: str
    ball_example: str

    freedom: int  # the degrees of freedom in how often each cell comes up

    balls_are_cells = True  # so that touching the board can call one
    tickets_repeat = False  # there are so few ways to mark it that many tickets are alike
    forms_groups = False  # for way, king and split tickets
    areas: Mapping[str, tuple[Cell, ...]] = MappingProxyType({})  # parts of the card that are sold by name

    @property
    def title(self) -> str:
        """The game's name in the reader's language."""
        return tr(self.name)

    @property
    @abstractmethod
    def how_to_play(self) -> tuple[str, ...]:
        """Paragraphs for the players' brochure."""

    def spots_label(self, count: int) -> str:
        return trn("{count} spot", "{count} spots", count)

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
        """For each spot count played: how many ways, and the cents wagered on each."""

    @abstractmethod
    def catches(self, marks: Marks, bet: Bet, balls: Sequence[Ball]) -> Mapping[SpotsAndCatch, int]:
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
    def trial_draws(self, marks: Marks, chance: Random) -> Iterator[tuple[Ball, ...]]:
        """Sample draws that produce every possible catch for these marks."""

    def quick_win_cents(self, written: str, bet: Bet, pays: Pays, drawn: frozenset[Ball]) -> int | None:
        """A short cut for grading stored marks by the thousand, where there is one. The audit never takes it."""
        return None

    def column_bet(self, bet: Bet, way_cents: Fraction) -> int:
        """The bet that a way is looked up under in the pay table. The way wins its share of that bet's prize."""
        return int(way_cents)

    def ways_on_offer(self, marks: Marks) -> Mapping[int, int]:
        """For marks in groups: how many ways there are of each spot count."""
        return {}

    @property
    def pick_counts(self) -> tuple[int, ...]:
        """The spot counts at which a player chooses any numbers."""
        by_name = {len(cells) for cells in self.areas.values()}
        return tuple(spots for spots in self.spot_counts if spots not in by_name)

    def possible_catches(self, spots: int) -> range:
        return range(min(spots, self.balls_in_draw) + 1)

    def lit_cells(self, balls: Sequence[Ball]) -> tuple[Cell, ...]:
        """The cells that these balls light on the card."""
        return tuple(balls)

    def caught(self, marks: Marks, balls: Sequence[Ball]) -> str:
        """`5 of 8`, over the whole ticket."""
        catch = len(cells_of(marks).intersection(self.lit_cells(balls)))
        return trc("catch", "{catch} of {spots}", catch=catch, spots=self.spots(marks))

    def read_draw(self, text: str) -> tuple[Ball, ...]:
        balls: list[Ball] = []
        for word in words(text):
            balls.append(self.read_ball(word, balls))
        if len(balls) != self.balls_in_draw:
            raise BadInput(ErrorCode.BAD_BALLS, self._not_a_whole_draw(len(balls)))
        return tuple(balls)

    def _not_a_whole_draw(self, given: int) -> str:
        return trn(
            "A {game} draw has {count} ball, and this has {given}.",
            "A {game} draw has {count} balls, and this has {given}.",
            self.balls_in_draw,
            game=self.title,
            given=given,
        )

    def read_number(self, digits: str, code: ErrorCode) -> int:
        highest = self.card.panels[0].highest
        if not re.fullmatch(r"[0-9]{1,4}", digits) or not 1 <= int(digits) <= highest:
            raise BadInput(
                code,
                tr(
                    "{typed} is not a {game} number. They run from 1 to {highest}.",
                    typed=quoted(digits),
                    game=self.title,
                    highest=highest,
                ),
            )
        return int(digits)


def words(text: str) -> list[str]:
    return to_half_width(text).upper().replace(",", " ").split()


def cells_of(marks: Marks) -> frozenset[Cell]:
    return frozenset(cell for group in marks for cell in group)


def number_of(cell: Cell) -> int:
    return int(cell.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def plain_balls(balls: Sequence[Ball]) -> list[int | str]:
    """For JSON, where one that is a number alone is a number."""
    return [int(ball) if ball.isdigit() else ball for ball in balls]


def group_letter(place: int) -> str:
    """A to Z, then AA."""
    return (group_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
