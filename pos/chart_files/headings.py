"""Finding a chart's columns from the words that head them."""

import re
from dataclasses import dataclass
from fractions import Fraction

from pos.chart_files.amounts import Unreadable, read_amount
from pos.chart_files.tables import Line

SPOT_WORDS = r"spots?|picks?|picked|marks?|marked|corners?"
CATCH_WORDS = r"catch(?:es)?|caught|hits?|match(?:es|ed|ing)?"

# In order: “Spots hit” is the catch, and “Win for a $1 bet” is the prize.
_ROLES = (
    ("other", r"chance|probability|odds|percent|%|hold|edge|frequency|notes?|comments?|expected|total"),
    ("catch", CATCH_WORDS),
    ("pays", r"pays?|payouts?|payoffs?|paid|wins?|winnings|prizes?|awards?"),
    ("bet", r"bets?|wagers?|wagered|stakes?|cost|price"),
    ("spots", rf"{SPOT_WORDS}|played"),
    ("maybe pays", r"amount|returns?"),
)
_STAKE = re.compile(r"[$€£] ?([0-9.,]*[0-9])|([0-9.,]*[0-9]) ?(?:[$€£]|dollars?|bet|wager|ticket)", re.IGNORECASE)


@dataclass(frozen=True)
class Headings:
    spots: int
    catch: int
    prizes: tuple[tuple[int, Fraction | None], ...]  # each column, and the bet that its heading names
    bet: int | None
    width: int

    @property
    def used(self) -> set[int | None]:
        return {self.spots, self.catch, self.bet, *(column for column, _ in self.prizes)}


def is_headings(line: Line) -> bool:
    columns = _columns(line)
    return bool(columns["spots"] and columns["catch"] and (columns["pays"] or columns["maybe pays"]))


def read_headings(line: Line) -> Headings:
    columns = _columns(line)
    prizes = tuple(
        (column, named_stake(str(line.cells[column]))) for column in columns["pays"] or columns["maybe pays"]
    )
    for role in ("spots", "catch", "bet"):
        if len(columns[role]) > 1:
            raise Unreadable(
                f"More than one column is headed as the {role}. Keep one, with the rows beneath each other."
            )
    if len(prizes) > 1 and not all(stake for _, stake in prizes):
        raise Unreadable("More than one column is headed as the prize. Keep one.")
    for column, _ in prizes:
        if re.search(r"\b(to (1|one)|cents|net|profit)\b|¢", _words(str(line.cells[column]))):
            raise Unreadable("Prizes must be in dollars, with the stake included, and the heading says otherwise.")
    return Headings(columns["spots"][0], columns["catch"][0], prizes, next(iter(columns["bet"]), None), len(line.cells))


def named_stake(text: str) -> Fraction | None:
    """The 2 in `Win for $2`."""
    found = _STAKE.search(text)
    try:
        return read_amount(found[1] or found[2], ".") or None if found else None
    except Unreadable:
        return None


def _words(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()


def _columns(line: Line) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {role: [] for role, _ in _ROLES}
    for column, cell in enumerate(line.cells):
        words = _words(str(cell))
        role = next((role for role, said in _ROLES if re.search(rf"(?<![a-z])({said})(?![a-z])", words)), "other")
        columns[role].append(column)
    return columns
