"""A shift, its drawer, and the slips for cash that moves between the drawer and the cage."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from pos.errors import ErrorCode
from pos.i18n import tr
from pos.money import dollars
from pos.records.journal import JournalHead
from pos.records.slip import SlipRecord
from pos.records.tenders import TenderLine
from pos.records.transfers import TransferKind
from pos.settings.house import Settings
from pos.typed_text import read_text

DENOMINATIONS = (100_00, 50_00, 20_00, 10_00, 5_00, 2_00, 1_00, 50, 25, 10, 5, 1)


@dataclass(frozen=True)
class Shift:
    """What anyone may know of a shift. It leaves out the drawer's total, so that the count is blind."""

    number: int
    station: int
    owner_id: int
    owner: str
    day: date
    opened_at: int
    float_cents: int


@dataclass(frozen=True)
class Count:
    by: str
    at: int
    counted_cents: int
    pieces: Mapping[int, int]  # by denomination, if it was counted that way


@dataclass(frozen=True)
class Drawer:
    shift: Shift
    sales_cents: int
    refunds_cents: int
    payouts_cents: int
    withheld_cents: int
    adjustments_cents: int  # paid out
    banked_cents: int  # deposits less withdrawals
    tips_cents: int  # paid out
    fills_cents: int
    drops_cents: int
    expected_cents: int
    counts: tuple[Count, ...]  # the owner's, then any recounts
    tenders: tuple[TenderLine, ...] = ()  # every other figure is of cash alone, but for the sales

    @property
    def count(self) -> Count | None:
        return self.counts[-1] if self.counts else None

    @property
    def net_cents(self) -> int:
        """What its business brought in, leaving out the cage's cash."""
        return self.expected_cents - self.shift.float_cents - self.fills_cents + self.drops_cents

    @property
    def tendered_cents(self) -> int:
        """What it took in chips, vouchers and debit in place of cash."""
        return sum(line.taken_cents for line in self.tenders)

    @property
    def over_short_cents(self) -> int:
        return self.count.counted_cents - self.expected_cents if self.count else 0

    @property
    def worst_over_short_cents(self) -> int:
        """Of the cash and each other tender."""
        return max([self.over_short_cents, *(line.over_short_cents or 0 for line in self.tenders)], key=abs)


def total_of(pieces: Mapping[int, int]) -> int:
    return sum(cents * count for cents, count in pieces.items())


Counted = int | Mapping[int, int]  # cents, or how many of each denomination


class ShiftSlip(SlipRecord, frozen=True):
    """A shift just opened or counted."""

    drawer: Drawer
    settings: Settings
    head: JournalHead
    other_hand: str  # who gave the opening bank or took the cash
    running: tuple[int, ...]  # multi-game tickets still in play
    print_job: int | None = None  # none for a repeated request

    @property
    def replayed(self) -> bool:
        return self.print_job is None


class CageSlip(SlipRecord, frozen=True):
    number: int
    kind: str  # fill or drop
    cents: int
    shift: int
    by: str
    cage_cashier: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request

    @property
    def net_cents(self) -> int:
        return self.cents if self.kind == TransferKind.FILL else -self.cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def read_cage_cashier(name: str) -> str:
    return read_text(name, tr("Cage cashier"), 40, ErrorCode.BAD_NAME)


@dataclass(frozen=True)
class CashFigure:
    """An opening bank, a fill or a drop, as it now stands."""

    shift: int
    slip: int | None  # none for the opening bank
    kind: str
    cents: int

    @property
    def name(self) -> str:
        if not self.slip:
            return tr("opening bank")
        if self.kind == TransferKind.FILL:
            return tr("fill slip {number}", number=self.slip)
        return tr("drop slip {number}", number=self.slip)


class CorrectionSlip(SlipRecord, frozen=True):
    number: int
    figure: CashFigure  # as corrected
    was_cents: int
    reason: str
    by: str
    approver: str
    cage_cashier: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request

    @property
    def replayed(self) -> bool:
        return self.print_job is None

    @property
    def line(self) -> str:
        return change_in_words(self.figure, self.was_cents)


def change_in_words(figure: CashFigure, was_cents: int) -> str:
    shift, before, after = figure.shift, dollars(was_cents), dollars(figure.cents)
    if not figure.slip:
        return tr(
            "Shift {shift}'s opening bank changes from {before} to {after}", shift=shift, before=before, after=after
        )
    if figure.kind == TransferKind.FILL:
        return tr(
            "Shift {shift}'s fill slip {slip} changes from {before} to {after}",
            slip=figure.slip,
            shift=shift,
            before=before,
            after=after,
        )
    return tr(
        "Shift {shift}'s drop slip {slip} changes from {before} to {after}",
        slip=figure.slip,
        shift=shift,
        before=before,
        after=after,
    )


@dataclass(frozen=True)
class NoSale:
    by: str
    station: int
    at: int
    reason: str
    settings: Settings
    print_job: int


TRAINEE, CAGE_CASHIER = "Trainee", "Sample Cage"  # stored as people's names, so never translated
