"""Going down a table line by line, sorting its prizes from its titles and remarks."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from pos.errors import quoted
from pos.games import GAMES
from pos.games.rules import Rules
from pos.i18n import tr
from pos.pay_table_files.amounts import Unreadable, is_amount, read_amount
from pos.pay_table_files.counts import (
    check_possible,
    named_spots,
    plain_spots,
    read_catches,
    read_spots,
    spots_in_catch,
    titled_spots,
)
from pos.pay_table_files.footnotes import is_footnote, unmarked, without_odds
from pos.pay_table_files.headings import Headings, PrizeColumn, heads_a_list, is_headings, read_headings, role_of
from pos.pay_table_files.mentions import Meaning, mentions_in
from pos.pay_table_files.tables import SPACES, Cell, CellTable, Line

_BROKEN = re.compile(r"=|#(REF|VALUE|DIV/0|NUM|NULL)!|#NAME\?|#N/A|###")
_TERMS = re.compile(
    r"\b(bets?|wagers?|price|cost|max|maximum|min|minimum|limits?|aggregate|odds|prizes|payouts)\b", re.IGNORECASE
)
_FOOTER = re.compile(r"(overall|odds|chances?|probability|returns?|payback|rtp|hold|house|hit (rate|frequency))\b")
_BLANK = re.compile(r"|[-–—]+|n/?a", re.IGNORECASE)


@dataclass(frozen=True)
class PrizeCell:
    line: Line
    spots: int
    catches: list[int]
    cell: Cell | None  # None where it is blank, but the prize at another bet is not
    bet: Cell | Fraction | None  # its cell in the Bet column, or from its heading or its block's title
    heading_bet: Fraction | None


@dataclass
class Found:
    """What a table's panels hold between them."""

    prizes: list[PrizeCell] = field(default_factory=list)
    words: list[tuple[Line, str]] = field(default_factory=list)  # lines that are not prizes, and headings
    asides: list[tuple[Line, str]] = field(default_factory=list)  # words in a spare column or beside the first panel
    block_bets: list[tuple[Line, str, Fraction]] = field(default_factory=list)
    wordy_titles: list[tuple[Line, str, int]] = field(default_factory=list)  # with the spot count taken from each
    unused_columns: list[str] = field(default_factory=list)
    unused_lines: list[int] = field(default_factory=list)
    has_a_grid: bool = False
    states_no_bet: bool = False  # in a block or grid; a list with no bet is for a dollar by definition


def game_named(text: str) -> Rules | None:
    return GAMES.get(text.lower().replace(" ", ""))


def parts_of(line: Line, separator: str) -> list[str]:
    """The filled cells of a line of words. An unquoted `$50,000` or `0,50` fell into two, and is joined again."""
    parts: list[str] = []
    for cell in map(str, line.cells):
        cut = separator == "," and parts and re.search(r"[$€£a-z:] ?[0-9][0-9,]*$", parts[-1][-40:], re.IGNORECASE)
        if cut and re.match(r"[0-9]{2,3}(?![0-9])", cell):
            parts[-1] += f",{cell}"
        elif cell:
            parts.append(cell)
    return parts


class RowReader:
    """Reads one panel into `found`. Words beside the first panel cannot speak for the whole table."""

    def __init__(self, rules: Rules, panel: CellTable, found: Found, prize_heading: str | None, *, first: bool) -> None:
        self._rules, self._separator, self._found, self._prize_heading = rules, panel.separator, found, prize_heading
        self._words = found.words if first else found.asides
        self._lines = panel.lines
        self._has_a_list = any(map(heads_a_list, panel.lines))
        self._headings: Headings | None = None
        self._heading_line = Line(0, ())
        self._headings_have_rows = False
        self._game: Rules | None = None  # from a Game column, whose other games' rows are left out
        self._spots: int | None = None
        self._title: list[Line] = []  # a block's title and the lines after it, until its first row
        self._block_bet: Fraction | None = None
        self._bet: Cell | None = None
        self._one_bet = False
        self._in_another_table = False

    def read(self, line: Line) -> None:
        if is_headings(line) and self._start_headings(line):
            return
        headings = self._headings
        if headings is None or _is_remark(line, self._separator, headings):
            self._remark(line)
        elif self._in_another_table:
            self._found.unused_lines.append(line.number)
        else:
            self._row(line, headings)

    def finish(self) -> None:
        if self._headings and not self._headings_have_rows:
            self._words.append((self._heading_line, self._text(self._heading_line)))

    def _text(self, line: Line) -> str:
        return " ".join(parts_of(line, self._separator))

    def _start_headings(self, line: Line) -> bool:
        before = self._headings
        # Around a list, `Match more, win more` and `Pick 4, win $120` are only words.
        by_a_list = (before.is_list if before else self._has_a_list) and not heads_a_list(line)
        try:
            headings = read_headings(line, self._prize_heading)
        except Unreadable:
            if by_a_list and not self._title:
                return False
            raise
        if by_a_list and not headings.is_grid and (not self._title or headings.titled is not None):
            return False
        self.finish()  # what looked like headings may have been a title: `Pick, match, win for $2`
        if before and not self._headings_have_rows and self._title:
            self._title.append(self._heading_line)
        if headings.titled is not None:
            self._begin(headings.titled)
            self._title = [Line(line.number, tuple(cell for cell in line.cells if titled_spots(cell) is not None))]
        elif not self._title or headings.spots is not None:
            self._begin(None)
        self._headings, self._heading_line, self._headings_have_rows = headings, line, False
        self._in_another_table = False
        if headings.bet is not None and not (before and before.bet == headings.bet):
            bets = (_at(row, headings.bet) for row in self._lines if row.number > line.number)
            self._one_bet = len(set(filter(is_amount, bets))) == 1
        return True

    def _remark(self, line: Line) -> None:
        """A line such as `Pick 4` names the spots for those below. After any other, they must be named again."""
        parts, headings = parts_of(line, ""), self._headings
        in_a_list = headings is not None and headings.spots is not None
        spots = named_spots(self._rules, parts[0]) if in_a_list or not is_amount(parts[0]) else None
        plain = spots is not None and len(parts) == 1
        if not in_a_list or not self._headings_have_rows:
            titles = {titled_spots(part) for part in parts} - {None}
            if len(titles) > 1 or _FOOTER.match(parts[0].lower()):
                spots = None
            elif titles and not (self._title and self._has_plain_title()):
                spots = titles.pop()
        if spots is not None:
            self._begin(spots)
            self._title, self._in_another_table = [line], False
        elif self._title and not (in_a_list and self._headings_have_rows):
            self._title.append(line)
        else:
            self._begin(None)
            # Such as `Multiplier, Odds`, between two blocks.
            roles = set(map(role_of, parts))
            if len(parts) > 1 and "figure" in roles and not re.search("[0-9]", "".join(parts)) and not in_a_list:
                self._in_another_table = not roles & {"catch", "pays"} and not (headings and headings.is_grid)
        if not plain:
            self._words.append((line, self._text(line)))

    def _has_plain_title(self) -> bool:
        return any(named_spots(self._rules, cell) is not None for cell in self._title[0].cells)

    def _begin(self, spots: int | None) -> None:
        if spots != self._spots and not self._one_bet:
            self._bet = None
        self._spots, self._title, self._block_bet = spots, [], None

    def _first_row(self, headings: Headings) -> None:
        line, self._headings_have_rows = self._heading_line, True
        with_bets = {prize.column for prize in headings.prizes if prize.bet}
        self._words += [(line, str(cell)) for at, cell in enumerate(line.cells) if at not in with_bets and cell != ""]
        self._found.unused_columns += [
            str(cell) for at, cell in enumerate(line.cells) if cell != "" and at not in (*headings.used, headings.game)
        ]
        self._found.has_a_grid |= headings.is_grid
        self._found.states_no_bet |= not headings.is_list and not with_bets and headings.bet is None

    def _take_title(self, headings: Headings) -> None:
        """`Pick 4, $2 ticket` gives the bet for its own block."""
        named = [
            (line, self._text(line), bet)
            for line in self._title
            for bet, meaning in mentions_in(without_odds(self._text(line)))
            if meaning is Meaning.BET
        ]
        is_block = headings.spots is None and not headings.is_grid
        if is_block and headings.bet is None and not headings.prizes[0].bet and len({bet for *_, bet in named}) == 1:
            self._block_bet = named[0][2]
            self._found.block_bets.append(named[0])
        if is_block and self._title and not self._has_plain_title():
            self._found.wordy_titles.append((self._title[0], self._text(self._title[0]), self._spots or 0))
        self._title = []

    def _row(self, line: Line, headings: Headings) -> None:
        if not self._headings_have_rows:
            self._first_row(headings)
        self._game = game_named(str(_at(line, headings.game))) or self._game
        if self._game not in (None, self._rules):
            self._found.unused_lines.append(line.number)
            return
        _check_width(line, headings, self._separator)
        if self._title and headings.spots is not None and plain_spots(parts_of(self._title[0], "")[0]) is None:
            self._begin(named_spots(self._rules, parts_of(self._title[0], "")[0]))  # a list names its spots plainly
        self._take_title(headings)
        if (spots := _at(line, headings.spots)) != "":
            self._begin(read_spots(self._rules, spots))
        if headings.bet is not None:
            if (bet := _at(line, headings.bet)) != "":
                self._bet = bet
            elif self._bet is None:
                raise Unreadable(tr("The bet is missing."))
        groups: dict[tuple[int | None, int | None], list[PrizeColumn]] = {}
        for prize in headings.prizes:
            groups.setdefault((prize.spots, prize.catch), []).append(prize)
        for columns in groups.values():
            self._add(line, headings, columns)
        self._found.asides += [
            (line, cell)
            for column, cell in enumerate(line.cells)
            if isinstance(cell, str) and cell and column not in headings.used and not is_amount(cell)
        ]
        if any(
            cell != "" and column not in headings.used and _at(self._heading_line, column) == ""
            for column, cell in enumerate(line.cells)
        ):
            self._found.unused_columns.append("")

    def _add(self, line: Line, headings: Headings, columns: list[PrizeColumn]) -> None:
        """`columns` hold one prize, at each of its bets."""
        cells, catch = [_at(line, prize.column) for prize in columns], _at(line, headings.catch)
        blank = [bool(_BLANK.fullmatch(str(cell))) for cell in cells]
        if headings.is_grid and all(b or _is_zero(cell) for b, cell in zip(blank, cells, strict=True)):
            return
        spots = next((n for n in (columns[0].spots, self._spots, spots_in_catch(catch)) if n is not None), None)
        if headings.is_grid and headings.spots is None and columns[0].spots is None:
            raise Unreadable(tr("A prize column has no spot count in its heading, though the others have."))
        if spots is None:
            raise Unreadable(
                tr("No spot count is given, here or just above.")
                if headings.spots is not None
                else tr("No spot count is given for this block. Put a title such as “4 Spot” just above it.")
            )
        catches = read_catches(self._rules, spots, catch) if columns[0].catch is None else [columns[0].catch]
        if all(cell == "" for cell in cells):
            raise Unreadable(tr("The prize is missing."))
        check_possible(self._rules, spots, catches)
        bet = self._bet if headings.bet is not None else self._block_bet
        for prize, cell, is_blank in zip(columns, cells, blank, strict=True):
            stated = "0" if all(blank) else None if is_blank else cell
            self._found.prizes.append(PrizeCell(line, spots, catches, stated, bet, prize.bet))


def _at(line: Line, column: int | None) -> Cell:
    return line.cells[column] if column is not None and column < len(line.cells) else ""


def _is_zero(cell: Cell) -> bool:
    return is_amount(cell) and not re.search("[1-9]", str(cell)) and read_amount(cell, ".") == 0


def _check_width(line: Line, headings: Headings, separator: str) -> None:
    """An unquoted `1,480` falls into two cells, and the first alone is a fair prize."""
    if separator == SPACES and len(line.cells) != headings.width:
        raise Unreadable(
            tr(
                "Only spaces part its {count} values, so they cannot be matched to the {columns} headings. Copy the "
                "table from a spreadsheet, or write 0 in each gap.",
                count=len(line.cells),
                columns=headings.width,
            )
        )
    used, prizes = headings.used, {prize.column for prize in headings.prizes}
    for column, cell in enumerate(line.cells):
        before = str(_at(line, column - 1)) if column - 1 in used else ""
        if column in prizes:  # there, three digits may well be a prize
            cut = str(cell).startswith("0") or before.startswith("$") or len(line.cells) > headings.width
            cut = cut and column - 1 in prizes and bool(re.fullmatch(r"\$?[0-9]{1,3}", before))
        else:
            cut = column - 1 in used and column not in (*used, *headings.figures)
        half = separator == "," and cut and re.fullmatch(r"[0-9]{3}(\.[0-9]{2})?|00", str(unmarked(cell)))
        if half or (cell != "" and separator and column >= headings.width):
            raise Unreadable(
                tr(
                    "{typed} is in no column of the pay table. Put an amount with a comma in quotes.",
                    typed=quoted(str(cell)),
                )
                if separator == ","
                else tr("{typed} is under no heading. Head its column, or take it out.", typed=quoted(str(cell)))
            )


def _is_remark(line: Line, separator: str, headings: Headings) -> bool:
    """A note, a total or a subheading. A row with a typo in it is none of these, and is refused."""
    spots, catch = _at(line, headings.spots), _at(line, headings.catch)
    prizes = [_at(line, prize.column) for prize in headings.prizes]
    filled = [str(cell) for cell in line.cells if cell != ""]
    if any(_BROKEN.match(str(cell)) for cell in (spots, catch, *prizes)):
        return False
    key = spots if headings.catch is None else catch
    is_row = is_amount(key) and (is_amount(spots) or headings.spots is None)
    if filled[0].startswith("#") or re.match(r"(sub|grand )?totals?\b|sum\b", filled[0].lower()):
        return not is_row
    if len(filled) == 1:
        if re.fullmatch(r"[0-9]+[,;\t| ]+[0-9]+[,;\t| ].*", filled[0]):
            raise Unreadable(
                tr("{typed} is a whole row in one cell. Put each part in its column.", typed=quoted(filled[0]))
            )
        if headings.is_grid and is_amount(key):  # a catch that wins nothing
            return False
        if headings.spots is None and re.fullmatch(r"[0-9]{1,2} \$?[0-9][0-9,.]*", filled[0]):
            return False
        return filled[0] == str(spots) or not is_amount(filled[0])
    has_catch = re.match(r"(\w+ )?[0-9]{1,2}( |$)", str(unmarked(key)))
    if (is_footnote(filled[0]) and not has_catch) or (
        _FOOTER.match(filled[0].lower()) and not (headings.is_list and has_catch)
    ):
        return True
    if headings.spots is None and titled_spots(filled[0]) is not None and not is_amount(unmarked(filled[1])):
        return True
    first, *rest = parts_of(line, separator)
    if not rest and re.match(r"[$€£][0-9,.]+ [a-z]", first, re.IGNORECASE):  # `$50,000 limit`, unquoted
        return True
    # `Maximum payout,$50,000` is not a row, and nor is a sentence that was split at its commas.
    sentence = len(re.findall(r"[A-Za-z]{2,}", filled[0])) > 1 and re.search(r"[$€£¢]", filled[0])
    if (sentence or _TERMS.search(filled[0])) and not is_amount(spots) and plain_spots(spots) is None:
        own_catch = filled[0] == catch and headings.is_list
        whole_row = (own_catch or re.match(r"[1-9]?[0-9]\b|all\b", str(catch).lower())) and any(c != "" for c in prizes)
        if not whole_row and (filled[0] not in map(str, prizes) or not is_amount(catch) or sentence):
            return True
    named = str(catch).lower() in ("all", "none") or (catch != "" and plain_spots(spots) is not None)
    return not (named or is_amount(spots) or any(re.search(r"[0-9]", str(cell)) for cell in (catch, *prizes)))
