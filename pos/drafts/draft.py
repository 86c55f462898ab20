"""A ticket being written. It may be half typed, so it can be shown even when it cannot be sold."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from pos.errors import BadInput, ErrorCode
from pos.games.pay_table import STANDARD
from pos.games.play import Play
from pos.games.rules import Bet, Cell, Marks, Rules, cells_of, words
from pos.games.typed_marks import odd_digits
from pos.i18n import tr
from pos.records.tickets import NewTicket


@dataclass(frozen=True)
class Draft:
    rules: Rules
    wager_cents: int
    text: str = ""
    split: bool = False
    rates: tuple[tuple[int, int], ...] = ()
    games: int = 1
    pay_table_name: str = STANDARD
    game_number: int | None = None  # the game that was open at its first mark
    picked: Marks | None = None  # by the house, for a quick pick
    picture: bytes = field(default=b"", repr=False)  # of the blank that it was read from

    @property
    def blank(self) -> bool:
        return not self.text.strip()

    @cached_property
    def groups(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells that can be read, so that one slip of the finger does not blank the card. The last may be empty."""
        *done, last = map(self._readable, self.text.split("/") if self.rules.forms_groups else [self.text])
        return (*filter(None, done), last)

    @property
    def marked_groups(self) -> Marks:
        return tuple(filter(None, self.groups))

    @property
    def lettered_groups(self) -> Marks:
        """The groups to letter on the card: none until a second is begun."""
        return self.groups if self.groups[1:] else ()

    @property
    def cells(self) -> frozenset[Cell]:
        return cells_of(self.groups)

    @property
    def in_groups(self) -> bool:
        return len(self.marked_groups) > 1

    @property
    def awaits_rates(self) -> bool:
        return self.in_groups and not (self.rates or self.split)

    @property
    def half_typed(self) -> bool:
        """More keys may yet make the last word right. A run of whole two-digit numbers is past that."""
        pairs = self.rules.forms_groups and re.search(r"(?<![0-9-])(?:[0-9]{2})+$", self.text)
        return not (pairs or self.text.endswith(" "))

    def new_ticket(self) -> NewTicket:
        if self.rules.forms_groups and (odd := re.search(r"(?<![0-9])0[0-9]{2}(?![0-9])", self.text)):
            raise odd_digits(odd[0])  # the command takes `031` for 31, but here it is 03 and half a number
        marks = self.rules.read_marks(self.text)
        if not self.in_groups:
            bet = Bet(self.wager_cents)
        elif self.split:
            bet = Bet(self.wager_cents, split=True)
        elif self.rates:
            bet = Bet(rates=self.rates)
        else:
            raise BadInput(ErrorCode.BAD_WAGER, tr("Set the rates (F5), or split the ticket (F6)."))
        play = Play(self.rules, marks, bet)
        return NewTicket(play, self.game_number, marks == self.picked, self.games, self.pay_table_name, self.picture)

    def cleared(self) -> "Draft":
        """The next ticket keeps only the wager."""
        return Draft(self.rules, self.wager_cents)

    def taking_up(self, new_ticket: NewTicket) -> "Draft":
        play, bet = new_ticket.play, new_ticket.play.bet
        picked = play.marks if new_ticket.quick_pick else None
        wager = bet.wager_cents or (self.wager_cents if play.groups else play.price_cents)
        text = f"{play.written} "
        return Draft(
            self.rules,
            wager,
            text,
            bet.split,
            bet.rates,
            new_ticket.games,
            new_ticket.pay_table_name,
            None,
            picked,
            new_ticket.picture,
        )

    def touching(self, cell: Cell) -> "Draft":
        """A marked cell is cleared, and any other joins the last group."""
        if cell in self.cells:
            return self._with(tuple(tuple(other for other in group if other != cell) for group in self.groups))
        return self.adding(cell)

    def adding(self, *cells: Cell) -> "Draft":
        *done, last = self.groups
        return self._with((*done, (*last, *(cell for cell in cells if cell not in self.cells))))

    def next_group(self) -> "Draft":
        return self._with((*self.groups, ()))

    def in_groups_of(self, size: int) -> "Draft":
        cells = tuple(sorted(self.cells, key=int))
        return self._with((*(cells[first : first + size] for first in range(0, len(cells), size)), ()))

    def typing(self, text: str) -> "Draft":
        """A dash and a marked number, such as `-17`, takes that mark off."""
        if minus := re.search(r"(?<= )-([0-9]{2}|[0-9]{1,2}[A-Za-z]|[0-9] )$", text):
            rest = replace(self, text=text[: minus.start()])
            with contextlib.suppress(BadInput):
                self.rules.read_marks(rest.text)  # or rewriting the text would drop a mistake unseen
                [cell] = cells_of(self.rules.read_marks(minus[1]))
                if cell in rest.cells:
                    return rest.touching(cell)
        return replace(self, text=text)

    def marking(self, marks: Marks) -> "Draft":
        """In place of all that was marked, and so of any blank."""
        return replace(self, text=f"{self.rules.write_marks(marks)} ", picture=b"")

    def _with(self, groups: tuple[tuple[Cell, ...], ...]) -> "Draft":
        marks = self.rules.read_marks(" / ".join(" ".join(group) for group in groups))
        written = self.rules.write_marks(marks) + (" /" if marks and not groups[-1] else "")
        return replace(self, text=f"{written} " if marks else "")

    def _readable(self, text: str) -> tuple[Cell, ...]:
        cells: set[Cell] = set()
        for word in words(text):
            # What comes before a half-typed number stays marked.
            whole = word[:-1] if self.rules.forms_groups and re.fullmatch(r"(?:[0-9]{2})+[0-9]", word) else word
            for part in (whole, re.sub(r"-?[0-9]{0,2}$", "", whole)):
                with contextlib.suppress(BadInput):
                    cells |= cells_of(self.rules.read_marks(part))
                    break
        return tuple(sorted(cells))
