"""Gathering prizes into a pay table's columns, one for each bet."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from pos.games.pay_table import DOLLAR, PayTable
from pos.games.rules import SpotsAndCatch
from pos.i18n import sentences, tr
from pos.money import MOST_CENTS, dollars, fine_dollars
from pos.pay_table_files.amounts import Unreadable
from pos.pay_table_files.questions import Answers, Blanks, Question
from pos.pay_table_files.tables import CellTable, Line

_Stated = dict[SpotsAndCatch, dict[int, int]]


@dataclass(frozen=True)
class Prize:
    """In cents."""

    line: Line
    spots: int
    catches: list[int]
    bet: Fraction
    amount: Fraction | None  # None where it is blank, but the prize at another bet is not


class Columns:
    def __init__(self, table: CellTable) -> None:
        self._table = table
        self._stated: _Stated = {}
        self._lines: dict[SpotsAndCatch, dict[int, Line]] = {}
        self._blank: dict[int, set[int]] = {}  # for each spot count, the bets that have a blank cell
        self.notes: list[str] = []

    def add(self, prize: Prize) -> None:
        bet, amount = prize.bet, prize.amount
        if amount is None:
            self._blank.setdefault(prize.spots, set()).add(max(1, round(bet)))
            return
        if bet.denominator != 1 or amount.denominator != 1:  # $1.125 for 50¢ can be kept as $2.25 for a dollar
            bet, amount = Fraction(DOLLAR), amount * DOLLAR / bet
        if amount.denominator != 1:
            raise Unreadable(
                tr(
                    "The prize of {prize} for a {bet} bet is not whole cents.",
                    prize=fine_dollars(prize.amount or amount),
                    bet=fine_dollars(prize.bet),
                )
            )
        if max(amount, bet, amount * DOLLAR / bet) > MOST_CENTS:
            raise Unreadable(tr("The prize is more than {most}.", most=dollars(MOST_CENTS)))
        for catch in prize.catches:
            kept = self._stated.setdefault((prize.spots, catch), {}).setdefault(int(bet), int(amount))
            line = self._lines.setdefault((prize.spots, catch), {}).setdefault(int(bet), prize.line)
            if kept != amount:
                raise Unreadable(
                    tr(
                        "A catch of {catch} of {spots} has two prizes for a {bet} bet: {prize} here, and {other_prize} "
                        "on line {line}.",
                        catch=catch,
                        spots=prize.spots,
                        bet=dollars(int(bet)),
                        prize=dollars(int(amount)),
                        other_prize=dollars(kept),
                        line=line.number,
                    )
                )

    def pay_table(self, blanks: Blanks | None) -> PayTable:
        whole: _Stated = {}
        for spots in sorted({spots for spots, _ in self._stated}):
            rows = {at: row for at, row in self._stated.items() if at[0] == spots and any(row.values())}
            whole |= self._filled(spots, rows, blanks)
            self._note_oddities(rows)
        return PayTable.from_columns(whole)

    def _place(self, at: SpotsAndCatch) -> str:
        return self._table.place(next(iter(self._lines[at].values())))

    def _filled(self, spots: int, rows: _Stated, blanks: Blanks | None) -> _Stated:
        paying = {bet for row in rows.values() for bet, prize in row.items() if prize}
        bets = sorted(paying | self._blank.get(spots, set()))
        gaps = [(at, bet) for at, row in rows.items() for bet in bets if bet not in row]
        if gaps and spots not in self._blank and (for_a_dollar := _for_a_dollar(rows)):
            self.notes.append(
                tr("The {spots}-spot prizes are for different bets, so each was worked out for $1.00.", spots=spots)
            )
            return for_a_dollar
        filled = {at: dict(row) for at, row in rows.items()}
        for at, bet in gaps:
            if blanks is None:
                raise self._question(at, bet, can_lose=any(each in paying for _, each in gaps))
            prize = 0
            if blanks is Blanks.IN_PROPORTION or bet not in paying:  # a column with no prize at all cannot be kept
                prize = int(PayTable.from_columns({at: rows[at]}).pays(*at, bet))
            filled[at][bet] = prize
            self.notes.append(
                tr(
                    "{place}: the blank prize for {catch} of {spots} at {bet} was read as {prize}.",
                    place=self._place(at),
                    catch=at[1],
                    spots=spots,
                    bet=dollars(bet),
                    prize=dollars(prize),
                )
            )
        return filled

    def _question(self, at: SpotsAndCatch, bet: int, *, can_lose: bool) -> Question:
        problem = tr(
            "{place}: a catch of {catch} of {spots} has no prize for a {bet} bet, but has one for another bet.",
            place=self._place(at),
            catch=at[1],
            spots=at[0],
            bet=dollars(bet),
        )
        choices: dict[str, Answers] = {tr("In proportion"): Answers(blanks=Blanks.IN_PROPORTION)}
        if can_lose:
            choices[tr("No prize")] = Answers(blanks=Blanks.NO_PRIZE)
        return Question(
            sentences(problem, tr("Write the prize there, or 0 if there is none.")),
            sentences(problem, tr("What do such blanks pay?")),
            choices,
        )

    def _note_oddities(self, rows: _Stated) -> None:
        """A cap holds a prize down. One that falls or leaps as the bet grows is more likely a typo."""
        for at, row in rows.items():
            for (low, less), (high, more) in pairwise(sorted(row.items())):
                if more < less or (less and more * low > 2 * less * high):
                    self.notes.append(
                        tr(
                            "{place}: {low_bet} pays {low_prize}, but {bet} pays {prize}. Check both.",
                            place=self._place(at),
                            low_bet=dollars(low),
                            low_prize=dollars(less),
                            bet=dollars(high),
                            prize=dollars(more),
                        )
                    )


def _for_a_dollar(rows: _Stated) -> _Stated | None:
    """The same prizes in one column, if that loses nothing."""
    each = {at: set(_per_dollar(row.items())) for at, row in rows.items()}
    if any(len(prizes) > 1 or min(prizes).denominator != 1 for prizes in each.values()):
        return None
    return {at: {DOLLAR: int(prizes.pop())} for at, prizes in each.items()}


def _per_dollar(row: Iterable[tuple[int, int]]) -> Iterable[Fraction]:
    return (Fraction(prize * DOLLAR, bet) for bet, prize in row)
