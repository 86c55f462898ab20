"""Finding a pay table's columns from the words that head them.

A list has columns of spots, catches and prizes. A block has no spots, which its title gives. A grid has a prize column
for each spot count, or for each catch.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pos.errors import quoted
from pos.i18n import tr, translatable
from pos.pay_table_files.amounts import Unreadable
from pos.pay_table_files.counts import CATCH_WORDS, SPOT_WORDS, headed_catch, titled_spots
from pos.pay_table_files.mentions import Meaning, mentions_in
from pos.pay_table_files.questions import Answers
from pos.pay_table_files.tables import Cell, Line

# In order: “Spots hit” is the catch, and “Win for a $1 bet” is the prize.
_ROLES = (
    ("figure", r"chances?|probabilit(?:y|ies)|odds|percent|%|hold|edge|frequency|expected|(?:hit|win) rate"),
    ("other", r"notes?|comments?"),
    ("catch", rf"{CATCH_WORDS}|winning (?:spots|numbers)|(?:spots|numbers) correct"),
    ("pays", r"pays?|payouts?|payoffs?|paid|wins?|won|winnings|prizes?|awards?"),
    ("bet", r"bets?|wagers?|wagered|stakes?|cost|price|rate|amount played"),
    ("spots", rf"{SPOT_WORDS}|played|selected|chosen"),
    ("maybe pays", r"amount|returns?"),
    ("maybe bet", r"ticket|play"),
    ("game", r"game"),
)
_REPEATED = {
    "spots": translatable("More than one column is headed as the spots. Keep one, with the rows beneath each other."),
    "catch": translatable("More than one column is headed as the catch. Keep one, with the rows beneath each other."),
    "bet": translatable("More than one column is headed as the bet. Keep one, with the rows beneath each other."),
}
_JUST_A_BET = re.compile(
    r"(?:(?:bet|wager|play|ticket|stake|for|per|a):? )*"
    r"(?:[$€£] ?[0-9.,]+|[0-9]*[.,][0-9]{2}|[0-9]+ ?(?:¢|c|cents?|[$€]))"
    r"(?: (?:bet|wager|wagered|play|played|ticket|stake|game|rate))?[*†‡]*",
    re.IGNORECASE,
)


class PrizeColumn(NamedTuple):
    """With whatever its heading says of the prizes beneath it."""

    column: int
    bet: Fraction | None
    spots: int | None = None
    catch: int | None = None


@dataclass(frozen=True)
class Headings:
    spots: int | None
    catch: int | None
    prizes: tuple[PrizeColumn, ...]
    bet: int | None
    game: int | None
    figures: tuple[int, ...]  # other columns in which a number is no surprise
    width: int
    titled: int | None  # the spot count of a block whose title stands among its headings

    @property
    def used(self) -> set[int | None]:
        return {self.spots, self.catch, self.bet, *(prize.column for prize in self.prizes)} - {None}

    @property
    def is_list(self) -> bool:
        return self.spots is not None and self.catch is not None

    @property
    def is_grid(self) -> bool:
        return any(prize.spots is not None or prize.catch is not None for prize in self.prizes)


@lru_cache(4096)  # every cell is asked about several times
def role_of(cell: Cell) -> str:
    words = _words(str(cell))
    return next((role for role, said in _ROLES if re.search(rf"(?<![a-z])({said})(?![a-z])", words)), "other")


def is_just_a_bet(cell: Cell) -> bool:
    """`$2`, `Bet $2` or `70¢ ticket`."""
    return len(str(cell)) < 40 and bool(_JUST_A_BET.fullmatch(str(cell)))


def is_headings(line: Line) -> bool:
    columns = _columns(line)
    return bool(columns["pays"] and (columns["catch"] or columns["catches across"]))


def heads_a_list(line: Line) -> bool:
    return is_headings(line) and bool((columns := _columns(line))["spots"] and columns["catch"])


def read_headings(line: Line, prize_heading: str | None = None) -> Headings:
    """`prize_heading` chooses among prize columns that nothing else tells apart."""
    columns, cells = _columns(line), line.cells
    for role, repeated in _REPEATED.items():
        if len(columns[role]) > 1:
            raise Unreadable(tr(repeated))
    prizes = [
        PrizeColumn(
            column,
            _named_bet(str(cells[column])),
            titled_spots(cells[column]) if columns["spots across"] else None,
            headed_catch(cells[column]),
        )
        for column in columns["pays"]
    ]
    if len(prizes) > 1 and not columns["spots across"] + columns["catches across"]:
        prizes = _told_apart(line, prizes, prize_heading)
    for prize in prizes:
        said = _words(str(cells[prize.column]))
        if re.search(r"\b(to (1|one)|net|profit)\b|(?<![0-9])(?<![0-9] )(?<!and )(cents|¢)", said):
            raise Unreadable(tr("Prizes must be in dollars, with the wager included, and the heading says otherwise."))
    spots, catch, bet, game, title = (
        next(iter(columns[role]), None) for role in ("spots", "catch", "bet", "game", "title")
    )
    titled = None if title is None else titled_spots(cells[title])
    return Headings(spots, catch, tuple(prizes), bet, game, tuple(columns["figure"]), len(cells), titled)


def _told_apart(line: Line, prizes: list[PrizeColumn], heading: str | None) -> list[PrizeColumn]:
    """All of them if each has its own bet, but only one of `Prize` and `Bonus prize`."""
    bets = {prize.bet for prize in prizes}
    names = [str(line.cells[prize.column]) for prize in prizes]
    if None not in bets and len(bets) == len(prizes):
        return prizes
    if len(set(names)) == 1:
        raise Unreadable(
            tr(
                "Several columns are headed {typed}. Head each with its bet, or give each block its own Catch heading.",
                typed=quoted(names[0]),
            )
        )
    if names.count(heading or "") == 1:
        return [prizes[names.index(heading or "")]]
    raise Unreadable(
        tr("More than one column is headed as the prize. Keep one, or head each with a different bet."),
        tr("Which column holds the prizes?"),
        {name: Answers(prize_heading=name) for name in names if names.count(name) == 1},
    )


def _named_bet(heading: str) -> Fraction | None:
    """The 2 in `Win for $2`, but not the limit in `Pays (max $50,000)`."""
    named = mentions_in(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading))
    bets = {bet for bet, meaning in named if meaning not in (Meaning.OTHER, Meaning.MINIMUM)}
    if len(bets) > 1:
        raise Unreadable(
            tr("The heading {typed} names more than one bet. Give each bet its own column.", typed=quoted(heading))
        )
    return bets.pop() if bets else None


def _words(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()


def _columns(line: Line) -> dict[str, list[int]]:
    cells = line.cells
    columns: dict[str, list[int]] = {role: [] for role in (*dict(_ROLES), "spots across", "catches across", "title")}
    for column, cell in enumerate(cells):
        columns[role_of(cell) if cell != "" else "other"].append(column)
    if not (columns["catch"] or columns["spots"] or columns["pays"]):
        return columns
    # Beside a column of prizes, one headed Amount or Ticket can only be what was wagered.
    spare = [*columns["maybe bet"], *(c for c in columns["maybe pays"] if "amount" in str(cells[c]).lower())]
    columns["pays"] = columns["pays"] or columns["maybe pays"]
    is_list = bool(columns["spots"] and columns["catch"] and columns["pays"])
    titles = [c for c in (*columns["spots"], *columns["pays"]) if titled_spots(cells[c]) is not None]
    # `Catch 3` and `Catch all` begin a row, and head no column.
    catches = [c for c in columns["catch"] if not re.search(r"[0-9]|\b(all|none)\b", str(cells[c]).lower())]
    plain_spots = [c for c in columns["spots"] if c not in titles]
    across = [c for c in columns["catch"] if headed_catch(cells[c]) is not None]
    if len(across) > 1 and not titles and (corner := plain_spots or _blank_corner(line, across)):
        return columns | {"spots": corner, "catch": [], "pays": across, "catches across": across}
    if titles and not plain_spots and (len(titles) > 1 or not set(columns["pays"]) - set(titles)):
        corner = catches or ([] if columns["catch"] or len(titles) < 2 else _blank_corner(line, titles))
        if corner and (corner[0] < min(titles) or (len(titles) > 1 and not columns["pays"])):
            return columns | {"spots": [], "catch": corner, "pays": sorted(titles), "spots across": titles}
    if not is_list:
        columns["catch"] = catches
    if all(mentions_in(str(cells[c])) for c in columns["pays"]) and catches:
        bets = [c for c in range(catches[0], len(cells)) if is_just_a_bet(cells[c])]
        columns = {role: [c for c in found if c not in bets] for role, found in columns.items()}
        columns["pays"] = sorted([*columns["pays"], *bets])
    if len(columns["spots"]) == 1 and columns["spots"][0] in titles:
        columns["title"] = columns["spots"]
        if not any(role_of(cell) == "catch" for cell in cells):  # `4 Spot` heads the catches
            columns["spots"], columns["catch"] = [], columns["title"]
    columns["bet"] = columns["bet"] or [c for c in spare if c not in columns["pays"]]
    return columns


def _blank_corner(line: Line, across: list[int]) -> list[int]:
    """A grid's first column may have no heading."""
    corner = min(across) - 1
    side_by_side = max(across) - corner > len(across)
    return [corner] if corner >= 0 and line.cells[corner] == "" and not side_by_side else []
